//! A chain's draws of the memberships, in a form small enough to keep hundreds of them.

use crate::math::Matrix;

/// A larger graph has an evenly spaced sample of its nodes traced, which bounds the memory and the
/// time of the diagnostics.
const MAX_NODE_COUNT: usize = 5000;

/// Each draw keeps the two largest memberships of each node, and reads the others as 0.
#[derive(Debug, Clone, Default)]
pub struct MembershipTrace {
    /// The traced nodes.
    pub nodes: Vec<u32>,
    /// Draws x traced nodes.
    groups: Vec<[u8; 2]>,
    values: Vec<[f32; 2]>,
}

impl MembershipTrace {
    /// Enough that the R-hat of independent draws is below 1.02 at 95% of the nodes.
    pub const DRAW_COUNT: usize = 200;

    /// The number of 4-byte values in a full trace.
    pub fn estimate_size(node_count: usize) -> f64 {
        2.5 * (Self::DRAW_COUNT * node_count.min(MAX_NODE_COUNT)) as f64
    }

    pub fn new(node_count: usize) -> Self {
        let stride = node_count.div_ceil(MAX_NODE_COUNT);
        Self { nodes: (0..node_count as u32).step_by(stride).collect(), ..Self::default() }
    }

    pub fn draw_count(&self) -> usize {
        self.values.len() / self.nodes.len().max(1)
    }

    pub fn record(&mut self, memberships: &Matrix) {
        for &node in &self.nodes {
            let mut largest = [(0, 0.0); 2];
            for entry in (0..).zip(memberships.values(node as usize).iter().copied()) {
                if entry.1 > largest[0].1 {
                    largest = [entry, largest[0]];
                } else if entry.1 > largest[1].1 {
                    largest[1] = entry;
                }
            }
            self.groups.push(largest.map(|entry| entry.0));
            self.values.push(largest.map(|entry| entry.1));
        }
    }

    /// Makes group `order[k]` group k.
    pub fn relabel(&mut self, order: &[usize]) {
        let mut new_labels = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&old, new)| new_labels[old] = new);
        self.groups
            .as_flattened_mut()
            .iter_mut()
            .for_each(|group| *group = new_labels[*group as usize]);
    }

    /// Each draw's two (group, membership) entries for the traced node at `position`.
    pub fn list_draws(&self, position: usize) -> impl Iterator<Item = [(usize, f32); 2]> {
        let indices = (position..self.values.len()).step_by(self.nodes.len());
        indices.map(|index| {
            [0, 1].map(|rank| (self.groups[index][rank].into(), self.values[index][rank]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relabelling_matches_recording_permuted_memberships() {
        let (memberships, order) = (Matrix::from_slice(&[0.2, 0.1, 0.7], 3), [2, 0, 1]);
        let [mut relabelled, permuted] =
            [&memberships, &memberships.pick_columns(&order)].map(|draw| {
                let mut trace = MembershipTrace::new(1);
                trace.record(draw);
                trace
            });
        relabelled.relabel(&order);
        assert_eq!(Vec::from_iter(relabelled.list_draws(0)), [[(0, 0.7), (1, 0.2)]]);
        assert!(relabelled.list_draws(0).eq(permuted.list_draws(0)));
    }
}
