//! A case file on top of the `_defaults.yaml` files above it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::CaseFile;
use super::variables::{self, Variables};
use crate::base::mistake::Mistake;
use crate::base::yaml::{self, Kind, Node};

const KEYS: [&str; 10] =
    ["version", "about", "rig", "engine", "schedule", "matrix", "marks", "expect", "plants", "requires"];

/// Read before there are any variables, and so never substituted as a whole.
const SETTLED_FIRST: [&str; 4] = ["version", "matrix", "plants", "requires"];

/// Each folder's defaults, once read.
#[derive(Default)]
pub struct Defaults(HashMap<PathBuf, Result<Option<Node>, Mistake>>);

impl Defaults {
    fn of(&mut self, folder: &Path) -> Result<Option<Node>, Mistake> {
        let read = || {
            let file =
                ["_defaults.yaml", "_defaults.yml"].iter().map(|name| folder.join(name)).find(|file| file.exists());
            file.as_deref().map(read_layer).transpose()
        };
        self.0.entry(folder.to_owned()).or_insert_with(read).clone()
    }
}

fn read_layer(path: &Path) -> Result<Node, Mistake> {
    let layer = yaml::read(path)?;
    if let Some(version) = layer.get("version").filter(|version| version.as_text() != Some("1")) {
        return Err(version.expected("version 1").help("a later version needs a later rigprobe"));
    }
    layer.check_keys(&KEYS)?;
    Ok(layer)
}

pub struct Layers {
    /// The outermost folder's first.
    defaults: Vec<Node>,
    own: Node,
}

impl Layers {
    pub fn read(file: &CaseFile, known: &mut Defaults) -> Result<Self, Mistake> {
        let mut defaults =
            file.folders().filter_map(|folder| known.of(folder).transpose()).collect::<Result<Vec<_>, _>>()?;
        defaults.reverse();
        Ok(Self { defaults, own: read_layer(&file.path)? })
    }

    pub fn alone(own: Node) -> Self {
        Self { defaults: Vec::new(), own }
    }

    pub fn own(&self) -> &Node {
        &self.own
    }

    /// What each layer says under `key`, lowest first. A null undoes the layers below it.
    pub fn each(&self, key: &str) -> Vec<&Node> {
        let entries = self.defaults.iter().chain([&self.own]).flat_map(|layer| layer.entries().unwrap_or_default());
        let mut values: Vec<_> =
            entries.filter(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value).collect();
        values.drain(..values.iter().rposition(|value| value.is_null()).map_or(0, |null| null + 1));
        values
    }

    /// Whether any default has the key.
    pub fn inherits(&self, key: &str) -> bool {
        self.defaults.iter().any(|layer| layer.get(key).is_some())
    }

    pub fn merged(&self, key: &str) -> Option<Node> {
        self.each(key).into_iter().cloned().reduce(|under, over| under.overlaid(&over))
    }

    pub fn substituted(&self, variables: &Variables) -> Result<Self, Mistake> {
        self.mapped(|layer| {
            let entry = |(key, value): &(Node, Node)| match key.text()? {
                // `about` is prose, in which a stray `$` is no mistake.
                "about" => Ok((key.clone(), variables.apply(value).unwrap_or_else(|_| value.clone()))),
                name if SETTLED_FIRST.contains(&name) => Ok((key.clone(), value.clone())),
                _ => Ok((key.clone(), variables.apply(value)?)),
            };
            Ok(layer.with_entries(layer.entries()?.iter().map(entry).collect::<Result<Vec<_>, Mistake>>()?))
        })
    }

    /// Only the `rig` of each layer, for when later axes have no value yet.
    pub fn rig_substituted(&self, variables: &Variables) -> Result<Self, Mistake> {
        self.mapped(|layer| variables.apply(&layer.filtered(|key| key == "rig")))
    }

    fn mapped(&self, change: impl Fn(&Node) -> Result<Node, Mistake>) -> Result<Self, Mistake> {
        Ok(Self { defaults: self.defaults.iter().map(&change).collect::<Result<_, _>>()?, own: change(&self.own)? })
    }

    pub fn defaults_mention(&self, name: &str) -> bool {
        self.defaults.iter().any(|layer| variables::mentions(layer, name))
    }

    /// Whether `$name` stands in the case where it can change a run or a probe, and no later layer replaces it.
    pub fn uses(&self, name: &str) -> bool {
        ["rig", "engine", "schedule", "marks", "expect"].into_iter().any(|key| {
            let as_map = |layer: &Node| match layer.as_text() {
                Some(_) if key == "rig" => layer.with_entries([(layer.with_text("file"), layer.clone())]),
                _ => layer.clone(),
            };
            let layers: Vec<_> = self.each(key).into_iter().map(as_map).collect();
            (0..layers.len()).any(|index| shows(name, &layers[index], &layers[index + 1..].iter().collect::<Vec<_>>()))
        })
    }
}

/// Whether `$name` in `under` is still there once these values are laid over it. A variable may stand for a map, which
/// merges, so it is taken to replace nothing that could be one.
fn shows(name: &str, under: &Node, over: &[&Node]) -> bool {
    let is_variable = |node: &Node| node.as_text().is_some_and(|text| text.starts_with('$'));
    let merges = |top: &&Node| top.is_map() || under.is_map() && is_variable(top);
    if !over.iter().all(merges) {
        return false;
    }
    let Kind::Map(entries) = &under.kind else { return variables::mentions(under, name) };
    entries.iter().any(|(key, value)| {
        let same_key = over
            .iter()
            .flat_map(|top| top.entries().unwrap_or_default())
            .filter(|(own, _)| own.as_text() == key.as_text());
        variables::mentions(key, name) || shows(name, value, &same_key.map(|(_, value)| value).collect::<Vec<_>>())
    })
}
