//! Fast proposals of communities: queue-based modularity moves with aggregation (Traag et al. 2019).

use crate::math::{Random, Sparse, order::largest_first};
use crate::preprocess::{Adjacency, TrainingData};
use std::collections::VecDeque;

/// Visits to each node, on average, after which the moves at one level stop.
const MAX_VISITS: usize = 4;

/// An undirected graph whose nodes are clusters of the original nodes.
pub struct ClusterGraph {
    pattern: Sparse,
    weights: Vec<f32>,
    /// Scaled so that two nodes expect a weight of the product of their volumes.
    volumes: Vec<f32>,
    /// Each original node's cluster.
    labels: Vec<u32>,
}

/// Sums of weights by cluster, with the clusters that have one.
struct Accumulator {
    sums: Vec<f32>,
    clusters: Vec<u32>,
}

impl Accumulator {
    fn new(cluster_count: usize) -> Self {
        Self { sums: vec![0.0; cluster_count], clusters: Vec::new() }
    }

    #[inline(always)]
    fn add_neighbours(&mut self, graph: &ClusterGraph, node: usize, labels: &[u32]) {
        for (&neighbour, weight) in
            graph.pattern.row(node).iter().zip(&graph.weights[graph.pattern.span(node)])
        {
            let cluster = labels[neighbour as usize];
            if self.sums[cluster as usize] == 0.0 {
                self.clusters.push(cluster);
            }
            self.sums[cluster as usize] += weight;
        }
    }

    #[inline(always)]
    fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        self.clusters
            .drain(..)
            .map(|cluster| (cluster, std::mem::take(&mut self.sums[cluster as usize])))
    }
}

impl ClusterGraph {
    /// Each node is a cluster. Direction is dropped, and an edge has the weight exp(`exponent` y), y
    /// being its standardised log weight.
    pub fn new(data: &TrainingData, exponent: f32) -> Self {
        let mut graph = Self::with_labels((0..data.node_count as u32).collect());
        for node in 0..data.node_count {
            let first = graph.weights.len();
            for Adjacency { pattern, values } in &data.adjacency {
                let log_weights = values.log_weights.get(pattern.span(node)).unwrap_or_default();
                graph.pattern.columns.extend_from_slice(pattern.row(node));
                graph.weights.extend(log_weights.iter().map(|y| (exponent * y).exp()));
                graph.weights.resize(graph.pattern.columns.len(), 1.0);
            }
            graph.pattern.offsets.push(graph.weights.len() as u32);
            graph.volumes.push(graph.weights[first..].iter().sum());
        }
        let scale = graph.volumes.iter().copied().map(f64::from).sum::<f64>().sqrt() as f32;
        graph.volumes.iter_mut().for_each(|volume| *volume /= scale);
        graph
    }

    fn with_labels(labels: Vec<u32>) -> Self {
        Self {
            pattern: Sparse { offsets: vec![0], columns: Vec::new() },
            weights: Vec::new(),
            volumes: Vec::new(),
            labels,
        }
    }

    pub fn get_cluster_count(&self) -> usize {
        self.volumes.len()
    }

    /// Each original node's cluster, by falling volume. Those past `max_count` join the last.
    pub fn build_labels(&self, max_count: usize) -> Vec<u32> {
        let mut ranks = vec![0; self.volumes.len()];
        for (rank, cluster) in largest_first(&self.volumes).into_iter().enumerate() {
            ranks[cluster] = rank.min(max_count - 1) as u32;
        }
        self.labels.iter().map(|&cluster| ranks[cluster as usize]).collect()
    }

    /// One round of moves at `resolution`, and then aggregation. Returns whether any clusters joined.
    pub fn coarsen(&mut self, resolution: f32, random: &mut Random) -> bool {
        self.aggregate(self.move_nodes(resolution, random)).map(|coarser| *self = coarser).is_some()
    }

    fn move_nodes(&self, resolution: f32, random: &mut Random) -> Vec<u32> {
        let node_count = self.volumes.len();
        let (mut labels, mut volumes) =
            (Vec::from_iter(0..node_count as u32), self.volumes.clone());
        let mut queue = VecDeque::from(labels.clone());
        random.shuffle(queue.make_contiguous());
        let (mut is_queued, mut accumulator) =
            (vec![true; node_count], Accumulator::new(node_count));
        for _ in 0..MAX_VISITS * node_count {
            let Some(node) = queue.pop_front().map(|node| node as usize) else { break };
            is_queued[node] = false;
            accumulator.add_neighbours(self, node, &labels);
            let (own, penalty) = (labels[node], resolution * self.volumes[node]);
            volumes[own as usize] -= self.volumes[node];
            let mut best = (own, accumulator.sums[own as usize] - penalty * volumes[own as usize]);
            for (cluster, weight) in accumulator.drain() {
                let gain = weight - penalty * volumes[cluster as usize];
                best = if gain > best.1 { (cluster, gain) } else { best };
            }
            labels[node] = best.0;
            volumes[best.0 as usize] += self.volumes[node];
            for &neighbour in if best.0 == own { &[] } else { self.pattern.row(node) } {
                if labels[neighbour as usize] != best.0
                    && !std::mem::replace(&mut is_queued[neighbour as usize], true)
                {
                    queue.push_back(neighbour);
                }
            }
        }
        labels
    }

    /// The graph of the clusters in `labels`, unless each node is its own.
    fn aggregate(&self, mut labels: Vec<u32>) -> Option<Self> {
        let (mut numbers, mut cluster_count) = (vec![None; labels.len()], 0);
        for label in &mut labels {
            *label = *numbers[*label as usize].get_or_insert_with(|| {
                cluster_count += 1;
                cluster_count as u32 - 1
            });
        }
        if cluster_count == labels.len() {
            return None;
        }
        let members = Sparse::from_entries(
            cluster_count,
            labels.iter().zip(0..).map(|(&label, node)| [label, node]),
        );
        let mut graph =
            Self::with_labels(self.labels.iter().map(|&node| labels[node as usize]).collect());
        let mut accumulator = Accumulator::new(cluster_count);
        for cluster in 0..cluster_count {
            members
                .row(cluster)
                .iter()
                .for_each(|&node| accumulator.add_neighbours(self, node as usize, &labels));
            for (other, weight) in accumulator.drain().filter(|entry| entry.0 as usize != cluster) {
                graph.pattern.columns.push(other);
                graph.weights.push(weight);
            }
            graph.pattern.offsets.push(graph.weights.len() as u32);
            graph
                .volumes
                .push(members.row(cluster).iter().map(|&node| self.volumes[node as usize]).sum());
        }
        Some(graph)
    }
}
