//! A reader or writer for each file format. glTF's reads VRM too.

mod bvh;
#[cfg(feature = "fbx")]
mod fbx;
pub mod file;
pub mod gltf;
pub mod spine;
pub mod wav;

use std::fmt::Display;
use std::path::Path;

use crate::base::files;
use crate::base::mistake::Mistake;
use crate::rig::Rig;

/// A rig as the bytes of a file that another runtime can load.
pub struct Export {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
    /// The length of one unit of the file.
    pub metres: f64,
    /// Whether it has the nodes and meshes of the rig's own file.
    pub is_original: bool,
}

/// A Spine rig as its JSON, and any other as a GLB.
pub fn export(rig: &Rig) -> Result<Export, Mistake> {
    Ok(match &rig.spine {
        Some(spine) => Export {
            bytes: spine::to_json(&spine.skeleton).into_bytes(),
            extension: "json",
            metres: spine.metres(),
            is_original: true,
        },
        None => Export { bytes: gltf::write(rig)?, extension: "glb", metres: 1.0, is_original: false },
    })
}

pub fn cannot_load(path: &Path, why: impl Display) -> Mistake {
    Mistake::new(format!("cannot load {}: {why}", files::shown(path)))
}
