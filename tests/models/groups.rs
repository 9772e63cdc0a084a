//! The default choice of groups knows that a blend is not a group.

use crate::*;
use blocklab::choose_groups;

/// On how many of nine graphs, of 3 to 5 groups in each structure, the number is right.
fn right(like: &Design) -> usize {
    let designs = STRUCTURES.into_iter().flat_map(|structure| {
        (3..=5).map(move |groups| Design { structure, groups: Some(groups), ..like.clone() })
    });
    let settings = Settings { seed: Some(1), ..Settings::default() };
    designs
        .filter(|design| {
            Some(choose_groups(&drawn(design), &settings, drop).unwrap().best) == design.groups
        })
        .count()
}

#[test]
fn halves_are_not_groups() {
    let designs = [(1, 0.15), (2, 0.15), (3, 0.3), (4, 0.3)]
        .map(|(seed, mixed)| Design { mixed, ..communities(seed) });
    assert!(designs.iter().map(right).sum::<usize>() >= 34);
}

#[test]
fn nor_are_tiers_of_degree_or_stretches_of_a_continuum() {
    assert!(right(&Design { nodes: 400, mixed: 0.3, tail: Some(2.5), ..communities(1) }) >= 8);
    assert!(right(&Design { nodes: 700, dirichlet: Some(0.2), ..communities(1) }) >= 8);
}

#[test]
fn close_subgroups_are_groups() {
    let chance = |a: usize, b: usize| {
        if a == b {
            0.4
        } else if a / 2 == b / 2 {
            0.25
        } else {
            0.01
        }
    };
    let block_matrix = Some((0..4).map(|a| (0..4).map(|b| chance(a, b)).collect()).collect());
    let graph = drawn(&Design { nodes: 600, block_matrix, ..communities(1) });
    assert_eq!(fitted(&graph, &Settings { groups: None, ..brief(ModelKind::Sbm, 1) }).groups, 4);
}

#[test]
fn the_search_goes_past_thirty() {
    let graph = drawn(&Design {
        nodes: 900,
        groups: Some(43),
        beta: 0.7,
        epsilon: 0.005,
        ..communities(1)
    });
    assert_eq!(fitted(&graph, &Settings { groups: None, ..brief(ModelKind::Sbm, 1) }).groups, 43);
}

#[test]
fn a_chosen_number_counts_only_groups_in_use() {
    for (seed, model) in (1..=3).flat_map(|seed| MODELS.map(|model| (seed, model))) {
        // From a random start, so short a fit leaves groups empty.
        let graph = drawn(&Design { groups: Some(8), beta: 0.6, ..communities(seed) });
        let fit = fitted(
            &graph,
            &Settings {
                groups: None,
                start: Some(blocklab::InitMethod::Random),
                ..brief(model, 1)
            },
        );
        assert!(!fit.sizes.contains(&0) && fit.selection.as_ref().unwrap().best == fit.groups);
        assert!(fit.membership_rows().all(|row| (row.iter().sum::<f32>() - 1.0).abs() < 1e-4));
        assert_eq!(fit.observed_densities.len(), fit.groups * fit.groups);
        assert!(fit.lower.is_empty() || fit.lower.len() == fit.memberships.len());
    }
}
