//! The level at which to show a network that blocks do not fit.
//!
//! Triangles and geometry keep paying for finer groups, so the evidence supports more than anyone
//! would name. The coarser levels join the groups that are most closely linked.

use super::{descent::Search, options::OPTIONS};
use crate::blockmodel::{Assignment, Block, Merge, Partition, ResidualMatrix, select_merges};
use crate::{math::Matrix, step::Phase};

impl Search<'_> {
    /// The level that has `requested_count` groups if there is one, or without that the default level.
    pub async fn select_level(
        &mut self,
        finest: &Partition,
        requested_count: Option<usize>,
    ) -> Option<Partition> {
        let model = self.model;
        let compute_score = |level: &Partition| {
            level.log_evidence
                - OPTIONS.level_penalty
                    * finest.log_evidence
                    * (level.get_group_count() as f64).ln()
        };
        let (mut level, mut default, mut requested) = (finest.clone(), finest.clone(), None);
        let min_count = 2 * model.data.folds.mode_count();
        // Most planted graphs have no level above, and so need no test.
        let has_misfit = finest.get_group_count() > min_count
            && !list_close_pairs(finest).is_empty()
            && model.list_channels().iter().any(|&channel| {
                ResidualMatrix::new(model, finest, channel).test_cycles(&mut self.random)
                    > OPTIONS.max_cycle_statistic
            });
        while has_misfit
            && let group_count = level.get_group_count()
            && group_count > min_count
        {
            let target_count =
                requested_count.filter(|&count| count < group_count).unwrap_or(min_count);
            let pairs = select_merges(
                &list_close_pairs(&level),
                (group_count / 8).clamp(1, group_count - target_count),
            );
            if pairs.is_empty() {
                break;
            }
            level.merge_groups(model, &pairs);
            self.end_step(Phase::Clustering, &level).await;
            self.record_score(&level);
            if compute_score(&level) > compute_score(&default) {
                default = level.clone();
            }
            if Some(level.get_group_count()) == requested_count {
                requested = Some(level.clone());
            }
        }
        let mut level = if requested_count.is_some() { requested? } else { default };
        if has_misfit {
            self.refine(&mut level, Assignment::Soft).await;
            self.record_score(&level);
        }
        Some(level)
    }
}

/// Each group with the one that it is closest to, if they are closer than chance. Closeness is the
/// log rate of their edges plus the mean log weight. Groups of one mode have no edges between
/// them, so there it is the correlation of their blocks.
fn list_close_pairs(partition: &Partition) -> Vec<Merge> {
    let (table, modes) = (&partition.table, &partition.group_modes);
    let sum_products = |a: usize, b: usize| {
        let get_excess = |block: Block| {
            (block.edges + block.weight_sum - block.expected)
                / (block.expected.max(0.0) + 1.0).sqrt()
        };
        let blocks = (0..modes.len())
            .flat_map(|other| table.get_between(a, other).zip(table.get_between(b, other)));
        blocks.map(|(first, second)| get_excess(first) * get_excess(second)).sum::<f64>()
    };
    let is_two_mode = modes.contains(&1);
    let closeness = Matrix::from_fn(modes.len(), modes.len(), |a, b| {
        let block =
            table.get_between(a, b).fold(Block::default(), |sum, block| sum.add_scaled(1.0, block));
        (if a == b || modes[a] != modes[b] {
            0.0
        } else if is_two_mode {
            sum_products(a, b) / (sum_products(a, a) * sum_products(b, b) + 1e-9).sqrt()
        } else {
            (block.edges.max(1e-9) / (block.expected + 1.0)).ln() + block.estimate_mean_weight()
        }) as f32
    });
    let nearest = closeness.labels().into_iter().map(|other| other as usize).enumerate();
    nearest
        .map(|(a, b)| ([a.min(b), a.max(b)], f64::from(closeness[(a, b)])))
        .filter(|merge| merge.1 > 0.0)
        .collect()
}
