//! Operations on one row of numbers, held four to a SIMD vector and padded with zeros.

use wide::{f32x4, i32x4};

/// Repeats `$body` with `$width` as a constant for the common row widths, so that its inner loops
/// unroll. A loop of one or two turns costs more than its contents in WebAssembly.
macro_rules! unrolled {
    ($width:ident, $body:expr) => {
        $crate::math::lanes::unrolled!($width, $body, 1 2 3 5)
    };
    ($width:ident, $body:expr, $($constant:literal)*) => {
        match $width {
            $($constant => {
                let $width: usize = $constant;
                $body
            })*
            _ => $body,
        }
    };
}
pub(crate) use unrolled;

const LANE_INDEX: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

/// `first`, `first + 1`, `first + 2` and `first + 3`.
#[inline]
pub fn counting_from(first: f32) -> f32x4 {
    LANE_INDEX + first
}

/// A mask of the first `count` lanes.
#[inline]
pub fn first_lanes(count: usize) -> f32x4 {
    LANE_INDEX.simd_lt(f32x4::splat(count as f32))
}

/// A mask of the lanes that hold numbers in the last vector of a row of `columns`.
#[inline(always)]
pub fn last_mask(columns: usize) -> f32x4 {
    first_lanes((columns + 3) % 4 + 1)
}

/// The sum of the four lanes, in every lane.
#[inline(always)]
pub fn across(v: f32x4) -> f32x4 {
    let pairs = v + v.shuffle_consts::<1, 0, 3, 2>();
    pairs + pairs.shuffle_consts::<2, 3, 0, 1>()
}

/// Each lane plus those before it. A lane of zero repeats the sum before it exactly.
#[inline]
pub fn running_sums(v: f32x4) -> f32x4 {
    let first = v.shuffle_consts::<0, 0, 0, 0>();
    let second = v.shuffle_consts::<1, 1, 1, 1>() & !first_lanes(1);
    let third = v.shuffle_consts::<2, 2, 2, 2>() & !first_lanes(2);
    first + second + third + (v & !first_lanes(3))
}

/// The largest of the four lanes, in every lane.
#[inline(always)]
pub fn max_across(v: f32x4) -> f32x4 {
    let pairs = v.fast_max(v.shuffle_consts::<1, 0, 3, 2>());
    pairs.fast_max(pairs.shuffle_consts::<2, 3, 0, 1>())
}

#[inline(always)]
pub fn sum(row: &[f32x4]) -> f32 {
    across(row.iter().fold(f32x4::ZERO, |total, &v| total + v)).to_array()[0]
}

/// A dot product with its four partial sums still apart.
#[inline(always)]
pub fn partial_dot(a: &[f32x4], b: &[f32x4]) -> f32x4 {
    (a.iter().zip(b)).fold(f32x4::ZERO, |total, (&x, &y)| total + x * y)
}

#[inline]
pub fn dot(a: &[f32x4], b: &[f32x4]) -> f32 {
    across(partial_dot(a, b)).to_array()[0]
}

#[inline(always)]
pub fn add_scaled(row: &mut [f32x4], factor: f32, other: &[f32x4]) {
    for (v, &o) in row.iter_mut().zip(other) {
        *v += o * factor;
    }
}

#[inline(always)]
pub fn scale(row: &mut [f32x4], factor: f32) {
    row.iter_mut().for_each(|v| *v *= f32x4::splat(factor));
}

/// The largest of the row's first `columns` numbers, in every lane.
#[inline(always)]
pub fn largest(row: &[f32x4], columns: usize) -> f32x4 {
    let (&last, rest) = row.split_last().expect("a row has a column");
    let last = last_mask(columns).select(last, f32x4::splat(f32::MIN));
    max_across(rest.iter().fold(last, |most, &v| most.fast_max(v)))
}

/// Clears the padding and scales the row to sum to 1.
#[inline(always)]
pub fn normalise(row: &mut [f32x4], columns: usize) {
    row[row.len() - 1] &= last_mask(columns);
    scale(row, 1.0 / sum(row));
}

