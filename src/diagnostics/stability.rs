//! Agreement between independent searches.

use super::ari;
use crate::math::Matrix;

/// A node has a label only if one group holds this much of it. The label of a node that is evenly in
/// two groups is a coin toss, on which no searches would agree.
const MIN_MEMBERSHIP: f32 = 2.0 / 3.0;

/// The mean ARI over all pairs of `replicates`, each on the nodes that both label.
pub fn compute_stability(replicates: &[Matrix]) -> Option<f64> {
    let compare = |pair: [&Matrix; 2]| {
        let labels = pair.map(Matrix::labels);
        let is_labelled = |&node: &usize| {
            (0..2).all(|index| pair[index][(node, labels[index][node] as usize)] >= MIN_MEMBERSHIP)
        };
        let [first, second] = labels.each_ref().map(|labels| {
            Vec::from_iter((0..labels.len()).filter(is_labelled).map(|node| labels[node]))
        });
        ari(&first, &second).unwrap_or(0.0)
    };
    let pairs =
        (0..replicates.len()).flat_map(|b| (0..b).map(move |a| [&replicates[a], &replicates[b]]));
    let scores = Vec::from_iter(pairs.map(compare));
    (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
}
