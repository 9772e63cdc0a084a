use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};

const GRAPHML: &str = r#"<?xml version="1.0"?>
<graphml xmlns:y="yed">
<key id="k" for="node" attr.name="size" attr.type="int"><default>5</default></key>
<key id="w" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="directed">
<edge source="a&amp;b" target="c"/><edge source="c" target="a&amp;b"><data key="w">0</data></edge>
<node id="box"><graph><node id="c"><data key="k">2</data><data key="g"><y:NodeLabel>C &lt; D</y:NodeLabel></data></node></graph></node>
<node id="a&amp;b"/>
</graph></graphml>"#;
const GEXF: &str = r#"<gexf><graph defaultedgetype="directed">
<attributes class="node"><attribute id="0" title="size" type="float"/></attributes>
<nodes><node id="b" label="Bo"><attvalues><attvalue for="0" value="1.5"/></attvalues></node><node id="a"/><node id="c"/></nodes>
<edges><edge source="b" target="a"/><edge source="a" target="c" type="undirected"/><edge source="b" target="c" weight="0"/></edges>
</graph></gexf>"#;
const GML: &str = "Creator \"a [ b\"\n# comment\nGraph [ directed 1\n node [ id 2 Label \"A &amp; &#233;\" graphics [ id 9 ] size 1.5 ]\n node[id 1 label \"R&D\"]\n edge [ source 2 target 1 ] edge [ source 1 target 2 value 0 ] ]";
const PAJEK: &str = "*Network n\n*vertices 4\n1 \"Ann Lee\" 0.1 0.2\n2 Bo\n*ARCS\n1 2 1 c Red\n2 3 0\n*Edgeslist\n3 4\n*Partition team\n*Vertices 4\n1\n1\n2\n2\n";
const MARKET: &str =
    "%%MatrixMarket matrix coordinate real general\n% comment\n4 4 3\n1 2 1.5\n2 3 2\n3 1 0\n";
const JSON: &str = r#"{"directed": true, "nodes": [{"id": "b", "size": 2}, {"id": "a", "tags": [1]}], "links": [{"source": "a", "target": "b"}, {"source": "b", "target": "a", "weight": 0}]}"#;
pub const SAMPLES: [&str; 6] = [GRAPHML, GEXF, GML, PAJEK, MARKET, JSON];

#[test]
fn each_format_reads_in_its_declared_order() {
    assert_graphs(&[
        (GRAPHML, "a&b>c box"),
        (GEXF, "b>a a>c c>a"),
        (GML, "2>1"),
        (PAJEK, "1>2 3>4 4>3"),
        (MARKET, "1>2 2>3 4"),
        (JSON, "a>b"),
        ("*Vertices 3\n*Matrix\n0 1 0\n1 0 1\n0 1 0\n", "1-2 2-3"),
        ("*Vertices 3 1\n*Matrix\n1 1\n", "1-2 1-3"),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", "1-2 2-3"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n",
            "row 1-column 2 column 1",
        ),
    ]);
}

#[test]
fn attributes_keep_their_types() {
    let graphml = read(GRAPHML).attributes;
    assert_eq!(graphml["size"], [Number(2.0), Number(5.0), Number(5.0)]);
    assert_eq!(graphml["label"], [Text("C < D".into()), Missing, Missing]);
    assert_eq!(read(GEXF).attributes["size"], [Number(1.5), Missing, Missing]);
    assert_eq!(read(GML).attributes["label"], [Text("A & é".into()), Text("R&D".into())]);
    assert_eq!(read(PAJEK).attributes["label"][0], Text("Ann Lee".into()));
    assert_eq!(read(PAJEK).attributes["team"], [1.0, 1.0, 2.0, 2.0].map(Number));
    assert_eq!(read(JSON).attributes["size"], [Number(2.0), Missing]);
}

#[test]
fn json_dialects_read() {
    let texts = [
        r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}"#,
        r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": {"id": "a"}, "target": {"id": "b"}}]}"#,
        r#"{"options": {"type": "mixed"}, "nodes": [{"key": "a", "attributes": {"id": 5}}, {"key": "b"}], "edges": [{"source": "a", "target": "b", "undirected": true}]}"#,
        r#"{"elements": {"nodes": [{"data": {"id": "a"}}, {"data": {"id": "b"}}], "edges": [{"data": {"source": "a", "target": "b"}}]}}"#,
        r#"[{"data": {"id": "e", "source": "a", "target": "b"}}, {"data": {"id": "a"}, "group": "nodes"}]"#,
        r#"{"Nodes": ["a", "b"], "Edges": [["a", "b"]]}"#,
        r#"[{"from": "a", "to": "b"}]"#,
    ];
    assert_graphs(&texts.map(|text| (text, "a-b")));
}

#[test]
fn ambiguous_files_offer_a_choice() {
    let shuffled =
        r#"{"nodes": [{"id": 2}, {"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]}"#;
    for (text, option, value, expected) in [
        (GEXF, "bothWays", "false", "b>a a>c"),
        (GRAPHML, "groupNodes", "false", "a&b>c"),
        (GML, "weight", "\"\"", "2>1 1>2"),
        (shuffled, "byPosition", "true", "2-0 1"),
    ] {
        let guessed = read_with(text, "{}").unwrap();
        assert!(guessed.report.choices.iter().any(|choice| choice.option == option), "{option}");
        assert_ne!(format_graph(&guessed.graph), expected);
        assert_eq!(
            format_graph(&read_with(text, &format!("{{\"{option}\": {value}}}")).unwrap().graph),
            expected
        );
    }
}

#[test]
fn broken_and_oversized_files_are_rejected() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    for (text, part) in [
        (&GRAPHML[..GRAPHML.len() - 18], "ends inside <graph>"),
        (&GML[..GML.len() - 1], "line 3: the list “Graph” is never closed"),
        (&MARKET[..MARKET.len() - 6], "line 3: the file has 2 entries"),
        (&JSON[..JSON.len() - 2], "line 1: the JSON"),
        ("graph [ node [ id 1 node [ id 2 ] ] ]", "missing ]"),
        ("*Vertices 2\n*Edges\n1 3\n", "line 3: expected a vertex number from 1 to 2"),
        (r#"{"nodes": [{"id": 1}], "neighbours": [[]]}"#, "no edges were found"),
        ("*Vertices 4000000000\n", "limit of 1000000 nodes"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n5 5 99999999999\n",
            "limit of 12000000 edges",
        ),
        (&format!("graph [ {} ]", deep("a [ ", "] ")), "levels of nesting"),
        (&format!("<graphml>{}</graphml>", deep("<a>", "</a>")), "levels of nesting"),
        (&deep("[", "]"), "recursion limit"),
    ] {
        assert_rejected(read_with(text, "{}"), "", part);
    }
}
