//! A weighted sum of rows, among whose terms counts are shared in proportion to their sizes.

use super::Random;
use crate::math::Matrix;

pub struct Mixture {
    /// Row t is the sum of the first t + 1 terms.
    running: Matrix,

    terms: usize,
}

impl Mixture {
    pub fn new(most_terms: usize, columns: usize) -> Self {
        Self { running: Matrix::zeros(most_terms, columns), terms: 0 }
    }

    /// Begins again, with the terms `weights[t]` times `source`'s row `rows[t]`.
    #[inline]
    pub fn set(&mut self, source: &Matrix, rows: &[u32], weights: &[f32]) {
        self.terms = rows.len();
        self.running.set_running_sums(source, rows, weights);
    }

    /// The sum in column k.
    #[inline(always)]
    pub fn sum(&self, k: usize) -> f32 {
        self.running[(self.terms - 1, k)]
    }

    /// The sum over all columns.
    #[inline(always)]
    pub fn total(&self) -> f32 {
        self.running.row_sum(self.terms - 1)
    }

    /// The sum over the columns that have a 1 in `allowed`'s row i.
    pub fn total_among(&self, allowed: &Matrix, i: usize) -> f32 {
        self.running.row_dot(self.terms - 1, allowed, i)
    }

    /// Shares `units` among the terms by their sizes in column k, as [`Random::split`] does.
    #[inline(always)]
    pub fn share(&self, k: usize, units: u32, random: &mut Random, give: impl FnMut(usize, u32)) {
        let stride = 4 * self.running.width();
        let sums: &[f32] = bytemuck::cast_slice(self.running.vectors());
        random.split(
            units,
            self.terms,
            #[inline(always)]
            |term| sums[term * stride + k],
            give,
        );
    }
}
