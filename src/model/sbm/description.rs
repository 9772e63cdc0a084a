//! The block model's capabilities, resource estimates and methods text.

use super::Sbm;
use crate::graph::Graph;
use crate::model::{Capabilities, Describe, Description, MethodsText, Profile};
use crate::preprocess::MemoryEstimate;
use crate::settings::Settings;

pub const SBM_REFERENCE: &str = "Daudin, J.-J., Picard, F. and Robin, S. (2008). A mixture model for random graphs. Statistics and Computing 18, 173-183.";

impl Describe for Sbm {
    const DESCRIPTION: Description = Description {
        title: "Block model",
        settings: &["recipe", "start", "degreeCorrection", "weights", "chains"],
        capabilities: Capabilities {
            direction: true,
            features: false,
            counts: true,
            pooled: false,
            mixed_memberships: false,
            blocks: true,
        },
        phases: &[],
        iteration: "step",
        objective: "Bound",
    };

    fn build_profile(&self, graph: &Graph) -> Profile {
        let memory = MemoryEstimate {
            per_group: 30.0 * graph.ids.len() as f64,
            ..MemoryEstimate::default()
        };
        Profile { memory, ..Profile::default() }
    }

    fn describe_methods(_: &Settings, _: &Graph) -> MethodsText {
        MethodsText {
            name: "a stochastic block model (Daudin et al. 2008)".into(),
            procedure: "It was fitted by variational EM.".into(),
            reference: SBM_REFERENCE,
        }
    }
}
