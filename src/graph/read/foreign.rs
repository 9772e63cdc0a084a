//! Knows formats that Blocklab does not read by name, so that none is taken for a table.

use super::cell::{has_extension, is_keyword, is_number};
use super::report::clip;
use crate::{Error, Result};

const SIGNATURES: [(&[u8], &str); 19] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "an RTF document"),
    (b"\xd0\xcf\x11\xe0", "an old Excel (.xls) or Word file"),
    (b"PAR1\x15", "a Parquet file"),
    (b"ARROW1\0", "an Arrow or Feather file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"\x89HDF", "an HDF5 file"),
    (b"MATLAB 5.0", "a MATLAB file"),
    (b"SQLite format 3", "an SQLite database"),
    (b"X\n\0\0\0", "an R data file"),
    (b"RDX3\n", "an R data file"),
    (b"\xe2\x9b\xbe gt", "a graph-tool file"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
];

/// Each format's name, its extensions, and how it starts without blanks and in lower case.
const TEXTS: [(&str, &[&str], &[&str]); 12] = [
    ("a METIS file", &["metis"], &[]),
    ("a Trivial Graph Format (TGF) file", &["tgf"], &[]),
    ("an LGL file", &["lgl"], &[]),
    ("a GDF file", &["gdf"], &["nodedef>"]),
    ("a VNA file", &["vna"], &["*nodedata", "*tiedata"]),
    ("a Tulip file", &["tlp"], &["(tlp"]),
    ("a LEDA file", &[], &["leda.graph"]),
    ("a graph6 or sparse6 file", &["g6", "s6", "d6"], &[">>graph6<<", ">>sparse6<<"]),
    ("RDF", &["ttl", "nt"], &["@prefix"]),
    ("a Mermaid diagram", &["mmd"], &["flowchartlr", "flowcharttd", "graphlr", "graphtd"]),
    ("YAML", &["yaml", "yml"], &[]),
    (
        "a web page or XML other than GraphML and GEXF",
        &[],
        &["<?xml", "<!", "<html", "<graph", "<svg"],
    ),
];

/// What a server sends in place of a file, in lower case.
const ERROR_PHRASES: &str = "not found|forbidden|unauthorized|access denied|permission denied|bad request|\
    invalid request|too many requests|rate limit|server error|bad gateway|unavailable|timeout|timed out|\
    error code|connect error|error:|no such file|cannot get /|git-lfs.github.com";

fn format_rejection(name: &str, kind: &str) -> String {
    format!(
        "{name} looks like {kind}, which Blocklab does not read. Export the network as a CSV edge list or as GraphML."
    )
}

pub fn check_bytes(name: &str, bytes: &[u8]) -> Result<()> {
    let signed =
        SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|signature| signature.1);
    let extensions = "webp heic tif tiff bmp mp4 mp3 bz2 pkl pickle gpickle sav dta";
    let extension = name.rsplit_once('.').map(|parts| parts.1.to_lowercase());
    let named = extension.filter(|extension| is_keyword(extension, extensions));
    match signed.map(String::from).or(named.map(|extension| format!("a .{extension} file"))) {
        Some(kind) => Err(Error::setting("files", format_rejection(name, &kind))),
        None => Ok(()),
    }
}

/// `head` is the start of `text` in lower case, and `packed` is that without blanks and comments.
pub fn check_text(name: &str, text: &str, head: &str, packed: &str) -> Result<()> {
    let lines = head.lines().map(|line| Vec::from_iter(line.split_ascii_whitespace()));
    let lines = lines.filter(|tokens| tokens.first().is_some_and(|token| !token.starts_with('%')));
    let lines = Vec::from_iter(lines.take(5000));
    if is_error_response(&lines) {
        let first_line = clip(text.trim().lines().next().unwrap_or(""));
        return Err(Error::Input(format!(
            "{name} holds a message, “{first_line}”, instead of a network. Download the file again."
        )));
    }
    let known = TEXTS.iter().find(|(_, extensions, starts)| {
        extensions.iter().any(|extension| {
            name.rsplit('.').next() == Some(extension)
                || has_extension(name, "gz") && has_extension(name, extension)
        }) || starts.iter().any(|start| packed.starts_with(start))
    });
    let data = || lines.iter().filter(|tokens| !tokens[0].starts_with('#'));
    let is_multiline = || {
        data().next().is_some_and(|tokens| tokens.len() == 2)
            && data()
                .filter_map(|tokens| tokens.get(1))
                .any(|token| *token == "{}" || token.starts_with("{'"))
    };
    let is_dimacs =
        |tokens: &Vec<_>| matches!(tokens[..], ["p", "edge" | "sp" | "col" | "max", _, _]);
    let is_markup = head.starts_with('<') && head.contains("</") && head.trim_end().ends_with('>');
    let kind = match known {
        Some(known) => known.0,
        None if is_markup => TEXTS[11].0,
        None if is_metis(text, &lines) => TEXTS[0].0,
        None if is_tgf(&lines) => TEXTS[1].0,
        None if is_lgl(&lines) => TEXTS[2].0,
        None if lines.iter().any(is_dimacs) => "a DIMACS file",
        None if is_multiline() => "a networkx multiline adjacency list",
        None => return Ok(()),
    };
    Err(Error::setting("format", format_rejection(name, kind)))
}

