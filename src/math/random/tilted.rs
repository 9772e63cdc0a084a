//! The exponentially tilted Dirichlet distribution: the density of p on the simplex is proportional
//! to the product of p_k^(a_k - 1) exp(-c_k p_k).

use super::Random;
use crate::math::{Bounded, Matrix, lanes};
use wide::f32x4;

/// Room for one row's draw.
pub struct Tilted {
    /// a, as one row.
    pub shapes: Matrix,
    /// c, as one row.
    pub costs: Matrix,
    scratch: Vec<f32x4>,
}

impl Tilted {
    pub fn new(columns: usize) -> Self {
        let shapes = Matrix::zeros(1, columns);
        Self { costs: shapes.clone(), scratch: shapes.vectors().into(), shapes }
    }

    /// A Metropolis-Hastings step on `shares`' row i, which spoils the shapes and the costs.
    ///
    /// It proposes normalised draws from Gam(a_k, lambda + c_k), whose density falls short of the
    /// target's by the factor t^A e^-t, with A = sum a and t = lambda + c . p. Any lambda is exact,
    /// and that at which the draws add up to about 1 is nearly always accepted.
    #[inline]
    pub fn step(&mut self, shares: &mut Matrix, i: usize, random: &mut Random) {
        let columns = shares.columns();
        let (row, rates) = (self.shapes.row_mut(0), self.costs.row_mut(0));
        let total = lanes::sum(row);
        let least = self.scratch.iter_mut().zip(rates.iter());
        least.for_each(|(negated, &cost)| *negated = -cost);
        let least = -lanes::largest(&self.scratch, columns).to_array()[0];
        // By Jensen's inequality this is just under the root of sum a_k / (lambda + c_k) = 1.
        let lambda = (total - lanes::dot(row, rates) / total + least).max(0.25 * total).max(1e-3);
        rates.iter_mut().for_each(|rate| *rate = (*rate - least).at_least(0.0) + lambda);

        random.dirichlet(row, columns, &mut self.scratch);
        row.iter_mut().zip(rates.iter()).for_each(|(share, &rate)| *share /= rate);
        lanes::normalise(row, columns);
        let [new, old] =
            [&*row, shares.row(i)].map(|p| f64::from(lanes::dot(p, rates) / lanes::sum(p)));
        if f64::from(total) * (new / old).ln() - (new - old) >= -random.exponential() {
            shares.row_mut(i).copy_from_slice(row);
        }
    }
}
