//! The stages of a fit, in order.

use super::assemble::{assemble_fit, choose_draw_count};
use super::progress::{Progress, Stage};
use super::restore::restore_fit;
use crate::blockmodel::ScoredPartition;
use crate::diagnostics::{diagnose, have_mixed};
use crate::graph::Pair;
use crate::model::{
    ChainInput, ChainOutcome, ChainPool, ConfiguredModel, Continuation, Lpbm, Posterior,
};
use crate::preprocess::{FeatureInput, Preprocessed, RandomStream, preprocess};
use crate::search::{self, InformationTerms, Initialization, SearchResult};
use crate::step::{Phase, StepContext, Stepper};
use crate::{Fit, Graph, InitMethod, Result, Settings};
use std::{cell::RefCell, rc::Rc};

/// A pooled chain's own initialization is replaced by the first chain's if its log evidence is
/// lower by more than this, which is odds of 20 to 1.
const MAX_EVIDENCE_DEFICIT: f64 = 3.0;

/// A validated fit, ready to run.
pub struct Pipeline {
    pub model: ConfiguredModel,
    pub input: Preprocessed,
    pub progress: RefCell<Progress>,
    /// The model that the information criteria score, whichever model is fitted.
    criterion_model: Lpbm,
}

impl Pipeline {
    /// Configures the model, and preprocesses the graph for it.
    pub fn new(graph: &Graph, requested: &Settings) -> Result<Rc<Self>> {
        let (model, settings) = ConfiguredModel::new(requested, graph)?;
        let input = preprocess(graph, settings, model.get_requirements())?;
        let criterion_model = Lpbm::for_criteria(&input.config.settings, input.data.node_count);
        let progress = Progress::new(&input, &model, criterion_model.estimate_chain_cost());
        Ok(Rc::new(Self { model, input, progress: RefCell::new(progress), criterion_model }))
    }

    /// A stepper of `task`, whose events update `self.progress`.
    pub fn create_stepper<T>(
        self: &Rc<Self>,
        task: impl AsyncFnOnce(&Self, &StepContext) -> T + 'static,
    ) -> Stepper<T> {
        let (observer, pipeline) = (Rc::clone(self), Rc::clone(self));
        Stepper::new(
            move |event| observer.progress.borrow_mut().record(event),
            async move |context| task(&pipeline, context).await,
        )
    }

    /// Runs every stage after preprocessing.
    pub async fn run(&self, context: &StepContext) -> Fit {
        let Preprocessed { data, config, node_map, .. } = &self.input;
        let (group_count, search_result) = match config.settings.groups {
            Some(group_count) => (group_count, None),
            None => {
                let result = self.select_groups(context).await;
                (result.selection.best, Some(result))
            }
        };

        self.begin_stage(Stage::Initialization { chain_index: 0 });
        let initialization =
            search::initialize(data, config, group_count, search_result.as_ref(), context).await;
        let selection = search_result.map(|result| result.selection);

        let (pool, doubling_count) = self.run_chains(&initialization, context).await;
        context.end_step(Phase::Summary, pool.estimate.output.memberships()).await;
        let posterior = Posterior::new(pool, &self.model, data, selection.is_some());

        let supported_count = match &initialization.search {
            Some(summary) => summary.supported_count,
            None => search::count_supported_groups(data, config),
        };
        let diagnostics = diagnose(&self.input, &initialization, &posterior, supported_count);
        let fit = assemble_fit(
            &self.input,
            selection,
            &initialization,
            posterior,
            diagnostics,
            doubling_count,
        );
        match node_map {
            Some(node_map) => restore_fit(node_map, fit),
            None => fit,
        }
    }

    pub async fn select_groups(&self, context: &StepContext) -> SearchResult {
        self.begin_stage(Stage::Search);
        let scorer = async |partition| self.compute_information_terms(partition, context).await;
        search::select_groups(&self.input.data, &self.input.config, scorer, context).await
    }

