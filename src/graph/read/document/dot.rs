//! Graphviz DOT. Subgraphs are flattened, and a node's innermost cluster becomes an attribute.

use super::{Document, Edge, find_offset};
use crate::graph::Pair;
use crate::graph::read::attributes::parse_text;
use crate::graph::read::builder::Set;
use crate::graph::read::cell::{is_any, is_keyword};
use crate::graph::read::report::clip;
use crate::{Error, Result, limits};
use indexmap::IndexMap;

type Fields = Vec<(String, String)>;

struct Parser<'a, 'b, 'c> {
    document: &'c mut Document<'a, 'b>,
    rest: &'a str,
    /// In a strict graph, each pair's offset, orientation and fields, which later statements update.
    strict_edges: Option<IndexMap<Pair, (usize, Pair, Fields)>>,
    /// The nodes that have a cluster.
    clustered: Set<u32>,
}

/// What `node [...]` and `edge [...]` set for the rest of a graph or subgraph.
#[derive(Clone, Default)]
struct Defaults {
    node: Fields,
    edge: Fields,
    depth: usize,
}

pub fn read(document: &mut Document) -> Result<()> {
    let mut parser =
        Parser { rest: document.text, document, strict_edges: None, clustered: Set::default() };
    parser.strict_edges = parser.take("strict").then(IndexMap::new);
    let directed = parser.take("digraph");
    if !directed && !parser.take("graph") {
        return Err(parser.expected("“graph” or “digraph”"));
    }
    parser.document.builder.directed = Some(directed);
    if parser.peek() != "{" {
        parser.name()?;
    }
    parser.block(Defaults::default())?;
    for (offset, pair, fields) in parser.strict_edges.take().unwrap_or_default().into_values() {
        add_edge(parser.document, offset, pair, &fields)?;
    }
    if !parser.peek().is_empty() {
        parser.document.tally(parser.offset(), "Ignored {} further graph(s) in the file");
    }
    document.infer_numbers();
    Ok(())
}

fn add_edge(document: &mut Document, offset: usize, mut pair: Pair, fields: &Fields) -> Result<()> {
    let mut fields = Vec::from_iter(fields.iter().map(|(name, value)| (&**name, &**value)));
    for field in fields.iter_mut().filter(|field| field.0 == "weight" && field.1.parse() == Ok(0.0))
    {
        field.1 = "1";
        document.tally(offset, "Gave weight 1 to {} edge(s) with the layout hint weight=0");
    }
    let arrow = fields.iter().find(|field| field.0 == "dir").map_or("", |field| field.1);
    if is_any(arrow, &["back"]) {
        pair.reverse();
    }
    let directed = (!arrow.is_empty()).then(|| !is_any(arrow, &["both", "none"]));
    let [from, to] = pair.map(|node| document.builder.ids[node as usize].clone());
    document.add_edge(offset, Edge::new([&from, &to], directed, &fields))
}

fn update_fields(fields: &mut Fields, updates: &[(String, String)]) {
    fields.retain(|field| updates.iter().all(|update| update.0 != field.0));
    fields.extend_from_slice(updates);
}

impl<'a> Parser<'a, '_, '_> {
    fn offset(&self) -> usize {
        find_offset(self.document.text, self.rest)
    }

