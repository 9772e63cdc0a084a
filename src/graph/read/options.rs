//! The user's corrections to the reader's guesses.

use super::format::{self, Format};
use super::report::Alternative;
use serde::Deserialize;

/// Overrides for the reader's guesses. Columns are named as the report lists them.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadOptions {
    /// Whether edges have a direction.
    pub directed: Option<bool>,
    /// One of `alternatives("format")`.
    pub format: Option<String>,
    /// One character; a space stands for any run of blanks.
    pub separator: Option<String>,
    /// Whether a table's first row names its columns.
    pub header: Option<bool>,
    /// The column where edges start.
    pub source: Option<String>,
    /// The column where edges end.
    pub target: Option<String>,
    /// The column or edge attribute that holds the weights; "(repeats)" to count rows, "" for none.
    pub weight: Option<String>,
    /// The weights' decimal mark, "." or ",".
    pub decimal: Option<String>,
    /// Whether the nodes form two sides, with edges only between them.
    pub two_mode: Option<bool>,
    /// The WHATWG label of the encoding of files that are not UTF-8.
    pub encoding: Option<String>,
    /// The worksheet that holds the edges.
    pub sheet: Option<String>,
    /// Which of several files holds the edges.
    pub edges_file: Option<String>,
    /// The node table's id column.
    pub id: Option<String>,
    /// The attribute that names the nodes; "" for their ids.
    pub names: Option<String>,
    /// The attribute to score against, which is never a feature; "" for none.
    pub truth: Option<String>,
    /// The attributes to turn into features.
    pub features: Option<Vec<String>>,
    /// Whether an undirected edge in a directed graph runs both ways.
    pub both_ways: Option<bool>,
    /// Whether a node that holds a nested graph is itself kept.
    pub group_nodes: Option<bool>,
    /// Whether an edge list's two columns number different kinds of node.
    pub separate_ends: Option<bool>,
    /// Whether a row such as `#rust,#wasm` is a comment.
    pub comments: Option<bool>,
    /// Whether JSON edges give their ends as positions in the list of nodes.
    pub by_position: Option<bool>,
    /// Whether NA, NaN and NULL are names of nodes and classes.
    pub keep_na: Option<bool>,
    /// The character between several targets in one cell; "" for none.
    pub list_separator: Option<String>,
    /// The one relation to read from a Pajek, SIF or UCINET file; "" for all.
    pub relation: Option<String>,
    /// The worksheet that is the node table; "" for none.
    pub node_sheet: Option<String>,
    /// As `separator`, for the node table.
    pub node_separator: Option<String>,
    /// As `header`, for the node table.
    pub node_header: Option<bool>,
    /// The attribute that the node table's ids are matched to; "" for the nodes' ids.
    pub join_on: Option<String>,
}

pub(super) const SEPARATORS: [(&str, &str); 5] =
    [("\t", "Tab"), (";", "Semicolon"), (",", "Comma"), ("|", "Bar"), (" ", "Blanks")];

const ENCODINGS: [(&str, &str); 13] = [
    ("windows-1252", "Western (Windows, Latin-1)"),
    ("macintosh", "Western (Mac)"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1256", "Arabic"),
    ("shift_jis", "Japanese"),
    ("gb18030", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("euc-kr", "Korean"),
    ("utf-16le", "UTF-16, little-endian"),
    ("utf-16be", "UTF-16, big-endian"),
];

/// What to offer when a failed import names `option`. Empty where the values depend on the file;
/// leaving such an option out brings back the guess.
pub fn alternatives(option: &str) -> Vec<Alternative> {
    let labelled = |&(value, label): &(&str, &str)| Alternative::new(value, label);
    match option {
        "encoding" => ENCODINGS.iter().map(labelled).collect(),
        "separator" | "nodeSeparator" => SEPARATORS.iter().map(labelled).collect(),
        "decimal" => {
            [(".", "Point (1,234.5)"), (",", "Comma (1.234,5)")].iter().map(labelled).collect()
        }
        "format" => format::all().map(Format::alternative).collect(),
        _ => Vec::new(),
    }
}
