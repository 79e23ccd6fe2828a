//! Planes, spheres and capsules, on a bone or in the world.

use glam::DAffine3;

use crate::base::geometry::Shape;
use crate::base::maths;
use crate::rig::Rig;

#[derive(Clone, Debug)]
pub struct Collider {
    pub name: String,
    pub bone: Option<usize>,
    /// Points are in the bone's space; a radius is in metres at rest.
    pub shape: Shape,
}

impl Collider {
    /// `stage` is the schedule's `root`, without its drives: scenery is placed with the rig, and
    /// then stays where it is while the rig is driven past it.
    pub fn in_world(&self, rig: &Rig, world: &[DAffine3], stage: Option<DAffine3>) -> Shape {
        match (self.bone, rig.base(stage)) {
            (Some(bone), _) => self.shape.placed(&world[bone], rig.growth(bone, world)),
            (None, Some(stage)) => self.shape.placed(&stage, maths::largest_scale(&stage)),
            (None, None) => self.shape,
        }
    }
}
