//! Leading eigenvectors of a large symmetric operator, by subspace iteration.

use super::{Matrix, Random, order::largest_first};

/// The degrees of successive calls to [`Subspace::filter`]. They rise as the leading vectors
/// converge, which would otherwise swamp the rest, and find an eigenvalue 5% beyond the noise.
pub const FILTER_DEGREES: [usize; 5] = [1, 1, 2, 4, 4];
/// The most by which one filter may multiply the rounding error of a leading vector.
const MAX_GROWTH: f32 = 1e5;

/// An orthonormal block of vectors, one a column, that converges on the leading eigenvectors.
pub struct Subspace {
    pub basis: Matrix,
}

impl Subspace {
    pub fn random(size: usize, vectors: usize, random: &mut Random) -> Self {
        let mut noise = Matrix::zeros(size, vectors.min(size));
        random.fill_normal(&mut noise);
        Self::spanning(&noise)
    }

    /// Orthonormalises the block by Cholesky QR. A column that depends on the earlier ones, as
    /// some must when the operator has low rank, becomes zero.
    pub fn spanning(block: &Matrix) -> Self {
        let gram = block.cross(block);
        let size = gram.rows();
        // Gram-Schmidt on the coefficients: column k of the basis is block * coefficients[k].
        let mut coefficients = vec![vec![0.0; size]; size];
        for k in 0..size {
            let (earlier, rest) = coefficients.split_at_mut(k);
            let (column, overlaps) = (&mut rest[0], gram.values(k));
            column[k] = 1.0;
            let mut squared_length = f64::from(overlaps[k]);
            for before in earlier.iter() {
                let shared: f64 = before.iter().zip(overlaps).map(|(c, &g)| c * f64::from(g)).sum();
                column.iter_mut().zip(before).for_each(|(c, b)| *c -= shared * b);
                squared_length -= shared * shared;
            }
            let independent = squared_length > 1e-5 * f64::from(overlaps[k]) + 1e-20;
            let scale = if independent { 1.0 / squared_length.sqrt() } else { 0.0 };
            column.iter_mut().for_each(|c| *c *= scale);
        }
        let basis = block.times(&Matrix::from_fn(size, size, |i, k| coefficients[k][i] as f32));
        Self { basis }
    }

    /// One step with a positive semi-definite `operator`: a Chebyshev polynomial of up to `degree`
    /// that damps the eigenvalues below the smallest in this subspace (Zhou and Saad 2007).
    pub fn filter(self, operator: &dyn Fn(Matrix) -> Matrix, degree: usize) -> Self {
        let mut image = operator(self.basis.clone());
        let quotients = self.basis.cross(&image);
        let diagonal = (0..quotients.rows()).map(|k| quotients[(k, k)]);
        let (min, max) = (diagonal.clone().fold(f32::MAX, f32::min), diagonal.fold(0.0, f32::max));
        let degree = degree.min((MAX_GROWTH.ln() / (4.0 * max / min.max(1e-30)).ln()) as usize);
        if degree > 1 {
            let mut previous = self.basis;
            image = image.scaled(2.0 / min);
            image.add_scaled(-1.0, &previous);
            for _ in 1..degree {
                let mut next = operator(image.clone()).scaled(4.0 / min);
                next.add_scaled(-2.0, &image);
                next.add_scaled(-1.0, &previous);
                (previous, image) = (image, next);
            }
        }
        Self::spanning(&image)
    }

    /// Eigenvalues and eigenvectors, largest magnitude first, given the operator times the basis.
    pub fn eigenpairs(&self, image: &Matrix) -> (Vec<f32>, Matrix) {
        let (values, rotation) = diagonalise(&self.basis.cross(image));
        let order = largest_first(&Vec::from_iter(values.iter().map(|value| value.abs())));
        let vectors = self.basis.times(&rotation.pick_columns(&order));
        (order.iter().map(|&k| values[k]).collect(), vectors)
    }
}

/// Eigenvalues and eigenvectors (the columns) of a small symmetric matrix, by Jacobi rotations.
fn diagonalise(symmetric: &Matrix) -> (Vec<f32>, Matrix) {
    let size = symmetric.rows();
    let mut matrix = symmetric.clone();
    let mut vectors = Matrix::from_fn(size, size, |i, k| f32::from(i == k));
    let negligible = 1e-6 * matrix.dot(&matrix).sqrt() as f32;
    for _ in 0..30 {
        let mut settled = true;
        for (p, q) in (0..size).flat_map(|q| (0..q).map(move |p| (p, q))) {
            if matrix[(p, q)].abs() <= negligible {
                continue;
            }
            settled = false;
            let ratio = (matrix[(q, q)] - matrix[(p, p)]) / (2.0 * matrix[(p, q)]);
            let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let rotate = |target: &mut Matrix, a, b| {
                let (x, y) = (target[a], target[b]);
                (target[a], target[b]) = (cosine * (x - tangent * y), cosine * (y + tangent * x));
            };
            (0..size).for_each(|i| rotate(&mut matrix, (i, p), (i, q)));
            (0..size).for_each(|k| rotate(&mut matrix, (p, k), (q, k)));
            (0..size).for_each(|i| rotate(&mut vectors, (i, p), (i, q)));
        }
        if settled {
            break;
        }
    }
    ((0..size).map(|k| matrix[(k, k)]).collect(), vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_spectrum_of_a_low_rank_operator() {
        // The complete bipartite graph on 4 + 9 nodes has eigenvalues 6, -6 and zeros.
        let operator = Matrix::from_fn(13, 13, |i, j| f32::from((i < 4) != (j < 4)));
        let mut subspace = Subspace::random(13, 6, &mut Random::new(1, 0));
        for _ in 0..5 {
            subspace = Subspace::spanning(&operator.times(&subspace.basis));
        }
        let (values, vectors) = subspace.eigenpairs(&operator.times(&subspace.basis));
        assert!((values[0].abs() - 6.0).abs() < 1e-3 && (values[0] + values[1]).abs() < 1e-3);
        assert!(values[2..].iter().all(|value| value.abs() < 1e-3));
        let image = operator.times(&vectors);
        assert!((0..13).all(|i| (image[(i, 0)] - values[0] * vectors[(i, 0)]).abs() < 1e-3));
    }
}
