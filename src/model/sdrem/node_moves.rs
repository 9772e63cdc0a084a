//! Metropolis-Hastings moves of one node's counts between two groups, which are not in the paper.
//!
//! Given Z, a node's membership moves by about one edge in a sweep, and the layers above pull it
//! back. These moves have Z summed out and the memberships integrated out, so they cross the
//! simplex in one step.

use super::Sampler;
use super::layers::compute_concentration;
use super::node_likelihood::NodeLikelihood;
use libm::lgamma;

/// The probability of proposing each of the two ends of a transfer, where a sparse Dirichlet prior
/// has most of its mass. The other proposals are uniform.
const END_PROBABILITY: f64 = 0.2;

impl Sampler<'_> {
    /// Redistributes X_ia + X_ib between a and b. With pi(L) integrated out, the prior of X_i given
    /// its sum is proportional to the product of Gamma(psi_ik + X_ik) / X_ik!.
    pub(super) fn transfer_counts(&mut self, proposal_count: usize) {
        let Self { data, inputs, state, counts, mode_mask, random, .. } = self;
        let (last_layer, counts) = (counts.len() - 1, counts.last_mut().expect("a layer"));
        let channel = self.weight_channel.as_mut();
        let mut likelihood = NodeLikelihood::new(
            data,
            &self.degree_parameters,
            channel,
            &state.compatibility,
            counts,
        );
        for i in 0..data.node_count {
            let Some((groups @ [a, b], [q_a, q_b])) =
                likelihood.draw_groups(i, counts, mode_mask, random)
            else {
                continue;
            };
            let psi = groups.map(|k| compute_concentration(inputs, state, last_layer, i, k));
            let (initial, total) = (counts[(i, a)], counts[(i, a)] + counts[(i, b)]);
            let uniform_probability = (1.0 - 2.0 * END_PROBABILITY) / f64::from(total + 1.0);
            likelihood.begin_node(i, groups, counts);
            // The log of the target over the proposal, as in any independence sampler.
            let compute_log_weight = |count: f32| {
                let pair = [count, total - count];
                let compute_log_prior = |side: usize| {
                    let count = f64::from(pair[side]);
                    lgamma(psi[side] + count) - lgamma(count + 1.0)
                };
                let selection = f64::from(pair[0] * q_b + pair[1] * q_a);
                let proposal =
                    uniform_probability + END_PROBABILITY * f64::from(pair.contains(&0.0));
                likelihood.evaluate(pair)
                    + compute_log_prior(0)
                    + compute_log_prior(1)
                    + (selection / proposal).ln()
            };
            let (mut count, mut log_weight) = (initial, compute_log_weight(initial));
            for _ in 0..proposal_count {
                let proposed = match random.uniform() / END_PROBABILITY {
                    ..1.0 => 0.0,
                    ..2.0 => total,
                    _ => random.below(total as usize + 1) as f32,
                };
                if proposed != count {
                    let proposed_log_weight = compute_log_weight(proposed);
                    if proposed_log_weight - log_weight >= -random.exponential() {
                        (count, log_weight) = (proposed, proposed_log_weight);
                    }
                }
            }
            (counts[(i, a)], counts[(i, b)]) = (count, total - count);
            likelihood.end_node(i, counts, count != initial);
        }
    }

    /// Swaps a node's counts in groups a and b in every layer at once, when the counts have reached
    /// the first layer and every pi is integrated out. If neither group's tables pass to or from
    /// another node, the prior changes only by the first layer's factors Gamma(psi_ik + m_ik).
    pub(super) fn swap_groups(&mut self) {
        let Self { data, inputs, state, counts, mode_mask, random, .. } = self;
        let (last_layer, channel) = (counts.len() - 1, self.weight_channel.as_mut());
        let mut likelihood = NodeLikelihood::new(
            data,
            &self.degree_parameters,
            channel,
            &state.compatibility,
            &counts[last_layer],
        );
        for i in 0..data.node_count {
            let latent_counts = &counts[last_layer];
            let Some((groups @ [a, b], [q_a, q_b])) =
                likelihood.draw_groups(i, latent_counts, mode_mask, random)
            else {
                continue;
            };
            if groups.iter().any(|&k| self.scratch.shared_tables[(i, k)] > 0.0) {
                continue;
            }
            let psi = groups.map(|k| compute_concentration(inputs, state, 0, i, k));
            likelihood.begin_node(i, groups, latent_counts);
            let compute_log_weight = |sources: [usize; 2]| {
                let pair = sources.map(|k| latent_counts[(i, k)]);
                let compute_log_prior =
                    |side: usize| lgamma(psi[side] + f64::from(counts[0][(i, sources[side])]));
                let selection = f64::from(pair[0] * q_b + pair[1] * q_a);
                likelihood.evaluate(pair)
                    + compute_log_prior(0)
                    + compute_log_prior(1)
                    + selection.ln()
            };
            let is_accepted =
                compute_log_weight([b, a]) - compute_log_weight([a, b]) >= -random.exponential();
            if is_accepted {
                counts.iter_mut().for_each(|layer| layer.values_mut(i).swap(a, b));
            }
            likelihood.end_node(i, &counts[last_layer], is_accepted);
        }
    }
}
