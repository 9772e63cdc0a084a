//! The definition of a mixed node behind [`Fitted::mixed_probabilities`].

use super::Fitted;
use crate::math::Matrix;

/// A node is mixed if none of its memberships exceeds this.
const MAX_MIXED_MEMBERSHIP: f32 = 0.9;

/// For each node, the number of draws of the memberships in which it is mixed.
pub struct MixedDrawCounts {
    pub counts: Vec<f32>,
    pub draw_count: f32,
}

impl MixedDrawCounts {
    pub fn new(node_count: usize) -> Self {
        Self { counts: vec![0.0; node_count], draw_count: 0.0 }
    }

    pub fn add(&mut self, draw: &Matrix) {
        for (i, (count, label)) in self.counts.iter_mut().zip(draw.labels()).enumerate() {
            *count += f32::from(draw[(i, label as usize)] <= MAX_MIXED_MEMBERSHIP);
        }
        self.draw_count += 1.0;
    }
}

/// The mixed probabilities once `sum_matrix` has joined the groups of `fine`. Each is multiplied by
/// the fraction of the node's mixed `draws` that stay mixed. The mean counts as one more draw.
pub fn coarsen_mixed_probabilities(fine: &Fitted, draws: &[f32], sum_matrix: &Matrix) -> Vec<f32> {
    if fine.mixed_probabilities.is_empty() {
        return Vec::new();
    }
    let [mut before, mut after] =
        [(); 2].map(|()| MixedDrawCounts::new(fine.memberships.len() / fine.groups));
    for values in draws.chunks_exact(fine.memberships.len()).chain([&fine.memberships[..]]) {
        let draw = Matrix::from_slice(values, fine.groups);
        before.add(&draw);
        after.add(&draw.times(sum_matrix));
    }
    // Without a mixed draw, a node keeps its small probability unless only one group remains.
    let default_fraction = f32::from(sum_matrix.columns() > 1);
    let counts = before.counts.iter().zip(&after.counts);
    let fractions =
        counts.map(|(&before, after)| if before > 0.0 { after / before } else { default_fraction });
    fine.mixed_probabilities
        .iter()
        .zip(fractions)
        .map(|(probability, fraction)| probability * fraction)
        .collect()
}
