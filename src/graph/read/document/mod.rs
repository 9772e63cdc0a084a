//! Formats with a syntax of their own, and what their readers share.

mod dot;
mod gexf;
mod gml;
mod graphml;
mod json;
mod matrix_market;
mod pajek;
mod sif;
mod ucinet;
mod xml;

use super::builder::{GraphBuilder, Set};
use super::format::Format;
use super::log::format_list;
use super::options::alternatives;
use super::report::{PREVIEW_ROWS, clip};
use super::table::rows::count_line_breaks;
use super::weight::Weight;
use crate::graph::Value;
use crate::{Error, Result, limits};

pub fn read(format: Format, text: &str, builder: &mut GraphBuilder) -> Result<()> {
    let text = &*if format == Format::Json { json::without_nan(text) } else { text.into() };
    let (value, name) = format.names();
    builder.log.report.format = name.into();
    builder.log.report.preview =
        lines(text).take(PREVIEW_ROWS).map(|(_, line)| vec![clip(line)]).collect();
    builder.log.offer("format", "Format", value, alternatives("format"));
    let weight = builder.requested_weight().map(String::from);
    let (edge_fields, relations) = Default::default();
    let mut document = Document { text, builder, edge_fields, weight, relations, copied: 0 };
    match format {
        Format::Gml => gml::read(&mut document),
        Format::Graphml => graphml::read(&mut document),
        Format::Gexf => gexf::read(&mut document),
        Format::Pajek => pajek::read(&mut document),
        Format::MatrixMarket => matrix_market::read(&mut document),
        Format::Sif => sif::read(&mut document),
        Format::Dot => dot::read(&mut document),
        Format::Ucinet => ucinet::read(&mut document),
        _ => json::read(&mut document),
    }?;
    document.offer_relations()?;
    document.offer_weights()
}

/// Lines that are not empty, trimmed, each with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let filled = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    filled.map(move |line| (find_offset(text, line), line))
}

/// The tokens between separators. Quotation marks delimit a token that may contain separators.
fn tokenize(mut rest: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let text = Some(rest.trim_start_matches(is_separator)).filter(|text| !text.is_empty())?;
        let token;
        (token, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => text.split_once(is_separator).unwrap_or((text, "")),
        };
        Some(token)
    })
}

/// Saturates at `usize::MAX`, so that 32-bit and 64-bit builds report the same limit.
fn parse_count(token: &str) -> Option<usize> {
    Some(token.parse::<u64>().ok()?.try_into().unwrap_or(usize::MAX))
}

fn find_offset(text: &str, part: &str) -> usize {
    text.substr_range(part).map_or(0, |range| range.start)
}

fn find_line(text: &str, offset: usize) -> usize {
    count_line_breaks(text.as_bytes(), 0..offset.min(text.len())) + 1
}

fn locate(text: &str, offset: usize) -> String {
    format!("line {}", find_line(text, offset))
}

/// A file being read. Positions are offsets, which become line numbers only when shown.
struct Document<'a, 'b> {
    text: &'a str,
    builder: &'a mut GraphBuilder<'b>,
    /// The names of edge attributes, any of which could be the weight.
    edge_fields: Set<String>,
    /// The one that is: as requested, or else the first that is named like a weight.
    weight: Option<String>,
    /// The kinds of edge that the file tells apart.
    relations: Set<String>,
    /// The bytes of long values so far. A default counts each time that it is used.
    copied: usize,
}

/// An edge as a file gives it.
struct Edge<'a> {
    id: &'a str,
    endpoints: [&'a str; 2],
    directed: Option<bool>,
    fields: &'a [(&'a str, &'a str)],
}

impl<'a> Edge<'a> {
    /// An edge without an id.
    fn new(endpoints: [&'a str; 2], directed: Option<bool>, fields: &'a [(&str, &str)]) -> Self {
        Self { id: "", endpoints, directed, fields }
    }
}

impl Document<'_, '_> {
    fn error(&self, offset: usize, message: &str) -> Error {
        self.builder.log.error_at(find_line(self.text, offset), message)
    }

    fn tally(&mut self, offset: usize, template: &'static str) {
        self.builder.log.tally(template, &|| locate(self.text, offset));
    }

