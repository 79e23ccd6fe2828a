//! What hangs off a rig and what it can hit. Engines simulate these; probes read them to know
//! which bones belong together and how thick they are. The camera is here because an engine moves it too.

mod camera;
mod collider;
mod material;
mod spring;

pub use camera::{Camera, DEFAULT_SIZE, Lens, View};
pub use collider::Collider;
use glam::DVec3;
pub use material::{Integrator, Material};
pub use spring::{AngleLimit, Constraint, ConstraintKind, Reach, Spring, SpringJoint, Tail};

use crate::base::mistake::Mistake;
use crate::base::selector;
use crate::base::yaml::Placed;

#[derive(Clone, Debug, Default)]
pub struct Physics {
    pub colliders: Vec<Collider>,
    pub parts: Vec<Part>,
    pub constraints: Vec<Constraint>,
    pub camera: Option<Camera>,
    /// The file's own, of which `camera` is the first unless the case says otherwise.
    pub cameras: Vec<Camera>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    /// Parents first.
    pub bones: Vec<usize>,
    /// How thick the part is at rest, in metres.
    pub radius: f64,
    /// The colliders that it must stay out of.
    pub hits: Vec<usize>,
    pub kind: PartKind,
}

#[derive(Clone, Debug)]
pub enum PartKind {
    Chain(Chain),
    Mass(Mass),
    Hinge(Hinge),
    Leg(Leg),
    Spring(Spring),
}

/// Its first bone stays where it is keyed, and each bone turns to point at the next.
#[derive(Clone, Debug)]
pub struct Chain {
    /// `None` follows the pose rigidly.
    pub material: Option<Material>,
    /// How far it must leave a collider before touching it again is a new event.
    pub hysteresis: f64,
}

/// One bone that lags behind the acceleration of its keyed position.
#[derive(Clone, Debug)]
pub struct Mass {
    pub material: Option<Material>,
    pub gain: f64,
    /// The longest that the offset may get.
    pub limit: Option<f64>,
}

/// SI units; angles are radians from the keyed pose.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    /// In the bone's own space.
    pub axis: DVec3,
    pub inertia: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub friction: f64,
    pub limits: [f64; 2],
    pub restitution: f64,
}

/// Three bones, whose last is brought to a target.
#[derive(Clone, Debug)]
pub struct Leg {
    /// The bone that the foot is brought to. With none, it goes where it is keyed.
    pub target: Option<usize>,
    /// Which way the knee points, in the space above the first bone. By default, as it is keyed.
    pub pole: Option<DVec3>,
    pub stepper: Option<Stepper>,
}

#[derive(Clone, Debug)]
pub struct Stepper {
    /// How far from its ideal place the foot may be left while the body moves, and while it stands.
    pub distance: f64,
    pub distance_at_rest: f64,
    pub seconds: f64,
    pub lift: f64,
    /// The part that must be down for this foot to lift.
    pub pair: Option<usize>,
}

impl Physics {
    pub fn part_names(&self) -> Vec<&str> {
        self.parts.iter().map(|part| part.name.as_str()).collect()
    }

    pub fn collider_names(&self) -> Vec<&str> {
        self.colliders.iter().map(|collider| collider.name.as_str()).collect()
    }

    pub fn part_at(&self, name: &Placed<String>) -> Result<usize, Mistake> {
        let found = self.parts.iter().position(|part| part.name == name.value);
        found.ok_or_else(|| Mistake::unknown("part", name, self.part_names()).at(&name.origin))
    }

    /// The colliders that the patterns match; each must match some.
    pub fn colliders_at(&self, patterns: &[Placed<String>]) -> Result<Vec<usize>, Mistake> {
        let mut found = Vec::new();
        for pattern in patterns {
            let matched = selector::matching(pattern, &self.collider_names());
            if matched.is_empty() {
                return Err(Mistake::unknown("collider", pattern, self.collider_names()).at(&pattern.origin));
            }
            found.extend(matched);
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }
}
