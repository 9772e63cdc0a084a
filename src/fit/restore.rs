//! Restoring the isolated nodes that preprocessing excluded. Only its mode is known of such a node,
//! so it gets that mode's mean memberships, and their distribution as its uncertainty.

use super::assemble::choose_draw_stride;
use crate::blockmodel::{Predictor, count_group_sizes};
use crate::diagnostics::compute_intervals;
use crate::{Fit, Fitted, Propagation, math::Matrix, preprocess::NodeMap};

/// The number of retained nodes from which an isolated node's interval is estimated.
const INTERVAL_SAMPLE_SIZE: usize = 100;

pub fn restore_fit(node_map: &NodeMap, mut fit: Fit) -> Fit {
    let group_count = fit.groups;
    let to_matrix = |values: &[f32]| Matrix::from_slice(values, group_count);
    let expand = |retained_rows: &[f32], mode_rows: &[f32]| {
        to_matrix(&[retained_rows, mode_rows].concat()).pick_rows(&node_map.node_rows).to_vec()
    };
    if !fit.lower.is_empty() {
        let memberships = to_matrix(&fit.memberships);
        let sample = (0..INTERVAL_SAMPLE_SIZE)
            .map(|index| sample_mode_rows(node_map, &memberships, index, INTERVAL_SAMPLE_SIZE));
        let [lower, upper] = compute_intervals(&Vec::from_iter(sample));
        (fit.lower, fit.upper) = (expand(&fit.lower, &lower), expand(&fit.upper, &upper));
    }

    let draws = fit.draws.chunks(node_map.retained_nodes.len() * group_count);
    let stride = choose_draw_stride(draws.len(), node_map.full_node_count() * group_count);
    let draws = draws.step_by(stride);
    let draw_count = draws.len();
    let expand_draw = |(index, draw)| {
        expand(draw, &sample_mode_rows(node_map, &to_matrix(draw), index, draw_count).to_vec())
    };
    fit.draws = Vec::from_iter(draws.enumerate().map(expand_draw)).concat();

    fit.fitted = restore_fitted(node_map, fit.fitted);
    fit.propagation =
        fit.propagation.map(|propagation| restore_propagation(node_map, &propagation));
    fit.predictors = fit
        .predictors
        .into_iter()
        .map(|predictor| restore_predictor(node_map, predictor))
        .collect();
    fit.probabilities = Predictor::predict_mean(&fit.predictors, &fit.settings.pairs);
    for node in
        fit.missing_links.pairs.as_flattened_mut().iter_mut().chain(&mut fit.unconverged_nodes)
    {
        *node = node_map.retained_nodes[*node as usize];
    }
    fit
}

pub fn restore_fitted(node_map: &NodeMap, mut fitted: Fitted) -> Fitted {
    let (retained_count, group_count) = (node_map.retained_nodes.len(), fitted.groups);
    let expand = |values: &[f32]| match values.len() / retained_count {
        0 => Vec::new(),
        column_count => node_map.expand_rows(&Matrix::from_slice(values, column_count)).to_vec(),
    };
    let memberships = node_map.expand_rows(&Matrix::from_slice(&fitted.memberships, group_count));
    (fitted.memberships, fitted.labels) = (memberships.to_vec(), memberships.labels());
    fitted.sizes = count_group_sizes(&fitted.labels, group_count);
    let layers = fitted.layer_memberships.chunks(retained_count * group_count);
    fitted.layer_memberships = Vec::from_iter(layers.map(expand)).concat();
    (fitted.means, fitted.variances) = (expand(&fitted.means), expand(&fitted.variances));
    fitted.mixed_probabilities = expand(&fitted.mixed_probabilities);
    fitted
}

pub fn restore_predictor(node_map: &NodeMap, predictor: Predictor) -> Predictor {
    Predictor {
        positions: node_map.append_mode_means(&predictor.positions, node_map.isolated_degree_ratio),
        node_rows: Some(node_map.node_rows.clone()),
        ..predictor
    }
}

/// An isolated node is its own only parent, with weight 1.
fn restore_propagation(node_map: &NodeMap, retained: &Propagation) -> Propagation {
    let (mut offsets, mut parents, mut source_entries) = (vec![0], Vec::new(), Vec::new());
    for (node, &row) in (0..).zip(node_map.node_rows.iter()) {
        if let Some(&[start, end]) = retained.offsets.get(row as usize..row as usize + 2) {
            let entries = start as usize..end as usize;
            let own_parents = retained.parents[entries.clone()].iter();
            parents.extend(own_parents.map(|&parent| node_map.retained_nodes[parent as usize]));
            source_entries.extend(entries.map(Some));
        } else {
            parents.push(node);
            source_entries.push(None);
        }
        offsets.push(parents.len() as u32);
    }
    let layers = retained.weights.chunks(retained.parents.len());
    let weights = layers.flat_map(|layer| {
        source_entries.iter().map(|entry| entry.map_or(1.0, |index| layer[index]))
    });
    Propagation { offsets, parents, weights: weights.collect() }
}

/// For each mode, the row of node `index` in an evenly spaced sample of its retained nodes.
fn sample_mode_rows(node_map: &NodeMap, rows: &Matrix, index: usize, sample_size: usize) -> Matrix {
    let sample = |members: &Vec<u32>| members.get(index * members.len() / sample_size).copied();
    rows.pick_rows(&node_map.rows_by_mode.each_ref().map(|members| sample(members).unwrap_or(0)))
}
