//! One run, and what every probe asks of it.

use std::ops::Range;
use std::sync::Arc;

use glam::DAffine3;

use super::subject::LEAST_MOTION;
use super::{Lack, Player, Refusal, Spot};
use crate::base::plant::Plant;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::base::text::rounded;
use crate::base::window::Window;
use crate::base::{maths, yaml};
use crate::rig::Rig;
use crate::schedule::{SAME_INSTANT, Timeline, stored_time_error};
use crate::trace::{Frame, Trace, nearest_sample};

/// In metres. A rig that is smaller is one point, whose bones differ only by rounding.
const LEAST_SIZE: f64 = 1e-7;

/// One run: what went in, and what came out. The trace's bones are the rig's, in order.
pub struct Recording {
    pub rig: Arc<Rig>,
    pub timeline: Timeline,
    pub trace: Trace,
    /// The fault that this run is to have.
    pub plant: Option<&'static Plant>,
    /// Set for a Spine rig whose animations are known.
    pub slot_history: Option<super::SlotHistory>,
    /// Set if the trace does not keep every pose.
    pub player: Option<Box<dyn Player>>,
}

impl Recording {
    /// The chosen bones, or all of them.
    pub fn bones(&self, selector: Option<&Selector>) -> Result<Vec<usize>, Refusal> {
        self.require_present(selector)?;
        let Some(selector) = selector else { return Ok((0..self.trace.bones.len()).collect()) };
        selector.choose(&self.trace.bone_names()).map_err(|why| Lack::NoBone.because(why))
    }

    /// A bone that comes and goes is not in the trace, so a choice that takes it in would pass it unseen.
    pub fn require_present(&self, selector: Option<&Selector>) -> Result<(), Refusal> {
        self.require_present_if(|name| selector.is_none_or(|selector| selector.takes(name)))
    }

    pub fn require_present_if(&self, is_judged: impl Fn(&str) -> bool) -> Result<(), Refusal> {
        let Some((name, time)) = self.trace.vanishing.iter().find(|(name, _)| is_judged(name)) else { return Ok(()) };
        Err(Lack::Vanishing.because(format!(
            "`{name}` is null at frame {}, so it cannot be judged; if it may come and go, add `bones: {}`",
            self.frame_at(*time),
            yaml::literal(&format!("!{name}"))
        )))
    }

    /// The channels that belong to these bones, which are in rising order.
    pub fn channels_of(&self, bones: &[usize]) -> Vec<usize> {
        let chosen = |&channel: &usize| bones.binary_search(&self.rig.channels[channel].bone).is_ok();
        (0..self.rig.channels.len()).filter(chosen).collect()
    }

    pub fn samples_in(&self, window: Window) -> Range<usize> {
        self.samples_between([window.from, window.to].map(|time| self.timeline.clock.seconds(time)))
    }

    /// Refuses a window that runs off the end of the run in the way that a slip of units makes it.
    pub fn check_window(&self, window: Window) -> Result<(), Refusal> {
        let (times, clock) = (self.trace.times(), self.timeline.clock);
        let ([from, to], end) = ([window.from, window.to].map(|time| clock.seconds(time)), times[times.len() - 1]);
        if to <= end + clock.time_of(1.0) + stored_time_error(end) || from <= times[0] + SAME_INSTANT {
            return Ok(());
        }
        let [start, stop, end_shown] = [from, to, end].map(rounded);
        let is_whole = window.from.seconds.fract() == 0.0 && to.fract() == 0.0;
        if window.is_unitless && is_whole && clock.time_of(window.from.seconds) <= end {
            return Err(Refusal::no_evidence(format!(
                "a bare number is seconds, and the run ends at {end_shown} s, before this window does; \
                 write `{stop}f` for frames, or `{stop}s`"
            )));
        }
        match self.samples_in(window).len() {
            1 => Err(Refusal::no_evidence(format!(
                "the run ends at {end_shown} s, so the window from {start} s to {stop} s holds only its last sample"
            ))),
            _ => Ok(()),
        }
    }

    /// The times of the first and the last of these samples.
    pub fn times_of(&self, samples: &Range<usize>) -> [f64; 2] {
        [samples.start, samples.end - 1].map(|sample| self.trace.times()[sample])
    }

    pub fn sample_near(&self, time: f64) -> usize {
        nearest_sample(self.trace.times(), time)
    }

