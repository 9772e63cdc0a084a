use crate::*;
use blocklab::graph::Value::{Missing, Number, Text};
use blocklab::graph::write::{block_matrix_csv, graphml, group_letter, memberships_csv, table_csv};
use blocklab::report::{Export, ExportOptions};
use blocklab::{Fit, ModelKind, Settings};

#[test]
fn groups_are_lettered_like_spreadsheet_columns() {
    assert_eq!([0, 25, 26, 27, 701, 702].map(group_letter), ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
}

#[test]
fn memberships_and_blocks_are_written_by_letter() {
    let graph = read("from,to\n-5,\"Lee, Ann\"\n");
    let extra = [("spread".into(), vec![0.3, f32::NAN])];
    assert_eq!(
        memberships_csv(&graph, &[0.1, 0.9, 0.5, 0.5], 2, &extra).unwrap(),
        "id,group,A,B,spread\n-5,B,0.1,0.9,0.3\n\"Lee, Ann\",A,0.5,0.5,\n"
    );
    assert_eq!(
        block_matrix_csv(&[0.3, 0.01, 0.02, 1.0], 2).unwrap(),
        "group,A,B\nA,0.3,0.01\nB,0.02,1\n"
    );
    assert!(
        memberships_csv(&graph, &[1.0], 2, &[]).unwrap_err().to_string().contains("2 rows of 2")
    );

    let written = read(&graphml(&graph, Some((&[0.1, 0.9, 0.5, 0.5], 2))).unwrap());
    assert_eq!(written.attributes["likeliest_group"], [Text("B".into()), Text("A".into())]);
    assert_eq!(written.attributes["membership_B"], [Number(0.9), Number(0.5)]);
    assert_eq!(read(&graphml(&written, Some((&[1.0, 1.0], 1))).unwrap()).attributes.len(), 2);
}

#[test]
fn formulas_stay_text() {
    let rows =
        ["=1+1", "@a", "-5", "007", "'=1", "-a", "é"].map(|text| vec![Text(text.into()), Missing]);
    assert_eq!(
        table_csv(&["+x", "y"], rows).unwrap(),
        "\u{feff}'+x,y\n'=1+1,\n'@a,\n-5,\n007,\n''=1,\n'-a,\né,\n"
    );
}

#[test]
fn no_separator_uncovers_a_formula() {
    let hostile = ["a;=1+1;", "a\t+b", "a\n@b", "a\r\n -b", "a;\"=1\"", "\"=1", "a; b", "-5\n"];
    let csv = table_csv(&["x", "y"], hostile.map(|text| vec![Text(text.into()); 2])).unwrap();
    assert!(csv.starts_with("x,y\n\"a;'=1+1;\",\"a;'=1+1;\"\n"), "{csv}");
    assert!(csv.contains("\"a; b\",\"a; b\"\n"), "{csv}");
    for cell in csv.split([',', ';', '\t', '\n', '\r']) {
        assert!(!cell.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']), "{cell}");
    }
}

#[test]
fn graphml_rejects_nodes_that_would_merge() {
    let graph = Graph { ids: vec!["a".into(); 2], edges: vec![[0, 1]], ..Graph::default() };
    std::assert_matches!(graphml(&graph, None), Err(Error::Setting { name: "ids", .. }));
}

/// Two triangles, joined by an edge, in two groups.
fn triangles() -> (Graph, Fit) {
    let graph = read("from,to\na,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d\n");
    let (model, groups, seed) = (ModelKind::Sbm, Some(2), Some(1));
    let fit = blocklab::fit(&graph, &Settings { model, groups, seed, ..Settings::default() });
    (graph, fit.unwrap())
}

fn named(names: [&str; 2]) -> ExportOptions {
    ExportOptions { group_names: names.map(String::from).into(), ..ExportOptions::default() }
}

#[test]
fn named_groups_keep_distinct_headings() {
    let (graph, fit) = triangles();
    for (names, header) in [
        ([" Left ", " "], "id,group,Left,B"),
        (["x", "x"], "id,group,x (A),x (B)"),
        (["B", ""], "id,group,B (A),B"),
        (["id", "id (A)"], "id,group,id (A),id (A) (B)"),
        (["x", "x_lower"], "id,group,x,x_lower (B)"),
        (["=1", "a,b"], "id,group,'=1,\"a,b\""),
    ] {
        let csv = Export::Memberships.write(&graph, &fit, Some(&named(names))).unwrap();
        assert_eq!(csv.lines().next(), Some(header));
    }
}

#[test]
fn graphml_replaces_an_earlier_fit_but_none_of_the_users_columns() {
    let (mut graph, mut fit) = triangles();
    fit.fitted.labels = vec![0, 0, 0, 1, 1, 1];
    graph.attributes.insert("membership_fee".into(), vec![Number(5.0); 6]);
    for (names, added) in [
        (["<&>", "1990"], ["membership_<&>", "membership_1990"]),
        (["fee", ""], ["membership_fee_", "membership_B"]),
        (["fee", ""], ["membership_fee_", "membership_B"]),
        (["", ""], ["membership_A", "membership_B"]),
    ] {
        graph = read(&Export::Graphml.write(&graph, &fit, Some(&named(names))).unwrap());
        let columns = Vec::from_iter(graph.attributes.keys());
        assert_eq!(columns, [["membership_fee", "likeliest_group"], added].concat());
        assert_eq!(graph.attributes["membership_fee"][0], Number(5.0));
    }
}

#[test]
fn the_methods_give_what_the_edits_came_to() {
    let (graph, fit) = triangles();
    let methods = |edits: &[[u32; 2]]| {
        let options = ExportOptions { edits: edits.into(), ..ExportOptions::default() };
        Export::Methods.write(&graph, &fit, Some(&options)).unwrap()
    };
    let text = methods(&[[3, 2], [0, 5], [1, 4], [0, 3], [4, 1]]);
    assert!(text.contains("we added 1 edge (c – d) and removed 2 edges (a – f; a – d)."), "{text}");
    assert!(!methods(&[[0, 5], [5, 0]]).contains("by hand"));
}

#[test]
fn the_methods_paragraph_describes_the_resolved_prior() {
    use blocklab::{Design, Recipe, Settings, fit, generate};
    for (recipe, features) in [(Recipe::Tuned, 0), (Recipe::Tuned, 8), (Recipe::Paper, 8)] {
        let design =
            Design { nodes: 60, groups: Some(2), features, seed: Some(1), ..Design::default() };
        let graph = generate(&design).unwrap().0;
        let (groups, iterations, chains) = (Some(2), Some(6), Some(1));
        let settings =
            Settings { recipe, groups, iterations, chains, seed: Some(1), ..Settings::default() };
        let text = Export::Methods.write(&graph, &fit(&graph, &settings).unwrap(), None).unwrap();
        let is_tuned = recipe == Recipe::Tuned;
        assert_eq!(text.contains("mean and width were learned"), is_tuned, "{text}");
        assert_eq!(text.contains("depended on its features"), is_tuned && features > 0, "{text}");
        assert_eq!(text.contains("weight 1/N"), !is_tuned, "{text}");
    }
}
