//! SDREM's settings, resolved into priors, moves and a schedule. Only this file reads the recipe.

use crate::graph::Graph;
use crate::preprocess::FeatureInput;
use crate::settings::{Recipe, Settings, Variant};

#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// L
    pub layer_count: usize,
    pub variant: Variant,
    pub feature_input: FeatureInput,
    pub priors: Priors,
    pub moves: Moves,
    pub schedule: Schedule,
}

#[derive(Debug, Clone, Copy)]
pub struct Priors {
    pub propagation: PropagationHyperprior,
    pub compatibility: CompatibilityHyperprior,
    /// Whether alpha (Eq. 1) is learned when there are no features. Otherwise it is then 1.
    pub learns_alpha_without_features: bool,
    /// M's prior shape is N, or this multiple of the mean degree if that is larger. A count that
    /// carries an edge unit cannot move, so a dense graph mixes only with counts to spare.
    pub min_scale_per_degree: f32,
}

/// The hyperparameters of B (Eq. 2).
#[derive(Debug, Clone, Copy)]
pub enum PropagationHyperprior {
    /// Each layer learns its own gamma0, gamma1 and c, as in the paper.
    PerLayer,
    /// Only the last layer learns its c, which sets how mixed the nodes are. The other layers' c
    /// and every gamma0 are 1, since one layer can compensate for another.
    LastRate {
        /// The mean of c's exponential prior. A larger value lets pure nodes read closer to 1.
        mean_rate: f64,
        /// gamma1 times the mean number of parents. A larger value smooths more over the graph, but
        /// explains each edge twice, once through B, which biases pure nodes toward mixtures.
        neighbour_weight: f32,
    },
}

impl PropagationHyperprior {
    /// The prior mean of a learned c.
    pub fn get_mean_rate(self) -> f64 {
        match self {
            Self::PerLayer => 1.0,
            Self::LastRate { mean_rate, .. } => mean_rate,
        }
    }
}

/// The hyperparameters of Lambda (Eq. 3).
#[derive(Debug, Clone, Copy)]
pub enum CompatibilityHyperprior {
    /// The shape 1/K within groups and 1/K^2 between them, and the rate 1, as in the authors'
    /// program. A block that loses its last unit then stays empty for about K^2 sweeps.
    Sparse,
    /// The shape 1, and a learned rate for each block.
    Hierarchical {
        /// A bound on the prior mean of M^2 Lambda_ab. A larger value lets a complete block's link
        /// probability come closer to 1, at the cost of more units on each edge.
        max_mean_rate: f64,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Moves {
    pub count_update: CountUpdate,
    /// Whether a Metropolis move scales M and X together.
    pub rescales_counts: bool,
    /// Whether a Metropolis move scales the last layer's B and c together.
    pub rescales_propagation: bool,
    /// Proposals in each transfer of a node's counts between two groups. Each costs one pass over
    /// the node's edges, and 0 turns the move off.
    pub transfer_proposal_count: usize,
    /// Whether a Metropolis move swaps two of a node's groups in every layer.
    pub swaps_groups: bool,
}

/// How X is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CountUpdate {
    /// Given pi, by Eq. 5.
    Conditional,
    /// Jointly with pi.
    Joint,
}

#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// The first half is burn-in.
    pub sweep_count: usize,
    pub chain_count: usize,
    /// Burn-in sweeps with gamma1 = 1 after a random initialization. They find communities, at the
    /// expense of other structures.
    pub warm_up_sweep_count: usize,
    /// The fraction of nodes whose initial membership each chain replaces by a uniform draw. More
    /// makes R-hat a stricter test, and risks losing small or faint groups.
    pub dispersed_fraction: f64,
    /// Present if the run doubles until it has converged.
    pub extension: Option<ExtensionLimits>,
}

/// Bounds on the doubling of a run, which trade convergence for run time.
#[derive(Debug, Clone, Copy)]
pub struct ExtensionLimits {
    pub max_sweep_count: usize,
    /// Over all chains, in the unit of `Sampler::estimate_sweep_cost`.
    pub max_cost: f64,
}

impl Config {
    /// Fills in what `settings` leaves open. It validates nothing.
    pub fn resolve(settings: &Settings, graph: &Graph) -> Self {
        let defaults = match settings.recipe {
            Recipe::Paper => Self::PAPER,
            Recipe::Tuned => Self::build_tuned(graph),
        };
        let variant = settings.variant;
        let reads_features = graph.feature_count() > 0 && variant.reads_features();
        let layer_count = variant.get_fixed_layer_count().or(settings.layers);
        Self {
            layer_count: layer_count.unwrap_or(defaults.layer_count),
            variant,
            feature_input: if reads_features {
                defaults.feature_input
            } else {
                FeatureInput::Unused
            },
            schedule: Schedule {
                sweep_count: settings.iterations.unwrap_or(defaults.schedule.sweep_count),
                chain_count: settings.chains.unwrap_or(defaults.schedule.chain_count),
                extension: defaults.schedule.extension.filter(|_| settings.iterations.is_none()),
                ..defaults.schedule
            },
            ..defaults
        }
    }

    const PAPER: Self = Self {
        layer_count: 4,
        variant: Variant::Standard,
        feature_input: FeatureInput::Raw,
        priors: Priors {
            propagation: PropagationHyperprior::PerLayer,
            compatibility: CompatibilityHyperprior::Sparse,
            learns_alpha_without_features: true,
            min_scale_per_degree: 0.0,
        },
        moves: Moves {
            count_update: CountUpdate::Conditional,
            rescales_counts: false,
            rescales_propagation: false,
            transfer_proposal_count: 0,
            swaps_groups: false,
        },
        schedule: Schedule {
            sweep_count: 2000,
            chain_count: 1,
            warm_up_sweep_count: 0,
            dispersed_fraction: 0.0,
            extension: None,
        },
    };

    fn build_tuned(graph: &Graph) -> Self {
        // Clusters hide how mixed a node is, so they replace the features only if there are too few
        // edges to identify a row of T for each.
        let has_many_features = graph.feature_count() > (graph.edges.len() / 5).max(100);
        // A second chain doubles the cost, and lets R-hat detect separate modes.
        let chain_count = if graph.edges.len() > 200_000 { 1 } else { 2 };
        // On a large graph the first round alone reaches `max_cost`, so it is shorter.
        let sweep_count = if graph.edges.len() > 50_000 { 600 } else { 1000 };
        Self {
            layer_count: 3,
            variant: Variant::Standard,
            feature_input: if has_many_features {
                FeatureInput::Clustered
            } else {
                FeatureInput::Raw
            },
            priors: Priors {
                propagation: PropagationHyperprior::LastRate {
                    mean_rate: 10.0,
                    neighbour_weight: 0.15,
                },
                compatibility: CompatibilityHyperprior::Hierarchical { max_mean_rate: 2.0 },
                learns_alpha_without_features: false,
                min_scale_per_degree: 4.0,
            },
            moves: Moves {
                count_update: CountUpdate::Joint,
                rescales_counts: true,
                rescales_propagation: true,
                transfer_proposal_count: 3,
                swaps_groups: true,
            },
            schedule: Schedule {
                sweep_count,
                chain_count,
                warm_up_sweep_count: 200,
                dispersed_fraction: 0.1,
                extension: Some(ExtensionLimits { max_sweep_count: 16_000, max_cost: 1.2e9 }),
            },
        }
    }
}
