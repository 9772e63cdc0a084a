//! What a column's sampled values look like.

use crate::graph::read::builder::Set;
use crate::graph::read::cell::{WEIGHT_NAMES, is_keyword, is_number, key};
use crate::graph::read::table::names::{ITEM_HEADINGS, QUANTITY_HEADINGS, mentions};
use crate::graph::read::table::{Table, sample::values};

pub struct Column<'a> {
    pub names: Set<&'a str>,
    pub is_numeric: bool,
    pub is_sorted: bool,
    pub max_value: f64,
    /// Times, years or row numbers, if its numbers look like those. Ids can too.
    pub meaning: Option<&'static str>,
    /// Dates, fractions, arrows, or numbers that are headed as a quantity: anything but names.
    pub is_data: bool,
    /// Whether it holds numbers that are headed as the start or end of a time span.
    pub is_span: bool,
    pub is_item: bool,
    /// Whether it is headed as an id, and its numbers rise from row to row.
    pub is_row_number: bool,
}

impl<'a> Column<'a> {
    pub fn new(table: &'a Table, index: usize) -> Self {
        let cells = Vec::from_iter(values(table.body(), index));
        let mostly = |test: fn(&&&str) -> bool| 2 * cells.iter().filter(test).count() > cells.len();
        let numbers = cells.iter().map(|cell| cell.replace(',', ".").parse().ok());
        let numbers: Vec<f64> = numbers.collect::<Option<_>>().unwrap_or_default();
        let heading = if table.has_header { table.heading(index) } else { "" };
        let is_id = mentions(heading, "id index edge row no unnamed");
        let is_quantity = mentions(heading, QUANTITY_HEADINGS) && !mentions(heading, "id")
            || is_keyword(&key(heading), WEIGHT_NAMES)
            || index == 0 && table.has_index;
        let is_data = is_quantity && mostly(|cell| cell.starts_with(char::is_numeric))
            || cells.is_empty()
            || mostly(|cell| key(cell).is_empty() || is_date(cell))
            || numbers.iter().any(|number| number.fract().abs() > 0.0) && !cells[0].contains(',');
        Self {
            is_numeric: mostly(|cell| is_number(cell)),
            is_sorted: !numbers.is_empty() && numbers.is_sorted(),
            max_value: numbers.iter().copied().fold(0.0, f64::max),
            meaning: infer_meaning(&numbers),
            is_data,
            is_span: !numbers.is_empty()
                && mentions(heading, "start begin since t end finish stop"),
            is_row_number: numbers.is_sorted_by(|a, b| a < b) && !numbers.is_empty() && is_id,
            is_item: mentions(heading, ITEM_HEADINGS),
            names: cells.into_iter().collect(),
        }
    }
}

fn is_date(cell: &str) -> bool {
    (cell.len() > 7 && cell.matches(['-', '/']).count() > 1 || cell.len() > 3 && cell.contains(':'))
        && cell.bytes().all(|byte| byte.is_ascii_digit() || b"-/:. TZ+APM".contains(&byte))
}

fn infer_meaning(numbers: &[f64]) -> Option<&'static str> {
    let (first, last, is_long) = (*numbers.first()?, *numbers.last()?, numbers.len() > 5);
    let within = |low, high| numbers.iter().all(|number| (low..high).contains(number));
    let steps_by = |step: f64| numbers.iter().all(|number| (number - first) % step == 0.0);
    // Seconds, milliseconds and so on since 1970, from 1985 to 2049.
    let is_clock = [1.0, 1e3, 1e6, 1e9].iter().any(|unit| within(4.8e8 * unit, 2.5e9 * unit));
    let is_ticking = is_long && first < last && numbers.is_sorted() && steps_by(10.0);
    let counts_up = first <= 1.0 && is_long && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
    let is_time = is_clock || is_ticking || steps_by(1.0) && within(1900e4, 2100e4);
    let is_year = steps_by(1.0) && within(1800.0, 2100.0);
    let kinds = [(is_year, "years"), (counts_up, "row numbers"), (is_time, "times")];
    kinds.iter().find(|kind| kind.0).map(|kind| kind.1)
}
