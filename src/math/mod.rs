//! Numerical kernels, and all the SIMD. Nothing here knows about graphs or models.

pub mod adam;
pub mod assignment;
pub mod eigen;
mod entrywise;
pub mod kmeans;
mod lanes;
mod matrix;
pub mod order;
pub mod pairwise;
pub mod quantiles;
pub mod random;
pub mod repulsion;
mod sparse;

pub use entrywise::{Batch, Bounded, blend, exp, ln, ln_1p, tan_complement};
pub use matrix::Matrix;
pub use random::Random;
pub use sparse::Sparse;
