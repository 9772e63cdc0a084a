//! What a graph must satisfy before a fit, whoever built it.

use super::{Features, Graph, Pair};
use crate::math::order::join;
use crate::{Error, Result, limits};

impl Graph {
    /// The distinct edges in order, without loops. An undirected edge has its smaller end first.
    pub(crate) fn checked_edges(&self) -> Result<Vec<Pair>> {
        let nodes = self.ids.len();
        if nodes > limits::NODES || self.edges.len() > limits::EDGES {
            return Err(Error::Input(format!(
                "The graph has {nodes} nodes and {} edges. The limits are {} and {}: fit a part of it.",
                self.edges.len(),
                limits::NODES,
                limits::EDGES
            )));
        }
        check_pairs("edges", &self.edges, nodes)?;
        self.features.as_ref().map_or(Ok(()), |features| features.check(nodes))?;
        self.check_weights()?;
        self.check_modes()?;
        let edges = distinct(&self.edges, self.directed);
        if edges.is_empty() {
            let message = "The graph has no edges, so there is nothing to fit. Give it edges between different nodes.";
            return Err(Error::setting("edges", message));
        }
        Ok(edges)
    }

    /// The weights of the edges that are `distinct` and in order, with repeats added up.
    pub(crate) fn weights_of(&self, distinct: &[Pair], directed: bool) -> Option<Vec<f32>> {
        let weights = self.weights.as_ref()?;
        let mut sums = vec![0.0; distinct.len()];
        for (&edge, &weight) in self.edges.iter().zip(weights) {
            if let Ok(at) = distinct.binary_search(&ordered(edge, directed)) {
                sums[at] += f64::from(weight);
            }
        }
        Some(sums.into_iter().map(|sum| (sum as f32).min(f32::MAX)).collect())
    }

    pub(crate) fn check_weights(&self) -> Result<()> {
        let Some(weights) = &self.weights else { return Ok(()) };
        let (count, edges) = (weights.len(), self.edges.len());
        let is_unfit = |weight: &f32| !weight.is_finite() || *weight <= 0.0;
        let message = if count != edges {
            format!(
                "weights has {count} numbers, but the graph has {edges} edges. Give one an edge."
            )
        } else if let Some(at) = weights.iter().position(is_unfit) {
            format!(
                "weights has {} at position {at}. A weight is finite and above 0: correct it, or leave the edge out.",
                weights[at]
            )
        } else {
            return Ok(());
        };
        Err(Error::setting("weights", message))
    }

    /// The edges must name nodes that exist. Loops pass, since a fit leaves them out.
    pub(crate) fn check_modes(&self) -> Result<()> {
        let Some(modes) = &self.modes else { return Ok(()) };
        let (count, nodes) = (modes.len(), self.ids.len());
        let is_within = |&&[i, j]: &&Pair| i != j && modes[i as usize] == modes[j as usize];
        let message = if count != nodes {
            format!("modes has {count} numbers, but the graph has {nodes} nodes. Give one a node.")
        } else if let Some(at) = modes.iter().position(|&mode| mode > 1) {
            format!("modes has {} at position {at}. Give each node 0 or 1.", modes[at])
        } else if let Some(edge) = self.edges.iter().find(is_within) {
            let [i, j] = edge.map(|node| &self.ids[node as usize]);
            format!(
                "modes puts \"{i}\" and \"{j}\" on one side, but an edge joins them. Remove that edge, or leave modes out."
            )
        } else {
            return Ok(());
        };
        Err(Error::setting("modes", message))
    }
}

/// An undirected edge has its smaller end first.
#[inline(always)]
pub(crate) fn ordered([i, j]: Pair, directed: bool) -> Pair {
    if directed || i < j { [i, j] } else { [j, i] }
}

/// Sorted, without loops or repeats.
pub(crate) fn distinct(edges: &[Pair], directed: bool) -> Vec<Pair> {
    let key = |&edge: &Pair| join(ordered(edge, directed));
    let mut keys: Vec<u64> = edges.iter().filter(|[i, j]| i != j).map(key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.into_iter().map(|key| [(key >> 32) as u32, key as u32]).collect()
}

pub(crate) fn check_pairs(name: &'static str, pairs: &[Pair], nodes: usize) -> Result<()> {
    match pairs.as_flattened().iter().find(|&&node| node as usize >= nodes) {
        None => Ok(()),
        Some(node) => Err(Error::setting(
            name,
            format!(
                "{name} names node {node}, but the graph has {nodes} ids. Use positions in ids, counted from 0."
            ),
        )),
    }
}

impl Features {
    fn check(&self, nodes: usize) -> Result<()> {
        let refuse = |message: String| Err(Error::setting("features", message));
        let entries = self.columns.len();
        let in_rows = self.offsets.len() == nodes + 1
            && self.offsets.is_sorted()
            && (self.offsets[0], self.offsets[nodes] as usize) == (0, entries)
            && self.values.len() == entries;
        if !in_rows {
            return refuse(format!(
                "features is not in compressed rows. Give {} offsets that rise from 0 to the number of columns and of values.",
                nodes + 1
            ));
        }
        for (&column, value) in self.columns.iter().zip(&self.values) {
            let Some(name) = self.names.get(column as usize) else {
                return refuse(format!(
                    "features uses column {column}, which has no name. Give a name for every column."
                ));
            };
            if !(0.0..=limits::FEATURE_VALUE).contains(value) {
                return refuse(format!(
                    "features has the value {value} in \"{name}\". Features cannot be negative, NaN or above 1e15: shift, scale or drop that column."
                ));
            }
        }
        Ok(())
    }
}

pub(crate) fn check_groups(name: &'static str, groups: usize, nodes: usize) -> Result<()> {
    if groups > nodes {
        let most = nodes.min(limits::GROUPS);
        let message = format!(
            "{name} asks for {groups} groups, but the graph has only {nodes} nodes. Choose from 1 to {most}."
        );
        return Err(Error::setting(name, message));
    }
    crate::error::check_range(name, groups, 1..=limits::GROUPS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_follow_the_distinct_edges() {
        let edges = vec![[2, 1], [0, 1], [1, 1], [1, 2]];
        let weights = Some(vec![1.0, 2.0, 4.0, 8.0]);
        let mut graph = Graph { ids: vec![String::new(); 3], edges, weights, ..Graph::default() };
        assert_eq!(graph.weights_of(&graph.checked_edges().unwrap(), false).unwrap(), [2.0, 9.0]);
        graph.directed = true;
        assert_eq!(
            graph.weights_of(&graph.checked_edges().unwrap(), true).unwrap(),
            [2.0, 8.0, 1.0]
        );
    }

    #[test]
    fn unfit_weights_and_modes_are_refused() {
        let path = Graph::from_edges([(0, 1), (1, 2)], false);
        let refused = |graph: Graph| match graph.checked_edges() {
            Err(Error::Setting { name, .. }) => name,
            _ => "",
        };
        for weights in
            [&[1.0][..], &[1.0, 0.0], &[1.0, -1.0], &[1.0, f32::NAN], &[f32::INFINITY; 2]]
        {
            assert_eq!(refused(Graph { weights: Some(weights.into()), ..path.clone() }), "weights");
        }
        for modes in [&[0, 1][..], &[0, 1, 2], &[0, 1, 1]] {
            assert_eq!(refused(Graph { modes: Some(modes.into()), ..path.clone() }), "modes");
        }
        assert_eq!(refused(Graph { modes: Some(vec![0, 1, 0]), ..path }), "");
    }
}
