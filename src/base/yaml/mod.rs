//! YAML as a tree that remembers where each value was written. Only this module uses serde_yaml.
//!
//! Defaults and `$axis` values are laid into the tree before it is typed, so a mistake points at
//! the file and line that the wrong text came from.

mod comment;
mod json;
mod node;
mod origin;
mod parse;
mod typed;
mod value;
mod write;

pub use comment::comment_in;
pub use json::read_json;
pub use node::{Kind, Node};
pub use origin::Origin;
pub use parse::{from_text, read};
pub(crate) use typed::deserialize_from_node;
pub use typed::{Entries, OneOrMany, Placed, keys_of, via_node};
pub use write::{comment, flow_list, key, literal, of_json, scalar};
