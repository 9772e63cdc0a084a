//! The approximate posterior Normal(mu_ik, sigma_ik^2), its reparametrised draw and its KL term.
//!
//! The paper has one sigma_i a node and a standard normal prior. The KL term for the other priors,
//! and all gradients, are our own derivation.

use crate::math::{Bounded, Matrix, exp, ln};

pub const LOG_SIGMA_MIN: f32 = -6.0;
pub const LOG_SIGMA_MAX: f32 = 3.0;

/// The prior's mean m.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PriorMean {
    /// The paper's. It implies groups of equal size, and so splits a large one.
    Zero,
    /// The mean of the nodes' means, which maximises the ELBO.
    Learned,
}

/// Normal(m, s^2 I)
#[derive(Debug, Clone, Copy)]
pub struct Prior {
    /// s
    pub width: f32,
    pub mean: PriorMean,
    /// Whether only the differences between a node's logits count, as under a softmax. The KL term
    /// then leaves out their common direction, which would otherwise double each variance.
    pub is_on_contrasts: bool,
}

/// A row a node and a column a dimension. Gradients in a posterior have this type too.
#[derive(Clone)]
pub struct VariationalPosterior {
    /// mu
    pub means: Matrix,
    /// ln sigma
    pub log_sigmas: Matrix,
}

impl VariationalPosterior {
    pub fn new(means: Matrix, log_sigma: f32) -> Self {
        Self {
            log_sigmas: Matrix::constant_rows(means.rows(), means.columns(), |_| log_sigma),
            means,
        }
    }

    /// Each node's mean sigma^2.
    pub fn compute_variances(&self) -> Vec<f32> {
        let variances = Matrix::combine([&self.log_sigmas], |[l]| exp(2.0 * l));
        let mean = |i| {
            if variances.columns() == 0 {
                1.0
            } else {
                variances.row_sum(i) / variances.columns() as f32
            }
        };
        (0..variances.rows()).map(mean).collect()
    }

    /// The reparametrisation z = mu + sigma x, for standard normal `noise` x.
    pub fn reparameterize(&self, noise: &Matrix) -> Matrix {
        Matrix::combine([&self.means, &self.log_sigmas, noise], |[mean, l, x]| mean + exp(l) * x)
    }

    /// mu - m
    pub fn compute_offsets(&self, mean: PriorMean) -> Matrix {
        match mean {
            PriorMean::Zero => self.means.clone(),
            PriorMean::Learned => self.means.centred(),
        }
    }

    /// From the likelihood's gradient at the `positions` z, and the `offsets` mu - m, gives each
    /// node's w KL and the ELBO's gradient, where KL sums
    /// ((mu - m)^2 + sigma^2) / 2 s^2 - 1 / 2 - ln(sigma / s). With g = dll/dz,
    /// dELBO/dmu = g - w (mu - m) / s^2 and dELBO/dln sigma = g (z - mu) - w (sigma^2 / s^2 - 1).
    pub fn backward(
        &self,
        (prior, weight): (Prior, f32),
        offsets: &Matrix,
        positions: &Matrix,
        position_gradient: &Matrix,
    ) -> (Vec<f32>, Self) {
        let (node_count, dimension_count) = (self.means.rows(), self.means.columns() as f32);
        let (precision, log_width) = (prior.width.powi(-2), prior.width.ln());
        let variance_precision =
            precision * if prior.is_on_contrasts { 1.0 - 1.0 / dimension_count } else { 1.0 };
        let variances = Matrix::combine([&self.log_sigmas], |[l]| exp(2.0 * l));
        let terms =
            Matrix::combine([offsets, &variances, &self.log_sigmas], |[offset, variance, l]| {
                (offset * offset * precision + variance * variance_precision - 1.0) * 0.5 - l
                    + log_width
            });
        let mut divergences = Vec::from_iter((0..node_count).map(|i| weight * terms.row_sum(i)));
        let means = Matrix::combine([position_gradient, offsets], |[dz, offset]| {
            dz - offset * (weight * precision)
        });
        let mut log_sigmas = Matrix::combine(
            [position_gradient, positions, &self.means, &variances],
            |[dz, z, mean, variance]| {
                dz * (z - mean) - (variance * variance_precision - 1.0) * weight
            },
        );
        if prior.is_on_contrasts {
            // The differences' log determinant is that of all, plus ln mean(1 / sigma^2).
            let precisions = Matrix::combine([&variances], |[variance]| 1.0 / variance);
            let totals = Matrix::from_fn(1, node_count, |_, i| precisions.row_sum(i));
            let corrections = Matrix::combine([&totals], |[total]| {
                (ln(total / dimension_count) - 1.0) * 0.5 + log_width
            });
            for (i, divergence) in divergences.iter_mut().enumerate() {
                *divergence -= weight * corrections[(0, i)];
                log_sigmas.add_to_row(i, -weight / totals[(0, i)], &precisions, i);
            }
        }
        (divergences, Self { means, log_sigmas })
    }

    /// The gradient of minus half the squared error from `target`, with a node's sigmas counting
    /// as one value. Their error is in sigma^2 if `regresses_variance`, and otherwise in ln sigma.
    pub fn compute_regression_gradient(&self, target: &Self, regresses_variance: bool) -> Self {
        let fraction = 1.0 / self.means.columns() as f32;
        let log_sigmas = Matrix::combine([&self.log_sigmas, &target.log_sigmas], |[l, target]| {
            fraction
                * if regresses_variance {
                    2.0 * exp(2.0 * l) * (exp(2.0 * target) - exp(2.0 * l))
                } else {
                    target - l
                }
        });
        Self {
            means: Matrix::combine([&self.means, &target.means], |[mean, target]| target - mean),
            log_sigmas,
        }
    }

    pub fn blend(&mut self, other: &Self, fraction: f32) {
        self.means.blend(&other.means, fraction);
        self.log_sigmas.blend(&other.log_sigmas, fraction);
    }

    pub fn clamp_sigmas(&mut self) {
        self.log_sigmas.apply(|l| l.at_least(LOG_SIGMA_MIN).at_most(LOG_SIGMA_MAX));
    }
}
