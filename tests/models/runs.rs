//! A run gives the same numbers however it is watched, and its result holds together.

use crate::*;
use blocklab::{Phase, Run};

fn small() -> Graph {
    drawn(&Design { nodes: 50, groups: Some(3), beta: 0.5, features: 6, ..communities(1) })
}

#[test]
fn looking_changes_nothing() {
    let graph = small();
    for (model, groups) in MODELS.into_iter().flat_map(|model| [(model, None), (model, Some(3))]) {
        let settings = Settings { groups, chains: Some(2), holdout: 0.1, ..brief(model, 3) };
        let mut run = Run::new(&graph, &settings).unwrap();
        run.score_against(column(&graph, "group")).unwrap();
        let mut progress = 0.0;
        while !run.is_done() {
            match run.status().steps % 4 {
                0 => assert_eq!(run.snapshot().labels.len(), 50),
                1 => assert_eq!(run.grid().shared.len(), 2500),
                2 => assert!(run.explain_step().iter().all(|change| change.size.is_finite())),
                _ => {}
            }
            run.step();
            assert!(run.status().progress >= progress);
            progress = run.status().progress;
        }
        assert_eq!((progress, run.status().phase), (1.0, Phase::Summary));
        let mut watched = run.finish();
        for trace in &mut watched.traces {
            assert_eq!(std::mem::take(&mut trace.ari).len(), trace.objective.len());
        }
        assert!(watched == fitted(&graph, &settings), "{model:?}");
    }
}

#[test]
fn a_result_has_the_settings_that_repeat_it() {
    let graph = small();
    for model in MODELS {
        let first = fitted(&graph, &Settings { seed: None, ..brief(model, 3) });
        assert!(first == fitted(&graph, &first.settings), "{:?}", first.settings);
    }
    let [first, second] = [1, 2].map(|seed| fitted(&graph, &settings(ModelKind::Lpbm, 3, seed)));
    assert_ne!(first.memberships, second.memberships);
}

#[test]
fn sdrem_pools_aligned_chains() {
    let graph = small();
    let settings = Settings {
        chains: Some(3),
        layers: Some(4),
        iterations: Some(200),
        ..brief(ModelKind::Sdrem, 3)
    };
    let fit = fitted(&graph, &settings);
    assert!(fit.traces.iter().all(|trace| trace.objective.len() == 200) && fit.traces.len() == 3);
    assert!(fit.agreement.unwrap() > 0.9);
    assert!(
        fit.convergence.iter().all(|quantity| quantity.r_hat.is_some() && quantity.ess.is_some())
    );
    // Chains with different labels would average toward a third each.
    assert!(mean((0..50).map(|i| fit.memberships[3 * i + fit.labels[i] as usize].into())) > 0.85);
    let inside = (0..150).map(|at| {
        fit.lower[at] - 0.01 <= fit.memberships[at] && fit.memberships[at] <= fit.upper[at] + 0.01
    });
    assert!(mean(inside.map(f64::from)) > 0.97);

    assert_eq!((fit.layer_memberships.len(), fit.feature_weights.len()), (4 * 150, 6 * 3));
    assert!(fit.latent_counts.is_sorted(), "counts thin out toward the features");
    let propagation = fit.propagation.as_ref().unwrap();
    assert_eq!(propagation.weights.len(), 3 * (50 + 2 * graph.edges.len()));
}

#[test]
fn deep_lpbm_keeps_its_best_restart() {
    let fit = fitted(&small(), &Settings { chains: Some(4), ..brief(ModelKind::Lpbm, 3) });
    assert_eq!(fit.objective, fit.chain_objectives.iter().copied().fold(f64::MIN, f64::max));
}

#[test]
fn observed_densities_are_counted_from_the_labels() {
    let graph = small();
    let fit = fitted(&graph, &brief(ModelKind::Lpbm, 3));
    for (at, &density) in fit.observed_densities.iter().enumerate() {
        let between = |pair: &Pair| {
            let [a, b] = pair.map(|i| fit.labels[i as usize] as usize);
            at == 3 * a + b || at == 3 * b + a
        };
        let pairs = all_pairs(50).into_iter().filter(between);
        assert_near(
            density.into(),
            mean(pairs.map(|pair| graph.edges.contains(&pair).into())),
            1e-6,
        );
    }
}

#[test]
fn named_edges_go_in_and_rows_and_tables_come_out() {
    let edges = [("oak", "elm"), ("elm", "ash"), ("ash", "elm"), ("ash", "ash")];
    let graph = Graph::from_edges(edges, false);
    assert_eq!(
        (graph.ids.join(" "), &graph.edges[..]),
        ("oak elm ash".into(), &[[0, 1], [1, 2]][..])
    );
    let fit = fitted(&graph, &brief(ModelKind::Lpbm, 2));
    assert_eq!((fit.membership(2), fit.membership(3)), (Some(&fit.memberships[4..]), None));
    let table = blocklab::report::Export::Memberships.write(&graph, &fit, None).unwrap();
    assert!(table.lines().nth(3).unwrap().starts_with("ash,"), "{table}");
}

#[test]
fn progress_rises_evenly_over_the_steps() {
    let graph = drawn(&communities(1));
    for (model, groups) in MODELS.into_iter().flat_map(|model| [(model, None), (model, Some(5))]) {
        let settings = Settings { groups, iterations: Some(100), ..settings(model, 5, 1) };
        let mut run = Run::new(&graph, &settings).unwrap();
        let mut fractions = vec![0.0, run.status().progress];
        while run.step() && run.status().phase != Phase::Summary {
            fractions.push(run.status().progress);
        }
        let is_even = fractions.array_windows().all(|[a, b]| (0.0..0.03).contains(&(b - a)));
        let last = fractions[fractions.len() - 1];
        assert!(is_even && (0.5..=1.0).contains(&last), "{model:?}, {groups:?}: ends at {last}");
    }
}

#[test]
fn a_device_limit_rejects_a_fit_and_is_not_recorded() {
    let limit_to = |bytes| Settings { device_bytes: Some(bytes), ..brief(ModelKind::Lpbm, 3) };
    assert!(fit(&small(), &limit_to(1e3)).unwrap_err().to_string().contains("on this device"));
    assert_eq!(fitted(&small(), &limit_to(1e9)).settings.device_bytes, None);
}
