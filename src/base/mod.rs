//! What every other module builds on: quantities, selectors, windows, limits, YAML and portable maths.

pub mod bounds;
pub mod encoding;
pub mod expression;
pub mod files;
pub mod geometry;
pub mod limits;
pub mod maths;
pub mod mistake;
pub mod panics;
pub mod plant;
pub mod quantity;
pub mod random;
pub mod schema;
pub mod selector;
pub mod text;
pub mod v8;
pub mod window;
pub mod words;
pub mod yaml;
