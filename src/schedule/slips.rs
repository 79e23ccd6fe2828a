//! Schedules that would run, and leave the motion or an event unjudged. Most are a slip of units.

use std::ops::RangeInclusive;

use super::clock::FrameStep;
use super::{Action, Pace, SAME_INSTANT, Sampling, Timeline, stored_time_error};
use crate::base::mistake::Mistake;
use crate::base::quantity::written_in;
use crate::base::text::{counted, rounded};
use crate::base::yaml::Node;

/// In seconds. A shorter clip is a pose, and its first frame shows it.
const SHORTEST_MOTION: f64 = 0.1;

/// A bare number that makes a frame last so many seconds was meant as milliseconds, or as a rate.
const SLIPPED_FRAME: RangeInclusive<f64> = 4.0..=240.0;

/// A bare number that makes a hitch last so many seconds, or more, was meant as milliseconds.
const SLIPPED_HITCH: f64 = 30.0;

/// A recording may drop frames, but must have this share of those that the schedule names.
const LEAST_FRAMES: f64 = 0.5;

/// How many usual steps a recording may fall short by: it may lack its first sample or its last.
const MISSING_STEPS: f64 = 1.5;

/// `written` is the schedule that `timeline` was made from.
pub fn check_frames(timeline: &Timeline, written: &Node) -> Result<(), Mistake> {
    let clip_length = timeline.playbacks.iter().map(|playback| playback.length).fold(0.0, f64::max);
    check_hitches(written)?;
    if !matches!(timeline.sampling, Sampling::Every) {
        return check_samples(timeline, written, clip_length);
    }
    let is_motion = timeline.duration.max(clip_length) >= SHORTEST_MOTION || written.get("duration").is_some();
    let is_one_sample =
        timeline.duration > 0.0 && is_motion && timeline.steps().filter(|step| step.sample).nth(1).is_none();
    // A run that is given the time for many such frames means them.
    let is_meant = timeline.clock.frames_in(timeline.duration) >= 2.0
        && matches!(timeline.pace, Pace::Steady)
        && written.get("duration").is_some_and(|duration| written_in(duration, "f").is_none());
    if let Some((node, help)) = likely_slip(timeline, written).filter(|_| !is_meant) {
        return Err(node.mistake("each frame lasts seconds, which leaves most of the motion unjudged").help(help));
    }
    if is_one_sample {
        let seconds = rounded(timeline.duration);
        return Err(written
            .mistake(format!(
                "the run lasts {seconds} s, which is less than one frame, so only its start would be judged"
            ))
            .help("check the units of `fps`, `dt`, `pace`, `speed` and `duration`; for one pose, write `steps: 0`"));
    }
    Ok(())
}

fn check_hitches(written: &Node) -> Result<(), Mistake> {
    for hitch in written.get("events").iter().flat_map(|events| events.items()).filter_map(|event| event.get("hitch")) {
        if let Some(number) = written_in(hitch, "").filter(|&seconds| seconds >= SLIPPED_HITCH) {
            return Err(hitch
                .mistake("this hitch lasts long enough to hide the rest of the motion")
                .help(in_seconds(number)));
        }
    }
    Ok(())
}

/// Whole bare numbers that all lie past the clip's end were meant as frames.
fn check_samples(timeline: &Timeline, written: &Node, clip_length: f64) -> Result<(), Mistake> {
    let Some(samples @ [first, _, ..]) = written.get("sample").and_then(Node::as_list) else { return Ok(()) };
    let end = timeline.causes().map_or(f64::INFINITY, |(_, end)| end);
    let is_frame = |sample: &Node| written_in(sample, "").is_some_and(|time| time.fract() == 0.0 && time > end);
    if clip_length < SHORTEST_MOTION || !samples.iter().all(is_frame) {
        return Ok(());
    }
    let help = format!("a bare number is seconds; write `{0}f` for a frame, or `{0}s` if that is meant", first.text()?);
    Err(first.mistake("every sample lies past the end of the motion").help(help))
}

fn in_seconds(number: f64) -> String {
    format!("a bare number is seconds; write `{number}ms`, or `{number}s` if that is meant")
}

