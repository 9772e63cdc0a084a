//! Graphs with planted groups.

mod design;
mod edges;

use super::{Features, Graph, Pair, Value};
use crate::Result;
use crate::math::random::resolve_seed;
use crate::math::{Matrix, Random};
pub use design::{Design, Structure};
use serde::Serialize;

/// A node has each feature of its own group with this probability.
const OWN_FEATURE: f64 = 0.5;
/// It has each other feature with this probability.
const OTHER_FEATURE: f64 = 0.05;

/// Weights are gamma with this shape, so they vary by half their mean.
const WEIGHT_SHAPE: f64 = 4.0;

/// What a generated graph was drawn from.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Planted {
    /// The number of groups.
    pub groups: usize,
    /// The seed that was used.
    pub seed: u64,
    /// Link probabilities between pure members, groups x groups by rows.
    pub block_matrix: Vec<f32>,
    /// Nodes x groups by rows.
    pub memberships: Vec<f32>,
}

/// Nodes of one kind link alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Kind {
    /// A pure member has its group twice.
    halves: [usize; 2],
    /// The node's expected degree is proportional to 2 to this power.
    doublings: i32,
}

/// Draws a graph, in time linear in its edges. The truth is in the attribute `group`.
///
/// ```
/// use blocklab::{Design, Structure, generate};
/// let design = Design { structure: Structure::Hub, seed: Some(1), ..Design::default() };
/// let (graph, planted) = generate(&design)?;
/// assert_eq!(planted.memberships.len(), graph.ids.len() * planted.groups);
/// # Ok::<(), blocklab::Error>(())
/// ```
pub fn generate(design: &Design) -> Result<(Graph, Planted)> {
    let blocks = design.checked_blocks()?;
    let groups = blocks.rows();
    let seed = resolve_seed(design.seed);
    let mut kinds = draw_kinds(design, groups, &mut Random::new(seed, 0));

    let zeta = design.zeta as f32;
    let pure = Matrix::from_fn(groups, groups, |a, k| {
        zeta * f32::from(a == k) + (1.0 - zeta) / groups as f32
    });
    let identity = |a: usize, k: usize| f32::from(a == k) / 2.0;
    let mut shares = Matrix::from_fn(design.nodes, groups, |i, k| {
        kinds[i].halves.iter().map(|&a| identity(a, k)).sum()
    });
    if let Some(concentration) = design.dirichlet {
        shares = dirichlet_shares(design, groups, concentration, &mut Random::new(seed, 1 << 32));
        kinds
            .iter_mut()
            .zip(shares.labels())
            .for_each(|(kind, label)| kind.halves = [label as usize; 2]);
    }
    let features = draw_features(design.features, &shares, &mut Random::new(seed, 1));
    let modes = design
        .two_mode
        .then(|| Vec::from_iter((0..design.nodes).map(|i| u8::from(2 * i >= design.nodes))));
    let on_sides = |rows: Matrix| match &modes {
        Some(modes) => Matrix::from_fn(design.nodes, 2 * groups, |i, k| {
            f32::from(usize::from(modes[i]) == k / groups) * rows[(i, k % groups)]
        }),
        None => rows,
    };
    let across = |blocks: Matrix| if design.two_mode { between_sides(&blocks) } else { blocks };
    let (memberships, shares) = (on_sides(shares.times(&pure)), on_sides(shares));
    for (kind, &side) in kinds.iter_mut().zip(modes.iter().flatten()) {
        kind.halves = kind.halves.map(|group| group + groups * usize::from(side));
    }

    let chances = across(pure.times(&blocks).times(&pure));
    let edges = match design.dirichlet {
        None => edges::between_kinds(&kinds, &chances, design.directed, seed)?,
        Some(_) => edges::between_shares(&kinds, &shares, &chances, design.directed, seed)?,
    };
    // A mixed node's edge is owed to one pair of groups, and weighs as that pair's edges do.
    let weights = design.weight_ratio.map(|ratio| {
        let (means, mut random) =
            (across(design.patterned(ratio, 1.0)), Random::new(seed, 3 << 32));
        let blocks = across(blocks.clone());
        let incoming = memberships.times(&blocks.transposed());
        let of_edge = |pair: &Pair| {
            let [i, j] = pair.map(|node| node as usize);
            let a = random.categorical(memberships.row(i), incoming.row(j));
            let b = random.categorical(blocks.row(a), memberships.row(j));
            means[(a, b)] * (random.gamma(WEIGHT_SHAPE) / WEIGHT_SHAPE) as f32
        };
        edges.iter().map(of_edge).collect()
    });
    let notes = Vec::from_iter(twins(design, &blocks));
    let (groups, blocks) = (memberships.columns(), across(blocks));

    let mut graph = Graph {
        weights,
        modes,
        ids: (1..=design.nodes).map(|number| number.to_string()).collect(),
        edges,
        directed: design.directed,
        features,
        notes,
        ..Graph::default()
    };
    let column = |entry: fn(&Kind) -> usize| {
        kinds.iter().map(|kind| Value::Number(entry(kind) as f64)).collect()
    };
    graph.attributes.insert("group".into(), column(|kind| kind.halves[0]));
    if design.mixed > 0.0 {
        graph
            .attributes
            .insert("mixed".into(), column(|kind| usize::from(kind.halves[0] != kind.halves[1])));
    }
    let planted =
        Planted { groups, seed, block_matrix: blocks.to_vec(), memberships: memberships.to_vec() };
    Ok((graph, planted))
}

