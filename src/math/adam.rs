//! The Adam optimiser (Kingma and Ba 2015).

use super::Matrix;
use wide::f32x4;

const MOMENTUM: f32 = 0.9;

/// The optimiser's memory for one matrix of parameters.
#[derive(Debug, Clone)]
pub struct Adam {
    /// beta_2: how slowly the mean squared gradient forgets.
    decay: f32,
    steps: i32,
    moments: Vec<[f32x4; 2]>,
}

impl Adam {
    pub fn new(parameters: &Matrix, decay: f32) -> Self {
        let moments = vec![[f32x4::ZERO; 2]; parameters.vectors().len()];
        Self { decay, steps: 0, moments }
    }

    /// Takes one step up the gradient.
    pub fn ascend(&mut self, parameters: &mut Matrix, gradient: &Matrix, rate: f32) {
        self.steps += 1;
        let spread = (1.0 - self.decay.powi(self.steps)).sqrt();
        let stride = rate * spread / (1.0 - MOMENTUM.powi(self.steps));
        let entries = parameters.vectors_mut().iter_mut().zip(gradient.vectors());
        for ((value, &gradient), [mean, square]) in entries.zip(&mut self.moments) {
            // The two tiny constants stop a dead unit's moments from decaying into subnormals.
            *mean = *mean * MOMENTUM + gradient * (1.0 - MOMENTUM);
            *mean &= mean.abs().simd_gt(f32x4::splat(1e-25));
            *square = *square * self.decay + gradient * gradient * (1.0 - self.decay) + 1e-30;
            *value += *mean * stride / (square.sqrt() + 1e-8 * spread);
        }
    }
}
