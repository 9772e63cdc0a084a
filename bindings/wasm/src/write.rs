//! Writing files.

use crate::arrays::{Arrays, Visitor};
use crate::clock::throttle_progress;
use crate::convert::{from_js, to_plain_js};
use crate::exception::{Exception, JsResult};
use blocklab::report::{Export, ExportOptions};
use js_sys::Function;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

impl Arrays for ExportOptions {
    fn visit(&mut self, _: &[String], visitor: &mut Visitor) {
        self.edits.visit(&["edits".into()], visitor);
        if let Some(truth) = &mut self.truth {
            truth.labels.visit(&["truth".into(), "labels".into()], visitor);
            truth.shares.visit(&["truth".into(), "shares".into()], visitor);
        }
    }
}

fn parse_fit(fit: &JsValue) -> JsResult<blocklab::Fit> {
    let message = "result must be what fit gave, with its typed arrays.";
    from_js(fit).map_err(|_| Exception::from_setting("result", message))
}

/// See [`Export::available`].
#[wasm_bindgen]
pub fn writable(fit: &JsValue) -> JsResult {
    to_plain_js(&Export::available(&parse_fit(fit)?))
}

/// See [`Export::write`].
#[wasm_bindgen]
pub fn write(
    kind: String,
    graph: &JsValue,
    fit: &JsValue,
    options: &JsValue,
    on_progress: &Function,
) -> JsResult<String> {
    let fit = parse_fit(fit)?;
    let export: Export =
        from_value(kind.as_str().into()).map_err(|_| Export::unavailable_error(&kind, &fit))?;
    let (graph, options) = (from_js(graph)?, from_js(options)?);
    Ok(export.write_with_progress(
        &graph,
        &fit,
        Some(&options),
        &mut throttle_progress(on_progress),
    )?)
}
