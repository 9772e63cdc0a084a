//! The VGAE baseline (Kipf and Welling 2016): Deep LPBM's encoder with a dot-product decoder.

pub(super) mod decoder;
mod description;

use super::autoencoder::{Autoencoder, TrainingConfig, VariationalPosterior};
use super::{ChainInput, ChainOutcome, Model};
use crate::Result;
use crate::graph::Graph;
use crate::math::Matrix;
use crate::settings::Settings;
use crate::step::{StepContext, Task};
use decoder::{DIMENSION_COUNT, DotDecoder};

pub struct Vgae {
    epoch_count: usize,
    /// By default the graph's density.
    kl_weight: Option<f64>,
}

impl Vgae {
    pub fn new(requested: &Settings, _: &Graph) -> Result<(Self, Settings)> {
        let (epoch_count, kl_weight) =
            (requested.resolve_iterations(300)?, requested.validate_kl_weight()?);
        let resolved =
            Settings { iterations: Some(epoch_count), kl_weight, ..requested.resolve_shared(1) };
        Ok((Self { epoch_count, kl_weight }, resolved))
    }
}

impl Model for Vgae {
    fn run<'a>(
        &'a self,
        mut chain: ChainInput<'a>,
        context: &'a StepContext,
    ) -> Task<'a, ChainOutcome<'a>> {
        let data = chain.data;
        let config =
            TrainingConfig::new(self.epoch_count, self.kl_weight.unwrap_or(data.density()) as f32);
        let decoder = Box::new(DotDecoder::new(
            data,
            chain.initialization.partition.group_count(),
            chain.random.fork(),
        ));
        let initial =
            VariationalPosterior::new(Matrix::zeros(data.node_count, DIMENSION_COUNT), 0.0);
        Box::pin(async move {
            Autoencoder::train(chain, decoder, initial, config, context).await.finish().into()
        })
    }
}
