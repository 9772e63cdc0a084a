//! SDREM's convergence diagnostics, node moves and weight channel.

use crate::*;
use blocklab::analysis::{ari, rank_r_hat, tail_sample_size};
use blocklab::{Fit, Recipe, Weights};

fn build_settings(group_count: usize, sweep_count: usize) -> Settings {
    Settings { iterations: Some(sweep_count), ..settings(ModelKind::Sdrem, group_count, 1) }
}

fn get_membership_r_hat(fit: &Fit) -> f64 {
    let summary = fit.convergence.iter().find(|quantity| quantity.name == "memberships").unwrap();
    assert!(summary.ess.is_some() && summary.tail_ess.is_some(), "{summary:?}");
    summary.r_hat.unwrap()
}

#[test]
fn unconverged_memberships_are_reported_with_their_nodes() {
    let graph =
        drawn(&Design { nodes: 60, groups: Some(2), beta: 0.5, mixed: 0.3, ..communities(1) });
    let converged = fitted(&graph, &settings(ModelKind::Sdrem, 2, 1));
    assert!(get_membership_r_hat(&converged) <= 1.05, "{:?}", converged.convergence);
    assert!(converged.unconverged_nodes.len() <= 3);

    // The paper's sweep needs about N sweeps for one independent draw.
    let paper = Settings { recipe: Recipe::Paper, chains: Some(2), ..build_settings(2, 100) };
    let unconverged = fitted(&graph, &paper);
    assert!(get_membership_r_hat(&unconverged) > 1.2);
    let nodes = &unconverged.unconverged_nodes;
    assert!(nodes.len() > 30 && nodes.is_sorted() && nodes.iter().all(|&node| node < 60));
}

#[test]
fn unconverged_nodes_are_indices_of_the_input_graph() {
    // The first 40 nodes are isolated, and so excluded from the chains.
    let linked =
        drawn(&Design { nodes: 40, groups: Some(2), beta: 0.5, mixed: 0.3, ..communities(1) });
    let graph = from_edges(80, linked.edges.iter().map(|edge| edge.map(|node| node + 40)));
    let nodes = fitted(&graph, &build_settings(2, 20)).unconverged_nodes;
    assert!(!nodes.is_empty() && nodes.iter().all(|node| (40..80).contains(node)), "{nodes:?}");
}

#[test]
fn chains_stuck_at_different_values_have_a_large_r_hat() {
    assert!(rank_r_hat(&[&[1.0; 50], &[0.0; 50]]).unwrap() > 10.0);
    assert_eq!(rank_r_hat(&[&[1.0; 50], &[1.0; 50]]), None);
}

#[test]
fn r_hat_depends_only_on_ranks_at_any_scale() {
    let draw = |index: usize| if index == 0 { 1.0 } else { 1e-15 * ((index * 37) % 101) as f64 };
    let chain = Vec::from_iter((0..200).map(draw));
    assert!(rank_r_hat(&[&chain]).unwrap() < 1.02);
}

#[test]
fn the_tail_sample_size_detects_a_slow_tail() {
    let scattered = Vec::from_iter((0..400).map(|index| f64::from((index * index * 31) % 401)));
    let mut with_excursion = scattered.clone();
    with_excursion[100..120].iter_mut().for_each(|value| *value += 1000.0);
    let [fast, slow] =
        [scattered, with_excursion].map(|chain| tail_sample_size(&[&chain]).unwrap());
    assert!(fast > 200.0 && slow < 50.0, "{fast}, {slow}");
}

#[test]
fn groups_that_differ_only_in_weights_are_kept() {
    for beta in [0.5, 1.0] {
        let design = Design { nodes: 45, groups: Some(3), beta, epsilon: beta, ..communities(1) };
        let graph = drawn(&Design { weight_ratio: Some(4.0), ..design });
        let fit = fitted(&graph, &Settings { pairs: all_pairs(45), ..build_settings(3, 200) });
        let score = ari(&fit.labels, &column(&graph, "group")).unwrap();
        assert!(score > 0.9, "density {beta}: ARI {score}");
        assert_near(
            mean(fit.probabilities.iter().map(|&probability| probability.into())),
            beta,
            0.04,
        );
    }
}

#[test]
fn noise_weights_barely_change_the_memberships() {
    let design = Design { nodes: 90, groups: Some(3), beta: 0.5, mixed: 0.3, ..communities(1) };
    let graph = drawn(&Design { weight_ratio: Some(1.0), ..design });
    let [weighted, binary] = [Weights::Log, Weights::Ignore].map(|weights| {
        fitted(&graph, &Settings { weights: Some(weights), ..build_settings(3, 400) })
    });
    let difference =
        blocklab::analysis::share_error((&weighted.memberships, 3), (&binary.memberships, 3));
    assert!(difference.as_ref().unwrap() < &0.04, "{difference:?}");
}

#[test]
fn a_ring_of_cliques_keeps_its_groups() {
    let cliques = (0..110).flat_map(|j| (j / 5 * 5..j).map(move |i| [i, j]));
    let graph =
        from_edges(110, cliques.chain((0..22).map(|clique| [5 * clique, (5 * clique + 6) % 110])));
    let fit = fitted(&graph, &build_settings(22, 200));
    assert!(ari(&fit.labels, &Vec::from_iter((0..110).map(|node| node / 5))).unwrap() > 0.95);
}
