//! Secondary motion: chains, masses, hinges, legs and a following camera, on top of the keyed pose.
//!
//! Unless the case sets `substeps`, it divides each frame into short steps and poses the rig at
//! each, so its results hardly depend on the rate. Across a hitch it knows only the two ends, as a
//! game would, and blends between them.

mod chain;
mod hinge;
mod leg;
mod mass;
mod oscillator;
mod projection;
mod scene;
mod solver;

use glam::DAffine3;
use scene::Scene;

use super::Steps;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::pose::{Animator, Skeleton, blend_towards};
use crate::rig::{Local, Pose, Rig};
use crate::schedule::{SAME_INSTANT, Step, Timeline};
use crate::trace::{Event, Output, Stream};

/// In seconds.
pub const LONGEST_STEP: f64 = 1.0 / 480.0;

/// How much shorter the steps may be made so that nothing jumps over a thin collider.
const MOST_REFINEMENT: f64 = 16.0;

pub struct Dynamics<'a> {
    timeline: &'a Timeline,
    steps: Steps<'a>,
    animator: Animator<'a>,
    scene: Scene<'a>,
    previous: Keyed,
    /// The step that is being taken part by part.
    current: Option<Divided>,
    /// How many parts there have been.
    taken: u64,
    channels: Vec<f64>,
}

/// A step, and what is left of it.
struct Divided {
    step: Step,
    keyed: Keyed,
    /// Where the last part ended, and where those that are left do.
    time: f64,
    ends: std::vec::IntoIter<f64>,
    /// How many of its impulses have landed.
    pushed: usize,
}

pub fn energy_channels(rig: &Rig, timeline: &Timeline) -> Vec<String> {
    Scene::new(rig, timeline).energy_channels().collect()
}

impl<'a> Dynamics<'a> {
    pub fn new(rig: &'a Rig, timeline: &'a Timeline) -> Self {
        Self {
            timeline,
            steps: Box::new(timeline.steps()),
            animator: Animator::new(rig, timeline.root_motion),
            scene: Scene::new(rig, timeline),
            previous: Keyed { pose: rig.rest_pose(), root: None },
            current: None,
            taken: 0,
            channels: Vec::new(),
        }
    }

    /// A step that resets the scene has no parts.
    fn begin(&mut self, step: Step) -> Result<Divided, Mistake> {
        let Self { scene, previous, .. } = self;
        let keyed = Keyed { pose: self.animator.pose(&step.clips, &step.drives).clone(), root: step.root };
        if let Some(jump) = step.teleport {
            previous.root = Some(DAffine3::from_translation(jump) * previous.root.unwrap_or(DAffine3::IDENTITY));
            scene.teleport(jump);
        }
        let ends = if step.reset {
            scene.skeleton.set(&keyed.pose, keyed.root);
            scene.reset(step.time);
            step.impulses.iter().try_for_each(|impulse| scene.push(impulse))?;
            Vec::new()
        } else {
            let divides = self.timeline.substeps.is_none() && step.dt != 0.0;
            let parts = divides.then(|| part_count(step.dt, scene.closing_steps(previous, &keyed)));
            self.taken = self.taken.saturating_add(parts.map_or(1, |count| count as u64));
            limits::STEPS.check(self.taken).map_err(Mistake::new)?;
            parts.map_or_else(|| vec![step.time], |count| part_ends(&step, count))
        };
        Ok(Divided { time: step.time - step.dt, ends: ends.into_iter(), pushed: 0, step, keyed })
    }

    fn take_part(&mut self, Divided { step, keyed, time, pushed, .. }: &mut Divided, end: f64) -> Result<(), Mistake> {
        let skeleton = &mut self.scene.skeleton;
        if end == step.time {
            skeleton.set(&keyed.pose, keyed.root);
        } else if step.hitch || step.teleport.is_some() {
            self.previous.blend_into(keyed, 1.0 - (step.time - end) / step.dt, skeleton);
        } else {
            let between = self.timeline.keyed_at(end);
            skeleton.set(self.animator.pose(&between.clips, &between.drives), between.root);
        }
        self.scene.advance(end, end - std::mem::replace(time, end));
        while let Some(impulse) = step.impulses.get(*pushed).filter(|impulse| impulse.at <= end + SAME_INSTANT) {
            self.scene.push(impulse)?;
            *pushed += 1;
        }
        Ok(())
    }

    /// Goes on to the next instant that is recorded.
    fn advance(&mut self) -> Result<Option<f64>, Mistake> {
        loop {
            let mut divided = match self.current.take() {
                Some(divided) => divided,
                None => match self.steps.next() {
                    Some(step) => self.begin(step)?,
                    None => return Ok(None),
                },
            };
            while let Some(end) = divided.ends.next() {
                self.take_part(&mut divided, end)?;
                if self.timeline.records_every_step && end < divided.step.time {
                    self.current = Some(divided);
                    return Ok(Some(end));
                }
            }
            self.previous = divided.keyed;
            if divided.step.sample {
                return Ok(Some(divided.step.time));
            }
        }
    }
}

impl Stream for Dynamics<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let Some(time) = self.advance()? else { return Ok(None) };
        self.scene.show(&mut self.channels);
        Ok(Some(Output { time, world: &self.scene.skeleton.world, channels: &self.channels }))
    }

    fn take_events(&mut self) -> Option<Vec<Event>> {
        Some(self.scene.take_events())
    }
}

/// The pose before anything is solved.
struct Keyed {
    pose: Pose,
    root: Option<DAffine3>,
}

impl Keyed {
    fn blend_into(&self, to: &Self, share: f64, skeleton: &mut Skeleton) {
        skeleton.pose.copy_from(&self.pose);
        blend_towards(&mut skeleton.pose, &to.pose, share);
        let [from_root, to_root] =
            [self.root, to.root].map(|root| Local::from_matrix(root.unwrap_or(DAffine3::IDENTITY)));
        skeleton.place(if self.root == to.root { to.root } else { Some(from_root.blended(&to_root, share).matrix()) });
    }
}

/// How many equal parts a step of `dt` is divided into.
fn part_count(dt: f64, closing_steps: f64) -> f64 {
    let by_time = (dt / LONGEST_STEP - 1e-6).ceil().max(1.0);
    by_time.max(closing_steps.ceil().min(by_time * MOST_REFINEMENT))
}

/// The times at which the step's parts end. An impulse ends one too, so that it lands on time.
fn part_ends(step: &Step, count: f64) -> Vec<f64> {
    let start = step.time - step.dt;
    let inner = (1..count as u64).map(|part| start + step.dt * part as f64 / count);
    let mut ends: Vec<_> = inner
        .chain(step.impulses.iter().map(|impulse| impulse.at))
        .filter(|&end| end < step.time - SAME_INSTANT)
        .collect();
    ends.sort_by(f64::total_cmp);
    ends.dedup_by(|later, earlier| *later - *earlier < SAME_INSTANT);
    ends.push(step.time);
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hitch_of_too_many_steps_is_refused_before_they_are_listed() {
        let (rig, timeline) = crate::engine::rig_and_timeline(
            "{rig: {bones: {hips: {}}, parts: {coat: {mass: hips, material: fur}}},
              schedule: {duration: 1s, events: [{at: 0.5s, hitch: 1e9s}]}}",
        );
        let mut engine = Dynamics::new(&rig, &timeline);
        let mistake = std::iter::repeat_with(|| engine.advance()).take(100).find_map(Result::err).unwrap();
        assert!(mistake.to_string().contains("RIGPROBE_MAX_STEPS"));
    }
}
