//! Generated graphs follow their designs.

use crate::*;
use blocklab::analysis::detectability_threshold;
use blocklab::graph::layout;
use std::collections::HashSet;

/// Between each two kinds of node, the edges must be as many as the planted memberships imply.
fn assert_densities(design: &Design, block: impl Fn(usize, usize) -> f64) {
    let (graph, planted) = generate(design).unwrap();
    let (groups, edges) = (planted.groups, HashSet::<&Pair>::from_iter(&graph.edges));
    assert_eq!(edges.len(), graph.edges.len(), "an edge is repeated");
    assert!(graph.edges.iter().all(|[i, j]| i < j || design.directed && i > j));
    let labels = column(&graph, "group");
    let share = |i: u32, k: usize| f64::from(planted.memberships[i as usize * groups + k]);
    let mut cells = vec![[0.0; 3]; groups * groups];
    let reversed =
        all_pairs(design.nodes).into_iter().map(|[i, j]| [j, i]).filter(|_| design.directed);
    for [i, j] in all_pairs(design.nodes).into_iter().chain(reversed) {
        let term = |at: usize| {
            share(i, at / groups) * block(at / groups, at % groups) * share(j, at % groups)
        };
        let chance: f64 = (0..groups * groups).map(term).sum();
        let [seen, due, variance] =
            &mut cells[labels[i as usize] as usize * groups + labels[j as usize] as usize];
        *seen += f64::from(edges.contains(&[i, j]));
        *due += chance;
        *variance += chance * (1.0 - chance);
    }
    cells
        .iter()
        .for_each(|&[seen, due, variance]| assert_near(seen, due, 4.5 * variance.sqrt() + 1e-3));
}

fn high_if(high: bool) -> f64 {
    if high { 0.3 } else { 0.01 }
}

#[test]
fn the_three_structures_have_their_densities() {
    let large = |structure| Design { nodes: 600, ..design(structure, 0.3, 1) };
    assert_densities(&large(Structure::Communities), |a, b| high_if(a == b));
    assert_densities(&large(Structure::Disassortative), |a, b| high_if(a != b));
    assert_densities(&large(Structure::Hub), |a, b| high_if(a == b || a == 0 || b == 0));
}

#[test]
fn a_directed_block_matrix_is_followed_to_its_extremes() {
    let blocks = [[0.2, 1.0, 0.0], [0.0, 0.05, 0.6], [0.1, 0.0, 0.9]];
    let block_matrix = Some(blocks.map(Vec::from).into());
    assert_densities(&Design { block_matrix, directed: true, ..communities(2) }, |a, b| {
        blocks[a][b]
    });
}

#[test]
fn zeta_spreads_every_membership() {
    let design = Design { nodes: 500, zeta: 0.6, ..communities(3) };
    let (graph, planted) = generate(&design).unwrap();
    for (row, group) in planted.memberships.chunks(5).zip(column(&graph, "group")) {
        (0..5).for_each(|k| {
            assert_near(row[k].into(), if k == group as usize { 0.68 } else { 0.08 }, 1e-6)
        });
    }
    assert_densities(&design, |a, b| high_if(a == b));
}

#[test]
fn mixed_nodes_are_half_and_half() {
    let design = Design { nodes: 500, mixed: 0.3, ..communities(4) };
    let (graph, planted) = generate(&design).unwrap();
    let mixed = column(&graph, "mixed");
    assert_eq!(mixed.iter().sum::<u32>(), 150);
    for (row, mixed) in planted.memberships.chunks(5).zip(mixed) {
        let shares: Vec<f32> = row.iter().copied().filter(|&share| share > 0.0).collect();
        assert_eq!(shares, if mixed == 1 { vec![0.5, 0.5] } else { vec![1.0] });
    }
    assert_densities(&design, |a, b| high_if(a == b));
}

#[test]
fn sizes_are_dealt_out_and_nodes_shuffled() {
    let labels =
        column(&drawn(&Design { sizes: Some(vec![6.0, 3.0, 1.0]), ..communities(5) }), "group");
    assert_eq!(
        [0, 1, 2].map(|k| labels.iter().filter(|&&label| label == k).count()),
        [120, 60, 20]
    );
    assert!(labels.chunk_by(u32::eq).count() > 80);
}

#[test]
fn features_hint_at_the_groups() {
    let graph = drawn(&Design { nodes: 1000, features: 20, ..communities(6) });
    let (features, labels) = (graph.features.as_ref().unwrap(), column(&graph, "group"));
    let mut own = 0.0;
    for (span, label) in features.offsets.windows(2).zip(labels) {
        own += features.columns[span[0] as usize..span[1] as usize]
            .iter()
            .filter(|&d| d % 5 == label)
            .count() as f64;
    }
    assert_near(own / 4000.0, 0.5, 0.03);
    assert_near((features.columns.len() as f64 - own) / 16_000.0, 0.05, 0.007);
}

