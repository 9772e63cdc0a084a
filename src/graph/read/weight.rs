//! What a piece of text means as a weight.

use super::cell::is_any;

/// A positive number as read with a decimal point and with a decimal comma. An invalid value
/// is NaN. Only the whole column can tell which is meant.
pub type DecimalValues = [f32; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Zero,
    Positive(DecimalValues),
    Negative,
    Unknown,
}

impl Weight {
    pub const ONE: Self = Self::Positive([1.0; 2]);

    /// Reads a number, or a mark such as TRUE.
    pub fn parse(text: &str) -> Self {
        if is_any(text, &["true", "yes"]) {
            return Self::ONE;
        }
        if is_any(text, &["false", "no"]) {
            return Self::Zero;
        }
        // The parser would take the names "Inf" and "Nan".
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Self::Unknown;
        }
        Self::from_values([['.', ','], [',', '.']].map(|marks| parse_localized(text, marks)))
    }

    pub fn from_values(values: [Option<f64>; 2]) -> Self {
        match values[0].or(values[1]) {
            None => Self::Unknown,
            Some(0.0) => Self::Zero,
            Some(..0.0) => Self::Negative,
            Some(_) => Self::Positive(values.map(|value| {
                (value.unwrap_or(f64::NAN) as f32).clamp(f32::MIN_POSITIVE, f32::MAX)
            })),
        }
    }

    /// Whether it may be 0 or 1.
    pub fn is_binary(self) -> bool {
        self == Self::Zero || matches!(self, Self::Positive(values) if values.contains(&1.0))
    }
}

/// A number with the given decimal mark, and thousands set off by `group`, a blank or an apostrophe.
fn parse_localized(text: &str, [point, group]: [char; 2]) -> Option<f64> {
    if let Some(number) = text.parse().ok().filter(|_| !text.contains(group)) {
        return Some(number);
    }
    let unit = if text.ends_with('%') { 0.01 } else { 1.0 };
    let text = text.replace('−', "-").replace(['$', '€', '£', '¥'], "");
    let text = text.trim_end_matches('%').trim();
    let is_mark = |c: char| c == group || c.is_whitespace() || "'’".contains(c);
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let parts = Vec::from_iter(whole.trim_start_matches(['+', '-']).split(is_mark));
    let is_grouped = match &parts[..] {
        [first, middle @ .., last] => {
            // India groups by twos above the thousands.
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|digits| (2..=3).contains(&digits.len()))
                && last.len() == 3
                && last.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => true,
    };
    let number: f64 = text.replace(is_mark, "").replace(point, ".").parse().ok()?;
    (is_grouped && !fraction.contains(is_mark)).then_some(number * unit)
}

/// Whether a number such as 1,234 has two values.
pub fn is_ambiguous([point, comma]: DecimalValues) -> bool {
    (point - comma).abs() > 0.0
}

/// A cell of a weight column, where a duration such as 1:30:00 is a number of seconds.
pub fn parse_column_weight(cell: &str) -> Weight {
    if !cell.contains(':') {
        return Weight::parse(cell);
    }
    let add_part =
        |total: f64, part: &str| Some(60.0 * total + f64::from(part.parse::<u32>().ok()?));
    Weight::from_values([cell.split(':').try_fold(0.0, add_part); 2])
}

/// A cell of a matrix, where people also leave gaps and make crosses.
pub fn parse_cell_weight(cell: &str) -> Weight {
    match cell {
        "" | "-" | "." | "0" => Weight::Zero,
        "x" | "X" | "1" => Weight::ONE,
        _ => Weight::parse(cell),
    }
}
