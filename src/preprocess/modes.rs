//! In a two-mode graph each group belongs to one mode, and the other mode's nodes have no membership in it.

use super::TrainingData;
use crate::math::{Matrix, order::largest_first};

impl TrainingData {
    /// Each group's mode: that whose nodes have the larger mean membership in it. Each mode gets at least one.
    /// All are 0 if the graph has one mode or the memberships one group.
    pub fn assign_group_modes(&self, memberships: &Matrix) -> Vec<usize> {
        let group_count = memberships.columns();
        if self.folds.mode_count() == 1 || group_count == 1 {
            return vec![0; group_count];
        }
        let [first, second] = [0, 1].map(|mode| {
            let sums = memberships
                .column_sums_over((0..self.node_count).filter(|&i| self.folds.get_mode(i) == mode));
            let total = sums.iter().sum::<f64>().max(1e-9);
            Vec::from_iter(sums.iter().map(|sum| (sum / total) as f32))
        });
        let differences =
            Vec::from_iter(first.iter().zip(&second).map(|(first, second)| second - first));
        let (mut group_modes, order) = (
            Vec::from_iter(differences.iter().map(|&difference| usize::from(difference > 0.0))),
            largest_first(&differences),
        );
        (group_modes[order[0]], group_modes[order[group_count - 1]]) = (1, 0);
        group_modes
    }

    /// 1 where a node may be in a group and 0 where not, unless all may be in all.
    pub fn build_mode_mask(&self, memberships: &Matrix) -> Option<Matrix> {
        let group_modes = self.assign_group_modes(memberships);
        group_modes.contains(&1).then(|| {
            Matrix::from_fn(self.node_count, group_modes.len(), |i, k| {
                f32::from(self.folds.get_mode(i) == group_modes[k])
            })
        })
    }

    /// The memberships with each node restricted to the groups of its own mode.
    pub fn restrict_to_modes(&self, memberships: Matrix) -> Matrix {
        match self.build_mode_mask(&memberships) {
            Some(mask) => Matrix::combine([&memberships, &mask], |[membership, mask]| {
                (membership + 1e-12) * mask
            })
            .normalised(),
            None => memberships,
        }
    }
}
