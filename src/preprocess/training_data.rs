//! A graph as a model sees it: training edges only, with no names, attributes or held-out links.

use super::{EdgeValues, Folds, NodeMap};
use crate::graph::{Features, Pair, check::distinct};
use crate::math::{Matrix, Sparse};
use std::{cell::OnceCell, rc::Rc};

/// Nodes per tile, chosen so that a tile's rows fit in the L2 cache.
const TILE_NODE_COUNT: usize = 1 << 16;

#[derive(Debug, Clone)]
pub struct TrainingData {
    pub node_count: usize,
    pub directed: bool,
    /// The training edges, distinct and in order.
    pub edges: Vec<Pair>,
    /// What the weights have become, in the order of `edges`.
    pub values: EdgeValues,
    /// Each node's neighbours in either direction, in order.
    pub neighbours: Rc<Sparse>,
    /// The adjacency matrix and, if the graph is directed, its transpose.
    pub adjacency: Vec<Adjacency>,
    pub folds: Folds,
    /// One plus the correlation between a pair's two directions. Mutual edges are one observation
    /// and not two, so log-likelihoods are divided by it.
    pub dispersion: f32,
    /// The sum of the counts, or the number of edges.
    pub(super) total: f64,
    /// The node features, if the model or the initialization reads them.
    pub features: Option<Rc<Features>>,
    /// The cache of the block model's clusters of the features, for the nodes that have an edge.
    pub feature_clusters: OnceCell<Vec<u32>>,
    /// In a graph from [`Self::without_isolated_nodes`], the map to the graph that it came from.
    pub node_map: Option<NodeMap>,
    /// The cache of [`Self::without_isolated_nodes`].
    pub(super) subgraph: OnceCell<Option<Box<Self>>>,
    /// The edges and their values again, ordered by tile. Only a large graph has them.
    tiled_edges: OnceCell<(Vec<Pair>, EdgeValues)>,
}

#[derive(Debug, Clone)]
pub struct Adjacency {
    pub pattern: Rc<Sparse>,
    /// In the order of the pattern's entries.
    pub values: EdgeValues,
}

impl Adjacency {
    /// Each edge gives an entry for each of `reversals`: from its first node, or if true its second.
    fn new(node_count: usize, edges: &[Pair], values: &EdgeValues, reversals: &[bool]) -> Self {
        let entries = edges.iter().flat_map(|&[i, j]| {
            reversals.iter().map(move |&reversed| if reversed { [j, i] } else { [i, j] })
        });
        let pattern = Rc::new(Sparse::from_entries(node_count, entries.clone()));
        if values.log_weights.is_empty() && values.counts.is_empty() {
            return Self { pattern, values: EdgeValues::default() };
        }
        let indices = entries.zip(0..).map(|([i, _], entry)| [i, entry / reversals.len() as u32]);
        Self { pattern, values: values.pick(&Sparse::from_entries(node_count, indices).columns) }
    }

    /// The sum of a node's counts.
    pub fn degree(&self, i: usize) -> f32 {
        let span = self.pattern.span(i);
        self.values.counts.get(span.clone()).map_or(span.len() as f32, |counts| counts.iter().sum())
    }

    pub fn squared_norm(&self, i: usize) -> f32 {
        let span = self.pattern.span(i);
        let counts = self.values.counts.get(span.clone());
        counts.map_or(span.len() as f32, |counts| counts.iter().map(|count| count * count).sum())
    }

    /// out += A block
    pub fn add_product(&self, block: &Matrix, out: &mut Matrix) {
        if self.values.counts.is_empty() {
            self.pattern.add_sums(block, out)
        } else {
            self.pattern.add_product(&self.values.counts, block, out)
        }
    }
}

impl TrainingData {
    /// A binary graph. `edges` are distinct and in order. Those that `folds` holds out are dropped.
    pub fn new(node_count: usize, edges: &[Pair], directed: bool, folds: Folds) -> Self {
        Self::with_values(node_count, edges, &EdgeValues::default(), directed, folds)
    }

