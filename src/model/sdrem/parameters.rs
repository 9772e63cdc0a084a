//! SDREM's output: one state of the chain, or a mean of states.

use crate::math::{Matrix, Sparse, blend};
use crate::step::{Fitted, ModelOutput, Propagation};
use std::{any::Any, rc::Rc};

#[derive(Debug, Clone)]
pub struct Parameters {
    /// pi in each layer, from the features down.
    pub layers: Vec<Matrix>,
    /// Lambda
    pub compatibility: Matrix,
    /// The link probability between two pure members with degree parameters of 1.
    pub block_probabilities: Matrix,
    /// T, a row a feature, then a row of alpha.
    pub feature_weights: Matrix,
    /// If T weighs clusters: each original feature's distribution over them.
    pub loadings: Option<Rc<Matrix>>,
    /// B for each layer after the first, as one row with a weight for each parent entry.
    pub propagation: Vec<Matrix>,
    /// The nodes that those weights come from, a row a receiving node.
    pub parents: Rc<Sparse>,
    /// The latent counts per node in each layer.
    pub counts: Vec<f32>,
}

fn concatenate(matrices: &[Matrix]) -> Vec<f32> {
    Vec::from_iter(matrices.iter().map(Matrix::to_vec)).concat()
}

impl ModelOutput for Parameters {
    fn memberships(&self) -> &Matrix {
        &self.layers[self.layers.len() - 1]
    }

    fn write_parameters(&self, fitted: &mut Fitted) {
        let node_count = self.parents.rows();
        let compute_self_weight_fraction = |weights: &Matrix| {
            let rows = (0..node_count).map(|i| &weights.values(0)[self.parents.span(i)]);
            (rows.map(|row| f64::from(row[0] / row.iter().sum::<f32>())).sum::<f64>()
                / node_count as f64) as f32
        };
        fitted.block_matrix = self.compatibility.to_vec();
        fitted.block_probabilities = self.block_probabilities.to_vec();
        fitted.layer_memberships = concatenate(&self.layers);
        fitted.latent_counts = self.counts.clone();
        fitted.own_shares = self.propagation.iter().map(compute_self_weight_fraction).collect();
        let weights = self
            .feature_weights
            .pick_rows(&Vec::from_iter(0..self.feature_weights.rows() as u32 - 1));
        fitted.feature_weights = self
            .loadings
            .as_ref()
            .map_or(weights.to_vec(), |loadings| loadings.times(&weights).to_vec());
    }

    fn build_propagation(&self) -> Option<Propagation> {
        let Sparse { offsets, columns: parents } = Sparse::clone(&self.parents);
        (!self.propagation.is_empty()).then(|| Propagation {
            offsets,
            parents,
            weights: concatenate(&self.propagation),
        })
    }

    fn relabel(&mut self, order: &[usize]) {
        for by_group in self.layers.iter_mut().chain([&mut self.feature_weights]) {
            *by_group = by_group.pick_columns(order);
        }
        self.compatibility = self.compatibility.permuted(order);
        self.block_probabilities = self.block_probabilities.permuted(order);
    }

    fn blend(&mut self, other: &dyn Any, fraction: f32) {
        let other: &Self = other.downcast_ref().expect("chains of one model");
        let layers = self.layers.iter_mut().zip(&other.layers);
        let weights = self.propagation.iter_mut().zip(&other.propagation);
        layers.chain(weights).for_each(|(mean, other)| mean.blend(other, fraction));
        self.compatibility.blend(&other.compatibility, fraction);
        self.block_probabilities.blend(&other.block_probabilities, fraction);
        self.feature_weights.blend(&other.feature_weights, fraction);
        blend(&mut self.counts, &other.counts, fraction);
    }
}
