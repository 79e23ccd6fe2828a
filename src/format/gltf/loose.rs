//! JSON that JavaScript and Python read without noticing, and a typed reader does not.

use serde_json::Value;

/// The parts of a document in which no member may be negative, so that -1 can only stand for "none".
const INDEXED: [&str; 8] = ["accessors", "animations", "bufferViews", "meshes", "nodes", "scene", "scenes", "skins"];

/// Every whole number up to this is exact in an f64.
const LARGEST_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Makes integers of `2.0` and `1e2`, as glTF allows, and drops each member that is null.
pub fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(tidy);
        }
        _ => {
            let is_whole = |number: &f64| number.fract() == 0.0 && number.is_sign_positive() && *number < LARGEST_WHOLE;
            if let Some(whole) = value.as_f64().filter(is_whole) {
                *value = (whole as u64).into();
            }
        }
    }
}

/// Drops each index that is -1, as some exporters write for one that is absent. Returns where they were.
pub fn drop_absent_indices(document: &mut Value) -> Vec<String> {
    let mut places = Vec::new();
    drop_absent(document, "", &mut places);
    places
}

fn drop_absent(value: &mut Value, pointer: &str, places: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| item.is_object()) {
                drop_absent(item, &format!("{pointer}/{index}"), places);
            }
        }
        Value::Object(members) => members.retain(|key, member| {
            if ["extras", "extensions"].contains(&key.as_str())
                || pointer.is_empty() && !INDEXED.contains(&key.as_str())
            {
                return true;
            }
            let (here, is_absent) = (format!("{pointer}/{key}"), member.as_f64() == Some(-1.0));
            drop_absent(member, &here, places);
            places.extend(is_absent.then_some(here));
            !is_absent
        }),
        _ => {}
    }
}
