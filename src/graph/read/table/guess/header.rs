//! Tells titles, column names and units from data.

use super::{CERTAIN, MARGIN, MAX_TITLES, NEVER, grid, points, ratio};
use crate::graph::read::cell::{find_keyword, is_number, is_text, is_total};
use crate::graph::read::log::Log;
use crate::graph::read::table::names::{ID_NAMES, MAX_COLUMNS, find_endpoints, is_heading};
use crate::graph::read::table::sample::{self, SampleRow, is_numeric, is_unique, values};
use crate::graph::read::{builder::Set, table::Table, weight::Weight, weight::parse_cell_weight};

/// Whether the first row names the columns, and whether that is clear.
pub fn has_header(table: &Table) -> (bool, bool) {
    let score = if table.has_colons() { NEVER } else { score_header(&table.sample) };
    // Only a doubt is worth a search of the whole file for the first row's names.
    let is_doubtful = (-MARGIN..3.5).contains(&score) && !is_numeric(&table.sample[1..], 0);
    let is_data = is_doubtful && table.has_recurrence(&table.sample[0]);
    (score > 0.0 && !is_data, score.abs() >= MARGIN || is_data)
}

/// The last of the `comments` above the table that names its columns, as `# from to weight` does.
pub fn find_in_comments(table: &Table, comments: &[(usize, &str)]) -> Option<SampleRow> {
    let (rows, dialect) = (&table.sample, table.dialect);
    let (width, rest) = (sample::find_modal_span(rows).0, &rows[..rows.len().min(100)]);
    let first_score = score_header(rest).max(-MARGIN);
    let starts_with_data = first_score < 2.0 || recurs(rest);
    comments.iter().rev().filter(|_| starts_with_data).find_map(|&(line, comment)| {
        let text = sample::prepare(comment.trim_start_matches(['#', '%', '/']), dialect.separator);
        let mut row = sample::sample(&text, dialect, &Log::default()).ok()?.pop()?;
        if row.cells.len() > width {
            row.cells.retain(|cell| !cell.is_empty());
        }
        (row.line, row.span) = (line, row.cells.len());
        // Prose has blanks and commas too, but seldom tabs.
        let known_count = row.cells.iter().filter(|cell| is_heading(cell)).count();
        let is_prose = match dialect.separator {
            b' ' => 2 * known_count <= width,
            b',' => known_count == 0 && width < 4 && comment.contains(", "),
            _ => false,
        };
        let covers_rows = row.span > 1 && rest.iter().all(|other| other.cells.len() <= row.span);
        let fits = (row.span == width || row.span < width && covers_rows)
            && (!is_prose || find_endpoints(&row.cells).is_some());
        let score = || score_header(&[std::slice::from_ref(&row), rest].concat());
        (fits && score() > first_score).then_some(row)
    })
}

/// The points for the first of `rows` naming the columns. Names that are merely new earn none.
fn score_header(rows: &[SampleRow]) -> f64 {
    let Some((row, rest)) = rows.split_first() else { return NEVER };
    let rest = &rest[usize::from(starts_with_units(rest))..];
    let text_columns =
        Vec::from_iter((0..row.span.min(MAX_COLUMNS)).filter(|&index| is_text(row.get(index))));
    let has_numbers = row.cells.iter().any(|cell| is_number(cell));
    let (mut similarity, mut difference, mut is_known) = (0.0, 0.0, false);
    for &index in &text_columns {
        let (heading, below) = (row.get(index), Vec::from_iter(values(rest, index).take(100)));
        let like = Vec::from_iter(below.iter().filter(|cell| form(cell) == form(heading)));
        let match_count =
            like.iter().filter(|cell| cell.len() == heading.len() || form(heading)[0]).count();
        similarity += ratio(match_count, below.len()).powi(2) / text_columns.len() as f64;
        difference += points(ratio(1, text_columns.len()), like.is_empty() && !below.is_empty());
        is_known |= is_heading(heading) && !like.iter().any(|cell| is_heading(cell));
    }
    points(CERTAIN, !rest.is_empty() && labels_grid(row, rest))
        + points(3.0 + 10.0 * (1.0 - similarity), find_endpoints(&row.cells).is_some())
        + points(3.0, is_known)
        + points(2.0, is_known && find_keyword(&row.cells, ID_NAMES).is_some())
        + points(1.5, !has_numbers && text_columns.iter().any(|&index| is_numeric(rest, index)))
        + (1.3 * difference - 2.0 * similarity)
        - points(4.0, has_numbers || rest.is_empty() || row.span < 2 && !is_known)
        - points(8.0, recurs(rows))
}

