//! The model: one view of any rig, whatever it came from, in metres with Y up. Nothing here reads a file or a case.

mod bare;
mod capabilities;
pub mod clip;
pub mod curve;
mod driver;
pub mod fcurve;
mod keyed;
pub mod mesh;
pub mod names;
mod patches;
pub mod physics;
pub mod solid;
mod sound;
pub mod span;
pub mod spine;
mod track;
mod transform;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DVec3};

pub use clip::Clip;
pub use driver::Driver;
pub use keyed::Keyed;
pub use mesh::PosedMesh;
pub use patches::Patches;
pub use sound::Sound;
pub use track::{Component, Target, Track, Values};
pub use transform::{Local, Pose, Turn, orientation};

use crate::base::bounds::Bounds;
use crate::base::limits::{self, OverLimit};
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::selector::Selector;
use crate::base::yaml::Placed;

#[derive(Clone, Debug)]
pub struct Bone {
    pub name: String,
    /// Its index among the nodes of its file, if it is from one.
    pub node: Option<usize>,
    pub parent: Option<usize>,
    pub rest: Local,
    /// Where the bone ends, in its own space, if the rig says.
    pub tip: Option<DVec3>,
}

/// A named number that moves with the pose: a morph weight, a node's visibility, or the digest of a Spine slot's vertices.
#[derive(Clone, Debug)]
pub struct Channel {
    pub name: String,
    pub bone: usize,
    pub rest: f64,
}

/// Which bones have which of VRM's roles.
#[derive(Clone, Debug)]
pub struct Humanoid {
    /// From a role's name in VRM 1.0 to its bone.
    pub bones: BTreeMap<String, usize>,
    /// VRM 0.x faces -Z, and everything later +Z.
    pub faces_backwards: bool,
}

/// Where a rig's glTF document can be had again.
#[derive(Clone, Debug)]
pub enum Stored {
    File(PathBuf),
    /// The bytes of a GLB.
    Generated(Arc<[u8]>),
}

/// What a reader finds in a file.
#[derive(Clone, Default)]
pub struct Contents {
    pub bones: Vec<Bone>,
    pub channels: Vec<Channel>,
    pub clips: Vec<Arc<Clip>>,
    pub physics: physics::Physics,
    /// Set in a Spine rig. Only Spine's reader, engine and export look at it; others ask what the rig can do.
    pub spine: Option<Arc<spine::Spine>>,
    /// The glTF document that it was read from, if any.
    pub stored: Option<Stored>,
    pub sound: Option<Arc<Sound>>,
    /// What is odd about the file, though it can be read. Each is a remark with no full stop, such as
    /// "collider 2 is on no node, and is left out".
    pub oddities: Vec<String>,
    /// The channels that show a bone at 1 and hide it at 0, rising. They come after all the others.
    pub visibilities: Vec<usize>,
    pub humanoid: Option<Humanoid>,
    pub meshes: mesh::Meshes,
    /// Only an outside engine can read the file, so its one bone is a stand-in.
    pub is_foreign: bool,
    /// Turns the file's up axis to Y.
    pub upright: Option<DAffine3>,
}

/// Checked contents, and what follows from them.
pub struct Rig {
    contents: Contents,
    parents_first: Vec<usize>,
    rest_world: Vec<DAffine3>,
    bounds: OnceLock<Result<Bounds, Mistake>>,
}

#[derive(Debug, thiserror::Error)]
pub enum HierarchyError {
    #[error("the rig has no bones")]
    Empty,
    #[error("the bone `{0}` is its own ancestor")]
    Cycle(String),
    #[error(transparent)]
    TooDeep(#[from] OverLimit),
}

impl std::ops::Deref for Rig {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}

impl Contents {
    pub fn bone_names(&self) -> Vec<&str> {
        self.bones.iter().map(|bone| bone.name.as_str()).collect()
    }

    /// The channel's name without its bone's.
    pub fn morph_name(&self, channel: usize) -> &str {
        let Channel { name, bone, .. } = &self.channels[channel];
        short_name(name.strip_prefix(&self.bones[*bone].name).unwrap_or(name))
    }

    /// Whether the channel shows and hides its bone, and is no morph weight.
    pub fn is_visibility(&self, channel: usize) -> bool {
        self.visibilities.binary_search(&channel).is_ok()
    }

    /// Returns the new channel.
    pub fn add_visibility(&mut self, bone: usize, is_visible: bool) -> usize {
        self.visibilities.push(self.channels.len());
        let name = format!("{}.visible", self.bones[bone].name);
        self.channels.push(Channel { name, bone, rest: is_visible.into() });
        self.channels.len() - 1
    }

