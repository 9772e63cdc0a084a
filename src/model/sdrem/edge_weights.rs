//! The weight channel, which is not in the paper. If an edge's first unit joins groups a and b,
//!
//!   y_ij ~ Normal(mu_ab, 1)      mu_ab ~ Normal(m, v)      m ~ Normal(0, 1)      1 / v ~ Gam(1, r)
//!
//! with one (m, v) within groups and another between them. The channel is conditional on the edge,
//! so link probabilities do not involve it. The variance of y is fixed at the bound that
//! preprocessing guarantees, so that no mixture of blocks can profit from non-normal noise.

use super::compatibility::{Block, get_block_class, sum_block};
use crate::math::{Bounded, Matrix, Random, exp};

/// r. A smaller value shrinks the means harder if the weights are noise, and mixes v more slowly.
pub const PRECISION_PRIOR_RATE: f64 = 0.02;

pub struct WeightChannel {
    /// mu' and mu, whose rows are indexed by the group of a sender's and of a receiver's partner.
    pub means: [Matrix; 2],
    /// m and v, for each class of block.
    pub class_means: [f64; 2],
    pub class_variances: [f64; 2],
    /// The number of first units in each block, and the sum of their y.
    edge_counts: Matrix,
    weight_sums: Matrix,
    /// One row of scratch space.
    terms: Matrix,
}

impl WeightChannel {
    pub fn new(group_count: usize) -> Self {
        let zeros = Matrix::zeros(group_count, group_count);
        Self {
            means: [zeros.clone(), zeros.clone()],
            class_means: [0.0; 2],
            class_variances: [1.0; 2],
            edge_counts: zeros.clone(),
            weight_sums: zeros,
            terms: Matrix::zeros(1, group_count),
        }
    }

    /// For a node at `endpoint` of an edge, the rate of each of its groups to `partner_counts`, with
    /// each block's term multiplied by the likelihood ratio exp(mu y - mu^2 / 2). `compatibility`
    /// is oriented like `self.means[endpoint]`.
    #[inline]
    pub fn compute_tilted_rates(
        &mut self,
        endpoint: usize,
        compatibility: &Matrix,
        partner_counts: impl Iterator<Item = (usize, f32)>,
        log_weight: f32,
    ) -> &Matrix {
        self.terms.clear();
        for (group, count) in partner_counts.filter(|&(_, count)| count > 0.0) {
            let blocks = compatibility.row(group).iter().zip(self.means[endpoint].row(group));
            for (term, (&rate, &mean)) in self.terms.row_mut(0).iter_mut().zip(blocks) {
                let log_ratio = mean * (log_weight - mean * 0.5);
                *term += rate * count * exp(log_ratio.at_least(-30.0).at_most(30.0));
            }
        }
        &self.terms
    }

    /// Draws the groups (a, b) of an edge's first unit, with weight X_ia Lambda_ab X_jb times the
    /// likelihood ratio. Also returns the sum of those weights. `compatibilities` is [Lambda', Lambda].
    pub fn draw_first_unit(
        &mut self,
        [i, j]: [usize; 2],
        log_weight: f32,
        counts: &Matrix,
        compatibilities: [&Matrix; 2],
        random: &mut Random,
    ) -> (Block, f32) {
        let partner_counts = counts.values(j).iter().copied().enumerate();
        let rates = self.compute_tilted_rates(0, compatibilities[0], partner_counts, log_weight);
        let (a, total) =
            (random.categorical(counts.row(i), rates.row(0)), counts.row_dot(i, rates, 0));
        let rates =
            self.compute_tilted_rates(1, compatibilities[1], [(a, 1.0)].into_iter(), log_weight);
        let b = random.categorical(counts.row(j), rates.row(0));
        self.edge_counts[(a, b)] += 1.0;
        self.weight_sums[(a, b)] += log_weight;
        ((a, b), total)
    }

    /// Draws mu, m and v from their conjugate conditionals, given the first units drawn since the
    /// last call.
    pub fn draw_means(&mut self, blocks: &[Block], directed: bool, random: &mut Random) {
        let mut draws_by_class = [Vec::new(), Vec::new()];
        for &(a, b) in blocks {
            let class = get_block_class((a, b));
            let [count, sum] = [&self.edge_counts, &self.weight_sums]
                .map(|totals| sum_block(totals, (a, b), directed));
            let prior_precision = 1.0 / self.class_variances[class];
            let shift = sum + prior_precision * self.class_means[class];
            let mean = draw_normal(shift, count + prior_precision, random);
            draws_by_class[class].push(mean);
            self.means[1][(a, b)] = mean as f32;
            if !directed {
                self.means[1][(b, a)] = mean as f32;
            }
        }
        self.means[0] = self.means[1].transposed();
        for (class, draws) in draws_by_class.iter().enumerate() {
            let (count, precision) = (draws.len() as f64, 1.0 / self.class_variances[class]);
            let shift = precision * draws.iter().sum::<f64>();
            let mean = draw_normal(shift, 1.0 + count * precision, random);
            let squares: f64 = draws.iter().map(|draw| (draw - mean).powi(2)).sum();
            self.class_means[class] = mean;
            self.class_variances[class] =
                (PRECISION_PRIOR_RATE + squares / 2.0) / random.gamma(1.0 + count / 2.0);
        }
        self.edge_counts.clear();
        self.weight_sums.clear();
    }
}

/// Normal(shift / precision, 1 / precision)
fn draw_normal(shift: f64, precision: f64, random: &mut Random) -> f64 {
    shift / precision + random.normal() / precision.sqrt()
}
