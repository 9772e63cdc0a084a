//! The WebAssembly binding, which only `www/src/engine` calls. It converts values and computes nothing.
//!
//! The `models` feature exports generating, fitting and scoring, and `files` the readers and writers.

mod arrays;
mod clock;
mod convert;
mod exception;
#[cfg(feature = "models")]
mod models;
#[cfg(feature = "files")]
mod read;
#[cfg(all(test, feature = "files"))]
mod typescript;
#[cfg(feature = "files")]
mod write;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
