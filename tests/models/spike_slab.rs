//! Deep LPBM's default fit keeps its initial groups, and tells pure, mixed and uncertain nodes apart.

use crate::*;
use blocklab::analysis::{ari, share_error};
use blocklab::{Recipe, Weights, coarsen, portray};

fn compute_mixed_fraction(fit: &Fit) -> f64 {
    mean(fit.mixed_probabilities.iter().copied().map(f64::from))
}

fn design_halves(seed: u64) -> Design {
    Design { groups: Some(3), mixed: 0.3, ..communities(seed) }
}

#[test]
fn moderate_signal_keeps_the_initial_groups_and_has_no_mixed_nodes() {
    for (nodes, groups, beta, epsilon) in [(600, 6, 0.5, 0.3), (400, 4, 0.2, 0.08)] {
        let graph = drawn(&Design { nodes, groups: Some(groups), beta, epsilon, ..communities(1) });
        let [fit, baseline] = [ModelKind::Lpbm, ModelKind::Sbm]
            .map(|model| fitted(&graph, &settings(model, groups, 1)));
        let score = |fit: &Fit| ari(&fit.labels, &column(&graph, "group")).unwrap();
        assert!(score(&baseline) > 0.9 && score(&fit) > score(&baseline) - 0.05);
        assert!(compute_mixed_fraction(&fit) < 0.07);
        let reaches_one =
            fit.labels.iter().enumerate().map(|(i, &k)| fit.upper[i * groups + k as usize] == 1.0);
        assert!(mean(reaches_one.map(f64::from)) > 0.95);
    }
}

#[test]
fn the_mixed_fraction_is_estimated_and_the_elbo_climbs() {
    for structure in STRUCTURES {
        let fractions = [1, 2, 3].map(|seed| {
            let fit = fitted(
                &drawn(&Design { structure, ..design_halves(seed) }),
                &settings(ModelKind::Lpbm, 3, seed),
            );
            let means = Vec::from_iter(
                fit.traces[0].objective.chunks(10).map(|epochs| mean(epochs.to_vec())),
            );
            let gain = means[means.len() - 1] - means[0];
            assert!(
                means.array_windows().all(|[earlier, later]| earlier - later < 0.2 * gain),
                "{means:?}"
            );
            compute_mixed_fraction(&fit)
        });
        assert_near(mean(fractions), 0.3, 0.07);
    }
}

#[test]
fn an_uncertain_node_is_not_between_groups() {
    let graph =
        drawn(&Design { nodes: 300, groups: Some(3), beta: 0.12, epsilon: 0.04, ..communities(1) });
    let fit = fitted(&graph, &settings(ModelKind::Lpbm, 3, 1));
    let uncertain =
        fit.membership_rows().filter(|row| row.iter().all(|&membership| membership < 0.8));
    assert!(uncertain.count() > 12);
    assert_eq!(portray(&graph, &fit.settings, &fit, &fit.lower, &[]).unwrap().bridges, [0; 0]);
}

#[test]
fn mixed_probabilities_cover_isolated_nodes_and_follow_a_coarser_level() {
    let mut graph = drawn(&design_halves(1));
    graph.ids.extend((0..100).map(|index| format!("isolated {index}")));
    graph.attributes.clear();
    let fit = fitted(&graph, &settings(ModelKind::Lpbm, 3, 1));
    assert_eq!(fit.mixed_probabilities.len(), 300);
    assert_near(fit.mixed_probabilities[299].into(), compute_mixed_fraction(&fit), 1e-3);

    // A third of the halves are in the two groups that join.
    let fractions = [2, 1]
        .map(|group_count| compute_mixed_fraction(&coarsen(&graph, &fit, group_count).unwrap()));
    assert_near(fractions[0] / compute_mixed_fraction(&fit), 0.7, 0.15);
    assert_eq!(fractions[1], 0.0);

    let paper = Settings { recipe: Recipe::Paper, chains: Some(1), ..brief(ModelKind::Lpbm, 3) };
    for settings in [paper, brief(ModelKind::Sbm, 3)] {
        assert!(fitted(&graph, &settings).mixed_probabilities.is_empty());
    }
}

#[test]
fn weights_alone_give_groups_and_noise_weights_cost_little() {
    let measure_error = |design: &Design, weights| {
        let (graph, planted) = generate(design).unwrap();
        let fit =
            fitted(&graph, &Settings { weights: Some(weights), ..settings(ModelKind::Lpbm, 3, 1) });
        share_error((&planted.memberships, 3), (&fit.memberships, 3)).unwrap()
    };
    let noise = Design { weight_ratio: Some(1.0), ..design_halves(1) };
    assert!(measure_error(&noise, Weights::Log) < 1.05 * measure_error(&noise, Weights::Ignore));
    let informative = Design { epsilon: 0.3, weight_ratio: Some(5.0), mixed: 0.0, ..noise };
    assert!(measure_error(&informative, Weights::Log) < 0.05);
}

#[test]
fn link_probabilities_are_calibrated_under_degree_tails() {
    let graph = drawn(&Design { nodes: 500, groups: Some(3), tail: Some(2.5), ..communities(1) });
    let (pairs, edges) =
        (all_pairs(500), std::collections::HashSet::<&Pair>::from_iter(&graph.edges));
    for model in [ModelKind::Lpbm, ModelKind::Sbm] {
        let probabilities =
            fitted(&graph, &settings(model, 3, 1)).link_probabilities(&pairs).unwrap();
        for &[lower, upper] in [0.03, 0.1, 0.3, 0.6, 1.1].array_windows() {
            let bin = pairs.iter().zip(&probabilities).filter(|(_, p)| (lower..upper).contains(*p));
            let observed = mean(bin.clone().map(|(pair, _)| edges.contains(pair).into()));
            assert_near(observed / mean(bin.map(|(_, &p)| p.into())), 1.0, 0.15);
        }
    }
}