/// A bare number that makes a frame unbelievably long, and what was likely meant.
fn likely_slip<'a>(timeline: &Timeline, written: &'a Node) -> Option<(&'a Node, String)> {
    let as_milliseconds = |node: &'a Node| {
        let number = written_in(node, "").filter(|seconds| SLIPPED_FRAME.contains(seconds))?;
        Some((node, in_seconds(number)))
    };
    match (&timeline.pace, timeline.clock.step) {
        // One long frame among short ones is a hitch.
        (Pace::Listed(lengths), _)
            if lengths.iter().any(|&seconds| 0.0 < seconds && seconds < *SLIPPED_FRAME.start()) =>
        {
            None
        }
        (Pace::Listed(_), _) => written.get("pace")?.items().iter().find_map(as_milliseconds),
        (_, FrameStep::Dt(_)) => as_milliseconds(written.get("dt")?),
        (_, FrameStep::Fps(_)) => {
            let node = written.get("fps")?;
            let frame =
                written_in(node, "").map(f64::recip).filter(|seconds| SLIPPED_FRAME.contains(seconds)).map(rounded)?;
            Some((
                node,
                format!("`fps` is frames in a second; write `fps: {frame}`, or `dt: {frame}s` if that is meant"),
            ))
        }
    }
}

/// A run with no `duration` lasts until its last event, whose effect may then never be seen.
pub fn check_last_event(timeline: &Timeline, written: &Node) -> Result<(), Mistake> {
    let is_open = ["duration", "steps", "sample"].iter().all(|key| written.get(key).is_none());
    let last_frame = timeline.clock.time_of(timeline.clock.last_frame_within(timeline.duration) as f64);
    let is_unseen = |event: &&super::Event| match event.action {
        Action::Impulse(_) => event.at > last_frame - SAME_INSTANT,
        Action::Teleport(_) | Action::Reset => event.at > last_frame + SAME_INSTANT,
        Action::Hold(_) | Action::Hitch(_) => false,
    };
    match timeline.events.iter().find(is_unseen).filter(|_| is_open && matches!(timeline.pace, Pace::Steady)) {
        Some(event) => Err(written
            .get("events")
            .unwrap_or(written)
            .mistake(format!(
                "the run ends with the event at {} s, so nothing that it does is judged",
                rounded(event.at)
            ))
            .help("give a longer `duration`; a bare number is seconds, and `12f` is frame 12")),
        None => Ok(()),
    }
}

/// Whether a recording at these times shows what `planned`, the schedule as it would be played, asks for. With no
/// length of its own, a schedule asks only for more than one pose of a motion.
pub fn check_recording(times: &[f64], usual_step: f64, planned: &Timeline, written: &Node) -> Result<(), Mistake> {
    let (first, last) = (times[0], times[times.len() - 1]);
    let length = ["duration", "steps"].iter().find_map(|key| written.get(key));
    let (wanted, place) = match (&planned.sampling, length) {
        (Sampling::At(listed), _) => (listed[listed.len() - 1] - listed[0], written.get("sample")),
        (Sampling::Every | Sampling::Grid(_), Some(_)) => (planned.duration, length),
        _ if times.len() == 1 && planned.duration >= SHORTEST_MOTION => (planned.duration, None),
        _ => return Ok(()),
    };
    let slack = if times.len() > 1 { MISSING_STEPS * usual_step } else { SAME_INSTANT };
    let has_rate =
        matches!(planned.sampling, Sampling::Every) && ["fps", "dt"].iter().any(|key| written.get(key).is_some());
    let frames = planned.clock.frames_in(wanted);
    let why = if last - first + slack + stored_time_error(wanted) < wanted {
        let [first, last, wanted] = [first, last, wanted].map(rounded);
        format!("it goes from {first} s to {last} s, and should last {wanted} s")
    } else if has_rate && (times.len() as f64) < LEAST_FRAMES * frames {
        format!("it has {}, and should have {} frames", counted(times.len(), "sample"), rounded(frames))
    } else {
        return Ok(());
    };
    Err(place.unwrap_or(written).mistake(format!("the recording is cut short: {why}")))
}
