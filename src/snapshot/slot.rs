//! One snapshot's files.
//!
//! `NAME.snap` is insta's format, and `NAME.snap.new` is one waiting for review. Sidecars lie in
//! `NAME.poses/`, named by hash. Both sidecars are there while a snapshot is pending, so renaming
//! the text, whichever tool does it, switches both at once.
//!
//! Reading, writing and sweeping lock the case's folder, so that no run sweeps away a sidecar
//! whose text another is about to write.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::insta_settings::PendingFolder;
use super::poses::Poses;
use super::text_file::{self, Body, TextFile};
use super::{Change, ChangeKind, Snapshot, sidecar, text_digest};
use crate::base::files::{self, FileError, Folder};

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a snapshot that this version of rigprobe reads", files::shown(.0))]
    Foreign(PathBuf),
    #[error("the sidecar {} is missing or damaged; commit each `.poses` folder with its snapshot", files::shown(.0))]
    Sidecar(PathBuf),
    #[error("the sidecar {} has {sign}, as if it were text; add `**/*.poses/*.bin binary` to `.gitattributes`, and restore it", files::shown(.path))]
    SidecarAsText { path: PathBuf, sign: &'static str },
    #[error("{}:{line} has the markers of a merge conflict; keep one side whole, or take the snapshot again", files::shown(.path))]
    Conflict { path: PathBuf, line: usize },
    #[error("{} was edited or merged, and no longer describes its sidecar", files::shown(.0))]
    Edited(PathBuf),
    #[error("{} belongs to {owner}; put both folders under one called `cases`, or give each its own `--snapshots`", files::shown(.path))]
    Taken { path: PathBuf, owner: String },
}

#[derive(Clone, Debug)]
pub struct Slot {
    /// The accepted snapshot.
    pub path: PathBuf,
    /// The case file, from the folder that holds the snapshot folder.
    pub(super) source: String,
    /// The store's folder.
    pub(super) folder: Folder,
}

/// Where the snapshot waits that would take the place of the one at `path`, and `INSTA_PENDING_DIR` if it is in there.
fn pending_place(path: &Path) -> (PathBuf, Option<Folder>) {
    let beside = path.with_added_extension("new");
    let apart = PendingFolder::from_environment().and_then(|apart| Some((apart.mirror_of(&beside)?, Some(apart.0))));
    apart.unwrap_or((beside, None))
}

impl Slot {
    pub fn pending_path(&self) -> PathBuf {
        pending_place(&self.path).0
    }

    /// Tells `cargo insta test --unreferenced` that this snapshot is in use.
    pub fn report_reference(&self) -> Result<(), SnapshotError> {
        let Some(list) = env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE") else { return Ok(()) };
        // One write, since other test processes append to the same file.
        let line = format!("{}\n", self.path.display());
        let file = fs::OpenOptions::new().create(true).append(true).open(&list);
        Ok(file
            .and_then(|mut file| file.write_all(line.as_bytes()))
            .map_err(|error| FileError::new("write", list.as_ref(), error))?)
    }

    fn sidecar_folder(&self) -> PathBuf {
        self.path.with_extension(sidecar::FOLDER_EXTENSION)
    }

    fn sidecar_path(&self, hash: u64) -> PathBuf {
        self.sidecar_folder().join(sidecar::file_name(hash))
    }

    pub(super) fn was_taken_by(&self, test: &str) -> bool {
        TextFile::read(&self.path).is_ok_and(|file| file.body().is_ok_and(|body| body.test == test))
    }

    /// Whether a snapshot waits to take the place of the one at `path`.
    pub fn is_pending(path: &Path) -> bool {
        pending_place(path).0.exists()
    }

    /// The accepted snapshot, if there is a sound one, and how `new` differs from it.
    pub fn compare(&self, new: &Snapshot) -> (Option<Snapshot>, Change) {
        if !self.path.exists() {
            return (
                None,
                Change::of(ChangeKind::Added, format!("there is no snapshot {} yet", files::shown(&self.path))),
            );
        }
        match self.accepted() {
            Ok(old) => {
                let change = old.change_to(new);
                (Some(old), change)
            }
            Err(unusable) => (None, Change::of_shape(&unusable.to_string())),
        }
    }

    pub fn accepted(&self) -> Result<Snapshot, SnapshotError> {
        self.read(&self.path)
    }

    pub fn pending(&self) -> Result<Snapshot, SnapshotError> {
        self.read(&self.pending_path())
    }

