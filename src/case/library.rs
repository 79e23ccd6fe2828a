//! The probes that a case can name: the user's YAML files, the user's Rust types, and ours.
//! The user's come first, so that a new built-in probe never changes an old case.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::CaseFile;
use super::folder::is_yaml;
use crate::author::RigSpec;
use crate::base::mistake::Mistake;
use crate::base::yaml;
use crate::engine::Runtimes;
use crate::probe::{self, Definition};

/// What a user's crate adds.
#[derive(Clone, Default)]
pub struct Extensions {
    pub runtimes: Runtimes,
    pub probes: Vec<probe::Kind>,
}

/// A file that does not load is a mistake only in the cases that use it.
type Defined = (String, Result<Arc<Definition>, Mistake>);

/// Each folder's `*.probe.yaml` files, once read.
#[derive(Default)]
pub struct ProbeFiles(HashMap<PathBuf, Vec<Defined>>);

pub struct Library<'a> {
    /// The nearest folder's first.
    defined: Vec<Defined>,
    pub extensions: &'a Extensions,
    /// The rig that this case read last: its keys, its number in a population, and what they gave.
    pub last_rig: RefCell<Option<(yaml::Node, u64, RigSpec)>>,
}

pub enum Found<'a> {
    Defined(&'a Definition),
    Compiled(&'a probe::Kind),
}

impl ProbeFiles {
    pub fn visible_to<'a>(&mut self, case: &CaseFile, extensions: &'a Extensions) -> Library<'a> {
        let of_folder = |folder: &Path| self.0.entry(folder.to_owned()).or_insert_with(|| read_folder(folder)).clone();
        Library { defined: case.folders().flat_map(of_folder).collect(), extensions, last_rig: RefCell::default() }
    }
}

impl<'a> Library<'a> {
    pub fn without_files(extensions: &'a Extensions) -> Self {
        Self { defined: Vec::new(), extensions, last_rig: RefCell::default() }
    }
}

fn read_folder(folder: &Path) -> Vec<Defined> {
    let define = |path: PathBuf| {
        let name = path.file_stem()?.to_str()?.strip_suffix(".probe").filter(|_| is_yaml(&path))?.to_owned();
        Some((name, yaml::read(&path).and_then(|node| node.parse()).map(Arc::new)))
    };
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().filter_map(define).collect()
}

impl Library<'_> {
    fn kinds(&self) -> impl Iterator<Item = &probe::Kind> + Clone {
        self.extensions.probes.iter().rev().chain(probe::KINDS)
    }

    pub fn find(&self, name: &str) -> Result<Option<Found<'_>>, Mistake> {
        match self.defined.iter().find(|(known, _)| known == name) {
            Some((_, definition)) => Ok(Some(Found::Defined(definition.as_ref().map_err(Clone::clone)?))),
            None => match self.kinds().find(|kind| kind.name == name) {
                Some(kind) => Ok(Some(Found::Compiled(kind))),
                None => Ok(probe::shipped(name).transpose()?.map(Found::Defined)),
            },
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let shipped = probe::SHIPPED.iter().map(|&(name, _)| name);
        self.defined.iter().map(|(name, _)| name.as_str()).chain(self.kinds().map(|kind| kind.name)).chain(shipped)
    }

    pub fn engine_names(&self) -> Vec<&str> {
        self.extensions.runtimes.registered.iter().map(|(name, _)| *name).collect()
    }
}
