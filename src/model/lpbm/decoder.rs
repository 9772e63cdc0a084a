//! Deep LPBM's decoder: positions to memberships, and memberships through the block matrix.

use super::conditional::NodeLikelihoods;
use super::weights::WeightChannel;
use crate::blockmodel::{BlockRates, Likelihood, PairSample, Predictor, ScoredPartition};
use crate::math::{Bounded, Matrix, Random, exp, ln, tan_complement};
use crate::model::autoencoder::{Decoder, EpochState, Parameter, VariationalPosterior};
use crate::preprocess::TrainingData;
use crate::step::{Fitted, ModelOutput};
use std::f32::consts::PI;

/// The membership that the initial mu spreads over all groups. Less starts nearer a vertex, where
/// the gradient of softmax is small.
const INITIAL_SMOOTHING: f32 = 0.05;

#[derive(Debug, Clone, Copy)]
pub struct DecoderOptions {
    pub parameterization: Parameterization,
    /// The link of a block matrix of probabilities. One of rates has [`BlockLink::Exp`].
    pub probability_link: BlockLink,
    /// Antithetic pairs of draws that estimate the reported mean of eta, whose error falls with their
    /// square root. With none, eta at z = mu is reported.
    pub mean_draw_pairs: usize,
}

/// How z determines the Q logits of eta.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Parameterization {
    /// The paper's: z has Q - 1 dimensions, and the last logit is 0.
    LastLogitZero,
    /// z has Q dimensions, so that the prior is exchangeable over the groups.
    Symmetric,
}

/// The function f that maps the unconstrained matrix T, the paper's Pi-tilde, to the block matrix.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BlockLink {
    Logistic,
    /// The paper's f(x) = 1/2 + atan(x) / pi.
    Arctan,
    /// For the rates of the degree-corrected model.
    Exp,
}

impl BlockLink {
    fn apply(self, t: f32) -> f32 {
        match self {
            Self::Logistic => 1.0 / (1.0 + (-t).exp()),
            // The same angle, without the cancellation at very negative t.
            Self::Arctan => 1f32.atan2(-t) / PI,
            Self::Exp => t.exp(),
        }
    }

    fn compute_derivative(self, t: f32, value: f32) -> f32 {
        match self {
            Self::Logistic => value * (1.0 - value),
            Self::Arctan => 1.0 / (PI * (1.0 + t * t)),
            Self::Exp => value,
        }
    }

    fn invert(self, value: f32) -> f32 {
        let p = value.min(1.0 - 1e-4);
        match self {
            Self::Logistic => (p / (1.0 - p)).ln(),
            Self::Arctan => tan_complement(PI * p),
            Self::Exp => value.ln(),
        }
    }
}

pub struct BlockDecoder {
    /// T, symmetric unless the graph is directed.
    pub unconstrained: Parameter,
    link: BlockLink,
    options: DecoderOptions,
    pub rates: BlockRates,
    pub weights: Option<WeightChannel>,
    /// In a two-mode graph, the groups that each node may be in.
    pub allowed: Option<Matrix>,
    /// eta at the posterior means, or at the end its own posterior mean.
    memberships: Matrix,
}

impl BlockDecoder {
    /// The decoder, and the encoder output that reproduces `partition`.
    pub fn new(
        data: &TrainingData,
        partition: &ScoredPartition,
        options: DecoderOptions,
        second_moment_decay: f32,
    ) -> (Self, VariationalPosterior) {
        let group_count = partition.group_count();
        let mut rates =
            BlockRates::estimate(data, &partition.memberships, partition.degree_corrected);
        let link = match rates.likelihood {
            Likelihood::Bernoulli => options.probability_link,
            _ => BlockLink::Exp,
        };
        let min_rate = 1e-4f32.min(data.density() as f32 / 100.0);
        let unconstrained = rates.matrix.map(|value| link.invert(value.max(min_rate)));
        rates.matrix = unconstrained.map(|t| link.apply(t));
        let decoder = Self {
            unconstrained: Parameter::new(unconstrained, second_moment_decay),
            link,
            options,
            weights: WeightChannel::new(data, &rates.matrix, &partition.memberships),
            rates,
            allowed: data.build_mode_mask(&partition.memberships),
            memberships: partition.memberships.clone(),
        };
        let target = if options.parameterization == Parameterization::LastLogitZero {
            let logs = partition.memberships.map(|membership| membership.max(1e-16).ln());
            let means = Matrix::from_fn(data.node_count, group_count - 1, |i, k| {
                logs[(i, k)] - logs[(i, group_count - 1)]
            });
            VariationalPosterior::new(means, 0.1f32.ln())
        } else {
            let logs = partition
                .memberships
                .map(|tau| (tau + INITIAL_SMOOTHING / group_count as f32).ln());
            let means =
                Vec::from_iter((0..logs.rows()).map(|i| logs.row_sum(i) / group_count as f32));
            VariationalPosterior::new(
                Matrix::from_fn(logs.rows(), group_count, |i, k| logs[(i, k)] - means[i]),
                0.0,
            )
        };
        (decoder, target)
    }

