//! Reading and writing whole files safely, and showing their paths.

mod folder;

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub use folder::{Folder, Staged, is_unfinished, write_atomically};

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
    #[error("{} is a symbolic link, and rigprobe changes nothing through or over one; {advice}", shown(.path))]
    Link { path: PathBuf, advice: &'static str },
    #[error("it is outside {}", shown(.0))]
    Outside(PathBuf),
    #[error("it is a Git LFS pointer, not the file itself; run `git lfs pull`")]
    LfsPointer,
    #[error("line {0} is not valid Unicode; save the file as UTF-8")]
    NotUnicode(usize),
    #[error("it looks like UTF-16 with no byte order mark; save the file as UTF-8")]
    UnmarkedUtf16,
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

    pub fn is_missing(&self) -> bool {
        matches!(self.cause, Cause::Missing)
    }

    pub fn is_lfs_pointer(&self) -> bool {
        matches!(self.cause, Cause::LfsPointer)
    }
}

fn attempt<T>(action: &'static str, path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, FileError> {
    work().map_err(|cause| FileError { action, path: path.to_owned(), cause })
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Hidden files, and folders that tools fill. No search goes into them.
pub fn is_foreign(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || name == "target" && path.join("CACHEDIR.TAG").exists()
}

/// Names that Windows keeps for devices, and `target`, which tools never look in.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let numbered =
        stem.strip_suffix(|last: char| last.is_ascii_digit()).is_some_and(|rest| ["com", "lpt"].contains(&rest));
    numbered || ["con", "prn", "aux", "nul", "target"].contains(&stem.as_str())
}

/// Reads a regular file no larger than `limit`.
pub fn read(path: &Path, limit: &Limit) -> Result<Vec<u8>, FileError> {
    attempt("read", path, || {
        let mut bytes = Vec::new();
        open(path, limit)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}

fn open(path: &Path, limit: &Limit) -> Result<BufReader<fs::File>, Cause> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotRegular);
    }
    limit.check(metadata.len())?;
    let mut file = BufReader::new(fs::File::open(path)?);
    if file.fill_buf()?.starts_with(b"version https://git-lfs") { Err(Cause::LfsPointer) } else { Ok(file) }
}

fn is_unmarked_utf16(start: &[u8]) -> bool {
    matches!(start, [1..128, 0, 1..128, 0, 1..128, 0, ..] | [0, 1..128, 0, 1..128, 0, 1..128, ..])
}

/// As [`read_text`], one line at a time. Each has its line feed, if it ends in one.
pub fn lines(path: &Path, limit: &Limit) -> Result<impl Iterator<Item = Result<String, FileError>>, FileError> {
    let mut text = attempt("read", path, || {
        let mut file = open(path, limit)?;
        if is_unmarked_utf16(file.fill_buf()?) {
            return Err(Cause::UnmarkedUtf16);
        }
        Ok(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)))
    })?;
    Ok((1..).map_while(move |number| {
        let mut line = Vec::new();
        let read = attempt("read", path, || match text.read_until(b'\n', &mut line)? {
            0 => Ok(None),
            _ => String::from_utf8(line).map(Some).map_err(|_| Cause::NotUnicode(number)),
        });
        read.transpose()
    }))
}

/// Decodes the contents of `path` as UTF-8, or as whatever its byte order mark says. UTF-8 is not copied.
pub fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    attempt("read", path, || match encoding_rs::UTF_8.decode(bytes) {
        _ if is_unmarked_utf16(bytes) => Err(Cause::UnmarkedUtf16),
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(Cause::NotUnicode(readable.matches('\n').count() + 1))
        }
    })
}

/// A regular file no larger than `limit`, as [`decode`] gives it.
pub fn read_text(path: &Path, limit: &Limit) -> Result<String, FileError> {
    decode(path, &read(path, limit)?).map(Cow::into_owned)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits for a lock on a folder, by `File::lock` or `File::lock_shared`. It lasts until the file is dropped or
/// the process dies. `None` if the folder is missing or its file system has no locks.
pub fn lock_folder(folder: &Path, lock: fn(&fs::File) -> io::Result<()>) -> Option<fs::File> {
    let file = if cfg!(unix) {
        fs::File::open(folder)
    } else {
        // Windows cannot lock a folder, so one file stands for them all.
        fs::File::options().read(true).append(true).create(true).open(env::temp_dir().join("rigprobe.lock"))
    };
    file.ok().filter(|file| lock(file).is_ok())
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
