//! Turns a builder into a graph that does not depend on the order of rows, and describes it.

use super::builder::{GraphBuilder, Set, UNDECLARED};
use super::cell::is_number;
use super::components::count_components;
use super::log::{format_count, format_list};
use super::report::clip;
use super::{Import, roles};
use crate::{Graph, Result};
use std::mem::take;

impl GraphBuilder<'_> {
    pub fn finish(mut self) -> Result<Import> {
        if self.ids.is_empty() {
            let message = "no nodes or edges were found. Check that this is the right file.";
            return Err(self.log.error(message));
        }
        let order = self.sort_nodes();
        let ids: Vec<String> = order.iter().map(|&node| self.ids[node].to_string()).collect();
        let added = &ids[order.partition_point(|&node| self.ranks[node] != UNDECLARED)..];
        if self.declared_count > 0 && !added.is_empty() {
            let sentence = format_count("Added {} node(s) that only the edges name", added.len());
            self.log.note(format!("{sentence}: {}.", format_list(added)));
        }
        self.note_near_duplicates(&ids);
        let (directed, records) = self.resolve_direction()?;
        let mut graph = Graph { ids, directed, ..Graph::default() };
        self.merge(records, &order, &mut graph)?;
        let (components, colours) = count_components(&graph.edges, order.len());
        self.describe(&graph, components);
        let attributes = take(&mut self.attributes).reorder(&order, &self.log)?;
        roles::assign(&mut graph, attributes, self.options, &mut self.log)?;
        graph.modes = self.find_modes(&graph, &order, colours)?;
        self.log.report.two_mode = graph.modes.is_some();
        graph.notes = self.log.take_notes();
        Ok(Import { graph, report: self.log.report })
    }

    /// Declared nodes as declared, then whole numbers by value, then other ids as text.
    fn sort_nodes(&self) -> Vec<usize> {
        let number = |id: &str| id.parse().unwrap_or(i64::MAX);
        let node_count = self.ids.iter().zip(&self.ranks).enumerate();
        let mut keys: Vec<_> =
            node_count.map(|(node, (id, rank))| (rank, number(id), id, node)).collect();
        keys.sort_unstable();
        keys.iter().map(|key| key.3).collect()
    }

    /// Ids are never altered, but "Ann" beside "ann", or "2.0" beside "2", is usually one node.
    fn note_near_duplicates(&mut self, ids: &[String]) {
        let is_confusable =
            |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{200b}' | '\u{ff01}'..='\u{ff5e}');
        let mut spellings = Set::default();
        for id in ids {
            let normalized = id.trim_suffix(".0").trim_end_matches('.').to_lowercase();
            let is_variant = normalized != *id
                && (self.ids.contains(normalized.as_str()) || !spellings.insert(normalized));
            let template = if is_variant {
                "Kept {} id(s) apart from another that differs only in letter case, a final point or “.0”"
            } else if id.contains(is_confusable) {
                "Kept {} id(s) with separate accents, wide or invisible characters, which match only their exact spelling"
            } else if id.contains('+') && is_number(id) && !id.starts_with('+') {
                "Kept {} id(s) written with an exponent, which a spreadsheet may have rounded"
            } else {
                continue;
            };
            self.log.tally_warning(template, &|| format!("“{}”", clip(id)));
        }
    }

    fn describe(&mut self, graph: &Graph, components: usize) {
        let (node_count, edges) = (graph.ids.len(), graph.edges.len());
        let mut linked = vec![false; node_count];
        graph.edges.as_flattened().iter().for_each(|&node| linked[node as usize] = true);
        let isolated = linked.iter().filter(|&&linked| !linked).count();
        if edges == 0 {
            self.log.note(
                "The graph has no edges, so there is nothing to fit. Add a file that lists them.",
            );
        } else if components > 1 {
            self.log.count("The graph has {} components", components);
            self.log.count("Kept {} isolated node(s)", isolated);
        }
        let report = &mut self.log.report;
        (report.nodes, report.edges, report.directed) = (node_count, edges, graph.directed);
        (report.components, report.isolated) = (components, isolated);
        report.weighted = graph.weights.is_some();
    }
}
