//! Random draws. Every draw is exact up to f32 rounding, and the same on every platform.

mod gamma;
mod mixture;
mod poisson;
mod split;
mod stratified;
mod tables;
#[cfg(test)]
mod tests;
mod tilted;
mod touchard;

use super::{Matrix, lanes};
pub use mixture::Mixture;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng, seq::SliceRandom};
pub use stratified::Stratified;
pub use tilted::Tilted;
pub use touchard::Touchard;
use wide::{f32x4, i32x4, u32x4};

/// Vectors of normal draws made at a time, so that their long computations overlap.
const NORMAL_BATCH: usize = 16;

/// A seeded source of single draws and of SIMD vectors of four.
#[derive(Debug, Clone)]
pub struct Random {
    scalar: Xoshiro256PlusPlus,
    /// Four xoshiro128+ generators side by side (Blackman and Vigna 2021).
    state: [u32x4; 4],
    normals: [f32x4; NORMAL_BATCH],
    normals_left: usize,
}

impl Random {
    /// Different `stream`s of one `seed` are independent.
    pub fn new(seed: u64, stream: u64) -> Self {
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut scalar = Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream);
        let state = [(); 4].map(|()| u32x4::from([(); 4].map(|()| scalar.next_u32())));
        Self { scalar, state, normals: [f32x4::ZERO; NORMAL_BATCH], normals_left: 0 }
    }

    /// An independent source, whose use leaves this one's later draws as they are.
    pub fn fork(&mut self) -> Self {
        Self::new(self.scalar.next_u64(), 0)
    }

    /// Uniform on [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.scalar.random()
    }

    /// Uniform on `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.scalar.random_range(0..bound as u32) as usize
    }

    /// Exponential with rate 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        self.scalar.sample(rand_distr::Exp1)
    }

    /// The same, from exactly one uniform draw. Links name a generated graph by its seed, so the
    /// generators cannot change their draws.
    pub fn exponential_by_inversion(&mut self) -> f64 {
        -(1.0 - self.uniform()).ln()
    }

    /// Standard normal.
    pub fn normal(&mut self) -> f64 {
        self.scalar.sample(rand_distr::StandardNormal)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.scalar);
    }

    #[inline(always)]
    fn bits4(&mut self) -> u32x4 {
        let [a, b, c, d] = self.state;
        let (ca, db) = (c ^ a, d ^ b);
        self.state = [a ^ db, b ^ ca, ca ^ (b << 9), (db << 11) | (db >> 21)];
        a + d
    }

    /// Uniform on [0, 1), in steps of 2^-23.
    #[inline(always)]
    pub fn uniform4(&mut self) -> f32x4 {
        f32x4::from_bits((self.bits4() >> 9) | f32x4::ONE.to_bits()) - f32x4::ONE
    }

    /// Exponential with rate 1. It uses 31 bits, which reach to 22.
    #[inline(always)]
    pub fn exponential4(&mut self) -> f32x4 {
        let whole: i32x4 = bytemuck::cast(self.bits4() >> 1);
        -lanes::ln((whole.round_float() + 0.5) * (0.5f32).powi(31))
    }

    /// Standard normal (Box and Muller 1958).
    #[inline(always)]
    pub fn normal4(&mut self) -> f32x4 {
        if self.normals_left == 0 {
            self.refill_normals();
        }
        self.normals_left -= 1;
        self.normals[self.normals_left % NORMAL_BATCH]
    }

    #[inline(never)]
    fn refill_normals(&mut self) {
        for at in (0..NORMAL_BATCH).step_by(2) {
            let radius = (self.exponential4() * 2.0).sqrt();
            let half = (self.uniform4() - 0.5) * f32x4::PI;
            let (sine, cosine) = (lanes::sin(half), lanes::sin(f32x4::FRAC_PI_2 - half.abs()));
            self.normals[at] = radius * 2.0 * sine * cosine;
            self.normals[at + 1] = radius * (cosine - sine) * (cosine + sine);
        }
        self.normals_left = NORMAL_BATCH;
    }

    pub fn fill_normal(&mut self, matrix: &mut Matrix) {
        let mask = lanes::last_mask(matrix.columns());
        for row in matrix.each_row_mut() {
            row.fill_with(|| self.normal4());
            row[row.len() - 1] &= mask;
        }
    }
}

/// The requested seed, or a random 32-bit one, which is short enough to write down.
pub fn resolve_seed(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| getrandom::u32().expect("the platform has a source of entropy").into())
}
