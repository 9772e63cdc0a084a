//! The files that a result can be written as.

use super::methods::write_methods;
use super::tables::Tables;
use crate::graph::{
    Graph, Pair, check::check_pairs, write::GroupNames, write::Grouping, write::grouped_graphml,
};
use crate::step::Propagation;
use crate::{Error, Fit, Result};
use serde::{Deserialize, Serialize};

/// A kind of file. All are CSV but for GraphML and the methods paragraph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Export {
    /// Each node's group, shares and intervals.
    Memberships,
    /// The fitted link probabilities between pure members of each two groups.
    Probabilities,
    /// The observed densities.
    Densities,
    /// The link probabilities that were planted, between the true groups that match the fitted ones.
    Planted,
    /// The model's own block matrix, on its own scale.
    Blocks,
    /// The graph with its attributes and memberships.
    Graphml,
    /// The likeliest missing links.
    Links,
    /// The verdict, every score and the diagnostics.
    Scores,
    /// The score of each number of groups.
    Selection,
    /// An autoencoder's means and variances.
    Latent,
    /// SDREM's memberships in each layer.
    Layers,
    /// SDREM's T.
    Features,
    /// SDREM's B.
    Propagation,
    /// A methods paragraph, with references.
    Methods,
}

/// What the files can say that the graph and the result do not. An empty list is left out.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportOptions {
    /// A name for each node, which tables give as well as its id.
    pub node_names: Vec<String>,
    /// A name for each group, in place of its letter. A blank one is the letter.
    pub group_names: Vec<String>,
    /// A letter for each group, if not A, B, C and so on. Groups are listed by letter.
    pub letters: Vec<String>,
    /// The pairs whose edge was added or removed by hand, to give the graph that was fitted.
    pub edits: Vec<Pair>,
    /// Whether a table ends with a column that says what its numbers are. A matrix always says so.
    pub about: bool,
    /// What to score against.
    pub truth: Option<Truth>,
}

/// The known groups of a graph.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Truth {
    /// Each node's class from 0, or [`UNLABELLED`](crate::analysis::UNLABELLED).
    pub labels: Vec<u32>,
    /// The planted shares by rows, if there are any.
    pub shares: Vec<f32>,
    /// A row of planted link probabilities for each class, if there are any.
    pub block_matrix: Vec<Vec<f32>>,
}

impl Export {
    /// The kinds that a result has something for. [`Self::Planted`] comes from a [`Truth`] instead.
    pub fn available(fit: &Fit) -> Vec<Self> {
        let kinds = [
            (Self::Memberships, true),
            (Self::Probabilities, !fit.block_probabilities.is_empty()),
            (Self::Densities, true),
            (Self::Blocks, !fit.block_matrix.is_empty()),
            (Self::Graphml, true),
            (Self::Links, true),
            (Self::Scores, true),
            (Self::Selection, fit.selection.is_some()),
            (Self::Latent, !fit.variances.is_empty()),
            (Self::Layers, !fit.layer_memberships.is_empty()),
            (Self::Features, !fit.feature_weights.is_empty()),
            (Self::Propagation, fit.propagation.is_some()),
            (Self::Methods, true),
        ];
        kinds.into_iter().filter_map(|(kind, is_available)| is_available.then_some(kind)).collect()
    }

    /// As JavaScript spells it.
    fn format_name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The error for a `kind` that is unknown, or for which `fit` has no data.
    pub fn unavailable_error(kind: &str, fit: &Fit) -> Error {
        let kinds =
            Vec::from_iter(Self::available(fit).into_iter().map(Self::format_name)).join(", ");
        let message =
            format!("This result has no \"{kind}\" to write. Choose a kind from {kinds}.");
        Error::setting("kind", message)
    }

    /// The file's text.
    pub fn write(
        self,
        graph: &Graph,
        fit: &Fit,
        options: Option<&ExportOptions>,
    ) -> Result<String> {
        self.write_with_progress(graph, fit, options, &mut |_| {})
    }

