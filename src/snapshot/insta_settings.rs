//! The settings that insta and cargo-insta share with rigprobe, found where insta finds them.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::base::files::{self, Folder};
use crate::base::mistake::Mistake;
use crate::base::yaml::{self, Node};

/// In the workspace. Only the first that is there counts.
const FILES: [&str; 3] = [".config/insta.yaml", "insta.yaml", ".insta.yaml"];

/// insta asks Cargo for the workspace. Cargo's lock file marks the same folder, and needs no program to be started.
static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(|| {
    let here = files::absolute(".".as_ref());
    let of_cargo = || here.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap_or(&here).to_owned();
    folder_in("INSTA_WORKSPACE_ROOT").unwrap_or_else(of_cargo)
});

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|folder| !folder.is_empty()).map(|folder| files::absolute(folder.as_ref()))
}

/// The value of a key under `behavior` in the settings file.
pub fn behavior(key: &str) -> Result<Option<Node>, Mistake> {
    let file = FILES.iter().map(|name| WORKSPACE.join(name)).find(|path| path.is_file());
    let settings = file.map(|file| yaml::read(&file)).transpose()?;
    Ok(settings.and_then(|settings| settings.get("behavior")?.get(key).cloned()))
}

/// The folder that mirrors the workspace and holds its pending snapshots, if they are kept apart.
pub struct PendingFolder(pub Folder);

impl PendingFolder {
    pub fn from_environment() -> Option<Self> {
        folder_in("INSTA_PENDING_DIR").map(|folder| Self(Folder::named(&folder)))
    }

    pub fn mirror_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.0.path().join(path.strip_prefix(&*WORKSPACE).ok()?))
    }

    pub fn original_of(&self, mirrored: &Path) -> Option<PathBuf> {
        Some(WORKSPACE.join(mirrored.strip_prefix(self.0.path()).ok()?))
    }
}
