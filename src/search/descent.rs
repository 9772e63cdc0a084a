//! One search: proposals of too many groups, each followed by a descent through sweeps and merges.

use super::options::OPTIONS;
use crate::blockmodel::{Assignment, BlockModel, Partition, select_merges};
use crate::math::{Matrix, Random};
use crate::preprocess::{FitConfig, NodeMap};
use crate::step::{ModelOutput, Phase, StepContext, StepState};
use std::cell::OnceCell;
use std::ops::RangeInclusive;

const MAX_SWEEPS: usize = 30;

pub struct Search<'a> {
    pub model: &'a BlockModel<'a>,
    pub config: &'a FitConfig,
    pub context: &'a StepContext,
    pub random: Random,
    /// The highest log evidence that has been seen with each number of groups, from 0.
    pub scores: Vec<Option<f64>>,
}

/// A partition as the driver sees it. Its matrix is built only if the driver looks.
struct SearchState<'a> {
    search: &'a Search<'a>,
    partition: &'a Partition,
    matrix: OnceCell<Matrix>,
}

impl StepState for SearchState<'_> {
    fn output(&self) -> &dyn ModelOutput {
        let FitConfig { settings, max_group_count, .. } = self.search.config;
        let column_count =
            settings.groups.unwrap_or(self.partition.get_group_count().min(*max_group_count));
        self.matrix.get_or_init(|| self.partition.build_matrix(column_count))
    }

    fn node_map(&self) -> Option<&NodeMap> {
        self.search.model.data.node_map.as_ref()
    }
}

impl<'a> Search<'a> {
    pub fn new(
        model: &'a BlockModel<'a>,
        config: &'a FitConfig,
        context: &'a StepContext,
        random: Random,
    ) -> Self {
        Self { model, config, context, random, scores: Vec::new() }
    }

    pub async fn end_step(&self, phase: Phase, partition: &Partition) {
        self.context
            .end_step(phase, &SearchState { search: self, partition, matrix: OnceCell::new() })
            .await;
    }

    pub fn record_score(&mut self, partition: &Partition) {
        let group_count = partition.get_group_count();
        self.scores.resize(self.scores.len().max(group_count + 1), None);
        let score = self.scores[group_count].get_or_insert(partition.log_evidence);
        *score = score.max(partition.log_evidence);
    }

    /// The partition with the most evidence, among those of up to `max_count` groups.
    pub async fn find_finest(&mut self, max_count: usize) -> Partition {
        let (model, mut best) = (self.model, self.model.build_trivial_partition());
        self.record_score(&best);
        for &channel in model.list_channels() {
            let proposal = self.propose_multilevel(channel, max_count).await;
            self.challenge(&mut best, proposal, 1..=max_count).await;
        }
        if !model.feature_clusters.is_empty() {
            let proposal = Partition::from_labels(model, model.feature_clusters);
            self.challenge(&mut best, proposal, 1..=max_count).await;
        }
        self.improve_by_splits(&mut best, 1..=max_count).await;
        best
    }

    /// Splits the groups along what they leave unexplained and descends again, while that gains.
    pub async fn improve_by_splits(&mut self, best: &mut Partition, counts: RangeInclusive<usize>) {
        loop {
            let previous = best.log_evidence;
            for &channel in self.model.list_channels() {
                let (embedding, eigenvalue_ratio) = self.embed_residuals(best, channel).await;
                if eigenvalue_ratio > OPTIONS.min_eigenvalue_ratio {
                    let proposal =
                        self.split_groups(best, &embedding, OPTIONS.dimension_count).await;
                    self.challenge(best, proposal, counts.clone()).await;
                }
            }
            if best.log_evidence - previous <= OPTIONS.split_tolerance * previous.abs() {
                return;
            }
        }
    }