    fn read(&self, path: &Path) -> Result<Snapshot, SnapshotError> {
        let _lock = files::lock_folder(files::folder_of(&self.path), fs::File::lock_shared);
        let file = TextFile::read(path)?;
        let Body { test, poses, text } = file.body()?;
        let read_poses = |hash| {
            let poses = sidecar::read(&self.sidecar_path(hash), hash)?;
            if poses.text_digest == text_digest(text) { Ok(poses) } else { Err(SnapshotError::Edited(path.to_owned())) }
        };
        Ok(Snapshot { test: test.to_owned(), text: text.to_owned(), poses: poses.map(read_poses).transpose()? })
    }

    pub(super) fn write_accepted(&self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        self.write(snapshot, &self.path, None)?;
        self.drop_pending()
    }

    pub(super) fn write_pending(&self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        let (path, apart) = pending_place(&self.path);
        self.write(snapshot, &path, apart.as_ref())?;
        self.sweep_sidecars()
    }

    /// Writes the sidecar first, so that no text ever cites one that is not there. `apart` holds `path`, if the store does not.
    fn write(&self, snapshot: &Snapshot, path: &Path, apart: Option<&Folder>) -> Result<(), SnapshotError> {
        let sidecars = self.sidecar_folder();
        let encode = |poses: &Poses| poses.encode().ok_or_else(|| SnapshotError::Sidecar(sidecars.clone()));
        let sidecar = snapshot.poses.as_ref().map(encode).transpose()?;
        // Among the sidecars, the next sweep finds what a killed run leaves.
        let (folder, staging) = apart.map_or((&self.folder, &*sidecars), |apart| (apart, files::folder_of(path)));
        folder.check(path)?;
        self.folder.create(files::folder_of(&self.path))?;
        let _lock = files::lock_folder(files::folder_of(&self.path), fs::File::lock);
        let durable = path == self.path && path.exists();
        if let Some((hash, file)) = &sidecar {
            self.folder.write_by_way_of(&sidecars, &self.sidecar_path(*hash), file, durable)?;
        }
        let contents = text_file::contents(&self.source, snapshot, sidecar.map(|(hash, _)| hash));
        Ok(folder.write_by_way_of(staging, path, contents.as_bytes(), durable)?)
    }

    pub fn accept(&self) -> Result<(), SnapshotError> {
        self.write_accepted(&self.pending()?)
    }

    pub fn drop_pending(&self) -> Result<(), SnapshotError> {
        let (path, apart) = pending_place(&self.path);
        remove_text(apart.as_ref().unwrap_or(&self.folder), &path)?;
        self.sweep_sidecars()
    }

    /// Removes its files, and the folders that held nothing else.
    pub fn remove(&self) -> Result<(), SnapshotError> {
        remove_text(&self.folder, &self.path)?;
        self.drop_pending()?;
        self.remove_emptied_folders();
        Ok(())
    }

    pub(super) fn remove_emptied_folders(&self) {
        let mut folder = files::folder_of(&self.path);
        while self.folder.remove_if_empty(folder) {
            folder = files::folder_of(folder);
        }
    }

    /// Removes the sidecars that neither text cites, and the files that a killed run left unfinished.
    /// Behind a link it does nothing, so that snapshots which are only read may lie there.
    pub(super) fn sweep_sidecars(&self) -> Result<(), SnapshotError> {
        let sidecars = self.sidecar_folder();
        if !sidecars.exists() || !self.folder.holds(&sidecars) {
            return Ok(());
        }
        let lock = files::lock_folder(files::folder_of(&self.path), fs::File::lock);
        let Ok(entries) = fs::read_dir(&sidecars) else { return Ok(()) };
        let regular = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let paths: Vec<_> = regular.map(|entry| entry.path()).collect();
        let mut texts = Vec::new();
        // The pending one first, since cargo-insta may rename it at any moment.
        for path in [&self.pending_path(), &self.path] {
            match TextFile::read(path) {
                Ok(text) if text.is_ours() => texts.push(text),
                Err(error) if error.is_missing() => {}
                // What it stands for, as a Git LFS pointer does, may cite any of them.
                _ => return Ok(()),
            }
        }
        for path in paths {
            let hash = path.file_stem().unwrap_or_default().to_string_lossy();
            let is_stale = !texts.iter().any(|text| text.cites(&hash)) && sidecar::is_ours(&path);
            if is_stale || lock.is_some() && files::is_unfinished(&path) {
                self.folder.remove(&path)?;
            }
        }
        self.folder.remove_if_empty(&sidecars);
        Ok(())
    }
}

fn remove_text(folder: &Folder, path: &Path) -> Result<(), FileError> {
    if TextFile::read(path).is_ok_and(|text| text.is_ours()) { folder.remove(path) } else { Ok(()) }
}
