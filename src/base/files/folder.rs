//! The one way to write or delete: inside a folder that was given, and never through or over a link.
//!
//! A pull request can bring a link to anywhere. Even one that stays inside the folder could make a clean-up take
//! another test's files for stale ones, so none is followed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Cause, FileError, absolute, attempt, folder_of, lock_folder};

/// How the name of a file or folder starts while it is being written.
const UNFINISHED: &str = ".rigprobe-unfinished-";

/// A folder in which rigprobe may write and delete. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Folder {
    path: Arc<Path>,
    /// What to advise if the folder itself is a link. `None` if it may be one.
    if_link: Option<&'static str>,
}

/// Files that are whole on the disk, and wait under other names. Dropping this removes them.
#[must_use = "nothing takes its place until `commit`"]
pub struct Staged {
    scratch: tempfile::TempDir,
    /// Where each goes. It waits under its index.
    places: Vec<PathBuf>,
    _lock: Option<fs::File>,
}

/// Replaces a file that the user named, as [`Folder::write`] does.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Folder::named(folder_of(path)).write(path, bytes)
}

/// Whether this is a write in progress, or what a killed one left.
pub fn is_unfinished(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNFINISHED))
}

impl Folder {
    /// One that the user named, and so may itself be a link.
    pub fn named(path: &Path) -> Self {
        Self { path: absolute(path).into(), if_link: None }
    }

    /// One whose name is rigprobe's own default, and so may not be a link. `advice` says how to use it all the same.
    pub fn by_default(path: &Path, advice: &'static str) -> Self {
        Self { if_link: Some(advice), ..Self::named(path) }
    }

    /// From the root of the file system.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole path, if it may be changed.
    fn admit(&self, path: &Path) -> Result<PathBuf, Cause> {
        let whole = absolute(path);
        let inside = whole.strip_prefix(&self.path).map_err(|_| Cause::Outside(self.path.to_path_buf()))?;
        let below = whole.ancestors().take(inside.components().count()).map(|step| (step, "remove it"));
        match below.chain(self.if_link.map(|advice| (&*self.path, advice))).find(|(step, _)| step.is_symlink()) {
            Some((link, advice)) => Err(Cause::Link { path: link.to_owned(), advice }),
            None => Ok(whole),
        }
    }

    /// As `admit`, and it is no folder or device.
    fn admit_file(&self, path: &Path) -> Result<PathBuf, Cause> {
        let whole = self.admit(path)?;
        if whole.metadata().is_ok_and(|found| !found.is_file()) { Err(Cause::NotRegular) } else { Ok(whole) }
    }

    /// Whether `path` is inside, with no link on the way.
    pub fn holds(&self, path: &Path) -> bool {
        self.admit(path).is_ok()
    }

    /// Refuses now a file that `write` would refuse later.
    pub fn check(&self, path: &Path) -> Result<(), FileError> {
        attempt("write", path, || self.admit_file(path).map(drop))
    }

    /// Makes a folder, and those above it.
    pub fn create(&self, folder: &Path) -> Result<(), FileError> {
        attempt("create the folder", folder, || Ok(fs::create_dir_all(self.admit(folder)?)?))
    }

