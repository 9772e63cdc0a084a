//! A result in words and as files.

#[cfg(feature = "files")]
mod export;
#[cfg(feature = "files")]
mod methods;
mod notes;
#[cfg(feature = "files")]
mod scores;
#[cfg(feature = "files")]
mod tables;
mod verdict;

#[cfg(feature = "files")]
pub use export::{Export, ExportOptions, Truth};
pub(crate) use notes::write_notes;
pub(crate) use verdict::write_verdict;
