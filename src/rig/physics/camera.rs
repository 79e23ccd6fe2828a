//! The rig's camera, which is also a bone called `camera` that looks along its -Z.

use glam::{DAffine3, DMat3, DVec3};
use serde::Deserialize;

use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Hertz, Metres, Positive, vector};
use crate::base::yaml::Placed;
use crate::rig::{Bone, Contents, Local};

const BONE_NAME: &str = "camera";

#[derive(Clone, Debug)]
pub struct Camera {
    pub bone: usize,
    /// The bone that it frames.
    pub look: usize,
    /// Vertical, in radians.
    pub fov: f64,
    /// Width and height, in pixels.
    pub size: [f64; 2],
    /// If set, it travels with its subject on a critically damped spring of this frequency.
    pub follow: Option<f64>,
}

impl Camera {
    /// Stands at `eye` and looks at `focus`, upright.
    pub fn aimed(eye: DVec3, focus: DVec3) -> DAffine3 {
        let back = (eye - focus).normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        DAffine3::from_mat3_translation(DMat3::from_cols(right, back.cross(right), back), eye)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct CameraSpec {
    at: [Metres; 3],
    look: Placed<String>,
    fov: Option<Placed<Degrees>>,
    size: Option<[Positive<f64>; 2]>,
    follow: Option<Positive<Hertz>>,
}

impl CameraSpec {
    pub fn add_to(&self, rig: &mut Contents) -> Result<(), Mistake> {
        if rig.bone_named(BONE_NAME).is_ok() {
            return Err(self.look.mistake(format!("the rig already has a bone `{BONE_NAME}`")));
        }
        if let Some(fov) = self.fov.as_ref().filter(|fov| fov.0 <= 0.0 || fov.0 >= 180.0) {
            return Err(fov.mistake("`fov` must be between 0 and 180 degrees"));
        }
        rig.physics.camera = Some(Camera {
            bone: rig.bones.len(),
            look: rig.bone_at(&self.look)?,
            fov: self.fov.as_ref().map_or(40.0, |fov| fov.0).to_radians(),
            size: self.size.map_or([1280.0, 720.0], |size| size.map(f64::from)),
            follow: self.follow.map(f64::from),
        });
        let rest = Local { at: vector(self.at), ..Local::IDENTITY };
        rig.bones.push(Bone { node: None, name: BONE_NAME.to_owned(), parent: None, rest, tip: None });
        Ok(())
    }
}
