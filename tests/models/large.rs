//! Graphs of some thousands of nodes.

use super::*;
use blocklab::analysis::{ari, share_error};

fn large(structure: Structure, groups: usize, seed: u64) -> Design {
    let design = design(structure, 0.04, seed);
    Design { nodes: 2400, groups: Some(groups), epsilon: 0.001, ..design }
}

#[test]
fn the_search_finds_every_kind_of_structure() {
    let plain = large(Structure::Communities, 5, 4);
    let others = [
        Design { directed: true, ..plain.clone() },
        Design { tail: Some(2.5), ..plain.clone() },
        Design { groups: Some(36), beta: 0.3, ..plain },
    ];
    for design in STRUCTURES.map(|structure| large(structure, 4, 3)).into_iter().chain(others) {
        let graph = drawn(&design);
        let fit = fitted(&graph, &Settings { groups: None, ..settings(ModelKind::Sbm, 1, 1) });
        assert_eq!(Some(fit.groups), design.groups, "{design:?}");
        assert!(ari(&fit.labels, &column(&graph, "group")).unwrap() > 0.93, "{design:?}");
    }
}

#[test]
fn the_default_run_has_converged_and_is_reproducible() {
    let (graph, planted) =
        generate(&Design { mixed: 0.3, ..large(Structure::Communities, 3, 5) }).unwrap();
    let default = fitted(&graph, &settings(ModelKind::Lpbm, 3, 1));
    assert_eq!(default.settings.iterations, Some(150));
    assert_eq!(fitted(&graph, &default.settings).memberships, default.memberships);
    let longer = fitted(&graph, &Settings { iterations: Some(600), ..default.settings.clone() });
    let error = |fit: &Fit| share_error((&fit.memberships, 3), (&planted.memberships, 3)).unwrap();
    assert_near(error(&default), error(&longer), 0.005);
}
