//! The variational graph autoencoder that Deep LPBM and VGAE share. They differ in the decoder.

mod config;
mod encoder;
mod posterior;
#[cfg(test)]
mod tests;

use super::{ChainInput, Estimate};
use crate::blockmodel::{PairSample, Predictor};
use crate::graph::Graph;
use crate::math::{Matrix, Random, random::Stratified};
use crate::preprocess::{MemoryEstimate, TrainingData};
use crate::step::{Event, Fitted, ModelOutput, Phase, Step, StepContext, StepState};
pub use config::{EncoderOptions, OptimizerOptions, Schedule, TrainingConfig};
pub use encoder::Parameter;
use encoder::{Convolution, Encoder};
pub use posterior::{Prior, PriorMean, VariationalPosterior};

/// Antithetic pairs of draws that the reported ELBO averages.
const ELBO_DRAW_PAIRS: usize = 4;

/// Maps latent positions z to a likelihood and to memberships.
pub trait Decoder: ModelOutput {
    /// The training graph's log-likelihood, and its gradient in the positions.
    fn decode(
        &mut self,
        data: &TrainingData,
        positions: &Matrix,
        sample: &PairSample,
    ) -> (f64, Matrix);
    /// The prior's width s and each node's mean m_i, if they replace [`TrainingConfig::prior`]'s.
    fn get_learned_prior(&self) -> Option<(f32, &Matrix)> {
        None
    }
    /// The ELBO's KL term, given that of each node's Gaussian.
    fn sum_divergences(&self, divergences: &[f32]) -> f64 {
        divergences.iter().copied().map(f64::from).sum()
    }
    /// Updates the decoder's own parameters, after `decode`.
    fn update(&mut self, _data: &TrainingData, _state: &EpochState) {}
    /// Brings the memberships up to date with the posterior.
    fn update_memberships(&mut self, posterior: &VariationalPosterior, is_final: bool);
    /// A draw of the memberships, given drawn positions, if the decoder has any.
    fn draw_memberships(&mut self, _positions: &Matrix) -> Option<Matrix> {
        None
    }
    /// Positions without any direction to which the likelihood is invariant.
    fn compute_coordinates(&self, positions: &Matrix) -> Matrix {
        positions.clone()
    }
    fn get_compatibility(&self) -> &Matrix;
    fn build_predictor(&self, posterior: &VariationalPosterior) -> Predictor;
}

/// What an epoch has computed by the time of [`Decoder::update`].
pub struct EpochState<'a> {
    pub posterior: &'a VariationalPosterior,
    /// z
    pub positions: &'a Matrix,
    /// Each node's KL term, times `kl_weight`.
    pub divergences: &'a [f32],
    pub kl_weight: f32,
    pub learning_rate: f32,
}

/// An autoencoder's output.
pub struct Embedding {
    posterior: VariationalPosterior,
    decoder: Box<dyn Decoder>,
}

impl ModelOutput for Embedding {
    fn memberships(&self) -> &Matrix {
        self.decoder.memberships()
    }

    fn write_parameters(&self, fitted: &mut Fitted) {
        self.decoder.write_parameters(fitted);
        fitted.means = self.decoder.compute_coordinates(&self.posterior.means).to_vec();
        fitted.variances = self.posterior.compute_variances();
    }
}

pub struct Autoencoder<'a> {
    chain: ChainInput<'a>,
    config: TrainingConfig,
    encoder: Encoder,
    embedding: Embedding,
    /// z
    positions: Matrix,
    gradient: VariationalPosterior,
    divergences: Vec<f32>,
    stratified: Option<Stratified>,
}