/// A few lines that start with an error phrase, or one line with an HTTP status or a sentence.
fn is_error_response(lines: &[Vec<&str>]) -> bool {
    let is_short = |first: &&Vec<&str>| lines.len() <= 5 || first[0].starts_with("http/");
    let Some(first) = lines.first().filter(is_short) else { return false };
    let (line, status) = (first.join(" "), first[0].trim_end_matches([':', '.']).parse());
    let is_prose = first.len() > 1 && first[1..].iter().all(|token| !is_number(token));
    let is_data = line.starts_with(['#', '<']) || lines.len() > 1 && line.contains([',', ';']);
    let is_sentence = first.len() > 3 && line.ends_with(['.', '!']);
    lines.len() == 1 && is_prose && !is_data && (matches!(status, Ok(400..600)) || is_sentence)
        || !is_data && ERROR_PHRASES.split('|').any(|phrase| line.contains(phrase))
}

/// The numbers of nodes and edges, then a line a node, which between them list each edge twice.
fn is_metis(text: &str, lines: &[Vec<&str>]) -> bool {
    let sizes =
        lines.first().and_then(|tokens| tokens.iter().map(|token| token.parse().ok()).collect());
    let sizes: Vec<u32> = sizes.unwrap_or_default();
    let [node_count, edge_count, ref rest @ ..] = sizes[..] else { return false };
    let (node_count, edge_count, code) =
        (u64::from(node_count), u64::from(edge_count), rest.first().copied().unwrap_or(0));
    let is_table =
        lines.len() > 1000 && lines[1..1000].iter().all(|tokens| tokens.len() == lines[0].len());
    let is_size_line = node_count >= 3 && edge_count > 0 && rest.len() <= 2;
    if is_table || !is_size_line || ![0, 1, 10, 11].contains(&code) {
        return false;
    }
    let rows =
        || text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('%')).skip(1);
    let node_weights = u64::from(code / 10) * u64::from(rest.get(1).copied().unwrap_or(1));
    let expected =
        (2 * edge_count * u64::from(1 + code % 10)).saturating_add(node_count * node_weights);
    // An edge list under its sizes has as many tokens, but a row an edge.
    let has_pairs = lines[1..].iter().all(|tokens| tokens.len() == 2);
    let count = rows().take(node_count as usize + 1).count() as u64;
    count <= node_count
        && !(has_pairs && count == edge_count && edge_count > node_count)
        && rows().flat_map(str::split_ascii_whitespace).count() as u64 == expected
        && (count == node_count || !has_pairs)
}

/// Nodes, a line with only #, then edges between those nodes.
fn is_tgf(lines: &[Vec<&str>]) -> bool {
    let Some(index) = lines.iter().position(|tokens| tokens[0].starts_with('#')) else {
        return false;
    };
    let ids: std::collections::HashSet<_> = lines[..index].iter().map(|tokens| tokens[0]).collect();
    let is_edge =
        |tokens: &Vec<&str>| tokens.len() > 1 && tokens[..2].iter().all(|id| ids.contains(id));
    lines[index] == ["#"] && ids.len() == index && lines.get(index + 1).is_some_and(is_edge)
}

/// `# node` lines, each followed by its neighbours, with or without a weight.
fn is_lgl(lines: &[Vec<&str>]) -> bool {
    let is_node = |tokens: &&Vec<&str>| matches!(tokens[..], ["#", _]);
    let is_neighbour = |tokens: &Vec<&str>| {
        tokens.len() == 1 || tokens.len() == 2 && tokens[1].parse::<f64>().is_ok()
    };
    let is_id = |token: &str| token.parse::<u32>().is_ok() && lines[0][1].parse::<u32>().is_ok();
    let later = || lines.iter().skip_while(is_node).filter(is_node);
    lines.first().is_some_and(|first| is_node(&first))
        && lines.iter().all(|tokens| is_node(&tokens) || is_neighbour(tokens))
        && later()
            .take(20)
            .any(|node| is_id(node[1]) || lines.iter().any(|tokens| tokens[0] == node[1]))
}
