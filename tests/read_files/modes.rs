use crate::*;
use blocklab::graph::write::graphml;

const ASKED: &str = r#"{"twoMode": true}"#;

#[test]
fn two_modes_are_found_written_and_can_be_turned_off() {
    let readers = String::from_utf8(fixture("two-mode.csv")).unwrap();
    for (text, expected) in [
        (&*readers, &[1, 1, 1, 1, 0, 0, 0, 0, 0][..]),
        (",x,y,z\na,1,0,1\nb,0,1,1\n", &[0, 0, 1, 1, 1]),
        ("*Vertices 3 1\n*Edges\n1 2\n3 1\n", &[0, 1, 1]),
        ("% bip unweighted\n1 1\n2 1\n", &[0, 0, 1]),
        (
            "graph [ node [ id 1 bipartite 1 ] node [ id 2 bipartite 0 ] edge [ source 1 target 2 ] ]",
            &[1, 0],
        ),
    ] {
        let Import { graph, report } = read_with(text, "{}").unwrap();
        assert_eq!(graph.modes.as_deref(), Some(expected), "{text}");
        assert!(report.two_mode && report.choices.iter().any(|choice| choice.option == "twoMode"));
        assert_noted(&graph, "Read as two-mode");
        assert_eq!(read(&graphml(&graph, None).unwrap()).modes, graph.modes);
        let off = read_with(text, r#"{"twoMode": false}"#).unwrap();
        assert_eq!((off.graph.modes, off.report.two_mode), (None, false));
    }
}

#[test]
fn two_colours_are_two_modes_only_on_request() {
    let star = String::from_iter((1..=20).map(|leaf| format!("0,{leaf}\n")));
    for (text, sides) in [
        (&*star, [vec![0], vec![1; 20]].concat()),
        ("from,to\na,b\nb,c\nc,d\nd,a\n", vec![0, 1, 0, 1]),
        ("from,to\nc,a\nc,b\nd,a\nd,b\n", vec![1, 1, 0, 0]),
    ] {
        assert_eq!(read(text).modes, None, "{text}");
        assert_eq!(read_with(text, ASKED).unwrap().graph.modes, Some(sides), "{text}");
    }
}

#[test]
fn an_edge_within_a_mode_is_named() {
    let pajek = "*Vertices 3 1\n*Edges\n1 2\n2 3\n";
    assert_eq!(read(pajek).modes, None);
    assert_noted(&read(pajek), "“2” and “3” lies within a side");
    assert_rejected(read_with(pajek, ASKED), "twoMode", "“2” and “3”");
    assert_rejected(read_with("from,to\na,b\nb,c\nc,d\nd,b\n", ASKED), "twoMode", "“c” and “d”");
}
