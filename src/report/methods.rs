//! A methods paragraph for a paper, from the settings that a result records.

use super::ExportOptions;
use crate::Fit;
use crate::graph::{Graph, Pair, check::ordered, write::GroupNames};
use crate::model::{MethodsText, SBM_REFERENCE};
use crate::search::Selection;
use crate::settings::{Criterion, InitMethod, Settings, Weights};
use indexmap::IndexMap;

/// Edits of one kind beyond this many are only counted.
const MAX_LISTED_EDITS: usize = 10;

const DEGREE_CORRECTION_REFERENCE: &str = "Karrer, B. and Newman, M. E. J. (2011). Stochastic blockmodels and community structure in networks. Physical Review E 83, 016107.";

pub fn write_methods(
    graph: &Graph,
    fit: &Fit,
    options: &ExportOptions,
    names: &GroupNames,
) -> String {
    let (settings, description) = (&fit.settings, fit.settings.model.description());
    let MethodsText { name, procedure, reference } = settings
        .model
        .describe_methods(&Settings { start: Some(fit.start), ..settings.clone() }, graph);
    let mut references = vec![reference];
    let group_count = fit.groups.max(fit.joined.len());
    let recipe = format!("{:?} recipe, ", settings.recipe).to_lowercase();
    let mut sentences = vec![format!(
        "We fitted {name} with {} group{} to {} network of {} nodes and {} edges, using Blocklab {} ({}seed {}).",
        group_count,
        if group_count == 1 { "" } else { "s" },
        if graph.directed { "a directed" } else { "an undirected" },
        graph.ids.len(),
        graph.edges.len(),
        env!("CARGO_PKG_VERSION"),
        if description.settings.contains(&"recipe") { &recipe } else { "" },
        settings.seed.unwrap_or(0),
    )];
    sentences.extend(describe_edits(graph, options));
    sentences.extend(fit.symmetrised.then(|| "Edge directions were ignored.".into()));
    sentences.extend(
        graph
            .modes
            .as_ref()
            .map(|_| "The network has two modes, and pairs within a mode were left out.".into()),
    );
    sentences.extend(graph.weights.as_ref().map(|_| {
        match settings.weights.unwrap_or(Weights::Ignore) {
            Weights::Log => {
                "Given an edge, the logarithm of its weight was modelled as normal, with an effect for each node and a mean for each block."
            }
            Weights::Counts => "Edge weights were taken as Poisson counts.",
            Weights::Ignore => "Edge weights were ignored.",
        }
        .into()
    }));
    sentences.extend(fit.selection.as_ref().map(describe_selection));
    if description.settings.contains(&"start") {
        let start = match fit.start {
            InitMethod::Spectral => {
                "a stochastic block model's groups, found by a search from multilevel and spectral proposals"
            }
            InitMethod::Features => "a clustering of the node features",
            InitMethod::Kmeans => "k-means on the rows of the adjacency matrix",
            InitMethod::Random => "random memberships",
        };
        let correction = if fit.degree_correction {
            "with degree correction (Karrer and Newman 2011)"
        } else {
            "without degree correction"
        };
        sentences.push(format!("The fit started from {start}, {correction}."));
        references.extend((fit.start == InitMethod::Spectral).then_some(SBM_REFERENCE));
        references.extend(fit.degree_correction.then_some(DEGREE_CORRECTION_REFERENCE));
    }
    sentences.push(procedure);
    let restarts = settings.chains.filter(|&chains| chains > 1 && !description.capabilities.pooled);
    sentences.extend(restarts.map(|count| format!("The best of {count} restarts was kept.")));
    let r_hat = fit.convergence.iter().filter_map(|quantity| quantity.r_hat).reduce(f64::max);
    sentences
        .extend(r_hat.map(|r_hat| format!("The largest rank-normalised R-hat was {r_hat:.2}.")));
    let percent = 100.0 * settings.holdout;
    sentences
        .extend(fit.auc.map(|auc| {
            format!("With {percent:.0}% of node pairs held out, the AUC was {auc:.3}.")
        }));
    sentences.extend((group_count > fit.groups).then(|| format!(
        "The groups were then joined into {}, each time the two that lost least of the block model's evidence, and their memberships were summed.", fit.groups)));
    sentences.push(format!("Blocklab's verdict was \"{}\".", fit.verdict.title.to_lowercase()));
    if options.group_names.iter().any(|name| !name.trim().is_empty()) {
        let names = Vec::from_iter(names.in_order().map(|(_, name)| format!("\"{name}\"")));
        sentences.push(format!("After fitting, we called the groups {}.", names.join(", ")));
    }
    references.dedup();
    format!("{}\n\n{}\n", sentences.join(" "), references.join("\n"))
}

