//! Running independent searches, and selecting a partition from the best.

use super::outcome::{Level, Outcome};
use super::{InformationTerms, Scores, Selection, descent::Search, options::OPTIONS};
use crate::blockmodel::{Assignment, BlockModel, Partition, ScoredPartition};
use crate::math::{Matrix, Random};
use crate::preprocess::{FitConfig, RandomStream, TrainingData};
use crate::settings::{Criterion, Settings};
use crate::step::{Event, StepContext, run_to_completion};

/// The information criteria are evaluated up to this many groups above the block model's optimum.
const CRITERION_MARGIN: usize = 3;

/// What the searches found, beside their partition.
#[derive(Debug, Clone)]
pub struct SearchSummary {
    /// The most groups that the evidence supports, without mixture groups.
    pub supported_count: usize,
    /// Whether the edges alone, without the features, would not repay the labels.
    pub relies_on_features: bool,
    /// If several searches ran, each one's memberships of the nodes that have an edge.
    pub replicates: Vec<Matrix>,
}

pub struct SearchResult {
    pub selection: Selection,
    pub partition: ScoredPartition,
    pub summary: SearchSummary,
}

/// Runs `max_search_count` searches or as many as are cheap, and returns the best.
async fn run_searches<'a>(
    model: &'a BlockModel<'a>,
    config: &'a FitConfig,
    requested_count: Option<usize>,
    max_search_count: usize,
    mut random: Random,
    context: &'a StepContext,
) -> (Outcome<'a>, SearchSummary) {
    let count_affordable = |group_count: usize| {
        let work = model.data.node_count + model.data.edges.len() + 5 * group_count * group_count;
        (OPTIONS.work_budget / work).clamp(1, max_search_count)
    };
    let (mut outcomes, mut search_count) = (Vec::new(), count_affordable(1));
    while outcomes.len() < search_count {
        context.emit(Event::SearchesPlanned { search_count });
        outcomes.push(
            Outcome::new(Search::new(model, config, context, random.fork()), requested_count).await,
        );
        search_count = count_affordable(outcomes[0].finest.partition.get_group_count());
    }
    let replicates = outcomes
        .iter()
        .filter(|_| search_count > 1)
        .map(|outcome| outcome.level.build_memberships())
        .collect();
    // The finest partition does not depend on `requested_count`, so neither does this count.
    let find_best = |get_level: for<'b> fn(&'b Outcome) -> &'b Level| {
        let get_evidence = |index: usize| get_level(&outcomes[index]).partition.log_evidence;
        (0..search_count).max_by(|&a, &b| get_evidence(a).total_cmp(&get_evidence(b))).unwrap_or(0)
    };
    let mut best_index = find_best(|outcome| &outcome.finest);
    let supported_count = outcomes[best_index].finest.vertices.len();
    let relies_on_features = outcomes[best_index].finest.partition.relies_on_features(model);
    if requested_count.is_some_and(|count| count != supported_count) {
        best_index = find_best(|outcome| &outcome.level);
    }
    (
        outcomes.swap_remove(best_index),
        SearchSummary { supported_count, relies_on_features, replicates },
    )
}

/// The best partition with `group_count` groups. Only the first chain's is the best of several searches.
pub async fn search_groups(
    data: &TrainingData,
    config: &FitConfig,
    group_count: usize,
    degree_correction: Option<bool>,
    chain_index: usize,
    context: &StepContext,
) -> (ScoredPartition, SearchSummary) {
    let model = BlockModel::new(data, config.settings.degree_correction != Some(false));
    let random = RandomStream::Search.create_generator(config.seed, chain_index);
    let search_count = if chain_index == 0 { OPTIONS.max_search_count } else { 1 };
    let (mut outcome, summary) =
        run_searches(&model, config, Some(group_count), search_count, random, context).await;
    (outcome.finish(data, outcome.level.clone(), group_count, degree_correction).await, summary)
}

