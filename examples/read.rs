//! Reads network files and prints what was understood.
//!
//! `cargo run --release --example read -- edges.csv nodes.csv [--options JSON] [--full]`
//!
//! `--full` also prints every node, edge, attribute and weight. Notes and the time taken go to
//! standard error.

use blocklab::graph::read::{Import, InputFile, ReadOptions, read_graph};
use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut contents, mut options, mut full) = (Vec::new(), ReadOptions::default(), false);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--options" => options = serde_json::from_str(&arguments.next().unwrap_or_default())?,
            "--full" => full = true,
            path => contents.push((path.to_string(), std::fs::read(path)?)),
        }
    }
    let files: Vec<_> = contents
        .iter()
        .map(|(path, bytes)| InputFile { name: path.rsplit('/').next().unwrap_or(path), bytes })
        .collect();
    let start = Instant::now();
    let Import { graph, report } = read_graph(&files, &options, &mut |_| {})?;
    eprintln!("Read in {:.3} s", start.elapsed().as_secs_f64());
    graph.notes.iter().for_each(|note| eprintln!("- {note}"));
    println!(
        "{}: {} nodes, {} edges, directed {}, {} attributes, {} features, names {:?}, truth {:?}",
        report.format,
        report.nodes,
        report.edges,
        report.directed,
        graph.attributes.len(),
        graph.features.map_or(0, |features| features.names.len()),
        report.names,
        report.truth
    );
    if full {
        println!("{:?}\n{:?}\n{:?}", graph.ids, graph.edges, graph.attributes);
        println!("weights {:?}\nmodes {:?}", graph.weights, graph.modes);
    }
    Ok(())
}
