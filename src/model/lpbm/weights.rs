//! The weight channel, which is not in the paper. Given an edge, its standardised log weight is
//!
//! y_ij ~ Normal(m_ij, v), with m_ij = eta_i' (Pi * M) eta_j / eta_i' Pi eta_j,
//!
//! where * is entrywise. m_ij averages the block means M by the probability that each pair of groups
//! produced the edge, so a mixed node's edge to one of its groups has that group's mean.

use super::conditional::NodeLikelihoods;
use crate::blockmodel::multiply_by_blocks;
use crate::math::Matrix;
use crate::preprocess::TrainingData;

/// The least v. A lower bound uses more of very regular weights, and lets one outlier move a node.
const MIN_VARIANCE: f32 = 0.1;
/// Updates of M and v on the initial memberships.
const INITIAL_UPDATE_COUNT: usize = 3;

pub struct WeightChannel {
    /// M
    pub means: Matrix,
    /// v
    pub variance: f32,
    /// y for the entries of each of `data.adjacency`.
    log_weights: Vec<Matrix>,
}

/// For one endpoint, the denominator and the numerator of m_ij.
struct MeanTerms {
    /// Row j has their values between node j and a pure member of each group.
    by_partner: [Matrix; 2],
    /// The denominator and m_ij at each entry.
    rates: Matrix,
    means: Matrix,
}

impl WeightChannel {
    /// Absent unless `data` has log weights and no counts. `blocks` is Pi.
    pub fn new(data: &TrainingData, blocks: &Matrix, memberships: &Matrix) -> Option<Self> {
        if !data.has_log_weights() || data.has_counts() {
            return None;
        }
        let log_weights =
            data.adjacency.iter().map(|matrix| Matrix::from_row(&matrix.values.log_weights));
        let mut channel =
            Self { means: blocks.zeros_like(), variance: 1.0, log_weights: log_weights.collect() };
        (0..INITIAL_UPDATE_COUNT).for_each(|_| channel.update(data, blocks, memberships, 1.0));
        Some(channel)
    }

    /// Adds the log density of each of a node's weights, less that under a standard normal. With
    /// m = q / p, its gradient is (y - m) (dq - m dp) / (v p).
    pub fn add_likelihoods(
        &self,
        data: &TrainingData,
        blocks: &Matrix,
        [memberships, partners]: [&Matrix; 2],
        total: &mut NodeLikelihoods,
    ) {
        let (precision, log_precision) = (1.0 / self.variance, -self.variance.ln());
        for (endpoint, y) in self.log_weights.iter().enumerate() {
            let pattern = &data.adjacency[endpoint].pattern;
            let MeanTerms { by_partner: [denominators, numerators], rates, means } =
                self.compute_mean_terms(data, blocks, endpoint, [memberships, partners]);
            let terms = Matrix::combine([y, &means], |[y, m]| (y - m * 0.5) * m * precision);
            pattern.add_row_totals(&terms, &mut total.values);
            let terms =
                Matrix::combine([y], |[y]| (y * y * (1.0 - precision) + log_precision) * 0.5);
            let mut constants = vec![0.0; data.node_count];
            pattern.add_row_totals(&terms, &mut constants);
            total
                .values
                .iter_mut()
                .zip(&constants)
                .for_each(|(value, constant)| *value += constant);
            let slopes = Matrix::combine([y, &means, &rates], |[y, m, p]| (y - m) * precision / p);
            pattern.add_product(slopes.values(0), &numerators, &mut total.gradient);
            let slopes = Matrix::combine([&slopes, &means], |[slope, m]| -slope * m);
            pattern.add_product(slopes.values(0), &denominators, &mut total.gradient);

            if let Some(at_vertices) = &mut total.at_vertices {
                let means = Matrix::combine([&numerators, &denominators], |[q, p]| q / p);
                pattern.add_sums(
                    &Matrix::combine([&means], |[m]| m * m * (-0.5 * precision)),
                    at_vertices,
                );
                pattern.add_product(y.values(0), &means.scaled(precision), at_vertices);
                at_vertices.add_scaled(
                    1.0,
                    &Matrix::constant_rows(data.node_count, blocks.rows(), |i| constants[i]),
                );
            }
        }
    }

