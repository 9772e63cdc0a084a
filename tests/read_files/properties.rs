use crate::*;
use blocklab::graph::Value;
use blocklab::graph::write::{graphml, table_csv};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus as Generator;
use std::collections::BTreeSet;

/// A graph with awkward ids, in sorted order, in which every node has an edge.
fn random_graph(rng: &mut Generator) -> Graph {
    let pieces =
        ["a", "B", "é", "雪", "7", " ", ",", ";", "\"", "'", "<", "&", "#", "\t", "\n", "{", "|"];
    let token = |rng: &mut Generator| {
        let middle: String =
            (0..rng.random_range(0..4)).map(|_| *pieces.choose(rng).unwrap()).collect();
        format!("n{middle}{}", rng.random_range(0..99))
    };
    let ids: BTreeSet<_> = (0..rng.random_range(8..30)).map(|_| token(rng)).collect();
    let (nodes, directed) = (ids.len() as u32, rng.random());
    let pairs = (0..nodes).flat_map(|i| (0..nodes).map(move |j| [i, j]));
    let edges = pairs
        .filter(|&[i, j]| j == i + 1 || (i < j || directed && i > j) && rng.random_bool(0.15))
        .collect();
    let mut graph = Graph { ids: ids.into_iter().collect(), edges, directed, ..Graph::default() };
    graph
        .attributes
        .insert("size".into(), (0..nodes).map(|_| Value::Number(rng.random())).collect());
    let text = |node| if node % 3 == 1 { Value::Missing } else { Value::Text(token(rng)) };
    graph.attributes.insert("a <\"name\">".into(), (0..nodes).map(text).collect());
    graph
}

#[test]
fn written_graphml_reads_back_the_same() {
    let mut rng = Generator::seed_from_u64(1);
    for _ in 0..200 {
        let graph = random_graph(&mut rng);
        assert_eq!(Graph { notes: Vec::new(), ..read(&graphml(&graph, None).unwrap()) }, graph);
    }
}

#[test]
fn an_edge_list_reads_back_the_same_in_any_row_order() {
    let mut rng = Generator::seed_from_u64(2);
    for _ in 0..300 {
        let graph = random_graph(&mut rng);
        let mut rows = graph.edges.clone();
        rows.shuffle(&mut rng);
        rows.iter_mut().filter(|_| !graph.directed && rng.random()).for_each(|row| row.reverse());
        let rows = rows
            .iter()
            .map(|row| row.map(|node| Value::Text(graph.ids[node as usize].clone())).into());
        let csv = table_csv(&["from", "to"], rows).unwrap();
        let csv = if rng.random() { &csv } else { csv.split_once('\n').unwrap().1 };
        let options = format!(r#"{{"directed": {}}}"#, graph.directed);
        let actual =
            read_with(csv, &options).unwrap_or_else(|error| panic!("{error}\n{csv}")).graph;
        assert_eq!((actual.ids, actual.edges), (graph.ids, graph.edges), "{csv}");
    }
}

fn samples() -> Vec<Vec<u8>> {
    let names = [
        "asymmetric-matrix.csv",
        "na-target.csv",
        "two-mode.csv",
        "named-link-list.txt",
        "workbook.xlsx",
    ];
    let tables =
        ["a b c\nb c\nc\n", "id,team\n1,a\n2,a\n3,b\n", "% bip\n1 1 {'weight': 2}\n2 1 {}\n"];
    names
        .map(fixture)
        .into_iter()
        .chain(
            documents::SAMPLES
                .iter()
                .chain(&[other_formats::DOT, other_formats::DL])
                .chain(&tables)
                .map(|&text| text.into()),
        )
        .collect()
}

#[test]
fn the_values_in_a_report_go_back_in_as_options() {
    for bytes in samples() {
        let import = read_all(&[("pasted", &bytes)], "{}").unwrap();
        let options = import
            .report
            .choices
            .iter()
            .map(|choice| (choice.option.into(), serde_json::json!(choice.value)));
        let options = serde_json::Value::Object(options.collect()).to_string();
        let again = read_all(&[("pasted", &bytes)], &options).unwrap();
        assert_eq!(format_graph(&again.graph), format_graph(&import.graph), "{options}");
        assert_eq!(again.report, import.report);
    }
}

#[test]
fn damaged_input_gives_a_message_or_a_sound_graph() {
    let mut rng = Generator::seed_from_u64(3);
    for sample in samples() {
        let truncated = (0..sample.len().min(600)).map(|end| sample[..end].to_vec());
        let mutated = (0..600).map(|_| {
            let mut bytes = sample.clone();
            for _ in 0..rng.random_range(1..5) {
                let (index, other) =
                    (rng.random_range(0..bytes.len()), *sample.choose(&mut rng).unwrap());
                match rng.random_range(0..3) {
                    0 => bytes[index] = other,
                    1 => bytes.insert(index, *b"\"\n,[]<>#*09-".choose(&mut rng).unwrap()),
                    _ => _ = bytes.remove(index),
                }
            }
            bytes
        });
        for bytes in truncated.chain(mutated) {
            match read_all(&[("damaged", &bytes)], "{}") {
                Err(error) => assert!(error.to_string().starts_with("damaged"), "{error}"),
                Ok(Import { graph, .. }) => {
                    let nodes = graph.ids.len();
                    assert!(graph.edges.is_sorted_by(|a, b| a < b));
                    assert!(
                        graph.edges.iter().all(|&[i, j]| i != j && (i.max(j) as usize) < nodes)
                    );
                    assert!(graph.attributes.values().all(|column| column.len() == nodes));
                }
            }
        }
    }
}
