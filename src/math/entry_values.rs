//! Kernels on values that belong to the entries of a sparse pattern. The values are one row of a
//! [`Matrix`], so that [`Matrix::combine`] applies a formula to them.

use super::lanes::{self, unrolled};
use super::{Batch, Matrix, Sparse};

impl Sparse {
    /// `left[i] . right[j]` for each entry (i, j).
    pub fn compute_entry_products(&self, left: &Matrix, right: &Matrix) -> Matrix {
        let mut products = Matrix::zeros(1, self.columns.len());
        let (width, right, values) = (left.width(), right.vectors(), products.values_mut(0));
        unrolled!(width, {
            for (i, row) in left.each_row().enumerate() {
                let row = &row[..width];
                for (value, &j) in values[self.span(i)].iter_mut().zip(self.row(i)) {
                    *value = lanes::dot(row, &right[j as usize * width..][..width]);
                }
            }
        });
        products
    }

    /// Adds the sum of each row's `values` to that row's entry of `totals`.
    pub fn add_row_totals(&self, values: &Matrix, totals: &mut [f32]) {
        let values = values.values(0);
        for (i, total) in totals.iter_mut().enumerate() {
            *total += values[self.span(i)].iter().sum::<f32>();
        }
    }

    /// Adds `formula` of `get_factor(i)` times `dense[j]` to `out[i]`, for each entry (i, j).
    /// `formula` must be finite at 0, since it also sees the padding.
    pub fn add_mapped_sums(
        &self,
        dense: &Matrix,
        get_factor: impl Fn(usize) -> f32,
        formula: impl Fn(Batch) -> Batch,
        out: &mut Matrix,
    ) {
        let mask = lanes::last_mask(dense.columns());
        for (i, row) in out.each_row_mut().enumerate() {
            let factor = get_factor(i);
            for &j in self.row(i) {
                for (sum, &value) in row.iter_mut().zip(dense.row(j as usize)) {
                    *sum += formula(value * factor);
                }
            }
            row[row.len() - 1] &= mask;
        }
    }
}

impl Matrix {
    /// A matrix with `values` as its only row.
    pub fn from_row(values: &[f32]) -> Self {
        let mut row = Self::zeros(1, values.len());
        row.values_mut(0).copy_from_slice(values);
        row
    }

    /// The same as [`Self::times`], and faster if most entries of this matrix are 0.
    pub fn multiply_skipping_zeros(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.rows(), other.columns());
        for i in 0..self.rows() {
            for (k, &weight) in self.values(i).iter().enumerate() {
                if weight != 0.0 {
                    product.add_to_row(i, weight, other, k);
                }
            }
        }
        product
    }
}
