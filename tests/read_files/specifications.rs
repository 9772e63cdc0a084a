//! Details that each format's own documentation defines.

use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};

#[test]
fn each_file_gives_its_unweighted_graph() {
    for (name, expected) in [
        ("repeated-label.dl", "Bob-Cy Ann Ann (2)"),
        ("square-two-mode.dl", "Ann-x Ann-y Bob-y Bob-z Cy-x Cy-z"),
        ("strict.dot", "a-b a-c b-c"),
        ("dir-back.dot", "b>a b>c"),
        ("layout-weight.dot", "a>b b>c c>a"),
        ("attribute-called-data.json", "a-b"),
        ("json-graph-map.json", "a>b"),
        ("entities.net", "1-2 2-3"),
    ] {
        let graph = read_reported(name).graph;
        assert_eq!((&*format_graph(&graph), graph.weights), (expected, None), "{name}");
    }
}

#[test]
fn dot_updates_strict_edges_and_keeps_the_innermost_cluster() {
    let strict = read("strict digraph { a->b [weight=2]; a->b [weight=5]; a->b; b->a }");
    assert_eq!(strict.weights, Some(vec![5.0, 1.0]));
    assert_graphs(&[
        ("digraph { edge [dir=back]; a->b->c; c->d [dir=forward] }", "b>a c>b c>d"),
        ("graph { edge [weight=0.0]; a--b; b--c [weight=3] }", "a-b b-c"),
    ]);
    let to_clusters = |names: [&str; 4]| names.map(|name| Text(format!("cluster_{name}")));
    let nested = read_reported("nested-clusters.dot").graph;
    assert_eq!(nested.attributes["cluster"], to_clusters(["x", "x", "y", "y"]));
    let mixed = read("graph { subgraph cluster_all { a; b; subgraph cluster_x { b--c } c--d } }");
    assert_eq!(mixed.attributes["cluster"], to_clusters(["all", "x", "x", "all"]));
}

#[test]
fn ucinet_labels_keep_their_positions() {
    assert_warned(&read_reported("repeated-label.dl"), "1 repeated label");
    assert_eq!(read_reported("square-two-mode.dl").graph.modes, Some(vec![0, 0, 0, 1, 1, 1]));
    assert_graphs(&[
        ("dl nr=2 nc=2\nlabels embedded\ndata:\nb a\na 1 0\nb 0 0\n", "a>b"),
        ("dl nr=2 nc=2\nrow labels:\na,a\ncol labels:\nx,y\ndata:\n0 1\n1 0\n", "a-y a (2)-x"),
    ]);
    let embedded = "dl n=3\nlabels embedded\ndata:\na a b\na 0 0 1\na 0 0 0\nb 1 0 0\n";
    assert_rejected(read_with(embedded, "{}"), "", "line 4: the label “a” is repeated");
}

#[test]
fn pajek_labels_have_character_references() {
    assert_eq!(
        read_reported("entities.net").graph.attributes["label"][0],
        Text("say \"hi\"".into())
    );
}

#[test]
fn igraph_gives_two_modes_by_type() {
    let Import { graph, report } = read_reported("igraph-type.graphml");
    assert_eq!((graph.modes, report.truth), (Some(vec![0, 0, 1, 1, 1]), None));
    let nodes = "node [ id 1 type 1 ] node [ id 2 type 0 ] node [ id 3 type 1 ]";
    let find_modes =
        |target| read(&format!("graph [ {nodes} edge [ source 1 target {target} ] ]")).modes;
    assert_eq!((find_modes(2), find_modes(3)), (Some(vec![1, 0, 1]), None));
}

#[test]
fn json_keeps_attributes_that_are_named_like_wrappers() {
    let attributes = read_reported("attribute-called-data.json").graph.attributes;
    assert_eq!(attributes["data"], [Text("x".into()), Text("y".into())]);
    assert_eq!(attributes["metadata"], [Missing, Number(3.0)]);
    let text = r#"{"nodes": [{"id": "a", "data": {"source": "x"}}], "links": [{"source": "a", "target": "b", "data": {"id": 7}}]}"#;
    assert_graphs(&[(text, "a-b")]);
}

#[test]
fn json_triples_are_weighted_edges() {
    let expected = Some(vec![1.0, 3.0, 2.0]);
    assert_eq!(read_reported("three-triples.json").graph.weights, expected);
    for text in [
        r#"{"edges": [[1, 2, 1], [2, 3, 2], [3, 1, 3]]}"#,
        r#"[["a", "b", {}], ["b", "c", {"weight": 2}], ["c", "a", {"weight": 3}]]"#,
    ] {
        assert_eq!(read(text).weights, expected, "{text}");
    }
    assert_rejected(read_with("[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", "{}"), "", "not a pair");
}

#[test]
fn vosviewer_json_reads() {
    let Import { graph, report } = read_reported("vosviewer-a.json");
    assert_eq!((report.nodes, report.edges, report.directed), (16, 41, false));
    assert_eq!(graph.weights.unwrap()[..3], [4.0, 2.0, 4.0]);
    assert_eq!(report.names.as_deref(), Some("label"));
}
