//! Writes what JavaScript needs to know of the core into `www/src/generated`. `npm run build` runs
//! this with `BLOCKLAB_GENERATE` set, and without it the test fails on a stale file.

use crate::arrays::{FIELDS, to_camel_case};
use blocklab::graph::read::*;
use blocklab::graph::{Features, Value};
use blocklab::{analysis::*, report::Export, *};
use serde_json::json;
use ts_rs::{Config, TS};

/// Types that callers write, whose fields may be left out.
const INPUTS: [&str; 3] = ["Settings", "Design", "ReadOptions"];

fn declare_type<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    let (name, mut text) = (T::name(&config), T::decl(&config));
    // A result also has the fields that are flattened into it.
    let is_owner =
        |(owner, _): &&(&str, _)| *owner == name || (*owner, &*name) == ("Fitted", "Fit");
    for field in FIELDS
        .iter()
        .filter(is_owner)
        .flat_map(|(_, fields)| *fields)
        .map(|field| to_camel_case(field))
    {
        let integer_fields = [
            "labels",
            "offsets",
            "columns",
            "parents",
            "nodes",
            "order",
            "misplaced",
            "unconvergedNodes",
        ];
        let array = if integer_fields.contains(&&*field) {
            "Uint32"
        } else if field == "modes" {
            "Uint8"
        } else if name == "Trace" {
            "Float64"
        } else {
            "Float32"
        };
        text = text
            .replace(&format!("\n{field}: Array<number>"), &format!("\n{field}: {array}Array"))
            .replace(&format!("\n{field}?: Array<number>"), &format!("\n{field}?: {array}Array"))
            .replace(
                &format!("\n{field}: Array<[number, number]>"),
                &format!("\n{field}: Uint32Array"),
            );
    }
    if INPUTS.contains(&&*name) {
        text = text.replacen("= {", "= Given<{", 1).replace("};", "}>;");
    }
    format!("{}export {text}\n\n", T::docs().unwrap_or_default())
}

macro_rules! declarations {
    ($($type:ty)*) => { [$(declare_type::<$type>()),*].concat() };
}

fn generate_types() -> String {
    let given = "type Given<T> = { [Key in keyof T]?: NonNullable<T[Key]> };\n\n";
    given.to_owned()
        + &declarations! {
            Value Features Graph Structure Design Planted ReadOptions Report Choice Alternative ChoiceValue
            ModelKind Criterion Recipe InitMethod Variant Weights Settings Description Capabilities Phase Status Change
            Fitted Fit Trace Propagation Selection Scores Verdict Level Convergence HeldOut Prediction
            MissingLinks Grid Arrangement Recovery Score Export GroupSummary GroupProfile Trait Links Role
        }
}

fn generate_tables() -> String {
    let name = |kind| json!(kind).as_str().unwrap().to_owned();
    let models = ModelKind::ALL.iter().map(|kind| (name(kind), json!(kind.description())));
    let limits = json!({
        "nodes": limits::NODES, "edges": limits::EDGES, "groups": limits::GROUPS,
        "searchedGroups": limits::SEARCHED_GROUPS, "layers": limits::LAYERS, "chains": limits::CHAINS,
        "iterations": limits::ITERATIONS, "fileBytes": limits::FILE_BYTES,
    });
    format!(
        "/** @type {{Record<import(\"./types.js\").ModelKind, import(\"./types.js\").Description>}} */\n\
         export const MODELS = {:#};\nexport const LIMITS = {limits};\n\
         export const UNLABELLED = {UNLABELLED};\n",
        json!(serde_json::Map::from_iter(models)),
    )
}

#[test]
fn generated_files_are_fresh() {
    for (name, content) in [("types.d.ts", generate_types()), ("tables.js", generate_tables())] {
        let path = format!("{}/../../www/src/generated/{name}", env!("CARGO_MANIFEST_DIR"));
        let content =
            format!("// Written by bindings/wasm/src/typescript.rs. Do not edit.\n\n{content}");
        if std::env::var_os("BLOCKLAB_GENERATE").is_some() {
            std::fs::write(&path, &content).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == content,
            "{name} is stale. Run `npm run build`."
        );
    }
}
