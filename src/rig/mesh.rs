//! Vertices, and how morphs and skins move them. Decoded only if something asks.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DVec3};

use super::Rig;
use crate::base::mistake::Mistake;

type Decoded = Result<Vec<Mesh>, Mistake>;
type Decoder = Box<dyn FnOnce() -> Decoded + Send>;

#[derive(Clone, Default)]
pub struct Meshes(Option<Arc<LazyLock<Decoded, Decoder>>>);

impl Meshes {
    pub fn lazily(decode: impl FnOnce() -> Decoded + Send + 'static) -> Self {
        Self(Some(Arc::new(LazyLock::new(Box::new(decode)))))
    }

    pub fn get(&self) -> Result<&[Mesh], Mistake> {
        self.0.as_ref().map_or(Ok(&[]), |lazy| lazy.as_deref().map_err(Clone::clone))
    }
}

/// Every array fits the vertex count, and every joint with weight and every corner of a triangle exists.
#[derive(Clone)]
pub struct Mesh {
    /// What a case calls it. The parts of one object, such as one for each material, share a name.
    pub name: String,
    /// The bone that carries the mesh, unless it has a skin.
    pub bone: usize,
    /// The length of one unit of `positions` and of the morphs.
    pub metres: f64,
    pub positions: Arc<[f32]>,
    /// Three vertex indices each. Empty for points and lines.
    pub triangles: Arc<[u32]>,
    /// A channel, and the offset of each vertex at weight 1.
    pub morphs: Vec<(usize, Arc<[f32]>)>,
    pub skin: Option<Skin>,
    /// The channels that can each hide it.
    pub visibilities: Vec<usize>,
}

/// A mesh at one instant.
pub struct PosedMesh<'a> {
    pub name: &'a str,
    /// In world space.
    pub vertices: Vec<DVec3>,
    /// Three indices into `vertices` each.
    pub triangles: &'a [u32],
}

impl Rig {
    /// Each name once, in the file's order. Decodes the meshes.
    pub fn mesh_names(&self) -> Result<Vec<&str>, Mistake> {
        let mut seen = HashSet::new();
        Ok(self.meshes.get()?.iter().map(|mesh| mesh.name.as_str()).filter(|&name| seen.insert(name)).collect())
    }

    pub fn skinned_meshes(&self) -> Result<HashSet<&str>, Mistake> {
        Ok(self.meshes.get()?.iter().filter(|mesh| mesh.skin.is_some()).map(|mesh| mesh.name.as_str()).collect())
    }

    /// The name and bone of each mesh that has no skin or morph, and that no clip carries.
    pub fn unkeyed_meshes(&self) -> Result<Vec<(&str, usize)>, Mistake> {
        let keyed: HashSet<_> = self.clips.iter().flat_map(|clip| clip.bones()).collect();
        let rigid = self.meshes.get()?.iter().filter(|mesh| mesh.skin.is_none() && mesh.morphs.is_empty());
        let unkeyed = rigid.filter(|mesh| self.lineage(mesh.bone).all(|bone| !keyed.contains(&bone)));
        Ok(unkeyed.map(|mesh| (mesh.name.as_str(), mesh.bone)).collect())
    }

    /// The meshes whose names are `wanted` and that are not hidden, morphed and skinned.
    pub fn posed_meshes(
        &self,
        world: &[DAffine3],
        channels: &[f64],
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<PosedMesh<'_>>, Mistake> {
        let chosen = self.meshes.get()?.iter().filter(|mesh| wanted(&mesh.name) && mesh.is_shown(channels));
        Ok(chosen.map(|mesh| mesh.posed(world, channels)).collect())
    }
}

#[derive(Clone)]
pub struct Skin {
    /// A bone and its inverse bind transform.
    pub joints: Vec<(usize, DAffine3)>,
    pub influences: Vec<Influences>,
}

