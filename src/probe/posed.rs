//! The one way in which probes get at geometry.

use std::sync::LazyLock;

use super::{Recording, Refusal};
use crate::base::mistake::Mistake;
use crate::rig::PosedMesh;
use crate::rig::spine::attachment::SlotState;

/// What each slot of a Spine rig shows at each sample. Worked out only if a probe asks.
pub type SlotHistory = LazyLock<SlotsBySample, Box<dyn FnOnce() -> SlotsBySample + Send>>;
type SlotsBySample = Result<Vec<Vec<SlotState>>, Mistake>;

impl Recording {
    /// The name of every mesh that may be there at some sample, once each.
    pub fn mesh_names(&self) -> Result<Vec<&str>, Refusal> {
        Ok(if self.rig.has_slots() { self.rig.slot_names() } else { self.rig.mesh_names()? })
    }

    /// The meshes at a sample whose names are `wanted`; the others cost nothing. Which meshes are there, and
    /// their vertex counts, may differ from sample to sample, and several may share a name.
    pub fn meshes_at(&self, sample: usize, wanted: impl Fn(&str) -> bool) -> Result<Vec<PosedMesh<'_>>, Refusal> {
        if self.rig.has_slots() {
            let unknown = || Refusal::no_evidence("a recording does not say what a Spine rig's slots show");
            let slot_history = self.slot_history.as_ref().ok_or_else(unknown)?.as_ref().map_err(Clone::clone)?;
            return Ok(self.rig.slot_meshes(self.trace.pose(sample), &slot_history[sample], wanted));
        }
        Ok(self.rig.posed_meshes(self.trace.pose(sample), self.trace.channel_values(sample), wanted)?)
    }
}
