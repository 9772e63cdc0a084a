//! Which pairs are held out, without storing a mask.
//!
//! Each node has a random fold f in 0..10, and the pair {i, j} is held out when (f_i + f_j) mod 10
//! is below the number of tenths held out. A sum over a node's observed partners is then a sum of a
//! few folds' totals. Both directions of a pair go together, so that a directed and an undirected
//! model are tested on the same pairs and neither sees a held-out link through its reverse.
//!
//! Each mode of a two-mode graph has folds of its own, and pairs within a mode do not exist.

use crate::graph::Pair;
use crate::math::{Matrix, Random, Sparse};

const FOLD_COUNT: usize = 10;

#[derive(Debug, Clone)]
pub struct Folds {
    tenths: usize,
    /// Each node's fold. The first mode's folds come first.
    node_folds: Vec<u8>,
    /// Each fold's nodes. A mode has one fold when nothing is held out.
    members: Sparse,
    /// The status of the pairs between each two folds, row-major.
    statuses: Vec<PairStatus>,
    mode_count: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum PairStatus {
    Observed,
    HeldOut,
    Impossible,
}

impl Folds {
    /// With the same draws, a larger `tenths` holds out the same pairs and more.
    pub fn new(node_count: usize, tenths: usize, mut random: Random) -> Self {
        let fold_count = if tenths == 0 { 1 } else { FOLD_COUNT };
        let mut node_folds: Vec<u8> = (0..node_count).map(|i| (i % fold_count) as u8).collect();
        random.shuffle(&mut node_folds);
        Self::from_node_folds(tenths, 1, node_folds)
    }

    /// Splits the folds by each node's mode, if there are modes.
    pub fn with_modes(self, modes: Option<&[u8]>) -> Self {
        let Some(modes) = modes else { return self };
        let node_folds = self
            .node_folds
            .iter()
            .zip(modes)
            .map(|(fold, mode)| fold + mode * self.fold_count() as u8);
        Self::from_node_folds(self.tenths, 2, node_folds.collect())
    }

    /// The same folds, for some of the nodes.
    pub fn select_nodes(&self, nodes: &[u32]) -> Self {
        Self::from_node_folds(
            self.tenths,
            self.mode_count,
            nodes.iter().map(|&i| self.node_folds[i as usize]).collect(),
        )
    }

    fn from_node_folds(tenths: usize, mode_count: usize, node_folds: Vec<u8>) -> Self {
        let folds_per_mode = if tenths == 0 { 1 } else { FOLD_COUNT };
        let fold_count = mode_count * folds_per_mode;
        let get_status = |index: usize| match (index / fold_count, index % fold_count) {
            (first, second)
                if mode_count == 2 && first / folds_per_mode == second / folds_per_mode =>
            {
                PairStatus::Impossible
            }
            (first, second) if (first + second) % FOLD_COUNT < tenths => PairStatus::HeldOut,
            _ => PairStatus::Observed,
        };
        let members =
            Sparse::from_entries(fold_count, (0..).zip(&node_folds).map(|(i, &f)| [f.into(), i]));
        Self {
            tenths,
            node_folds,
            members,
            statuses: (0..fold_count * fold_count).map(get_status).collect(),
            mode_count,
        }
    }

    /// 2 in a two-mode graph, and otherwise 1.
    pub fn mode_count(&self) -> usize {
        self.mode_count
    }

    pub fn get_mode(&self, node: usize) -> usize {
        self.get_fold(node) * self.mode_count / self.fold_count()
    }

    pub fn held_out_tenths(&self) -> usize {
        self.tenths
    }

    pub fn has_holdout(&self) -> bool {
        self.tenths > 0
    }

    /// Folds of the same nodes and modes, with no pair held out.
    pub fn without_holdout(&self) -> Self {
        let modes = (0..self.node_folds.len()).map(|i| self.get_mode(i) as u8);
        Self::from_node_folds(0, self.mode_count, modes.collect())
    }

    /// Each node's mode, in a two-mode graph.
    pub fn list_modes(&self) -> Option<Vec<u8>> {
        (self.mode_count == 2).then(|| self.without_holdout().node_folds)
    }

    /// The entries of `values` whose pair, at the same index of `pairs`, is observed.
    pub fn select_observed<T: Copy>(&self, pairs: &[Pair], values: &[T]) -> Vec<T> {
        let entries = pairs.iter().zip(values);
        let observed = entries.filter(|&(&[i, j], _)| self.is_observed(i as usize, j as usize));
        observed.map(|(_, &value)| value).collect()
    }

    pub fn fold_count(&self) -> usize {
        self.members.rows()
    }

    #[inline]
    pub fn get_fold(&self, node: usize) -> usize {
        self.node_folds[node].into()
    }

    #[inline]
    fn get_status(&self, first: usize, second: usize) -> PairStatus {
        self.statuses[first * self.fold_count() + second]
    }

    /// Whether pairs between these two folds are observed.
    #[inline]
    fn are_folds_observed(&self, first: usize, second: usize) -> bool {
        self.get_status(first, second) == PairStatus::Observed
    }

    #[inline]
    pub fn is_observed(&self, i: usize, j: usize) -> bool {
        self.statuses.len() == 1 || self.are_folds_observed(self.get_fold(i), self.get_fold(j))
    }

