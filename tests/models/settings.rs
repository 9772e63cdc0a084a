//! Bad settings are refused with a message that names them.

use crate::*;
use blocklab::graph::Features;
use blocklab::{Error, InitMethod, Result, Variant};

/// A setting, and a way to spoil it.
type Case<T> = (&'static str, fn(&mut T));

#[track_caller]
fn assert_names<T>(setting: &str, outcome: Result<T>) {
    let Err(Error::Setting { name, message }) = outcome else { panic!("{setting} was accepted") };
    assert!(name == setting && message.contains(setting), "{name}: {message}");
}

#[test]
fn of_a_design() {
    let cases: [Case<Design>; 14] = [
        ("nodes", |design| design.nodes = 1),
        ("nodes", |design| design.nodes = 500_000),
        ("groups", |design| design.groups = Some(0)),
        ("groups", |design| design.groups = Some(201)),
        ("beta", |design| design.beta = 1.5),
        ("beta", |design| design.beta = f64::NAN),
        ("epsilon", |design| design.epsilon = -0.1),
        ("zeta", |design| design.zeta = 2.0),
        ("mixed", |design| design.mixed = f64::INFINITY),
        ("tail", |design| design.tail = Some(1.0)),
        ("features", |design| design.features = usize::MAX),
        ("sizes", |design| design.sizes = Some(vec![1.0, 0.0])),
        ("blockMatrix", |design| design.block_matrix = Some(vec![vec![0.1, 0.2]])),
        ("blockMatrix", |design| design.block_matrix = Some(vec![vec![0.1, 0.2], vec![0.3, 0.4]])),
    ];
    for (name, spoil) in cases {
        let mut design = communities(1);
        spoil(&mut design);
        assert_names(name, generate(&design));
    }
}

#[test]
fn of_a_fit() {
    let cases: [Case<Settings>; 13] = [
        ("groups", |settings| settings.groups = Some(0)),
        ("groups", |settings| settings.groups = Some(4)),
        ("candidates", |settings| settings.candidates = Some(vec![])),
        ("candidates", |settings| settings.candidates = Some(vec![2, 9])),
        ("iterations", |settings| settings.iterations = Some(0)),
        ("chains", |settings| settings.chains = Some(0)),
        ("layers", |settings| (settings.model, settings.layers) = (ModelKind::Sdrem, Some(11))),
        ("klWeight", |settings| settings.kl_weight = Some(f64::NAN)),
        ("holdout", |settings| settings.holdout = 0.15),
        ("holdout", |settings| settings.holdout = 1.0),
        ("holdout", |settings| settings.holdout = f64::NAN),
        ("pairs", |settings| settings.pairs = vec![[0, 3]]),
        ("start", |settings| settings.start = Some(InitMethod::Features)),
    ];
    for (name, spoil) in cases {
        let mut settings = Settings::default();
        spoil(&mut settings);
        assert_names(name, fit(&from_edges(3, [[0, 1], [1, 2]]), &settings));
    }
}

#[test]
fn of_a_graph() {
    for edges in [vec![], vec![[1, 1]], vec![[0, 2]]] {
        assert_names("edges", fit(&from_edges(2, edges), &Settings::default()));
    }
    for (offsets, column, value) in
        [([0, 1, 1], 0, -1.0), ([0, 1, 1], 0, f32::NAN), ([0, 1, 1], 1, 1.0), ([0, 2, 1], 0, 1.0)]
    {
        let features = Features {
            names: vec!["age".into()],
            offsets: offsets.into(),
            columns: vec![column],
            values: vec![value],
        };
        assert_names(
            "features",
            fit(
                &Graph { features: Some(features), ..from_edges(2, [[0, 1]]) },
                &Settings::default(),
            ),
        );
    }
}

#[test]
fn of_a_job_too_large() {
    let full = Settings { variant: Variant::Full, ..brief(ModelKind::Sdrem, 2) };
    assert_names("variant", fit(&from_edges(5000, [[0, 1]]), &full));
    assert_names("groups", fit(&from_edges(500_000, [[0, 1]]), &brief(ModelKind::Sdrem, 100)));
}

#[test]
fn those_of_other_models_are_ignored_and_not_recorded() {
    let graph =
        drawn(&Design { nodes: 30, groups: Some(2), weight_ratio: Some(3.0), ..communities(1) });
    let cases: [Case<Settings>; 9] = [
        ("weights", |settings| settings.weights = Some(blocklab::Weights::Ignore)),
        ("recipe", |settings| settings.recipe = blocklab::Recipe::Paper),
        ("start", |settings| settings.start = Some(InitMethod::Features)),
        ("degreeCorrection", |settings| settings.degree_correction = Some(true)),
        ("iterations", |settings| settings.iterations = Some(0)),
        ("layers", |settings| settings.layers = Some(99)),
        ("variant", |settings| settings.variant = Variant::Full),
        ("encoder", |settings| settings.encoder = Some(false)),
        ("klWeight", |settings| settings.kl_weight = Some(-1.0)),
    ];
    for &model in ModelKind::ALL {
        for (name, change) in cases {
            let mut changed = brief(model, 2);
            change(&mut changed);
            let same = fit(&graph, &changed) == fit(&graph, &brief(model, 2));
            assert_eq!(same, !model.description().settings.contains(&name), "{model:?} {name}");
        }
    }
}
