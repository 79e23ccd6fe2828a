//! FBX's three ways of inheriting scale, as plain local transforms.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::{File, bone_of, vector};
use crate::rig::{Local, Turn};

pub fn inherits_plainly(node: &ufbx::Node) -> bool {
    node.inherit_mode == ufbx::InheritMode::Normal
}

/// Each bone's local transform, given each node's own, in which ufbx has already folded pivots and pre-rotations.
pub fn locals(file: &File, transform_of: impl Fn(&ufbx::Node) -> ufbx::Transform) -> Vec<Local> {
    // For each bone, the scale that comes last in its world transform.
    let mut last_scales: Vec<DVec3> = Vec::new();
    let local = |node: &ufbx::Node| {
        let ufbx::Transform { translation, rotation: ufbx::Quat { x, y, z, w }, scale } = transform_of(node);
        let turn = Turn::Quaternion(DQuat::from_xyzw(x, y, z, w));
        let mut local = Local { at: vector(translation) * file.metres, turn, scale: vector(scale) };
        if inherits_plainly(node) {
            last_scales.push(local.scale);
            return local;
        }
        let [handed_down, of_parent] = [&node.inherit_scale_node, &node.parent].map(|other| {
            other.as_deref().and_then(bone_of).and_then(|bone| last_scales.get(bone).copied()).unwrap_or(DVec3::ONE)
        });
        local.scale *= handed_down;
        last_scales.push(local.scale);
        without_scale_of_parent(local, of_parent)
    };
    file.nodes().map(local).collect()
}

/// The parent's scale still moves the bone, but no longer stretches it. A scale of zero cannot be undone.
fn without_scale_of_parent(local: Local, scale: DVec3) -> Local {
    let undo = scale.map(|factor| if factor == 0.0 { 1.0 } else { factor.recip() });
    if undo == DVec3::splat(undo.x) {
        return Local { scale: local.scale * undo.x, ..local };
    }
    Local::from_matrix(DAffine3::from_mat3_translation(DMat3::from_diagonal(undo) * local.matrix().matrix3, local.at))
}
