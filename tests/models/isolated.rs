//! Graphs in which most nodes have no edge.

use super::*;
use blocklab::{Run, coarsen, report::Export};

const SPREAD: usize = 5;

/// With node i moved to `SPREAD` times i, and isolated nodes of its side between.
fn padded(graph: &Graph) -> Graph {
    let edges = graph.edges.iter().map(|edge| edge.map(|i| i * SPREAD as u32));
    let modes = graph.modes.as_ref().map(|modes| modes.iter().flat_map(|&mode| [mode; SPREAD]));
    Graph {
        modes: modes.map(Iterator::collect),
        directed: graph.directed,
        ..from_edges(graph.ids.len() * SPREAD, edges)
    }
}

#[test]
fn the_linked_nodes_get_the_fit_that_they_would_alone() {
    let directed = Design { directed: true, ..communities(2) };
    for graph in [communities(1), directed].map(|design| drawn(&design)) {
        let whole = padded(&graph);
        for model in [ModelKind::Lpbm, ModelKind::Sdrem, ModelKind::Sbm] {
            let settings = Settings { groups: None, ..brief(model, 5) };
            let alone = fitted(&graph, &settings);
            let among = fitted(&whole, &Settings { pairs: vec![[0, 5], [0, 1]], ..settings });
            assert!(among.membership_rows().step_by(SPREAD).eq(alone.membership_rows()));
            assert_eq!(among.verdict, alone.verdict);
            assert_eq!(among.sizes.iter().sum::<usize>(), 1000);
            assert!(among.notes[0].starts_with("The 800 nodes with no edge"));

            let spread = alone.missing_links.pairs.iter().map(|pair| pair.map(|i| 5 * i));
            assert!(spread.eq(among.missing_links.pairs.iter().copied()));
            assert_eq!(among.probabilities[0], alone.link_probabilities(&[[0, 1]]).unwrap()[0]);
            assert!((1e-9..1e-4).contains(&among.probabilities[1]));
            let [fine, coarse] = [(&graph, &alone), (&whole, &among)]
                .map(|(graph, fit)| coarsen(graph, fit, 2).unwrap().fitted.observed_densities);
            assert_eq!(fine, coarse);
            for kind in Export::available(&among) {
                assert!(!kind.write(&whole, &among, None).unwrap().contains("NaN"), "{kind:?}");
            }
        }
    }
}

#[test]
fn an_isolated_node_may_be_in_any_group_of_its_side() {
    let graph = drawn(&Design { two_mode: true, groups: Some(2), ..communities(1) });
    let whole = padded(&graph);
    let fit = fitted(&whole, &settings(ModelKind::Lpbm, 4, 1));
    for node in [1, 999] {
        let side = usize::from(whole.modes.as_ref().unwrap()[node]);
        for (k, at) in (4 * node..4 * node + 4).enumerate() {
            let (share, width) = (fit.memberships[at], fit.upper[at] - fit.lower[at]);
            if fit.group_modes[k] == side {
                assert!((0.3..0.7).contains(&share) && width > 0.8, "{share} within {width}");
            } else {
                assert_eq!([share, width], [0.0; 2]);
            }
        }
    }
}

#[test]
fn a_running_fit_shows_and_scores_every_node() {
    let whole = padded(&drawn(&communities(1)));
    let mut run = Run::new(&whole, &brief(ModelKind::Lpbm, 5)).unwrap();
    run.score_against((0..1000).map(|i| i % 2).collect()).unwrap();
    while run.status().iteration < 3 {
        assert_eq!(run.snapshot().labels.len(), 1000);
        run.step();
    }
    assert_eq!(run.snapshot().variances.len(), 1000);
    assert_eq!(run.grid().nodes.last(), Some(&995));
    assert_eq!(run.traces()[0].ari.len(), 3);
}
