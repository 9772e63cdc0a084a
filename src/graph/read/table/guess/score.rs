//! Scores an interpretation by its endpoint columns' overlap and types, the connectivity of its
//! edges, and the columns that it skips.

use super::{NEVER, column::Column, grid, points, ratio};
use crate::graph::read::components::count_components;
use crate::graph::read::table::names::{
    EDGE_HEADINGS, ID_NAMES, MAX_COLUMNS, PARENT_HEADINGS, are_similar, find_endpoints, mentions,
};
use crate::graph::read::table::{Table, interpretation::Interpretation, sample::values};
use crate::graph::read::{builder::Set, cell::find_keyword, format::Format::*};
use std::collections::HashMap;

pub struct Scorer<'a> {
    table: &'a Table<'a>,
    pub columns: Vec<Column<'a>>,
    /// The columns whose headings name the endpoints, or that form a hierarchy.
    named: Option<[usize; 2]>,
}

impl<'a> Scorer<'a> {
    pub fn new(table: &'a Table) -> Self {
        let width = table.columns.len().clamp(2, MAX_COLUMNS);
        let mut columns = Vec::from_iter((0..width).map(|index| Column::new(table, index)));
        // Row numbers share values with ids, but it is the ids that the rows are sorted by.
        let counts_edges = columns[1].is_sorted || mentions(table.heading(0), EDGE_HEADINGS);
        columns[0].is_data |= columns[0].is_row_number && counts_edges && width > 2;
        let is_data = |pair: &[usize; 2]| pair.iter().all(|&index| columns[index].is_data);
        let named = find_endpoints(&table.columns).filter(|pair| width <= 3 || !is_data(pair));
        let scorer = Self { table, columns, named };
        Self { named: named.or_else(|| scorer.find_hierarchy()), ..scorer }
    }

    /// A column of unique ids, and one that gives each row's parent among them: by its heading, or
    /// because it forms a forest with few roots.
    fn find_hierarchy(&self) -> Option<[usize; 2]> {
        let (rows, width) = (self.table.body(), self.columns.len());
        let is_hierarchy = |&[id, parent]: &[usize; 2]| {
            let (ids, parents) = (self.column(id), self.column(parent));
            // Row numbers contain the ids of any other column by accident, but give no root.
            let is_rival = |other| self.overlap(parent, other) > 0.0;
            let has_root = values(rows, parent).count() < rows.len();
            let has_rival = || ids.is_row_number && !has_root && (id + 1..parent).any(is_rival);
            if id == parent || ids.is_data || ids.names.len() < rows.len() || has_rival() {
                return false;
            }
            // pandas writes whole numbers as 1.0 in a column with a missing value.
            let index_of = |name: &str| Some(ids.names.get_index_of(name)? as u32);
            let find_row = |name: &str| index_of(name).or(index_of(name.trim_suffix(".0")));
            let known = ratio(
                parents.names.iter().filter_map(|name| find_row(name)).count(),
                parents.names.len(),
            );
            let edges = rows
                .iter()
                .zip(0..)
                .filter_map(|(row, index)| Some([index, find_row(row.get(parent))?]));
            let edges = Vec::from_iter(edges);
            let root_count = rows.len() - edges.len();
            let is_forest = known == 1.0
                && (2..=rows.len() / 2).contains(&parents.names.len())
                && 10 * root_count <= rows.len()
                && count_components(&edges, rows.len()).0 == root_count;
            known >= 0.5 && mentions(self.table.heading(parent), PARENT_HEADINGS)
                || is_forest && !parents.is_item && !parents.is_data
        };
        let mut pairs = (0..width).flat_map(|id| (1..width).map(move |parent| [id, parent]));
        pairs.find(|pair| self.table.has_header && width > 2 && is_hierarchy(pair))
    }

