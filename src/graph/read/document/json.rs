//! Node-link JSON, as d3, networkx, graphology, Cytoscape, vis.js and VOSviewer write it.
//!
//! Lists are kept as raw text and parsed an item at a time, since a whole tree of values would
//! take many times the file's size.

use super::{Document, Edge, find_offset};
use crate::graph::Value;
use crate::graph::read::attributes::{parse_numeric, parse_text};
use crate::graph::read::cell::{is_any, parse_direction};
use crate::{Error, Result, limits};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;
use std::borrow::Cow;

type Object<'a> = IndexMap<String, &'a RawValue>;
/// A node's or edge's fields, with keys as written.
type Item = serde_json::Map<String, Json>;

const EXPECTED: &str = "Node-link JSON has a list of “nodes” and a list of “edges” or “links”, each with a source and a target.";
const ID_KEYS: [&str; 4] = ["id", "key", "name", "label"];
const ENDPOINT_KEYS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["source_id", "target_id"], ["sourceId", "targetId"]];

pub fn read<'a>(document: &mut Document<'a, '_>) -> Result<()> {
    let mut root: &RawValue = parse(document, document.text)?;
    let mut object = Object::new();
    // Cytoscape, VOSviewer and the JSON Graph Format wrap the lists.
    for _ in 0..3 {
        if !root.get().starts_with('{') {
            break;
        }
        object = parse(document, root.get())?;
        if object.get("format").is_some_and(|format| format.get() == "\"blocklab\"") {
            let message = "this is a file that Blocklab saved. Open it unpacked in the page, or pass its text to a figure's open().";
            return Err(document.builder.log.error(message));
        }
        let options: Option<Json> = field(&object, &["options"])
            .map(|options| parse(document, options.get()))
            .transpose()?;
        let stated = match options.as_ref().and_then(|options| options["type"].as_str()) {
            Some(kind) => Some(kind != "undirected"),
            None => field(&object, &["directed"]).and_then(|raw| parse_direction(raw.get())),
        };
        document.builder.directed = stated.or(document.builder.directed);
        match field(&object, &["elements", "graph", "network"]) {
            Some(inner) if field(&object, &["nodes", "edges", "links"]).is_none() => root = inner,
            _ => break,
        }
    }
    let is_mixed = root.get().starts_with('[');
    let edges = if is_mixed { Some(root) } else { field(&object, &["edges", "links"]) };
    let items = edges.and(field(&object, &["items"]));
    let nodes =
        if is_mixed { Some(root) } else { field(&object, &["nodes", "vertices"]).or(items) };
    let adjacency = field(&object, &["adjacency"]).filter(|_| edges.is_none() && nodes.is_some());
    let lists = object.values().filter(|value| value.get().starts_with('[')).count();
    if edges.or(adjacency).is_none() && (nodes.is_none() || lists > 1) {
        return Err(document.builder.log.error(&format!("no edges were found. {EXPECTED}")));
    }

    // In graphology's layout the key is the id, even if an attribute is called "id".
    let first = nodes.and_then(|nodes| {
        serde_json::Deserializer::from_str(nodes.get().get(1..)?).into_iter::<Object>().next()?.ok()
    });
    let is_graphology =
        first.is_some_and(|node| node.contains_key("key") && !node.contains_key("id"));
    let mut node_ids = Vec::new();
    for_each_item(document, nodes, &mut |document, offset, mut item| {
        if is_mixed && get_endpoints(&item).is_some() {
            return Ok(());
        }
        let id_key = ID_KEYS.iter().find_map(|name| key_in(&item, name, is_graphology));
        let id = match id_key {
            Some(key) => item.shift_remove(&key).map(|id| text(&id)).unwrap_or_default(),
            None if is_mixed => {
                return Err(unexpected(document, offset, "this is neither a node nor an edge"));
            }
            None => node_ids.len().to_string(),
        };
        let values = item.iter().map(|(name, json)| (name.as_str(), value(json)));
        document.add_node(offset, &id, values.collect())?;
        node_ids.push(id.trim().to_string());
        document.check_limit(node_ids.len(), limits::NODES, "nodes")
    })?;

    if let Some(adjacency) = adjacency {
        return read_adjacency(document, adjacency, &node_ids);
    }
    let by_position = refers_by_position(document, edges, &node_ids)?;
    for_each_item(document, edges, &mut |document, offset, item| {
        let (keys, endpoints) = match get_endpoints(&item) {
            Some(endpoints) => endpoints,
            None if is_mixed => return Ok(()),
            None => return Err(unexpected(document, offset, "this edge has no source or target")),
        };
        let endpoints = endpoints.map(|endpoint| match position(endpoint, &node_ids) {
            Some(index) if by_position => node_ids[index].clone(),
            _ => text(endpoint),
        });
        add_edge(document, offset, endpoints, &item, &keys)
    })
}

