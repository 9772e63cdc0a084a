//! Formulas applied to every entry or row of a matrix, which callers write as if for one number.

use super::{Matrix, lanes};
use std::f32::consts::{FRAC_PI_2, PI};
use wide::f32x4;

/// Several numbers, each of which goes through the same formula.
pub type Batch = f32x4;

/// Limits for a [`Batch`]. They do not order NaN, which saves three instructions.
pub trait Bounded {
    fn at_least(self, least: f32) -> Self;
    fn at_most(self, most: f32) -> Self;
}

impl Bounded for Batch {
    #[inline(always)]
    fn at_least(self, least: f32) -> Self {
        self.fast_max(Self::splat(least))
    }

    #[inline(always)]
    fn at_most(self, most: f32) -> Self {
        self.fast_min(Self::splat(most))
    }
}

/// e^x for x in -87..87, faster than the library's.
#[inline(always)]
pub fn exp(x: Batch) -> Batch {
    lanes::exp(x)
}

/// ln x for a positive x, faster than the library's.
#[inline(always)]
pub fn ln(x: Batch) -> Batch {
    lanes::ln(x)
}

/// ln(1 + x) for x above -1, accurate for small x too.
#[inline(always)]
pub fn ln_1p(x: Batch) -> Batch {
    let sum = (x + 1.0).at_least(1e-7);
    // The second term restores what rounding took from `sum`.
    lanes::ln(sum) + (x - (sum - 1.0)) / sum
}

/// tan(angle - pi / 2), without the cancellation at small angles.
pub fn tan_complement(angle: f32) -> f32 {
    let sine = |angle: f32| lanes::sin(f32x4::splat(angle)).to_array()[0];
    sine(angle - FRAC_PI_2) / sine(angle.min(PI - angle))
}

/// Moves `mean` the given share of the way to `other`.
pub fn blend(mean: &mut [f32], other: &[f32], share: f32) {
    mean.iter_mut().zip(other).for_each(|(mean, other)| *mean += (other - *mean) * share);
}

impl Matrix {
    /// Replaces each entry. `formula` must keep 0 as 0, since it also sees the padding.
    #[inline]
    pub fn apply(&mut self, formula: impl Fn(Batch) -> Batch) {
        self.vectors_mut().iter_mut().for_each(|v| *v = formula(*v));
    }

    /// A matrix with `formula` of the entries in each place of `inputs`.
    #[inline]
    pub fn combine<const COUNT: usize>(
        inputs: [&Self; COUNT],
        formula: impl Fn([Batch; COUNT]) -> Batch,
    ) -> Self {
        let mut out = inputs[0].zeros_like();
        let inputs = inputs.map(|input| &input.vectors()[..out.vectors().len()]);
        for (at, v) in out.vectors_mut().iter_mut().enumerate() {
            *v = formula(std::array::from_fn(|input| inputs[input][at]));
        }
        out.clear_padding();
        out
    }

    fn clear_padding(&mut self) {
        let mask = lanes::last_mask(self.columns());
        self.each_row_mut().for_each(|row| row[row.len() - 1] &= mask);
    }

    /// With columns dropped from the end, or columns of zeros added.
    pub fn resized(&self, columns: usize) -> Self {
        let mut out = Self::zeros(self.rows(), columns);
        for (row, from) in out.each_row_mut().zip(self.each_row()) {
            row.iter_mut().zip(from).for_each(|(v, &from)| *v = from);
        }
        out.clear_padding();
        out
    }

    /// A matrix whose row i has `entry(i)` throughout.
    pub fn constant_rows(rows: usize, columns: usize, entry: impl Fn(usize) -> f32) -> Self {
        let mut out = Self::zeros(rows, columns);
        out.each_row_mut().enumerate().for_each(|(i, row)| row.fill(f32x4::splat(entry(i))));
        out.clear_padding();
        out
    }

    /// With each column's mean taken from it.
    pub fn centred(&self) -> Self {
        let sums = self.column_sums();
        let mean = Self::from_fn(1, self.columns(), |_, k| (sums[k] / self.rows() as f64) as f32);
        let mut out = self.clone();
        out.each_row_mut().for_each(|row| lanes::add_scaled(row, -1.0, mean.row(0)));
        out
    }

