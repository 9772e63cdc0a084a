//! Node tables: a row a node, with an id and attributes. LINQS `.content` files are one kind.

use super::guess::{column::Column, rank_interpretations};
use super::names::{ID_NAMES, MAX_COLUMNS, find_endpoints};
use super::sample::{distinct, is_numeric, is_unique, values};
use super::{Row, Table};
use crate::graph::Value;
use crate::graph::read::attributes::parse_finite;
use crate::graph::read::builder::GraphBuilder;
use crate::graph::read::cell::{find_keyword, has_extension, is_missing};
use crate::graph::read::format::Format;
use crate::graph::read::join::Keys;
use crate::graph::read::log::{Log, format_list};
use crate::graph::read::report::clip;
use crate::graph::read::{ReadOptions, alternatives};
use crate::{Error, Result, limits};

pub const MAX_NETWORK_SCORE: i32 = 10;

/// How much a table looks like the network itself, rather than a node table that comes with it.
pub fn score_as_network(table: &Table, log: &Log) -> i32 {
    let (name, best) = (&log.file, rank_interpretations(table, &ReadOptions::default(), log));
    let shape = best.map_or(Format::EdgeList, |best| best[0].format);
    let has_endpoints = find_endpoints(&table.columns).is_some();
    if has_extension(name, "cites")
        || (has_endpoints
            && find_keyword(&table.columns, "name node").is_none()
            && find_endpoints(&table.columns[..2]).is_some())
    {
        return MAX_NETWORK_SCORE;
    }
    let mentions = |word_counts: &[&str]| {
        i32::from(word_counts.iter().any(|word_index| name.to_lowercase().contains(word_index)))
    };
    let has_repeats = !is_unique(table.body(), 0);
    2 * i32::from(has_repeats || matches!(shape, Format::Matrix | Format::AdjacencyList))
        + i32::from(has_endpoints)
        - 2 * i32::from(shape == Format::NodeTable)
        + 2 * (mentions(&["edge", "link"]) - mentions(&["node", "vert", "attr", "label"]))
}

/// Adds a node table to a network that has been read, whose ids show how to split it and whether
/// there is a header.
pub fn join(text: &str, is_sheet: bool, builder: &mut GraphBuilder) -> Result<()> {
    let (options, keys) = (builder.options, Keys::all(builder));
    let is_known = |id: &str| keys.iter().any(|keys| keys.find(id, builder).is_some());
    let base = ReadOptions { header: options.node_header, ..ReadOptions::default() };
    let split =
        |separator| Table::new(text, &ReadOptions { separator, ..base.clone() }, &builder.log);
    let mut table =
        split(if is_sheet { Some(",".into()) } else { options.node_separator.clone() })?;
    // A single column of names may hold blanks or commas.
    let is_split_id =
        |line: &str| line.contains(table.dialect.separator as char) && is_known(line.trim());
    if options.node_separator.is_none() && text.lines().take(20).any(is_split_id) {
        table = split(Some("\t".into()))?;
    }
    if table.titles.first().is_some_and(|title| is_known(title.get(0))) {
        table.sample.splice(..0, std::mem::take(&mut table.titles));
    }
    if let Some((first, rest)) = table.sample.split_first() {
        let has_ids = |index| values(rest, index).all(is_known) && is_unique(rest, index);
        let lists = |index| !is_known(first.get(index)) && has_ids(index);
        let has_header = table.has_index
            || !is_known(first.get(0))
                && (table.has_header || (0..first.cells.len().min(MAX_COLUMNS)).any(lists));
        let is_linqs = has_extension(&builder.log.file, "content");
        table.name_columns(options.node_header.unwrap_or(has_header && !is_linqs));
    }
    if !is_sheet {
        let separator = char::from(table.dialect.separator).to_string();
        let offered = alternatives("separator");
        builder.log.offer("nodeSeparator", "Node table's separator", &separator, offered);
    }
    builder.log.flag("nodeHeader", "Node table's first row names the columns", table.has_header);
    builder.log.check_limit(table.columns.len(), limits::COLUMNS, "columns")?;
    table.note_skipped(&mut builder.log);
    read(&table, builder)
}

