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

use super::poses::Poses;
use super::{Change, ChangeKind, FORMAT_LINE, Snapshot, text_digest};
use crate::base::files::{self, FileError};
use crate::base::{limits, yaml};

const TEST_PREFIX: &str = "test ";
const POSES_PREFIX: &str = "poses ";
pub(super) const SIDECAR_FOLDER_EXTENSION: &str = "poses";

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a snapshot that this version of rigprobe reads", files::shown(.0))]
    Foreign(PathBuf),
    #[error("the sidecar {} is missing or damaged; commit each `.poses` folder with its snapshot", files::shown(.0))]
    Sidecar(PathBuf),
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
}

/// The body and `source` of a text snapshot, by insta's own reader.
pub(super) fn read_with_insta(path: &Path) -> Option<(String, String)> {
    // Anything else would be taken for insta's legacy format, with a warning printed.
    files::read(path, &limits::YAML_BYTES).ok().filter(|bytes| bytes.starts_with(b"---"))?;
    let snapshot = insta::Snapshot::from_file(path).ok()?;
    Some((snapshot.as_text()?.to_string(), snapshot.metadata().source()?.to_owned()))
}

/// The test's name, the sidecar's hash if there is one, and the text.
fn split_body(body: &str) -> Option<(&str, Option<u64>, &str)> {
    let (heading, text) = body.split_once("\n\n")?;
    let mut lines = heading.lines().map(str::trim_end);
    lines.next().filter(|&line| line == FORMAT_LINE)?;
    let test = lines.next()?.strip_prefix(TEST_PREFIX)?;
    match lines.next() {
        Some(line) => Some((test, Some(u64::from_str_radix(line.strip_prefix(POSES_PREFIX)?, 16).ok()?), text)),
        None => Some((test, None, text)),
    }
}

impl Slot {
    pub fn pending_path(&self) -> PathBuf {
        let pending = self.path.with_added_extension("new");
        let Some(elsewhere) = env::var_os("INSTA_PENDING_DIR").filter(|folder| !folder.is_empty()) else {
            return pending;
        };
        let workspace = env::var_os("INSTA_WORKSPACE_ROOT").unwrap_or_else(|| ".".into());
        let inside =
            pending.strip_prefix(files::absolute(workspace.as_ref())).map(|inside| Path::new(&elsewhere).join(inside));
        inside.unwrap_or(pending)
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
        self.path.with_extension(SIDECAR_FOLDER_EXTENSION)
    }

    fn sidecar_path(&self, hash: u64) -> PathBuf {
        self.sidecar_folder().join(format!("{hash:016x}.bin"))
    }

    pub(super) fn was_taken_by(&self, test: &str) -> bool {
        read_with_insta(&self.path).is_some_and(|(body, _)| split_body(&body).is_some_and(|(name, ..)| name == test))
    }

    /// Whether a snapshot waits to take the place of the one at `path`.
    pub fn is_pending(path: &Path) -> bool {
        path.with_added_extension("new").exists()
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
        let foreign = || SnapshotError::Foreign(path.to_owned());
        let (body, _) = read_with_insta(path).ok_or_else(foreign)?;
        let (test, hash, text) = split_body(&body).ok_or_else(foreign)?;
        let read_poses = |hash| {
            let sidecar = self.sidecar_path(hash);
            let poses = files::read(&sidecar, &limits::TRACE_BYTES).ok().and_then(|file| Poses::decode(&file, hash));
            let poses = poses.ok_or(SnapshotError::Sidecar(sidecar))?;
            if poses.text_digest == text_digest(text) { Ok(poses) } else { Err(SnapshotError::Edited(path.to_owned())) }
        };
        Ok(Snapshot { test: test.to_owned(), text: text.to_owned(), poses: hash.map(read_poses).transpose()? })
    }

    /// Writes the sidecar first, so that no text ever cites one that is not there.
    pub(super) fn write(&self, snapshot: &Snapshot, path: &Path) -> Result<(), SnapshotError> {
        let mut heading = format!("{FORMAT_LINE}\n{TEST_PREFIX}{}\n", snapshot.test);
        let encode = |poses: &Poses| poses.encode().ok_or_else(|| SnapshotError::Sidecar(self.sidecar_folder()));
        let sidecar = snapshot.poses.as_ref().map(encode).transpose()?;
        let folder = files::folder_of(&self.path);
        fs::create_dir_all(folder).map_err(|error| FileError::new("create", folder, error))?;
        let _lock = files::lock_folder(folder, fs::File::lock);
        let durable = path == self.path && path.exists();
        if let Some((hash, file)) = sidecar {
            files::write_through(&self.sidecar_folder(), &self.sidecar_path(hash), &file, durable)?;
            heading += &format!("{POSES_PREFIX}{hash:016x}\n");
        }
        // `source` must come first, or cargo-insta overlooks the file.
        let source = yaml::scalar(&self.source);
        let contents = format!("---\nsource: {source}\n---\n{heading}\n{}\n", snapshot.text);
        // Among the sidecars, the next sweep finds what a killed run leaves.
        let staging = if path.starts_with(folder) { &self.sidecar_folder() } else { files::folder_of(path) };
        Ok(files::write_through(staging, path, contents.as_bytes(), durable)?)
    }

    pub fn accept(&self) -> Result<(), SnapshotError> {
        self.write(&self.pending()?, &self.path)?;
        self.drop_pending()
    }

    pub fn drop_pending(&self) -> Result<(), SnapshotError> {
        files::remove_if_present(&self.pending_path())?;
        self.sweep_sidecars()
    }

    pub fn remove(&self) -> Result<(), SnapshotError> {
        files::remove_if_present(&self.path)?;
        self.drop_pending()
    }

    /// Removes the sidecars that neither text cites, and the files that a killed run left unfinished.
    pub(super) fn sweep_sidecars(&self) -> Result<(), SnapshotError> {
        if !self.sidecar_folder().exists() {
            return Ok(());
        }
        let lock = files::lock_folder(files::folder_of(&self.path), fs::File::lock);
        let Ok(entries) = fs::read_dir(self.sidecar_folder()) else { return Ok(()) };
        let paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        // Searched as plain text, so that a snapshot with a merge conflict keeps both its sidecars.
        let mut texts = String::new();
        // The pending one first, since cargo-insta may rename it at any moment.
        for path in [&self.pending_path(), &self.path] {
            match fs::read(path) {
                Ok(bytes) => texts += &encoding_rs::UTF_8.decode(&bytes).0,
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                // It may cite any of them.
                Err(_) => return Ok(()),
            }
        }
        for path in paths {
            let is_cited = texts.contains(&*path.file_stem().unwrap_or_default().to_string_lossy());
            let is_stale = path.extension().is_some_and(|end| end == "bin") && !is_cited;
            if is_stale || lock.is_some() && files::is_unfinished(&path) {
                files::remove_if_present(&path)?;
            }
        }
        // Fails, rightly, unless the folder is now empty.
        fs::remove_dir(self.sidecar_folder()).ok();
        Ok(())
    }
}