/// The edges that were added and removed. Two edits of a pair cancel.
fn describe_edits(graph: &Graph, options: &ExportOptions) -> Option<String> {
    // Each edited pair, with its index in `graph.edges` if it is now an edge.
    let mut edited = IndexMap::<Pair, Option<usize>>::new();
    for &pair in options.edits.iter().filter(|[i, j]| i != j) {
        let pair = ordered(pair, graph.directed);
        if edited.shift_remove(&pair).is_none() {
            edited.insert(pair, None);
        }
    }
    for (index, &edge) in graph.edges.iter().enumerate() {
        edited
            .entry(ordered(edge, graph.directed))
            .and_modify(|edge_index| *edge_index = Some(index));
    }

    let names = if options.node_names.is_empty() { &graph.ids } else { &options.node_names };
    let describe_edge = |(pair, edge_index): (&Pair, &Option<usize>)| {
        let [from, to] = pair.map(|node| &names[node as usize]);
        let weight = edge_index.zip(graph.weights.as_ref()).map(|(index, weights)| weights[index]);
        let weight = weight.map_or(String::new(), |weight| format!(" with weight {weight}"));
        format!("{from} {} {to}{weight}", if graph.directed { "→" } else { "–" })
    };
    let clause = |(verb, is_present): (&str, bool)| {
        let edges = edited.iter().filter(|(_, edge_index)| edge_index.is_some() == is_present);
        let edges = Vec::from_iter(edges.map(describe_edge));
        let listing = match edges.len() {
            0 => return None,
            1..=MAX_LISTED_EDITS => format!(" ({})", edges.join("; ")),
            _ => String::new(),
        };
        let (count, plural) = (edges.len(), if edges.len() == 1 { "" } else { "s" });
        Some(format!("{verb} {count} edge{plural}{listing}"))
    };
    let clauses =
        Vec::from_iter([("added", true), ("removed", false)].into_iter().filter_map(clause));
    (!clauses.is_empty())
        .then(|| format!("That network was edited by hand: we {}.", clauses.join(" and ")))
}

fn describe_selection(selection: &Selection) -> String {
    let Selection { scores, criterion, blends, best, finest, .. } = selection;
    let group_counts = Vec::from_iter(scores.iter().map(|scores| scores.groups));
    let candidates = match group_counts[..] {
        [first, _, .., last] if last + 1 == first + group_counts.len() => {
            format!("from {first} to {last}")
        }
        _ => format!(
            "among {}",
            Vec::from_iter(group_counts.iter().map(usize::to_string)).join(", ")
        ),
    };
    let criterion = match criterion {
        Criterion::BlockModel => "the block model's approximate log evidence",
        Criterion::Aic => "Deep LPBM's AIC with half the printed penalty",
        Criterion::PrintedAic => "Deep LPBM's AIC",
        Criterion::Bic => "Deep LPBM's BIC",
        Criterion::Icl => "Deep LPBM's ICL",
    };
    let mixtures = match blends {
        0 => String::new(),
        _ => format!(", less {blends} that linked as a blend of others"),
    };
    if selection.criterion == Criterion::BlockModel && best < finest {
        return format!(
            "By {criterion}, the network supports {finest} groups, of which a coarser level was fitted."
        );
    }
    format!("The number of groups was chosen {candidates} by {criterion}{mixtures}.")
}
