//! A glTF file as it is stored, for work on the file itself: its JSON text, its buffers, and where each
//! accessor's bytes lie in them.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gltf::json::Accessor;
use gltf::json::accessor::ComponentType;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use xxhash_rust::xxh3::Xxh3;

use super::accessor::Accessors;
use super::buffer::Buffers;
use super::chunks::{CHUNK_HEADER, Chunks, GLB_HEADER};
use super::document::{self, MESHOPT};
pub use super::document::{Channel, DRACO, Document, Node, valid};
pub use super::error::{Fault, GltfError};
use super::{invalid, lookup, mesh};
use crate::base::mistake::Mistake;
use crate::base::{files, limits};
use crate::rig::Stored;

/// The name of a file that is only in memory.
pub const GENERATED: &str = "generated.glb";

pub struct Asset {
    pub path: PathBuf,
    pub text: String,
    pub document: Document,
    /// Empty for a buffer that only stands in for compressed data.
    pub buffers: Vec<Arc<Vec<u8>>>,
    /// `None` for a `.gltf` file.
    pub glb: Option<Glb>,
    /// Of the file, and of the buffers that it keeps in other files.
    pub digest: u128,
}

pub struct Glb {
    /// Whether its lengths add up, and each is a multiple of four.
    pub is_well_formed: bool,
    /// The chunks that hold neither the JSON nor a buffer.
    pub other_chunks: Vec<u8>,
    holds_buffer: bool,
}

/// Evenly spaced elements in a buffer.
pub struct Run {
    pub buffer: usize,
    start: usize,
    stride: usize,
    count: usize,
    size: usize,
    /// The indices of a sparse accessor, rather than values.
    pub holds_indices: bool,
}

impl Run {
    /// The bytes of each element.
    pub fn elements(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).map(|element| self.start + element * self.stride).map(|start| start..start + self.size)
    }

    /// Each binary32 number, as its element, its component and its bytes.
    pub fn floats(&self) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        self.elements().enumerate().flat_map(|(element, bytes)| {
            bytes.step_by(4).enumerate().map(move |(component, start)| (element, component, start..start + 4))
        })
    }
}

/// The binary32 number at the start of the bytes.
pub fn float(bytes: &[u8]) -> f32 {
    bytes.first_chunk().copied().map_or(f32::NAN, f32::from_le_bytes)
}

/// A GLB of this JSON and this buffer. `None` if it would not fit the format's 32-bit lengths.
pub fn pack_glb(text: &str, buffer: Option<&[u8]>, other_chunks: &[u8]) -> Option<Vec<u8>> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb { header, json: text.trim_end().as_bytes().into(), bin: buffer.map(Into::into) };
    let mut bytes = glb.to_vec().ok()?;
    bytes.extend(other_chunks);
    let length = u32::try_from(bytes.len()).ok()?;
    bytes[8..GLB_HEADER].copy_from_slice(&length.to_le_bytes());
    Some(bytes)
}

impl Glb {
    fn of(bytes: &[u8], document: &Document) -> Result<Self, GltfError> {
        let Chunks { declared, json, bin } = Chunks::of(bytes)?;
        let buffer = bin.filter(|_| document.buffers.first().is_some_and(|buffer| buffer.uri.is_none()));
        let lengths = [Some(json.len()), buffer.map(<[u8]>::len)].into_iter().flatten();
        let end = GLB_HEADER + lengths.clone().map(|length| CHUNK_HEADER + length).sum::<usize>();
        Ok(Self {
            is_well_formed: declared == bytes.len() && lengths.chain([declared]).all(|length| length % 4 == 0),
            other_chunks: bytes.get(end..declared).unwrap_or_default().to_vec(),
            holds_buffer: buffer.is_some(),
        })
    }
}

impl Asset {
    pub fn of_stored(stored: &Stored) -> Result<Self, Mistake> {
        match stored {
            Stored::File(path) => Self::open(path),
            Stored::Generated(bytes) => Self::of_bytes(Path::new(GENERATED), bytes, HashMap::new()),
        }
    }

