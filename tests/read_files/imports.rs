//! The reader's modules have no import cycle.
//!
//! Siblings are compared at every depth, and a directory counts as one module. A child may use the
//! items that its parent defines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Source text by module path, such as `crate::graph::read::table`.
type Sources = BTreeMap<String, String>;

fn collect_sources(directory: &Path, module: &str, sources: &mut Sources) {
    for entry in std::fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = format!("{module}::{name}");
        if path.is_dir() {
            collect_sources(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            sources.insert(if name == "mod" { module.into() } else { child }, text);
        }
    }
}

/// Every path with `::` outside comment lines, with the braces of `use` trees expanded.
fn list_paths(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let (mut paths, mut prefixes, mut segment) = (Vec::new(), Vec::new(), String::new());
    for character in code.flat_map(|line| line.chars().chain([' '])) {
        if character.is_alphanumeric() || "_:*".contains(character) {
            segment.push(character);
        } else if character == '{' && segment.ends_with("::") {
            prefixes.push(std::mem::take(&mut segment));
        } else {
            let path = prefixes.concat() + &std::mem::take(&mut segment);
            if path.contains("::") && !path.ends_with(':') {
                paths.push(path.replace("::self", ""));
            }
            if character == '}' {
                prefixes.pop();
            }
        }
    }
    paths
}

/// The absolute form of `path` as written in `module`, following a parent's imports and re-exports.
fn resolve_path(module: &str, path: &str, sources: &Sources) -> String {
    if path.starts_with("crate::") {
        let (owner, name) = path.rsplit_once("::").unwrap();
        assert!(name != "*" || !sources.contains_key(owner), "{module} hides imports in {path}");
        let owner_paths = sources.get(owner).map(|source| list_paths(source)).unwrap_or_default();
        let import = owner_paths.iter().find(|import| import.ends_with(&format!("::{name}")));
        return match import.filter(|_| module.starts_with(&format!("{owner}::"))) {
            Some(import) if !sources.contains_key(path) => resolve_path(owner, import, sources),
            _ => path.into(),
        };
    }
    let (mut base, mut rest) = (module, path);
    while let Some(remainder) = rest.strip_prefix("super::") {
        (base, rest) = (base.rsplit_once("::").unwrap().0, remainder);
    }
    resolve_path(module, &format!("{base}::{rest}"), sources)
}

/// The imports, as "a -> b", that lie on a cycle or on a path between two cycles.
fn find_cyclic_imports(sources: &Sources) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for (module, source) in sources {
        for path in list_paths(source) {
            let target = resolve_path(module, &path, sources);
            let [from, to] = [module, &target].map(|path| Vec::from_iter(path.split("::")));
            if let Some(depth) = from.iter().zip(&to).position(|(a, b)| a != b) {
                imports.insert([from, to].map(|segments| segments[..=depth].join("::")));
            }
        }
    }
    for _ in sources {
        let remaining = imports.clone();
        imports.retain(|[from, to]| {
            remaining.iter().any(|other| other[0] == *to)
                && remaining.iter().any(|other| other[1] == *from)
        });
    }
    imports.iter().map(|import| import.join(" -> ")).collect()
}

#[test]
fn the_reader_has_no_import_cycle() {
    let (directory, mut sources) = (Path::new(env!("CARGO_MANIFEST_DIR")), Sources::new());
    collect_sources(&directory.join("src/graph/read"), "crate::graph::read", &mut sources);
    assert!(sources.contains_key("crate::graph::read::table::guess"));
    assert_eq!(find_cyclic_imports(&sources), [""; 0]);
}

#[test]
fn a_cycle_is_detected_through_each_form_of_import() {
    for (source, is_cyclic) in [
        ("use super::super::a::A;", true),
        ("use crate::read::{\n    c::{self, C},\n    a::A,\n};", true),
        ("fn f() { crate::read::a::g() }", true),
        ("use crate::read::A;", true),
        ("// use crate::read::a::A;\nuse crate::read::{Own, c::C};", false),
    ] {
        let modules = [
            ("crate::read", "pub use a::A; pub struct Own;"),
            ("crate::read::a", "use super::b::B;"),
            ("crate::read::b", ""),
            ("crate::read::b::child", source),
        ];
        let sources = modules.map(|(module, source)| (module.into(), source.into())).into();
        assert_eq!(find_cyclic_imports(&sources).len(), if is_cyclic { 2 } else { 0 }, "{source}");
    }
}
