//! A run's position and completed fraction, derived from its stages' events.
//!
//! Costs are run times in units of a typical search. Each step advances the fraction by its part
//! of the estimated remaining cost. So the fraction never decreases or jumps when an estimate is
//! revised: only its rate changes.

use crate::model::ConfiguredModel;
use crate::preprocess::Preprocessed;
use crate::settings::{Criterion, InitMethod};
use crate::step::{Event, Phase, Step};

/// One spectral initialization, which is a search.
const INITIALIZATION_COST: f64 = 1.0;
/// One number of groups, given the finest partition.
const CANDIDATE_COST: f64 = 0.4;
/// Comparing the initialization methods of a graph with features.
const METHOD_SELECTION_COST: f64 = 0.8;
/// The number of candidates assumed for an information criterion until the search lists them.
const EXPECTED_CANDIDATE_COUNT: f64 = 8.0;
/// A search or initialization of unknown length is assumed to have at least this fraction of its
/// elapsed cost remaining.
const MIN_REMAINING_FRACTION: f64 = 0.15;
/// The expected cost of an extensible sampler's later rounds, as a multiple of the current round's.
const EXTENSION_COST_RATIO: f64 = 1.5;

/// The costs of the steps of a search, if it is the only one.
const SPECTRUM_STEP_COST: f64 = 0.04;
const CLUSTERING_STEP_COST: f64 = 0.08;
const SWEEP_COST: f64 = 0.015;

#[derive(Debug, Clone, Copy)]
pub enum Stage {
    Search,
    Initialization { chain_index: usize },
    Training { chain_index: usize, doubling_count: usize },
}

/// The expected cost of each part of a fit.
#[derive(Clone, Copy, Default)]
struct StageCosts {
    search: f64,
    /// One candidate that the search fits independently.
    candidate: f64,
    /// One Deep LPBM restart for an information criterion.
    criterion_chain: f64,
    first_initialization: f64,
    later_initialization: f64,
    chain: f64,
}

pub struct Progress {
    /// From 0 to 1.
    pub fraction: f64,
    pub last_step: Step,
    stage: Stage,
    stage_costs: StageCosts,
    /// The independent searches among which the cost of a search is divided.
    search_count: usize,
    chain_count: usize,
    is_extensible: bool,
    /// The expected cost of the rest of the current stage.
    remaining_cost: f64,
    /// The cost of all search and initialization steps so far.
    elapsed_search_cost: f64,
    /// The cost of one unit of [`Step::cost`] in the current training run.
    training_unit_cost: f64,
}

impl StageCosts {
    fn estimate(input: &Preprocessed, model: &ConfiguredModel, criterion_chain: f64) -> Self {
        let (config, settings) = (&input.config, &input.config.settings);
        let (candidate, search) = match settings.criterion {
            Criterion::BlockModel => (CANDIDATE_COST, 1.0),
            _ => {
                let candidate = CANDIDATE_COST + config.chain_count as f64 * criterion_chain;
                (candidate, 1.0 + EXPECTED_CANDIDATE_COUNT * candidate)
            }
        };
        let is_spectral = matches!(settings.start, None | Some(InitMethod::Spectral));
        let selects_method = input.data.features.is_some()
            && matches!(settings.start, None | Some(InitMethod::Features));
        let is_iterative =
            is_spectral || selects_method || config.requirements.initialization_is_estimate;
        let initialization = if is_iterative { INITIALIZATION_COST } else { 0.0 };
        let reuses_search = is_spectral && settings.groups.is_none();
        Self {
            search,
            candidate,
            criterion_chain,
            first_initialization: f64::from(selects_method) * METHOD_SELECTION_COST
                + f64::from(!reuses_search) * initialization,
            later_initialization: initialization / 2.0,
            chain: model.profile.chain_cost,
        }
    }
}

