//! Writes graphs and results as files that R, Python, Gephi and spreadsheets open.

mod cells;
mod graphml;
mod groups;
mod tables;

pub use cells::table_csv;
pub use graphml::graphml;
pub(crate) use graphml::grouped_graphml;
pub(crate) use groups::{GroupNames, Grouping};
pub(crate) use tables::Table;
pub use tables::{block_matrix_csv, memberships_csv};

use super::Value;
pub use super::group_letter;

/// Gives `on_progress` the fraction of `total` that is `done`, now and then.
fn report_progress(done: usize, total: usize, on_progress: &mut dyn FnMut(f64)) {
    if done % 4096 == 4095 {
        on_progress(done as f64 / total as f64);
    }
}

pub(crate) fn text(content: &str) -> Value {
    Value::Text(content.into())
}

/// Goes through text so that 0.1 is written as 0.1, and not as 0.10000000149011612.
pub(crate) fn number(value: f32) -> Value {
    value
        .to_string()
        .parse()
        .ok()
        .filter(|_| value.is_finite())
        .map_or(Value::Missing, Value::Number)
}
