//! Frames and seconds.

use crate::base::quantity::Time;

/// Two times closer than this many seconds differ only by rounding.
pub const SAME_INSTANT: f64 = 1e-9;

/// How far a time from a file may be from the one that was meant: such times are f32, and some
/// exporters keep only six decimals.
pub fn stored_time_error(seconds: f64) -> f64 {
    1e-6 + seconds.abs() * 2.0 * f64::from(f32::EPSILON)
}

/// Kept as written, because `k / fps` and `k · dt` round differently.
#[derive(Clone, Copy, Debug)]
pub enum FrameStep {
    Fps(f64),
    Dt(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub(super) step: FrameStep,
    pub(super) first_frame: i32,
}

impl Clock {
    pub fn time_of(self, frame: f64) -> f64 {
        match self.step {
            FrameStep::Fps(fps) => frame / fps,
            FrameStep::Dt(dt) => frame * dt,
        }
    }

    pub fn frames_in(self, seconds: f64) -> f64 {
        match self.step {
            FrameStep::Fps(fps) => seconds * fps,
            FrameStep::Dt(dt) => seconds / dt,
        }
    }

    pub fn seconds(self, time: Time) -> f64 {
        time.seconds + self.time_of(time.frames)
    }

    /// The number that people know the nearest frame by.
    pub fn frame_number(self, time: f64) -> i64 {
        (self.frames_in(time).round() as i64).saturating_add(self.first_frame.into())
    }

    pub(super) fn last_frame_within(self, duration: f64) -> u64 {
        let allowance = self.frames_in(stored_time_error(duration)).min(0.25);
        (self.frames_in(duration) + allowance) as u64
    }
}

/// The indices at which two rising lists hold the same instant.
pub fn shared_instants(ours: &[f64], theirs: &[f64]) -> Vec<(usize, usize)> {
    let partner = |time: f64| {
        let next = theirs.partition_point(|&their_time| their_time < time - SAME_INSTANT);
        theirs.get(next).is_some_and(|&their_time| their_time <= time + SAME_INSTANT).then_some(next)
    };
    ours.iter().enumerate().filter_map(|(index, &time)| Some((index, partner(time)?))).collect()
}
