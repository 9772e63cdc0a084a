//! The initialization of each chain.

use super::features::cluster_features;
use super::paper::{cluster_adjacency_rows, draw_memberships};
use super::select::{SearchResult, SearchSummary, refine_memberships, search_groups};
use crate::blockmodel::{Prediction, ScoredPartition};
use crate::math::{Matrix, assignment::matching_order};
use crate::preprocess::{
    FeatureInput, FitConfig, RandomStream, TrainingData, split_for_validation,
};
use crate::settings::InitMethod;
use crate::step::{Phase, StepContext};
use std::rc::Rc;

/// The state that a chain starts from.
#[derive(Debug, Clone)]
pub struct Initialization {
    pub partition: ScoredPartition,
    pub method: InitMethod,
    /// Present if a search ran.
    pub search: Option<SearchSummary>,
    /// Soft clusters of the nodes by their features, for [`FeatureInput::Clustered`].
    pub feature_clusters: Option<Rc<Matrix>>,
    /// Whether [`InitMethod::Features`] first smooths the features over the graph.
    smooth_features: bool,
}

impl Initialization {
    pub fn new(partition: ScoredPartition, method: InitMethod) -> Self {
        Self { partition, method, search: None, feature_clusters: None, smooth_features: true }
    }
}

/// The parameters of one partition.
#[derive(Clone, Copy)]
struct Request {
    method: InitMethod,
    group_count: usize,
    /// If absent, the spectral method decides and the others leave it off.
    degree_correction: Option<bool>,
    smooth_features: bool,
}

/// The first chain's initialization. It reuses the partition of `search_result` if the method is
/// spectral.
pub async fn initialize(
    data: &TrainingData,
    config: &FitConfig,
    group_count: usize,
    search_result: Option<&SearchResult>,
    context: &StepContext,
) -> Initialization {
    let settings = &config.settings;
    let mut request = Request {
        method: settings.start.unwrap_or(InitMethod::Spectral),
        group_count,
        degree_correction: settings
            .degree_correction
            .or(search_result.map(|result| result.partition.degree_corrected)),
        smooth_features: true,
    };
    if matches!(settings.start, None | Some(InitMethod::Features)) {
        request = select_method(data, config, request, context).await;
    }
    let Request { method, smooth_features, .. } = request;

    let (partition, search) = match search_result {
        Some(result) if method == InitMethod::Spectral => (result.partition.clone(), None),
        _ => compute_partition(data, config, request, 0, context).await,
    };
    let search = search.or_else(|| search_result.map(|result| result.summary.clone()));

    let mut feature_clusters = None;
    if let Some(features) = &data.features
        && config.requirements.feature_input == FeatureInput::Clustered
    {
        let mut random = RandomStream::FeatureClusters.create_generator(config.seed, 0);
        let smooth = method == InitMethod::Features && smooth_features;
        let clusters =
            cluster_features(data, features, group_count, smooth, &mut random, context).await;
        feature_clusters = Some(Rc::new(clusters));
    }
    Initialization { partition, method, search, feature_clusters, smooth_features }
}

/// An independent initialization with the method, degree correction and group order of `first`.
pub async fn reinitialize(
    data: &TrainingData,
    config: &FitConfig,
    first: &Initialization,
    chain_index: usize,
    context: &StepContext,
) -> Initialization {
    let Initialization { method, smooth_features, .. } = *first;
    let request = Request {
        method,
        group_count: first.partition.group_count(),
        degree_correction: Some(first.partition.degree_corrected),
        smooth_features,
    };
    let mut partition = compute_partition(data, config, request, chain_index, context).await.0;
    let order = matching_order(&first.partition.memberships, &partition.memberships);
    partition.memberships = partition.memberships.pick_columns(&order);
    let feature_clusters = first.feature_clusters.clone();
    Initialization { partition, method, search: None, feature_clusters, smooth_features }
}

/// Compares the spectral method with the two feature methods on a validation set. Smoothing assumes
/// communities, so smoothed features must win by a standard error. Unsmoothed features have seen no
/// edge, so any margin suffices. They need none if the edges are too few to show the groups.
async fn select_method(
    data: &TrainingData,
    config: &FitConfig,
    request: Request,
    context: &StepContext,
) -> Request {
    if data.features.is_none() || request.group_count == 1 {
        return request;
    }
    let Some((remaining, validation_set)) = split_for_validation(data, config.seed) else {
        return request;
    };
    let candidates =
        [(InitMethod::Spectral, true), (InitMethod::Features, true), (InitMethod::Features, false)]
            .map(|(method, smooth_features)| Request { method, smooth_features, ..request });
    let mut scores = Vec::new();
    for candidate in candidates {
        let (partition, search) =
            compute_partition(&remaining, config, candidate, 1, context).await;
        if search.is_some_and(|search| search.relies_on_features) {
            return candidates[2];
        }
        scores.push(Prediction::from_partition(&validation_set, &remaining, &partition));
    }
    let [spectral, smoothed, unsmoothed] = [0, 1, 2];
    let outperforms =
        |a: usize, b: usize, margin| scores[a].outperforms(&scores[b], &validation_set, margin);
    let requires_features = request.method == InitMethod::Features;
    if outperforms(unsmoothed, smoothed, 0.0)
        && (requires_features || outperforms(unsmoothed, spectral, 0.0))
    {
        candidates[unsmoothed]
    } else if requires_features || outperforms(smoothed, spectral, 1.0) {
        candidates[smoothed]
    } else {
        request
    }
}

/// Also returns the search's summary, if the method is spectral.
async fn compute_partition(
    data: &TrainingData,
    config: &FitConfig,
    request: Request,
    chain_index: usize,
    context: &StepContext,
) -> (ScoredPartition, Option<SearchSummary>) {
    let Request { method, group_count, degree_correction, smooth_features } = request;
    let mut random = RandomStream::Initialization.create_generator(config.seed, chain_index);
    let memberships = match (method, &data.features) {
        (InitMethod::Random, _) => draw_memberships(data.node_count, group_count, &mut random),
        (InitMethod::Kmeans, _) => cluster_adjacency_rows(data, group_count, &mut random),
        (InitMethod::Features, Some(features)) => {
            cluster_features(data, features, group_count, smooth_features, &mut random, context)
                .await
        }
        _ => {
            let (partition, summary) =
                search_groups(data, config, group_count, degree_correction, chain_index, context)
                    .await;
            return (partition, Some(summary));
        }
    };
    let mut partition = ScoredPartition::new(data, memberships, degree_correction.unwrap_or(false));
    context.end_step(Phase::Clustering, &partition.memberships).await;
    if config.requirements.initialization_is_estimate {
        partition = refine_memberships(
            data,
            config,
            &partition,
            method == InitMethod::Random,
            random,
            context,
        )
        .await;
    }
    (partition, None)
}
