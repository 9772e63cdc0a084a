//! Dot products between listed pairs of rows, and their gradients, four pairs at a time.

use super::Matrix;
use super::lanes::{self, unrolled};
use wide::f32x4;

/// Pairs handled between the passes, few enough that their rows stay in the cache.
const BATCH: usize = 256;

/// Writes `left[i] . right[j]` for each pair `[i, j]`. Spare lanes repeat the last pair.
fn dots(left: &Matrix, right: &Matrix, pairs: &[[u32; 2]], out: &mut [f32x4]) {
    let (width, left, right) = (left.width(), left.vectors(), right.vectors());
    unrolled!(width, {
        for (four, out) in pairs.chunks(4).zip(out) {
            let mut partial = [f32x4::ZERO; 4];
            for (lane, partial) in partial.iter_mut().enumerate() {
                let [i, j] = four[lane.min(four.len() - 1)].map(|node| node as usize * width);
                *partial = lanes::partial_dot(&left[i..i + width], &right[j..j + width]);
            }
            let [a, b, c, d] = f32x4::transpose(partial);
            *out = (a + b) + (c + d);
        }
    });
}

/// Calls `visit` with each batch of pairs and its dot products.
fn each_batch(
    left: &Matrix,
    right: &Matrix,
    pairs: &[[u32; 2]],
    mut visit: impl FnMut(&[[u32; 2]], &mut [f32x4]),
) {
    let mut buffer = [f32x4::ZERO; BATCH / 4];
    for batch in pairs.chunks(BATCH) {
        let products = &mut buffer[..batch.len().div_ceil(4)];
        dots(left, right, batch, products);
        visit(batch, products);
    }
}

/// `formula` of each pair's dot product.
pub fn map(
    left: &Matrix,
    right: &Matrix,
    pairs: &[[u32; 2]],
    formula: impl Fn(f32x4) -> f32x4,
) -> Vec<f32> {
    let mut values = Vec::with_capacity(pairs.len());
    each_batch(left, right, pairs, |batch, products| {
        products.iter_mut().for_each(|product| *product = formula(*product));
        values.extend_from_slice(&bytemuck::cast_slice(products)[..batch.len()]);
    });
    values
}

/// Adds a function of each pair's dot product to `total`. `term` gives it and one more number,
/// which `visit` gets with the pair and the dot product.
#[inline]
pub fn sum_and_visit(
    left: &Matrix,
    right: &Matrix,
    pairs: &[[u32; 2]],
    total: &mut f64,
    term: impl Fn(f32x4) -> (f32x4, f32x4),
    mut visit: impl FnMut([usize; 2], f32, f32),
) {
    each_batch(left, right, pairs, |batch, products| {
        for (four, &products) in batch.chunks(4).zip(products.iter()) {
            let (values, extras) = term(products);
            *total += f64::from((values & lanes::first_lanes(four.len())).reduce_add());
            for ((pair, product), extra) in
                four.iter().zip(products.to_array()).zip(extras.to_array())
            {
                visit(pair.map(|node| node as usize), product, extra);
            }
        }
    });
}

/// The gradient of a sum over pairs [i, j] of a function of `left[i] . right[j]`.
pub struct Gradients {
    pub in_left: Matrix,
    /// There is none if the pairs are unordered and `left` is `right` times a symmetric matrix.
    /// Both ends then add to `in_left`.
    pub in_right: Option<Matrix>,
}

impl Gradients {
    pub fn symmetric(rows: &Matrix) -> Self {
        Self { in_left: rows.zeros_like(), in_right: None }
    }
}

/// Sums a function of each pair's dot product, times the pair's weight if there are `weights`, and
/// adds its gradient. `term` gives the function's value and derivative.
pub fn sum_with_gradient(
    left: &Matrix,
    right: &Matrix,
    (pairs, weights): (&[[u32; 2]], &[f32]),
    gradients: &mut Gradients,
    term: impl Fn(f32x4) -> (f32x4, f32x4),
) -> f64 {
    let (mut total, mut weights) = (0.0, weights.chunks(4));
    each_batch(left, right, pairs, |batch, products| {
        let mut sum = f32x4::ZERO;
        for (at, product) in products.iter_mut().enumerate() {
            let (mut value, mut derivative) = term(*product);
            if let Some(four) = weights.next() {
                let weight = f32x4::from(std::array::from_fn::<_, 4, _>(|lane| {
                    four[lane.min(four.len() - 1)]
                }));
                (value, derivative) = (value * weight, derivative * weight);
            }
            sum += value & lanes::first_lanes(batch.len() - 4 * at);
            *product = derivative;
        }
        total += f64::from(sum.reduce_add());
        let derivatives = bytemuck::cast_slice(products);
        match gradients {
            Gradients { in_left, in_right: None } => exchange(right, batch, derivatives, in_left),
            Gradients { in_left, in_right: Some(in_right) } => {
                pass(right, batch, derivatives, 0, in_left);
                pass(left, batch, derivatives, 1, in_right);
            }
        }
    });
    total
}

/// Adds each pair's derivative times the other end's row to the row of `end`.
fn pass(rows: &Matrix, pairs: &[[u32; 2]], derivatives: &[f32], end: usize, gradient: &mut Matrix) {
    for (pair, &derivative) in pairs.iter().zip(derivatives) {
        gradient.add_to_row(pair[end] as usize, derivative, rows, pair[1 - end] as usize);
    }
}

/// The same for both ends at once.
fn exchange(rows: &Matrix, pairs: &[[u32; 2]], derivatives: &[f32], gradient: &mut Matrix) {
    let (width, rows, gradient) = (rows.width(), rows.vectors(), gradient.vectors_mut());
    unrolled!(width, {
        for (pair, &derivative) in pairs.iter().zip(derivatives) {
            let [i, j] = pair.map(|node| node as usize * width);
            lanes::add_scaled(&mut gradient[i..i + width], derivative, &rows[j..j + width]);
            lanes::add_scaled(&mut gradient[j..j + width], derivative, &rows[i..i + width]);
        }
    });
}
