//! A Spine document as JSON, for another runtime.
//!
//! A case's YAML has no types, so that a bone may be called `7`. Each value takes the type that Spine's grammar
//! gives it.

use super::fields::Fields;
use super::vocabulary::{DOCUMENT, Form};
use crate::base::text::quoted;
use crate::base::yaml::{Kind, Node};

/// Keys keep their order, which matters to a runtime.
pub fn write(document: &Node) -> String {
    value(document, DOCUMENT)
}

fn value(node: &Node, form: Form) -> String {
    match (&node.kind, form.of(node)) {
        (Kind::Null, _) => "null".to_owned(),
        (Kind::Scalar(text), Form::Text) => quoted(text),
        (Kind::Scalar(text), Form::Unknown) if is_in_quotes(node) => quoted(text),
        (Kind::Scalar(text), _) if text.parse::<bool>().is_ok() => text.to_string(),
        (Kind::Scalar(text), _) => node.as_number().map_or_else(|_| quoted(text), |number| format!("{number:?}")),
        (Kind::List(items), Form::List(&form)) | (Kind::List(items), form) => {
            format!("[{}]", items.iter().map(|item| value(item, form)).collect::<Vec<_>>().join(","))
        }
        (Kind::Map(entries), form) => {
            let entries = entries.iter().filter(|(_, node)| !node.is_null()).map(|(key, node)| {
                let key = key.as_text().unwrap_or_default();
                format!("{}:{}", quoted(key), value(node, form.under(key)))
            });
            format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
        }
    }
}

/// What another tool added to an export keeps the type that it has there.
fn is_in_quotes(node: &Node) -> bool {
    node.origin.text()[node.origin.span()].starts_with('"')
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::base::yaml;

    #[test]
    fn each_value_has_the_type_of_its_place_and_not_of_its_looks() {
        let text = "
            bones: [{ name: 7, x: 7, skin: true }]
            slots: [{ name: true, bone: 7, color: 11223344, dark: 000000 }]
            skins: [{ name: false, bones: [7], attachments: { true: { 1: { type: linkedmesh, skin: false, timelines: false } } } }]
            animations: { name: { slots: { true: { rgba2: [{ time: 1, light: 00000033, curve: stepped }] } } } }";
        let document = yaml::from_text("case.yaml".as_ref(), text.to_owned()).unwrap();
        let linked = json!({ "type": "linkedmesh", "skin": "false", "timelines": false });
        let key = json!({ "time": 1.0, "light": "00000033", "curve": "stepped" });
        assert_eq!(
            serde_json::from_str::<Value>(&write(&document)).unwrap(),
            json!({
                "bones": [{ "name": "7", "x": 7.0, "skin": true }],
                "slots": [{ "name": "true", "bone": "7", "color": "11223344", "dark": "000000" }],
                "skins": [{ "name": "false", "bones": ["7"], "attachments": { "true": { "1": linked } } }],
                "animations": { "name": { "slots": { "true": { "rgba2": [key] } } } },
            })
        );
    }

    #[test]
    fn an_export_comes_back_as_it_was_with_what_another_tool_added() {
        let text =
            r#"{"bones":[{"name":"7","tag":"12","weight":12.5,"extra":{"name":3.0,"on":"true","ids":["1",2.0]}}]}"#;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        assert_eq!(write(&yaml::read_json(file.path()).unwrap()), text);
    }
}
