use crate::*;
use blocklab::graph::write::graphml;

/// The weights, which are empty for a graph without any.
#[track_caller]
fn weights(text: &str, options: &str) -> Vec<f32> {
    let Import { graph, report } = read_with(text, options).unwrap();
    assert_eq!(report.weighted, graph.weights.is_some());
    graph.weights.unwrap_or_default()
}

fn path(separator: &str, cells: &[&str]) -> String {
    let rows =
        cells.iter().enumerate().map(|(index, cell)| format!("n{index};n{};{cell}\n", index + 1));
    format!("from;to;weight\n{}", String::from_iter(rows)).replace(';', separator)
}

#[test]
fn every_format_gives_weights() {
    for text in [
        "from,to,Weight (kg)\nb,c,1\na,b,2.5\n",
        "b c {}\na b {'weight': 2.5}\n",
        ";a;b;c\na;0;2,5;-1\nb;2,5;0;1\nc;-1;1;0\n",
        "graph [ edge [ source 2 target 3 ] edge [ source 1 target 2 value 2.5 ] ]",
        "*Vertices 3\n*Edges\n2 3\n1 2 2.5\n*Edgeslist\n1 -3\n",
        "*Vertices 3\n*Matrix\n0 2.5 0\n2.5 0 1\n0 1 0\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 2.5\n3 2 1\n",
        "%%MatrixMarket matrix coordinate real skew-symmetric\n3 3 2\n2 1 -2.5\n3 2 1\n",
        "%%MatrixMarket matrix coordinate complex hermitian\n3 3 2\n2 1 -1.5 2\n3 2 0 1\n",
        r#"[{"from": "b", "to": "c"}, {"from": "a", "to": "b", "value": 2.5}]"#,
        r#"<gexf><graph><edges><edge source="b" target="c"/><edge source="a" target="b" weight="2.5"/></edges></graph></gexf>"#,
        r#"<graphml><key id="w" for="edge" attr.name="weight"><default>2.5</default></key><graph><edge source="a" target="b"/><edge source="b" target="c"><data key="w">1</data></edge></graph></graphml>"#,
    ] {
        assert_eq!(weights(text, "{}"), [2.5, 1.0], "{text}");
        assert!(weights(text, r#"{"weight": ""}"#).is_empty(), "{text}");
        let written = graphml(&read(text), None).unwrap();
        assert_eq!(weights(&written, "{}"), [2.5, 1.0], "{written}");
    }
    assert_eq!(format_graph(&read(",a,b,c\na,0,2,0\nb,3,0,1\nc,0,1,0\n")), "a>b b>a b>c c>b");
}

#[test]
fn the_column_decides_the_decimal_mark() {
    for (cells, expected) in [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234.0, 0.5]),
        (["1.234", "1.000.000"], [1234.0, 1e6]),
        (["1.234,5", "2.000"], [1234.5, 2000.0]),
        (["1\u{202f}234,5", "1'000"], [1234.5, 1000.0]),
        (["$1,234.50", "50%"], [1234.5, 0.5]),
        (["1,234", "2,500"], [1.234, 2.5]),
    ] {
        assert_eq!(weights(&path(";", &cells), "{}"), expected, "{cells:?}");
    }
    let unsure = path("\t", &["950", "1,234"]);
    assert_rejected(read_with(&unsure, "{}"), "decimal", "line 3: the weight is 1234 if");
    assert_eq!(weights(&unsure, r#"{"decimal": "."}"#), [950.0, 1234.0]);
    assert_eq!(weights(&unsure, r#"{"decimal": ","}"#), [950.0, 1.234]);
    assert_eq!(weights(&path(",", &["2", "1.125"]), "{}"), [2.0, 1.125]);
}

#[test]
fn repeats_add_up_unless_they_are_stray_or_mirrored() {
    let (log, stray) = ("from,to\na,b\na,b\nb,a\na,b\nb,c\nb,c\nc,d\n", "from,to\na,b\na,b\nb,c\n");
    for (text, options, expected) in [
        (log, "{}", &[4.0, 2.0, 1.0][..]),
        (log, r#"{"directed": true}"#, &[3.0, 1.0, 2.0, 1.0]),
        (log, r#"{"weight": ""}"#, &[]),
        (stray, "{}", &[]),
        (stray, r#"{"weight": "(repeats)"}"#, &[2.0, 1.0]),
        ("from,to\na,b\nb,a\nb,c\n", "{}", &[]),
        ("from,to,weight\na,b,7\nb,c,7\nc,d,-2\n", "{}", &[]),
        ("from,to,weight\na,b,3\nb,a,3\nb,c,2\nc,b,5\nc,d,1\nc,d,6\n", "{}", &[3.0, 5.0, 7.0]),
    ] {
        assert_eq!(weights(text, options), expected, "{text} {options}");
    }
}

#[test]
fn times_years_and_row_numbers_are_not_weights() {
    let list = |numbers: [u32; 6]| {
        let pairs = ["a b", "a c", "b c", "b d", "c d", "d e"].iter().zip(numbers);
        String::from_iter(pairs.map(|(pair, number)| format!("{pair} {number}\n")))
    };
    let sizes = [3, 1, 4, 1, 5, 9];
    assert_eq!(weights(&list(sizes), "{}"), sizes.map(|size| size as f32));
    let offsets = [(1990, 1), (20200101, 100), (1_600_000_000, 3600)]
        .map(|(start, step)| sizes.map(|size| start + step * size));
    for numbers in offsets.into_iter().chain([[1, 2, 3, 4, 5, 6], [0, 0, 20, 20, 40, 60]]) {
        let graph = read(&list(numbers));
        assert_eq!((graph.edges.len(), &graph.weights), (6, &None), "{numbers:?}");
        assert_noted(&graph, "looks like");
        assert!(!weights(&list(numbers), r#"{"weight": "Column 3"}"#).is_empty());
    }
}

#[test]
fn parallel_edges_add_up_in_either_orientation() {
    assert_eq!(read_reported("parallel-edges.graphml").graph.weights, Some(vec![9.0, 6.0]));
    for text in [
        "*Vertices 3\n*Edges\n1 2 5\n2 1 4\n2 3 6\n",
        "graph { a--b [weight=4.5]; b--a [weight=4.5]; b--c [weight=6] }",
    ] {
        assert_eq!(weights(text, "{}"), [9.0, 6.0], "{text}");
    }
}

#[test]
fn durations_are_weights_in_seconds() {
    assert_eq!(read_reported("durations.xlsx").graph.weights, Some(vec![300.0, 3000.0, 108_000.0]));
    assert_eq!(weights(&path(",", &["0:05:00", "30:00:00"]), "{}"), [300.0, 108_000.0]);
}

#[test]
fn a_score_is_the_weight_or_is_suggested() {
    let graph = read_reported("string-score-a.txt").graph;
    assert_eq!((graph.ids.len(), graph.edges.len(), graph.directed), (16, 41, false));
    assert_eq!(graph.weights.unwrap()[4..7], [150.0, 261.0, 298.0]);
    let export = "#node1\tnode2\tnode1_id\tnode2_id\tcombined_score\nA\tB\tE1\tE2\t0.5\nB\tC\tE2\tE3\t0.25\n";
    assert_eq!(weights(export, "{}"), [0.5, 0.25]);
    assert_noted(
        &read("from,to,fusion,runs,total_score\na,b,0,3,5\nb,c,0,4,7\n"),
        "“total_score” looks",
    );
    assert_noted(&read("from,to,fusion,runs\na,b,0,3\nb,c,0,4\n"), "“runs” looks");
}
