//! Deep LPBM's two recipes, resolved into typed configurations.

use super::decoder::{BlockLink, DecoderOptions, Parameterization};
use super::prior::PriorOptions;
use super::spike_slab::SpikeSlabOptions;
use crate::model::autoencoder::{
    EncoderOptions, OptimizerOptions, Prior, PriorMean, Schedule, TrainingConfig,
};
use crate::settings::{InitMethod, Recipe, Settings};

#[derive(Debug, Clone, Copy)]
pub struct LpbmConfig {
    pub training: TrainingConfig,
    pub decoder: DecoderOptions,
    /// Absent if the prior is `training.prior` alone.
    pub spike_slab: Option<SpikeSlabOptions>,
    /// Whether a directed graph is fitted as undirected.
    pub symmetrises: bool,
    pub reads_features: bool,
    pub default_restart_count: usize,
}

impl LpbmConfig {
    pub fn resolve(settings: &Settings, node_count: usize) -> Self {
        match settings.recipe {
            Recipe::Paper => Self::build_paper(settings, node_count),
            Recipe::Tuned => Self::build_tuned(settings),
        }
    }

    /// The paper's criteria count Q - 1 free parameters for every node, so their fit has no mass at
    /// the vertices. Without that mass, an encoder that cannot reproduce the groups would lose them.
    pub fn without_vertex_mass(mut self) -> Self {
        if self.spike_slab.take().is_some() {
            let schedule = &mut self.training.schedule;
            (schedule.pretraining_steps, schedule.encoder_epochs) = (0, 0);
        }
        self
    }

    pub fn epoch_count(&self) -> usize {
        self.training.schedule.epoch_count
    }

    /// Algorithm 1 of the paper. The KL weight of 1/N and the step counts are inferred from its results.
    fn build_paper(settings: &Settings, node_count: usize) -> Self {
        let kl_weight = settings.kl_weight.unwrap_or(1.0 / node_count as f64) as f32;
        let mut training = TrainingConfig::new(settings.iterations.unwrap_or(900), kl_weight);
        match settings.encoder {
            Some(false) => training.schedule.encoder_epochs = 0,
            _ => training.schedule.pretraining_steps = 300,
        }
        Self {
            training,
            spike_slab: None,
            decoder: DecoderOptions {
                parameterization: Parameterization::LastLogitZero,
                probability_link: BlockLink::Arctan,
                mean_draw_pairs: 0,
            },
            symmetrises: true,
            reads_features: false,
            default_restart_count: 10,
        }
    }

    fn build_tuned(settings: &Settings) -> Self {
        // These initializations may not contain the groups, so half the epochs are a warm-up.
        let has_warm_up = matches!(settings.start, Some(InitMethod::Kmeans | InitMethod::Random));
        let epoch_count = settings.iterations.unwrap_or(if has_warm_up { 300 } else { 150 });
        let warm_up_epochs = if has_warm_up { epoch_count / 2 } else { 0 };
        let get_epoch =
            |percent: usize| warm_up_epochs + (epoch_count - warm_up_epochs) * percent / 100;
        let (pretraining_steps, encoder_epochs) = match settings.encoder {
            Some(false) => (0, 0),
            _ if has_warm_up => (100, warm_up_epochs),
            _ => (25, epoch_count.div_ceil(6)),
        };
        let averaging_epoch = get_epoch(67);

        let mut training =
            TrainingConfig::new(epoch_count, settings.kl_weight.unwrap_or(1.0) as f32);
        training.prior = Prior { width: 3.0, mean: PriorMean::Learned, is_on_contrasts: true };
        training.encoder = EncoderOptions {
            hidden_units_per_group: 2,
            regresses_variance: false,
            ..training.encoder
        };
        training.schedule = Schedule {
            pretraining_steps,
            epoch_count,
            encoder_epochs,
            ramp_epochs: 5,
            averaged_epochs: epoch_count - averaging_epoch,
            is_stratified: true,
        };
        training.optimizer = OptimizerOptions {
            learning_rate: 0.05,
            free_learning_rate: 0.2,
            min_annealing_factor: 0.2,
            second_moment_decay: 0.99,
        };
        training.warm_up.epoch_count = warm_up_epochs;
        Self {
            training,
            decoder: DecoderOptions {
                parameterization: Parameterization::Symmetric,
                probability_link: BlockLink::Logistic,
                mean_draw_pairs: 32,
            },
            spike_slab: Some(SpikeSlabOptions {
                prior: PriorOptions {
                    initial_width: 1.6,
                    width_pseudo_count: 5.0,
                    initial_mixed_fraction: 0.5,
                },
                first_epoch: warm_up_epochs,
                parameter_epoch: get_epoch(24),
                component_epoch: get_epoch(28),
                fraction_epoch: get_epoch(45),
                averaging_epoch,
                update_interval: 3,
                memory: 3.0,
                over_relaxation: 1.7,
                gap_per_nat: 0.2,
                max_gap: 0.6,
            }),
            symmetrises: false,
            reads_features: true,
            default_restart_count: 1,
        }
    }
}
