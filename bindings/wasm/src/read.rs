//! Reading files.

use crate::clock::throttle_progress;
use crate::convert::{from_js, to_js, to_plain_js};
use crate::exception::JsResult;
use blocklab::graph::read::{self, InputFile};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

/// See [`read::read_graph`].
#[wasm_bindgen(js_name = readGraph)]
pub fn read_graph(
    names: Vec<String>,
    contents: Vec<Uint8Array>,
    options: &JsValue,
    on_progress: &Function,
) -> JsResult {
    let contents = Vec::from_iter(contents.iter().map(Uint8Array::to_vec));
    let files = names.iter().zip(&contents).map(|(name, bytes)| InputFile { name, bytes });
    to_js(read::read_graph(
        &Vec::from_iter(files),
        &from_js(options)?,
        &mut throttle_progress(on_progress),
    )?)
}

/// See [`read::alternatives`].
#[wasm_bindgen]
pub fn alternatives(option: &str) -> JsResult {
    to_plain_js(&read::alternatives(option))
}
