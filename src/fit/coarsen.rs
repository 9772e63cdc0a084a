//! A finished fit at a coarser level, without fitting again.

use crate::blockmodel::{BlockModel, compute_observed_densities, count_group_sizes};
use crate::diagnostics::{
    Assessment, FitFacts, MergeTreeCut, Verdict, build_label_partition, build_merge_tree,
    compute_intervals, find_max_r_hat,
};
use crate::error::{check_range, check_shape};
use crate::graph::{Graph, Pair};
use crate::preprocess::{exclude_isolated_nodes, rebuild_training_data};
use crate::step::coarsen_mixed_probabilities;
use crate::{
    Fit, Fitted, Result, Settings, math::Matrix, model::ConfiguredModel, report::write_verdict,
};
use serde::Serialize;

/// The fewest draws whose order statistics give a 90% interval.
const MIN_DRAW_COUNT: usize = 19;

/// The fields of a [`Fit`] that [`coarsen`] reads, for a binding that holds no whole `Fit`.
#[expect(missing_docs, reason = "each field is documented on `Fit`")]
pub struct CoarsenInput<'a> {
    pub fitted: &'a Fitted,
    pub settings: &'a Settings,
    pub draws: &'a [f32],
    pub merges: &'a [Pair],
    pub degree_correction: bool,
    pub stability: Option<f64>,
    pub agreement: Option<f64>,
    /// [`Verdict::supported_count`]
    pub supported_count: usize,
    /// The largest R-hat in [`Fit::convergence`], and at least 1.
    pub max_r_hat: f64,
}

/// The fields of a [`Fit`] that [`coarsen`] replaces.
#[derive(Serialize)]
#[expect(missing_docs, reason = "each field is documented on `Fit`")]
pub struct CoarsenOutput {
    #[serde(flatten)]
    pub fitted: Fitted,
    pub lower: Vec<f32>,
    pub upper: Vec<f32>,
    pub draws: Vec<f32>,
    pub merges: Vec<Pair>,
    pub joined: Vec<usize>,
    pub verdict: Verdict,
}

/// Applies the fit's `merges` in order until `group_count` groups remain. Memberships are sums of
/// the fitted ones, and intervals come from summed draws. Link predictions are unchanged.
pub fn coarsen(graph: &Graph, fit: &Fit, group_count: usize) -> Result<Fit> {
    let input = CoarsenInput {
        fitted: fit,
        settings: &fit.settings,
        draws: &fit.draws,
        merges: &fit.merges,
        degree_correction: fit.degree_correction,
        stability: fit.stability,
        agreement: fit.agreement,
        supported_count: fit.verdict.supported_count,
        max_r_hat: find_max_r_hat(&fit.convergence),
    };
    let CoarsenOutput { fitted, lower, upper, draws, merges, mut joined, verdict } =
        input.coarsen(graph, group_count)?;
    if group_count == fit.groups {
        return Ok(Fit { merges, ..fit.clone() });
    }
    if !fit.joined.is_empty() {
        joined = fit.joined.iter().map(|&k| joined[k]).collect();
    }
    Ok(Fit { fitted, lower, upper, draws, merges, joined, verdict, ..fit.clone() })
}

impl CoarsenInput<'_> {
    /// See [`coarsen`]. If `merges` is not a whole merge tree, the tree is computed.
    pub fn coarsen(&self, graph: &Graph, group_count: usize) -> Result<CoarsenOutput> {
        let (fine, node_count) = (self.fitted, graph.ids.len());
        check_shape("memberships", fine.memberships.len(), node_count, fine.groups)?;
        check_range("groups", group_count, 1..=fine.groups)?;
        let (model, settings) = ConfiguredModel::new(self.settings, graph)?;
        let requirements = model.get_requirements();
        let data = rebuild_training_data(graph, &settings, &requirements)?;
        let (data, node_map) = exclude_isolated_nodes(data, &settings, &requirements);
        let select_retained = |rows: &Matrix| match &node_map {
            Some(node_map) => rows.pick_rows(&node_map.retained_nodes),
            None => rows.clone(),
        };

        let block_model = BlockModel::new(&data, true);
        let to_matrix = |values: &[f32]| Matrix::from_slice(values, fine.groups);
        let fine_memberships = to_matrix(&fine.memberships);
        let cut = if self.merges.len() + 1 == fine.groups {
            MergeTreeCut::new(self.merges, group_count)?
        } else {
            let partition =
                build_label_partition(&block_model, &select_retained(&fine_memberships));
            MergeTreeCut::new(&build_merge_tree(&block_model, partition), group_count)?
        };
        let sum_matrix = cut.build_sum_matrix();
        let sum_columns = |values: &[f32]| to_matrix(values).times(&sum_matrix);
        // A merged group's block parameters are the means of its members', weighted by size.
        let sizes =
            Vec::from_iter(fine_memberships.column_sums().iter().map(|&size| size as f32 + 1e-6));
        let mean_matrix = sum_matrix.clone().weighted(&sizes).transposed().normalised();
        let average_blocks = |blocks: &[f32]| match blocks.len() == fine.groups * fine.groups {
            true => mean_matrix.times(&to_matrix(blocks).times(&mean_matrix.transposed())).to_vec(),
            false => Vec::new(),
        };

        let memberships = fine_memberships.times(&sum_matrix);
        let (labels, retained) = (memberships.labels(), select_retained(&memberships));
        let has_modes = !fine.group_modes.is_empty() && group_count > 1;
        let fitted = Fitted {
            groups: group_count,
            memberships: memberships.to_vec(),
            sizes: count_group_sizes(&labels, group_count),
            group_modes: if has_modes { data.assign_group_modes(&retained) } else { Vec::new() },
            observed_densities: compute_observed_densities(&data, &retained.labels(), group_count)
                .to_vec(),
            block_matrix: average_blocks(&fine.block_matrix),
            block_probabilities: average_blocks(&fine.block_probabilities),
            layer_memberships: sum_columns(&fine.layer_memberships).to_vec(),
            feature_weights: sum_columns(&fine.feature_weights).to_vec(),
            mixed_probabilities: coarsen_mixed_probabilities(fine, self.draws, &sum_matrix),
            labels,
            ..fine.clone()
        };
        let draws =
            Vec::from_iter(self.draws.chunks_exact(node_count * fine.groups).map(sum_columns));
        let [lower, upper] =
            compute_intervals(if draws.len() < MIN_DRAW_COUNT { &[] } else { &draws });
        let facts = FitFacts {
            degree_corrected: self.degree_correction,
            has_block_matrix: requirements.has_block_matrix,
            supported_count: self.supported_count,
            stability: self.stability,
            predicts: false,
            agreement: self.agreement,
            r_hat: self.max_r_hat,
        };
        let partition = build_label_partition(&block_model, &retained);
        Ok(CoarsenOutput {
            fitted,
            lower,
            upper,
            draws: Vec::from_iter(draws.iter().map(Matrix::to_vec)).concat(),
            merges: cut.merges,
            joined: cut.joined,
            verdict: write_verdict(&Assessment::new(
                &data,
                &block_model,
                &partition,
                &retained,
                facts,
            )),
        })
    }
}
