//! DOT, UCINET DL and SIF, and the formats that are rejected by name.

use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};

pub const DOT: &str = "/* trees\n */ strict digraph \"two words\" {\n rankdir=LR; node [kind=tree]\n // remark\n subgraph cluster_1 { a; \"b \\\"x\\\"\" [age=3, label=<<b>B</b>>] }\n a:n -> {c d}->-1.5 [weight=2]; c->a [dir=none]\n}";
pub const DL: &str = "DL N=3 NM=2\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nLABELS:\n\"Ann Lee\",n,Cy\nLEVEL LABELS:\nlikes\nhelps\nDATA:\n0 1 0\n0 0 0\n0 0 0\n0 0 0\n0 0 2\n0 0 0\n";

#[test]
fn dot_reads() {
    assert_graphs(&[
        (DOT, "a>c a>d c>a c>-1.5 d>-1.5 b \"x\""),
        ("graph{a--b--c;d}", "a-b b-c d"),
        ("Graph G\n{\n 1 -- 2\n}", "1-2"),
    ]);
    let attributes = read(DOT).attributes;
    assert_eq!(attributes["cluster"][1..3], [Text("cluster_1".into()), Missing]);
    assert_eq!(
        (&attributes["age"][1], &attributes["kind"][4]),
        (&Number(3.0), &Text("tree".into()))
    );
    assert_rejected(read_with("digraph {\n a -> b\n c ->", "{}"), "", "line 3: expected a name");
    assert_rejected(
        read_with(&format!("graph {}", "{".repeat(9999)), "{}"),
        "",
        "levels of nesting",
    );
}

#[test]
fn ucinet_reads() {
    assert_graphs(&[
        (DL, "Ann Lee>n n>Cy"),
        ("dl n=3\nlabels embedded\ndata:\nb a c\na 1 0 0\nb 0 1 1\nc 1 0 0\n", "b-a b-c"),
        ("dl n = 3, format = nodelist1\ndata:\n1 2 3\n", "1>2 1>3"),
        ("dl n=3 format=lowerhalf diagonal=absent\ndata:\n1\n0 1\n", "1-2 2-3"),
        (
            "dl nr=2, nc=2 format=edgelist2\nlabels embedded\ndata:\na x\nb x 2\nb y\n",
            "a-x b-x b-y",
        ),
        ("dl nr=1 nc=2\ndata:\n1 0\n", "row 1-column 1 column 2"),
    ]);
    assert_eq!(
        format_graph(&read_with(DL, r#"{"relation": "helps"}"#).unwrap().graph),
        "n>Cy Ann Lee"
    );
    assert_rejected(read_with("dl n=2\ndata:\n0 1\n1\n", "{}"), "", "2 by 2");
    assert_rejected(read_with("dl n=2 format=el1\ndata:\n1 3\n", "{}"), "", "line 3: “3”");
}

#[test]
fn sif_names_hold_blanks_between_tabs() {
    let file = [("genes.sif", &b"gene a\tpp\tgene b\tc\nc\tpd\td\n"[..])];
    assert_eq!(
        format_graph(&read_all(&file, r#"{"relation": "pp"}"#).unwrap().graph),
        "c-gene a gene a-gene b d"
    );
}

#[test]
fn pajek_keeps_the_attributes_that_networkx_writes() {
    let graph = read(
        "*vertices 2\n1 a 0.0 0.0 ellipse club \"Mr. Hi\" age 3\n2 b 0.1 0.2 box ic Red club Officer\n*edges\n1 2\n",
    );
    assert_eq!(Vec::from_iter(graph.attributes.keys()), ["label", "club", "age"]);
    assert_eq!(graph.attributes["club"], ["Mr. Hi", "Officer"].map(|club| Text(club.into())));
    assert_eq!(graph.attributes["age"], [Number(3.0), Missing]);
}

#[test]
fn other_formats_are_rejected_by_name() {
    for (bytes, option, name) in [
        (&b"\x89PNG\r\n\x1a\n\0\0"[..], "files", "PNG picture"),
        (b"%PDF-1.7\n1 0 obj\n", "files", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1", "files", "old Excel"),
        (b"c test\np edge 2 1\ne 1 2\n", "format", "DIMACS"),
        (b"% ring\n4 4\n2 4\n1 3\n2 4\n1 3\n", "format", "METIS"),
        (b"<html><body>", "format", "web page"),
        (
            br#"{"fits": [], "format": "blocklab", "graph": {"edges": []}}"#,
            "",
            "that Blocklab saved",
        ),
    ] {
        assert_rejected(read_all(&[("file", bytes)], "{}"), option, name);
    }
}
