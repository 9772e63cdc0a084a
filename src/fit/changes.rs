//! What one step did to a model's working arrays.

use crate::step::StepState;
use serde::Serialize;

/// Each working array's name and row-major values.
pub type WorkingArrays = Vec<(&'static str, Vec<f32>)>;

/// An array that a step changed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The array's name.
    pub name: &'static str,
    /// Its number of entries.
    pub entries: usize,
    /// The number of entries that changed.
    pub moved: usize,
    /// The L1 norm of the change, over the larger of the array's L1 norms before and after.
    pub size: f64,
}

pub fn copy_working_arrays(state: &dyn StepState) -> WorkingArrays {
    state.list_working_arrays().into_iter().map(|(name, matrix)| (name, matrix.to_vec())).collect()
}

/// The arrays that kept their name and size, and changed in value.
pub fn find_changes(before: &WorkingArrays, after: &WorkingArrays) -> Vec<Change> {
    let l1_norm = |values: &[f32]| values.iter().map(|value| f64::from(value.abs())).sum::<f64>();
    let mut changes = Vec::new();
    for ((name, old), (new_name, new)) in before.iter().zip(after) {
        let deltas = old.iter().zip(new).map(|(old, new)| new - old);
        let deltas = Vec::from_iter(deltas.filter(|&delta| delta != 0.0));
        if name == new_name && old.len() == new.len() && !deltas.is_empty() {
            let size = l1_norm(&deltas) / l1_norm(old).max(l1_norm(new));
            changes.push(Change { name, entries: new.len(), moved: deltas.len(), size });
        }
    }
    changes
}
