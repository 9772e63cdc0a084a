//! A fit's validated configuration.

use crate::{math::Random, settings::Settings};

/// Everything that controls a fit, validated and with its defaults filled in.
#[derive(Debug, Clone)]
pub struct FitConfig {
    /// The settings that reproduce the fit.
    pub settings: Settings,
    pub requirements: ModelRequirements,
    pub seed: u64,
    pub chain_count: usize,
    /// The largest requested number of groups, or the largest that memory allows a search.
    pub max_group_count: usize,
}

/// What the configured model needs from the stages before it.
#[derive(Debug, Clone, Copy)]
pub struct ModelRequirements {
    /// If false, a directed graph is symmetrised.
    pub uses_direction: bool,
    /// If false, edge weights are dropped.
    pub uses_weights: bool,
    pub feature_input: FeatureInput,
    /// Whether the model has a block matrix, from which excluded nodes can be predicted.
    pub has_block_matrix: bool,
    /// Whether the initialization is the model's estimate, and so must be an optimum of EM.
    pub initialization_is_estimate: bool,
    pub memory: MemoryEstimate,
}

/// The form in which a model reads node features.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum FeatureInput {
    #[default]
    Unused,
    Raw,
    /// The raw features, and soft clusters of the nodes by them.
    Clustered,
}

/// The approximate number of 4-byte values that a model holds.
#[derive(Debug, Clone, Copy, Default)]
pub struct MemoryEstimate {
    pub per_group: f64,
    /// Values that are independent of the numbers of groups and layers.
    pub fixed: f64,
    /// Values that a lower `layers` setting would reduce.
    pub in_layers: f64,
}

/// The independent uses of a fit's seed. Renumbering them changes every seeded result.
#[derive(Clone, Copy)]
pub enum RandomStream {
    Folds = 1,
    TestSet,
    Search,
    Validation,
    Initialization,
    Model,
    FeatureClusters,
}

impl RandomStream {
    /// The generator of this stream's substream `index`.
    pub fn create_generator(self, seed: u64, index: usize) -> Random {
        // The high bits separate these from a generated graph's streams.
        Random::new(seed, (self as u64) << 48 | index as u64)
    }
}
