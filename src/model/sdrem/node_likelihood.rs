//! A node's likelihood as a function of its counts in two groups, with the units Z summed out.
//!
//! From Eq. 3, an edge of rate lambda contributes e^lambda - 1, or lambda^count if it has a count,
//! and all the node's pairs contribute exp(-X_i . r_i). A weight multiplies its edge's factor by
//! the tilted rate over lambda. Every rate is linear in X_i.

use super::counts::Rates;
use super::edge_weights::WeightChannel;
use super::edges::compute_edge_terms;
use crate::math::{Batch, Bounded, Matrix, Random, ln};
use crate::preprocess::{DegreeParameters, TrainingData};

/// The rows of `NodeLikelihood::coefficients`. Each kind of rate has three: the part from the other
/// groups, and the coefficients of the two counts.
const RATE_ROW: usize = 0;
const TILTED_RATE_ROW: usize = 3;
const COUNT_ROW: usize = 6;

pub struct NodeLikelihood<'a> {
    data: &'a TrainingData,
    degree_parameters: &'a DegreeParameters,
    weight_channel: Option<&'a mut WeightChannel>,
    rates: Rates<'a>,
    /// For each endpoint, row j is the rate from one count in each group to node j's counts.
    partner_rates: Vec<Matrix>,
    /// A column for each edge of the current node.
    coefficients: Matrix,
    edge_count: usize,
    /// r_i in the two groups.
    pair_rates: [f32; 2],
    /// X_i without the two groups, as one row.
    other_counts: Matrix,
    ones: Matrix,
}

impl<'a> NodeLikelihood<'a> {
    pub fn new(
        data: &'a TrainingData,
        degree_parameters: &'a DegreeParameters,
        weight_channel: Option<&'a mut WeightChannel>,
        compatibility: &Matrix,
        counts: &Matrix,
    ) -> Self {
        let rates = Rates::new(data, degree_parameters, compatibility, counts);
        let partner_rates = (0..data.adjacency.len())
            .map(|endpoint| counts.times(&rates.compatibilities[endpoint]))
            .collect();
        let max_degree = (0..data.node_count).map(|i| count_edges(data, i)).max().unwrap_or(0);
        Self {
            data,
            degree_parameters,
            weight_channel,
            rates,
            partner_rates,
            coefficients: Matrix::zeros(COUNT_ROW + 1, max_degree + 4),
            edge_count: 0,
            pair_rates: [0.0; 2],
            other_counts: Matrix::zeros(1, counts.columns()),
            ones: Matrix::constant_rows(1, counts.columns(), |_| 1.0),
        }
    }

    /// Draws one group by node i's counts, and another by its rate q to a random neighbour. Returns
    /// them with their q, so the pair's probability is proportional to X_ia q_b + X_ib q_a. There is
    /// none unless they are two groups that the node may join.
    pub fn draw_groups(
        &self,
        i: usize,
        counts: &Matrix,
        mode_mask: &Option<Matrix>,
        random: &mut Random,
    ) -> Option<([usize; 2], [f32; 2])> {
        if counts.row_sum(i) == 0.0 {
            return None;
        }
        let (mut rates, mut row) = (&self.ones, 0);
        let mut index = random.below(count_edges(self.data, i).max(1));
        for (adjacency, partner_rates) in self.data.adjacency.iter().zip(&self.partner_rates) {
            if let Some(&j) = adjacency.pattern.row(i).get(index) {
                (rates, row) = (partner_rates, j as usize);
                break;
            }
            index -= adjacency.pattern.span(i).len();
        }
        let groups = [counts.row(i), rates.row(row)]
            .map(|weights| random.categorical(weights, self.ones.row(0)));
        let is_allowed = mode_mask.as_ref().is_none_or(|mask| mask[(i, groups[1])] > 0.0);
        (groups[0] != groups[1] && is_allowed).then(|| (groups, groups.map(|k| rates[(row, k)])))
    }

