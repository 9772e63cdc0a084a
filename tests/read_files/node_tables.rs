use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};

const EDGES: &str = "from,to\n1,2\n2,3\n3,4\n";
const NODES: &str = "Name;Id;Club;Town;Age;Code\nDi;4;b;x;0;007\nAnn;1;a;x;1,5;1\nBo;2;a;y;NA;2\nCy;3;b;y;3;3\nEd;5;b;x;2;4\n";

fn join(first: &str, second: &str, options: &str) -> Result<Import> {
    read_all(&[("first", first.as_bytes()), ("second", second.as_bytes())], options)
}

#[test]
fn a_node_table_joins_in_either_order() {
    let Import { graph, report } = join(NODES, EDGES, "{}").unwrap();
    assert_eq!(format_graph(&graph), "1-2 2-3 3-4 5");
    assert_eq!(
        graph.attributes["Age"],
        [Number(1.5), Missing, Number(3.0), Number(0.0), Number(2.0)]
    );
    assert_eq!(graph.attributes["Code"][3], Text("007".into()));
    assert_eq!((report.names.as_deref(), report.truth.as_deref()), (Some("Name"), Some("Club")));
    assert_eq!(report.feature_candidates, ["Town", "Age"]);
    assert_eq!(graph.features, None);
    assert_eq!(join(EDGES, NODES, "{}").unwrap().graph.attributes, graph.attributes);

    let bare = join("1 2\n2 3\n1 3\n", "1 0\n2 0\n3 1\n", "{}").unwrap().graph;
    assert_eq!(bare.attributes["Column 2"], [0.0, 0.0, 1.0].map(Number));
}