pub fn read(table: &Table, builder: &mut GraphBuilder) -> Result<()> {
    let known_count = builder.ids.len();
    let (id_column, mut keys) = choose_id(table, builder)?;
    keys.preserve_labels(&table.columns, builder);
    let last = table.columns.len() - 1;
    let has_words = !table.has_header
        && id_column == 0
        && last > 1
        && (has_extension(&builder.log.file, "content")
            || last > 10 && !is_numeric(table.body(), last))
        && (1..last).all(|column| is_numeric(table.body(), column));
    let is_attribute = |&column: &usize| {
        column != id_column && (column > 0 || !table.has_index || !is_numeric(table.body(), 0))
    };
    let columns = (0..=last).filter(is_attribute).map(|index| (index, table.heading(index)));
    let columns = if has_words { vec![(last, "class")] } else { columns.collect() };
    for (_, name) in &columns {
        if builder.attributes.columns.shift_remove(*name).is_some() {
            builder.log.note(format!("The attribute “{name}” is taken from {}.", builder.log.file));
        }
    }

    let is_row_number = |&column: &usize| Column::new(table, column).is_row_number;
    let row_numbers = Vec::from_iter((0..=last.min(MAX_COLUMNS)).filter(is_row_number));
    let (mut has_row, mut word_counts) = (vec![false; known_count], 0);
    table.for_each_row(builder, &mut |row, builder| {
        table.check_width(row, &builder.log)?;
        let id = row.get(id_column);
        if id.is_empty() || (is_missing(id) && keys.find(id, builder).is_none()) {
            row.tally(&mut builder.log, "Skipped {} row(s) of the node table with an empty or NA id");
            return Ok(());
        }
        let node = keys.add_node(id, builder)?;
        has_row.resize(builder.ids.len(), false);
        has_row[node as usize] = true;
        for &(column, name) in columns.iter().filter(|(column, _)| !row.get(*column).is_empty()) {
            if is_missing(row.get(column)) {
                builder.attributes.defer(node, name, row.get(column));
                continue;
            }
            if matches!(builder.set(node, name, Value::Text(row.get(column).into()))?, Value::Text(old) if old != row.get(column)) {
                if !row_numbers.contains(&column) {
                    let message = format!("“{}” has an earlier row with another “{name}”. A node table has one row a node.", clip(id));
                    let error = builder.log.error_at(row.line, &message);
                    // A table without a network may be meant as an edge list.
                    return Err(if known_count > 0 { error } else { Error::setting("format", error.to_string()) });
                }
                row.tally(&mut builder.log, "Merged {} repeated row(s) of the node table, under the later row number");
            }
        }
        if has_words {
            word_counts += read_words(row, last, node as usize, builder)?;
        }
        builder.log.check_limit(word_counts, limits::CELLS, "attribute values")
    })?;
    columns.iter().for_each(|(_, name)| builder.attributes.infer_numbers(name, &mut builder.log));
    builder.attributes.restore_names(builder.options.keep_na, &mut builder.log)?;
    if known_count > 0 {
        builder.log.report.joined =
            has_row[..known_count].iter().filter(|&&has_row| has_row).count();
        let without_row = has_row.iter().filter(|&&has_row| !has_row).count();
        builder.log.count("The node table has no row for {} node(s)", without_row);
        let added_count = builder.ids.len() - known_count;
        builder.log.count("Added {} node(s) that only the node table lists", added_count);
    }
    if builder.declared_count > 0 {
        // These count as declared, after all others.
        builder.ranks[known_count..].fill(builder.declared_count);
    }
    Ok(())
}

/// The column that holds the most of the network's ids or names, with a name such as "id" breaking ties.
fn choose_id(table: &Table, builder: &mut GraphBuilder) -> Result<(usize, Keys)> {
    let (rows, columns) = (table.body(), &table.columns);
    if rows.is_empty() {
        let message = "the node table has no rows. Check that this is the right file.";
        return Err(builder.log.error(message));
    }
    let named = find_keyword(columns, ID_NAMES);
    let mut keys = Keys::allowed(builder)?;
    let count = |column, keys: &Keys| {
        distinct(rows, column).iter().filter(|id| keys.find(id, builder).is_some()).count()
    };
    let matches = |column| keys.iter().map(|keys| count(column, keys)).max().unwrap_or(0);
    let is_row_number = |column| column == 0 && table.has_index;
    let rank = |&column: &usize| match matches(column) {
        // Row numbers and small integers match numeric ids by accident.
        count if Some(column) == named => (2 * count, 2),
        count => (count, usize::from(!is_row_number(column))),
    };
    let guess = (0..columns.len().min(MAX_COLUMNS)).rev().max_by_key(rank).unwrap_or(0);
    if matches(guess) == 0 && !builder.ids.is_empty() {
        let ids: Vec<_> = builder.ids.iter().take(3).map(|id| id.to_string()).collect();
        let message = format!(
            "no column holds the network's ids, such as {}. Give a node table with those ids, or leave it out.",
            format_list(&ids)
        );
        return Err(builder.log.error(&message));
    }
    let column = builder.log.find("id", builder.options.id.as_deref(), columns)?.unwrap_or(guess);
    let best = (0..keys.len()).max_by_key(|&index| count(column, &keys[index])).unwrap_or(0);
    let keys = keys.swap_remove(best);
    keys.report(builder);
    builder.log.offer_names("id", "Node table's id column", &columns[column], columns, None);
    let (file, heading) = (&builder.log.file, &columns[column]);
    builder.log.note(format!("Read {file} as a node table, with ids in “{heading}”."));
    Ok((column, keys))
}

/// Keeps the word counts that are not zero, and gives their number.
fn read_words(row: &Row, last: usize, node: usize, builder: &mut GraphBuilder) -> Result<usize> {
    let mut word_counts = Vec::new();
    let cells = (1..last).map(|column| row.get(column));
    for (word_index, cell) in cells.enumerate().filter(|(_, cell)| *cell != "0") {
        let count = parse_finite(cell).map(|count| count as f32);
        let Some(count) = count.filter(|count| (0.0..=f32::MAX).contains(count)) else {
            let message = format!(
                "“{}” in column {} is not a word count. Every row needs a number from 0 up for each word.",
                clip(cell),
                word_index + 2
            );
            return Err(builder.log.error_at(row.line, &message));
        };
        word_counts.extend((count > 0.0).then_some((word_index as u32, count)));
    }
    let attributes = &mut builder.attributes;
    attributes.words.resize(builder.ids.len(), Vec::new());
    (attributes.words[node], attributes.vocabulary) =
        (word_counts, attributes.vocabulary.max(last - 1));
    Ok(attributes.words[node].len())
}
