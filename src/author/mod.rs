//! The `rig` key of a case: a file, bones and clips written inline, edits, recipes and generators.

mod cache;
mod clip;
pub mod generate;
mod inherited_turns;
mod inline;
mod keys;
pub mod physics;
mod placement;
mod recipe;
mod retarget;
mod set;
mod sound;
mod spec;
mod tracks;
mod written_keys;

pub use cache::RigCache;
pub use generate::Population;
pub use placement::Placement;
pub use spec::{RigOnDisk, RigSpec};
pub use tracks::{Tracks, WrittenTrack};