#[test]
fn a_tail_makes_hubs_and_keeps_the_mean_degree() {
    let even = Design { nodes: 20_000, beta: 0.002, epsilon: 0.0001, ..communities(7) };
    let [even, tailed] = [None, Some(2.5)].map(|tail| {
        let mut degrees = vec![0.0; even.nodes];
        drawn(&Design { tail, ..even.clone() })
            .edges
            .as_flattened()
            .iter()
            .for_each(|&i| degrees[i as usize] += 1.0);
        degrees
    });
    let above = |degrees: &[f64], least: f64| {
        degrees.iter().filter(|&&degree| degree > least).count() as f64
    };
    assert_eq!(above(&even, 35.0), 0.0);
    // With exponent 2.5, four times the degree is 4^1.5 times as rare.
    assert_near(above(&tailed, 24.0) / above(&tailed, 96.0), 8.0, 2.5);
    assert_near(mean(tailed), mean(even), 0.5);
}

#[test]
fn a_seed_repeats_its_graph() {
    assert_eq!(drawn(&communities(8)), drawn(&communities(8)));
    assert_ne!(drawn(&communities(8)).edges, drawn(&communities(9)).edges);
}

#[test]
fn dirichlet_memberships_have_their_spread_and_their_edges() {
    let design = Design { nodes: 600, groups: Some(3), dirichlet: Some(0.5), ..communities(1) };
    assert_densities(&design, |a, b| if a == b { 0.3 } else { 0.01 });
    // E sum x^2 = (a + 1) / (K a + 1)
    let shares = generate(&design).unwrap().1.memberships;
    assert_near(3.0 * mean(shares.iter().map(|&share| f64::from(share * share))), 0.6, 0.025);
}

#[test]
fn groups_are_found_above_the_threshold_and_not_below() {
    for structure in [Structure::Communities, Structure::Disassortative] {
        let plain =
            Design { nodes: 3000, groups: Some(2), epsilon: 0.004, ..design(structure, 0.3, 10) };
        let gap = detectability_threshold(&plain).unwrap() - plain.epsilon;
        // Two groups: (c_in - c_out)^2 = 2 (v_in + v_out), with c = N p and v = N p (1 - p).
        let variances: f64 =
            [plain.epsilon, plain.epsilon + gap].iter().map(|p| 3000.0 * p * (1.0 - p)).sum();
        assert_near((3000.0 * gap).powi(2), 2.0 * variances, 1e-6);
        let [below, above] = [0.6, 2.0].map(|times| {
            let graph = drawn(&Design { beta: plain.epsilon + times * gap, ..plain.clone() });
            blocklab::analysis::ari(
                &fitted(&graph, &settings(ModelKind::Sbm, 2, 1)).labels,
                &column(&graph, "group"),
            )
            .unwrap()
        });
        assert!(below < 0.02 && above > 0.5, "ARI {below} below and {above} above");
    }
    assert_eq!(detectability_threshold(&design(Structure::Hub, 0.3, 1)), None);
    assert_eq!(detectability_threshold(&Design { zeta: 0.5, ..communities(1) }), None);
}

#[test]
fn the_layout_gathers_communities_inside_the_square() {
    for (nodes, beta) in [(200, 0.3), (3000, 0.02)] {
        let graph = drawn(&Design { nodes, beta, epsilon: beta / 30.0, ..communities(11) });
        let (places, labels) = (layout(&graph).unwrap(), column(&graph, "group"));
        assert_eq!(places, layout(&graph).unwrap());
        assert!(places.len() == 2 * nodes && places.iter().all(|x| x.abs() <= 1.0 + 1e-6));
        let [within, between] = [true, false].map(|same| {
            let pairs = all_pairs(200).into_iter().map(|pair| pair.map(|i| i as usize));
            let pairs = pairs.filter(|&[i, j]| (labels[i] == labels[j]) == same);
            mean(pairs.map(|[i, j]| {
                f64::from(
                    (places[2 * i] - places[2 * j]).hypot(places[2 * i + 1] - places[2 * j + 1]),
                )
            }))
        });
        assert!(within < 0.5 * between, "{within} within groups and {between} between");
    }
    for nodes in [0, 1, 5] {
        assert!(layout(&from_edges(nodes, [])).unwrap().iter().all(|x| x.is_finite()));
    }
}
