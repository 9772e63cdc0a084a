//! Multinomial draws from running sums of weights.

use super::Random;
use crate::math::lanes;
use rand::RngExt;
use wide::f32x4;

/// A binomial draw costs about as much as placing this many units singly.
const UNITS_PER_BINOMIAL: usize = 12;

impl Random {
    /// Shares `units` among `choices`, calling `give(choice, share)`, perhaps more than once for a
    /// choice. `cumulative(c)` is the sum of the weights of choices `0..=c`.
    #[inline]
    pub fn split(
        &mut self,
        units: u32,
        choices: usize,
        cumulative: impl Fn(usize) -> f32,
        mut give: impl FnMut(usize, u32),
    ) {
        let (mut units, mut choices) = (units, choices);
        while choices > 1 && units as usize > UNITS_PER_BINOMIAL * choices {
            choices -= 1;
            let earlier = f64::from(cumulative(choices - 1)) / f64::from(cumulative(choices));
            let kept = self.binomial(units, earlier);
            give(choices, units - kept);
            units = kept;
        }
        if choices == 1 {
            return give(0, units);
        }
        let total = cumulative(choices - 1);
        for first in (0..units).step_by(4) {
            // Four binary searches in step, so that each one's loads hide the others' latency.
            let targets = (self.uniform4() * total).to_array();
            let (mut found, mut left) = ([0; 4], choices);
            while left > 1 {
                let half = left / 2;
                for (found, &target) in found.iter_mut().zip(&targets) {
                    *found += half * usize::from(cumulative(*found + half - 1) <= target);
                }
                left -= half;
            }
            for (unit, choice) in (first..).zip(found) {
                give(choice, u32::from(unit < units));
            }
        }
    }

    /// How many of `trials` uniform draws fall below `chance`.
    pub fn binomial(&mut self, trials: u32, chance: f64) -> u32 {
        let binomial = rand_distr::Binomial::new(trials.into(), chance).expect("a probability");
        self.scalar.sample(binomial) as u32
    }

    /// How many of `cells` are hit by so many balls, thrown uniformly.
    #[inline]
    pub fn occupied(&mut self, balls: u32, cells: f32) -> u32 {
        let hits =
            |hit: u32, _| hit + u32::from(self.uniform() * f64::from(cells) >= f64::from(hit));
        (1..balls).fold(balls.min(1), hits)
    }

    /// One choice k, with probability proportional to `left[k] * right[k]`.
    #[inline]
    pub fn categorical(&mut self, left: &[f32x4], right: &[f32x4]) -> usize {
        // Just under the total, which the running sums reach in another order.
        let share = self.uniform4().shuffle_consts::<0, 0, 0, 0>() * (1.0 - 2e-6);
        let target = lanes::across(lanes::partial_dot(left, right)) * share;
        let (mut before, mut passed) = (f32x4::ZERO, 0);
        for (&a, &b) in left.iter().zip(right) {
            let running = before + lanes::running_sums(a * b);
            passed += running.simd_le(target).to_bitmask().trailing_ones() as usize;
            before = running.shuffle_consts::<3, 3, 3, 3>();
        }
        passed
    }
}
