//! Local transforms, and a whole rig's worth of them.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::base::maths;

#[derive(Clone, Debug)]
pub struct Pose {
    pub locals: Vec<Local>,
    pub channels: Vec<f64>,
}

impl Pose {
    pub fn copy_from(&mut self, other: &Self) {
        self.locals.copy_from_slice(&other.locals);
        self.channels.copy_from_slice(&other.channels);
    }
}

/// The rotation of a transform, without its scale.
pub fn orientation(transform: &DAffine3) -> DQuat {
    Local::from_matrix(*transform).turn.quaternion()
}

/// A bone's transform in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    pub at: DVec3,
    pub turn: Turn,
    pub scale: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Quaternion(DQuat),
    /// Radians. Kept as written so that a track can replace one angle and leave the others.
    Euler(DVec3),
    /// What is left of a file's matrix without its scale. Unlike a quaternion it keeps shear.
    Matrix(DMat3),
}

impl Turn {
    #[inline]
    pub fn matrix(self) -> DMat3 {
        match self {
            Self::Quaternion(rotation) => DMat3::from_quat(rotation),
            Self::Euler(DVec3::ZERO) => DMat3::IDENTITY,
            Self::Euler(angles) => DMat3::from_quat(maths::from_euler(angles)),
            Self::Matrix(matrix) => matrix,
        }
    }

    pub fn quaternion(self) -> DQuat {
        match self {
            Self::Quaternion(rotation) => rotation,
            Self::Euler(angles) => maths::from_euler(angles),
            Self::Matrix(matrix) => DQuat::from_mat3(&matrix).normalize(),
        }
    }

    pub fn euler(self) -> DVec3 {
        if let Self::Euler(angles) = self { angles } else { maths::to_euler(self.matrix()) }
    }
}

impl Local {
    pub const IDENTITY: Self = Self { at: DVec3::ZERO, turn: Turn::Euler(DVec3::ZERO), scale: DVec3::ONE };

    pub fn from_matrix(matrix: DAffine3) -> Self {
        let axes = maths::axes(&matrix);
        let mirror = if matrix.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = DVec3::new(axes[0].length() * mirror, axes[1].length(), axes[2].length());
        let unit = |axis: usize| if scale[axis] == 0.0 { DVec3::AXES[axis] } else { axes[axis] / scale[axis] };
        Self { at: matrix.translation, turn: Turn::Matrix(DMat3::from_cols(unit(0), unit(1), unit(2))), scale }
    }

    pub fn blended(&self, to: &Self, share: f64) -> Self {
        let turn = || Turn::Quaternion(maths::slerp(self.turn.quaternion(), to.turn.quaternion(), share));
        let between = |from: DVec3, to: DVec3| from + (to - from) * share;
        Self {
            at: between(self.at, to.at),
            turn: if self.turn == to.turn { to.turn } else { turn() },
            scale: between(self.scale, to.scale),
        }
    }

    /// Turns it further, about an axis in its parent's space.
    pub fn turn_by(&mut self, rotation: DQuat) {
        self.turn = Turn::Quaternion((rotation * self.turn.quaternion()).normalize());
    }

    #[inline]
    pub fn matrix(&self) -> DAffine3 {
        let DMat3 { x_axis, y_axis, z_axis } = self.turn.matrix();
        DAffine3::from_cols(x_axis * self.scale.x, y_axis * self.scale.y, z_axis * self.scale.z, self.at)
    }
}
