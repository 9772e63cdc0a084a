//! What one search ends with, and the initial memberships that are made from it.

use super::{Scores, descent::Search, options::OPTIONS};
use crate::blockmodel::{Assignment, BlockModel, Partition, ScoredPartition, select_merges};
use crate::limits;
use crate::math::Matrix;
use crate::preprocess::TrainingData;

/// A partition, and the groups that its mixture groups dissolve into.
#[derive(Clone)]
pub struct Level {
    pub partition: Partition,
    /// The groups that remain.
    pub vertices: Vec<usize>,
    /// Groups x vertices.
    pub weights: Matrix,
}

impl Level {
    /// Finds the mixture groups, if there are to be at least `min_count` others.
    pub fn new(model: &BlockModel, partition: Partition, min_count: usize) -> Self {
        let (vertices, weights) = partition.find_vertices(model, min_count);
        Self { partition, vertices, weights }
    }

    pub fn build_memberships(&self) -> Matrix {
        self.partition.build_matrix(self.weights.rows()).times(&self.weights)
    }
}

/// One search to its end.
pub struct Outcome<'a> {
    pub search: Search<'a>,
    pub finest: Level,
    pub level: Level,
}

impl<'a> Outcome<'a> {
    /// `level` has `requested_count` groups, or else is the default level.
    pub async fn new(mut search: Search<'a>, requested_count: Option<usize>) -> Self {
        let (model, config) = (search.model, search.config);
        let is_free = config.settings.groups.is_none() && config.settings.candidates.is_none();
        let max_count = if is_free { config.max_group_count } else { limits::SEARCHED_GROUPS };
        let finest = Level::new(model, search.find_finest(max_count).await, 2);
        let supported_count = finest.vertices.len();
        let level = match requested_count {
            Some(count) if count == supported_count => finest.clone(),
            Some(count) => {
                let mut best = search.fit_group_count(&finest.partition, count).await;
                if count < supported_count
                    && let Some(level) = search.select_level(&finest.partition, Some(count)).await
                    && level.log_evidence > OPTIONS.min_level_evidence * best.log_evidence
                {
                    best = level;
                }
                Level::new(model, best, count)
            }
            None => match search.select_level(&finest.partition, None).await {
                Some(level) if level.get_group_count() < supported_count => {
                    Level::new(model, level, 2)
                }
                _ => finest.clone(),
            },
        };
        Self { search, finest, level }
    }

    /// Decides the degree correction unless `degree_correction` does, refines every node once more,
    /// and dissolves the mixture groups. There are `column_count` groups.
    pub async fn finish(
        &mut self,
        data: &TrainingData,
        level: Level,
        column_count: usize,
        degree_correction: Option<bool>,
    ) -> ScoredPartition {
        let Search { model, config, context, .. } = self.search;
        let Level { mut partition, vertices, mut weights } = level;
        let (isolated_count, log_evidence) =
            (data.node_count - model.data.node_count, partition.log_evidence);
        let degree_corrected = degree_correction
            .unwrap_or_else(|| partition.compute_correction_evidence(model, isolated_count) > 0.0);
        let plain_model =
            (degree_corrected != model.degree_corrected).then(|| BlockModel::new(data, false));
        let search = Search::new(
            plain_model.as_ref().unwrap_or(model),
            config,
            context,
            self.search.random.fork(),
        );
        if plain_model.is_some() {
            // A vertex with more edges accounts for more of a mixed node's edges than of its membership.
            let degrees = Vec::from_iter(
                vertices.iter().map(|&vertex| partition.compute_mean_degree(vertex) as f32),
            );
            weights = Matrix::from_fn(weights.rows(), degrees.len(), |group, k| {
                weights[(group, k)] / degrees[k]
            })
            .normalised();
            partition = Partition::new(search.model, partition.memberships, partition.group_modes);
        }
        if partition.get_group_count() <= self.finest.partition.get_group_count() {
            partition.active.fill(true);
            search.refine(&mut partition, Assignment::Soft).await;
        }
        let mut memberships = partition.build_matrix(weights.rows()).times(&weights);
        if config.requirements.initialization_is_estimate && vertices.len() < weights.rows() {
            partition = Partition::from_matrix(search.model, &memberships);
            search.refine(&mut partition, Assignment::Soft).await;
            memberships = partition.build_matrix(vertices.len());
        }
        // One group of a two-mode graph holds both modes.
        let fold = Matrix::from_fn(vertices.len(), column_count, |vertex, k| {
            f32::from(vertex % column_count == k)
        });
        let memberships = model.expand_rows(memberships.times(&fold));
        ScoredPartition { memberships, degree_corrected, log_evidence: Some(log_evidence) }
    }

    /// The best scores that the search saw, and below them those of merges without sweeps.
    pub fn list_scores(&mut self) -> Vec<Scores> {
        let (model, mut partition) = (self.search.model, self.level.partition.clone());
        while partition.get_group_count() > model.data.folds.mode_count() {
            let merge_count = (partition.get_group_count() / 6).max(1);
            partition.merge_groups(
                model,
                &select_merges(&partition.evaluate_merges(model), merge_count),
            );
            self.search.record_score(&partition);
        }
        let scores = self.search.scores.iter().enumerate();
        scores
            .filter_map(|(group_count, score)| Some(Scores::new(group_count, (*score)?)))
            .collect()
    }
}
