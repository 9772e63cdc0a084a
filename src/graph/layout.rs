//! A force-directed drawing of a graph: edges are springs, nodes repel, and all fall inward.

use super::{Graph, Pair, check::check_pairs};
use crate::Result;
use crate::math::{Random, repulsion::repulsion};

const ITERATIONS: usize = 200;

/// An x and a y for each node in turn, within -1..1. The same graph always gives the same drawing.
pub fn layout(graph: &Graph) -> Result<Vec<f32>> {
    let nodes = graph.ids.len();
    check_pairs("edges", &graph.edges, nodes)?;
    let mut random = Random::new(0, 0);
    let mut places: Vec<[f32; 2]> =
        (0..nodes).map(|_| [(); 2].map(|()| random.uniform() as f32 - 0.5)).collect();
    // A large graph needs tighter clusters to show any, and a small one has room for its nodes.
    let stiffness = ((nodes as f32).sqrt() / 4.0).clamp(3.0, 30.0) * nodes as f32
        / (2 * graph.edges.len()).max(nodes) as f32;
    let mut masses = vec![2.0; nodes];
    graph.edges.as_flattened().iter().for_each(|&i| masses[i as usize] += stiffness);

    for iteration in 0..ITERATIONS {
        let mut forces = repulsion(&places, &mut random);
        attract(&places, &graph.edges, stiffness, &mut forces);
        let longest = 0.2 * (1.0 - iteration as f32 / ITERATIONS as f32).powi(2);
        for ((place, force), mass) in places.iter_mut().zip(forces).zip(&masses) {
            let step = [0, 1].map(|axis| (force[axis] - place[axis]) / mass);
            let share =
                (longest / (step[0] * step[0] + step[1] * step[1]).sqrt().max(1e-9)).min(1.0);
            *place = [0, 1].map(|axis| place[axis] + share * step[axis]);
        }
    }
    Ok(fitted_to_square(&places))
}

fn attract(places: &[[f32; 2]], edges: &[Pair], stiffness: f32, forces: &mut [[f32; 2]]) {
    for edge in edges {
        let [i, j] = edge.map(|node| node as usize);
        for axis in 0..2 {
            let force = stiffness * (places[j][axis] - places[i][axis]);
            forces[i][axis] += force;
            forces[j][axis] -= force;
        }
    }
}

fn fitted_to_square(places: &[[f32; 2]]) -> Vec<f32> {
    let bounds = [0, 1].map(|axis| {
        places.iter().fold((f32::MAX, f32::MIN), |(low, high), place| {
            (low.min(place[axis]), high.max(place[axis]))
        })
    });
    let span = bounds.iter().fold(1e-9f32, |span, (low, high)| span.max(high - low));
    places
        .iter()
        .flat_map(|place| {
            [0, 1].map(|axis| (2.0 * place[axis] - bounds[axis].0 - bounds[axis].1) / span)
        })
        .collect()
}
