//! The evidence of the degrees, on which the rest of the evidence is conditioned.

use super::{BlockModel, Partition};
use libm::lgamma;

/// Under degree correction a node's degree parameter is gamma with this shape, within its group.
/// A larger shape would correct for the slight spread that mixed memberships alone give.
const SHAPE: f64 = 4.0;

/// The negative binomial log-likelihood of a `degree`, less the terms that are free of the `mean`.
pub fn compute_degree_likelihood(degree: f64, mean: f64) -> f64 {
    degree * mean.ln() - (degree + SHAPE) * (mean + SHAPE).ln()
}

impl Partition {
    /// The log evidence that degree correction adds to these groups. The edges given the degrees are
    /// alike either way, so it is that of the degrees: negative binomial within groups, or Poisson.
    pub fn compute_correction_evidence(&self, model: &BlockModel, isolated_count: usize) -> f64 {
        let compare = |degree: f64, mean: f64| {
            let corrected = compute_degree_likelihood(degree, mean) + lgamma(degree + SHAPE)
                - lgamma(SHAPE)
                + SHAPE * SHAPE.ln();
            corrected - (degree * mean.ln() - mean)
        };
        let (data, groups) = (model.data, 0..self.get_group_count());
        let sizes = Vec::from_iter(groups.clone().map(|group| self.statistics.get_size(group)));
        let mut log_evidence = isolated_count as f64 * compare(0.0, data.mean_degree().into());
        for (endpoint, adjacency) in data.adjacency.iter().enumerate() {
            // By group: the mean degree, and a degree's variance over it, which is under 1 in dense blocks.
            let mut moments = Vec::from_iter(groups.clone().map(|group| {
                let (mut total, mut variance) = (1e-9, 0.0);
                for other in groups.clone() {
                    let edges = self.table.get_from(endpoint, group, other).edges
                        * f64::from(data.dispersion);
                    let pairs = sizes[group] * (sizes[other] - f64::from(group == other));
                    (total, variance) =
                        (total + edges, variance + edges * (1.0 - edges / pairs.max(1.0)));
                }
                [1e-9, if data.has_counts() { 1.0 } else { (variance / total).max(0.05) }]
            }));
            for (node, membership) in self.memberships.iter().enumerate() {
                let degree = adjacency.degree(node);
                membership.iter().for_each(|(group, probability)| {
                    moments[group][0] += f64::from(probability * degree) / sizes[group]
                });
            }
            for (node, membership) in self.memberships.iter().enumerate() {
                let [mean, dispersion] = [0, 1].map(|index| {
                    membership
                        .iter()
                        .map(|(group, probability)| f64::from(probability) * moments[group][index])
                        .sum::<f64>()
                });
                log_evidence +=
                    compare(f64::from(adjacency.degree(node)) / dispersion, mean / dispersion);
            }
        }
        log_evidence
    }
}
