//! A graph's components, and its two colours if it has them.

use crate::graph::Pair;

/// Counts components, and gives each node one of two colours, which differ along every edge unless it
/// closes an odd cycle. This is union-find over two copies of each node, one a colour.
pub fn count_components(edges: &[Pair], node_count: usize) -> (usize, Vec<u8>) {
    fn find_root(parents: &mut [u32], mut copy: u32) -> u32 {
        while parents[copy as usize] != copy {
            parents[copy as usize] = parents[parents[copy as usize] as usize];
            copy = parents[copy as usize];
        }
        copy
    }
    let mut parents: Vec<u32> = (0..2 * node_count as u32).collect();
    let mut count = node_count;
    for &[i, j] in edges {
        let [a, b] =
            [i, j].map(|node| [0, 1].map(|colour| find_root(&mut parents, 2 * node + colour)));
        if !b.contains(&a[0]) {
            count -= 1;
            for (a, b) in [(a[0], b[1]), (a[1], b[0])] {
                parents[a.max(b) as usize] = a.min(b);
            }
        }
    }
    let colours = (0..node_count as u32).map(|node| (find_root(&mut parents, 2 * node) % 2) as u8);
    (count, colours.collect())
}
