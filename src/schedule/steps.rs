//! The steps of a timeline, made one at a time.

use glam::{DAffine3, DVec3};

use super::frames::{Frame, Frames};
use super::{Action, Event, Impulse, Sampling, Timeline};
use crate::pose::ClipTime;
use crate::rig::Target;

/// Everything that an engine is told about one advance of the clock.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Seconds since the start, after this step. The first step is at 0.
    pub time: f64,
    pub dt: f64,
    /// Each is blended, by its weight, over the rest pose and those before it.
    pub clips: Vec<ClipTime>,
    /// Where the whole rig is, if it has been moved.
    pub root: Option<DAffine3>,
    /// Values to lay over the clips.
    pub drives: Vec<(Target, f64)>,
    /// Whether to forget all motion and start from this pose, as on the first step.
    pub reset: bool,
    /// Whether this is a stall, in which the poses between its ends were never seen.
    pub hitch: bool,
    /// How much of the root's movement in this step is a jump, in world space.
    pub teleport: Option<DVec3>,
    pub impulses: Vec<Impulse>,
    /// Whether the pose after this step goes into the trace.
    pub sample: bool,
}

impl Timeline {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut previous = None;
        self.instants().map(move |Frame { time, sample, hitch }| {
            let before = previous.replace(time);
            let events = || self.events_between(before.unwrap_or(f64::NEG_INFINITY), time);
            let jump = events().filter_map(Event::teleport).reduce(|sum, jump| sum + jump);
            let impulse =
                |event: &Event| if let Action::Impulse(impulse) = &event.action { Some(impulse.clone()) } else { None };
            Step {
                hitch,
                dt: time - before.unwrap_or(time),
                reset: before.is_none() || events().any(|event| matches!(event.action, Action::Reset)),
                teleport: jump.map(|jump| self.in_world(jump)),
                impulses: events().filter_map(impulse).collect(),
                sample: sample || self.records_every_step && before != Some(time),
                ..self.keyed_at(time)
            }
        })
    }

    /// The time of each sample, unless the engine divides steps and is to record those.
    pub fn sample_times(&self) -> Vec<f64> {
        let mut previous = None;
        let is_sample = |frame: &Frame| {
            let is_new = previous.replace(frame.time) != Some(frame.time);
            frame.sample || self.records_every_step && is_new
        };
        self.instants().filter(is_sample).map(|frame| frame.time).collect()
    }

    /// The clips, root and drives at any time, for an engine that looks ahead.
    pub fn keyed_at(&self, time: f64) -> Step {
        let motion_time = self.motion_time(time);
        let started = self.playbacks_begun(time);
        let mut clips: Vec<_> = self.playbacks[..started].iter().map(|playback| playback.at(motion_time)).collect();
        clips.drain(..clips.iter().rposition(|clip| clip.weight == 1.0).unwrap_or(0));
        let drives = self.drives.iter().map(|track| (track.target, track.value(motion_time))).collect();
        Step { time, clips, root: self.root_at(time), drives, ..Step::default() }
    }

    /// The frames, divided into their substeps.
    fn instants(&self) -> impl Iterator<Item = Frame> {
        let mut previous = None;
        Frames::new(self).flat_map(move |frame| {
            let start = previous.replace(frame.time).unwrap_or(frame.time);
            let parts = if start < frame.time { self.substeps.unwrap_or(1) } else { 1 };
            let time = move |part: u32| start + (frame.time - start) * f64::from(part) / f64::from(parts);
            (1..parts).map(move |part| Frame { time: time(part), sample: false, ..frame }).chain([frame])
        })
    }

    fn most_frames(&self) -> u64 {
        let paced = self.frame_limit.unwrap_or_else(|| self.pace.most_frames(self.clock, self.duration));
        paced.saturating_add(1 + self.events.len() as u64)
    }

    /// No fewer than there will be.
    pub fn most_steps(&self) -> u64 {
        let short_steps =
            if matches!(self.sampling, Sampling::Every) { 0 } else { self.sampling.count(self.clock, self.duration) };
        self.most_frames().saturating_add(short_steps).saturating_mul(self.substeps.unwrap_or(1).into())
    }

    /// No fewer than there will be, unless the engine divides steps and is to record those.
    pub fn most_samples(&self) -> u64 {
        match self.sampling {
            _ if self.records_every_step => self.most_steps(),
            Sampling::Every => self.most_frames(),
            _ => self.sampling.count(self.clock, self.duration),
        }
    }

    /// Whether some steps go unrecorded.
    pub fn skips_steps(&self) -> bool {
        self.substeps.is_some_and(|parts| parts > 1) || !matches!(self.sampling, Sampling::Every)
    }
}
