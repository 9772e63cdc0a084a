//! A table's first rows, on which guesses are made, and the guess at its separator.

use super::rows::{Dialect, Rows};
use crate::Result;
use crate::graph::read::builder::Set;
use crate::graph::read::cell::{is_missing, is_number, normalize_spaces};
use crate::graph::read::log::Log;
use crate::graph::read::options::SEPARATORS;
use std::borrow::Cow;

const ROWS: usize = 1000;
const BYTES: usize = 100_000;

#[derive(Clone)]
pub struct SampleRow {
    pub line: usize,
    /// The number of cells, including empty ones at the end.
    pub span: usize,
    pub cells: Vec<String>,
}

impl SampleRow {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

pub fn sample(text: &str, dialect: Dialect, log: &Log) -> Result<Vec<SampleRow>> {
    let (mut rows, mut sample) = (Rows::new(text, dialect), Vec::new());
    while let Some(row) = rows.next(0, log)? {
        let cells = row.cells().map(|cell| normalize_spaces(cell).into()).collect();
        sample.push(SampleRow { line: row.line, span: row.span, cells });
        if sample.len() == ROWS || row.offset > BYTES * if sample.len() > 20 { 1 } else { 100 } {
            break;
        }
    }
    Ok(sample)
}

/// A column's values, without the missing ones.
pub fn values(rows: &[SampleRow], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row.get(column)).filter(|cell| !is_missing(cell))
}

pub fn distinct(rows: &[SampleRow], column: usize) -> Set<&str> {
    values(rows, column).collect()
}

pub fn is_unique(rows: &[SampleRow], column: usize) -> bool {
    distinct(rows, column).len() == rows.len()
}

pub fn is_numeric(rows: &[SampleRow], column: usize) -> bool {
    values(rows, column).next().is_some() && values(rows, column).all(is_number)
}

/// The commonest number of cells above one, and how many rows have it.
pub fn find_modal_span(rows: &[SampleRow]) -> (usize, usize) {
    let mut counts = vec![0; rows.iter().map(|row| row.span + 1).max().unwrap_or(0)];
    rows.iter().filter(|row| row.span > 1).for_each(|row| counts[row.span] += 1);
    counts.into_iter().enumerate().max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

/// Where any blank separates, tabs become spaces. Elsewhere the blanks in `a, "b"` go, since they
/// would hide the quotation marks from the CSV parser.
pub fn prepare(text: &str, separator: u8) -> Cow<'_, str> {
    if separator == b' ' {
        return if text.contains('\t') { text.replace('\t', " ").into() } else { text.into() };
    }
    if !text.contains(" \"") {
        return text.into();
    }
    let mut trimmed = String::with_capacity(text.len());
    for (index, piece) in text.split_inclusive('"').enumerate() {
        let before_quote = piece.strip_suffix('"').map(|before| before.trim_end_matches(' '));
        match before_quote.filter(|before| index % 2 == 0 && before.ends_with(separator as char)) {
            Some(before) => trimmed.extend([before, "\""]),
            None => trimmed.push_str(piece),
        }
    }
    trimmed.into()
}

/// The separator that gives the most rows of one width. Names hold blanks, so those come last.
pub fn guess_separator(text: &str, log: &Log) -> Result<u8> {
    let end = (20 * BYTES..text.len()).find(|&end| text.is_char_boundary(end));
    let head = &text[..end.unwrap_or(text.len())];
    let split = |separator| {
        let (head, dialect) =
            (prepare(head, separator), Dialect { separator, bare_comments: false, indent: 0 });
        // A broken quotation is reported when the file is read.
        sample(&head, dialect, log).or_else(|_| sample(&head.replace('"', ""), dialect, log))
    };
    let count_split = |rows: &[SampleRow]| rows.iter().filter(|row| row.cells.len() > 1).count();
    let by_blanks = split(b' ').unwrap_or_default();
    let (mut best, mut max_rows, mut has_gaps) = (b' ', 0, false);
    for separator in SEPARATORS.map(|(separator, _)| separator.as_bytes()[0]) {
        if separator == b' ' || !head.as_bytes().contains(&separator) {
            continue;
        }
        let rows = split(separator)?;
        let titles = rows.iter().take(10).take_while(|row| row.span < 2).count();
        let (split_rows, regular_rows) = (count_split(&rows), find_modal_span(&rows).1);
        let is_common = (2 * split_rows >= rows.len() - titles && 4 * split_rows >= titles)
            || split_rows >= count_split(&by_blanks);
        if is_common && split_rows > 0 && regular_rows > max_rows {
            (best, max_rows, has_gaps) =
                (separator, regular_rows, regular_rows + titles < rows.len());
        }
    }
    let (span, regular_rows) = find_modal_span(&by_blanks);
    let blanks_fit = match best {
        // Tabs and spaces are mixed, or tabs are doubled to line columns up.
        b'\t' => has_gaps && regular_rows > max_rows && regular_rows + 1 >= by_blanks.len(),
        // Commas stand only in weights, as in `1 2 0,5`, or in networkx's edge data.
        b',' => {
            let is_plain = |row: &SampleRow| !row.get(0).contains(',') && !row.get(1).contains(',');
            span == 3
                && regular_rows >= max_rows
                && by_blanks.iter().all(is_plain)
                && values(&by_blanks, 2).all(is_number)
        }
        _ => false,
    };
    Ok(if blanks_fit { b' ' } else { best })
}
