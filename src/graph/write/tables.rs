//! Tables, built a column at a time.

use super::{GroupNames, Grouping, number, report_progress, table_csv, text};
use crate::graph::Value;
use crate::{Graph, Result, error::check_shape};

/// Each column is a function of the row, so that a large table is held only as its text.
pub(crate) struct Table<'a> {
    rows: usize,
    header: Vec<String>,
    columns: Vec<Box<dyn Fn(usize) -> Value + 'a>>,
}

impl<'a> Table<'a> {
    pub fn new(rows: usize) -> Self {
        Self { rows, header: Vec::new(), columns: Vec::new() }
    }

    /// A row a node: its id, its likeliest group and its memberships.
    pub fn of_memberships(ids: &'a [String], grouping: &'a Grouping) -> Self {
        Self::new(ids.len())
            .column("id", |node| text(&ids[node]))
            .column("group", |node| text(grouping.likeliest(node)))
            .by_group(grouping.names, |node, group| number(grouping.share(node, group)))
    }

    /// A row and a column a group. `entry` takes the two groups.
    pub fn square(
        first_heading: &str,
        names: &'a GroupNames,
        entry: impl Fn(usize, usize) -> Value + Clone + 'a,
    ) -> Self {
        let (groups, headings): (Vec<_>, Vec<_>) = names.in_order().unzip();
        Self::new(groups.len())
            .column(first_heading, move |row| text(headings[row]))
            .by_group(names, move |row, to| entry(groups[row], to))
    }

    pub fn column(mut self, name: &str, value: impl Fn(usize) -> Value + 'a) -> Self {
        self.header.push(name.into());
        self.columns.push(Box::new(value));
        self
    }

    /// A column for each group. `value` takes the row and the group.
    pub fn by_group(
        self,
        names: &GroupNames,
        value: impl Fn(usize, usize) -> Value + Clone + 'a,
    ) -> Self {
        names.in_order().fold(self, |table, (group, name)| {
            let value = value.clone();
            table.column(name, move |row| value(row, group))
        })
    }

    pub fn csv(&self, on_progress: &mut dyn FnMut(f64)) -> Result<String> {
        let row = |row| self.columns.iter().map(|column| column(row)).collect();
        let rows = (0..self.rows).inspect(|&done| report_progress(done, self.rows, on_progress));
        table_csv(&self.header, rows.map(row))
    }
}

/// A row a node: `id`, the likeliest `group`, a column for each group, then the `extra` columns.
pub fn memberships_csv(
    graph: &Graph,
    memberships: &[f32],
    groups: usize,
    extra: &[(String, Vec<f32>)],
) -> Result<String> {
    let (node_count, names) = (graph.ids.len(), GroupNames::lettered(groups));
    let grouping = Grouping::new(node_count, &names, memberships, None)?;
    let mut table = Table::of_memberships(&graph.ids, &grouping);
    for (name, column) in extra {
        check_shape(name, column.len(), node_count, 1)?;
        table = table.column(name, |node| number(column[node]));
    }
    table.csv(&mut |_| {})
}

/// A square matrix, given by rows, with group letters along both modes.
pub fn block_matrix_csv(matrix: &[f32], groups: usize) -> Result<String> {
    check_shape("matrix", matrix.len(), groups, groups)?;
    let entry = |from: usize, to: usize| number(matrix[from * groups + to]);
    Table::square("group", &GroupNames::lettered(groups), entry).csv(&mut |_| {})
}
