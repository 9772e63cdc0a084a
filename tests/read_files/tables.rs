use crate::*;

#[test]
fn fixtures_give_their_counts_plain_and_gzipped() {
    for (name, nodes, edges, directed, note) in [
        ("excel-bom.csv", 4, 4, false, "no direction"),
        ("same-edge-id.csv", 4, 4, false, "“Source” to “Target”"),
        ("one-based.tsv", 5, 5, false, "no direction"),
        ("na-target.csv", 4, 3, false, "line 5"),
        ("repeated-edge.gml", 3, 3, true, "1 repeated edge"),
        ("undeclared-node.gexf", 4, 3, false, "“pan”"),
        ("empty-target.graphml", 3, 2, false, "edge k2, line 6"),
        ("pajek-count-only.net", 7, 5, false, "1 isolated node"),
        ("named-link-list.txt", 4, 4, false, "“from” to “to”"),
        ("k-larger-than-n.csv", 3, 2, false, "no direction"),
        ("no-edges.graphml", 4, 0, false, "no edges"),
        ("more-components-than-k.csv", 11, 10, false, "4 components"),
        ("asymmetric-matrix.csv", 4, 5, true, "not symmetric"),
        ("order-a.csv", 8, 13, false, "no direction"),
        ("order-b.csv", 8, 13, false, "no direction"),
        ("two-mode.csv", 9, 10, false, "bipartite"),
    ] {
        let graph = read_all(&[(name, &fixture(name))], "{}").unwrap().graph;
        assert_eq!(
            (graph.ids.len(), graph.edges.len(), graph.directed),
            (nodes, edges, directed),
            "{name}"
        );
        assert_noted(&graph, note);
        assert_eq!(read_all(&[("pasted", &gzip(&fixture(name)))], "{}").unwrap().graph, graph);
    }
}