impl<'a> Autoencoder<'a> {
    /// Trains the encoder to output `initial`, and then all parameters to maximise the ELBO.
    /// This is Algorithm 1 of Boutin et al. (2024).
    pub async fn train(
        mut chain: ChainInput<'a>,
        decoder: Box<dyn Decoder>,
        initial: VariationalPosterior,
        config: TrainingConfig,
        context: &StepContext,
    ) -> Self {
        let TrainingConfig { schedule, encoder: options, optimizer, .. } = config;
        let decay = optimizer.second_moment_decay;
        let encoder = if schedule.uses_encoder() {
            let group_count = chain.initialization.partition.group_count();
            Encoder::Graph(Box::new(Convolution::new(
                chain.data,
                chain.features,
                options.min_hidden_units.max(options.hidden_units_per_group * group_count),
                initial.means.columns(),
                &mut chain.random,
            )))
        } else {
            Encoder::new_free(&initial, decay)
        };
        let positions = initial.means.zeros_like();
        let gradient = VariationalPosterior::new(positions.clone(), 0.0);
        let embedding = Embedding { posterior: initial.clone(), decoder };
        let stratified = schedule
            .is_stratified
            .then(|| Stratified::new(positions.columns(), chain.random.fork()));
        let mut this = Self {
            stratified,
            chain,
            config,
            divergences: Vec::new(),
            encoder,
            embedding,
            positions,
            gradient,
        };

        context.emit(Event::TrainingPlanned { total_cost: schedule.compute_total_cost() });
        for _ in 0..schedule.pretraining_steps {
            this.pretrain(&initial);
            context.end_step(Step { cost: 1.0, ..Phase::Pretrain.into() }, &this).await;
        }
        this.encoder.reset_optimizer(decay);
        let mut mean = initial;
        for epoch in 0..schedule.epoch_count {
            if epoch == schedule.encoder_epochs {
                this.encoder = Encoder::new_free(&this.embedding.posterior, decay);
            }
            this.run_epoch(epoch, schedule.get_epoch_cost(epoch), context).await;
            if let Some(count) =
                (epoch + schedule.averaged_epochs).checked_sub(schedule.epoch_count)
            {
                mean.blend(&this.embedding.posterior, 1.0 / (count + 1) as f32);
            }
        }
        if schedule.averaged_epochs > 0 {
            this.embedding.posterior = mean;
        }
        this.encode(true);
        this
    }

    async fn run_epoch(&mut self, epoch: usize, cost: f64, context: &StepContext) {
        self.encode(false);
        context.end_step(Phase::Encode, self).await;
        self.sample(Some(epoch));
        context.end_step(Phase::Sample, self).await;
        let pairs = PairSample::for_epoch(self.chain.data.node_count, &mut self.chain.random);
        let elbo = self.decode(&pairs, self.config.get_weighted_prior(epoch));
        context.end_step(Phase::Decode, self).await;
        self.update(epoch);
        context.end_step(Step { objective: Some(elbo), cost, ..Phase::Update.into() }, self).await;
    }

    fn pretrain(&mut self, target: &VariationalPosterior) {
        self.encode(false);
        let posterior = &mut self.embedding.posterior;
        self.gradient =
            posterior.compute_regression_gradient(target, self.config.encoder.regresses_variance);
        self.encoder.ascend(posterior, &self.gradient, self.config.optimizer.learning_rate);
    }

    fn encode(&mut self, is_final: bool) {
        let Embedding { posterior, decoder } = &mut self.embedding;
        self.encoder.encode(posterior);
        decoder.update_memberships(posterior, is_final);
    }

    fn sample(&mut self, epoch: Option<usize>) {
        match self.stratified.as_ref().zip(epoch) {
            Some((stratified, epoch)) => stratified.fill(epoch, &mut self.positions),
            None => self.chain.random.fill_normal(&mut self.positions),
        }
        self.positions = self.embedding.posterior.reparameterize(&self.positions);
    }

    /// The ELBO at the drawn positions, with its gradient left in `gradient`.
    fn decode(&mut self, pairs: &PairSample, (prior, kl_weight): (Prior, f32)) -> f64 {
        let Embedding { posterior, decoder } = &mut self.embedding;
        let (likelihood, position_gradient) =
            decoder.decode(self.chain.data, &self.positions, pairs);
        let (prior, offsets) = match decoder.get_learned_prior() {
            Some((width, means)) => (
                Prior { width, ..prior },
                Matrix::combine([&posterior.means, means], |[mu, m]| mu - m),
            ),
            None => (prior, posterior.compute_offsets(prior.mean)),
        };
        (self.divergences, self.gradient) =
            posterior.backward((prior, kl_weight), &offsets, &self.positions, &position_gradient);
        likelihood - decoder.sum_divergences(&self.divergences)
    }

    fn update(&mut self, epoch: usize) {
        let [posterior_rate, decoder_rate] = self.config.get_learning_rates(epoch);
        if epoch < self.config.warm_up.epoch_count {
            self.penalize_large_groups();
        }
        let Embedding { posterior, decoder } = &mut self.embedding;
        let state = EpochState {
            posterior,
            positions: &self.positions,
            divergences: &self.divergences,
            kl_weight: self.config.kl_weight,
            learning_rate: decoder_rate,
        };
        decoder.update(self.chain.data, &state);
        self.encoder.ascend(posterior, &self.gradient, posterior_rate);
    }