/// [`SearchSummary::supported_count`], for a fit whose initialization ran no search. It takes no steps.
pub fn count_supported_groups(data: &TrainingData, config: &FitConfig) -> usize {
    let model = BlockModel::new(data, true);
    let random = RandomStream::Search.create_generator(config.seed, 0);
    run_to_completion(async |context| {
        run_searches(&model, config, None, OPTIONS.max_search_count, random, context)
            .await
            .1
            .supported_count
    })
}

/// Chooses the number of groups. `scorer` fits the model that an information criterion compares,
/// from a partition. It is not called under [`Criterion::BlockModel`].
pub async fn select_groups(
    data: &TrainingData,
    config: &FitConfig,
    scorer: impl AsyncFn(ScoredPartition) -> InformationTerms,
    context: &StepContext,
) -> SearchResult {
    let Settings { criterion, ref candidates, degree_correction, .. } = config.settings;
    let model = BlockModel::new(data, degree_correction != Some(false));
    let random = RandomStream::Search.create_generator(config.seed, 0);
    let (mut outcome, mut summary) =
        run_searches(&model, config, None, OPTIONS.max_search_count, random, context).await;

    let (mut level, mut scores) = (outcome.level.clone(), Vec::<Scores>::new());
    let mut group_count = level.vertices.len();
    if candidates.is_none() && criterion == Criterion::BlockModel {
        scores = outcome.list_scores();
    } else {
        let by_default = model.data.folds.mode_count()..=summary.supported_count + CRITERION_MARGIN;
        let is_listed = |count: &usize| {
            candidates.as_ref().map_or(by_default.contains(count), |listed| listed.contains(count))
        };
        let counts =
            Vec::from_iter((1..=config.max_group_count.min(data.node_count)).filter(is_listed));
        context.emit(Event::CandidatesListed { candidate_count: counts.len() });
        for count in counts {
            let partition = outcome.search.fit_group_count(&outcome.finest.partition, count).await;
            let mut own = Scores::new(count, partition.log_evidence);
            let candidate = Level::new(
                &model,
                partition,
                if criterion == Criterion::BlockModel { 2 } else { count },
            );
            let mut occupied_count = candidate.vertices.len().min(count);
            if criterion != Criterion::BlockModel {
                own.add_information_criteria(
                    data,
                    scorer(outcome.finish(data, candidate.clone(), count, degree_correction).await)
                        .await,
                );
                occupied_count = own.occupied;
            }
            if scores.iter().all(|other| own.get(criterion) > other.get(criterion)) {
                (level, group_count) = (candidate, occupied_count);
            }
            scores.push(own);
        }
        summary.replicates.clear();
        if group_count < level.vertices.len() {
            level = Level::new(
                &model,
                outcome.search.fit_group_count(&outcome.finest.partition, group_count).await,
                group_count,
            );
        }
    }
    let blends = level.weights.rows() - level.vertices.len();
    let partition = outcome.finish(data, level, group_count, degree_correction).await;
    let (finest, degree_correction) = (summary.supported_count, partition.degree_corrected);
    SearchResult {
        selection: Selection {
            best: group_count,
            finest,
            blends,
            criterion,
            degree_correction,
            scores,
        },
        partition,
        summary,
    }
}

/// The block model's own fit from `memberships`. EM cannot leave the point where all groups are
/// alike, so from random ones it also takes `splits` along the residuals.
pub async fn refine_memberships(
    data: &TrainingData,
    config: &FitConfig,
    initial: &ScoredPartition,
    splits: bool,
    random: Random,
    context: &StepContext,
) -> ScoredPartition {
    let (model, group_count) =
        (BlockModel::new(data, initial.degree_corrected), initial.group_count());
    if group_count == 1 {
        return ScoredPartition { log_evidence: Some(0.0), ..initial.clone() };
    }
    let mut search = Search::new(&model, config, context, random);
    let mut partition = Partition::from_matrix(&model, &model.restrict_rows(&initial.memberships));
    search.refine(&mut partition, Assignment::Soft).await;
    if splits {
        search.improve_by_splits(&mut partition, group_count..=group_count).await;
    }
    let memberships = model.expand_rows(partition.build_matrix(group_count));
    ScoredPartition {
        memberships,
        degree_corrected: model.degree_corrected,
        log_evidence: Some(partition.log_evidence),
    }
}