    /// The bone itself, then its parent, and so on up. It ends even if the parents form a cycle.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent).take(self.bones.len())
    }

    /// Whether the bone is `top`, or hangs from it however far down.
    pub fn is_within(&self, bone: usize, top: usize) -> bool {
        self.lineage(bone).any(|above| above == top)
    }

    pub fn is_below(&self, bone: usize, top: usize) -> bool {
        bone != top && self.is_within(bone, top)
    }

    pub fn camera_bone(&self) -> Option<usize> {
        self.physics.camera.as_ref().map(|camera| camera.bone)
    }

    pub fn bone_at(&self, name: &Placed<String>) -> Result<usize, Mistake> {
        self.bone_named(name).map_err(|unknown| unknown.at(&name.origin))
    }

    pub fn bones_at(&self, selector: &Placed<Selector>) -> Result<Vec<usize>, Mistake> {
        selector.choose(&self.bone_names()).map_err(|unmatched| selector.mistake(unmatched))
    }

    pub fn bone_named(&self, name: &str) -> Result<usize, Mistake> {
        let found = self.bones.iter().position(|bone| bone.name == name);
        found.ok_or_else(|| Mistake::unknown("bone", name, self.bone_names()))
    }
}

impl Rig {
    pub fn new(contents: Contents) -> Result<Self, HierarchyError> {
        let parents_first = parents_first(&contents.bones)?;
        let mut rig = Self { contents, parents_first, rest_world: Vec::new(), bounds: OnceLock::new() };
        let mut world = vec![DAffine3::IDENTITY; rig.bones.len()];
        rig.to_world(&rig.rest_pose(), None, &mut world);
        rig.rest_world = rig.spine.as_ref().map_or(world, |spine| spine.rest_world());
        Ok(rig)
    }

    /// A bare rig of bones, each with its name, its parent and its world transform at rest.
    pub fn of_world_pose(
        bones: Vec<(String, Option<usize>, DAffine3)>,
        tip: impl Fn(&String) -> Option<DVec3>,
    ) -> Result<Self, HierarchyError> {
        let bone = |(name, parent, world): &(String, Option<usize>, DAffine3)| {
            let local = parent.map_or(*world, |parent| bones[parent].2.inverse() * *world);
            let rest = if local.is_finite() { Local::from_matrix(local) } else { Local::IDENTITY };
            Bone { name: name.clone(), node: None, parent: *parent, rest, tip: tip(name) }
        };
        Self::new(Contents { bones: bones.iter().map(bone).collect(), ..Contents::default() })
    }

    /// Remarks on what is odd about its file, and what was made of that. They may quote the file's own text.
    pub fn oddities(&self) -> &[String] {
        &self.oddities
    }

    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// What its lengths are shown in.
    pub fn length_dimension(&self) -> Dimension {
        if self.has_own_units() { Dimension::OwnLength } else { Dimension::Length }
    }

    /// `oddities` are those of the file that the clip came from.
    pub fn add_clip(&mut self, clip: Clip, oddities: Vec<String>) {
        self.contents.clips.push(Arc::new(clip));
        self.contents.oddities.extend(oddities);
    }

    pub fn with_physics(self, physics: physics::Physics) -> Self {
        Self { contents: Contents { physics, ..self.contents }, ..self }
    }

    pub fn rest_pose(&self) -> Pose {
        Pose {
            locals: self.bones.iter().map(|bone| bone.rest).collect(),
            channels: self.channels.iter().map(|channel| channel.rest).collect(),
        }
    }

    pub fn parents_first(&self) -> &[usize] {
        &self.parents_first
    }

    pub fn rest_world(&self) -> &[DAffine3] {
        &self.rest_world
    }

    /// Fills `world` with each bone's transform for `pose`, with the whole rig placed at `root`.
    pub fn to_world(&self, pose: &Pose, root: Option<DAffine3>, world: &mut [DAffine3]) {
        self.refresh(pose, self.base(root).as_ref(), world, &self.parents_first);
    }

    /// As `to_world`, for some bones only, and given the `base`. They must come parents first.
    #[inline]
    pub fn refresh(&self, pose: &Pose, base: Option<&DAffine3>, world: &mut [DAffine3], bones: &[usize]) {
        for &index in bones {
            let local = pose.locals[index].matrix();
            world[index] = match self.bones[index].parent.map(|parent| &world[parent]).or(base) {
                Some(above) => *above * local,
                None => local,
            };
        }
    }

    /// The space that a bone's local transform is in.
    pub fn above(&self, bone: usize, root: Option<DAffine3>, world: &[DAffine3]) -> DAffine3 {
        self.bones[bone].parent.map(|parent| world[parent]).or_else(|| self.base(root)).unwrap_or(DAffine3::IDENTITY)
    }

