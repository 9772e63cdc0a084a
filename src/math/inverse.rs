//! The inverse of a small matrix.

use super::Matrix;

impl Matrix {
    /// (A + `ridge` I)^-1 for a positive semidefinite A, by Gauss-Jordan elimination.
    pub fn invert_with_ridge(&self, ridge: f32) -> Self {
        let size = self.rows();
        let mut inverse =
            Self::from_fn(size, size, |a, b| self[(a, b)] + ridge * f32::from(a == b));
        for k in 0..size {
            let pivot = std::mem::replace(&mut inverse[(k, k)], 1.0).max(ridge);
            let pivot_row = Self::from_row(inverse.values(k)).scaled(1.0 / pivot);
            for a in 0..size {
                let factor = std::mem::take(&mut inverse[(a, k)]);
                inverse.add_to_row(a, -factor, &pivot_row, 0);
            }
            inverse.values_mut(k).copy_from_slice(pivot_row.values(0));
        }
        inverse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_singular_matrix_with_a_ridge_is_inverted() {
        let rows = Matrix::from_fn(4, 6, |i, k| ((i * 3 + k * k) % 5) as f32);
        let (gram, identity) = (rows.cross(&rows), Matrix::from_fn(6, 6, |a, b| f32::from(a == b)));
        let mut regularised = gram.clone();
        regularised.add_scaled(0.5, &identity);
        let mut error = gram.invert_with_ridge(0.5).times(&regularised);
        error.add_scaled(-1.0, &identity);
        assert!(error.dot(&error) < 1e-7);
    }
}
