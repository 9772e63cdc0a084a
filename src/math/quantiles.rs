//! Quantiles: of the normal distribution, and entrywise of a list of matrices.

use super::Matrix;
use std::f64::consts::{SQRT_2, TAU};

/// By Newton's method from Tukey's lambda approximation.
pub fn normal_quantile(chance: f64) -> f64 {
    let newton = |z: f64, _| {
        let miss = libm::erfc(-z / SQRT_2) / 2.0 - chance;
        z - miss * TAU.sqrt() * (z * z / 2.0).exp()
    };
    (0..4).fold(4.91 * (chance.powf(0.14) - (1.0 - chance).powf(0.14)), newton)
}

/// The lower and upper ends of each entry's draws, with `tail` of them beyond each, by rows.
pub fn intervals(draws: &[Matrix], tail: f32) -> [Vec<f32>; 2] {
    let Some(first) = draws.first() else { return Default::default() };
    // On average, r / (n + 1) of a distribution is below the r-th smallest of n draws.
    let outside = ((tail * (draws.len() + 1) as f32).round() as usize).max(1) - 1;
    [1.0, -1.0].map(|sign| {
        let mut end = first.zeros_like();
        // The smallest few, kept in order by passing each draw down the list, four entries at a time.
        let mut smallest = vec![wide::f32x4::ZERO; outside + 1];
        for (at, end) in end.vectors_mut().iter_mut().enumerate() {
            smallest.fill(wide::f32x4::splat(f32::MAX));
            for draw in draws {
                let mut value = draw.vectors()[at] * sign;
                smallest
                    .iter_mut()
                    .for_each(|held| (*held, value) = (held.fast_min(value), held.fast_max(value)));
            }
            *end = smallest[outside] * sign;
        }
        end.to_vec()
    })
}
