//! A rig's `camera` key.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Hertz, Metres, Positive, vector};
use crate::base::schema::written_as;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::rig::physics::{Camera, DEFAULT_SIZE, Lens};
use crate::rig::{Bone, Contents, Local};

/// The vertical field of view of a camera that gives none, in degrees: close to that of a normal lens.
const DEFAULT_FOV: f64 = 40.0;

const BONE_NAME: &str = "camera";

#[derive(Clone, Debug)]
pub enum CameraSpec {
    Added(Added),
    Chosen(Chosen),
}

deserialize_from_node!(CameraSpec, |node| match node.get("of") {
    Some(_) => node.parse().map(CameraSpec::Chosen),
    None => node.parse().map(CameraSpec::Added),
});
written_as!(CameraSpec: Added, Chosen);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Added {
    /// Where the camera is.
    at: [Metres; 3],
    /// The bone that it looks at.
    look: Placed<String>,
    /// Its field of view. The default is 40°.
    fov: Option<Placed<Degrees>>,
    /// The image's width and height, in pixels.
    size: Option<[Positive<f64>; 2]>,
    /// The frequency of the spring on which it travels with its subject. By default it stays where it is.
    follow: Option<Positive<Hertz>>,
}

/// One of the file's cameras.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Chosen {
    /// The node that holds the camera.
    of: Placed<String>,
    /// The image's width and height, in pixels.
    size: Option<[Positive<f64>; 2]>,
}

impl CameraSpec {
    pub fn add_to(&self, rig: &mut Contents) -> Result<(), Mistake> {
        match self {
            Self::Added(added) => added.add_to(rig),
            Self::Chosen(Chosen { of, size }) => {
                let name = |camera: &Camera| rig.bones[camera.bone].name.as_str();
                let cameras = &rig.physics.cameras;
                let unknown = || Mistake::unknown("camera", of, cameras.iter().map(name)).at(&of.origin);
                let camera = cameras.iter().find(|camera| name(camera) == of.value).ok_or_else(unknown)?;
                let size = size.map_or(camera.size, |size| size.map(f64::from));
                rig.physics.camera = Some(Camera { size, ..camera.clone() });
                Ok(())
            }
        }
    }
}

impl Added {
    fn add_to(&self, rig: &mut Contents) -> Result<(), Mistake> {
        if rig.bone_named(BONE_NAME).is_ok() {
            return Err(self.look.mistake(format!("the rig already has a bone `{BONE_NAME}`")));
        }
        if let Some(fov) = self.fov.as_ref().filter(|fov| fov.0 <= 0.0 || fov.0 >= 180.0) {
            return Err(fov.mistake("`fov` must be between 0 and 180 degrees"));
        }
        rig.physics.camera = Some(Camera {
            bone: rig.bones.len(),
            look: Some(rig.bone_at(&self.look)?),
            lens: Lens::Perspective { fov: self.fov.as_ref().map_or(DEFAULT_FOV, |fov| fov.0).to_radians() },
            near: 0.0,
            size: self.size.map_or(DEFAULT_SIZE, |size| size.map(f64::from)),
            follow: self.follow.map(f64::from),
        });
        let rest = Local { at: vector(self.at), ..Local::IDENTITY };
        rig.bones.push(Bone { node: None, name: BONE_NAME.to_owned(), parent: None, rest, tip: None });
        Ok(())
    }
}