/// A warning if some planted groups have the same links, as a hub has with its only other group.
fn twins(design: &Design, blocks: &Matrix) -> Option<String> {
    let weights = design.patterned(design.weight_ratio.unwrap_or(1.0), 1.0);
    let profiles = blocks.beside(&blocks.transposed()).beside(&weights);
    let alike = |a: usize, b: usize| design.zeta == 0.0 || profiles.values(a) == profiles.values(b);
    let groups = blocks.rows();
    let (a, b) = (0..groups).find_map(|b| Some(((0..b).find(|&a| alike(a, b))?, b)))?;
    Some(match (1..groups).all(|b| alike(0, b)) {
        true => "All the planted groups link in the same way, so the edges are pure noise.".into(),
        false => format!(
            "Planted groups {} and {} link in the same way, so the edges cannot tell them apart.",
            a + 1,
            b + 1
        ),
    })
}

/// The block matrix of both sides' groups, from that between the first side's and the second's.
fn between_sides(blocks: &Matrix) -> Matrix {
    let groups = blocks.rows();
    Matrix::from_fn(2 * groups, 2 * groups, |a, b| match (a.min(b), a.max(b).checked_sub(groups)) {
        (first, Some(second)) if first < groups => blocks[(first, second)],
        _ => 0.0,
    })
}

fn draw_kinds(design: &Design, groups: usize, random: &mut Random) -> Vec<Kind> {
    // Every group has a first member. The others are drawn uniformly, or dealt out by size.
    let mut labels: Vec<usize> = (0..groups).collect();
    match &design.sizes {
        None => labels.resize_with(design.nodes, || random.below(groups)),
        Some(sizes) => {
            let mut counts = vec![1.0; groups];
            labels.resize_with(design.nodes, || {
                let claim = |k: &usize| sizes[*k] / (counts[*k] + 0.5);
                let next = (0..groups).max_by(|a, b| claim(a).total_cmp(&claim(b))).unwrap_or(0);
                counts[next] += 1.0;
                next
            });
        }
    }
    random.shuffle(&mut labels);
    let (mut partners, mut tails) = (random.fork(), random.fork());
    let mixed = if groups > 1 { (design.mixed * design.nodes as f64).round() as usize } else { 0 };
    let mut places: Vec<usize> = (0..design.nodes).collect();
    random.shuffle(&mut places);
    let kind = |(group, place): (usize, usize)| {
        let other = (group + 1 + partners.below((groups - 1).max(1))) % groups;
        let log_weight =
            design.tail.map_or(0.0, |exponent| tails.exponential_by_inversion() / (exponent - 1.0));
        let doublings = (log_weight * std::f64::consts::LOG2_E).min(12.0) as i32;
        Kind { halves: [group, if place < mixed { other } else { group }], doublings }
    };
    labels.into_iter().zip(places).map(kind).collect()
}

/// `sizes` sets the mean, and `concentration` the shape of a group of average size.
fn dirichlet_shares(
    design: &Design,
    groups: usize,
    concentration: f64,
    random: &mut Random,
) -> Matrix {
    let sizes = design.sizes.clone().unwrap_or(vec![1.0; groups]);
    let factor = concentration * groups as f64 / sizes.iter().sum::<f64>();
    let mut shares = Matrix::from_fn(design.nodes, groups, |_, k| (factor * sizes[k]) as f32);
    random.dirichlet_rows(&mut shares);
    shares
}

/// Binary features. Feature d belongs to group d mod K.
fn draw_features(count: usize, shares: &Matrix, random: &mut Random) -> Option<Features> {
    if count == 0 {
        return None;
    }
    let names = (1..=count).map(|number| format!("feature {number}")).collect();
    let mut features = Features { names, offsets: vec![0], ..Features::default() };
    for i in 0..shares.rows() {
        features.columns.extend((0..count as u32).filter(|&d| {
            let share = f64::from(shares[(i, d as usize % shares.columns())]);
            random.uniform() < OTHER_FEATURE + share * (OWN_FEATURE - OTHER_FEATURE)
        }));
        features.offsets.push(features.columns.len() as u32);
    }
    features.values = vec![1.0; features.columns.len()];
    Some(features)
}
