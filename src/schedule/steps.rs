//! The steps of a timeline, made one at a time.

use glam::DAffine3;

use super::{ClipTime, SAME_INSTANT, Sampling, Timeline};
use crate::rig::Target;

/// Everything that an engine is told about one advance of the clock.
#[derive(Clone, Debug)]
pub struct Step {
    /// Seconds since the start, after this step. The first step is at 0.
    pub time: f64,
    pub clip: Option<ClipTime>,
    /// Where the whole rig is, if it has been moved.
    pub root: Option<DAffine3>,
    /// Values to lay over the clip.
    pub drives: Vec<(Target, f64)>,
    /// Whether the pose after this step goes into the trace.
    pub sample: bool,
}

impl Timeline {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.instants().map(|(time, sample)| Step {
            time,
            clip: self.playback.map(|playback| playback.at(time)),
            root: self.root_at(time),
            drives: self.drives.iter().map(|track| (track.target, track.value(time))).collect(),
            sample,
        })
    }

    /// No fewer than there will be.
    pub fn most_steps(&self) -> u64 {
        let between =
            if matches!(self.sampling, Sampling::Every) { 0 } else { self.clock.frames_in(self.duration) as u64 };
        self.sample_count().saturating_add(between)
    }

    /// Each step's time, and whether it is a sample. Frames restart from each sample, and a short
    /// step lands on the next.
    fn instants(&self) -> impl Iterator<Item = (f64, bool)> {
        let sample_time = |index| self.sampling.time(index, self.clock, self.duration);
        (0..self.sample_count()).flat_map(move |index| {
            let (start, first_frame) = index.checked_sub(1).map_or((0.0, 0_u32), |previous| (sample_time(previous), 1));
            let end = sample_time(index);
            let frames = (first_frame..).map(move |frame| start + self.clock.time_of(frame.into()));
            frames.take_while(move |&time| time < end - SAME_INSTANT).map(|time| (time, false)).chain([(end, true)])
        })
    }
}
