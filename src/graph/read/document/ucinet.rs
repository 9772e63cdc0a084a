//! UCINET DL: sizes, a layout and labels, then `data:` and one or more matrices or lists.

use super::{Document, Edge, find_offset, lines, parse_count, tokenize};
use crate::graph::read::builder::Set;
use crate::graph::read::cell::{is_any, is_number};
use crate::graph::read::report::clip;
use crate::{Result, limits};

/// The rows, or the columns.
#[derive(Default)]
struct Mode {
    count: usize,
    labels: Set<String>,
    is_embedded: bool,
}

#[derive(Default)]
struct Header {
    modes: [Mode; 2],
    is_two_mode: bool,
    layout: String,
    lacks_diagonal: bool,
    matrices: usize,
    relations: Vec<String>,
}

/// An edge by its row and column.
struct Entry<'a> {
    pair: [usize; 2],
    weight: &'a str,
    matrix: usize,
    offset: usize,
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",=".contains(character)
}

pub fn read(document: &mut Document) -> Result<()> {
    let text = document.text;
    let start = text.as_bytes().windows(5).position(|token| token.eq_ignore_ascii_case(b"data:"));
    let message = "this UCINET DL file has no “data:” line. Add it above the edges.";
    let start = start.ok_or_else(|| document.builder.log.error(message))?;
    let (mut header, data) = (Header::read(&text[..start], document)?, &text[start + 5..]);
    let is_list = header.layout.contains("list");
    let read_entries = if is_list { Header::read_lists } else { Header::read_matrices };
    let mut entries = read_entries(&mut header, data, document)?;

    let [rows, columns] = &header.modes;
    // UCINET also writes a one-mode network with both sizes.
    let is_square = rows.count == columns.count && rows.labels == columns.labels;
    if header.is_two_mode && is_square && !header.layout.ends_with('2') {
        header.is_two_mode = false;
        for Entry { pair: [_, column], .. } in &mut entries {
            let label = columns.labels.get_index(*column);
            *column = label.and_then(|label| rows.labels.get_index_of(label)).unwrap_or(*column);
        }
    }
    let mut nodes = [Vec::new(), Vec::new()];
    for (mode, Mode { count, labels, .. }) in
        header.modes.iter().enumerate().take(1 + usize::from(header.is_two_mode))
    {
        let is_shared = header.is_two_mode
            && (rows.labels.len() < rows.count || !rows.labels.is_disjoint(&columns.labels));
        let prefix = if is_shared { ["row ", "column "][mode] } else { "" };
        for index in 0..*count {
            let label = labels.get_index(index).cloned().unwrap_or_else(|| (index + 1).to_string());
            nodes[mode].push(format!("{prefix}{label}"));
            document.add_node(0, &nodes[mode][index], Vec::new())?;
        }
    }
    for Entry { pair: [row, column], weight, matrix, offset } in entries {
        let relation =
            header.relations.get(matrix).cloned().unwrap_or_else(|| (matrix + 1).to_string());
        if document.selects_relation(&relation) {
            let endpoints = [&*nodes[0][row], &nodes[usize::from(header.is_two_mode)][column]];
            document.add_edge(offset, Edge::new(endpoints, None, &[("weight", weight)]))?;
        }
    }
    if header.is_two_mode {
        return document.builder.set_modes(rows.count);
    }
    if header.layout.ends_with("half") {
        (document.builder.directed, document.builder.symmetric) = (Some(false), true);
    } else {
        document.builder.imply_direction();
    }
    Ok(())
}

impl Header {
    fn read(text: &str, document: &mut Document) -> Result<Self> {
        let mut header = Self { matrices: 1, layout: "fullmatrix".into(), ..Self::default() };
        // The modes that a list of labels is for. None stands for the matrices.
        let (mut tokens, mut listing) = (tokenize(text, is_separator).peekable(), None::<&[usize]>);
        while let Some(token) = tokens.next() {
            let is_labels = |token: &&str| is_any(token, &["labels", "labels:"]);
            let key = token.to_ascii_lowercase();
            let modes: Option<&[usize]> = match key.as_str() {
                "labels" | "labels:" => Some(&[0, 1]),
                "row" => tokens.next_if(is_labels).map(|_| &[0][..]),
                "col" | "column" => tokens.next_if(is_labels).map(|_| &[1][..]),
                "matrix" | "level" => tokens.next_if(is_labels).map(|_| &[][..]),
                _ => None,
            };
            if let Some(modes) = modes {
                let is_embedded =
                    tokens.next_if(|token| is_any(token, &["embedded", "embedded:"])).is_some();
                modes.iter().for_each(|&mode| header.modes[mode].is_embedded |= is_embedded);
                listing = (!is_embedded).then_some(modes);
                continue;
            }
            let is_setting = listing.is_none()
                || text[find_offset(text, token) + token.len()..].trim_start().starts_with('=');
            let mut count = || tokens.next().and_then(parse_count).unwrap_or(0);
            match (key.as_str(), listing) {
                ("n", _) if is_setting => {
                    [header.modes[0].count, header.modes[1].count] = [count(); 2]
                }
                ("nr", _) if is_setting => header.modes[0].count = count(),
                ("nc", _) if is_setting => {
                    (header.modes[1].count, header.is_two_mode) = (count(), true)
                }
                ("nm", _) if is_setting => header.matrices = count(),
                ("format", _) if is_setting => {
                    header.layout = tokens.next().unwrap_or("").to_ascii_lowercase()
                }
                ("diagonal", _) if is_setting => {
                    header.lacks_diagonal =
                        tokens.next().is_some_and(|token| is_any(token, &["absent"]))
                }
                (_, Some([])) => header.relations.push(token.into()),
                (_, Some(modes)) => {
                    let (labels, mut label) = (&header.modes[modes[0]].labels, token.to_string());
                    if labels.contains(token) {
                        let template = "Numbered {} repeated label(s), to keep the nodes distinct";
                        let log = &mut document.builder.log;
                        log.tally_warning(template, &|| format!("“{}”", clip(token)));
                    }
                    while labels.contains(&label) {
                        label = format!("{label} ({})", labels.len() + 1);
                    }
                    modes
                        .iter()
                        .for_each(|&mode| _ = header.modes[mode].labels.insert(label.clone()));
                }
                _ => {}
            }
        }
        let short = [
            ("el1", "edgelist1"),
            ("el2", "edgelist2"),
            ("nl1", "nodelist1"),
            ("nl2", "nodelist2"),
            ("fm", "fullmatrix"),
            ("lh", "lowerhalf"),
            ("uh", "upperhalf"),
        ];
        let Some((_, layout)) =
            short.iter().find(|(short, long)| [*short, *long].contains(&header.layout.as_str()))
        else {
            let message = format!(
                "the UCINET layout “{}” is not read. Export it as a full matrix or an edge list.",
                clip(&header.layout)
            );
            return Err(document.builder.log.error(&message));
        };
        header.layout = layout.to_string();
        let [rows, columns] = &header.modes;
        header.is_two_mode &= !layout.ends_with('1') || rows.count != columns.count;
        if rows.count.min(columns.count) == 0 {
            let message = "this UCINET DL file does not give its size. Add n=, or nr= and nc=.";
            return Err(document.builder.log.error(message));
        }
        document.check_limit(rows.count.max(columns.count), limits::NODES, "nodes")?;
        Ok(header)
    }

