//! What the titles and comments above an edge list state about the graph.

use crate::graph::read::{builder::GraphBuilder, cell::is_keyword};

/// Words that, next to "directed", show that it describes the graph.
const GRAPH_WORDS: &str = "graph graphs multigraph network networks edge edges edgelist link links ties arcs \
    weighted unweighted type direction is are not true false yes no 0 1";

/// Takes the direction from SNAP's comments, and that and the modes from KONECT's.
pub fn read(lines: &[String], builder: &mut GraphBuilder) {
    let preamble = lines.join("\n").to_ascii_lowercase();
    let claims = Vec::from_iter(preamble.lines().flat_map(find_claims));
    let konect = preamble.strip_prefix('%').and_then(|rest| rest.split_ascii_whitespace().next());
    builder.two_mode = konect == Some("bip");
    let says_directed = claims.contains(&true) || konect == Some("asym");
    let says_undirected = claims.contains(&false) || matches!(konect, Some("sym" | "bip"));
    let (directed, sentence) = match (says_directed, says_undirected) {
        (false, false) => return,
        (true, false) => (true, "The lines above the table call the graph directed."),
        (false, true) => (false, "The lines above the table call the graph undirected."),
        (true, true) => (
            false,
            "The lines above the table say both directed and undirected; the default is undirected.",
        ),
    };
    builder.directed = Some(directed);
    builder.log.note(sentence);
}

/// For each mention in a lower-case `line`, such as "not directed" or "undirected: false", whether
/// it says that the graph is directed. "Directed by" and "self-directed" are no mentions.
fn find_claims(line: &str) -> Vec<bool> {
    let line = line.replace("non-", "un").replace("un-", "un").replace("isn't", "not");
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let words =
        Vec::from_iter(words.map(|word| word.trim_matches('-')).filter(|word| !word.is_empty()));
    let parse_claim = |(index, &word): (usize, &&str)| {
        let (before, after) = (&words[index.saturating_sub(2)..index], &words[index + 1..]);
        let next = after.first().copied().unwrap_or("");
        let mut context = before.last().into_iter().chain(after.iter().take(3));
        let is_verb = is_keyword(next, "by at in toward towards against whom a an the is are");
        let describes_graph =
            index == 0 && words.len() <= 2 || context.any(|word| is_keyword(word, GRAPH_WORDS));
        let is_denied = before.iter().any(|word| matches!(*word, "not" | "non"))
            || matches!(next, "false" | "0")
            || next == "no" && line.contains(&format!("{word}: no"));
        let is_claim = word == "undirected" || word == "directed" && describes_graph && !is_verb;
        is_claim.then_some((word == "directed") != is_denied)
    };
    words.iter().enumerate().filter_map(parse_claim).collect()
}
