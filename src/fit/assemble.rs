//! Collecting the stages' outputs into a [`Fit`].

use crate::report::{write_notes, write_verdict};
use crate::search::{Initialization, Selection};
use crate::{Fit, Settings, math::Matrix};
use crate::{diagnostics::Diagnostics, model::Posterior, preprocess::Preprocessed};

/// The maximum number of values in a result's draws, unless a single draw has more.
const MAX_DRAW_VALUES: usize = 2_000_000;

/// The number of posterior draws to request, when each has `value_count` values. The intervals need
/// at least 20, even if the result then keeps fewer.
pub fn choose_draw_count(value_count: usize) -> usize {
    (MAX_DRAW_VALUES / value_count).clamp(20, 100)
}

/// The thinning interval of a result's draws, when each has `value_count` values.
pub fn choose_draw_stride(draw_count: usize, value_count: usize) -> usize {
    draw_count.div_ceil((MAX_DRAW_VALUES / value_count).max(1)).max(1)
}

/// The result over the nodes of `input.data`, without traces.
pub fn assemble_fit(
    input: &Preprocessed,
    selection: Option<Selection>,
    initialization: &Initialization,
    posterior: Posterior,
    diagnostics: Diagnostics,
    doubling_count: usize,
) -> Fit {
    let Posterior {
        fitted,
        propagation,
        draws,
        mut probabilities,
        predictors,
        objective,
        chains,
        ..
    } = posterior;
    // A selected group that the model left empty has been dropped.
    let selection = selection.map(|selection| Selection { best: fitted.groups, ..selection });
    let notes = write_notes(input, selection.as_ref(), &diagnostics);
    let Diagnostics {
        assessment,
        agreement,
        convergence,
        unconverged_nodes,
        intervals,
        held_out,
        missing_links,
        merges,
    } = diagnostics;
    let [lower, upper] = intervals;

    let settings = &input.config.settings;
    let iterations = settings.iterations.map(|count| count << doubling_count);
    let stride = choose_draw_stride(draws.len(), fitted.memberships.len());
    probabilities.truncate(settings.pairs.len());
    Fit {
        fitted,
        settings: Settings { iterations, ..settings.clone() },
        start: initialization.method,
        degree_correction: initialization.partition.degree_corrected
            && input.config.requirements.has_block_matrix,
        symmetrised: input.edge_counts.symmetrised.is_some(),
        notes,
        verdict: write_verdict(&assessment),
        selection,
        objective,
        chain_objectives: chains.iter().map(|chain| chain.objective).collect(),
        traces: Vec::new(),
        stability: assessment.facts.stability,
        agreement,
        convergence,
        unconverged_nodes,
        lower,
        upper,
        draws: Vec::from_iter(draws.iter().step_by(stride).map(Matrix::to_vec)).concat(),
        propagation,
        auc: held_out.as_ref().map(|scores| scores.fit.auc),
        held_out,
        probabilities,
        missing_links,
        merges,
        joined: Vec::new(),
        predictors,
    }
}
