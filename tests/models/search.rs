//! The default search finds the right groups on graphs that each need one part of it.

use crate::*;
use blocklab::analysis::{Level, ari};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn search(graph: &Graph, model: ModelKind) -> Fit {
    fitted(graph, &Settings { model, seed: Some(1), ..Settings::default() })
}

#[track_caller]
fn assert_groups(graph: &Graph, labels: &[u32], min_ari: f64) {
    let result = search(graph, ModelKind::Sbm);
    let (expected_count, score) = (labels.iter().max().unwrap() + 1, ari(&result.labels, labels));
    assert_eq!((result.groups as u32, result.verdict.level), (expected_count, Level::Clear));
    assert!(score.as_ref().is_ok_and(|&score| score >= min_ari), "ARI {score:?}");
}

/// The pairs within each run of `size` nodes. A run begins every `stride` nodes.
fn list_clique_edges(count: u32, size: u32, stride: u32) -> Vec<Pair> {
    let shift = |clique: u32| {
        all_pairs(size as usize).into_iter().map(move |pair| pair.map(|i| clique * stride + i))
    };
    (0..count).flat_map(shift).collect()
}

/// A complete graph with `get_weight` of each pair and of a uniform draw.
fn build_complete(node_count: usize, get_weight: impl Fn(Pair, f32) -> f32) -> Graph {
    let (graph, mut random) =
        (from_edges(node_count, all_pairs(node_count)), Xoshiro256PlusPlus::seed_from_u64(1));
    let weights = graph.edges.iter().map(|&pair| get_weight(pair, random.random())).collect();
    Graph { weights: Some(weights), ..graph }
}

#[test]
fn small_cliques_are_groups_however_many() {
    for (count, size, is_ring) in [(22, 5, true), (60, 6, true), (15, 3, false)] {
        let mut edges = list_clique_edges(count, size, size);
        let links = (0..count).map(|clique| [clique * size, (clique + 1) % count * size + 1]);
        edges.extend(links.filter(|_| is_ring));
        let graph = from_edges((count * size) as usize, edges);
        assert_groups(&graph, &Vec::from_iter((0..count * size).map(|i| i / size)), 1.0);
        let given = fitted(&graph, &settings(ModelKind::Sbm, count as usize, 1));
        assert_eq!(given.verdict.level, Level::Clear);
    }
}

#[test]
fn many_small_groups_and_faint_dense_ones_are_found() {
    let build = |count, nodes, beta, epsilon| Design {
        sizes: Some(vec![1.0; count]),
        nodes,
        beta,
        epsilon,
        ..communities(1)
    };
    for design in [build(60, 600, 0.6, 0.001), build(8, 1200, 0.42, 0.262)] {
        let graph = drawn(&design);
        assert_groups(&graph, &column(&graph, "group"), 0.95);
    }
}

#[test]
fn weights_alone_show_similarities_and_distances() {
    let labels = Vec::from_iter((0..40).map(|i| i / 8));
    for ([within, between], range) in [([50.0, 1.0], 0.8), ([0.7, 0.2], 0.3), ([1.0, 10.0], 3.0)] {
        let graph = build_complete(40, |[i, j], noise| {
            (if i / 8 == j / 8 { within } else { between }) * (1.0 + range * noise)
        });
        assert_groups(&graph, &labels, 1.0);
    }
}

#[test]
fn node_effects_and_outliers_in_the_weights_are_no_groups() {
    let get_size = |node: u32| (node as f32 / 40.0).exp();
    let product = build_complete(200, |[i, j], noise| get_size(i) * get_size(j) * (0.01 + noise));
    let outliers = build_complete(200, |_, noise| if noise < 0.01 { 100.0 } else { 1.0 });
    for graph in [product, outliers] {
        assert_eq!(search(&graph, ModelKind::Sbm).groups, 1);
    }
}

#[test]
fn nodes_that_two_cliques_share_are_mixed() {
    let result = search(&from_edges(17, list_clique_edges(2, 10, 7)), ModelKind::Lpbm);
    assert_eq!(result.groups, 2);
    (7..10).for_each(|node| assert_near(result.membership(node).unwrap()[0].into(), 0.5, 0.2));
}

#[test]
fn features_pay_for_labels_that_the_edges_alone_cannot() {
    let graph =
        drawn(&Design { groups: Some(3), nodes: 300, features: 60, beta: 0.021, ..communities(1) });
    let result = search(&graph, ModelKind::Lpbm);
    assert_eq!((result.groups, result.verdict.level), (3, Level::Clear));
    assert!(ari(&result.labels, &column(&graph, "group")).unwrap() > 0.95);

    let noise = drawn(&Design { groups: Some(1), nodes: 300, beta: 0.014, ..communities(2) });
    assert_eq!(search(&Graph { features: graph.features, ..noise }, ModelKind::Lpbm).groups, 1);
}

#[test]
fn geometry_within_communities_gives_a_default_level_above_the_finest() {
    // Three communities, in each of which nodes also link to their neighbours round a circle.
    let mut graph = drawn(&Design { groups: Some(1), nodes: 300, beta: 0.003, ..communities(1) });
    let background = drawn(&Design { groups: Some(1), nodes: 300, beta: 0.3, ..communities(2) });
    graph.edges.extend(background.edges.iter().filter(|[i, j]| i / 100 == j / 100));
    let is_near = |&[i, j]: &Pair| i / 100 == j / 100 && (j - i).min(100 + i - j) <= 10;
    graph.edges.extend(all_pairs(300).into_iter().filter(is_near));

    let result = search(&graph, ModelKind::Sbm);
    let finest_count = result.selection.as_ref().unwrap().finest;
    assert!(result.groups == 3 && finest_count > 6, "{} of {finest_count}", result.groups);
    assert!(result.stability.unwrap() > 0.95);
    let finest = fitted(&graph, &settings(ModelKind::Sbm, finest_count, 1));
    assert_eq!(finest.verdict.supported_count, finest_count);
}
