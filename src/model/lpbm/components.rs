//! The discrete part of the posterior q_i = r_i Normal(mu_i, sigma_i) + (1 - r_i) sum_k tau_ik delta(e_k),
//! where r_i is the probability that node i is mixed. The updates are our own derivation.

use super::conditional::Partners;
use super::prior::SpikeSlabPrior;
use crate::math::{Matrix, Random, ln};

/// The golden ratio's fractional part. Its multiples are evenly spread modulo 1.
const QUANTILE_STRIDE: f64 = 0.618_033_988_749_895;
/// EM steps for p_0 in each update. They cost O(N), and EM is slow where p_0 is near 0.
const FRACTION_STEP_COUNT: usize = 3;

pub struct Components {
    /// r
    pub mixed_probabilities: Vec<f32>,
    /// tau
    pub group_probabilities: Matrix,
    /// The running mean of ll_i(e_k).
    pub vertex_scores: Matrix,
    /// The running mean of ll_i(softmax z_i), less the KL term of z_i.
    pub slab_scores: Vec<f32>,
    /// The KL divergence of r and tau from their prior.
    pub divergence: f64,
    /// Whether each node has more than one group to be in.
    can_mix: Vec<bool>,
    /// The quantile of each node's last draw. A fixed stride stratifies its draws.
    quantiles: Vec<f64>,
}

impl Components {
    /// A node begins as mixed to the extent that its `memberships` are not at a vertex.
    pub fn new(memberships: &Matrix, prior: &SpikeSlabPrior, random: &mut Random) -> Self {
        let nodes = 0..memberships.rows();
        let find_max = |rows: &Matrix, i| rows.values(i).iter().copied().fold(0.0, f32::max);
        let get_impurity = |i| (2.0 - 2.0 * find_max(memberships, i)).clamp(0.0, 1.0);
        let count_groups =
            |i| prior.group_probabilities.values(i).iter().filter(|&&p| p > 0.0).count();
        let mut components = Self {
            mixed_probabilities: nodes.clone().map(get_impurity).collect(),
            group_probabilities: memberships.clone(),
            vertex_scores: memberships.zeros_like(),
            slab_scores: vec![0.0; nodes.len()],
            divergence: 0.0,
            can_mix: nodes.clone().map(|i| count_groups(i) > 1).collect(),
            quantiles: nodes.map(|_| random.uniform()).collect(),
        };
        components.update_divergence(prior);
        components
    }

    /// Each node's memberships: its row of `slab` with probability r_i, and otherwise a vertex.
    pub fn draw(&mut self, slab: &Matrix) -> Partners {
        let (mut memberships, mut classes) = (slab.zeros_like(), slab.labels());
        for (i, quantile) in self.quantiles.iter_mut().enumerate() {
            *quantile = (*quantile + QUANTILE_STRIDE).fract();
            let mixed_probability = f64::from(self.mixed_probabilities[i]);
            if *quantile < mixed_probability {
                memberships.add_to_row(i, 1.0, slab, i);
                classes[i] += slab.columns() as u32;
                continue;
            }
            let mut remainder =
                ((*quantile - mixed_probability) / (1.0 - mixed_probability)) as f32;
            for (k, &probability) in (0..).zip(self.group_probabilities.values(i)) {
                if probability > 1e-9 {
                    (classes[i], remainder) = (k, remainder - probability);
                }
                if remainder < 0.0 {
                    break;
                }
            }
            memberships[(i, classes[i] as usize)] = 1.0;
        }
        Partners { memberships, classes }
    }

    /// The mean of eta, given its mean `slab` for a mixed node.
    pub fn compute_mean(&self, slab: Matrix) -> Matrix {
        let mut mean = slab.weighted(&self.mixed_probabilities);
        for (i, mixed_probability) in self.mixed_probabilities.iter().enumerate() {
            mean.add_to_row(i, 1.0 - mixed_probability, &self.group_probabilities, i);
        }
        mean
    }

    /// Maximises the ELBO in tau and r, and if `learns_fraction` also in p_0:
    /// tau_ik is proportional to p_ik exp(vertex score), and the odds of r_i are
    /// p_0 exp(slab score) to (1 - p_0) sum_k p_ik exp(vertex score).
    pub fn update(
        &mut self,
        prior: &mut SpikeSlabPrior,
        allowed: &Option<Matrix>,
        learns_fraction: bool,
    ) {
        let scores =
            Matrix::combine([&self.vertex_scores, &prior.group_probabilities], |[score, p]| {
                score + ln(p)
            });
        self.group_probabilities = scores.clone().softmax_among(allowed);
        let labels = self.group_probabilities.labels();
        let bayes_factors = Vec::from_iter(labels.iter().enumerate().map(|(i, &label)| {
            let entry = (i, label as usize);
            let log_total = scores[entry] - self.group_probabilities[entry].ln();
            f32::from(self.can_mix[i]) * (self.slab_scores[i] - log_total).clamp(-30.0, 30.0).exp()
        }));
        let candidate_count = self.can_mix.iter().filter(|&&can_mix| can_mix).count() as f32;
        for _ in 0..FRACTION_STEP_COUNT {
            let odds = prior.mixed_fraction / (1.0 - prior.mixed_fraction);
            for (probability, factor) in self.mixed_probabilities.iter_mut().zip(&bayes_factors) {
                *probability = odds * factor / (odds * factor + 1.0);
            }
            if !learns_fraction {
                break;
            }
            let mixed_count: f32 = self.mixed_probabilities.iter().sum();
            prior.mixed_fraction = ((mixed_count + 0.5) / (candidate_count + 1.0)).min(0.999);
        }
        self.update_divergence(prior);
    }

    fn update_divergence(&mut self, prior: &SpikeSlabPrior) {
        let compute_term = |q: f32, p: f32| q * (q.max(1e-30) / p).ln();
        let group_terms =
            Matrix::combine([&self.group_probabilities, &prior.group_probabilities], |[q, p]| {
                q * (ln(q) - ln(p))
            });
        let terms = self.mixed_probabilities.iter().enumerate().map(|(i, &mixed)| {
            compute_term(mixed, prior.mixed_fraction)
                + compute_term(1.0 - mixed, 1.0 - prior.mixed_fraction)
                + (1.0 - mixed) * group_terms.row_sum(i)
        });
        self.divergence = terms
            .zip(&self.can_mix)
            .map(|(term, &can_mix)| f64::from(term) * f64::from(can_mix))
            .sum();
    }
}
