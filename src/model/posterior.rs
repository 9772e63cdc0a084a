//! The output of the model stage.

use super::{ChainPool, ChainRecord, ConfiguredModel, Estimate};
use crate::blockmodel::{
    Predictor, compute_observed_densities, count_group_sizes, find_occupied_groups,
};
use crate::math::Matrix;
use crate::preprocess::TrainingData;
use crate::step::{Fitted, ModelOutput, Propagation};

/// A model's final estimate, pooled over its chains. Later stages only read it.
pub struct Posterior {
    /// The posterior mean or point estimate, as the model computed it.
    pub memberships: Matrix,
    /// The memberships and the parameters, in the result's flat form.
    pub fitted: Fitted,
    pub propagation: Option<Propagation>,
    /// Posterior draws of the memberships.
    pub draws: Vec<Matrix>,
    /// The link probability of each pair of [`ChainInput::pairs`](super::ChainInput::pairs).
    pub probabilities: Vec<f32>,
    /// The link probability of any other pair is the mean over these.
    pub predictors: Vec<Predictor>,
    /// The ELBO or mean log-likelihood.
    pub objective: f64,
    pub chains: Vec<ChainRecord>,
}

impl Posterior {
    /// With `drop_empty_groups`, removes the groups that are no node's label.
    pub fn new(
        pool: ChainPool,
        model: &ConfiguredModel,
        data: &TrainingData,
        drop_empty_groups: bool,
    ) -> Self {
        let Estimate { output, objective, probabilities, predictors, mut draws, .. } =
            pool.estimate;
        let mut fitted = build_fitted(&*output, data, model.description.capabilities.blocks);
        let mut memberships = output.memberships().clone();
        let occupied_groups = find_occupied_groups(&memberships);
        if drop_empty_groups && occupied_groups.len() < fitted.groups {
            fitted.retain_groups(&occupied_groups);
            for matrix in draws.iter_mut().chain([&mut memberships]) {
                *matrix = matrix.pick_columns(&occupied_groups).normalised();
            }
        }
        let (propagation, chains) = (output.build_propagation(), pool.chains);
        Self {
            memberships,
            fitted,
            propagation,
            draws,
            probabilities,
            predictors,
            objective,
            chains,
        }
    }
}

/// Flattens `output`. In a two-mode graph, a model with a block matrix has each group in one mode.
pub fn build_fitted(
    output: &dyn ModelOutput,
    data: &TrainingData,
    has_block_matrix: bool,
) -> Fitted {
    let mut memberships = output.memberships().clone();
    if has_block_matrix {
        memberships = data.restrict_to_modes(memberships);
    }
    // Running means drift from the simplex by rounding.
    for i in 0..memberships.rows() {
        let total: f32 = memberships.values(i).iter().sum();
        memberships.values_mut(i).iter_mut().for_each(|membership| *membership /= total);
    }
    let (group_count, labels) = (memberships.columns(), memberships.labels());
    let mut fitted = Fitted {
        groups: group_count,
        memberships: memberships.to_vec(),
        sizes: count_group_sizes(&labels, group_count),
        observed_densities: compute_observed_densities(data, &labels, group_count).to_vec(),
        labels,
        ..Fitted::default()
    };
    output.write_parameters(&mut fitted);

    let modes = data.assign_group_modes(&memberships);
    if has_block_matrix && modes.contains(&1) {
        for blocks in [&mut fitted.block_matrix, &mut fitted.block_probabilities] {
            for (index, entry) in blocks.iter_mut().enumerate() {
                if modes[index / group_count] == modes[index % group_count] {
                    *entry = 0.0;
                }
            }
        }
        fitted.group_modes = modes;
    }
    fitted
}
