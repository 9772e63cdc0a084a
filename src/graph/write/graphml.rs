//! GraphML.

use super::groups::is_lettering;
use super::{GroupNames, Grouping, number, report_progress, text};
use crate::graph::{Value, check::check_pairs};
use crate::{Error, Graph, Result};
use indexmap::IndexMap;
use std::collections::HashSet;

const LIKELIEST: &str = "likeliest_group";
const MEMBERSHIP_PREFIX: &str = "membership_";
const ABOUT: &str = "Each membership_ attribute is a node's fitted share in that group, and likeliest_group names its largest.";

/// The graph with its weights, modes and attributes and, if given, memberships by rows and the number of groups.
///
/// Those become the node attributes `likeliest_group`, `membership_A`, `membership_B` and so on.
pub fn graphml(graph: &Graph, memberships: Option<(&[f32], usize)>) -> Result<String> {
    let Some((values, group_count)) = memberships else {
        return grouped_graphml(graph, None, &mut |_| {});
    };
    let names = GroupNames::lettered(group_count);
    grouped_graphml(
        graph,
        Some(&Grouping::new(graph.ids.len(), &names, values, None)?),
        &mut |_| {},
    )
}

pub(crate) fn grouped_graphml(
    graph: &Graph,
    grouping: Option<&Grouping>,
    on_progress: &mut dyn FnMut(f64),
) -> Result<String> {
    let node_count = graph.ids.len();
    check_pairs("edges", &graph.edges, node_count)?;
    graph.check_weights()?;
    graph.check_modes()?;
    let ids = distinct_ids(graph)?;
    let mut columns = graph.attributes.clone();
    if let Some(modes) = &graph.modes {
        // networkx's name for the modes.
        columns.insert(
            "bipartite".into(),
            modes.iter().map(|&mode| Value::Number(mode.into())).collect(),
        );
    }

    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    if let Some(grouping) = grouping {
        replace_memberships(&mut columns, grouping, node_count);
        xml += &format!("  <desc>{ABOUT}</desc>\n");
    }
    for (key, (name, column)) in columns.iter().enumerate() {
        if column.len() != node_count {
            let message = format!(
                "attributes has {} values in \"{name}\", but the graph has {node_count} nodes. Give one a node.",
                column.len()
            );
            return Err(Error::setting("attributes", message));
        }
        let (name, kind) = (escape(name), kind(column));
        xml += &format!(
            "  <key id=\"d{key}\" for=\"node\" attr.name=\"{name}\" attr.type=\"{kind}\"/>\n"
        );
    }
    if graph.weights.is_some() {
        xml += "  <key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n";
    }
    xml += &format!(
        "  <graph edgedefault=\"{}\">\n",
        if graph.directed { "directed" } else { "undirected" }
    );
    let (node_work, edge_count) = (node_count * (1 + columns.len()), graph.edges.len());
    for (node, id) in ids.iter().enumerate() {
        report_progress(node, node_count, &mut |share| {
            on_progress(share * node_work as f64 / (node_work + edge_count) as f64)
        });
        xml += &format!("    <node id=\"{id}\">");
        for (key, column) in columns.values().enumerate() {
            let text = match &column[node] {
                Value::Missing => continue,
                Value::Number(number) => number.to_string(),
                Value::Text(text) => escape(text),
            };
            xml += &format!("<data key=\"d{key}\">{text}</data>");
        }
        xml += "</node>\n";
    }
    for (index, edge) in graph.edges.iter().enumerate() {
        report_progress(node_work + index, node_work + edge_count, on_progress);
        let [source, target] = edge.map(|node| &ids[node as usize]);
        xml += &format!("    <edge source=\"{source}\" target=\"{target}\"");
        xml += &match &graph.weights {
            Some(weights) => format!("><data key=\"w\">{}</data></edge>\n", weights[index]),
            None => "/>\n".into(),
        };
    }
    Ok(xml + "  </graph>\n</graphml>\n")
}

/// Readers would merge the nodes that share an id.
fn distinct_ids(graph: &Graph) -> Result<Vec<String>> {
    let ids = Vec::from_iter(graph.ids.iter().map(|id| escape(id)));
    let mut seen = HashSet::new();
    let Some(node) = ids.iter().position(|id| !seen.insert(id)) else { return Ok(ids) };
    let id = &graph.ids[node];
    Err(Error::setting("ids", format!("ids has \"{id}\" twice. Give each node its own id.")))
}

/// Drops the columns of an earlier fit, which may have had other groups, and keeps the user's own.
fn replace_memberships(
    columns: &mut IndexMap<String, Vec<Value>>,
    grouping: &Grouping,
    node_count: usize,
) {
    // Named groups' memberships follow the likeliest group, and add up to 1 a node.
    let mut remaining = f64::NEG_INFINITY;
    let share = |value: &Value| if let Value::Number(share) = value { *share } else { f64::NAN };
    columns.retain(|name, column| {
        if name == LIKELIEST {
            remaining = 1.0001 * node_count as f64;
            return false;
        }
        let Some(group) = name.strip_prefix(MEMBERSHIP_PREFIX) else { return true };
        remaining -= column.iter().map(share).sum::<f64>().abs();
        !(remaining >= 0.0 || is_lettering(group))
    });
    let likeliest = (0..node_count).map(|node| text(grouping.likeliest(node)));
    columns.insert(LIKELIEST.into(), likeliest.collect());
    for (group, name) in grouping.names.in_order() {
        let mut key = format!("{MEMBERSHIP_PREFIX}{name}");
        while columns.contains_key(&key) {
            key.push('_');
        }
        columns
            .insert(key, (0..node_count).map(|node| number(grouping.share(node, group))).collect());
    }
}

fn kind(column: &[Value]) -> &'static str {
    let is_fraction = |value: &Value| matches!(value, Value::Number(number) if number.fract() != 0.0 || number.abs() > 1e15);
    let is_flag = |value: &Value| match value {
        Value::Text(text) => text == "true" || text == "false",
        other => *other == Value::Missing,
    };
    if column.iter().any(|value| matches!(value, Value::Text(_))) {
        if column.iter().all(is_flag) { "boolean" } else { "string" }
    } else if column.iter().any(is_fraction) {
        "double"
    } else {
        "long"
    }
}

/// Also protects tabs and line ends, which parsers turn into spaces, and replaces what XML forbids.
fn escape(text: &str) -> String {
    let is_forbidden = |c| matches!(c, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    let escaped = quick_xml::escape::escape(text);
    escaped
        .replace('\t', "&#9;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
        .replace(is_forbidden, "\u{fffd}")
}
