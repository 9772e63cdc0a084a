//! Normal draws that cover their distribution evenly over a run of rounds.
//!
//! Each entry begins at a random quantile and goes round by a fixed stride (Cranley and Patterson
//! 1976). The entries of one round are independent, and a mean over rounds has less error.

use super::Random;
use crate::math::{Matrix, lanes, quantiles::normal_quantile};
use wide::{f32x4, u32x4};

/// The normal distribution is cut into 2 to this power of equal parts.
const BITS: u32 = 10;
/// Each stride is the best of so many.
const CANDIDATES: usize = 6;

pub struct Stratified {
    /// Gives the same first quantiles in every round.
    firsts: Random,
    /// Each column's, as a share of 2^32.
    strides: Vec<u32x4>,
    quantiles: Box<[f32; 1 << BITS]>,
}

impl Stratified {
    pub fn new(columns: usize, mut random: Random) -> Self {
        // A stride near a simple fraction would keep coming back to a few quantiles.
        let spreads = |stride: &f64| {
            (1..=8).map(f64::from).all(|q| q * (q * stride - (q * stride).round()).abs() > 0.2)
        };
        let mut drawn = std::iter::repeat_with(|| random.uniform() / 2.0).filter(spreads);
        let mut strides: Vec<f64> = Vec::new();
        while strides.len() < columns.next_multiple_of(4) {
            // Two columns with like strides would move in step.
            let gap =
                |own: &f64| strides.iter().map(|other| (own - other).abs()).fold(1.0, f64::min);
            strides
                .extend(drawn.by_ref().take(CANDIDATES).max_by(|a, b| gap(a).total_cmp(&gap(b))));
        }
        let strides =
            Vec::from_iter(strides.iter().map(|share| (share * f64::from(u32::MAX)) as u32));
        let middle = |part: usize| normal_quantile((part as f64 + 0.5) / f64::from(1 << BITS));
        Self {
            strides: strides.as_chunks().0.iter().map(|&four| u32x4::from_array(four)).collect(),
            quantiles: Box::new(std::array::from_fn(|part| middle(part) as f32)),
            firsts: random,
        }
    }

    pub fn fill(&self, round: usize, matrix: &mut Matrix) {
        let (mut firsts, mask) = (self.firsts.clone(), lanes::last_mask(matrix.columns()));
        for row in matrix.each_row_mut() {
            for (v, &stride) in row.iter_mut().zip(&self.strides) {
                let [a, b, c, d] =
                    (firsts.bits4() + stride * u32x4::splat(round as u32)).to_array();
                let at = |share: u32| self.quantiles[(share >> (32 - BITS)) as usize];
                *v = f32x4::from_array([at(a), at(b), at(c), at(d)]);
            }
            row[row.len() - 1] &= mask;
        }
    }
}
