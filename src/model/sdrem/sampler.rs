//! The chain's state, and one sweep of it.

use super::compatibility::CompatibilityPrior;
use super::config::{Config, CountUpdate, PropagationHyperprior};
use super::edge_weights::WeightChannel;
use super::parameters::Parameters;
use super::weights::{FeaturePrior, PropagationPrior};
use super::{Inputs, layers};
use crate::blockmodel::{Likelihood, Predictor, ScoredPartition, smooth_memberships};
use crate::math::{Matrix, Random, random::Touchard};
use crate::preprocess::{DegreeParameters, TrainingData};
use crate::step::{ModelOutput, Phase, Step, StepContext, StepState};
use std::rc::Rc;

/// The fraction of each initial membership that is spread evenly over the groups.
const INITIAL_SMOOTHING: f32 = 0.02;

/// The chain's state.
pub struct Sampler<'a> {
    pub data: &'a TrainingData,
    pub inputs: Inputs,
    pub config: Config,
    /// gamma1 after the warm-up, if there is one.
    pub shape_after_warm_up: Option<f32>,
    /// M ~ Gam(this, 1)
    pub scale_shape: f64,
    pub compatibility_prior: CompatibilityPrior,
    /// Present if the edges have weights that are not taken as counts.
    pub weight_channel: Option<WeightChannel>,
    /// s, and in a directed graph the further factors on what a node sends and receives.
    pub degree_parameters: DegreeParameters,
    /// In a two-mode graph, each group's mode, and the groups that each node may be in.
    pub group_modes: Vec<usize>,
    pub mode_mask: Option<Matrix>,
    /// pi, Lambda, T and B.
    pub state: Parameters,
    /// M
    pub scale: f32,
    pub feature_prior: FeaturePrior,
    pub propagation_priors: Vec<PropagationPrior>,
    /// m, a matrix a layer. The last is X.
    pub counts: Vec<Matrix>,
    /// n: the edges' units at each node in each group.
    pub node_units: Matrix,
    /// Z: the edges' units between each two groups.
    pub block_units: Matrix,
    /// The log-likelihood of the state at the beginning of the sweep.
    pub log_likelihood: f64,
    pub touchard: Touchard,
    pub scratch: layers::Scratch,
    pub random: Random,
}

impl<'a> Sampler<'a> {
    /// One Gibbs sweep, in the steps that a viewer can pause between.
    pub async fn sweep(&mut self, context: &StepContext) {
        let Config { layer_count, moves, .. } = self.config;
        let build_step =
            |phase, layer: usize| Step { phase, layer: Some(layer + 1), ..Step::default() };
        self.draw_edge_units();
        context.end_step(Phase::EdgeCounts, self).await;

        match moves.count_update {
            CountUpdate::Conditional => self.draw_latent_counts(),
            CountUpdate::Joint => self.draw_memberships_and_counts(),
        }
        self.draw_compatibility();
        self.draw_scale();
        if moves.transfer_proposal_count > 0 {
            self.transfer_counts(moves.transfer_proposal_count);
        }
        context.end_step(Phase::LatentCounts, self).await;

        for layer in (0..layer_count).rev() {
            if layer == 0 && moves.swaps_groups {
                self.swap_groups();
            }
            self.pass_counts_up(layer);
            if layer == 0 {
                self.draw_weights();
            }
            context.end_step(build_step(Phase::CountsUpward, layer), self).await;
        }
        for layer in 0..layer_count {
            self.draw_memberships(layer);
            let objective = (layer + 1 == layer_count).then_some(self.log_likelihood);
            let cost = f64::from(objective.is_some());
            context
                .end_step(
                    Step { objective, cost, ..build_step(Phase::MembershipsDownward, layer) },
                    self,
                )
                .await;
        }
    }

    /// Every layer at `partition`, and M and the weights at their prior means.
    pub fn new(
        data: &'a TrainingData,
        inputs: Inputs,
        partition: &ScoredPartition,
        config: Config,
        random: Random,
    ) -> Self {
        let (group_count, layer_count) = (partition.group_count(), config.layer_count);
        let shape = match config.priors.propagation {
            PropagationHyperprior::PerLayer => 1.0,
            PropagationHyperprior::LastRate { neighbour_weight, .. } => {
                neighbour_weight / inputs.count_mean_other_parents().max(1.0)
            }
        };
        let memberships =
            data.restrict_to_modes(smooth_memberships(&partition.memberships, INITIAL_SMOOTHING));
        let feature_weights = Matrix::from_fn(inputs.feature_count + 1, group_count, |_, _| 1.0);
        let min_scale = config.priors.min_scale_per_degree * data.mean_degree();
        let scale = min_scale.max(data.node_count as f32);
        // The prior's Lambda would put about N^2 / K^2 units on each edge.
        let Predictor { compatibility, positions, by_endpoint, .. } =
            partition.build_predictor(data);
        let compatibility = compatibility.scaled(1.0 / (scale * scale));
        // A block model's position is a node's memberships times its degree parameter.
        let corrected_nodes = (0..data.node_count).filter(|_| partition.degree_corrected);
        let overall = corrected_nodes.map(|i| positions.row_sum(i)).collect();
        let group_modes = data.assign_group_modes(&partition.memberships);
        let mut sampler = Self {
            scale_shape: scale.into(),
            compatibility_prior: CompatibilityPrior::new(
                config.priors.compatibility,
                &compatibility,
                scale.into(),
                &group_modes,
                data.directed,
            ),
            weight_channel: (data.has_log_weights() && !data.has_counts())
                .then(|| WeightChannel::new(group_count)),
            degree_parameters: DegreeParameters { overall, by_endpoint },
            group_modes,
            mode_mask: data.build_mode_mask(&partition.memberships),
            scale,
            feature_prior: FeaturePrior::new(inputs.feature_count),
            propagation_priors: vec![PropagationPrior::new(shape); layer_count - 1],
            counts: vec![memberships.zeros_like(); layer_count],
            node_units: memberships.zeros_like(),
            block_units: compatibility.zeros_like(),
            state: Parameters {
                layers: vec![memberships; layer_count],
                block_probabilities: compatibility.zeros_like(),
                compatibility,
                feature_weights,
                propagation: vec![inputs.build_initial_propagation(shape); layer_count - 1],
                parents: Rc::clone(&inputs.parents),
                loadings: inputs.loadings.clone(),
                counts: vec![0.0; layer_count],
            },
            log_likelihood: 0.0,
            touchard: Touchard::default(),
            scratch: layers::Scratch::new(&inputs, group_count, layer_count),
            data,
            inputs,
            config,
            shape_after_warm_up: None,
            random,
        };
        sampler.draw_initial_counts();
        sampler
    }