    /// Descends from `proposal`, and replaces `best` if that gains a nat.
    async fn challenge(
        &mut self,
        best: &mut Partition,
        proposal: Partition,
        counts: RangeInclusive<usize>,
    ) {
        let candidate = self.descend(proposal, counts, Assignment::Soft).await;
        if candidate.log_evidence > best.log_evidence + 1.0 {
            *best = candidate;
        }
    }

    /// Alternates sweeps with batches of merges until the evidence has fallen twice, or the next
    /// merge would clearly lower it. Returns the best partition whose number of groups is in `counts`.
    pub async fn descend(
        &mut self,
        mut partition: Partition,
        counts: RangeInclusive<usize>,
        assignment: Assignment,
    ) -> Partition {
        let ((min_count, max_count), model) = (counts.into_inner(), self.model);
        let (mut best, mut failure_count): (Option<Partition>, _) = (None, 0);
        loop {
            self.refine(&mut partition, assignment).await;
            if min_count < max_count {
                partition.remove_empty_groups(model);
            }
            let group_count = partition.get_group_count();
            if group_count <= max_count {
                self.record_score(&partition);
                failure_count += 1;
                if best.as_ref().is_none_or(|best| partition.log_evidence > best.log_evidence) {
                    (best, failure_count) = (Some(partition.clone()), 0);
                }
            }
            if failure_count == 2 || group_count <= min_count.max(model.data.folds.mode_count()) {
                return best.unwrap_or(partition);
            }
            let merges = partition.evaluate_merges(model);
            let max_delta = merges.iter().map(|merge| merge.1).fold(f64::MIN, f64::max);
            // Sweeps cannot win back more than the labels of two groups cost.
            let recoverable = 2.0 * model.data.node_count as f64 / group_count as f64;
            if let Some(best) = best.take_if(|_| max_delta < -recoverable) {
                return best;
            }
            let surplus = group_count
                - if max_delta > 0.0 { min_count } else { max_count.min(group_count - 1) };
            partition
                .merge_groups(model, &select_merges(&merges, surplus.min(group_count / 3).max(1)));
        }
    }

    /// Sweeps until one gains little.
    pub async fn refine(&self, partition: &mut Partition, assignment: Assignment) {
        for _ in 0..MAX_SWEEPS {
            let previous = partition.log_evidence;
            let move_count = partition.sweep(self.model, assignment);
            self.end_step(Phase::BlockModel, partition).await;
            // The second term keeps the tolerance from vanishing with the evidence.
            let scale = partition.log_evidence.abs() + self.model.data.node_count as f64 / 3.0;
            if move_count == 0
                || partition.log_evidence - previous < OPTIONS.sweep_tolerance * scale
            {
                return;
            }
        }
    }

    /// The best partition with `group_count` groups that merges or splits of `finest` reach. It has
    /// fewer only if the graph has too few nodes.
    pub async fn fit_group_count(&mut self, finest: &Partition, group_count: usize) -> Partition {
        let (mut proposal, counts) = (finest.clone(), group_count..=group_count);
        let Some(deficit) =
            group_count.checked_sub(finest.get_group_count()).filter(|&deficit| deficit > 0)
        else {
            return self.descend(proposal, counts, Assignment::Soft).await;
        };
        for &channel in self.model.list_channels() {
            let embedding = self.embed_residuals(finest, channel).await.0;
            proposal = self.split_groups(&proposal, &embedding, deficit + 2).await;
        }
        let mut soft = self.descend(proposal.clone(), counts.clone(), Assignment::Soft).await;
        // Soft labels dissolve the groups that the evidence does not support.
        let labels = soft.get_labels();
        let is_distinct =
            soft.count_distinct_groups().iter().sum::<f64>() > 1.0 + (group_count - 1) as f64 / 4.0;
        if is_distinct && (0..group_count as u32).all(|group| labels.contains(&group)) {
            self.improve_by_splits(&mut soft, counts).await;
            return soft;
        }
        self.descend(proposal, counts, Assignment::Hard).await
    }
}
