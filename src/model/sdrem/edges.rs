//! The conditionals of the relational layer (Eq. 3): the edges' units Z, Lambda and M.

use super::Sampler;
use super::compatibility::{Block, get_block_class, sum_block};
use crate::blockmodel::Likelihood;
use crate::math::{Batch, Bounded, Matrix, ln, pairwise};
use crate::step::ModelOutput;

/// Above this rate, 1 - e^-rate is 1 in f32.
const SATURATED_RATE: f32 = 30.0;

/// Each free entry of Lambda, with the shape and rate of its gamma conditional.
type Conditionals = Vec<(Block, f64, f64)>;

/// ln(e^rate - 1), which is an edge's log odds, and e^rate - 1 up to saturation.
#[inline]
pub fn compute_edge_terms(rate: Batch) -> (Batch, Batch) {
    let odds = rate.at_most(SATURATED_RATE).exp_m1();
    (ln(odds) + (rate - rate.at_most(SATURATED_RATE)), odds)
}

impl Sampler<'_> {
    /// Z_ij, derived from Eq. 3. An edge has Poisson(X_i' Lambda X_j) units given at least one, or
    /// else its observed count. A unit is from group a with weight X_ia (Lambda X_j)_a, and then to
    /// group b with weight Lambda_ab X_jb. The edge's weight, if it has one, tilts its first unit.
    pub(super) fn draw_edge_units(&mut self) {
        let Self { data, state, counts, node_units, block_units, random, .. } = self;
        let (counts, compatibility) = (&counts[counts.len() - 1], &state.compatibility);
        let [senders, receivers] = [0, 1]
            .map(|endpoint| counts.clone().weighted(&self.degree_parameters.by_endpoint[endpoint]));
        let transposed = compatibility.transposed();
        let incoming = receivers.times(&transposed);
        let mut log_likelihood =
            -data.pair_weight() * data.folds.sum_observed_rows(&incoming).dot(&senders);
        node_units.clear();
        block_units.clear();
        let compute_terms = |rate: Batch| {
            if data.has_counts() { (Batch::ZERO, ln(rate)) } else { compute_edge_terms(rate) }
        };
        let (mut edge_index, mut value_log_likelihood) = (0, 0.0);
        let draw_units = |[i, j]: [usize; 2], rate, term| {
            let mut unit_count = match data.values.counts.get(edge_index) {
                Some(&count) => {
                    value_log_likelihood += f64::from(count * term);
                    count as u32
                }
                None => random.positive_poisson(rate, term),
            };
            let mut add_unit = |(a, b): Block| {
                node_units[(i, a)] += 1.0;
                node_units[(j, b)] += 1.0;
                block_units[(a, b)] += 1.0;
            };
            if let Some(channel) = &mut self.weight_channel {
                let (log_weight, both) =
                    (data.values.log_weights[edge_index], [&transposed, compatibility]);
                let (block, tilted_rate) =
                    channel.draw_first_unit([i, j], log_weight, counts, both, random);
                let factor = self.degree_parameters.get_directional(0, i)
                    * self.degree_parameters.get_directional(1, j);
                value_log_likelihood += f64::from((factor * tilted_rate / rate).ln());
                add_unit(block);
                unit_count -= 1;
            }
            for _ in 0..unit_count {
                let a = random.categorical(counts.row(i), incoming.row(j));
                add_unit((a, random.categorical(compatibility.row(a), counts.row(j))));
            }
            edge_index += 1;
        };
        pairwise::sum_and_visit(
            &senders,
            &incoming,
            &data.edges,
            &mut log_likelihood,
            compute_terms,
            draw_units,
        );
        self.log_likelihood = log_likelihood + value_log_likelihood;
        if let Some(channel) = &mut self.weight_channel {
            channel.draw_means(&self.compatibility_prior.blocks, data.directed, random);
        }
    }

    /// Derived from Eq. 3: Lambda_ab ~ Gam(k_Lambda + Z_ab, theta_ab + Phi_ab), where Phi_ab sums
    /// X_ia X_jb over the observed pairs.
    pub(super) fn compute_compatibility_conditionals(&self, counts: &Matrix) -> Conditionals {
        let [senders, receivers] = [0, 1]
            .map(|endpoint| counts.clone().weighted(&self.degree_parameters.by_endpoint[endpoint]));
        let exposure = senders.cross(&self.data.folds.sum_observed_rows(&receivers));
        let (prior, directed) = (&self.compatibility_prior, self.data.directed);
        let compute_conditional = |(&block, excess_rate): (&Block, &f64)| {
            let class = get_block_class(block);
            let exposure =
                f64::from(exposure[block]) / if directed || class == 1 { 1.0 } else { 2.0 };
            let shape = prior.shapes[class] + sum_block(&self.block_units, block, directed);
            (block, shape, prior.min_rate + excess_rate + exposure)
        };
        prior.blocks.iter().zip(&prior.excess_rates).map(compute_conditional).collect()
    }

    /// Draws Lambda's hyperparameters, and then Lambda, after any move that has it integrated out.
    pub(super) fn draw_compatibility(&mut self) {
        self.compatibility_prior.draw_rates(&self.state.compatibility, &mut self.random);
        let mut conditionals = self.compute_compatibility_conditionals(self.latent_counts());
        if self.config.moves.rescales_counts {
            self.rescale_counts(&mut conditionals);
        }
        for ((a, b), shape, rate) in conditionals {
            let draw = (self.random.gamma(shape) / rate).max(1e-30) as f32;
            self.state.compatibility[(a, b)] = draw;
            if !self.data.directed {
                self.state.compatibility[(b, a)] = draw;
            }
        }
    }

    /// Not in the paper: a Metropolis move of M that thins or augments X in proportion, with Lambda
    /// integrated out. Given X, M moves by about 1, while its prior is sqrt(N) wide. It updates
    /// `conditionals` to the new X.
    fn rescale_counts(&mut self, conditionals: &mut Conditionals) {
        let (old, shape) = (f64::from(self.scale), self.scale_shape);
        let units = self.node_units.sum() / self.data.node_count as f64;
        // The acceptance rate falls with the units per node, so the step size does too.
        let step_size = (2.0 / shape.sqrt()).min(4.0 / units).min(0.5);
        let new = old * (step_size * self.random.normal()).exp();
        let Self { state, counts, node_units, degree_parameters, random, .. } = self;
        let (memberships, counts) = (state.memberships(), &counts[counts.len() - 1]);

        let mut log_ratio = shape * (new / old).ln() - (new - old);
        let proposed = Matrix::from_fn(counts.rows(), counts.columns(), |i, k| {
            let (count, units) = (counts[(i, k)], node_units[(i, k)]);
            let new_count = if new > old {
                count
                    + random.poisson(
                        (new - old) as f32 * degree_parameters.get_overall(i) * memberships[(i, k)],
                    ) as f32
            } else if count == 0.0 {
                count
            } else {
                count - random.binomial(count as u32, 1.0 - new / old) as f32
            };
            if units > 0.0 && new_count != count {
                log_ratio += f64::from(units) * (f64::from(new_count) / f64::from(count)).ln();
            }
            new_count
        });
        let proposed_conditionals = self.compute_compatibility_conditionals(&proposed);
        let blocks = conditionals.iter().zip(&proposed_conditionals);
        log_ratio -=
            blocks.map(|(&(_, shape, old), &(_, _, new))| shape * (new / old).ln()).sum::<f64>();
        if log_ratio >= -self.random.exponential() {
            self.scale = new as f32;
            *self.counts.last_mut().expect("a layer") = proposed;
            *conditionals = proposed_conditionals;
        }
    }

    /// Derived from Eq. 3: M ~ Gam(shape + sum X, 1 + N), since the degree parameters sum to N.
    pub(super) fn draw_scale(&mut self) {
        let total: f64 = self.latent_counts().column_sums().iter().sum();
        self.scale = (self.random.gamma(self.scale_shape + total)
            / (1 + self.data.node_count) as f64) as f32;
        self.update_block_probabilities();
    }

    pub(super) fn update_block_probabilities(&mut self) {
        let rates = self.state.compatibility.clone().scaled(self.scale * self.scale);
        self.state.block_probabilities =
            Likelihood::select(self.data, true).link_function().probabilities(rates);
    }
}