    pub fn open(path: &Path) -> Result<Self, Mistake> {
        Self::of_bytes(path, &files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new)?, HashMap::new())
    }

    /// `beside` holds, by index, the buffers whose own files are not yet on disk.
    pub fn of_bytes(path: &Path, bytes: &[u8], beside: HashMap<usize, Arc<Vec<u8>>>) -> Result<Self, Mistake> {
        Self::read(path, bytes, beside).map_err(|error| error.in_file(path))
    }

    fn read(path: &Path, bytes: &[u8], beside: HashMap<usize, Arc<Vec<u8>>>) -> Result<Self, GltfError> {
        let (text, chunk) = document::unpack(path, bytes, None)?;
        let document = document::from_text(&text)?;
        let glb = bytes.starts_with(b"glTF").then(|| Glb::of(bytes, &document)).transpose()?;
        let mut store = Buffers::new(path, chunk);
        for (index, bytes) in beside {
            store.supply(index, bytes);
        }
        let mut digest = Xxh3::new();
        digest.update(bytes);
        let mut buffers = Vec::new();
        for (index, buffer) in document.buffers.iter().enumerate() {
            let is_fallback = buffer.extensions.as_ref().is_some_and(|all| has_meshopt(&all.others));
            let bytes =
                if is_fallback && buffer.uri.is_none() { Arc::default() } else { store.whole(&document, index)? };
            if buffer.uri.as_deref().is_some_and(names_a_file) {
                digest.update(&bytes);
            }
            buffers.push(bytes);
        }
        Ok(Self { path: path.to_owned(), text, document, buffers, glb, digest: digest.digest128() })
    }

    /// The same kind of container, round other contents.
    pub fn pack(&self, text: String, buffers: &[Arc<Vec<u8>>]) -> Option<Vec<u8>> {
        let Some(glb) = &self.glb else { return Some(text.into_bytes()) };
        let buffer = buffers.first().filter(|_| glb.holds_buffer).map(|buffer| buffer.as_slice());
        pack_glb(&text, buffer, &glb.other_chunks)
    }

    /// The file that a URI names, if it is in the asset's own folder or below it.
    pub fn file_for(&self, uri: &str) -> Option<PathBuf> {
        Buffers::new(&self.path, None).file_for(uri).filter(|_| names_a_file(uri))
    }

    pub fn accessor(&self, index: usize) -> Result<&Accessor, GltfError> {
        lookup("accessor", &self.document.accessors, index)
    }

    pub fn holds_floats(&self, accessor: usize) -> bool {
        let is_float = |accessor: &Accessor| {
            valid(&accessor.component_type).is_some_and(|kind| kind.0 == ComponentType::F32) && !accessor.normalized
        };
        self.accessor(accessor).is_ok_and(is_float)
    }

    /// How many numbers one element has.
    pub fn width(&self, accessor: usize) -> Result<usize, GltfError> {
        let kind = valid(&self.accessor(accessor)?.type_);
        Ok(kind.ok_or_else(|| invalid("accessor", accessor, Fault::UnknownType))?.multiplicity())
    }

    /// Where an accessor is stored: its dense elements, then its sparse indices and values. `None` if
    /// any of them is compressed by meshopt.
    pub fn runs(&self, index: usize) -> Result<Option<Vec<Run>>, GltfError> {
        let accessor = self.accessor(index)?;
        let unknown = || invalid("accessor", index, Fault::UnknownComponentType);
        let size = valid(&accessor.component_type).ok_or_else(unknown)?.0.size() * self.width(index)?;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut arrays = Vec::from_iter(accessor.buffer_view.map(|view| (view, offset, accessor.count.0, size, false)));
        if let Some(sparse) = &accessor.sparse {
            let index_size = valid(&sparse.indices.component_type).ok_or_else(unknown)?.0.size();
            arrays.push((sparse.indices.buffer_view, sparse.indices.byte_offset.0, sparse.count.0, index_size, true));
            arrays.push((sparse.values.buffer_view, sparse.values.byte_offset.0, sparse.count.0, size, false));
        }
        let mut runs = Vec::new();
        for (view, offset, count, size, holds_indices) in arrays {
            let Some((buffer, bytes)) = self.view(view.value())? else { return Ok(None) };
            let declared = self.document.buffer_views[view.value()].byte_stride;
            let stride = declared.map_or(size, |stride| stride.0.max(size));
            let last = count.saturating_sub(1).saturating_mul(stride as u64).saturating_add(offset);
            if last.saturating_add(size as u64) > bytes.len() as u64 {
                return Err(invalid("accessor", index, Fault::PastView));
            }
            let (start, count) = (bytes.start + offset as usize, count as usize);
            runs.push(Run { buffer, start, stride, count, size, holds_indices });
        }
        Ok(Some(runs))
    }

    /// A view's buffer, and its bytes there. `None` if it is compressed by meshopt.
    pub fn view(&self, index: usize) -> Result<Option<(usize, Range<usize>)>, GltfError> {
        let view = lookup("buffer view", &self.document.buffer_views, index)?;
        if view.extensions.as_ref().is_some_and(|all| has_meshopt(&all.others)) {
            return Ok(None);
        }
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > lookup("buffer", &self.buffers, view.buffer.value())?.len() as u64 {
            return Err(invalid("buffer view", index, Fault::PastBuffer));
        }
        Ok(Some((view.buffer.value(), start as usize..end as usize)))
    }

    pub fn decoder(&self) -> Decoder<'_> {
        let mut buffers = Buffers::new(&self.path, None);
        for (index, bytes) in self.buffers.iter().enumerate() {
            buffers.supply(index, bytes.clone());
        }
        Decoder { document: &self.document, accessors: Accessors::new(buffers) }
    }
}

/// Whether a URI leads to another file, and does not hold the data itself.
pub fn names_a_file(uri: &str) -> bool {
    !uri.starts_with("data:")
}

fn has_meshopt(extensions: &serde_json::Map<String, serde_json::Value>) -> bool {
    MESHOPT.iter().any(|name| extensions.contains_key(*name))
}

/// Reads accessors as numbers, however they are stored.
pub struct Decoder<'a> {
    document: &'a Document,
    accessors: Accessors,
}

impl Decoder<'_> {
    pub fn read(&mut self, accessor: usize, width: usize) -> Result<Arc<[f32]>, GltfError> {
        self.accessors.read(self.document, accessor, width)
    }

    /// What a primitive's vertices are placed by.
    pub fn vertices(&mut self, primitive: &Primitive) -> Result<Vertices, GltfError> {
        let decompressed = mesh::decompress(self.document, &mut self.accessors, primitive)?.attributes;
        let mut read = |semantic: Semantic, width: usize| {
            let accessor = primitive.attributes.get(&Checked::Valid(semantic))?.value();
            Some(decompressed.get(&accessor).cloned().map_or_else(|| self.read(accessor, width), Ok))
        };
        let positions = read(Semantic::Positions, 3).transpose()?.unwrap_or_default();
        let sets = (0..).map_while(|set| read(Semantic::Joints(set), 4).zip(read(Semantic::Weights(set), 4)));
        let influences = sets.map(|(joints, weights)| Ok([joints?, weights?])).collect::<Result<_, GltfError>>()?;
        Ok(Vertices { positions, influences })
    }
}

pub struct Vertices {
    pub positions: Arc<[f32]>,
    /// Each set of four slots to a vertex, and their weights.
    pub influences: Vec<[Arc<[f32]>; 2]>,
}
