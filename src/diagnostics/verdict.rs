//! Whether to believe a fit. `report` puts the finding into words.

use super::{ari, chains::MAX_R_HAT};
use crate::blockmodel::{Assignment, BlockModel, Partition, find_occupied_groups, select_merges};
use crate::math::Matrix;
use crate::preprocess::TrainingData;
use serde::{Deserialize, Serialize};

/// Searches or chains whose labels have a lower mean ARI than this disagree.
const MIN_AGREEMENT: f64 = 0.8;
/// Structure is clear when it repays its labels this many times over.
const CLEAR_MARGIN: f64 = 1.1;

/// How far to trust the groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Level {
    /// The groups explain the edges far better than the degrees alone do.
    Clear,
    /// They do so only narrowly, or some of them are not needed, or the sampler has not converged.
    Weak,
    /// Separate runs found different groups.
    Disagree,
    /// They explain the edges no better than the degrees and chance would.
    None,
}

/// A judgement of a fit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The judgement.
    pub level: Level,
    /// It in a few words.
    pub title: String,
    /// The reason in plain words, and what to try.
    pub text: String,
    /// `gain` and `cost` in a sentence.
    #[serde(default)]
    pub evidence: String,
    /// The nats that the groups gain over a random graph with the same degrees, net of the block matrix.
    pub gain: f64,
    /// The nats that it takes to state the labels.
    pub cost: f64,
    /// The most groups that the search's evidence supports.
    #[serde(default, rename = "supportedGroups")]
    pub supported_count: usize,
}

/// The first of these that holds of a fit.
#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    /// No group beyond the modes is in use.
    Trivial,
    /// The labels explain the degrees, and nothing else.
    DegreeTiers,
    /// The labels have no evidence, although the search finds groups.
    Missed,
    /// Neither the labels nor the search's groups have evidence.
    Chance,
    /// They have none, but predict held-out links.
    OnlyPredicts,
    /// There are more groups than the evidence supports.
    Redundant(Redundancy),
    /// With the mean ARI between searches.
    SearchesDisagree(f64),
    /// With the mean ARI between chains.
    ChainsDisagree(f64),
    /// With the largest R-hat.
    Unconverged(f64),
    Narrow,
    Clear,
}

/// The plainest sign of too many groups.
#[derive(Debug, Clone, PartialEq)]
pub enum Redundancy {
    /// No node has this label.
    Empty(usize),
    /// Merging these would raise the evidence.
    Alike([usize; 2]),
    /// The rest are mixture groups, or fit the noise.
    Other,
}

/// What a verdict takes from the rest of a fit.
#[derive(Debug, Clone, Copy)]
pub struct FitFacts {
    pub degree_corrected: bool,
    pub has_block_matrix: bool,
    /// The most groups that the search's evidence supports.
    pub supported_count: usize,
    /// Whether the fit outperforms one group on held-out pairs.
    pub predicts: bool,
    /// The mean ARI between searches, and between chains.
    pub stability: Option<f64>,
    pub agreement: Option<f64>,
    /// The largest R-hat.
    pub r_hat: f64,
}

/// What a [`Verdict`] rests on.
pub struct Assessment {
    pub finding: Finding,
    pub facts: FitFacts,
    pub group_count: usize,
    pub mode_count: usize,
    pub gain: f64,
    pub cost: f64,
}

/// A fit's labels as a partition of `model`'s nodes.
pub fn build_label_partition(model: &BlockModel, memberships: &Matrix) -> Partition {
    let labels = model.restrict_rows(memberships).labels();
    Partition::from_matrix(model, &Matrix::one_hot(&labels, memberships.columns()))
}

impl Assessment {
    /// `partition` is [`build_label_partition`] of `memberships` under `model`, which is degree-corrected.
    pub fn new(
        data: &TrainingData,
        model: &BlockModel,
        partition: &Partition,
        memberships: &Matrix,
        facts: FitFacts,
    ) -> Self {
        let (group_count, mode_count) = (memberships.columns(), data.folds.mode_count());
        let occupied = find_occupied_groups(&model.restrict_rows(memberships));
        let Partition { log_evidence, label_cost: cost, .. } = soften_labels(model, partition);
        let has_structure = facts.supported_count > mode_count;
        let is_redundant = has_structure && group_count > facts.supported_count;
        let explains_degrees = || {
            let plain_model = BlockModel::new(data, false);
            build_label_partition(&plain_model, memberships).log_evidence > 0.0
        };

        let finding =
            if occupied.len() <= mode_count && !(has_structure && group_count > mode_count) {
                Finding::Trivial
            } else if log_evidence <= 0.0 && explains_degrees() {
                Finding::DegreeTiers
            } else if is_redundant {
                let merges = partition.evaluate_merges(model);
                let alike = select_merges(&merges, 1)
                    .pop()
                    .filter(|_| merges.iter().any(|merge| merge.1 > 0.0));
                let empty = (0..group_count).find(|group| !occupied.contains(group));
                Finding::Redundant(
                    empty
                        .map(Redundancy::Empty)
                        .or(alike.map(Redundancy::Alike))
                        .unwrap_or(Redundancy::Other),
                )
            } else if log_evidence <= 0.0 || occupied.len() <= mode_count {
                match (has_structure, facts.predicts) {
                    (true, _) => Finding::Missed,
                    (false, true) => Finding::OnlyPredicts,
                    (false, false) => Finding::Chance,
                }
            } else if let Some(ari) = facts.stability.filter(|&ari| ari < MIN_AGREEMENT) {
                Finding::SearchesDisagree(ari)
            } else if let Some(ari) = facts.agreement.filter(|&ari| ari < MIN_AGREEMENT) {
                Finding::ChainsDisagree(ari)
            } else if facts.r_hat > MAX_R_HAT {
                Finding::Unconverged(facts.r_hat)
            } else if log_evidence + cost < CLEAR_MARGIN * cost {
                Finding::Narrow
            } else {
                Finding::Clear
            };
        Self { finding, facts, group_count, mode_count, gain: log_evidence + cost, cost }
    }
}

/// Hard labels pay in full for naming each node in doubt, and a few sweeps refund that. Sweeps that
/// leave the labels behind do not count, since their evidence is for other groups.
fn soften_labels(model: &BlockModel, partition: &Partition) -> Partition {
    let (labels, mut best) = (partition.get_labels(), partition.clone());
    // Labels that are clear as they are need no refund.
    for _ in 0..4 * usize::from(best.log_evidence < best.label_cost) {
        let mut next = best.clone();
        next.sweep(model, Assignment::Soft);
        if next.log_evidence <= best.log_evidence
            || !ari(&labels, &next.get_labels()).is_ok_and(|ari| ari >= 0.5)
        {
            break;
        }
        best = next;
    }
    best
}
