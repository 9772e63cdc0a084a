//! Decides whether the graph is directed.

use super::builder::{EdgeRecord, GraphBuilder};
use super::log::format_count;
use super::report::Alternative;
use crate::{Result, limits};
use std::mem::take;

impl GraphBuilder<'_> {
    /// Returns whether the graph is directed, and all of its edge records.
    pub fn resolve_direction(&mut self) -> Result<(bool, Vec<EdgeRecord>)> {
        let mut edges = take(&mut self.unstated);
        match self.directed {
            Some(true) => self.arcs.append(&mut edges),
            Some(false) => self.undirected.append(&mut edges),
            None => {}
        }
        let stated = match (self.arcs.len(), self.undirected.len()) {
            (0, 0) => self.directed,
            (arcs, _) => Some(arcs > 0),
        };
        let directed = match self.options.directed.or(stated) {
            Some(directed) => directed,
            None => self.infer_direction(&mut edges)?,
        };
        self.log.flag("directed", "Directed", directed);
        self.has_parallel_edges = stated == Some(false) && !self.is_edge_list && !self.symmetric;
        if directed && !self.undirected.is_empty() {
            let both_ways =
                self.options.both_ways.unwrap_or(self.symmetric || !self.arcs.is_empty());
            let template = if self.log.flag("bothWays", "Undirected edges run both ways", both_ways)
            {
                let non_loops = self.undirected.iter().filter(|edge| edge.pair[0] != edge.pair[1]);
                edges.extend(non_loops.map(EdgeRecord::reverse));
                "Took {} undirected edge(s) to run both ways"
            } else {
                "Took {} undirected edge(s) to run from source to target"
            };
            self.log.count(template, self.undirected.len());
        } else if !directed {
            self.log.count("Ignored the direction of {} edge(s)", self.arcs.len());
        }
        edges.append(&mut self.arcs);
        edges.append(&mut self.undirected);
        self.log.check_limit(edges.len(), limits::EDGES, "edges")?;
        Ok((directed, edges))
    }

    /// Whether a file that states no direction is directed: its pairs have another weight each way.
    fn infer_direction(&mut self, records: &mut [EdgeRecord]) -> Result<bool> {
        let (mut pair_count, mut unequal_count, mut repeat_count) = (0, 0, 0);
        if records.iter().any(|record| record.weight(0) != records[0].weight(0)) {
            records.sort_unstable_by_key(EdgeRecord::sort_endpoints);
            for rows in records.chunk_by(|a, b| a.sort_endpoints() == b.sort_endpoints()) {
                pair_count += 1;
                match rows {
                    [a, b] if a.pair != b.pair => {
                        unequal_count += usize::from((a.weight(0) / b.weight(0) - 1.0).abs() > 1e-6)
                    }
                    _ => repeat_count += usize::from(rows.len() > 1),
                }
            }
        }
        // A log of events repeats pairs in the same orientation too.
        let is_rare = 10 * unequal_count < pair_count;
        if unequal_count <= repeat_count || is_rare && !self.is_edge_list {
            self.log.note("The file states no direction, so the graph is read as undirected.");
            return Ok(false);
        }
        let pairs = format_count("{} pair(s) with a different weight each way", unequal_count);
        if is_rare {
            let directed = Alternative::from_flag(true, &format!("Directed, which keeps {pairs}"));
            let undirected = Alternative::from_flag(false, "Undirected, with the larger weight");
            return Err(self.log.ambiguity_error("directed", vec![directed, undirected]));
        }
        self.log.note(format!("The file has {pairs}, so the graph is read as directed."));
        Ok(true)
    }
}
