//! The resolved configuration of an autoencoder's training. Its default is that of both papers.

use super::{Prior, PriorMean};

/// The run time of the final means, ELBO and draws, in epochs without the encoder.
const SUMMARY_COST: f64 = 15.0;

#[derive(Debug, Clone, Copy)]
pub struct TrainingConfig {
    pub prior: Prior,
    /// w, the weight of the KL term. Only at 1 is the objective a bound, and its optimum a posterior.
    pub kl_weight: f32,
    pub encoder: EncoderOptions,
    pub schedule: Schedule,
    pub optimizer: OptimizerOptions,
    pub warm_up: WarmUpOptions,
}

#[derive(Debug, Clone, Copy)]
pub struct EncoderOptions {
    /// The hidden layer has `min_hidden_units`, or `hidden_units_per_group` times Q if that is more.
    /// A narrower layer is faster, and cannot represent more groups than it has units.
    pub min_hidden_units: usize,
    pub hidden_units_per_group: usize,
    /// Whether pre-training regresses sigma^2, as in the paper, and not ln sigma.
    pub regresses_variance: bool,
}

/// The length of each part of the training, in steps.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    pub pretraining_steps: usize,
    pub epoch_count: usize,
    /// The first epochs, which train the graph encoder. In the rest mu and sigma are free parameters.
    pub encoder_epochs: usize,
    /// The epochs after those over which the free parameters' learning rate rises from 0. Adam's
    /// first steps have the full length in every coordinate, and would lower the ELBO.
    pub ramp_epochs: usize,
    /// The last epochs, whose posteriors are averaged. More cancel more sampling noise, and include
    /// less converged iterates.
    pub averaged_epochs: usize,
    /// Whether each node's draws are stratified over the epochs, which lowers that noise.
    pub is_stratified: bool,
}

/// Adam's parameters. Higher learning rates converge in fewer epochs, to a noisier optimum.
#[derive(Debug, Clone, Copy)]
pub struct OptimizerOptions {
    /// For the encoder's weights and the decoder's parameters.
    pub learning_rate: f32,
    /// For mu and ln sigma as free parameters.
    pub free_learning_rate: f32,
    /// The rates decay linearly over the last third of the epochs, down to this factor.
    pub min_annealing_factor: f32,
    /// beta_2 after pre-training. A lower value adapts sooner to the gradient's scale.
    pub second_moment_decay: f32,
}

/// The first epochs from an initialization without groups. At its full weight the prior would
/// flatten the memberships before the decoder had any structure to learn.
#[derive(Debug, Clone, Copy)]
pub struct WarmUpOptions {
    pub epoch_count: usize,
    /// The initial factor on the KL weight. A lower one forms groups sooner, and from more noise.
    pub min_kl_factor: f32,
    /// A factor on the decoder's learning rate, so that the block matrix leads the memberships.
    pub decoder_factor: f32,
    /// The penalty in nats for joining a group of e times the mean size. A higher one leaves fewer
    /// groups empty, and splits more large ones.
    pub size_penalty: f32,
}

impl TrainingConfig {
    /// A standard normal prior, and Adam at 0.01 on the graph encoder in every epoch.
    pub fn new(epoch_count: usize, kl_weight: f32) -> Self {
        Self {
            prior: Prior { width: 1.0, mean: PriorMean::Zero, is_on_contrasts: false },
            kl_weight,
            encoder: EncoderOptions {
                min_hidden_units: 30,
                hidden_units_per_group: 0,
                regresses_variance: true,
            },
            schedule: Schedule {
                pretraining_steps: 0,
                epoch_count,
                encoder_epochs: epoch_count,
                ramp_epochs: 0,
                averaged_epochs: 0,
                is_stratified: false,
            },
            optimizer: OptimizerOptions {
                learning_rate: 0.01,
                free_learning_rate: 0.01,
                min_annealing_factor: 1.0,
                second_moment_decay: 0.999,
            },
            warm_up: WarmUpOptions {
                epoch_count: 0,
                min_kl_factor: 0.07,
                decoder_factor: 3.0,
                size_penalty: 6.0,
            },
        }
    }

    /// The prior and the KL weight in `epoch`. In the warm-up, a learned mean would empty the groups
    /// that form last.
    pub fn get_weighted_prior(&self, epoch: usize) -> (Prior, f32) {
        let WarmUpOptions { epoch_count, min_kl_factor, .. } = self.warm_up;
        if epoch >= epoch_count {
            return (self.prior, self.kl_weight);
        }
        let factor = (2.0 * epoch as f32 / epoch_count as f32 - 1.0).max(min_kl_factor);
        (Prior { mean: PriorMean::Zero, ..self.prior }, factor * self.kl_weight)
    }

    /// The learning rates of the variational parameters and of the decoder in `epoch`.
    pub fn get_learning_rates(&self, epoch: usize) -> [f32; 2] {
        let Self { schedule, optimizer, warm_up, .. } = self;
        let remaining_fraction = 1.0 - epoch as f32 / schedule.epoch_count as f32;
        let annealing = (3.0 * remaining_fraction).clamp(optimizer.min_annealing_factor, 1.0);
        let posterior_rate = match epoch.checked_sub(schedule.encoder_epochs) {
            None => optimizer.learning_rate,
            Some(count) => {
                let ramp = (count + 1) as f32 / (schedule.ramp_epochs + 1) as f32;
                optimizer.free_learning_rate * ramp.min(1.0)
            }
        };
        let decoder_factor = if epoch < warm_up.epoch_count { warm_up.decoder_factor } else { 1.0 };
        [annealing * posterior_rate, annealing * optimizer.learning_rate * decoder_factor]
    }
}

impl Schedule {
    pub fn uses_encoder(&self) -> bool {
        self.pretraining_steps + self.encoder_epochs > 0
    }

    /// The run time of `epoch`, in units of an epoch without the encoder. A pre-training step costs 1.
    pub fn get_epoch_cost(&self, epoch: usize) -> f64 {
        if epoch < self.encoder_epochs { 2.0 } else { 1.0 }
    }

    /// The run time of the whole training, in the same units.
    pub fn compute_total_cost(&self) -> f64 {
        let epoch_costs = (0..self.epoch_count).map(|epoch| self.get_epoch_cost(epoch));
        self.pretraining_steps as f64 + epoch_costs.sum::<f64>() + SUMMARY_COST
    }
}
