//! A finished fit.

use crate::blockmodel::Predictor;
use crate::diagnostics::{Convergence, HeldOut, MissingLinks, Verdict};
use crate::graph::{Pair, check::check_pairs};
use crate::search::Selection;
use crate::settings::{InitMethod, Settings};
use crate::step::{Fitted, Propagation};
use serde::{Deserialize, Serialize};

/// One chain's objective after each sweep or epoch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trace {
    /// The ELBO, or SDREM's log-likelihood.
    pub objective: Vec<f64>,
    /// The ARI, if the run was scored against a truth.
    pub ari: Vec<f64>,
    /// The [share error](crate::analysis::share_error), if it was scored against true shares.
    #[serde(default)]
    pub error: Vec<f64>,
}

/// Everything that a fit found. It dereferences to [`Fitted`], which has the memberships.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    /// SDREM's posterior means, or the other models' point estimates.
    #[serde(flatten)]
    pub fitted: Fitted,
    /// The settings that repeat this fit, with the seed and the defaults filled in.
    pub settings: Settings,
    /// The start that was used.
    pub start: InitMethod,
    /// Whether degrees were corrected for.
    pub degree_correction: bool,
    /// Whether a directed graph was fitted as undirected.
    pub symmetrised: bool,
    /// What was done to the graph, and what could not be computed.
    pub notes: Vec<String>,
    /// Whether to believe the groups.
    pub verdict: Verdict,
    /// The search for the number of groups, if there was one.
    pub selection: Option<Selection>,
    /// The ELBO, or SDREM's mean log-likelihood.
    pub objective: f64,
    /// That of each chain.
    pub chain_objectives: Vec<f64>,
    /// Each chain's path.
    pub traces: Vec<Trace>,
    /// The mean ARI between independent searches at this number of groups, if several ran.
    #[serde(default)]
    pub stability: Option<f64>,
    /// The mean ARI between chains, if there are several.
    pub agreement: Option<f64>,
    /// SDREM's R-hat and effective sample sizes.
    pub convergence: Vec<Convergence>,
    /// The nodes whose membership in their largest group has an R-hat above 1.05. Of a graph with
    /// over 5,000 nodes, an evenly spaced sample is checked.
    pub unconverged_nodes: Vec<u32>,
    /// The lower ends of the memberships' 90% intervals. The baselines have none.
    pub lower: Vec<f32>,
    /// The upper ends.
    pub upper: Vec<f32>,
    /// Posterior draws of the memberships: draws x nodes x groups.
    pub draws: Vec<f32>,
    /// SDREM's propagation weights.
    pub propagation: Option<Propagation>,
    /// The AUC on held-out pairs.
    pub auc: Option<f64>,
    /// All the scores on held-out pairs.
    pub held_out: Option<HeldOut>,
    /// The link probability of each of the settings' `pairs`.
    pub probabilities: Vec<f32>,
    /// The likeliest links that the graph lacks.
    pub missing_links: MissingLinks,
    /// The K - 1 joins that take the groups down to one, finest first. A joined group goes by the
    /// lowest of its members.
    #[serde(default)]
    pub merges: Vec<Pair>,
    /// In a [coarsened](crate::coarsen) fit, the group that each fitted one is now part of.
    #[serde(default)]
    pub joined: Vec<usize>,
    #[serde(skip)]
    pub(crate) predictors: Vec<Predictor>,
}

impl std::ops::Deref for Fit {
    type Target = Fitted;

    fn deref(&self) -> &Fitted {
        &self.fitted
    }
}

impl Fit {
    /// Link probabilities for pairs that were not named before the fit. SDREM's are the mean over
    /// its retained draws, where those for the settings' `pairs` are over every kept sweep.
    pub fn link_probabilities(&self, pairs: &[Pair]) -> crate::Result<Vec<f32>> {
        check_pairs("pairs", pairs, self.labels.len())?;
        Ok(Predictor::predict_mean(&self.predictors, pairs))
    }
}
