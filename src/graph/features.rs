//! Node features.

use serde::{Deserialize, Serialize};

/// Sparse non-negative node features (F), in compressed rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Features {
    /// One name a column.
    pub names: Vec<String>,
    /// Node i's entries are `offsets[i]..offsets[i + 1]`.
    pub offsets: Vec<u32>,
    /// Each entry's column.
    pub columns: Vec<u32>,
    /// Each entry's value.
    pub values: Vec<f32>,
}
