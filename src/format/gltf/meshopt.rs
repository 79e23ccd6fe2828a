//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use gltf::json::buffer::View;
use serde::Deserialize;

use super::buffer::Buffers;
use super::document::{Document, MESHOPT};
use super::{Fault, GltfError, invalid};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// The view's bytes, or `None` if it is not compressed.
pub fn decode_view(
    buffers: &mut Buffers,
    document: &Document,
    view: &View,
    index: usize,
) -> Result<Option<Vec<u8>>, GltfError> {
    let named = |name: &str| view.extensions.as_ref()?.others.get(name);
    let Some(extension) = MESHOPT.into_iter().find_map(named) else {
        return Ok(None);
    };
    let Extension { buffer, byte_offset, byte_length, byte_stride, count, mode, filter } =
        Extension::deserialize(extension)?;
    let encoded = buffers.slice(document, buffer, byte_offset, byte_length)?;
    buffers.spend(count as u64, byte_stride)?;
    // The C++ decoder aborts on sizes that the format forbids, so only allowed ones reach it.
    let decoded = match (mode, byte_stride) {
        (Mode::Attributes, _) => {
            attributes(&encoded, count, byte_stride).and_then(|bytes| unfilter(bytes, filter, byte_stride))
        }
        (Mode::Triangles, 2 | 4) if count % 3 == 0 => {
            narrowed(meshopt::decode_index_buffer(&encoded, count), byte_stride)
        }
        (Mode::Indices, 2 | 4) => narrowed(meshopt::decode_index_sequence(&encoded, count), byte_stride),
        _ => None,
    };
    decoded.map(Some).ok_or_else(|| invalid("buffer view", index, Fault::BadMeshopt))
}

fn narrowed(indices: meshopt::Result<Vec<u32>>, bytes_each: usize) -> Option<Vec<u8>> {
    Some(indices.ok()?.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(bytes_each)).collect())
}

/// The crate's safe decoder takes the stride as the size of a type.
#[derive(Clone)]
struct Element<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Default for Element<BYTES> {
    fn default() -> Self {
        Self([0; BYTES])
    }
}

fn attributes(encoded: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    fn decode<const BYTES: usize>(encoded: &[u8], count: usize) -> Option<Vec<u8>> {
        let elements = meshopt::decode_vertex_buffer::<Element<BYTES>>(encoded, count).ok()?;
        Some(elements.into_iter().flat_map(|element| element.0).collect())
    }
    macro_rules! by_stride {
        ($($bytes:literal)*) => {
            match stride {
                $($bytes => decode::<$bytes>(encoded, count),)*
                _ => None,
            }
        };
    }
    by_stride!(
        4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124 128
        132 136 140 144 148 152 156 160 164 168 172 176 180 184 188 192 196 200 204 208 212 216 220 224 228
        232 236 240 244 248 252 256
    )
}

fn unfilter(mut bytes: Vec<u8>, filter: Filter, stride: usize) -> Option<Vec<u8>> {
    let on_shorts = |bytes: &[u8], decode: fn(&mut [[i16; 4]])| {
        let mut shorts: Vec<_> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        decode(shorts.as_chunks_mut().0);
        shorts.into_iter().flat_map(i16::to_le_bytes).collect()
    };
    match (filter, stride) {
        (Filter::None, _) => {}
        (Filter::Octahedral, 4) => meshopt::decode_filter_oct::<u8>(bytes.as_chunks_mut().0),
        (Filter::Color, 4) => meshopt::decode_filter_color::<u8>(bytes.as_chunks_mut().0),
        (Filter::Octahedral, 8) => bytes = on_shorts(&bytes, meshopt::decode_filter_oct),
        (Filter::Color, 8) => bytes = on_shorts(&bytes, meshopt::decode_filter_color),
        (Filter::Quaternion, 8) => bytes = on_shorts(&bytes, meshopt::decode_filter_quat),
        (Filter::Exponential, _) => {
            let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| [u32::from_le_bytes(word)]).collect();
            meshopt::decode_filter_exp(&mut words);
            bytes = words.into_iter().flat_map(|[word]| word.to_le_bytes()).collect();
        }
        _ => return None,
    }
    Some(bytes)
}
