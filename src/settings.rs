//! A fit's settings as they are given. Each model checks its own, and fills in their defaults.

use crate::graph::Pair;
use serde::{Deserialize, Serialize};

/// The model to fit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ModelKind {
    /// Deep LPBM: a graph autoencoder with a block decoder.
    #[default]
    Lpbm,
    /// SDREM: a deep Dirichlet model, by Gibbs sampling.
    Sdrem,
    /// A baseline: the stochastic block model that initializes the others.
    Sbm,
    /// A baseline: a graph autoencoder with a dot-product decoder, then k-means.
    Vgae,
}

/// The architectures that the SDREM paper compares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Variant {
    /// Features, and propagation along the edges.
    #[default]
    Standard,
    /// One layer and no features, which is the prior of the mixed-membership block model.
    Simplified,
    /// The identity matrix in place of the features.
    Plain,
    /// Each node propagates only to itself.
    Inde,
    /// Each node propagates to every node.
    Full,
}

/// What is made of a graph's weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Weights {
    /// A second channel: given the edge, the logarithm of its weight is normal.
    Log,
    /// Whole numbers, as they are.
    Counts,
    /// Every edge counts the same.
    Ignore,
}

/// What picks the number of groups.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Criterion {
    /// The block model's log evidence, which needs only the start.
    #[default]
    BlockModel,
    /// Deep LPBM's AIC with half the printed penalty, which is what matches the published curve.
    Aic,
    /// Deep LPBM's AIC as printed.
    PrintedAic,
    /// Deep LPBM's BIC.
    Bic,
    /// Deep LPBM's ICL.
    Icl,
}

/// Whose procedure is followed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Recipe {
    /// Ours.
    #[default]
    Tuned,
    /// The papers'.
    Paper,
}

/// The method that computes the initial memberships.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Origin"))]
#[serde(rename_all = "camelCase")]
pub enum InitMethod {
    /// Spectral embeddings, refined by the block model.
    Spectral,
    /// The node features, smoothed over the graph.
    Features,
    /// k-means on the rows of the adjacency matrix.
    Kmeans,
    /// Uniform on the simplex.
    Random,
}

/// What [`fit`](crate::fit) does. `None` means the default, or "auto". A model ignores the
/// settings that its [description](ModelKind::description) does not list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// The model.
    pub model: ModelKind,
    /// The number of groups, chosen by `criterion` if absent.
    pub groups: Option<usize>,
    /// The numbers to choose among. By default the search finds its own, up to 100.
    pub candidates: Option<Vec<usize>>,
    /// What chooses the number of groups.
    pub criterion: Criterion,
    /// Random if absent.
    pub seed: Option<u64>,
    /// Our procedure or the papers'.
    pub recipe: Recipe,
    /// By default spectral, or from the features if they predict better, or the paper's own.
    pub start: Option<InitMethod>,
    /// By default decided by the spectral start, and off for any other.
    pub degree_correction: Option<bool>,
    /// What is made of weights. By default their logarithms if they vary, and the papers' recipes ignore them.
    pub weights: Option<Weights>,
    /// Sweeps or training epochs. By default 150 epochs (300 for VGAE or an uninformed start),
    /// or 1,000 sweeps (600 above 50,000 edges) that are doubled until the
    /// chains have mixed. The papers' recipes take 900 epochs and 2,000 sweeps.
    pub iterations: Option<usize>,
    /// Chains or restarts: 1, or 2 for SDREM on up to 200,000 edges, or 10 in Deep LPBM's paper recipe.
    pub chains: Option<usize>,
    /// SDREM's layers: 3, or 4 in the paper's recipe.
    pub layers: Option<usize>,
    /// SDREM's architecture.
    pub variant: Variant,
    /// Whether Deep LPBM uses its graph encoder, as it does by default.
    pub encoder: Option<bool>,
    /// The weight of the KL term: 1, or 1/N in the paper's recipe, or the density for VGAE.
    pub kl_weight: Option<f64>,
    /// The share of pairs held out for testing: 0 to 0.9, in tenths.
    pub holdout: f64,
    /// Pairs whose link probabilities are wanted.
    #[serde(skip_serializing)]
    pub pairs: Vec<Pair>,
    /// The memory available on this device, in bytes. It can only lower [`crate::limits::FIT_BYTES`], and
    /// a result does not record it.
    #[serde(skip)]
    pub device_bytes: Option<f64>,
}
