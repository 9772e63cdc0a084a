//! The prior Lambda_ab ~ Gam(k_Lambda, theta_ab) of Eq. 3, whose hyperparameters the paper leaves open.

use super::config::CompatibilityHyperprior;
use crate::math::{Matrix, Random};

/// The groups (a, b) of a sender and a receiver.
pub type Block = (usize, usize);

/// 0 within a group, and 1 between two.
pub fn get_block_class((a, b): Block) -> usize {
    usize::from(a != b)
}

/// A block's entry of `totals`, plus its mirror image's if the graph is undirected.
pub fn sum_block(totals: &Matrix, (a, b): Block, directed: bool) -> f64 {
    f64::from(if directed || a == b { totals[(a, b)] } else { totals[(a, b)] + totals[(b, a)] })
}

/// Under [`CompatibilityHyperprior::Hierarchical`], theta_ab = theta_0 + Gam(1, beta), with one
/// beta ~ Gam(1, theta_0) for each class of block. Otherwise theta_ab = theta_0.
pub struct CompatibilityPrior {
    /// The free entries of Lambda.
    pub blocks: Vec<Block>,
    /// k_Lambda, for each class of block.
    pub shapes: [f64; 2],
    /// theta_0
    pub min_rate: f64,
    /// theta_ab - theta_0, in the order of `blocks`.
    pub excess_rates: Vec<f64>,
    /// beta, if the prior is hierarchical.
    pub class_scales: Option<[f64; 2]>,
}

impl CompatibilityPrior {
    /// `compatibility` is the initial Lambda, and `scale` the prior mean of M.
    pub fn new(
        hyperprior: CompatibilityHyperprior,
        compatibility: &Matrix,
        scale: f64,
        group_modes: &[usize],
        directed: bool,
    ) -> Self {
        let (group_count, has_two_modes) = (group_modes.len(), group_modes.contains(&1));
        let blocks = (0..group_count)
            .flat_map(|a| (if directed { 0 } else { a }..group_count).map(move |b| (a, b)));
        // Within a mode of a two-mode graph there is no pair, and so no rate.
        let blocks = Vec::from_iter(
            blocks.filter(|&(a, b)| !has_two_modes || group_modes[a] != group_modes[b]),
        );
        let (shapes, min_rate, class_scales) = match hyperprior {
            CompatibilityHyperprior::Sparse => {
                ([-1, -2].map(|power| (group_count as f64).powi(power)), 1.0, None)
            }
            CompatibilityHyperprior::Hierarchical { max_mean_rate } => {
                let mean = compatibility.sum() / (group_count * group_count) as f64;
                ([1.0; 2], scale * scale / max_mean_rate, Some([mean; 2]))
            }
        };
        Self { excess_rates: vec![0.0; blocks.len()], blocks, shapes, min_rate, class_scales }
    }

    /// Derived: with r = beta + Lambda_ab, the density of e = theta_ab - theta_0 is proportional to
    /// (theta_0 + e) exp(-r e), a mixture of Gam(1, r) and Gam(2, r). Then
    /// beta ~ Gam(1 + the number of its blocks, theta_0 + the sum of their e).
    pub fn draw_rates(&mut self, compatibility: &Matrix, random: &mut Random) {
        let Some(scales) = &mut self.class_scales else { return };
        let mut conditionals = [(1.0, self.min_rate); 2];
        for (&block, excess) in self.blocks.iter().zip(&mut self.excess_rates) {
            let class = get_block_class(block);
            let rate = scales[class] + f64::from(compatibility[block]);
            *excess = random.exponential() / rate;
            if random.uniform() * (1.0 + self.min_rate * rate) < 1.0 {
                *excess += random.exponential() / rate;
            }
            conditionals[class].0 += 1.0;
            conditionals[class].1 += *excess;
        }
        *scales = conditionals.map(|(shape, rate)| random.gamma(shape) / rate);
    }
}
