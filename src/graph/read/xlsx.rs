//! Excel workbooks. A worksheet is rewritten as CSV, line for row, and then read like any table.

use super::cell::split_words;
use super::log::Log;
use super::table::names::find_endpoints;
use super::unpack::{check_size, measure_size};
use crate::{Error, Result, limits};
use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::Cursor;

const EDGE_KEYWORDS: [&str; 8] =
    ["edge", "link", "ties", "matrix", "network", "relation", "adjacen", "arcs"];

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheet of edges and, if there is one, the sheet of nodes, each as a name and CSV text.
pub fn read_sheets(
    bytes: &[u8],
    [edge_name, node_name]: [Option<&str>; 2],
    log: &mut Log,
) -> Result<Vec<(String, String)>> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| workbook_error(error, log))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| workbook_error(error, log))?;
        size += measure_size(&log.file, part).map_err(|error| workbook_error(error, log))??;
        check_size(&log.file, size)?;
    }
    let mut workbook =
        Workbook::new(Cursor::new(bytes)).map_err(|error| workbook_error(error, log))?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let mut names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    names.retain(|name| {
        workbook
            .worksheet_cells_reader(name)
            .is_ok_and(|mut cells| !matches!(cells.next_cell(), Ok(None)))
    });
    if names.is_empty() {
        return Err(log.error(
            "no worksheet with any cells was found. If this is a zip archive, unpack it first.",
        ));
    }

    let has_endpoints =
        Vec::from_iter(names.iter().map(|name| has_endpoint_names(&mut workbook, name)));
    let mentions = |index: usize, keywords: &[&str]| {
        let starts = |word: &str| keywords.iter().any(|keyword| word.starts_with(keyword));
        split_words(&names[index]).iter().any(|word| starts(&word.to_lowercase()))
    };
    let is_nodes = |index| mentions(index, &["node", "vert", "attr"]);
    let is_edges = |index| mentions(index, &EDGE_KEYWORDS);
    let guess =
        (0..names.len()).filter(|&index| Some(&*names[index]) != node_name).min_by_key(|&index| {
            let is_notes = mentions(index, &["read", "note", "about", "info"]);
            (!is_edges(index) || is_nodes(index), !has_endpoints[index], is_nodes(index), is_notes)
        });
    let edge_sheet =
        log.find("sheet", edge_name.filter(|_| names.len() > 1), &names)?.or(guess).unwrap_or(0);
    let others = Vec::from_iter(names.iter().filter(|name| **name != names[edge_sheet]).cloned());
    let node_sheet = match node_name.filter(|name| *name != names[edge_sheet]) {
        Some(name) => log
            .find("nodeSheet", Some(name), &others)?
            .map(|index| index + usize::from(index >= edge_sheet)),
        None => (0..names.len())
            .find(|&index| index != edge_sheet && is_nodes(index) && !has_endpoints[index]),
    };
    if names.len() > 1 {
        log.offer_names("sheet", "Worksheet", &names[edge_sheet], &names, None);
        let value = node_sheet.map_or("", |index| &names[index]);
        log.offer_names("nodeSheet", "Node table's worksheet", value, &others, Some("None"));
        let (name, count) = (&names[edge_sheet], names.len());
        log.note(format!("Read the sheet “{name}”, one of {count} in {}.", log.file));
    }
    let chosen = [edge_sheet].into_iter().chain(node_sheet).map(|index| &names[index]);
    chosen
        .map(|name| Ok((format!("{} (sheet {name})", log.file), to_csv(&mut workbook, name, log)?)))
        .collect()
}

/// Whether a sheet's first cells hold names such as "Source" and "Target".
fn has_endpoint_names(workbook: &mut Workbook, name: &str) -> bool {
    let Ok(mut reader) = workbook.worksheet_cells_reader(name) else { return false };
    let cells = std::iter::from_fn(|| reader.next_cell().ok()?).take(20);
    let names = cells.map(|cell| Data::from(cell.get_value().clone()).to_string());
    find_endpoints(&Vec::from_iter(names)).is_some()
}

/// Goes cell by cell, since a range would fill in the whole rectangle up to a stray far cell.
fn to_csv(workbook: &mut Workbook, name: &str, log: &Log) -> Result<String> {
    let to_error = |error: calamine::XlsxError| workbook_error(error, log);
    let merged = workbook.merge_cells_by_sheet_name(name).map_err(to_error)?;
    // A cell merged down one column applies to each of its rows. One merged across is a title.
    let vertical = merged.iter().filter(|range| range.start.1 == range.end.1);
    let last_rows: HashMap<_, _> = vertical.map(|range| (range.start, range.end.0)).collect();
    let mut reader = workbook.worksheet_cells_reader(name).map_err(to_error)?;
    let mut read_cell = || loop {
        let cell = reader.next_cell().map_err(to_error)?;
        if cell.as_ref().is_none_or(|cell| *cell.get_value() != DataRef::Empty) {
            return Ok(cell.map(|cell| (cell.get_position(), format_cell(cell.get_value()))));
        }
    };
    // The next position of each open merged cell, with its text and last row.
    let mut continued = BTreeMap::new();
    let (mut csv, mut last, mut cells, mut next) = (String::new(), None, 0usize, read_cell()?);
    loop {
        let first_continued = continued.keys().next().copied();
        let is_due = |cell: &mut (_, _)| first_continued.is_none_or(|position| cell.0 <= position);
        let ((row, column), (text, end_row)) = if let Some((position, text)) = next.take_if(is_due)
        {
            next = read_cell()?;
            continued.remove(&position);
            (position, (text, last_rows.get(&position).copied().unwrap_or(0)))
        } else if let Some(cell) = continued.pop_first() {
            cell
        } else {
            return Ok(csv);
        };
        if last >= Some((row, column)) {
            return Err(workbook_error("its cells are out of order", log));
        }
        let (last_row, last_column) = last.replace((row, column)).unwrap_or((0, 0));
        let row_gap = (row - last_row) as usize;
        let column_gap = (column - if row_gap == 0 { last_column } else { 0 }) as usize;
        cells = cells.saturating_add(row_gap).saturating_add(column_gap);
        log.check_limit(cells, limits::CELLS, "cells in a worksheet")?;
        check_size(&log.file, csv.len() + text.len())?;
        let quoted = format!("\"{}\"", text.replace('"', "\"\""));
        csv.extend(["\n".repeat(row_gap), ",".repeat(column_gap), quoted]);
        continued.extend((row < end_row).then(|| ((row + 1, column), (text, end_row))));
    }
}

/// A duration becomes seconds.
fn format_cell(value: &DataRef) -> String {
    match value {
        DataRef::Error(_) => "#N/A".into(),
        DataRef::DateTime(time) if time.is_duration() => {
            ((time.as_f64() * 864e5).round() / 1e3).to_string()
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let clock = format!("{hour:02}:{minute:02}:{second:02}");
            let dated = format!("{year}-{month:02}-{day:02} {clock}").replace(" 00:00:00", "");
            if time.as_f64() < 1.0 { clock } else { dated }
        }
        value => Data::from(value.clone()).to_string(),
    }
}

fn workbook_error(cause: impl Display, log: &Log) -> Error {
    log.error(&format!("this is not a readable .xlsx workbook ({cause}). Save it as .xlsx or CSV; unpack a zip archive first."))
}
