//! `rigprobe schema`: a JSON Schema of cases, for editors.
//!
//! It knows keys and leaves values free, since any of them may be a `$variable`, or `~` to remove a default.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use walkdir::WalkDir;

use super::explain::entry::{self, COMMON_SECTION};
use super::explain::manual::{self, Passage};
use super::{CliError, Project, Status, unless_closed};
use crate::author::RigSpec;
use crate::base::mistake::Mistake;
use crate::base::{files, yaml};
use crate::case::{CASE_KEYS, Expectation};
use crate::engine::EngineSpec;
use crate::probe::Definition;
use crate::schedule::ScheduleSpec;

/// At the top of the cases.
const FILE: &str = "_schema.json";

pub fn execute(project: &Project) -> Result<Status, CliError> {
    unless_closed(std::io::stdout().lock().write_all(text(project)?.as_bytes()))?;
    Ok(Status::Passed)
}

/// The path and the text of the project's schema, unless there is one already.
pub fn missing_file(project: &Project) -> Result<Option<(PathBuf, String)>, Mistake> {
    let path = project.cases.join(FILE);
    path.symlink_metadata().is_err().then(|| Ok((path, text(project)?))).transpose()
}

/// The comment that points a case in `folder` at the project's schema.
pub fn header(project: &Project, folder: &Path) -> String {
    let path = project.cases.join(FILE);
    let path = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    yaml::comment(&format!("yaml-language-server: $schema={}", files::with_slashes(&path))) + "\n"
}

fn text(project: &Project) -> Result<String, Mistake> {
    let manual = manual::passages();
    let shared = |key: &str| json!({ "$ref": format!("#/definitions/{key}") });
    let on_pages = |keys: &[&str], pages: &[&str]| -> Map<_, _> {
        let is_row = |row: &&Passage| row.is_row() && row.headings[0].to_lowercase().contains("key");
        let rows = || pages.iter().flat_map(|page| manual.iter().filter(move |row| row.page == *page)).filter(is_row);
        let meaning = |key: &str| rows().find(|row| row.defines(key)).map(Passage::meaning);
        keys.iter().map(|&key| (key.to_owned(), described(meaning(key)))).collect()
    };
    // Wherever these three stand, they are laid over the case's own.
    let with_setup = |mut keys: Map<String, Value>| {
        for key in ["rig", "engine", "schedule"] {
            if let Some(value) = keys.get_mut(key) {
                value["allOf"] = json!([shared(key)]);
            }
        }
        keys
    };
    let [common, limits] = Expectation::shared_keys();
    let probe = |name: &str, own: Map<String, Value>, about: Option<String>| {
        let limits = if name == "snapshot" { &[] } else { limits };
        let mut keys: Map<_, _> = common.iter().chain(limits).map(|&key| (key.to_owned(), shared(key))).collect();
        keys.extend(with_setup(own));
        (name.to_owned(), closed(keys, about))
    };
    let mut probes = Map::new();
    for entry in entry::all(&manual)? {
        let own = entry.keys.iter().map(|key| (key.clone(), described(entry.key_meaning(key)))).collect();
        let about = format!("{}. Default limit: {}. See `rigprobe explain {}`", entry.value, entry.limit, entry.name);
        probes.extend([probe(entry.name, own, Some(about))]);
    }
    for (name, keys) in own_probes(project) {
        // A probe in YAML hides another only in its own folder, so both sets of keys stand.
        let hidden = probes.get(&name).and_then(|hidden| hidden["properties"].as_object().cloned());
        let own = keys.into_iter().map(|key| (key, json!({}))).chain(hidden.into_iter().flatten()).collect();
        probes.extend([probe(&name, own, None)]);
    }
    let common_row = |key: &str| manual.iter().find(|row| row.section == COMMON_SECTION && row.defines(key));
    let describe_common = |&key: &&str| (key.to_owned(), described(common_row(key).map(Passage::meaning)));
    let mut definitions: Map<_, _> = common.iter().chain(limits).map(describe_common).collect();
    let versus = with_setup(on_pages(Expectation::versus_keys(), &[]));
    definitions.insert("versus".into(), closed(versus, common_row("versus").map(Passage::meaning)));
    definitions.extend([
        ("rig".into(), closed(on_pages(&RigSpec::keys(), &["rigs.md", "spine.md", "authoring.md"]), None)),
        ("engine".into(), closed(on_pages(EngineSpec::keys(), &["engines.md"]), None)),
        ("schedule".into(), closed(on_pages(ScheduleSpec::keys(), &["schedules.md"]), None)),
    ]);
    let mut keys = with_setup(on_pages(&CASE_KEYS, &["cases.md"]));
    let bare = json!({ "enum": probes.keys().collect::<Vec<_>>() });
    let mut with_arguments = closed(probes, None);
    with_arguments["type"] = json!("object");
    let item = json!({ "anyOf": [with_arguments, bare, { "type": "string", "pattern": "\\$" }] });
    if let Some(expect) = keys.get_mut("expect") {
        expect["items"] = item.clone();
    }
    let mut schema = closed(keys, Some("A rigprobe case. `rigprobe schema` prints this file.".to_owned()));
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["type"] = json!("object");
    schema["definitions"] = definitions.into();
    Ok(format!("{schema}\n"))
}

fn described(meaning: Option<String>) -> Value {
    meaning.map_or_else(|| json!({}), |meaning| json!({ "description": meaning }))
}

/// If the value is a map, it has only these keys, merge keys, and keys that a variable names.
fn closed(keys: Map<String, Value>, about: Option<String>) -> Value {
    let mut schema = described(about);
    schema["properties"] = keys.into();
    schema["patternProperties"] = json!({ "^<<$|\\$": {} });
    schema["additionalProperties"] = json!(false);
    schema
}

/// The names and keys of the probes that the project adds, in Rust and in YAML.
fn own_probes(project: &Project) -> Vec<(String, Vec<String>)> {
    let kinds = project.extensions.probes.iter();
    let in_rust = kinds.map(|kind| (kind.name.to_owned(), (kind.keys)().iter().map(|&key| key.to_owned()).collect()));
    let in_yaml = WalkDir::new(&project.cases).sort_by_file_name().into_iter().flatten().filter_map(|file| {
        let name = file.path().file_stem()?.to_str()?.strip_suffix(".probe")?;
        let definition: Definition = yaml::read(file.path()).and_then(|node| node.parse()).ok()?;
        Some((name.to_owned(), definition.keys().into_iter().map(str::to_owned).collect()))
    });
    in_rust.chain(in_yaml).collect()
}
