//! A snapshot's text as a file in insta's format.
//!
//! insta's own reader takes a byte order mark for its legacy format, and cannot say why a file is unreadable.

use std::path::{Path, PathBuf};

use super::{FORMAT_LINE, Snapshot, SnapshotError};
use crate::base::files::{self, FileError};
use crate::base::{limits, yaml};

const SOURCE_PREFIX: &str = "source: ";
const TEST_PREFIX: &str = "test ";
const POSES_PREFIX: &str = "poses ";

pub struct TextFile {
    path: PathBuf,
    contents: String,
}

pub struct Body<'a> {
    pub test: &'a str,
    /// The hash of the sidecar.
    pub poses: Option<u64>,
    pub text: &'a str,
}

/// `source` must come first, or cargo-insta overlooks the file.
pub fn contents(source: &str, Snapshot { test, text, .. }: &Snapshot, poses: Option<u64>) -> String {
    let poses = poses.map(|hash| format!("{POSES_PREFIX}{hash:016x}\n")).unwrap_or_default();
    format!("---\n{SOURCE_PREFIX}{}\n---\n{FORMAT_LINE}\n{TEST_PREFIX}{test}\n{poses}\n{text}\n", yaml::scalar(source))
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), contents: files::read_text(path, &limits::YAML_BYTES)?.replace("\r\n", "\n") })
    }

    /// Whether some version of rigprobe wrote it. This, `source` and `cites` see through a merge conflict.
    pub fn is_ours(&self) -> bool {
        let any_version = FORMAT_LINE.trim_end_matches(char::is_numeric);
        self.contents.lines().any(|line| line.starts_with(any_version))
    }

    /// The file that took it. Both rigprobe and insta write that bare, or as a string of JSON.
    pub fn source(&self) -> Option<String> {
        let written = self.contents.lines().find_map(|line| line.strip_prefix(SOURCE_PREFIX))?.trim();
        if written.starts_with('"') { serde_json::from_str(written).ok() } else { Some(written.to_owned()) }
    }

    pub fn cites(&self, hash: &str) -> bool {
        self.contents.contains(hash)
    }

    pub fn body(&self) -> Result<Body<'_>, SnapshotError> {
        if let Some(index) = self.contents.lines().position(|line| line == "=======") {
            return Err(SnapshotError::Conflict { path: self.path.clone(), line: index + 1 });
        }
        self.split().ok_or_else(|| SnapshotError::Foreign(self.path.clone()))
    }

    fn split(&self) -> Option<Body<'_>> {
        let (_, body) = self.contents.strip_prefix("---\n")?.split_once("\n---\n")?;
        let (heading, text) = body.trim_end().split_once("\n\n")?;
        let mut lines = heading.lines().map(str::trim_end);
        lines.next().filter(|&line| line == FORMAT_LINE)?;
        let test = lines.next()?.strip_prefix(TEST_PREFIX)?;
        let poses = match lines.next() {
            Some(line) => Some(u64::from_str_radix(line.strip_prefix(POSES_PREFIX)?, 16).ok()?),
            None => None,
        };
        Some(Body { test, poses, text })
    }
}