    fn column(&self, index: usize) -> &Column<'_> {
        &self.columns[index.min(self.columns.len() - 1)]
    }

    /// The fraction of one column's names that also occur in another.
    fn overlap(&self, a: usize, b: usize) -> f64 {
        let names = &self.column(a).names;
        ratio(names.intersection(&self.column(b).names).count(), names.len())
    }

    fn are_similar(&self, a: usize, b: usize) -> bool {
        self.table.has_header && are_similar(self.table.heading(a), self.table.heading(b))
    }

    pub fn may_be_endpoints(&self, a: usize, b: usize) -> bool {
        let is_near = || b <= a + 3 || !self.column(a).is_numeric && self.overlap(a, b) > 0.0;
        self.named.map_or_else(|| a < b && is_near(), |named| named == [a, b])
    }

    /// The columns that could list the neighbours of the node in `source`.
    pub fn find_targets(&self, source: usize) -> Vec<usize> {
        let others = (0..self.table.columns.len()).filter(|&index| index != source);
        let (rows, second) = (self.table.body(), self.column(1));
        if !self.table.has_header {
            // A label for the relation may precede the neighbours.
            let is_category = !second.is_numeric && 2 * second.names.len() <= rows.len();
            let is_disjoint = [0, 2, 3].iter().all(|&index| self.overlap(1, index) == 0.0);
            return others.skip(source + usize::from(is_category && is_disjoint)).collect();
        }
        let is_known = |index: usize| {
            let copy_count = rows.iter().filter(|row| row.get(index) == row.get(source)).count();
            let min_overlap = if self.column(index).is_numeric { 0.6 } else { 0.25 };
            let is_data = self.column(index).is_data || 2 * copy_count > rows.len();
            !is_data && self.overlap(index, source) >= min_overlap
        };
        let near = || others.clone().take(MAX_COLUMNS).filter(|&index| !self.column(index).is_data);
        let series = |index: usize| near().filter(|&other| self.are_similar(index, other)).count();
        let has_gaps = rows.iter().any(|row| row.cells.len() < self.table.columns.len());
        let first = near().find(|&index| series(index) > 1 && is_known(index));
        let first = first.or(near().find(|&index| series(index) + usize::from(has_gaps) > 2));
        let is_other =
            |index| (first.is_none() || !self.column(index).is_numeric) && is_known(index);
        let is_listed = |index| first.is_some_and(|first| self.are_similar(first, index));
        let is_target = |&index: &usize| is_listed(index) || index < MAX_COLUMNS && is_other(index);
        others.clone().filter(is_target).collect()
    }

    pub fn score(&self, interpretation: &Interpretation) -> f64 {
        match interpretation.format {
            _ if interpretation.is_two_mode && interpretation.format != EdgeList => NEVER,
            Matrix | TwoModeMatrix => grid::score(self.table, interpretation.format),
            NodeTable => self.score_node_table(),
            EdgeList => self.score_edges(interpretation),
            _ if interpretation.targets.len() < 2 => NEVER,
            _ => self.score_edges(interpretation) + self.score_neighbours(interpretation),
        }
    }

    fn score_edges(&self, interpretation: &Interpretation) -> f64 {
        let (edges, [a, b]) = (interpretation.sample_edges(self.table), interpretation.endpoints());
        let (from, to, is_list) =
            (self.column(a), self.column(b), interpretation.format != EdgeList);
        let mut seen: HashMap<&str, [usize; 2], foldhash::fast::FixedState> = HashMap::default();
        for (name, endpoint) in edges.iter().flat_map(|edge| edge.iter().zip(0..)) {
            seen.entry(name).or_default()[endpoint] += 1;
        }
        let count = |test: fn(&&[usize; 2]) -> bool| seen.values().filter(test).count();
        let shared = ratio(count(|uses| uses[0].min(uses[1]) > 0), count(|uses| uses[0] > 0));
        let (distinct, is_loop) = (Set::from_iter(&edges), |edge: &&[&str; 2]| edge[0] == edge[1]);
        let loops = edges.iter().filter(is_loop).count();
        let is_connected =
            |edge: &&&[&str; 2]| edge.iter().all(|name| seen[name][0] + seen[name][1] > 1);
        // Unrelated numbers share values too, but then form loops at the rate of random pairs.
        let random_loops = ratio(seen.values().map(|uses| uses[0] * uses[1]).sum(), edges.len());
        let is_random =
            loops > 0 && (0.3 * random_loops..3.0 * random_loops + 1.0).contains(&(loops as f64));
        let sharing = match from.is_numeric {
            true => shared * (1.0 - points(0.5, is_random && loops > 1)),
            false => (shared * ratio(distinct.len(), edges.len())).powf(0.25),
        };
        let is_named = self.named.is_some_and(|pair| pair == [a, b] || pair == [b, a]);
        let evidence = 4.0 * sharing
            + 0.5 * ratio(distinct.iter().filter(is_connected).count(), edges.len())
            + points(
                7.0,
                is_named
                    && (!is_list
                        || self.are_similar(b, interpretation.targets[1])
                            && !self.are_similar(a, b)),
            )
            + interpretation.list.map_or(0.0, |mark| self.score_lists(interpretation, mark))
            + points(1.0, shared > 0.0 && self.are_similar(a, b));
        // Two columns of numbers that are headed as different things may each count from 1.
        let is_mixed = from.is_numeric != to.is_numeric;
        let differ = self.table.has_header && !is_named && !self.are_similar(a, b) && shared > 0.0;
        let mode_score = points(2.5, from.is_item != to.is_item && self.score_node_table() <= 1.5)
            + points(0.9, is_random)
            + points(0.7, to.max_value < 0.65 * from.max_value)
            - points(1.5, !is_random && random_loops > 3.0)
            - if differ && from.is_numeric && !is_mixed { 1.2 } else { 9.0 };
        let is_span =
            from.is_span && b + 2 < self.columns.len() && self.overlap(b + 1, b + 2) > 0.0;
        let redundant_count = loops + usize::from(is_list) * (edges.len() - distinct.len());
        let has_data = !is_named && (from.is_data || to.is_data || is_span);
        // Two names for one thing, a row number or a constant connect no nodes.
        let is_matching = seen.len() == 2 * distinct.len();
        let is_trivial =
            shared == 0.0 && (is_matching || from.is_row_number || to.names.len() == 1);
        let has_alternatives = self.table.has_header && self.columns.len() > 3 && edges.len() > 3;
        (if has_data { evidence / 4.0 - 3.0 } else { evidence })
            + points(mode_score, interpretation.is_two_mode)
            - 6.0 * ratio(redundant_count, edges.len())
            - points(1.5 * (1.0 - shared), from.meaning.is_some() != to.meaning.is_some())
            - points(3.0, is_trivial && has_alternatives && !is_named)
            - points(0.25, is_mixed && interpretation.list.is_none())
            - points(self.skip_penalty(interpretation, has_data), !is_named)
    }

    /// Endpoints usually come first, so skipped columns are penalised, likely endpoints the most.
    fn skip_penalty(&self, interpretation: &Interpretation, has_data: bool) -> f64 {
        let ([a, b], is_pair, mut cost) =
            (interpretation.endpoints(), interpretation.format == EdgeList, 0.0f64);
        for (index, column) in self.columns.iter().enumerate().take(a.max(b)) {
            let is_alike = column.is_numeric == self.column(a).is_numeric && !column.is_span;
            let shared = || self.overlap(index, index + 1).max(self.overlap(index, index + 2));
            let min_overlap = points(0.3, column.is_sorted);
            let competes = match column.is_numeric {
                true => index > a || column.meaning.is_none() && shared() > min_overlap,
                false => column.names.len() > self.column(a).names.len() && shared() > 0.0,
            };
            let is_category =
                3 * column.names.len() < self.column(b).names.len() && !column.is_numeric;
            let is_between = index > a && is_category && !self.table.has_header;
            let is_metadata = !is_alike && (column.meaning.is_some() || is_between);
            let is_exempt =
                column.is_data && !has_data || index == 0 && column.is_row_number || is_metadata;
            if index != a && !interpretation.targets.contains(&index) && !is_exempt {
                cost = cost.max(1.25) + 0.25 + points(3.5, is_alike && competes && is_pair);
            }
        }
        cost
    }

    /// The evidence for several columns of neighbours, rather than one and some other data.
    fn score_neighbours(&self, Interpretation { source, targets, .. }: &Interpretation) -> f64 {
        let (rows, is_headed) = (self.table.body(), self.table.has_header);
        let (from, first, last) = (self.column(*source), targets[0], targets[targets.len() - 1]);
        let is_ragged = rows.iter().any(|row| [row.get(first), row.get(last)].contains(&""));
        let repeats = values(rows, *source).count().saturating_sub(from.names.len());
        let holds_nodes = |&index: &usize| {
            let (column, is_known) =
                (self.column(index), is_ragged || self.overlap(index, *source) > 0.0);
            column.names.is_empty()
                || is_known && !column.is_data && column.is_numeric == from.is_numeric
        };
        let resembles_source = |&index: &usize| self.are_similar(*source, index);
        // A third column of numbers is usually a weight.
        let is_triple = self.column(last).is_numeric && !is_ragged && targets.len() == 2;
        points(NEVER, !is_headed && !targets.iter().take(MAX_COLUMNS).all(holds_nodes))
            + points(2.0, self.are_similar(first, last))
            + if is_triple { points(-2.0, !is_headed) } else { 2.0 }
            - points(3.0, targets.iter().take(MAX_COLUMNS).any(resembles_source))
            - points(4.0, repeats > if is_headed { rows.len().div_ceil(10) } else { 0 })
    }

    /// A cell is a list if its parts are names that occur unsplit elsewhere.
    fn score_lists(&self, interpretation: &Interpretation, mark: char) -> f64 {
        let unsplit =
            Interpretation { list: None, ..interpretation.clone() }.sample_edges(self.table);
        let names = Set::from_iter(unsplit.as_flattened());
        let lists = || unsplit.iter().map(|edge| edge[1]).filter(|cell| cell.contains(mark));
        let parts = Vec::from_iter(lists().flat_map(|cell| interpretation.split_targets(cell)));
        let known = ratio(parts.iter().filter(|part| names.contains(part)).count(), parts.len());
        let in_names = points(8.0, mark == ' ') + points(1.2, ",/".contains(mark));
        8.0 * known - 1.0 - in_names + points(0.7, 2 * lists().count() > unsplit.len())
    }

    /// A node table has unique or nearly unique ids, and a label column or a column with few distinct values.
    fn score_node_table(&self) -> f64 {
        let (rows, headings) = (self.table.body().len(), &self.table.columns);
        let named = find_keyword(headings, ID_NAMES);
        let id = named.unwrap_or(usize::from(self.table.has_index && self.columns[0].is_numeric));
        let is_labelled = find_keyword(headings, "label name group class").is_some();
        let is_pair = headings.len() <= id + 2;
        let is_sure = named.is_some() && (is_labelled || is_pair || !self.column(id).is_numeric);
        let has_classes = (1..3).any(|next| self.column(id + next).names.len() <= 12.min(rows / 2));
        let may_repeat = rows > 9 || is_sure && (is_labelled || has_classes);
        let max_repeats = if may_repeat { rows.div_ceil(20) } else { 0 };
        let repeat_count = rows - self.column(id).names.len();
        let lists_edges = mentions(self.table.heading(id), EDGE_HEADINGS);
        let lists_nodes =
            self.table.has_header && rows > 0 && repeat_count <= max_repeats && !lists_edges;
        points(NEVER, !lists_nodes || !is_sure && !has_classes)
            - points(0.9, repeat_count > 0 && is_sure && !is_labelled)
            + if is_sure { 2.5 + points(0.5, is_labelled) } else { 1.5 - points(1.0, is_pair) }
    }
}
