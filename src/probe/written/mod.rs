//! Probes that users write: in an expression, in a YAML file, or in Rust.

pub mod assert;
mod combinations;
pub mod in_rust;
pub mod in_yaml;
mod summary;
mod world;
