//! Criteria for the number of groups. Larger is better in all.

use crate::preprocess::TrainingData;
use crate::settings::Criterion;
use serde::{Deserialize, Serialize};

/// The outcome of a search over numbers of groups.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    /// The groups in use at the default level or in the best candidate, less its blends.
    pub best: usize,
    /// The most groups that the evidence supports, less blends.
    #[serde(default)]
    pub finest: usize,
    /// Groups of the best candidate that link as mixes of the others do. Their nodes are mixed
    /// members of those. Only the block model's criterion looks for them.
    #[serde(default)]
    pub blends: usize,
    /// What chose it.
    pub criterion: Criterion,
    /// Whether the chosen groups need degree correction.
    pub degree_correction: bool,
    /// Each candidate tried, from the fewest groups up.
    pub scores: Vec<Scores>,
}

/// One candidate's criteria. The paper's need a Deep LPBM fit, so they are there only if one of
/// them is doing the choosing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// The number of groups tried.
    pub groups: usize,
    /// Those that ended with a member. The candidate counts as this many.
    pub occupied: usize,
    /// See [`Criterion::BlockModel`]. It is in nats over one group.
    pub block_model: f64,
    /// See [`Criterion::Aic`].
    pub aic: Option<f64>,
    /// See [`Criterion::PrintedAic`].
    pub printed_aic: Option<f64>,
    /// See [`Criterion::Bic`].
    pub bic: Option<f64>,
    /// See [`Criterion::Icl`].
    pub icl: Option<f64>,
}

/// What the information criteria need from one Deep LPBM fit.
#[derive(Debug, Clone, Copy)]
pub struct InformationTerms {
    /// The log-likelihood at the posterior means.
    pub log_likelihood: f64,
    /// The log prior density there.
    pub log_prior: f64,
    /// The number of groups with a member.
    pub occupied_count: usize,
}

impl Scores {
    pub(super) fn new(group_count: usize, log_evidence: f64) -> Self {
        Self {
            groups: group_count,
            occupied: group_count,
            block_model: log_evidence,
            ..Self::default()
        }
    }

    /// The value of one criterion, or minus infinity if it was not computed.
    pub fn get(&self, criterion: Criterion) -> f64 {
        let score = match criterion {
            Criterion::BlockModel => Some(self.block_model),
            Criterion::Aic => self.aic,
            Criterion::PrintedAic => self.printed_aic,
            Criterion::Bic => self.bic,
            Criterion::Icl => self.icl,
        };
        score.unwrap_or(f64::NEG_INFINITY)
    }

    /// Adds the paper's criteria, from the log-likelihood and log prior at a fit's means.
    pub(super) fn add_information_criteria(
        &mut self,
        data: &TrainingData,
        terms: InformationTerms,
    ) {
        let InformationTerms { log_likelihood: likelihood, log_prior: prior, occupied_count } =
            terms;
        self.occupied = occupied_count;
        let (groups, log_pairs) = (self.groups as f64, data.observed_pair_count().ln());
        let in_blocks = if data.directed { groups * groups } else { groups * (groups + 1.0) / 2.0 };
        // As printed, this counts the block matrix twice.
        let parameters = 2.0 * in_blocks + data.node_count as f64 * (groups - 1.0);
        self.aic = Some(likelihood - parameters / 2.0);
        self.printed_aic = Some(likelihood - parameters);
        self.bic = Some(likelihood - parameters / 2.0 * log_pairs);
        self.icl = Some(likelihood + prior - in_blocks / 2.0 * log_pairs);
    }
}
