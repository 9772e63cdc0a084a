//! A dense matrix with short rows, laid out for SIMD.

use super::lanes;
use std::ops::{Index, IndexMut};
use wide::f32x4;

/// Rows are padded with zeros to a multiple of four numbers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    width: usize,
    data: Vec<f32x4>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(4);
        let data = vec![f32x4::ZERO; rows * width];
        Self { rows, columns, width, data }
    }

    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        Self::filled(rows, columns, &mut entry)
    }

    /// One copy of the loop serves every caller.
    #[inline(never)]
    fn filled(rows: usize, columns: usize, entry: &mut dyn FnMut(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for i in 0..rows {
            for (k, value) in matrix.values_mut(i).iter_mut().enumerate() {
                *value = entry(i, k);
            }
        }
        matrix
    }

    /// From numbers listed by rows.
    pub fn from_slice(values: &[f32], columns: usize) -> Self {
        Self::from_fn(values.len() / columns, columns, |i, k| values[i * columns + k])
    }

    /// The rows of all `parts` in order. They have the same columns.
    pub fn stack(parts: &[Self]) -> Self {
        let data = Vec::from_iter(parts.iter().map(|part| &part.data[..])).concat();
        Self { rows: parts.iter().map(|part| part.rows).sum(), data, ..parts[0] }
    }

    /// The numbers by rows, without padding.
    pub fn to_vec(&self) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.rows * self.columns);
        (0..self.rows).for_each(|i| values.extend_from_slice(self.values(i)));
        values
    }

    pub fn zeros_like(&self) -> Self {
        Self::zeros(self.rows, self.columns)
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// SIMD vectors in a row.
    #[inline]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(super) fn vectors(&self) -> &[f32x4] {
        &self.data
    }

    #[inline]
    pub(super) fn vectors_mut(&mut self) -> &mut [f32x4] {
        &mut self.data
    }

    #[inline(always)]
    pub fn row(&self, i: usize) -> &[f32x4] {
        &self.data[i * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, i: usize) -> &mut [f32x4] {
        &mut self.data[i * self.width..][..self.width]
    }

    pub fn each_row(&self) -> impl Iterator<Item = &[f32x4]> {
        self.data.chunks_exact(self.width.max(1))
    }

    pub fn each_row_mut(&mut self) -> impl Iterator<Item = &mut [f32x4]> {
        self.data.chunks_exact_mut(self.width.max(1))
    }

    /// Row i as plain numbers.
    #[inline(always)]
    pub fn values(&self, i: usize) -> &[f32] {
        &bytemuck::cast_slice(self.row(i))[..self.columns]
    }

    #[inline(always)]
    pub fn values_mut(&mut self, i: usize) -> &mut [f32] {
        let columns = self.columns;
        &mut bytemuck::cast_slice_mut(self.row_mut(i))[..columns]
    }

    pub fn clear(&mut self) {
        self.data.fill(f32x4::ZERO);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.data.copy_from_slice(&other.data);
    }

    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self::from_fn(self.rows, self.columns, |i, k| change(self[(i, k)]))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, k| self[(k, i)])
    }

    /// The mean of this square matrix and its transpose.
    pub fn symmetrised(&self) -> Self {
        Self::from_fn(self.rows, self.rows, |a, b| (self[(a, b)] + self[(b, a)]) / 2.0)
    }

    /// A matrix whose column k is this one's column `order[k]`.
    pub fn pick_columns(&self, order: &[usize]) -> Self {
        Self::from_fn(self.rows, order.len(), |i, k| self[(i, order[k])])
    }

    /// A matrix whose row i is this one's row `order[i]`.
    pub fn pick_rows(&self, order: &[u32]) -> Self {
        let mut picked = Self::zeros(order.len(), self.columns);
        for (row, &i) in picked.each_row_mut().zip(order) {
            row.iter_mut().zip(self.row(i as usize)).for_each(|(to, &from)| *to = from);
        }
        picked
    }

    /// Each row's largest column.
    pub fn labels(&self) -> Vec<u32> {
        let largest = |row| lanes::argmax(row, self.columns) as u32;
        self.each_row().map(largest).collect()
    }

    pub fn one_hot(labels: &[u32], columns: usize) -> Self {
        let mut matrix = Self::zeros(labels.len(), columns);
        for (i, &label) in labels.iter().enumerate().filter(|(_, label)| **label < columns as u32) {
            matrix[(i, label as usize)] = 1.0;
        }
        matrix
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        lanes::scale(&mut self.data, factor);
        self
    }

    pub fn scale_rows(&mut self, factors: &[f32]) {
        for (row, &factor) in self.each_row_mut().zip(factors) {
            lanes::scale(row, factor);
        }
    }

    /// With each row times its weight. No weights stand for ones.
    pub fn weighted(mut self, weights: &[f32]) -> Self {
        self.scale_rows(weights);
        self
    }

    /// The square matrix with both its rows and its columns in this order.
    pub fn permuted(&self, order: &[usize]) -> Self {
        Self::from_fn(order.len(), order.len(), |a, b| self[(order[a], order[b])])
    }

    /// Scales each row to length 1. A row of zeros stays as it is.
    pub fn unit_rows(&mut self) {
        for row in self.each_row_mut() {
            lanes::scale(row, 1.0 / lanes::dot(row, row).sqrt().max(1e-18));
        }
    }

    /// Moves the given share of the way to `other`: one step of a running mean.
    pub fn blend(&mut self, other: &Self, share: f32) {
        for (v, &o) in self.data.iter_mut().zip(&other.data) {
            *v += (o - *v) * share;
        }
    }

    /// The sum of the entrywise product, added up in f64.
    pub fn dot(&self, other: &Self) -> f64 {
        let blocks = self.data.chunks(32).zip(other.data.chunks(32));
        blocks.map(|(a, b)| f64::from(lanes::dot(a, b))).sum()
    }

    /// Adds `weight` times row `j` to `out` for each term `(j, weight)`. Every sparse product
    /// comes down to this kernel, which keeps its sums in registers.
    #[inline(always)]
    pub fn add_rows(&self, out: &mut [f32x4], terms: impl Iterator<Item = (usize, f32)> + Clone) {
        let mut first = 0;
        while first < self.width {
            let terms = terms.clone();
            first += match self.width - first {
                1 => self.add_block::<1>(out, first, terms),
                2 => self.add_block::<2>(out, first, terms),
                3 => self.add_block::<3>(out, first, terms),
                4 => self.add_block::<4>(out, first, terms),
                5..8 => self.add_block::<5>(out, first, terms),
                _ => self.add_block::<8>(out, first, terms),
            };
        }
    }

    #[inline(always)]
    fn add_block<const WIDTH: usize>(
        &self,
        out: &mut [f32x4],
        first: usize,
        terms: impl Iterator<Item = (usize, f32)>,
    ) -> usize {
        let out = &mut out[first..first + WIDTH];
        let mut sums: [f32x4; WIDTH] = std::array::from_fn(|at| out[at]);
        for (j, weight) in terms {
            let start = j * self.width + first;
            lanes::add_scaled(&mut sums, weight, &self.data[start..start + WIDTH]);
        }
        out.copy_from_slice(&sums);
        WIDTH
    }

    /// Adds the row vector `weights` times this matrix to `out`.
    #[inline(never)]
    pub fn add_combination(&self, out: &mut [f32x4], weights: &[f32]) {
        self.add_rows(out, weights.iter().copied().enumerate());
    }

    /// Makes row t the sum of the first t + 1 terms, each a weight times a row of `source`.
    #[inline]
    pub(super) fn set_running_sums(&mut self, source: &Self, rows: &[u32], weights: &[f32]) {
        let width = self.width;
        for at in 0..width {
            let mut sum = f32x4::ZERO;
            for (term, (&j, &weight)) in rows.iter().zip(weights).enumerate() {
                sum += source.data[j as usize * width + at] * weight;
                self.data[term * width + at] = sum;
            }
        }
    }

    /// self += a b
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        // Four rows at a time share each load of b, and their sums overlap in the processor.
        let (width, whole) = (self.width, self.rows / 4 * 4);
        for i in (0..whole).step_by(4) {
            let (first, second) = (a.values(i), a.values(i + 1));
            let (third, fourth) = (a.values(i + 2), a.values(i + 3));
            let out = &mut self.data[i * width..(i + 4) * width];
            for at in 0..width {
                let mut sums = [out[at], out[width + at], out[2 * width + at], out[3 * width + at]];
                for k in 0..a.columns {
                    let term = b.data[k * width + at];
                    sums[0] += term * first[k];
                    sums[1] += term * second[k];
                    sums[2] += term * third[k];
                    sums[3] += term * fourth[k];
                }
                for row in 0..4 {
                    out[row * width + at] = sums[row];
                }
            }
        }
        (whole..self.rows).for_each(|i| b.add_combination(self.row_mut(i), a.values(i)));
    }

    /// self = a b
    pub fn set_product(&mut self, a: &Self, b: &Self) {
        self.clear();
        self.add_product(a, b);
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.rows, other.columns);
        product.add_product(self, other);
        product
    }

    /// self' other
    pub fn cross(&self, other: &Self) -> Self {
        // Blocks of rows stay in the cache, and keep the sums short enough for f32.
        const BLOCK: usize = 256;
        let mut total = Self::zeros(self.columns, other.columns);
        for first in (0..self.rows).step_by(BLOCK) {
            let rows = first..self.rows.min(first + BLOCK);
            // Four columns of each matrix at a time.
            for own in 0..self.width {
                for at in 0..other.width {
                    let mut sums = [f32x4::ZERO; 4];
                    for i in rows.clone() {
                        let (a, b) =
                            (self.data[i * self.width + own], other.data[i * other.width + at]);
                        sums[0] += b * a.shuffle_consts::<0, 0, 0, 0>();
                        sums[1] += b * a.shuffle_consts::<1, 1, 1, 1>();
                        sums[2] += b * a.shuffle_consts::<2, 2, 2, 2>();
                        sums[3] += b * a.shuffle_consts::<3, 3, 3, 3>();
                    }
                    for (k, sum) in (4 * own..self.columns).zip(sums) {
                        total.data[k * other.width + at] += sum;
                    }
                }
            }
        }
        total
    }

    pub fn column_sums(&self) -> Vec<f64> {
        self.column_sums_over(0..self.rows)
    }

    pub fn column_sums_over(&self, rows: impl Iterator<Item = usize>) -> Vec<f64> {
        let mut sums = vec![[0.0; 4]; self.width];
        for i in rows {
            for (sum, v) in sums.iter_mut().zip(self.row(i)) {
                *sum = std::array::from_fn(|lane| sum[lane] + f64::from(v.as_array()[lane]));
            }
        }
        sums.as_flattened()[..self.columns].to_vec()
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f32;

    #[inline(always)]
    fn index(&self, (i, k): (usize, usize)) -> &f32 {
        &bytemuck::cast_slice(&self.data)[i * 4 * self.width + k]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    #[inline(always)]
    fn index_mut(&mut self, (i, k): (usize, usize)) -> &mut f32 {
        &mut bytemuck::cast_slice_mut(&mut self.data)[i * 4 * self.width + k]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_match_the_definition_at_every_width() {
        for columns in 1..45 {
            let a = Matrix::from_fn(300, 7, |i, k| ((i * 3 + k * 5) % 11) as f32 - 5.0);
            let b = Matrix::from_fn(300, columns, |i, k| ((i * 7 + k) % 13) as f32 - 6.0);
            let by_hand = |p, q| (0..300).map(|i| a[(i, p)] * b[(i, q)]).sum();
            let expected = Matrix::from_fn(7, columns, by_hand);
            assert_eq!(a.cross(&b), expected);
            assert_eq!(a.transposed().times(&b), expected);
        }
    }
}
