//! Reading and writing whole files safely, and showing their paths.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use super::limits::{Limit, OverLimit};

#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", shown(.path))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("there is no such file")]
    Missing,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is a Git LFS pointer, not the file itself; run `git lfs pull`")]
    LfsPointer,
    #[error("line {0} is not valid Unicode; save the file as UTF-8")]
    NotUnicode(usize),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

impl FileError {
    pub fn new(action: &'static str, path: &Path, error: io::Error) -> Self {
        Self { action, path: path.to_owned(), cause: error.into() }
    }
}

fn attempt<T>(action: &'static str, path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, FileError> {
    work().map_err(|cause| FileError { action, path: path.to_owned(), cause })
}

/// Reads a regular file no larger than `limit`.
pub fn read(path: &Path, limit: &Limit) -> Result<Vec<u8>, FileError> {
    attempt("read", path, || {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(Cause::NotRegular);
        }
        limit.check(metadata.len())?;
        let bytes = fs::read(path)?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Cause::LfsPointer);
        }
        Ok(bytes)
    })
}

/// Decodes the contents of `path` as UTF-8, or as whatever its byte order mark says.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    attempt("read", path, || match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(Cause::NotUnicode(readable.matches('\n').count() + 1))
        }
    })
}

/// Replaces `path` in one step, so that a reader sees the old contents or the new, never a part.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    attempt("write", path, || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Created by hand because tempfile's own files are private to their owner.
        let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    })
}

pub fn remove_if_present(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(FileError::new("remove", path, error)),
        _ => Ok(()),
    }
}

/// The path from the root of the file system, with `.` and `..` worked out and links kept.
pub fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut plain = PathBuf::new();
    for part in whole.components() {
        if part != Component::ParentDir {
            plain.push(part);
            continue;
        }
        if plain.is_symlink() {
            plain = plain.canonicalize().unwrap_or(plain);
        }
        plain.pop();
    }
    plain
}

/// The path with forward slashes on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The path as a person would type it here: relative if it is under the working directory.
pub fn shown(path: &Path) -> String {
    let whole = absolute(path);
    let here = env::current_dir().unwrap_or_default();
    match whole.strip_prefix(&here) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => with_slashes(inside),
        Err(_) => with_slashes(&whole),
    }
}
