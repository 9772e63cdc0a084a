//! Finds the column of an edge list that holds the weights.

use super::names::{MAX_COLUMNS, mentions};
use super::{Table, guess::column::Column, sample::values};
use crate::Result;
use crate::graph::read::cell::{WEIGHT_NAMES, find_keyword, key};
use crate::graph::read::{Alternative, builder::GraphBuilder, log::Log, weight::Weight};

pub fn choose(
    table: &Table,
    endpoints: [usize; 2],
    builder: &mut GraphBuilder,
) -> Result<Option<usize>> {
    let weight = match builder.requested_weight() {
        None => guess(table, endpoints, &mut builder.log)?,
        requested => builder.log.find("weight", requested, &table.columns)?,
    };
    if table.columns.len() > 2 {
        let (name, label) =
            (weight.map_or("", |index| table.heading(index)), "Weight column (0 is no edge)");
        builder.log.offer_names("weight", label, name, &table.columns, Some("None"));
    }
    Ok(weight)
}

fn guess(table: &Table, endpoints: [usize; 2], log: &mut Log) -> Result<Option<usize>> {
    let has_numbers = |&index: &usize| {
        let mut cells = values(table.body(), index).peekable();
        cells.peek().is_some() && cells.all(|cell| Weight::parse(cell) != Weight::Unknown)
    };
    let with_unit = table.columns.iter().position(|name| key(name).starts_with("weight"));
    let named = find_keyword(&table.columns, WEIGHT_NAMES).or(with_unit.filter(has_numbers));
    let named = named.filter(|index| !endpoints.contains(index));
    let next = Some(endpoints[0].max(endpoints[1]) + 1).filter(has_numbers);
    // Under a header, the likeliest column of numbers is only suggested.
    let is_score = |index| mentions(table.heading(index), "score weight strength confidence");
    let has_zero = |index| values(table.body(), index).any(|cell| cell.parse() == Ok(0.0));
    let others =
        (0..table.columns.len().min(MAX_COLUMNS)).filter(|index| !endpoints.contains(index));
    let likely = others.filter(|&index| is_score(index) || next.is_some_and(|next| index >= next));
    let suggested =
        likely.filter(has_numbers).min_by_key(|&index| (!is_score(index), has_zero(index)));
    let unnamed = if table.has_header { suggested } else { next };
    let Some(index) = named.or(unnamed) else { return Ok(None) };
    let (column, name) = (Column::new(table, index), table.heading(index));
    // Numbers that never fall, above all from 0, are the time steps of a log.
    let steps = if column.is_sorted && !table.has_header { column.names.len() } else { 0 };
    let is_from_zero = column.names.first().is_some_and(|cell| Weight::parse(cell) == Weight::Zero);
    if is_from_zero && steps == 2 {
        let as_time = Alternative::new("", "The numbers after the ends are time steps");
        let as_weight = Alternative::new(name, "They are weights, and 0 is no edge");
        return Err(log.ambiguity_error("weight", vec![as_time, as_weight]));
    }
    let is_log = is_from_zero && steps > 2 || steps > 20 && !column.is_data;
    let is_vague = named.is_none() || matches!(key(name).as_str(), "value" | "n");
    let meaning = column.meaning.or(is_log.then_some("times")).filter(|_| is_vague);
    let other = (table.has_header && named.is_none()).then_some("a quantity");
    let Some(kind) = meaning.or(other) else { return Ok(Some(index)) };
    let zeros = if column.names.contains("0") { ", and rows with 0 in it are dropped" } else { "" };
    log.note(format!("“{name}” looks like {kind}. If it is a weight, choose it{zeros}."));
    Ok(None)
}