/// Four joints and their weights for each vertex.
#[derive(Clone)]
pub struct Influences {
    pub joints: Arc<[f32]>,
    pub weights: Arc<[f32]>,
}

impl Skin {
    /// Each joint that pulls on `vertex`, with its weight.
    pub fn pulls(&self, vertex: usize) -> impl Iterator<Item = (usize, f64)> {
        let slots = self.influences.iter().flat_map(move |set| {
            (4 * vertex..4 * vertex + 4).map(|slot| (set.joints[slot] as usize, f64::from(set.weights[slot])))
        });
        slots.filter(|&(_, weight)| weight > 0.0)
    }
}

/// Whether this value of a visibility shows its bone. In a fade, the clip with more weight decides.
pub fn shows(visibility: f64) -> bool {
    visibility >= 0.5
}

impl Mesh {
    pub fn vertex_count(&self) -> usize {
        self.positions.len() / 3
    }

    pub fn is_shown(&self, channels: &[f64]) -> bool {
        self.visibilities.iter().all(|&channel| shows(channels[channel]))
    }

    fn posed(&self, world: &[DAffine3], channels: &[f64]) -> PosedMesh<'_> {
        let mut vertices = Vec::with_capacity(self.vertex_count());
        self.visit_vertices(world, channels, |vertex| vertices.push(vertex));
        PosedMesh { name: &self.name, vertices, triangles: &self.triangles }
    }

    /// Visits each vertex in world space.
    pub fn visit_vertices(&self, world: &[DAffine3], channels: &[f64], visit: impl FnMut(DVec3)) {
        self.visit_some(0..self.vertex_count(), world, channels, visit);
    }

    pub fn visit_some(
        &self,
        vertices: impl Iterator<Item = usize>,
        world: &[DAffine3],
        channels: &[f64],
        mut visit: impl FnMut(DVec3),
    ) {
        let joints = self.skin.iter().flat_map(|skin| &skin.joints);
        let palette: Vec<_> = joints.map(|&(bone, inverse_bind)| world[bone] * inverse_bind).collect();
        let sets = self.skin.iter().flat_map(|skin| &skin.influences);
        let sets: Vec<_> = sets.map(|set| (set.joints.as_chunks::<4>().0, set.weights.as_chunks::<4>().0)).collect();
        // A face has dozens of morphs, and nearly all are at zero.
        let morphs = self.morphs.iter().map(|(channel, offsets)| (channels[*channel], offsets.as_chunks::<3>().0));
        let morphs: Vec<_> = morphs.filter(|&(weight, _)| weight != 0.0).collect();
        let widen = |[x, y, z]: [f32; 3]| DVec3::new(x.into(), y.into(), z.into());
        let positions = self.positions.as_chunks::<3>().0;
        for vertex in vertices {
            let mut morphed = DVec3::ZERO;
            for &(weight, offsets) in &morphs {
                morphed += widen(offsets[vertex]) * weight;
            }
            let local = (widen(positions[vertex]) + morphed) * self.metres;
            let (mut sum, mut total) = (DVec3::ZERO, 0.0);
            for &(joints, weights) in &sets {
                let (joints, weights) = (&joints[vertex], &weights[vertex]);
                for slot in 0..4 {
                    let weight = f64::from(weights[slot]);
                    if weight > 0.0 {
                        sum += palette[joints[slot] as usize].transform_point3(local) * weight;
                        total += weight;
                    }
                }
            }
            // Quantised weights seldom add up to exactly 1.
            visit(if total > 0.0 { sum / total } else { world[self.bone].transform_point3(local) });
        }
    }

    /// Visits each bone that moves a vertex, perhaps more than once.
    pub fn visit_movers(&self, mut visit: impl FnMut(usize)) {
        let Some(skin) = &self.skin else { return visit(self.bone) };
        for (joint, _) in (0..self.vertex_count()).flat_map(|vertex| skin.pulls(vertex)) {
            visit(skin.joints[joint].0);
        }
    }
}
