//! Splits delimited text into rows of trimmed cells, reusing one buffer.

use crate::graph::read::cell::is_missing;
use crate::graph::read::log::Log;
use crate::{Result, limits};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::range::Range;

/// How a table is written.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// A space stands for any run of spaces.
    pub separator: u8,
    /// Whether `#word` starts a comment, as `# word` always does.
    pub bare_comments: bool,
    /// Empty columns to the left of the table.
    pub indent: usize,
}

pub struct Rows<'a> {
    text: &'a str,
    dialect: Dialect,
    reader: Reader,
    record: Vec<u8>,
    field_ends: Vec<usize>,
    cells: Vec<Range<usize>>,
    offset: usize,
    line: usize,
    /// The first few comments so far, with their lines.
    pub comments: Vec<(usize, &'a str)>,
}

/// A row with at least one filled cell.
pub struct Row<'a> {
    pub line: usize,
    /// Where the row ends in the text.
    pub offset: usize,
    /// The number of cells, including empty ones at the end.
    pub span: usize,
    /// Whether a line break stands between quotation marks.
    pub has_line_break: bool,
    text: &'a str,
    cells: &'a [Range<usize>],
}

impl<'a> Row<'a> {
    /// The number of cells up to the last filled one.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn get(&self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |&range| &self.text[range])
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(|column| self.get(column))
    }

    pub fn location(&self) -> String {
        format!("line {}", self.line)
    }

    /// Counts this row towards a note.
    pub fn tally(&self, log: &mut Log, template: &'static str) {
        log.tally(template, &|| self.location());
    }
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            text,
            dialect,
            reader: ReaderBuilder::new().delimiter(dialect.separator).build(),
            record: vec![0; 256],
            field_ends: vec![0; 16],
            cells: Vec::new(),
            offset: 0,
            line: 1,
            comments: Vec::new(),
        }
    }

    /// The next row that starts on line `from` or later.
    pub fn next(&mut self, from: usize, log: &Log) -> Result<Option<Row<'_>>> {
        while self.skip_to_row() {
            let (line, start) = (self.line, self.offset);
            let (length, fields) = self.read_record(log)?;
            let raw = &self.text[start..self.offset];
            let has_line_break = self.record[..length].iter().any(|byte| b"\n\r".contains(byte));
            if has_line_break && has_stray_quote(raw, self.dialect.separator.into(), fields) {
                let message = "a quotation mark is not closed in its cell, and joins the next rows to this one. Close or remove it.";
                return Err(log.error_at(line, message));
            }
            let span = self.split(length, fields);
            if line >= from && !self.cells.is_empty() {
                let text = str::from_utf8(&self.record[..length]).unwrap_or_default();
                let (offset, cells) = (self.offset, &self.cells);
                return Ok(Some(Row { line, offset, span, has_line_break, text, cells }));
            }
        }
        Ok(None)
    }

    /// Passes empty lines and comments, and tells whether anything is left.
    fn skip_to_row(&mut self) -> bool {
        loop {
            let rest = &self.text[self.offset..];
            let content = rest.trim_start_matches(['\n', '\r', ' ', '\u{feff}', '\u{1a}']);
            self.consume(rest.len() - content.len());
            let Some(after) = content.strip_prefix(['#', '%']).or(content.strip_prefix("// "))
            else {
                return !content.is_empty();
            };
            let is_bare = after.starts_with(|c: char| !c.is_whitespace() && !"#%".contains(c));
            // A lone # is a common name for a column of row numbers.
            let is_cell = after.starts_with([',', ';'])
                || is_missing(content.split([',', ';', '\t', ' ', '\n']).next().unwrap_or(""));
            if is_cell || (is_bare && !self.dialect.bare_comments && !content.starts_with('/')) {
                return true;
            }
            let length = content.find(['\n', '\r']).unwrap_or(content.len());
            if self.comments.len() < 100 || is_bare && self.comments.len() < 200 {
                self.comments.push((self.line, &content[..length]));
            }
            self.consume(length);
        }
    }

    fn consume(&mut self, length: usize) {
        self.line += count_line_breaks(self.text.as_bytes(), self.offset..self.offset + length);
        self.offset += length;
    }

    fn read_record(&mut self, log: &Log) -> Result<(usize, usize)> {
        let (mut length, mut fields) = (0, 0);
        loop {
            let input = &self.text.as_bytes()[self.offset..];
            let (record, field_ends) = (&mut self.record[length..], &mut self.field_ends[fields..]);
            let (result, read, written, ended) = self.reader.read_record(input, record, field_ends);
            self.consume(read);
            (length, fields) = (length + written, fields + ended);
            log.check_limit(fields, limits::NODES, "cells in a row")?;
            log.check_limit(length, limits::ROW_BYTES, "bytes in a row")?;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.record.resize(2 * length, 0),
                ReadRecordResult::OutputEndsFull => self.field_ends.resize(2 * fields, 0),
                ReadRecordResult::Record | ReadRecordResult::End => return Ok((length, fields)),
            }
        }
    }

    /// Finds the record's cells, and gives their number before empty ones at the end are dropped.
    fn split(&mut self, length: usize, fields: usize) -> usize {
        let text = str::from_utf8(&self.record[..length]).unwrap_or_default();
        let blanks = self.dialect.separator == b' ';
        let (mut start, mut indent) = (0, self.dialect.indent);
        self.cells.clear();
        for &end in &self.field_ends[..fields] {
            let padded = &text[start..end];
            let mut cell = padded.trim();
            let is_data = cell.starts_with('{')
                && (blanks || text.ends_with('}') && (cell == "{}" || cell.starts_with("{'")));
            let is_last = self.cells.len() >= 2 && (is_data || blanks && cell == "#");
            if is_last {
                cell = networkx_weight(&text[start..]);
            }
            if !cell.is_empty() || !(blanks || indent > 0) || is_last && padded != "#" {
                self.cells.extend(text.substr_range(cell));
            }
            if is_last {
                break;
            }
            indent = if cell.is_empty() { indent.saturating_sub(1) } else { 0 };
            start = end;
        }
        let span = self.cells.len();
        while self.cells.pop_if(|range| range.is_empty()).is_some() {}
        span
    }
}

/// Whether a record of several lines has a quotation that never ends or ends within a cell, or
/// consists of lines that would each be a row.
fn has_stray_quote(raw: &str, separator: char, field_count: usize) -> bool {
    let continues_cell =
        |rest: &str| rest.starts_with(|c: char| c != separator && !c.is_whitespace());
    let lines = raw.split(['\n', '\r']).filter(|line| !line.is_empty());
    let widths = Vec::from_iter(lines.map(|line| line.split(separator).count()));
    let are_rows = widths.iter().all(|&width| width > 1 && width == widths[0]);
    raw.matches('"').count() % 2 == 1
        || raw.split('"').step_by(2).skip(1).any(continues_cell)
        || are_rows && (widths.len() > 2 || widths[0] != field_count)
}

/// The weight in the `{'weight': 2}` that networkx writes after an edge, or an empty slice.
fn networkx_weight(data: &str) -> &str {
    let value = data.split_once("'weight':").map_or(&data[..0], |(_, value)| value);
    let value = value.trim_start().split([',', '}', ')', '\'']).next().unwrap_or(value);
    value.rsplit('(').next().unwrap_or(value).trim()
}

/// Counts LF, CRLF and lone CR within a range.
pub fn count_line_breaks(text: &[u8], range: std::ops::Range<usize>) -> usize {
    let is_lone_cr = |index: usize| text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    range.filter(|&index| text[index] == b'\n' || is_lone_cr(index)).count()
}
