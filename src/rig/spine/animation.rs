//! Animations, as lists of timelines in the order that they apply.

use glam::DVec2;

use super::bone::{Inherit, Property};
use super::constraint::Reach;
use super::curve::{Curve, Easing, Keys};

#[derive(Debug)]
pub struct Animation {
    pub name: String,
    pub duration: f64,
    pub timelines: Vec<Timeline>,
    /// The bones that it has a key for, in the file's order.
    pub bones: Vec<usize>,
}

#[derive(Debug)]
pub enum Timeline {
    /// Its keys are placeholders.
    Attachment {
        slot: usize,
        keys: Keys<Option<usize>>,
    },
    Bone {
        bone: usize,
        property: Property,
        curve: Curve,
    },
    Inherit {
        bone: usize,
        keys: Keys<Inherit>,
    },
    /// One of a constraint's values. With no constraint, it is that of each physics constraint that opts in.
    Value {
        constraint: Option<usize>,
        value: usize,
        can_add: bool,
        curve: Curve,
    },
    Reach {
        constraint: usize,
        keys: Keys<Reach>,
    },
    /// With no constraint, it resets all physics.
    Reset {
        constraint: Option<usize>,
        times: Vec<f64>,
    },
    /// `slots` are those that can show the attachment, or one that takes its keys.
    Deform {
        attachment: usize,
        slots: Vec<usize>,
        keys: Keys<(Vec<DVec2>, Easing)>,
    },
}
