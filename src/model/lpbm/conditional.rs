//! ll_i, the log-likelihood of all pairs of node i as a function of its own memberships, with every
//! other node fixed at a draw x_j. The sum of ll_i(x_i) is twice the graph's log-likelihood.
//!
//! With b_j = Pi x_j, equation 3 of the paper is p_ij = eta_i . b_j. The rest is our own derivation.

use crate::blockmodel::{BlockRates, Likelihood, LinkFunction, multiply_by_blocks};
use crate::math::{Batch, Bounded, Matrix, Random, ln};
use crate::preprocess::TrainingData;

/// ll_i for every node, at given memberships and optionally at each vertex of the simplex.
pub struct NodeLikelihoods {
    pub values: Vec<f32>,
    /// The gradient of each value in the node's own memberships.
    pub gradient: Matrix,
    /// ll_i(e_k), if it was requested.
    pub at_vertices: Option<Matrix>,
}

/// The draw x of every node.
pub struct Partners {
    pub memberships: Matrix,
    /// Each node's class: its group if it is pure, and otherwise Q plus its largest group.
    pub classes: Vec<u32>,
}

impl NodeLikelihoods {
    pub fn zeros_like(memberships: &Matrix, includes_vertices: bool) -> Self {
        Self {
            values: vec![0.0; memberships.rows()],
            gradient: memberships.zeros_like(),
            at_vertices: includes_vertices.then(|| memberships.zeros_like()),
        }
    }

    /// The terms of the edges and non-edges. They are exact, except that the Bernoulli likelihood
    /// has an unbiased estimate of one small term: see [`Representatives`].
    pub fn evaluate(
        data: &TrainingData,
        rates: &BlockRates,
        memberships: &Matrix,
        partners: &Partners,
        includes_vertices: bool,
        random: &mut Random,
    ) -> Self {
        let likelihood = rates.likelihood.simplify_if_sparse(&rates.matrix);
        let representatives = (likelihood == Likelihood::Bernoulli)
            .then(|| Representatives::draw(data, partners, random));
        let (mut total, theta) =
            (Self::zeros_like(memberships, includes_vertices), &rates.degree_parameters);
        for (endpoint, adjacency) in data.adjacency.iter().enumerate() {
            let (pattern, counts) = (&adjacency.pattern, &adjacency.values.counts);
            let partner_rates = rates.compute_partner_rates(endpoint, &partners.memberships);
            let own = theta.scale_memberships(endpoint, memberships.clone());

            // Every observed pair adds minus its rate.
            let mut gradient = data.folds.sum_observed_rows(&partner_rates).scaled(-1.0);
            for (i, value) in total.values.iter_mut().enumerate() {
                *value += own.row_dot(i, &gradient, i);
            }
            if let Some(at_vertices) = &mut total.at_vertices {
                at_vertices.add_scaled(1.0, &theta.scale_memberships(endpoint, gradient.clone()));
                let get_theta = |i| theta.get_overall(i) * theta.get_directional(endpoint, i);
                if likelihood == Likelihood::BernoulliPoisson {
                    pattern.add_mapped_sums(
                        &partner_rates,
                        get_theta,
                        compute_ln_exp_m1,
                        at_vertices,
                    );
                } else {
                    // These terms are a sum of one for each endpoint.
                    adjacency
                        .add_product(&compute_edge_terms(likelihood, &partner_rates), at_vertices);
                    let get_offset = |i| adjacency.degree(i) * get_theta(i).max(1e-30).ln();
                    let offsets = Matrix::constant_rows(own.rows(), own.columns(), get_offset);
                    at_vertices.add_scaled(1.0, &offsets);
                }
            }

            let entry_rates = pattern.compute_entry_products(&own, &partner_rates);
            let mut terms = [compute_edge_terms, compute_edge_derivatives]
                .map(|compute| compute(likelihood, &entry_rates));
            if !counts.is_empty() {
                let counts = Matrix::from_row(counts);
                terms = terms
                    .map(|term| Matrix::combine([&term, &counts], |[term, count]| term * count));
            }
            pattern.add_row_totals(&terms[0], &mut total.values);
            pattern.add_product(terms[1].values(0), &partner_rates, &mut gradient);
            total.gradient.add_scaled(1.0, &theta.scale_memberships(endpoint, gradient));

            if let Some(representatives) = &representatives {
                representatives.add_remainders(
                    data,
                    &rates.matrix,
                    endpoint,
                    memberships,
                    &mut total,
                );
            }
        }
        total
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self {
            values: self.values.into_iter().map(|value| value * factor).collect(),
            gradient: self.gradient.scaled(factor),
            at_vertices: self.at_vertices.map(|values| values.scaled(factor)),
        }
    }
}