/// How a name is written: with digits, with blanks, and with capitals at its start or later.
fn form(cell: &str) -> [bool; 4] {
    let is_inner = cell.chars().skip(1).any(char::is_uppercase);
    let is_initial = cell.starts_with(char::is_uppercase);
    [cell.contains(char::is_numeric), cell.contains(' '), is_initial, is_inner]
}

/// Whether a row has the empty corner, the row labels or the column numbers of a grid.
fn labels_grid(row: &SampleRow, rest: &[SampleRow]) -> bool {
    let (width, holds_cells) = (row.cells.len(), |index| grid::holds_cells(rest, index));
    let has_corner = !is_number(row.get(0)) || rest.iter().all(|other| other.span == row.span + 1);
    let is_text_column = |index| rest.len() > 2 && !holds_cells(index);
    let is_labels = |index| {
        (index == 0 || is_text_column(index)) && grid::has_labels_in(&row.cells, rest, index)
    };
    let cells =
        (0..width).filter(|&index| holds_cells(index) && values(rest, index).next().is_some());
    let is_grid = has_corner && 2 * cells.count() >= width;
    let has_labels = is_grid && (0..MAX_COLUMNS).chain([width - 1, width]).any(is_labels);
    // pandas numbers columns that have no names.
    let counts_up =
        |from| row.cells.iter().zip(from..).all(|(cell, index)| cell.parse() == Ok(index));
    let is_binary =
        rest.iter().flat_map(|row| &row.cells).all(|cell| Weight::parse(cell).is_binary());
    let is_full = rest.iter().all(|row| row.span == width);
    let is_wide = width > 4 && rest.len() >= width.min(20) && is_full;
    let is_numbered = values(rest, 0).all(is_text) || width > 2 && (is_binary || is_wide);
    (counts_up(0) || counts_up(1)) && is_numbered
        || width > 2 && (has_labels || row.get(0).is_empty() && is_unique(rest, 0))
}

/// Whether the first of the rows under a header is a rule, or gives units or types.
pub fn starts_with_units(rows: &[SampleRow]) -> bool {
    let Some((row, rest)) = rows.split_first() else { return false };
    let is_bracketed = |cell: &str| cell.starts_with(['(', '[']);
    let is_unit = |(index, cell): (usize, &String)| {
        let is_new =
            || !values(rest, index).take(99).any(|other| other == cell || is_heading(other));
        let is_double = || row.get(0) == row.get(1) && index < 2 && !recurs(rows);
        let is_label = is_text(cell) && parse_cell_weight(cell) == Weight::Unknown;
        cell.chars().all(|c| "-=:+–".contains(c))
            || is_bracketed(cell) && !values(rest, index).any(is_bracketed)
            || is_label && (is_numeric(rest, index) || is_heading(cell) || is_double()) && is_new()
    };
    row.cells.len() > 1 && row.cells.iter().enumerate().all(is_unit)
}

