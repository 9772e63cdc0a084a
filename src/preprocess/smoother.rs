//! Averaging over neighbours, as a graph convolution does.

use super::TrainingData;
use crate::math::{Matrix, Sparse};
use std::rc::Rc;

/// L = D^-1/2 (A + I) D^-1/2, with D the degrees of A + I. A has the training edges only,
/// without their direction or counts.
pub struct Smoother {
    neighbours: Rc<Sparse>,
    /// D^-1/2
    scale: Vec<f32>,
}

impl Smoother {
    pub fn new(data: &TrainingData) -> Self {
        let scale: Vec<f32> = (0..data.node_count)
            .map(|i| 1.0 / (data.neighbours.span(i).len() as f32 + 1.0).sqrt())
            .collect();
        Self { neighbours: Rc::clone(&data.neighbours), scale }
    }

    /// out = L block, which overwrites `block` with D^-1/2 block.
    pub fn apply(&self, block: &mut Matrix, out: &mut Matrix) {
        block.scale_rows(&self.scale);
        out.copy_from(block);
        self.neighbours.add_sums(block, out);
        out.scale_rows(&self.scale);
    }

    pub fn times(&self, block: &Matrix) -> Matrix {
        let mut product = block.zeros_like();
        self.apply(&mut block.clone(), &mut product);
        product
    }
}
