//! The output of one chain.

use super::MembershipTrace;
use crate::blockmodel::Predictor;
use crate::math::{Matrix, assignment::matching_order, blend};
use crate::step::{ModelOutput, Task};

pub struct Estimate {
    /// The posterior mean, or the point estimate.
    pub output: Box<dyn ModelOutput>,
    /// The ELBO, or SDREM's mean log-likelihood.
    pub objective: f64,
    /// Link probabilities of the pairs that were named before the fit.
    pub probabilities: Vec<f32>,
    /// Those of other pairs are the mean over these.
    pub predictors: Vec<Predictor>,
    /// A bounded number of posterior draws of the memberships.
    pub draws: Vec<Matrix>,
    /// Label-free quantities at each kept sweep.
    pub monitors: Vec<(&'static str, Vec<f64>)>,
    /// Empty unless the model is a sampler.
    pub membership_trace: MembershipTrace,
}

/// Doubles a chain's length.
pub type Continuation<'a> = Box<dyn FnOnce() -> Task<'a, ChainOutcome<'a>> + 'a>;

pub struct ChainOutcome<'a> {
    pub estimate: Estimate,
    /// Extends a sampler's run, if the pooled chains have not mixed.
    pub continuation: Option<Continuation<'a>>,
}

impl From<Estimate> for ChainOutcome<'_> {
    fn from(estimate: Estimate) -> Self {
        Self { estimate, continuation: None }
    }
}

impl Estimate {
    pub fn new(
        output: impl ModelOutput,
        objective: f64,
        predictor: Predictor,
        pairs: &[[u32; 2]],
    ) -> Self {
        let (output, probabilities) = (Box::new(output), predictor.predict_pairs(pairs));
        let (draws, monitors, membership_trace) = Default::default();
        Self {
            output,
            objective,
            probabilities,
            predictors: vec![predictor],
            draws,
            monitors,
            membership_trace,
        }
    }

    /// Permutes the groups to maximise their overlap with `reference`.
    pub fn align_to(&mut self, reference: &Matrix) {
        let order = matching_order(reference, self.output.memberships());
        if !order.is_sorted() {
            self.output.relabel(&order);
            self.membership_trace.relabel(&order);
            self.draws.iter_mut().for_each(|draw| *draw = draw.pick_columns(&order));
        }
    }

    /// Adds a state with the same group order to the running means.
    pub fn absorb(
        &mut self,
        output: &dyn ModelOutput,
        probabilities: &[f32],
        objective: f64,
        weight: f32,
    ) {
        self.output.blend(output, weight);
        blend(&mut self.probabilities, probabilities, weight);
        self.objective += (objective - self.objective) * f64::from(weight);
    }
}