    /// The bone and all below it, parents first.
    pub fn subtree(&self, top: usize) -> Vec<usize> {
        let mut inside = vec![false; self.bones.len()];
        let mut enters = |&bone: &usize| {
            inside[bone] = bone == top || self.bones[bone].parent.is_some_and(|parent| inside[parent]);
            inside[bone]
        };
        self.parents_first.iter().copied().filter(|bone| enters(bone)).collect()
    }

    /// How much larger a bone is than at rest, for the radii that it carries.
    pub fn growth(&self, bone: usize, world: &[DAffine3]) -> f64 {
        let at_rest = maths::largest_scale(&self.rest_world[bone]);
        if at_rest > 0.0 { maths::largest_scale(&world[bone]) / at_rest } else { 1.0 }
    }

    /// What stands above the bones that have no parent. `None` spares them a product with the
    /// identity, which would spread a NaN and lose the sign of a zero.
    pub fn base(&self, root: Option<DAffine3>) -> Option<DAffine3> {
        [root, self.upright].into_iter().flatten().reduce(|outer, inner| outer * inner)
    }

    /// For each bone, whether it moves any vertex. Decodes the meshes.
    pub fn deforming_bones(&self) -> Result<Vec<bool>, Mistake> {
        let mut deforms = vec![false; self.bones.len()];
        for mesh in self.meshes.get()? {
            mesh.visit_movers(|bone| deforms[bone] = true);
        }
        Ok(deforms)
    }

    /// For each bone, whether it does nothing but hold a skinned mesh, so that its own transform has no
    /// effect. Decodes the meshes.
    pub fn skin_holders(&self) -> Result<Vec<bool>, Mistake> {
        let (mut holds, deforms) = (vec![false; self.bones.len()], self.deforming_bones()?);
        for mesh in self.meshes.get()?.iter() {
            holds[mesh.bone] = !deforms[mesh.bone];
        }
        for parent in self.bones.iter().filter_map(|bone| bone.parent) {
            holds[parent] = false;
        }
        Ok(holds)
    }

    /// The box round the rig at rest: its bones but the camera's, their tips and its meshes, which it decodes.
    pub fn bounds(&self) -> Result<Bounds, Mistake> {
        self.bounds.get_or_init(|| self.measure()).clone()
    }

    fn measure(&self) -> Result<Bounds, Mistake> {
        let (world, channels) = (&self.rest_world, &self.rest_pose().channels);
        let mut bounds = Bounds::EMPTY;
        let mut include = |point: DVec3| bounds = bounds.with(point);
        let camera = self.camera_bone();
        for bone in (0..self.bones.len()).filter(|&bone| Some(bone) != camera) {
            include(world[bone].translation);
            if let Some(tip) = self.bones[bone].tip {
                include(world[bone].transform_point3(tip));
            }
        }
        for mesh in self.meshes.get()?.iter().filter(|mesh| mesh.is_shown(channels)) {
            mesh.visit_vertices(world, channels, &mut include);
        }
        for vertex in self.setup_slot_meshes(world).into_iter().flat_map(|mesh| mesh.vertices) {
            include(vertex);
        }
        Ok(bounds)
    }
}

/// A morph's name without its bone's. Any other name is unchanged.
pub fn short_name(channel: &str) -> &str {
    channel.rsplit_once(".morph.").map_or(channel, |parts| parts.1)
}

fn parents_first(bones: &[Bone]) -> Result<Vec<usize>, HierarchyError> {
    let mut children = vec![Vec::new(); bones.len()];
    let mut order = Vec::with_capacity(bones.len());
    for (index, bone) in bones.iter().enumerate() {
        bone.parent.map_or(&mut order, |parent| &mut children[parent]).push(index);
    }
    let mut depths = vec![1; bones.len()];
    let mut next = 0;
    while let Some(&bone) = order.get(next) {
        limits::BONE_DEPTH.check(depths[bone])?;
        for child in std::mem::take(&mut children[bone]) {
            depths[child] = depths[bone] + 1;
            order.push(child);
        }
        next += 1;
    }
    // A bone that the walk never reached hangs from a cycle; climbing far enough ends inside it.
    if let Some(stray) = children.iter().position(|waiting| !waiting.is_empty()) {
        let inside = (0..bones.len()).fold(stray, |bone, _| bones[bone].parent.unwrap_or(bone));
        return Err(HierarchyError::Cycle(bones[inside].name.clone()));
    }
    if order.is_empty() { Err(HierarchyError::Empty) } else { Ok(order) }
}
