//! The formats, and telling documents from tables by their content.

use super::report::Alternative;
use super::{cell::has_extension, foreign};
use crate::{Error, Result};
use Format::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    EdgeList,
    AdjacencyList,
    Matrix,
    TwoModeMatrix,
    NodeTable,
    Gml,
    Graphml,
    Gexf,
    Pajek,
    MatrixMarket,
    Json,
    Sif,
    Dot,
    Ucinet,
}

pub const TABLES: [Format; 5] = [EdgeList, AdjacencyList, Matrix, TwoModeMatrix, NodeTable];
const DOCUMENTS: [Format; 9] = [Gml, Graphml, Gexf, Pajek, MatrixMarket, Json, Sif, Dot, Ucinet];

pub fn all() -> impl Iterator<Item = Format> {
    TABLES.into_iter().chain(DOCUMENTS)
}

impl Format {
    /// The value of the `format` option, and the name that people use.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            EdgeList => ("edge-list", "Edge list"),
            AdjacencyList => ("adjacency-list", "Adjacency list"),
            Matrix => ("matrix", "Adjacency matrix"),
            TwoModeMatrix => ("two-mode-matrix", "Two-mode matrix"),
            NodeTable => ("node-table", "Node table"),
            Gml => ("gml", "GML"),
            Graphml => ("graphml", "GraphML"),
            Gexf => ("gexf", "GEXF"),
            Pajek => ("pajek", "Pajek"),
            MatrixMarket => ("matrix-market", "Matrix Market"),
            Json => ("json", "Node-link JSON"),
            Sif => ("sif", "SIF"),
            Dot => ("dot", "Graphviz DOT"),
            Ucinet => ("dl", "UCINET DL"),
        }
    }

    pub fn alternative(self) -> Alternative {
        Alternative::new(self.names().0, self.names().1)
    }
}

/// The format that the user asked for.
pub fn parse_name(name: Option<&str>) -> Result<Option<Format>> {
    let Some(name) = name else { return Ok(None) };
    let matched = all().find(|format| format.names().0.eq_ignore_ascii_case(name));
    let known = Vec::from_iter(all().map(|format| format.names().0)).join(", ");
    let message = format!("There is no format “{name}”. Choose from {known}.");
    matched.map(Some).ok_or(Error::setting("format", message))
}

/// The format of a file with a syntax of its own, or `None` for a table.
pub fn detect_document(name: &str, text: &str, format: Option<&str>) -> Result<Option<Format>> {
    if let Some(format) = parse_name(format)? {
        return Ok(DOCUMENTS.contains(&format).then_some(format));
    }
    let head: String =
        text.trim_start().chars().take(1 << 16).map(|c| c.to_ascii_lowercase()).collect();
    let lines = || {
        head.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with(['#', '%', '/']))
    };
    let packed: String = lines().flat_map(|line| line.split_whitespace()).collect();
    let starts = |text: &str, starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    let has_line = |prefixes: &[&str]| lines().any(|line| starts(line, prefixes));
    let has_tag = |tag: &str| {
        head.starts_with('<')
            && ["<", ":"].iter().any(|start| head.contains(&format!("{start}{tag}")))
    };
    // A comment in DOT may span lines.
    let code = if head.starts_with("/*") {
        head.split_once("*/").map_or("", |parts| parts.1)
    } else {
        &head
    };
    let opening = code.lines().map(str::trim).filter(|line| !line.starts_with(['#', '/']));
    let opening = Vec::from_iter(opening.take(20)).join(" ");
    let opening = opening
        .split_once('{')
        .map(|(before, _)| before.trim().trim_start_matches("strict").trim_start());
    let title =
        opening.and_then(|head| head.strip_prefix("digraph").or(head.strip_prefix("graph")));
    let is_dot = title.is_some_and(|title| {
        title.trim().starts_with('"') || !title.trim().contains([' ', ',', ';', '\t', '['])
    });
    Ok(Some(if has_tag("graphml") {
        Graphml
    } else if has_tag("gexf") {
        Gexf
    } else if starts(&packed, &["{\"", "{'", "{}", "[{", "[[", "[]"]) {
        Json
    } else if head.contains("%matrixmarket") || has_extension(name, "mtx") {
        MatrixMarket
    } else if has_line(&["*vertices", "*arcs", "*edges"]) {
        Pajek
    } else if is_dot || has_extension(name, "gv") || name.ends_with(".dot") {
        Dot
    } else if packed.starts_with("graph[")
        || (packed.contains("graph[") && packed.contains("node["))
    {
        Gml
    } else if starts(&packed.replace(',', ""), &["dln=", "dlnr=", "dlnc=", "dlnm=", "dlformat="])
        || head.starts_with("dl") && has_line(&["data:"])
    {
        Ucinet
    } else if has_extension(name, "sif") {
        Sif
    } else {
        foreign::check_text(name, text, &head, &packed)?;
        return Ok(None);
    }))
}
