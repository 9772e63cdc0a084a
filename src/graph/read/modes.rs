//! Decides whether a graph is two-mode, and which mode each node is on.

use super::builder::{GraphBuilder, SOURCE, TARGET};
use super::report::clip;
use crate::graph::Value;
use crate::{Error, Graph, Result};

/// With fewer edges, two columns may well share no name by chance.
const MIN_EDGES: usize = 10;
/// Sources and sinks are common in small directed graphs.
const MIN_ARCS: usize = 30;

impl GraphBuilder<'_> {
    /// `colours` are the modes of last resort, for a user who asks for two modes.
    pub fn find_modes(
        &mut self,
        graph: &Graph,
        order: &[usize],
        colours: Vec<u8>,
    ) -> Result<Option<Vec<u8>>> {
        let find_conflict = |modes: &[u8]| {
            let edge =
                graph.edges.iter().find(|&&[i, j]| modes[i as usize] == modes[j as usize])?;
            let [i, j] = edge.map(|node| clip(&graph.ids[node as usize]));
            Some(format!("the edge between “{i}” and “{j}” lies within a side"))
        };
        let endpoints = Vec::from_iter(order.iter().map(|&node| self.endpoints[node]));
        let count = |flag| endpoints.iter().filter(|&&other| other == flag).count();
        // Every tree has two colours, so that alone says little.
        let has_cycle = graph.edges.len() + self.log.report.components > order.len();
        let min_edges = if graph.directed { MIN_ARCS } else { MIN_EDGES };

        let (modes, reason, is_evident) = if let Some(row_count) = self.first_mode_count {
            let modes = order.iter().map(|&node| u8::from(node >= row_count)).collect();
            (modes, "the file has two kinds of node", true)
        } else if let Some(modes) = read_mode_attribute(graph, "bipartite") {
            (modes, "the attribute “bipartite” gives the sides", true)
        } else if let Some(modes) = read_mode_attribute(graph, "type")
            && !graph.edges.is_empty()
            && find_conflict(&modes).is_none()
        {
            (modes, "the attribute “type” gives the sides", true)
        } else if self.is_edge_list && count(SOURCE | TARGET) == 0 && !graph.edges.is_empty() {
            let is_evident = self.two_mode || has_cycle && graph.edges.len() >= min_edges;
            if self.options.two_mode.unwrap_or(is_evident) {
                self.log
                    .count("Put {} node(s) that neither column names on the first side", count(0));
            }
            let modes = endpoints.iter().map(|&flag| u8::from(flag == TARGET)).collect();
            (modes, "its two columns share no name", is_evident)
        } else if self.options.two_mode.is_some() || has_cycle && find_conflict(&colours).is_none()
        {
            (colours, "the sides follow from the edges", false)
        } else {
            return Ok(None);
        };

        let is_two_mode = self.options.two_mode.unwrap_or(is_evident);
        match find_conflict(&modes) {
            Some(conflict) if self.options.two_mode == Some(true) => {
                let message = format!(
                    "{} is not two-mode: {conflict}. Remove such edges, or turn twoMode off.",
                    self.log.file
                );
                return Err(Error::setting("twoMode", message));
            }
            Some(conflict) if is_two_mode => {
                self.log.note(format!("Read as one-mode although {reason}, since {conflict}."));
                return Ok(None);
            }
            None if !is_two_mode && has_cycle => self.log.note(
                "The graph is bipartite, but is read as one-mode: any two nodes could be joined.",
            ),
            _ => {}
        }
        if !self.log.flag("twoMode", "Two-mode: edges only join different sides", is_two_mode) {
            return Ok(None);
        }
        let second = modes.iter().filter(|&&mode| mode == 1).count();
        self.log.note(format!(
            "Read as two-mode (bipartite), with sides of {} and {second} nodes: {reason}.",
            modes.len() - second
        ));
        Ok(Some(modes))
    }
}

/// The modes in an attribute, if every node has one of two values. The lesser is mode 0.
fn read_mode_attribute(graph: &Graph, attribute: &str) -> Option<Vec<u8>> {
    let (_, column) =
        graph.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(attribute))?;
    let text = |value: &Value| match value {
        Value::Missing => None,
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.to_lowercase()),
    };
    let texts: Vec<_> = column.iter().map(text).collect::<Option<_>>()?;
    let levels = [texts.iter().min()?, texts.iter().max()?];
    let mode = |text| levels.iter().position(|&level| level == text).map(|mode| mode as u8);
    texts.iter().map(mode).collect::<Option<_>>().filter(|_| levels[0] != levels[1])
}
