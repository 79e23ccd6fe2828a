//! Plays clips and drives as they are keyed. It has no state, so it poses only the samples.

use super::animator::Animator;
use super::skeleton::Skeleton;
use super::{Engine, refuse_impulses};
use crate::base::mistake::Mistake;
use crate::rig::Rig;
use crate::schedule::Timeline;
use crate::trace::Trace;

pub struct Keyframes;

impl Engine for Keyframes {
    fn run(&mut self, rig: &Rig, timeline: &Timeline, trace: &mut Trace) -> Result<(), Mistake> {
        let mut animator = Animator::new(rig, timeline);
        let mut skeleton = Skeleton::new(rig, timeline);
        for step in timeline.steps() {
            refuse_impulses(&step, timeline, "keyframes")?;
            if step.sample {
                skeleton.set(animator.pose(&step), step.root);
                skeleton.aim_camera(None);
                trace.push(step.time, &skeleton.world, &skeleton.pose.channels);
            }
        }
        Ok(())
    }
}
