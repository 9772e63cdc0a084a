//! The classes of nodes that share a prior on their labels.
//!
//! A stratum is a mode, or a cluster of the node features within a mode. Features thus lower the
//! cost of labels that follow them, and never make groups that the edges do not show (Newman and
//! Clauset 2016).

use super::{BlockModel, Partition, partition::compact_by_mode, x_ln_y};
use crate::graph::Features;
use crate::math::eigen::{FILTER_DEGREES, Subspace};
use crate::math::{Matrix, Random, kmeans};
use crate::preprocess::{TfIdf, TrainingData};

/// The numbers of feature clusters that are tried.
const CLUSTER_COUNTS: [usize; 9] = [2, 3, 4, 5, 6, 8, 10, 14, 20];

pub struct Strata {
    labels: Vec<u32>,
    /// Each stratum's mode.
    pub modes: Vec<usize>,
}

impl Strata {
    /// `clusters` has a label for each node, or is empty.
    pub fn new(data: &TrainingData, clusters: &[u32]) -> Self {
        let get_cluster = |node: usize| clusters.get(node).map_or(0, |&cluster| cluster as usize);
        let (labels, modes) = compact_by_mode(data, get_cluster);
        Self { labels, modes }
    }

    #[inline(always)]
    pub fn get_stratum(&self, node: usize) -> usize {
        self.labels[node] as usize
    }
}

impl Partition {
    /// Whether it would have no evidence if its labels had to be stated without the features.
    pub fn relies_on_features(&self, model: &BlockModel) -> bool {
        let sizes = (0..self.get_group_count()).map(|group| self.statistics.get_size(group));
        let plain_cost =
            -sizes.map(|size| x_ln_y(size, size / model.data.node_count as f64)).sum::<f64>()
                - self.entropy;
        !model.feature_clusters.is_empty() && self.log_evidence + self.label_cost < plain_cost
    }
}

impl BlockModel<'_> {
    /// The k-means clustering of the features' singular vectors that has the most evidence as a
    /// partition. It is empty if none repays the choice among them.
    pub(super) fn select_feature_clusters(&mut self, features: &Features) -> Vec<u32> {
        let (tf_idf, mut random) = (TfIdf::new(features), Random::new(0, 0));
        let multiply_gram = |block: Matrix| {
            let mut product = block.zeros_like();
            tf_idf.add_product(&tf_idf.transposed_times(&block), &mut product);
            product
        };
        let initial = Subspace::random(features.offsets.len() - 1, 24, &mut random);
        let subspace = FILTER_DEGREES
            .iter()
            .fold(initial, |subspace, &degree| subspace.filter(&multiply_gram, degree));
        let vectors =
            self.restrict_rows(&subspace.eigenpairs(&multiply_gram(subspace.basis.clone())).1);

        let mut best = ((CLUSTER_COUNTS.len() as f64).ln(), Vec::new());
        for cluster_count in CLUSTER_COUNTS.into_iter().filter(|&count| count < vectors.rows()) {
            let mut embedding = vectors.resized(cluster_count);
            embedding.unit_rows();
            let clusters = kmeans::by_sample(&embedding, cluster_count, 2, &mut random);
            self.strata = Strata::new(self.data, &clusters);
            let log_evidence = Partition::from_labels(self, &clusters).log_evidence;
            if log_evidence > best.0 {
                best = (log_evidence, clusters);
            }
        }
        best.1
    }
}
