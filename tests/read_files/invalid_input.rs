//! Files that would give a nonsense network if they were read as they stand.

use crate::*;

#[test]
fn a_server_message_is_rejected() {
    for text in [
        "404: Not Found",
        "403 Forbidden\n",
        "410 Gone",
        "error code: 1020",
        "Invalid username or password.",
        "version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 12345\n",
    ] {
        assert_rejected(read_with(text, "{}"), "", "instead of a network");
        let files = [("edges", &b"from,to\na,b\n"[..]), ("nodes", text.as_bytes())];
        assert_rejected(read_all(&files, "{}"), "", "nodes holds a message");
    }
    for text in
        ["<!DOCTYPE html>\n<title>404</title>", "<center><h1>502 Bad Gateway</h1></center>\n"]
    {
        assert_rejected(read_with(text, "{}"), "format", "web page");
    }
    assert_graphs(&[
        ("404 500\n", "404-500"),
        ("timeout,retry\nretry,done\n", "done-retry retry-timeout"),
    ]);
}

#[test]
fn stray_quotation_marks_are_rejected_or_warned_of() {
    assert_rejected(
        read_fixtures("reports", "stray-quotes.csv", "{}"),
        "",
        "line 3: a quotation mark",
    );
    for text in ["a,b\n\"b,c\n\"c,d\nd,e\n", "from,to\r\na,\"b\r\nb,c\r\nc,d\"\r\nd,e\r\n"] {
        assert_rejected(read_with(text, "{}"), "", "line 2: a quotation mark");
    }
    let doubtful = read_with("from,to,note\na,b,\"x\nb,c,y\"\nd,e,z\n", "{}").unwrap();
    assert_warned(&doubtful, "rows between them (line 2)");
    let valid = read_with("from,to,note\na,b,\"x, y\nz\"\nb,c,z\n", "{}").unwrap().report;
    assert_eq!((valid.edges, valid.warnings.len()), (2, 0));
}
