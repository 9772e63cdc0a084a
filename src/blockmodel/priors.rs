//! The marginal likelihood of blocks under priors whose parameters are learned from them.
//!
//! **Edges.** A pair is linked with its null probability times its block's rate omega, which has a
//! gamma prior with mean mu and shape a. Blocks within groups share one (mu, a). Those between
//! groups are a mixture of a background and outliers, so that many alike blocks cost little.
//!
//! **Weights.** A block's mean log weight has a normal prior, worth kappa edges, around the mean of
//! its kind of block.

use super::statistics::Block;
use crate::math::{Batch, Bounded, exp, ln, ln_1p};
use std::ops::RangeInclusive;

/// The range of a. Below it the Laplace approximation fails, and above it blocks are as good as equal.
const CONCENTRATIONS: RangeInclusive<f32> = 0.5..=256.0;
/// The range of kappa.
const PRIOR_EDGES: RangeInclusive<f32> = 1.0..=16384.0;

/// Four blocks, with the fields of [`Block`].
#[derive(Clone, Copy, Default)]
pub struct BlockBatch {
    pub edges: Batch,
    pub weight_sum: Batch,
    pub expected: Batch,
}

/// Packs blocks in order. The padding has no pairs, and so no evidence.
pub fn pack_blocks(blocks: &[Block]) -> Vec<BlockBatch> {
    let pack = |chunk: &[Block]| {
        let mut fields = [[0.0; 4]; 3];
        for (lane, block) in chunk.iter().enumerate() {
            (fields[0][lane], fields[1][lane], fields[2][lane]) =
                (block.edges as f32, block.weight_sum as f32, block.expected as f32);
        }
        let [edges, weight_sum, expected] = fields.map(Batch::from);
        BlockBatch { edges: edges.at_least(0.0), weight_sum, expected: expected.at_least(0.0) }
    };
    blocks.chunks(4).map(pack).collect()
}

/// A block's log-likelihood: binomial at the graph's density for rates up to 1, and above that
/// Poisson with the same variance. It is linear in the block's edges and expected edges, so that
/// splitting a group by degree gains nothing.
#[derive(Debug, Clone, Copy)]
pub struct EdgeLikelihood {
    pub density: f32,
}

impl EdgeLikelihood {
    /// What each edge and each expected edge add to the log-likelihood at `rate`, over that at 1.
    #[inline(always)]
    pub fn compute_coefficients(self, rate: Batch) -> [Batch; 2] {
        let (log_rate, precision) = (ln(rate), 1.0 / (1.0 - self.density));
        let unlinked = ln_1p((1.0 - rate).at_least(0.0) * (self.density * precision));
        let per_edge = log_rate.at_most(0.0) - unlinked + log_rate.at_least(0.0) * precision;
        [per_edge, unlinked / self.density - (rate - 1.0).at_least(0.0) * precision]
    }
}

#[inline(always)]
fn sum_over(blocks: &[BlockBatch], term: impl Fn(usize, &BlockBatch) -> Batch) -> f64 {
    blocks.iter().enumerate().map(|(index, block)| f64::from(term(index, block).reduce_add())).sum()
}

/// Multiplies or divides `value` by `step` while that raises `objective`, and returns the maximum.
pub fn maximise(
    value: &mut f32,
    range: RangeInclusive<f32>,
    step: f32,
    objective: &dyn Fn(f32) -> f64,
) -> f64 {
    let (initial, mut maximum) = (*value, objective(*value));
    for factor in [step, 1.0 / step] {
        while range.contains(&(*value * factor))
            && let candidate = objective(*value * factor)
            && candidate > maximum
        {
            (*value, maximum) = (*value * factor, candidate);
        }
        if *value != initial {
            break;
        }
    }
    maximum
}

/// A gamma prior on a block's rate.
#[derive(Debug, Clone, Copy)]
pub struct RatePrior {
    likelihood: EdgeLikelihood,
    /// mu
    mean_rate: f32,
    /// a
    concentration: f32,
}

