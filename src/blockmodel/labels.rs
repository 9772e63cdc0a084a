//! Counts of the nodes, edges and pairs under hard labels.

use crate::math::Matrix;
use crate::preprocess::TrainingData;

pub fn count_group_sizes(labels: &[u32], group_count: usize) -> Vec<usize> {
    let mut sizes = vec![0; group_count];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    sizes
}

/// The groups that have a member.
pub fn find_occupied_groups(memberships: &Matrix) -> Vec<usize> {
    let sizes = count_group_sizes(&memberships.labels(), memberships.columns());
    (0..sizes.len()).filter(|&k| sizes[k] > 0).collect()
}

/// The edges and observed pairs from each labelled group to each, as ordered pairs.
pub struct LabelCounts {
    pub edges: Matrix,
    pub pairs: Matrix,
    pub sizes: Vec<f64>,
    pub modes: Vec<usize>,
    pub directed: bool,
}

impl LabelCounts {
    /// A node whose label is `group_count` or more is left out, and must have no edge.
    pub fn new(data: &TrainingData, labels: &[u32], group_count: usize) -> Self {
        let members = Matrix::one_hot(labels, group_count);
        let mut counts = vec![0u32; group_count * group_count];
        for edge in &data.edges {
            let [a, b] = edge.map(|i| labels[i as usize] as usize);
            counts[a * group_count + b] += 1;
            counts[b * group_count + a] += u32::from(!data.directed);
        }
        Self {
            edges: Matrix::from_fn(group_count, group_count, |a, b| {
                counts[a * group_count + b] as f32
            }),
            pairs: members.cross(&data.folds.sum_observed_rows(&members)),
            sizes: members.column_sums(),
            modes: data.assign_group_modes(&members),
            directed: data.directed,
        }
    }

    /// What a sum over ordered blocks is multiplied by to count each observation once.
    pub fn pair_weight(&self) -> f64 {
        if self.directed { 1.0 } else { 0.5 }
    }
}

pub fn x_ln_y(x: f64, y: f64) -> f64 {
    if x > 0.0 { x * y.ln() } else { 0.0 }
}

/// The fraction of observed pairs that are linked, from each group to each. It is 0 without pairs.
pub fn compute_observed_densities(
    data: &TrainingData,
    labels: &[u32],
    group_count: usize,
) -> Matrix {
    let LabelCounts { edges, pairs, .. } = LabelCounts::new(data, labels, group_count);
    Matrix::from_fn(group_count, group_count, |a, b| edges[(a, b)] / pairs[(a, b)].max(1.0))
}
