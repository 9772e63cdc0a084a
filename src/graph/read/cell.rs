//! What a piece of text stands for.

use std::borrow::Cow;

/// A name with its no-break spaces as spaces, since the two look the same.
pub fn normalize_spaces(name: &str) -> Cow<'_, str> {
    const BLANKS: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    if name.is_ascii() { name.into() } else { name.replace(BLANKS, " ").into() }
}

/// Reads a number in any locale, well enough to tell it from text.
fn parse_number(text: &str) -> Option<f64> {
    // The parser would take the names "Inf" and "Nan".
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    text.parse().ok().or_else(|| {
        let mark = if text.matches(['.', ',']).count() > 1 { "" } else { "." };
        text.trim_end_matches(['%', ' ']).replace(['.', ','], mark).replace('−', "-").parse().ok()
    })
}

pub fn is_number(text: &str) -> bool {
    parse_number(text).is_some()
}

/// Empty, or how R, pandas, SQL or a spreadsheet writes a missing value. "Na" and "Nan" are names.
pub fn is_missing(text: &str) -> bool {
    matches!(
        text,
        "" | "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NaN" | "nan" | "NULL" | "null" | "\\N"
    ) || matches!(text, "#DIV/0!" | "#NAME?" | "#NUM!" | "#REF!" | "#VALUE!")
}

/// Whether a label marks the sums that a spreadsheet adds to a table.
pub fn is_total(label: &str) -> bool {
    let totals = ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal"];
    totals.contains(&key(label).as_str())
}

pub fn is_text(text: &str) -> bool {
    !is_missing(text) && !is_number(text)
}

/// Whether `text` is one of `keywords`, in any letter case.
pub fn is_any(text: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|token| text.eq_ignore_ascii_case(token))
}

/// As `is_any`, for a long list of `keywords` that are separated by spaces.
pub fn is_keyword(text: &str, keywords: &str) -> bool {
    keywords.split(' ').any(|keyword| text.eq_ignore_ascii_case(keyword))
}

/// A name without case, blanks or punctuation, for comparing with keywords.
pub fn key(name: &str) -> String {
    let kept = name.chars().filter(|c| !c.is_ascii() || c.is_ascii_alphanumeric());
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

/// The words in the first 100 characters of a name such as "Start time" or "startTime".
pub fn split_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars().take(100) {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// The position of the name that matches the earliest of the space-separated `keywords`.
pub fn find_keyword(names: &[String], keywords: &str) -> Option<usize> {
    let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
    keywords.split(' ').find_map(|token| keys.iter().position(|key| key == token))
}

/// Names for a weight, likeliest first.
pub const WEIGHT_NAMES: &str = "weight weights edgeweight value w count freq frequency strength \
    combinedscore n poids peso gewicht";

/// Whether a token such as "Undirected" or "true" says that an edge is directed.
pub fn parse_direction(token: &str) -> Option<bool> {
    if is_any(token, &["directed", "true", "1"]) {
        return Some(true);
    }
    if token.is_empty() || is_any(token, &["undirected", "mutual", "false", "0"]) {
        return (!token.is_empty()).then_some(false);
    }
    // Gephi writes these words in the language of its menus.
    let stems = "orienté oriente\u{301} orientad orientat orientovan dirigid dirigé direcionad dirett \
        gericht skierowan irányított ориентир направлен орієнтован 有向 방향성";
    let token = token.to_lowercase();
    let prefix = stems.split(' ').find_map(|stem| {
        token
            .split_once(stem)
            .filter(|(_, ending)| ending.chars().count() < 8 && !ending.contains(' '))
    });
    match prefix.map(|(prefix, _)| prefix.trim_end_matches([' ', '-'])) {
        Some("") => Some(true),
        Some("non" | "no" | "não" | "un" | "on" | "ne" | "nie" | "nem" | "in" | "не" | "비") => {
            Some(false)
        }
        _ => (token.starts_with("无向") || token.starts_with("無向") || token == "yönsüz")
            .then_some(false)
            .or((token == "yönlü").then_some(true)),
    }
}

/// A label without what R does to column names: "Ann Lee" becomes "Ann.Lee", and "1" "X1" or "V1".
pub fn label_key(label: &str) -> String {
    let number = label
        .strip_prefix(['X', 'V'])
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    key(number.unwrap_or(label))
}

/// Whether any extension matches, so that `cora.cites.gz` is a `cites` file.
pub fn has_extension(name: &str, extension: &str) -> bool {
    name.split('.').skip(1).any(|part| part.eq_ignore_ascii_case(extension))
}
