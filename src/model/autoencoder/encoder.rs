//! The encoder: a two-layer graph convolution on the nodes' identities and features, or free parameters.

use super::posterior::{LOG_SIGMA_MAX, LOG_SIGMA_MIN, VariationalPosterior};
use crate::graph::Features;
use crate::math::{Bounded, Matrix, Random, adam::Adam};
use crate::preprocess::{Smoother, TfIdf, TrainingData};

/// Adam's beta_2 in pre-training.
const PRETRAINING_DECAY: f32 = 0.999;

/// Parameters with their gradient and their optimiser.
pub struct Parameter {
    pub value: Matrix,
    pub gradient: Matrix,
    adam: Adam,
}

impl Parameter {
    pub fn new(value: Matrix, decay: f32) -> Self {
        Self { gradient: value.zeros_like(), adam: Adam::new(&value, decay), value }
    }

    fn draw_glorot(rows: usize, columns: usize, random: &mut Random) -> Self {
        let bound = (6.0 / (rows + columns) as f64).sqrt();
        let value =
            Matrix::from_fn(rows, columns, |_, _| ((2.0 * random.uniform() - 1.0) * bound) as f32);
        Self::new(value, PRETRAINING_DECAY)
    }

    pub fn ascend(&mut self, learning_rate: f32) {
        self.adam.ascend(&mut self.value, &self.gradient, learning_rate);
    }
}

pub(super) struct Convolution {
    smoother: Smoother,
    /// W0's rows for the nodes' identities.
    pub identity_weights: Parameter,
    /// The features, and W0's rows for them.
    pub features: Option<(TfIdf, Parameter)>,
    /// W1
    pub output_weights: Parameter,
    /// H = relu(L W0)
    hidden: Matrix,
    /// [I, F] W0 in the forward pass, and the gradient in H in the backward pass.
    hidden_buffer: Matrix,
    /// H W1 in the forward pass, and L times the output's gradient in the backward pass.
    output_buffer: Matrix,
    /// A node's means, then one ln sigma for all dimensions.
    output: Matrix,
}

impl Convolution {
    pub fn new(
        data: &TrainingData,
        features: Option<&Features>,
        hidden_unit_count: usize,
        dimension_count: usize,
        random: &mut Random,
    ) -> Self {
        let (hidden, output) = (
            Matrix::zeros(data.node_count, hidden_unit_count),
            Matrix::zeros(data.node_count, dimension_count + 1),
        );
        Self {
            smoother: Smoother::new(data),
            identity_weights: Parameter::draw_glorot(data.node_count, hidden_unit_count, random),
            features: features.map(|features| {
                (
                    TfIdf::new(features),
                    Parameter::draw_glorot(features.names.len(), hidden_unit_count, random),
                )
            }),
            output_weights: Parameter::draw_glorot(hidden_unit_count, dimension_count + 1, random),
            hidden_buffer: hidden.clone(),
            hidden,
            output_buffer: output.clone(),
            output,
        }
    }

    /// [mu, ln sigma] = L relu(L [I, F] W0) W1. Without F this is the paper's encoder.
    pub fn forward(&mut self) -> VariationalPosterior {
        self.hidden_buffer.copy_from(&self.identity_weights.value);
        if let Some((features, weights)) = &self.features {
            features.add_product(&weights.value, &mut self.hidden_buffer);
        }
        self.smoother.apply(&mut self.hidden_buffer, &mut self.hidden);
        self.hidden.apply(|x| x.at_least(0.0));
        self.output_buffer.set_product(&self.hidden, &self.output_weights.value);
        self.smoother.apply(&mut self.output_buffer, &mut self.output);
        let (output, sigma_column) = (&self.output, self.output.columns() - 1);
        let log_sigmas =
            Matrix::constant_rows(output.rows(), sigma_column, |i| output[(i, sigma_column)]);
        let mut posterior =
            VariationalPosterior { means: output.resized(sigma_column), log_sigmas };
        posterior.clamp_sigmas();
        posterior
    }

    /// The chain rule through [`Self::forward`], for the output's gradient dO (our own derivation):
    /// dW1 = H' L dO, and dW0 = [I, F]' L ((L dO W1') * [H > 0]), where * is entrywise.
    pub fn backward(&mut self, gradient: &VariationalPosterior) {
        let sigma_column = gradient.means.columns();
        let mut output_gradient = gradient.means.resized(sigma_column + 1);
        for i in 0..output_gradient.rows() {
            let (log_sigma, sigma_gradient) =
                (self.output[(i, sigma_column)], gradient.log_sigmas.row_sum(i));
            // Beyond a bound on ln sigma, only a gradient toward the valid range is kept.
            let points_outward =
                (log_sigma - log_sigma.clamp(LOG_SIGMA_MIN, LOG_SIGMA_MAX)) * sigma_gradient > 0.0;
            output_gradient[(i, sigma_column)] = if points_outward { 0.0 } else { sigma_gradient };
        }
        self.smoother.apply(&mut output_gradient, &mut self.output_buffer);
        self.output_weights.gradient = self.output_buffer.cross(&self.hidden).transposed();
        self.hidden_buffer
            .set_product(&self.output_buffer, &self.output_weights.value.transposed());
        self.hidden_buffer.keep_where_positive(&self.hidden);
        let input_gradient = &mut self.identity_weights.gradient;
        self.smoother.apply(&mut self.hidden_buffer, input_gradient);
        if let Some((features, weights)) = &mut self.features {
            weights.gradient = features.transposed_times(input_gradient);
        }
    }

    fn list_layers(&mut self) -> impl Iterator<Item = &mut Parameter> {
        std::iter::once(&mut self.identity_weights)
            .chain(self.features.iter_mut().map(|features| &mut features.1))
            .chain([&mut self.output_weights])
    }
}

pub(super) enum Encoder {
    Graph(Box<Convolution>),
    /// mu and ln sigma are free parameters, with these optimisers.
    Free([Adam; 2]),
}

impl Encoder {
    pub fn new_free(posterior: &VariationalPosterior, decay: f32) -> Self {
        Self::Free([&posterior.means, &posterior.log_sigmas].map(|part| Adam::new(part, decay)))
    }

    pub fn encode(&mut self, posterior: &mut VariationalPosterior) {
        if let Self::Graph(convolution) = self {
            *posterior = convolution.forward();
        }
    }

    /// One Adam step, given the objective's gradient in the posterior.
    pub fn ascend(
        &mut self,
        posterior: &mut VariationalPosterior,
        gradient: &VariationalPosterior,
        learning_rate: f32,
    ) {
        match self {
            Self::Graph(convolution) => {
                convolution.backward(gradient);
                convolution.list_layers().for_each(|layer| layer.ascend(learning_rate));
            }
            Self::Free([mean_optimizer, sigma_optimizer]) => {
                mean_optimizer.ascend(&mut posterior.means, &gradient.means, learning_rate);
                sigma_optimizer.ascend(
                    &mut posterior.log_sigmas,
                    &gradient.log_sigmas,
                    learning_rate,
                );
                posterior.clamp_sigmas();
            }
        }
    }

    /// Resets Adam's moment estimates, for a new objective.
    pub fn reset_optimizer(&mut self, decay: f32) {
        if let Self::Graph(convolution) = self {
            for layer in convolution.list_layers() {
                layer.adam = Adam::new(&layer.value, decay);
            }
        }
    }

    pub fn get_weights(&self) -> Option<&Matrix> {
        match self {
            Self::Graph(convolution) => Some(&convolution.identity_weights.value),
            Self::Free(_) => None,
        }
    }
}
