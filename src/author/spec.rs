//! The `rig` key of a case.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use super::keys::Keys;
use super::{Population, RigCache, recipe};
use crate::base::mistake::Mistake;
use crate::base::schema::{any_of, joined, schema_by};
use crate::base::yaml::{Node, Origin, keys_of};
use crate::base::{files, text};
use crate::format::file::Up;
use crate::format::spine;
use crate::rig::{Bone, Clip, Contents, Local, Rig};

/// A file, an inline rig, or a file with inline additions.
#[derive(Clone, Debug)]
pub struct RigSpec {
    definition: Definition,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Definition {
    Written(Arc<Written>),
    /// Made only when it is run, so that listing thousands stays quick.
    Generated(Population, u64),
}

/// Shared by the cells of a matrix that have the same rig.
#[derive(Debug)]
struct Written {
    keys: Keys,
    /// The rig, for as long as the cache keeps it.
    built: Mutex<Weak<Rig>>,
}

impl std::ops::Deref for Written {
    type Target = Keys;

    fn deref(&self) -> &Keys {
        &self.keys
    }
}

/// A rig as an outside engine gets it.
pub struct RigOnDisk {
    pub path: PathBuf,
    /// The length of one unit of the file.
    pub metres: f64,
    /// False if the file was written for the run, with other nodes and no meshes.
    pub is_original: bool,
}

schema_by!(RigSpec, |generator| {
    let of_population = super::generate::Keys::json_schema(generator);
    let keys = joined([Keys::json_schema(generator), of_population, recipe::schema(generator)]);
    any_of([generator.subschema_for::<String>(), keys])
});

impl RigSpec {
    /// `member` is which rig of a generated population this is.
    pub fn read(node: &Node, member: u64) -> Result<Self, Mistake> {
        let node = &recipe::expand(node, keys_of::<Keys>())?;
        let definition = match Population::of(node)? {
            Some(population) => {
                // The first member stands for all in finding the case's mistakes.
                if member == 0 {
                    Keys::read(&population.with_additions(&population.member(0)))?;
                }
                Definition::Generated(population, member)
            }
            None => Definition::Written(Arc::new(Written {
                keys: Keys::read(&Population::other_keys(node))?,
                built: Mutex::default(),
            })),
        };
        Ok(Self { definition, origin: node.origin.clone() })
    }

    pub fn file(&self) -> Option<PathBuf> {
        let Definition::Written(keys) = &self.definition else { return None };
        keys.file.as_ref().map(|file| file.origin.resolve(file))
    }

    /// The file that the rig's bones are in, for people.
    pub fn shown(&self) -> String {
        let Definition::Written(keys) = &self.definition else { return self.origin.shown_path() };
        let inline = keys.spine.as_ref().map(|spine| &spine.origin).or(keys.bones.0.first().map(|bone| &bone.0.origin));
        self.file().map_or_else(|| inline.unwrap_or(&self.origin).shown_path(), |file| files::shown(&file))
    }

    /// The rig's file, if that is all there is to the rig.
    pub fn unchanged_file(&self) -> Option<RigOnDisk> {
        let Definition::Written(keys) = &self.definition else { return None };
        let file = keys.file.as_ref().filter(|_| keys.adds_nothing())?;
        Some(RigOnDisk {
            path: file.origin.resolve(file),
            metres: keys.unit().map_or(1.0, f64::from),
            is_original: true,
        })
    }

    /// The rig's file, if an outside engine is to name its bones and clips: it is neither glTF nor Spine that we read.
    pub fn foreign_file(&self, cache: &RigCache) -> Option<PathBuf> {
        let is_gltf = |path: &PathBuf| ["gltf", "glb", "vrm", "vrma"].contains(&&*files::extension(path));
        let is_spine = |path: &PathBuf| spine::is_export(path) && (self.is_dressed() || self.build(cache).is_ok());
        self.unchanged_file().map(|file| file.path).filter(|path| !is_gltf(path) && !is_spine(path))
    }

    fn is_dressed(&self) -> bool {
        matches!(&self.definition, Definition::Written(keys) if keys.skin.is_some() || keys.vertices)
    }

    /// Stands in for a foreign file until the engine has answered.
    pub fn foreign(&self, clips: Vec<Clip>) -> Result<Rig, Mistake> {
        let upright =
            if let Definition::Written(keys) = &self.definition { keys.up.and_then(Up::upright) } else { None };
        let bones =
            vec![Bone { name: "(unread)".to_owned(), node: None, parent: None, rest: Local::IDENTITY, tip: None }];
        Rig::new(Contents {
            bones,
            clips: clips.into_iter().map(Arc::new).collect(),
            upright,
            is_foreign: true,
            ..Contents::default()
        })
        .map_err(Mistake::new)
    }

    /// Refuses a file that is not there, without reading it.
    pub fn check_file(&self) -> Result<(), Mistake> {
        let Definition::Written(keys) = &self.definition else { return Ok(()) };
        let Some(file) = &keys.file else { return Ok(()) };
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

    /// The keys that a generator made, without the case's.
    pub fn generated(&self) -> Option<Node> {
        if let Definition::Generated(population, member) = &self.definition {
            Some(population.member(*member))
        } else {
            None
        }
    }

    pub fn build(&self, cache: &RigCache) -> Result<Arc<Rig>, Mistake> {
        self.build_from(None, cache)
    }

    /// `stand_in` takes the place of the generated keys, if the rig is generated.
    pub fn build_from(&self, stand_in: Option<&Node>, cache: &RigCache) -> Result<Arc<Rig>, Mistake> {
        match &self.definition {
            Definition::Written(keys) => cache.reuse(&keys.built, || keys.build(cache, &self.origin)),
            Definition::Generated(population, member) => {
                let generated = stand_in.cloned().unwrap_or_else(|| population.member(*member));
                Keys::read(&population.with_additions(&generated))?.build(cache, &self.origin)
            }
        }
    }
}
