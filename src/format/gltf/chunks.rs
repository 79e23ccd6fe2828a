//! The chunks of a GLB. The gltf crate refuses one of an unknown kind, which the format says to skip.

use super::GltfError;
use super::error::Damage;

/// The bytes before the first chunk: a magic word, the version and the length.
pub const GLB_HEADER: usize = 12;
/// The bytes before a chunk's contents: its length and its kind.
pub const CHUNK_HEADER: usize = 8;

pub struct Chunks<'a> {
    /// The length that the header gives for the whole file.
    pub declared: usize,
    pub json: &'a [u8],
    pub bin: Option<&'a [u8]>,
}

fn word(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |word| u32::from_le_bytes(*word) as usize)
}

impl<'a> Chunks<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, GltfError> {
        let (version, declared) = (word(bytes, 4), word(bytes, 8));
        let body =
            bytes.get(GLB_HEADER..declared).ok_or(Damage::ShortFile { promised: declared, found: bytes.len() })?;
        if version != 2 {
            return Err(GltfError::Version(version.to_string()));
        }
        let json = chunk(body, b"JSON")?.ok_or(Damage::NoJson)?;
        Ok(Self { declared, json, bin: chunk(&body[CHUNK_HEADER + json.len()..], b"BIN\0")? })
    }
}

/// The contents of the chunk that the bytes start with, if it is of this kind.
fn chunk<'a>(bytes: &'a [u8], kind: &[u8; 4]) -> Result<Option<&'a [u8]>, Damage> {
    let Some((_, rest)) = bytes.split_at_checked(CHUNK_HEADER).filter(|(header, _)| header.ends_with(kind)) else {
        return Ok(None);
    };
    let length = word(bytes, 0);
    rest.get(..length).map(Some).ok_or(Damage::ShortChunk { promised: length, found: rest.len() })
}
