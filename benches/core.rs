//! Times the core natively, and prints a line of JSON for each piece of work. `run.js` reads them.

use blocklab::analysis::bulk_sample_size;
use blocklab::{
    Design, Graph, InitMethod, ModelKind, Recipe, Result, Run, Settings, fit, generate,
    graph::layout,
};
use std::time::Instant;

/// Milliseconds for the fastest of the runs that fit in a second, or for one longer run.
fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut least) = (Instant::now(), f64::MAX);
    while began.elapsed().as_secs() == 0 {
        let start = Instant::now();
        std::hint::black_box(work());
        least = least.min(start.elapsed().as_secs_f64());
    }
    1000.0 * least
}

/// Milliseconds for a sweep or an epoch.
fn step(graph: &Graph, settings: Settings) -> Result<f64> {
    const BATCH: usize = 20;
    let mut run = Run::new(graph, &Settings { iterations: Some(1_000_000), ..settings })?;
    let mut advance = || {
        let end = run.status().iteration + BATCH;
        while run.status().iteration < end && run.step() {}
    };
    advance();
    Ok(fastest(advance) / BATCH as f64)
}

/// SDREM's effective draws a second of a node's share of its own group: the median over some nodes.
fn effective_draws(graph: &Graph, settings: Settings) -> Result<f64> {
    const SWEEPS: usize = 4000;
    const BURN_IN: usize = 1000;
    let settings = Settings { iterations: Some(1_000_000), chains: Some(1), ..settings };
    let (mut run, mut seconds) = (Run::new(graph, &settings)?, 0.0);
    let (mut labels, mut series) = (Vec::new(), vec![Vec::new(); graph.ids.len() / 5]);
    for sweep in 1..=BURN_IN + SWEEPS {
        let began = Instant::now();
        while run.status().iteration < sweep && run.step() {}
        if sweep == BURN_IN {
            labels = run.snapshot().labels;
        } else if sweep > BURN_IN {
            seconds += began.elapsed().as_secs_f64();
            let state = run.snapshot();
            let nodes = state.membership_rows().zip(&labels).step_by(5);
            for (series, (shares, &label)) in series.iter_mut().zip(nodes) {
                series.push(f64::from(shares[label as usize]));
            }
        }
    }
    let mut draws = Vec::from_iter(series.iter().filter_map(|one| bulk_sample_size(&[one])));
    draws.sort_by(f64::total_cmp);
    Ok(draws[draws.len() / 2] / seconds)
}

fn print(work: &str, size: &str, value: f64, unit: &str) {
    println!(r#"{{"work": "{work}", "size": "{size}", "value": {value}, "unit": "{unit}"}}"#);
}

fn main() -> Result<()> {
    let sparse = Design {
        nodes: 10_000,
        groups: Some(10),
        beta: 0.014,
        epsilon: 0.006 / 9.0,
        ..Design::default()
    };
    for (size, design) in
        [("200 nodes, dense", Design::default()), ("10,000 nodes, sparse", sparse)]
    {
        let (graph, planted) = generate(&design)?;
        let of = |model| Settings { model, groups: Some(planted.groups), ..Settings::default() };
        for (work, ms) in [
            ("Generating", fastest(|| generate(&design))),
            ("Layout", fastest(|| layout(&graph))),
            (
                "Groups and their number",
                fastest(|| fit(&graph, &Settings { groups: None, ..of(ModelKind::Sbm) })),
            ),
            ("Deep LPBM epoch", step(&graph, of(ModelKind::Lpbm))?),
            ("Whole Deep LPBM fit", fastest(|| fit(&graph, &of(ModelKind::Lpbm)))),
            ("SDREM sweep, 3 layers", step(&graph, of(ModelKind::Sdrem))?),
        ] {
            print(work, size, ms, "ms");
        }
    }
    let mixed = Design {
        nodes: 1000,
        groups: Some(3),
        beta: 0.06,
        epsilon: 0.002,
        mixed: 0.3,
        ..Design::default()
    };
    let (graph, _) = generate(&mixed)?;
    for (work, recipe) in
        [("SDREM's shares", Recipe::Tuned), ("The same by the paper's sweep", Recipe::Paper)]
    {
        let settings = Settings {
            model: ModelKind::Sdrem,
            groups: Some(3),
            layers: Some(3),
            start: Some(InitMethod::Spectral),
            recipe,
            ..Settings::default()
        };
        print(work, "1,000 nodes", effective_draws(&graph, settings)?, "effective draws a second");
    }
    Ok(())
}
