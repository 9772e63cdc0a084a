//! Poisson draws.

use super::Random;
use rand::RngExt;

/// Below this rate the draw walks up the distribution function. Most of a sweep's rates are near 0,
/// where that takes a third of `rand_distr`'s time, and only the walk can skip the count 0.
const WALK_BELOW: f32 = 12.0;

impl Random {
    /// P(x) is proportional to rate^x / x!.
    #[inline]
    pub fn poisson(&mut self, rate: f32) -> u32 {
        if rate >= WALK_BELOW {
            let poisson = rand_distr::Poisson::new(f64::from(rate)).expect("a finite rate");
            return self.scalar.sample(poisson) as u32;
        }
        let (rate, chance) = (f64::from(rate), self.uniform());
        // e^-rate is at least 1 - rate, which spares most small rates the exponential.
        if chance < 1.0 - rate { 0 } else { walk(chance * rate.exp(), rate, 0, 1.0) }
    }

    /// Poisson, given that it is at least 1. `mass` is e^rate - 1.
    #[inline]
    pub fn positive_poisson(&mut self, rate: f32, mass: f32) -> u32 {
        if rate < WALK_BELOW {
            let rate = f64::from(rate);
            return walk(self.uniform() * f64::from(mass), rate, 1, rate);
        }
        loop {
            let count = self.poisson(rate);
            if count > 0 {
                return count;
            }
        }
    }
}

/// The first count at which the terms rate^x / x!, from `term` at `count` on, add up to `target`.
#[inline]
fn walk(mut target: f64, rate: f64, mut count: u32, mut term: f64) -> u32 {
    // Rounding can leave the target just out of reach.
    let negligible = target * 1e-8;
    while target > term && (term > negligible || f64::from(count) < rate) {
        target -= term;
        count += 1;
        term *= rate / f64::from(count);
    }
    count
}