    fn check_limit(&self, count: usize, limit: usize, unit: &str) -> Result<()> {
        self.builder.log.check_limit(count, limit, unit)
    }

    fn add_node(&mut self, offset: usize, id: &str, values: Vec<(&str, Value)>) -> Result<()> {
        if id.trim().is_empty() {
            return Err(self.error(offset, "a node has no id. Give it one, or remove it."));
        }
        self.builder.report_progress(offset, self.text.len());
        let node = self.builder.declare(id.trim(), &|| locate(self.text, offset))?;
        for (_, value) in &values {
            if let Value::Text(text) = value {
                self.count_copy(text)?;
            }
        }
        values
            .into_iter()
            .try_for_each(|(name, value)| self.builder.set(node, name, value).map(drop))
    }

    fn add_edge(&mut self, offset: usize, edge: Edge) -> Result<()> {
        for (name, value) in edge.fields {
            self.count_copy(value)?;
            if !self.edge_fields.contains(*name) && self.edge_fields.len() < 200 {
                self.edge_fields.insert(name.to_string());
            }
        }
        let find = |key: &str| edge.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        if self.weight.is_none() {
            self.weight = ["weight", "value", "strength"]
                .into_iter()
                .find_map(find)
                .map(|field| field.0.into());
        }
        let field = self.weight.as_deref().and_then(find);
        let weight = field.map_or(Weight::ONE, |field| Weight::parse(field.1.trim()));
        let location = || match edge.id {
            "" => locate(self.text, offset),
            id => format!("edge {}, line {}", clip(id), find_line(self.text, offset)),
        };
        self.builder.report_progress(offset, self.text.len());
        self.builder.add_edge(edge.endpoints.map(str::trim), weight, edge.directed, &location)
    }

    fn count_copy(&mut self, value: &str) -> Result<()> {
        self.copied += value.len().saturating_sub(32);
        let beyond_file = self.copied.saturating_sub(self.text.len());
        let unit = "bytes of default values, counted for each node and edge";
        self.check_limit(beyond_file, limits::DEFAULT_BYTES, unit)
    }

    /// For formats whose attributes have no types.
    fn infer_numbers(&mut self) {
        let names = Vec::from_iter(self.builder.attributes.columns.keys().cloned());
        for name in names.iter().filter(|name| *name != "label") {
            self.builder.attributes.infer_numbers(name, &mut self.builder.log);
        }
    }

    /// Whether edges of this kind are to be read.
    fn selects_relation(&mut self, name: &str) -> bool {
        if !self.relations.contains(name) {
            self.relations.insert(name.into());
        }
        let requested = self.builder.options.relation.as_deref().unwrap_or("");
        requested.is_empty() || requested.eq_ignore_ascii_case(name)
    }

    fn offer_relations(&mut self) -> Result<()> {
        let (names, log) = (Vec::from_iter(self.relations.drain(..)), &mut self.builder.log);
        let chosen = log.find("relation", self.builder.options.relation.as_deref(), &names)?;
        if names.len() > 1 {
            let value = chosen.map_or("", |index| &names[index]);
            log.offer_names("relation", "Relation", value, &names, Some("All, merged"));
            if chosen.is_none() {
                let names = format_list(&names);
                log.warn(format!("Merged the relations {names}. One can be chosen."));
            }
        }
        Ok(())
    }

    fn offer_weights(self) -> Result<()> {
        let fields = Vec::from_iter(self.edge_fields);
        let requested = self.builder.requested_weight();
        let log = &mut self.builder.log;
        log.find("weight", requested, &fields)?;
        if !fields.is_empty() {
            let weight = self.weight.as_deref().unwrap_or("");
            log.offer_names("weight", "Weight (0 is no edge)", weight, &fields, Some("None"));
        }
        Ok(())
    }

    /// Whether to keep a node that holds a nested graph. If not, an edge can still bring it back.
    fn keeps_group(&mut self, offset: usize) -> bool {
        let keep = self.builder.options.group_nodes.unwrap_or(true);
        let template = match keep {
            true => "Flattened {} nested graph(s), keeping the node that holds each",
            false => "Flattened {} nested graph(s), leaving out the node that holds each",
        };
        self.tally(offset, template);
        self.builder.log.flag("groupNodes", "Keep nodes that hold a nested graph", keep)
    }
}
