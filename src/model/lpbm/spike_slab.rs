//! The default decoder: the block decoder under a prior with mass at the simplex's vertices.
//!
//! Every node's Gaussian is trained as if that node were mixed, with the others drawn from their
//! whole posteriors. The other parameters are updated by stochastic variational EM.

use super::components::Components;
use super::conditional::NodeLikelihoods;
use super::decoder::BlockDecoder;
use super::features::FeatureFactor;
use super::prior::{PriorOptions, SpikeSlabPrior};
use crate::blockmodel::{PairSample, Predictor};
use crate::math::{Matrix, Random, blend};
use crate::model::ChainInput;
use crate::model::autoencoder::{Decoder, EpochState, VariationalPosterior};
use crate::preprocess::TrainingData;
use crate::step::{Fitted, MixedDrawCounts, ModelOutput};

/// The epochs at which each part begins to be learned. A part that begins before the Gaussians have
/// converged treats mixed nodes as pure, and one that begins late has fewer updates.
#[derive(Debug, Clone, Copy)]
pub struct SpikeSlabOptions {
    pub prior: PriorOptions,
    /// Before this epoch every node is mixed, and the block decoder is trained by Adam.
    pub first_epoch: usize,
    /// From this epoch the block matrices and the prior's mean and width are updated.
    pub parameter_epoch: usize,
    /// From this epoch r and tau are updated.
    pub component_epoch: usize,
    /// From this epoch p_0 is updated.
    pub fraction_epoch: usize,
    /// From this epoch the running means take equal weights.
    pub averaging_epoch: usize,
    /// Epochs between EM updates. One costs about as much as an epoch.
    pub update_interval: usize,
    /// The number of updates that a running mean spans before `averaging_epoch`. More lower its
    /// noise, and slow EM down.
    pub memory: f32,
    /// The factor on EM's step for the block matrix. A higher one converges sooner where nodes are
    /// mixed, and 2 or more oscillates where they are pure.
    pub over_relaxation: f32,
    /// A vertex's score is exact, but a Gaussian's is a lower bound, which is tight only if its KL
    /// term is 0. The slab's score gets this allowance for each nat of that term, up to `max_gap`.
    /// A higher one covers more continuous memberships, and takes more pure nodes for mixed.
    pub gap_per_nat: f32,
    pub max_gap: f32,
}

pub struct SpikeSlabDecoder {
    options: SpikeSlabOptions,
    blocks: BlockDecoder,
    prior: SpikeSlabPrior,
    features: Option<FeatureFactor>,
    components: Components,
    /// The last draw of every node, and the ll_i of its Gaussian's draw against the others'.
    partners: Matrix,
    slab_likelihoods: Vec<f32>,
    /// The posterior mean of eta.
    memberships: Matrix,
    /// See [`Fitted::mixed_probabilities`]. A draw from the slab that is near a vertex is not mixed.
    mixed_probabilities: Vec<f32>,
    epoch: usize,
    random: Random,
}

impl SpikeSlabDecoder {
    pub fn new(blocks: BlockDecoder, chain: &mut ChainInput, options: SpikeSlabOptions) -> Self {
        let memberships = chain.data.restrict_to_modes(blocks.memberships().clone());
        let prior = SpikeSlabPrior::new(options.prior, &memberships, &blocks.allowed);
        let mut random = chain.random.fork();
        let mut components = Components::new(&memberships, &prior, &mut random);
        if options.first_epoch > 0 {
            components.mixed_probabilities.fill(1.0);
        }
        let (partners, slab_likelihoods, mixed_probabilities) = Default::default();
        let features = chain.features.map(|features| FeatureFactor::new(features, &memberships));
        Self {
            options,
            blocks,
            prior,
            features,
            components,
            partners,
            slab_likelihoods,
            memberships,
            mixed_probabilities,
            epoch: 0,
            random,
        }
    }

    fn is_active(&self) -> bool {
        self.epoch >= self.options.first_epoch
    }

    /// The weight of this epoch in the running means, if it has an EM update.
    fn get_update_weight(&self) -> Option<f32> {
        let SpikeSlabOptions { first_epoch, averaging_epoch, update_interval, memory, .. } =
            self.options;
        let count_updates_since =
            |epoch| (self.epoch.saturating_sub(epoch) / update_interval) as f32;
        let span = memory + count_updates_since(averaging_epoch);
        let is_due = (self.epoch - first_epoch).is_multiple_of(update_interval);
        is_due.then(|| 1.0 / span.min(count_updates_since(first_epoch) + 1.0))
    }

    /// ll_i(softmax z_i) - KL_i at this epoch's z_i, plus the allowance for the bound's gap. At the
    /// optimum the gradient of ll_i has the mean (mu_i - m_i) / s^2, so subtracting that linear term removes noise and adds no bias.
    fn compute_slab_scores(&self, state: &EpochState) -> Vec<f32> {
        let linear_terms = Matrix::combine(
            [state.positions, &state.posterior.means, &self.prior.slab_means],
            |[z, mu, m]| (z - mu) * (mu - m),
        );
        let SpikeSlabOptions { gap_per_nat, max_gap, .. } = self.options;
        let factor = state.kl_weight / self.prior.width.powi(2);
        let terms = self.slab_likelihoods.iter().zip(state.divergences).enumerate();
        terms
            .map(|(i, (likelihood, divergence))| {
                likelihood - divergence + (gap_per_nat * divergence).min(max_gap)
                    - factor * linear_terms.row_sum(i)
            })
            .collect()
    }
}

