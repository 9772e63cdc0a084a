//! The driver: it runs the stages in order, steps them, and turns their events into progress.

mod assemble;
mod changes;
mod coarsen;
mod pipeline;
mod progress;
mod restore;
mod run;

use crate::diagnostics::{Column, GroupSummary};
use crate::model::ConfiguredModel;
use crate::preprocess::rebuild_training_data;
use crate::{Fit, Fitted, Graph, Result, Selection, Settings, error::check_shape, math::Matrix};
pub use changes::Change;
pub use coarsen::{CoarsenInput, CoarsenOutput, coarsen};
use pipeline::Pipeline;
pub use run::{Run, Status};

/// Fits a model. The same graph, settings and seed always give the same result.
pub fn fit(graph: &Graph, settings: &Settings) -> Result<Fit> {
    Ok(Run::new(graph, settings)?.finish())
}

/// Scores `settings.candidates`, or searches for the number of groups. `settings.groups` is
/// ignored. `on_progress` is called after each step with the completed fraction.
pub fn choose_groups(
    graph: &Graph,
    settings: &Settings,
    mut on_progress: impl FnMut(f64),
) -> Result<Selection> {
    let pipeline = Pipeline::new(graph, &Settings { groups: None, ..settings.clone() })?;
    let mut stepper = pipeline.create_search_stepper();
    loop {
        if let Some(result) = stepper.step() {
            on_progress(1.0);
            return Ok(result.selection);
        }
        let fraction = pipeline.progress.borrow().fraction;
        on_progress(fraction);
    }
}

/// Summarizes a fit's groups, given its `settings`, the `lower` ends of its intervals, and node
/// attributes as `columns`.
pub fn portray(
    graph: &Graph,
    settings: &Settings,
    fitted: &Fitted,
    lower: &[f32],
    columns: &[Column],
) -> Result<GroupSummary> {
    check_shape("memberships", fitted.memberships.len(), graph.ids.len(), fitted.groups)?;
    let (model, settings) = ConfiguredModel::new(settings, graph)?;
    let data = rebuild_training_data(graph, &settings, &model.get_requirements())?;
    let memberships = Matrix::from_slice(&fitted.memberships, fitted.groups);
    Ok(GroupSummary::new(&data, &memberships, lower, &fitted.mixed_probabilities, columns))
}
