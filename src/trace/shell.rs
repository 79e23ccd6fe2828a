//! The distance between two placements of a bone: at its origin, and at a point along each of its
//! axes, so that a leaf's rotation and scale count too.

use glam::{DAffine3, DVec3};

use crate::base::maths;

/// How far from the origin the points are by default, in metres.
pub const DEFAULT_SHELL: f64 = 0.03;

/// How far a channel, such as a morph weight, may differ by default.
pub const DEFAULT_CHANNEL_TOLERANCE: f64 = 0.001;

/// How far along its own axes a bone must reach to be `shell` from its origin at rest. Without
/// this, an armature scaled 100 times would be measured three metres out.
pub fn reach(shell: f64, rest_world: &DAffine3) -> f64 {
    let scale = maths::largest_scale(rest_world);
    if scale.is_normal() { shell / scale } else { shell }
}

/// The origin, then the point along each axis.
pub fn points(transform: &DAffine3, reach: f64) -> [DVec3; 4] {
    let [x, y, z] = maths::axes(transform).map(|axis| transform.translation + axis * reach);
    [transform.translation, x, y, z]
}

pub fn distance(a: [DVec3; 4], b: [DVec3; 4]) -> f64 {
    a.into_iter().zip(b).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
}
