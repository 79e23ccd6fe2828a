//! The `rig` key of a case.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use serde::Deserialize;

use super::inline::{self, BoneSpec, ClipSpec};
use super::{Contents, Rig, RigCache, gltf};
use crate::base::mistake::Mistake;
use crate::base::quantity::{FileUnit, Metres};
use crate::base::yaml::{Entries, Node, Origin, Placed};
use crate::base::{files, text};

/// A file, an inline rig, or a file with inline additions.
#[derive(Clone, Debug)]
pub struct RigSpec {
    keys: Keys,
    origin: Origin,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Keys {
    file: Option<Placed<String>>,
    units: Option<FileUnit>,
    up: Up,
    bones: Entries<BoneSpec>,
    clips: Entries<ClipSpec>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Up {
    #[default]
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

impl Up {
    fn upright(self) -> Option<DAffine3> {
        (self == Self::Z).then(|| DAffine3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y, DVec3::ZERO))
    }
}

/// Everything that decides what a file loads as.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RigFile {
    path: PathBuf,
    unit: Metres,
    up: Up,
}

impl RigFile {
    pub fn load(&self) -> Result<Rig, Mistake> {
        let contents = Contents { upright: self.up.upright(), ..gltf::read(&self.path, self.unit)? };
        Rig::new(contents).map_err(|error| Mistake::new(format!("{}: {error}", files::shown(&self.path))))
    }
}

impl RigSpec {
    pub fn read(node: &Node) -> Result<Self, Mistake> {
        let keys: Keys = node.parse()?;
        if keys.file.is_none() && keys.bones.0.is_empty() {
            return Err(node.mistake("a rig needs a `file` or some `bones`"));
        }
        Ok(Self { keys, origin: node.origin.clone() })
    }

    /// Refuses a file that is not there, without reading it.
    pub fn check_file(&self) -> Result<(), Mistake> {
        let Some(file) = &self.keys.file else { return Ok(()) };
        let path = file.origin.resolve(file);
        if path.exists() {
            return Ok(());
        }
        let folder = path.parent().and_then(|folder| folder.read_dir().ok());
        let entries = folder.into_iter().flatten().flatten();
        let mut siblings: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        siblings.sort();
        let wanted = path.file_name().unwrap_or_default().to_string_lossy();
        let help = match text::nearest(&wanted, siblings.iter().map(String::as_str)) {
            Some(sibling) => format!("did you mean `{sibling}`?"),
            None => "a path is relative to the file that it is written in".to_owned(),
        };
        Err(file.mistake(format!("there is no file {}", files::shown(&path))).help(help))
    }

    pub fn build(&self, cache: &RigCache) -> Result<Arc<Rig>, Mistake> {
        let Keys { file, units, up, bones, clips } = &self.keys;
        let mut contents = Contents { upright: up.upright(), ..Contents::default() };
        if let Some(file) = file {
            let unit = units.map_or(Metres(1.0), |unit| unit.0);
            let loaded = cache.get(RigFile { path: file.origin.resolve(file), unit, up: *up });
            let loaded = loaded.map_err(|mistake| mistake.at(&file.origin))?;
            if bones.0.is_empty() && clips.0.is_empty() {
                return Ok(loaded);
            }
            contents = loaded.contents.clone();
        }
        inline::add_bones(&mut contents, bones)?;
        inline::add_clips(&mut contents, clips)?;
        Rig::new(contents).map(Arc::new).map_err(|error| Mistake::new(error).at(&self.origin))
    }
}