/// networkx's `adjacency_data`: for each node in turn, a list of its neighbours.
fn read_adjacency<'a>(
    document: &mut Document<'a, '_>,
    lists: &'a RawValue,
    node_ids: &[String],
) -> Result<()> {
    let rows = parse::<Vec<&RawValue>>(document, lists.get())?;
    if rows.len() != node_ids.len() {
        let message = "“adjacency” needs one list for each of the “nodes”. Export the file again.";
        return Err(document.builder.log.error(message));
    }
    let is_mirrored = document.builder.directed == Some(false);
    for (row, source) in rows.into_iter().zip(node_ids) {
        for_each_item(document, Some(row), &mut |document, offset, item| {
            let target = item.get("id").map(text).unwrap_or_default();
            // An undirected edge is listed under both of its endpoints.
            let position = |id: &str| document.builder.ids.get_index_of(id.trim());
            if is_mirrored && position(&target).is_some_and(|index| Some(index) < position(source))
            {
                return Ok(());
            }
            add_edge(document, offset, [source.clone(), target], &item, &["id"])
        })?;
    }
    Ok(())
}

fn add_edge(
    document: &mut Document,
    offset: usize,
    mut endpoints: [String; 2],
    item: &Item,
    keys: &[&str],
) -> Result<()> {
    // vis.js writes "to", "to, from", {"to": true} or {"to": {"enabled": true}}.
    let has_arrow = |endpoint: &str| match item.get("arrows") {
        Some(Json::String(endpoints)) => endpoints.contains(endpoint),
        Some(endpoints) => endpoints
            .get(endpoint)
            .is_some_and(|arrow| *arrow != false && arrow["enabled"] != false),
        None => false,
    };
    let arrows = ["from", "to"].map(has_arrow);
    if arrows == [true, false] {
        endpoints.reverse();
    }
    let flag = |name| item.get(name).and_then(Json::as_bool);
    let drawn = arrows.contains(&true).then_some(arrows != [true; 2]);
    let directed = flag("directed").or(flag("undirected").map(|undirected| !undirected)).or(drawn);
    let others = item.iter().filter(|(name, _)| !is_any(name, keys));
    let texts: Vec<_> = others.map(|(name, json)| (name.as_str(), text(json))).collect();
    let fields: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
    let id = item.get("id").and_then(Json::as_str).unwrap_or("");
    let endpoints = endpoints.each_ref().map(String::as_str);
    document.add_edge(offset, Edge { id, endpoints, directed, fields: &fields })
}

/// Python writes NaN and Infinity, which JSON lacks. They become null, and so missing values.
pub fn without_nan(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let (mut repaired, mut is_quoted) = (String::with_capacity(text.len()), false);
    for piece in text.split_inclusive('"') {
        if is_quoted {
            repaired += piece;
        } else {
            let finite = piece.replace("-Infinity", "null").replace("Infinity", "null");
            repaired += &finite.replace("NaN", "null");
        }
        let backslashes = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        is_quoted ^= backslashes % 2 == 0;
    }
    repaired.into()
}

/// d3 and older networkx give endpoints as positions in the list of nodes, whatever their ids.
fn refers_by_position<'a>(
    document: &mut Document<'a, '_>,
    edges: Option<&'a RawValue>,
    node_ids: &[String],
) -> Result<bool> {
    if node_ids.iter().enumerate().all(|(index, id)| *id == index.to_string()) {
        return Ok(false);
    }
    let (mut are_positions, mut are_ids, mut has_endpoints) = (true, true, false);
    for_each_item(document, edges, &mut |document, _, item| {
        for endpoint in get_endpoints(&item).iter().flat_map(|(_, endpoints)| endpoints) {
            are_positions &= position(endpoint, node_ids).is_some();
            are_ids &= document.builder.ids.contains(text(endpoint).as_str());
            has_endpoints = true;
        }
        Ok(())
    })?;
    if !are_positions || !has_endpoints {
        return Ok(false);
    }
    let by_position = document.builder.options.by_position.unwrap_or(!are_ids);
    let meaning = if by_position {
        "positions in the list of nodes"
    } else {
        "ids, though they could be positions in the list of nodes"
    };
    document.builder.log.note(format!("Took the edges' ends as {meaning}."));
    Ok(document.builder.log.flag("byPosition", "Edges give nodes by position", by_position))
}

