//! The conditionals of T (Eq. 1), B (Eq. 2) and their hyperparameters, given the counts that passed
//! through them. All are derived. Each shape is drawn with its weights integrated out, and every
//! hyperparameter but c has the prior Gam(1, 1).

use super::Sampler;
use super::config::PropagationHyperprior;

/// T_dk ~ Gam(gamma_d, c_T), where the paper writes c(1) for c_T (Eq. 1).
#[derive(Debug, Clone)]
pub struct FeaturePrior {
    pub shapes: Vec<f32>,
    pub rate: f64,
}

impl FeaturePrior {
    pub fn new(features: usize) -> Self {
        Self { shapes: vec![1.0; features], rate: 1.0 }
    }
}

/// B_ji ~ Gam(gamma0 if j = i else gamma1, c) (Eq. 2)
#[derive(Debug, Clone)]
pub struct PropagationPrior {
    pub own_shape: f32,
    pub other_shape: f32,
    pub rate: f64,
    /// 1 or -1: the direction of the next proposal for c.
    pub direction: f64,
}

impl PropagationPrior {
    pub fn new(other_shape: f32) -> Self {
        Self { own_shape: 1.0, other_shape, rate: 1.0, direction: 1.0 }
    }
}

impl Sampler<'_> {
    pub(super) fn draw_weights(&mut self) {
        let count = self.propagation_priors.len();
        if self.config.moves.rescales_propagation && count > 0 {
            self.rescale_propagation(count - 1);
        }
        self.draw_exposures();
        let is_per_layer =
            matches!(self.config.priors.propagation, PropagationHyperprior::PerLayer);
        for index in 0..count {
            if is_per_layer {
                self.draw_propagation_shapes(index);
            }
            self.draw_propagation(index);
            if is_per_layer || index + 1 == count {
                self.draw_propagation_rate(index);
            }
        }
        self.draw_feature_weights();
    }

    /// u_i = -ln Beta(sum psi_i, sum m_i)
    fn draw_exposures(&mut self) {
        for (exposures, totals) in self.scratch.exposures.iter_mut().zip(&self.scratch.count_totals)
        {
            self.random.negative_log_beta_each(exposures, totals);
        }
    }

    /// Not in the paper: a Metropolis move that divides c by t and multiplies B by t, before u is
    /// drawn. A node with y tables has the likelihood t^y Gamma(t psi) / Gamma(t psi + m). Given B,
    /// c hardly moves. The direction persists until a rejection (Gustafson 1998).
    fn rescale_propagation(&mut self, index: usize) {
        let Self { scratch, random, .. } = self;
        let (prior, exposures) =
            (&mut self.propagation_priors[index], &mut scratch.exposures[index + 1]);
        let nodes = exposures
            .values(0)
            .iter()
            .zip(scratch.count_totals[index + 1].values(0))
            .filter(|(_, m)| **m > 0.0);
        // A node's first table is certain, so only the later ones depend on t.
        let tables = scratch.entry_counts[index].iter().map(|&count| f64::from(count)).sum::<f64>();
        let later_table_count = tables - nodes.clone().count() as f64;
        let t = (prior.direction * 1.3 * (0.5 + random.uniform())
            / (later_table_count + 4.0).sqrt())
        .exp();

        let compute_log_factor = |psi: f64, m: f64| libm::lgamma(psi + 1.0) - libm::lgamma(psi + m);
        let changes = nodes.filter(|(_, m)| **m > 1.0).map(|(&psi, &m)| {
            compute_log_factor(t * f64::from(psi), m.into())
                - compute_log_factor(psi.into(), m.into())
        });
        let new_rate = prior.rate / t;
        let log_prior_ratio =
            (prior.rate - new_rate) / self.config.priors.propagation.get_mean_rate();
        if (later_table_count - 1.0) * t.ln() + changes.sum::<f64>() + log_prior_ratio
            >= -random.exponential()
        {
            // B itself is drawn again before it is next used.
            prior.rate = new_rate;
            exposures.apply(|psi| psi * t as f32);
        } else {
            prior.direction *= -1.0;
        }
    }

    /// With e_d = sum_i F_id u_i: T_dk ~ Gam(gamma_d + h_dk, c_T + e_d), and
    /// alpha ~ Gam(1 + h_alpha, 1 + K sum u). In a two-mode graph, a group's e is over its own mode.
    fn draw_feature_weights(&mut self) {
        let Self { data, inputs, scratch, random, group_modes, feature_prior: prior, .. } = self;
        let (weights, counts) = (&mut self.state.feature_weights, &scratch.feature_counts);
        let group_count = weights.columns() as f64;
        let group_counts_by_mode =
            [0, 1].map(|mode| group_modes.iter().filter(|&&own| own == mode).count() as f64);
        let sum_over_groups = |exposures: [f64; 2]| {
            group_counts_by_mode[0] * exposures[0] + group_counts_by_mode[1] * exposures[1]
        };
        let mut exposures = vec![[0.0; 2]; inputs.feature_count + 1];
        for (i, &u) in scratch.exposures[0].values(0).iter().enumerate() {
            let mode = if self.mode_mask.is_some() { data.folds.get_mode(i) } else { 0 };
            for (&d, &value) in
                inputs.features.row(i).iter().zip(&inputs.feature_values[inputs.features.span(i)])
            {
                exposures[d as usize][mode] += f64::from(value) * f64::from(u);
            }
        }

        let (mut shape_total, mut weight_total) = (0.0, 0.0);
        for (d, shape) in prior.shapes.iter_mut().enumerate() {
            let tables: u32 =
                counts.values(d).iter().map(|&count| random.tables(count as u32, *shape)).sum();
            let shape_rate =
                1.0 + sum_over_groups(exposures[d].map(|exposure| (exposure / prior.rate).ln_1p()));
            *shape = (random.gamma(1.0 + f64::from(tables)) / shape_rate) as f32;
            let rates = exposures[d].map(|exposure| (prior.rate + exposure).min(1e37) as f32);
            random.gamma_row(weights, d, *shape, counts, rates[0]);
            for k in (0..group_modes.len()).filter(|&k| group_modes[k] == 1) {
                weights[(d, k)] *= rates[0] / rates[1];
            }
            shape_total += f64::from(*shape);
            weight_total += f64::from(weights.row_sum(d));
        }
        prior.rate = random.gamma(1.0 + group_count * shape_total) / (1.0 + weight_total);

        let alpha_row = inputs.feature_count;
        if alpha_row == 0 && !self.config.priors.learns_alpha_without_features {
            return;
        }
        let alpha = random.gamma(1.0 + f64::from(counts.row_sum(alpha_row)))
            / (1.0 + sum_over_groups(exposures[alpha_row]));
        weights.values_mut(alpha_row).fill(alpha as f32);
    }

    /// gamma ~ Gam(1 + sum CRT(h_ji, gamma), 1 + sum ln(1 + u_i / c)), for a node's own weights and
    /// for the others.
    fn draw_propagation_shapes(&mut self, index: usize) {
        let Self { inputs, scratch, random, .. } = self;
        let (prior, shape_factor) =
            (&mut self.propagation_priors[index], inputs.other_shape_factor);
        let (mut tables, mut rates) = ([1.0; 2], [1.0; 2]);
        for (i, &u) in scratch.exposures[index + 1].values(0).iter().enumerate() {
            let (own, others) = scratch.entry_counts[index][inputs.parents.span(i)]
                .split_first()
                .expect("a node is its own parent");
            let log_exposure = (f64::from(u) / prior.rate).ln_1p();
            tables[0] += f64::from(random.tables(*own, prior.own_shape));
            let other_tables =
                others.iter().map(|&count| random.tables(count, shape_factor * prior.other_shape));
            tables[1] += f64::from(other_tables.sum::<u32>());
            rates[0] += log_exposure;
            rates[1] += log_exposure * others.len() as f64 * f64::from(shape_factor);
        }
        [prior.own_shape, prior.other_shape] =
            [0, 1].map(|kind| (random.gamma(tables[kind]) / rates[kind]) as f32);
    }

    /// B_ji ~ Gam(gamma + h_ji, c + u_i), where u belongs to the receiving node.
    fn draw_propagation(&mut self, index: usize) {
        let Self { inputs, scratch, random, .. } = self;
        let (prior, weights) =
            (&self.propagation_priors[index], &mut self.state.propagation[index]);
        let mut rates = weights.zeros_like();
        // `weights` holds the shapes until the draw replaces them.
        for (i, &u) in scratch.exposures[index + 1].values(0).iter().enumerate() {
            let span = inputs.parents.span(i);
            let (shapes, counts) = (
                &mut weights.values_mut(0)[span.clone()],
                &scratch.entry_counts[index][span.clone()],
            );
            for (shape, &count) in shapes.iter_mut().zip(counts) {
                *shape = inputs.other_shape_factor * prior.other_shape + count as f32;
            }
            shapes[0] = prior.own_shape + counts[0] as f32;
            rates.values_mut(0)[span].fill(prior.rate as f32 + u);
        }
        random.gamma_each(weights, &rates);
    }

    /// c ~ Gam(1 + the sum of B's shapes, 1 / its prior mean + sum B)
    fn draw_propagation_rate(&mut self, index: usize) {
        let (prior, parents) = (&mut self.propagation_priors[index], &self.inputs.parents);
        let others = (parents.columns.len() - parents.rows()) as f64
            * f64::from(self.inputs.other_shape_factor * prior.other_shape);
        let shape_total = parents.rows() as f64 * f64::from(prior.own_shape) + others;
        let prior_rate = 1.0 / self.config.priors.propagation.get_mean_rate();
        prior.rate = self.random.gamma(1.0 + shape_total)
            / (prior_rate + self.state.propagation[index].sum());
    }
}
