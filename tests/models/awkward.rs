//! Degenerate graphs and extreme settings give finite results, for every model.

use crate::*;
use blocklab::analysis::Criterion;
use blocklab::graph::Features;
use blocklab::{InitMethod, Recipe, Variant};

/// Every model, recipe, variant and start that needs no features.
fn procedures() -> Vec<Settings> {
    let mut all = Vec::new();
    for model in MODELS {
        let plain = brief(model, 1);
        all.push(Settings { recipe: Recipe::Paper, chains: Some(2), ..plain.clone() });
        all.push(Settings { degree_correction: Some(true), ..plain.clone() });
        all.push(Settings {
            degree_correction: Some(true),
            start: Some(InitMethod::Random),
            iterations: Some(1),
            ..plain.clone()
        });
        all.push(plain);
    }
    for variant in [Variant::Simplified, Variant::Plain, Variant::Inde, Variant::Full] {
        all.push(Settings { variant, ..brief(ModelKind::Sdrem, 1) });
    }
    all.push(Settings {
        encoder: Some(false),
        kl_weight: Some(0.0),
        criterion: Criterion::Icl,
        ..brief(ModelKind::Lpbm, 1)
    });
    all
}

fn assert_finite(name: &str, graph: &Graph, settings: &Settings) {
    println!("{name}: {settings:?}");
    let fit = match fit(graph, settings) {
        Err(error) => return assert!(error.to_string().contains("no edge to fit"), "{error}"),
        Ok(fit) => fit,
    };
    // The debug text reaches every number in the result.
    let text = format!("{fit:?}");
    for word in ["NaN", "inf"] {
        let field = |at: usize| text[..at].rsplit_once(':').unwrap().0.rsplit(' ').next();
        assert_eq!(text.find(word).and_then(field), None, "this field has {word}");
    }
    for row in fit.memberships.chunks(fit.groups) {
        assert_near(row.iter().sum::<f32>().into(), 1.0, 1e-4);
    }
    assert!(fit.missing_links.probabilities.iter().all(|p| (0.0..=1.0).contains(p)));
}

fn assert_all_finite(name: &str, graph: Graph) {
    let nodes = graph.ids.len();
    for (directed, holdout) in [(false, 0.0), (true, 0.0), (false, 0.9), (true, 0.3)] {
        let graph = Graph { directed, ..graph.clone() };
        for groups in [None, Some(1), Some(nodes.min(3)), Some(nodes)] {
            for procedure in procedures() {
                assert_finite(name, &graph, &Settings { groups, holdout, ..procedure });
            }
        }
    }
}

#[test]
fn tiny_graphs() {
    assert_all_finite("two nodes", from_edges(2, [[0, 1]]));
    assert_all_finite(
        "one edge, given three ways",
        from_edges(7, [[0, 1], [1, 0], [0, 1], [3, 3]]),
    );
}

#[test]
fn complete_graphs_and_stars() {
    assert_all_finite("complete", from_edges(11, all_pairs(11)));
    assert_all_finite("star", from_edges(13, (1..13).map(|i| [0, i])));
    assert_all_finite(
        "bipartite",
        from_edges(9, all_pairs(9).into_iter().filter(|[i, j]| *i < 4 && *j >= 4)),
    );
}

#[test]
fn components_and_isolated_nodes() {
    assert_all_finite(
        "triangles",
        from_edges(14, all_pairs(12).into_iter().filter(|[i, j]| i / 3 == j / 3)),
    );
}

#[test]
fn long_runs_with_empty_groups() {
    let star = from_edges(40, (1..30).map(|i| [0, i]));
    for (name, graph) in [("star", star), ("complete", from_edges(12, all_pairs(12)))] {
        for procedure in procedures() {
            assert_finite(
                name,
                &graph,
                &Settings { groups: Some(6), iterations: Some(1500), ..procedure },
            );
        }
    }
}

#[test]
fn extreme_features() {
    let graph =
        drawn(&Design { nodes: 30, groups: Some(2), beta: 0.5, features: 4, ..communities(1) });
    let given = graph.features.clone().unwrap();
    let cycled = |values: &[f32]| Features {
        values: values.iter().copied().cycle().take(given.values.len()).collect(),
        ..given.clone()
    };
    let none = Features { offsets: vec![0; 31], ..Features::default() };
    for features in
        [cycled(&[0.0]), cycled(&[1e15]), cycled(&[1e-40]), cycled(&[1e15, 0.0, 1e-30, 1.0]), none]
    {
        let name = format!("features from {:?}", features.values.first());
        let graph = Graph { features: Some(features), ..graph.clone() };
        for (start, groups) in
            [(None, 2), (Some(InitMethod::Features), 7), (Some(InitMethod::Random), 1)]
        {
            for layers in [1, 3] {
                let settings = Settings {
                    start,
                    layers: Some(layers),
                    iterations: Some(1000),
                    ..brief(ModelKind::Sdrem, groups)
                };
                assert_finite(&name, &graph, &settings);
            }
        }
    }
}

#[test]
fn tiny_graphs_of_every_kind() {
    for kind in 1..8 {
        let graph = drawn(&Design {
            nodes: 7,
            groups: Some(2),
            beta: 0.9,
            directed: kind & 1 > 0,
            two_mode: kind & 2 > 0,
            weight_ratio: (kind & 4 > 0).then_some(5.0),
            ..communities(kind)
        });
        for settings in procedures() {
            for (groups, holdout) in [(None, 0.0), (Some(1), 0.3), (Some(2), 0.0), (Some(7), 0.3)] {
                assert_finite(
                    "a tiny graph",
                    &graph,
                    &Settings { groups, holdout, ..settings.clone() },
                );
            }
        }
    }
}
