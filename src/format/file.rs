//! Loads a rig's file with the reader that its name calls for.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{bvh, gltf, spine};
use crate::base::encoding::Encoding;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::base::schema::also;
use crate::rig::spine::{Choices, Spine};
use crate::rig::{Contents, Rig};

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = also(&["Y", "Z"]))]
pub enum Up {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

impl Up {
    pub fn upright(self) -> Option<DAffine3> {
        (self == Self::Z).then(|| DAffine3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y, DVec3::ZERO))
    }
}

/// Everything that decides what a file loads as.
#[derive(Clone, Debug, PartialEq)]
pub struct RigFile {
    pub path: PathBuf,
    /// `unit` and `up` overrule what the file says of itself.
    pub unit: Option<Metres>,
    pub up: Option<Up>,
    pub encoding: Option<Encoding>,
}

impl RigFile {
    pub fn load(&self) -> Result<Rig, Mistake> {
        let unit = self.unit.unwrap_or(Metres(1.0));
        let contents = match &*files::extension(&self.path) {
            "bvh" => bvh::read(&self.path, unit, self.encoding)?,
            #[cfg(feature = "fbx")]
            "fbx" => super::fbx::read(&self.path, self.unit, self.encoding)?,
            #[cfg(not(feature = "fbx"))]
            "fbx" => return Err(Mistake::new("this build of rigprobe lacks the cargo feature `fbx`")),
            _ if spine::is_export(&self.path) => {
                Spine::contents(Arc::new(spine::read_file(&self.path)?), Choices::default())?
            }
            _ => gltf::read(&self.path, unit, self.encoding)?,
        };
        let contents = Contents { upright: self.up.map_or(contents.upright, Up::upright), ..contents };
        Rig::new(contents).map_err(|error| Mistake::new(format!("{}: {error}", files::shown(&self.path))))
    }
}
