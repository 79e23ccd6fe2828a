//! The keyed pose at any step: clips, mixed, with drives laid over them.

use glam::DVec3;

use super::blend_towards;
use super::cursor::{self, Cursor};
use crate::rig::{Pose, Rig, Target};

/// One clip of a mix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipTime {
    pub clip: usize,
    /// Seconds into the clip.
    pub time: f64,
    pub weight: f64,
    /// To add to the local position of the root-motion bone.
    pub offset: DVec3,
}

pub struct Animator<'a> {
    rig: &'a Rig,
    root_motion: Option<usize>,
    rest: Pose,
    pose: Pose,
    incoming: Pose,
    /// The clip that `pose` holds, if nothing else has touched it. Playing that again needs no return to rest.
    holds: Option<usize>,
    /// For each clip, a cursor for each of its curves.
    cursors: Vec<Vec<Cursor>>,
}

impl<'a> Animator<'a> {
    /// `root_motion` is the bone that takes each clip's `offset`.
    pub fn new(rig: &'a Rig, root_motion: Option<usize>) -> Self {
        let rest = rig.rest_pose();
        let cursors = vec![Vec::new(); rig.clips.len()];
        Self { rig, root_motion, pose: rest.clone(), incoming: rest.clone(), rest, holds: None, cursors }
    }

    /// Each clip is blended, by its weight, over the rest pose and those before it.
    pub fn pose(&mut self, clips: &[ClipTime], drives: &[(Target, f64)]) -> &Pose {
        if clips.is_empty() && drives.is_empty() {
            return &self.rest;
        }
        let alone = match *clips {
            [ClipTime { clip, weight: 1.0, offset: DVec3::ZERO, .. }] if drives.is_empty() => Some(clip),
            _ => None,
        };
        let alone = alone.filter(|&clip| self.rig.clips[clip].only_overwrites());
        let is_clean = std::mem::replace(&mut self.holds, alone).is_some_and(|held| Some(held) == alone);
        if clips.first().is_none_or(|first| first.weight != 1.0) {
            self.pose.copy_from(&self.rest);
        }
        for &ClipTime { clip, time, weight, offset } in clips {
            let target = if weight == 1.0 { &mut self.pose } else { &mut self.incoming };
            if !is_clean {
                target.copy_from(&self.rest);
            }
            cursor::play(&self.rig.clips[clip], time, target, &mut self.cursors[clip]);
            if let Some(bone) = self.root_motion.filter(|_| offset != DVec3::ZERO) {
                target.locals[bone].at += offset;
            }
            if weight != 1.0 {
                blend_towards(&mut self.pose, &self.incoming, weight);
            }
        }
        for &(target, value) in drives.iter() {
            target.set(&mut self.pose, value);
        }
        &self.pose
    }
}
