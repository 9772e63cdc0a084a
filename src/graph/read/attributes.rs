//! Columns of node values, as they are collected.

use super::cell::{is_missing, is_number};
use super::log::Log;
use crate::graph::Value;
use crate::{Result, limits};
use indexmap::IndexMap;
use std::mem::{replace, take};

#[derive(Default)]
pub struct Attributes {
    /// A column stops at the last node that has a value.
    pub columns: IndexMap<String, Vec<Value>>,
    /// For each node, the LINQS word columns that are not zero.
    pub words: Vec<Vec<(u32, f32)>>,
    /// The number of LINQS word columns.
    pub vocabulary: usize,
    /// For each column, the nodes whose cell says NA or the like, and what it says.
    deferred: IndexMap<String, Vec<(u32, Box<str>)>>,
}

impl Attributes {
    /// Sets a value, and gives the one that it replaces.
    pub fn set(&mut self, node: u32, name: &str, value: Value, log: &Log) -> Result<Value> {
        if value == Value::Missing {
            return Ok(value);
        }
        if let Value::Text(text) = &value {
            log.check_limit(text.len(), limits::ROW_BYTES, "bytes in a value")?;
        }
        let index = match self.columns.get_index_of(name) {
            Some(index) => index,
            None => self.columns.insert_full(name.into(), Vec::new()).0,
        };
        let node_count = self.columns[index].len().max(node as usize + 1);
        self.check_size(node_count, log)?;
        self.columns[index].resize(node_count, Value::Missing);
        Ok(replace(&mut self.columns[index][node as usize], value))
    }

    /// Holds back a cell that may be a missing value or a name.
    pub fn defer(&mut self, node: u32, name: &str, cell: &str) {
        self.deferred.entry(name.into()).or_default().push((node, cell.into()));
    }

    /// Among text, NA is a name if the user says so, or if the rest are codes such as EU and AS.
    pub fn restore_names(&mut self, keep: Option<bool>, log: &mut Log) -> Result<()> {
        for (name, cells) in take(&mut self.deferred) {
            let Some(column) = self.columns.get(&name) else { continue };
            let texts = column
                .iter()
                .filter_map(|value| if let Value::Text(text) = value { Some(text) } else { None });
            if texts.clone().next().is_none() {
                continue;
            }
            let is_code =
                |text: &str| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_uppercase());
            let are_codes = texts.clone().all(|text| is_code(text))
                && cells.iter().all(|cell| is_code(&cell.1));
            let keep = keep.unwrap_or(are_codes);
            log.flag("keepNa", "NA and NULL are names", keep);
            let (treatment, cell) = (if keep { "a name" } else { "a missing value" }, &cells[0].1);
            let template = format!("Took “{cell}” in “{name}” as {treatment}, for {{}} node(s)");
            log.count(&template, cells.len());
            for (node, cell) in cells.into_iter().filter(|_| keep) {
                self.set(node, &name, Value::Text(cell.into()), log)?;
            }
        }
        Ok(())
    }

    pub fn check_size(&self, node_count: usize, log: &Log) -> Result<()> {
        let cell_count = self.columns.len().saturating_mul(node_count);
        log.check_limit(cell_count, limits::CELLS, "attribute values")
    }

    /// Makes numbers of a column of text, if all of it is numbers written in one style.
    pub fn infer_numbers(&mut self, name: &str, log: &mut Log) {
        let Some(column) = self.columns.get_mut(name) else { return };
        let parse = |[point, group]: [char; 2]| -> Option<Vec<Value>> {
            let parse_value = |value: &Value| match value {
                Value::Text(text) => parse_localized(text, point, group).map(Value::Number),
                _ => Some(value.clone()),
            };
            column.iter().map(parse_value).collect()
        };
        // A lone "1,234" fits a decimal comma as well as a thousands comma.
        let unambiguous = || match (parse(['.', ',']), parse([',', '.'])) {
            (Some(_), Some(_)) => None,
            (english, continental) => english.or(continental),
        };
        if let Some(numbers) = parse(['.', ' ']).or_else(unambiguous) {
            *column = numbers;
            return;
        }
        let is_like_number = |value: &&Value| matches!(value, Value::Text(text) if is_number(text));
        if 2 * column.iter().filter(is_like_number).count() > column.len() {
            log.note(format!("The attribute “{name}” is kept as text, since not all of its values are plainly numbers."));
        }
    }

    /// Full columns, with the nodes in their final order.
    pub fn reorder(mut self, order: &[usize], log: &Log) -> Result<Self> {
        self.check_size(order.len(), log)?;
        for column in self.columns.values_mut() {
            column.resize(order.len(), Value::Missing);
            *column =
                order.iter().map(|&node| replace(&mut column[node], Value::Missing)).collect();
        }
        self.words.resize(order.len(), Vec::new());
        self.words = order.iter().map(|&node| take(&mut self.words[node])).collect();
        Ok(self)
    }
}

/// A number with the given decimal point, and thousands set off by `group` or a blank. "007" is a code.
fn parse_localized(text: &str, point: char, group: char) -> Option<f64> {
    let is_mark = |c: char| c == group || c.is_whitespace();
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let is_code = matches!(whole.as_bytes(), [b'0', _, ..]) && !whole.contains(['e', 'E']);
    let is_grouped =
        whole.split(is_mark).skip(1).all(|digits| digits.len() == 3) && !fraction.contains(is_mark);
    parse_finite(&text.replace(is_mark, "").replace(point, ".")).filter(|_| is_grouped && !is_code)
}

/// A number that a float holds without losing digits of a long code.
pub fn parse_finite(text: &str) -> Option<f64> {
    let is_long_code = text.len() > 15 && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|number: &f64| number.is_finite() && !is_long_code)
}

/// A value that the file marks as text.
pub fn parse_text(text: &str) -> Value {
    match text.trim() {
        "" => Value::Missing,
        text => Value::Text(text.into()),
    }
}

/// A value that should be a number, and stays text if it is not.
pub fn parse_numeric(text: &str) -> Value {
    match parse_finite(text.trim()) {
        Some(number) => Value::Number(number),
        None if is_missing(text.trim()) || text.eq_ignore_ascii_case("nan") => Value::Missing,
        None => parse_text(text),
    }
}
