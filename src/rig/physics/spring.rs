//! VRM's spring bones and node constraints, and the `springs` of an inline rig.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use super::collider::Direction;
use super::part_spec::{Hits, chain_bones};
use super::{Part, PartKind, Physics};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, NonNegative, Ratio};
use crate::base::selector::Selector;
use crate::base::yaml::{Placed, deserialize_from_node, keys_of};
use crate::rig::Rig;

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

/// What `springs` and `set` may give a spring. VRM's own spellings work too.
#[derive(Clone, Debug, Deserialize)]
pub struct SpringKeys {
    stiffness: Option<NonNegative<f64>>,
    #[serde(alias = "dragForce")]
    drag: Option<Placed<Ratio>>,
    #[serde(alias = "gravityPower")]
    gravity: Option<f64>,
    #[serde(alias = "gravityDir")]
    gravity_dir: Option<Direction>,
    #[serde(alias = "hitRadius")]
    radius: Option<NonNegative<Metres>>,
    center: Option<Placed<String>>,
    hits: Hits,
}

impl SpringKeys {
    pub fn apply(&self, part: &mut Part, rig: &Rig, physics: &Physics) -> Result<(), Mistake> {
        let PartKind::Spring(spring) = &mut part.kind else { return Ok(()) };
        if let Some(drag) = self.drag.as_ref().filter(|drag| !(0.0..=1.0).contains(&drag.0)) {
            return Err(drag.mistake("`drag` must be from 0 to 1"));
        }
        for joint in &mut spring.joints {
            joint.stiffness = self.stiffness.map_or(joint.stiffness, f64::from);
            joint.drag = self.drag.as_ref().map_or(joint.drag, |drag| drag.0);
            joint.gravity = self.gravity.unwrap_or(joint.gravity);
            joint.gravity_direction = self.gravity_dir.map_or(joint.gravity_direction, |direction| direction.0);
            joint.radius = self.radius.map_or(joint.radius, f64::from);
        }
        part.radius = self.radius.map_or(part.radius, f64::from);
        spring.center = self.center.as_ref().map(|center| rig.bone_at(center)).transpose()?.or(spring.center);
        if let Some(hits) = &self.hits {
            part.hits = physics.colliders_at(&hits.0)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct SpringSpec {
    chain: Placed<Selector>,
    keys: SpringKeys,
}

deserialize_from_node!(SpringSpec, |node| {
    node.check_keys(&[&["chain"], keys_of::<SpringKeys>()].concat())?;
    let chain = node.get("chain").ok_or_else(|| node.mistake("the key `chain` is missing"))?;
    Ok(SpringSpec { chain: chain.parse()?, keys: node.without(&["chain"]).parse()? })
});

impl SpringSpec {
    pub fn build(&self, name: &str, rig: &Rig, physics: &Physics) -> Result<Part, Mistake> {
        let bones = chain_bones(&self.chain, rig)?;
        let tip =
            bones.last().filter(|&&last| rig.bones[last].tip.is_some()).map(|&last| SpringJoint::new(last, Tail::Tip));
        let joints = bones.windows(2).map(|pair| SpringJoint::new(pair[0], Tail::Bone(pair[1]))).chain(tip).collect();
        let kind = PartKind::Spring(Spring { joints, center: None });
        let mut part = Part { name: name.to_owned(), bones, radius: 0.0, hits: Vec::new(), kind };
        self.keys.apply(&mut part, rig, physics)?;
        Ok(part)
    }
}
