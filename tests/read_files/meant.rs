//! Ordinary files that are easy to misread.

use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};

fn open(names: &str, options: &str) -> Result<Import> {
    read_fixtures("misread", names, options)
}

#[test]
fn each_file_gives_the_graph_that_it_means() {
    for (name, expected) in [
        ("nominations-a.csv", "1-2 1-4 1-5 2-3 2-5 2-6 3-4 4-6"),
        ("spell-times-a.csv", "1-2 1-3 2-3 3-4 4-5"),
        ("sif-a.sif", "abc2-abc3 abc2-abc5 abc3-abc4 abc3-abc5 abc1"),
        ("nbsp-a.csv", "Eva Marsh-Jon Vale Eva Marsh-Mia Holt Jon Vale-Mia Holt"),
        ("several-targets-a.csv", "dock-forge farm-inn farm-mill forge-inn forge-mill inn-mill"),
        ("translated-type-a.csv", "p1>p2 p2>p1 p2>p3 p3>p4"),
        ("label-between-a.tsv", "10-20 10-40 20-30 30-40"),
        ("time-first-a.dat", "811-815 811-817 815-817 815-820 820-834 820-840 834-840"),
        ("time-zero-a.txt", "1-2 1-3 1-6 2-4 4-5"),
        ("infomap-bipartite-a.net", "1-4 2-4 2-5 3-5"),
        ("partition-first-a.paj", "1>3 2>3 3>4"),
        ("units-row-edges.csv units-row-a.csv", "Bo-Cy Bo-Ida Cy-Dee"),
        ("pajek-relation-a.net", "1>2 2>3 3>4"),
        ("dict-commas-a.csv", "1-2 1-3 2-3 3-4"),
        ("attribute-called-key.json", "n1-n2 n2-n3"),
        ("timed-weights.gexf", "a-b b-c"),
        ("two-relations.net", "1>2 2>3"),
        ("two-partitions.paj", "1>2 2>3"),
        ("entities.gml", "1-2"),
        ("word-as-first-weight.csv", "a-b c-d d-e"),
        ("vis-arrows.json", "1>2 2>3"),
        ("declared-latin1.graphml", "Zoé-b"),
        ("prefixed.graphml", "a>b"),
        ("python-nan.json", "a-b"),
        ("adjacency-data.json", "a-b b-c c-d"),
        ("first-edge-apart.csv", "ash-fir ash-yew bay-box box-yew elm-oak fir-yew"),
        ("comment-not-directed.txt", "1-2 1-3 2-3"),
        ("crosstab-margins.csv", "a-b a-c"),
        ("small.dl", "oak>elm elm>ash ash>oak ash>fir"),
        ("small.dot", "oak>elm elm>ash ash>oak ash>fir yew"),
    ] {
        assert_eq!(
            open(name, "{}").map(|import| format_graph(&import.graph)).as_deref(),
            Ok(expected),
            "{name}"
        );
    }
    for (name, format) in [
        ("metis-a.graph", "METIS"),
        ("tgf-a.tgf", "TGF"),
        ("lgl-a.lgl", "LGL"),
        ("multiline.adjlist", "multiline adjacency list"),
    ] {
        assert_rejected(open(name, "{}"), "format", format);
        assert_rejected(
            read_all(&[("pasted", &fixture(&format!("misread/{name}")))], "{}"),
            "format",
            format,
        );
    }
}

