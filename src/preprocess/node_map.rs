//! Removing isolated nodes, and mapping rows back to the full set of nodes.
//!
//! An isolated node carries no information about groups, yet a block model would assign a group to
//! such nodes. So the search and the verdict always run without them, and the model does if they
//! are many.

use super::{ModelRequirements, TrainingData};
use crate::math::Matrix;
use crate::settings::{Recipe, Settings};
use std::sync::Arc;

/// The correspondence between a graph's nodes and the retained ones, which have an edge.
#[derive(Debug, Clone)]
pub struct NodeMap {
    /// The index in the full graph of each retained node.
    pub retained_nodes: Vec<u32>,
    /// Each node's row in a matrix from [`Self::append_mode_means`]: its index among the retained
    /// nodes or, if it is isolated, the number of those plus its mode.
    pub node_rows: Arc<[u32]>,
    /// The retained nodes of each mode, by their index among the retained nodes.
    pub rows_by_mode: [Vec<u32>; 2],
    /// An isolated node's expected degree, as a fraction of the retained nodes' mean degree.
    pub isolated_degree_ratio: f32,
}

impl NodeMap {
    pub fn full_node_count(&self) -> usize {
        self.node_rows.len()
    }

    pub fn isolated_node_count(&self) -> usize {
        self.node_rows.len() - self.retained_nodes.len()
    }

    /// `rows` of the retained nodes, followed by `factor` times the mean row of each mode.
    pub fn append_mode_means(&self, rows: &Matrix, factor: f32) -> Matrix {
        let means = self.rows_by_mode.each_ref().map(|members| {
            let weight = f64::from(factor) / members.len().max(1) as f64;
            let sums = rows.column_sums_over(members.iter().map(|&i| i as usize));
            Vec::from_iter(sums.iter().map(|sum| (sum * weight) as f32))
        });
        let retained_count = self.retained_nodes.len();
        Matrix::from_fn(retained_count + 2, rows.columns(), |i, k| {
            if i < retained_count { rows[(i, k)] } else { means[i - retained_count][k] }
        })
    }

    /// A row for every node. An isolated node gets the mean row of its mode.
    pub fn expand_rows(&self, rows: &Matrix) -> Matrix {
        self.append_mode_means(rows, 1.0).pick_rows(&self.node_rows)
    }
}

impl TrainingData {
    /// The subgraph of the nodes that have an edge, whose `node_map` leads back to this graph. It
    /// is built on first use. Returns `self` if no node is isolated.
    pub fn without_isolated_nodes(&self) -> &Self {
        self.subgraph.get_or_init(|| build_subgraph(self).map(Box::new)).as_deref().unwrap_or(self)
    }
}

/// Replaces `data` by its subgraph if over a quarter of its nodes are isolated and the model could
/// learn nothing about them: they have no features, and no held-out edge to predict.
pub fn exclude_isolated_nodes(
    mut data: TrainingData,
    settings: &Settings,
    requirements: &ModelRequirements,
) -> (TrainingData, Option<NodeMap>) {
    let is_allowed = settings.recipe == Recipe::Tuned
        && requirements.has_block_matrix
        && data.features.is_none()
        && !data.folds.has_holdout();
    let requested_group_count = settings.candidates.iter().flatten().chain(&settings.groups).max();
    if is_allowed
        && let subgraph = data.without_isolated_nodes()
        && subgraph.node_count >= requested_group_count.copied().unwrap_or(1)
        && 4 * (data.node_count - subgraph.node_count) > data.node_count
        && let Some(mut subgraph) = data.subgraph.take().flatten()
    {
        let node_map = subgraph.node_map.take();
        return (*subgraph, node_map);
    }
    (data, None)
}

/// Returns `None` if no node is isolated.
fn build_subgraph(data: &TrainingData) -> Option<TrainingData> {
    let count_neighbours = |i: u32| data.neighbours.span(i as usize).len();
    let retained_nodes =
        Vec::from_iter((0..data.node_count as u32).filter(|&i| count_neighbours(i) > 0));
    let retained_count = retained_nodes.len();
    if retained_count == data.node_count {
        return None;
    }
    let mut node_rows = Vec::from_iter(
        (0..data.node_count).map(|i| (retained_count + data.folds.get_mode(i)) as u32),
    );
    let mut rows_by_mode = [Vec::new(), Vec::new()];
    for (row, &i) in (0..).zip(&retained_nodes) {
        node_rows[i as usize] = row;
        rows_by_mode[data.folds.get_mode(i as usize)].push(row);
    }
    let edges = Vec::from_iter(data.edges.iter().map(|edge| edge.map(|i| node_rows[i as usize])));
    let folds = data.folds.select_nodes(&retained_nodes);
    let mut subgraph =
        TrainingData::with_values(retained_count, &edges, &data.values, data.directed, folds);

    // An isolated node's expected degree is the number of nodes of degree 1 over that of degree 0
    // (Good 1953).
    let leaf_count = retained_nodes.iter().filter(|&&i| count_neighbours(i) == 1).count();
    let expected_degree =
        ((leaf_count + 1) as f32 / (data.node_count - retained_count) as f32).min(1.0);
    let isolated_degree_ratio =
        expected_degree * retained_count as f32 / data.neighbours.columns.len() as f32;
    subgraph.node_map = Some(NodeMap {
        retained_nodes,
        node_rows: node_rows.into(),
        rows_by_mode,
        isolated_degree_ratio,
    });
    Some(subgraph)
}