    /// The next token, or "" at the end. An unclosed string runs to the end.
    fn peek(&mut self) -> &'a str {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => break,
            };
            self.rest =
                self.rest.split_once(end).map_or(&self.rest[self.rest.len()..], |parts| parts.1);
        }
        let rest = self.rest;
        let is_name_char = |c: char| {
            c.is_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace()
        };
        let (mut depth, mut is_escaped) = (0, false);
        let length = match rest.as_bytes() {
            [] => Some(0),
            [b'-', b'>' | b'-', ..] => Some(2),
            [b'"', ..] => rest[1..]
                .find(|c| {
                    let is_end = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                })
                .map(|end| end + 2),
            [b'<', ..] => rest
                .find(|c| {
                    depth += i32::from(c == '<') - i32::from(c == '>');
                    depth == 0
                })
                .map(|end| end + 1),
            [b'-', ..] => rest[1..].find(|c| !is_name_char(c)).map(|end| end + 1),
            _ => rest.find(|c| !is_name_char(c)).map(|end| end.max(1)),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek().eq_ignore_ascii_case(token);
        if is_next {
            self.rest = &self.rest[token.len()..];
        }
        is_next
    }

    fn expected(&mut self, what: &str) -> Error {
        let actual = match self.peek() {
            "" => "the end of the file".into(),
            token => format!("“{}”", clip(token)),
        };
        let message = format!(
            "expected {what} in this DOT file, but found {actual}. Mend it, or export the file again."
        );
        self.document.error(self.offset(), &message)
    }

    fn name(&mut self) -> Result<String> {
        let mut name = String::new();
        loop {
            let token = self.peek();
            if token.len() < 2 && !token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
                || ["->", "--"].contains(&token)
            {
                return Err(self.expected("a name"));
            }
            self.rest = &self.rest[token.len()..];
            let inner = token.strip_circumfix(['"', '<'], ['"', '>']).unwrap_or(token);
            name += &inner.replace("\\\"", "\"").replace("\\\n", "").replace("\\\r\n", "");
            if !self.take("+") {
                return Ok(name);
            }
        }
    }

    /// Adds any `[name=value]` lists to `fields`, where they replace those of the same name.
    fn fields(&mut self, mut fields: Fields) -> Result<Fields> {
        while self.take("[") {
            while !self.take("]") {
                let name = self.name()?;
                let value = if self.take("=") { self.name()? } else { "true".into() };
                update_fields(&mut fields, &[(name, value)]);
                self.document.check_limit(fields.len(), 200, "attributes of a node or edge")?;
                _ = self.take(",") || self.take(";");
            }
        }
        Ok(fields)
    }

    /// Reads statements in braces, and gives the nodes that they name.
    fn block(&mut self, mut defaults: Defaults) -> Result<Set<u32>> {
        defaults.depth += 1;
        self.document.check_limit(defaults.depth, limits::NESTING, "levels of nesting")?;
        if !self.take("{") {
            return Err(self.expected("{"));
        }
        let mut nodes = Set::default();
        while !self.take("}") {
            if self.take("node") {
                defaults.node = self.fields(defaults.node)?;
            } else if self.take("edge") {
                defaults.edge = self.fields(defaults.edge)?;
            } else if self.take("graph") {
                self.fields(Vec::new())?;
            } else if !self.take(";") {
                nodes.extend(self.statement(&defaults)?);
            }
        }
        Ok(nodes)
    }

    fn statement(&mut self, defaults: &Defaults) -> Result<Vec<u32>> {
        let offset = self.offset();
        let mut chain = vec![self.nodes(defaults)?];
        while self.take("->") || self.take("--") {
            chain.push(self.nodes(defaults)?);
        }
        if let [nodes] = &chain[..] {
            let fields = self.fields(Vec::new())?;
            nodes.iter().try_for_each(|&node| self.describe(node, &fields))?;
            return Ok(chain.concat());
        }
        let (explicit, mut fields) = (self.fields(Vec::new())?, defaults.edge.clone());
        update_fields(&mut fields, &explicit);
        for [sources, targets] in chain.array_windows() {
            let edge_count = sources.len().saturating_mul(targets.len());
            self.document.check_limit(edge_count, limits::EDGES, "edges")?;
            for pair in sources.iter().flat_map(|&from| targets.iter().map(move |&to| [from, to])) {
                let Some(edges) = &mut self.strict_edges else {
                    add_edge(self.document, offset, pair, &fields)?;
                    continue;
                };
                let is_ordered = self.document.builder.directed == Some(true) || pair[0] < pair[1];
                let key = if is_ordered { pair } else { [pair[1], pair[0]] };
                let edge = edges.entry(key).or_insert_with(|| (offset, pair, fields.clone()));
                update_fields(&mut edge.2, &explicit);
                fields.iter().try_for_each(|field| self.document.count_copy(&field.1))?;
                self.document.check_limit(edges.len(), limits::EDGES, "edges")?;
            }
        }
        Ok(chain.concat())
    }

    /// One endpoint of an edge: nodes, or a subgraph. A setting such as `rankdir=LR` gives none.
    fn nodes(&mut self, defaults: &Defaults) -> Result<Vec<u32>> {
        if self.take("subgraph") || self.peek() == "{" {
            let name = if self.peek() == "{" { String::new() } else { self.name()? };
            let nodes = Vec::from_iter(self.block(defaults.clone())?);
            if name.starts_with("cluster") {
                let fields = vec![("cluster".into(), name)];
                // An inner cluster closes before the one that contains it.
                for &node in &nodes {
                    if self.clustered.insert(node) {
                        self.describe(node, &fields)?;
                    }
                }
            }
            return Ok(nodes);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.take(",") {
            let id = self.name()?;
            if self.take("=") {
                return self.name().map(|_| nodes);
            }
            while self.take(":") {
                self.name()?;
            }
            let known = self.document.builder.ids.len();
            let node = self.document.builder.add_node(id.trim())?;
            if node as usize == known {
                self.document.add_node(self.offset(), &id, Vec::new())?;
                self.describe(node, &defaults.node)?;
            }
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn describe(&mut self, node: u32, fields: &Fields) -> Result<()> {
        const DRAWING: &str = "pos width height shape style fontname fontsize fontcolor penwidth";
        // \N stands for the node's id.
        for (name, value) in
            fields.iter().filter(|(name, value)| !is_keyword(name, DRAWING) && value != "\\N")
        {
            self.document.count_copy(value)?;
            self.document.builder.set(node, name, parse_text(value))?;
        }
        Ok(())
    }
}