    /// Replaces `path` in one step, so that a reader sees the old contents or the new, never a part.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.write_by_way_of(folder_of(path), path, bytes, path.exists())
    }

    /// As `write`, with the unfinished file in `staging`, which must be on the same file system.
    /// A `durable` write is on the disk when this returns. That is slow, and worth it when there is something to lose.
    pub fn write_by_way_of(&self, staging: &Path, path: &Path, bytes: &[u8], durable: bool) -> Result<(), FileError> {
        attempt("write", path, || {
            let (path, staging) = (self.admit_file(path)?, self.admit(staging)?);
            fs::create_dir_all(&staging)?;
            fs::create_dir_all(folder_of(&path))?;
            // Created by hand because tempfile's own files are private to their owner.
            let mut file =
                tempfile::Builder::new().prefix(UNFINISHED).make_in(staging, |name| fs::File::create_new(name))?;
            fill(file.as_file_mut(), bytes, durable)?;
            file.persist(&path).map_err(|failure| failure.error)?;
            if durable {
                // Not every system can sync a folder.
                fs::File::open(folder_of(&path)).and_then(|folder| folder.sync_all()).ok();
            }
            Ok(())
        })
    }

    /// Writes files that belong together, so that a full disk is met before any of them has replaced another.
    pub fn stage(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<Staged, FileError> {
        let admit = |path: &Path| attempt("write", path, || self.admit_file(path));
        let staged = self.staging(files.iter().map(|(path, _)| admit(path.as_ref())).collect::<Result<_, _>>()?)?;
        for (index, ((_, bytes), place)) in files.iter().zip(&staged.places).enumerate() {
            attempt("write", place, || {
                Ok(fill(&mut fs::File::create_new(staged.waiting(index))?, bytes.as_ref(), place.exists())?)
            })?;
        }
        Ok(staged)
    }

    /// Makes a new folder with all of these files in it, or makes nothing.
    pub fn write_folder(&self, folder: &Path, files: &[(String, String)]) -> Result<(), FileError> {
        let staged = self.staging(vec![attempt("write", folder, || self.admit(folder))?])?;
        attempt("write", folder, || {
            fs::create_dir(staged.waiting(0))?;
            Ok(files.iter().try_for_each(|(name, text)| fs::write(staged.waiting(0).join(name), text))?)
        })?;
        staged.commit()
    }

    fn staging(&self, places: Vec<PathBuf>) -> Result<Staged, FileError> {
        self.create(&self.path)?;
        let lock = lock_folder(&self.path, fs::File::lock);
        attempt("write in", &self.path, || {
            // Such a folder is made only under the lock, so one that is here now was left by a kill.
            for entry in fs::read_dir(&self.path)?.flatten().filter(|_| lock.is_some()) {
                if is_unfinished(&entry.path()) && entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path()).ok();
                }
            }
            let scratch = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(&self.path)?;
            Ok(Staged { scratch, places, _lock: lock })
        })
    }

    /// Removes a file, if it is there. The caller must know it for one of rigprobe's own.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        let removed = attempt("remove", path, || {
            path.symlink_metadata()?;
            Ok(fs::remove_file(self.admit_file(path)?)?)
        });
        removed.or_else(|error| if error.is_missing() { Ok(()) } else { Err(error) })
    }

    /// Whether it was an empty folder below this one, and is now gone.
    pub fn remove_if_empty(&self, folder: &Path) -> bool {
        self.admit(folder).is_ok_and(|folder| folder != *self.path && fs::remove_dir(folder).is_ok())
    }
}

impl Staged {
    fn waiting(&self, index: usize) -> PathBuf {
        self.scratch.path().join(index.to_string())
    }

    /// Moves each to its place, in the order given.
    pub fn commit(self) -> Result<(), FileError> {
        for (index, place) in self.places.iter().enumerate() {
            attempt("write", place, || {
                fs::create_dir_all(folder_of(place))?;
                Ok(fs::rename(self.waiting(index), place)?)
            })?;
        }
        Ok(())
    }
}

fn fill(file: &mut fs::File, bytes: &[u8], durable: bool) -> io::Result<()> {
    file.write_all(bytes)?;
    if durable { file.sync_all() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_climbs_out_is_refused() {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, outside) = (Folder::named(&scratch.path().join("in")), scratch.path().join("in/a/../../theirs"));
        fs::create_dir_all(scratch.path().join("in/a")).unwrap();
        fs::write(&outside, "kept").unwrap();
        for result in [folder.write(&outside, b""), folder.remove(&outside), folder.stage(&[(&outside, "")]).map(drop)]
        {
            assert!(result.unwrap_err().to_string().contains("it is outside"));
        }
        assert_eq!(fs::read(outside).unwrap(), b"kept");
    }
}
