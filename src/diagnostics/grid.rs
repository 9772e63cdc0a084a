//! Fitted values for every pair in a sample of nodes that is small enough to draw.

use crate::blockmodel::Predictor;
use crate::graph::Pair;
use crate::math::Matrix;
use serde::Serialize;

const MAX_NODE_COUNT: usize = 200;

/// Square matrices, by rows, over all the nodes or an even sample of them.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Grid {
    /// The nodes, in order.
    pub nodes: Vec<u32>,
    /// The link probabilities. There are none during initialization.
    pub probabilities: Vec<f32>,
    /// The dot products of the memberships, eta eta'.
    pub shared: Vec<f32>,
}

impl Grid {
    /// A grid without link probabilities, from row-major memberships.
    pub fn from_memberships(memberships: &[f32], group_count: usize) -> Self {
        Self::new(&Matrix::from_slice(memberships, group_count), &[])
    }

    pub(crate) fn new(memberships: &Matrix, predictors: &[Predictor]) -> Self {
        let node_count = memberships.rows().min(MAX_NODE_COUNT);
        let nodes: Vec<u32> =
            (0..node_count).map(|index| (index * memberships.rows() / node_count) as u32).collect();
        let predictors: Vec<Predictor> =
            predictors.iter().map(|predictor| predictor.select_nodes(&nodes)).collect();
        let pairs: Vec<Pair> = (0..node_count as u32)
            .flat_map(|i| (0..node_count as u32).map(move |j| [i, j]))
            .collect();
        let (probabilities, rows) = (
            if predictors.is_empty() {
                Vec::new()
            } else {
                Predictor::predict_mean(&predictors, &pairs)
            },
            memberships.pick_rows(&nodes),
        );
        Self { probabilities, shared: rows.times(&rows.transposed()).to_vec(), nodes }
    }
}
