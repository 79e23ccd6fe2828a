//! What a body stands on. It is never guessed from the motion, which would ground anything that floats.

use glam::{DAffine3, DVec3};

use crate::base::geometry::Shape;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, split};
use crate::base::schema::written_as;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{Recording, Refusal};
use crate::rig::physics::Collider;

/// The `ground` key.
pub enum GroundSpec {
    Height(Metres),
    Collider(Placed<String>),
}

deserialize_from_node!(GroundSpec, |node| match node.as_text().is_some_and(|text| split(text).is_none()) {
    true => node.parse().map(GroundSpec::Collider),
    false => node.parse().map(GroundSpec::Height),
});
written_as!(GroundSpec: Metres, String);

pub struct Ground<'a> {
    run: &'a Recording,
    collider: Option<&'a Collider>,
    height: f64,
    space: SolidSpace,
}

impl<'a> Ground<'a> {
    pub fn of(run: &'a Recording, spec: Option<&GroundSpec>, space: SolidSpace) -> Result<Self, Refusal> {
        let level = |height| Self { run, collider: None, height, space };
        match spec {
            None => Ok(level(0.0)),
            Some(GroundSpec::Height(height)) => Ok(level(height.0)),
            Some(GroundSpec::Collider(name)) => {
                let physics = &run.rig.physics;
                let found = physics.colliders.iter().find(|collider| collider.name == name.value);
                let unknown = || Mistake::unknown("collider", name, physics.collider_names()).at(&name.origin);
                Ok(Self { collider: Some(found.ok_or_else(unknown)?), ..level(0.0) })
            }
        }
    }

    fn root(&self, sample: usize) -> Option<DAffine3> {
        self.run.timeline.root_at(self.run.trace.times()[sample]).filter(|_| self.space == SolidSpace::Root)
    }

    /// In the world.
    pub fn at(&self, sample: usize) -> Shape {
        let (run, root) = (self.run, self.root(sample));
        let level = Shape::Plane { point: DVec3::Y * self.height, normal: DVec3::Y };
        match self.collider {
            Some(collider) => collider.in_world(&run.rig, run.trace.pose(sample), root.or(run.timeline.stage)),
            None => root.map_or(level, |root| level.placed(&root, 1.0)),
        }
    }

    /// Takes a point of the ground at one sample to where it is at another.
    pub fn carry(&self, from: usize, to: usize) -> DAffine3 {
        let carrier = |sample: usize| match self.collider.and_then(|collider| collider.bone) {
            Some(bone) => self.run.trace.pose(sample)[bone],
            None => self.root(sample).unwrap_or(DAffine3::IDENTITY),
        };
        carrier(to) * carrier(from).inverse()
    }
}
