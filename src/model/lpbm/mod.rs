//! Deep LPBM (Boutin, Latouche and Bouveyron 2024): a variational graph autoencoder whose decoder
//! is a block model.
//!
//! z_i ~ Normal(m, s^2 I), eta_i = softmax(z_i) and A_ij ~ Bernoulli(eta_i' Pi eta_j), which is
//! the paper's equation 3. The paper has m = 0 and s = 1, and calls the number of groups Q.
//! The default recipe adds prior mass at the vertices of the simplex: see [`spike_slab`].

mod components;
mod conditional;
pub(super) mod config;
pub(super) mod decoder;
mod description;
mod features;
mod prior;
mod spike_slab;
#[cfg(test)]
mod tests;
mod weights;

use super::autoencoder::{Autoencoder, Decoder};
use super::{ChainInput, ChainOutcome, Model};
use crate::Result;
use crate::blockmodel::find_occupied_groups;
use crate::graph::Graph;
use crate::search::InformationTerms;
use crate::settings::{InitMethod, ModelKind, Settings};
use crate::step::{StepContext, Task};
use config::LpbmConfig;
use decoder::BlockDecoder;
use spike_slab::SpikeSlabDecoder;

pub struct Lpbm {
    config: LpbmConfig,
}

impl Lpbm {
    pub fn new(requested: &Settings, graph: &Graph) -> Result<(Self, Settings)> {
        let config = LpbmConfig::resolve(requested, graph.ids.len());
        let resolved = Settings {
            iterations: Some(requested.resolve_iterations(config.epoch_count())?),
            encoder: requested.encoder.or(Some(true)),
            kl_weight: requested.validate_kl_weight()?,
            ..requested
                .resolve_with_initialization(config.default_restart_count, InitMethod::Kmeans)
        };
        Ok((Self { config }, resolved))
    }

    /// The fit that the paper's criteria score, given the resolved `settings` of any model.
    pub fn for_criteria(settings: &Settings, node_count: usize) -> Self {
        let iterations = settings.iterations.filter(|_| settings.model == ModelKind::Lpbm);
        let settings = Settings { iterations, ..settings.clone() };
        Self { config: LpbmConfig::resolve(&settings, node_count).without_vertex_mass() }
    }

    /// Runs one restart, and returns its ELBO and the terms of the information criteria.
    pub async fn compute_information_terms(
        &self,
        chain: ChainInput<'_>,
        context: &StepContext,
    ) -> (f64, InformationTerms) {
        let mut autoencoder = self.train(chain, context).await;
        let [log_likelihood, log_prior] = autoencoder.compute_log_densities();
        let estimate = autoencoder.finish();
        let occupied_count = find_occupied_groups(estimate.output.memberships()).len();
        (estimate.objective, InformationTerms { log_likelihood, log_prior, occupied_count })
    }

    async fn train<'a>(&self, mut chain: ChainInput<'a>, context: &StepContext) -> Autoencoder<'a> {
        let training = self.config.training;
        let (decoder, initial) = BlockDecoder::new(
            chain.data,
            &chain.initialization.partition,
            self.config.decoder,
            training.optimizer.second_moment_decay,
        );
        let decoder: Box<dyn Decoder> = match self.config.spike_slab {
            Some(options) => Box::new(SpikeSlabDecoder::new(decoder, &mut chain, options)),
            None => Box::new(decoder),
        };
        Autoencoder::train(chain, decoder, initial, training, context).await
    }
}

impl Model for Lpbm {
    fn run<'a>(
        &'a self,
        chain: ChainInput<'a>,
        context: &'a StepContext,
    ) -> Task<'a, ChainOutcome<'a>> {
        Box::pin(async { self.train(chain, context).await.finish().into() })
    }
}
