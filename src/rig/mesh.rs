//! Vertices, and how morphs and skins move them. Decoded only if something asks.

use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DVec3};

use crate::base::mistake::Mistake;

type Decoded = Result<Vec<Mesh>, Mistake>;
type Decoder = Box<dyn FnOnce() -> Decoded + Send>;

#[derive(Clone, Default)]
pub(super) struct Meshes(Option<Arc<LazyLock<Decoded, Decoder>>>);

impl Meshes {
    pub fn lazily(decode: impl FnOnce() -> Decoded + Send + 'static) -> Self {
        Self(Some(Arc::new(LazyLock::new(Box::new(decode)))))
    }

    pub fn get(&self) -> Result<&[Mesh], Mistake> {
        self.0.as_ref().map_or(Ok(&[]), |lazy| lazy.as_deref().map_err(Clone::clone))
    }
}

/// Every array fits the vertex count, and every joint with weight exists.
pub(super) struct Mesh {
    /// The bone that carries the mesh, unless it has a skin.
    pub bone: usize,
    /// The length of one unit of `positions` and of the morphs.
    pub metres: f64,
    pub positions: Arc<[f32]>,
    /// A channel, and the offset of each vertex at weight 1.
    pub morphs: Vec<(usize, Arc<[f32]>)>,
    pub skin: Option<Skin>,
}

pub(super) struct Skin {
    /// A bone and its inverse bind transform.
    pub joints: Vec<(usize, DAffine3)>,
    pub influences: Vec<Influences>,
}

/// Four joints and their weights for each vertex.
pub(super) struct Influences {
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

impl Mesh {
    pub fn vertex_count(&self) -> usize {
        self.positions.len() / 3
    }

    /// Visits each vertex in world space.
    pub fn visit_vertices(&self, world: &[DAffine3], channels: &[f64], mut visit: impl FnMut(DVec3)) {
        let joints = self.skin.iter().flat_map(|skin| &skin.joints);
        let palette: Vec<_> = joints.map(|&(bone, inverse_bind)| world[bone] * inverse_bind).collect();
        for vertex in 0..self.vertex_count() {
            let read = |array: &[f32]| DVec3::from_array([0, 1, 2].map(|axis| f64::from(array[3 * vertex + axis])));
            let morphed: DVec3 = self.morphs.iter().map(|(channel, offsets)| read(offsets) * channels[*channel]).sum();
            let local = (read(&self.positions) + morphed) * self.metres;
            let (mut sum, mut total) = (DVec3::ZERO, 0.0);
            for (joint, weight) in self.skin.iter().flat_map(|skin| skin.pulls(vertex)) {
                sum += palette[joint].transform_point3(local) * weight;
                total += weight;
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
