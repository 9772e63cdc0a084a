//! The nodes that are typical of a group, and those between groups.

use crate::math::{Matrix, order::largest_first};

const TYPICAL_COUNT: usize = 8;
const MAX_BRIDGE_COUNT: usize = 12;
/// The least second membership of a bridge.
const MIN_SECOND_MEMBERSHIP: f32 = 0.1;
/// The least mixed probability of a bridge, if the model gives one.
const MIN_MIXED_PROBABILITY: f32 = 0.5;
/// Without intervals, the second membership of a node with this degree is halved.
const HALF_WEIGHT_DEGREE: f32 = 10.0;

/// Purity alone would pick a group's leaves, and links alone the hubs that several groups share.
pub fn find_typical(memberships: &Matrix, labels: &[u32], degrees: &[f32]) -> Vec<Vec<u32>> {
    let own = Vec::from_iter((0..labels.len()).map(|i| memberships[(i, labels[i] as usize)]));
    let mut members = vec![Vec::new(); memberships.columns()];
    largest_first(&own).into_iter().for_each(|i| members[labels[i] as usize].push(i));
    let select_by_degree = |members: Vec<usize>| {
        let median = members
            .get(members.len() / 2)
            .map_or(0.0, |&i| own[i])
            .min(1.0 - MIN_SECOND_MEMBERSHIP);
        let keys = members.iter().map(|&i| if own[i] >= median { degrees[i] } else { -1.0 });
        let order = largest_first(&Vec::from_iter(keys));
        order.into_iter().take(TYPICAL_COUNT).map(|index| members[index] as u32).collect()
    };
    members.into_iter().map(select_by_degree).collect()
}

/// The nodes between groups, and how many of them have a lower bound of at least
/// [`MIN_SECOND_MEMBERSHIP`] on their second membership. The mean memberships of a node that is
/// merely uncertain are fractional too, so nodes are ranked by that bound, and then by their mixed
/// probability.
pub fn find_bridges(
    memberships: &Matrix,
    lower: &[f32],
    mixed_probabilities: &[f32],
    degrees: &[f32],
) -> (Vec<u32>, usize) {
    let find_second = |values: &[f32]| {
        let insert = |[first, second]: [f32; 2], &value: &f32| {
            [first.max(value), second.max(first.min(value))]
        };
        values.iter().fold([0.0; 2], insert)[1]
    };
    let get_mixed_probability = |i: usize| mixed_probabilities.get(i).copied().unwrap_or(1.0);
    let group_count = memberships.columns();
    let candidates = degrees.iter().enumerate().filter_map(|(i, &degree)| {
        let second = find_second(memberships.values(i));
        let is_candidate = second >= MIN_SECOND_MEMBERSHIP
            && degree >= 2.0
            && get_mixed_probability(i) >= MIN_MIXED_PROBABILITY;
        is_candidate.then(|| match lower.get(i * group_count..(i + 1) * group_count) {
            Some(lower) => (i, find_second(lower)),
            None => (i, get_mixed_probability(i) * second * degree / (degree + HALF_WEIGHT_DEGREE)),
        })
    });
    let candidates = Vec::from_iter(candidates);
    let keys = candidates
        .iter()
        .map(|&(i, bound)| if bound > 0.0 { bound } else { get_mixed_probability(i) - 1.0 });
    let order = largest_first(&Vec::from_iter(keys));
    let bridges = order.iter().take(MAX_BRIDGE_COUNT).map(|&index| candidates[index]);
    let bounded =
        bridges.clone().filter(|&(_, bound)| !lower.is_empty() && bound >= MIN_SECOND_MEMBERSHIP);
    (bridges.map(|(i, _)| i as u32).collect(), bounded.count())
}
