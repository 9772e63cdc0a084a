//! An interpretation of a table: its layout and endpoint columns, and the options that select it.

use super::Table;
use super::sample::values;
use crate::graph::read::cell::is_missing;
use crate::graph::read::format::Format::{self, *};
use crate::graph::read::log::format_list;
use crate::graph::read::report::{Alternative, ChoiceValue, clip};

pub const LIST_SEPARATORS: [(char, &str); 5] =
    [(';', "Semicolon"), (',', "Comma"), ('|', "Bar"), (' ', "Blanks"), ('/', "Slash")];

#[derive(Clone, PartialEq)]
pub struct Interpretation {
    pub format: Format,
    pub source: usize,
    pub targets: Vec<usize>,
    /// The separator between several targets in one cell.
    pub list: Option<char>,
    /// Whether the same id at the two endpoints means two nodes.
    pub is_two_mode: bool,
}

impl Interpretation {
    pub fn new(format: Format, source: usize, targets: Vec<usize>) -> Self {
        Self { format, source, targets, list: None, is_two_mode: false }
    }

    pub fn without_columns(format: Format) -> Self {
        Self::new(format, 0, Vec::new())
    }

    pub fn endpoints(&self) -> [usize; 2] {
        [self.source, self.targets.first().copied().unwrap_or(1)]
    }

    /// Whether `separator` occurs in a target column, but not in the source column.
    pub fn may_be_list(&self, table: &Table, separator: char) -> bool {
        let has_separator =
            |&index: &usize| values(table.body(), index).any(|cell| cell.contains(separator));
        self.targets.iter().take(8).any(has_separator) && !has_separator(&self.source)
    }

    /// The targets in a cell. A list may have Python's syntax, `['a', 'b']`.
    pub fn split_targets<'a>(&self, cell: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let parts = self.list.map(|separator| {
            cell.split(separator).map(|part| part.trim_matches([' ', '[', ']', '\'']))
        });
        let unsplit = (parts.is_none() || cell.is_empty()).then_some(cell);
        unsplit.into_iter().chain(parts.into_iter().flatten().filter(|part| !part.is_empty()))
    }

    /// The edges in the sample.
    pub fn sample_edges<'a>(&self, table: &'a Table) -> Vec<[&'a str; 2]> {
        let edges = table.body().iter().flat_map(|row| {
            let cells = self.targets.iter().map_while(|&index| row.cells.get(index));
            cells.flat_map(|cell| self.split_targets(cell)).map(|name| [row.get(self.source), name])
        });
        edges.filter(|edge| !edge.iter().any(|name| is_missing(name))).take(5000).collect()
    }

    /// The options that select this interpretation, in the order that ambiguities are reported.
    pub fn to_options(&self, table: &Table) -> [(&'static str, ChoiceValue); 6] {
        let to_value = |text: &str| ChoiceValue::Text(text.into());
        let [source, target] = self.endpoints().map(|index| to_value(table.heading(index)));
        [
            ("header", ChoiceValue::Flag(table.has_header)),
            ("format", to_value(self.format.names().0)),
            ("source", source),
            ("target", target),
            ("listSeparator", to_value(&String::from_iter(self.list))),
            ("separateEnds", ChoiceValue::Flag(self.is_two_mode)),
        ]
    }

    /// This interpretation as an alternative for `option`, with a preview of its edges or rows.
    pub fn to_alternative(&self, table: &Table, option: &str, value: ChoiceValue) -> Alternative {
        let [from, to] = self.endpoints().map(|index| clip(table.heading(index)));
        let label = match (option, self.format) {
            ("header", _) if table.has_header => {
                format!("{} name the columns", format_list(&table.sample[0].cells))
            }
            ("header", _) => format!("{} are data", format_list(&table.sample[0].cells)),
            ("separateEnds", _) if self.is_two_mode => {
                format!("“{from}” and “{to}” number different things")
            }
            ("separateEnds", _) => {
                format!("“{from}” and “{to}” number the same nodes")
            }
            ("listSeparator", _) if self.list.is_none() => {
                format!("A cell of “{to}” is one name")
            }
            ("listSeparator", _) => format!("A cell of “{to}” lists several names"),
            (_, EdgeList) => format!("A row is an edge from “{from}” to “{to}”"),
            (_, AdjacencyList) => {
                format!("A row is a node in “{from}”, then its neighbours")
            }
            (_, NodeTable) => "A row describes a node, and there are no edges".into(),
            _ => "The rows and columns are nodes, and the cells are edges".into(),
        };
        let format_edge = |[a, b]: [&str; 2]| match self.is_two_mode {
            true => format!("{from}: {} – {to}: {}", clip(a), clip(b)),
            false => format!("{} – {}", clip(a), clip(b)),
        };
        let rows = table.body().iter().map(|row| format_list(&row.cells));
        let preview = match self.targets.is_empty() {
            true => rows.take(4).collect(),
            false => self.sample_edges(table).into_iter().take(4).map(format_edge).collect(),
        };
        Alternative { value, label, preview: Some(preview) }
    }
}
