//! Builder methods for the formats that declare their nodes, matrices among them.

use super::builder::{EdgeRecord, GraphBuilder, UNDECLARED};
use super::log::Location;
use crate::graph::Value;
use crate::{Result, limits};

impl GraphBuilder<'_> {
    /// Adds a node whose index in the order the file gives.
    pub fn declare(&mut self, id: &str, location: Location) -> Result<u32> {
        let node = self.add_node(id)?;
        if self.ranks[node as usize] == UNDECLARED {
            self.ranks[node as usize] = self.declared_count;
            self.declared_count += 1;
        } else {
            self.log.tally("Merged {} repeated declaration(s) of a node", location);
        }
        Ok(node)
    }

    /// Declares `count` new nodes, numbered from 1 after a prefix.
    pub fn declare_numbered(&mut self, prefix: &str, count: usize) -> Result<()> {
        self.log.check_limit(count.saturating_add(self.ids.len()), limits::NODES, "nodes")?;
        (1..=count).try_for_each(|number| {
            self.declare(&format!("{prefix}{number}"), &String::new).map(drop)
        })
    }

    pub fn set(&mut self, node: u32, name: &str, value: Value) -> Result<Value> {
        self.attributes.set(node, name, value, &self.log)
    }

    /// Records that the first nodes are a two-mode matrix's rows, and the rest its columns.
    pub fn set_modes(&mut self, row_count: usize) -> Result<()> {
        (self.first_mode_count, self.directed) = (Some(row_count), Some(false));
        for node in 0..self.ids.len() as u32 {
            let mode = if (node as usize) < row_count { "row" } else { "column" };
            self.set(node, "mode", Value::Text(mode.into()))?;
        }
        Ok(())
    }

    /// A matrix is undirected if it is symmetric, and then one half of it suffices.
    pub fn imply_direction(&mut self) {
        self.unstated.sort_unstable_by_key(|record| (record.pair, record.weight(0).to_bits()));
        let sum = |pair| {
            let from = &self.unstated[self.unstated.partition_point(|record| record.pair < pair)..];
            let cell = from.iter().take_while(|record| record.pair == pair);
            cell.map(|record| f64::from(record.weight(0))).sum::<f64>()
        };
        // Computed halves may differ by rounding.
        let is_symmetric = self.unstated.chunk_by(|a, b| a.pair == b.pair).all(|cell| {
            let EdgeRecord { pair: [i, j], .. } = cell[0];
            (sum([j, i]) / sum([i, j]) - 1.0).abs() < 1e-6
        });
        (self.directed, self.symmetric) = (Some(!is_symmetric), is_symmetric);
        if is_symmetric {
            self.unstated.retain(|record| record.pair[0] <= record.pair[1]);
            self.log.note("The matrix is symmetric, which implies an undirected graph.");
        } else {
            self.log.note(
                "The matrix is not symmetric, which implies edges directed from row to column.",
            );
        }
    }
}
