//! The rig's camera: a bone that looks along its -Z. It is the file's own, or one called `camera` that the case adds.

use glam::{DAffine3, DMat3, DVec2, DVec3};

use crate::base::maths::sincos;

/// The width and height of an image, in pixels, when neither file nor case gives them.
pub const DEFAULT_SIZE: [f64; 2] = [1280.0, 720.0];

/// In metres. A projection must stop somewhere short of the eye.
const NEAREST: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Camera {
    pub bone: usize,
    /// The bone that it frames. A file's camera has none, and moves as it is keyed.
    pub look: Option<usize>,
    pub lens: Lens,
    /// Nothing nearer than this is seen.
    pub near: f64,
    /// Width and height, in pixels.
    pub size: [f64; 2],
    /// If set, it travels with its subject on a critically damped spring of this frequency.
    pub follow: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Lens {
    /// The field of view is vertical, in radians.
    Perspective { fov: f64 },
    /// The image's height, in metres.
    Orthographic { height: f64 },
}

impl Camera {
    /// Files give an image's shape at most, so its height is the default one.
    pub fn of_file(bone: usize, lens: Lens, aspect: Option<f64>, near: f64) -> Self {
        let height = DEFAULT_SIZE[1];
        let size = aspect.map_or(DEFAULT_SIZE, |aspect| [(aspect * height).round().max(1.0), height]);
        Self { bone, look: None, lens, near, size, follow: None }
    }

    /// Stands at `eye` and looks at `focus`, upright.
    pub fn aimed(eye: DVec3, focus: DVec3) -> DAffine3 {
        let back = (eye - focus).normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        DAffine3::from_mat3_translation(DMat3::from_cols(right, back.cross(right), back), eye)
    }

    /// What it sees in a pose. As in glTF, the scale of its bone changes nothing.
    pub fn view(&self, pose: &[DAffine3]) -> View {
        let DAffine3 { matrix3: DMat3 { x_axis, y_axis, z_axis }, translation } = pose[self.bone];
        let axes = DMat3::from_cols(x_axis.normalize(), y_axis.normalize(), z_axis.normalize());
        let size = DVec2::from_array(self.size);
        let (focal, is_perspective) = match self.lens {
            Lens::Perspective { fov } => {
                let (sine, cosine) = sincos(fov / 2.0);
                (size.y / 2.0 * cosine / sine, true)
            }
            Lens::Orthographic { height } => (size.y / height, false),
        };
        let from_world = DAffine3::from_mat3_translation(axes, translation).inverse();
        View { from_world, size, near: self.near.max(NEAREST), focal, is_perspective }
    }
}

/// A camera at one instant.
#[derive(Clone, Copy)]
pub struct View {
    /// To the camera's space: X right, Y up, and what it sees at negative Z.
    pub from_world: DAffine3,
    /// The image's width and height, in pixels.
    pub size: DVec2,
    pub near: f64,
    pub is_perspective: bool,
    /// Pixels to the metre, at a depth of 1 m.
    focal: f64,
}

impl View {
    /// Where a point of the world is, in pixels from the top left. `None` behind the camera.
    pub fn pixel(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.from_world.transform_point3(point);
        (seen.z < 0.0).then(|| self.project(seen))
    }

    /// As `pixel`, for a point in the camera's space that is in front of it.
    pub fn project(&self, seen: DVec3) -> DVec2 {
        let pixels = if self.is_perspective { self.focal / -seen.z } else { self.focal };
        self.size / 2.0 + DVec2::new(seen.x, -seen.y) * pixels
    }

    /// How far a point of the world is inside the nearest side of the view, in metres.
    pub fn inside_by(&self, point: DVec3) -> f64 {
        let seen = self.from_world.transform_point3(point);
        let inside = |across: f64, half: f64| match self.is_perspective {
            true => (-seen.z * half - across.abs()) / (1.0 + half * half).sqrt(),
            false => (half - across.abs()).min(-seen.z),
        };
        let half = self.size / 2.0 / self.focal;
        inside(seen.x, half.x).min(inside(seen.y, half.y))
    }
}
