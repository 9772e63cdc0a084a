//! Errors as JavaScript exceptions.

use blocklab::Error;
use js_sys::Reflect;
use wasm_bindgen::JsValue;

/// A value that an export throws.
pub struct Exception(JsValue);

/// The return type of an export that can throw.
pub type JsResult<T = JsValue> = Result<T, Exception>;

impl Exception {
    /// An `Error` whose `setting` property names the option that has to change.
    pub fn from_setting(name: &str, message: &str) -> Self {
        Self(js_sys::Error::new(message).into()).with_property("setting", &name.into())
    }

    fn with_property(self, key: &str, value: &JsValue) -> Self {
        Reflect::set(&self.0, &key.into(), value).map_or_else(Self, |_| self)
    }
}

impl From<Error> for Exception {
    fn from(error: Error) -> Self {
        match error {
            Error::Setting { name, message } => Self::from_setting(name, &message),
            #[cfg(feature = "files")]
            Error::Ambiguous { name, message, alternatives } => {
                let alternatives = crate::convert::to_plain_js(&alternatives).unwrap_or_default();
                Self::from_setting(name, &message)
                    .with_property("alternatives", &alternatives)
                    .with_property("ambiguous", &JsValue::TRUE)
            }
            other => Self(js_sys::Error::new(&other.to_string()).into()),
        }
    }
}

impl From<JsValue> for Exception {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Exception> for JsValue {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}
