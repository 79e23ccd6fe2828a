//! Meshes with their skins and blend shapes. A mesh's geometric transform is folded into its vertices.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::morph::{self, Morph};
use super::{FbxError, File, bone_of, vector};
use crate::base::limits;
use crate::rig::mesh::{Influences, Mesh, Skin};

pub fn read(file: &File, names: Vec<String>, morphs: &[Morph]) -> Result<Vec<Mesh>, FbxError> {
    let (mut meshes, mut numbers) = (Vec::new(), 0_usize);
    for (bone, (node, name)) in file.nodes().zip(names).enumerate() {
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.vertices.count > 0) else { continue };
        let own_morphs =
            morphs.partition_point(|morph| morph.bone < bone)..morphs.partition_point(|morph| morph.bone <= bone);
        let skin = mesh.skin_deformers.into_iter().next();
        let slots = skin.map_or(0, |skin| skin.max_weights_per_vertex.next_multiple_of(4));
        let per_vertex = 3 + 3 * own_morphs.len() + 2 * slots;
        numbers = numbers.saturating_add(mesh.vertices.count.saturating_mul(per_vertex) + 3 * mesh.num_triangles);
        limits::ASSET_BYTES.check((numbers as u64).saturating_mul(size_of::<f32>() as u64))?;

        let to_node = affine(&node.geometry_to_node);
        let morph = |channel: usize| {
            let offsets = offsets(file, &morphs[channel], mesh.vertices.count);
            (channel, flat(offsets.into_iter().map(|offset| to_node.transform_vector3(offset))))
        };
        meshes.push(Mesh {
            name,
            bone,
            metres: file.metres,
            positions: flat(mesh.vertices.iter().map(|&vertex| to_node.transform_point3(vector(vertex)))),
            triangles: triangles(mesh),
            morphs: own_morphs.map(morph).collect(),
            skin: skin.and_then(|skin| read_skin(skin, mesh.vertices.count, file.metres)),
            visibilities: Vec::new(),
        });
    }
    Ok(meshes)
}

fn affine(matrix: &ufbx::Matrix) -> DAffine3 {
    let &ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = matrix;
    DAffine3::from_cols_array(&[m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23])
}

fn flat(vectors: impl Iterator<Item = DVec3>) -> Arc<[f32]> {
    vectors.flat_map(|vector| vector.as_vec3().to_array()).collect()
}

fn triangles(mesh: &ufbx::Mesh) -> Arc<[u32]> {
    let (mut triangles, mut corners) = (Vec::new(), Vec::new());
    for &face in &mesh.faces {
        let count = ufbx::triangulate_face_vec(&mut corners, mesh, face) as usize;
        let vertex = |corner: u32| {
            mesh.vertex_indices.get(corner as usize).copied().filter(|&vertex| (vertex as usize) < mesh.vertices.count)
        };
        for triangle in corners.as_chunks::<3>().0.iter().take(count) {
            if let [Some(a), Some(b), Some(c)] = triangle.map(vertex) {
                triangles.extend([a, b, c]);
            }
        }
    }
    triangles.into()
}

/// How far each vertex moves when the channel is 1.
fn offsets(file: &File, morph: &Morph, vertices: usize) -> Vec<DVec3> {
    let source = &file.scene.blend_channels[morph.source];
    let mut offsets = vec![DVec3::ZERO; vertices];
    let mut add = |shape: &ufbx::BlendShape, factor: f64| {
        for (index, (&vertex, &offset)) in shape.offset_vertices.iter().zip(&shape.position_offsets).enumerate() {
            if let Some(sum) = offsets.get_mut(vertex as usize) {
                *sum += vector(offset) * factor * shape.offset_weights.get(index).unwrap_or(&1.0);
            }
        }
    };
    if let Some(full) = morph::shapes(source).last().map(|&shape| &source.keyframes[shape]) {
        let inbetween = morph.inbetween.map(|shape| &source.keyframes[shape]);
        for key in inbetween.iter() {
            add(&key.shape, 1.0);
        }
        add(&full.shape, inbetween.map_or(1.0, |key| -key.target_weight) / full.target_weight);
    }
    offsets
}

fn read_skin(skin: &ufbx::SkinDeformer, vertices: usize, metres: f64) -> Option<Skin> {
    let mut joints = Vec::new();
    let mut place = |cluster: &ufbx::SkinCluster| {
        let inverse_bind = affine(&cluster.mesh_node_to_bone);
        let bone = bone_of(cluster.bone_node.as_deref()?)?;
        joints.push((bone, DAffine3 { translation: inverse_bind.translation * metres, ..inverse_bind }));
        Some(joints.len() - 1)
    };
    let joint_of_cluster: Vec<_> = skin.clusters.into_iter().map(&mut place).collect();
    let pull = |vertex: usize, slot: usize| {
        let own = skin.vertices.get(vertex).filter(|own| slot < own.num_weights as usize)?;
        let pull = skin.weights.get(own.weight_begin as usize + slot)?;
        Some([(*joint_of_cluster.get(pull.cluster_index as usize)?)? as f32, pull.weight as f32])
    };
    let influences = |set: usize| {
        let column = |part: usize| {
            (0..4 * vertices).map(|at| pull(at / 4, 4 * set + at % 4).map_or(0.0, |pull| pull[part])).collect()
        };
        Influences { joints: column(0), weights: column(1) }
    };
    let influences: Vec<_> = (0..skin.max_weights_per_vertex.div_ceil(4)).map(influences).collect();
    (!influences.is_empty()).then_some(Skin { joints, influences })
}
