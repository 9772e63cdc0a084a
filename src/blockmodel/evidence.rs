//! The log evidence of a partition: the one score of the search, the merge tree and the verdict.
//!
//! It is a variational lower bound on ln P(edges, weights | degrees, features), with the blocks'
//! parameters and the labels integrated out, and up to a constant for each graph.

use super::priors::{EdgePrior, MeanPrior, maximise, pack_blocks};
use super::statistics::{Block, BlockTable};
use super::{BlockModel, Partition};
use libm::lgamma;

/// The learned parameters of the priors.
#[derive(Debug, Clone, Copy)]
pub struct Priors {
    pub edges: EdgePrior,
    /// For blocks within groups, and between them.
    pub weights: [MeanPrior; 2],
    /// Of the symmetric Dirichlet prior on each stratum's group sizes.
    pub label_concentration: f32,
}

impl Priors {
    pub fn new(model: &BlockModel) -> Self {
        Self {
            edges: EdgePrior::new(model.likelihood),
            weights: Default::default(),
            label_concentration: 1.0,
        }
    }
}

impl Priors {
    /// The log evidence of some blocks of one kind, at these parameters.
    pub fn compute_log_evidence(&self, model: &BlockModel, blocks: &[Block], within: bool) -> f64 {
        let blocks = pack_blocks(blocks);
        let weighted = if model.data.has_log_weights() { &blocks[..] } else { &[] };
        self.edges.compute_log_evidence(&blocks, within)
            + self.weights[usize::from(!within)].compute_log_evidence(weighted)
    }
}

/// Each distinct block: those within groups, then those between.
fn list_blocks(table: &BlockTable) -> [Vec<Block>; 2] {
    let groups = 0..table.group_count;
    let between = groups.clone().flat_map(|a| (0..a).flat_map(move |b| table.get_between(a, b)));
    [groups.map(|group| table.get(group, group)).collect(), between.collect()]
}

impl Partition {
    /// Brings `table`, `priors` and `log_evidence` up to date with the statistics.
    pub fn evaluate(&mut self, model: &BlockModel) {
        self.table = self.statistics.build_table(model);
        let blocks = list_blocks(&self.table).map(|blocks| pack_blocks(&blocks));
        let mut log_evidence = self.priors.edges.fit(&blocks);
        if model.data.has_log_weights() {
            log_evidence += self
                .priors
                .weights
                .iter_mut()
                .zip(&blocks)
                .map(|(prior, blocks)| prior.fit(blocks))
                .sum::<f64>();
        }
        self.label_cost = self.fit_label_cost(model);
        self.log_evidence = log_evidence - self.label_cost - model.baseline;
    }

    /// The nats that it takes to state the labels, less their entropy.
    fn fit_label_cost(&mut self, model: &BlockModel) -> f64 {
        let strata = || self.statistics.stratum_sizes.iter().zip(&model.strata.modes);
        let count_groups =
            |mode: usize| self.group_modes.iter().filter(|&&own| own == mode).count() as f64;
        let compute_log_prior = |concentration: f32| {
            let shape = f64::from(concentration);
            let compute_term = |(sizes, &mode): (&Vec<f64>, &usize)| {
                let total_shape = shape * count_groups(mode).max(1.0);
                let log_gamma_shape = lgamma(shape);
                sizes
                    .iter()
                    .filter(|&&size| size > 0.0)
                    .map(|size| lgamma(size + shape) - log_gamma_shape)
                    .sum::<f64>()
                    + lgamma(total_shape)
                    - lgamma(total_shape + sizes.iter().sum::<f64>())
            };
            strata().map(compute_term).sum::<f64>() - shape.ln().abs() / 2.0
        };
        let log_prior = maximise(
            &mut self.priors.label_concentration,
            1.0 / 256.0..=16.0,
            4.0,
            &compute_log_prior,
        );
        // Every renaming of the groups is another mode of the posterior, as far as they are distinct.
        -log_prior
            - self.entropy
            - self
                .count_distinct_groups()
                .iter()
                .map(|count| lgamma(count.max(1.0) + 1.0))
                .sum::<f64>()
    }

    /// For each mode, the sum of its groups' purities. Two groups that share all their nodes count as one.
    pub fn count_distinct_groups(&self) -> [f64; 2] {
        let mut counts = [0.0; 2];
        for (group, &mode) in self.group_modes.iter().enumerate() {
            counts[mode] +=
                self.statistics.squares[group] / self.statistics.get_size(group).max(1.0);
        }
        counts
    }
}
