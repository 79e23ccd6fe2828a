//! One pose between two others.

use crate::rig::Pose;

/// Moves `pose` this share of the way to another.
pub fn blend_towards(pose: &mut Pose, to: &Pose, share: f64) {
    for (local, to) in pose.locals.iter_mut().zip(&to.locals) {
        *local = local.blended(to, share);
    }
    for (value, to) in pose.channels.iter_mut().zip(&to.channels) {
        *value += (to - *value) * share;
    }
}
