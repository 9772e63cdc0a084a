//! The stochastic block model, on which the search, the models and the diagnostics are built: one
//! log evidence with its sweeps and merges, and link prediction from a block matrix.

mod degrees;
mod evidence;
mod labels;
mod likelihood;
mod membership;
mod merge;
mod model;
mod null_model;
mod pair_sample;
mod partition;
mod prediction;
mod predictor;
mod priors;
mod residuals;
mod scored_partition;
mod statistics;
mod strata;
mod sweep;
mod vertices;

pub use labels::{
    LabelCounts, compute_observed_densities, count_group_sizes, find_occupied_groups, x_ln_y,
};
pub use likelihood::Likelihood;
pub use merge::{Merge, select_merges};
pub use model::BlockModel;
pub use pair_sample::PairSample;
pub use partition::Partition;
pub use prediction::Prediction;
pub use predictor::{LinkFunction, Predictor};
pub use residuals::{Channel, ResidualMatrix};
pub use scored_partition::{ScoredPartition, build_uniform_memberships, smooth_memberships};
pub use statistics::Block;
pub use sweep::Assignment;
