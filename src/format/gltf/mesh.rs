//! Mesh primitives with their morph targets and skins.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DMat4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Accessors;
use super::document::{Document, valid};
use super::scene::{Layout, Place};
use super::{Fault, GltfError, invalid, lookup};
use crate::rig::mesh::{Influences, Mesh, Skin};

/// What a primitive keeps in a Draco stream.
#[derive(Default)]
pub struct Decompressed {
    /// From an accessor's index to the numbers that stand in for its own.
    pub attributes: HashMap<usize, Arc<[f32]>>,
    pub triangles: Option<Vec<u32>>,
}

pub fn read(document: &Document, layout: &Layout, accessors: &mut Accessors) -> Result<Vec<Mesh>, GltfError> {
    let mut meshes = Vec::new();
    for (number, (node, place)) in document.nodes.iter().zip(&layout.nodes).enumerate() {
        let (Some(index), Some(place)) = (node.mesh, place) else { continue };
        let Some(visibilities) = visibilities(document, layout, number) else { continue };
        for primitive in &lookup("mesh", &document.meshes, index)?.primitives {
            let decompressed = decompress(document, accessors, primitive)?;
            let mut reader = Reader { document, layout, accessors, primitive, index, decompressed };
            meshes.extend(reader.mesh(place, node.skin, &visibilities)?);
        }
    }
    Ok(meshes)
}

/// The channels that can hide a node: its own and its ancestors'. `None` if it is always hidden.
fn visibilities(document: &Document, layout: &Layout, node: usize) -> Option<Vec<usize>> {
    let (mut channels, mut next) = (Vec::new(), Some(node));
    while let Some((node, place)) = next.and_then(|node| Some((node, layout.nodes[node].as_ref()?))) {
        if place.visibility.is_none() && document.nodes[node].is_hidden() {
            return None;
        }
        channels.extend(place.visibility);
        next = place.parent;
    }
    Some(channels)
}

#[cfg(feature = "draco")]
pub(super) use super::draco::decompress;

#[cfg(not(feature = "draco"))]
pub(super) fn decompress(_: &Document, _: &mut Accessors, primitive: &Primitive) -> Result<Decompressed, GltfError> {
    use super::document::DRACO;
    match primitive.extensions.as_ref().is_some_and(|extensions| extensions.others.contains_key(DRACO)) {
        true => Err(GltfError::Extension(DRACO.to_owned())),
        false => Ok(Decompressed::default()),
    }
}

fn triangulate(mode: Option<Mode>, mut corners: Vec<u32>) -> Vec<u32> {
    match mode {
        Some(Mode::Triangles) => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
        Some(Mode::TriangleStrip) => {
            let wound = |(index, three): (usize, &[u32])| [three[0], three[1 + index % 2], three[2 - index % 2]];
            corners.windows(3).enumerate().flat_map(wound).collect()
        }
        Some(Mode::TriangleFan) => corners.windows(2).skip(1).flat_map(|two| [two[0], two[1], corners[0]]).collect(),
        _ => Vec::new(),
    }
}

struct Reader<'a> {
    document: &'a Document,
    layout: &'a Layout,
    accessors: &'a mut Accessors,
    primitive: &'a Primitive,
    index: usize,
    decompressed: Decompressed,
}

