//! Pajek: numbered vertices, then sections of edges, arcs, lists or a matrix.

use super::{Document, Edge, lines, parse_count, tokenize};
use crate::graph::Value;
use crate::graph::read::attributes::{parse_numeric, parse_text};
use crate::graph::read::cell::{is_keyword, is_number};
use crate::graph::read::report::clip;
use crate::graph::read::weight::Weight;
use crate::{Result, limits};
use html_escape::decode_html_entities;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Skipped,
    Vertices,
    /// An edge a line, and whether the edges are directed.
    Pairs(Option<bool>),
    Lists(Option<bool>),
    Matrix,
    /// A partition or vector: one value a vertex.
    Values,
}

#[derive(Default)]
struct Network {
    /// The number of vertices, if the file gives it.
    count: Option<usize>,
    /// How many vertices are of the first mode, in a two-mode network.
    first_mode: usize,
    /// Cells or values so far in this section.
    cells: u64,
    /// The values of partitions and vectors, which may come before the vertices.
    values: Vec<(String, Vec<Value>)>,
    /// The relations' names, by their numbers.
    relations: HashMap<String, String>,
    /// The number of this section's relation.
    relation: String,
}

/// What Pajek itself writes after a vertex, to draw it.
const DRAWING: &str = "ic bc bw lc la lr lphi fos font x_fact y_fact s_size phi r q sh url id";
const SHAPES: &str = "ellipse box diamond triangle cross empty house man woman";

pub fn read(document: &mut Document) -> Result<()> {
    let (mut section, mut network, mut has_matrix) = (Section::Skipped, Network::default(), false);
    for (offset, line) in lines(document.text).filter(|(_, line)| !line.starts_with(['%', '#'])) {
        let Some(heading) = line.strip_prefix('*') else {
            network.read_line(document, section, offset, line)?;
            continue;
        };
        network.close(document, section, offset)?;
        let mut tokens = tokenize(heading, char::is_whitespace);
        let kind = tokens.next().unwrap_or("").to_ascii_lowercase();
        let title = heading.trim_start().get(kind.len()..).unwrap_or("").trim();
        network.name_relation(title);
        let lacks_values = network.values.last().is_some_and(|last| last.1.is_empty());
        section = match kind.as_str() {
            "vertices" if section == Section::Values && lacks_values => section,
            "network" | "vertices" if !document.builder.ids.is_empty() => {
                document.tally(offset, "Ignored {} further network(s), and all that follows");
                section = Section::Skipped;
                break;
            }
            "network" => Section::Skipped,
            "vertices" => {
                let mut counts = tokens.map_while(parse_count);
                (network.count, network.first_mode) = (counts.next(), counts.next().unwrap_or(0));
                document.builder.declare_numbered("", network.count.unwrap_or(0))?;
                Section::Vertices
            }
            "edges" => Section::Pairs(Some(false)),
            "arcs" => Section::Pairs(Some(true)),
            "links" => Section::Pairs(None),
            "edgeslist" => Section::Lists(Some(false)),
            "arcslist" => Section::Lists(Some(true)),
            "matrix" => Section::Matrix,
            "bipartite" => {
                // Infomap gives the number of the first node of the second mode.
                let second = tokens.next().and_then(|token| token.parse::<u64>().ok());
                let ids = document.builder.ids.iter().filter_map(|id| id.parse().ok());
                network.first_mode = ids.take_while(|&id| Some(id) < second).count();
                Section::Pairs(Some(false))
            }
            "partition" | "vector" => {
                let name =
                    title.trim_matches('"').trim_end_matches(".clu").trim_end_matches(".vec");
                let mut name = if name.is_empty() { kind.clone() } else { name.into() };
                if name == "label" || network.values.iter().any(|other| other.0 == name) {
                    name = format!("{name} ({})", network.values.len() + 1);
                }
                network.values.push((name, Vec::new()));
                document.check_limit(network.values.len(), 1000, "partitions and vectors")?;
                Section::Values
            }
            _ => {
                document.tally(offset, "Skipped {} section(s) of an unknown kind");
                Section::Skipped
            }
        };
        has_matrix |= section == Section::Matrix;
    }
    network.close(document, section, document.text.len())?;
    document.infer_numbers();
    let node_count = document.builder.ids.len();
    for (name, values) in network.values {
        let excess = values.len().saturating_sub(node_count);
        document.builder.log.count("Skipped {} value(s) beyond the last vertex", excess);
        for (node, value) in (0..node_count as u32).zip(values) {
            document.builder.set(node, &name, value)?;
        }
    }
    if network.first_mode > 0 {
        document.builder.set_modes(network.first_mode)?;
    } else if has_matrix {
        document.builder.imply_direction();
    }
    Ok(())
}

impl Network {
    /// Takes a section's relation from a title such as `:2 "dislikes"`.
    fn name_relation(&mut self, title: &str) {
        let mut tokens = tokenize(title.strip_prefix(':').unwrap_or(""), char::is_whitespace);
        self.relation = tokens.next().unwrap_or("").into();
        if let Some(name) = tokens.next() {
            self.relations.insert(self.relation.clone(), name.into());
        }
    }

