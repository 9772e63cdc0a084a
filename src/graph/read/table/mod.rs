//! Delimited text: finds the table in it, and hands that to the reader for its shape.

mod adjacency_list;
mod edge_list;
mod guess;
mod interpretation;
mod matrix;
pub mod names;
pub mod node_table;
mod preamble;
pub mod rows;
mod sample;
mod weight_column;

use super::builder::{GraphBuilder, Set};
use super::cell::{is_missing, is_text, is_total};
use super::format::{Format, TABLES};
use super::log::{Log, format_list};
use super::report::{Alternative, PREVIEW_ROWS, clip};
use super::{ReadOptions, alternatives};
use crate::{Error, Result, limits};
use guess::{header, rank_interpretations};
use interpretation::{Interpretation, LIST_SEPARATORS};
use rows::{Dialect, Row, Rows};
use sample::SampleRow;
use std::borrow::Cow;

#[derive(Clone)]
pub struct Table<'a> {
    text: Cow<'a, str>,
    dialect: Dialect,
    /// Rows above the table.
    titles: Vec<SampleRow>,
    /// The first rows below the titles.
    sample: Vec<SampleRow>,
    /// The titles and comments above the table.
    preamble: Vec<String>,
    /// Distinct names, which are "Column 1" and so on where the file has none.
    columns: Vec<String>,
    has_header: bool,
    header_is_sure: bool,
    /// Whether a rule or a row of units stands under the header.
    has_units: bool,
    /// Whether the first column alone has no name, as R and pandas write row labels.
    has_index: bool,
    had_total: bool,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, options: &ReadOptions, log: &Log) -> Result<Self> {
        let separator = match options.separator.as_ref().map(String::as_bytes) {
            None => sample::guess_separator(text, log)?,
            Some(&[byte]) if !b"\"\r\n".contains(&byte) => byte,
            Some(_) => {
                let message = "The separator must be one character, such as a comma.";
                return Err(Error::setting("separator", message));
            }
        };
        let without_total = cut_total_row(text, separator);
        let text = sample::prepare(without_total.unwrap_or(text), separator);
        let mut dialect = Dialect { separator, bare_comments: false, indent: 0 };
        let rows = sample::sample(&text, dialect, log)?;
        dialect.bare_comments = options.comments.unwrap_or_else(|| !has_hashtags(&rows, separator));
        let indent = |row: &SampleRow| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        dialect.indent =
            rows.iter().filter(|row| row.cells.len() > 1).map(indent).min().unwrap_or(0);
        let sample = sample::sample(&text, dialect, log)?;
        let mut table = Self {
            text,
            dialect,
            titles: Vec::new(),
            sample,
            preamble: Vec::new(),
            columns: Vec::new(),
            has_units: false,
            has_header: false,
            header_is_sure: true,
            has_index: false,
            had_total: without_total.is_some(),
        };
        let mut rows = Rows::new(&table.text, dialect);
        rows.next(0, log)?;
        let commented = header::find_in_comments(&table, &rows.comments)
            .filter(|_| options.header != Some(false));
        let titles = if commented.is_some() { 0 } else { header::count_titles(&table) };
        let is_stated = options.header.or(commented.is_some().then_some(true));
        table.titles = table.sample.splice(..titles, commented).collect();
        let (guess, is_sure) =
            is_stated.map_or_else(|| header::has_header(&table), |value| (value, true));
        // An option that names a column settles a doubt.
        let named = options.source.as_ref().or(options.target.as_ref()).filter(|_| !is_sure);
        let has_header = named.map_or(guess, |name| table.sample[0].cells.contains(name));
        table.header_is_sure = is_sure || named.is_some();
        let mut rows = Rows::new(&table.text, dialect);
        rows.next(table.sample.first().map_or(0, |row| row.line), log)?;
        let titles = table.titles.iter().map(|title| title.cells.join(" "));
        table.preamble =
            titles.chain(rows.comments.iter().map(|comment| comment.1.into())).collect();
        table.name_columns(has_header);
        Ok(table)
    }

    /// Whether a row's first two names stand in another row, anywhere in the file.
    fn has_recurrence(&self, first: &SampleRow) -> bool {
        let (mut rows, log) = (self.rows(), Log::default());
        let is_first = |cell: &str| cell == first.get(0) || cell == first.get(1);
        while let Ok(Some(row)) = rows.next(first.line + 1, &log) {
            if row.cells().take(2).any(is_first) && !row.cells().eq(&first.cells) {
                return true;
            }
        }
        false
    }

    /// The best interpretation, or an ambiguity error for the first option in which close ones differ.
    fn choose_interpretation(&self, options: &ReadOptions, log: &Log) -> Result<Interpretation> {
        let other = (!self.header_is_sure).then(|| {
            let mut other = self.clone();
            other.name_columns(!self.has_header);
            other
        });
        let mut candidates = Vec::new();
        for table in [self].into_iter().chain(&other) {
            for candidate in rank_interpretations(table, options, log)? {
                candidates.push((candidate.to_options(table), candidate, table));
            }
        }
        let Some((best, interpretation, _)) = candidates.first() else {
            let message = "A worksheet is a table. Choose a table's layout.";
            return Err(Error::setting("format", message));
        };
        let Some(index) = (0..best.len())
            .find(|&index| candidates.iter().any(|candidate| candidate.0[index] != best[index]))
        else {
            return Ok(interpretation.clone());
        };
        let mut choices: Vec<Alternative> = Vec::new();
        for (options, interpretation, table) in &candidates {
            let (option, value) = options[index].clone();
            if choices.len() < 4 && choices.iter().all(|choice| choice.value != value) {
                choices.push(interpretation.to_alternative(table, option, value));
            }
        }
        Err(log.ambiguity_error(best[index].0, choices))
    }

    /// Reads the table as the one that holds the network.
    pub fn read(&self, builder: &mut GraphBuilder) -> Result<()> {
        let interpretation = self.choose_interpretation(builder.options, &builder.log)?;
        if interpretation.format != Format::AdjacencyList {
            builder.log.check_limit(self.columns.len(), limits::COLUMNS, "columns")?;
        }
        self.report(&interpretation, &mut builder.log);
        builder.separator = Some(self.dialect.separator);
        match interpretation.format {
            Format::EdgeList => edge_list::read(self, &interpretation, builder),
            Format::AdjacencyList => adjacency_list::read(self, &interpretation, builder),
            Format::NodeTable => node_table::read(self, builder),
            format => matrix::read(self, format, builder),
        }
    }

    fn name_columns(&mut self, has_header: bool) {
        self.has_header = has_header && !self.sample.is_empty();
        self.has_units = self.has_header && header::starts_with_units(&self.sample[1..]);
        let body = self.body();
        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut names = if self.has_header { self.sample[0].cells.clone() } else { Vec::new() };
        // R's write.table has no cell above the row names.
        let is_wider = |row: &SampleRow| row.span == self.sample[0].span + 1;
        if self.has_header
            && width == names.len() + 1
            && body.iter().all(is_wider)
            && sample::is_unique(body, 0)
            && !guess::grid::has_labels_in(&names, body, width - 1)
            && (names::find_endpoints(&names).is_none() || body[0].get(0) == "1")
        {
            names.insert(0, String::new());
            self.sample[0].cells.clone_from(&names);
            self.sample[0].span += 1;
        }
        // A worksheet has no empty cell above labels that stand in its last column.
        if self.has_header
            && width > names.len()
            && guess::grid::has_labels_in(&names, self.body(), width - 1)
        {
            self.sample[0].span = width;
        }
        self.has_index = names.first().is_some_and(String::is_empty);
        let width =
            if self.has_header { names.len().max(width.min(self.sample[0].span)) } else { width };
        names.resize(width, String::new());
        let mut taken = Set::default();
        for (column, mut name) in names.into_iter().enumerate() {
            if name.is_empty() {
                name = format!("Column {}", column + 1);
            }
            while taken.contains(&name) {
                name = format!("{name} ({})", column + 1);
            }
            taken.insert(name);
        }
        self.columns = taken.into_iter().collect();
    }

    /// The sampled rows below the header.
    fn body(&self) -> &[SampleRow] {
        &self.sample[usize::from(self.has_header) + usize::from(self.has_units)..]
    }

    fn heading(&self, column: usize) -> &str {
        self.columns.get(column).map_or("", String::as_str)
    }

    /// Whether every row starts with its own name and a colon, as in "a: b, c".
    fn has_colons(&self) -> bool {
        let head =
            |cell| str::split_once(cell, ": ").map(|index| index.0).or(cell.strip_suffix(':'));
        let heads: Set<_> = self.body().iter().map_while(|row| head(row.get(0))).collect();
        heads.len() == self.body().len() && heads.len() > 1
    }

    /// The number of rows from a line on, counted no further than `max_count`.
    fn count_rows(&self, from: usize, max_count: usize) -> usize {
        let (mut rows, log) = (self.rows(), Log::default());
        (0..max_count).take_while(|_| matches!(rows.next(from, &log), Ok(Some(_)))).count()
    }

    fn rows(&self) -> Rows<'_> {
        Rows::new(&self.text, self.dialect)
    }

    fn first_data_line(&self) -> usize {
        self.body().first().map_or(usize::MAX, |row| row.line)
    }

    /// Visits every row of data.
    fn for_each_row(
        &self,
        builder: &mut GraphBuilder,
        visit: &mut dyn FnMut(&Row, &mut GraphBuilder) -> Result<()>,
    ) -> Result<()> {
        let (mut rows, from) = (self.rows(), self.first_data_line());
        while let Some(row) = rows.next(from, &builder.log)? {
            builder.report_progress(row.offset, self.text.len());
            let may_hold_row =
                |cell: &str| cell.split(self.dialect.separator as char).count() >= row.span;
            if row.has_line_break && row.cells().any(may_hold_row) {
                let template = "Read {} row(s) whose quotation marks enclose a line break and separators. Stray marks hide the rows between them";
                builder.log.tally_warning(template, &|| row.location());
            } else if row.has_line_break {
                row.tally(&mut builder.log, "Read {} row(s) with a line break in a cell");
            }
            if self.has_header && row.cells().eq(&self.sample[0].cells) && row.cells().any(is_text)
            {
                row.tally(&mut builder.log, "Skipped {} repeat(s) of the header");
            } else {
                visit(&row, builder)?;
            }
        }
        let is_bare = |comment: &str| comment[1..].starts_with(|c: char| !" \t#%/".contains(c));
        let is_header = |line| self.sample.first().is_some_and(|first| first.line == line);
        let bare =
            rows.comments.iter().find(|&&(line, comment)| is_bare(comment) && !is_header(line));
        if let Some((line, comment)) = bare {
            let (comment, log) = (clip(comment), &mut builder.log);
            log.note(format!("Skipped lines such as “{comment}” (line {line}) as comments."));
        }
        if bare.is_some() || !self.dialect.bare_comments {
            let label = "Rows that start with # or % are comments";
            builder.log.flag("comments", label, self.dialect.bare_comments);
        }
        Ok(())
    }

    /// Rejects a row with more cells than there are columns, whose cells may all have shifted.
    fn check_width(&self, row: &Row, log: &Log) -> Result<()> {
        if row.len() <= self.columns.len() {
            return Ok(());
        }
        let (cells, columns) = (row.len(), self.columns.len());
        Err(log.error_at(row.line, &format!("the row has {cells} cells, but the table has {columns} columns. Put quotation marks around names that hold the separator.")))
    }

    fn note_ignored(&self, is_used: &dyn Fn(usize) -> bool, log: &mut Log) {
        let unused = (0..self.columns.len()).filter(|&index| !is_used(index));
        let unused = Vec::from_iter(unused.map(|index| self.columns[index].clone()));
        if !unused.is_empty() {
            log.note(format!("Ignored the other columns: {}.", format_list(&unused)));
        }
    }

    fn note_skipped(&self, log: &mut Log) {
        if self.had_total {
            log.note(format!("Skipped the row of totals at the end of {}.", log.file));
        }
        if self.has_units {
            let location = format!("{}, line {}", log.file, self.sample[1].line);
            log.tally("Skipped {} row(s) of remarks", &|| location.clone());
        }
        for title in &self.titles {
            let text = clip(title.cells.join(" ").trim());
            let location = format!("{}, line {}: “{text}”", log.file, title.line);
            log.tally("Skipped {} title row(s)", &|| location.clone());
        }
    }

    fn report(&self, interpretation: &Interpretation, log: &mut Log) {
        let format = interpretation.format;
        let clipped = |row: &SampleRow| row.cells.iter().take(12).map(|cell| clip(cell)).collect();
        log.report.preview = self.sample.iter().take(PREVIEW_ROWS).map(clipped).collect();
        log.report.format = format.names().1.into();
        log.offer("format", "Layout", format.names().0, TABLES.map(Format::alternative).into());
        let separator = char::from(self.dialect.separator).to_string();
        log.offer("separator", "Separator", &separator, alternatives("separator"));
        log.flag("header", "First row names the columns", self.has_header);
        self.note_skipped(log);
        if interpretation.list.is_some()
            || LIST_SEPARATORS[..3].iter().any(|mark| interpretation.may_be_list(self, mark.0))
        {
            let value = String::from_iter(interpretation.list);
            let marks =
                LIST_SEPARATORS.map(|(mark, label)| Alternative::new(&mark.to_string(), label));
            let offered = [Alternative::new("", "Nothing")].into_iter().chain(marks).collect();
            log.offer("listSeparator", "Split targets at", &value, offered);
        }
    }
}

/// The text above a last row that holds only "Total" and numbers.
fn cut_total_row(text: &str, separator: u8) -> Option<&str> {
    let content = text.trim_end_matches(|c: char| c.is_whitespace() || c == separator as char);
    let (above, last) = content.rsplit_once(['\n', '\r'])?;
    let mut cells = last.split(separator as char).map(|cell| cell.trim().trim_matches('"'));
    (is_total(cells.find(|cell| !cell.is_empty())?) && !cells.any(is_text)).then_some(above)
}

/// Whether rows that start with `#word` are data: such words stand in other columns too, or such
/// rows fit into the midst of a CSV file.
fn has_hashtags(rows: &[SampleRow], separator: u8) -> bool {
    let is_tag = |cell: &str| cell.len() > 1 && cell.starts_with(['#', '%']) && !is_missing(cell);
    let mut below_comments = rows.iter().skip_while(|row| is_tag(row.get(0)));
    let span = below_comments.next().map(|row| row.span);
    rows.iter().any(|row| is_tag(row.get(1)))
        || (separator != b' '
            && below_comments.any(|row| is_tag(row.get(0)) && Some(row.span) == span))
}