    /// Moves the initial state away from the partition, so that chains which share one still start
    /// apart. Each node's membership is drawn uniformly with probability `fraction`, and the last
    /// layer's c log-uniformly between 1 and its prior mean.
    pub fn disperse(&mut self, fraction: f64) {
        let mut uniform =
            Matrix::constant_rows(self.data.node_count, self.group_modes.len(), |_| 1.0);
        self.mode_mask.iter().for_each(|mask| uniform.keep_where_positive(mask));
        self.random.dirichlet_rows(&mut uniform);
        for i in (0..self.data.node_count).filter(|_| self.random.uniform() < fraction) {
            self.state
                .layers
                .iter_mut()
                .for_each(|layer| layer.row_mut(i).copy_from_slice(uniform.row(i)));
        }
        let rate = self.config.priors.propagation.get_mean_rate().powf(self.random.uniform());
        if let Some((prior, weights)) =
            self.propagation_priors.last_mut().zip(self.state.propagation.last_mut())
        {
            prior.rate = rate;
            weights.apply(|weight| weight / rate as f32);
        }
        self.draw_initial_counts();
    }

    /// Sets gamma1 to 1 during the warm-up, if the chain has one.
    pub fn set_warm_up(&mut self, is_warming_up: bool) {
        if let Some(final_shape) = self.shape_after_warm_up {
            self.propagation_priors.iter_mut().for_each(|prior| {
                prior.other_shape = if is_warming_up { 1.0 } else { final_shape }
            });
        }
    }

    /// The approximate run time of a sweep, in units of a node's work for one group in one layer. It
    /// does not depend on the state, so all chains agree on whether to continue.
    pub fn estimate_sweep_cost(&self) -> f64 {
        let data = self.data;
        let [node_count, edge_count, entry_count, group_count, layer_count] = [
            data.node_count,
            data.edges.len(),
            self.inputs.parents.columns.len(),
            self.group_modes.len(),
            self.config.layer_count,
        ]
        .map(|count| count as f64);
        let unit_count = match data.has_counts() {
            true => data.density() * data.observed_pair_count(),
            false => -(1.0 - data.density()).max(1e-3).ln() * data.observed_pair_count(),
        };
        let node_cost = node_count * (group_count + 4.0);
        let pass_cost = (group_count + 24.0) / 48.0;
        let gibbs_cost = unit_count - edge_count
            + node_cost * layer_count
            + entry_count * (layer_count + 1.0) * pass_cost;
        let edge_pass_count = if self.weight_channel.is_some() { 8.0 } else { 5.0 };
        let feature_cost = (self.inputs.feature_values.len() as f64 - node_count) * pass_cost;
        gibbs_cost + feature_cost + node_cost / 2.0 + edge_count * edge_pass_count * pass_cost
    }

    /// X
    pub fn latent_counts(&self) -> &Matrix {
        &self.counts[self.counts.len() - 1]
    }

    pub fn build_state_predictor(&self) -> Predictor {
        Predictor {
            positions: self.latent_counts().clone(),
            compatibility: self.state.compatibility.clone(),
            link_function: Likelihood::select(self.data, true).link_function(),
            by_endpoint: self.degree_parameters.by_endpoint.clone(),
            node_rows: None,
        }
    }
}

impl StepState for Sampler<'_> {
    fn output(&self) -> &dyn ModelOutput {
        &self.state
    }

    fn build_predictor(&self) -> Option<Predictor> {
        Some(self.build_state_predictor())
    }

    fn list_working_arrays(&self) -> Vec<(&'static str, &Matrix)> {
        let Sampler { state, counts, node_units, .. } = self;
        let (latent, upper) = counts.split_last().expect("at least one layer");
        let mut arrays = vec![
            ("edgeUnits", node_units),
            ("latentCounts", latent),
            ("compatibility", &state.compatibility),
            ("featureWeights", &state.feature_weights),
        ];
        arrays.extend(upper.iter().map(|counts| ("layerCounts", counts)));
        arrays.extend(state.propagation.iter().map(|weights| ("propagation", weights)));
        arrays.extend(state.layers.iter().map(|layer| ("memberships", layer)));
        arrays
    }
}
