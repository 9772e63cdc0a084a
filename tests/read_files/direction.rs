//! The direction of a file that does not declare one.

use crate::*;

#[test]
fn pairs_with_another_weight_each_way_are_directed() {
    let text = "from,to,weight\na,b,2\nb,a,5\nb,c,1\n";
    let graph = read(text);
    assert_eq!((&*format_graph(&graph), graph.weights), ("a>b b>a b>c", Some(vec![2.0, 5.0, 1.0])));
    assert_warned(&read_with(text, r#"{"directed": false}"#).unwrap(), "larger weight of 1 pair");
    assert_graphs(&[
        ("a b 0.5\nb a 1.5\nb c 1\nc b 1\n", "a>b b>a b>c c>b"),
        (r#"[["a", "b", 2], ["b", "a", 5]]"#, "a>b b>a"),
        ("from,to,weight\na,b,2\nb,a,2\nb,c,1\nc,b,1\n", "a-b b-c"),
        ("# undirected\nfrom,to,weight\na,b,2\nb,a,5\n", "a-b"),
    ]);
}

#[test]
fn a_rare_unequal_pair_is_asked_about() {
    let rows = String::from_iter((0..20).map(|node| format!("{node},{},2\n", node + 1)));
    let text = format!("from,to,weight\n{rows}1,0,3\n");
    assert_rejected(read_with(&text, "{}"), "directed", "1 pair with a different weight each way");
    assert_eq!(read_with(&text, r#"{"directed": true}"#).unwrap().report.edges, 21);
    assert_eq!(read_with(&text, r#"{"directed": false}"#).unwrap().report.edges, 20);
}

#[test]
fn only_a_remark_about_the_graph_makes_it_directed() {
    for (remark, expected) in [
        ("Films directed by one studio", false),
        ("# Directed by Ann", false),
        ("# A self-directed network", false),
        ("# Films she directed", false),
        ("# Who directed whom: a network", false),
        ("# A non-directed graph", false),
        ("# Directed", true),
        ("# A directed, weighted network", true),
        ("# Edges are directed from the first column", true),
        ("# directed=True", true),
    ] {
        assert_eq!(read(&format!("{remark}\nfrom,to\na,b\nb,c\n")).directed, expected, "{remark}");
    }
}
