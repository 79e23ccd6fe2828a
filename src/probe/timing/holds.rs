//! The `holds` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::phases::{Activity, Phase};
use super::signal::{Of, Watched};
use crate::base::quantity::{Amount, Dimension, MetresPerSecond, Positive};
use crate::base::selector::Selector;
use crate::probe::viewpoint::Space;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Refusal, SpanKind,
    Violations,
};

/// In seconds: what an audience needs to read a pose, six frames of film.
pub const READABLE: f64 = 0.25;

/// In seconds. A pause of two film frames or less is the end of one ease meeting the start of the next.
const TURNAROUND: f64 = 0.1;

/// Measures the length of the shortest hold.
///
/// The default limit is at least 0.25 s. It judges each hold between two moves, but for a pause of 0.1 s or less. With
/// `during` it judges the longest hold in each window, which is 0 if there is none.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Holds {
    /// The bones to watch, each at its origin and at its tip or 3 cm out. By default they are all that are seen.
    bones: Option<Selector>,
    /// Morph weights to watch, in place of bones.
    channels: Option<Selector>,
    /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
    space: Space,
    /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion` bone, or
    /// else the highest bone above that is keyed to travel.
    root: Option<Selector>,
    /// The speed at or below which a pose holds, for a moving hold. By default it follows from how far and how fast the
    /// pose moves.
    still: Option<Positive<MetresPerSecond>>,
}

impl Documented for Holds {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { drive: { hand.at.x: { 0s: 0, 0.2s: 40cm, 0.7s: 40cm, 0.9s: 1m } } }",
        "expect: [holds]",
    ];
    const FAULT: [&str; 2] = ["0.7s", "0.35s"];
}

impl Probe for Holds {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(READABLE))),
            principle: Some(
                "timing: a pose needs about a quarter of a second to be read, and goes dead if held far longer",
            ),
            fix: Some("copy the pose to where the hold should end, and take the time from the moves beside it"),
            ..Descriptor::of(Dimension::Time)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let (bones, channels, space) = (self.bones.as_ref(), self.channels.as_ref(), (self.space, self.root.as_ref()));
        let signals = Watched { bones, channels, of: Of::Position, space }.signals(run, evidence.judged)?;
        let activity = Activity::of(run, &signals, self.still.map(f64::from));
        if activity.moves(0..run.trace.times().len()).is_empty() {
            return Err(Refusal::no_evidence("nothing moves, so nothing is held; for morphs, give `channels`"));
        }
        let (mut found, mut judged) = (Vec::new(), Vec::new());
        for stretch in evidence.stretches().filter(|stretch| stretch.len() >= 2) {
            let holds = activity.holds(stretch.clone());
            let timed = holds.iter().map(|hold| (activity.seconds(hold), hold.times));
            if evidence.chosen {
                let window = [stretch.start, stretch.end - 1].map(|sample| run.trace.times()[sample]);
                judged.push(timed.collect::<Largest<_>>().0.unwrap_or((0.0, window)));
            } else {
                let is_inside = |hold: &Phase| hold.steps.start > stretch.start && hold.steps.end < stretch.end - 1;
                let inside = timed
                    .zip(&holds)
                    .filter(|((seconds, _), hold)| is_inside(hold) && *seconds > TURNAROUND && activity.rests_in(hold));
                judged.extend(inside.map(|(timed, _)| timed));
            }
            found.extend(holds.iter().map(|hold| hold.times.map(|time| run.frame_at(time))));
        }
        let mut violations = Violations::default();
        for &(seconds, times) in &judged {
            if let Some(size) = evidence.past_limits(seconds) {
                violations.add("", times, size);
            }
        }
        let limits = Limits { min: evidence.min, max: evidence.max };
        let worst: Largest<_> = judged.iter().map(|&hold| (limits.excess(hold.0).unwrap_or(-hold.0), hold)).collect();
        let (_, (value, times)) =
            worst.or_refuse("no hold lies between two moves; say where one should be with `during`")?;
        let subject = match &signals[..] {
            [first, rest @ ..] if rest.iter().all(|other| other.name == first.name) => format!("`{}`", first.name),
            _ => "the pose".to_owned(),
        };
        let seen = match value {
            0.0 => format!("{subject} never holds in {}", run.frames_between(times)),
            _ => format!("{subject} holds for {} in {}", Dimension::Time.show(value), run.frames_between(times)),
        };
        let illustration = evidence.illustrate(run, run.sample_near(times[0]), |sketch| {
            for &(_, own) in judged.iter().filter(|&&(seconds, _)| seconds > 0.0) {
                sketch.span(SpanKind::Hold, None, own, own == times);
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot_at(times[0], None)),
            seen,
            likely: Some("no key closes the hold, or it closes too early; for a moving hold, raise `still`".to_owned()),
            violations,
            illustration,
            details: json!({ "holds": found }),
            ..Measurement::default()
        })
    }
}
