//! Adjacency and two-mode matrices, with or without labels.

use super::guess::grid::Grid;
use super::{Row, Table};
use crate::graph::read::attributes::parse_text;
use crate::graph::read::builder::{GraphBuilder, Set};
use crate::graph::read::cell::{is_missing, key, label_key};
use crate::graph::read::format::Format;
use crate::graph::read::log::{Log, format_list};
use crate::graph::read::report::clip;
use crate::graph::read::weight::{Weight, parse_cell_weight};
use crate::{Error, Result, limits};
use std::collections::HashMap;

pub fn read(table: &Table, format: Format, builder: &mut GraphBuilder) -> Result<()> {
    let grid = Grid::new(table);
    let (columns, margin) = (grid.cells.len(), grid.totals.map(|index| table.heading(index)));
    let is_margin = |row: &Row| {
        margin.zip(grid.labels).is_some_and(|(name, index)| key(row.get(index)) == key(name))
    };
    builder.log.count("Skipped {} column of totals", usize::from(margin.is_some()));
    let labels = row_labels(table, grid.labels, &is_margin, builder)?;
    let names = grid.cells.iter().map(|&column| table.sample[0].get(column));
    let names: Option<Vec<_>> = table.has_header.then(|| names.map(String::from).collect());
    if let Some(names) = &names
        && names.iter().filter(|name| !name.is_empty()).collect::<Set<_>>().len() < columns
    {
        let message = "a column's name is empty or repeated. Give each column its own name.";
        return Err(builder.log.error_at(table.sample[0].line, message));
    }
    let (row_ids, column_ids) = match format {
        Format::Matrix => {
            one_mode_ids(labels, grid.labels.is_some(), names, columns, &mut builder.log)?
        }
        _ => two_mode_ids(labels, names.unwrap_or_else(|| numbers(columns))),
    };
    let row_nodes: Vec<u32> =
        row_ids.iter().map(|id| builder.declare(id, &String::new)).collect::<Result<_>>()?;
    let mut column_nodes = Vec::new();
    for id in &column_ids {
        let known = builder.ids.get_index_of(id.as_str());
        column_nodes
            .push(known.map_or_else(|| builder.declare(id, &String::new), |node| Ok(node as u32))?);
    }

    builder.log.count("Kept {} column(s) of text as attributes", grid.texts.len());
    // Whether anything is written below the diagonal, and above it.
    let mut is_filled = [false; 2];
    let mut sources = row_nodes.iter();
    table.for_each_row(builder, &mut |row, builder| {
        let Some(&source) = (!is_margin(row)).then(|| sources.next()).flatten() else {
            return Ok(());
        };
        for &index in grid.texts.iter().filter(|&&index| !is_missing(row.get(index))) {
            builder.set(source, table.heading(index), parse_text(row.get(index)))?;
        }
        for (cell, &target) in grid.cells.iter().map(|&index| row.get(index)).zip(&column_nodes) {
            is_filled[usize::from(source < target)] |= source != target && !is_missing(cell);
            match parse_cell_weight(cell) {
                Weight::Zero => {}
                Weight::Unknown if is_missing(cell) => {
                    row.tally(&mut builder.log, "Took {} NA cell(s) as no edge")
                }
                Weight::Unknown => {
                    let message = format!(
                        "“{}” is not a number. A matrix holds numbers, with 0 for no edge.",
                        clip(cell)
                    );
                    return Err(builder.log.error_at(row.line, &message));
                }
                weight => builder.connect([source, target], weight, None, &|| row.location())?,
            }
        }
        Ok(())
    })?;
    if format == Format::TwoModeMatrix {
        let row_count = row_nodes.len();
        let shape = format!("{row_count} rows and {columns} columns");
        builder.log.note(format!("Read as a two-mode matrix of {shape}."));
        return builder.set_modes(row_count);
    }
    if is_filled[0] != is_filled[1]
        && table.body().iter().any(|row| row.cells.contains(&"0".into()))
    {
        (builder.directed, builder.symmetric) = (Some(false), true);
        builder.log.note("Half of the matrix is left empty, which implies an undirected graph.");
    } else {
        builder.imply_direction();
    }
    Ok(())
}

