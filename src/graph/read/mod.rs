//! Reads network files, and reports every guess so that the user can correct it.
//!
//! A file's reader fills a `GraphBuilder`, which `finish` turns into a tidy [`Graph`].

mod attributes;
mod builder;
mod cell;
mod components;
mod decimal;
mod declare;
mod direction;
mod document;
mod finish;
mod foreign;
mod format;
mod join;
mod log;
mod merge;
mod modes;
mod options;
mod report;
mod roles;
mod sources;
mod table;
mod unpack;
mod weight;
mod xlsx;

pub use options::{ReadOptions, alternatives};
pub use report::{Alternative, Choice, ChoiceValue, Report};

use crate::{Error, Graph, Result};
use builder::GraphBuilder;
use serde::Serialize;

/// A file's name and content. Pasted text has a name without an extension.
#[derive(Debug, Clone, Copy)]
pub struct InputFile<'a> {
    /// Used in messages, and as a hint at the format.
    pub name: &'a str,
    /// The content.
    pub bytes: &'a [u8],
}

/// A graph, and how it was read.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Import {
    /// Its `notes` say what was merged, dropped or assumed.
    pub graph: Graph,
    /// What was understood, and which guesses can be changed.
    pub report: Report,
}

/// Reads a network file and, optionally, a node table, in either order.
///
/// `progress` gets a fraction that rises to 1.
///
/// ```
/// use blocklab::graph::read::{InputFile, ReadOptions, read_graph};
///
/// let file = InputFile { name: "edges.csv", bytes: b"from,to\noak,elm\nelm,ash\n" };
/// let import = read_graph(&[file], &ReadOptions::default(), &mut |_| {})?;
/// assert_eq!(import.graph.ids, ["ash", "elm", "oak"]);
/// assert_eq!(import.graph.edges, [[0, 1], [1, 2]]);
/// # Ok::<(), blocklab::Error>(())
/// ```
pub fn read_graph(
    files: &[InputFile],
    options: &ReadOptions,
    progress: &mut dyn FnMut(f64),
) -> Result<Import> {
    if files.is_empty() {
        return Err(Error::Input("No file was given. Choose a network file.".into()));
    }
    for file in files {
        unpack::check_size(file.name, file.bytes.len())?;
    }
    let mut import = sources::read(files, GraphBuilder::new(options, progress))?;
    import.report.files = files.iter().map(|file| file.name.into()).collect();
    progress(1.0);
    Ok(import)
}