    pub fn is_held_out(&self, i: usize, j: usize) -> bool {
        self.get_status(self.get_fold(i), self.get_fold(j)) == PairStatus::HeldOut
    }

    /// The folds whose pairs with `fold` are observed.
    pub fn list_partner_folds(&self, fold: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.fold_count()).filter(move |&other| self.are_folds_observed(fold, other))
    }

    /// The number of observed unordered pairs.
    pub fn observed_pair_count(&self) -> f64 {
        self.count_pairs(PairStatus::Observed)
    }

    pub fn held_out_pair_count(&self) -> f64 {
        self.count_pairs(PairStatus::HeldOut)
    }

    fn count_pairs(&self, status: PairStatus) -> f64 {
        let size = |fold| self.members.span(fold).len() as f64;
        let folds = (0..self.fold_count())
            .flat_map(|first| (0..self.fold_count()).map(move |second| (first, second)));
        let ordered = folds.filter(|&(first, second)| self.get_status(first, second) == status);
        ordered
            .map(|(first, second)| size(first) * (size(second) - f64::from(first == second)))
            .sum::<f64>()
            / 2.0
    }

    /// For each fold, the sum of the rows of all nodes that it is observed with.
    pub fn compute_partner_totals(&self, rows: &Matrix) -> Vec<Vec<f64>> {
        self.compute_totals(rows, PairStatus::Observed)
    }

    /// Row i is the sum of the rows of the other nodes whose pair with i is observed.
    pub fn sum_observed_rows(&self, rows: &Matrix) -> Matrix {
        self.sum_rows(rows, PairStatus::Observed)
    }

    /// Row i is the sum of the rows of the other nodes whose pair with i is held out.
    pub fn sum_held_out_rows(&self, rows: &Matrix) -> Matrix {
        self.sum_rows(rows, PairStatus::HeldOut)
    }

    /// Row i is the sum of (outgoing_i . rows_j) rows_j over i's observed partners j.
    pub fn sum_observed_rows_by_rate(&self, rows: &Matrix, outgoing: &Matrix) -> Matrix {
        let second_moment = |fold| {
            let own = rows.pick_rows(self.members.row(fold));
            own.cross(&own)
        };
        let moments: Vec<Matrix> = (0..self.fold_count()).map(second_moment).collect();
        let mut sums = rows.zeros_like();
        for fold in 0..self.fold_count() {
            let mut moment = moments[0].zeros_like();
            self.list_partner_folds(fold).for_each(|other| moment.add_scaled(1.0, &moments[other]));
            let own = f32::from(self.are_folds_observed(fold, fold));
            for i in self.members.row(fold).iter().map(|&i| i as usize) {
                moment.add_combination(sums.row_mut(i), outgoing.values(i));
                sums.add_to_row(i, -own * outgoing.row_dot(i, rows, i), rows, i);
            }
        }
        sums
    }

    fn compute_totals(&self, rows: &Matrix, status: PairStatus) -> Vec<Vec<f64>> {
        let mut totals = vec![vec![0.0; rows.columns()]; self.fold_count()];
        for fold in 0..self.fold_count() {
            let own = rows.column_sums_over(self.members.row(fold).iter().map(|&i| i as usize));
            for other in
                (0..self.fold_count()).filter(|&other| self.get_status(fold, other) == status)
            {
                totals[other].iter_mut().zip(&own).for_each(|(total, own)| *total += own);
            }
        }
        totals
    }

    fn sum_rows(&self, rows: &Matrix, status: PairStatus) -> Matrix {
        // Each total is two f32s, so that taking a node from a total that it dominates is exact.
        let totals = self.compute_totals(rows, status);
        let high = Matrix::from_fn(self.fold_count(), rows.columns(), |f, k| totals[f][k] as f32);
        let low = Matrix::from_fn(self.fold_count(), rows.columns(), |f, k| {
            (totals[f][k] - f64::from(high[(f, k)])) as f32
        });
        let mut sums = rows.clone();
        for (i, row) in sums.each_row_mut().enumerate() {
            let fold = self.get_fold(i);
            let includes_self = f32::from(self.get_status(fold, fold) == status);
            for ((v, &high), &low) in row.iter_mut().zip(high.row(fold)).zip(low.row(fold)) {
                *v = high - *v * includes_self + low;
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_by_fold_equal_sums_by_pair() {
        let rows = Matrix::from_fn(47, 5, |i, k| ((i * 7 + k * 3) % 10) as f32);
        let modes = Vec::from_iter((0..47).map(|i| u8::from(i % 3 == 0)));
        for (tenths, modes) in
            [0, 1, 5, 9].into_iter().flat_map(|tenths| [(tenths, None), (tenths, Some(&modes[..]))])
        {
            let folds = Folds::new(47, tenths, Random::new(3, 0)).with_modes(modes);
            let observed =
                Matrix::from_fn(47, 47, |i, j| f32::from(i != j && folds.is_observed(i, j)));
            let held_out =
                Matrix::from_fn(47, 47, |i, j| f32::from(i != j && folds.is_held_out(i, j)));
            assert_eq!(folds.sum_observed_rows(&rows), observed.times(&rows));
            assert_eq!(folds.sum_held_out_rows(&rows), held_out.times(&rows));
            assert_eq!(folds.observed_pair_count() * 2.0, observed.dot(&observed));
        }
    }
}
