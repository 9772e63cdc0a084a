use crate::*;
use blocklab::graph::read::ReadOptions;

#[test]
fn an_edge_list_reads_the_same_however_it_was_saved() {
    let texts = [
        "ash,elm\nelm,oak\noak,ash",
        "\u{feff}Source,Target\r\nash,elm\r\nelm,oak\r\noak,ash\r\n",
        "FROM;TO;Weight\rash;elm;0,5\relm;oak;1\roak;ash;2,25\r",
        "sep=;\nfrom;to\nash;elm\n;\n\nelm;oak\noak;ash\n",
        "Trees, as seen in May\n\n,,\n,from,to\n,ash,elm\n,elm,oak\n,oak,ash\n",
        "Three trees in a ring\nash elm\nelm oak\noak ash\n",
        "Ring\n\ntree,neighbour\nash,elm\nelm,oak\noak,ash\n",
        "ash \t elm\n  elm    oak\noak\t\tash # closes the ring\n",
        "ash elm 0,5\nelm oak 1,5\noak ash 2,5\n",
        "ash, \"elm\"\n\" elm \", oak\noak ,ash,\n",
        "ash|elm\nelm|oak\noak|ash\n",
        "ash -> elm\nelm -> oak\noak -> ash\n",
        "ash pp elm\nash pd oak\nelm pp oak\n",
        "ash elm {}\nelm oak {'weight': 2, 'kind': 'a b'}\noak ash {'kind': 'c', 'age': 3}\n",
        "ash elm 2\nelm oak\noak ash 1\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"ash\",\"elm\"\n\"2\",\"elm\",\"oak\"\n\"3\",\"oak\",\"ash\"\n",
        "\"from\" \"to\"\n\"1\" \"ash\" \"elm\"\n\"2\" \"elm\" \"oak\"\n\"3\" \"oak\" \"ash\"\n",
        "0,1\nash,elm\nelm,oak\noak,ash\n",
        "0,ash,elm\n1,elm,oak\n2,oak,ash\n",
        "#,one,other\n1,ash,elm\n2,elm,oak\n3,oak,ash\n",
        "date,sum,payer,payee\n2020-01-01,5,ash,elm\n2020-01-02,5,elm,oak\n2020-01-02,7,oak,ash\n",
        "kind,target_id,source_id\nx,ash,elm\nx,elm,oak\ny,oak,ash\n",
        "# a \"comment, unclosed\n# weight from to\n3 ash elm\n2 elm oak\n% another\n1 oak ash\n",
        "```csv\nash,elm\nelm,oak\noak,ash\n```\n",
        "from,to,weight\nash,elm,1\nelm,oak,1\noak,ash,1\nTotal,,3\n",
        "id,one,other,name\n1,ash,elm,x\n2,elm,oak,y\n3,oak,ash,z\n",
        "from,to\nash,elm\nfrom,to\nelm,oak\noak,ash\n",
        "from,to,remark\nash,elm,\"two\nlines\"\nelm,oak\noak,ash,\n",
    ];
    assert_graphs(&texts.map(|text| (text, "ash-elm ash-oak elm-oak")));
}

