//! The crate's one error type. Every message names the cause and the remedy.

use std::{fmt::Display, ops::RangeInclusive};

/// Why a job was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// A setting or reading option has to change, or has to be given.
    #[error("{message}")]
    Setting {
        /// The setting, spelled as in JavaScript.
        name: &'static str,
        /// A sentence for the user.
        message: String,
    },
    /// A file can be read in several ways, and a reading option has to say which.
    #[cfg(feature = "files")]
    #[error("{message}")]
    Ambiguous {
        /// The option, spelled as in JavaScript.
        name: &'static str,
        /// A sentence for the user.
        message: String,
        /// The option's value for each reading, likeliest first.
        alternatives: Vec<crate::graph::read::Alternative>,
    },
    /// The graph or file itself is at fault.
    #[error("{0}")]
    Input(String),
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn setting(name: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self::Setting { name, message }
    }
}

/// Refuses a numeric setting that is NaN or outside `range`.
pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::setting(name, format!("{name} is {value}. Choose a value from {least} to {most}.")))
}

/// Refuses a flat matrix that does not have these rows and columns.
pub(crate) fn check_shape(what: &str, length: usize, rows: usize, columns: usize) -> Result<()> {
    if columns > 0 && rows.checked_mul(columns) == Some(length) {
        return Ok(());
    }
    Err(Error::Input(format!(
        "“{what}” has {length} values, but needs {rows} rows of {columns}. Pass the result that belongs to this graph."
    )))
}
