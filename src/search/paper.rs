//! The initializations that the two papers use.

use crate::math::kmeans::{self, Points};
use crate::math::{Matrix, Random};
use crate::preprocess::TrainingData;

/// SDREM's: each node's memberships are uniform on the simplex.
pub fn draw_memberships(node_count: usize, group_count: usize, random: &mut Random) -> Matrix {
    let mut memberships = Matrix::from_fn(node_count, group_count, |_, _| 1.0);
    random.dirichlet_rows(&mut memberships);
    memberships
}

/// Deep LPBM's: k-means on the rows of the adjacency matrix.
pub fn cluster_adjacency_rows(
    data: &TrainingData,
    group_count: usize,
    random: &mut Random,
) -> Matrix {
    Matrix::one_hot(&kmeans::cluster(data, group_count, 10, random).labels, group_count)
}

/// The points are the rows of the adjacency matrix, with held-out entries imputed.
impl Points for TrainingData {
    fn squared_lengths(&self) -> Vec<f32> {
        let held_out =
            self.folds.sum_held_out_rows(&Matrix::from_fn(self.node_count, 1, |_, _| 1.0));
        let imputed = (self.density() as f32).powi(2);
        (0..self.node_count)
            .map(|i| self.adjacency[0].squared_norm(i) + imputed * held_out[(i, 0)])
            .collect()
    }

    fn times(&self, centres: &Matrix) -> Matrix {
        self.multiply_imputed(&self.adjacency[..1], centres)
    }

    fn sums(&self, members: &[(u32, u32)], centres: usize) -> Matrix {
        let mut chosen = Matrix::zeros(self.node_count, centres);
        members.iter().for_each(|&(point, centre)| chosen[(point as usize, centre as usize)] = 1.0);
        self.multiply_imputed(&self.adjacency[self.adjacency.len() - 1..], &chosen)
    }
}