#[test]
fn ids_are_kept_as_written_and_numbers_sort_by_value() {
    assert_eq!(read("10 9\n9 -5\n007 7\n7 1e3\n").ids, ["-5", "007", "7", "9", "10", "1e3"]);
    assert_graphs(&[
        ("<img src=x onerror=alert(1)>,=1+1\n=1+1,é\n", "<img src=x onerror=alert(1)>-=1+1 =1+1-é"),
        ("Lee, Ann;Ray, Bo\nRay, Bo;Wu, Cy\n", "Lee, Ann-Ray, Bo Ray, Bo-Wu, Cy"),
        ("#rust,#wasm\n#wasm,#web\n", "#rust-#wasm #wasm-#web"),
        ("from,to\n#1 fan,Bo\nBo,Nan\n", "#1 fan-Bo Bo-Nan"),
        ("1 2 3\n2 3 1\n3 1 2\n", "1-2 1-3 2-3"),
        ("a,b\nc,d\nd,e\ne,c\n", "a-b c-d c-e d-e"),
        ("one,other\n1,2\n2,3\n", "1-2 2-3"),
        (",0,1\n0,5,6\n1,6,7\n2,7,5\n", "5-6 5-7 6-7"),
        ("4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "1-2 1-3 1-4 2-3 3-4"),
        ("Ann,Bo\n", "Ann-Bo"),
    ]);
    assert_noted(&read("from,to\n1,2.0\n2,3.0\n"), "(“2.0”)");
}

#[test]
fn what_is_dropped_or_merged_is_noted() {
    let graph = read("from,to,weight\na,b,2\na,b,1\nb,a,1\nc,c,1\nb,d,0.0\ne,NA,1\nb,f,-1\nb,g,\n");
    assert_eq!(format_graph(&graph), "a-b b-g c d e f");
    for part in [
        "1 repeated edge.",
        "1 pair listed in both directions",
        "1 self-loop",
        "weight 0 (line 6)",
        "NA target, keeping the other node (line 7)",
        "negative weight",
        "weight is missing",
        "5 components",
        "4 isolated nodes",
        "states no direction",
    ] {
        assert_noted(&graph, part);
    }
}

#[test]
fn a_weight_is_read_by_its_value() {
    for (weights, expected) in [
        (&["1", "1.0", "1,0", "+1", "1e0", "10e-1", "0.1e1", "100%", "TRUE"][..], None),
        (
            &["1e10", "1E-10", "1e999", "10", "0,5", "1,000,000", "1.234,5", "5 %"],
            Some("is weighted"),
        ),
        (&["0", "-0.0", "0,00", "0e10", "0%", "no"], Some("weight 0")),
        (&["-1", "−2,5", "-1e10"], Some("negative")),
        (&["inf", "Nan", "1e", "1-2", "."], Some("not a number")),
    ] {
        for weight in weights {
            let graph = read(&format!("from;to;weight\na;b;1\nb;c;{weight}\n"));
            let is_noted = |part: &&str| graph.notes.iter().any(|note| note.contains(part));
            let noted =
                ["is weighted", "weight 0", "negative", "not a number"].into_iter().find(is_noted);
            assert_eq!(noted, expected, "{weight}");
        }
    }
}

#[test]
fn direction_comes_from_the_file() {
    assert_graphs(&[
        ("Source,Target,Type\nb,a,Directed\nb,c,Undirected\n", "b>a b>c c>b"),
        ("# Directed graph\n# FromNodeId\tToNodeId\n2\t1\n1\t3\n", "1>3 2>1"),
        ("% asym unweighted\n2 1\n1 3\n", "1>3 2>1"),
        ("DIRECTED\tcites\nNO_FEATURES\n7\tp:2\t|\tp:1\n8\tp:3\t|\tp:2\n", "p:2>p:1 p:3>p:2"),
        ("% bip unweighted\n1 1\n2 1\n", "Column 1: 1-Column 2: 1 Column 1: 2-Column 2: 1"),
    ]);
    let cites = read_all(&[("papers.cites", b"1\t2\n1\t3\n")], "{}").unwrap();
    assert_eq!(format_graph(&cites.graph), "2>1 3>1");
}

#[test]
fn guesses_can_be_overridden() {
    let text = "a,b,c\nx,y,0\ny,NA,1\ny,x,1\n";
    for (options, expected) in [
        (r#"{"header": true}"#, "x-y"),
        (r#"{"header": false, "weight": ""}"#, "a-b x-y"),
        (r#"{"header": true, "source": "b", "weight": "c", "directed": true}"#, "x>y"),
        (r#"{"header": true, "keepNa": true}"#, "NA-y x-y"),
        (r#"{"header": true, "target": "c"}"#, "0-x 1-y"),
    ] {
        assert_eq!(format_graph(&read_with(text, options).unwrap().graph), expected, "{options}");
    }
}

#[test]
fn the_report_describes_the_graph() {
    let import = read_all(&[("two-mode.csv", &fixture("two-mode.csv"))], "{}").unwrap();
    let report = &import.report;
    assert_eq!((report.nodes, report.edges, report.components, report.two_mode), (9, 10, 1, true));
    assert_eq!(report.preview[..2], [["reader", "book"], ["reader1", "bookA"]]);
    let source = report.choices.iter().find(|choice| choice.option == "source").unwrap();
    assert_eq!(
        serde_json::to_string(source).unwrap(),
        r#"{"option":"source","label":"From column","value":"reader","alternatives":[{"value":"reader","label":"reader"},{"value":"book","label":"book"}]}"#
    );
    assert_noted(&import.graph, "bipartite");
}

#[test]
fn a_doubtful_table_is_rejected_with_its_line() {
    assert_rejected(
        read_with("from,to\na,b\nLee, Ann,b\n", "{}"),
        "",
        "line 3: the row has 3 cells",
    );
    assert_rejected(
        read_with("from,to\na,b\n\"c,d\ne,f\ng,h\n", "{}"),
        "",
        "line 3: a quotation mark",
    );
    assert_rejected(read_with("from,to\na,b\n\"c,d\n", "{}"), "", "line 3: a quotation mark");
    assert_rejected(read_with("Ann Bo\nAnn Cy Lee\nBo Di\n", "{}"), "format", "line 2");
    assert_rejected(read_with("a/b\nb/c\n", "{}"), "separator", "one column");
    assert_rejected(read_with("from,to\na,b\n", r#"{"source": "x"}"#), "source", "“from”, “to”");
    assert_rejected(read_with("nodedef>name\na\n", "{}"), "format", "GDF");
    assert_rejected(read_with(" \n\n", "{}"), "", "no nodes or edges");
    assert_rejected(read_with(&"a,".repeat(200_000), "{}"), "", "limit of 100000 columns");
}

#[test]
fn both_builds_read_plain_edge_lists() {
    for name in ["excel-bom.csv", "one-based.tsv", "same-edge-id.csv", "na-target.csv"] {
        assert!(read_all(&[(name, &fixture(name))], "{}").unwrap().report.edges >= 3);
    }
    assert_eq!(format_graph(&read("a b 1\na c 2\nb c 0\nc d 1\nd a 1\n")), "a-b a-c a-d c-d");
    assert_rejected(read_with("from,to\na,b,c\n", "{}"), "", "line 2");
}

#[test]
fn progress_rises_to_one() {
    let text: String = (0..5000).map(|node| format!("{node},{}\n", node + 1)).collect();
    let (file, mut shares) = (InputFile { name: "path.csv", bytes: text.as_bytes() }, Vec::new());
    read_graph(&[file], &ReadOptions::default(), &mut |share| shares.push(share)).unwrap();
    assert!(shares.is_sorted() && (50..=100).contains(&shares.len()), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
}

#[test]
fn remarks_are_not_nodes() {
    let clean = read("from,to\na,b\nb,c\n");
    for text in [
        "| from | to |\n|---|:--|\n| a | b |\n| b | c |\n",
        "from,to\n(name),(name)\na,b\nb,c\n",
        "from,to,weight\nperson,person,hours\na,b,1\nb,c,2\n",
        "from,to\na,b\nb,c\n\nSource: a survey\n",
    ] {
        let graph = read(text);
        assert_eq!((&graph.ids, &graph.edges), (&clean.ids, &clean.edges), "{text}");
        assert_noted(&graph, "remarks");
    }
    assert_eq!(read("from,to,weight\na,b,high\nb,c,2\nc,d,1\n").edges.len(), 3);
}

#[test]
fn a_blank_before_a_quoted_name_does_not_split_it() {
    let graph = read("\"Oak, red\", \"Elm, wych\"\n\"Elm, wych\",  \"Ash, \"\"white\"\"\"\n");
    assert_eq!(graph.ids, ["Ash, \"white\"", "Elm, wych", "Oak, red"]);
}

#[test]
fn other_interpretations_are_pointed_out() {
    assert_noted(&read("20 1 2\n40 1 3\n60 2 3\n"), "Ignored the other columns: “Column 1”");
    assert_noted(&read("from,to,scenes\na,b,0\nb,c,2\n"), "rows with 0 in it are dropped");
    for tuples in ["(1, 2)\n(2, 3)\n", "[(1, 2), (2, 3)]"] {
        assert!(read_with(tuples, "{}").unwrap_err().to_string().contains("brackets"));
    }
}
