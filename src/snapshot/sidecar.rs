//! A sidecar as a file: its name, and what can befall it in a checkout.

use std::io::Read;
use std::path::Path;

use super::SnapshotError;
use super::poses::Poses;
use crate::base::{files, limits};

pub const FOLDER_EXTENSION: &str = "poses";

/// How every version's sidecar starts.
const SIGNATURE: &[u8] = b"rigprobe poses ";

pub fn file_name(hash: u64) -> String {
    format!("{hash:016x}.bin")
}

/// Whether both its name and its contents are a sidecar's.
pub fn is_ours(path: &Path) -> bool {
    let hash = u64::from_str_radix(&path.file_stem().unwrap_or_default().to_string_lossy(), 16);
    let mut start = [0; SIGNATURE.len()];
    hash.is_ok_and(|hash| path.ends_with(file_name(hash)))
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SIGNATURE
}

pub fn read(path: &Path, hash: u64) -> Result<Poses, SnapshotError> {
    let file = match files::read(path, &limits::TRACE_BYTES) {
        Err(error) if error.is_missing() => return Err(SnapshotError::Sidecar(path.to_owned())),
        file => file?,
    };
    Poses::decode(&file, hash).ok_or_else(|| match treatment_as_text(&file) {
        Some(sign) => SnapshotError::SidecarAsText { path: path.to_owned(), sign },
        None => SnapshotError::Sidecar(path.to_owned()),
    })
}

/// What shows that Git or an editor took a damaged sidecar for text.
fn treatment_as_text(file: &[u8]) -> Option<&'static str> {
    let count = |part: &[u8]| file.windows(part.len()).filter(|window| *window == part).count();
    if count(b"<<<<<<< ") > 0 {
        Some("merge markers")
    } else if encoding_rs::Encoding::for_bom(file).is_some() {
        Some("a byte order mark")
    } else {
        (count(b"\n") > 0 && count(b"\n") == count(b"\r\n")).then_some("CRLF line ends")
    }
}
