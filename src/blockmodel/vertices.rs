//! Telling mixture groups from real ones. A block model gives nodes that are half A and half B a
//! group of their own, whose row of the block matrix is a mix of A's and B's. The groups that are
//! no such mix are the vertices of the simplex.

use super::degrees::compute_degree_likelihood;
use super::priors::{BlockBatch, pack_blocks};
use super::statistics::Block;
use super::{BlockModel, Partition};
use crate::math::{Bounded, Matrix, order::largest_first};

/// The fraction of a group's distance from the nearest other that a mix may leave unexplained.
/// Where memberships are continuous the vertices are impure, and no mix of them is exact.
const MISFIT_TOLERANCE: f64 = 0.02;
const MAX_ITERATIONS: usize = 200;

/// The groups' blocks with every group, a row a group: its row and, if directed, its column.
struct Profiles<'a> {
    model: &'a BlockModel<'a>,
    partition: &'a Partition,
    blocks: Vec<Vec<Block>>,
    rates: Matrix,
    /// The rates times the mean log weights.
    weighted_rates: Matrix,
}

impl Partition {
    /// Removes mixture groups, the best explained first, while the evidence favours it and more than
    /// `min_count` remain. Returns the vertices, and the fraction of each group's edges that it owes to each.
    pub fn find_vertices(&self, model: &BlockModel, min_count: usize) -> (Vec<usize>, Matrix) {
        let (group_count, profiles) = (self.get_group_count(), Profiles::new(model, self));
        let mut vertices = Vec::from_iter(0..group_count);
        let tested = vertices.iter().filter(|_| group_count > min_count);
        let ratios =
            Vec::from_iter(tested.map(|&group| -profiles.fit_mix(group, &vertices).1 as f32));
        for group in largest_first(&ratios).into_iter().take_while(|&group| ratios[group] > -1.0) {
            if vertices.len() > min_count && profiles.fit_mix(group, &vertices).1 < 1.0 {
                vertices.retain(|&vertex| vertex != group);
            }
        }
        let mut weights = Matrix::zeros(group_count, group_count);
        for group in 0..group_count {
            let mix = if vertices.contains(&group) {
                vec![(group, 1.0)]
            } else {
                profiles.fit_mix(group, &vertices).0
            };
            mix.into_iter().for_each(|(vertex, weight)| weights[(group, vertex)] = weight);
        }
        let weights = weights.pick_columns(&vertices);
        (vertices, weights)
    }
}

impl<'a> Profiles<'a> {
    fn new(model: &'a BlockModel<'a>, partition: &'a Partition) -> Self {
        let groups = 0..partition.get_group_count();
        let list_blocks = |group: usize| {
            // A block within the group is listed twice, or holds each pair twice.
            let halve = move |other: usize, block| {
                Block::default().add_scaled(if other == group { 0.5 } else { 1.0 }, block)
            };
            Vec::from_iter(groups.clone().flat_map(|other| {
                partition.table.get_between(group, other).map(move |block| halve(other, block))
            }))
        };
        let blocks = Vec::from_iter(groups.clone().map(list_blocks));
        let tabulate = |formula: fn(&Block) -> f64| {
            Matrix::from_fn(blocks.len(), blocks[0].len(), |group, column| {
                formula(&blocks[group][column]) as f32
            })
        };
        let (rates, weighted_rates) = (
            tabulate(Block::estimate_rate),
            tabulate(|block| block.estimate_rate() * block.estimate_mean_weight()),
        );
        Self { model, partition, blocks, rates, weighted_rates }
    }

    /// The mix of `vertices` that best explains `group`, and the log-likelihood that tying the group
    /// to it loses, over the evidence that this saves.
    fn fit_mix(&self, group: usize, vertices: &[usize]) -> (Vec<(usize, f32)>, f64) {
        let (partition, modes) = (self.partition, &self.partition.group_modes);
        let candidates = Vec::from_iter(
            vertices
                .iter()
                .copied()
                .filter(|&vertex| vertex != group && modes[vertex] == modes[group]),
        );
        if candidates.is_empty() {
            return (Vec::new(), f64::MAX);
        }
        let differences = self.compute_differences(group, &candidates);
        let nearest = largest_first(&Vec::from_iter(
            (0..candidates.len()).map(|row| -differences.row_dot(row, &differences, row)),
        ))[0];
        let mix = Vec::from_iter(
            candidates
                .iter()
                .copied()
                .zip(find_min_norm_combination(&differences))
                .filter(|term| term.1 > 0.0),
        );
        // The row of one node is that node's membership. A hub whose probabilities saturate has such a row.
        if partition.statistics.get_size(group).round() <= 1.0 {
            return (mix, 0.0);
        }

        let saturated = self.compute_log_likelihood(group, &[(group, 1.0)]);
        let get_volume = |group: usize| {
            partition.compute_mean_degree(group) * partition.statistics.get_size(group).max(1.0)
        };
        let compute_loss = |mix: &[(usize, f32)]| {
            // The vertices' rows are estimates too, and would move toward the group's.
            let noise = mix
                .iter()
                .map(|&(vertex, weight)| f64::from(weight * weight) / get_volume(vertex))
                .sum::<f64>();
            (saturated - self.compute_log_likelihood(group, mix))
                / (1.0 + noise * get_volume(group))
        };
        // A mix has the degree of its vertices. A group with a far higher one is a hub.
        let mixed_degree = 1.0
            / mix
                .iter()
                .map(|&(vertex, weight)| f64::from(weight) / partition.compute_mean_degree(vertex))
                .sum::<f64>();
        let degree = partition.compute_mean_degree(group).max(mixed_degree);
        let degree_loss = compute_degree_likelihood(degree, degree)
            - compute_degree_likelihood(degree, mixed_degree);
        let loss = compute_loss(&mix) + partition.statistics.get_size(group) * degree_loss;

        // What the row's own parameters cost in the evidence, less a nat for each free weight.
        let free_count = mix.iter().filter(|term| term.1 > 0.05).count() as f64 - 1.0;
        let savings = saturated - partition.compute_group_evidence(self.model, group) - free_count;
        (
            mix,
            loss / (savings + MISFIT_TOLERANCE * compute_loss(&[(candidates[nearest], 1.0)]))
                .max(1e-9),
        )
    }

