//! The `schedule` key of a case, and binding it to a rig.

use serde::Deserialize;

use super::clock::{FrameStep, stored_time_error};
use super::sampling::WrittenSampling;
use super::{Clock, Looping, Playback, Sampling, Timeline};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Hertz, Ratio, Seconds, Time};
use crate::base::text::{counted, listed};
use crate::base::yaml::{Node, Origin, Placed, keys_of};
use crate::rig::{Placement, Rig, Track, Tracks};

/// Plays the rest pose, unless the rig has a clip of this name.
pub const NO_CLIP: &str = "none";

/// In `drive`, the name of the whole rig.
const WHOLE_RIG: &str = "root";

const DEFAULT_FPS: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct ScheduleSpec {
    keys: Keys,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Keys {
    clip: Option<Placed<String>>,
    speed: Option<Ratio>,
    r#loop: Option<Looping>,
    fps: Option<Placed<Hertz>>,
    dt: Option<Placed<Seconds>>,
    first_frame: i32,
    duration: Option<Placed<Time>>,
    steps: Option<Placed<u64>>,
    sample: WrittenSampling,
    root: Option<Placement>,
    root_motion: Option<Placed<String>>,
    drive: Tracks,
}

impl ScheduleSpec {
    /// Pairs of keys that say one thing in two ways.
    pub const ALTERNATIVES: [[&str; 2]; 2] = [["fps", "dt"], ["duration", "steps"]];

    pub fn keys() -> &'static [&'static str] {
        keys_of::<Keys>()
    }

    pub fn read(node: &Node) -> Result<Self, Mistake> {
        let keys: Keys = node.parse()?;
        for [first, second] in Self::ALTERNATIVES {
            if let (Some(_), Some((key, _))) = (node.entry(first), node.entry(second)) {
                return Err(key.mistake(format!("give `{first}` or `{second}`, not both")));
            }
        }
        if let Some(fps) = keys.fps.as_ref().filter(|fps| fps.0 <= 0.0) {
            return Err(fps.mistake("`fps` must be above zero"));
        }
        if let Some(dt) = keys.dt.as_ref().filter(|dt| dt.0 <= 0.0) {
            return Err(dt.mistake("`dt` must be above zero"));
        }
        let negative = |time: &&Placed<Time>| matches!(time.value, Time::Seconds(n) | Time::Frames(n) if n < 0.0);
        if let Some(duration) = keys.duration.as_ref().filter(negative) {
            return Err(duration.mistake("`duration` cannot be negative"));
        }
        Ok(Self { keys, origin: node.origin.clone() })
    }

    /// A variant takes from its `original` what the schedule leaves to the rig, so that the two
    /// sample the same instants even if their files differ in rate or length.
    pub fn bind(&self, rig: &Rig, original: Option<&Timeline>) -> Result<Timeline, Mistake> {
        let keys = &self.keys;
        let playback = self.clip(rig)?.map(|clip| Playback {
            clip,
            length: rig.clips[clip].length,
            speed: keys.speed.map_or(1.0, f64::from),
            looping: keys.r#loop.unwrap_or(Looping::Times(1)),
            unwrapped: false,
        });
        let step = match (&keys.fps, &keys.dt) {
            (Some(fps), _) => FrameStep::Fps(fps.0),
            (_, Some(dt)) => FrameStep::Dt(dt.0),
            _ => original.map_or_else(
                || FrameStep::Fps(playback.and_then(|playback| rig.clips[playback.clip].rate).unwrap_or(DEFAULT_FPS)),
                |original| original.clock.step,
            ),
        };
        let clock = Clock { step, first_frame: keys.first_frame };
        let root_motion =
            keys.root_motion.as_ref().map(|bone| rig.bone_named(bone).map_err(|unknown| unknown.at(&bone.origin)));
        let mut timeline = Timeline {
            clock,
            duration: 0.0,
            sampling: keys.sample.bind(clock)?,
            playback,
            root_motion: root_motion.transpose()?,
            root: keys.root.map(|root| root.local().matrix()),
            root_drives: Vec::new(),
            drives: Vec::new(),
        };
        let frame_time = |frame| Some(clock.time_of(frame));
        for track in keys.drive.iter() {
            match track.part_of(WHOLE_RIG) {
                Some(part) => timeline.root_drives.push(track.bind(part, frame_time)?),
                None => timeline.drives.push(track.bind(track.target_in(rig)?, frame_time)?),
            }
        }
        timeline.duration = self.duration(&timeline, original)?;
        Ok(timeline)
    }

    fn clip(&self, rig: &Rig) -> Result<Option<usize>, Mistake> {
        let names = || rig.clips.iter().map(|clip| clip.name.as_str());
        let Some(wanted) = &self.keys.clip else {
            if rig.clips.len() <= 1 {
                return Ok(rig.clips.first().map(|_| 0));
            }
            return Err(Mistake::new(format!(
                "the rig has {}, so the schedule must choose",
                counted(rig.clips.len(), "clip")
            ))
            .at(&self.origin)
            .help(format!("set `schedule.clip` to one of {}, or to `{NO_CLIP}`", listed(names()))));
        };
        match names().position(|name| name == wanted.value) {
            None if wanted.value == "all" => Err(wanted
                .mistake("a run plays one clip")
                .help("for a run of each, write `matrix: {clip: all}` and `schedule: {clip: $clip}`")),
            None if wanted.value != NO_CLIP => Err(Mistake::unknown("clip", wanted, names()).at(&wanted.origin)),
            found => Ok(found),
        }
    }

    fn duration(&self, timeline: &Timeline, original: Option<&Timeline>) -> Result<f64, Mistake> {
        let last_sample = if let Sampling::At(times) = &timeline.sampling { times.last().copied() } else { None };
        let (seconds, origin) = match (&self.keys.duration, &self.keys.steps) {
            (Some(duration), _) => (timeline.clock.seconds(duration.value), &duration.origin),
            (_, Some(steps)) => (timeline.clock.time_of(steps.value as f64), &steps.origin),
            _ => {
                let drives = timeline.drives.iter().map(Track::end).chain(timeline.root_drives.iter().map(Track::end));
                let clip = timeline.playback.map(|playback| playback.duration()).filter(|&seconds| seconds > 0.0);
                let spread = matches!(timeline.sampling, Sampling::Grid(_) | Sampling::Irregular(_));
                let inherited = original.filter(|_| spread).map(|original| original.duration);
                return Ok(last_sample.or(inherited).or(clip).unwrap_or_else(|| drives.fold(0.0, f64::max)));
            }
        };
        match last_sample {
            Some(last) if last > seconds + stored_time_error(seconds) => {
                Err(Mistake::new(format!("the run ends before its last sample, at {last} s")).at(origin))
            }
            _ => Ok(seconds),
        }
    }
}
