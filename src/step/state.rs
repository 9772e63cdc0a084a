//! What a suspended stage exposes.

use super::{Fitted, Propagation};
use crate::{blockmodel::Predictor, math::Matrix, preprocess::NodeMap};
use std::any::Any;

/// A model's memberships and parameters, in a type of its own.
pub trait ModelOutput: Any {
    fn memberships(&self) -> &Matrix;

    /// Sets the fields of `fitted` that this model has parameters for.
    fn write_parameters(&self, _fitted: &mut Fitted) {}

    fn build_propagation(&self) -> Option<Propagation> {
        None
    }

    /// For pooled models: makes group `order[k]` group k.
    fn relabel(&mut self, _order: &[usize]) {}

    /// For pooled models: interpolates by `fraction` toward another output of the same type.
    fn blend(&mut self, _other: &dyn Any, _fraction: f32) {}
}

/// A stage's state at the end of a step.
pub trait StepState {
    fn output(&self) -> &dyn ModelOutput;

    /// Present if the output's rows are those of a subgraph of the training data.
    fn node_map(&self) -> Option<&NodeMap> {
        None
    }

    fn build_predictor(&self) -> Option<Predictor> {
        None
    }

    /// The working arrays by name, from which the driver reports what a step changed.
    fn list_working_arrays(&self) -> Vec<(&'static str, &Matrix)> {
        vec![("memberships", self.output().memberships())]
    }
}

/// Memberships without parameters.
impl ModelOutput for Matrix {
    fn memberships(&self) -> &Matrix {
        self
    }
}

impl StepState for Matrix {
    fn output(&self) -> &dyn ModelOutput {
        self
    }
}
