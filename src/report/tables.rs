//! A result's tables. Names come after the numbers, so that a column's index does not depend on them.

use super::{ExportOptions, scores};
use crate::diagnostics::{Arrangement, Recovery};
use crate::graph::{Graph, Value, write::Grouping, write::Table, write::number, write::text};
use crate::search::Scores;
use crate::settings::Variant;
use crate::step::Propagation;
use crate::{Error, Fit, Result};

/// The shapes of the fields must have been validated against each other.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub graph: &'a Graph,
    pub fit: &'a Fit,
    pub options: &'a ExportOptions,
    pub grouping: &'a Grouping<'a>,
}

impl<'a> Tables<'a> {
    pub fn memberships(self) -> Table<'a> {
        let Self { graph, fit, grouping, .. } = self;
        let mut table = Table::of_memberships(&graph.ids, grouping);
        let has_intervals = !fit.lower.is_empty();
        for (group, name) in grouping.names.in_order().filter(|_| has_intervals) {
            for (bound, values) in [("lower", &fit.lower), ("upper", &fit.upper)] {
                let value = move |node| number(values[node * fit.groups + group]);
                table = table.column(&format!("{name}_{bound}"), value);
            }
        }
        if !fit.mixed_probabilities.is_empty() {
            table = table.column("mixed_probability", |node| number(fit.mixed_probabilities[node]));
        }
        let intervals = if has_intervals { " with its 90% interval" } else { "" };
        let table = self.with_names(table, "name", |node| node);
        self.with_about(table, format!("Share of the node in each group{intervals}"))
    }

    pub fn matrix(self, title: &str, values: &'a [f32]) -> Table<'a> {
        self.build_square(title, move |from, to| Some(values[from * self.fit.groups + to]))
    }

    /// A fitted group that no planted one matches has empty cells.
    pub fn planted(self) -> Result<Table<'a>> {
        let planted = self.options.truth.as_ref().filter(|truth| !truth.block_matrix.is_empty());
        let (Some(truth), Some(Recovery { classes, .. })) = (planted, self.compute_recovery()?)
        else {
            let message =
                "Only a generated graph with pure members has \"planted\" blocks to write.";
            return Err(Error::setting("kind", message));
        };
        Ok(self.build_square("Planted link probability", move |from, to| {
            truth.block_matrix.get(classes[from]? as usize)?.get(classes[to]? as usize).copied()
        }))
    }

    pub fn links(self) -> Table<'a> {
        let links = &self.fit.missing_links;
        let get_endpoints = |row: usize| links.pairs[row].map(|node| node as usize);
        let table = self
            .build_pair_table(links.pairs.len(), get_endpoints)
            .column("probability", |row| number(links.probabilities[row]));
        self.with_about(
            self.with_endpoint_names(table, get_endpoints),
            "Fitted probability of this absent link",
        )
    }

    pub fn scores(self) -> Result<Table<'a>> {
        let rows =
            scores::build_rows(self.fit, self.options.truth.as_ref(), self.compute_recovery()?)?;
        let headings = &["measure", "value", "about"][..2 + usize::from(self.options.about)];
        Ok(headings.iter().enumerate().fold(Table::new(rows.len()), |table, (index, heading)| {
            let cells = Vec::from_iter(rows.iter().map(|row| row[index].clone()));
            table.column(heading, move |row| cells[row].clone())
        }))
    }

    pub fn selection(self) -> Table<'a> {
        type Column = (&'static str, fn(&Scores) -> Option<f64>);
        let columns: [Column; 7] = [
            ("groups", |scores| Some(scores.groups as f64)),
            ("occupied", |scores| Some(scores.occupied as f64)),
            ("blockModel", |scores| Some(scores.block_model)),
            ("aic", |scores| scores.aic),
            ("printedAic", |scores| scores.printed_aic),
            ("bic", |scores| scores.bic),
            ("icl", |scores| scores.icl),
        ];
        let candidates = &self.fit.selection.as_ref().expect("it is available").scores;
        let table =
            columns.into_iter().fold(Table::new(candidates.len()), |table, (name, value)| {
                table.column(name, move |row| {
                    value(&candidates[row]).map_or(Value::Missing, Value::Number)
                })
            });
        self.with_about(
            table,
            "Groups tried and in use and their scores in nats (higher is better)",
        )
    }

    pub fn latent(self) -> Table<'a> {
        let (fit, ids) = (self.fit, &self.graph.ids);
        let dimensions = fit.means.len() / ids.len();
        let mut table = Table::new(ids.len()).column("id", |node| text(&ids[node]));
        for axis in 0..dimensions {
            let mean = move |node| number(fit.means[node * dimensions + axis]);
            table = table.column(&format!("mean {}", axis + 1), mean);
        }
        let table = table.column("variance", |node| number(fit.variances[node]));
        let table = self.with_names(table, "name", |node| node);
        self.with_about(table, "Mean and variance of the latent position of the node")
    }

    pub fn layers(self) -> Table<'a> {
        let (memberships, group_count, ids) =
            (&self.fit.layer_memberships, self.fit.groups, &self.graph.ids);
        let node = |row| row % ids.len();
        let table = Table::new(memberships.len() / group_count)
            .column("layer", |row| Value::Number((row / ids.len() + 1) as f64))
            .column("id", move |row| text(&ids[node(row)]))
            .by_group(self.grouping.names, move |row, group| {
                number(memberships[row * group_count + group])
            });
        let table = self.with_names(table, "name", node);
        self.with_about(table, "Share of the node in each group in this layer")
    }

    pub fn features(self) -> Result<Table<'a>> {
        let Self { graph, fit, .. } = self;
        let features = graph.features.as_ref().filter(|_| fit.settings.variant != Variant::Plain);
        let names = features.map_or(&graph.ids, |features| &features.names);
        let (weights, group_count) = (&fit.feature_weights, fit.groups);
        if weights.len() != names.len() * group_count {
            let message = "graph does not have the features that this result was fitted to.";
            return Err(Error::setting("graph", message));
        }
        let table = Table::new(names.len())
            .column("feature", |row| text(&names[row]))
            .by_group(self.grouping.names, move |row, group| {
                number(weights[row * group_count + group])
            });
        // Without features of its own, each node is one.
        let table =
            if features.is_none() { self.with_names(table, "name", |row| row) } else { table };
        Ok(self.with_about(table, "Weight T of the feature toward each group"))
    }

    pub fn propagation(self) -> Table<'a> {
        let Propagation { offsets, parents, weights } =
            self.fit.propagation.as_ref().expect("it is available");
        let get_endpoints = |row: usize| {
            [parents[row] as usize, offsets.partition_point(|&start| start as usize <= row) - 1]
        };
        let mut table = self.build_pair_table(parents.len(), get_endpoints);
        for layer in 0..self.fit.own_shares.len() {
            let weight = move |row| number(weights[layer * parents.len() + row]);
            table = table.column(&format!("layer {}", layer + 2), weight);
        }
        let table = self.with_endpoint_names(table, get_endpoints);
        self.with_about(table, "Weight B with which the target draws on the source in each layer")
    }

    fn compute_recovery(self) -> Result<Option<Recovery>> {
        let labels = self.options.truth.as_ref().map(|truth| &truth.labels[..]);
        Ok(Arrangement::new(&self.fit.memberships, self.fit.groups, labels, None)?.recovery)
    }

    /// Two groups on one mode of a two-mode graph cannot link, so their cell is empty.
    fn build_square(
        self,
        title: &str,
        entry: impl Fn(usize, usize) -> Option<f32> + Clone + 'a,
    ) -> Table<'a> {
        let group_modes = &self.fit.group_modes;
        Table::square(&format!("{title} (row to column)"), self.grouping.names, move |from, to| {
            let can_link = group_modes.is_empty() || group_modes[from] != group_modes[to];
            entry(from, to).filter(|_| can_link).map_or(Value::Missing, number)
        })
    }

    fn build_pair_table(
        self,
        rows: usize,
        get_endpoints: impl Fn(usize) -> [usize; 2] + Copy + 'a,
    ) -> Table<'a> {
        let id = |endpoint: usize| move |row| text(&self.graph.ids[get_endpoints(row)[endpoint]]);
        Table::new(rows).column("source", id(0)).column("target", id(1))
    }

    fn with_endpoint_names(
        self,
        table: Table<'a>,
        get_endpoints: impl Fn(usize) -> [usize; 2] + Copy + 'a,
    ) -> Table<'a> {
        let table = self.with_names(table, "source_name", move |row| get_endpoints(row)[0]);
        self.with_names(table, "target_name", move |row| get_endpoints(row)[1])
    }

    fn with_names(
        self,
        table: Table<'a>,
        heading: &str,
        node: impl Fn(usize) -> usize + 'a,
    ) -> Table<'a> {
        let names = &self.options.node_names;
        if names.is_empty() {
            return table;
        }
        table.column(heading, move |row| text(&names[node(row)]))
    }

    /// Repeats `about` in every row, so that it survives sorting and filtering.
    fn with_about(self, table: Table<'a>, about: impl AsRef<str> + 'a) -> Table<'a> {
        if self.options.about {
            table.column("about", move |_| text(about.as_ref()))
        } else {
            table
        }
    }
}
