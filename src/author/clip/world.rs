//! Where a bone is in the world, from a pose alone.

use glam::DAffine3;

use crate::base::mistake::Mistake;
use crate::base::yaml::Placed;
use crate::rig::{Pose, Rig};

#[derive(Debug)]
pub struct Lineage {
    pub bone: usize,
    /// The bones above it, from its parent up.
    pub ancestors: Vec<usize>,
    base: DAffine3,
}

impl Lineage {
    /// Refuses a bone that a constraint moves, since a clip cannot know where that leaves it.
    pub fn of(rig: &Rig, name: &Placed<String>) -> Result<Self, Mistake> {
        let bone = rig.bone_at(name)?;
        let is_constrained = |bone: &usize| rig.physics.constraints.iter().any(|constraint| constraint.bone == *bone);
        if let Some(constrained) = rig.lineage(bone).find(is_constrained) {
            let name_of = &rig.bones[constrained].name;
            return Err(
                name.mistake(format!("a constraint turns `{name_of}`, so a clip cannot place this bone in the world"))
            );
        }
        Ok(Self { bone, ancestors: rig.lineage(bone).skip(1).collect(), base: rig.base(None).unwrap_or_default() })
    }

    pub fn parent(&self) -> Option<Self> {
        let (&bone, ancestors) = self.ancestors.split_first()?;
        Some(Self { bone, ancestors: ancestors.to_vec(), base: self.base })
    }

    /// The space that the bone's local transform is in.
    pub fn above(&self, pose: &Pose) -> DAffine3 {
        self.ancestors.iter().rev().fold(self.base, |above, &bone| above * pose.locals[bone].matrix())
    }

    pub fn world(&self, pose: &Pose) -> DAffine3 {
        self.above(pose) * pose.locals[self.bone].matrix()
    }
}