fn position(endpoint: &Json, node_ids: &[String]) -> Option<usize> {
    endpoint.as_u64().filter(|&index| index < node_ids.len() as u64).map(|index| index as usize)
}

fn parse<'a, T: Deserialize<'a>>(document: &Document<'a, '_>, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let line = super::find_line(document.text, find_offset(document.text, part))
            + error.line().saturating_sub(1);
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        let message = format!("the JSON is not as expected ({cause}). {EXPECTED}");
        document.builder.log.error_at(line, &message)
    })
}

fn unexpected(document: &Document, offset: usize, cause: &str) -> Error {
    document.error(offset, &format!("{cause}. {EXPECTED}"))
}

fn field<'a>(object: &Object<'a>, names: &[&str]) -> Option<&'a RawValue> {
    let find = |name: &&str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    names.iter().find_map(find).map(|(_, &value)| value)
}

type Visit<'a> = &'a mut dyn FnMut(&mut Document, usize, Item) -> Result<()>;

/// Visits a list's items as flat objects. A bare value is an id, a pair is an edge, and the keys of
/// a map are ids.
fn for_each_item<'a>(
    document: &mut Document<'a, '_>,
    list: Option<&'a RawValue>,
    visit: Visit,
) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    let (ids, items): (Vec<String>, Vec<&RawValue>) = if list.get().starts_with('{') {
        parse::<Object>(document, list.get())?.into_iter().unzip()
    } else {
        // Items of no size are counted without being stored.
        let count = parse::<Vec<serde::de::IgnoredAny>>(document, list.get())?.len();
        document.check_limit(count, limits::EDGES, "nodes or edges in a list")?;
        (Vec::new(), parse(document, list.get())?)
    };
    let may_be_matrix = items.len() == 3 && list.get().len() == document.text.trim().len();
    let is_triple = |cells: &[Json]| cells.len() == 3 && !(may_be_matrix && cells[0].is_number());
    for (index, raw) in items.into_iter().enumerate() {
        let offset = find_offset(document.text, raw.get());
        document.check_limit(raw.get().len(), limits::CELLS, "bytes in a node or edge")?;
        let mut item = match parse(document, raw.get())? {
            Json::Object(item) => item,
            Json::Array(cells) if ids.is_empty() && (cells.len() == 2 || is_triple(&cells)) => {
                let third =
                    if cells.last().is_some_and(Json::is_object) { "data" } else { "weight" };
                ["source", "target", third].map(String::from).into_iter().zip(cells).collect()
            }
            Json::Array(_) => {
                return Err(unexpected(document, offset, "this list is not a pair of nodes"));
            }
            id => Item::from_iter([("id".into(), id)]),
        };
        // Beside Cytoscape's data there is only the state of its display.
        let is_element = |item: &Item| item.contains_key("id") || get_endpoints(item).is_some();
        if !is_element(&item) && item.get("data").and_then(Json::as_object).is_some_and(is_element)
        {
            item.retain(|key, _| key == "data");
        }
        for wrapper in ["data", "attributes", "metadata"] {
            if item.get(wrapper).is_some_and(Json::is_object)
                && let Some(Json::Object(inner)) = item.shift_remove(wrapper)
            {
                inner.into_iter().for_each(|(key, value)| _ = item.entry(key).or_insert(value));
            }
        }
        item.extend(ids.get(index).map(|id| ("id".into(), id.as_str().into())));
        visit(document, offset, item)?;
    }
    Ok(())
}

fn key_in(item: &Item, name: &str, is_graphology: bool) -> Option<String> {
    let is_hidden = name == "id" && is_graphology;
    item.keys().find(|key| key.eq_ignore_ascii_case(name) && !is_hidden).cloned()
}

/// An edge's two endpoints, and the keys that hold them.
fn get_endpoints(item: &Item) -> Option<([&'static str; 2], [&Json; 2])> {
    let get = |name| {
        item.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, endpoint)| endpoint)
    };
    ENDPOINT_KEYS.into_iter().find_map(|keys| Some((keys, [get(keys[0])?, get(keys[1])?])))
}

/// A value as an id. After a d3 simulation, an endpoint is the node itself.
fn text(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Object(node) => {
            node.get("id").or(node.get("name")).map_or_else(|| json.to_string(), text)
        }
        _ => json.to_string(),
    }
}

fn value(json: &Json) -> Value {
    match json {
        Json::Number(_) => parse_numeric(&text(json)),
        Json::Object(_) => Value::Missing,
        _ => parse_text(&text(json)),
    }
}
