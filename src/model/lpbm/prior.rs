//! The spike-and-slab prior and its empirical Bayes updates, which are not in the paper.
//!
//! With probability p_0 node i is mixed, and z_i ~ Normal(m, s^2 I). Otherwise it is purely in
//! group k, with probability p_k. m is the centred ln p, so that the slab cannot become a further group.

use crate::math::{Matrix, exp};
use crate::model::autoencoder::VariationalPosterior;

#[derive(Debug, Clone, Copy)]
pub struct PriorOptions {
    /// The initial p_0. A higher one finds more weakly supported mixtures, and takes longer to
    /// reach 0 on a graph that has none.
    pub initial_mixed_fraction: f32,
    /// The initial s, toward which its estimate is shrunk. A wide slab can describe two groups out
    /// of many, and a narrow one gives more mass to even mixtures of a few.
    pub initial_width: f32,
    /// The number of mixed nodes that this shrinkage is worth. More steady s where few are mixed.
    pub width_pseudo_count: f32,
}

pub struct SpikeSlabPrior {
    options: PriorOptions,
    /// p_0
    pub mixed_fraction: f32,
    /// s
    pub width: f32,
    /// m, repeated for each node.
    pub slab_means: Matrix,
    /// p for each node, over the groups that it may be in.
    pub group_probabilities: Matrix,
}

impl SpikeSlabPrior {
    /// `allowed` has the groups that each node may be in, if the graph has two modes.
    pub fn new(options: PriorOptions, memberships: &Matrix, allowed: &Option<Matrix>) -> Self {
        let (slab_means, group_probabilities) = Default::default();
        let (mixed_fraction, width) = (options.initial_mixed_fraction, options.initial_width);
        let mut prior = Self { options, mixed_fraction, width, slab_means, group_probabilities };
        prior.update_groups(memberships, allowed);
        prior
    }

    /// Sets p from each group's total of `memberships`, plus one.
    pub fn update_groups(&mut self, memberships: &Matrix, allowed: &Option<Matrix>) {
        let sizes = memberships.column_sums();
        let logits = Matrix::from_fn(sizes.len(), 1, |k, _| sizes[k].ln_1p() as f32).centred();
        self.slab_means = logits.transposed().pick_rows(&vec![0; memberships.rows()]);
        self.group_probabilities = self.slab_means.clone().softmax_among(allowed);
    }

    /// The M-step for s, with each node weighted by its probability of being mixed. Only the Q - 1
    /// contrasts between the logits count.
    pub fn update_width(&mut self, posterior: &VariationalPosterior, mixed_probabilities: &[f32]) {
        let PriorOptions { initial_width, width_pseudo_count, .. } = self.options;
        let group_count = self.slab_means.columns() as f32;
        let squares = Matrix::combine(
            [&posterior.means, &self.slab_means, &posterior.log_sigmas],
            |[mu, m, log_sigma]| {
                (mu - m) * (mu - m) / (group_count - 1.0).max(1.0)
                    + exp(2.0 * log_sigma) / group_count
            },
        );
        let total = squares.weighted(mixed_probabilities).sum() as f32;
        let mixed_count: f32 = mixed_probabilities.iter().sum();
        let pseudo_total = width_pseudo_count * initial_width * initial_width;
        self.width = ((total + pseudo_total) / (mixed_count + width_pseudo_count)).sqrt();
    }
}
