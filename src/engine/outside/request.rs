//! What an outside engine is asked. These types are public API, and serialize as the protocol.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One run. Lengths, here and in the answer, are in the units of the rig's file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Request {
    /// The rig's file. An inline, generated or changed rig has been written as a GLB, or as Spine JSON.
    pub rig: PathBuf,
    pub(super) options: serde_json::Value,
    /// The skin that a Spine rig is to wear, if the case chooses one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skin: Option<String>,
    /// The rig's bones, by the names that the answer must use. Empty if the file is neither glTF nor Spine JSON.
    pub bones: Vec<Bone>,
    /// The rig's morph weights, or for a Spine rig the digests of its slots' vertices.
    pub channels: Vec<Channel>,
    /// False if springs and the like are to stay as they are keyed.
    pub physics: bool,
    /// The first is at time 0, and is a reset.
    pub steps: Vec<Step>,
}

impl Request {
    /// The `options` that the case gives the engine; an empty map if it gives none.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T, super::RuntimeError> {
        Ok(T::deserialize(&self.options)?)
    }
}

/// A bone at rest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bone {
    /// Unique in the rig.
    pub name: String,
    /// Its index among the glTF file's nodes, or the Spine file's bones.
    pub node: usize,
    /// An index into the request's bones. A parent may come after its child.
    pub parent: Option<usize>,
    /// Its position in its parent's space.
    pub at: [f64; 3],
    /// Its rotation, as a quaternion: x, y, z, w.
    pub turn: [f64; 4],
    /// Its scale.
    pub scale: [f64; 3],
}

/// A morph weight, or the digest of a Spine slot's vertices.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Channel {
    /// The name that the answer must use.
    pub name: String,
    /// The bone that has the mesh.
    pub bone: usize,
    /// Which of the mesh's morph targets it is.
    pub target: usize,
}

/// One advance of the clock: pose the rig, step any physics by `dt`, and record it if asked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Seconds since the start, after this step.
    pub time: f64,
    /// Seconds since the step before. It may be 0.
    pub dt: f64,
    /// Each is blended, by its weight, over the rest pose and those before it.
    pub clips: Vec<ClipPlay>,
    /// The transform above the whole rig: the top three rows of its matrix, row by row.
    pub root: Option<[f64; 12]>,
    /// Changes to lay over the clips.
    pub drives: Vec<Drive>,
    /// Values to lay over the clips: an index into the request's channels, and its weight.
    pub channels: Vec<(usize, f64)>,
    /// Pushes that land in this step.
    pub impulses: Vec<Impulse>,
    /// Whether to forget all motion and start from this pose.
    pub reset: bool,
    /// Whether the answer has a sample for this step.
    pub sample: bool,
}

/// Where a clip is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClipPlay {
    /// The clip's name.
    pub name: String,
    /// Its index among the file's clips.
    pub index: usize,
    /// Seconds into the clip, already wrapped if it loops.
    pub time: f64,
    /// Where it was at the step before; `time`, if it has just started.
    pub previous: f64,
    /// Whether this is its first step. A clip that is played again starts anew, even while it is still playing.
    pub started: bool,
    /// From 0 to 1.
    pub weight: f64,
}

/// A change to one bone's local transform. Each `None` is left as the clips have it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Drive {
    /// An index into the request's bones.
    pub bone: usize,
    /// Added to the position first: the travel of root motion in earlier loops.
    pub shift: [f64; 3],
    /// Parts of the position.
    pub at: [Option<f64>; 3],
    /// The whole rotation, as a quaternion.
    pub turn: Option<[f64; 4]>,
    /// Parts of the scale.
    pub scale: [Option<f64>; 3],
}

/// A push on one of the case's parts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Impulse {
    /// The part's name.
    pub part: String,
    /// In N s, for a chain or a mass.
    pub linear: [f64; 3],
    /// In N m s, for a hinge.
    pub angular: f64,
}
