//! A schedule compiles to a timeline, and a timeline to steps. Engines see only the steps.

mod clock;
mod playback;
mod sampling;
mod spec;
mod steps;

pub use clock::{Clock, SAME_INSTANT, shared_instants, stored_time_error};
use glam::DAffine3;
pub use playback::ClipTime;
use playback::{Looping, Playback};
use sampling::Sampling;
pub use spec::{NO_CLIP, ScheduleSpec};
pub use steps::Step;

use crate::rig::{Local, Part, Rig, Track};

/// A schedule bound to a rig, with every default worked out.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub clock: Clock,
    duration: f64,
    sampling: Sampling,
    playback: Option<Playback>,
    /// The bone whose travel adds up across loops.
    pub root_motion: Option<usize>,
    root: Option<DAffine3>,
    root_drives: Vec<Track<Part>>,
    drives: Vec<Track>,
}

impl Timeline {
    pub fn sample_count(&self) -> u64 {
        self.sampling.count(self.clock, self.duration)
    }

    /// Where the whole rig is at `time`: driven, and then placed by `root`.
    pub fn root_at(&self, time: f64) -> Option<DAffine3> {
        if self.root_drives.is_empty() {
            return self.root;
        }
        let mut driven = Local::IDENTITY;
        self.root_drives.iter().for_each(|track| track.target.set(&mut driven, track.value(time)));
        Some(self.root.map_or(driven.matrix(), |root| root * driven.matrix()))
    }

    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// The same, but that a frame on a loop's seam shows the clip's end.
    pub fn unwrapped(&self) -> Self {
        Self { playback: self.playback.map(|playback| Playback { unwrapped: true, ..playback }), ..self.clone() }
    }

    /// The clip played once and sampled at its own rate, from its start to its exact end.
    /// `None` if no clip plays.
    pub fn one_cycle(&self, rig: &Rig) -> Option<Self> {
        let playback = Playback { looping: Looping::Times(1), ..self.playback? };
        let frames =
            rig.clips[playback.clip].rate.map_or(self.clock.frames_in(playback.length), |rate| rate * playback.length);
        let samples = if playback.length > 0.0 { (frames.round() as u64).max(1).saturating_add(1) } else { 1 };
        Some(Self {
            duration: playback.duration(),
            sampling: Sampling::Grid(samples),
            playback: Some(playback),
            root_drives: Vec::new(),
            ..self.clone()
        })
    }
}
