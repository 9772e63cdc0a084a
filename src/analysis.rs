//! Statistics of fits: scores against a truth, convergence, group summaries and the verdict.

pub use crate::blockmodel::Prediction;
pub use crate::diagnostics::{
    Arrangement, Column, Convergence, Grid, GroupProfile, GroupSummary, HeldOut, Level, Links,
    MembershipRows, MissingLinks, Recovery, Role, Score, Trait, UNLABELLED, Verdict, ari,
    bulk_sample_size, detectability_threshold, effective_sample_size, membership_error, nmi,
    rank_r_hat, share_error, split_r_hat, tail_sample_size,
};
pub use crate::search::{Scores, Selection};
pub use crate::settings::Criterion;