/// How many rows stand above the table.
pub fn count_titles(table: &Table) -> usize {
    let rows = &table.sample;
    let candidates = 0..rows.len().saturating_sub(1).min(MAX_TITLES);
    let unshared = candidates.clone().take_while(|&index| !recurs(&rows[index..])).count();
    let is_named = |&index: &usize| find_endpoints(&rows[index].cells).is_some();
    let is_header = |index: usize| {
        let (row, span) = (&rows[index], sample::find_modal_span(&rows[index + 1..]).0);
        // A worksheet's rows stop at their last filled cell.
        let is_wider = (3..row.span).contains(&span) && table.dialect.separator != b' ';
        let fits = ([row.span, row.span + 1].contains(&span) || is_wider) && row.cells.len() > 1;
        index <= unshared && fits && score_header(&rows[index..]) > 2.0
    };
    let is_last = |index: usize| starts_with_units(&rows[index + 1..]) || !is_header(index + 1);
    let mut named = candidates.clone().filter(is_named);
    let header = named.find(|&index| index == 0 || !recurs(&rows[index..]));
    let header =
        header.or_else(|| candidates.clone().find(|&index| is_header(index) && is_last(index)));
    let titles =
        || (0..unshared).take_while(|&index| looks_like_title(rows, index, unshared)).count();
    header.or(detect_size_row(table)).unwrap_or_else(titles)
}

/// Judges a row by its form, against the rows from `data` on, which are surely part of the table.
fn looks_like_title(rows: &[SampleRow], index: usize, data: usize) -> bool {
    let (row, (span, regular_rows)) = (&rows[index], sample::find_modal_span(&rows[data..]));
    let is_regular = 5 * regular_rows >= 4 * (rows.len() - data)
        && rows[index + 1..].iter().filter(|row| row.span == span).count() > 1;
    let is_lone = row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
    let is_prose = row.cells.iter().any(|cell| cell.contains(' '));
    // A header may lack the cell above the row labels.
    let is_misfit = row.span != span && (row.span + 1 != span || span < 4);
    let has_text = row.cells.iter().any(|cell| is_text(cell)) && row.span < MAX_COLUMNS;
    let has_gap = |rows: &[SampleRow]| rows.array_windows().any(|[a, b]| b.line > a.line + 1);
    let is_set_off = has_gap(&rows[index..=data]) && !has_gap(&rows[data..]);
    row.get(0).starts_with("sep=")
        || (is_lone && (is_regular || is_set_off))
        || (has_text && is_misfit && (is_regular || is_numeric(&rows[data..], 0)))
        || (has_text && is_set_off && (is_prose || row.span != span))
}

/// Whether the first row shares a name with a different later row, as data does and titles do not.
fn recurs(rows: &[SampleRow]) -> bool {
    let first = &rows[0].cells;
    let kind = if first.iter().any(|cell| is_text(cell)) { is_text } else { is_number };
    let is_sum = |cell| first.last() == Some(cell) && (is_total(cell) || cell == "All");
    let names: Set<&String> = first.iter().filter(|cell| kind(cell) && !is_sum(cell)).collect();
    let shares_name = |row: &&SampleRow| row.cells.iter().any(|cell| names.contains(cell));
    rows[1..]
        .iter()
        .filter(shares_name)
        .any(|row| row.cells != *first && find_endpoints(&row.cells).is_none())
}

/// One title, if the first row gives the numbers of nodes and edges, as in benchmarks.
fn detect_size_row(table: &Table) -> Option<usize> {
    let (first, rest) = table.sample.split_first()?;
    let ([a, b] | [_, a, b]) = &first.cells[..] else { return None };
    let (node_count, edge_count): (i32, i32) = (a.parse().ok()?, b.parse().ok()?);
    let is_node = |cell: &str| cell.parse().is_ok_and(|id: i32| (0..=node_count).contains(&id));
    let fits = edge_count > node_count
        && rest.iter().all(|row| is_node(row.get(0)) && is_node(row.get(1)));
    let edge_count = usize::try_from(edge_count).ok().filter(|_| fits)?;
    (table.count_rows(first.line + 1, edge_count + 1) == edge_count).then_some(1)
}
