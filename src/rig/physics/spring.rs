//! VRM's spring bones and node constraints.

use glam::{DQuat, DVec3};

#[derive(Clone, Debug)]
pub struct Spring {
    pub joints: Vec<SpringJoint>,
    /// The bone whose motion gives the spring no inertia.
    pub center: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct SpringJoint {
    pub bone: usize,
    pub tail: Tail,
    pub stiffness: f64,
    /// The share of its speed that the tail loses at each step.
    pub drag: f64,
    pub gravity: f64,
    pub gravity_direction: DVec3,
    pub radius: f64,
    pub limit: Option<AngleLimit>,
}

/// The directions in which a joint's tail may lie.
#[derive(Clone, Copy, Debug)]
pub struct AngleLimit {
    pub reach: Reach,
    /// From a space whose Y points at the tail at rest.
    pub turn: DQuat,
}

/// Each opens about +Y, by so many radians to either side.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    Cone {
        angle: f64,
    },
    /// Turns about X alone.
    Hinge {
        angle: f64,
    },
    /// `pitch` is about X, and `yaw` is towards X.
    Spherical {
        pitch: f64,
        yaw: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Tail {
    Bone(usize),
    /// The joint's own tip.
    Tip,
}

impl SpringJoint {
    /// With the defaults of VRM 1.0.
    pub fn new(bone: usize, tail: Tail) -> Self {
        Self {
            bone,
            tail,
            stiffness: 1.0,
            drag: 0.5,
            gravity: 0.0,
            gravity_direction: DVec3::NEG_Y,
            radius: 0.0,
            limit: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub bone: usize,
    pub source: usize,
    pub weight: f64,
    pub kind: ConstraintKind,
}

#[derive(Clone, Copy, Debug)]
pub enum ConstraintKind {
    Rotation,
    /// Takes only the source's turn about this axis of the bone.
    Roll(DVec3),
    /// Points this axis of the bone at the source.
    Aim(DVec3),
}