    /// Moves the block matrices by `fraction` of an EM step, given a draw of the `memberships`.
    /// The step in ln Pi is multiplied by `over_relaxation`.
    pub fn update_by_em(
        &mut self,
        data: &TrainingData,
        memberships: &Matrix,
        fraction: f32,
        over_relaxation: f32,
    ) {
        if let Some(weights) = &mut self.weights {
            weights.update(data, &self.rates.matrix, memberships, fraction);
        }
        let matrix = self.rates.reestimate_matrix(data, memberships);
        let exponent = fraction * over_relaxation;
        let max_rate = if self.link == BlockLink::Exp { f32::MAX } else { 1.0 - 1e-3 };
        self.rates.matrix = Matrix::combine([&self.rates.matrix, &matrix], |[old, new]| {
            let extrapolated = old * exp(ln(new / old) * exponent);
            // Unbounded extrapolation would amplify the noise of blocks with few edges.
            extrapolated
                .fast_max(new.fast_min(old) * 0.5)
                .fast_min(new.fast_max(old) * 2.0)
                .at_most(max_rate)
        });
    }

    /// If `is_final`, the mean of softmax(z) over draws that `observe` also receives. Otherwise
    /// softmax(mu), which is closer to a vertex.
    pub fn compute_mean(
        &self,
        posterior: &VariationalPosterior,
        is_final: bool,
        mut observe: impl FnMut(&Matrix),
    ) -> Matrix {
        if !is_final || self.options.mean_draw_pairs == 0 {
            let memberships = self.compute_softmax(&posterior.means);
            observe(&memberships);
            return memberships;
        }
        let (mut random, mut noise) = (Random::new(0, 0), posterior.means.zeros_like());
        let mut mean = self.memberships.zeros_like();
        for _ in 0..self.options.mean_draw_pairs {
            random.fill_normal(&mut noise);
            for _ in 0..2 {
                noise.apply(|x| -x);
                let draw = self.compute_softmax(&posterior.reparameterize(&noise));
                observe(&draw);
                mean.add_scaled(0.5 / self.options.mean_draw_pairs as f32, &draw);
            }
        }
        mean
    }

    /// eta = softmax(z). The paper's z lacks the last group, whose logit is 0.
    pub fn compute_softmax(&self, positions: &Matrix) -> Matrix {
        positions.resized(self.rates.matrix.rows()).softmax_among(&self.allowed)
    }
}

impl ModelOutput for BlockDecoder {
    fn memberships(&self) -> &Matrix {
        &self.memberships
    }

    fn write_parameters(&self, fitted: &mut Fitted) {
        fitted.block_matrix = self.rates.matrix.to_vec();
        fitted.block_probabilities =
            self.rates.likelihood.link_function().probabilities(self.rates.matrix.clone()).to_vec();
    }
}

