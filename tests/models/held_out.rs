//! Held-out pairs are missing, and not zero; and link prediction is right.

use crate::*;
use blocklab::analysis::ari;
use blocklab::{InitMethod, Recipe};
use std::collections::HashSet;

/// Whether `settings` holds out the pair: a lone edge there leaves nothing to fit.
pub fn is_held_out(nodes: usize, pair: Pair, settings: &Settings) -> bool {
    let lone = Settings {
        groups: Some(1),
        start: Some(InitMethod::Random),
        model: ModelKind::Sbm,
        ..settings.clone()
    };
    fit(&from_edges(nodes, [pair]), &lone).is_err_and(|error| error.to_string().contains("holdout"))
}

#[test]
fn their_values_do_not_change_any_fit() {
    const NODES: usize = 60;
    let holding = Settings { holdout: 0.3, pairs: all_pairs(NODES), ..brief(ModelKind::Sbm, 3) };
    let held: HashSet<Pair> =
        all_pairs(NODES).into_iter().filter(|&pair| is_held_out(NODES, pair, &holding)).collect();
    assert_near(held.len() as f64 / holding.pairs.len() as f64, 0.3, 0.02);

    for directed in [false, true] {
        let graph = drawn(&Design {
            nodes: NODES,
            groups: Some(3),
            beta: 0.5,
            features: 6,
            directed,
            ..communities(1)
        });
        let mut flipped = graph.clone();
        flipped.edges.retain(|&[i, j]| !held.contains(&[i.min(j), i.max(j)]));
        flipped.edges.extend(held.iter().filter(|pair| !graph.edges.contains(pair)));
        for (model, recipe) in
            MODELS.into_iter().flat_map(|model| [(model, Recipe::Tuned), (model, Recipe::Paper)])
        {
            for (groups, degree_correction) in [(None, None), (Some(3), Some(true))] {
                let settings = Settings {
                    model,
                    recipe,
                    groups,
                    degree_correction,
                    chains: Some(2),
                    ..holding.clone()
                };
                let [first, second] = [&graph, &flipped].map(|graph| fitted(graph, &settings));
                assert!(first.fitted == second.fitted, "{model:?} {recipe:?}");
                assert!(
                    first.probabilities == second.probabilities && first.traces == second.traces
                );
                assert_ne!(first.auc, second.auc);
            }
        }
    }
}

#[test]
fn the_groups_are_unrelated_to_the_folds() {
    let holding =
        Settings { holdout: 0.5, iterations: Some(100), ..settings(ModelKind::Sbm, 5, 1) };
    // Nodes of one fold are held out with the same others.
    let fold_of = |i| {
        (0..24).fold(0, |bits, other| 2 * bits + u32::from(is_held_out(300, [other, i], &holding)))
    };
    let folds: Vec<u32> = (24..300).map(fold_of).collect();
    assert_eq!(HashSet::<&u32>::from_iter(&folds).len(), 10);
    for model in MODELS {
        // Read as zeros, the folds outweigh disassortative groups. VGAE cannot see those at all.
        let structure = STRUCTURES[usize::from(model != ModelKind::Vgae)];
        let graph = drawn(&Design { nodes: 300, ..design(structure, 0.4, 1) });
        let fit = fitted(&graph, &Settings { model, ..holding.clone() });
        assert_near(ari(&fit.labels[24..], &folds).unwrap(), 0.0, 0.02);
        assert!(
            ari(&fit.labels, &column(&graph, "group")).unwrap()
                > if model == ModelKind::Vgae { 0.5 } else { 0.95 },
            "{model:?}"
        );
    }
}

#[test]
fn every_model_predicts_about_as_well_as_the_truth() {
    let graph = drawn(&Design { nodes: 300, ..communities(2) });
    let mut tested = HashSet::new();
    for model in MODELS {
        let scores = fitted(
            &graph,
            &Settings { holdout: 0.2, iterations: Some(300), ..settings(model, 5, 1) },
        )
        .held_out
        .unwrap();
        // The planted probabilities give AUC 0.866 and log loss 0.167.
        assert_near(scores.fit.auc, 0.866, 0.03);
        assert_near(
            scores.fit.log_loss.unwrap(),
            0.167,
            if model == ModelKind::Vgae { 0.06 } else { 0.015 },
        );
        assert!(scores.common_neighbours.auc > 0.7);
        tested.insert((scores.links, scores.non_links, scores.common_neighbours.auc.to_bits()));
    }
    assert_eq!(tested.len(), 1, "the models were tested on different pairs");
}

/// The absent pairs' probabilities, from the likeliest down.
fn by_brute_force(graph: &Graph, fit: &Fit) -> Vec<(Pair, f32)> {
    let mut absent = all_pairs(graph.ids.len());
    absent.retain(|pair| graph.edges.binary_search(pair).is_err());
    let mut ranked =
        Vec::from_iter(absent.iter().copied().zip(fit.link_probabilities(&absent).unwrap()));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

#[test]
fn missing_links_match_brute_force() {
    for (nodes, structure) in
        [30, 300].into_iter().flat_map(|nodes| STRUCTURES.map(|structure| (nodes, structure)))
    {
        let graph =
            drawn(&Design { nodes, groups: Some(3), tail: Some(3.0), ..design(structure, 0.3, 3) });
        let settings = Settings {
            holdout: 0.1,
            degree_correction: Some(true),
            ..settings(ModelKind::Lpbm, 3, 1)
        };
        let fit = fitted(&graph, &settings);
        let (listed, exact) = (&fit.missing_links, by_brute_force(&graph, &fit));
        assert!(listed.pairs.iter().all(|pair| pair[0] < pair[1] && !graph.edges.contains(pair)));
        assert_eq!(listed.probabilities, fit.link_probabilities(&listed.pairs).unwrap());
        assert!(listed.probabilities.is_sorted_by(|a, b| a >= b));
        assert_eq!(listed.pairs[0], exact[0].0);
        // Each node's best listed link, against its best of all.
        let shares = (0..nodes as u32).filter_map(|i| {
            let best = exact.iter().find(|(pair, _)| pair.contains(&i))?.1;
            let at = listed.pairs.iter().position(|pair| pair.contains(&i)).unwrap();
            Some(f64::from(listed.probabilities[at] / best))
        });
        assert_near(mean(shares), 1.0, if nodes == 30 { 1e-6 } else { 0.01 });
    }
}
