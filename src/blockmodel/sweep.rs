//! A sweep of variational EM: each node in turn takes its distribution given all the others.

use super::membership::{MAX_LOG_ODDS, Membership, add_entry};
use super::priors::pack_blocks;
use super::statistics::Neighbourhood;
use super::{BlockModel, Partition};
use crate::math::Matrix;

/// A node whose probabilities move by less than this in total stays as it is.
const MIN_CHANGE: f32 = 0.1;

/// What a node takes in a sweep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Assignment {
    /// Its conditional distribution.
    Soft,
    /// Its likeliest group, unless it is the last member of its own.
    Hard,
}

/// The derivatives of the log-likelihood in a block's statistics, at its posterior mean. In each
/// matrix the row is the other group, and the column is the group of the node that moves.
pub struct Coefficients {
    pub per_edge: Matrix,
    pub per_expected: Matrix,
    /// The blocks' mean log weights.
    pub weight_means: Matrix,
}

impl Partition {
    /// The coefficients for a sender and, in a directed graph, for a receiver.
    pub fn compute_coefficients(&self, model: &BlockModel) -> Vec<Coefficients> {
        let (table, group_count) = (&self.table, self.get_group_count());
        let mut matrices = [(); 3].map(|()| Matrix::zeros(group_count, group_count));
        let differentiate = |block: &_, within: bool| {
            let [per_edge, per_expected] =
                model.likelihood.compute_coefficients(self.priors.edges.estimate(block, within));
            let mean = self.priors.weights[usize::from(!within)].estimate(block);
            [per_edge - mean * mean * 0.5, per_expected, mean]
        };
        for row in 0..group_count {
            let blocks =
                pack_blocks(&Vec::from_iter((0..group_count).map(|column| table.get(column, row))));
            for (index, block) in blocks.iter().enumerate() {
                matrices
                    .iter_mut()
                    .zip(differentiate(block, false))
                    .for_each(|(matrix, values)| matrix.row_mut(row)[index] = values);
            }
            matrices
                .iter_mut()
                .zip(differentiate(&blocks[row / 4], true))
                .for_each(|(matrix, values)| matrix[(row, row)] = values.to_array()[row % 4]);
        }
        let transposed = model.data.directed.then(|| matrices.each_ref().map(Matrix::transposed));
        let name = |[per_edge, per_expected, weight_means]: [Matrix; 3]| Coefficients {
            per_edge,
            per_expected,
            weight_means,
        };
        [matrices].into_iter().chain(transposed).map(name).collect()
    }

    /// Updates the active nodes, and activates the neighbours of those that move. Returns how many moved.
    pub fn sweep(&mut self, model: &BlockModel, assignment: Assignment) -> usize {
        let mut conditionals = Conditionals::new(model, self);
        let margin = if assignment == Assignment::Soft { MAX_LOG_ODDS } else { 0.0 };
        let (mut entries, mut move_count) = (Vec::new(), 0);
        for node in 0..model.data.node_count {
            let old = self.memberships[node];
            if !std::mem::take(&mut self.active[node])
                || assignment == Assignment::Hard
                    && self.statistics.get_size(old.get_label()) <= 1.0
            {
                continue;
            }
            conditionals.compute_logits(node, &self.memberships).collect_leading(
                0,
                margin,
                &mut entries,
            );
            let new = Membership::from_weights(&mut entries);

            entries.clear();
            entries.extend(new.iter());
            for (group, probability) in old.iter() {
                add_entry(&mut entries, group, -probability);
            }
            if entries.iter().map(|entry| entry.1.abs()).sum::<f32>() > MIN_CHANGE {
                conditionals.record_move(node, &entries);
                self.statistics.add_edges(&entries, &conditionals.neighbourhoods);
                self.statistics.add_node(model, node, &old, -1.0);
                self.statistics.add_node(model, node, &new, 1.0);
                self.entropy += f64::from(new.compute_entropy() - old.compute_entropy());
                (self.memberships[node], self.active[node]) = (new, true);
                for &neighbour in model.data.neighbours.row(node) {
                    self.active[neighbour as usize] = true;
                }
                move_count += 1;
            }
        }
        self.evaluate(model);
        move_count
    }
}

