//! Headers that start with a comment mark, or stand under a title.

use crate::*;

fn list_attributes(graph: &Graph) -> Vec<&str> {
    graph.attributes.keys().map(String::as_str).collect()
}

#[test]
fn a_commented_header_names_the_columns_of_an_edge_list() {
    let text = String::from_utf8(fixture("reports/biogrid-a.txt")).unwrap();
    for text in [
        text.replace('\t', ","),
        text.replace('\n', "\t\n"),
        format!("# Release 4\n# {}", &text[1..]),
        text,
    ] {
        let graph = read(&text);
        assert_eq!((graph.ids.len(), graph.edges.len(), &graph.weights), (16, 41, &None));
        assert_noted(&graph, "from “Entrez Gene Interactor A” to “Entrez Gene Interactor B”");
    }
}

#[test]
fn a_question_uses_the_commented_headings() {
    let read = |options| read_fixtures("reports", "hash-header-a.tsv", options);
    assert_rejected(
        read("{}"),
        "source",
        "one: A row is an edge from “Official Symbol” to “Chemical Name”",
    );
    let report = read(r#"{"source": "Official Symbol"}"#).unwrap().report;
    assert_eq!(
        (report.nodes, report.edges, report.weighted, report.two_mode),
        (29, 41, false, true)
    );
}

#[test]
fn a_node_table_keeps_its_headings() {
    for (names, expected) in [
        ("netzschleuder-a.edges.csv netzschleuder-a.nodes.csv", &["name", "group"][..]),
        ("nodexl-header-a.xlsx", &["X", "Y", "Degree", "ID"]),
    ] {
        let graph = read_reported(names).graph;
        assert_eq!((graph.ids.len(), graph.edges.len(), graph.directed), (16, 41, false));
        assert_eq!(list_attributes(&graph), expected);
    }
    for (table, expected) in [
        ("#name,dept\na,x\nb,x\nc,y\n", &["dept"][..]),
        ("% id group\na 1\nb 1\nc 2\n", &["group"]),
        (
            "Staff\nPersonal,,Work\nname,age,dept,remarks,more\na,3,x\nb,4,x\nc,5,y\n",
            &["age", "dept"],
        ),
    ] {
        let files = [("edges", &b"from,to\na,b\nb,c\n"[..]), ("nodes", table.as_bytes())];
        assert_eq!(list_attributes(&read_all(&files, "{}").unwrap().graph), expected, "{table}");
    }
}

#[test]
fn other_comments_name_no_columns() {
    for (comment, separator) in
        [("# weighted edge list", " "), ("# Friends, collected, in May", ","), ("#1,4,2", ",")]
    {
        let graph =
            read(&format!("{comment}\n{}", "1 2 3\n2 3 1\n3 1 7\n3 4 2\n".replace(' ', separator)));
        assert_eq!(graph.weights, Some(vec![3.0, 7.0, 1.0, 2.0]), "{comment}");
    }
    assert_graphs(&[("# source,target\nfriend,partner\nAnn,Bo\nBo,Cy\n", "Ann-Bo Bo-Cy")]);
}
