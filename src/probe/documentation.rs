//! What a probe says of itself, for `rigprobe explain`, the reference and the schema.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::quantity::Dimension;
use crate::base::schema;
use crate::base::yaml::keys_of;

/// A built-in probe. The doc comment of its struct is its description, whose first paragraph says in one line what it
/// measures. Those of its fields describe its arguments.
pub trait Documented: JsonSchema + DeserializeOwned {
    const FAMILY: Family;
    /// All that its value can have, whatever its arguments. An editor checks the units of `max` and `min` by them.
    const DIMENSIONS: &[Dimension];
    /// The lines of a case that passes. Tests run it, and `walk.glb`, `face.glb` and `line.wav` are beside it then.
    const EXAMPLE: &[&str];
    /// A part of the example, and what takes its place in one that fails.
    const FAULT: [&str; 2];
}

/// Probes that share a page of the manual.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Core,
    Snapshots,
    Timing,
    Secondary,
    Meshes,
    Mocap,
    Scale,
    Expressions,
}

impl Family {
    /// Its title, and its page in `docs/`.
    pub fn page(self) -> (&'static str, &'static str) {
        match self {
            Self::Core => ("Probes", "probes.md"),
            Self::Snapshots => ("Snapshots", "snapshots.md"),
            Self::Timing => ("Timing and arcs", "critique.md"),
            Self::Secondary => ("Secondary motion", "physical-probes.md"),
            Self::Meshes => ("Meshes, cameras and sound", "mesh-probes.md"),
            Self::Mocap => ("Motion capture", "mocap.md"),
            Self::Scale => ("Units and scale", "scale.md"),
            Self::Expressions => ("Expressions, and probes in YAML", "expressions.md"),
        }
    }
}

#[derive(Clone, Deserialize)]
pub struct Example {
    /// A case that passes.
    pub case: String,
    /// A part of the case, and what takes its place in one that fails.
    pub fault: [String; 2],
}

impl Example {
    /// Each line that the fault changes, before and after.
    pub fn changes(&self) -> impl Iterator<Item = (&str, String)> {
        let [sound, faulty] = &self.fault;
        self.case.lines().filter(move |line| line.contains(sound)).map(move |line| (line, line.replace(sound, faulty)))
    }
}

pub struct Documentation {
    pub family: Family,
    /// Its own, in the order in which they are declared.
    pub keys: Vec<String>,
    /// Of the map of those keys. Its description is the probe's.
    pub schema: Schema,
    /// Empty if they are not known.
    pub dimensions: &'static [Dimension],
    pub example: Option<Example>,
}

impl Documentation {
    pub fn of<P: Documented>(generator: &mut SchemaGenerator) -> Self {
        let case = P::EXAMPLE.iter().flat_map(|line| [line, "\n"]).collect();
        Self {
            family: P::FAMILY,
            schema: P::json_schema(generator),
            dimensions: P::DIMENSIONS,
            example: Some(Example { case, fault: P::FAULT.map(str::to_owned) }),
            ..Self::of_keys::<P>(generator)
        }
    }

    /// For a probe in a user's crate, of which only the keys are known.
    pub fn of_keys<P: DeserializeOwned>(_: &mut SchemaGenerator) -> Self {
        let keys: Vec<_> = keys_of::<P>().iter().map(|&key| key.to_owned()).collect();
        let schema = schema::map(keys.iter().map(|key| (key, Schema::default())));
        Self { family: Family::Expressions, keys, schema, dimensions: &[], example: None }
    }

    /// The first says what it measures.
    pub fn paragraphs(&self) -> impl Iterator<Item = &str> {
        self.text_at("/description").split("\n\n")
    }

    /// Each key with its description.
    pub fn arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|key| (key.as_str(), self.text_at(&format!("/properties/{key}/description"))))
    }

    fn text_at(&self, pointer: &str) -> &str {
        self.schema.as_value().pointer(pointer).and_then(|text| text.as_str()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml;
    use crate::probe::KINDS;

    #[test]
    fn every_probe_describes_itself_its_limit_and_each_key() {
        let place = yaml::from_text("case.yaml".as_ref(), "probe".into()).unwrap();
        for kind in KINDS {
            let (name, documentation) = (kind.name, (kind.documentation)(&mut SchemaGenerator::default()));
            assert!(documentation.paragraphs().skip(1).any(|text| text.contains("limit")), "`{name}` names no limit");
            for (key, about) in documentation.arguments() {
                assert!(about.ends_with('.'), "`{key}` of `{name}` has no description");
            }
            if let Some(probe) = kind.plain(&place) {
                assert!(documentation.dimensions.contains(&probe.describe().dimension), "`{name}`");
            }
        }
    }
}