    /// Prepares [`Self::evaluate`] for node i and `groups`. [`Self::end_node`] must follow.
    pub fn begin_node(&mut self, i: usize, groups: [usize; 2], counts: &Matrix) {
        let node_rates = self.rates.remove_node(i, counts);
        self.pair_rates = groups.map(|k| node_rates[(0, k)]);
        let Self { coefficients, other_counts, degree_parameters, .. } = self;
        other_counts.row_mut(0).copy_from_slice(counts.row(i));
        groups.iter().for_each(|&k| other_counts[(0, k)] = 0.0);

        let mut column = 0;
        for (endpoint, adjacency) in self.data.adjacency.iter().enumerate() {
            let node_factor = degree_parameters.get_directional(endpoint, i);
            for (entry, &j) in adjacency.pattern.span(i).zip(adjacency.pattern.row(i)) {
                let j = j as usize;
                let mut store = |first_row: usize, factor: f32, rates: &Matrix, row: usize| {
                    coefficients[(first_row, column)] =
                        factor * other_counts.row_dot(0, rates, row);
                    coefficients[(first_row + 1, column)] = factor * rates[(row, groups[0])];
                    coefficients[(first_row + 2, column)] = factor * rates[(row, groups[1])];
                };
                let factor = node_factor * degree_parameters.get_directional(1 - endpoint, j);
                store(RATE_ROW, factor, &self.partner_rates[endpoint], j);
                if let Some(channel) = &mut self.weight_channel {
                    let tilted = channel.compute_tilted_rates(
                        endpoint,
                        &self.rates.compatibilities[endpoint],
                        counts.values(j).iter().copied().enumerate(),
                        adjacency.values.log_weights[entry],
                    );
                    store(TILTED_RATE_ROW, factor, tilted, 0);
                } else if let Some(&count) = adjacency.values.counts.get(entry) {
                    coefficients[(COUNT_ROW, column)] = count;
                }
                column += 1;
            }
        }
        self.edge_count = column;
        // The padding of the last batch contributes a constant.
        for column in column..column.next_multiple_of(4) {
            (0..COUNT_ROW).for_each(|row| coefficients[(row, column)] = f32::from(row % 3 == 0));
        }
    }

    /// The log-likelihood, up to a constant, if the node has `pair_counts` in the two groups.
    pub fn evaluate(&self, pair_counts: [f32; 2]) -> f64 {
        let [first, second] = pair_counts;
        let mut total = Batch::ZERO;
        for batch in 0..self.edge_count.div_ceil(4) {
            let get = |row: usize| self.coefficients.row(row)[batch];
            let compute_rate =
                |row| (get(row) + get(row + 1) * first + get(row + 2) * second).at_least(1e-36);
            let rate = compute_rate(RATE_ROW);
            total += if self.data.has_counts() {
                get(COUNT_ROW) * ln(rate)
            } else {
                compute_edge_terms(rate).0
            };
            if self.weight_channel.is_some() {
                total += ln(compute_rate(TILTED_RATE_ROW) / rate);
            }
        }
        f64::from(total.reduce_add() - first * self.pair_rates[0] - second * self.pair_rates[1])
    }

    /// Records node i's counts, which `has_changed` since [`Self::begin_node`] or not.
    pub fn end_node(&mut self, i: usize, counts: &Matrix, has_changed: bool) {
        self.rates.add_node(i, 1.0, counts);
        if has_changed {
            for (rates, compatibility) in
                self.partner_rates.iter_mut().zip(&self.rates.compatibilities)
            {
                rates.row_mut(i).fill(Batch::ZERO);
                compatibility.add_combination(rates.row_mut(i), counts.values(i));
            }
        }
    }
}

fn count_edges(data: &TrainingData, i: usize) -> usize {
    data.adjacency.iter().map(|adjacency| adjacency.pattern.span(i).len()).sum()
}
