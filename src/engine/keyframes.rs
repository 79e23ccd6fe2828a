//! Plays clips and drives as they are keyed. It has no state, so it poses only the samples.

use super::{Steps, refuse_impulses};
use crate::base::mistake::Mistake;
use crate::pose::{Animator, Skeleton};
use crate::rig::Rig;
use crate::schedule::Timeline;
use crate::trace::{Output, Stream};

pub struct Keyframes<'a> {
    timeline: &'a Timeline,
    steps: Steps<'a>,
    animator: Animator<'a>,
    skeleton: Skeleton<'a>,
}

impl<'a> Keyframes<'a> {
    pub fn new(rig: &'a Rig, timeline: &'a Timeline) -> Self {
        let (animator, skeleton) = (Animator::new(rig, timeline.root_motion), Skeleton::new(rig, timeline.stage));
        Self { timeline, steps: Box::new(timeline.steps()), animator, skeleton }
    }
}

impl Stream for Keyframes<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let Self { timeline, steps, animator, skeleton } = self;
        for step in steps {
            refuse_impulses(&step, timeline, "keyframes")?;
            if step.sample {
                let pose = animator.pose(&step.clips, &step.drives);
                // Only a camera reads the skeleton's own copy of the pose.
                if skeleton.rig.physics.camera.is_some() {
                    skeleton.set(pose, step.root);
                    skeleton.aim_camera(None);
                } else {
                    skeleton.rig.to_world(pose, step.root, &mut skeleton.world);
                }
                return Ok(Some(Output { time: step.time, world: &skeleton.world, channels: &pose.channels }));
            }
        }
        Ok(None)
    }
}