    /// The position of a row or column, which is given by its label or counted from 1.
    fn position(&mut self, mode: usize, token: &str, document: &Document) -> Result<usize> {
        let is_embedded = self.modes[mode].is_embedded;
        let Mode { count, labels, .. } = &mut self.modes[if self.is_two_mode { mode } else { 0 }];
        let index = match token.parse::<usize>() {
            Ok(number) if !is_embedded => number.wrapping_sub(1),
            _ => labels.insert_full(token.into()).0,
        };
        if index < *count {
            return Ok(index);
        }
        let message = format!(
            "“{}” is not one of the {count} nodes. Correct it, or the size at the top.",
            clip(token)
        );
        Err(document.error(find_offset(document.text, token), &message))
    }

    fn read_lists<'a>(&mut self, data: &'a str, document: &Document) -> Result<Vec<Entry<'a>>> {
        let (mut entries, mut matrix, is_edges) = (Vec::new(), 0, self.layout.starts_with("edge"));
        for (_, line) in lines(data) {
            let (mut tokens, offset) =
                (tokenize(line, is_separator), find_offset(document.text, line));
            let Some(first) = tokens.next().filter(|&token| token != "!") else {
                matrix += 1;
                continue;
            };
            let row = self.position(0, first, document)?;
            while let Some(token) = tokens.next() {
                let pair = [row, self.position(1, token, document)?];
                let weight = if is_edges { tokens.by_ref().last().unwrap_or("1") } else { "1" };
                entries.push(Entry { pair, weight, matrix, offset });
                document.check_limit(entries.len(), limits::EDGES, "edges")?;
            }
        }
        Ok(entries)
    }

    fn read_matrices<'a>(&mut self, data: &'a str, document: &Document) -> Result<Vec<Entry<'a>>> {
        let (mut entries, mut tokens) =
            (Vec::new(), tokenize(data, is_separator).filter(|&token| token != "!"));
        let [rows, columns] = [0, 1].map(|mode| self.modes[mode].count);
        let (layout, lacks_diagonal) = (self.layout.clone(), self.lacks_diagonal);
        let shape_error = |token: Option<&str>| {
            let offset =
                token.map_or(document.text.len(), |token| find_offset(document.text, token));
            document.error(offset, &format!("the data do not fit a matrix of {rows} by {columns} numbers. Check the size and the labels at the top."))
        };
        for matrix in 0..self.matrices.min(data.len()) {
            let mut seen = Set::default();
            let mut read_position = |tokens: &mut dyn Iterator<Item = _>, mode: usize, index| {
                if !self.modes[mode].is_embedded {
                    return Ok(index);
                }
                let label = tokens.next().ok_or_else(|| shape_error(None))?;
                if !seen.insert((mode, label)) {
                    let message =
                        format!("the label “{}” is repeated. Give each node its own.", clip(label));
                    return Err(document.error(find_offset(document.text, label), &message));
                }
                self.position(mode, label, document)
            };
            let column_order: Vec<_> = (0..columns)
                .map(|index| read_position(&mut tokens, 1, index))
                .collect::<Result<_>>()?;
            for index in 0..rows {
                let row = read_position(&mut tokens, 0, index)?;
                let span = match layout.as_str() {
                    "lowerhalf" => 0..columns.min(index + 1),
                    "upperhalf" => index..columns,
                    _ => 0..columns,
                };
                for column in span.filter(|&column| column != index || !lacks_diagonal) {
                    let token = tokens.next();
                    let weight =
                        token.filter(|token| is_number(token)).ok_or_else(|| shape_error(token))?;
                    if weight.parse() != Ok(0.0) {
                        let offset = find_offset(document.text, weight);
                        let pair = [row, column_order[column]];
                        entries.push(Entry { pair, weight, matrix, offset });
                        document.check_limit(entries.len(), limits::EDGES, "edges")?;
                    }
                }
            }
        }
        tokens.next().map_or(Ok(entries), |token| Err(shape_error(Some(token))))
    }
}
