//! What a partition leaves unexplained, as a matrix that is only ever multiplied by.

use super::statistics::Block;
use super::{BlockModel, Partition};
use crate::math::{Matrix, Random, Sparse};
use crate::preprocess::Adjacency;

/// Nodes whose residual cycles are sampled. More would detect a misfit too small to matter.
const SAMPLE_SIZE: usize = 96;

/// What is observed of a pair.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Channel {
    Edges,
    /// The log weight, given the edge.
    Weights,
}

/// D R D. R is a channel's observations less what a partition predicts, and D is diagonal with
/// (degree + mean degree)^-1/2, so that hubs do not dominate.
pub struct ResidualMatrix<'a> {
    model: &'a BlockModel<'a>,
    partition: &'a Partition,
    scales: Vec<f32>,
    /// For each endpoint, the residual log weight of each entry. It is empty for the edge channel.
    weights: Vec<Vec<f32>>,
    /// The blocks' rates, from the row's group to the column's.
    rates: Matrix,
    /// For each endpoint, each node's weight in each pair of a class and a group. It is empty for the
    /// weight channel.
    loadings: Vec<(Sparse, Vec<f32>)>,
}

impl<'a> ResidualMatrix<'a> {
    pub fn new(model: &'a BlockModel<'a>, partition: &'a Partition, channel: Channel) -> Self {
        let (data, group_count) = (model.data, partition.get_group_count());
        let mean_degree = data.neighbours.columns.len() as f32 / data.node_count as f32;
        let scales = (0..data.node_count)
            .map(|node| 1.0 / (data.neighbours.span(node).len() as f32 + mean_degree).sqrt())
            .collect();
        let estimate = |formula: fn(&Block) -> f64| {
            Matrix::from_fn(group_count, group_count, |a, b| {
                formula(&partition.table.get(a, b)) as f32
            })
        };
        let means = estimate(Block::estimate_mean_weight);
        let compute_residuals = |(endpoint, adjacency): (usize, &Adjacency)| {
            let get_label = |node: usize| partition.memberships[node].get_label();
            let entries = (0..data.node_count).flat_map(|node| {
                adjacency
                    .pattern
                    .row(node)
                    .iter()
                    .map(move |&other| (get_label(node), get_label(other as usize)))
            });
            entries
                .zip(&adjacency.values.log_weights)
                .map(|((own, other), weight)| {
                    weight - means[if endpoint == 0 { (own, other) } else { (other, own) }]
                })
                .collect()
        };
        let weights = data
            .adjacency
            .iter()
            .enumerate()
            .filter(|_| channel == Channel::Weights)
            .map(compute_residuals)
            .collect();
        let build_loadings = |endpoint: usize| {
            let (mut pattern, mut values) =
                (Sparse { offsets: vec![0], columns: Vec::new() }, Vec::new());
            for (node, membership) in partition.memberships.iter().enumerate() {
                for (group, probability) in membership.iter() {
                    for (class, weight) in model
                        .null_model
                        .get_classes(endpoint, node)
                        .into_iter()
                        .filter(|entry| entry.1 > 0.0)
                    {
                        pattern.columns.push((class * group_count + group) as u32);
                        values.push(weight * probability);
                    }
                }
                pattern.offsets.push(values.len() as u32);
            }
            (pattern, values)
        };
        Self {
            loadings: (0..data.adjacency.len())
                .filter(|_| channel == Channel::Edges)
                .map(build_loadings)
                .collect(),
            model,
            partition,
            scales,
            weights,
            rates: estimate(|block| block.edges / block.expected.max(1e-6)),
        }
    }

    /// This matrix (`endpoint` 0) or its transpose (1) times `block`.
    fn multiply(&self, endpoint: usize, block: Matrix) -> Matrix {
        let (block, pattern) =
            (block.weighted(&self.scales), &self.model.data.adjacency[endpoint].pattern);
        let mut product = block.zeros_like();
        if let Some(weights) = self.weights.get(endpoint) {
            pattern.add_product(weights, &block, &mut product);
        } else {
            pattern.add_sums(&block, &mut product);
            self.subtract_expected(endpoint, &block, &mut product);
        }
        product.weighted(&self.scales)
    }

