//! Opens the given files, and works out which holds the network and which are node tables.

use super::builder::GraphBuilder;
use super::format::{Format, detect_document};
use super::table::{Table, node_table};
use super::unpack::{decode, gunzip, utf8};
use super::{Import, InputFile, ReadOptions, alternatives, document, foreign, xlsx};
use crate::{Error, Result};
use std::borrow::Cow;

/// A file or worksheet, as text.
struct Source<'a> {
    name: String,
    text: Cow<'a, str>,
    is_sheet: bool,
}

impl Source<'_> {
    fn document(&self, format: Option<&str>) -> Result<Option<Format>> {
        if self.is_sheet { Ok(None) } else { detect_document(&self.name, &self.text, format) }
    }

    /// Makes this the file that messages name, and finds the table in it.
    fn table(&self, options: &ReadOptions, builder: &mut GraphBuilder) -> Result<Table<'_>> {
        builder.log.file.clone_from(&self.name);
        let separator = if self.is_sheet { Some(",".into()) } else { options.separator.clone() };
        Table::new(&self.text, &ReadOptions { separator, ..options.clone() }, &builder.log)
    }
}

pub fn read(files: &[InputFile], mut builder: GraphBuilder) -> Result<Import> {
    let options = builder.options;
    let contents: Vec<_> =
        files.iter().map(|file| gunzip(file.name, file.bytes)).collect::<Result<_>>()?;
    let mut sources = Vec::new();
    for (file, bytes) in files.iter().zip(&contents) {
        sources.extend(open(file.name, bytes, &mut builder)?);
    }
    // The sheets of one workbook come with the edges first.
    let network =
        sources.remove(if files.len() == 1 { 0 } else { find_network(&sources, &mut builder)? });
    builder.log.file.clone_from(&network.name);
    match network.document(options.format.as_deref())? {
        Some(format) => document::read(format, &network.text, &mut builder)?,
        None => network.table(options, &mut builder)?.read(&mut builder)?,
    }
    if network.is_sheet {
        builder.log.report.choices.retain(|choice| choice.option != "separator");
    }
    for source in &sources {
        builder.log.file.clone_from(&source.name);
        node_table::join(&source.text, source.is_sheet, &mut builder)?;
    }
    builder.log.file = network.name;
    builder.finish()
}

fn open<'a>(name: &str, bytes: &'a [u8], builder: &mut GraphBuilder) -> Result<Vec<Source<'a>>> {
    let (options, log) = (builder.options, &mut builder.log);
    log.file = name.into();
    if xlsx::is_zip(bytes) {
        // The option is meant for the first workbook that has sheets to choose from.
        let is_chosen = log.report.choices.iter().any(|choice| choice.option == "sheet");
        let names = [&options.sheet, &options.node_sheet];
        let names = names.map(|name| name.as_deref().filter(|_| !is_chosen));
        let to_source =
            |(name, csv): (_, String)| Source { name, text: csv.into(), is_sheet: true };
        return Ok(xlsx::read_sheets(bytes, names, log)?.into_iter().map(to_source).collect());
    }
    foreign::check_bytes(name, bytes)?;
    let text = decode(name, bytes, options.encoding.as_deref())?;
    if let Some(label) = options.encoding.as_ref().filter(|_| utf8(bytes).is_none()) {
        log.offer("encoding", "Text encoding", label, alternatives("encoding"));
    }
    Ok(vec![Source { name: name.into(), text, is_sheet: false }])
}

fn find_network(sources: &[Source], builder: &mut GraphBuilder) -> Result<usize> {
    let (guesses, mut scores) = (ReadOptions::default(), Vec::new());
    for source in sources {
        scores.push(match source.document(None)? {
            Some(_) => node_table::MAX_NETWORK_SCORE,
            None => node_table::score_as_network(&source.table(&guesses, builder)?, &builder.log),
        });
    }
    let names: Vec<_> = sources.iter().map(|source| source.name.clone()).collect();
    let guess = (0..names.len())
        .max_by_key(|&index| (scores[index], sources[index].text.len(), &names[index]))
        .unwrap_or(0);
    builder.log.file = "The set of files".into();
    // A workbook's name stands for its first sheet, which has the edges.
    let requested = builder.options.edges_file.as_deref();
    let sheet = requested
        .and_then(|file| names.iter().find(|name| name.starts_with(&format!("{file} (sheet "))));
    let requested = sheet.map(String::as_str).or(requested);
    let network = builder.log.find("edgesFile", requested, &names)?.unwrap_or(guess);
    let is_network = |index: usize| scores[index] == node_table::MAX_NETWORK_SCORE;
    if let Some(other) = (0..names.len()).find(|&index| index != network && is_network(index)) {
        let (first, second) = (&names[network], &names[other]);
        return Err(Error::Input(format!(
            "Both {first} and {second} hold a network. Give one network, and at most a node table with it."
        )));
    }
    builder.log.offer_names("edgesFile", "Edges are in", &names[network], &names, None);
    Ok(network)
}
