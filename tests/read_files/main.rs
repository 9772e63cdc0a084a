//! Reading and writing files.

#![cfg(feature = "files")]

mod direction;
mod documents;
mod edge_lists;
mod headers;
mod imports;
mod invalid_input;
mod limits;
mod meant;
mod modes;
mod node_tables;
mod other_formats;
mod properties;
mod specifications;
mod tables;
mod weights;
mod writing;

use blocklab::graph::read::{Import, InputFile, read_graph};
use blocklab::{Error, Graph, Result};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

/// Reads named files with options written as JSON, as they come from the page.
fn read_all(files: &[(&str, &[u8])], options: &str) -> Result<Import> {
    let files: Vec<_> = files.iter().map(|&(name, bytes)| InputFile { name, bytes }).collect();
    read_graph(&files, &serde_json::from_str(options).unwrap(), &mut |_| {})
}

fn read_with(text: &str, options: &str) -> Result<Import> {
    read_all(&[("pasted", text.as_bytes())], options)
}

#[track_caller]
fn read(text: &str) -> Graph {
    read_with(text, "{}").unwrap_or_else(|error| panic!("{error}\n{text}")).graph
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Reads the space-separated `names` in a `directory` of fixtures.
fn read_fixtures(directory: &str, names: &str, options: &str) -> Result<Import> {
    let load = |name| (name, fixture(&format!("{directory}/{name}")));
    let contents = Vec::from_iter(names.split(' ').map(load));
    read_all(&Vec::from_iter(contents.iter().map(|(name, bytes)| (*name, &bytes[..]))), options)
}

#[track_caller]
fn read_reported(names: &str) -> Import {
    read_fixtures("reports", names, "{}").unwrap()
}

/// The edges as "a-b" or "a>b", then the isolated nodes.
fn format_graph(graph: &Graph) -> String {
    let sign = if graph.directed { ">" } else { "-" };
    let edges =
        graph.edges.iter().map(|edge| edge.map(|node| &*graph.ids[node as usize]).join(sign));
    let isolated =
        (0..).zip(&graph.ids).filter(|(node, _)| !graph.edges.as_flattened().contains(node));
    edges.chain(isolated.map(|(_, id)| id.clone())).collect::<Vec<_>>().join(" ")
}

/// Checks every pair of a text and its sketch, and lists all that differ.
#[track_caller]
fn assert_graphs(cases: &[(&str, &str)]) {
    let mismatches = cases.iter().filter_map(|(text, expected)| {
        let actual = read_with(text, "{}").map(|import| format_graph(&import.graph));
        (actual.as_deref() != Ok(expected))
            .then(|| format!("{text:?}\n  gave {actual:?}, not {expected:?}\n"))
    });
    let mismatches: String = mismatches.collect();
    assert!(mismatches.is_empty(), "{mismatches}");
}

#[track_caller]
fn assert_noted(graph: &Graph, part: &str) {
    assert!(
        graph.notes.iter().any(|note| note.contains(part)),
        "{part:?} is not in {:#?}",
        graph.notes
    );
}

#[track_caller]
fn assert_warned(import: &Import, part: &str) {
    let warnings = &import.report.warnings;
    assert!(
        warnings.iter().any(|warning| warning.contains(part)),
        "{part:?} is not in {warnings:#?}"
    );
}

/// Checks a rejection's message, and the option that it names ("" for none).
#[track_caller]
fn assert_rejected(result: Result<Import>, option: &str, part: &str) {
    let error = result.map(|import| format_graph(&import.graph)).unwrap_err();
    let name = match error {
        Error::Setting { name, .. } | Error::Ambiguous { name, .. } => name,
        Error::Input(_) => "",
    };
    assert_eq!(name, option, "{error}");
    assert!(error.to_string().contains(part), "{part:?} is not in: {error}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
