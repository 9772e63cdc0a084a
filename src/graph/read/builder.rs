//! Accumulates nodes and edge records in file order, with duplicates and mixed directions.

use super::ReadOptions;
use super::attributes::Attributes;
use super::cell::normalize_spaces;
use super::log::{Location, Log};
use super::weight::{DecimalValues, Weight, is_ambiguous};
use crate::graph::Pair;
use crate::{Result, limits};
use indexmap::IndexSet;

pub type Set<T> = IndexSet<T, foldhash::fast::FixedState>;

/// The rank of a node that is referenced but never declared.
pub const UNDECLARED: u32 = u32::MAX;

/// The bit flags of `GraphBuilder::endpoints`.
pub const SOURCE: u8 = 1;
pub const TARGET: u8 = 2;

/// One occurrence of an edge in the file.
#[derive(Clone, Copy)]
pub struct EdgeRecord {
    pub pair: Pair,
    pub values: DecimalValues,
}

impl EdgeRecord {
    /// The weight with decimal mark `mark` (0 for a point, 1 for a comma), or with the other mark
    /// if the text is invalid with this one.
    pub fn weight(&self, mark: usize) -> f32 {
        self.values[mark ^ usize::from(self.values[mark].is_nan())]
    }

    /// The pair with its lesser node first.
    pub fn sort_endpoints(&self) -> Pair {
        [self.pair[0].min(self.pair[1]), self.pair[0].max(self.pair[1])]
    }

    pub fn reverse(&self) -> Self {
        Self { pair: [self.pair[1], self.pair[0]], ..*self }
    }
}

pub struct GraphBuilder<'a> {
    pub options: &'a ReadOptions,
    pub log: Log,
    pub ids: Set<Box<str>>,
    /// Each node's index among the declared nodes.
    pub ranks: Vec<u32>,
    /// Per node, the flags `SOURCE` and `TARGET`: at which endpoints it occurs.
    pub endpoints: Vec<u8>,
    pub declared_count: u32,
    /// Edges that the file declares directed.
    pub arcs: Vec<EdgeRecord>,
    /// Edges that the file declares undirected.
    pub undirected: Vec<EdgeRecord>,
    /// Edges that follow `directed`.
    pub unstated: Vec<EdgeRecord>,
    /// The direction that the file declares for the whole graph.
    pub directed: Option<bool>,
    /// Whether the edges are one half of a symmetric matrix.
    pub symmetric: bool,
    /// Whether an edge list's columns are declared to hold two kinds of node.
    pub two_mode: bool,
    /// How many nodes are of the first mode, if the file declares those first.
    pub first_mode_count: Option<usize>,
    pub is_edge_list: bool,
    /// Whether a pair listed once each way is two undirected edges, rather than one listed twice.
    pub has_parallel_edges: bool,
    /// The cell separator, if the network is a table.
    pub separator: Option<u8>,
    /// The location and values of the first weight that depends on the decimal mark.
    pub ambiguous_weight: Option<(String, DecimalValues)>,
    pub attributes: Attributes,
    progress: &'a mut dyn FnMut(f64),
    percent: u64,
}

impl<'a> GraphBuilder<'a> {
    pub fn new(options: &'a ReadOptions, progress: &'a mut dyn FnMut(f64)) -> Self {
        Self {
            options,
            log: Log::default(),
            ids: Set::default(),
            ranks: Vec::new(),
            endpoints: Vec::new(),
            declared_count: 0,
            arcs: Vec::new(),
            undirected: Vec::new(),
            unstated: Vec::new(),
            directed: None,
            symmetric: false,
            two_mode: false,
            first_mode_count: None,
            is_edge_list: false,
            has_parallel_edges: false,
            separator: None,
            ambiguous_weight: None,
            attributes: Default::default(),
            progress,
            percent: 0,
        }
    }

    /// Reports progress through the network file, in steps of 1%. The last 10% is for `finish`.
    pub fn report_progress(&mut self, offset: usize, length: usize) {
        if offset as u64 * 90 > (self.percent + 1) * length as u64 {
            self.percent = offset as u64 * 90 / length.max(1) as u64;
            (self.progress)(self.percent.min(90) as f64 / 100.0);
        }
    }

    /// Returns the index of the node `id`, inserting it if it is new.
    pub fn add_node(&mut self, id: &str) -> Result<u32> {
        if let Some(node) = self.ids.get_index_of(id) {
            return Ok(node as u32);
        }
        self.log.check_limit(id.len(), limits::ID_BYTES, "bytes in a node's id")?;
        let normalized = normalize_spaces(id);
        if normalized != id {
            return self.add_node(&normalized);
        }
        self.log.check_limit(self.ids.len() + 1, limits::NODES, "nodes")?;
        self.ranks.push(UNDECLARED);
        self.endpoints.push(0);
        Ok(self.ids.insert_full(id.into()).0 as u32)
    }

    /// Adds an edge by its endpoints' ids. If one is empty, only the other node is added.
    pub fn add_edge(
        &mut self,
        endpoints: [&str; 2],
        weight: Weight,
        directed: Option<bool>,
        location: Location,
    ) -> Result<()> {
        let template = match endpoints {
            ["", ""] => "Skipped {} edge(s) with neither end",
            ["", _] => "Skipped {} edge(s) with an empty or NA source, keeping the other node",
            [_, ""] => "Skipped {} edge(s) with an empty or NA target, keeping the other node",
            [source, target] => {
                let pair = [self.add_node(source)?, self.add_node(target)?];
                return self.connect(pair, weight, directed, location);
            }
        };
        self.log.tally_warning(template, location);
        let flags = endpoints.into_iter().zip([SOURCE, TARGET]);
        for (id, flag) in flags.filter(|(id, _)| !id.is_empty()) {
            let node = self.add_node(id)?;
            self.endpoints[node as usize] |= flag;
        }
        Ok(())
    }

    /// Adds an edge between known nodes.
    pub fn connect(
        &mut self,
        pair: Pair,
        weight: Weight,
        directed: Option<bool>,
        location: Location,
    ) -> Result<()> {
        self.endpoints[pair[0] as usize] |= SOURCE;
        self.endpoints[pair[1] as usize] |= TARGET;
        let values = match weight {
            Weight::Zero => {
                self.log.tally_warning("Dropped {} edge(s) of weight 0", location);
                return Ok(());
            }
            Weight::Negative => {
                self.log.tally_warning("Dropped {} edge(s) of negative weight", location);
                return Ok(());
            }
            Weight::Unknown => {
                let template =
                    "Gave weight 1 to {} edge(s) whose weight is missing or not a number";
                self.log.tally_warning(template, location);
                [1.0; 2]
            }
            Weight::Positive(values) => values,
        };
        if values.contains(&f32::MAX) || values.contains(&f32::MIN_POSITIVE) {
            self.log.tally("Clipped {} weight(s) to the range from 1e-38 to 3e38", location);
        }
        if self.ambiguous_weight.is_none() && is_ambiguous(values) {
            self.ambiguous_weight = Some((location(), values));
        }
        let record = EdgeRecord { pair, values };
        let edge_count = self.arcs.len() + self.undirected.len() + self.unstated.len();
        self.log.check_limit(edge_count + 1, limits::EDGES, "edges")?;
        match directed {
            Some(true) => self.arcs.push(record),
            Some(false) => self.undirected.push(record),
            None => self.unstated.push(record),
        }
        Ok(())
    }
}
