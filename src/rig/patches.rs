//! Finds the vertices that may be below a plane, without skinning the rest.
//!
//! A skinned vertex lies between the places that its joints would each carry it to. So a patch of
//! vertices is no lower than the lowest of its boxes, one for each joint that pulls on it.

use std::ops::Range;

use glam::{DAffine3, DVec3};

use super::mesh::Mesh;
use super::{PosedMesh, Rig};
use crate::base::bounds::Bounds;
use crate::base::mistake::Mistake;

/// Exporters keep neighbours together, so a run of vertices is a small patch.
const PATCH_VERTICES: usize = 32;

/// Of a height, far more than its rounding.
const SLACK: f64 = 1e-9;

pub struct Patches<'a>(Vec<(&'a Mesh, Vec<Patch>)>);

struct Patch {
    vertices: Range<usize>,
    /// Of the box round it at rest. NaN if a vertex is not finite.
    centre: DVec3,
    half: DVec3,
    /// Joints of the skin; or one past the last, for the mesh's own bone.
    carriers: Vec<usize>,
}

impl Patch {
    fn of(mesh: &Mesh, vertices: Range<usize>) -> Self {
        let points = mesh.positions.as_chunks::<3>().0[vertices.clone()].iter();
        let points = points.map(|point| DVec3::from_array(point.map(f64::from)) * mesh.metres);
        let Bounds { least, most } = Bounds::of(points.clone());
        let mut is_finite = points.clone().all(|point| point.is_finite());
        let mut carriers = Vec::new();
        for vertex in vertices.clone() {
            let known = carriers.len();
            for (joint, weight) in mesh.skin.iter().flat_map(|skin| skin.pulls(vertex)) {
                is_finite &= weight.is_finite();
                carriers.push(joint);
            }
            if carriers.len() == known {
                carriers.push(mesh.skin.as_ref().map_or(0, |skin| skin.joints.len()));
            }
        }
        carriers.sort_unstable();
        carriers.dedup();
        Self {
            vertices,
            centre: if is_finite { (least + most) / 2.0 } else { DVec3::NAN },
            half: (most - least) / 2.0,
            carriers,
        }
    }
}

impl Rig {
    pub fn patches(&self, wanted: impl Fn(&str) -> bool) -> Result<Patches<'_>, Mistake> {
        let divide = |mesh: &Mesh| {
            let starts = (0..mesh.vertex_count()).step_by(PATCH_VERTICES);
            starts.map(|start| Patch::of(mesh, start..mesh.vertex_count().min(start + PATCH_VERTICES))).collect()
        };
        Ok(Patches(
            self.meshes.get()?.iter().filter(|mesh| wanted(&mesh.name)).map(|mesh| (mesh, divide(mesh))).collect(),
        ))
    }
}

impl<'a> Patches<'a> {
    /// Every vertex whose dot product with `up` is `level` or less, and some others. There are no triangles.
    pub fn reaching(&self, world: &[DAffine3], channels: &[f64], up: DVec3, level: f64) -> Vec<PosedMesh<'a>> {
        let pose = |&(mesh, ref patches): &(&'a Mesh, Vec<Patch>)| {
            // For each carrier: how a point's height follows from its place at rest.
            let slope = |bone: usize, bind: &DAffine3| {
                let along = world[bone].matrix3.transpose() * up;
                (bind.matrix3.transpose() * along, along.dot(bind.translation) + up.dot(world[bone].translation))
            };
            let joints = mesh.skin.iter().flat_map(|skin| &skin.joints).map(|(bone, bind)| slope(*bone, bind));
            let slopes: Vec<_> = joints.chain([slope(mesh.bone, &DAffine3::IDENTITY)]).collect();
            let is_morphed = mesh.morphs.iter().any(|(channel, _)| channels[*channel] != 0.0);
            let is_above = |patch: &Patch| {
                patch.carriers.iter().map(|&carrier| slopes[carrier]).all(|(slope, base)| {
                    let (middle, spread) = (slope.dot(patch.centre), slope.abs().dot(patch.half));
                    base + middle - spread - SLACK * (base.abs() + middle.abs() + spread) > level
                })
            };
            let low = patches.iter().filter(|patch| is_morphed || !is_above(patch));
            let (low, mut vertices): (Vec<_>, _) = (low.map(|patch| patch.vertices.clone()).collect(), Vec::new());
            if !low.is_empty() {
                mesh.visit_some(low.into_iter().flatten(), world, channels, |vertex| vertices.push(vertex));
            }
            PosedMesh { name: &mesh.name, vertices, triangles: &[] }
        };
        self.0.iter().filter(|(mesh, _)| mesh.is_shown(channels)).map(pose).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::DMat3;

    use super::*;
    use crate::rig::mesh::{Influences, Skin};

    #[test]
    fn no_low_vertex_is_left_out_and_most_high_ones_are() {
        let mut random = fastrand::Rng::with_seed(8);
        let mut near = |reach: f64| DVec3::from_array([(); 3].map(|()| (random.f64() - 0.5) * reach));
        let mut place = || {
            DAffine3::from_mat3_translation(
                DMat3::IDENTITY + DMat3::from_cols(near(0.3), near(0.3), near(0.3)),
                near(1.0),
            )
        };
        let (mut kept, count) = (0, 640);
        for _ in 0..50 {
            let joints = (0..count)
                .flat_map(|vertex| [vertex / 200, vertex / 200 + 1, 0, 0].map(|joint| joint as f32))
                .collect();
            let weights = (0..count).flat_map(|vertex| [(vertex % 7) as f32, (vertex % 3) as f32, 0.0, 0.0]).collect();
            let skin = Skin {
                joints: (0..5).map(|bone| (bone, place())).collect(),
                influences: vec![Influences { joints, weights }],
            };
            let positions =
                (0..count).flat_map(|vertex| [(vertex % 5) as f32, vertex as f32, (vertex % 11) as f32]).collect();
            let mesh = Mesh {
                name: String::new(),
                bone: 5,
                metres: 0.02,
                positions,
                triangles: [].into(),
                morphs: Vec::new(),
                skin: Some(skin),
                visibilities: Vec::new(),
            };
            let patches = (0..count)
                .step_by(PATCH_VERTICES)
                .map(|start| Patch::of(&mesh, start..start + PATCH_VERTICES))
                .collect();
            let world = [(); 6].map(|()| place());
            let found = Patches(vec![(&mesh, patches)]).reaching(&world, &[], DVec3::Y, 2.0).remove(0).vertices;
            mesh.visit_vertices(&world, &[], |vertex| assert!(vertex.y > 2.0 || found.contains(&vertex)));
            kept += found.len();
        }
        assert!((50 * count / 10..50 * count / 2).contains(&kept), "{kept}");
    }
}
