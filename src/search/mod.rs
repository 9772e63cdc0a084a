//! Selecting the number of groups, and computing the memberships that a model starts from.

mod descent;
mod features;
mod initialize;
mod levels;
mod modularity;
mod options;
mod paper;
mod proposals;
mod select;
mod selection;

pub use initialize::{Initialization, initialize, reinitialize};
pub use select::{SearchResult, count_supported_groups, select_groups};
pub use selection::{InformationTerms, Scores, Selection};
