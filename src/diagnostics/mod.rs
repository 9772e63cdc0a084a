//! Statistics of a [`Posterior`]: the verdict's evidence, convergence, held-out scores, the merge
//! tree and group summaries.

mod agreement;
mod arrangement;
mod chains;
mod convergence;
mod detectability;
mod grid;
mod group_summary;
mod held_out;
mod merge_tree;
mod missing_links;
mod stability;
mod verdict;

use crate::blockmodel::BlockModel;
use crate::graph::Pair;
use crate::math::{Matrix, quantiles::intervals};
use crate::{
    model::Posterior, preprocess::Preprocessed, search::Initialization, settings::InitMethod,
};
pub use agreement::{
    MembershipRows, Score, UNLABELLED, ari, compute_matched_error, membership_error, nmi,
    share_error,
};
pub use arrangement::{Arrangement, Recovery};
pub use chains::{find_max_r_hat, have_mixed};
pub use convergence::{
    Convergence, bulk_sample_size, effective_sample_size, rank_r_hat, split_r_hat, tail_sample_size,
};
pub use detectability::detectability_threshold;
pub use grid::Grid;
pub use group_summary::{Column, GroupProfile, GroupSummary, Links, Role, Trait};
pub use held_out::HeldOut;
pub use merge_tree::{MergeTreeCut, build_merge_tree};
pub use missing_links::MissingLinks;
pub use verdict::{
    Assessment, Finding, FitFacts, Level, Redundancy, Verdict, build_label_partition,
};

/// The fraction of draws beyond each end of a credible interval.
const INTERVAL_TAIL: f32 = 0.05;

/// The output of [`diagnose`].
pub struct Diagnostics {
    pub assessment: Assessment,
    /// The mean ARI between chains, if there are several.
    pub agreement: Option<f64>,
    pub convergence: Vec<Convergence>,
    pub unconverged_nodes: Vec<u32>,
    /// See [`compute_intervals`].
    pub intervals: [Vec<f32>; 2],
    /// Absent unless the test set has both a link and a non-link.
    pub held_out: Option<HeldOut>,
    pub missing_links: MissingLinks,
    /// See [`build_merge_tree`].
    pub merges: Vec<Pair>,
}

/// `initialization` is the first chain's. `supported_count` is that of the search.
pub fn diagnose(
    input: &Preprocessed,
    initialization: &Initialization,
    posterior: &Posterior,
    supported_count: usize,
) -> Diagnostics {
    let Preprocessed { data, config, test_set, complete_edges, .. } = input;
    let agreement = chains::compute_agreement(&posterior.chains, data);
    let (convergence, unconverged_nodes) = chains::compute_convergence(&posterior.chains);
    let held_out = HeldOut::evaluate(test_set, data, &initialization.partition, posterior);
    let facts = FitFacts {
        degree_corrected: initialization.partition.degree_corrected,
        has_block_matrix: config.requirements.has_block_matrix,
        supported_count,
        stability: initialization
            .search
            .as_ref()
            .filter(|_| initialization.method == InitMethod::Spectral)
            .and_then(|search| stability::compute_stability(&search.replicates)),
        predicts: held_out
            .as_ref()
            .is_some_and(|scores| scores.outperforms_one_group(test_set, data)),
        agreement,
        r_hat: find_max_r_hat(&convergence),
    };
    let model = BlockModel::new(data, true);
    let partition = build_label_partition(&model, &posterior.memberships);
    let complete_data = complete_edges.as_ref().map(|edges| data.with_complete_edges(edges));
    Diagnostics {
        assessment: Assessment::new(data, &model, &partition, &posterior.memberships, facts),
        agreement,
        convergence,
        unconverged_nodes,
        intervals: compute_intervals(&posterior.draws),
        held_out,
        missing_links: MissingLinks::find(
            complete_data.as_ref().unwrap_or(data),
            &posterior.predictors,
        ),
        merges: build_merge_tree(&model, partition),
    }
}

/// The lower and upper ends of each entry's 90% interval, row-major. Both are empty without draws.
pub fn compute_intervals(draws: &[Matrix]) -> [Vec<f32>; 2] {
    intervals(draws, INTERVAL_TAIL)
}
