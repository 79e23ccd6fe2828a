//! The `engine` key of a case.

use std::path::PathBuf;
use std::time::Duration;

use schemars::{JsonSchema, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::Builtin;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Positive, Seconds};
use crate::base::schema::{any_of, schema_by, written_as};
use crate::base::yaml::{Kind, Node, Origin, Placed};

const BUILTIN: [(&str, Builtin); 4] = [
    ("keyframes", Builtin::Keyframes),
    ("dynamics", Builtin::Dynamics),
    ("springbone", Builtin::Springbone),
    ("spine", Builtin::Spine),
];

#[derive(Clone, Debug)]
pub enum EngineSpec {
    Builtin(Builtin),
    Outside(OutsideSpec),
    Recorded(Placed<String>),
}

#[derive(Clone, Debug)]
pub struct OutsideSpec {
    pub launch: Launch,
    pub options: Value,
    pub timeout: Duration,
    pub origin: Origin,
}

/// What tells one outside engine from another: a worker keeps one instance for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    Registered(String),
    Command { words: Vec<String>, folder: PathBuf },
}

#[derive(Deserialize, JsonSchema)]
struct Keys {
    /// A built-in engine, or a Rust type that the harness registers.
    #[schemars(with = "Option<Name>")]
    name: Option<Placed<String>>,
    /// The program and the arguments of a child process that speaks the protocol.
    command: Option<Placed<Vec<String>>>,
    /// A trace that was captured from a game.
    recorded: Option<Placed<String>>,
    /// Where a child is started. By default it is the folder of the file that names the command.
    folder: Option<Placed<String>>,
    /// A map that is passed to the engine.
    options: Option<Node>,
    /// How long a child may go without a line of the protocol. The default is 60 s.
    timeout: Option<Positive<Seconds>>,
}

/// Stands in the schema for an engine's name. An editor offers the built-in ones, and a harness may register any other.
enum Name {}

schema_by!(Name, |generator| {
    any_of([json_schema!({ "enum": BUILTIN.map(|(name, _)| name) }), generator.subschema_for::<String>()])
});
written_as!(EngineSpec: Name, Keys);

impl EngineSpec {
    /// The keys of which an engine has just one.
    pub const KINDS: [&str; 3] = ["name", "command", "recorded"];

    /// `node` is a map. A registered name hides a built-in one, so that no new built-in breaks a user.
    pub fn read(node: &Node, registered: &[&str]) -> Result<Self, Mistake> {
        let Keys { name, command, recorded, folder, options, timeout } = node.parse()?;
        let outside = |launch, origin| {
            let seconds = timeout.map_or(limits::SILENCE_SECONDS.value() as f64, f64::from);
            let timeout = Duration::from_secs_f64(seconds.min(1e9));
            Self::Outside(OutsideSpec {
                launch,
                options: options.as_ref().map_or_else(|| serde_json::json!({}), json),
                timeout,
                origin,
            })
        };
        match (name, command, recorded) {
            (Some(name), None, None) if registered.contains(&name.as_str()) => {
                Ok(outside(Launch::Registered(name.value), name.origin))
            }
            (Some(name), None, None) => match BUILTIN.iter().find(|(known, _)| *known == name.value) {
                Some(&(_, builtin)) => Ok(Self::Builtin(builtin)),
                None => Err(Mistake::unknown(
                    "engine",
                    &name,
                    BUILTIN.map(|(name, _)| name).into_iter().chain(registered.iter().copied()),
                )
                .at(&name.origin)),
            },
            (None, Some(command), None) if command.is_empty() => {
                Err(command.mistake("a command needs a program to run"))
            }
            (None, Some(command), None) => {
                let folder =
                    folder.as_ref().map_or_else(|| command.origin.resolve("."), |folder| folder.origin.resolve(folder));
                Ok(outside(Launch::Command { words: command.value, folder }, command.origin))
            }
            (None, None, Some(file)) => Ok(Self::Recorded(file)),
            _ => Err(node.mistake("an engine has just one of `name`, `command` and `recorded`")),
        }
    }
}

/// A scalar that reads as a number or a truth is passed as one.
fn json(node: &Node) -> Value {
    match &node.kind {
        Kind::Null => Value::Null,
        Kind::Scalar(text) => text
            .parse()
            .ok()
            .filter(|value: &Value| value.is_number() || value.is_boolean())
            .unwrap_or_else(|| (**text).into()),
        Kind::List(items) => items.iter().map(json).collect(),
        Kind::Map(entries) => {
            entries.iter().map(|(key, value)| (key.as_text().unwrap_or_default(), json(value))).collect()
        }
    }
}
