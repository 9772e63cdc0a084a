//! Splitting a graph's pairs into training, test and validation sets.

use super::validate::parse_holdout_tenths;
use super::{
    EdgeValues, FeatureInput, Folds, ModelRequirements, RandomStream, TestSet, TrainingData,
};
use crate::graph::{Graph, Pair, check::distinct};
use crate::settings::{InitMethod, Settings, Weights};
use crate::{Error, Result};
use std::rc::Rc;

/// The training side of a graph's split.
pub struct Split {
    pub data: TrainingData,
    /// The training and held-out edges, symmetrised if `data` is.
    pub modelled_edges: Vec<Pair>,
    /// The conversion applied to the weights. Absent if the graph or the model has none.
    pub weights: Option<Weights>,
}

impl Split {
    /// `edges` are the graph's distinct edges, sorted.
    pub fn new(
        graph: &Graph,
        edges: &[Pair],
        settings: &Settings,
        seed: u64,
        requirements: &ModelRequirements,
    ) -> Result<Self> {
        let node_count = graph.ids.len();
        let folds = draw_folds(
            node_count,
            parse_holdout_tenths(settings.holdout)?,
            graph.modes.as_deref(),
            seed,
        );
        let directed = graph.directed && requirements.uses_direction;
        let modelled_edges =
            if directed == graph.directed { edges.to_vec() } else { distinct(edges, false) };
        let training_edges = folds.select_observed(&modelled_edges, &modelled_edges);

        // Weights are standardised among the training edges only, so that held-out weights cannot leak.
        let training_weights = graph
            .weights_of(&modelled_edges, directed)
            .filter(|_| requirements.uses_weights)
            .map(|weights| folds.select_observed(&modelled_edges, &weights));
        let weights = training_weights.as_ref().map(|_| settings.weights.unwrap_or(Weights::Log));
        let values = match weights.zip(training_weights) {
            Some((conversion, weights)) => {
                EdgeValues::new(conversion, weights, &training_edges, node_count)?
            }
            None => EdgeValues::default(),
        };
        if training_edges.is_empty() {
            return Err(Error::setting("holdout", "holdout leaves no edge to fit. Hold out less."));
        }

        let mut data =
            TrainingData::with_values(node_count, &training_edges, &values, directed, folds);
        if requirements.feature_input != FeatureInput::Unused
            || settings.start == Some(InitMethod::Features)
        {
            data.features = graph.features.clone().map(Rc::new);
        }
        Ok(Self { data, modelled_edges, weights })
    }
}

fn draw_folds(node_count: usize, held_out_tenths: usize, modes: Option<&[u8]>, seed: u64) -> Folds {
    Folds::new(node_count, held_out_tenths, RandomStream::Folds.create_generator(seed, 0))
        .with_modes(modes)
}

/// The pairs that `data` holds out. `edges` and `directed` describe the graph before any
/// symmetrisation, so that directed and undirected models are tested on the same pairs.
pub fn draw_test_set(edges: &[Pair], directed: bool, data: &TrainingData, seed: u64) -> TestSet {
    let mut random = RandomStream::TestSet.create_generator(seed, 0);
    let mut test_set = TestSet::new(data.node_count, edges, directed, &data.folds, &mut random);
    if directed != data.directed {
        let observed_count = data.folds.select_observed(edges, edges).len();
        test_set.direction_probability = observed_count as f32 / (2 * data.edges.len()) as f32;
    }
    test_set
}

/// Holds out a further tenth of the pairs from `data`, for comparing initializations. Returns the
/// remaining training data and the validation pairs, or `None` if either is unusable.
pub fn split_for_validation(data: &TrainingData, seed: u64) -> Option<(TrainingData, TestSet)> {
    let TrainingData { node_count, directed, ref edges, ref values, .. } = *data;
    let modes = data.folds.list_modes();
    let folds = draw_folds(node_count, data.folds.held_out_tenths() + 1, modes.as_deref(), seed);
    let mut random = RandomStream::Validation.create_generator(seed, 0);
    let mut validation_set = TestSet::new(node_count, edges, directed, &folds, &mut random);
    validation_set.pairs.retain(|&[i, j]| data.folds.is_observed(i as usize, j as usize));

    let mut remaining = TrainingData::with_values(node_count, edges, values, directed, folds);
    remaining.features = data.features.clone();
    (validation_set.is_scorable() && !remaining.edges.is_empty())
        .then_some((remaining, validation_set))
}
