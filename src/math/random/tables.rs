//! The Chinese restaurant table distribution (Zhou and Carin 2015).

use super::Random;
use crate::math::lanes;
use wide::f32x4;

/// Customers are seated one by one until a new table is this many times less likely than not.
const RARE: f32 = 32.0;

impl Random {
    /// CRT(customers, concentration): the sum over s in 0..customers of
    /// Bernoulli(concentration / (concentration + s)). It costs about as much as the tables opened.
    #[inline]
    pub fn tables(&mut self, customers: u32, concentration: f32) -> u32 {
        if customers <= 1 {
            return customers;
        }
        let common = (concentration * RARE).min(customers as f32) as u32 / 4 * 4 + 5;
        let seated = customers.min(common);
        let early = self.early_tables(seated, concentration);
        if seated == customers {
            early
        } else {
            early + self.late_tables(seated, customers, concentration)
        }
    }

    #[inline]
    fn early_tables(&mut self, customers: u32, concentration: f32) -> u32 {
        let (end, weight) = (f32x4::splat(customers as f32), f32x4::splat(concentration));
        let (mut seat, mut opened) = (lanes::counting_from(1.0), f32x4::ZERO);
        for _ in 0..(customers - 1).div_ceil(4) {
            let opens = (self.uniform4() * (seat + weight)).simd_lt(weight) & seat.simd_lt(end);
            opened += opens & f32x4::ONE;
            seat += f32x4::splat(4.0);
        }
        1 + lanes::sum(&[opened]) as u32
    }

    /// Customer s opens a table when a Poisson process of intensity ln(1 + concentration / s) has a
    /// point in [s, s + 1). Thin a process whose intensity is concentration over the last seat seen.
    fn late_tables(&mut self, first: u32, customers: u32, concentration: f32) -> u32 {
        let concentration = f64::from(concentration);
        let (mut position, mut seat, mut opened) = (f64::from(first), f64::from(first), 0);
        loop {
            position += self.exponential() / concentration * seat;
            if position >= f64::from(customers) {
                return opened;
            }
            let landed = position.floor();
            let z = concentration / landed;
            // ln(1 + z) / z, to eight places since z is below 1 / RARE.
            let shrinkage = 1.0 - z * (0.5 - z * (1.0 / 3.0 - z * (0.25 - z * 0.2)));
            if self.uniform() * landed < seat * shrinkage {
                opened += 1;
                position = landed + 1.0;
            }
            seat = position.floor();
        }
    }
}
