//! Edge lists: a row an edge, as Gephi, R, pandas, networkx, SNAP, KONECT and LINQS write them.

use super::interpretation::Interpretation;
use super::names::{MAX_COLUMNS, find_endpoints};
use super::sample::values;
use super::{Row, Table, preamble, weight_column};
use crate::graph::read::builder::GraphBuilder;
use crate::graph::read::cell::{
    find_keyword, has_extension, is_any, is_missing, is_text, parse_direction,
};
use crate::graph::read::weight::{Weight, parse_column_weight};
use crate::{Error, Result};

pub fn read(
    table: &Table,
    interpretation: &Interpretation,
    builder: &mut GraphBuilder,
) -> Result<()> {
    if table.sample.is_empty() {
        return Ok(());
    }
    builder.is_edge_list = true;
    let endpoints = check_endpoints(table, interpretation.endpoints(), builder)?;
    let weight = weight_column::choose(table, endpoints, builder)?;
    let kind = direction_column(table, endpoints);
    let used = |column| endpoints.contains(&column) || [weight, kind].contains(&Some(column));
    table.note_ignored(&used, &mut builder.log);
    preamble::read(&table.preamble, builder);
    let separate_ends =
        builder.options.separate_ends.unwrap_or(builder.two_mode || interpretation.is_two_mode);
    let has_other_names = table.has_header && find_endpoints(&table.columns).is_none();
    if separate_ends || builder.two_mode || has_other_names {
        let label = "The two columns hold different kinds of node";
        builder.two_mode = builder.log.flag("separateEnds", label, separate_ends);
    }
    if separate_ends {
        builder.log.note("The two columns hold different kinds of node, so each id starts with its column's name.");
    }

    let keep_na = builder.options.keep_na == Some(true);
    let mut has_na = false;
    let mut prefixed = [String::new(), String::new()];
    table.for_each_row(builder, &mut |row, builder| {
        if row.len() == 1 && (row.get(0).contains(": ") || row.get(0).split(' ').count() > 5) {
            row.tally(&mut builder.log, "Skipped {} row(s) of remarks");
            return Ok(());
        }
        check_row(table, row, builder)?;
        let weight = weight.map_or(Weight::ONE, |column| parse_column_weight(row.get(column)));
        let directed = kind.and_then(|column| parse_direction(row.get(column)));
        let mut add = |target: &str| {
            let mut ids = [row.get(endpoints[0]), target];
            for (id, (column, buffer)) in ids.iter_mut().zip(endpoints.iter().zip(&mut prefixed)) {
                has_na |= !id.is_empty() && is_missing(id);
                if id.is_empty() || (is_missing(id) && !keep_na) {
                    *id = "";
                } else if separate_ends {
                    buffer.clear();
                    buffer.extend([&table.columns[*column], ": ", id]);
                    *id = buffer;
                }
            }
            builder.add_edge(ids, weight, directed, &|| row.location())
        };
        let targets = row.get(endpoints[1]);
        if interpretation.list.is_some() {
            interpretation.split_targets(targets).try_for_each(add)
        } else {
            add(targets)
        }
    })?;
    if has_na {
        builder.log.flag("keepNa", "NA and NULL are names", keep_na);
    }
    Ok(())
}

fn check_endpoints(
    table: &Table,
    mut endpoints: [usize; 2],
    builder: &mut GraphBuilder,
) -> Result<[usize; 2]> {
    let (columns, log) = (&table.columns, &mut builder.log);
    if columns.len() < 2 {
        let message = format!(
            "{}, line {}: found one column, but an edge needs two. Choose the separator that the file uses.",
            log.file, table.sample[0].line
        );
        return Err(Error::setting("separator", message));
    }
    let is_left_open = |cell: &str| cell.starts_with(['(', '[']) && !cell.contains([')', ']']);
    if let Some(first) = table.body().first().filter(|_| builder.options.format.is_none())
        && table.body().iter().all(|row| is_left_open(row.get(0)))
    {
        let message = "the columns are split inside brackets. Write one edge a line without them, as 1,2, or put quotation marks around each name.";
        return Err(log.error_at(first.line, message));
    }
    if has_extension(&log.file, "cites") {
        builder.directed = Some(true);
        // LINQS puts the cited paper first, except in its four-column files.
        let is_requested = builder.options.source.is_some() || builder.options.target.is_some();
        if columns.len() == 2 && !table.has_header && !is_requested {
            endpoints.reverse();
        }
        log.note("A .cites file is directed, from the citing paper to the cited one.");
    }
    let [from, to] = endpoints.map(|column| &columns[column]);
    if from == to {
        let message = format!(
            "{}: “{from}” cannot be both ends of the edges. Choose two different columns.",
            log.file
        );
        return Err(Error::setting("target", message));
    }
    log.offer_names("source", "From column", from, columns, None);
    log.offer_names("target", "To column", to, columns, None);
    log.note(format!("Read as an edge list, from “{from}” to “{to}”."));
    Ok(endpoints)
}

/// Gephi's Type column, in any language, or a column called "directed".
fn direction_column(table: &Table, endpoints: [usize; 2]) -> Option<usize> {
    let is_stated = |&column: &usize| {
        let is_direction =
            |cell: &str| cell.len() > 5 && cell != "mutual" && parse_direction(cell).is_some();
        let is_headed = is_any(table.heading(column), &["type", "direction"]);
        let cells = || values(table.body(), column);
        !endpoints.contains(&column)
            && cells().any(is_direction)
            && (is_headed || cells().all(is_direction))
    };
    find_keyword(&table.columns, "directed")
        .or((0..table.columns.len().min(MAX_COLUMNS)).find(is_stated))
}

/// Without a header, the only sign that a name was split in two is a row of another width.
fn check_row(table: &Table, row: &Row, builder: &GraphBuilder) -> Result<()> {
    if table.has_header {
        return table.check_width(row, &builder.log);
    }
    let first = &table.sample[0];
    let (short, long) = (row.span.min(first.span), row.span.max(first.span));
    let has_extra_text =
        || (short..long).any(|column| is_text(row.get(column)) || is_text(first.get(column)));
    let is_odd =
        short != long && short > 1 && (long > table.columns.len().max(3) || has_extra_text());
    if !is_odd || builder.options.format.is_some() {
        return Ok(());
    }
    let message = format!(
        "{}, line {}: the row has {} cells, but line {} has {}. Put quotation marks around names that hold the separator, or choose whether this is an edge list or an adjacency list.",
        builder.log.file, row.line, row.span, first.line, first.span
    );
    Err(Error::setting("format", message))
}