impl Reader<'_> {
    fn mesh(&mut self, place: &Place, skin: Option<usize>, visibilities: &[usize]) -> Result<Option<Mesh>, GltfError> {
        let Some(positions) = self.attribute(Semantic::Positions, 3)? else { return Ok(None) };
        let count = positions.len() / 3;
        let mut morphs = Vec::new();
        for (channel, target) in place.channels.clone().zip(self.primitive.targets.iter().flatten()) {
            if let Some(accessor) = target.positions {
                let offsets = self.accessors.read(self.document, accessor.value(), 3)?;
                morphs.push((channel, self.sized(offsets, 3 * count)?));
            }
        }
        let skin = skin.map(|skin| self.skin(skin, count)).transpose()?.filter(|skin| !skin.influences.is_empty());
        let (name, triangles) = (place.name.clone(), self.triangles(count)?.into());
        let (metres, visibilities) = (self.layout.metres, visibilities.to_vec());
        Ok(Some(Mesh { name, bone: place.bone, metres, positions, triangles, morphs, skin, visibilities }))
    }

    fn triangles(&mut self, vertices: usize) -> Result<Vec<u32>, GltfError> {
        let triangles = match (self.decompressed.triangles.take(), self.primitive.indices) {
            (Some(triangles), _) => triangles,
            (None, indices) => {
                let corners = match indices {
                    Some(indices) => self.accessors.read_indices(self.document, indices.value())?,
                    None => (0..).take(vertices).collect(),
                };
                self.accessors.buffers.spend(corners.len() as u64, size_of::<u32>())?;
                triangulate(valid(&self.primitive.mode), corners)
            }
        };
        match triangles.iter().all(|&corner| (corner as usize) < vertices) {
            true => Ok(triangles),
            false => Err(invalid("mesh", self.index, Fault::StrayVertex)),
        }
    }

    fn skin(&mut self, index: usize, vertices: usize) -> Result<Skin, GltfError> {
        let mut influences = Vec::new();
        for set in 0.. {
            let pair = self.attribute(Semantic::Joints(set), 4)?.zip(self.attribute(Semantic::Weights(set), 4)?);
            let Some((joints, weights)) = pair else { break };
            influences.push(Influences {
                joints: self.sized(joints, 4 * vertices)?,
                weights: self.sized(weights, 4 * vertices)?,
            });
        }
        let skin = Skin { joints: self.joints(index)?, influences };
        if (0..vertices).flat_map(|vertex| skin.pulls(vertex)).any(|(joint, _)| joint >= skin.joints.len()) {
            return Err(invalid("mesh", self.index, Fault::StrayJoint { skin: index }));
        }
        Ok(skin)
    }

    fn joints(&mut self, index: usize) -> Result<Vec<(usize, DAffine3)>, GltfError> {
        let skin = lookup("skin", &self.document.skins, index)?;
        self.accessors.buffers.spend(skin.joints.len() as u64, size_of::<(usize, DAffine3)>())?;
        let matrices =
            skin.inverse_bind_matrices.map(|matrices| self.accessors.read(self.document, matrices.value(), 16));
        let matrices = matrices.transpose()?;
        let joint = |(slot, node): (usize, usize)| {
            let place = lookup("node", &self.layout.nodes, node)?.as_ref();
            let bone = place.ok_or_else(|| invalid("skin", index, Fault::JointOutsideScene))?.bone;
            let Some(matrices) = &matrices else { return Ok((bone, DAffine3::IDENTITY)) };
            let matrix = matrices.as_chunks::<16>().0.get(slot);
            let matrix = matrix.ok_or_else(|| invalid("skin", index, Fault::FewBindMatrices))?;
            let mut inverse_bind = DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
            inverse_bind.translation *= self.layout.metres;
            Ok((bone, inverse_bind))
        };
        skin.joints.iter().map(gltf::json::Index::value).enumerate().map(joint).collect()
    }

    fn attribute(&mut self, semantic: Semantic, width: usize) -> Result<Option<Arc<[f32]>>, GltfError> {
        let Some(accessor) = self.primitive.attributes.get(&Checked::Valid(semantic)) else { return Ok(None) };
        match self.decompressed.attributes.get(&accessor.value()) {
            Some(numbers) => Ok(Some(numbers.clone())),
            None => self.accessors.read(self.document, accessor.value(), width).map(Some),
        }
    }

    fn sized(&self, numbers: Arc<[f32]>, length: usize) -> Result<Arc<[f32]>, GltfError> {
        let fits = numbers.len() == length;
        fits.then_some(numbers).ok_or_else(|| invalid("mesh", self.index, Fault::UnevenAttributes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_and_fans_keep_one_winding() {
        let of = |mode| triangulate(Some(mode), vec![0, 1, 2, 3, 4]);
        assert_eq!(of(Mode::Triangles), [0, 1, 2]);
        assert_eq!(of(Mode::TriangleStrip), [0, 1, 2, 1, 3, 2, 2, 3, 4]);
        assert_eq!(of(Mode::TriangleFan), [1, 2, 0, 2, 3, 0, 3, 4, 0]);
        assert!(of(Mode::Lines).is_empty());
    }
}
