//! Generating, fitting and scoring.

use crate::clock::{get_time_ms, throttle_progress};
use crate::convert::{from_js, to_js, to_plain_js};
use crate::exception::JsResult;
use blocklab::{CoarsenInput, Graph, Settings, analysis};
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The memory available to a fit on this device, which `engine/device.js` estimates.
    #[wasm_bindgen(thread_local_v2, js_name = deviceBytes)]
    static DEVICE_BYTES: Option<js_sys::Number>;
}

fn parse_fit_settings(settings: &JsValue) -> JsResult<Settings> {
    let device_bytes = DEVICE_BYTES.with(|bytes| bytes.as_ref()?.as_f64());
    Ok(Settings { device_bytes, ..from_js(settings)? })
}

/// A graph that crosses without its names, which no model reads.
#[wasm_bindgen]
pub struct Network(Graph);

#[wasm_bindgen]
impl Network {
    /// `features` is in compressed rows, or absent.
    #[wasm_bindgen(constructor)]
    pub fn new(
        nodes: usize,
        edges: &[u32],
        directed: bool,
        features: &JsValue,
        weights: Option<Vec<f32>>,
        modes: Option<Vec<u8>>,
    ) -> JsResult<Self> {
        let features = features.is_object().then(|| from_js(features)).transpose()?;
        let (ids, edges) = (vec![String::new(); nodes], edges.as_chunks().0.into());
        Ok(Self(Graph { ids, edges, directed, features, weights, modes, ..Graph::default() }))
    }
}

/// The graph, what was planted and the detectability threshold. See [`blocklab::generate`].
#[wasm_bindgen]
pub fn generate(design: &JsValue) -> JsResult<Array> {
    let design = from_js(design)?;
    let (graph, planted) = blocklab::generate(&design)?;
    let threshold = to_plain_js(&analysis::detectability_threshold(&design))?;
    Ok(Array::of3(&to_js(graph)?, &to_js(planted)?, &threshold))
}

/// See [`blocklab::graph::layout`].
#[wasm_bindgen]
pub fn layout(network: Network) -> JsResult<Vec<f32>> {
    Ok(blocklab::graph::layout(&network.0)?)
}

/// See [`blocklab::choose_groups`].
#[wasm_bindgen(js_name = chooseGroups)]
pub fn choose_groups(network: Network, settings: &JsValue, on_progress: &Function) -> JsResult {
    to_plain_js(&blocklab::choose_groups(
        &network.0,
        &parse_fit_settings(settings)?,
        throttle_progress(on_progress),
    )?)
}

/// See [`analysis::Arrangement`].
#[wasm_bindgen]
pub fn arrange(
    memberships: &[f32],
    groups: usize,
    truth: Option<Vec<u32>>,
    reference: Option<Vec<u32>>,
) -> JsResult {
    to_js(analysis::Arrangement::new(memberships, groups, truth.as_deref(), reference.as_deref())?)
}

/// The parts of a result that [`blocklab::coarsen`] replaces.
#[wasm_bindgen]
#[allow(
    clippy::too_many_arguments,
    reason = "a whole result would be copied for a few of its fields"
)]
pub fn coarsen(
    network: Network,
    settings: &JsValue,
    fitted: &JsValue,
    draws: &[f32],
    merges: &[u32],
    corrected: bool,
    stability: Option<f64>,
    agreement: Option<f64>,
    r_hat: f64,
    groups: usize,
    supported_count: usize,
) -> JsResult {
    let (fitted, settings, merges) = (&from_js(fitted)?, &from_js(settings)?, merges.as_chunks().0);
    let input = CoarsenInput {
        fitted,
        settings,
        draws,
        merges,
        degree_correction: corrected,
        stability,
        agreement,
        supported_count,
        max_r_hat: r_hat,
    };
    to_js(input.coarsen(&network.0, groups)?)
}

/// The shared memberships of an [`analysis::Grid`].
#[wasm_bindgen]
pub fn shared(memberships: &[f32], groups: usize) -> Vec<f32> {
    analysis::Grid::from_memberships(memberships, groups).shared
}

/// See [`blocklab::portray`]. `values` has each column in turn, and `classes` a number for each.
#[wasm_bindgen]
pub fn portray(
    network: Network,
    settings: &JsValue,
    fitted: &JsValue,
    lower: &[f32],
    values: &[f64],
    classes: &[u32],
) -> JsResult {
    let columns = values.chunks(network.0.ids.len()).zip(classes);
    let columns = Vec::from_iter(
        columns.map(|(values, &classes)| analysis::Column { values, classes: classes as usize }),
    );
    to_plain_js(&blocklab::portray(
        &network.0,
        &from_js(settings)?,
        &from_js(fitted)?,
        lower,
        &columns,
    )?)
}

/// See [`analysis::Score`]. True shares have a row for each label.
#[wasm_bindgen]
pub fn score(
    memberships: &[f32],
    groups: usize,
    labels: &[u32],
    shares: Option<Vec<f32>>,
) -> JsResult {
    let shares = shares.as_deref().map(|shares| (shares, shares.len() / labels.len().max(1)));
    to_plain_js(&analysis::Score::new((memberships, groups), labels, shares)?)
}

/// See [`blocklab::Run`].
#[wasm_bindgen]
pub struct Run(blocklab::Run);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each method forwards to the one of its name")]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        network: Network,
        settings: &JsValue,
        truth: Option<Vec<u32>>,
        shares: Option<Vec<f32>>,
    ) -> JsResult<Self> {
        let mut run = blocklab::Run::new(&network.0, &parse_fit_settings(settings)?)?;
        truth.map_or(Ok(()), |truth| run.score_against(truth))?;
        shares.map_or(Ok(()), |shares| {
            run.score_against_memberships((&shares, shares.len() / network.0.ids.len()))
        })?;
        Ok(Self(run))
    }

    /// Takes a step, and more until the time is up or so many steps or so much progress is reached.
    /// Says whether any is left.
    pub fn advance(&mut self, milliseconds: f64, steps: f64, progress: f64) -> bool {
        let end = get_time_ms() + milliseconds;
        let behind =
            |status: blocklab::Status| (status.steps as f64) < steps && status.progress < progress;
        while self.0.step() && behind(self.0.status()) && get_time_ms() < end {}
        !self.0.is_done()
    }

    #[wasm_bindgen(js_name = explainedStep)]
    pub fn explain_step(&mut self) -> JsResult {
        to_plain_js(&self.0.explain_step())
    }

    #[wasm_bindgen(js_name = isDone)]
    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    pub fn status(&self) -> JsResult {
        to_plain_js(&self.0.status())
    }

    pub fn traces(&self) -> JsResult<Array> {
        self.0.traces().iter().cloned().map(to_js).collect()
    }

    pub fn snapshot(&mut self) -> JsResult {
        to_js(self.0.snapshot())
    }

    pub fn grid(&mut self) -> JsResult {
        to_js(self.0.grid())
    }

    pub fn finish(self) -> JsResult {
        to_js(self.0.finish())
    }
}
