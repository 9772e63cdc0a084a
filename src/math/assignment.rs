//! Matching one set of group labels to another.

use super::Matrix;
use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix as Weights};

/// The order of `other`'s columns that overlaps `reference`'s the most (the Hungarian method).
/// Where `other` has fewer columns, they keep the order of the ones that they match.
pub fn matching_order(reference: &Matrix, other: &Matrix) -> Vec<usize> {
    let overlap = reference.cross(other);
    let size = overlap.rows().max(overlap.columns());
    let weights = Weights::from_fn(size, size, |(a, b)| {
        let real = a < overlap.rows() && b < overlap.columns();
        let shared = if real { (f64::from(overlap[(a, b)]) * 1e6) as i64 } else { 0 };
        // Ties go to the present order.
        shared + i64::from(a == b)
    });
    let mut order = kuhn_munkres(&weights).1;
    order.retain(|&column| column < other.columns());
    order
}
