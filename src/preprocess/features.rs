//! Node features in the form that the initialization and the encoder take.

use crate::graph::Features;
use crate::math::{Matrix, Sparse};

/// The features' values weighted by inverse document frequency, with each node's row at length 1.
pub struct TfIdf {
    pattern: Sparse,
    values: Vec<f32>,
    pub columns: usize,
}

impl TfIdf {
    pub fn new(features: &Features) -> Self {
        let pattern =
            Sparse { offsets: features.offsets.clone(), columns: features.columns.clone() };
        let mut document_counts = vec![0.0; features.names.len()];
        pattern.columns.iter().for_each(|&d| document_counts[d as usize] += 1.0);
        let inverse_frequencies: Vec<f64> = document_counts
            .iter()
            .map(|count| (1.0 + pattern.rows() as f64 / (count + 1.0)).ln())
            .collect();
        let weight = |entry: usize| {
            f64::from(features.values[entry]) * inverse_frequencies[pattern.columns[entry] as usize]
        };
        let normalise_row = |i| {
            let length =
                pattern.span(i).map(|entry| weight(entry).powi(2)).sum::<f64>().sqrt().max(1e-30);
            pattern.span(i).map(move |entry| (weight(entry) / length) as f32)
        };
        let values = (0..pattern.rows()).flat_map(normalise_row).collect();
        Self { pattern, values, columns: features.names.len() }
    }

    /// out += F block
    pub fn add_product(&self, block: &Matrix, out: &mut Matrix) {
        self.pattern.add_product(&self.values, block, out);
    }

    /// F' block
    pub fn transposed_times(&self, block: &Matrix) -> Matrix {
        let mut product = Matrix::zeros(self.columns, block.columns());
        self.pattern.add_transposed_product(&self.values, block, &mut product);
        product
    }
}
