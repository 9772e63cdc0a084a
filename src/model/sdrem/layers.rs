//! The Dirichlet layers: counts go up with the memberships integrated out, then memberships come down.
//!
//! In every layer psi_ik is a weighted sum of rows: of T by the node's features in the first, and
//! of the parents' memberships by B in the others. One routine serves both.

use super::parameters::Parameters;
use super::{Inputs, Sampler};
use crate::math::{Matrix, Sparse, random::Mixture};

/// The auxiliary variables of the upward pass, on which T and B are conditioned.
pub struct Scratch {
    /// In each layer, one row with each node's sum of psi, which the draw of u replaces.
    pub exposures: Vec<Matrix>,
    /// h_dk: the counts that reached each feature, and alpha.
    pub feature_counts: Matrix,
    /// h_ji in each layer after the first: the counts attributed to each parent entry.
    pub entry_counts: Vec<Vec<u32>>,
    /// In each layer, one row with each node's sum of counts.
    pub count_totals: Vec<Matrix>,
    /// Positive where a table of that node and group passed to or from another node in this sweep.
    pub shared_tables: Matrix,
    /// One node's psi.
    concentration: Mixture,
}

impl Scratch {
    pub fn new(inputs: &Inputs, group_count: usize, layer_count: usize) -> Self {
        let node_count = inputs.parents.rows();
        let max_term_count = (0..node_count)
            .map(|i| inputs.parents.span(i).len().max(inputs.features.span(i).len()))
            .max();
        Self {
            exposures: vec![Matrix::zeros(1, node_count); layer_count],
            feature_counts: Matrix::zeros(inputs.feature_count + 1, group_count),
            entry_counts: vec![vec![0; inputs.parents.columns.len()]; layer_count - 1],
            count_totals: vec![Matrix::zeros(1, node_count); layer_count],
            shared_tables: Matrix::zeros(node_count, group_count),
            concentration: Mixture::new(max_term_count.unwrap_or(0), group_count),
        }
    }
}

/// A layer's psi as a sparse pattern, its weights and the rows that they weigh.
pub fn get_concentration_terms<'a>(
    inputs: &'a Inputs,
    state: &'a Parameters,
    layer: usize,
) -> (&'a Sparse, &'a [f32], &'a Matrix) {
    match layer {
        0 => (&inputs.features, &inputs.feature_values, &state.feature_weights),
        _ => (&inputs.parents, state.propagation[layer - 1].values(0), &state.layers[layer - 1]),
    }
}

/// psi_ik in `layer`.
pub fn compute_concentration(
    inputs: &Inputs,
    state: &Parameters,
    layer: usize,
    i: usize,
    k: usize,
) -> f64 {
    let (pattern, weights, sources) = get_concentration_terms(inputs, state, layer);
    let terms = pattern.row(i).iter().zip(&weights[pattern.span(i)]);
    terms.map(|(&j, weight)| weight * sources[(j as usize, k)]).sum::<f32>().into()
}

impl Sampler<'_> {
    /// Derived from Eqs. 1 and 2, by the augmentation of Dirichlet belief networks that section 3
    /// cites: y_ik ~ CRT(m_ik, psi_ik), split multinomially among the terms of psi_ik.
    pub(super) fn pass_counts_up(&mut self, layer: usize) {
        let Scratch {
            exposures,
            feature_counts,
            entry_counts,
            count_totals,
            shared_tables,
            concentration,
        } = &mut self.scratch;
        if layer + 1 == self.counts.len() {
            shared_tables.clear();
        }
        let (pattern, weights, sources) = get_concentration_terms(&self.inputs, &self.state, layer);
        let (above, below) = self.counts.split_at_mut(layer);
        let (counts, parent_counts) = (&below[0], above.last_mut().unwrap_or(feature_counts));
        parent_counts.clear();
        let count_totals = &mut count_totals[layer];
        let exposures = &mut exposures[layer];
        // The first layer's entries are not counted.
        let layer_entry_counts = entry_counts[..layer]
            .last_mut()
            .map_or(&mut [][..], |layer_entry_counts| &mut layer_entry_counts[..]);
        layer_entry_counts.fill(0);

        for i in 0..pattern.rows() {
            let (terms, first_entry) = (pattern.row(i), pattern.span(i).start);
            concentration.set(sources, terms, &weights[pattern.span(i)]);
            exposures[(0, i)] = match &self.mode_mask {
                Some(mode_mask) => concentration.total_among(mode_mask, i),
                None => concentration.total(),
            };
            count_totals[(0, i)] = counts.row_sum(i);
            for (k, &count) in
                counts.values(i).iter().enumerate().filter(|(_, count)| **count > 0.0)
            {
                let table_count = self.random.tables(count as u32, concentration.sum(k));
                concentration.share(
                    k,
                    table_count,
                    &mut self.random,
                    #[inline(always)]
                    |term, portion| {
                        parent_counts[(terms[term] as usize, k)] += portion as f32;
                        if let Some(count) = layer_entry_counts.get_mut(first_entry + term) {
                            *count += portion;
                            if term > 0 {
                                shared_tables[(i, k)] += portion as f32;
                                shared_tables[(terms[term] as usize, k)] += portion as f32;
                            }
                        }
                    },
                );
            }
        }

        let total: f64 = count_totals.values(0).iter().map(|&total| f64::from(total)).sum();
        self.state.counts[layer] = (total / pattern.rows() as f64) as f32;
    }

    /// Derived from Eqs. 1 and 2: pi_i ~ Dirichlet(psi_i + m_i).
    pub(super) fn draw_memberships(&mut self, layer: usize) {
        let mut memberships = std::mem::take(&mut self.state.layers[layer]);
        let (pattern, weights, sources) = get_concentration_terms(&self.inputs, &self.state, layer);
        memberships.copy_from(&self.counts[layer]);
        pattern.add_product(weights, sources, &mut memberships);
        self.mode_mask.iter().for_each(|mode_mask| memberships.keep_where_positive(mode_mask));
        self.random.dirichlet_rows(&mut memberships);
        self.state.layers[layer] = memberships;
    }
}
