//! The generators, the models and their analysis, through the public API. Every test is seeded.

mod awkward;
mod generators;
mod group_summaries;
mod groups;
mod held_out;
mod isolated;
mod kinds;
mod large;
mod layers;
mod levels;
mod recovery;
mod runs;
mod scores;
mod sdrem;
mod search;
mod settings;
mod shares;
mod spike_slab;
mod verdicts;

use blocklab::graph::{Pair, Value};
use blocklab::{Design, Fit, Graph, ModelKind, Settings, Structure, fit, generate};

const STRUCTURES: [Structure; 3] =
    [Structure::Communities, Structure::Disassortative, Structure::Hub];
const MODELS: [ModelKind; 4] = [ModelKind::Lpbm, ModelKind::Sdrem, ModelKind::Sbm, ModelKind::Vgae];

/// The benchmark graph: 200 nodes in 5 groups.
fn design(structure: Structure, beta: f64, seed: u64) -> Design {
    Design { structure, beta, seed: Some(seed), ..Design::default() }
}

fn communities(seed: u64) -> Design {
    design(Structure::Communities, 0.3, seed)
}

fn drawn(design: &Design) -> Graph {
    generate(design).unwrap().0
}

fn from_edges(nodes: usize, edges: impl IntoIterator<Item = Pair>) -> Graph {
    let ids = (0..nodes).map(|i| i.to_string()).collect();
    Graph { ids, edges: edges.into_iter().collect(), ..Graph::default() }
}

/// Every pair `[i, j]` with i below j.
fn all_pairs(nodes: usize) -> Vec<Pair> {
    (0..nodes as u32).flat_map(|i| (i + 1..nodes as u32).map(move |j| [i, j])).collect()
}

/// A generated graph's attribute, as labels.
fn column(graph: &Graph, name: &str) -> Vec<u32> {
    let label = |value: &Value| match value {
        Value::Number(number) => *number as u32,
        other => panic!("{other:?} is no label"),
    };
    graph.attributes[name].iter().map(label).collect()
}

fn settings(model: ModelKind, groups: usize, seed: u64) -> Settings {
    Settings { model, groups: Some(groups), seed: Some(seed), ..Settings::default() }
}

/// Settings for tests of what a fit does, and not of how well.
fn brief(model: ModelKind, groups: usize) -> Settings {
    Settings { iterations: Some(12), ..settings(model, groups, 1) }
}

fn fitted(graph: &Graph, settings: &Settings) -> Fit {
    fit(graph, settings).unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} should be {expected} ± {tolerance}");
}

/// An SDREM run that is cut short finds the groups, and rightly says that it has not converged.
fn is_clear_but_for_convergence(fit: &Fit) -> bool {
    fit.verdict.level == blocklab::analysis::Level::Clear || fit.verdict.title == "Not converged"
}
