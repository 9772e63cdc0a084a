//! How a pair's rate x_i' C x_j explains its edge, and sums of that over all observed pairs at a
//! cost linear in the edges.

use super::{LinkFunction, PairSample};
use crate::math::pairwise::{Gradients, sum_with_gradient};
use crate::math::{Bounded, Matrix, ln};
use crate::preprocess::TrainingData;

/// If no probability exceeds this, the remainder r(p) is under a thousandth of a pair's gradient,
/// and is not sampled.
const SMALL_PROBABILITY: f32 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likelihood {
    /// The rate is the probability of an edge (Boutin et al. 2024, equation 3).
    Bernoulli,
    /// There is an edge if a Poisson count at that rate is not zero.
    BernoulliPoisson,
    /// The edge's count is Poisson. The factor takes a rate of counts to one of links.
    Poisson(f32),
}

impl Likelihood {
    /// The likelihood for `data`. `unbounded` says that a rate may exceed 1, as it may under
    /// degree correction.
    pub fn select(data: &TrainingData, unbounded: bool) -> Self {
        if data.has_counts() {
            // Counts are seldom exactly Poisson, so a link's probability is matched to the density.
            let linked_fraction =
                (data.edges.len() as f64 / data.observed_pair_count()).min(0.9999);
            Self::Poisson((-(-linked_fraction).ln_1p() / data.density()) as f32)
        } else if unbounded {
            Self::BernoulliPoisson
        } else {
            Self::Bernoulli
        }
    }

    /// The Poisson likelihood in place of the Bernoulli if no entry of `blocks` is large enough for
    /// them to differ, since it has a closed form over all pairs.
    pub fn simplify_if_sparse(self, blocks: &Matrix) -> Self {
        let is_sparse = self == Self::Bernoulli && blocks.largest() <= SMALL_PROBABILITY;
        if is_sparse { Self::Poisson(1.0) } else { self }
    }

    pub fn link_function(self) -> LinkFunction {
        match self {
            Self::Bernoulli => LinkFunction::Probability,
            Self::BernoulliPoisson => LinkFunction::Rate(1.0),
            Self::Poisson(factor) => LinkFunction::Rate(factor),
        }
    }

    /// A block's rate from its edges and pairs, shrunk a little toward the graph's `density`.
    pub fn estimate_block_rate(self, edges: f32, pairs: f32, density: f32) -> f32 {
        let (prior_pairs, max_rate) = match self {
            Self::Bernoulli => (0.5, 1.0 - 1e-6),
            Self::BernoulliPoisson | Self::Poisson(_) => (0.5 / density, f32::MAX),
        };
        ((edges + prior_pairs * density) / (pairs + prior_pairs)).clamp(1e-9, max_rate)
    }

    /// The log-likelihood, where a pair's rate is `outgoing[i] . incoming[j]`, and its gradient.
    /// Terms that depend on the counts alone are left out. The split into a closed form over all pairs
    /// and a correction on the edges is our own derivation.
    pub fn evaluate_with_gradient(
        self,
        data: &TrainingData,
        outgoing: &Matrix,
        incoming: &Matrix,
        sample: &PairSample,
    ) -> (f64, Gradients) {
        // Every pair adds about minus its rate, and that sum has a closed form.
        let folds = &data.folds;
        let sum_pair_terms = |own: &Matrix, other: &Matrix| {
            let mut gradient = folds.sum_observed_rows(other).scaled(-1.0);
            let mut total = gradient.dot(own);
            if self == Self::Bernoulli {
                let squares = folds.sum_observed_rows_by_rate(other, own);
                total -= squares.dot(own) / 2.0;
                gradient.add_scaled(-1.0, &squares);
            }
            (total * data.pair_weight(), gradient)
        };
        let (mut total, in_left) = sum_pair_terms(outgoing, incoming);
        let mut gradients = Gradients {
            in_left,
            in_right: data.directed.then(|| sum_pair_terms(incoming, outgoing).1),
        };
        let (edges, values) = data.get_tiled_edges();
        let edges = (edges, &values.counts[..]);
        match self {
            // With ln(1 - p) = -p - p^2 / 2 + r(p), only the small r has to be sampled.
            Self::Bernoulli => {
                total += sum_with_gradient(outgoing, incoming, edges, &mut gradients, |p| {
                    (ln(p) + p + p * p * 0.5, 1.0 / p + 1.0 + p)
                });
                if outgoing.largest() > SMALL_PROBABILITY {
                    total +=
                        sample.sum_over_non_edges(data, outgoing, incoming, &mut gradients, |p| {
                            let unlinked = (1.0 - p).at_least(1e-6);
                            // The rounded p cancels exactly against the logarithm.
                            let rounded = 1.0 - unlinked;
                            (ln(unlinked) + rounded + rounded * rounded * 0.5, -p * p / unlinked)
                        });
                }
            }
            Self::BernoulliPoisson => {
                total += sum_with_gradient(outgoing, incoming, edges, &mut gradients, |rate| {
                    let linked = LinkFunction::Rate(1.0).probability(rate);
                    (ln(linked) + rate, 1.0 / linked)
                });
            }
            Self::Poisson(_) => {
                total += sum_with_gradient(outgoing, incoming, edges, &mut gradients, |rate| {
                    (ln(rate), 1.0 / rate)
                });
            }
        }
        (total, gradients)
    }
}