impl Decoder for BlockDecoder {
    /// p_ij = eta_i' Pi eta_j (the paper's equation 3). The gradients are our own derivation: with
    /// u_i = sum_j (dll/dp_ij) eta_j and h_i = Pi u_i, dll/dz_i = eta_i * (h_i - h_i . eta_i), and
    /// dll/dT = f'(T) * sum_i eta_i u_i', where * is entrywise. The weights add to dll/dz
    /// only, so that link probabilities come from the edges alone.
    fn decode(
        &mut self,
        data: &TrainingData,
        positions: &Matrix,
        sample: &PairSample,
    ) -> (f64, Matrix) {
        let memberships = self.compute_softmax(positions);
        let [senders, receivers] = [0, 1].map(|endpoint| {
            self.rates.degree_parameters.scale_memberships(endpoint, memberships.clone())
        });
        let (mut total, gradients) = self.rates.likelihood.evaluate_with_gradient(
            data,
            &senders.times(&self.rates.matrix),
            &receivers,
            sample,
        );
        let outgoing_gradient =
            self.rates.degree_parameters.scale_memberships(0, gradients.in_left);

        let mut membership_gradient = outgoing_gradient.times(&self.rates.matrix.transposed());
        if let Some(receiver_gradient) = gradients.in_right {
            membership_gradient.add_scaled(
                1.0,
                &self.rates.degree_parameters.scale_memberships(1, receiver_gradient),
            );
        }
        if let Some(weights) = &self.weights {
            let mut likelihoods = NodeLikelihoods::zeros_like(&memberships, false);
            weights.add_likelihoods(data, &self.rates.matrix, [&memberships; 2], &mut likelihoods);
            membership_gradient.add_scaled(1.0, &likelihoods.gradient);
            total += likelihoods.values.iter().copied().map(f64::from).sum::<f64>() / 2.0;
        }
        let logit_gradient =
            membership_gradient.through_softmax(&memberships).scaled(1.0 / data.dispersion);

        let block_gradient = memberships.cross(&outgoing_gradient).scaled(1.0 / data.dispersion);
        self.unconstrained.gradient =
            Matrix::from_fn(block_gradient.rows(), block_gradient.rows(), |a, b| {
                let entry_gradient = match data.directed {
                    true => block_gradient[(a, b)],
                    false => {
                        (block_gradient[(a, b)] + block_gradient[(b, a)])
                            / if a == b { 4.0 } else { 2.0 }
                    }
                };
                entry_gradient
                    * self.link.compute_derivative(
                        self.unconstrained.value[(a, b)],
                        self.rates.matrix[(a, b)],
                    )
            });
        (total / f64::from(data.dispersion), logit_gradient.resized(positions.columns()))
    }

    fn update(&mut self, data: &TrainingData, state: &EpochState) {
        if let Some(weights) = &mut self.weights {
            let memberships =
                state.positions.resized(self.rates.matrix.rows()).softmax_among(&self.allowed);
            weights.update(data, &self.rates.matrix, &memberships, 1.0);
        }
        self.unconstrained.ascend(state.learning_rate);
        if self.link != BlockLink::Arctan {
            self.unconstrained.value = self
                .unconstrained
                .value
                .map(|t| t.clamp(-18.0, if self.link == BlockLink::Exp { 18.0 } else { 7.0 }));
        }
        self.rates.matrix = self.unconstrained.value.map(|t| self.link.apply(t));
    }

    fn update_memberships(&mut self, posterior: &VariationalPosterior, is_final: bool) {
        self.memberships = self.compute_mean(posterior, is_final, |_| {});
    }

    fn draw_memberships(&mut self, positions: &Matrix) -> Option<Matrix> {
        Some(self.compute_softmax(positions))
    }

    fn compute_coordinates(&self, positions: &Matrix) -> Matrix {
        let group_count = self.rates.matrix.rows();
        if positions.columns() < group_count {
            positions.clone()
        } else {
            positions.times(&build_helmert_basis(group_count))
        }
    }

    fn get_compatibility(&self) -> &Matrix {
        &self.rates.matrix
    }

    fn build_predictor(&self, _: &VariationalPosterior) -> Predictor {
        Predictor::new(self.rates.clone(), &self.memberships)
    }
}

/// Orthonormal contrasts, a column each. They remove the mean logit, to which softmax is invariant.
fn build_helmert_basis(group_count: usize) -> Matrix {
    Matrix::from_fn(group_count, group_count - 1, |k, column| {
        let ones = (column + 1) as f32;
        let entry = if k <= column { 1.0 } else { -ones * f32::from(k == column + 1) };
        entry / (ones * (ones + 1.0)).sqrt()
    })
}
