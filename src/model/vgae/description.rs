//! VGAE's capabilities, resource estimates and methods text.

use super::Vgae;
use crate::graph::Graph;
use crate::model::{Capabilities, Describe, Description, MethodsText, Profile, autoencoder};
use crate::preprocess::FeatureInput;
use crate::settings::Settings;
use crate::step::Phase;

impl Describe for Vgae {
    const DESCRIPTION: Description = Description {
        title: "VGAE",
        settings: &["iterations", "chains", "klWeight"],
        capabilities: Capabilities {
            direction: false,
            features: true,
            counts: false,
            pooled: false,
            mixed_memberships: false,
            blocks: false,
        },
        phases: &[Phase::Encode, Phase::Sample, Phase::Decode, Phase::Update],
        iteration: "epoch",
        objective: "ELBO",
    };

    fn build_profile(&self, graph: &Graph) -> Profile {
        Profile {
            feature_input: if graph.feature_count() > 0 {
                FeatureInput::Raw
            } else {
                FeatureInput::Unused
            },
            memory: autoencoder::estimate_memory(graph),
            chain_cost: self.epoch_count as f64 / 30.0,
            ..Profile::default()
        }
    }

    fn describe_methods(settings: &Settings, graph: &Graph) -> MethodsText {
        MethodsText {
            name: "a variational graph autoencoder (Kipf and Welling 2016) followed by k-means"
                .into(),
            procedure: autoencoder::describe_training(
                settings.iterations.unwrap_or(0),
                settings.kl_weight,
                graph.features.is_some(),
            ),
            reference: "Kipf, T. N. and Welling, M. (2016). Variational graph auto-encoders. arXiv:1611.07308.",
        }
    }
}
