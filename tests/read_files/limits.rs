//! Small files that would fill the memory, and large ones that must not be taken for them.

use crate::*;

#[test]
fn a_long_default_is_not_copied_without_end() {
    for (domain, item) in
        [("node", r#"<node id="@"/>"#), ("edge", r#"<edge source="a" target="@"/>"#)]
    {
        let items =
            String::from_iter((0..50_000).map(|index| item.replace('@', &index.to_string())));
        let key = format!(
            r#"<key id="k" for="{domain}"><default>{}</default></key>"#,
            "x".repeat(70_000)
        );
        let text = format!("<graphml>{key}<graph>{items}</graph></graphml>");
        assert_rejected(read_with(&text, "{}"), "", "limit of 50000000 bytes of default values");
    }
}

#[test]
fn a_huge_id_is_rejected() {
    let packed = [gzip(b"a,"), gzip(&vec![b'x'; 1_000_000]).repeat(390)].concat();
    assert_rejected(read_all(&[("id.gz", &packed)], "{}"), "", "limit of 20 MB");
    let long = format!("a,b\nb,{}\n", "x".repeat(10_001));
    assert_rejected(read_with(&long, "{}"), "", "limit of 10000 bytes in a node's id");
}

#[test]
fn an_adjacency_list_may_have_a_hub() {
    for prefix in ["", "n"] {
        let hub = String::from_iter((0..=150_000).map(|node| format!("{prefix}{node} ")));
        let rest = String::from_iter((1..=150_000).map(|node| format!("{prefix}{node}\n")));
        assert_eq!(read(&format!("{hub}\n{rest}")).edges.len(), 150_000);
        let last = read_with(&format!("{rest}{hub}\n"), r#"{"format": "adjacency-list"}"#);
        assert_eq!(last.unwrap().report.edges, 150_000);
    }
}
