//! The `schedule` key of a case, and binding it to a rig.

use schemars::JsonSchema;
use serde::Deserialize;

use super::clock::{FrameStep, stored_time_error};
use super::event::WrittenEvent;
use super::sampling::WrittenSampling;
use super::{Action, Clock, Looping, Pace, Playback, SAME_INSTANT, Sampling, Timeline, slips};
use crate::author::{Placement, Tracks};
use crate::base::maths::median;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Hertz, Positive, Ratio, Seconds, Time};
use crate::base::schema::written_as;
use crate::base::text::{counted, listed, rounded};
use crate::base::window::{Marks, Window};
use crate::base::yaml::{Node, OneOrMany, Origin, Placed, keys_of};
use crate::rig::{Rig, Track};

/// Plays the rest pose, unless the rig has a clip of this name.
pub const NO_CLIP: &str = "none";

/// In `drive`, the name of the whole rig.
const WHOLE_RIG: &str = "root";

const DEFAULT_FPS: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct ScheduleSpec {
    keys: Keys,
    events: Vec<WrittenEvent>,
    written: Node,
    pub origin: Origin,
    /// Whether it must choose, if the rig has several clips.
    pub needs_clip: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Keys {
    /// The clip to play, or `none` for the rest pose. By default it is the rig's only clip.
    clip: Option<Placed<String>>,
    /// Scales the clip, not the clock; a negative speed plays from the end. The default is 1.
    speed: Option<Ratio>,
    /// `true`; a count, after which the end is held; or `pingpong`. By default the clip plays once.
    r#loop: Option<Looping>,
    /// The frames in a second. By default it is the clip's own rate, or else 60.
    fps: Option<Positive<Hertz>>,
    /// The length of a frame, in place of `fps`.
    dt: Option<Positive<Seconds>>,
    /// The number that messages give frame 0. The default is 0.
    first_frame: i32,
    /// How long the run is. By default it lasts until its clips, drives and events are over.
    duration: Option<Placed<Time>>,
    /// How many frames the run has, in place of `duration`.
    steps: Option<Placed<u64>>,
    /// The solver's steps in each frame. The default is 1, but the `dynamics` engine chooses its own.
    substeps: Option<Positive<u32>>,
    /// `steady`, which is the default; a `jitter`; or a list of frame lengths, which is repeated.
    pace: Pace,
    /// Which instants the trace records. The default is `every` frame.
    sample: WrittenSampling,
    /// `step`, which is the default, or `none` to leave every part and spring as keyed.
    physics: Physics,
    /// The position, turn and scale of the whole rig.
    root: Option<Placement>,
    /// The bone whose travel adds up across loops.
    root_motion: Option<Placed<String>>,
    /// Tracks, or expressions in `t`, that are laid over the clip. `root` means the whole rig.
    drive: Tracks,
    /// Things that happen at one moment, each with `at` and one action.
    #[schemars(with = "Option<OneOrMany<WrittenEvent>>")]
    events: Option<OneOrMany<Node>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Physics {
    #[default]
    Step,
    None,
}

written_as!(ScheduleSpec: Keys);

impl ScheduleSpec {
    /// Pairs of keys that say one thing in two ways.
    pub const ALTERNATIVES: [[&str; 2]; 2] = [["fps", "dt"], ["duration", "steps"]];

    pub fn keys() -> &'static [&'static str] {
        keys_of::<Keys>()
    }

    pub fn read(node: &Node, marks: &Marks) -> Result<Self, Mistake> {
        let keys: Keys = node.parse()?;
        for [first, second] in Self::ALTERNATIVES {
            if let (Some(_), Some((key, _))) = (node.entry(first), node.entry(second)) {
                return Err(key.mistake(format!("give `{first}` or `{second}`, not both")));
            }
        }
        if let Some(duration) = keys.duration.as_ref().filter(|duration| duration.is_before(Time::default())) {
            return Err(duration.mistake("`duration` cannot be negative"));
        }
        let events = keys.events.iter().flat_map(|events| &events.0).map(|event| WrittenEvent::read(event, marks));
        Ok(Self {
            events: events.collect::<Result<_, _>>()?,
            keys,
            written: node.clone(),
            origin: node.origin.clone(),
            needs_clip: true,
        })
    }

    pub fn holds(&self) -> Vec<Window> {
        self.events.iter().filter_map(WrittenEvent::hold).collect()
    }

    /// A variant takes from its `original` what the schedule leaves to the rig, so that the two
    /// sample the same instants even if their files differ in rate or length.
    pub fn bind(&self, rig: &Rig, original: Option<&Timeline>) -> Result<Timeline, Mistake> {
        let timeline = self.timeline(rig, original)?;
        if self.needs_clip {
            slips::check_frames(&timeline, &self.written)?;
            slips::check_last_event(&timeline, &self.written)?;
        }
        Ok(timeline)
    }

    fn timeline(&self, rig: &Rig, original: Option<&Timeline>) -> Result<Timeline, Mistake> {
        let keys = &self.keys;
        let clip = self.first_clip(rig)?;
        let step = match (keys.fps, keys.dt, original) {
            (Some(fps), ..) => FrameStep::Fps(fps.into()),
            (_, Some(dt), _) => FrameStep::Dt(dt.into()),
            (.., Some(original)) => original.clock.step,
            _ => FrameStep::Fps(clip.and_then(|clip| rig.clips[clip].rate).unwrap_or(DEFAULT_FPS)),
        };
        let clock = Clock { step, first_frame: keys.first_frame };
        let mut timeline = Timeline {
            clock,
            duration: 0.0,
            frame_limit: keys.steps.as_ref().map(|steps| steps.value).filter(|_| !matches!(keys.pace, Pace::Steady)),
            pace: keys.pace.clone(),
            substeps: keys.substeps.map(|substeps| substeps.0),
            physics: keys.physics == Physics::Step,
            sampling: keys.sample.bind(clock)?,
            records_every_step: false,
            playbacks: Vec::new(),
            root_motion: keys.root_motion.as_ref().map(|bone| rig.bone_at(bone)).transpose()?,
            stage: keys.root.map(|root| root.local().matrix()),
            root_drives: Vec::new(),
            drives: Vec::new(),
            events: Vec::new(),
        };
        let frame_time = |frame| Some(clock.time_of(frame));
        for track in keys.drive.iter() {
            match track.component_of(WHOLE_RIG) {
                Some(component) => timeline.root_drives.push(track.bind(component, frame_time)?),
                None => timeline.drives.push(track.bind(track.target_in(rig)?, frame_time)?),
            }
        }
        let mut events: Vec<_> = self.events.iter().map(|event| (clock.seconds(event.at), event)).collect();
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.bind_events(&mut timeline, rig, clip, &events)?;
        timeline.duration = self.duration(&timeline, original)?;
        match events.last().filter(|(at, _)| *at > timeline.duration + stored_time_error(*at)) {
            Some((_, late)) => {
                Err(Mistake::new(format!("the run ends at {} s, before this event", rounded(timeline.duration)))
                    .at(&late.origin))
            }
            None => Ok(timeline),
        }
    }

    /// For a recording, which is not played: only the clock, `root`, `root_motion` and events but `play` apply.
    /// It must be as long as the schedule says.
    pub fn describe(&self, rig: &Rig, times: &[f64]) -> Result<Timeline, Mistake> {
        let Keys { fps, dt, first_frame, root, root_motion, .. } = self.keys.clone();
        let usual_step =
            median(times.windows(2).map(|pair| pair[1] - pair[0]).collect()).map(|seconds| Positive(Seconds(seconds)));
        let end = Time { seconds: times[times.len() - 1].max(0.0), frames: 0.0 };
        let clip = Some(Placed { value: NO_CLIP.to_owned(), origin: self.origin.clone() });
        let duration = Some(Placed { value: end, origin: self.origin.clone() });
        let keys =
            Keys { clip, fps, dt: dt.or(usual_step), first_frame, duration, root, root_motion, ..Keys::default() };
        let events = self.events.iter().filter(|event| event.keys.play.is_none()).cloned().collect();
        let timeline = Self { keys, events, ..self.clone() }.timeline(rig, None)?;
        // A recording may lack the clip or the bones that the schedule names, and is then held only to its length.
        let Keys { duration, steps, sample, .. } = self.keys.clone();
        let keys = Keys { fps, dt: dt.or(usual_step), duration, steps, sample, ..Keys::default() };
        let of_clip = Keys { clip: self.keys.clip.clone(), speed: self.keys.speed, ..keys.clone() };
        let plan =
            |keys: Keys| Self { keys, events: Vec::new(), needs_clip: false, ..self.clone() }.timeline(rig, None);
        let planned = plan(of_clip).or_else(|_| plan(keys))?;
        slips::check_recording(times, usual_step.map_or(0.0, f64::from), &planned, &self.written)?;
        Ok(timeline)
    }

    fn bind_events(
        &self,
        timeline: &mut Timeline,
        rig: &Rig,
        clip: Option<usize>,
        events: &[(f64, &WrittenEvent)],
    ) -> Result<(), Mistake> {
        let play = |timeline: &mut Timeline, playback: Playback| {
            let carried =
                timeline.root_motion.map(|bone| playback.with_root_motion(rig, bone, timeline.playbacks.last()));
            timeline.playbacks.push(carried.unwrap_or(playback));
        };
        if let Some(clip) = clip {
            play(timeline, Playback::new(rig, clip, self.keys.speed.map(f64::from), self.keys.r#loop));
        }
        for &(at, event) in events {
            if event.hold().is_some() && timeline.holds().any(|(start, seconds)| at < start + seconds - SAME_INSTANT) {
                return Err(Mistake::new("this hold starts during another").at(&event.origin));
            }
            timeline.events.extend(event.bind(rig, timeline.clock)?);
            if let Some(name) = &event.keys.play {
                let mut playback =
                    Playback::new(rig, clip_named(rig, name)?, event.keys.speed.map(f64::from), event.keys.r#loop);
                playback.start = timeline.motion_time(at);
                playback.mix = event.keys.mix.map_or(0.0, |mix| timeline.clock.seconds(mix));
                play(timeline, playback);
            }
        }
        Ok(())
    }

    fn first_clip(&self, rig: &Rig) -> Result<Option<usize>, Mistake> {
        match &self.keys.clip {
            Some(wanted) if wanted.value == NO_CLIP => Ok(clip_named(rig, wanted).ok()),
            Some(wanted) => clip_named(rig, wanted).map(Some),
            None if rig.clips.len() <= 1 => Ok(rig.clips.first().map(|_| 0)),
            None if !self.needs_clip => Ok(None),
            None => {
                let names = listed(rig.clips.iter().map(|clip| clip.name.as_str()));
                Err(Mistake::new(format!(
                    "the rig has {}, so the schedule must choose",
                    counted(rig.clips.len(), "clip")
                ))
                .at(&self.origin)
                .help(format!("set `schedule.clip` to one of {names}, or to `{NO_CLIP}`")))
            }
        }
    }

    fn duration(&self, timeline: &Timeline, original: Option<&Timeline>) -> Result<f64, Mistake> {
        let last_sample = if let Sampling::At(times) = &timeline.sampling { times.last().copied() } else { None };
        let (seconds, origin) = match (&self.keys.duration, &self.keys.steps) {
            (Some(duration), _) => (timeline.clock.seconds(duration.value), &duration.origin),
            (_, Some(steps)) => (timeline.pace.most_seconds(timeline.clock, steps.value), &steps.origin),
            _ => {
                let spread = matches!(timeline.sampling, Sampling::Grid(_) | Sampling::Irregular(_));
                let inherited = original.filter(|_| spread).map(|original| original.duration);
                let seconds = last_sample.or(inherited).unwrap_or_else(|| natural_duration(timeline));
                let endless =
                    timeline.drives.iter().any(Track::is_endless) || timeline.root_drives.iter().any(Track::is_endless);
                let unbounded =
                    || Mistake::new("a drive in `t` has no end, so the schedule needs a `duration`").at(&self.origin);
                return if endless && seconds == 0.0 { Err(unbounded()) } else { Ok(seconds) };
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

fn clip_named(rig: &Rig, wanted: &Placed<String>) -> Result<usize, Mistake> {
    let names = || rig.clips.iter().map(|clip| clip.name.as_str());
    let index = names().position(|name| name == wanted.value).ok_or_else(|| match wanted.as_str() {
        "all" => wanted
            .mistake("a run plays one clip")
            .help("for a run of each, write `matrix: {clip: all}` and `schedule: {clip: $clip}`"),
        _ => Mistake::unknown("clip", wanted, names()).at(&wanted.origin),
    })?;
    if rig.clips[index].is_elsewhere {
        let cause = format!("the clip `{}` moves only nodes outside the file's default scene", wanted.value);
        return Err(wanted.mistake(cause).help("export that scene to a file of its own"));
    }
    Ok(index)
}

/// Until the last clip ends, or with no clip the drives, or else the listed frames; and at least
/// until every hold and hitch is over.
fn natural_duration(timeline: &Timeline) -> f64 {
    let clip = timeline.playbacks.last().map(|last| last.start + last.duration().max(last.mix));
    let drives =
        timeline.drives.iter().map(Track::end).chain(timeline.root_drives.iter().map(Track::end)).reduce(f64::max);
    let listed = if let Pace::Listed(lengths) = &timeline.pace { lengths.iter().sum() } else { 0.0 };
    let keyed = [clip, drives].into_iter().flatten().find(|&seconds| seconds > 0.0);
    let event_ends = timeline.events.iter().map(|event| match event.action {
        Action::Hold(seconds) | Action::Hitch(seconds) => event.at + seconds,
        _ => event.at,
    });
    event_ends.fold(keyed.map_or(listed, |seconds| timeline.run_time(seconds, false)), f64::max)
}
