//! Mixed-membership network models: SDREM, by Gibbs sampling, and Deep LPBM, a graph autoencoder
//! with a block decoder. One thread, no I/O, and the same code natively and in WebAssembly.
//!
//! ```
//! use blocklab::{Design, Settings, Structure, fit, generate};
//!
//! let design = Design { structure: Structure::Hub, seed: Some(1), ..Design::default() };
//! let (graph, planted) = generate(&design)?;
//! let result = fit(&graph, &Settings { seed: Some(1), ..Settings::default() })?;
//! assert_eq!(result.groups, planted.groups);
//! println!("{}: {:?}", result.verdict.title, result.membership(0));
//! # Ok::<(), blocklab::Error>(())
//! ```
//!
//! [`fit()`] runs to the end, and [`Run`] a step at a time. [`graph::read`] reads files,
//! [`analysis`] scores results, and [`report`] writes them.

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/api.md")]
struct ApiPage;

pub mod analysis;
mod blockmodel;
mod diagnostics;
mod error;
mod fit;
pub mod graph;
pub mod limits;
mod math;
mod model;
mod preprocess;
pub mod report;
mod result;
mod search;
mod settings;
mod step;

pub use error::{Error, Result};
pub use fit::{
    Change, CoarsenInput, CoarsenOutput, Run, Status, choose_groups, coarsen, fit, portray,
};
pub use graph::{Design, Graph, Planted, Structure, generate};
pub use model::{Capabilities, Description};
pub use result::{Fit, Trace};
pub use search::Selection;
pub use settings::{InitMethod, ModelKind, Recipe, Settings, Variant, Weights};
pub use step::{Fitted, Phase, Propagation};
