//! The conditionals of the counts X, node by node. In both, r_ik is the rate that one more count
//! would add to i's observed pairs, and n_ik is the node's units.

use super::Sampler;
use super::layers::get_concentration_terms;
use crate::math::{Bounded, Matrix, random::Tilted};
use crate::preprocess::{DegreeParameters, TrainingData};
use crate::step::ModelOutput;

/// Keeps r up to date as the nodes' counts change.
pub struct Rates<'a> {
    data: &'a TrainingData,
    degree_parameters: &'a DegreeParameters,
    /// Lambda' and, if the graph is directed, Lambda.
    pub compatibilities: Vec<Matrix>,
    /// For each endpoint and fold, the total counts at the other endpoint of its observed pairs.
    totals: Vec<Vec<Vec<f64>>>,
    partner_counts: Vec<f32>,
    /// r_i, as one row.
    node_rates: Matrix,
}

impl<'a> Rates<'a> {
    pub fn new(
        data: &'a TrainingData,
        degree_parameters: &'a DegreeParameters,
        compatibility: &Matrix,
        counts: &Matrix,
    ) -> Self {
        let (endpoints, group_count) = (0..data.adjacency.len(), counts.columns());
        let totals = endpoints
            .map(|endpoint| {
                data.folds.compute_partner_totals(
                    &counts.clone().weighted(&degree_parameters.by_endpoint[1 - endpoint]),
                )
            })
            .collect();
        let compatibilities = vec![compatibility.transposed(), compatibility.clone()];
        Self {
            data,
            degree_parameters,
            compatibilities,
            totals,
            partner_counts: vec![0.0; group_count],
            node_rates: Matrix::zeros(1, group_count),
        }
    }

    /// Subtracts node i from the totals, and returns r_i.
    pub fn remove_node(&mut self, i: usize, counts: &Matrix) -> &mut Matrix {
        self.add_node(i, -1.0, counts);
        self.node_rates.clear();
        for (endpoint, totals) in self.totals.iter().enumerate() {
            let (totals, factor) = (
                &totals[self.data.folds.get_fold(i)],
                self.degree_parameters.get_directional(endpoint, i),
            );
            self.partner_counts.iter_mut().zip(totals).for_each(|(partner_count, &total)| {
                *partner_count = if total > 0.0 { factor * total as f32 } else { 0.0 }
            });
            self.compatibilities[endpoint]
                .add_combination(self.node_rates.row_mut(0), &self.partner_counts);
        }
        &mut self.node_rates
    }

    pub fn add_node(&mut self, i: usize, sign: f32, counts: &Matrix) {
        for (endpoint, totals) in self.totals.iter_mut().enumerate() {
            let factor = sign * self.degree_parameters.get_directional(1 - endpoint, i);
            for partner in self.data.folds.list_partner_folds(self.data.folds.get_fold(i)) {
                let totals = totals[partner].iter_mut().zip(counts.values(i));
                totals.for_each(|(total, &count)| *total += f64::from(factor * count));
            }
        }
    }
}

impl Sampler<'_> {
    /// X from its prior (Eq. 3), but with no row of zeros, which could explain no edge.
    pub(super) fn draw_initial_counts(&mut self) {
        let memberships = self.state.memberships();
        let mut counts = Matrix::from_fn(memberships.rows(), memberships.columns(), |i, k| {
            self.random
                .poisson(self.scale * self.degree_parameters.get_overall(i) * memberships[(i, k)])
                as f32
        });
        for (i, label) in memberships.labels().into_iter().enumerate() {
            counts[(i, label as usize)] = counts[(i, label as usize)].max(1.0);
        }
        self.counts.pop();
        self.counts.push(counts);
        self.update_block_probabilities();
    }

    /// Eq. 5: p(X_ik) is proportional to w^x x^n / x!, with w = M s_i pi_ik exp(-r_ik).
    /// A node has about N counts, so X and pi then have an autocorrelation time of about N sweeps.
    pub(super) fn draw_latent_counts(&mut self) {
        let Self { data, state, counts, node_units, touchard, random, .. } = self;
        let (memberships, counts) = (state.memberships(), counts.last_mut().expect("a layer"));
        let mut rates = Rates::new(data, &self.degree_parameters, &state.compatibility, counts);
        for i in 0..data.node_count {
            let weights = rates.remove_node(i, counts);
            weights.decay(self.scale * self.degree_parameters.get_overall(i), memberships, i);
            for k in 0..counts.columns() {
                counts[(i, k)] =
                    touchard.draw(weights[(0, k)], node_units[(i, k)] as u32, random) as f32;
            }
            rates.add_node(i, 1.0, counts);
        }
    }

    /// Derived, and not in the paper: pi_i and X_i together, given only j_ik, the number of counts
    /// that carry a unit. With mu = M s_i,
    /// p(pi_i) is proportional to the product of pi_ik^(psi_ik + j_ik - 1) exp(-mu (1 - e^-r_ik) pi_ik),
    /// and then X_ik = j_ik + Poisson(mu pi_ik e^-r_ik).
    pub(super) fn draw_memberships_and_counts(&mut self) {
        let Self { data, inputs, state, counts, node_units, random, .. } = self;
        let (last_layer, counts) = (counts.len() - 1, counts.last_mut().expect("a layer"));
        let (mut concentrations, group_count) = (counts.zeros_like(), counts.columns());
        let (pattern, weights, sources) = get_concentration_terms(inputs, state, last_layer);
        pattern.add_product(weights, sources, &mut concentrations);
        self.mode_mask.iter().for_each(|mode_mask| concentrations.keep_where_positive(mode_mask));

        let memberships = &mut state.layers[last_layer];
        let mut rates = Rates::new(data, &self.degree_parameters, &state.compatibility, counts);
        let mut conditional = Tilted::new(group_count);
        for i in 0..data.node_count {
            let (rate, mean) =
                (rates.remove_node(i, counts), self.scale * self.degree_parameters.get_overall(i));
            for k in 0..group_count {
                counts[(i, k)] = random.occupied(node_units[(i, k)] as u32, counts[(i, k)]) as f32;
                conditional.shapes[(0, k)] = concentrations[(i, k)] + counts[(i, k)];
            }
            conditional.costs.copy_from(rate);
            conditional.costs.apply(|r| -mean * (-r.at_most(40.0)).exp_m1());
            conditional.step(memberships, i, random);

            rate.decay(mean, memberships, i);
            for k in 0..group_count {
                counts[(i, k)] += random.poisson(rate[(0, k)]) as f32;
            }
            rates.add_node(i, 1.0, counts);
        }
    }
}
