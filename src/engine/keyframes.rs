//! Plays clips and drives as they are keyed. It has no state, so it poses only the samples.

use glam::DVec3;

use super::Engine;
use crate::base::mistake::Mistake;
use crate::rig::{Pose, Rig};
use crate::schedule::{ClipTime, Step, Timeline};
use crate::trace::Trace;

pub struct Keyframes;

impl Engine for Keyframes {
    fn run(&mut self, rig: &Rig, timeline: &Timeline, trace: &mut Trace) -> Result<(), Mistake> {
        let mut animator = Animator::new(rig, timeline);
        let mut world = rig.rest_world().to_vec();
        for step in timeline.steps().filter(|step| step.sample) {
            let pose = animator.pose(&step);
            rig.to_world(pose, step.root, &mut world);
            trace.push(step.time, &world, &pose.channels);
        }
        Ok(())
    }
}

/// The keyed pose at any step.
pub struct Animator<'a> {
    rig: &'a Rig,
    rest: Pose,
    pose: Pose,
    root_motion: Option<usize>,
    /// By clip, how far the root-motion bone moves in one loop.
    travel: Vec<Option<DVec3>>,
}

impl<'a> Animator<'a> {
    pub fn new(rig: &'a Rig, timeline: &Timeline) -> Self {
        let travel = vec![None; rig.clips.len()];
        Self { rig, rest: rig.rest_pose(), pose: rig.rest_pose(), root_motion: timeline.root_motion, travel }
    }

    pub fn pose(&mut self, step: &Step) -> &Pose {
        self.pose.locals.copy_from_slice(&self.rest.locals);
        self.pose.channels.copy_from_slice(&self.rest.channels);
        if let Some(ClipTime { clip, time, loops }) = step.clip {
            self.rig.clips[clip].apply(time, &mut self.pose);
            if let Some(bone) = self.root_motion.filter(|_| loops != 0.0) {
                let travel = self.travel(clip, bone);
                self.pose.locals[bone].at += travel * loops;
            }
        }
        step.drives.iter().for_each(|&(target, value)| target.set(&mut self.pose, value));
        &self.pose
    }

    fn travel(&mut self, index: usize, bone: usize) -> DVec3 {
        let clip = &self.rig.clips[index];
        let position = |time| {
            let mut pose = self.rest.clone();
            clip.apply(time, &mut pose);
            pose.locals[bone].at
        };
        *self.travel[index].get_or_insert_with(|| position(clip.length) - position(0.0))
    }
}
