//! What a case needs of the machine.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::layers::Layers;
use super::variables::Variables;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::yaml::{Node, OneOrMany};

#[derive(Deserialize, JsonSchema)]
pub struct Written {
    /// The environment variables that must be set, which the case may then use as `${env.NAME}`.
    #[schemars(with = "Option<OneOrMany<String>>")]
    env: Option<OneOrMany<Node>>,
    /// The programs that must be on the path.
    command: Option<OneOrMany<String>>,
}

pub struct Requirements {
    /// The first that is not met, as a sentence.
    pub unmet: Option<String>,
    /// `env.NAME` for each required variable.
    pub variables: Variables,
}

impl Requirements {
    pub fn read(layers: &Layers) -> Result<Self, Mistake> {
        let mut found = Self { unmet: None, variables: Variables::default() };
        let written = layers.merged("requires").map(|node| node.parse::<OneOrMany<Written>>()).transpose()?;
        for Written { env, command } in written.into_iter().flat_map(|list| list.0) {
            for node in env.into_iter().flat_map(|list| list.0) {
                let name = node.text()?;
                let value = std::env::var(name).ok().filter(|value| !value.is_empty());
                if value.is_none() {
                    found.unmet.get_or_insert_with(|| format!("needs the environment variable {name}"));
                }
                found.variables.set(&format!("env.{name}"), node.with_text(&value.map_or(name.to_owned(), anchored)));
            }
            for name in command.into_iter().flat_map(|list| list.0) {
                if which::which(&name).is_err() {
                    found.unmet.get_or_insert_with(|| format!("needs the command `{name}`"));
                }
            }
        }
        Ok(found)
    }
}

/// A path in a variable was typed in the working directory, not beside the case.
fn anchored(value: String) -> String {
    if Path::new(&value).exists() { files::with_slashes(&files::absolute(value.as_ref())) } else { value }
}
