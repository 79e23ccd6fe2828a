//! What a chain, a mass and a hinge have in common.

use glam::DVec3;

use crate::base::mistake::Mistake;
use crate::pose::Skeleton;
use crate::schedule::Push;

/// A part with motion of its own. Each call leaves the result in the skeleton's local transforms.
pub trait Solver {
    /// Starts at rest in the skeleton's pose.
    fn reset(&mut self, skeleton: &mut Skeleton);

    /// Advances by `dt`, which may be 0. Gives each event's kind, and how long ago it was.
    fn advance(&mut self, skeleton: &mut Skeleton, dt: f64) -> Vec<(&'static str, f64)>;

    /// The whole rig has jumped, and the part goes with it.
    fn teleport(&mut self, _jump: DVec3) {}

    fn push(&mut self, push: Push, now: f64) -> Result<(), Mistake>;

    /// Kinetic and spring energy about where it would come to rest, in joules.
    fn energy(&mut self) -> f64;
}
