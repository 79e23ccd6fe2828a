//! The JSON Schema of a whole case.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::expectation::{self, SNAPSHOT};
use super::matrix::Matrix;
use super::requires;
use crate::author::RigSpec;
use crate::base::schema::{self, any_of, described, joined, map_of, one_or_many};
use crate::base::selector::Selector;
use crate::base::window::Marks;
use crate::base::yaml::OneOrMany;
use crate::engine::EngineSpec;
use crate::probe::Documentation;
use crate::schedule::ScheduleSpec;

/// Draft 7 is the latest that every editor knows.
pub fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().into_generator()
}

/// `probes` were documented with this `generator`. Several may have one name, as when one in YAML hides another in its
/// own folder alone.
pub fn of_case(probes: &[(String, Documentation)], mut generator: SchemaGenerator) -> Schema {
    let keys = map_of!(generator,
        "about": String => "One sentence, which is shown with a failure.",
        "rig": RigSpec => "The path of a rig's file, or a map.",
        "engine": EngineSpec => "What plays the rig. By default it is the engine that simulates what the rig has.",
        "schedule": ScheduleSpec => "What is played, and when it is sampled. By default the only clip plays once.",
        "matrix": Matrix => "Axes to run every combination of. `$axis` stands for the value of one.",
        "marks": Marks => "Named times and windows.",
        "plants": Selector => "Faults in rigprobe's own code that the case must catch.",
        "requires": OneOrMany<requires::Written> => "What the machine must have. Without it the tests are ignored.",
    );
    let more = schema::map([
        ("version", described(json_schema!({ "enum": [1, "1"] }), "The version of the case's format, which is 1.")),
        ("expect", described(one_or_many(json_schema!({ "$ref": "#/definitions/Probe" })), "The list of probes.")),
    ]);
    let probe = of_probe(probes, &mut generator);
    let mut definitions = generator.take_definitions(false);
    definitions.insert("Probe".into(), probe.into());
    definitions.insert("Open".into(), json!({ "type": ["null", "string"], "pattern": VARIABLE }));
    let mut case = described(joined([keys, more]), "A rigprobe case. `rigprobe schema` prints this file.");
    case.insert("$schema".into(), json!(generator.settings().meta_schema));
    case.insert("definitions".into(), definitions.into());
    RecursiveTransform(as_cases_are_read).transform(&mut case);
    open_values(&mut case);
    case
}

/// An item of `expect`: a probe's name, or a map from that to its arguments.
fn of_probe(probes: &[(String, Documentation)], generator: &mut SchemaGenerator) -> Schema {
    let mut names: Vec<_> = probes.iter().map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let mut with_arguments = |name: &str| {
        let (mut forms, mut about) = (Vec::new(), None);
        for (_, probe) in probes.iter().filter(|(own, _)| own == name) {
            let limits = (name != SNAPSHOT).then(|| expectation::limit_keys(probe.dimensions, generator));
            let keys = [expectation::common_keys(generator), probe.schema.clone()];
            forms.push(joined(limits.into_iter().chain(keys)));
            about = probe.schema.get("description").and_then(Value::as_str);
        }
        forms.extend((name == "assert").then(|| generator.subschema_for::<String>()));
        described(any_of(forms), about.unwrap_or_default())
    };
    let mut map = schema::map(names.iter().map(|&name| (name, with_arguments(name))));
    map.insert("maxProperties".into(), 1.into());
    any_of([map, json_schema!({ "enum": names })])
}

/// Matches text that holds a variable.
const VARIABLE: &str = r"\$";

/// Mends what a schema that is derived from a type says, where a case is read otherwise than JSON is.
fn as_cases_are_read(schema: &mut Schema) {
    let Some(rules) = schema.as_object_mut() else { return };
    // Any key may come from the defaults. The descriptions give the default values, and Rust's formats mean nothing here.
    for rule in ["required", "default", "format"] {
        rules.remove(rule);
    }
    if let Some(Value::String(about)) = rules.get_mut("description") {
        *about = about.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
    }
    // A name may look like a number or a truth.
    let is_text = rules.get("type").is_some_and(|kind| *kind == "string" || *kind == json!(["string", "null"]));
    if is_text && ["pattern", "enum", "const", "not"].iter().all(|rule| !rules.contains_key(*rule)) {
        rules.insert("type".into(), json!(["string", "number", "boolean"]));
    }
    // An unknown key is a mistake, unless it merges another map in or a variable names it.
    if rules.contains_key("properties") && !rules.contains_key("additionalProperties") {
        rules.insert("additionalProperties".into(), false.into());
        rules.entry("patternProperties").or_insert(Value::Null)[format!("^<<$|{VARIABLE}")] = true.into();
    }
}

/// Lets each value in a map or a list be a `$variable`, or a null, which removes a default.
fn open_values(schema: &mut Schema) {
    schemars::transform::transform_subschemas(&mut open_values, schema);
    for (rule, inside) in schema.as_object_mut().into_iter().flatten() {
        let values = match (rule.as_str(), inside) {
            ("properties" | "patternProperties", Value::Object(keys)) => keys.values_mut().collect(),
            ("additionalProperties" | "items", value) => vec![value],
            _ => Vec::new(),
        };
        for value in values.into_iter().filter_map(Value::as_object_mut) {
            let about = value.remove_entry("description");
            let forms = json!([std::mem::take(value), { "$ref": "#/definitions/Open" }]);
            value.extend(about.into_iter().chain([("anyOf".to_owned(), forms)]));
        }
    }
}
