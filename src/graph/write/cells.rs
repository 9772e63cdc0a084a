//! Rows as CSV, in which text stays text.

use crate::graph::Value;
use crate::{Error, Result};
use csv::{QuoteStyle, WriterBuilder};

/// Where a spreadsheet that is not set to commas alone may begin a cell, quotes or no quotes.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// Any table. Text that a spreadsheet would run as a formula gets an apostrophe in front.
pub fn table_csv(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<Value>>,
) -> Result<String> {
    let failed = |error: &dyn std::fmt::Display| {
        Error::Input(format!(
            "The table cannot be written ({error}). Give each row one value a column."
        ))
    };
    // The writer would leave semicolons and tabs unquoted.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(Vec::new());
    let header = header.iter().map(|name| Value::Text(name.as_ref().into())).collect();
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row.into_iter().map(cell)).map_err(|error| failed(&error))?;
    }
    let bytes = writer.into_inner().map_err(|error| failed(&error))?;
    let text = String::from_utf8_lossy(&bytes);
    // Without a byte order mark, Excel garbles accents.
    Ok(format!("{}{text}", if text.is_ascii() { "" } else { "\u{feff}" }))
}

fn cell(value: Value) -> String {
    match value {
        Value::Missing => String::new(),
        // pandas reads only 17 digits, and counts leading zeros among them.
        Value::Number(number) if number != 0.0 && number.abs() < 1e-6 => format!("{number:e}"),
        Value::Number(number) => number.to_string(),
        Value::Text(text) if text.parse().is_ok_and(f64::is_finite) => text,
        Value::Text(text) => quoted(text.split_inclusive(BREAKS).map(disarmed).collect()),
    }
}

/// Looks past apostrophes, so that taking one off again always restores the text.
fn disarmed(piece: &str) -> String {
    let bare = piece.trim_start_matches(|c: char| matches!(c, '\'' | '"') || c.is_whitespace());
    format!("{}{piece}", if bare.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

fn quoted(text: String) -> String {
    let is_plain = !text.contains(BREAKS) && !text.contains([',', '"']);
    if is_plain { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}
