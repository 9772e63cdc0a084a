//! An unbiased sample of all pairs of nodes.

use crate::graph::Pair;
use crate::math::{Batch, Matrix, Random, pairwise::Gradients, pairwise::sum_with_gradient};
use crate::preprocess::TrainingData;

/// More offsets lower the variance of an epoch's gradient, at N pairs each.
const OFFSETS_PER_EPOCH: usize = 4;

/// Represents all pairs by some diagonals of the adjacency matrix: the pairs (i, i + offset mod N).
/// Each offset comes with its weight.
pub struct PairSample(pub Vec<(usize, f32)>);

impl PairSample {
    pub fn for_epoch(node_count: usize, random: &mut Random) -> Self {
        Self::within_budget(node_count, 0, random)
    }

    /// Every pair once if there are at most about `max_pair_count`, and otherwise an unbiased sample.
    pub fn within_budget(node_count: usize, max_pair_count: usize, random: &mut Random) -> Self {
        let offset_count = (max_pair_count / node_count).max(OFFSETS_PER_EPOCH);
        Self(if node_count / 2 <= offset_count {
            (1..=node_count / 2)
                .map(|offset| (offset, if 2 * offset == node_count { 0.5 } else { 1.0 }))
                .collect()
        } else {
            let weight = (node_count - 1) as f32 / (2 * offset_count) as f32;
            (0..offset_count).map(|_| (1 + random.below(node_count - 1), weight)).collect()
        })
    }

    /// Estimates [`sum_with_gradient`] over all observed pairs that are not edges.
    pub fn sum_over_non_edges(
        &self,
        data: &TrainingData,
        outgoing: &Matrix,
        rows: &Matrix,
        gradient: &mut Gradients,
        term: impl Fn(Batch) -> (Batch, Batch),
    ) -> f64 {
        let mut pairs: Vec<Pair> = Vec::with_capacity(data.node_count);
        let sum_diagonal = |&(offset, weight): &(usize, f32)| {
            pairs.clear();
            for reversed in [false, true].into_iter().take(data.adjacency.len()) {
                let diagonal = (0..data.node_count).zip((offset..data.node_count).chain(0..offset));
                let ordered = diagonal.map(|(i, j)| if reversed { (j, i) } else { (i, j) });
                let non_edges =
                    ordered.filter(|&(i, j)| data.folds.is_observed(i, j) && !data.has_edge(i, j));
                pairs.extend(non_edges.map(|(i, j)| [i as u32, j as u32]));
            }
            sum_with_gradient(outgoing, rows, (&pairs, &[]), gradient, |score| {
                let (value, derivative) = term(score);
                (value * weight, derivative * weight)
            })
        };
        self.0.iter().map(sum_diagonal).sum()
    }
}