    /// The same, with the edges' `values`.
    pub fn with_values(
        node_count: usize,
        edges: &[Pair],
        values: &EdgeValues,
        directed: bool,
        folds: Folds,
    ) -> Self {
        let (values, edges) =
            (values.select_observed(edges, &folds), folds.select_observed(edges, edges));
        let build_adjacency = |reversals| Adjacency::new(node_count, &edges, &values, reversals);
        let (neighbours, adjacency, dispersion) = if directed {
            let pairs = distinct(&edges, false);
            let symmetric =
                Adjacency::new(node_count, &pairs, &EdgeValues::default(), &[false, true]);
            let reciprocity = 2.0 - 2.0 * pairs.len() as f64 / edges.len() as f64;
            let density = edges.len() as f64 / (2.0 * folds.observed_pair_count());
            // In a complete graph every edge is mutual, and the weights usually are too.
            let correlation = (reciprocity - density + 1e-9) / (1.0 - density + 1e-9);
            let adjacency = vec![build_adjacency(&[false]), build_adjacency(&[true])];
            (symmetric.pattern, adjacency, 1.0 + correlation.max(0.0) as f32)
        } else {
            let symmetric = build_adjacency(&[false, true]);
            (Rc::clone(&symmetric.pattern), vec![symmetric], 1.0)
        };
        let total = if values.counts.is_empty() {
            edges.len() as f64
        } else {
            values.counts.iter().copied().map(f64::from).sum()
        };
        Self {
            node_count,
            directed,
            edges,
            values,
            neighbours,
            adjacency,
            folds,
            dispersion,
            total,
            features: None,
            feature_clusters: OnceCell::new(),
            node_map: None,
            subgraph: OnceCell::new(),
            tiled_edges: OnceCell::new(),
        }
    }

    /// The edges and their values, in an order that visits few nodes at a time.
    pub fn get_tiled_edges(&self) -> (&[Pair], &EdgeValues) {
        if self.node_count <= 2 * TILE_NODE_COUNT {
            return (&self.edges, &self.values);
        }
        let (edges, values) = self.tiled_edges.get_or_init(|| {
            let tiles = self
                .edges
                .iter()
                .zip(0..)
                .map(|(edge, index)| [edge[1] / TILE_NODE_COUNT as u32, index]);
            let order =
                Sparse::from_entries(self.node_count.div_ceil(TILE_NODE_COUNT), tiles).columns;
            let edges = order.iter().map(|&index| self.edges[index as usize]).collect();
            (edges, self.values.pick(&order))
        });
        (edges, values)
    }

    /// A binary graph of the same nodes with `edges`, and no holdout.
    pub fn with_complete_edges(&self, edges: &[Pair]) -> Self {
        Self::new(self.node_count, edges, self.directed, self.folds.without_holdout())
    }

    /// Whether the models take each edge as a Poisson count, and so have no channel for its weight.
    pub fn has_counts(&self) -> bool {
        !self.values.counts.is_empty()
    }

    pub fn has_log_weights(&self) -> bool {
        !self.values.log_weights.is_empty()
    }

    /// Whether i links to j.
    #[inline]
    pub fn has_edge(&self, i: usize, j: usize) -> bool {
        self.adjacency[0].pattern.row(i).binary_search(&(j as u32)).is_ok()
    }

    /// Each node's counts in both directions.
    pub fn degrees(&self) -> impl Iterator<Item = f32> + Clone {
        (0..self.node_count).map(|i| self.adjacency.iter().map(|matrix| matrix.degree(i)).sum())
    }

    pub fn mean_degree(&self) -> f32 {
        2.0 * self.total as f32 / self.node_count as f32
    }

    /// The pairs that could have been seen linked: ordered ones in a directed graph.
    pub fn observed_pair_count(&self) -> f64 {
        self.folds.observed_pair_count() * self.adjacency.len() as f64
    }

    /// The mean count of an observed pair, which in a binary graph is the fraction that are linked.
    pub fn density(&self) -> f64 {
        self.total / self.observed_pair_count().max(1.0)
    }

    /// What a sum over ordered pairs is multiplied by to count each observation once.
    pub fn pair_weight(&self) -> f64 {
        if self.directed { 1.0 } else { 0.5 }
    }

    /// The sum of `adjacency` times `block`, with the mean density in place of held-out entries. As zeros
    /// they would plant the folds as false groups.
    pub fn multiply_imputed(&self, adjacency: &[Adjacency], block: &Matrix) -> Matrix {
        let mut product = match self.folds.held_out_tenths() {
            0 => block.zeros_like(),
            _ => self
                .folds
                .sum_held_out_rows(block)
                .scaled((self.density() * adjacency.len() as f64) as f32),
        };
        adjacency.iter().for_each(|matrix| matrix.add_product(block, &mut product));
        product
    }
}
