//! Generators that make one rig from its parameters. The case's other rig keys are laid over it.

mod ball;
mod walk;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::mistake::Mistake;
use crate::base::schema::joined;
use crate::base::text::nearest;
use crate::base::yaml::{Node, keys_of};

pub const NAMES: [&str; 2] = ["bouncing_ball", "walk"];

/// A generator's parameters.
trait Recipe: DeserializeOwned {
    /// What can be wrong with the parameters.
    type Error: std::error::Error;

    /// The keys of an inline rig.
    fn rig(&self) -> Result<Value, Self::Error>;
}

/// Whether the rig names one of these generators, or nearly does.
pub fn is_named_by(rig: &Node) -> bool {
    rig.get("generate").and_then(Node::as_text).is_some_and(|name| nearest(name, NAMES).is_some())
}

/// The rig as an inline one, if it names one of these generators; else as it is. `rig_keys` are those of any rig.
pub fn expand(rig: &Node, rig_keys: &[&str]) -> Result<Node, Mistake> {
    match rig.get("generate").and_then(Node::as_text) {
        Some("bouncing_ball") => follow::<ball::Ball>(rig, rig_keys),
        Some("walk") => follow::<walk::Walk>(rig, rig_keys),
        Some(slip) if nearest(slip, NAMES).is_some() => {
            Err(Mistake::unknown("generator", slip, NAMES).at(&rig.get("generate").unwrap_or(rig).origin))
        }
        _ => Ok(rig.clone()),
    }
}

/// The keys of all of these generators.
pub fn schema(generator: &mut SchemaGenerator) -> Schema {
    joined([ball::Ball::json_schema(generator), walk::Walk::json_schema(generator)])
}

fn follow<T: Recipe>(rig: &Node, rig_keys: &[&str]) -> Result<Node, Mistake> {
    let own = [keys_of::<T>(), &["generate"]].concat();
    rig.check_keys(&[&own, rig_keys].concat())?;
    let recipe: T = rig.filtered(|key| keys_of::<T>().contains(&key)).parse()?;
    Ok(rig.with_value(&recipe.rig().map_err(|why| rig.mistake(why))?).overlaid(&rig.without(&own)))
}

/// A track, from each key's frame and what is written for it.
fn track<T: Into<Value>>(keys: impl IntoIterator<Item = (f64, T)>) -> Value {
    Value::Object(keys.into_iter().map(|(frame, key)| (format!("{frame}f"), key.into())).collect())
}
