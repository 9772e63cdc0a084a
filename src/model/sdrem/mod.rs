//! SDREM (Fan, Li, Sisson, Li and Chen 2019): a deep Dirichlet model, by Gibbs sampling.
//!
//! Features set the first layer's memberships, and each later layer's are Dirichlet about a
//! weighted sum of the neighbours' in the layer before. The last layer gives the counts
//! X_ik ~ Poisson(M s_i pi_ik), and i links to j with probability 1 - exp(-X_i' Lambda X_j).
//!
//! Equation numbers are the paper's. It states one conditional, that of X (Eq. 5), and leaves the
//! rest to a supplement. Those marked "derived" are our own derivations from the joint
//! distribution (Eq. 4). Gam(a, b) has shape a and rate b, where the paper writes the scale 1 / b.

mod accumulator;
mod compatibility;
mod config;
mod counts;
mod description;
mod edge_weights;
mod edges;
#[cfg(test)]
mod geweke;
mod inputs;
mod layers;
mod node_likelihood;
mod node_moves;
mod parameters;
mod sampler;
mod weights;

use super::{ChainInput, ChainOutcome, Continuation, Model};
use crate::error::check_range;
use crate::graph::Graph;
use crate::settings::{InitMethod, Settings};
use crate::step::{Event, StepContext, Task};
use crate::{Result, limits};
use accumulator::{Accumulator, OutputRequest};
use config::Config;
use inputs::Inputs;
use sampler::Sampler;

pub struct Sdrem {
    config: Config,
}

impl Sdrem {
    pub fn new(requested: &Settings, graph: &Graph) -> Result<(Self, Settings)> {
        let config = Config::resolve(requested, graph);
        let Config { layer_count, variant, schedule, .. } = config;
        let sweep_count = requested.resolve_iterations(schedule.sweep_count)?;
        check_range("layers", layer_count, 1..=limits::LAYERS)?;
        variant.validate(graph)?;
        let resolved = Settings {
            iterations: Some(sweep_count),
            layers: Some(layer_count),
            variant,
            ..requested.resolve_with_initialization(schedule.chain_count, InitMethod::Random)
        };
        Ok((Self { config }, resolved))
    }

    /// Runs the sweeps with indices in `sweeps`, and keeps those from `sweeps.end / 2` on.
    fn run_sweeps<'a>(
        &'a self,
        mut sampler: Box<Sampler<'a>>,
        request: OutputRequest<'a>,
        sweeps: std::ops::Range<usize>,
        context: &'a StepContext,
    ) -> Task<'a, ChainOutcome<'a>> {
        Box::pin(async move {
            context.emit(Event::TrainingPlanned { total_cost: sweeps.len() as f64 });
            let (schedule, sweep_count) = (self.config.schedule, sweeps.end);
            let burn_in = sweep_count / 2;
            let mut accumulator = Accumulator::new(&sampler, sweep_count - burn_in, request);
            for sweep in sweeps {
                sampler.set_warm_up(sweep < schedule.warm_up_sweep_count.min(burn_in));
                sampler.sweep(context).await;
                if sweep >= burn_in {
                    accumulator.record_sweep(&sampler);
                }
            }
            let doubled = 2 * sweep_count;
            let cost = (doubled * schedule.chain_count) as f64 * sampler.estimate_sweep_cost();
            let can_double = schedule
                .extension
                .is_some_and(|limits| doubled <= limits.max_sweep_count && cost <= limits.max_cost);
            let continuation: Continuation =
                Box::new(move || self.run_sweeps(sampler, request, sweep_count..doubled, context));
            ChainOutcome {
                estimate: accumulator.estimate,
                continuation: can_double.then_some(continuation),
            }
        })
    }
}

impl Model for Sdrem {
    fn run<'a>(
        &'a self,
        chain: ChainInput<'a>,
        context: &'a StepContext,
    ) -> Task<'a, ChainOutcome<'a>> {
        let ChainInput { data, features, initialization, pairs, draw_count, random } = chain;
        let Config { variant, schedule, .. } = self.config;
        let inputs = match features.zip(initialization.feature_clusters.as_deref()) {
            Some((features, clusters)) => Inputs::from_clusters(data, features, clusters, variant),
            None => Inputs::new(data, features, variant),
        };
        let mut sampler =
            Sampler::new(data, inputs, &initialization.partition, self.config, random);
        let is_random = initialization.method == InitMethod::Random;
        if schedule.dispersed_fraction > 0.0 && !is_random {
            sampler.disperse(schedule.dispersed_fraction);
        }
        if schedule.warm_up_sweep_count > 0 && is_random {
            sampler.shape_after_warm_up =
                sampler.propagation_priors.first().map(|prior| prior.other_shape);
        }
        let request = OutputRequest { draw_count, pairs };
        self.run_sweeps(Box::new(sampler), request, 0..schedule.sweep_count, context)
    }
}
