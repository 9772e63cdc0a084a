//! A result's notes: what was done to the graph, and what could not be computed.

use crate::preprocess::{EdgeCounts, Preprocessed};
use crate::{diagnostics::Diagnostics, search::Selection};

pub fn write_notes(
    input: &Preprocessed,
    selection: Option<&Selection>,
    diagnostics: &Diagnostics,
) -> Vec<String> {
    let mut notes = Vec::new();
    let EdgeCounts { input: input_count, distinct, symmetrised } = input.edge_counts;
    if distinct < input_count {
        let dropped_count = input_count - distinct;
        notes.push(format!("Loops and repeats were left out: {dropped_count} of the edges given."));
    }
    if let Some(pair_count) = symmetrised {
        notes.push(format!("This model is undirected, so the graph was symmetrised: {distinct} directed edges became {pair_count} pairs."));
    }
    if let Some(node_map) = &input.node_map {
        let isolated_count = node_map.isolated_node_count();
        notes.push(format!("The {isolated_count} nodes with no edge were left out of the fit, and have the mean shares of the others."));
    }
    let max_group_count = input.config.max_group_count;
    if let Some(selection) = selection
        && input.config.settings.candidates.is_none()
        && selection.finest.max(selection.best + selection.blends) >= max_group_count
    {
        notes.push(format!(
            "The search ended at its limit of {max_group_count} groups, so the graph may have more."
        ));
    }
    if input.data.folds.has_holdout() && diagnostics.held_out.is_none() {
        notes.push("The held-out pairs do not include both a link and a non-link, so they give no AUC. Hold out more.".into());
    }
    notes
}
