//! What a rig can do, so that no other module need ask which format it came from.

use glam::DAffine3;

use super::spine::attachment::SlotState;
use super::spine::constraint::Kind;
use super::spine::skin::DEFAULT_SKIN;
use super::{PosedMesh, Rig};

impl Rig {
    /// Whether it lies in the XY plane, and has no depth.
    pub fn is_flat(&self) -> bool {
        self.spine.is_some()
    }

    /// Whether its lengths are in a 2D file's own units, and not in metres.
    pub fn has_own_units(&self) -> bool {
        self.spine.as_ref().is_some_and(|spine| spine.unit.is_none())
    }

    /// Whether its keys and constraints mean something only to a Spine runtime, ours or another.
    pub fn needs_spine_runtime(&self) -> bool {
        self.spine.is_some()
    }

    /// Whether a looping clip's time is the exact remainder of the time played, with no allowance for rounding.
    pub fn wraps_time_exactly(&self) -> bool {
        self.spine.is_some()
    }

    /// Whether each channel is a digest of vertices, which can only be the same as another or not.
    pub fn channels_are_digests(&self) -> bool {
        self.spine.is_some()
    }

    /// Whether its meshes hang in slots whose contents change as it plays, so that a pose alone does not give them.
    pub fn has_slots(&self) -> bool {
        self.spine.is_some()
    }

    /// The slots that can show a mesh.
    pub fn slot_names(&self) -> Vec<&str> {
        self.spine.as_ref().map_or_else(Vec::new, |spine| spine.mesh_names())
    }

    /// What the `wanted` slots show, named by slot.
    pub fn slot_meshes(
        &self,
        world: &[DAffine3],
        slots: &[SlotState],
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<PosedMesh<'_>> {
        self.spine.as_ref().map_or_else(Vec::new, |spine| spine.posed_meshes(world, slots, wanted))
    }

    /// What the slots show before any clip plays.
    pub fn setup_slot_meshes(&self, world: &[DAffine3]) -> Vec<PosedMesh<'_>> {
        self.spine.as_ref().map_or_else(Vec::new, |spine| spine.posed_meshes(world, &spine.setup_slots(), |_| true))
    }

    /// Whether a case may choose a `skin`, which can leave bones out.
    pub fn has_skins(&self) -> bool {
        self.spine.is_some()
    }

    /// The skins that a case may choose from.
    pub fn skin_names(&self) -> impl Iterator<Item = &str> {
        self.spine.iter().flat_map(|spine| spine.skin_names())
    }

    pub fn chosen_skin(&self) -> Option<&str> {
        Some(&self.spine.as_ref()?.skin()?.name)
    }

    /// The skin with the most attachments, unless that is the default one.
    pub fn fullest_skin(&self) -> Option<String> {
        let skins = &self.spine.as_ref()?.skeleton.skins;
        let fullest = skins.iter().rev().max_by_key(|skin| skin.attachments.len())?;
        (fullest.name != DEFAULT_SKIN).then(|| fullest.name.clone())
    }

    /// The bones of its file that the chosen skin leaves out, each with its place among all of them.
    pub fn inactive_bones(&self) -> impl Iterator<Item = (usize, &str)> {
        self.spine.iter().flat_map(|spine| spine.inactive_bones())
    }

    /// The names of the constraints that simulate something, and are not among its parts.
    pub fn physics_constraints(&self) -> impl Iterator<Item = &str> {
        let constraints = self.spine.iter().flat_map(|spine| &spine.skeleton.constraints);
        constraints.filter(|constraint| matches!(constraint.kind, Kind::Physics(_))).map(|own| own.name.as_str())
    }

    /// The bones that are meant to leave their parents: in a 2D rig, those that hang from the root, steer a constraint,
    /// or are carried off by one.
    pub fn sliding_bones(&self) -> Vec<&str> {
        let Some(skeleton) = self.spine.as_ref().map(|spine| &spine.skeleton) else { return Vec::new() };
        let free = skeleton.constraints.iter().flat_map(|constraint| match &constraint.kind {
            Kind::Ik(ik) => vec![ik.target],
            Kind::Path(path) => path.bones.clone(),
            Kind::Physics(physics) if physics.components[..2] != [0.0; 2] => vec![physics.bone],
            Kind::Transform(transform) => vec![transform.source],
            Kind::Slider(slider) => slider.control.iter().map(|control| control.bone).collect(),
            Kind::Physics(_) => Vec::new(),
        });
        let is_root = |bone: usize| self.bones[bone].parent.is_none();
        let from_root =
            self.bones.iter().filter(|bone| bone.parent.is_some_and(is_root)).map(|bone| bone.name.as_str());
        free.map(|bone| skeleton.bones[bone].name.as_str()).chain(from_root).collect()
    }
}
