//! VGAE's decoder: the log odds of a link are z_i . z_j (Kipf and Welling 2016). The model has no
//! groups, so k-means clusters the posterior means.

use crate::blockmodel::{LinkFunction, PairSample, Predictor};
use crate::math::{
    Batch, Bounded, Matrix, Random, assignment::matching_order, kmeans, pairwise,
    pairwise::Gradients,
};
use crate::model::{autoencoder::Decoder, autoencoder::VariationalPosterior};
use crate::preprocess::TrainingData;
use crate::step::ModelOutput;

pub const DIMENSION_COUNT: usize = 16;
/// Epochs between the clusterings shown during training. Fewer are more current, and cost more.
const CLUSTERING_INTERVAL: usize = 10;

pub struct DotDecoder {
    /// The weight of a pair without an edge, which makes both classes count equally.
    non_edge_weight: f32,
    identity: Matrix,
    memberships: Matrix,
    epoch_count: usize,
    random: Random,
}

impl DotDecoder {
    pub fn new(data: &TrainingData, group_count: usize, random: Random) -> Self {
        let density = data.density().min(0.999);
        Self {
            non_edge_weight: (density / (1.0 - density)) as f32,
            identity: Matrix::from_fn(DIMENSION_COUNT, DIMENSION_COUNT, |a, b| f32::from(a == b)),
            memberships: Matrix::zeros(data.node_count, group_count),
            epoch_count: 0,
            random,
        }
    }
}

/// ln sigmoid(x) and its derivative.
fn compute_log_sigmoid(x: Batch) -> (Batch, Batch) {
    let x = x.at_most(30.0);
    (x.at_most(0.0) - (-x.abs()).exp().ln_1p(), LinkFunction::LogOdds(0.0).probability(-x))
}

impl ModelOutput for DotDecoder {
    fn memberships(&self) -> &Matrix {
        &self.memberships
    }
}

impl Decoder for DotDecoder {
    /// Sums ln sigmoid(z_i . z_j) over edges, and the weighted ln sigmoid(-z_i . z_j) over the rest.
    fn decode(
        &mut self,
        data: &TrainingData,
        positions: &Matrix,
        sample: &PairSample,
    ) -> (f64, Matrix) {
        let mut gradient = Gradients::symmetric(positions);
        let edge_total = pairwise::sum_with_gradient(
            positions,
            positions,
            (&data.edges, &[]),
            &mut gradient,
            compute_log_sigmoid,
        );
        let non_edge_total =
            sample.sum_over_non_edges(data, positions, positions, &mut gradient, |score| {
                let (value, derivative) = compute_log_sigmoid(-score);
                (value * self.non_edge_weight, -derivative * self.non_edge_weight)
            });
        (edge_total + non_edge_total, gradient.in_left)
    }

    fn update_memberships(&mut self, posterior: &VariationalPosterior, is_final: bool) {
        if is_final || self.epoch_count.is_multiple_of(CLUSTERING_INTERVAL) {
            let (group_count, restart_count) =
                (self.memberships.columns(), if is_final { 10 } else { 1 });
            let labels =
                kmeans::cluster(&posterior.means, group_count, restart_count, &mut self.random)
                    .labels;
            let clusters = Matrix::one_hot(&labels, group_count);
            self.memberships = clusters.pick_columns(&matching_order(&self.memberships, &clusters));
        }
        self.epoch_count += 1;
    }

    fn get_compatibility(&self) -> &Matrix {
        &self.identity
    }

    fn build_predictor(&self, posterior: &VariationalPosterior) -> Predictor {
        // The offset undoes the balancing, so that the probabilities are those of the real graph.
        let link_function = LinkFunction::LogOdds(self.non_edge_weight.ln());
        Predictor {
            positions: posterior.means.clone(),
            compatibility: self.identity.clone(),
            link_function,
            by_endpoint: Default::default(),
            node_rows: None,
        }
    }
}