    pub fn samples_between(&self, [from, to]: [f64; 2]) -> Range<usize> {
        let times = self.trace.times();
        let start = times.partition_point(|&time| time < from - SAME_INSTANT);
        start..times.partition_point(|&time| time <= to + SAME_INSTANT).max(start)
    }

    /// How much the schedule's `root` enlarges the rig at the start.
    pub fn root_scale(&self) -> f64 {
        self.timeline.root_at(0.0).map_or(1.0, |root| maths::largest_scale(&root))
    }

    /// What undoes the schedule's `root`, and any drive of it, at a sample.
    pub fn undo_root(&self, sample: usize) -> Result<Option<DAffine3>, Refusal> {
        match self.timeline.root_at(self.trace.times()[sample]).map(|root| root.inverse()) {
            Some(inverse) if !inverse.is_finite() => {
                Err(Refusal::no_evidence(format!("the root's scale is zero at frame {}", self.frame(sample))))
            }
            inverse => Ok(inverse),
        }
    }

    /// The space that a bone's local transform is in.
    pub fn above(&self, sample: usize, bone: usize) -> DAffine3 {
        let base = || self.rig.base(self.timeline.root_at(self.trace.times()[sample])).unwrap_or_default();
        self.rig.bones[bone].parent.map_or_else(base, |parent| *self.trace.world(sample, parent))
    }

    /// A bone's transform in its parent's space.
    pub fn local(&self, sample: usize, bone: usize) -> DAffine3 {
        self.above(sample, bone).inverse() * *self.trace.world(sample, bone)
    }

    pub fn local_in(&self, frame: &Frame, bone: usize) -> DAffine3 {
        self.rig.above(bone, self.timeline.root_at(frame.time), frame.world).inverse() * frame.world[bone]
    }

    /// The rig's size as placed, in metres.
    pub fn size(&self) -> Result<f64, Refusal> {
        let size = self.rig.bounds()?.size();
        Ok(if size < LEAST_SIZE { 0.0 } else { size * self.root_scale() })
    }

    /// The amount in its base unit.
    pub fn resolve(&self, amount: Amount) -> Result<f64, Refusal> {
        match amount {
            Amount::Fixed(value) => Ok(value),
            Amount::Frames(frames) => Ok(self.timeline.clock.time_of(frames)),
            Amount::ShareOfRigSize(share) => match self.size()? {
                0.0 => Err(Refusal::no_evidence("the rig has no size to take a share of; give a length such as `1mm`")),
                size => Ok(size * share),
            },
        }
    }

    /// The dimension as a person should read it for this rig.
    pub fn reported(&self, dimension: Dimension) -> Dimension {
        if dimension == Dimension::Length { self.rig.length_dimension() } else { dimension }
    }

    /// The largest movement that is only rounding, at the size of this rig.
    pub fn least_motion(&self) -> Result<f64, Refusal> {
        Ok(LEAST_MOTION * Some(self.size()?).filter(|&size| size > 0.0).unwrap_or(self.root_scale()))
    }

    /// The rate at which "a frame" is meant: the first clip's, if it was made at a rate of film or
    /// television, and otherwise 24. It does not depend on the rate of the run.
    pub fn working_rate(&self) -> f64 {
        let own = self.timeline.keyed_at(0.0).clips.first().and_then(|playing| self.rig.clips[playing.clip].rate);
        own.filter(|rate| (20.0..=30.0).contains(rate)).unwrap_or(24.0)
    }

    pub fn frame(&self, sample: usize) -> i64 {
        self.frame_at(self.trace.times()[sample])
    }

    pub fn frame_at(&self, time: f64) -> i64 {
        self.timeline.clock.frame_number(time)
    }

    /// `frame 3`, or `frames 3 to 9`.
    pub fn frames(&self, first: usize, last: usize) -> String {
        self.frames_between([first, last].map(|sample| self.trace.times()[sample]))
    }

    pub fn frames_between(&self, [from, to]: [f64; 2]) -> String {
        match (self.frame_at(from), self.frame_at(to)) {
            (first, last) if first == last => format!("frame {first}"),
            (first, last) => format!("frames {first} to {last}"),
        }
    }

    pub fn spot(&self, sample: usize, bone: Option<usize>) -> Spot {
        self.spot_at(self.trace.times()[sample], bone)
    }

    pub fn spot_at(&self, t: f64, bone: Option<usize>) -> Spot {
        Spot { t, frame: self.frame_at(t), bone: bone.map(|bone| self.trace.bones[bone].clone()) }
    }
}
