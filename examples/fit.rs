//! Fits both models to a planted graph, or to a network file.
//!
//!     cargo run --release --example fit [FILE]

use blocklab::graph::read::{InputFile, ReadOptions, read_graph};
use blocklab::{Design, Graph, ModelKind, Settings, Structure, fit, generate};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let graph = match std::env::args().nth(1) {
        Some(path) => read(&path)?,
        None => {
            generate(&Design { structure: Structure::Hub, seed: Some(1), ..Design::default() })?.0
        }
    };
    println!("{} nodes and {} edges", graph.ids.len(), graph.edges.len());

    for model in [ModelKind::Lpbm, ModelKind::Sdrem] {
        let settings = Settings { model, holdout: 0.1, seed: Some(1), ..Settings::default() };
        let result = fit(&graph, &settings)?;
        println!("\n{model:?} found groups of {:?} nodes. {}.", result.sizes, result.verdict.title);
        if let Some(auc) = result.auc {
            println!("AUC on held-out pairs: {auc:.3}");
        }
        for (id, memberships) in
            graph.ids.iter().zip(result.memberships.chunks(result.groups)).take(3)
        {
            println!("{id}: {memberships:.2?}");
        }
    }
    Ok(())
}

fn read(path: &str) -> Result<Graph, Box<dyn Error>> {
    let file = InputFile { name: path, bytes: &std::fs::read(path)? };
    Ok(read_graph(&[file], &ReadOptions::default(), &mut |_| {})?.graph)
}