impl Progress {
    /// `criterion_chain_cost` is that of one Deep LPBM restart for an information criterion.
    pub fn new(input: &Preprocessed, model: &ConfiguredModel, criterion_chain_cost: f64) -> Self {
        Self {
            fraction: 0.0,
            last_step: Step::default(),
            stage: Stage::Search,
            stage_costs: StageCosts::estimate(input, model, criterion_chain_cost),
            search_count: 1,
            chain_count: input.config.chain_count,
            is_extensible: model.profile.is_extensible,
            remaining_cost: 0.0,
            elapsed_search_cost: 0.0,
            training_unit_cost: 0.0,
        }
    }

    /// For a run that has no stage after the search.
    pub fn end_after_search(&mut self) {
        let StageCosts { search, candidate, criterion_chain, .. } = self.stage_costs;
        self.stage_costs =
            StageCosts { search, candidate, criterion_chain, ..StageCosts::default() };
    }

    /// The current chain. There is none during the search.
    pub fn chain_index(&self) -> Option<usize> {
        match self.stage {
            Stage::Search => None,
            Stage::Initialization { chain_index } | Stage::Training { chain_index, .. } => {
                Some(chain_index)
            }
        }
    }

    /// How many times the current chain's length has been doubled.
    pub fn doubling_count(&self) -> usize {
        match self.stage {
            Stage::Training { doubling_count, .. } => doubling_count,
            _ => 0,
        }
    }

    pub fn begin_stage(&mut self, stage: Stage) {
        self.stage = stage;
        self.remaining_cost = match stage {
            Stage::Search => self.stage_costs.search,
            Stage::Initialization { chain_index: 0 } => self.stage_costs.first_initialization,
            Stage::Initialization { .. } => self.stage_costs.later_initialization,
            Stage::Training { .. } => self.stage_costs.chain,
        };
    }

    pub fn record(&mut self, event: Event) {
        match event {
            Event::StepEnded(step) => self.record_step(step),
            Event::SearchesPlanned { search_count } => self.search_count = search_count,
            Event::CandidatesListed { candidate_count } => {
                self.remaining_cost = candidate_count as f64 * self.stage_costs.candidate;
            }
            Event::TrainingPlanned { total_cost } => {
                let StageCosts { criterion_chain, chain, .. } = self.stage_costs;
                let cost =
                    if matches!(self.stage, Stage::Search) { criterion_chain } else { chain };
                self.training_unit_cost = cost / total_cost;
            }
        }
    }

    fn record_step(&mut self, step: Step) {
        self.last_step = step;
        let step_cost = match step.phase {
            Phase::Summary => {
                self.fraction = 1.0;
                return;
            }
            Phase::Spectrum => SPECTRUM_STEP_COST,
            Phase::Clustering => CLUSTERING_STEP_COST,
            Phase::BlockModel => SWEEP_COST,
            _ => 0.0,
        };
        let search_cost = step_cost / self.search_count as f64;
        let cost = search_cost + step.cost * self.training_unit_cost;
        if cost == 0.0 {
            return;
        }
        self.elapsed_search_cost += search_cost;
        let min_remaining_cost = match self.stage {
            Stage::Training { .. } => 0.0,
            _ => MIN_REMAINING_FRACTION * self.elapsed_search_cost,
        };
        self.remaining_cost = (self.remaining_cost - cost).max(min_remaining_cost);
        let total_cost = cost + self.remaining_cost + self.estimate_later_cost();
        self.fraction += (1.0 - self.fraction) * cost / total_cost;
    }

    /// The expected cost of the stages after the current one.
    fn estimate_later_cost(&self) -> f64 {
        let StageCosts { first_initialization, later_initialization, chain, .. } = self.stage_costs;
        let own_chain = match self.stage {
            Stage::Search => first_initialization + chain,
            Stage::Initialization { .. } => chain,
            Stage::Training { .. } => 0.0,
        };
        let later_chain_count = self.chain_count - 1 - self.chain_index().unwrap_or(0);
        let later_chain = chain + f64::from(self.doubling_count() == 0) * later_initialization;
        let extensions =
            f64::from(self.is_extensible) * EXTENSION_COST_RATIO * self.chain_count as f64 * chain;
        own_chain + later_chain_count as f64 * later_chain + extensions
    }
}
