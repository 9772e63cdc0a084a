//! The platform's clock, which paces progress reports and time slices.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A worker has no `window` to find it on.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// Milliseconds.
pub fn get_time_ms() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

/// Calls `on_progress` with the completed fraction, at most every 50 ms.
pub fn throttle_progress(on_progress: &js_sys::Function) -> impl FnMut(f64) {
    let mut next_call_ms = 0.0;
    move |fraction| {
        if get_time_ms() >= next_call_ms {
            next_call_ms = get_time_ms() + 50.0;
            // The callback only posts a message, so it has no error to propagate.
            drop(on_progress.call1(&JsValue::NULL, &fraction.into()));
        }
    }
}
