//! A fit that is advanced and inspected one step at a time.

use super::changes::{Change, copy_working_arrays, find_changes};
use super::pipeline::Pipeline;
use super::restore::{restore_fitted, restore_predictor};
use crate::diagnostics::{Grid, MembershipRows, ari, compute_matched_error};
use crate::model::build_fitted;
use crate::preprocess::Preprocessed;
use crate::step::{Fitted, Phase, StepState, Stepper};
use crate::{Fit, Graph, Result, Settings, Trace, error::check_shape, math::Matrix};
use serde::Serialize;
use std::rc::Rc;

/// A run's position and progress.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The steps taken. Taking as many again gives the same state.
    pub steps: usize,
    /// The phase of the last step.
    pub phase: Phase,
    /// Its layer, from 1, in SDREM's layered phases.
    pub layer: Option<usize>,
    /// The chain, from 0. There is none while the number of groups is being chosen.
    pub chain: Option<usize>,
    /// The sweeps or epochs that this chain has finished.
    pub iteration: usize,
    /// The planned total. SDREM doubles a default run until it has mixed.
    pub iterations: usize,
    /// Whether the last step finished one.
    pub ended_iteration: bool,
    /// From 0 to 1.
    pub progress: f64,
}

/// A fit that advances only when asked. Pausing or inspecting it never changes its numbers.
///
/// ```
/// use blocklab::{Design, Run, Settings, generate};
/// let (graph, _) = generate(&Design::default())?;
/// let mut run = Run::new(&graph, &Settings { groups: Some(5), ..Settings::default() })?;
/// while run.status().iteration < 10 {
///     run.step();
/// }
/// assert_eq!(run.snapshot().labels.len(), 200);
/// assert_eq!(run.finish().traces[0].objective.len(), 150);
/// # Ok::<(), blocklab::Error>(())
/// ```
pub struct Run {
    pipeline: Rc<Pipeline>,
    stepper: Stepper<Fit>,
    result: Option<Fit>,
    step_count: usize,
    traces: Vec<Trace>,
    /// The ground truth is kept outside the pipeline, so that only the traces can read it.
    true_labels: Option<Vec<u32>>,
    true_memberships: Option<Matrix>,
}

impl Run {
    /// Validates the graph and the settings, and takes the first step.
    pub fn new(graph: &Graph, settings: &Settings) -> Result<Self> {
        let pipeline = Pipeline::new(graph, settings)?;
        let mut run = Self {
            stepper: pipeline.create_stepper(Pipeline::run),
            traces: vec![Trace::default(); pipeline.input.config.chain_count],
            pipeline,
            result: None,
            step_count: 0,
            true_labels: None,
            true_memberships: None,
        };
        run.step();
        Ok(run)
    }

    /// Traces the ARI against `labels` from now on.
    pub fn score_against(&mut self, labels: Vec<u32>) -> Result<()> {
        check_shape("truth", labels.len(), self.pipeline.input.input_node_count(), 1)?;
        self.true_labels = Some(labels);
        Ok(())
    }

    /// Traces the [share error](crate::analysis::share_error) against these memberships from now on.
    pub fn score_against_memberships(
        &mut self,
        (values, group_count): MembershipRows,
    ) -> Result<()> {
        check_shape("truth", values.len(), self.pipeline.input.input_node_count(), group_count)?;
        self.true_memberships = Some(Matrix::from_slice(values, group_count));
        Ok(())
    }

    /// Takes one bounded step, and returns whether any remain.
    pub fn step(&mut self) -> bool {
        if self.is_done() {
            return false;
        }
        self.step_count += 1;
        self.result = self.stepper.step();
        let progress = self.pipeline.progress.borrow();
        let ended_iteration = progress.chain_index().zip(progress.last_step.objective);
        drop(progress);
        if let Some((chain_index, objective)) = ended_iteration {
            self.extend_trace(chain_index, objective);
        }
        !self.is_done()
    }

    /// Takes a step, and returns the working arrays that it changed.
    pub fn explain_step(&mut self) -> Vec<Change> {
        let copy_arrays = |run: &mut Self| match run.is_done() {
            true => Vec::new(),
            false => run.inspect(|_, state| copy_working_arrays(state)),
        };
        let before = copy_arrays(self);
        self.step();
        find_changes(&before, &copy_arrays(self))
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.result.is_some()
    }

    /// The current position and progress.
    pub fn status(&self) -> Status {
        let progress = self.pipeline.progress.borrow();
        let (step, chain) = (progress.last_step, progress.chain_index());
        let initial_iterations = self.pipeline.input.config.settings.iterations.unwrap_or(0);
        Status {
            steps: self.step_count,
            phase: step.phase,
            layer: step.layer,
            chain,
            iteration: chain.map_or(0, |index| self.traces[index].objective.len()),
            iterations: initial_iterations << progress.doubling_count(),
            ended_iteration: step.objective.is_some(),
            progress: progress.fraction,
        }
    }

    /// Each chain's trace so far.
    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    /// The current memberships and parameters: for SDREM, the current draw.
    pub fn snapshot(&mut self) -> Fitted {
        if let Some(fit) = &self.result {
            return fit.fitted.clone();
        }
        self.inspect(|input, state| {
            let fitted = build_fitted(
                state.output(),
                &input.data,
                input.config.requirements.has_block_matrix,
            );
            match &input.node_map {
                Some(node_map) => restore_fitted(node_map, fitted),
                None => fitted,
            }
        })
    }

    /// The current link probabilities and membership overlaps among a sample of the nodes.
    pub fn grid(&mut self) -> Grid {
        if let Some(fit) = &self.result {
            return Grid::new(&Matrix::from_slice(&fit.memberships, fit.groups), &fit.predictors);
        }
        self.inspect(|input, state| {
            let predictor = state.build_predictor().map(|predictor| match &input.node_map {
                Some(node_map) => restore_predictor(node_map, predictor),
                None => predictor,
            });
            Grid::new(&copy_full_memberships(input, state), predictor.as_slice())
        })
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Fit {
        while self.step() {}
        Fit { traces: self.traces, ..self.result.expect("the run has ended") }
    }

    fn extend_trace(&mut self, chain_index: usize, objective: f64) {
        self.traces[chain_index].objective.push(objective);
        if self.true_labels.is_none() && self.true_memberships.is_none() {
            return;
        }
        let memberships = self.inspect(copy_full_memberships);
        let trace = &mut self.traces[chain_index];
        if let Some(truth) = &self.true_labels {
            trace.ari.extend(ari(&memberships.labels(), truth).ok());
        }
        if let Some(truth) = &self.true_memberships {
            trace.error.push(compute_matched_error(truth, &memberships));
        }
    }

    /// Applies `read` to the suspended state, which has a row for each node of the training data.
    fn inspect<R: 'static>(&mut self, read: fn(&Preprocessed, &dyn StepState) -> R) -> R {
        let pipeline = Rc::clone(&self.pipeline);
        self.stepper.inspect(move |state| match state.node_map() {
            Some(node_map) => {
                read(&pipeline.input, &node_map.expand_rows(state.output().memberships()))
            }
            None => read(&pipeline.input, state),
        })
    }
}

/// The state's memberships, with a row for each node of the input graph.
fn copy_full_memberships(input: &Preprocessed, state: &dyn StepState) -> Matrix {
    let memberships = state.output().memberships();
    input
        .node_map
        .as_ref()
        .map_or_else(|| memberships.clone(), |node_map| node_map.expand_rows(memberships))
}