    /// Adds the gradient of a penalty on ln(group size). The first group to form would otherwise
    /// absorb two true groups, and leave another empty.
    fn penalize_large_groups(&mut self) {
        let memberships = self.embedding.memberships();
        let (sizes, mean_size) =
            (memberships.column_sums(), memberships.rows() as f64 / memberships.columns() as f64);
        let log_ratios =
            Vec::from_iter(sizes.iter().map(|size| (size / mean_size + 1e-3).ln() as f32));
        let membership_gradient =
            Matrix::from_fn(memberships.rows(), sizes.len(), |_, k| log_ratios[k]);
        self.gradient.means.add_scaled(
            -self.config.warm_up.size_penalty,
            &membership_gradient.through_softmax(memberships),
        );
    }

    /// The ELBO over antithetic draws of one fixed seed, so that restarts compare fairly.
    fn estimate_final_elbo(&mut self) -> f64 {
        let (mut random, mut noise, mut total) =
            (Random::new(0, 0), self.positions.zeros_like(), 0.0);
        for _ in 0..ELBO_DRAW_PAIRS {
            let pairs = PairSample::within_budget(self.chain.data.node_count, 100_000, &mut random);
            random.fill_normal(&mut noise);
            for _ in 0..2 {
                noise.apply(|x| -x);
                self.positions = self.embedding.posterior.reparameterize(&noise);
                total += self.decode(&pairs, (self.config.prior, self.config.kl_weight));
            }
        }
        total / (2 * ELBO_DRAW_PAIRS) as f64
    }

    /// The log-likelihood and log prior at z = mu, for the criteria of the paper's section 4.3.
    pub fn compute_log_densities(&mut self) -> [f64; 2] {
        let (Embedding { posterior, decoder }, data) = (&mut self.embedding, self.chain.data);
        let pairs = PairSample::within_budget(data.node_count, 10_000_000, &mut Random::new(0, 0));
        let offsets =
            decoder.compute_coordinates(&posterior.compute_offsets(self.config.prior.mean));
        let (value_count, variance) = (
            (offsets.rows() * offsets.columns()) as f64,
            f64::from(self.config.prior.width).powi(2),
        );
        let log_prior = -(offsets.dot(&offsets) / variance
            + value_count * (std::f64::consts::TAU * variance).ln())
            / 2.0;
        [decoder.decode(data, &posterior.means, &pairs).0, log_prior]
    }

    pub fn finish(mut self) -> Estimate {
        let objective = self.estimate_final_elbo();
        let draw_count = if self.config.kl_weight == 1.0 { self.chain.draw_count } else { 0 };
        let draws = (0..draw_count).map_while(|_| {
            self.sample(None);
            self.embedding.decoder.draw_memberships(&self.positions)
        });
        let draws = draws.collect();
        let predictor = self.embedding.decoder.build_predictor(&self.embedding.posterior);
        Estimate { draws, ..Estimate::new(self.embedding, objective, predictor, self.chain.pairs) }
    }
}

impl StepState for Autoencoder<'_> {
    fn output(&self) -> &dyn ModelOutput {
        &self.embedding
    }

    fn build_predictor(&self) -> Option<Predictor> {
        Some(self.embedding.decoder.build_predictor(&self.embedding.posterior))
    }

    fn list_working_arrays(&self) -> Vec<(&'static str, &Matrix)> {
        let arrays = [
            ("latent", &self.embedding.posterior.means),
            ("memberships", self.embedding.memberships()),
            ("compatibility", self.embedding.decoder.get_compatibility()),
            ("positions", &self.positions),
            ("gradient", &self.gradient.means),
        ];
        arrays
            .into_iter()
            .chain(self.encoder.get_weights().map(|weights| ("encoderWeights", weights)))
            .collect()
    }
}

pub fn estimate_memory(graph: &Graph) -> MemoryEstimate {
    let (node_count, edge_count) = (graph.ids.len() as f64, graph.edges.len() as f64);
    MemoryEstimate {
        per_group: 40.0 * node_count,
        fixed: 120.0 * node_count + if graph.weights.is_some() { 20.0 } else { 10.0 } * edge_count,
        in_layers: 0.0,
    }
}

/// The methods paragraph's sentence on training. `kl_weight` is absent if it was the default.
pub fn describe_training(
    epoch_count: usize,
    kl_weight: Option<f64>,
    reads_features: bool,
) -> String {
    let features = if reads_features { ", with the node features in its encoder" } else { "" };
    let weight = kl_weight.map_or(String::new(), |w| format!(" with a KL weight of {w}"));
    format!("It was trained by Adam for {epoch_count} epochs{weight}{features}.")
}
