//! The fixed inputs of each node's prior (Eqs. 1 and 2): its features, and its parents in the graph.

use crate::graph::{Features, Graph};
use crate::math::{Matrix, Sparse};
use crate::preprocess::TrainingData;
use crate::settings::Variant;
use crate::{Error, Result, limits};
use std::rc::Rc;

/// Smaller cluster memberships are dropped, to keep F sparse.
const MIN_CLUSTER_MEMBERSHIP: f32 = 0.02;
/// The pseudo-count of nodes that shrinks a feature's loadings, so that rare features rank low.
const LOADING_PSEUDO_COUNT: f64 = 10.0;

impl Variant {
    /// Whether the graph's own features are used.
    pub fn reads_features(self) -> bool {
        !matches!(self, Self::Simplified | Self::Plain)
    }

    /// The number of layers, if the variant fixes it.
    pub(super) fn get_fixed_layer_count(self) -> Option<usize> {
        (self == Self::Simplified).then_some(1)
    }

    /// An upper bound on the entries of B in a layer.
    pub(super) fn count_max_parent_entries(self, graph: &Graph) -> f64 {
        let node_count = graph.ids.len() as f64;
        if self == Self::Full {
            node_count * node_count
        } else {
            2.0 * graph.edges.len() as f64 + node_count
        }
    }

    pub(super) fn validate(self, graph: &Graph) -> Result<()> {
        let (node_count, max_node_count) = (graph.ids.len(), limits::FULL_VARIANT_NODES);
        if self != Self::Full || node_count <= max_node_count {
            return Ok(());
        }
        let message = format!(
            "variant \"full\" has a weight for every pair, so it takes at most {max_node_count} nodes, and the graph has {node_count}. Choose another variant."
        );
        Err(Error::setting("variant", message))
    }
}

pub struct Inputs {
    /// D
    pub feature_count: usize,
    /// F, with one more column that every node has, so that alpha is one more row of T.
    pub features: Sparse,
    pub feature_values: Vec<f32>,
    /// pa(i): i itself, then the others.
    pub parents: Rc<Sparse>,
    /// The factor on gamma1 in the shape of a weight from another node.
    pub other_shape_factor: f32,
    /// If F holds clusters: each original feature's distribution over them.
    pub loadings: Option<Rc<Matrix>>,
}

impl Inputs {
    pub fn new(data: &TrainingData, features: Option<&Features>, variant: Variant) -> Self {
        let node_count = data.node_count as u32;
        let other_parents = match variant {
            // A neighbour in the other mode has no membership in any group that the node may join.
            _ if data.folds.mode_count() == 2 => {
                Sparse::from_entries(data.node_count, [].into_iter())
            }
            Variant::Inde | Variant::Simplified => {
                Sparse::from_entries(data.node_count, [].into_iter())
            }
            Variant::Full => {
                let all = (0..node_count).flat_map(|i| (0..node_count).map(move |j| [i, j]));
                Sparse::from_entries(data.node_count, all.filter(|[i, j]| i != j))
            }
            Variant::Standard | Variant::Plain => {
                Sparse::clone(&data.adjacency[data.adjacency.len() - 1].pattern)
            }
        };
        let features = features.filter(|_| variant.reads_features());
        let feature_count = if variant == Variant::Plain {
            data.node_count
        } else {
            features.map_or(0, |f| f.names.len())
        };

        let (mut pattern, mut feature_values) =
            (Sparse { offsets: vec![0], columns: Vec::new() }, Vec::new());
        for i in 0..data.node_count {
            let own_features = features.into_iter().flat_map(|features| {
                let entries = features.offsets[i] as usize..features.offsets[i + 1] as usize;
                entries.map(|entry| (features.columns[entry], features.values[entry]))
            });
            let identity = (variant == Variant::Plain).then_some((i as u32, 1.0));
            // Alpha is first, so that no running sum of weights is zero.
            for (column, value) in
                [(feature_count as u32, 1.0)].into_iter().chain(identity).chain(own_features)
            {
                pattern.columns.push(column);
                feature_values.push(value);
            }
            pattern.offsets.push(pattern.columns.len() as u32);
        }
        let other_shape_factor =
            if variant == Variant::Full { 1.0 / node_count as f32 } else { 1.0 };
        Self {
            feature_count,
            features: pattern,
            feature_values,
            parents: Rc::new(other_parents.with_diagonal()),
            other_shape_factor,
            loadings: None,
        }
    }

    /// With soft clusters of the nodes in place of their features. A few thousand edges cannot
    /// identify a weight for each of a few thousand features in each group.
    pub fn from_clusters(
        data: &TrainingData,
        features: &Features,
        clusters: &Matrix,
        variant: Variant,
    ) -> Self {
        let mut summary = Features {
            names: vec![String::new(); clusters.columns()],
            offsets: vec![0],
            ..Features::default()
        };
        for i in 0..data.node_count {
            for (cluster, &membership) in (0..)
                .zip(clusters.values(i))
                .filter(|(_, membership)| **membership > MIN_CLUSTER_MEMBERSHIP)
            {
                summary.columns.push(cluster);
                summary.values.push(membership);
            }
            summary.offsets.push(summary.columns.len() as u32);
        }
        // A feature's loadings are the mean clusters of the nodes that have it, shrunk to the overall mean.
        let sizes = clusters.column_sums();
        let mut loadings = Matrix::from_fn(features.names.len(), sizes.len(), |_, cluster| {
            (LOADING_PSEUDO_COUNT * sizes[cluster] / data.node_count as f64) as f32
        });
        let pattern =
            Sparse { offsets: features.offsets.clone(), columns: features.columns.clone() };
        let indicators =
            Vec::from_iter(features.values.iter().map(|&value| f32::from(value > 0.0)));
        pattern.add_transposed_product(&indicators, clusters, &mut loadings);
        Self {
            loadings: Some(Rc::new(loadings.normalised())),
            ..Self::new(data, Some(&summary), variant)
        }
    }

    /// The mean number of parents other than the node itself, times `other_shape_factor`.
    pub fn count_mean_other_parents(&self) -> f32 {
        self.other_shape_factor
            * (self.parents.columns.len() as f32 / self.parents.rows() as f32 - 1.0)
    }

    /// B at its prior mean when gamma0 and c are 1.
    pub fn build_initial_propagation(&self, other_shape: f32) -> Matrix {
        let mut weights = Matrix::from_fn(1, self.parents.columns.len(), |_, _| {
            self.other_shape_factor * other_shape
        });
        (0..self.parents.rows()).for_each(|i| weights[(0, self.parents.span(i).start)] = 1.0);
        weights
    }
}
