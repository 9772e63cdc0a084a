//! How a group links, from the edges between labelled groups.

use crate::blockmodel::{LabelCounts, x_ln_y};
use crate::math::order::largest_first;
use serde::Serialize;

/// Some pairs are linked "more" than others when their rate is this many times as high,
const CONTRAST: f64 = 1.5;
/// and one rate for both would lose this many nats, which chance does about once in 200 times.
const EVIDENCE: f64 = 3.3;
/// A group whose mean degree is below this share of the graph's has hardly any links.
const FRINGE: f64 = 0.15;
const PARTNERS: usize = 2;

/// A group's place in the block matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Its members link more to each other than to the rest.
    Community,
    /// Most other groups link more to it than to the rest, and it does not avoid itself.
    Hub,
    /// Its members link less to each other than to the rest.
    AvoidsItself,
    /// Its members have hardly any links.
    Fringe,
    /// None of those is clear.
    Plain,
}

/// How a group links.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Links {
    /// The pattern.
    pub role: Role,
    /// The groups that it links to more than to the others, both ways.
    pub partners: Vec<usize>,
    /// Those that it sends more to than it gets back.
    pub sends: Vec<usize>,
    /// Those that it gets more from than it sends back.
    pub receives: Vec<usize>,
}

/// The edges and the pairs of some blocks.
#[derive(Clone, Copy)]
struct Tally([f64; 2]);

impl Tally {
    fn of(counts: &LabelCounts, blocks: &[(usize, usize)]) -> Self {
        Self([&counts.edges, &counts.pairs].map(|of| {
            blocks.iter().map(|&block| f64::from(of[block])).sum::<f64>() * counts.pair_weight()
        }))
    }

    fn rate(self) -> f64 {
        self.0[0] / self.0[1].max(1e-9)
    }

    fn exceeds(self, other: Self) -> bool {
        let both = Self([0, 1].map(|at| self.0[at] + other.0[at]));
        let [own, others, pooled] = [self, other, both].map(|of| x_ln_y(of.0[0], of.rate()));
        self.rate() > CONTRAST * other.rate() && own + others - pooled > EVIDENCE
    }
}

impl Links {
    pub(super) fn of(counts: &LabelCounts, group: usize) -> Self {
        let all = Vec::from_iter(0..counts.sizes.len());
        let without = |a, b| Vec::from_iter(all.iter().copied().filter(|&k| k != a && k != b));
        let between = |a: usize, others: &[usize]| {
            Tally::of(counts, &Vec::from_iter(others.iter().flat_map(|&b| [(a, b), (b, a)])))
        };
        let one_way = |a, b| Tally::of(counts, &[(a, b)]);
        let others = without(group, group);
        let (within, outside) = (one_way(group, group), between(group, &others));

        let leans_on_it = |&&k: &&usize| {
            let rest =
                if others.len() == 1 { one_way(k, k) } else { between(k, &without(k, group)) };
            between(k, &[group]).exceeds(rest)
        };
        let leaning: f64 = others.iter().filter(leans_on_it).map(|&k| counts.sizes[k]).sum();
        let (size, nodes) = (counts.sizes[group], counts.sizes.iter().sum::<f64>());
        let mean_ends = 2.0 * counts.edges.sum() * counts.pair_weight() / nodes;
        let role = if between(group, &all).0[0] < FRINGE * mean_ends * size {
            Role::Fringe
        } else if counts.modes.contains(&1) {
            Role::Plain
        } else if outside.exceeds(within) {
            Role::AvoidsItself
        } else if leaning > 0.75 * (nodes - size) && within.rate() < 4.0 * outside.rate() {
            Role::Hub
        } else if within.exceeds(outside) {
            Role::Community
        } else {
            Role::Plain
        };

        let mut links =
            Self { role, partners: Vec::new(), sends: Vec::new(), receives: Vec::new() };
        let rates = Vec::from_iter(others.iter().map(|&k| between(group, &[k]).rate() as f32));
        for k in largest_first(&rates).into_iter().take(PARTNERS).map(|at| others[at]) {
            let [out, back] = [one_way(group, k), one_way(k, group)];
            if out.exceeds(back) {
                links.sends.push(k);
            } else if back.exceeds(out) {
                links.receives.push(k);
            } else if between(group, &[k]).exceeds(between(group, &without(group, k))) {
                links.partners.push(k);
            }
        }
        links
    }
}
