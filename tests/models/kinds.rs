//! Weights, direction, two modes and features, in every model that takes them.

use crate::*;
use blocklab::analysis::ari;
use blocklab::{Error, Weights};

const BLOCK_MODELS: [ModelKind; 3] = [ModelKind::Sbm, ModelKind::Lpbm, ModelKind::Sdrem];

/// With the number of groups chosen.
fn automatic(graph: &Graph, model: ModelKind) -> Fit {
    fitted(graph, &Settings { groups: None, iterations: Some(200), ..settings(model, 1, 1) })
}

#[track_caller]
fn assert_found(design: &Design) -> Vec<Fit> {
    let (graph, planted) = generate(design).unwrap();
    let check = |model| {
        let fit = automatic(&graph, model);
        let score = ari(&fit.labels, &column(&graph, "group")).unwrap();
        assert!(
            fit.groups == planted.groups && score >= 0.95,
            "{model:?}: {} groups, ARI {score}",
            fit.groups
        );
        assert!(
            is_clear_but_for_convergence(&fit) && !fit.symmetrised,
            "{model:?}: {:?}",
            fit.verdict
        );
        fit
    };
    BLOCK_MODELS.map(check).into()
}

fn weighted(nodes: usize, density: f64, ratio: f64) -> Design {
    Design {
        nodes,
        groups: Some(3),
        beta: density,
        epsilon: density,
        weight_ratio: Some(ratio),
        ..communities(1)
    }
}

#[test]
fn groups_that_differ_only_in_weights_are_found() {
    assert_found(&weighted(200, 0.5, 4.0));
    assert_found(&weighted(90, 1.0, 3.0));
}

#[test]
fn groups_that_differ_only_in_direction_are_found() {
    let block_matrix = Some(vec![vec![0.2, 0.4, 0.0], vec![0.0, 0.2, 0.4], vec![0.4, 0.0, 0.2]]);
    for fit in assert_found(&Design { block_matrix, directed: true, ..communities(1) }) {
        let across = [fit.block_probabilities[1], fit.block_probabilities[3]];
        assert!(across[0].max(across[1]) > 0.3 && across[0].min(across[1]) < 0.05, "{across:?}");
    }
}

#[test]
fn random_weights_and_mutual_ties_make_no_groups() {
    for (seed, density) in [(1, 0.03), (2, 0.1), (3, 0.4), (4, 1.0)] {
        let graph = drawn(&Design { seed: Some(seed), ..weighted(200, density, 1.0) });
        assert_eq!(automatic(&graph, ModelKind::Sbm).groups, 1, "at density {density}");
        let both_ways = graph.edges.iter().flat_map(|&[i, j]| [[i, j], [j, i]]);
        assert_eq!(
            automatic(&Graph { directed: true, ..from_edges(200, both_ways) }, ModelKind::Sbm)
                .groups,
            1
        );
    }
}

#[test]
fn neither_the_unit_nor_a_power_of_the_weights_matters() {
    let graph = drawn(&weighted(60, 0.3, 4.0));
    let changed = |change: fn(f32) -> f32| Graph {
        weights: Some(graph.weights.iter().flatten().map(|&w| change(w)).collect()),
        ..graph.clone()
    };
    for model in BLOCK_MODELS {
        let fit = |graph: &Graph| fitted(graph, &brief(model, 3)).fitted;
        for change in [|w| 1024.0 * w, |w| w * w] {
            assert_eq!(fit(&graph).labels, fit(&changed(change)).labels, "{model:?}");
        }
        let binary = fit(&Graph { weights: None, ..graph.clone() });
        assert!(binary != fit(&graph) && binary == fit(&changed(|_| 7.0)));
        assert!(
            binary
                == fitted(&graph, &Settings { weights: Some(Weights::Ignore), ..brief(model, 3) })
                    .fitted
        );
    }
}

