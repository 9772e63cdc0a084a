//! Drawing the edges between kinds of node, skipping geometrically from one to the next.

use super::Kind;
use crate::graph::{Pair, check::distinct};
use crate::math::{Matrix, Random, order::by_key};
use crate::{Error, Result, limits};

/// Nodes whose shares all differ. Pairs are drawn at the largest chance, and each is then kept with
/// its own chance over that.
pub fn between_shares(
    kinds: &[Kind],
    shares: &Matrix,
    chances: &Matrix,
    directed: bool,
    seed: u64,
) -> Result<Vec<Pair>> {
    let most = chances.to_vec().into_iter().fold(0.0, f32::max);
    let alike = Vec::from_iter(kinds.iter().map(|&kind| Kind { halves: [0; 2], ..kind }));
    let mut edges = between_kinds(&alike, &Matrix::from_slice(&[most], 1), directed, seed)?;
    let (outgoing, weights, mut random) =
        (shares.times(chances), weights(kinds), Random::new(seed, 2 << 32));
    edges.retain(|pair| {
        let [i, j] = pair.map(|node| node as usize);
        let drawn_at = (f64::from(most) * weights[i] * weights[j]).min(1.0);
        random.uniform() * drawn_at
            < f64::from(outgoing.row_dot(i, shares, j)) * weights[i] * weights[j]
    });
    Ok(edges)
}

fn mean_weight(kinds: &[Kind]) -> f64 {
    kinds.iter().map(|kind| 2f64.powi(kind.doublings)).sum::<f64>() / kinds.len() as f64
}

/// What each node's chances are multiplied by.
fn weights(kinds: &[Kind]) -> Vec<f64> {
    let mean = mean_weight(kinds);
    kinds.iter().map(|kind| 2f64.powi(kind.doublings) / mean).collect()
}

pub fn between_kinds(
    kinds: &[Kind],
    chances: &Matrix,
    directed: bool,
    seed: u64,
) -> Result<Vec<Pair>> {
    let key =
        |kind: &Kind| (kind.halves[0] << 20 | kind.halves[1] << 8) as u32 | kind.doublings as u32;
    let nodes: Vec<u32> = by_key(kinds.iter().map(key)).into_iter().map(|i| i as u32).collect();
    let classes: Vec<&[u32]> =
        nodes.chunk_by(|&i, &j| kinds[i as usize] == kinds[j as usize]).collect();

    let mean_weight = mean_weight(kinds);
    let chance = |from: &[u32], to: &[u32]| {
        let (from, to) = (kinds[from[0] as usize], kinds[to[0] as usize]);
        let halves =
            from.halves.iter().flat_map(|&a| to.halves.map(|b| f64::from(chances[(a, b)])));
        (halves.sum::<f64>() / 4.0 * 2f64.powi(from.doublings + to.doublings) / mean_weight.powi(2))
            .min(1.0)
    };
    let blocks = || {
        let all = classes.iter().flat_map(|&from| classes.iter().map(move |&to| (from, to)));
        all.filter(|(from, to)| directed || from[0] <= to[0])
    };

    let within = |from: &[u32], to: &[u32]| if from[0] == to[0] && !directed { 0.5 } else { 1.0 };
    let expected: f64 = blocks()
        .map(|(from, to)| chance(from, to) * within(from, to) * from.len() as f64 * to.len() as f64)
        .sum();
    if expected > limits::EDGES as f64 {
        return Err(Error::setting(
            "nodes",
            format!(
                "These settings give about {expected:.0} edges, and the limit is {}. Lower nodes, beta or epsilon.",
                limits::EDGES
            ),
        ));
    }

    let mut edges = Vec::with_capacity(expected as usize);
    for (stream, (from, to)) in (2..).zip(blocks()) {
        // A stream a block: changing one cell of the block matrix leaves the others' edges alone.
        let mut random = Random::new(seed, stream);
        let rate = -(-chance(from, to)).ln_1p();
        let (columns, mut place) = (to.len() as f64, -1.0);
        if rate <= 0.0 {
            continue;
        }
        loop {
            place += 1.0 + (random.exponential_by_inversion() / rate).floor();
            let row = (place / columns).floor();
            let Some(&i) = from.get(row as usize) else { break };
            let j = to[(place - row * columns) as usize];
            if directed || from[0] != to[0] || i < j {
                edges.push([i, j]);
            }
        }
    }
    Ok(distinct(&edges, directed))
}
