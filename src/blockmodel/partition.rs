//! A soft partition of the nodes, with its statistics and its evidence.

use super::BlockModel;
use super::evidence::Priors;
use super::membership::Membership;
use super::statistics::{BlockStatistics, BlockTable, Neighbourhood};
use crate::math::Matrix;
use crate::preprocess::TrainingData;

/// EM steps that fit the priors of a new partition.
const PRIOR_STEPS: usize = 3;

#[derive(Clone)]
pub struct Partition {
    pub memberships: Vec<Membership>,
    pub group_modes: Vec<usize>,
    pub statistics: BlockStatistics,
    pub(super) entropy: f64,
    /// The nodes that the next sweep visits.
    pub active: Vec<bool>,
    pub table: BlockTable,
    pub priors: Priors,
    pub label_cost: f64,
    /// In nats over one group, or over one in each mode.
    pub log_evidence: f64,
}

/// Numbers the distinct pairs of a label and a mode, and returns each node's number and each number's mode.
pub(super) fn compact_by_mode(
    data: &TrainingData,
    get_label: impl Fn(usize) -> usize,
) -> (Vec<u32>, Vec<usize>) {
    let (mut numbers, mut modes) = (vec![None; 2 * Partition::MAX_GROUPS], Vec::new());
    let labels = (0..data.node_count).map(|node| {
        let mode = data.folds.get_mode(node);
        *numbers[2 * get_label(node) + mode].get_or_insert_with(|| {
            modes.push(mode);
            modes.len() as u32 - 1
        })
    });
    (labels.collect(), modes)
}

impl Partition {
    /// The most groups that a [`Membership`] can name.
    pub const MAX_GROUPS: usize = 256;

    /// A label that spans both modes becomes two groups, and unused labels none.
    pub fn from_labels(model: &BlockModel, labels: &[u32]) -> Self {
        let (labels, group_modes) = compact_by_mode(model.data, |node| labels[node] as usize);
        let memberships = labels.iter().map(|&label| Membership::from_label(label as usize));
        Self::new(model, memberships.collect(), group_modes)
    }

    pub fn new(model: &BlockModel, memberships: Vec<Membership>, group_modes: Vec<usize>) -> Self {
        let (data, group_count) = (model.data, group_modes.len());
        let mut statistics = BlockStatistics::new(model, group_count);
        let (mut neighbourhood, mut entries) = ([Neighbourhood::new(group_count)], Vec::new());
        for (node, membership) in memberships.iter().enumerate() {
            neighbourhood[0].gather(&data.adjacency[0], node, &memberships);
            entries.clear();
            // An undirected edge is met from both endpoints.
            entries.extend(membership.iter().map(|(group, probability)| {
                (group, probability * data.adjacency.len() as f32 / 2.0)
            }));
            statistics.add_edges(&entries, &neighbourhood);
            statistics.add_node(model, node, membership, 1.0);
        }
        let mut partition = Self {
            entropy: memberships
                .iter()
                .map(|membership| f64::from(membership.compute_entropy()))
                .sum(),
            active: vec![true; data.node_count],
            memberships,
            group_modes,
            statistics,
            table: BlockTable::default(),
            priors: Priors::new(model),
            label_cost: 0.0,
            log_evidence: 0.0,
        };
        (0..PRIOR_STEPS).for_each(|_| partition.evaluate(model));
        partition
    }

    /// From nodes x groups. Each group is in the mode that has more of it.
    pub fn from_matrix(model: &BlockModel, matrix: &Matrix) -> Self {
        let mut entries = Vec::new();
        let memberships = (0..matrix.rows()).map(|node| {
            entries.clear();
            entries.extend(
                matrix.values(node).iter().copied().enumerate().filter(|entry| entry.1 > 0.0),
            );
            Membership::from_weights(&mut entries)
        });
        Self::new(model, memberships.collect(), model.data.assign_group_modes(matrix))
    }

    pub fn get_group_count(&self) -> usize {
        self.group_modes.len()
    }

    /// The edges at a group's members in either direction, over its size.
    pub fn compute_mean_degree(&self, group: usize) -> f64 {
        let blocks =
            (0..self.get_group_count()).flat_map(|other| self.table.get_between(group, other));
        blocks.map(|block| block.edges).sum::<f64>().max(1.0)
            / self.statistics.get_size(group).max(1.0)
    }

    pub fn get_labels(&self) -> Vec<u32> {
        self.memberships.iter().map(|membership| membership.get_label() as u32).collect()
    }

    /// Nodes x `column_count`. Group k is in column k modulo that.
    pub fn build_matrix(&self, column_count: usize) -> Matrix {
        let mut matrix = Matrix::zeros(self.memberships.len(), column_count);
        for (node, membership) in self.memberships.iter().enumerate() {
            membership.iter().for_each(|(group, probability)| {
                matrix[(node, group % column_count)] += probability
            });
        }
        matrix
    }

    pub fn remove_empty_groups(&mut self, model: &BlockModel) {
        let (empty, occupied): (Vec<_>, Vec<_>) =
            (0..self.get_group_count()).partition(|&group| self.statistics.get_size(group) <= 0.0);
        if !empty.is_empty() {
            self.merge_groups(
                model,
                &Vec::from_iter(empty.into_iter().map(|group| [occupied[0], group])),
            );
        }
    }

    /// Makes each pair's second group part of its first. The pairs must be disjoint, or have
    /// empty second groups. The other groups keep their order.
    pub fn merge_groups(&mut self, model: &BlockModel, pairs: &[[usize; 2]]) {
        let group_count = self.get_group_count();
        let (mut mapping, mut merged) = (Vec::from_iter(0..group_count), vec![false; group_count]);
        for &[kept, removed] in pairs {
            mapping[removed] = kept;
            (merged[kept], merged[removed]) =
                (merged[kept] || self.statistics.get_size(removed) > 0.0, true);
        }
        let kept = Vec::from_iter((0..group_count).filter(|&group| mapping[group] == group));
        mapping.iter_mut().for_each(|group| *group = kept.partition_point(|other| other < group));
        let mut buffer = Vec::new();
        for (membership, active) in self.memberships.iter_mut().zip(&mut self.active) {
            if membership.iter().any(|(group, _)| merged[group]) {
                self.entropy -= f64::from(membership.compute_entropy());
                membership.iter().for_each(|(group, probability)| {
                    self.statistics.squares[group] -= f64::from(probability * probability)
                });
                *membership = membership.map_groups(|group| mapping[group], &mut buffer);
                self.entropy += f64::from(membership.compute_entropy());
                membership.iter().for_each(|(group, probability)| {
                    self.statistics.squares[kept[group]] += f64::from(probability * probability)
                });
                *active = true;
            } else {
                membership.rename_groups(&mapping);
            }
        }
        self.statistics.map_groups(&mapping, kept.len());
        self.group_modes = kept.iter().map(|&group| self.group_modes[group]).collect();
        self.evaluate(model);
    }
}
