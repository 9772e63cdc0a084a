//! What a stage reports to the driver.

use serde::Serialize;

/// A fact about a running stage. The driver derives the status and the progress from these.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    StepEnded(Step),
    /// This many independent searches will run.
    SearchesPlanned {
        search_count: usize,
    },
    /// The search will fit and score this many candidates independently.
    CandidatesListed {
        candidate_count: usize,
    },
    /// A model begins a run whose steps' [`Step::cost`] add up to at most `total_cost`.
    TrainingPlanned {
        total_cost: f64,
    },
}

/// The work between two suspensions.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Step {
    pub phase: Phase,
    /// The layer, from 1, in SDREM's two layered phases.
    pub layer: Option<usize>,
    /// The ELBO or log-likelihood, if the step ended a sweep or an epoch.
    pub objective: Option<f64>,
    /// In a model's phases, the planned cost that this step completed, in the model's own unit.
    pub cost: f64,
}

impl From<Phase> for Step {
    fn from(phase: Phase) -> Self {
        Self { phase, ..Self::default() }
    }
}

/// The kind of work that a step does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Nothing has been done yet.
    #[default]
    Ready,
    /// Initialization: a step toward the leading eigenvectors of what the groups leave unexplained.
    Spectrum,
    /// Initialization: groups are proposed, by modularity or by k-means on an embedding.
    Clustering,
    /// Initialization: an EM step of the stochastic block model.
    BlockModel,
    /// Deep LPBM: the encoder learns to reproduce the initialization.
    Pretrain,
    /// Deep LPBM: the encoder gives each node a mean and a variance.
    Encode,
    /// Deep LPBM: each node's position is drawn.
    Sample,
    /// Deep LPBM: the positions are scored against the graph.
    Decode,
    /// Deep LPBM: Adam moves the weights and the block matrix.
    Update,
    /// SDREM: each edge is explained by pairs of groups.
    EdgeCounts,
    /// SDREM: the latent counts X, then Lambda and M.
    LatentCounts,
    /// SDREM: one layer's counts are passed toward the features.
    CountsUpward,
    /// SDREM: one layer's memberships are drawn.
    MembershipsDownward,
    /// The chains are pooled and scored.
    Summary,
}
