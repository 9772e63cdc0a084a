//! From a graph's weights to the values that the likelihoods take.

use super::Folds;
use crate::graph::Pair;
use crate::settings::Weights;
use crate::{Error, Result, limits};

/// Jacobi iterations that fit the node effects, and the fraction of each step that is taken.
const EFFECT_ITERATIONS: usize = 20;
const EFFECT_DAMPING: f32 = 0.7;
/// Residuals are clipped at this many standard deviations, so that one typing error is no group.
const MAX_RESIDUAL: f32 = 4.0;

/// A value for each edge in each list, or none.
#[derive(Debug, Clone, Default)]
pub struct EdgeValues {
    /// The weights under [`Weights::Counts`], which the models take as Poisson counts.
    pub counts: Vec<f32>,
    /// y_ij = (ln w_ij - alpha_i - alpha_j) / scale, where alpha_i is node i's effect on the weights
    /// of all its edges. Their mean is 0, and their variance at most 1: see [`standardise`].
    pub log_weights: Vec<f32>,
}

impl EdgeValues {
    /// Both lists are empty if the weights are ignored or all equal.
    pub(super) fn new(
        conversion: Weights,
        weights: Vec<f32>,
        edges: &[Pair],
        node_count: usize,
    ) -> Result<Self> {
        if conversion == Weights::Counts {
            check_counts(&weights)?;
        }
        if conversion == Weights::Ignore || weights.iter().all(|&weight| weight == weights[0]) {
            return Ok(Self::default());
        }
        let logs = Vec::from_iter(weights.iter().map(|&weight| f64::from(weight).ln()));
        let mean = logs.iter().sum::<f64>() / logs.len() as f64;
        let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / logs.len() as f64;
        let mut log_weights =
            Vec::from_iter(logs.iter().map(|log| ((log - mean) / variance.sqrt()) as f32));
        let effect_count = subtract_node_effects(&mut log_weights, edges, node_count);
        standardise(&mut log_weights, effect_count);
        let counts = if conversion == Weights::Counts { weights } else { Vec::new() };
        Ok(Self { counts, log_weights })
    }

    /// The values at `indices`.
    pub(super) fn pick(&self, indices: &[u32]) -> Self {
        let [counts, log_weights] = [&self.counts, &self.log_weights].map(|values| {
            indices.iter().map_while(|&index| values.get(index as usize).copied()).collect()
        });
        Self { counts, log_weights }
    }

    /// The values of those `edges` that `folds` observes.
    pub(super) fn select_observed(&self, edges: &[Pair], folds: &Folds) -> Self {
        let [counts, log_weights] =
            [&self.counts, &self.log_weights].map(|values| folds.select_observed(edges, values));
        Self { counts, log_weights }
    }
}

fn check_counts(weights: &[f32]) -> Result<()> {
    let reject = |cause: String| {
        let message = format!("weights is \"counts\", but {cause}. Choose \"log\".");
        Err(Error::setting("weights", message))
    };
    if let Some(weight) = weights.iter().find(|weight| weight.fract() != 0.0) {
        return reject(format!("the weight {weight} is not a whole number"));
    }
    if weights.iter().copied().map(f64::from).sum::<f64>() > limits::COUNTS as f64 {
        return reject(format!("they add up to more than the limit of {}", limits::COUNTS));
    }
    Ok(())
}

/// Fits y_ij = alpha_i + alpha_j by ridge regression, with the penalty learned by empirical Bayes,
/// and leaves the residuals in `values`. Returns the effective number of fitted effects.
fn subtract_node_effects(values: &mut [f32], edges: &[Pair], node_count: usize) -> f32 {
    let mut degrees = vec![0.0; node_count];
    edges.as_flattened().iter().for_each(|&node| degrees[node as usize] += 1.0);
    let (mut effects, mut penalty, mut effect_count) = (vec![0.0; node_count], 1.0, 0.0);
    for _ in 0..EFFECT_ITERATIONS {
        let mut steps = Vec::from_iter(effects.iter().map(|effect| -penalty * effect));
        for (edge, residual) in edges.iter().zip(&*values) {
            edge.iter().for_each(|&node| steps[node as usize] += residual);
        }
        for ((step, effect), degree) in steps.iter_mut().zip(&mut effects).zip(&degrees) {
            *step *= EFFECT_DAMPING / (degree + penalty);
            *effect += *step;
        }
        for (&[i, j], residual) in edges.iter().zip(&mut *values) {
            *residual -= steps[i as usize] + steps[j as usize];
        }
        effect_count = degrees.iter().map(|degree| degree / (degree + penalty)).sum();
        let variance = sum_over(values, |y| y * y) / (values.len() as f32 - effect_count).max(1.0);
        penalty = (variance * effect_count / sum_over(&effects, |effect| effect * effect))
            .clamp(1e-3, 4.0);
    }
    effect_count
}

/// Centres `values`, and scales them so that E exp(t y) <= exp(t^2 / 2) over a range of t. A normal
/// likelihood of variance 1 then overstates no evidence, however heavy their tails are.
fn standardise(values: &mut [f32], effect_count: f32) {
    let count = values.len() as f32;
    // The floor keeps rounding errors small if the node effects explain everything.
    let deviation = (sum_over(values, |y| y * y) / count + 1e-3).sqrt();
    values.iter_mut().for_each(|y| *y = (*y / deviation).clamp(-MAX_RESIDUAL, MAX_RESIDUAL));
    let mean = sum_over(values, |y| y) / count;
    let compute_bound =
        |t: f32| 2.0 * (sum_over(values, |y| (t * (y - mean)).exp()) / count).ln() / (t * t);
    let bounds = [-2.0, -1.0, -0.25, 0.25, 1.0, 2.0].map(compute_bound);
    let variance = bounds.into_iter().fold(0.1, f32::max) * count / (count - effect_count).max(1.0);
    values.iter_mut().for_each(|y| *y = (*y - mean) / variance.sqrt());
}

fn sum_over(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    values.iter().map(|&value| f64::from(term(value))).sum::<f64>() as f32 + 1e-20
}
