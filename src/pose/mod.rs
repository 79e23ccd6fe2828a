//! Posing a rig: sampling its clips, blending them, two-bone IK, and local to world. Nothing here knows of a schedule.

mod animator;
mod blend;
mod cursor;
mod skeleton;
mod two_bone;

pub use animator::{Animator, ClipTime};
pub use blend::blend_towards;
pub use skeleton::Skeleton;
pub use two_bone::reach;
