//! A top-level module imports only the modules before it in the pipeline.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The modules that any layer may import.
const SHARED_MODULES: [&str; 2] = ["error", "limits"];
const LAYERS: [&str; 13] = [
    "math",
    "graph",
    "settings",
    "preprocess",
    "blockmodel",
    "step",
    "search",
    "model",
    "diagnostics",
    "analysis",
    "result",
    "report",
    "fit",
];

fn list_source_files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| list_source_files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The first segment of each path in the use tree at the start of `text`: `a` and `c` in
/// `{a::{b, d}, c}`.
fn parse_first_segments(text: &str) -> Vec<&str> {
    let Some(group) = text.strip_prefix('{') else {
        let is_delimiter = |c: char| !c.is_alphanumeric() && !"_*".contains(c);
        return Vec::from_iter(text.split(is_delimiter).next().filter(|name| !name.is_empty()));
    };
    let (mut segments, mut depth) = (parse_first_segments(group.trim_start()), 0);
    for (index, character) in group.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => {
                segments.extend(parse_first_segments(group[index + 1..].trim_start()))
            }
            _ => {}
        }
    }
    segments
}

/// The names that `source` takes from the crate root, outside comments. `depth` is the number of
/// `super::` segments that lead from its module to the root.
fn find_root_imports(source: &str, depth: usize) -> Vec<String> {
    let code = Vec::from_iter(source.lines().filter(|line| !line.trim_start().starts_with("//")))
        .join("\n");
    let prefixes = ["crate::".to_owned(), format!("\nuse {}", "super::".repeat(depth))];
    let paths = prefixes.iter().flat_map(|prefix| code.split(prefix).skip(1));
    paths.flat_map(parse_first_segments).map(str::to_owned).collect()
}

#[test]
fn modules_import_only_earlier_layers() {
    let source_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root_source = std::fs::read_to_string(source_directory.join("lib.rs")).unwrap();
    let mut defining_modules = HashMap::new();
    for export in root_source.split("\npub use ").skip(1) {
        let (module, names) = export.split_once("::").unwrap();
        defining_modules.extend(parse_first_segments(names).into_iter().map(|name| (name, module)));
    }

    let mut violations = Vec::new();
    for file in list_source_files(source_directory.clone()) {
        let path = file.strip_prefix(&source_directory).unwrap().with_extension("");
        let layer = path.iter().next().unwrap().to_str().unwrap();
        if layer == "lib" || SHARED_MODULES.contains(&layer) {
            continue;
        }
        let layer_index = LAYERS.iter().position(|&name| name == layer);
        let allowed = &LAYERS[..=layer_index.unwrap_or_else(|| panic!("Add {layer} to LAYERS."))];
        let depth = path.iter().count() - usize::from(path.ends_with("mod"));
        for name in find_root_imports(&std::fs::read_to_string(&file).unwrap(), depth) {
            let module = defining_modules.get(&*name).copied().unwrap_or(&name);
            if !allowed.contains(&module) && !SHARED_MODULES.contains(&module) {
                violations.push(format!("{} imports {name} from {module}", path.display()));
            }
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn root_imports_are_found_in_every_form() {
    let source = "// crate::comment\nuse crate::{a::{b, c}, D,\n};\nuse super::super::*;\nuse super::sibling;\nfn f() { crate::e::g() }";
    assert_eq!(find_root_imports(source, 2), ["a", "D", "e", "*"]);
}