impl RatePrior {
    /// The edges that the prior is worth: a, times the variance of the block's count over its mean.
    #[inline(always)]
    fn get_prior_edges(self, block: &BlockBatch) -> Batch {
        let rate = (block.edges + self.concentration)
            / (block.expected + self.concentration / self.mean_rate);
        (1.0 - rate.at_most(1.0) * self.likelihood.density) * self.concentration
    }

    /// The posterior mean of each block's rate.
    #[inline(always)]
    fn estimate(self, block: &BlockBatch) -> Batch {
        let prior_edges = self.get_prior_edges(block);
        (block.edges + prior_edges) / (block.expected + prior_edges / self.mean_rate)
    }

    /// With the rate integrated out by Laplace's method.
    #[inline]
    fn compute_log_evidence(self, block: &BlockBatch) -> Batch {
        let rate = self.estimate(block);
        let ([per_edge, per_expected], ratio) =
            (self.likelihood.compute_coefficients(rate), rate / self.mean_rate);
        block.edges * per_edge
            + block.expected * per_expected
            + (ln(ratio) + (1.0 - ratio)) * self.concentration
            - ln(block.edges / self.get_prior_edges(block) + 1.0) * 0.5
    }

    /// A step toward the likeliest mu, with each block counted by its `responsibility`. Returns the
    /// nats that it takes to state mu.
    fn fit_mean_rate(
        &mut self,
        blocks: &[BlockBatch],
        responsibility: impl Fn(usize) -> Batch,
    ) -> f64 {
        let mut sums = [Batch::ZERO; 2];
        for (index, block) in blocks.iter().enumerate() {
            let prior_edges = self.get_prior_edges(block);
            let weight = responsibility(index) * self.concentration
                / (block.expected * self.mean_rate + prior_edges);
            sums[0] += weight * block.edges;
            sums[1] += weight * block.expected;
        }
        let [edges, expected] = sums.map(Batch::reduce_add);
        self.mean_rate = (edges + 0.1) / (expected + 0.1);
        f64::from(edges.ln_1p() / 2.0)
    }
}

/// The prior of the edge channel.
#[derive(Debug, Clone, Copy)]
pub struct EdgePrior {
    within: RatePrior,
    background: RatePrior,
    outlier: RatePrior,
    outlier_fraction: f32,
}

impl EdgePrior {
    pub fn new(likelihood: EdgeLikelihood) -> Self {
        let build = |mean_rate, concentration| RatePrior { likelihood, mean_rate, concentration };
        Self {
            within: build(1.0, 4.0),
            background: build(1.0, 4.0),
            outlier: build(4.0, 1.0),
            outlier_fraction: 0.1,
        }
    }
}

impl EdgePrior {
    /// The log evidence of blocks between groups, and the probability that each is an outlier.
    #[inline(always)]
    fn mix(&self, background: Batch, outlier: Batch) -> [Batch; 2] {
        let (background, outlier) =
            (background + (1.0 - self.outlier_fraction).ln(), outlier + self.outlier_fraction.ln());
        let ratio = exp(-(outlier - background).abs().at_most(30.0));
        [
            background.fast_max(outlier) + ln(ratio + 1.0),
            outlier.simd_gt(background).select(Batch::ONE, ratio) / (ratio + 1.0),
        ]
    }

    #[inline]
    fn evaluate_between(&self, block: &BlockBatch) -> [Batch; 2] {
        self.mix(
            self.background.compute_log_evidence(block),
            self.outlier.compute_log_evidence(block),
        )
    }

    /// The log evidence of `blocks`, which are `within` groups or between them.
    pub fn compute_log_evidence(&self, blocks: &[BlockBatch], within: bool) -> f64 {
        sum_over(blocks, |_, block| {
            if within {
                self.within.compute_log_evidence(block)
            } else {
                self.evaluate_between(block)[0]
            }
        })
    }

    /// The posterior mean of each block's rate.
    pub fn estimate(&self, block: &BlockBatch, within: bool) -> Batch {
        if within {
            return self.within.estimate(block);
        }
        let (background, outlier, responsibility) = (
            self.background.estimate(block),
            self.outlier.estimate(block),
            self.evaluate_between(block)[1],
        );
        background * (1.0 - responsibility) + outlier * responsibility
    }

