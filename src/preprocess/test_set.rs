//! The held-out pairs that a fit is tested on.

use super::Folds;
use crate::graph::Pair;
use crate::math::Random;

/// Non-links beyond this many, or beyond the number of links, are sampled.
const MAX_NON_LINK_COUNT: usize = 100_000;

#[derive(Debug)]
pub struct TestSet {
    /// Every held-out link, then the non-links.
    pub pairs: Vec<Pair>,
    pub link_count: usize,
    /// How many held-out non-links each listed one stands for.
    pub non_link_weight: f64,
    /// The probability that a predicted link exists in a given direction: 1 unless it was symmetrised.
    pub direction_probability: f32,
}

impl TestSet {
    /// `edges` are distinct and in order. A directed graph is tested in both directions.
    pub fn new(
        node_count: usize,
        edges: &[Pair],
        directed: bool,
        folds: &Folds,
        random: &mut Random,
    ) -> Self {
        if !folds.has_holdout() {
            return Self {
                pairs: Vec::new(),
                link_count: 0,
                non_link_weight: 0.0,
                direction_probability: 1.0,
            };
        }
        let is_held_out = |&[i, j]: &Pair| {
            (i < j || directed && i > j) && folds.is_held_out(i as usize, j as usize)
        };
        let links: Vec<Pair> = edges.iter().copied().filter(is_held_out).collect();
        let is_non_link = |pair: &Pair| is_held_out(pair) && links.binary_search(pair).is_err();

        let non_link_count =
            folds.held_out_pair_count() * if directed { 2.0 } else { 1.0 } - links.len() as f64;
        let sample_size = MAX_NON_LINK_COUNT.max(links.len());
        let mut pairs = links.clone();
        if non_link_count <= sample_size as f64 {
            let all_pairs =
                (0..node_count as u32).flat_map(|i| (0..node_count as u32).map(move |j| [i, j]));
            pairs.extend(all_pairs.filter(is_non_link));
        } else {
            let random_pairs =
                std::iter::repeat_with(|| [(); 2].map(|()| random.below(node_count) as u32));
            pairs.extend(random_pairs.filter(is_non_link).take(sample_size));
        }
        let non_link_weight = non_link_count / (pairs.len() - links.len()).max(1) as f64;
        Self { pairs, link_count: links.len(), non_link_weight, direction_probability: 1.0 }
    }

    /// Whether there is both a link and a non-link to rank.
    pub fn is_scorable(&self) -> bool {
        0 < self.link_count && self.link_count < self.pairs.len()
    }
}
