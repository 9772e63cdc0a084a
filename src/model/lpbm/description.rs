//! Deep LPBM's capabilities, resource estimates and methods text.

use super::{Lpbm, LpbmConfig};
use crate::graph::Graph;
use crate::model::{Capabilities, Describe, Description, MethodsText, Profile, autoencoder};
use crate::preprocess::FeatureInput;
use crate::settings::Settings;
use crate::step::Phase;

/// The approximate number of epochs that take as long as a search.
const EPOCHS_PER_SEARCH: f64 = 40.0;

impl Describe for Lpbm {
    const DESCRIPTION: Description = Description {
        title: "Deep LPBM",
        settings: &[
            "recipe",
            "start",
            "degreeCorrection",
            "weights",
            "iterations",
            "chains",
            "encoder",
            "klWeight",
        ],
        capabilities: Capabilities {
            direction: true,
            features: true,
            counts: true,
            pooled: false,
            mixed_memberships: true,
            blocks: true,
        },
        phases: &[Phase::Pretrain, Phase::Encode, Phase::Sample, Phase::Decode, Phase::Update],
        iteration: "epoch",
        objective: "ELBO",
    };

    fn build_profile(&self, graph: &Graph) -> Profile {
        let reads_features = self.config.reads_features && graph.feature_count() > 0;
        Profile {
            symmetrises: self.config.symmetrises,
            feature_input: if reads_features { FeatureInput::Raw } else { FeatureInput::Unused },
            memory: autoencoder::estimate_memory(graph),
            chain_cost: self.estimate_chain_cost(),
            is_extensible: false,
        }
    }

    fn describe_methods(settings: &Settings, graph: &Graph) -> MethodsText {
        let config = LpbmConfig::resolve(settings, graph.ids.len());
        let training = config.training;
        let without =
            if training.schedule.uses_encoder() { "" } else { ", without its graph encoder," };
        let reads_features = config.reads_features && graph.features.is_some();
        let mut procedure = autoencoder::describe_training(
            config.epoch_count(),
            settings.kl_weight,
            reads_features && training.schedule.uses_encoder(),
        );
        if settings.kl_weight.is_none() && training.kl_weight != 1.0 {
            procedure += " The KL term had weight 1/N.";
        }
        if config.spike_slab.is_some() {
            procedure += " Unlike in the paper, each node was a priori either purely in one group or logistic-normal, and the mixed fraction and that distribution's mean and width were learned.";
            if reads_features {
                procedure += " Each node's prior depended on its features.";
            }
            procedure += " Each node's own means and variances were refined at the end, the block matrix was fitted by EM, and the memberships are posterior means.";
        }
        MethodsText {
            name: format!("the Deep Latent Position Block Model (Boutin et al. 2024){without}"),
            procedure,
            reference: "Boutin, R., Latouche, P. and Bouveyron, C. (2024). The Deep Latent Position Block Model for the block clustering and latent representation of networks. arXiv:2412.01302.",
        }
    }
}

impl Lpbm {
    /// See [`Profile::chain_cost`].
    pub fn estimate_chain_cost(&self) -> f64 {
        self.config.epoch_count() as f64 / EPOCHS_PER_SEARCH
    }
}
