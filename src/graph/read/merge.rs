//! Merges the rows that list one pair into an edge with one weight.

use super::builder::{EdgeRecord, GraphBuilder};
use super::log::format_count;
use super::report::{Alternative, ChoiceValue};
use crate::{Graph, Result};

/// What the `weight` option calls the number of times that a pair is listed.
pub const REPEATS: &str = "(repeats)";

impl<'a> GraphBuilder<'a> {
    /// The column or edge attribute that the user chose as the weight.
    pub fn requested_weight(&self) -> Option<&'a str> {
        self.options.weight.as_deref().map(|name| if name == REPEATS { "" } else { name })
    }

    pub fn ignores_weights(&self) -> bool {
        self.options.weight.as_deref() == Some("")
    }

    /// Gives the graph its edges, renumbered and sorted, and their weights if those vary.
    pub fn merge(
        &mut self,
        mut records: Vec<EdgeRecord>,
        order: &[usize],
        graph: &mut Graph,
    ) -> Result<()> {
        let mark = self.choose_decimal_mark(&records)?;
        let weight = |record: &EdgeRecord| record.weight(mark);
        let mut position = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            position[old] = new as u32;
        }
        for record in &mut records {
            record.pair = record.pair.map(|node| position[node as usize]);
        }
        let record_count = records.len();
        records.retain(|record| record.pair[0] != record.pair[1]);
        self.log.count("Dropped {} self-loop(s)", record_count - records.len());

        let directed = graph.directed;
        let edge =
            |record: &EdgeRecord| if directed { record.pair } else { record.sort_endpoints() };
        let has_weights = records.iter().any(|record| weight(record) != weight(&records[0]));
        let is_mirrored = !(self.has_parallel_edges && has_weights);
        // Sorting by weight too keeps the rounding of sums independent of the order of rows.
        records.sort_unstable_by_key(|record| {
            (edge(record), record.pair[0], weight(record).to_bits())
        });
        let (mut weights, mut mutual_count, mut unequal_count) = (Vec::new(), 0, 0);
        for rows in records.chunk_by(|a, b| edge(a) == edge(b)) {
            mutual_count += usize::from(is_mirrored && rows[0].pair != rows[rows.len() - 1].pair);
            graph.edges.push(edge(&rows[0]));
            weights.push(match rows {
                [forward, reverse] if is_mirrored && forward.pair != reverse.pair => {
                    unequal_count += usize::from(weight(forward) != weight(reverse));
                    weight(forward).max(weight(reverse))
                }
                _ => {
                    let sum: f64 = rows.iter().map(|record| f64::from(weight(record))).sum();
                    (sum as f32).min(f32::MAX)
                }
            });
        }
        let repeat_count = records.len() - graph.edges.len() - mutual_count;
        self.log.count("Merged {} repeated edge(s)", repeat_count);
        self.log.count("Merged {} pair(s) listed in both directions", mutual_count);

        let are_rare = repeat_count <= (records.len() / 10).max(2);
        let uses_weights =
            has_weights || !are_rare || self.options.weight.as_deref() == Some(REPEATS);
        let has_counts = uses_weights
            && !self.ignores_weights()
            && weights.iter().any(|&weight| weight != weights[0]);
        if repeat_count > 0 {
            self.offer_repeats(has_counts && !has_weights);
        }
        if has_counts {
            self.log.note(match (has_weights, repeat_count) {
                (false, _) => "The graph is weighted by how often each pair is listed.",
                (true, 0) => "The graph is weighted.",
                (true, _) => {
                    "The graph is weighted, and the weights of repeated edges are added up."
                }
            });
            if unequal_count > 0 {
                let template = "Kept the larger weight of {} pair(s) whose two directions differ.";
                self.log.warn(format_count(template, unequal_count));
            }
            graph.weights = Some(weights);
        }
        Ok(())
    }

    fn offer_repeats(&mut self, are_counted: bool) {
        self.log.offer_names("weight", "Weight", "", &[], Some("None"));
        for choice in self.log.report.choices.iter_mut().filter(|choice| choice.option == "weight")
        {
            choice.alternatives.push(Alternative::new(REPEATS, "How often a pair is listed"));
            if are_counted && choice.value == ChoiceValue::Text(String::new()) {
                choice.value = ChoiceValue::Text(REPEATS.into());
            }
        }
    }
}
