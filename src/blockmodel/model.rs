//! A graph with all that the evidence of its partitions is conditioned on.

use super::{Channel, Partition, null_model::NullModel, priors::EdgeLikelihood, strata::Strata};
use crate::{math::Matrix, preprocess::TrainingData};

pub struct BlockModel<'a> {
    /// The nodes that have an edge. Every [`Partition`] is of these.
    pub data: &'a TrainingData,
    pub degree_corrected: bool,
    pub(super) null_model: NullModel,
    pub(super) likelihood: EdgeLikelihood,
    pub(super) strata: Strata,
    /// For each node, the null probability of its pair with itself, which does not exist.
    pub(super) self_pairs: Vec<f32>,
    /// The log evidence of the trivial partition, which is subtracted from all.
    pub(super) baseline: f64,
    /// The clusters of the nodes by their features, if the edges bear them out.
    pub feature_clusters: &'a [u32],
}

impl<'a> BlockModel<'a> {
    pub fn new(full_data: &'a TrainingData, degree_corrected: bool) -> Self {
        let data = full_data.without_isolated_nodes();
        let null_model = NullModel::new(data, degree_corrected);
        let density = (data.edges.len() as f64 / data.observed_pair_count()).min(0.99) as f32;
        let mut model = Self {
            data,
            degree_corrected,
            self_pairs: (0..data.node_count).map(|i| null_model.get_probability(i, i)).collect(),
            null_model,
            likelihood: EdgeLikelihood { density },
            strata: Strata::new(data, &[]),
            baseline: 0.0,
            feature_clusters: &[],
        };
        model.baseline = model.build_trivial_partition().log_evidence;
        if let Some(features) = &full_data.features {
            model.feature_clusters =
                full_data.feature_clusters.get_or_init(|| model.select_feature_clusters(features));
            model.strata = Strata::new(data, model.feature_clusters);
        }
        model
    }

    /// One group, or one in each mode.
    pub fn build_trivial_partition(&self) -> Partition {
        Partition::from_labels(self, &vec![0; self.data.node_count])
    }

    pub fn list_channels(&self) -> &'static [Channel] {
        &[Channel::Edges, Channel::Weights][..1 + usize::from(self.data.has_log_weights())]
    }

    /// From a row for each node of the training data to one for each of `self.data`.
    pub fn restrict_rows(&self, rows: &Matrix) -> Matrix {
        let node_map = self.data.node_map.as_ref();
        node_map.map_or_else(|| rows.clone(), |map| rows.pick_rows(&map.retained_nodes))
    }

    /// The reverse. An isolated node gets the mean row of its mode.
    pub fn expand_rows(&self, rows: Matrix) -> Matrix {
        self.data.node_map.as_ref().map(|map| map.expand_rows(&rows)).unwrap_or(rows)
    }
}