    /// Each candidate's differences from `group` in standard errors: the rates, then the mean weights.
    fn compute_differences(&self, group: usize, candidates: &[usize]) -> Matrix {
        let (blocks, rows) =
            (&self.blocks[group], Vec::from_iter(candidates.iter().map(|&vertex| vertex as u32)));
        let repeat = |formula: fn(&Block) -> f64| {
            Matrix::from_fn(1, blocks.len(), |_, column| formula(&blocks[column]) as f32)
                .pick_rows(&vec![0; rows.len()])
        };
        let (rates, precisions) = (
            self.rates.pick_rows(&rows),
            repeat(|block| block.expected / (block.edges + 1.0).sqrt()),
        );
        let in_rates = Matrix::combine(
            [&rates, &repeat(Block::estimate_rate), &precisions],
            |[rate, own, precision]| (rate - own) * precision,
        );
        if !self.model.data.has_log_weights() {
            return in_rates;
        }
        let inputs = [
            &self.weighted_rates.pick_rows(&rows),
            &rates,
            &repeat(Block::estimate_mean_weight),
            &precisions,
        ];
        in_rates.beside(&Matrix::combine(inputs, |[weighted, rate, own, precision]| {
            (weighted - rate * own) * precision
        }))
    }

    /// Of the blocks of `group`, under a `mix` of rows.
    fn compute_log_likelihood(&self, group: usize, mix: &[(usize, f32)]) -> f64 {
        let [rates, weighted_rates] = [&self.rates, &self.weighted_rates].map(|rows| {
            let mut mixed = Matrix::zeros(1, rows.columns());
            mix.iter().for_each(|&(vertex, weight)| mixed.add_to_row(0, weight, rows, vertex));
            mixed
        });
        let compute_term = |(index, block): (usize, &BlockBatch)| {
            let rate = rates.row(0)[index].at_least(1e-9);
            let ([per_edge, per_expected], mean) = (
                self.model.likelihood.compute_coefficients(rate),
                weighted_rates.row(0)[index] / rate,
            );
            f64::from(
                (block.edges * (per_edge - mean * mean * 0.5)
                    + block.expected * per_expected
                    + block.weight_sum * mean)
                    .reduce_add(),
            )
        };
        pack_blocks(&self.blocks[group]).iter().enumerate().map(compute_term).sum()
    }
}

/// The convex combination of the rows of `points` that is nearest to 0. It is proportional to the
/// non-negative w that minimises |w' points|^2 + c (1 - sum w)^2 for any c, found by coordinate descent.
fn find_min_norm_combination(points: &Matrix) -> Vec<f32> {
    let norms = Vec::from_iter((0..points.rows()).map(|row| points.row_dot(row, points, row)));
    let penalty = norms.iter().copied().fold(f32::MAX, f32::min) + 1e-6;
    let (mut weights, mut total, mut combination) =
        (vec![0.0; points.rows()], 0.0, Matrix::zeros(1, points.columns()));
    for _ in 0..MAX_ITERATIONS {
        let mut improvement = 0.0;
        for (row, weight) in weights.iter_mut().enumerate() {
            let curvature = norms[row] + penalty;
            let step = ((penalty * (1.0 - total) - combination.row_dot(0, points, row))
                / curvature)
                .max(-*weight);
            if step != 0.0 {
                combination.add_to_row(0, step, points, row);
                (*weight, total, improvement) =
                    (*weight + step, total + step, improvement + curvature * step * step);
            }
        }
        if improvement < 1e-4 * penalty {
            break;
        }
    }
    weights.iter().map(|weight| weight / total).collect()
}
