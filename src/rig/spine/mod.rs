//! A Spine skeleton, in the terms of Spine 4.3. `docs/spine.md` says where the rules come from.

pub mod animation;
pub mod attachment;
pub mod bone;
pub mod constraint;
pub mod curve;
pub mod plane;
pub mod skin;
mod view;

use animation::Animation;
use attachment::Attachment;
use bone::Bone;
use constraint::Constraint;
use skin::{Skin, Slot};
pub use view::{Choices, Spine};

use crate::base::yaml::Node;

/// All that a file says about motion. Every index in it is valid.
#[derive(Debug)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
    pub slots: Vec<Slot>,
    /// In the order that they run.
    pub constraints: Vec<Constraint>,
    pub skins: Vec<Skin>,
    pub attachments: Vec<Attachment>,
    pub animations: Vec<Animation>,
    /// The length over which wind and gravity act.
    pub reference_scale: f64,
    /// How many pairs of a slot and an attachment's name there are.
    pub placeholders: usize,
    /// The editor's frame rate, if it was exported.
    pub rate: Option<f64>,
    /// Remarks on the keys of an export that mean nothing.
    pub oddities: Vec<String>,
    /// As it was written, for `set` to change and for another runtime to load.
    pub document: Node,
}