    /// Updates v, and moves M by `fraction` of a Fisher scoring step.
    pub fn update(
        &mut self,
        data: &TrainingData,
        blocks: &Matrix,
        memberships: &Matrix,
        fraction: f32,
    ) {
        let MeanTerms { rates, means, .. } =
            self.compute_mean_terms(data, blocks, 0, [memberships; 2]);
        let y = &self.log_weights[0];
        let residuals = Matrix::combine([y, &means], |[y, m]| y - m);
        // y has a variance under 1 if its tails are heavy. The ratio keeps that margin in v.
        let unexplained_fraction = residuals.dot(&residuals) / y.dot(y).max(1e-20);
        self.variance = (unexplained_fraction as f32).clamp(MIN_VARIANCE, 1.0);

        let sum_by_block = |values_per_rate: Matrix| {
            let mut neighbours = memberships.zeros_like();
            data.adjacency[0].pattern.add_product(
                values_per_rate.values(0),
                memberships,
                &mut neighbours,
            );
            let sums = memberships.cross(&neighbours);
            let sums = if data.directed { sums } else { sums.symmetrised() };
            Matrix::from_fn(sums.rows(), sums.rows(), |a, b| {
                let multiplicity = if a == b && !data.directed { 2.0 } else { 1.0 };
                sums[(a, b)] * blocks[(a, b)] / (multiplicity * data.dispersion)
            })
        };
        let counts = sum_by_block(Matrix::combine([&rates], |[p]| 1.0 / p));
        let sums =
            sum_by_block(Matrix::combine([&residuals, &rates], |[residual, p]| residual / p));
        let estimates = Matrix::combine([&self.means, &sums, &counts], |[mean, sum, count]| {
            mean + sum / (count + 1e-6)
        });
        for is_diagonal in [false, true] {
            self.shrink_means(&estimates, &counts, is_diagonal, fraction);
        }
    }

    /// Moves the diagonal or the off-diagonal of M toward posterior means under a normal prior, whose
    /// moments are those of `estimates` less their sampling variance. Weights that are pure noise
    /// give a prior variance near 0, and so equal means.
    fn shrink_means(
        &mut self,
        estimates: &Matrix,
        counts: &Matrix,
        is_diagonal: bool,
        fraction: f32,
    ) {
        let size = counts.rows();
        let blocks = (0..size * size).map(|index| (index / size, index % size));
        let blocks = blocks.filter(|(a, b)| (a == b) == is_diagonal);
        let sum = |term: &dyn Fn(f32, f32) -> f32| -> f32 {
            blocks.clone().map(|block| term(counts[block], estimates[block])).sum()
        };
        let edge_count = sum(&|count, _| count) + 1e-6;
        let mean = sum(&|count, estimate| count * estimate) / edge_count;
        let excess = sum(&|count, estimate| {
            count * (estimate - mean).powi(2) - count.min(1.0) * self.variance
        });
        let prior_variance = excess.max(0.0) / edge_count;
        for block in blocks {
            let signal = counts[block] * prior_variance;
            let target = mean + (estimates[block] - mean) * signal / (signal + self.variance);
            self.means[block] += (target - self.means[block]) * fraction;
        }
    }

    fn compute_mean_terms(
        &self,
        data: &TrainingData,
        blocks: &Matrix,
        endpoint: usize,
        [memberships, partners]: [&Matrix; 2],
    ) -> MeanTerms {
        let weighted_means = Matrix::combine([blocks, &self.means], |[rate, mean]| rate * mean);
        let by_partner =
            [blocks, &weighted_means].map(|matrix| multiply_by_blocks(partners, matrix, endpoint));
        let pattern = &data.adjacency[endpoint].pattern;
        let [rates, numerators] =
            by_partner.each_ref().map(|rows| pattern.compute_entry_products(memberships, rows));
        MeanTerms {
            by_partner,
            means: Matrix::combine([&numerators, &rates], |[q, p]| q / p),
            rates,
        }
    }
}
