//! The `transitions` probe.

use serde_json::json;

use super::phases::Activity;
use super::signal::{Signal, curve_probe};
use crate::base::quantity::Dimension;
use crate::base::words::says;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limits, Measurement, Probe, Refusal, SpanKind, Violations,
};
use crate::rig::short_name;

/// A channel is still below this much a second, which is 1e-4 in a film frame.
const STILL_CHANNEL: f64 = 0.0024;

/// In seconds. The limits below lie halfway between two counts of film frames.
const FRAME: f64 = 1.0 / 24.0;

const DART: Rule = Rule { least: 0.0, most: 2.5 * FRAME, says: "an eye darts in 1 or 2 frames of film" };
const BROW: Rule = Rule { least: 2.5 * FRAME, most: 10.5 * FRAME, says: "a brow takes 3 to 10 frames of film" };
const SNAP: Rule = Rule { least: 1.5 * FRAME, most: f64::INFINITY, says: "even a snap takes 2 frames of film" };

curve_probe! {
    /// Measures the length of the worst change between two holds.
    ///
    /// Each change is judged against `max` and `min`. With neither, the limit depends on what changes: what is named as
    /// a gaze takes at most 2 frames of film, a brow 3 to 10, and a bone at least 2. Other morphs are then only listed.
    pub struct Transitions {}
}

impl Documented for Transitions {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { prop: {} } }",
        "schedule: { fps: 24, duration: 30f, drive: { prop.at.x: { 12f: 0, 15f: 1m } } }",
        "expect: [transitions]",
    ];
    const FAULT: [&str; 2] = ["15f", "13f"];
}

#[derive(Clone, Copy)]
struct Rule {
    least: f64,
    most: f64,
    says: &'static str,
}

/// What a name says about how long a change should take.
fn rule(name: &str, is_bone: bool) -> Option<Rule> {
    let name = short_name(name);
    let looks = says(name, &["look", "gaze", "dart"]) || is_bone && says(name, &["eye", "eyes", "eyeball"]);
    match () {
        () if says(name, &["brow", "brows", "eyebrow", "eyebrows"]) => Some(BROW),
        () if looks && !says(name, &["lid", "blink"]) => Some(DART),
        () => None,
    }
}

struct Subject<'a> {
    name: String,
    bone: Option<usize>,
    activity: Activity<'a>,
    rule: Option<Rule>,
}

impl Transitions {
    /// Each chosen channel or bone; or else every morph, and the pose as one.
    fn subjects<'a>(&self, &Evidence { run, judged, .. }: &Evidence<'a>) -> Result<Vec<Subject<'a>>, Refusal> {
        let of_channel = |signal: Signal| Subject {
            name: format!("`{}`", signal.name),
            bone: signal.bone,
            rule: rule(&signal.name, false),
            activity: Activity::of(run, &[signal], Some(STILL_CHANNEL)),
        };
        let of_bone = |points: &[Signal]| Subject {
            name: format!("`{}`", points[0].name),
            bone: points[0].bone,
            rule: rule(&points[0].name, true).or(Some(SNAP)),
            activity: Activity::of(run, points, None),
        };
        let signals = self.watched().signals(run, judged)?;
        Ok(match (&self.channels, &self.bones) {
            (Some(_), _) => signals.into_iter().map(of_channel).collect(),
            (_, Some(_)) => signals.chunk_by(|a, b| a.bone == b.bone).map(of_bone).collect(),
            _ => {
                let activity = Activity::of(run, &signals, None);
                let pose = Subject { name: "the pose".to_owned(), bone: None, activity, rule: Some(SNAP) };
                let morphs = (0..run.rig.channels.len()).map(|channel| of_channel(Signal::of_channel(run, channel)));
                morphs.chain([pose]).collect()
            }
        })
    }
}

impl Probe for Transitions {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            principle: Some("timing: the number of frames that a change takes says what it is, a dart or a drift"),
            fix: Some("move the key that starts the change, and keep the one that it arrives on"),
            ..Descriptor::of(Dimension::Time)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, given) = (evidence.run, Limits { min: evidence.min, max: evidence.max });
        let subjects = self.subjects(evidence)?;
        let (mut worst, mut found, mut violations) = (Largest::default(), Vec::new(), Violations::default());
        for subject in &subjects {
            let rule = subject.rule.filter(|_| given.is_none());
            let limits = rule.map_or(given, |rule| Limits { min: Some(rule.least), max: Some(rule.most) });
            for stretch in evidence.stretches().filter(|stretch| stretch.len() >= 2) {
                for phase in subject.activity.moves(stretch.clone()) {
                    let seconds = subject.activity.seconds(&phase);
                    let frames = phase.times.map(|time| run.frame_at(time));
                    found.push(json!({ "name": subject.name.trim_matches('`'), "frames": frames, "seconds": seconds }));
                    // One that the end of the window cuts off may be longer than it looks.
                    let is_cut = phase.steps.start == stretch.start || phase.steps.end + 1 == stretch.end;
                    // And one between samples that are over a frame apart may be shorter.
                    let is_blurred = [phase.steps.start, phase.steps.end - 1]
                        .iter()
                        .any(|&step| run.trace.times()[step + 1] - run.trace.times()[step] > 1.01 * FRAME);
                    let limits = Limits {
                        min: limits.min.filter(|_| !is_cut || rule.is_none()),
                        max: limits.max.filter(|_| !is_blurred || rule.is_none()),
                    };
                    // Those with no limit come after all that have one, the longest first.
                    let excess = limits.excess(seconds).filter(|excess| excess.is_finite()).unwrap_or(seconds - 1e6);
                    worst.offer(excess, (subject, seconds, phase.times, rule));
                    if excess > 0.0 {
                        let size = if limits.broken_by(seconds).0 { -seconds } else { seconds };
                        violations.add(subject.name.trim_matches('`'), phase.times, size);
                    }
                }
            }
        }
        let (excess, (subject, value, times, rule)) = worst.or_refuse("nothing changes")?;
        let pace = if rule.is_some_and(|rule| value < rule.least) { "too fast" } else { "too slow" };
        let illustration = evidence.illustrate(run, run.sample_near(times[0]), |sketch| {
            if let Some(bone) = subject.bone {
                sketch.joint(bone);
            }
            for phase in evidence.stretches().flat_map(|stretch| subject.activity.moves(stretch)) {
                sketch.span(SpanKind::Move, subject.bone, phase.times, phase.times == times);
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot_at(times[0], subject.bone)),
            seen: format!(
                "{} takes {} to change in {}",
                subject.name,
                Dimension::Time.show(value),
                run.frames_between(times)
            ),
            breach: rule.filter(|_| excess > 0.0).map(|rule| format!("{} is {pace}: {}", subject.name, rule.says)),
            violations,
            illustration,
            details: json!({ "found": found }),
            ..Measurement::default()
        })
    }
}
