//! What the headings of columns say.

use crate::graph::read::cell::{is_keyword, key, split_words};

/// Columns further right are never guessed, which keeps wide tables quick.
pub const MAX_COLUMNS: usize = 40;

/// Names for a column of node ids, likeliest first.
pub const ID_NAMES: &str = "id nodeid node vertex key name nodes label";

const ENDPOINT_NAMES: &str = "source-target from-to source-destination source-dest src-dst src-dest src-tgt \
    src-trg sender-receiver sender-recipient ego-alter origin-destination citing-cited node1-node2 \
    vertex1-vertex2 nodea-nodeb tail-head \
    source-cible origen-destino origem-destino quelle-ziel von-nach";
/// Headings of numbers that are not ids.
pub const QUANTITY_HEADINGS: &str = "weight time timestamp date day year onset terminus duration age \
    rating score amount sum count label";
/// Headings of what people belong to, attend or choose: the second mode of a two-mode network.
pub const ITEM_HEADINGS: &str = "item product movie film book paper article board company firm club group \
    team event meeting project course class committee organisation organization tag topic plant song";
/// Headings of a column that identifies edges.
pub const EDGE_HEADINGS: &str = "edge link interaction";
/// Headings of a column that refers to another row of its table.
pub const PARENT_HEADINGS: &str = "reports reportsto manager managerid mgr supervisor boss superior parent parentid mentor advisor";
const OTHER_HEADINGS: &str = "id node nodes vertex key name label person people user student pupil \
    member employee manager author actor character player friend contact partner neighbour neighbor \
    ego alter follower parent child respondent choice source target type value gene protein species text string";

/// Whether a heading has one of the space-separated `keywords`, as "Start time" and "startTime" have "time".
pub fn mentions(heading: &str, keywords: &str) -> bool {
    split_words(heading).iter().any(|word| is_keyword(word, keywords))
}

pub fn is_heading(cell: &str) -> bool {
    [OTHER_HEADINGS, QUANTITY_HEADINGS, ITEM_HEADINGS].iter().any(|list| mentions(cell, list))
}

/// Whether two headings are of a kind, as "alter1" and "alter2" or "First choice" and "Next choice".
pub fn are_similar(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| key(name).replace(|c: char| c.is_ascii_digit(), ""));
    let prefix = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let suffix = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    a == b || prefix > 3 || suffix > 4
}

/// Two names such as "Source" and "Target", or failing that "FromNodeId" and "ToNodeId".
pub fn find_endpoints(names: &[String]) -> Option<[usize; 2]> {
    let keys: Vec<_> = names.iter().take(MAX_COLUMNS).map(|name| key(name)).collect();
    let find = |(from, to): (&str, &str), source: usize| {
        let suffixed = keys[source].strip_suffix(from).map(|stem| format!("{stem}{to}"));
        let partner =
            suffixed.or(keys[source].strip_prefix(from).map(|suffix| format!("{to}{suffix}")))?;
        let target = keys.iter().position(|key| *key == partner)?;
        Some((keys[source].len() - from.len(), [source, target]))
    };
    let keywords = ENDPOINT_NAMES.split(' ').filter_map(|pair| pair.split_once('-'));
    let pairs =
        keywords.flat_map(|pair| (0..keys.len()).filter_map(move |index| find(pair, index)));
    pairs.min_by_key(|pair| pair.0).map(|pair| pair.1)
}