    fn subtract_expected(&self, endpoint: usize, block: &Matrix, product: &mut Matrix) {
        let (null_model, memberships) = (&self.model.null_model, &self.partition.memberships);
        let (class_count, group_count) = (null_model.get_class_count(), self.rates.rows());
        let [rates, probabilities] = [&self.rates, &null_model.probabilities]
            .map(|matrix| if endpoint == 0 { matrix.clone() } else { matrix.transposed() });
        // Each of these has a row for each class and group.
        let [mut sums, mut by_rate, mut expected] =
            [(); 3].map(|()| Matrix::zeros(class_count * group_count, block.columns()));
        let (pattern, values) = &self.loadings[self.loadings.len() - 1 - endpoint];
        pattern.add_transposed_product(values, block, &mut sums);
        for row in 0..sums.rows() {
            let terms = rates.values(row % group_count).iter().enumerate();
            sums.add_rows(
                by_rate.row_mut(row),
                terms.map(|(group, &rate)| (row - row % group_count + group, rate)),
            );
        }
        for row in 0..sums.rows() {
            let terms = probabilities.values(row / group_count).iter().enumerate();
            by_rate.add_rows(
                expected.row_mut(row),
                terms.map(|(class, &probability)| {
                    (class * group_count + row % group_count, -probability)
                }),
            );
        }
        let (pattern, values) = &self.loadings[endpoint];
        pattern.add_product(values, &expected, product);
        // No node has a pair with itself.
        for (node, membership) in memberships.iter().enumerate() {
            let label = membership.get_label();
            product.add_to_row(
                node,
                self.model.self_pairs[node] * rates[(label, label)],
                block,
                node,
            );
        }
    }

    /// R R' + R' R times `block`, or R^2 times it if R is symmetric.
    pub fn multiply_gram(&self, block: Matrix) -> Matrix {
        if !self.model.data.directed {
            return self.multiply(0, self.multiply(0, block));
        }
        let mut product = self.multiply(0, self.multiply(1, block.clone()));
        product.add_scaled(1.0, &self.multiply(1, self.multiply(0, block)));
        product
    }

    /// R + R' times `block`, or R times it if R is symmetric.
    fn multiply_symmetric(&self, block: Matrix) -> Matrix {
        let transposed = self.model.data.directed.then(|| self.multiply(1, block.clone()));
        let mut product = self.multiply(0, block);
        transposed.inspect(|transposed| product.add_scaled(1.0, transposed));
        product
    }

    /// The t-statistic of the residual triangles, the diagonal of R^3, over a sample of the nodes.
    /// A two-mode graph has cycles of four instead, through two disjoint halves of the other mode.
    pub fn test_cycles(&self, random: &mut Random) -> f64 {
        let data = self.model.data;
        let mut nodes = Vec::from_iter(0..data.node_count);
        random.shuffle(&mut nodes);
        nodes.truncate(SAMPLE_SIZE);
        let mut moments = [0.0; 2];
        let in_half = Vec::from_iter((0..data.node_count).map(|_| random.below(2) as f32));
        for nodes in nodes.chunks(16) {
            let mut indicators = Matrix::zeros(data.node_count, nodes.len());
            nodes.iter().enumerate().for_each(|(column, &node)| indicators[(node, column)] = 1.0);
            let rows = self.multiply_symmetric(indicators);
            let sum_products =
                |a: &Matrix, b: &Matrix| Matrix::combine([a, b], |[a, b]| a * b).column_sums();
            let cycles = if data.folds.mode_count() == 1 {
                sum_products(&rows, &self.multiply_symmetric(rows.clone()))
            } else {
                let (half, mut rest) = (rows.clone().weighted(&in_half), rows.clone());
                rest.add_scaled(-1.0, &half);
                let [mut first, second] = [half, rest].map(|half| self.multiply_symmetric(half));
                nodes.iter().enumerate().for_each(|(column, &node)| first[(node, column)] = 0.0);
                sum_products(&first, &second)
            };
            for (cycles, norm) in cycles.iter().zip(sum_products(&rows, &rows)) {
                let value = cycles / (norm + 1e-12);
                moments = [moments[0] + value, moments[1] + value * value];
            }
        }
        let count = nodes.len() as f64;
        // The floor is a tenth of a sparse random graph's variance. A complete graph has only rounding errors.
        let floor = 0.025
            / data.edges.len() as f64
            / (4.0 * f64::from(data.mean_degree())).powi(data.folds.mode_count() as i32 - 1);
        let variance = (moments[1] - moments[0] * moments[0] / count).max(floor * count);
        // A cycle is counted at each of its nodes, so their values are correlated.
        moments[0] / (variance * (1.0 + 2.0 * count / data.node_count as f64)).sqrt()
    }
}
