//! The tree of a fit's groups. Memberships add when groups merge, so each level is an exact fit.

use crate::blockmodel::{BlockModel, Partition, select_merges};
use crate::{Error, Result, graph::Pair, math::Matrix};

/// The K - 1 merges, finest first. Each is the one that loses least evidence, and the two modes of a
/// two-mode graph merge last. A merged group is named by the lowest of its members.
pub fn build_merge_tree(model: &BlockModel, mut partition: Partition) -> Vec<Pair> {
    let mut names = Vec::from_iter(0..partition.get_group_count() as u32);
    let group_count = names.len();
    let merge_best = |_| {
        let [a, b] = select_merges(&partition.evaluate_merges(model), 1).pop().unwrap_or([0, 1]);
        partition.merge_groups(model, &[[a, b]]);
        [names[a], names.remove(b)]
    };
    (1..group_count).map(merge_best).collect()
}

/// The result of the merges down to some number of groups.
pub struct MergeTreeCut {
    /// The coarser group of each finer one. They keep the order of their lowest members.
    pub joined: Vec<usize>,
    /// The merges that are left, between the coarser groups.
    pub merges: Vec<Pair>,
}

impl MergeTreeCut {
    pub fn new(merges: &[Pair], group_count: usize) -> Result<Self> {
        let mut joined = Vec::from_iter(0..=merges.len());
        let (applied, remaining) = merges.split_at(joined.len() - group_count);
        let build_error = || Error::setting("result", "result.merges is not a tree of its groups.");
        let resolve = |joined: &[usize], pair: &Pair| {
            let [a, b] = pair.map(|group| joined.get(group as usize).copied());
            a.zip(b)
                .filter(|(a, b)| a != b)
                .map(|(a, b)| (a.min(b), a.max(b)))
                .ok_or_else(build_error)
        };
        for pair in applied {
            let (a, b) = resolve(&joined, pair)?;
            joined.iter_mut().for_each(|k| *k = if *k == b { a } else { *k - usize::from(*k > b) });
        }
        let rest =
            remaining.iter().map(|pair| resolve(&joined, pair).map(|(a, b)| [a as u32, b as u32]));
        Ok(Self { merges: rest.collect::<Result<_>>()?, joined })
    }

    /// Memberships times this are the coarser memberships.
    pub fn build_sum_matrix(&self) -> Matrix {
        Matrix::from_fn(self.joined.len(), self.merges.len() + 1, |k, to| {
            f32::from(self.joined[k] == to)
        })
    }
}
