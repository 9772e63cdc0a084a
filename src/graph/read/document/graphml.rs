//! GraphML, including yEd's labels and groups.

use super::Document;
use super::xml::{Declarations, Element, walk};
use crate::Result;
use crate::graph::read::attributes::parse_text;
use crate::graph::read::cell::{is_any, parse_direction};

pub fn read(document: &mut Document) -> Result<()> {
    let (mut node_keys, mut edge_keys) = (Declarations::default(), Declarations::default());
    let mut is_done = false;
    walk(document, &["key", "node", "edge", "hyperedge"], &mut |document, element, outer| {
        let offset = element.offset;
        let graph = outer.iter().rfind(|outer| outer.name == "graph");
        match element.name.as_str() {
            "graph" if graph.is_none() && is_done => {
                document.tally(offset, "Ignored {} further graph(s) in the file")
            }
            _ if is_done => {}
            "graph" if graph.is_none() => {
                document.builder.directed = parse_direction(element.get("edgedefault"));
                is_done = true;
            }
            "key" => {
                for (domain, keys) in [("node", &mut node_keys), ("edge", &mut edge_keys)] {
                    if is_any(element.get("for"), &[domain, "all", ""]) {
                        keys.add(element, "attr.name", "attr.type");
                    }
                }
            }
            "node" if element.parts("graph").next().is_none() || document.keeps_group(offset) => {
                let label = element.parts("nodelabel").next();
                let mut values =
                    Vec::from_iter(label.map(|label| ("label", parse_text(&label.text))));
                values.extend(node_keys.values(data(element)));
                document.add_node(offset, element.get("id"), values)?;
            }
            "edge" => {
                let directed = parse_direction(element.get("directed"))
                    .or(graph.and_then(|graph| parse_direction(graph.get("edgedefault"))));
                let fields = edge_keys.fields(data(element));
                document.add_edge(offset, element.to_edge(directed, &fields))?;
            }
            "hyperedge" => document.tally(offset, "Skipped {} hyperedge(s)"),
            _ => {}
        }
        Ok(())
    })
}

fn data(element: &Element) -> Vec<(&str, &str)> {
    let filled = element.parts("data").filter(|data| !data.text.is_empty());
    filled.map(|data| (data.get("key"), data.text.as_str())).collect()
}
