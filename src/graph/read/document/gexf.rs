//! GEXF, in any version.

use super::Document;
use super::xml::{Declarations, Element, walk};
use crate::Result;
use crate::graph::read::attributes::parse_text;
use crate::graph::read::cell::parse_direction;

pub fn read(document: &mut Document) -> Result<()> {
    let (mut node_fields, mut edge_fields) = (Declarations::default(), Declarations::default());
    walk(document, &["attribute", "node", "edge"], &mut |document, element, outer| {
        let offset = element.offset;
        match element.name.as_str() {
            "graph" => {
                document.builder.directed = parse_direction(element.get("defaultedgetype"));
                if element.get("mode") == "dynamic" {
                    let log = &mut document.builder.log;
                    log.note("The graph changes over time; all of its times are merged.");
                }
            }
            "attribute" => {
                let is_for_edges =
                    outer.last().is_some_and(|list| list.get("class").eq_ignore_ascii_case("edge"));
                let fields = if is_for_edges { &mut edge_fields } else { &mut node_fields };
                fields.add(element, "title", "type");
            }
            "node" if element.parts("nodes").next().is_none() || document.keeps_group(offset) => {
                let mut values = vec![("label", parse_text(element.get("label")))];
                values.extend(node_fields.values(attvalues(element)));
                document.add_node(offset, element.get("id"), values)?;
            }
            "edge" => {
                let mut explicit = attvalues(element);
                // Of a value's spells the last counts, so the largest goes there.
                let magnitude = |field: &(&str, &str)| field.1.parse().unwrap_or(0.0f64);
                explicit.sort_by(|a, b| magnitude(a).total_cmp(&magnitude(b)));
                let has_weight = || {
                    let fields = edge_fields.fields(explicit.clone());
                    fields.iter().any(|field| field.0.eq_ignore_ascii_case("weight"))
                };
                let fixed = element.find("weight").filter(|weight| {
                    explicit.is_empty() || weight.parse() != Ok(0.0) || !has_weight()
                });
                explicit.extend(fixed.map(|weight| ("weight", weight)));
                let directed = parse_direction(element.get("type"));
                document
                    .add_edge(offset, element.to_edge(directed, &edge_fields.fields(explicit)))?;
            }
            _ => {}
        }
        Ok(())
    })
}

/// GEXF 1.0 says `id` where later versions say `for`.
fn attvalues(element: &Element) -> Vec<(&str, &str)> {
    let parts = element.parts("attvalue");
    parts.map(|part| (part.find("for").unwrap_or(part.get("id")), part.get("value"))).collect()
}
