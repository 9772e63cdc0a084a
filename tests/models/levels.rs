//! CoarsenOutput levels are sums of the fit, and follow the structure above its groups.

use super::*;
use blocklab::analysis::ari;
use blocklab::coarsen;

/// Six groups in two families of three.
fn nested(seed: u64) -> Graph {
    let chance = |a: usize, b: usize| match () {
        _ if a == b => 0.5,
        _ if a % 2 == b % 2 => 0.1,
        _ => 0.01,
    };
    let rows = (0..6).map(|a| (0..6).map(|b| chance(a, b)).collect()).collect();
    drawn(&Design { nodes: 240, block_matrix: Some(rows), seed: Some(seed), ..Design::default() })
}

#[test]
fn the_tree_finds_the_families_above_the_groups() {
    for seed in 1..=3 {
        let graph = nested(seed);
        let fine = fitted(&graph, &Settings { seed: Some(seed), ..Settings::default() });
        assert_eq!((fine.groups, fine.merges.len()), (6, 5));
        let families = Vec::from_iter(column(&graph, "group").iter().map(|group| group % 2));
        let two = coarsen(&graph, &fine, 2).unwrap();
        assert!(ari(&two.labels, &families).unwrap() > 0.97);
        assert!(two.observed_densities[0] > 10.0 * two.observed_densities[1]);
    }
}

#[test]
fn shares_and_draws_add_up_in_every_model() {
    let graph = nested(4);
    for model in MODELS {
        let fine = fitted(&graph, &Settings { iterations: Some(120), ..settings(model, 6, 1) });
        let three = coarsen(&graph, &fine, 3).unwrap();
        for (finer, coarser) in
            [(&fine.memberships, &three.memberships), (&fine.draws, &three.draws)]
        {
            assert_eq!(finer.len(), 2 * coarser.len());
            for (finer, coarser) in finer.chunks(6).zip(coarser.chunks(3)) {
                let mut sums = [0.0; 3];
                finer.iter().zip(&three.joined).for_each(|(share, &to)| sums[to] += share);
                sums.iter().zip(coarser).for_each(|(&a, &b)| assert_near(a.into(), b.into(), 1e-6));
                assert_near(coarser.iter().sum::<f32>().into(), 1.0, 1e-5);
            }
        }
        assert_eq!(three.lower.len(), fine.lower.len() / 2);
        for (at, (&lower, &upper)) in three.lower.iter().zip(&three.upper).enumerate() {
            let draws = Vec::from_iter(three.draws.iter().skip(at).step_by(three.lower.len()));
            let inside = draws.iter().filter(|&&&share| lower <= share && share <= upper).count();
            assert!(draws.contains(&&lower) && inside * 10 >= draws.len() * 9, "{model:?}");
        }
    }
}

#[test]
fn coarsening_twice_is_coarsening_once() {
    let graph = nested(5);
    let fine = fitted(&graph, &brief(ModelKind::Lpbm, 6));
    let [once, twice] = [fine.clone(), coarsen(&graph, &fine, 4).unwrap()]
        .map(|finer| coarsen(&graph, &finer, 2).unwrap());
    assert_eq!((&once.joined, &once.labels), (&twice.joined, &twice.labels));
    assert_eq!(coarsen(&graph, &fine, 6).unwrap(), fine);
    assert_eq!(coarsen(&graph, &fine, 1).unwrap().sizes, [240]);
    assert!([0, 7].iter().all(|&groups| coarsen(&graph, &fine, groups).is_err()));
    let mut damaged = fine.clone();
    damaged.merges[1] = damaged.merges[0];
    assert!(
        coarsen(&graph, &damaged, 2).is_err()
            && coarsen(&drawn(&communities(1)), &fine, 2).is_err()
    );
}

#[test]
fn the_sides_of_a_two_mode_graph_join_last() {
    let graph = drawn(&Design { two_mode: true, groups: Some(3), ..communities(1) });
    let two = coarsen(&graph, &fitted(&graph, &brief(ModelKind::Lpbm, 6)), 2).unwrap();
    let sides = two.labels.iter().map(|&label| two.group_modes[label as usize] as u8);
    assert_eq!(Some(sides.collect()), graph.modes);
}
