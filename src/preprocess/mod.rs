//! The first stage: a [`Graph`] and its [`Settings`] become the plain data that later stages read.

mod config;
mod degree_parameters;
mod features;
mod folds;
mod modes;
mod node_map;
mod smoother;
mod split;
mod test_set;
mod training_data;
mod validate;
mod weights;

use crate::graph::{Graph, Pair};
use crate::math::random::resolve_seed;
use crate::{Result, settings::Settings};
pub use config::{FeatureInput, FitConfig, MemoryEstimate, ModelRequirements, RandomStream};
pub use degree_parameters::DegreeParameters;
pub use features::TfIdf;
pub use folds::Folds;
pub use node_map::{NodeMap, exclude_isolated_nodes};
pub use smoother::Smoother;
use split::Split;
pub use split::split_for_validation;
pub use test_set::TestSet;
pub use training_data::{Adjacency, TrainingData};
pub use weights::EdgeValues;

/// The output of [`preprocess`].
pub struct Preprocessed {
    pub data: TrainingData,
    pub config: FitConfig,
    /// Present if isolated nodes were excluded from `data`.
    pub node_map: Option<NodeMap>,
    pub test_set: TestSet,
    /// The edges that `data` would have without a holdout. Absent if there is no holdout.
    pub complete_edges: Option<Vec<Pair>>,
    pub edge_counts: EdgeCounts,
}

/// The number of edges after each cleaning step.
#[derive(Debug, Clone, Copy)]
pub struct EdgeCounts {
    pub input: usize,
    /// Without loops and duplicates.
    pub distinct: usize,
    /// After merging reciprocal edges, if a directed graph was symmetrised.
    pub symmetrised: Option<usize>,
}

/// Validates `graph` and `settings`, draws a seed if there is none, and splits off the test set.
/// `settings` must already have the model's defaults.
pub fn preprocess(
    graph: &Graph,
    settings: Settings,
    requirements: ModelRequirements,
) -> Result<Preprocessed> {
    let edges = graph.checked_edges()?;
    validate::check_shared_settings(&settings, graph)?;
    let max_group_count = validate::find_max_group_count(&settings, graph, requirements.memory)?;
    let seed = resolve_seed(settings.seed);

    let Split { data, modelled_edges, weights } =
        Split::new(graph, &edges, &settings, seed, &requirements)?;
    let test_set = split::draw_test_set(&edges, graph.directed, &data, seed);
    let edge_counts = EdgeCounts {
        input: graph.edges.len(),
        distinct: edges.len(),
        symmetrised: (data.directed != graph.directed).then_some(modelled_edges.len()),
    };
    let complete_edges = data.folds.has_holdout().then_some(modelled_edges);
    let (data, node_map) = exclude_isolated_nodes(data, &settings, &requirements);

    let chain_count = settings.chains.unwrap_or(1);
    let settings = Settings { seed: Some(seed), weights, device_bytes: None, ..settings };
    let config = FitConfig { settings, requirements, seed, chain_count, max_group_count };
    Ok(Preprocessed { data, config, node_map, test_set, complete_edges, edge_counts })
}

/// The training data of a finished fit, from its recorded `settings`, with every node included.
pub fn rebuild_training_data(
    graph: &Graph,
    settings: &Settings,
    requirements: &ModelRequirements,
) -> Result<TrainingData> {
    let seed = resolve_seed(settings.seed);
    Ok(Split::new(graph, &graph.checked_edges()?, settings, seed, requirements)?.data)
}

impl Preprocessed {
    /// The number of nodes in the input graph, including excluded ones.
    pub fn input_node_count(&self) -> usize {
        self.node_map.as_ref().map_or(self.data.node_count, NodeMap::full_node_count)
    }

    /// The pairs that a model predicts as it runs: `settings.pairs`, then the test set's. There are
    /// none if nodes were excluded, since `settings.pairs` index the input graph.
    pub fn list_query_pairs(&self) -> Vec<Pair> {
        match self.node_map {
            Some(_) => Vec::new(),
            None => [&self.config.settings.pairs[..], &self.test_set.pairs].concat(),
        }
    }
}
