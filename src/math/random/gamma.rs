//! Gamma draws and the distributions made from them.

use super::Random;
use crate::math::{Bounded, Matrix, lanes};
use rand::RngExt;
use std::f32::consts::E;
use wide::f32x4;

/// No draw is smaller, so the product of two is never subnormal or zero.
const FLOOR: f32 = 1e-18;
/// Nine in ten of SDREM's weights have a shape below this.
const TINY: f32 = 0.05;

impl Random {
    /// Gamma with rate 1: density proportional to x^(shape - 1) e^-x.
    pub fn gamma(&mut self, shape: f64) -> f64 {
        let gamma = rand_distr::Gamma::new(shape.max(1e-300), 1.0).expect("a positive shape");
        self.scalar.sample(gamma).max(f64::from(FLOOR))
    }

    /// Gamma for shapes of at least 1 (Marsaglia and Tsang 2000). The draw d (1 + e)^3 is accepted
    /// with probability exp(-3 d I), I being the integral of t^3 / (1 + t) from 0 to e.
    #[inline(always)]
    fn large_shape_gamma4(&mut self, shape: f32x4) -> f32x4 {
        let d = shape - 1.0 / 3.0;
        let width = 1.0 / (d * 9.0).sqrt();
        let (mut draws, mut settled) = (f32x4::ZERO, f32x4::ZERO);
        while !settled.all() {
            let (root, chance) = (self.normal4() * width + 1.0, self.uniform4());
            draws = settled.select(draws, d * root * root * root);
            let e = root - 1.0;
            let square = e * e;
            // A bound on I settles most lanes.
            settled |= (d * square * square * 0.75).simd_lt(chance * root.fast_min(f32x4::ONE));
            if !settled.all() {
                let integral = e - square * 0.5 + square * e * (1.0 / 3.0) - lanes::ln(root);
                // Asking who is refused lets NaN through, where it would loop for ever.
                let refused = (d * integral * -3.0).simd_lt(lanes::ln(1.0 - chance));
                settled |= !(refused | root.simd_le(f32x4::ZERO));
            }
        }
        draws
    }

    /// Gamma for tiny shapes a (Ahrens and Dieter 1974). It proposes x^(a - 1) below 1 and e^-x
    /// above, and nearly always takes the first.
    #[inline(always)]
    fn tiny_shape_gamma4(&mut self, shape: f32x4) -> f32x4 {
        // ln(1 + a / e) / a, which leaves the second part its share.
        let odds = shape * (1.0 / E);
        let whole = (1.0 - odds * (0.5 - odds * (1.0 / 3.0))) * (1.0 / E);
        let (mut draws, chance) =
            (bounded_exp(whole - self.exponential4() / shape), self.uniform4());
        let accepted = (chance + draws).simd_lt(f32x4::ONE).to_bitmask();
        for lane in set_lanes(!accepted) {
            let inputs = [draws, shape, chance].map(|v| f64::from(v.as_array()[lane]));
            draws.as_mut_array()[lane] = self.settle(inputs) as f32;
        }
        draws
    }

    /// Ends one such draw, in which 1 stands for the second part.
    #[inline(never)]
    fn settle(&mut self, [draw, shape, chance]: [f64; 3]) -> f64 {
        let draw = if draw < 1.0 { draw } else { 1.0 + self.exponential() };
        let acceptance = if draw < 1.0 { (-draw).exp() } else { draw.powf(shape - 1.0) };
        if chance < acceptance { draw } else { self.gamma(shape) }
    }

    /// Gamma as `(factor, exponent)`: the draw is factor * e^exponent. Small shapes underflow any
    /// float, so they use Gamma(a) = Gamma(a + 1) U^(1/a) and leave the power unevaluated.
    #[inline(always)]
    fn factored_gamma4(&mut self, shape: f32x4) -> (f32x4, f32x4) {
        let small = shape.simd_lt(f32x4::ONE);
        let factor = self.large_shape_gamma4(shape + (small & f32x4::ONE));
        if small.none() {
            return (factor, f32x4::ZERO);
        }
        let exponent = -self.exponential4() / shape.fast_max(f32x4::splat(FLOOR * FLOOR));
        (factor, small & exponent)
    }

    /// Gamma with the given shapes and rates.
    #[inline(never)]
    pub(super) fn gamma4(&mut self, shape: f32x4, rate: f32x4) -> f32x4 {
        let (factor, exponent) = self.factored_gamma4(shape);
        (factor * bounded_exp(exponent)).fast_max(rate * FLOOR) / rate
    }

