//! Enumerates a table's interpretations, scores each, and keeps those near the best.

pub mod column;
pub mod grid;
pub mod header;
mod score;

use super::Table;
use super::interpretation::{Interpretation, LIST_SEPARATORS};
use crate::Result;
use crate::graph::read::format::{self, Format::*};
use crate::graph::read::{ReadOptions, cell::has_extension, log::Log};
use score::Scorer;

/// By how many points an interpretation must lead.
const MARGIN: f64 = 0.7;
const MAX_TITLES: usize = 12;
const CERTAIN: f64 = 20.0;
const NEVER: f64 = -99.0;

fn ratio(part: usize, total: usize) -> f64 {
    part as f64 / total.max(1) as f64
}

fn points(points: f64, condition: bool) -> f64 {
    if condition { points } else { 0.0 }
}

/// The interpretations that `options` allow and that score within `MARGIN` of the best, best first.
pub fn rank_interpretations(
    table: &Table,
    options: &ReadOptions,
    log: &Log,
) -> Result<Vec<Interpretation>> {
    let find = |option, name: &Option<String>| log.find(option, name.as_deref(), &table.columns);
    let (source, target) = (find("source", &options.source)?, find("target", &options.target)?);
    let is_list = has_extension(&log.file, "adjlist") || table.has_colons();
    let format = format::parse_name(options.format.as_deref())?
        .or(target.map(|_| EdgeList))
        .or(is_list.then_some(AdjacencyList))
        .or(has_extension(&log.file, "content").then_some(NodeTable));
    let (scorer, is_free) = (Scorer::new(table), source.or(target).is_none());
    if format.is_none() && is_free && grid::score(table, Matrix) == CERTAIN {
        return Ok(vec![Interpretation::without_columns(Matrix)]);
    }
    let width = scorer.columns.len();
    let any = |requested: Option<usize>| requested.map_or(0..width, |index| index..index + 1);

    let mut interpretations =
        Vec::from_iter([Matrix, TwoModeMatrix, NodeTable].map(Interpretation::without_columns));
    interpretations.retain(|_| is_free || format.is_some());
    for from in any(source) {
        let is_pair = |&to: &usize| scorer.may_be_endpoints(from, to) || !is_free && from != to;
        let targets = any(target).filter(|to| is_pair(to) || source.and(target).is_some());
        interpretations.extend(targets.map(|to| Interpretation::new(EdgeList, from, vec![to])));
        if from == 0 || !is_free || table.has_header && !scorer.columns[from].is_data {
            let targets = scorer.find_targets(from);
            interpretations.push(Interpretation::new(AdjacencyList, from, targets));
        }
    }
    interpretations.retain(|candidate| format.is_none_or(|format| format == candidate.format));
    let two_mode_values = options.separate_ends.map_or(vec![false, true], |value| vec![value]);
    let mut scored = Vec::new();
    for base in &interpretations {
        let separators = LIST_SEPARATORS.map(|(separator, _)| separator).into_iter();
        let detected = separators.filter(|&separator| base.may_be_list(table, separator)).map(Some);
        let requested = options.list_separator.as_ref().map(|text| vec![text.chars().next()]);
        for list in requested.unwrap_or_else(|| [None].into_iter().chain(detected).collect()) {
            for &is_two_mode in &two_mode_values {
                let interpretation = Interpretation { list, is_two_mode, ..base.clone() };
                scored.push((scorer.score(&interpretation).max(NEVER), interpretation));
            }
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let Some((top, best)) = scored.first().cloned() else { return Ok(Vec::new()) };
    scored.retain(|(score, other)| *other == best || *score > (top - MARGIN).max(NEVER / 2.0));
    // Whoever names one endpoint has seen the columns, and can name the other.
    let close = scored.into_iter().map(|(_, interpretation)| interpretation);
    Ok(close.filter(|other| is_free || other.endpoints() == best.endpoints()).collect())
}