    /// Takes an EM step, and returns the channel's log evidence less the cost of these parameters.
    pub fn fit(&mut self, [within, between]: &[Vec<BlockBatch>; 2]) -> f64 {
        let responsibilities =
            Vec::from_iter(between.iter().map(|block| self.evaluate_between(block)[1]));
        let [block_count, outlier_count] = [false, true].map(|outliers| {
            sum_over(between, |index, block| {
                (block.expected * 1e6).at_most(1.0)
                    * if outliers { responsibilities[index] } else { Batch::ONE }
            })
        });
        self.outlier_fraction = ((outlier_count + 0.25) / (block_count + 1.0)).min(0.5) as f32;
        let cost = self.within.fit_mean_rate(within, |_| Batch::ONE)
            + self.background.fit_mean_rate(between, |index| 1.0 - responsibilities[index])
            + outlier_count.min(1.0)
                * self.outlier.fit_mean_rate(between, |index| responsibilities[index]);

        let outliers =
            Vec::from_iter(between.iter().map(|block| self.outlier.compute_log_evidence(block)));
        let current = *self;
        let fit_concentration = |prior: &mut RatePrior, evaluate: &dyn Fn(RatePrior) -> f64| {
            let initial = *prior;
            // The prior on a is Laplace in its logarithm.
            maximise(&mut prior.concentration, CONCENTRATIONS, 2.0, &|concentration| {
                evaluate(RatePrior { concentration, ..initial })
                    - f64::from(concentration.ln().abs()) / 2.0
            })
        };
        fit_concentration(&mut self.within, &|prior| {
            sum_over(within, |_, block| prior.compute_log_evidence(block))
        }) + fit_concentration(&mut self.background, &|prior| {
            sum_over(between, |index, block| {
                current.mix(prior.compute_log_evidence(block), outliers[index])[0]
            })
        }) - cost
    }
}

/// A normal prior on the mean log weights of one kind of block.
#[derive(Debug, Clone, Copy)]
pub struct MeanPrior {
    mean: f32,
    /// kappa
    prior_edges: f32,
}

impl Default for MeanPrior {
    fn default() -> Self {
        Self { mean: 0.0, prior_edges: 16.0 }
    }
}

impl MeanPrior {
    /// The posterior mean of each block's log weights.
    pub fn estimate(self, block: &BlockBatch) -> Batch {
        (block.weight_sum + self.mean * self.prior_edges) / (block.edges + self.prior_edges)
    }

    /// The log evidence over that of a mean of 0. The weights have variance 1 about their means.
    pub fn compute_log_evidence(self, blocks: &[BlockBatch]) -> f64 {
        sum_over(blocks, |_, block| {
            let residual = block.weight_sum - block.edges * self.mean;
            (block.weight_sum + residual) * self.mean
                + residual * residual / (block.edges + self.prior_edges)
                - ln_1p(block.edges / self.prior_edges)
        }) / 2.0
    }

    /// Maximises the evidence, and returns it less the cost of this prior's own mean.
    pub fn fit(&mut self, blocks: &[BlockBatch]) -> f64 {
        let evaluate = |prior_edges: f32| {
            let get_weight = |block: &BlockBatch| prior_edges / (block.edges + prior_edges);
            let information = sum_over(blocks, |_, block| get_weight(block) * block.edges);
            let prior = Self {
                mean: (sum_over(blocks, |_, block| get_weight(block) * block.weight_sum)
                    / (information + 1.0)) as f32,
                prior_edges,
            };
            (
                prior,
                prior.compute_log_evidence(blocks)
                    - (f64::from(prior.mean).powi(2) + information.ln_1p()) / 2.0,
            )
        };
        let mut prior_edges = self.prior_edges;
        let log_evidence =
            maximise(&mut prior_edges, PRIOR_EDGES, 4.0, &|prior_edges| evaluate(prior_edges).1);
        *self = evaluate(prior_edges).0;
        log_evidence
    }
}
