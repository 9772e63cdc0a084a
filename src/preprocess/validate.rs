//! Validation of the settings that every model shares.

use super::MemoryEstimate;
use crate::error::check_range;
use crate::graph::check::{check_groups, check_pairs};
use crate::settings::{InitMethod, Settings};
use crate::{Error, Graph, Result, limits};

/// A search is rejected if this many groups would exceed the memory limit.
const MIN_SEARCHED_GROUPS: usize = 8;
/// The 4-byte values that the training data holds for each edge.
const VALUES_PER_EDGE: f64 = 16.0;

pub fn check_shared_settings(settings: &Settings, graph: &Graph) -> Result<()> {
    let node_count = graph.ids.len();
    if let Some(group_count) = settings.groups {
        check_groups("groups", group_count, node_count)?;
    }
    for &group_count in settings.candidates.iter().flatten() {
        check_groups("candidates", group_count, node_count)?;
    }
    if settings.candidates.as_ref().is_some_and(Vec::is_empty) {
        let message = "candidates is empty. List the numbers of groups to try, or leave it out.";
        return Err(Error::setting("candidates", message));
    }
    if settings.start == Some(InitMethod::Features) && graph.features.is_none() {
        let message =
            "start is \"features\", but the graph has none. Add features or choose another start.";
        return Err(Error::setting("start", message));
    }
    check_range("chains", settings.chains.unwrap_or(1), 1..=limits::CHAINS)?;
    check_pairs("pairs", &settings.pairs, node_count)
}

/// The held-out fraction as a whole number of tenths.
pub fn parse_holdout_tenths(holdout: f64) -> Result<usize> {
    (0..10).find(|&tenths| (holdout * 10.0 - tenths as f64).abs() <= 1e-6).ok_or_else(|| {
        let message = format!("holdout is {holdout}. Choose one of 0, 0.1, 0.2 and so on to 0.9.");
        Error::setting("holdout", message)
    })
}

/// The largest requested number of groups, or for an open search the largest within the memory limit.
pub fn find_max_group_count(
    settings: &Settings,
    graph: &Graph,
    memory: MemoryEstimate,
) -> Result<usize> {
    // Matrix rows are padded to whole SIMD vectors.
    let count_group_values = |group_count: usize| {
        memory.per_group * group_count.next_multiple_of(4) as f64 + memory.fixed
    };
    let estimate_bytes = |group_count| {
        4.0 * (count_group_values(group_count)
            + memory.in_layers
            + VALUES_PER_EDGE * graph.edges.len() as f64)
    };
    let requested = settings.groups.or(settings.candidates.iter().flatten().max().copied());
    let (min_count, max_count) =
        requested.map_or((MIN_SEARCHED_GROUPS, limits::SEARCHED_GROUPS), |count| (count, count));
    let (max_bytes, qualifier) = match settings.device_bytes {
        Some(bytes) if bytes < limits::FIT_BYTES => (bytes, " on this device"),
        _ => (limits::FIT_BYTES, ""),
    };
    (min_count..=max_count).rfind(|&count| estimate_bytes(count) <= max_bytes).ok_or_else(|| {
        let name = if memory.in_layers >= count_group_values(min_count) { "layers" } else { "groups" };
        let (required_gb, max_gb) = (estimate_bytes(min_count) / 1e9, max_bytes / 1e9);
        let message = format!("This fit would need about {required_gb:.1} GB, and the limit{qualifier} is {max_gb} GB. Set a lower number of {name}.");
        Error::setting(name, message)
    })
}
