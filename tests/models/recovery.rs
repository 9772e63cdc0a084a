//! With default settings the models find what was planted, and nothing where nothing was.

use crate::*;
use blocklab::analysis::{Criterion, Level, ari};
use blocklab::{InitMethod, Recipe, choose_groups};

fn recovered(design: &Design, settings: &Settings) -> (f64, Fit) {
    let graph = drawn(design);
    let fit = fitted(&graph, settings);
    (ari(&fit.labels, &column(&graph, "group")).unwrap(), fit)
}

fn assert_benchmarks(model: ModelKind, graphs: u64, beta: f64, least: [f64; 3]) {
    // A default SDREM run goes on for the sake of its intervals, long after the labels are settled.
    let iterations = (model == ModelKind::Sdrem).then_some(500);
    for (structure, least) in STRUCTURES.into_iter().zip(least) {
        let score = mean((1..=graphs).map(|seed| {
            let (score, fit) = recovered(
                &design(structure, beta, seed),
                &Settings { iterations, ..settings(model, 5, seed) },
            );
            assert!(beta < 0.3 || is_clear_but_for_convergence(&fit), "{:?}", fit.verdict);
            score
        }));
        assert!(score >= least, "{model:?} has ARI {score} on {structure:?} at {beta}");
    }
}

#[test]
fn deep_lpbm_recovers_the_benchmarks() {
    assert_benchmarks(ModelKind::Lpbm, 10, 0.3, [0.99; 3]);
    assert_benchmarks(ModelKind::Lpbm, 10, 0.2, [0.98, 0.95, 0.98]);
}

#[test]
fn sdrem_recovers_the_benchmarks() {
    assert_benchmarks(ModelKind::Sdrem, 3, 0.3, [0.99; 3]);
    assert_benchmarks(ModelKind::Sdrem, 3, 0.2, [0.96, 0.90, 0.96]);
}

#[test]
fn the_other_recipes_recover_communities() {
    let lpbm = settings(ModelKind::Lpbm, 5, 1);
    for settings in [
        Settings { recipe: Recipe::Paper, chains: Some(2), ..lpbm.clone() },
        Settings { encoder: Some(false), ..lpbm },
        settings(ModelKind::Vgae, 5, 1),
    ] {
        assert!(recovered(&communities(1), &settings).0 > 0.97, "{settings:?}");
    }
}

#[test]
fn sdrem_tells_the_two_directions_apart() {
    let block_matrix = Some(vec![vec![0.3, 0.2], vec![0.01, 0.1]]);
    let design = Design { nodes: 100, block_matrix, directed: true, ..communities(1) };
    let pairs = vec![[0, 1], [1, 0]];
    let (score, fit) = recovered(&design, &settings(ModelKind::Sdrem, 2, 1));
    let across = [fit.block_probabilities[1], fit.block_probabilities[2]];
    assert!(score > 0.9 && !fit.symmetrised);
    assert!(across[0].max(across[1]) > 5.0 * across[0].min(across[1]), "{across:?}");

    let (_, fit) = recovered(&design, &Settings { pairs, ..brief(ModelKind::Vgae, 2) });
    assert!(fit.symmetrised && fit.notes[0].contains("symmetrised"));
    assert_near(fit.probabilities[0].into(), fit.probabilities[1].into(), 1e-6);
}

#[test]
fn degrees_are_corrected_for_only_when_they_vary_within_groups() {
    let tailed =
        Design { nodes: 400, groups: Some(2), beta: 0.06, tail: Some(2.3), ..communities(1) };
    let (score, fit) = recovered(&tailed, &settings(ModelKind::Lpbm, 2, 1));
    assert!(fit.degree_correction && score > 0.7, "ARI {score}");
    for structure in STRUCTURES {
        let mixed = Design { mixed: 0.3, ..design(structure, 0.3, 1) };
        assert!(!recovered(&mixed, &settings(ModelKind::Sbm, 5, 1)).1.degree_correction);
    }
}

