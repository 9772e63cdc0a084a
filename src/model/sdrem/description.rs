//! SDREM's capabilities, resource estimates and methods text.

use super::Sdrem;
use super::config::{CompatibilityHyperprior, Config, CountUpdate, PropagationHyperprior};
use crate::graph::Graph;
use crate::model::{Capabilities, Describe, Description, MembershipTrace, MethodsText, Profile};
use crate::preprocess::{FeatureInput, MemoryEstimate};
use crate::settings::Settings;
use crate::step::Phase;

impl Describe for Sdrem {
    const DESCRIPTION: Description = Description {
        title: "SDREM",
        settings: &[
            "recipe",
            "start",
            "degreeCorrection",
            "weights",
            "iterations",
            "chains",
            "layers",
            "variant",
        ],
        capabilities: Capabilities {
            direction: true,
            features: true,
            counts: true,
            pooled: true,
            mixed_memberships: true,
            blocks: true,
        },
        phases: &[
            Phase::EdgeCounts,
            Phase::LatentCounts,
            Phase::CountsUpward,
            Phase::MembershipsDownward,
        ],
        iteration: "sweep",
        objective: "Log-likelihood",
    };

    fn build_profile(&self, graph: &Graph) -> Profile {
        let Config { layer_count, variant, feature_input, schedule, .. } = self.config;
        let (node_count, layer_count) = (graph.ids.len() as f64, layer_count as f64);
        let memory = MemoryEstimate {
            per_group: (55.0 + 6.0 * layer_count) * node_count + 5.0 * graph.feature_count() as f64,
            fixed: schedule.chain_count as f64 * MembershipTrace::estimate_size(graph.ids.len()),
            in_layers: 4.0 * layer_count * variant.count_max_parent_entries(graph),
        };
        Profile {
            symmetrises: false,
            feature_input,
            memory,
            chain_cost: schedule.sweep_count as f64 / 10.0,
            is_extensible: schedule.extension.is_some(),
        }
    }

    fn describe_methods(settings: &Settings, graph: &Graph) -> MethodsText {
        let Config { layer_count, variant, feature_input, priors, moves, schedule } =
            Config::resolve(settings, graph);
        let (sweep_count, chain_count) = (schedule.sweep_count, schedule.chain_count);
        let variant = format!("{variant:?}").to_lowercase();
        let feature_count = graph.feature_count();
        let features = match feature_input {
            FeatureInput::Unused => String::new(),
            FeatureInput::Raw => format!(" and {feature_count} node features"),
            FeatureInput::Clustered => {
                format!(" and soft clusters of {feature_count} node features")
            }
        };
        let move_names = [
            (
                moves.count_update == CountUpdate::Joint,
                "joint draws of each node's memberships and counts",
            ),
            (
                moves.transfer_proposal_count > 0 || moves.swaps_groups,
                "Metropolis moves of its counts between groups",
            ),
        ];
        let move_names =
            Vec::from_iter(move_names.iter().filter(|entry| entry.0).map(|entry| entry.1));
        let sweep = if move_names.is_empty() {
            String::new()
        } else {
            format!(" with {}", move_names.join(" and "))
        };
        let propagation = match priors.propagation {
            PropagationHyperprior::LastRate { .. } if layer_count > 1 => {
                " Unlike in the paper, the propagation weights' hyperparameters were fixed, except the last layer's rate."
            }
            _ => "",
        };
        let compatibility = match priors.compatibility {
            CompatibilityHyperprior::Sparse => "",
            CompatibilityHyperprior::Hierarchical { .. } => {
                " Each entry of the block matrix had an exponential prior with a learned rate."
            }
        };
        let plural = if layer_count == 1 { "" } else { "s" };
        let pooled = if chain_count == 1 {
            String::new()
        } else {
            format!(", pooled over {chain_count} chains with aligned labels")
        };
        MethodsText {
            name: format!(
                "SDREM (Fan et al. 2019; {variant} variant, {layer_count} layer{plural}{features})"
            ),
            procedure: format!(
                "We ran {sweep_count} Gibbs sweeps{sweep}, discarded the first {} and report posterior means{pooled}.{propagation}{compatibility}",
                sweep_count / 2
            ),
            reference: "Fan, X., Li, B., Sisson, S. A., Li, C. and Chen, L. (2019). Scalable deep generative relational models with high-order node dependence. NeurIPS 32.",
        }
    }
}
