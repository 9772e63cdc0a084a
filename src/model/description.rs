//! Plain data about a model: its capabilities, its resource estimates and its prose.

use crate::preprocess::{FeatureInput, MemoryEstimate};
use crate::{Graph, settings::Settings, step::Phase};
use serde::Serialize;

/// Everything about a model but its inference. Each model implements it in its `description.rs`.
pub trait Describe {
    const DESCRIPTION: Description;

    fn build_profile(&self, graph: &Graph) -> Profile;

    /// `settings` are those that a result records, with `start` set to the method that was used.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    fn describe_methods(settings: &Settings, graph: &Graph) -> MethodsText;
}

/// The facts about a model that no setting changes.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Description {
    /// The display name.
    pub title: &'static str,
    /// The settings that it takes beyond the shared ones, spelled as in JavaScript.
    pub settings: &'static [&'static str],
    /// The inputs and outputs that it supports.
    #[serde(rename = "abilities")]
    pub capabilities: Capabilities,
    /// Its phases after initialization. A model without any returns the refined initialization.
    pub phases: &'static [Phase],
    /// The name of one iteration of those phases.
    pub iteration: &'static str,
    /// The name of the traced objective.
    pub objective: &'static str,
}

/// The inputs and outputs that a model supports.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Abilities"))]
pub struct Capabilities {
    /// It distinguishes i -> j from j -> i.
    pub direction: bool,
    /// It can read node features.
    pub features: bool,
    /// It takes weights, as counts.
    pub counts: bool,
    /// Its chains are averaged. Otherwise the best is kept.
    pub pooled: bool,
    /// It gives mixed memberships, with posterior draws.
    #[serde(rename = "shares")]
    pub mixed_memberships: bool,
    /// It has a block matrix, and so can be degree-corrected.
    pub blocks: bool,
}

/// The facts about a model that depend on its settings and the graph.
#[derive(Debug, Clone, Copy, Default)]
pub struct Profile {
    /// Whether these settings ignore direction, although the model supports it.
    pub symmetrises: bool,
    pub feature_input: FeatureInput,
    pub memory: MemoryEstimate,
    /// A chain's approximate run time, as a multiple of a search's.
    pub chain_cost: f64,
    /// Whether a chain may return a [`Continuation`](super::Continuation).
    pub is_extensible: bool,
}

/// A model's part of the methods paragraph.
#[cfg_attr(not(feature = "files"), expect(dead_code))]
pub struct MethodsText {
    /// The noun phrase after "We fitted".
    pub name: String,
    /// Sentences on the inference procedure.
    pub procedure: String,
    pub reference: &'static str,
}
