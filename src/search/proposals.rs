//! Partitions with more groups than the graph is thought to have.

use super::{descent::Search, modularity::ClusterGraph, options::OPTIONS};
use crate::blockmodel::{Channel, Partition, ResidualMatrix};
use crate::math::eigen::{FILTER_DEGREES, Subspace};
use crate::math::{Matrix, Sparse, kmeans, order::largest_first};
use crate::step::Phase;

impl Search<'_> {
    /// Communities by modularity, at a resolution that halves until their evidence has peaked above 0. There are
    /// at most twice `max_count`.
    pub async fn propose_multilevel(&mut self, channel: Channel, max_count: usize) -> Partition {
        let (model, data) = (self.model, self.model.data);
        let mut graph = ClusterGraph::new(data, f32::from(channel == Channel::Weights));
        let max_cluster_count = 2 * max_count / data.folds.mode_count();
        // In a dense graph a high resolution would join no nodes.
        let sparsity = (data.observed_pair_count() / data.edges.len() as f64) as f32;
        let mut resolution = (sparsity / 4.0).clamp(1.0, OPTIONS.max_resolution);
        let mut best: Option<Partition> = None;
        loop {
            let mut has_changed = false;
            while graph.coarsen(resolution, &mut self.random) {
                has_changed = true;
            }
            let is_last = resolution == 1.0;
            if graph.get_cluster_count() <= max_cluster_count && has_changed
                || is_last && best.is_none()
            {
                let partition =
                    Partition::from_labels(model, &graph.build_labels(max_cluster_count));
                self.end_step(Phase::Clustering, &partition).await;
                if let Some(finer) =
                    best.take_if(|finer| finer.log_evidence > partition.log_evidence.max(0.0))
                {
                    return finer;
                }
                best = Some(partition);
            }
            if let Some(best) = best.take_if(|_| is_last) {
                return best;
            }
            resolution = (resolution / 2.0).max(1.0);
        }
    }

    /// The leading singular vectors of what `partition` leaves unexplained, each weighted by how far
    /// it is beyond the noise. Also returns the largest squared singular value over the smallest.
    pub async fn embed_residuals(
        &mut self,
        partition: &Partition,
        channel: Channel,
    ) -> (Matrix, f32) {
        let residuals = ResidualMatrix::new(self.model, partition, channel);
        let (operator, node_count) =
            (|block| residuals.multiply_gram(block), self.model.data.node_count);
        let mut subspace = Subspace::random(node_count, OPTIONS.dimension_count, &mut self.random);
        for degree in FILTER_DEGREES {
            subspace = subspace.filter(&operator, degree);
            self.end_step(Phase::Spectrum, partition).await;
        }
        let (values, vectors) = subspace.eigenpairs(&operator(subspace.basis.clone()));
        let smallest = values[values.len() - 1].max(1e-20);
        let weights =
            Vec::from_iter(values.iter().map(|value| (value - 0.9 * smallest).max(0.0).sqrt()));
        (
            Matrix::from_fn(node_count, values.len(), |node, k| vectors[(node, k)] * weights[k]),
            values[0] / smallest,
        )
    }

    /// Adds up to `added_count` groups by k-means on `embedding` within each group. They are
    /// allotted in proportion to the groups' parts of its sum of squares.
    pub async fn split_groups(
        &mut self,
        partition: &Partition,
        embedding: &Matrix,
        added_count: usize,
    ) -> Partition {
        let (labels, group_count) = (partition.get_labels(), partition.get_group_count());
        let members = Sparse::from_entries(
            group_count,
            labels.iter().zip(0..).map(|(&label, node)| [label, node]),
        );
        let mut squares = vec![1e-20; group_count];
        labels.iter().enumerate().for_each(|(node, &label)| {
            squares[label as usize] += embedding.row_dot(node, embedding, node)
        });
        let mut part_counts = vec![1; group_count];
        for _ in 0..added_count.min(Partition::MAX_GROUPS - group_count) {
            let has_room = |group: usize| part_counts[group] < members.span(group).len();
            let claims = Vec::from_iter((0..group_count).map(|group| {
                f32::from(has_room(group)) * squares[group] / part_counts[group] as f32
            }));
            let group = largest_first(&claims)[0];
            part_counts[group] += usize::from(has_room(group));
        }

        let (mut memberships, mut modes, mut buffer) =
            (partition.memberships.clone(), partition.group_modes.clone(), Vec::new());
        for (group, &part_count) in part_counts.iter().enumerate().filter(|entry| *entry.1 > 1) {
            let mut rows = embedding.pick_rows(members.row(group));
            rows.unit_rows();
            for (&node, part) in members.row(group).iter().zip(kmeans::by_sample(
                &rows,
                part_count,
                1,
                &mut self.random,
            )) {
                let rename = |old: usize| {
                    if old == group && part > 0 { modes.len() + part as usize - 1 } else { old }
                };
                memberships[node as usize] =
                    memberships[node as usize].map_groups(rename, &mut buffer);
            }
            modes.resize(modes.len() + part_count - 1, modes[group]);
        }
        let mut proposal = Partition::new(self.model, memberships, modes);
        proposal.active = labels.iter().map(|&label| part_counts[label as usize] > 1).collect();
        self.end_step(Phase::Clustering, &proposal).await;
        proposal
    }
}
