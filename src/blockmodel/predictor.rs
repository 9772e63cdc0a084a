//! Link probabilities. In every model they are a function of x_i' C x_j.

use super::BlockRates;
use crate::graph::Pair;
use crate::math::{Batch, Bounded, Matrix, blend, pairwise};
use crate::preprocess::TrainingData;
use std::sync::Arc;

/// The map from the score x_i' C x_j to a probability.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LinkFunction {
    Probability,
    /// A rate r, with a factor f such that the probability is 1 - e^(-f r).
    Rate(f32),
    /// The log odds, less this offset.
    LogOdds(f32),
}

impl LinkFunction {
    pub fn probability(self, score: Batch) -> Batch {
        match self {
            Self::Probability => score.at_most(1.0),
            Self::Rate(factor) => -(-(score * factor).at_most(30.0)).exp_m1(),
            Self::LogOdds(offset) => 1.0 / ((-score - offset).exp() + 1.0),
        }
    }

    /// For probabilities and rates.
    pub fn probabilities(self, mut scores: Matrix) -> Matrix {
        scores.apply(|score| self.probability(score));
        scores
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Predictor {
    /// x, a row a node.
    pub positions: Matrix,
    /// C
    pub compatibility: Matrix,
    pub link_function: LinkFunction,
    /// Further factors on each node as a sender and as a receiver, if there are any.
    pub by_endpoint: [Vec<f32>; 2],
    /// Each node's row, if the isolated nodes share some.
    pub node_rows: Option<Arc<[u32]>>,
}

impl Predictor {
    /// The block model's link probabilities, with each block's rate estimated from `memberships`.
    pub fn from_memberships(
        data: &TrainingData,
        memberships: &Matrix,
        degree_corrected: bool,
    ) -> Self {
        Self::new(BlockRates::estimate(data, memberships, degree_corrected), memberships)
    }

    pub fn new(rates: BlockRates, memberships: &Matrix) -> Self {
        Self {
            positions: memberships.clone().weighted(&rates.degree_parameters.overall),
            compatibility: rates.matrix,
            link_function: rates.likelihood.link_function(),
            by_endpoint: rates.degree_parameters.by_endpoint,
            node_rows: None,
        }
    }

    /// Two matrices whose rows i and j give that pair's score as their dot product.
    pub fn compute_factors(&self) -> (Matrix, Matrix) {
        let outgoing = self.positions.times(&self.compatibility).weighted(&self.by_endpoint[0]);
        (outgoing, self.positions.clone().weighted(&self.by_endpoint[1]))
    }

    /// The predictor restricted to `nodes`, in that order.
    pub fn select_nodes(&self, nodes: &[u32]) -> Self {
        let nodes = &Vec::from_iter(nodes.iter().map(|&i| self.get_row_index(i)));
        let by_endpoint = self.by_endpoint.each_ref().map(|factors| {
            nodes.iter().map(|&i| factors.get(i as usize).copied().unwrap_or(1.0)).collect()
        });
        Self {
            positions: self.positions.pick_rows(nodes),
            compatibility: self.compatibility.clone(),
            link_function: self.link_function,
            by_endpoint,
            node_rows: None,
        }
    }

    fn get_row_index(&self, node: u32) -> u32 {
        self.node_rows.as_ref().map_or(node, |node_rows| node_rows[node as usize])
    }

    pub fn predict_pairs(&self, pairs: &[Pair]) -> Vec<f32> {
        if pairs.is_empty() {
            return Vec::new();
        }
        let (outgoing, incoming) = self.compute_factors();
        let rows = Vec::from_iter(pairs.iter().map(|pair| pair.map(|i| self.get_row_index(i))));
        pairwise::map(&outgoing, &incoming, &rows, |score| self.link_function.probability(score))
    }

    /// The probabilities averaged over several draws.
    pub fn predict_mean(draws: &[Self], pairs: &[Pair]) -> Vec<f32> {
        let mut mean = vec![0.0; pairs.len()];
        for (index, draw) in draws.iter().enumerate() {
            blend(&mut mean, &draw.predict_pairs(pairs), 1.0 / (index + 1) as f32);
        }
        mean
    }
}
