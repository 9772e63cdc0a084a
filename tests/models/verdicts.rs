//! The verdict asks whether each group earns its place, beyond the degrees.

use crate::*;
use blocklab::analysis::Level;

fn three(seed: u64) -> Design {
    Design { groups: Some(3), ..communities(seed) }
}

#[test]
fn redundant_groups_are_named() {
    for (structure, mixed) in
        STRUCTURES.into_iter().flat_map(|structure| [(structure, 0.0), (structure, 0.3)])
    {
        let graph = drawn(&Design { structure, mixed, ..three(1) });
        let verdict = fitted(&graph, &settings(ModelKind::Lpbm, 6, 1)).verdict;
        assert!(verdict.level == Level::Weak && verdict.text.ends_with("fit 3."), "{verdict:?}");
        assert!(
            ["link alike", "blends of others", "No node is"]
                .iter()
                .any(|cause| verdict.text.contains(cause))
        );
        assert_eq!(fitted(&graph, &settings(ModelKind::Lpbm, 3, 1)).verdict.level, Level::Clear);
    }
}

#[test]
fn tiers_of_degree_are_not_structure() {
    // The dense graph's hubs link to nearly all, which a product of degrees cannot describe.
    for (beta, groups) in [(0.04, 2), (0.3, 4)] {
        let graph = drawn(&Design { groups: Some(1), beta, tail: Some(2.5), ..communities(1) });
        let plain =
            Settings { degree_correction: Some(false), ..settings(ModelKind::Lpbm, groups, 1) };
        let verdict = fitted(&graph, &plain).verdict;
        assert!(
            verdict.title == "Only tiers of degree" && verdict.text.contains("degree correction"),
            "{verdict:?}"
        );
    }
}

#[test]
fn isolated_nodes_change_nothing() {
    let graph = drawn(&three(1));
    let padded = from_edges(2200, graph.edges.clone());
    for (model, groups) in
        [(ModelKind::Lpbm, None), (ModelKind::Sbm, None), (ModelKind::Sdrem, Some(3))]
    {
        let settings = Settings { groups, iterations: Some(100), ..settings(model, 3, 1) };
        let [alone, among] = [&graph, &padded].map(|graph| fitted(graph, &settings));
        assert!(among.groups == 3 && is_clear_but_for_convergence(&among), "{:?}", among.verdict);
        assert_near(among.verdict.gain, alone.verdict.gain, 1.0);
    }
}

#[test]
fn advice_leads_to_a_fit_that_is_accepted() {
    let graph = drawn(&Design { groups: Some(12), nodes: 300, tail: Some(2.5), ..communities(1) });
    let verdict = fitted(&graph, &settings(ModelKind::Sbm, 20, 1)).verdict;
    assert!(verdict.text.ends_with(&format!("fit {}.", verdict.supported_count)), "{verdict:?}");
    let next = fitted(&graph, &settings(ModelKind::Sbm, verdict.supported_count, 1)).verdict;
    assert_eq!(next.level, Level::Clear, "{next:?}");
}

#[test]
fn a_coarser_level_can_still_have_too_many_groups() {
    let graph = drawn(&three(1));
    let six = fitted(&graph, &settings(ModelKind::Sbm, 6, 1));
    let titles = [4, 3].map(|count| blocklab::coarsen(&graph, &six, count).unwrap().verdict.title);
    assert_eq!(titles, ["Too many groups", "Clear structure"]);
}

#[test]
fn advice_fits_the_model_in_two_sentences() {
    let tailed = drawn(&Design { groups: Some(1), beta: 0.1, tail: Some(2.5), ..communities(1) });
    for graph in [tailed, drawn(&design(Structure::Disassortative, 0.3, 1))] {
        for (model, group_count) in MODELS.into_iter().flat_map(|model| [(model, 2), (model, 8)]) {
            let text = fitted(&graph, &brief(model, group_count)).verdict.text;
            assert!(text.matches(". ").count() <= 1 && !text.contains("fewer"), "{text}");
            assert!(model != ModelKind::Vgae || !text.contains("degree correction"), "{text}");
        }
    }
}
