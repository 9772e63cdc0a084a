//! What a table's columns hold if it is a matrix, and the points for reading it as one.

use super::{CERTAIN, NEVER, points};
use crate::graph::read::cell::{find_keyword, is_number, is_text, is_total, label_key};
use crate::graph::read::format::Format::{self, *};
use crate::graph::read::table::names::{ID_NAMES, MAX_COLUMNS, find_endpoints};
use crate::graph::read::table::sample::{SampleRow, distinct, is_unique, values};
use crate::graph::read::{builder::Set, table::Table, weight::Weight, weight::parse_cell_weight};

pub struct Grid {
    pub labels: Option<usize>,
    pub cells: Vec<usize>,
    /// Further columns of text, which describe the rows.
    pub texts: Vec<usize>,
    pub totals: Option<usize>,
}

impl Grid {
    pub fn new(table: &Table) -> Self {
        let (rows, width) = (table.body(), table.columns.len().min(crate::limits::COLUMNS));
        let (mut cells, mut texts): (Vec<_>, Vec<_>) =
            (0..width).partition(|&index| holds_cells(rows, index));
        let are_ids = values(rows, 0).all(|cell| cell.parse::<u64>().is_ok() || is_text(cell));
        let is_square = || table.count_rows(table.first_data_line(), width + 1) == width;
        let counts_rows = rows.len() > 2 && is_unique(rows, 0) && are_ids;
        let is_across = |index| table.has_header && has_labels_in(&table.columns, rows, index);
        let has_corner_cell = !is_number(table.heading(0)) && is_across(0);
        let is_first = table.has_index || counts_rows && (has_corner_cell || !is_square());
        let named = texts.iter().copied().take(MAX_COLUMNS).find(|&index| is_across(index));
        let labels = named.or(is_first.then_some(0)).or(texts.first().copied());
        for indices in [&mut cells, &mut texts] {
            indices.retain(|&index| Some(index) != labels && (index > 0 || !table.has_index));
        }
        let number = |row: &SampleRow, index: usize| row.get(index).parse::<f64>().unwrap_or(0.0);
        let parts = |row| cells.iter().map(move |&index| number(row, index));
        let halves = Vec::from_iter(rows.iter().map(|row| parts(row).sum::<f64>() / 2.0));
        let is_sum = |row, index, half: f64| (half - number(row, index)).abs() < 1e-6;
        let adds_up = |index| rows.iter().zip(&halves).all(|(row, &half)| is_sum(row, index, half));
        let has_sums = rows.iter().any(|row| parts(row).filter(|&part| part > 0.0).count() > 2);
        let is_sums =
            |index| is_total(table.heading(index)) || has_sums && rows.len() > 2 && adds_up(index);
        let totals = cells.iter().copied().rfind(|&index| table.has_header && is_sums(index));
        cells.retain(|&index| Some(index) != totals);
        Self { labels, cells, texts, totals }
    }
}

/// One stray token does not count against a column, so that it is reported rather than misread.
pub fn holds_cells(rows: &[SampleRow], column: usize) -> bool {
    let invalid = values(rows, column).filter(|cell| parse_cell_weight(cell) == Weight::Unknown);
    3 * invalid.count() <= values(rows, column).count()
}

/// Whether most rows hold one of the column names, each another, in this column.
pub fn has_labels_in(names: &[String], rows: &[SampleRow], column: usize) -> bool {
    let keys: Set<String> = names.iter().map(|name| label_key(name)).collect();
    let labels = distinct(rows, column).into_iter();
    2 * labels.filter(|label| keys.contains(&label_key(label))).count() > rows.len()
}

pub fn score(table: &Table, format: Format) -> f64 {
    let (rows, Grid { labels, cells, texts, totals }) = (table.body(), Grid::new(table));
    let (size, is_headed) = (cells.len(), labels.is_some() && table.has_header);
    let is_numbered = labels.is_some_and(|index| values(rows, index).take(2).all(is_number));
    let heights = size..=size + usize::from(totals.is_some());
    let is_square = || heights.contains(&table.count_rows(table.first_data_line(), size + 2));
    let is_crossed = labels.is_some_and(|index| has_labels_in(&table.columns, rows, index));
    if is_headed && size > 1 && is_crossed && (!is_numbered || is_square()) {
        return if format == Matrix { CERTAIN } else { NEVER };
    }
    // Among many columns of cells, one or two of text are strays.
    let may_stray = is_headed && size > 5 && find_keyword(&table.columns, ID_NAMES).is_none();
    let has_text = find_endpoints(&table.columns).is_some() || texts.len() > 2 * may_stray as usize;
    let has_repeats = labels.is_some_and(|index| !is_unique(rows, index) && !table.has_index);
    if table.columns.len() < 3 || rows.len() < 2 || has_text || has_repeats {
        return NEVER;
    }
    let written =
        || rows.iter().flat_map(|row| cells.iter().filter_map(|&index| row.cells.get(index)));
    let is_void = |cell: &str| matches!(parse_cell_weight(cell), Weight::Zero | Weight::Unknown);
    let is_binary = written().all(|cell| is_void(cell) || parse_cell_weight(cell).is_binary());
    let is_sparse = 4 * written().filter(|cell| is_void(cell)).count() >= rows.len() * size;
    let diagonal = || rows.iter().zip(&cells).map(|(row, &index)| row.get(index));
    let (has_no_loops, is_one) = (diagonal().all(is_void), |cell: &str| cell.parse() == Ok(1.0));
    let is_regular = rows.iter().all(|row| row.span == rows[0].span);
    let is_filled = is_binary || is_sparse && size > if is_headed { 2 } else { 5 };
    match (format, is_headed) {
        (Matrix, _) if !is_square() => NEVER,
        (Matrix, true) if has_no_loops && table.heading(1) == "V1" => CERTAIN,
        (Matrix, false) if has_no_loops || is_regular && is_binary => CERTAIN,
        (Matrix, false) if is_regular && size > 4 - diagonal().all(is_one) as usize => 6.5,
        (TwoModeMatrix, true) if is_filled => 6.0 + points(4.0, is_binary || !is_numbered),
        (TwoModeMatrix, true) if !is_numbered && (table.has_index || totals.is_some()) => 10.0,
        (TwoModeMatrix, true) if !is_numbered && size > 2 => 1.0,
        (TwoModeMatrix, false) if is_filled && is_regular && size > 2 && !is_square() => 10.0,
        _ => NEVER,
    }
}
