//! Graphs as plain data, and the ways to make, read and write one.

pub(crate) mod check;
mod features;
mod generate;
mod layout;
#[cfg(feature = "files")]
pub mod read;
#[cfg(feature = "files")]
pub mod write;

pub use features::Features;
pub use generate::{Design, Planted, Structure, generate};
pub use layout::layout;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

/// Two node positions: an edge, or a pair to predict.
pub type Pair = [u32; 2];

/// One node's entry in an attribute column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Value {
    /// No value.
    Missing,
    /// A finite number.
    Number(f64),
    /// Any other value.
    Text(String),
}

/// A network with named nodes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Graph {
    /// The nodes' names. Everything else refers to a node by its position here.
    pub ids: Vec<String>,
    /// No loops or repeats; an undirected edge stands once.
    pub edges: Vec<Pair>,
    /// Whether `[i, j]` means "from i to j".
    pub directed: bool,
    /// One positive, finite number an edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Vec<f32>>,
    /// 0 or 1 a node: the sides of a two-mode graph, whose edges all run between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modes: Option<Vec<u8>>,
    /// Columns of one value a node. No fit reads them.
    pub attributes: IndexMap<String, Vec<Value>>,
    /// What the models may know about each node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub features: Option<Features>,
    /// What was merged, dropped or assumed in making the graph.
    pub notes: Vec<String>,
}

impl Graph {
    /// A graph from edges between named nodes, which take their positions in order of appearance.
    /// Loops and repeats are left out.
    pub fn from_edges<Name: ToString>(
        edges: impl IntoIterator<Item = (Name, Name)>,
        directed: bool,
    ) -> Self {
        let mut ids = IndexSet::new();
        let mut position = |name: Name| ids.insert_full(name.to_string()).0 as u32;
        let pairs = Vec::from_iter(edges.into_iter().map(|(i, j)| [position(i), position(j)]));
        let edges = check::distinct(&pairs, directed);
        Self { ids: ids.into_iter().collect(), edges, directed, ..Self::default() }
    }

    pub(crate) fn feature_count(&self) -> usize {
        self.features.as_ref().map_or(0, |features| features.names.len())
    }
}

/// The name of the group at position `group`: A to Z, then AA, AB and so on.
pub fn group_letter(group: usize) -> String {
    let before = if group < 26 { String::new() } else { group_letter(group / 26 - 1) };
    format!("{before}{}", (b'A' + (group % 26) as u8) as char)
}