/// ln(e^r - 1)
fn compute_ln_exp_m1(rate: Batch) -> Batch {
    ln(LinkFunction::Rate(1.0).probability(rate)) + rate
}

/// The log-likelihood of an edge with a count of 1, less that of a non-edge at the same rate.
fn compute_edge_terms(likelihood: Likelihood, rates: &Matrix) -> Matrix {
    match likelihood {
        Likelihood::Bernoulli => Matrix::combine([rates], |[p]| ln(p / complement(p))),
        Likelihood::BernoulliPoisson => Matrix::combine([rates], |[rate]| compute_ln_exp_m1(rate)),
        Likelihood::Poisson(_) => Matrix::combine([rates], |[rate]| ln(rate)),
    }
}

/// The derivatives of [`compute_edge_terms`].
fn compute_edge_derivatives(likelihood: Likelihood, rates: &Matrix) -> Matrix {
    match likelihood {
        Likelihood::Bernoulli => Matrix::combine([rates], |[p]| 1.0 / (p * complement(p))),
        Likelihood::BernoulliPoisson => {
            Matrix::combine([rates], |[rate]| 1.0 / LinkFunction::Rate(1.0).probability(rate))
        }
        Likelihood::Poisson(_) => Matrix::combine([rates], |[rate]| 1.0 / rate),
    }
}

/// 1 - p, bounded so that one non-edge in a complete block costs about 7 nats.
fn complement(probability: Batch) -> Batch {
    (1.0 - probability).at_least(1e-3)
}

/// Estimates the sum of the remainder ln(1 - p) + p over all of a node's pairs in O(Q^2). Each
/// partner is replaced by one uniformly drawn member of its class, which is exact for pure partners.
struct Representatives {
    /// A row for each class that has a member.
    memberships: Matrix,
    /// Each node's row.
    indices: Vec<u32>,
}

impl Representatives {
    fn draw(data: &TrainingData, partners: &Partners, random: &mut Random) -> Self {
        let mut members = vec![Vec::new(); 2 * partners.memberships.columns()];
        (0..).zip(&partners.classes).for_each(|(i, &class)| members[class as usize].push(i));
        members.retain(|class| !class.is_empty());
        let mut indices = vec![0; data.node_count];
        for (index, class) in (0..).zip(&members) {
            class.iter().for_each(|&i: &u32| indices[i as usize] = index);
        }
        let nodes = Vec::from_iter(members.iter().map(|class| class[random.below(class.len())]));
        Self { memberships: partners.memberships.pick_rows(&nodes), indices }
    }

    fn add_remainders(
        &self,
        data: &TrainingData,
        blocks: &Matrix,
        endpoint: usize,
        memberships: &Matrix,
        total: &mut NodeLikelihoods,
    ) {
        let compute_remainder = |p: Batch| ln(complement(p)) + p;
        let class_rates = multiply_by_blocks(&self.memberships, blocks, endpoint);
        let counts =
            data.folds.sum_observed_rows(&Matrix::one_hot(&self.indices, class_rates.rows()));
        let rates = memberships.times(&class_rates.transposed());
        let remainders = Matrix::combine([&rates], |[p]| compute_remainder(p));
        for (i, value) in total.values.iter_mut().enumerate() {
            *value += counts.row_dot(i, &remainders, i);
        }
        let derivatives =
            Matrix::combine([&rates, &counts], |[p, count]| -count * p / complement(p));
        total.gradient.add_product(&derivatives, &class_rates);
        if let Some(at_vertices) = &mut total.at_vertices {
            at_vertices
                .add_product(&counts, &Matrix::combine([&class_rates], |[p]| compute_remainder(p)));
        }
    }
}