    fn read_line(
        &mut self,
        document: &mut Document,
        section: Section,
        offset: usize,
        line: &str,
    ) -> Result<()> {
        let has_edges = matches!(section, Section::Pairs(_) | Section::Lists(_) | Section::Matrix);
        let (relation, line) = match line.split_once(':') {
            Some((number, rest)) if has_edges && number.trim().parse::<u32>().is_ok() => {
                (number.trim(), rest)
            }
            _ => (&*self.relation, line),
        };
        let relation = self.relations.get(relation).map_or(relation, String::as_str);
        let is_selected = match relation {
            "" => document.builder.options.relation.as_deref().is_none_or(str::is_empty),
            name => document.selects_relation(name),
        };
        let mut tokens = tokenize(line, char::is_whitespace).peekable();
        let first = tokens.next().unwrap_or("");
        let vertex = |document: &Document, token| self.vertex(document, offset, token);
        match section {
            Section::Skipped => {}
            Section::Pairs(_) | Section::Lists(_) if !is_selected => {}
            Section::Vertices => {
                let id = vertex(document, first)?;
                let label = parse_text(&decode_html_entities(tokens.next().unwrap_or("")));
                if self.count.is_none() {
                    document.add_node(offset, id, Vec::new())?;
                }
                let node = document.builder.add_node(id)?;
                document.builder.set(node, "label", label)?;
                // After the position and shape, networkx writes each attribute's name and value.
                while tokens
                    .next_if(|token| is_number(token) || is_keyword(token, SHAPES))
                    .is_some()
                {}
                while let Some((name, value)) = tokens.next().zip(tokens.next()) {
                    if !is_keyword(name, DRAWING) && !name.starts_with('[') {
                        document.builder.set(
                            node,
                            name,
                            parse_text(&decode_html_entities(value)),
                        )?;
                    }
                }
            }
            Section::Pairs(directed) => {
                let endpoints =
                    [vertex(document, first)?, vertex(document, tokens.next().unwrap_or(""))?];
                let weight =
                    tokens.next().filter(|token| is_number(token)).map(|weight| ("weight", weight));
                document.add_edge(offset, Edge::new(endpoints, directed, weight.as_slice()))?;
            }
            Section::Lists(directed) => {
                // A minus sign marks a negative edge.
                for token in tokens {
                    let sign = token.starts_with('-').then_some(("weight", "-1"));
                    let target = token.trim_start_matches('-');
                    let endpoints = [vertex(document, first)?, vertex(document, target)?];
                    document.add_edge(offset, Edge::new(endpoints, directed, sign.as_slice()))?;
                }
            }
            Section::Matrix => {
                let (rows, columns) = self.matrix_shape();
                for token in [first].into_iter().chain(tokens) {
                    if self.cells >= rows * columns || !is_number(token) {
                        return Err(document.error(offset, &format!("“{}” does not fit a matrix of {rows} by {columns} numbers. Check the count after *Vertices.", clip(token))));
                    }
                    let pair =
                        [self.cells / columns, self.first_mode as u64 + self.cells % columns];
                    self.cells += 1;
                    let (pair, weight) = (pair.map(|node| node as u32), Weight::parse(token));
                    if weight != Weight::Zero && is_selected {
                        document.builder.connect(pair, weight, None, &|| "in the matrix".into())?;
                    }
                }
            }
            Section::Values => {
                self.cells += 1;
                let cells = (self.cells as usize).saturating_mul(self.values.len());
                document.check_limit(cells, limits::CELLS, "attribute values")?;
                if let Some((_, column)) = self.values.last_mut() {
                    column.push(parse_numeric(first));
                }
            }
        }
        Ok(())
    }

    fn matrix_shape(&self) -> (u64, u64) {
        let count = self.count.unwrap_or(0);
        let rows = if self.first_mode > 0 { self.first_mode.min(count) } else { count };
        (rows as u64, count.saturating_sub(self.first_mode) as u64)
    }

    fn close(&mut self, document: &Document, section: Section, offset: usize) -> Result<()> {
        let (rows, columns) = self.matrix_shape();
        if std::mem::take(&mut self.cells) < rows * columns && section == Section::Matrix {
            return Err(document.error(offset, &format!("the matrix ends before its {rows} by {columns} cells. The file may be cut short; export it again.")));
        }
        Ok(())
    }

    /// Checks a vertex number, and gives it without leading zeros.
    fn vertex<'a>(&self, document: &Document, offset: usize, token: &'a str) -> Result<&'a str> {
        match (token.parse::<usize>(), self.count) {
            (Ok(0), None) => Ok("0"),
            (Ok(number), count) if number > 0 && number <= count.unwrap_or(number) => {
                Ok(token.trim_start_matches(['+', '0']))
            }
            (_, count) => {
                let range = count.map_or(String::new(), |count| format!(" from 1 to {count}"));
                Err(document.error(offset, &format!("expected a vertex number{range}, but found “{}”. Correct it, or the count after *Vertices.", clip(token))))
            }
        }
    }
}
