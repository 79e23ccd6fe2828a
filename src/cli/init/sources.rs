//! The rig files under a path, each with a name for its cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::{files, limits, yaml};
use crate::cli::CliError;

const FORMATS: [&str; 8] = ["gltf", "glb", "vrm", "vrma", "fbx", "bvh", "skel", "spine-json"];

/// A file, and its folder below the cases.
pub fn find(path: &Path) -> Result<Vec<(PathBuf, PathBuf)>, CliError> {
    if path.is_file() {
        return Ok(vec![(path.to_owned(), name(path.file_stem().unwrap_or_default().as_ref()))]);
    }
    if !path.is_dir() {
        return Err(CliError::Call(format!("there is no file or folder {}", files::shown(path))));
    }
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !(files::is_foreign(entry.path()) || entry.path().join("CACHEDIR.TAG").exists())
    };
    let (mut found, mut taken) = (Vec::new(), HashSet::new());
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let file = entry.map_err(|error| CliError::Call(format!("cannot look for rigs: {error}")))?.into_path();
        if file.is_file() && is_rig(&file) {
            let inside = file.strip_prefix(path).unwrap_or(&file);
            let (short, long) = (name(&inside.with_extension("")), name(inside));
            // A rig's cases must not be above another's, or its defaults would reach them.
            let is_free = !file.with_extension("").is_dir() && taken.insert(short.clone());
            found.push((file, if is_free { short } else { long }));
        }
    }
    match found.is_empty() {
        true => Err(CliError::Call(format!("{} holds no glTF, VRM, FBX, BVH or Spine file", files::shown(path)))),
        false => Ok(found),
    }
}

/// Each rig file that a folder of these cases is for, with that folder.
pub fn started(cases: &Path) -> HashMap<PathBuf, PathBuf> {
    let rig_of = |entry: DirEntry| {
        let defaults = yaml::read(entry.path()).ok()?;
        let file = defaults.get("rig").map(|rig| rig.get("file").unwrap_or(rig))?;
        let path = file.origin.resolve(&file.as_text()?.replace("$$", "$")).canonicalize().ok()?;
        Some((path, entry.path().parent()?.to_owned()))
    };
    let entries = WalkDir::new(cases).sort_by_file_name().into_iter();
    let finished = entries.filter_entry(|entry| !files::is_unfinished(entry.path())).flatten();
    finished.filter(|entry| entry.file_name() == "_defaults.yaml").filter_map(rig_of).collect()
}

/// `folder`, or the first of `folder_2`, `folder_3` and so on that is not there.
pub fn free(folder: &Path) -> PathBuf {
    let (mut path, mut number) = (folder.to_owned(), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.with_file_name(format!("{}_{number}", folder.file_name().unwrap_or_default().display()));
    }
    path
}

fn is_rig(file: &Path) -> bool {
    let format = files::extension(file);
    let is_spine = || {
        let text = files::read_text(file, &limits::ASSET_BYTES);
        let keys = ["\"skeleton\"", "\"spine\"", "\"bones\""];
        text.map_or_else(|error| error.is_lfs_pointer(), |text| keys.iter().all(|key| text.contains(key)))
    };
    FORMATS.contains(&format.as_str()) || format == "json" && is_spine()
}

/// Test names are counted from the nearest folder called `cases`, and tools' folders are passed over.
fn name(path: &Path) -> PathBuf {
    let part = |part: &std::ffi::OsStr| {
        let plain = part.to_string_lossy().to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        if ["cases", "node_modules"].contains(&plain.as_str()) || files::is_reserved(&plain) {
            plain + "_"
        } else {
            plain
        }
    };
    path.iter().map(part).collect()
}
