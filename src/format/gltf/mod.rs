//! Reads glTF 2.0 and GLB: nodes, animations, and on demand meshes. Materials and images are
//! never opened, so a file whose textures are absent still loads. `write` and `export` go the other way.

mod accessor;
mod animation;
pub mod asset;
mod buffer;
mod chunks;
mod document;
#[cfg(feature = "draco")]
mod draco;
mod error;
mod export;
mod extensions;
mod loose;
mod mesh;
#[cfg(feature = "meshopt")]
mod meshopt;
mod played;
mod scene;
mod vrm;
mod write;
pub mod writer;

use std::path::Path;

pub use error::GltfError;
use error::{Fault, invalid};
pub use export::Sample;
pub use export::export;
pub use write::write;

use super::cannot_load;
use crate::base::encoding::Encoding;
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::base::{files, limits};
use crate::rig::mesh::Meshes;
use crate::rig::{Contents, Stored};

/// The item that one part of the document refers to.
fn lookup<'a, T>(kind: &'static str, items: &'a [T], index: usize) -> Result<&'a T, GltfError> {
    items.get(index).ok_or(GltfError::Dangling { kind, index, count: items.len() })
}

/// `unit` is the length of one unit of the file.
pub fn read(path: &Path, unit: Metres, encoding: Option<Encoding>) -> Result<Contents, Mistake> {
    let bytes = files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new)?;
    let contents = read_bytes(path, &bytes, unit, encoding).map_err(|error| error.in_file(path))?;
    Ok(Contents { stored: Some(Stored::File(path.to_owned())), ..contents })
}

/// Reads a GLB that we made.
pub fn read_generated(bytes: Vec<u8>, unit: Metres) -> Result<Contents, Mistake> {
    let contents = read_bytes(Path::new(asset::GENERATED), &bytes, unit, None).map_err(Mistake::new)?;
    Ok(Contents { stored: Some(Stored::Generated(bytes.into())), ..contents })
}

fn read_bytes(
    path: &Path,
    bytes: &[u8],
    Metres(metres): Metres,
    encoding: Option<Encoding>,
) -> Result<Contents, GltfError> {
    let (document, binary) = document::parse(path, bytes, encoding)?;
    let mut accessors = accessor::Accessors::new(buffer::Buffers::new(path, binary));
    let (mut contents, layout) = scene::read(&document, metres)?;
    contents.clips = animation::read(&document, &layout, &mut accessors, &mut contents.oddities)?;
    vrm::read(&document, &layout, &mut contents)?;
    let path = path.to_owned();
    contents.meshes = Meshes::lazily(move || {
        mesh::read(&document, &layout, &mut accessors).map_err(|error| cannot_load(&path, error))
    });
    Ok(contents)
}
