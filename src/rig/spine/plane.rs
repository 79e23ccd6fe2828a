//! Transforms in the plane, and angles as Spine measures them.
//!
//! Here and in the engine, every expression is bracketed as the runtime rounds it. Tidying one
//! changes last bits.

use glam::{DAffine3, DVec2, DVec3};

use crate::base::v8;

/// Spine's own value, which is neither π nor its nearest f32.
#[expect(clippy::approx_constant)]
pub const PI: f64 = 3.141_592_7;
pub const TURN: f64 = PI * 2.0;
pub const TO_RADIANS: f64 = PI / 180.0;
pub const TO_DEGREES: f64 = 180.0 / PI;
/// A length or a determinant below this counts as none.
pub const EPSILON: f64 = 0.000_01;

/// A bone's axes and origin in the world. A runtime calls them `(a, c)`, `(b, d)` and `(worldX, worldY)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct World {
    pub x: DVec2,
    pub y: DVec2,
    pub origin: DVec2,
}

impl World {
    pub fn determinant(&self) -> f64 {
        self.x.perp_dot(self.y)
    }

    pub fn vector(&self, own: DVec2) -> DVec2 {
        self.x * own.x + self.y * own.y
    }

    pub fn point(&self, own: DVec2) -> DVec2 {
        self.vector(own) + self.origin
    }

    /// In the XY plane of a 3D world, where one unit is `metres` long.
    pub fn lifted(&self, metres: f64) -> DAffine3 {
        DAffine3::from_cols(self.x.extend(0.0), self.y.extend(0.0), DVec3::Z, (self.origin * metres).extend(0.0))
    }

    pub fn flattened(lifted: &DAffine3, metres: f64) -> Self {
        Self {
            x: lifted.x_axis.truncate(),
            y: lifted.y_axis.truncate(),
            origin: lifted.translation.truncate() / metres,
        }
    }
}

/// Where the whole skeleton is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: DVec2,
    pub scale: DVec2,
}

impl Place {
    pub const ORIGIN: Self = Self { at: DVec2::ZERO, scale: DVec2::ONE };

    pub fn is_mirrored(&self) -> bool {
        (self.scale.x < 0.0) != (self.scale.y < 0.0)
    }
}

/// The cosine and sine.
#[inline(always)]
pub fn heading(radians: f64) -> DVec2 {
    let (sine, cosine) = v8::sin_cos(radians);
    DVec2::new(cosine, sine)
}

pub fn angle(vector: DVec2) -> f64 {
    v8::atan2(vector.y, vector.x)
}

/// Takes off or adds at most one turn.
pub fn wrap_degrees(degrees: f64) -> f64 {
    match degrees {
        _ if degrees > 180.0 => degrees - 360.0,
        _ if degrees <= -180.0 => degrees + 360.0,
        _ => degrees,
    }
}

pub fn wrap_radians(radians: f64) -> f64 {
    match radians {
        _ if radians > PI => radians - TURN,
        _ if radians < -PI => radians + TURN,
        _ => radians,
    }
}
