//! What a generator made, as if a case had written it.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::yaml::{Kind, Node};

/// The value as a tree whose mistakes point at `at`.
pub fn node_of(value: &Value, at: &Node) -> Node {
    match value {
        Value::Object(entries) => {
            // Sorted here, because any crate in a user's build can change the order of serde_json's maps.
            let sorted: BTreeMap<_, _> = entries.iter().collect();
            at.with_entries(sorted.into_iter().map(|(key, value)| (at.with_text(key), node_of(value, at))))
        }
        Value::Array(items) => at.with(Kind::List(items.iter().map(|item| node_of(item, at)).collect())),
        Value::String(text) => at.with_text(text),
        other => at.with_text(&other.to_string()),
    }
}