#[test]
fn counts_are_taken_as_they_are_if_they_are_whole() {
    let counts = Settings {
        weights: Some(Weights::Counts),
        degree_correction: Some(false),
        ..settings(ModelKind::Sbm, 1, 1)
    };
    let triangle =
        |weights: [f32; 3]| Graph { weights: Some(weights.into()), ..from_edges(3, all_pairs(3)) };
    assert_near(fitted(&triangle([10.0, 20.0, 60.0]), &counts).block_matrix[0].into(), 30.0, 0.01);
    for weights in [[1.0, 2.0, 2.5], [1.0, 2.0, 1e9], [1.0, 2.0, f32::NAN]] {
        assert!(matches!(
            fit(&triangle(weights), &counts),
            Err(Error::Setting { name: "weights", .. })
        ));
    }
}

#[test]
fn each_side_has_its_own_groups_and_no_pairs_within() {
    let design = Design { groups: Some(3), beta: 0.5, two_mode: true, ..communities(1) };
    let graph = drawn(&design);
    let side = |node: usize| usize::from(graph.modes.as_ref().unwrap()[node]);
    for fit in assert_found(&design) {
        for (node, shares) in fit.membership_rows().enumerate() {
            assert!(
                shares
                    .iter()
                    .zip(&fit.group_modes)
                    .all(|(&share, &mode)| mode == side(node) || share == 0.0)
            );
        }
        assert_eq!(fit.group_modes.iter().sum::<usize>(), 3);
    }
    for model in MODELS {
        let fit = fitted(
            &graph,
            &Settings { holdout: 0.2, iterations: Some(100), ..settings(model, 6, 1) },
        );
        let suggested = &fit.missing_links.pairs;
        assert!(
            suggested.len() > 200
                && suggested.iter().all(|&[i, j]| side(i as usize) != side(j as usize))
        );
        let held_out = fit.held_out.unwrap();
        assert_near((held_out.links + held_out.non_links) as f64, 0.2 * 100.0 * 100.0, 100.0);
        assert!(held_out.fit.auc > 0.8, "{model:?}: {}", held_out.fit.auc);
    }
}

#[test]
fn held_out_weights_change_no_fit() {
    let graph = drawn(&weighted(60, 0.3, 4.0));
    let holding = Settings { holdout: 0.3, ..brief(ModelKind::Lpbm, 3) };
    let mut changed = graph.clone();
    for (&edge, weight) in graph.edges.iter().zip(changed.weights.iter_mut().flatten()) {
        *weight = if crate::held_out::is_held_out(60, edge, &holding) { 1e6 } else { *weight };
    }
    assert!(
        changed != graph && fitted(&changed, &holding).fitted == fitted(&graph, &holding).fitted
    );
}

#[test]
fn features_help_the_autoencoders_or_do_no_harm() {
    let auc = |graph: &Graph, model| {
        fitted(graph, &Settings { holdout: 0.2, ..settings(model, 5, 1) }).auc.unwrap()
    };
    let sparse = drawn(&Design {
        nodes: 1500,
        beta: 0.008,
        epsilon: 0.0002,
        features: 60,
        ..communities(1)
    });
    // These features are of other groups than the edges are.
    let misleading = Graph {
        features: drawn(&Design { features: 60, ..communities(2) }).features,
        ..drawn(&communities(1))
    };
    for model in [ModelKind::Lpbm, ModelKind::Vgae] {
        let gain = |graph: &Graph| {
            auc(graph, model) - auc(&Graph { features: None, ..graph.clone() }, model)
        };
        assert!(
            gain(&sparse) > 0.08 && gain(&misleading) > -0.02,
            "{model:?}: {} and {}",
            gain(&sparse),
            gain(&misleading)
        );
    }
}

#[test]
fn a_small_complete_graph_has_its_groups_in_its_weights() {
    for [heavy, light] in [[0.8, 0.05], [7.0, 6.0]] {
        let graph = from_edges(10, all_pairs(10));
        let weight = |&[i, j]: &Pair| if i % 2 == j % 2 { heavy } else { light };
        let graph = Graph { weights: Some(graph.edges.iter().map(weight).collect()), ..graph };
        for model in [ModelKind::Lpbm, ModelKind::Sdrem, ModelKind::Sbm] {
            let fit = fitted(&graph, &Settings { groups: None, ..settings(model, 1, 1) });
            assert_eq!(fit.groups, 2);
            assert!((0..10).all(|i| (fit.labels[i] == fit.labels[0]) == (i % 2 == 0)));
        }
    }
}