    /// The same, telling `on_progress` what fraction of a long file is done.
    pub fn write_with_progress(
        self,
        graph: &Graph,
        fit: &Fit,
        options: Option<&ExportOptions>,
        on_progress: &mut dyn FnMut(f64),
    ) -> Result<String> {
        if self != Self::Planted && !Self::available(fit).contains(&self) {
            return Err(Self::unavailable_error(&self.format_name(), fit));
        }
        let defaults = ExportOptions::default();
        let options = options.unwrap_or(&defaults);
        validate_shapes(graph, fit, options)?;
        let names = &GroupNames::new(fit.groups, &options.letters, &options.group_names)?;
        let grouping = &Grouping::new(graph.ids.len(), names, &fit.memberships, Some(&fit.labels))?;
        let tables = Tables { graph, fit, options, grouping };
        let table = match self {
            Self::Graphml => return grouped_graphml(graph, Some(grouping), on_progress),
            Self::Methods => return Ok(write_methods(graph, fit, options, names)),
            Self::Memberships => tables.memberships(),
            Self::Probabilities => {
                tables.matrix("Fitted link probability", &fit.block_probabilities)
            }
            Self::Densities => {
                tables.matrix("Observed share of pairs linked", &fit.observed_densities)
            }
            Self::Planted => tables.planted()?,
            Self::Blocks => tables.matrix("Raw block parameter of the model", &fit.block_matrix),
            Self::Links => tables.links(),
            Self::Scores => tables.scores()?,
            Self::Selection => tables.selection(),
            Self::Latent => tables.latent(),
            Self::Layers => tables.layers(),
            Self::Features => tables.features()?,
            Self::Propagation => tables.propagation(),
        };
        table.csv(on_progress)
    }
}

/// Validates the shapes of `fit` and `options`, since a result may have been edited or fitted to
/// another graph.
fn validate_shapes(graph: &Graph, fit: &Fit, options: &ExportOptions) -> Result<()> {
    let (node_count, group_count, name_count) =
        (graph.ids.len(), fit.groups, options.node_names.len());
    if node_count != fit.labels.len() {
        return Err(Error::setting(
            "graph",
            "graph is not the one that this result was fitted to.",
        ));
    }
    if name_count != 0 && name_count != node_count {
        let message =
            format!("The graph has {node_count} nodes, but {name_count} names. Give one a node.");
        return Err(Error::setting("attributes", message));
    }
    check_pairs("edges", &graph.edges, node_count)?;
    check_pairs("edits", &options.edits, node_count)?;
    graph.check_weights()?;

    let membership_count = node_count.saturating_mul(group_count);
    let block_count = group_count.saturating_mul(group_count);
    let are_below =
        |values: &[u32], bound: usize| values.iter().all(|&value| (value as usize) < bound);
    let is_empty_or_has_length =
        |values: &[f32], length: usize| [0, length].contains(&values.len());
    let is_valid_propagation = |Propagation { offsets, parents, weights }: &Propagation| {
        offsets.len() == node_count + 1
            && (offsets[0], offsets[node_count] as usize) == (0, parents.len())
            && offsets.is_sorted()
            && are_below(parents, node_count)
            && weights.len() == parents.len() * fit.own_shares.len()
    };
    let links = &fit.missing_links;
    let fields = [
        ("memberships", membership_count > 0 && fit.memberships.len() == membership_count),
        ("labels", are_below(&fit.labels, group_count)),
        ("lower", is_empty_or_has_length(&fit.lower, membership_count)),
        ("mixedProbabilities", is_empty_or_has_length(&fit.mixed_probabilities, node_count)),
        ("upper", fit.upper.len() == fit.lower.len()),
        ("groupModes", [0, group_count].contains(&fit.group_modes.len())),
        ("observedDensities", fit.observed_densities.len() == block_count),
        ("blockMatrix", is_empty_or_has_length(&fit.block_matrix, block_count)),
        ("blockProbabilities", is_empty_or_has_length(&fit.block_probabilities, block_count)),
        ("layerMemberships", fit.layer_memberships.len().is_multiple_of(membership_count)),
        ("means", fit.means.len().is_multiple_of(node_count)),
        ("variances", is_empty_or_has_length(&fit.variances, node_count)),
        ("propagation", fit.propagation.as_ref().is_none_or(is_valid_propagation)),
        ("missingLinks", are_below(links.pairs.as_flattened(), node_count)),
        ("missingLinks", links.pairs.len() == links.probabilities.len()),
    ];
    let Some((field, _)) = fields.into_iter().find(|(_, is_valid)| !is_valid) else {
        return Ok(());
    };
    let message = format!(
        "result.{field} does not match {node_count} nodes and {group_count} groups. Pass the result as fit gave it."
    );
    Err(Error::setting("result", message))
}