fn numbers(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

/// The rows' labels, or their numbers if they have none.
fn row_labels(
    table: &Table,
    column: Option<usize>,
    is_margin: &dyn Fn(&Row) -> bool,
    builder: &mut GraphBuilder,
) -> Result<Vec<String>> {
    let mut labels = Set::default();
    table.for_each_row(builder, &mut |row, builder| {
        if is_margin(row) {
            return Ok(());
        }
        table.check_width(row, &builder.log)?;
        builder.log.check_limit(labels.len() + 1, limits::NODES, "nodes")?;
        let label =
            column.map_or_else(|| (labels.len() + 1).to_string(), |index| row.get(index).into());
        if label.is_empty() || !labels.insert(label) {
            let message = "the row's name is empty or repeated. Give each row its own name.";
            return Err(builder.log.error_at(row.line, message));
        }
        if row.span < table.columns.len() {
            row.tally(&mut builder.log, "Took the missing cells of {} short row(s) as no edge");
        }
        Ok(())
    })?;
    Ok(labels.into_iter().collect())
}

type Ids = (Vec<String>, Vec<String>);

/// Matches columns to rows by name or, where the names have nothing in common, by position.
fn one_mode_ids(
    labels: Vec<String>,
    is_labelled: bool,
    names: Option<Vec<String>>,
    columns: usize,
    log: &mut Log,
) -> Result<Ids> {
    if let Some(names) = names.as_ref().filter(|_| is_labelled) {
        let exact: HashMap<_, _> = labels.iter().map(|label| (label, label)).collect();
        let by_key: HashMap<_, _> = labels.iter().map(|label| (label_key(label), label)).collect();
        let find = |name: &String| exact.get(name).or(by_key.get(&label_key(name))).copied();
        let unmatched = Vec::from_iter(names.iter().filter(|name| find(name).is_none()).cloned());
        if unmatched.len() < columns {
            let matched: Set<_> = names.iter().filter_map(find).collect();
            let mut spare =
                Vec::from_iter(labels.iter().filter(|label| !matched.contains(label)).cloned());
            // In a square matrix, a few labels without a counterpart are misspellings.
            let are_misspelled =
                spare.len() == unmatched.len() && spare.len() <= (columns / 4).max(1);
            let [rows, list] = [&spare, &unmatched].map(|names| format_list(names));
            if !unmatched.is_empty() {
                log.warn(match are_misspelled {
                    true => format!("Matched the column label {list} to the row label {rows}."),
                    false => format!("Added a node for each column label that no row has: {list}."),
                });
            }
            spare.retain(|_| are_misspelled);
            let mut spare = spare.iter();
            let resolve = |name| find(name).or_else(|| spare.next()).unwrap_or(name);
            let ids = names.iter().map(resolve).cloned().collect();
            return Ok((labels, ids));
        }
        log.note("The rows and columns have different names, so they are matched by position.");
    }
    if labels.len() != columns {
        let message = format!(
            "{}: an adjacency matrix is square, but this has {} rows and {columns} columns. Read it as a two-mode matrix, or check the header.",
            log.file,
            labels.len()
        );
        return Err(Error::setting("format", message));
    }
    let ids = names.filter(|_| !is_labelled).unwrap_or(labels);
    Ok((ids.clone(), ids))
}

/// Row 1 and column 1 are different nodes, so shared names get a prefix.
fn two_mode_ids(labels: Vec<String>, names: Vec<String>) -> Ids {
    let taken: Set<_> = labels.iter().collect();
    if !names.iter().any(|name| taken.contains(name)) {
        return (labels, names);
    }
    let prefixed =
        |prefix: &str, ids: &[String]| ids.iter().map(|id| format!("{prefix} {id}")).collect();
    (prefixed("row", &labels), prefixed("column", &names))
}
