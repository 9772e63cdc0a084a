//! GML: nested lists of keys and values, as in `graph [ node [ id 1 ] ]`.

use super::{Document, Edge};
use crate::graph::read::attributes::{parse_numeric, parse_text};
use crate::graph::read::cell::{is_any, parse_direction};
use crate::graph::read::report::clip;
use crate::{Result, limits};
use html_escape::decode_html_entities;
use std::borrow::Cow;

struct Field<'a> {
    key: &'a str,
    text: Cow<'a, str>,
    is_quoted: bool,
}

pub fn read(document: &mut Document) -> Result<()> {
    let mut tokens = Tokens { text: document.text, offset: 0 };
    // The lists that are open, with where each starts, and the fields of the open node or edge.
    let (mut open, mut fields) = (Vec::<(&str, usize)>::new(), Vec::new());
    let mut graphs = 0;
    while let Some(key) = tokens.next() {
        let offset = tokens.offset - key.len();
        let is_in_graph =
            graphs == 1 && open.first().is_some_and(|list| list.0.eq_ignore_ascii_case("graph"));
        if key == "]" {
            let (name, start) = open
                .pop()
                .ok_or_else(|| document.error(offset, "this ] closes nothing. Remove it."))?;
            if is_in_graph && open.len() == 1 {
                add(document, name, start, &fields)?;
                fields.clear();
            }
            continue;
        }
        // Free text may stand around the graph.
        if open.is_empty()
            && !(key.eq_ignore_ascii_case("graph") && tokens.clone().next() == Some("["))
        {
            continue;
        }
        let is_key = !key.starts_with(['"', '[']) && !key.starts_with(|c: char| c.is_ascii_digit());
        let Some(value) = tokens.next().filter(|&value| is_key && value != "]") else {
            let message = format!(
                "expected a key and its value at “{}”. Check the quotation marks and brackets up to here.",
                clip(key)
            );
            return Err(document.error(offset, &message));
        };
        if value == "[" {
            graphs += usize::from(open.is_empty());
            if open.is_empty() && graphs > 1 {
                document.tally(offset, "Ignored {} further graph(s) in the file");
            }
            if open.len() > 1 && ["node", "edge"].contains(&key) {
                let message =
                    format!("this {key} starts inside another list. Add the missing ] before it.");
                return Err(document.error(offset, &message));
            }
            open.push((key, offset));
            document.check_limit(open.len(), limits::NESTING, "levels of nesting")?;
        } else if is_in_graph && open.len() == 2 {
            let quoted = value.strip_prefix('"').map(|rest| rest.trim_suffix('"'));
            let text = quoted.map_or(value.into(), decode_html_entities);
            fields.push(Field { key, text, is_quoted: quoted.is_some() });
            document.check_limit(fields.len(), limits::COLUMNS, "values in a node or edge")?;
        } else if is_in_graph && open.len() == 1 && key.eq_ignore_ascii_case("directed") {
            document.builder.directed = parse_direction(value.trim_matches('"'));
        }
    }
    let Some(&(name, start)) = open.last() else { return Ok(()) };
    let name = clip(name);
    let message =
        format!("the list “{name}” is never closed. The file may be cut short; export it again.");
    Err(document.error(start, &message))
}

fn add(document: &mut Document, kind: &str, offset: usize, fields: &[Field]) -> Result<()> {
    let find = |key| fields.iter().find(|field| field.key.eq_ignore_ascii_case(key));
    let get = |key| find(key).map_or("", |field| &field.text);
    let except = |keys: &'static [&str]| fields.iter().filter(|field| !is_any(field.key, keys));
    if kind.eq_ignore_ascii_case("node") {
        let values = except(&["id"]).map(|field| {
            let name = if field.key.eq_ignore_ascii_case("label") { "label" } else { field.key };
            let value = if field.is_quoted { parse_text } else { parse_numeric };
            (name, value(&field.text))
        });
        document.add_node(offset, get("id"), values.collect())?;
    } else if kind.eq_ignore_ascii_case("edge") {
        let fields: Vec<_> = except(&["id", "source", "target", "directed"])
            .map(|field| (field.key, &*field.text))
            .collect();
        let (endpoints, directed) =
            ([get("source"), get("target")], parse_direction(get("directed")));
        document.add_edge(offset, Edge { id: get("id"), endpoints, directed, fields: &fields })?;
    }
    Ok(())
}

/// Brackets, bare tokens, and strings with their quotation marks.
#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut rest = self.text[self.offset..].trim_start();
        while rest.starts_with('#') {
            rest = rest[rest.find(['\n', '\r'])?..].trim_start();
        }
        let length = match rest.chars().next()? {
            '[' | ']' => Some(1),
            '"' => rest[1..].find('"').map(|end| end + 2),
            _ => rest.find(|c: char| c.is_whitespace() || "[]\"".contains(c)),
        };
        let token = &rest[..length.unwrap_or(rest.len())];
        self.offset = self.text.len() - rest.len() + token.len();
        Some(token)
    }
}
