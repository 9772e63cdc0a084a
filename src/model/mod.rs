//! The models: an [`Initialization`] becomes an [`Estimate`] for each chain, and those are pooled
//! into a [`Posterior`]. No model has a clock, I/O or a global generator.

mod autoencoder;
mod defaults;
mod description;
mod estimate;
mod lpbm;
mod membership_trace;
mod pool;
mod posterior;
mod registry;
mod sbm;
mod sdrem;
mod vgae;

use crate::graph::{Features, Pair};
use crate::math::Random;
use crate::preprocess::TrainingData;
use crate::search::Initialization;
use crate::step::{StepContext, Task};
use description::Describe;
pub use description::{Capabilities, Description, MethodsText, Profile};
pub use estimate::{ChainOutcome, Continuation, Estimate};
pub use lpbm::Lpbm;
pub use membership_trace::MembershipTrace;
pub use pool::{ChainPool, ChainRecord};
pub use posterior::{Posterior, build_fitted};
pub use registry::ConfiguredModel;
#[cfg(feature = "files")]
pub use sbm::SBM_REFERENCE;

/// A model's inference algorithm, with its validated settings.
pub trait Model {
    /// Runs one chain or restart.
    fn run<'a>(
        &'a self,
        chain: ChainInput<'a>,
        context: &'a StepContext,
    ) -> Task<'a, ChainOutcome<'a>>;
}

/// The input of one chain or restart.
pub struct ChainInput<'a> {
    pub data: &'a TrainingData,
    /// The node features, if the model reads them.
    pub features: Option<&'a Features>,
    pub initialization: Initialization,
    /// The pairs whose link probabilities are requested.
    pub pairs: &'a [Pair],
    /// The number of posterior draws to return.
    pub draw_count: usize,
    pub random: Random,
}
