//! Values and errors between Rust and JavaScript.

use crate::arrays::{Arrays, Vector};
use crate::exception::{Exception, JsResult};
use js_sys::{
    Array, ArrayBuffer, Float32Array, Float64Array, Object, Reflect, Uint8Array, Uint32Array,
};
use serde::Serialize;
use serde::de::{DeserializeOwned, value::MapDeserializer};
use serde_wasm_bindgen::{Deserializer, Serializer};
use std::mem::take;
use wasm_bindgen::prelude::*;

fn get_at_path(root: &JsValue, path: &[String]) -> Result<JsValue, JsValue> {
    path.iter().try_fold(root.clone(), |value, key| Reflect::get(&value, &key.into()))
}

/// For a value without typed arrays.
pub fn to_plain_js(value: &impl Serialize) -> JsResult {
    Ok(value.serialize(&Serializer::json_compatible()).map_err(JsValue::from)?)
}

pub fn to_js(mut value: impl Serialize + Arrays) -> JsResult {
    let arrays = take_arrays(&mut value);
    let root = to_plain_js(&value)?;
    for (path, array) in arrays {
        let (key, parents) = path.split_last().expect("an array is a field");
        Reflect::set(&get_at_path(&root, parents)?, &key.into(), &array)?;
    }
    Ok(root)
}

fn take_arrays(value: &mut dyn Arrays) -> Vec<(Vec<String>, JsValue)> {
    let mut arrays = Vec::new();
    value.visit(&[], &mut |path, vector| {
        let array = match vector {
            Vector::Float32(values) => Float32Array::from(&take(values)[..]).into(),
            Vector::Float64(values) => Float64Array::from(&take(values)[..]).into(),
            Vector::Uint8(values) => Uint8Array::from(&take(values)[..]).into(),
            Vector::Uint32(values) => Uint32Array::from(&take(values)[..]).into(),
            Vector::Pairs(pairs) => Uint32Array::from(take(pairs).as_flattened()).into(),
        };
        arrays.push((path.to_vec(), array));
    });
    arrays
}

/// Null entries count as absent. An error names the invalid entry.
pub fn from_js<T: DeserializeOwned + Arrays>(object: &JsValue) -> JsResult<T> {
    let deserialize = |entries: &[(String, JsValue)]| {
        let entries =
            entries.iter().map(|(key, value)| (key.as_str(), Deserializer::from(value.clone())));
        T::deserialize(MapDeserializer::new(entries))
    };
    let entries = get_entries_without_arrays(object);
    let mut value = deserialize(&entries)
        .map_err(|_| describe_invalid_entry(&entries, &|subset| deserialize(subset).err()))?;
    copy_arrays(&mut value, object);
    Ok(value)
}

fn get_entries_without_arrays(object: &JsValue) -> Vec<(String, JsValue)> {
    let entries =
        Object::entries(object.unchecked_ref::<Object>()).into_iter().map(Array::unchecked_from_js);
    let present = entries.filter(|entry: &Array| !entry.get(1).is_null_or_undefined());
    present
        .map(|entry| (entry.get(0).as_string().unwrap_or_default(), strip_arrays(entry.get(1))))
        .collect()
}

fn strip_arrays(value: JsValue) -> JsValue {
    if ArrayBuffer::is_view(&value) {
        return Array::new().into();
    }
    // A list of ids or attribute values is long, and holds no arrays.
    let list = value.dyn_ref::<Array>();
    if !value.is_object() || list.is_some_and(|list| !list.get(0).is_object()) {
        return value;
    }
    let copy: JsValue = if list.is_some() { Array::new().into() } else { Object::new().into() };
    for (key, entry) in get_entries_without_arrays(&value) {
        drop(Reflect::set(&copy, &key.into(), &entry));
    }
    copy
}

fn copy_arrays(value: &mut dyn Arrays, object: &JsValue) {
    value.visit(&[], &mut |path, vector| {
        let Some(array) = get_at_path(object, path).ok().filter(ArrayBuffer::is_view) else {
            return;
        };
        match vector {
            Vector::Float32(values) => *values = Float32Array::new(&array).to_vec(),
            Vector::Float64(values) => *values = Float64Array::new(&array).to_vec(),
            Vector::Uint8(values) => *values = Uint8Array::new(&array).to_vec(),
            Vector::Uint32(values) => *values = Uint32Array::new(&array).to_vec(),
            Vector::Pairs(pairs) => *pairs = Uint32Array::new(&array).to_vec().as_chunks().0.into(),
        }
    });
}

type Validator<'a> = &'a dyn Fn(&[(String, JsValue)]) -> Option<serde_wasm_bindgen::Error>;

/// Finds the entry that fails to deserialize, and its expected type by probing with a value of each type.
fn describe_invalid_entry(entries: &[(String, JsValue)], find_error: Validator) -> Exception {
    let find_entry_error = |entry: &[_]| Some((entry.first().cloned()?, find_error(entry)?));
    let Some(((name, _), error)) = entries.chunks(1).find_map(find_entry_error) else {
        return JsValue::NULL.into();
    };
    let kinds = [
        (JsValue::TRUE, "true or false"),
        (0.5.into(), "a number"),
        (1.into(), "a whole number, 0 or more"),
        ("".into(), "a string"),
        (Array::of1(&1.into()).into(), "a list of numbers"),
        (Array::of1(&"".into()).into(), "a list of strings"),
        (Array::of1(&Array::of1(&1.into())).into(), "a list of rows of numbers"),
    ];
    let probe = |value: JsValue| find_error(&[(name.clone(), value)]);
    // For a string, serde's error lists the known fields, or the variants of this one.
    let listing = probe("".into()).unwrap_or(error).to_string();
    let expected = listing.rsplit("expected ").next().unwrap_or_default();
    let message = match kinds.into_iter().find(|kind| probe(kind.0.clone()).is_none()) {
        Some((_, kind)) => format!("{name} must be {kind}."),
        None if listing.contains("unknown field") => {
            format!("{name} is not an option here. Use {expected}.")
        }
        None => format!("{name} must be {expected}."),
    };
    Exception::from_setting(&name, &message)
}
