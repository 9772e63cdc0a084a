//! What merging two groups does to the evidence.

use super::statistics::Block;
use super::{BlockModel, Partition};
use crate::math::{Matrix, order::largest_first};
use libm::lgamma;

/// Each group is tried with this many others: those whose parameters explain its edges best.
const PARTNER_COUNT: usize = 3;

/// Two groups, the lower first, and the score of their merge.
pub type Merge = ([usize; 2], f64);

/// Up to `max_count` disjoint merges, the best first. If any has a positive score, only such are taken.
pub fn select_merges(merges: &[Merge], max_count: usize) -> Vec<[usize; 2]> {
    let has_gain = merges.iter().any(|merge| merge.1 > 0.0);
    let mut pairs: Vec<[usize; 2]> = Vec::new();
    for index in largest_first(&Vec::from_iter(merges.iter().map(|merge| merge.1 as f32))) {
        let (pair, score) = merges[index];
        if pairs.len() < max_count
            && (score > 0.0 || !has_gain)
            && !pairs.as_flattened().iter().any(|group| pair.contains(group))
        {
            pairs.push(pair);
        }
    }
    pairs
}

impl Partition {
    /// The promising merges, each with its change in log evidence at fixed priors and entropy.
    pub fn evaluate_merges(&self, model: &BlockModel) -> Vec<Merge> {
        let (table, priors) = (&self.table, &self.priors);
        let evaluate_between = |blocks: &[Block]| priors.compute_log_evidence(model, blocks, false);
        let evaluate_within = |block: Block| priors.compute_log_evidence(model, &[block], true);
        let mut group_terms = vec![None; table.group_count];
        let shape = f64::from(priors.label_concentration);
        let evaluate = |&[a, b]: &[usize; 2]| {
            let separate = [a, b].map(|group| {
                *group_terms[group].get_or_insert_with(|| self.compute_group_evidence(model, group))
            });
            let others = (0..table.group_count).filter(|&other| other != a && other != b);
            let summed = others.flat_map(|other| {
                table
                    .get_between(a, other)
                    .zip(table.get_between(b, other))
                    .map(|(first, second)| first.add_scaled(1.0, second))
            });
            let shared = Vec::from_iter(table.get_between(a, b));
            let inner = shared
                .iter()
                .chain([&table.get(a, a)])
                .fold(table.get(b, b), |sum, &block| sum.add_scaled(1.0, block));
            let label_delta = self.statistics.stratum_sizes.iter().map(|sizes| {
                lgamma(sizes[a] + sizes[b] + shape) + lgamma(shape)
                    - lgamma(sizes[a] + shape)
                    - lgamma(sizes[b] + shape)
            });
            let block_delta = evaluate_between(&Vec::from_iter(summed))
                + evaluate_within(inner)
                + evaluate_between(&shared)
                - separate[0]
                - separate[1];
            ([a, b], block_delta + label_delta.sum::<f64>())
        };
        self.propose_merges(model).iter().map(evaluate).collect()
    }

    /// The log evidence of the blocks in a group's row and column.
    pub fn compute_group_evidence(&self, model: &BlockModel, group: usize) -> f64 {
        let others = (0..self.table.group_count).filter(|&other| other != group);
        let blocks = Vec::from_iter(others.flat_map(|other| self.table.get_between(group, other)));
        self.priors.compute_log_evidence(model, &blocks, false)
            + self.priors.compute_log_evidence(model, &[self.table.get(group, group)], true)
    }

    /// The pairs of groups that are worth evaluating.
    fn propose_merges(&self, model: &BlockModel) -> Vec<[usize; 2]> {
        let group_count = self.get_group_count();
        // The log-likelihood of each row's group under the parameters of each column's.
        let mut likelihoods = Matrix::zeros(group_count, group_count);
        for (endpoint, coefficients) in self.compute_coefficients(model).iter().enumerate() {
            let tabulate = |get_statistic: fn(Block) -> f64| {
                Matrix::from_fn(group_count, group_count, |own, other| {
                    get_statistic(self.table.get_from(endpoint, own, other)) as f32
                })
            };
            likelihoods.add_product(&tabulate(|block| block.edges), &coefficients.per_edge);
            likelihoods.add_product(&tabulate(|block| block.expected), &coefficients.per_expected);
            likelihoods
                .add_product(&tabulate(|block| block.weight_sum), &coefficients.weight_means);
        }
        let mut pairs = Vec::new();
        for group in 0..group_count {
            let partners = largest_first(likelihoods.values(group)).into_iter().filter(|&other| {
                other != group && self.group_modes[other] == self.group_modes[group]
            });
            for pair in
                partners.take(PARTNER_COUNT).map(|other| [group.min(other), group.max(other)])
            {
                if !pairs.contains(&pair) {
                    pairs.push(pair);
                }
            }
        }
        pairs
    }
}