    /// Replaces the row's first `columns` concentrations with a Dirichlet draw. `scratch` is as
    /// long as the row.
    #[inline]
    pub(super) fn dirichlet(&mut self, row: &mut [f32x4], columns: usize, scratch: &mut [f32x4]) {
        let (last, mask) = (row.len() - 1, lanes::last_mask(columns));
        // A large shape makes the padding cheap to draw.
        row[last] = mask.select(row[last], f32x4::splat(1e6));
        for (v, exponent) in row.iter_mut().zip(scratch.iter_mut()) {
            (*v, *exponent) = self.factored_gamma4(*v);
        }
        let top = lanes::largest(scratch, columns);
        for (v, &exponent) in row.iter_mut().zip(scratch.iter()) {
            *v *= bounded_exp(exponent - top);
        }
        lanes::normalise(row, columns);
        row.iter_mut().for_each(|v| *v = v.fast_max(f32x4::splat(FLOOR)));
        row[last] &= mask;
    }

    /// Replaces each row of concentrations with a Dirichlet draw.
    pub fn dirichlet_rows(&mut self, matrix: &mut Matrix) {
        let (columns, mut scratch) = (matrix.columns(), vec![f32x4::ZERO; matrix.width()]);
        matrix.each_row_mut().for_each(|row| self.dirichlet(row, columns, &mut scratch));
    }

    /// Replaces each shape of one row with a gamma draw at the rate in the same place.
    pub fn gamma_each(&mut self, shapes: &mut Matrix, rates: &Matrix) {
        let (tiny, mut larger) = (f32x4::splat(TINY), Vec::new());
        for (at, v) in shapes.row_mut(0).iter_mut().enumerate() {
            let is_large = v.simd_ge(tiny);
            larger.extend(set_lanes(is_large.to_bitmask()).map(|lane| 4 * at + lane));
            let least = f32x4::splat(FLOOR);
            *v = is_large
                .select(*v, self.tiny_shape_gamma4(is_large.select(least, v.fast_max(least))));
        }
        let values = shapes.values_mut(0);
        for four in larger.chunks(4) {
            let shape = std::array::from_fn(|lane| values[four[lane.min(four.len() - 1)]]);
            let draws = self.gamma4(f32x4::from_array(shape), f32x4::ONE).to_array();
            four.iter().zip(draws).for_each(|(&at, draw)| values[at] = draw);
        }
        *shapes = Matrix::combine([shapes, rates], |[draw, rate]| (draw / rate).at_least(FLOOR));
    }

    /// Sets row i to gamma draws at one rate, with the shapes `shape` plus `counts`' row i.
    #[inline]
    pub fn gamma_row(
        &mut self,
        out: &mut Matrix,
        i: usize,
        shape: f32,
        counts: &Matrix,
        rate: f32,
    ) {
        let row = out.row_mut(i);
        for (v, &count) in row.iter_mut().zip(counts.row(i)) {
            *v = self.gamma4(count + shape, f32x4::splat(rate));
        }
        row[row.len() - 1] &= lanes::last_mask(counts.columns());
    }

    /// Replaces each a with -ln Beta(a, b), or with 0 where b is 0.
    pub fn negative_log_beta_each(&mut self, a: &mut Matrix, b: &Matrix) {
        for (a, &b) in a.vectors_mut().iter_mut().zip(b.vectors()) {
            let counted = b.simd_gt(f32x4::ZERO);
            let [first, second] = [*a, b].map(|v| counted.select(v, f32x4::ONE));
            *a = counted & self.negative_log_beta4(first, second);
        }
    }

    /// -ln Beta(a, b), which stays finite when the beta draw itself would underflow.
    #[inline]
    pub(super) fn negative_log_beta4(&mut self, a: f32x4, b: f32x4) -> f32x4 {
        let [(first, first_exponent), (second, second_exponent)] = [a, b].map(
            #[inline(never)]
            |shape| self.factored_gamma4(shape),
        );
        let odds = lanes::ln(second / first) + second_exponent - first_exponent;
        odds.fast_max(f32x4::ZERO) + bounded_exp(-odds.abs()).ln_1p()
    }
}

#[inline(always)]
fn bounded_exp(exponent: f32x4) -> f32x4 {
    lanes::exp(exponent.fast_clamp(f32x4::splat(-45.0), f32x4::ZERO))
}

/// The lanes whose bit is set.
#[inline(always)]
fn set_lanes(mask: u32) -> impl Iterator<Item = usize> {
    let mut left = mask & 0b1111;
    std::iter::from_fn(move || {
        let lane = (left != 0).then_some(left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        lane
    })
}