#[test]
fn features_are_started_from_only_when_they_predict_better() {
    let sparse =
        Design { nodes: 1500, beta: 0.008, epsilon: 0.0002, features: 60, ..communities(1) };
    let (score, fit) = recovered(&sparse, &brief(ModelKind::Sdrem, 5));
    assert!(fit.start == InitMethod::Features && score > 0.8, "{:?}, ARI {score}", fit.start);
    let opposed = Design { features: 10, ..design(Structure::Disassortative, 0.3, 1) };
    assert_eq!(recovered(&opposed, &brief(ModelKind::Sdrem, 5)).1.start, InitMethod::Spectral);
}

#[test]
fn the_number_of_groups_is_found() {
    let candidates = Some(vec![2, 3, 4, 5, 6, 10, 16]);
    let settings = Settings { candidates, seed: Some(1), ..Settings::default() };
    for (beta, least) in [(0.3, 29), (0.2, 28)] {
        let designs =
            (1..=10).flat_map(|seed| STRUCTURES.map(|structure| design(structure, beta, seed)));
        let right = designs
            .filter(|design| choose_groups(&drawn(design), &settings, drop).unwrap().best == 5);
        assert!(right.count() >= least, "at beta {beta}");
    }
    let many = Design { nodes: 600, groups: Some(14), ..communities(1) };
    let searched = Settings { groups: None, ..brief(ModelKind::Sbm, 1) };
    assert_eq!(recovered(&many, &searched).1.groups, 14);
}

#[test]
fn a_large_dense_graph_gets_no_spare_group() {
    let settings = Settings { candidates: Some(vec![5, 6]), ..brief(ModelKind::Sbm, 1) };
    for seed in 1..=3 {
        let graph = drawn(&Design { nodes: 2000, ..communities(seed) });
        assert_eq!(choose_groups(&graph, &settings, drop).unwrap().best, 5);
    }
}

#[test]
fn aic_finds_the_groups_and_bic_too_few() {
    let candidates = Some(vec![2, 5, 10]);
    let settings =
        Settings { candidates, criterion: Criterion::Aic, seed: Some(1), ..Settings::default() };
    let selection = choose_groups(&drawn(&communities(1)), &settings, drop).unwrap();
    assert_eq!(selection.best, 5);
    assert!(selection.scores[0].bic.unwrap() > selection.scores[1].bic.unwrap());
}

#[test]
fn random_graphs_have_no_structure() {
    let mut single = 0;
    for seed in 1..=20 {
        let graph =
            drawn(&Design { groups: Some(1), beta: 0.01 * seed as f64, ..communities(seed) });
        let forced = settings(ModelKind::Lpbm, 5, seed);
        assert_eq!(fitted(&graph, &forced).verdict.level, Level::None);
        single += usize::from(choose_groups(&graph, &forced, drop).unwrap().best == 1);
    }
    assert!(single >= 19);
}

#[test]
fn half_and_half_nodes_are_the_most_mixed() {
    let auc = mean((1..=5).map(|seed| {
        let graph = drawn(&Design { mixed: 0.3, ..communities(seed) });
        let (fit, mixed) =
            (fitted(&graph, &settings(ModelKind::Lpbm, 5, seed)), column(&graph, "mixed"));
        let purity = |i: usize| fit.memberships[5 * i + fit.labels[i] as usize];
        let of_kind = |kind| Vec::from_iter((0..200).filter(|&i| mixed[i] == kind).map(purity));
        let pure = of_kind(0);
        mean(of_kind(1).iter().flat_map(|half| pure.iter().map(move |pure| f64::from(half < pure))))
    }));
    assert!(auc >= 0.95, "AUC {auc}");
}

#[test]
fn labels_near_chance_are_not_called_structure() {
    // A dot product cannot say that like avoids like, although the block model could from there.
    for seed in 1..=5 {
        let design = Design { groups: Some(4), ..design(Structure::Disassortative, 0.3, seed) };
        let (score, fit) = recovered(&design, &settings(ModelKind::Vgae, 4, seed));
        assert!(score < 0.25 && fit.verdict.level == Level::None, "{score} {:?}", fit.verdict);
    }
}
