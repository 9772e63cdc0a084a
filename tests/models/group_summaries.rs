//! A group summary reports the planted structure, and no noise.

use super::*;
use blocklab::analysis::{Column, GroupSummary, Role};
use blocklab::portray;

fn fit_and_summarize(design: &Design, columns: &[Column]) -> (Fit, GroupSummary) {
    let graph = drawn(design);
    let fit = fitted(&graph, &settings(ModelKind::Lpbm, 3, 1));
    let summary = portray(&graph, &fit.settings, &fit, &fit.lower, columns).unwrap();
    (fit, summary)
}

fn of_three(design: Design) -> Design {
    Design { groups: Some(3), ..design }
}

#[test]
fn roles_are_the_planted_ones() {
    let expected = [[3, 0, 0], [0, 3, 0], [2, 0, 1]];
    for (structure, expected) in STRUCTURES.into_iter().zip(expected) {
        let (_, summary) = fit_and_summarize(&of_three(design(structure, 0.3, 2)), &[]);
        let count = |role| summary.groups.iter().filter(|group| group.links.role == role).count();
        assert_eq!([Role::Community, Role::AvoidsItself, Role::Hub].map(count), expected);
    }
}

#[test]
fn each_group_of_a_cycle_sends_to_the_next() {
    let row = |a: usize| (0..3).map(|b| if b == (a + 1) % 3 { 0.3 } else { 0.02 }).collect();
    let block_matrix = Some((0..3).map(row).collect());
    let (fit, summary) =
        fit_and_summarize(&Design { block_matrix, directed: true, ..communities(1) }, &[]);
    for (a, group) in summary.groups.iter().enumerate() {
        let [to] = group.links.sends[..] else { panic!("{group:?}") };
        assert!(fit.observed_densities[3 * a + to] > 0.2);
        assert_eq!(summary.groups[to].links.receives, [a]);
    }
}

#[test]
fn bridges_are_mixed_and_typical_members_are_not() {
    let design = of_three(Design { mixed: 0.15, ..communities(3) });
    let (mixed, (fit, summary)) =
        (column(&drawn(&design), "mixed"), fit_and_summarize(&design, &[]));
    assert!(summary.sure >= 10 && summary.bridges.iter().all(|&node| mixed[node as usize] == 1));
    for (group, own) in summary.groups.iter().enumerate() {
        let fits =
            |&node: &u32| (mixed[node as usize], fit.labels[node as usize]) == (0, group as u32);
        assert!(own.typical.len() == 8 && own.typical.iter().all(fits));
    }
    assert_eq!(fit_and_summarize(&of_three(communities(3)), &[]).1.sure, 0);
}

#[test]
fn traits_are_the_values_that_follow_the_groups() {
    let design = of_three(communities(4));
    let planted = column(&drawn(&design), "group");
    let values = |value: &dyn Fn(usize, f64) -> f64| {
        Vec::from_iter(planted.iter().enumerate().map(|(i, &group)| value(i, group.into())))
    };
    let class = values(&|i, group| if i % 10 == 0 { f64::NAN } else { group });
    let age = values(&|i, group| (i % 17) as f64 + if group == 0.0 { 20.0 } else { 0.0 });
    let (dice, height) = (values(&|i, _| (i % 6) as f64), values(&|i, _| (i * 37 % 101) as f64));
    let columns = [(&dice, 6), (&class, 3), (&height, 0), (&age, 0)]
        .map(|(values, classes)| Column { values, classes });
    for group in fit_and_summarize(&design, &columns).1.groups {
        let own = planted[group.typical[0] as usize] as usize;
        let [first, second] = &group.traits[..] else { panic!("{group:?}") };
        let (of_class, of_age) = if first.column == 1 { (first, second) } else { (second, first) };
        assert_eq!((of_class.class, of_class.inside, of_age.column), (Some(own), 1.0, 3));
        assert_eq!(of_age.inside > of_age.outside, own == 0);
    }
}