    /// Fits Deep LPBM to one candidate of the search, and keeps the restart with the highest ELBO.
    async fn compute_information_terms(
        &self,
        partition: ScoredPartition,
        context: &StepContext,
    ) -> InformationTerms {
        let Preprocessed { data, config, .. } = &self.input;
        let candidate =
            Initialization::new(partition, config.settings.start.unwrap_or(InitMethod::Spectral));
        let mut best_elbo = f64::MIN;
        let mut best_terms =
            InformationTerms { log_likelihood: f64::MIN, log_prior: f64::MIN, occupied_count: 0 };
        for chain_index in 0..config.chain_count {
            let initialization = match config.settings.start {
                Some(_) => {
                    search::reinitialize(data, config, &candidate, chain_index, context).await
                }
                None => candidate.clone(),
            };
            let chain = ChainInput {
                draw_count: 0,
                ..self.build_chain_input(initialization, &[], chain_index)
            };
            let (elbo, terms) =
                self.criterion_model.compute_information_terms(chain, context).await;
            if elbo > best_elbo {
                (best_elbo, best_terms) = (elbo, terms);
            }
        }
        best_terms
    }

    /// Runs each chain, then doubles their length while they can continue and have not mixed.
    /// Also returns the number of doublings.
    async fn run_chains(
        &self,
        first: &Initialization,
        context: &StepContext,
    ) -> (ChainPool, usize) {
        let pairs = self.input.list_query_pairs();
        let mut continuations: Vec<Continuation> = Vec::new();
        let mut doubling_count = 0;
        loop {
            let mut pending = std::mem::take(&mut continuations).into_iter();
            let mut pool: Option<ChainPool> = None;
            for chain_index in 0..self.input.config.chain_count {
                let task = match pending.next() {
                    Some(continue_chain) => continue_chain(),
                    None => {
                        let initialization =
                            self.initialize_chain(first, chain_index, context).await;
                        let chain = self.build_chain_input(initialization, &pairs, chain_index);
                        self.model.inference.run(chain, context)
                    }
                };
                self.begin_stage(Stage::Training { chain_index, doubling_count });
                let ChainOutcome { estimate, continuation } = task.await;
                continuations.extend(continuation);
                match &mut pool {
                    Some(pool) => pool.add(estimate, self.is_pooled()),
                    None => pool = Some(ChainPool::new(estimate)),
                }
            }
            let pool = pool.expect("chain_count is at least 1");
            if continuations.is_empty() || have_mixed(&pool.chains) {
                return (pool, doubling_count);
            }
            doubling_count += 1;
        }
    }

    /// Later chains are initialized independently. Pooled chains have equal weight, so they reuse
    /// `first` if it has clearly more evidence than their own.
    async fn initialize_chain(
        &self,
        first: &Initialization,
        chain_index: usize,
        context: &StepContext,
    ) -> Initialization {
        if chain_index == 0 {
            return first.clone();
        }
        self.begin_stage(Stage::Initialization { chain_index });
        let own =
            search::reinitialize(&self.input.data, &self.input.config, first, chain_index, context)
                .await;
        let evidences = own.partition.log_evidence.zip(first.partition.log_evidence);
        let is_worse = evidences.is_some_and(|(own, first)| own < first - MAX_EVIDENCE_DEFICIT);
        if self.is_pooled() && is_worse { first.clone() } else { own }
    }

    fn build_chain_input<'a>(
        &'a self,
        initialization: Initialization,
        pairs: &'a [Pair],
        chain_index: usize,
    ) -> ChainInput<'a> {
        let Preprocessed { data, config, .. } = &self.input;
        let total_draw_count =
            choose_draw_count(data.node_count * initialization.partition.group_count());
        let reads_features = config.requirements.feature_input != FeatureInput::Unused;
        ChainInput {
            data,
            features: data.features.as_deref().filter(|_| reads_features),
            initialization,
            pairs,
            draw_count: total_draw_count.div_ceil(if self.is_pooled() {
                config.chain_count
            } else {
                1
            }),
            random: RandomStream::Model.create_generator(config.seed, chain_index),
        }
    }

    fn is_pooled(&self) -> bool {
        self.model.description.capabilities.pooled
    }

    fn begin_stage(&self, stage: Stage) {
        self.progress.borrow_mut().begin_stage(stage);
    }
}