/// e^x for x in -87..87, to two units in the last place. `wide`'s also serves infinities, NaN and
/// subnormal results, which takes it three times the instructions.
#[inline(always)]
pub fn exp(x: f32x4) -> f32x4 {
    // Adding 1.5 * 2^23 leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = (std::f64::consts::LN_2 - LN_2_HIGH as f64) as f32;
    let shifted = x * f32x4::LOG2_E + ROUNDER;
    let twos = shifted - ROUNDER;
    let r = x - twos * LN_2_HIGH - twos * LN_2_LOW;
    let square = r * r;
    let high = (r * (1.0 / 5040.0) + 1.0 / 720.0) * square + (r * (1.0 / 120.0) + 1.0 / 24.0);
    let series = (high * square + (r * (1.0 / 6.0) + 0.5)) * square + r + 1.0;
    f32x4::from_bits(series.to_bits() + (shifted.to_bits() << 23))
}

/// ln x for a positive, finite x. It takes 0 as 1e-38, and the library's special cases cost double.
#[inline(always)]
pub fn ln(x: f32x4) -> f32x4 {
    // x = 2^twos m, with m between the square roots of 1/2 and 2.
    let bits: i32x4 = bytemuck::cast(x);
    let twos: i32x4 = (bits - i32x4::splat(std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32)) >> 23;
    let m: f32x4 = bytemuck::cast(bits - (twos << 23));
    let s = (m - 1.0) / (m + 1.0);
    let square = s * s;
    let tail = (square * (2.0 / 7.0) + 2.0 / 5.0) * square + 2.0 / 3.0;
    (tail * square + 2.0) * s + twos.round_float() * f32x4::LN_2
}

/// sin x within a right angle of 0.
#[inline(always)]
pub fn sin(x: f32x4) -> f32x4 {
    let square = x * x;
    let high = (1.0 / 362_880.0 - square * (1.0 / 39_916_800.0)) * square - 1.0 / 5040.0;
    ((high * square + 1.0 / 120.0) * square - 1.0 / 6.0) * square * x + x
}

/// The softmax of the row's first `columns` numbers. No entry falls below about e^-30, which
/// keeps slow subnormal numbers out of later products.
#[inline]
pub fn softmax(row: &mut [f32x4], columns: usize) {
    let top = largest(row, columns);
    for v in row.iter_mut() {
        *v = exp((*v - top).fast_clamp(f32x4::splat(-30.0), f32x4::ZERO));
    }
    normalise(row, columns);
}

/// The position of the first largest number.
#[inline]
pub fn argmax(row: &[f32x4], columns: usize) -> usize {
    let top = largest(row, columns);
    let mut first = f32x4::splat(columns as f32 - 1.0);
    for (at, v) in row.iter().enumerate().rev() {
        first = v.simd_eq(top).select(counting_from(4.0 * at as f32), first);
    }
    (-max_across(-first)).to_array()[0] as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_matches_the_standard_library() {
        for step in -8700..8700 {
            let x = step as f32 / 100.0;
            let ratio = f64::from(exp(f32x4::splat(x)).to_array()[0]) / f64::from(x).exp();
            assert!((ratio - 1.0).abs() < 2.4e-7, "exp({x}) is off by {ratio}");
        }
    }

    #[test]
    fn ln_and_sin_match_the_standard_library() {
        let ratio = |ours: f32x4, exact: f64| f64::from(ours.to_array()[0]) / exact;
        for step in (-8700..8700).filter(|&step| step != 0) {
            for x in [(step as f32 / 100.0).exp(), 1.0 + step as f32 / 2e4] {
                assert!((ratio(ln(x.into()), f64::from(x).ln()) - 1.0).abs() < 4e-7, "ln {x}");
            }
            let x = step as f32 / 8700.0 * std::f32::consts::FRAC_PI_2;
            assert!((ratio(sin(x.into()), f64::from(x).sin()) - 1.0).abs() < 3e-7, "sin {x}");
        }
    }

    #[test]
    fn padding_is_never_the_largest_entry() {
        let mut row = [[-3.0, -2.0, -9.0, -1.0], [-1.0, 0.0, 0.0, 0.0]].map(f32x4::from);
        assert_eq!(argmax(&row, 5), 3);
        softmax(&mut row, 5);
        assert!((sum(&row) - 1.0).abs() < 1e-6);
        assert_eq!(row[1].to_array()[1..], [0.0; 3]);
    }
}
