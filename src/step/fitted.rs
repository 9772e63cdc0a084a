//! The part of a result that a running fit can also show.

use crate::math::Matrix;
use serde::{Deserialize, Serialize};

/// Memberships and the model's parameters. Every matrix is by rows, and parts that a model lacks are empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Fitted {
    /// The number of groups, K.
    pub groups: usize,
    /// Nodes x K. Each row adds up to 1.
    pub memberships: Vec<f32>,
    /// Deep LPBM's default recipe: each node's posterior probability of being in several groups,
    /// which is that no group has more than 0.9 of it.
    pub mixed_probabilities: Vec<f32>,
    /// Each node's largest group.
    pub labels: Vec<u32>,
    /// The number of nodes with each label.
    pub sizes: Vec<usize>,
    /// In a two-mode graph, each group's side. A node has no membership in the other side's groups.
    pub group_modes: Vec<usize>,
    /// K x K: the fraction of pairs that are linked, between the labelled groups.
    pub observed_densities: Vec<f32>,
    /// K x K: the model's own matrix, Pi or Lambda.
    pub block_matrix: Vec<f32>,
    /// K x K: the link probability that it implies between pure members of average activity.
    pub block_probabilities: Vec<f32>,
    /// SDREM: layers x nodes x K, from the first layer on.
    pub layer_memberships: Vec<f32>,
    /// SDREM: the latent counts per node in each layer.
    pub latent_counts: Vec<f32>,
    /// SDREM: for each layer after the first, the mean fraction of a node's B that is its own.
    pub own_shares: Vec<f32>,
    /// SDREM: T, features x K.
    pub feature_weights: Vec<f32>,
    /// Deep LPBM and VGAE: mu, nodes x dimensions.
    pub means: Vec<f32>,
    /// Deep LPBM and VGAE: sigma squared, one a node.
    pub variances: Vec<f32>,
}

impl Fitted {
    /// One node's memberships, if there is such a node.
    pub fn membership(&self, node: usize) -> Option<&[f32]> {
        self.membership_rows().nth(node)
    }

    /// Leaves only these groups, which must include every label. Memberships are renormalised.
    pub(crate) fn retain_groups(&mut self, groups: &[usize]) {
        let matrix = |values: &[f32]| Matrix::from_slice(values, self.groups);
        for memberships in [&mut self.memberships, &mut self.layer_memberships] {
            *memberships = matrix(memberships).pick_columns(groups).normalised().to_vec();
        }
        self.feature_weights = matrix(&self.feature_weights).pick_columns(groups).to_vec();
        let squares =
            [&mut self.observed_densities, &mut self.block_matrix, &mut self.block_probabilities];
        for blocks in squares.into_iter().filter(|blocks| !blocks.is_empty()) {
            *blocks = matrix(blocks).permuted(groups).to_vec();
        }
        self.labels
            .iter_mut()
            .for_each(|label| *label = groups.partition_point(|&k| k < *label as usize) as u32);
        self.sizes = groups.iter().map(|&k| self.sizes[k]).collect();
        self.group_modes =
            groups.iter().filter_map(|&k| self.group_modes.get(k).copied()).collect();
        self.groups = groups.len();
    }

    /// Each node's memberships in turn.
    pub fn membership_rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.memberships.chunks_exact(self.groups.max(1))
    }
}

/// SDREM's weights B, in compressed rows by receiving node.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Propagation {
    /// Node i's entries are `offsets[i]..offsets[i + 1]`. The first is from i itself.
    pub offsets: Vec<u32>,
    /// The node that each entry comes from.
    pub parents: Vec<u32>,
    /// (Layers - 1) x entries.
    pub weights: Vec<f32>,
}
