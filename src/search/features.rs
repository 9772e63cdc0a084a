//! An initialization from node features, for graphs too sparse to show their groups by edges alone.

use crate::blockmodel::build_uniform_memberships;
use crate::graph::Features;
use crate::math::eigen::{FILTER_DEGREES, Subspace};
use crate::math::{Matrix, Random, kmeans};
use crate::preprocess::{Smoother, TfIdf, TrainingData};
use crate::step::{Phase, StepContext};

/// Memberships fall by a factor e for each this much squared distance from a centre.
const TEMPERATURE: f32 = 0.2;

/// Soft k-means on the leading singular vectors of tfidf(F) or, if `smoothed`, of L L tfidf(F), L
/// being the normalised adjacency matrix with loops. Smoothing assumes communities.
pub async fn cluster_features(
    data: &TrainingData,
    features: &Features,
    group_count: usize,
    smoothed: bool,
    random: &mut Random,
    context: &StepContext,
) -> Matrix {
    let features = TfIdf::new(features);
    let smoother = Smoother::new(data);
    let smooth_twice = |block: &Matrix| {
        if smoothed { smoother.times(&smoother.times(block)) } else { block.clone() }
    };
    let multiply_gram = |block: Matrix| {
        let mut by_node = block.zeros_like();
        features.add_product(&features.transposed_times(&smooth_twice(&block)), &mut by_node);
        smooth_twice(&by_node)
    };
    // Further vectors speed the convergence of the leading ones.
    let mut subspace =
        Subspace::random(data.node_count, (group_count + 6).next_multiple_of(4), random);
    let uniform = build_uniform_memberships(data.node_count, group_count);
    for degree in FILTER_DEGREES {
        subspace = subspace.filter(&multiply_gram, degree);
        context.end_step(Phase::Spectrum, &uniform).await;
    }
    let (_, vectors) = subspace.eigenpairs(&multiply_gram(subspace.basis.clone()));
    let mut embedding = vectors.pick_columns(&Vec::from_iter(0..group_count));
    embedding.unit_rows();

    let closeness = kmeans::cluster(&embedding, group_count, 3, random).closeness;
    let memberships = closeness.scaled(2.0 / TEMPERATURE).softmax();
    context.end_step(Phase::Clustering, &memberships).await;
    memberships
}
