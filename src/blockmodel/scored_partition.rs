//! The memberships that a model starts from.

use super::Predictor;
use crate::math::Matrix;
use crate::preprocess::TrainingData;

/// A membership for every node of the training data.
#[derive(Debug, Clone)]
pub struct ScoredPartition {
    /// tau
    pub memberships: Matrix,
    pub degree_corrected: bool,
    /// Present if the block model found the memberships.
    pub log_evidence: Option<f64>,
}

impl ScoredPartition {
    /// Takes `memberships` as they are, but for restricting each node to its mode.
    pub fn new(data: &TrainingData, memberships: Matrix, degree_corrected: bool) -> Self {
        let memberships = data.restrict_to_modes(memberships);
        Self { memberships, degree_corrected, log_evidence: None }
    }

    pub fn group_count(&self) -> usize {
        self.memberships.columns()
    }

    /// The block model's link probabilities.
    pub fn build_predictor(&self, data: &TrainingData) -> Predictor {
        Predictor::from_memberships(data, &self.memberships, self.degree_corrected)
    }
}

/// Every node evenly in every group.
pub fn build_uniform_memberships(node_count: usize, group_count: usize) -> Matrix {
    Matrix::from_fn(node_count, group_count, |_, _| 1.0 / group_count as f32)
}

/// Memberships with `fraction` of each spread evenly over the groups.
pub fn smooth_memberships(memberships: &Matrix, fraction: f32) -> Matrix {
    memberships.map(|entry| (1.0 - fraction) * entry + fraction / memberships.columns() as f32)
}
