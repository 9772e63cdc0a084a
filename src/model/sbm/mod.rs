//! The stochastic block model as a baseline. Its initialization is already its EM optimum.

mod description;

use super::{ChainInput, ChainOutcome, Estimate, Model};
use crate::blockmodel::Predictor;
use crate::math::Matrix;
use crate::settings::{InitMethod, Settings};
use crate::step::{Fitted, ModelOutput, StepContext, Task};
use crate::{Graph, Result};
#[cfg(feature = "files")]
pub use description::SBM_REFERENCE;

pub struct Sbm;

impl Sbm {
    pub fn new(requested: &Settings, _: &Graph) -> Result<(Self, Settings)> {
        Ok((Self, requested.resolve_with_initialization(1, InitMethod::Kmeans)))
    }
}

impl Model for Sbm {
    fn run<'a>(&'a self, chain: ChainInput<'a>, _: &'a StepContext) -> Task<'a, ChainOutcome<'a>> {
        let partition = chain.initialization.partition;
        let (objective, predictor) =
            (partition.log_evidence.unwrap_or_default(), partition.build_predictor(chain.data));
        let output = SbmOutput { memberships: partition.memberships, predictor: predictor.clone() };
        Box::pin(std::future::ready(
            Estimate::new(output, objective, predictor, chain.pairs).into(),
        ))
    }
}

struct SbmOutput {
    memberships: Matrix,
    predictor: Predictor,
}

impl ModelOutput for SbmOutput {
    fn memberships(&self) -> &Matrix {
        &self.memberships
    }

    fn write_parameters(&self, fitted: &mut Fitted) {
        let Predictor { compatibility, link_function, .. } = &self.predictor;
        fitted.block_matrix = compatibility.to_vec();
        fitted.block_probabilities = link_function.probabilities(compatibility.clone()).to_vec();
    }
}
