//! The likeliest links that the graph lacks, found without scoring all pairs.

use crate::blockmodel::Predictor;
use crate::graph::{Pair, check::distinct};
use crate::math::{Matrix, order::largest_first};
use crate::preprocess::TrainingData;
use serde::{Deserialize, Serialize};

/// Links listed for each node.
const LINKS_PER_NODE: usize = 3;
/// Each node's candidates of each kind. A graph with fewer nodes has all its pairs scored.
const CANDIDATE_COUNT: usize = 32;
/// Draws that shortlist candidates. All the draws then score the shortlist.
const SHORTLIST_DRAW_COUNT: usize = 2;

/// Each node's likeliest absent links, merged and sorted from the likeliest down.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MissingLinks {
    /// The pairs.
    pub pairs: Vec<Pair>,
    /// Their probabilities.
    pub probabilities: Vec<f32>,
}

impl MissingLinks {
    /// `complete_data` has every known edge, held out or not.
    pub(crate) fn find(complete_data: &TrainingData, draws: &[Predictor]) -> Self {
        let shortlist_draws = draws.iter().step_by(draws.len().div_ceil(SHORTLIST_DRAW_COUNT));
        let shortlist: Vec<Pair> =
            shortlist_draws.flat_map(|draw| list_candidates(complete_data, draw)).collect();
        let pairs = distinct(&shortlist, complete_data.directed);
        let probabilities = Predictor::predict_mean(draws, &pairs);
        let order = largest_first(&probabilities);
        Self {
            pairs: order.iter().map(|&index| pairs[index]).collect(),
            probabilities: order.iter().map(|&index| probabilities[index]).collect(),
        }
    }
}

/// A node's candidates are the top members of the group with its likeliest absent link, which suits
/// any block structure, and its neighbours' neighbours.
fn list_candidates(complete_data: &TrainingData, draw: &Predictor) -> Vec<Pair> {
    let ((outgoing, positions), neighbours, folds) =
        (draw.compute_factors(), &complete_data.neighbours, &complete_data.folds);
    let is_possible = |i: usize, j: usize| folds.is_observed(i, j);
    let by_group = positions.transposed();
    // A two-mode graph has a list for each mode, so that every candidate can be linked to.
    let rank_members = |mode: usize, k: usize| {
        let mut ranking = largest_first(by_group.values(k));
        ranking.retain(|&j| folds.get_mode(j) == mode);
        ranking
    };
    let ranking = Vec::from_iter(
        (0..folds.mode_count())
            .map(|mode| Vec::from_iter((0..by_group.rows()).map(|k| rank_members(mode, k)))),
    );
    let get_ranking = |i: usize, k: usize| &ranking[folds.mode_count() - 1 - folds.get_mode(i)][k];
    let max_rates = Matrix::from_fn(complete_data.node_count, by_group.rows(), |i, k| {
        let unlinked = get_ranking(i, k).iter().find(|&&j| j != i && !complete_data.has_edge(i, j));
        unlinked.map_or(0.0, |&j| outgoing[(i, k)] * by_group[(k, j)])
    });

    let mut shortlist = Vec::new();
    // `last_visitor[j] == i` rules j out as i's candidate: it is i, a neighbour, or scored already.
    let mut last_visitor = vec![usize::MAX; complete_data.node_count];
    for (i, best_group) in max_rates.labels().into_iter().enumerate() {
        complete_data.adjacency[0]
            .pattern
            .row(i)
            .iter()
            .for_each(|&j| last_visitor[j as usize] = i);
        last_visitor[i] = i;
        let in_group = get_ranking(i, best_group as usize)
            .iter()
            .copied()
            .take(CANDIDATE_COUNT + neighbours.span(i).len());
        let second_neighbours =
            neighbours.row(i).iter().flat_map(|&j| neighbours.row(j as usize)).map(|&j| j as usize);
        let mut best = [(f32::MIN, None); LINKS_PER_NODE];
        for j in in_group
            .chain(second_neighbours.take(CANDIDATE_COUNT))
            .filter(|&j| is_possible(i, j) && std::mem::replace(&mut last_visitor[j], i) != i)
        {
            let score = outgoing.row_dot(i, &positions, j);
            if let Some(position) = best.iter().position(|&(best_score, _)| score > best_score) {
                best[position..].rotate_right(1);
                best[position] = (score, Some([i as u32, j as u32]));
            }
        }
        shortlist.extend(best.iter().filter_map(|&(_, pair)| pair));
    }
    shortlist
}
