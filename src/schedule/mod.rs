//! A schedule compiles to a timeline, and a timeline to steps. Engines see those two, and never YAML.

mod clock;
mod event;
mod frames;
mod pace;
mod playback;
mod sampling;
mod slips;
mod spec;
mod steps;

pub use clock::{Clock, SAME_INSTANT, shared_instants, stored_time_error};
use event::{Action, Event};
pub use event::{Impulse, Push};
use glam::{DAffine3, DVec3};
use pace::Pace;
use playback::{Looping, Playback};
use sampling::Sampling;
pub use spec::{NO_CLIP, ScheduleSpec};
pub use steps::Step;

use crate::rig::{Component, Local, Rig, Track};

/// A schedule bound to a rig, with every default worked out.
///
/// It has two clocks. Events are in the run's time; clips and drives are in *motion time*, which
/// stands still during holds.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub clock: Clock,
    duration: f64,
    /// Ends the run after so many frames, however long those are.
    frame_limit: Option<u64>,
    pace: Pace,
    /// Steps in each frame. If the case gives none there is one, which an engine may divide.
    pub substeps: Option<u32>,
    pub physics: bool,
    sampling: Sampling,
    /// Whether the trace is to hold every step, and each of the engine's own divisions of one.
    pub records_every_step: bool,
    /// In the order that they start.
    playbacks: Vec<Playback>,
    /// The bone whose travel adds up across loops.
    pub root_motion: Option<usize>,
    /// The schedule's `root`, which places scenery as well as the rig.
    pub stage: Option<DAffine3>,
    root_drives: Vec<Track<Component>>,
    drives: Vec<Track>,
    /// In time order.
    events: Vec<Event>,
}

impl Timeline {
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// No shorter than the run, in which a hitch is played out even past the end.
    pub fn longest_duration(&self) -> f64 {
        self.disturbances().iter().fold(self.duration, |total, (from, to)| total + (to - from))
    }

    pub fn clips_played_backwards(&self) -> impl Iterator<Item = usize> {
        let backwards =
            self.playbacks.iter().filter(|playback| playback.speed < 0.0 || playback.looping == Looping::PingPong);
        backwards.map(|playback| playback.clip)
    }

    /// Each hold's start and length. They never overlap.
    fn holds(&self) -> impl Iterator<Item = (f64, f64)> {
        self.events
            .iter()
            .filter_map(|event| if let Action::Hold(seconds) = event.action { Some((event.at, seconds)) } else { None })
    }

    fn motion_time(&self, time: f64) -> f64 {
        let mut held = 0.0;
        for (at, seconds) in self.holds().take_while(|&(at, _)| at < time) {
            // Worked out from the hold's start, so that every frame in it has the same bits.
            if time <= at + seconds {
                return at - held;
            }
            held += seconds;
        }
        time - held
    }

    /// When a motion time is reached; or, if `leaving`, when it is left behind.
    fn run_time(&self, motion_time: f64, leaving: bool) -> f64 {
        let margin = if leaving { SAME_INSTANT } else { -SAME_INSTANT };
        self.holds().fold(motion_time, |time, (at, seconds)| if at < time + margin { time + seconds } else { time })
    }

    fn teleported(&self, time: f64) -> Option<DVec3> {
        let past = self.events.iter().take_while(|event| event.at <= time + SAME_INSTANT);
        past.filter_map(Event::teleport).reduce(|sum, jump| sum + jump)
    }

    /// How far teleports have moved the rig by `time`, in world space.
    pub fn jumped(&self, time: f64) -> DVec3 {
        self.teleported(time).map_or(DVec3::ZERO, |jump| self.in_world(jump))
    }

    fn in_world(&self, jump: DVec3) -> DVec3 {
        self.stage.map_or(jump, |stage| stage.transform_vector3(jump))
    }

