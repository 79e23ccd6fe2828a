//! Keeps a joint's tail within its angle limit.

use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3Swizzles};
use libm::{atan2, sincos};

use crate::base::maths;
use crate::rig::physics::{AngleLimit, Reach};

/// A part of a unit vector that is smaller than this is rounding, and chooses no side.
const NOISE: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Limit {
    reach: Reach,
    /// The limit's axes, in the space of the joint's parent or, once placed, in the world.
    axes: DMat3,
}

impl Limit {
    /// `direction` is towards the tail, in the joint's own space.
    pub fn new(AngleLimit { reach, turn }: AngleLimit, rest_turn: DMat3, direction: DVec3) -> Self {
        // No way round is shortest to a tail that hangs straight down, and the format chooses the one about X.
        let hangs = direction.abs_diff_eq(DVec3::NEG_Y, NOISE);
        let to_tail =
            if hangs { DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0) } else { maths::turn_between(DVec3::Y, direction) };
        Self { reach, axes: rest_turn * DMat3::from_quat(to_tail * turn) }
    }

    pub fn placed(self, parent: &DAffine3) -> Self {
        let [x, y, z] = maths::axes(parent).map(DVec3::normalize_or_zero);
        Self { axes: DMat3::from_cols(x, y, z) * self.axes, ..self }
    }

    /// The direction, brought within the limit. Under a parent of no size there is none to keep to.
    pub fn confine(&self, direction: DVec3) -> DVec3 {
        let Some(own) = (self.axes.inverse() * direction).try_normalize() else { return direction };
        let own = own.map(|part| if part.abs() < NOISE { 0.0 } else { part });
        let within = match self.reach {
            Reach::Cone { angle } => in_cone(own, angle),
            Reach::Hinge { angle } => in_patch(own, angle, 0.0),
            Reach::Spherical { pitch, yaw } => in_patch(own, pitch, yaw),
        };
        (self.axes * within).normalize_or(direction)
    }
}

/// A direction that is straight out of the back goes to the +Z side.
fn in_cone(direction: DVec3, widest: f64) -> DVec3 {
    let (aside, ahead) = sincos(maths::radians_between(DVec3::Y, direction).min(widest));
    direction.with_y(0.0).normalize_or(DVec3::Z) * aside + DVec3::Y * ahead
}

/// As for a cone; and one that is along X has a pitch of zero.
fn in_patch(direction: DVec3, most_pitch: f64, most_yaw: f64) -> DVec3 {
    let pitch = atan2(direction.z, direction.y).clamp(-most_pitch, most_pitch);
    let yaw = atan2(direction.x, direction.yz().length()).clamp(-most_yaw, most_yaw);
    maths::turn_about(DVec3::X, pitch) * maths::turn_about(DVec3::NEG_Z, yaw) * DVec3::Y
}