#[test]
fn matrices_read_with_any_labels() {
    assert_graphs(&[
        (",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", "a-b b-c"),
        ("Ties\n\nname;a;b;c\na;;x;\nb;x;;x\nc;;x;\n", "a-b b-c"),
        ("a b c\na 0 1 0\nb 0 0 1\nc 0 0 0\n", "a>b b>c"),
        ("\tc\ta\tb\na\t0\t0\t1\nb\t1\t0\t0\nc\t0\t0\t0\n", "a>b b>c"),
        ("5,6,7\n5,0,1,0\n6,1,0,1\n7,0,1,0\n", "5-6 6-7"),
        ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"),
        ("a,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"),
        (",a,b,c\na,,,\nb,1,,\nc,0,1,\n", "a-b b-c"),
        (",a,b\na,0,1\nb,0,0\n", "a>b"),
        ("0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 2.5e+00\n0.0e+00 2.5e+00 0.0e+00\n", "1-2 2-3"),
        (",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "0-1 1-2"),
        ("0,1,2\n0,1,0\n1,0,1\n0,1,0\n", "0-1 1-2"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n\"3\",0,1,0\n", "1-2 2-3"),
        (
            ",A.Lee,B.Ray,C.Wu\nA Lee,FALSE,TRUE,FALSE\nB Ray,TRUE,FALSE,FALSE\nC Wu,FALSE,FALSE,FALSE\n",
            "A Lee-B Ray C Wu",
        ),
        (",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4\n", "a-b b-c"),
        (",x,y\na,1,0\nb,1,1\n", "a-x b-x b-y"),
        ("who,x,y,z\na,1,0,0\nb,3,0,2\n", "a-x b-x b-z y"),
        (",1,2,3\n1,1,0,0\n2,0,1,1\n", "row 1-column 1 row 2-column 2 row 2-column 3"),
    ]);
    assert_noted(&read(",a,b,c\na,0,NA,1\nb,0,0,1\nc,1,1,0\n"), "1 NA cell as no edge (line 2)");
    assert_rejected(
        read_with(",a,b,c\na,0,1,1\nb,1,0,?\nc,1,1,0\n", "{}"),
        "",
        "line 3: “?” is not a number",
    );
    let remarked = read(",p,q,r,s,t,u,remark\na,0,1,1,0,0,1,new\nb,1,0,1,1,0,0,old\n");
    assert_eq!(format_graph(&remarked), "a-q a-r a-u b-p b-r b-s t");
    assert_eq!(remarked.attributes["remark"][0], blocklab::graph::Value::Text("new".into()));
    assert_rejected(read_with(",a,b,c\na,0,1,1\na,1,0,1\nc,1,1,0\n", "{}"), "", "line 3");
}

#[test]
fn adjacency_lists_read() {
    assert_graphs(&[
        ("a b c\nb c\nc\nd\n", "a-b a-c b-c d"),
        ("# networkx\n0 1 2 3\n1 2\n2\n3\n", "0-1 0-2 0-3 1-2"),
        ("A A\tB B\tC C\nB B\tC C\nC C\nD D\n", "A A-B B A A-C C B B-C C D D"),
        ("a: b, c\nb: c\n", "a-b a-c b-c"),
        ("a,b,c\nb,c,d\nc,d,a\nd,,\n", "a-b a-c b-c b-d c-d"),
    ]);
    let chosen = read_with("1 2 3\n2 3 4\n", r#"{"format": "adjacency-list"}"#).unwrap();
    assert_eq!(format_graph(&chosen.graph), "1-2 1-3 2-3 2-4");
}

#[test]
fn a_workbook_gives_edges_and_nodes() {
    let workbook = [("book.xlsx", &fixture("workbook.xlsx")[..])];
    let import = read_all(&workbook, "{}").unwrap();
    assert_eq!(format_graph(&import.graph), "7-Bo, Jr Ann-Bo, Jr Di");
    assert_noted(&import.graph, "weight 0 (line 6)");
    assert_eq!(import.report.truth.as_deref(), Some("Team"));
    assert_eq!(
        format_graph(&read_all(&workbook, r#"{"sheet": "Later"}"#).unwrap().graph),
        "Ann-Di 7 Bo, Jr"
    );
}

#[test]
fn other_encodings_need_a_mark_or_a_choice() {
    let latin = [("edges.csv", &b"from,to\ncaf\xe9,th\xe9\n"[..])];
    assert_rejected(read_all(&latin, "{}"), "encoding", "edges.csv, line 2");
    assert_eq!(read_all(&latin, r#"{"encoding": "latin1"}"#).unwrap().graph.ids, ["café", "thé"]);
    let wide: Vec<u8> =
        "\u{feff}from\tto\ncafé\tthé\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_all(&[("edges.txt", &wide)], "{}").unwrap().graph.ids, ["café", "thé"]);
    assert_rejected(read_all(&[("edges.txt", &wide[2..18])], "{}"), "encoding", "not UTF-8");
}

#[test]
fn a_packed_file_past_the_limit_or_cut_short_is_rejected() {
    let bomb = gzip(&vec![b'\n'; 1_000_000]).repeat(blocklab::limits::FILE_BYTES / 1_000_000 + 1);
    assert_rejected(read_all(&[("bomb.gz", &bomb)], "{}"), "", "limit of 400 MB");
    assert_rejected(
        read_all(&[("cut.gz", &gzip(&fixture("order-a.csv"))[..40])], "{}"),
        "",
        "cut short",
    );
}

#[test]
fn a_misspelled_matrix_label_is_matched_and_named() {
    let import = read_reported("matrix-typo-a.csv");
    assert_eq!((import.report.nodes, import.report.edges, import.report.directed), (16, 41, false));
    assert_warned(&import, "“Cy Okafor” to the row label “Cy Okafo”");
    assert_graphs(&[(",a,b,c,d\nc,1,0,0,1\nbb,1,0,0,0\na,0,1,1,0\nd,0,0,1,0\n", "c-a c-d bb-a")]);
    assert_warned(&read_with(",a,b,c\na,0,1,1\nb,1,0,0\n", "{}").unwrap(), "no row has: “c”");
}

#[test]
fn a_merged_cell_applies_to_each_of_its_rows() {
    assert_eq!(format_graph(&read_reported("merged-cells.xlsx").graph), "a-b a-c a-d b-c c-d");
}

#[test]
fn a_column_of_parents_is_joined_to_the_ids() {
    let expected = read_reported("org-chart-a.csv").graph;
    assert_eq!(
        format_graph(&expected),
        "1-2 1-3 1-4 1-5 1-8 1-11 1-16 2-6 2-7 2-10 4-9 4-12 4-15 5-13 5-14"
    );
    let text = String::from_utf8(fixture("reports/org-chart-a.csv")).unwrap();
    for (old, new) in
        [("ReportsTo", "manager_id"), ("ReportsTo", "Vorgesetzter"), ("NA", ""), ("NA", "1")]
    {
        assert_eq!(read(&text.replace(old, new)).edges, expected.edges, "{new}");
    }
    assert_graphs(&[(
        "Name,Title,Dept,Reports To\nAnn,CEO,Exec,\nBo,VP,Ops,Ann\nCy,VP,IT,Ann\nDi,Dev,IT,Cy\n",
        "Ann-Bo Ann-Cy Cy-Di",
    )]);
    assert_graphs(&[(
        "id,first,last,boss\n1.0,A,Aa,\n2.0,B,Bb,1.0\n3.0,C,Cc,1.0\n",
        "1.0-2.0 1.0-3.0",
    )]);
    let numbered = "row,student,advisor\n1,3,1\n2,4,2\n3,2,1\n4,5,2\n5,5,3\n";
    assert_rejected(read_with(numbered, "{}"), "format", "more than one way");
}
