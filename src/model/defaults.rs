//! Helpers with which a model validates its settings and fills in their defaults.

use crate::settings::{InitMethod, Recipe, Settings, Weights};
use crate::{Result, error::check_range, limits};

impl Settings {
    /// Only the settings that every model takes. The rest are reset to their defaults.
    pub(super) fn resolve_shared(&self, default_chain_count: usize) -> Self {
        let Self {
            model, groups, candidates, criterion, seed, holdout, pairs, device_bytes, ..
        } = self.clone();
        let chains = self.chains.or(Some(default_chain_count));
        Self {
            model,
            groups,
            candidates,
            criterion,
            seed,
            holdout,
            pairs,
            device_bytes,
            chains,
            ..Self::default()
        }
    }

    /// The shared settings and those of the initialization. The paper recipe defaults to
    /// `paper_method`, without degree correction or weights.
    pub(super) fn resolve_with_initialization(
        &self,
        default_chain_count: usize,
        paper_method: InitMethod,
    ) -> Self {
        let is_paper = self.recipe == Recipe::Paper;
        Self {
            recipe: self.recipe,
            start: self.start.or(is_paper.then_some(paper_method)),
            degree_correction: self.degree_correction.or(is_paper.then_some(false)),
            weights: self.weights.or(is_paper.then_some(Weights::Ignore)),
            ..self.resolve_shared(default_chain_count)
        }
    }

    pub(super) fn resolve_iterations(&self, default: usize) -> Result<usize> {
        let iterations = self.iterations.unwrap_or(default);
        check_range("iterations", iterations, 1..=limits::ITERATIONS).map(|()| iterations)
    }

    pub(super) fn validate_kl_weight(&self) -> Result<Option<f64>> {
        check_range("klWeight", self.kl_weight.unwrap_or(1.0), 0.0..=1000.0)
            .map(|()| self.kl_weight)
    }
}
