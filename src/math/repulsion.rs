//! The forces between points in the plane that push each other away.

use super::{Random, lanes};
use wide::f32x4;

/// Past this many pairs, a sample of the points stands in for all of them.
const PAIRS: usize = 750_000;

/// The mean over the other nodes of one over the distance.
pub fn repulsion(places: &[[f32; 2]], random: &mut Random) -> Vec<[f32; 2]> {
    let nodes = places.len();
    let count = (PAIRS / nodes.max(1)).max(64).min(nodes);
    // Spare lanes stand far away, where they push on nothing.
    let mut sources = vec![[f32x4::splat(1e9); 2]; count.div_ceil(4)];
    for at in 0..count {
        let place = places[if count == nodes { at } else { random.below(nodes) }];
        (0..2).for_each(|axis| sources[at / 4][axis].as_mut_array()[at % 4] = place[axis]);
    }
    let softening = 0.05 / count as f32;
    let push = |&[x, y]: &[f32; 2]| {
        let mut force = [f32x4::ZERO; 2];
        for &[source_x, source_y] in &sources {
            let (dx, dy) = (x - source_x, y - source_y);
            let strength = f32x4::ONE / (dx * dx + dy * dy + softening);
            force = [force[0] + dx * strength, force[1] + dy * strength];
        }
        force.map(|sums| lanes::sum(&[sums]) / count as f32)
    };
    places.iter().map(push).collect()
}