    /// The sum of the entries.
    pub fn sum(&self) -> f64 {
        self.vectors().chunks(32).map(|block| f64::from(lanes::sum(block))).sum()
    }

    /// self += factor other
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        lanes::add_scaled(self.vectors_mut(), factor, other.vectors());
    }

    /// Adds `factor` times `other`'s row j to row i.
    #[inline(always)]
    pub fn add_to_row(&mut self, i: usize, factor: f32, other: &Self, j: usize) {
        lanes::add_scaled(self.row_mut(i), factor, other.row(j));
    }

    #[inline(always)]
    pub fn row_sum(&self, i: usize) -> f32 {
        lanes::sum(self.row(i))
    }

    /// Row i times `other`'s row j.
    #[inline(always)]
    pub fn row_dot(&self, i: usize, other: &Self, j: usize) -> f32 {
        lanes::dot(self.row(i), other.row(j))
    }

    /// Replaces each entry r of this one row with `factor` w e^-r, w being from `weights`' row i.
    #[inline]
    pub fn decay(&mut self, factor: f32, weights: &Self, i: usize) {
        for (rate, &weight) in self.row_mut(0).iter_mut().zip(weights.row(i)) {
            *rate = weight * factor * lanes::exp(-rate.at_most(40.0));
        }
    }

    /// Clears the entries where `other` is not positive.
    pub fn keep_where_positive(&mut self, other: &Self) {
        let entries = self.vectors_mut().iter_mut().zip(other.vectors());
        entries.for_each(|(v, other)| *v &= other.simd_gt(f32x4::ZERO));
    }

    /// The largest entry, or 0.
    pub fn largest(&self) -> f32 {
        self.vectors().iter().copied().fold(f32x4::ZERO, f32x4::fast_max).reduce_max()
    }

    /// With each row scaled to add up to 1. A row of zeros stays as it is.
    pub fn normalised(mut self) -> Self {
        self.each_row_mut().for_each(|row| lanes::scale(row, 1.0 / lanes::sum(row).max(1e-30)));
        self
    }

    /// The softmax of each row, over the entries that are `allowed` if only some are.
    pub fn softmax_among(self, allowed: &Option<Self>) -> Self {
        let Some(allowed) = allowed else { return self.softmax() };
        let shares =
            Self::combine([&self, allowed], |[logit, allowed]| logit + (allowed - 1.0) * 1e30)
                .softmax();
        Self::combine([&shares, allowed], |[share, allowed]| share * allowed)
    }

    /// The columns of this matrix, and then those of `other`.
    pub fn beside(&self, other: &Self) -> Self {
        let columns = self.columns();
        Self::from_fn(self.rows(), columns + other.columns(), |i, k| {
            if k < columns { self[(i, k)] } else { other[(i, k - columns)] }
        })
    }

    /// Replaces `entries` by the columns of row `i` that are within `margin` of its maximum, each
    /// with the exponential of its difference from that maximum.
    #[inline]
    pub fn collect_leading(&self, i: usize, margin: f32, entries: &mut Vec<(usize, f32)>) {
        let (row, columns) = (self.row(i), self.columns());
        let maximum = lanes::largest(row, columns);
        entries.clear();
        for (index, &values) in row.iter().enumerate() {
            let mut mask = values.simd_ge(maximum - margin).to_bitmask();
            if mask == 0 {
                continue;
            }
            let exponentials =
                lanes::exp((values - maximum).at_least(-80.0).at_most(0.0)).to_array();
            while mask != 0 {
                let lane = mask.trailing_zeros() as usize % 4;
                mask &= mask - 1;
                if 4 * index + lane < columns {
                    entries.push((4 * index + lane, exponentials[lane]));
                }
            }
        }
    }

    /// The softmax of each row.
    pub fn softmax(mut self) -> Self {
        let columns = self.columns();
        self.each_row_mut().for_each(|row| lanes::softmax(row, columns));
        self
    }

    /// From the gradient h in `shares`, a softmax, to that in its logits: shares (h - h . shares).
    pub fn through_softmax(mut self, shares: &Self) -> Self {
        for (row, shares) in self.each_row_mut().zip(shares.each_row()) {
            let mean = lanes::dot(row, shares);
            row.iter_mut().zip(shares).for_each(|(h, &share)| *h = share * (*h - mean));
        }
        self
    }
}