#[test]
fn each_file_keeps_what_it_says_beside_the_edges() {
    let graph = |name| open(name, "{}").unwrap().graph;
    let boards = graph("two-mode-numbers-a.csv");
    assert_eq!((boards.edges.len(), boards.modes), (8, Some(vec![1, 1, 1, 0, 0, 0, 0, 0])));
    let complete = graph("complete-weighted-a.csv");
    assert_eq!(
        (complete.ids.len(), complete.weights.unwrap().len(), complete.directed),
        (10, 45, false)
    );
    assert_eq!(
        graph("partition-first-a.paj").attributes["kinds"],
        [1.0, 1.0, 2.0, 2.0].map(Number)
    );
    assert_eq!(
        graph("two-partitions.paj").attributes["party of 2002"],
        [2.0, 2.0, 1.0].map(Number)
    );
    assert_eq!(
        graph("two-partitions.paj").attributes["party of 2001"],
        [1.0, 2.0, 1.0].map(Number)
    );
    assert_eq!(
        graph("units-row-edges.csv units-row-a.csv").attributes["age"],
        [44.0, 27.0, 50.0, 31.0].map(Number)
    );
    assert_eq!(
        graph("entities.gml").attributes["label"],
        ["Müller & Co", "AT&T é"].map(|label| Text(label.into()))
    );
    assert_eq!(graph("dict-commas-a.csv").weights, Some(vec![1.0, 1.0, 2.0, 1.0]));
    assert_eq!(graph("small.dot").attributes["label"][3..], [Missing, Text("Yew tree".into())]);
    assert_eq!(graph("infomap-bipartite-a.net").modes, Some(vec![0, 0, 0, 1, 1]));
    assert_noted(&graph("sheet-called-parties.xlsx"), "Read the sheet “Network”");
    assert_noted(&graph("two-relations.net"), "Merged the relations “likes”, “dislikes”");
    assert_eq!(
        format_graph(&open("two-relations.net", r#"{"relation": "dislikes"}"#).unwrap().graph),
        "2>3 1"
    );
}

#[test]
fn other_tables_of_these_kinds_read() {
    let triangle = "Ann-Bo Ann-Cy Bo-Cy Cy-Di";
    assert_graphs(&[
        (
            "Timestamp,Your name,Sex,First choice,Second choice\n9:00,Ann,F,Bo,Cy\n9:05,Bo,M,Cy,\n9:30,Cy,M,Di,Ann\n9:41,Di,F,Cy,\n",
            triangle,
        ),
        ("Friend 1,Friend 2,Student\nBo,Cy,Ann\nCy,Ann,Bo\nAnn,Di,Cy\nCy,,Di\n", triangle),
        ("name,friends\nAnn,\"Bo, Cy\"\nBo,Cy\nCy,\"['Ann', 'Di']\"\nDi,Cy\n", triangle),
        ("Ann knows Bo Cy\nBo knows Cy\nCy knows Di\nDi knows Cy\n", triangle),
        (
            "Cy,Ann,team,Di,Bo,\n1,0,red,0,1,Ann\n1,1,red,0,0,Bo\n0,1,blue,1,1,Cy\n1,0,blue,0,0,Di\n",
            triangle,
        ),
        ("start,end,a,b\n10,20,1,2\n20,40,2,3\n30,40,3,1\n40,60,3,4\n", "1-2 1-3 2-3 3-4"),
        ("id,f1,f2,f3\n1,2,3,0\n2,1,0,-\n3,4,1,2\n4,3,0,0\n", "1-2 1-3 2-3 3-4"),
        ("row_0,x,y,All\np,1,2,3\nq,0,1,1\nAll,1,3,4\n", "p-x p-y q-y"),
        ("1,.8,0,0\n.8,1,.1,0\n0,.1,1,.9\n0,0,.9,1\n", "1-2 2-3 3-4"),
        ("von,nach,Ort\na,b,Gericht\nb,c,Schule\n", "a-b b-c"),
        ("Ring report,,\n,,\n1,2,5\n2,3,4\n3,1,6\n", "1-2 1-3 2-3"),
        ("# directed: false\n2 1\n1 3\n", "1-2 1-3"),
        ("Origen;Destino;Tipo\nb;a;Dirigida\nb;c;No dirigida\n", "b>a b>c c>b"),
        ("1;2;{'weight': np.float64(3.0)}\n2;3;{'kind': 'x', 'weight': 0}\n", "1-2 3"),
        (",1,2,3,Summe\n1,0,1,1,2\n2,1,0,0,1\n3,1,0,0,1\nSumme,2,1,1,4\n", "1-2 1-3"),
    ]);
}

#[test]
fn a_table_without_a_clear_interpretation_is_asked_about() {
    for (text, option, expected) in [
        (
            "Chef,Gast\nAnn,Bruno\nBruno,Cy\nCy,Ann\n",
            "header",
            ["Ann-Bruno Ann-Cy Bruno-Cy Chef-Gast", "Ann-Bruno Ann-Cy Bruno-Cy"],
        ),
        (
            "person,likes\nAnn,tea;jam\nBo,jam;egg\nAnn,fig;rye\n",
            "listSeparator",
            ["Ann-fig Ann-jam Ann-rye Ann-tea Bo-egg Bo-jam", "Ann-fig;rye Ann-tea;jam Bo-jam;egg"],
        ),
        ("1 2 0\n2 3 0\n3 1 1\n3 4 1\n", "weight", ["1-2 1-3 2-3 3-4", "1-3 3-4 2"]),
    ] {
        let Err(Error::Ambiguous { name, alternatives, .. }) = read_with(text, "{}") else {
            panic!("no question about {text}");
        };
        let chosen = alternatives
            .iter()
            .map(|alternative| serde_json::json!({ name: alternative.value }).to_string());
        let mut graphs = Vec::from_iter(
            chosen.map(|options| format_graph(&read_with(text, &options).unwrap().graph)),
        );
        graphs.sort_by_key(|graph| *graph != expected[0]);
        assert_eq!((name, graphs), (option, expected.map(String::from).into()));
        assert!(name == "weight" || alternatives[0].preview != alternatives[1].preview);
    }
}

#[test]
fn the_start_of_a_large_sorted_edge_list_is_no_cause_to_ask() {
    let rows = (0..3000u64).map(|index| {
        format!("{} {} {}\n", index / 3, 5000 + index * 7919 % 900_000, 1 + index * 31 % 9)
    });
    let graph = read(&String::from_iter(rows));
    assert_eq!(graph.weights.map(|weights| weights.len()), Some(3000));
}