#[test]
fn numbers_become_features_as_they_are_and_categories_one_hot() {
    let features =
        join(EDGES, NODES, r#"{"features": ["Age", "Town"]}"#).unwrap().graph.features.unwrap();
    assert_eq!(features.names, ["Age", "Town=x", "Town=y"]);
    assert_eq!(features.offsets, [0, 2, 3, 5, 6, 8]);
    assert_eq!(features.columns, [0, 1, 2, 0, 2, 1, 0, 1]);
    assert_eq!(features.values, [1.5, 1.0, 1.0, 3.0, 1.0, 1.0, 2.0, 1.0]);
}

#[test]
fn a_column_is_numbers_only_if_its_style_is_clear() {
    let graph = read("name;a;b;c\nAnn;1.300;1,300;1,300\nBo;2,5;2.5;2\n");
    assert_eq!(graph.attributes["a"], [1300.0, 2.5].map(Number));
    assert_eq!(graph.attributes["b"], [1300.0, 2.5].map(Number));
    assert_eq!(graph.attributes["c"][0], Text("1,300".into()));
    assert_noted(&graph, "“c” is kept as text");
}

#[test]
fn the_truth_is_never_a_feature() {
    assert_eq!(join(EDGES, NODES, r#"{"features": ["Club"]}"#).unwrap().report.truth, None);
    assert_rejected(
        join(EDGES, NODES, r#"{"features": ["Club"], "truth": "club"}"#),
        "features",
        "both",
    );
}

#[test]
fn only_a_conventional_name_makes_a_column_the_truth() {
    for (heading, is_truth) in [
        ("private_notes", false),
        ("blood group", false),
        ("group notes", false),
        ("Group", true),
        ("PolParty", true),
    ] {
        let table = format!("id,{heading}\n1,a\n2,a\n3,b\n4,b\n");
        let report = join(EDGES, &table, "{}").unwrap().report;
        assert_eq!(report.truth.as_deref(), is_truth.then_some(heading));
        let choice = report.choices.iter().find(|choice| choice.option == "truth").unwrap();
        assert_eq!(choice.alternatives[1].label, heading);
        let options = serde_json::json!({ "truth": heading }).to_string();
        assert_eq!(join(EDGES, &table, &options).unwrap().report.truth.as_deref(), Some(heading));
    }
    assert_eq!(join(EDGES, "1,a\n2,a\n3,b\n4,b\n", "{}").unwrap().report.truth, None);
}

#[test]
fn a_conflicting_row_is_rejected_with_or_without_the_network() {
    for table in [
        "id,group\n1,1\n2,1\n3,2\n4,2\n3,1\n",
        "id,dept\n1,x\n2,x\n3,y\n4,y\n3,x\n",
        "Id,Label,Club\n1,Ann,x\n2,Bo,x\n3,Cy,y\n4,Di,y\n3,Cy,x\n",
    ] {
        assert_rejected(join(EDGES, table, "{}"), "", "line 6: “3” has an earlier row");
        assert_rejected(read_with(table, "{}"), "format", "line 6: “3” has an earlier row");
        let options = r#"{"format": "edge-list", "separateEnds": true}"#;
        assert_eq!(read_with(table, options).unwrap().report.format, "Edge list");
    }
    assert_graphs(&[("node,neighbor\n1,2\n1,3\n2,3\n3,4\n", "1-2 1-3 2-3 3-4")]);
}

#[test]
fn rows_that_differ_only_in_their_row_number_are_merged() {
    let graph = read_reported("nodexl-repeat-a.xlsx").graph;
    assert_eq!((graph.ids.len(), graph.edges.len(), graph.directed), (16, 41, false));
    assert_noted(&graph, "Merged 1 repeated row of the node table");
    let table = "Row,name,club\n1,a,x\n2,b,y\n3,a,x\n";
    let graph = join("from,to\na,b\n", table, "{}").unwrap().graph;
    assert_eq!(graph.attributes["club"], ["x", "y"].map(|club| Text(club.into())));
}

#[test]
fn linqs_words_are_features_by_default() {
    let files = [
        ("x.content", &b"b\t0\t1\tAI\na\t1\t1\tML\nc\t0\t0\tML\n"[..]),
        ("x.cites", b"a\tb\na\td\n"),
    ];
    let Import { graph, report } = read_all(&files, "{}").unwrap();
    assert_eq!(format_graph(&graph), "b>a d>a c");
    assert_eq!(graph.attributes.keys().collect::<Vec<_>>(), ["class"]);
    assert_eq!((report.features, report.truth), (vec!["words".into()], Some("class".into())));
    assert_noted(&graph, "no row for 1 node");
    let features = graph.features.unwrap();
    assert_eq!((features.offsets, features.columns), (vec![0, 2, 3, 3, 3], vec![0, 1, 1]));
    assert_eq!(read_all(&files, r#"{"features": []}"#).unwrap().graph.features, None);
}

#[test]
fn tables_that_do_not_fit_are_rejected() {
    assert_rejected(
        join(EDGES, "id,team\nx,a\ny,b\n", "{}"),
        "",
        "no column holds the network's ids",
    );
    assert_rejected(join(EDGES, "id,team\n1,a\n1,b\n", "{}"), "", "line 3: “1” has an earlier row");
    assert_rejected(join(EDGES, EDGES, "{}"), "", "Both");
    assert_rejected(
        join(EDGES, "id,z\n1,-1\n2,1\n", r#"{"features": ["z"]}"#),
        "features",
        "negative",
    );
}

#[test]
fn a_node_table_joins_on_the_names_shown() {
    let table = "id,label\n0,x\n1,x\n2,y\n";
    for network in [
        "*Vertices 3\n1 0 0.0 0.0 ellipse\n2 1 0.0 0.0 ellipse\n3 2 0.0 0.0 ellipse\n*Edges\n1 2\n2 3\n",
        r#"graph [ node [ id 7 label "0" ] node [ id 8 label "1" ] node [ id 9 label "2" ] edge [ source 7 target 8 ] ]"#,
        r#"<graphml><key id="k" for="node" attr.name="name"/><graph><node id="n0"><data key="k">0</data></node><node id="n1"><data key="k">1</data></node><node id="n2"><data key="k">2</data></node></graph></graphml>"#,
    ] {
        let Import { graph, report } = join(network, table, "{}").unwrap();
        let texts = |texts: [&str; 3]| texts.map(|text| Text(text.into()));
        assert_eq!(graph.attributes["label"], texts(["x", "x", "y"]), "{network}");
        assert_eq!(graph.attributes[&report.names.unwrap()], texts(["0", "1", "2"]));
        assert_eq!(report.joined, 3);
    }
    let shifted = "*Vertices 3\n1 0\n2 1\n3 2\n*Edges\n1 2\n";
    let by_id = join(shifted, "id,team\n0,x\n1,x\n2,y\n", r#"{"joinOn": ""}"#).unwrap().graph;
    assert_eq!(by_id.attributes["team"][1], Text("y".into()));
}

#[test]
fn a_node_table_is_split_by_the_ids_or_as_told() {
    let edges = "from,to\nAnn Lee,Bo Ray\nBo Ray,Cy Wu\n";
    let listed = join(edges, "name\nAnn Lee\nBo Ray\nCy Wu\nDi Fox\n", "{}").unwrap().graph;
    assert_eq!(listed.ids, ["Ann Lee", "Bo Ray", "Cy Wu", "Di Fox"]);
    let options = r#"{"nodeSeparator": "/", "nodeHeader": false}"#;
    let told = join(edges, "Di Fox/a\nAnn Lee/b\n", options).unwrap().graph;
    assert_eq!(told.attributes["Column 2"], [Text("b".into()), Missing, Missing, Text("a".into())]);
    let staff = "dept,employee\nx,Ann Lee\nx,Bo Ray\ny,Cy Wu\n";
    assert_eq!(join(staff, edges, "{}").unwrap().graph.attributes["dept"][2], Text("y".into()));

    let workbook = [("book.xlsx", &fixture("workbook.xlsx")[..])];
    assert!(read_all(&workbook, r#"{"nodeSheet": ""}"#).unwrap().graph.attributes.is_empty());
    assert_rejected(read_all(&workbook, r#"{"nodeSheet": "Lost"}"#), "nodeSheet", "“Later”");
}

#[test]
fn a_class_called_na_is_scored_or_said() {
    let codes = join(EDGES, "id,class\n1,EU\n2,NA\n3,NA\n4,AS\n", "{}").unwrap();
    assert_eq!(codes.graph.attributes["class"][1], Text("NA".into()));
    let words = "id,class\n1,red\n2,NA\n3,red\n4,blue\n";
    let said = join(EDGES, words, "{}").unwrap().report.warnings;
    assert_eq!(said, ["The score leaves out 1 of 4 nodes, whose “class” is empty or NA."]);
    assert!(join(EDGES, words, r#"{"keepNa": true}"#).unwrap().report.warnings.is_empty());
}

#[test]
fn the_report_says_why_a_column_is_no_feature() {
    let table = "id,team,z,mail\n1,a,-1,p\n2,a,1,q\n3,b,2,r\n4,b,2,s\n";
    let reasons = join(EDGES, table, "{}").unwrap().report.not_features;
    let expected = [("team", "truth"), ("z", "negative"), ("mail", "differs for every node")];
    assert_eq!(reasons.len(), expected.len());
    for ([name, reason], (column, part)) in reasons.iter().zip(expected) {
        assert!(name == column && reason.contains(part), "{name}: {reason}");
    }
}
