//! Keying a whole pose at once: as local values, or as a move in the world.

use glam::DAffine3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::draft::{ClipDraft, angles, angles_near, blend_angles, turn_targets};
use super::world::Lineage;
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Metres, Ratio, Time, vector};
use crate::base::selector::Selector;
use crate::base::yaml::{Entries, Node, Placed};
use crate::rig::{Component, Local, Target};

/// In degrees. A blend changes an angle by less than this through rounding alone.
const SAME_ANGLE: f64 = 1e-9;

/// How far a matrix may be from a pure rotation and count as one. It allows for a file's 32-bit scales.
const RIGID: f64 = 1e-6;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct KeyPose {
    /// The time of the pose.
    at: Placed<Time>,
    /// Tracks and their values.
    set: Entries<Node>,
    /// How far to go from the pose that is there.
    share: Option<Ratio>,
    /// Names or patterns of the bones to edit. By default they are all that are keyed.
    bones: Option<Placed<Selector>>,
}

impl KeyPose {
    pub fn key(&self, draft: &mut ClipDraft) -> Result<(), Mistake> {
        let (rig, time, share) = (draft.rig, draft.time(&self.at)?, self.share.map_or(1.0, f64::from));
        let bones = self.bones.as_ref().map(|bones| rig.bones_at(bones)).transpose()?;
        let present = draft.pose(time);
        let (mut wanted, mut targets) = (present.clone(), Vec::new());
        for (name, value) in &self.set.0 {
            let value = Target::dimension_of(name)?.read(value)?;
            let target = Target::named(name, rig)?;
            if bones.as_ref().is_none_or(|bones| bones.contains(&target.bone(rig))) {
                target.set(&mut wanted, value);
                targets.push(target);
            }
        }
        if targets.is_empty() {
            return Err(self.at.mistake("this pose sets nothing on its bones"));
        }
        for target in targets {
            let (from, to) = (target.get(&present), target.get(&wanted));
            let Target::Bone(bone, Component::Turn(axis)) = target else {
                draft.key(target, time, from * (1.0 - share) + to * share, false);
                continue;
            };
            let blend = blend_angles(angles(&present, bone), angles(&wanted, bone), share);
            draft.key(target, time, blend[axis], false);
            // The shortest arc may also turn about an axis that the pose does not name.
            let bent = turn_targets(bone).into_iter().zip(blend.to_array());
            draft.key_changes(
                bent.filter(|(other, angle)| (other.get(&present) - angle).abs() > SAME_ANGLE),
                time,
                false,
            );
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct WorldPose {
    /// The time of the pose.
    at: Placed<Time>,
    /// The bone to key.
    bone: Placed<String>,
    /// A turn in the world.
    #[serde(default)]
    turn: [Degrees; 3],
    /// The point that it turns about. By default it is the bone.
    pivot: Option<[Metres; 3]>,
    /// A move in the world, after the turn.
    #[serde(default, rename = "move")]
    shift: [Metres; 3],
}

impl WorldPose {
    pub fn key(&self, draft: &mut ClipDraft) -> Result<(), Mistake> {
        let (rig, time) = (draft.rig, draft.time(&self.at)?);
        let (lineage, pose) = (Lineage::of(rig, &self.bone)?, draft.pose(time));
        let (bone, world) = (lineage.bone, lineage.world(&pose));
        let pivot = self.pivot.map_or(world.translation, vector);
        let turn = maths::from_euler(vector(self.turn).map(f64::to_radians));
        let moved = DAffine3::from_rotation_translation(turn, pivot + vector(self.shift) - turn * pivot) * world;
        // The bone's own scale is left as it is, so only a rotation may remain once that is divided out.
        let unscaled = lineage.above(&pose).inverse() * moved * DAffine3::from_scale(pose.locals[bone].scale.recip());
        if !unscaled.is_finite()
            || !(unscaled.matrix3.transpose() * unscaled.matrix3).abs_diff_eq(glam::DMat3::IDENTITY, RIGID)
        {
            let why = "a scale on it or above it is zero, or uneven and would shear it";
            return Err(self.bone.mistake(format!("no keys can put `{}` there: {why}", *self.bone)));
        }
        let local = Local::from_matrix(unscaled);
        let turned = turn_targets(bone).into_iter().zip(angles_near(local.turn, angles(&pose, bone)).to_array());
        let placed = (0..3).map(|axis| (Target::Bone(bone, Component::At(axis)), local.at[axis]));
        draft.key_changes(turned.chain(placed), time, false);
        Ok(())
    }
}
