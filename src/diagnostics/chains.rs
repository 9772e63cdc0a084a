//! Agreement and convergence across a fit's chains.

use super::convergence::{NormalScores, find_quantile, sort_keys};
use super::{Convergence, ari};
use crate::{limits, model::ChainRecord, preprocess::TrainingData};

/// The largest R-hat of a converged quantity, as in Stan.
pub const MAX_R_HAT: f64 = 1.05;
/// A run also continues until each bulk and tail effective sample size is at least this.
const MIN_SAMPLE_SIZE: f64 = 20.0;
/// The fraction of nodes that may be worse than the summary of the memberships. The worst of many
/// nodes would exceed [`MAX_R_HAT`] by chance.
const EXCLUDED_NODE_FRACTION: f64 = 0.05;

/// The mean ARI over all pairs of chains, on the nodes of positive degree.
pub fn compute_agreement(chains: &[ChainRecord], data: &TrainingData) -> Option<f64> {
    let chain_count = chains.len();
    if chain_count < 2 {
        return None;
    }
    let informative_nodes =
        Vec::from_iter(data.degrees().enumerate().filter(|node| node.1 > 0.0).map(|node| node.0));
    let select_labels =
        |chain: &ChainRecord| Vec::from_iter(informative_nodes.iter().map(|&i| chain.labels[i]));
    let labels = Vec::from_iter(chains.iter().map(select_labels));
    let pairs = (0..chain_count).flat_map(|b| (0..b).map(move |a| (a, b)));
    let total: f64 = pairs.flat_map(|(a, b)| ari(&labels[a], &labels[b])).sum();
    Some(2.0 * total / (chain_count * (chain_count - 1)) as f64)
}

/// The diagnostics of each monitored quantity and of the memberships, and the nodes whose own R-hat
/// exceeds [`MAX_R_HAT`]. Both are empty unless the model is a sampler.
pub fn compute_convergence(chains: &[ChainRecord]) -> (Vec<Convergence>, Vec<u32>) {
    if chains[0].monitors.is_empty() {
        return Default::default();
    }
    let by_node = diagnose_nodes(chains);
    let nodes = chains[0].membership_trace.nodes.iter().zip(&by_node);
    let unconverged = nodes.filter(|(_, node)| node.r_hat.is_some_and(|r_hat| r_hat > MAX_R_HAT));
    let quantities = diagnose_monitors(chains).chain([summarise_nodes(&by_node)]);
    (quantities.collect(), unconverged.map(|(&node, _)| node).collect())
}

/// The stopping rule of a sampler whose length was not set.
pub fn have_mixed(chains: &[ChainRecord]) -> bool {
    let has_converged = |quantity: Convergence| {
        let mut sample_sizes = [quantity.ess, quantity.tail_ess].into_iter().flatten();
        quantity.r_hat.is_none_or(|r_hat| r_hat <= MAX_R_HAT)
            && sample_sizes.all(|size| size >= MIN_SAMPLE_SIZE)
    };
    diagnose_monitors(chains).all(has_converged)
        && has_converged(summarise_nodes(&diagnose_nodes(chains)))
}

fn diagnose_monitors(chains: &[ChainRecord]) -> impl Iterator<Item = Convergence> {
    let mut scores = NormalScores::default();
    chains[0].monitors.iter().enumerate().map(move |(index, (name, _))| {
        let series = Vec::from_iter(chains.iter().map(|chain| chain.monitors[index].1.as_slice()));
        Convergence::new(name, &series, &mut scores)
    })
}

/// The diagnostics of each traced node's membership in its largest group over all chains.
fn diagnose_nodes(chains: &[ChainRecord]) -> Vec<Convergence> {
    let mut scores = NormalScores::default();
    let diagnose_node = |position| {
        let traces = chains.iter().map(|chain| &chain.membership_trace);
        let mut totals = [0.0; limits::GROUPS];
        let entries = traces.clone().flat_map(|trace| trace.list_draws(position)).flatten();
        entries.for_each(|(group, membership)| totals[group] += membership);
        let label =
            (1..totals.len()).fold(0, |best, k| if totals[k] > totals[best] { k } else { best });
        let get_membership = |entries: [(usize, f32); 2]| {
            entries.iter().find(|entry| entry.0 == label).map_or(0.0, |entry| entry.1.into())
        };
        let series = Vec::from_iter(
            traces.map(|trace| Vec::from_iter(trace.list_draws(position).map(get_membership))),
        );
        Convergence::new("", &Vec::from_iter(series.iter().map(Vec::as_slice)), &mut scores)
    };
    (0..chains[0].membership_trace.nodes.len()).map(diagnose_node).collect()
}

fn summarise_nodes(nodes: &[Convergence]) -> Convergence {
    let compute_quantile = |get: fn(&Convergence) -> Option<f64>, level| {
        let sorted = sort_keys(&Vec::from_iter(nodes.iter().filter_map(get)));
        (!sorted.is_empty()).then(|| find_quantile(&sorted, level))
    };
    Convergence {
        name: "memberships".into(),
        r_hat: compute_quantile(|node| node.r_hat, 1.0 - EXCLUDED_NODE_FRACTION),
        ess: compute_quantile(|node| node.ess, EXCLUDED_NODE_FRACTION),
        tail_ess: compute_quantile(|node| node.tail_ess, EXCLUDED_NODE_FRACTION),
    }
}

/// The largest R-hat, and at least 1.
pub fn find_max_r_hat(convergence: &[Convergence]) -> f64 {
    convergence.iter().filter_map(|quantity| quantity.r_hat).fold(1.0, f64::max)
}