    /// Where the whole rig is at `time`: driven, teleported, and then placed by `root`.
    pub fn root_at(&self, time: f64) -> Option<DAffine3> {
        let jumped = self.teleported(time);
        if self.root_drives.is_empty() && jumped.is_none() {
            return self.stage;
        }
        let mut driven = Local::IDENTITY;
        for track in &self.root_drives {
            track.target.set(&mut driven, track.value(self.motion_time(time)));
        }
        driven.at += jumped.unwrap_or(DVec3::ZERO);
        Some(self.stage.map_or(driven.matrix(), |stage| stage * driven.matrix()))
    }

    /// From when the first thing that could move the rig starts, to when the last one ends.
    /// Teleports, hitches and resets are no cause for motion.
    pub fn causes(&self) -> Option<(f64, f64)> {
        let drives =
            self.drives.iter().map(Track::activity).chain(self.root_drives.iter().map(Track::activity)).flatten();
        let next_starts = self.playbacks.iter().skip(1).map(|next| next.start + next.mix).chain([f64::INFINITY]);
        let clips = self
            .playbacks
            .iter()
            .zip(next_starts)
            .filter_map(|(playback, cut)| playback.activity().map(|(from, to)| (from, to.min(cut))));
        let keyed = drives.chain(clips).map(|(from, to)| (self.run_time(from, true), self.run_time(to, false)));
        let pushes = self
            .events
            .iter()
            .filter(|event| matches!(event.action, Action::Impulse(_)))
            .map(|event| (event.at, event.at));
        keyed.chain(pushes).reduce(|all, (from, to)| (all.0.min(from), all.1.max(to)))
    }

    /// The start and end of each hitch, teleport, impulse and reset.
    pub fn disturbances(&self) -> Vec<(f64, f64)> {
        let span = |event: &Event| {
            (event.at, event.at + if let Action::Hitch(seconds) = event.action { seconds } else { 0.0 })
        };
        self.events.iter().filter(|event| event.disturbs()).map(span).collect()
    }

    /// Whether the rig jumps, by a teleport or a reset, after `from` and no later than `to`.
    pub fn jumps_between(&self, from: f64, to: f64) -> bool {
        self.events_between(from, to).any(|event| matches!(event.action, Action::Teleport(_) | Action::Reset))
    }

    fn events_between(&self, from: f64, to: f64) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| event.at > from + SAME_INSTANT && event.at <= to + SAME_INSTANT)
    }

    pub fn undisturbed(&self) -> Self {
        Self { events: self.events.iter().filter(|event| !event.disturbs()).cloned().collect(), ..self.clone() }
    }

    /// The same, but that a frame on a loop's seam shows the clip's end.
    pub fn unwrapped(&self) -> Self {
        Self {
            playbacks: self.playbacks.iter().map(|&playback| Playback { unwrapped: true, ..playback }).collect(),
            ..self.clone()
        }
    }

    /// `substeps` is the fewest to take, for an engine whose results they cannot change.
    pub fn recording_every_step(&self, substeps: Option<u32>) -> Self {
        Self { records_every_step: true, substeps: substeps.max(self.substeps), ..self.clone() }
    }

    /// The first clip played once and sampled at its own rate, from its start to its exact end.
    /// `None` if the run starts with no clip.
    pub fn one_cycle(&self, rig: &Rig) -> Option<Self> {
        let playback =
            Playback { looping: Looping::Times(1), ..*self.playbacks.first().filter(|first| first.start == 0.0)? };
        let frames =
            rig.clips[playback.clip].rate.map_or(self.clock.frames_in(playback.length), |rate| rate * playback.length);
        let samples = if playback.length > 0.0 { (frames.round() as u64).max(1).saturating_add(1) } else { 1 };
        Some(Self {
            duration: playback.duration(),
            frame_limit: None,
            // A seam is the clip's. What hangs off the rig starts at rest and would not end so.
            physics: false,
            sampling: Sampling::Grid(samples),
            playbacks: vec![playback],
            root_drives: Vec::new(),
            events: Vec::new(),
            ..self.clone()
        })
    }
}
