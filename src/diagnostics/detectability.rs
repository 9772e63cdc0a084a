//! The detectability threshold of planted groups.

use crate::graph::{Design, Structure};

/// The beta, above the design's epsilon, below which no efficient method is known to beat chance on
/// a large graph: the Kesten-Stigum threshold (Decelle, Krzakala, Moore and Zdeborová 2011). It is
/// known for equal pure groups of equal degree, so there is none for a hub.
pub fn detectability_threshold(design: &Design) -> Option<f64> {
    let Design { structure, nodes, groups, beta, epsilon, seed, features, .. } = *design;
    let basic_design =
        Design { structure, nodes, groups, beta, epsilon, seed, features, ..Design::default() };
    let group_count = design.group_count() as f64;
    // The fraction of a node's partners that it links to at beta.
    let beta_fraction = match structure {
        _ if *design != basic_design || group_count < 2.0 => return None,
        Structure::Communities => 1.0 / group_count,
        Structure::Disassortative => 1.0 - 1.0 / group_count,
        Structure::Hub => return None,
    };
    // With gap = beta - epsilon, (N gap / K)^2 equals the variance of a degree, N times the mean
    // of p (1 - p). Only on a sparse graph is that the mean degree.
    let (quadratic, linear) = (
        nodes as f64 / (group_count * group_count) + beta_fraction,
        beta_fraction * (1.0 - 2.0 * epsilon),
    );
    let root = (linear * linear + 4.0 * quadratic * epsilon * (1.0 - epsilon)).sqrt();
    let beta = epsilon + (linear + root) / (2.0 * quadratic);
    (beta <= 1.0).then_some(beta)
}