/// A node's logits over the groups, as one sparse combination of the rows of a table.
struct Conditionals<'a> {
    model: &'a BlockModel<'a>,
    /// For each endpoint, the three matrices of [`Coefficients`] and then, for each class of the null
    /// model, what all of a node's pairs add. The last rows are each stratum's log prior.
    table: Matrix,
    /// The null model's probabilities for each endpoint, with its classes as the rows.
    probabilities: [Matrix; 2],
    neighbourhoods: Vec<Neighbourhood>,
    terms: Vec<(usize, f32)>,
    result: Matrix,
}

impl<'a> Conditionals<'a> {
    fn new(model: &'a BlockModel<'a>, partition: &Partition) -> Self {
        let (group_count, null_probabilities) =
            (partition.get_group_count(), &model.null_model.probabilities);
        let (probabilities, mut parts) =
            ([null_probabilities.clone(), null_probabilities.transposed()], Vec::new());
        for (endpoint, coefficients) in
            partition.compute_coefficients(model).into_iter().enumerate()
        {
            let Coefficients { per_edge, per_expected, weight_means } = coefficients;
            let others = partition.statistics.get_class_sizes(model, 1 - endpoint);
            let field = probabilities[endpoint].times(&others).times(&per_expected);
            parts.extend(
                [per_edge, weight_means, per_expected, field]
                    .map(|part| part.scaled(1.0 / model.data.dispersion)),
            );
        }
        let sizes = &partition.statistics.stratum_sizes;
        parts.push(Matrix::from_fn(sizes.len(), group_count, |stratum, group| {
            let is_allowed = model.strata.modes[stratum] == partition.group_modes[group];
            if is_allowed {
                (sizes[stratum][group] as f32 + partition.priors.label_concentration).ln()
            } else {
                -1e30
            }
        }));
        Self {
            model,
            table: Matrix::stack(&parts),
            probabilities,
            neighbourhoods: vec![Neighbourhood::new(group_count); model.data.adjacency.len()],
            terms: Vec::new(),
            result: Matrix::zeros(1, group_count),
        }
    }

    /// The first rows of an endpoint's `per_edge`, `weight_means`, `per_expected` and classes.
    #[inline(always)]
    fn get_offsets(&self, endpoint: usize) -> [usize; 4] {
        let group_count = self.result.columns();
        let first = endpoint * (3 * group_count + self.model.null_model.get_class_count());
        [first, first + group_count, first + 2 * group_count, first + 3 * group_count]
    }

    /// Sets `result` to the combination of `terms`, and clears them.
    fn combine_terms(&mut self) {
        self.result.clear();
        self.table.add_rows(self.result.row_mut(0), self.terms.iter().copied());
        self.terms.clear();
    }

    fn compute_logits(&mut self, node: usize, memberships: &[Membership]) -> &Matrix {
        let model = self.model;
        let first_prior = self.get_offsets(self.neighbourhoods.len())[0];
        self.terms.push((first_prior + model.strata.get_stratum(node), 1.0));
        for (endpoint, adjacency) in model.data.adjacency.iter().enumerate() {
            let [per_edge, weight_means, per_expected, classes] = self.get_offsets(endpoint);
            self.neighbourhoods[endpoint].gather(adjacency, node, memberships);
            for (group, [count, weight_sum]) in self.neighbourhoods[endpoint].iter() {
                self.terms.push((per_edge + group, count));
                if weight_sum != 0.0 {
                    self.terms.push((weight_means + group, weight_sum));
                }
            }
            for (class, weight) in model.null_model.get_classes(endpoint, node) {
                self.terms.push((classes + class, weight));
            }
            // The classes' rows include the node's pair with itself.
            for (group, probability) in memberships[node].iter() {
                self.terms.push((per_expected + group, -probability * model.self_pairs[node]));
            }
        }
        self.combine_terms();
        &self.result
    }

    /// Updates the classes' rows for the `changes` in a node's probabilities.
    fn record_move(&mut self, node: usize, changes: &[(usize, f32)]) {
        for endpoint in 0..self.neighbourhoods.len() {
            let [_, _, per_expected, classes] = self.get_offsets(endpoint);
            self.terms
                .extend(changes.iter().map(|&(group, change)| (per_expected + group, change)));
            self.combine_terms();
            let [(lower, lower_weight), (upper, upper_weight)] =
                self.model.null_model.get_classes(1 - endpoint, node);
            for class in 0..self.probabilities[endpoint].rows() {
                let probabilities = self.probabilities[endpoint].values(class);
                let probability =
                    lower_weight * probabilities[lower] + upper_weight * probabilities[upper];
                self.table.add_to_row(classes + class, probability, &self.result, 0);
            }
        }
    }
}
