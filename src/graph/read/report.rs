//! What the reader understood.

use serde::Serialize;

/// A summary of an import, from which a form for correcting it can be built.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The files' names, as given.
    pub files: Vec<String>,
    /// The network file's format, in words.
    pub format: String,
    /// The first rows of a table, or lines of any other file, clipped.
    pub preview: Vec<Vec<String>>,
    /// The number of nodes.
    pub nodes: usize,
    /// The number of edges.
    pub edges: usize,
    /// Whether edges have a direction.
    pub directed: bool,
    /// Whether the graph has weights.
    pub weighted: bool,
    /// Connected components, ignoring direction. Each isolated node is one.
    pub components: usize,
    /// Nodes without an edge.
    pub isolated: usize,
    /// Whether the graph is taken as two-mode, and so has `modes`.
    pub two_mode: bool,
    /// The guesses that apply to this input.
    pub choices: Vec<Choice>,
    /// The attribute that names the nodes, if their ids do not.
    pub names: Option<String>,
    /// The attribute to score against.
    pub truth: Option<String>,
    /// What the `features` option may list.
    pub feature_candidates: Vec<String>,
    /// The candidates that are features now.
    pub features: Vec<String>,
    /// Each other attribute, with the reason why it cannot be a feature.
    pub not_features: Vec<[String; 2]>,
    /// How many of the network's nodes have a row in the node table.
    pub joined: usize,
    /// The notes that bear most on the result.
    pub warnings: Vec<String>,
}

/// A guess that the user can change.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// The reading option, spelled as in JavaScript.
    pub option: &'static str,
    /// A caption for the control.
    pub label: &'static str,
    /// The value in use.
    pub value: ChoiceValue,
    /// Every value on offer, including the one in use.
    pub alternatives: Vec<Alternative>,
}

/// One value of an option.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alternative {
    /// What to put in the option.
    pub value: ChoiceValue,
    /// What to show.
    pub label: String,
    /// In a question about how to read a table, the first edges or rows that this answer gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub preview: Option<Vec<String>>,
}

/// A value that can go straight back into [`ReadOptions`](super::ReadOptions).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ChoiceValue {
    /// For a yes-or-no option.
    Flag(bool),
    /// For any other.
    Text(String),
}

impl Alternative {
    pub(super) fn new(value: &str, label: &str) -> Self {
        Self { value: ChoiceValue::Text(value.into()), label: label.into(), preview: None }
    }

    pub(super) fn from_flag(value: bool, label: &str) -> Self {
        Self { value: ChoiceValue::Flag(value), label: label.into(), preview: None }
    }
}

pub(super) const PREVIEW_ROWS: usize = 6;

/// Text cut to a length that fits a message or a preview.
pub(super) fn clip(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
