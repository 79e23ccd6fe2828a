//! `KHR_draco_mesh_compression`.

use std::collections::HashMap;

use draco_core::{DecodeLimits, DecoderBuffer, FaceIndex, MeshDecoder};
use gltf::json::mesh::{Primitive, Semantic};
use serde::Deserialize;

use super::accessor::{self, Accessors};
use super::document::{DRACO, Document, valid};
use super::mesh::Decompressed;
use super::{Fault, GltfError, invalid, lookup};
use crate::base::limits;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: usize,
    attributes: HashMap<String, u32>,
}

pub fn decompress(
    document: &Document,
    accessors: &mut Accessors,
    primitive: &Primitive,
) -> Result<Decompressed, GltfError> {
    let mut decompressed = Decompressed::default();
    let Some(extension) = primitive.extensions.as_ref().and_then(|extensions| extensions.others.get(DRACO)) else {
        return Ok(decompressed);
    };
    let extension = Extension::deserialize(extension)?;
    let fault = |fault| invalid("buffer view", extension.buffer_view, fault);
    let bytes = accessors.buffers.view(document, extension.buffer_view)?;
    let limits = DecodeLimits::default().with_max_decoded_bytes(limits::ASSET_BYTES.value());
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(&bytes).with_limits(limits), &mut mesh)
        .map_err(|error| fault(Fault::BadDraco(error.to_string())))?;
    for (semantic, index) in &primitive.attributes {
        let (name, width) = match valid(semantic) {
            Some(semantic @ Semantic::Positions) => (semantic.to_string(), 3),
            Some(semantic @ (Semantic::Joints(_) | Semantic::Weights(_))) => (semantic.to_string(), 4),
            _ => continue,
        };
        let Some(&id) = extension.attributes.get(&name) else { continue };
        let attribute = mesh.attribute_by_unique_id(id).ok_or_else(|| fault(Fault::NoDracoAttribute(name)))?;
        accessors.buffers.spend(mesh.num_points() as u64, width * size_of::<f32>())?;
        let mut numbers = attribute.read_f32s(mesh.num_points(), width);
        accessor::normalize(lookup("accessor", &document.accessors, index.value())?, &mut numbers);
        decompressed.attributes.insert(index.value(), numbers.into());
    }
    accessors.buffers.spend(mesh.num_faces() as u64, 3 * size_of::<u32>())?;
    let faces = (0..).take(mesh.num_faces()).flat_map(|face| mesh.face(FaceIndex(face)));
    decompressed.triangles = Some(faces.map(|corner| corner.0).collect());
    Ok(decompressed)
}