impl ModelOutput for SpikeSlabDecoder {
    fn memberships(&self) -> &Matrix {
        &self.memberships
    }

    fn write_parameters(&self, fitted: &mut Fitted) {
        self.blocks.write_parameters(fitted);
        fitted.mixed_probabilities = self.mixed_probabilities.clone();
    }
}

impl Decoder for SpikeSlabDecoder {
    /// The expected log-likelihood is half the sum of each node's, since a pair has two nodes.
    fn decode(
        &mut self,
        data: &TrainingData,
        positions: &Matrix,
        sample: &PairSample,
    ) -> (f64, Matrix) {
        if !self.is_active() {
            return self.blocks.decode(data, positions, sample);
        }
        let (slab, update_weight) =
            (self.blocks.compute_softmax(positions), self.get_update_weight());
        let partners = self.components.draw(&slab);
        let rates = &self.blocks.rates;
        let mut likelihoods = NodeLikelihoods::evaluate(
            data,
            rates,
            &slab,
            &partners,
            update_weight.is_some(),
            &mut self.random,
        );
        if let Some(weights) = &self.blocks.weights {
            weights.add_likelihoods(
                data,
                &rates.matrix,
                [&slab, &partners.memberships],
                &mut likelihoods,
            );
        }
        let mut likelihoods = likelihoods.scaled(1.0 / data.dispersion);
        let mut total = 0.0;
        if let Some(features) = &self.features {
            features.add_likelihoods(&slab, &mut likelihoods);
            // These terms have one node each, so this restores the half that is dropped below.
            total += features.sum_log_factors(&partners.memberships) / 2.0;
        }
        let NodeLikelihoods { values, gradient, at_vertices } = likelihoods;

        let Components { mixed_probabilities, group_probabilities, vertex_scores, .. } =
            &mut self.components;
        if let Some((at_vertices, weight)) = at_vertices.zip(update_weight) {
            vertex_scores.blend(&at_vertices, weight);
        }
        for (i, (mixed, value)) in mixed_probabilities.iter().zip(&values).enumerate() {
            let pure_value = group_probabilities.row_dot(i, vertex_scores, i);
            total += f64::from(mixed * value + (1.0 - mixed) * pure_value) / 2.0;
        }
        (self.partners, self.slab_likelihoods) = (partners.memberships, values);
        (total, gradient.through_softmax(&slab))
    }

    fn get_learned_prior(&self) -> Option<(f32, &Matrix)> {
        self.is_active().then_some((self.prior.width, &self.prior.slab_means))
    }

    fn sum_divergences(&self, divergences: &[f32]) -> f64 {
        let terms = divergences.iter().zip(&self.components.mixed_probabilities);
        terms.map(|(divergence, mixed)| f64::from(divergence * mixed)).sum::<f64>()
            + if self.is_active() { self.components.divergence } else { 0.0 }
    }

    fn update(&mut self, data: &TrainingData, state: &EpochState) {
        if !self.is_active() {
            self.blocks.update(data, state);
        } else if let Some(weight) = self.get_update_weight() {
            let slab_scores = self.compute_slab_scores(state);
            blend(&mut self.components.slab_scores, &slab_scores, weight);
            if self.epoch >= self.options.parameter_epoch {
                let fraction = (self.options.memory * weight).min(1.0);
                self.blocks.update_by_em(
                    data,
                    &self.partners,
                    fraction,
                    self.options.over_relaxation,
                );
                if let Some(features) = &mut self.features {
                    features.update(&self.partners, fraction);
                }
                self.prior.update_groups(&self.memberships, &self.blocks.allowed);
                self.prior.update_width(state.posterior, &self.components.mixed_probabilities);
            }
            if self.epoch >= self.options.component_epoch {
                let learns_fraction = self.epoch >= self.options.fraction_epoch;
                self.components.update(&mut self.prior, &self.blocks.allowed, learns_fraction);
            }
        }
        self.epoch += 1;
    }

    fn update_memberships(&mut self, posterior: &VariationalPosterior, is_final: bool) {
        let mut mixed_draws = MixedDrawCounts::new(posterior.means.rows());
        let slab = self.blocks.compute_mean(posterior, is_final, |draw| mixed_draws.add(draw));
        self.memberships = self.components.compute_mean(slab);
        let probabilities = mixed_draws.counts.iter().zip(&self.components.mixed_probabilities);
        self.mixed_probabilities = probabilities
            .map(|(count, probability)| probability * count / mixed_draws.draw_count)
            .collect();
    }

    fn draw_memberships(&mut self, positions: &Matrix) -> Option<Matrix> {
        Some(self.components.draw(&self.blocks.compute_softmax(positions)).memberships)
    }

    fn compute_coordinates(&self, positions: &Matrix) -> Matrix {
        self.blocks.compute_coordinates(positions)
    }

    fn get_compatibility(&self) -> &Matrix {
        self.blocks.get_compatibility()
    }

    fn build_predictor(&self, _: &VariationalPosterior) -> Predictor {
        Predictor::new(self.blocks.rates.clone(), &self.memberships)
    }
}
