//! The `lip_sync` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::mouth::{Control, JAW, LIPS};
use super::sound_of;
use super::speech::Speech;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Degrees, Dimension, Positive, Ratio, Time};
use crate::base::text::counted;
use crate::base::window::{Marks, Moment};
use crate::base::yaml::{Node, OneOrMany, Placed};
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Recording, Refusal, Remarks,
    SpanKind, Violations,
};
use crate::schedule::SAME_INSTANT;

/// In seconds: from the first of two closed frames to the second, at 24 fps.
const SHORTEST_CLOSURE: f64 = 1.0 / 24.0;

/// In seconds: how long before its sound a closure may end, and how far from an accent the jaw may be wide.
const NEAR: f64 = 2.0 / 24.0;

/// A jaw that is under this share of wide is shut.
const SHUT: f64 = 0.25;

/// In seconds: how far from every accent a wide opening that takes one in may last.
const LONGEST_VOWEL: f64 = 0.5;

const MOST_NOTES: usize = 12;

/// Counts the faults in the lips' closures and the jaw's openings.
///
/// The default limit is 0. A closure may be missing, late or short, and a wide opening may be off the accents. Lips or
/// a jaw that never move are a fault too.
///
/// Loudness shows accents but not phonemes, so the case gives the times of M, B and P, as in
/// `lip_sync: { closures: [22f, 37f] }`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LipSync {
    /// The morph that closes the lips. By default it is one with a name such as `mouthClose` or `viseme_PP`.
    lips: Option<Placed<String>>,
    /// The morph or the bone that opens the jaw. By default it is one with a name such as `jawOpen` or `jaw`.
    jaw: Option<Placed<String>>,
    /// The times or marks at which M, B and P sound. The lips must close by each, stay so for `hold`, and open no
    /// earlier than `near` before it. By default there are none.
    #[schemars(with = "Option<OneOrMany<Moment>>")]
    closures: Option<OneOrMany<Node>>,
    /// Times or marks. Each wide opening must come within `near` of one, and go no further than 0.5 s from all. The jaw
    /// must open on at least half of them. By default they come from the sound: an accent is a peak of the RMS over
    /// 1/24 s that reaches 75% of the loudest, and is 1/6 s from any louder one. Clicks of a few milliseconds are taken
    /// out first.
    #[schemars(with = "Option<OneOrMany<Moment>>")]
    accents: Option<OneOrMany<Node>>,
    /// The weight at which the lips are closed. The default is 95%.
    closed: Option<Positive<Ratio>>,
    /// The weight at which a jaw that is a morph is wide. The default is 60%.
    wide: Option<Positive<Ratio>>,
    /// The angle from rest at which a jaw that is a bone is wide. The default is 12°.
    wide_angle: Option<Positive<Degrees>>,
    /// How long the lips must stay closed. The default is 1/24 s, which spans two frames at 24 fps.
    hold: Option<Time>,
    /// How far from its sound a closure or an opening may be. The default is 2/24 s.
    near: Option<Time>,
}

impl Documented for LipSync {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { jaw: {} } }",
        "schedule: { drive: { jaw.turn.x: { 0.25s: 0, 0.5s: 18deg, 0.75s: 0, 1.5s: 0 } } }",
        "expect: [lip_sync: { accents: 0.5s }]",
    ];
    const FAULT: [&str; 2] = ["accents: 0.5s", "accents: 1s"];
}

struct Fault {
    time: f64,
    bone: usize,
    seen: String,
}

/// What one of the two checks found.
struct Findings {
    /// How many sounds it judged the mouth against.
    sounds: usize,
    spells: Vec<[f64; 2]>,
    faults: Vec<Fault>,
}

struct Line<'a> {
    evidence: &'a Evidence<'a>,
    run: &'a Recording,
    near: f64,
}

impl Line<'_> {
    fn times(&self, written: &OneOrMany<Node>) -> Result<Vec<f64>, Refusal> {
        let (end, mut times) = (self.run.trace.times().last().copied().unwrap_or(0.0), Vec::new());
        for node in &written.0 {
            let time = self.run.timeline.clock.seconds(self.evidence.marks.time(node)?);
            if time > end + SAME_INSTANT {
                return Err(node.mistake(format!("the run ends before this, at {}", Dimension::Time.show(end))).into());
            }
            times.push(time);
        }
        Ok(times)
    }

    fn is_near(&self, [from, to]: [f64; 2], time: f64) -> bool {
        from - self.near <= time && time <= to + self.near
    }
}

impl LipSync {
    fn judge_lips(&self, line: &Line, sounds: Vec<f64>) -> Result<Findings, Refusal> {
        let run = line.run;
        let lips =
            self.lips.as_ref().map(|name| Control::named(run, name)).transpose()?.or_else(|| Control::usual(run, LIPS));
        let lips = lips
            .filter(|lips| !lips.is_angle)
            .ok_or_else(|| Refusal::no_evidence("name the morph that closes the lips in `lips`"))?;
        let spells = lips.spells(run.trace.times(), self.closed.map_or(0.95, f64::from));
        let hold = self.hold.map_or(SHORTEST_CLOSURE, |hold| run.timeline.clock.seconds(hold));
        let sounds: Vec<_> = sounds.into_iter().filter(|&time| line.evidence.judges(time)).collect();
        let fault = |&time: &f64| {
            let near = || spells.iter().copied().filter(|&spell| line.is_near(spell, time));
            let in_time =
                near().filter(|spell| spell[0] <= time + SAME_INSTANT).map(|[from, to]| to - from).reduce(f64::max);
            let what = match (in_time, near().next()) {
                (Some(length), _) if length >= hold - SAME_INSTANT => return None,
                (Some(length), _) => format!("closes for only {}", Dimension::Time.show(length)),
                (None, Some(late)) => format!("closes late, on {},", line.run.frames_between(late)),
                (None, None) => "does not close".to_owned(),
            };
            Some(Fault {
                time,
                bone: lips.bone,
                seen: format!("`{}` {what} for the sound at frame {}", lips.name, line.run.frame_at(time)),
            })
        };
        let mut faults: Vec<_> = sounds.iter().filter_map(fault).collect();
        if faults.is_empty() && !lips.moves() {
            let seen = format!("`{}` is closed throughout, and never opens", lips.name);
            faults.extend(sounds.first().map(|&time| Fault { time, bone: lips.bone, seen }));
        }
        Ok(Findings { sounds: sounds.len(), faults, spells })
    }

    fn judge_jaw(&self, line: &Line, jaw: &Control, accents: &[f64]) -> Findings {
        let wide =
            if jaw.is_angle { self.wide_angle.map_or(12.0, f64::from) } else { self.wide.map_or(0.6, f64::from) };
        let [spells, parted] = [wide, wide * SHUT].map(|level| jaw.spells(line.run.trace.times(), level));
        let fault = |time: f64, what: String| Fault { time, bone: jaw.bone, seen: format!("`{}` {what}", jaw.name) };
        let is_stray = |spell: &&[f64; 2]| {
            line.evidence.judges(spell[0].midpoint(spell[1]))
                && !accents.iter().any(|&accent| line.is_near(**spell, accent))
        };
        let strays = spells.iter().filter(is_stray);
        let mut faults: Vec<_> = strays
            .map(|&spell| {
                fault(spell[0], format!("opens wide on {}, where there is no accent", line.run.frames_between(spell)))
            })
            .collect();
        let is_far = |time: f64| accents.iter().all(|accent| (accent - time).abs() > LONGEST_VOWEL);
        for spell @ &[from, to] in spells.iter().filter(|spell| !is_stray(spell)) {
            let mut inside = line.run.trace.times().iter().copied().filter(|time| (from..=to).contains(time));
            let time = inside.find(|&time| is_far(time) && line.evidence.judges(time));
            faults.extend(
                time.map(|time| fault(time, format!("stays wide through {}", line.run.frames_between(*spell)))),
            );
        }
        let judged: Vec<_> = accents.iter().copied().filter(|&time| line.evidence.judges(time)).collect();
        // One loud sound can be made through the teeth, but not most of them.
        let missed: Vec<_> =
            judged.iter().filter(|&&time| !parted.iter().any(|&spell| line.is_near(spell, time))).collect();
        if 2 * missed.len() > judged.len() {
            let shut =
                |&time: &f64| fault(time, format!("stays shut on the accent at frame {}", line.run.frame_at(time)));
            faults.extend(missed.into_iter().map(shut));
        }
        if faults.is_empty() && !jaw.moves() {
            faults.extend(judged.first().map(|&time| fault(time, "hangs open, and never moves".to_owned())));
        }
        Findings { sounds: judged.len(), spells, faults }
    }
}

impl Probe for LipSync {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            principle: Some(
                "lip sync: the lips close before M, B and P, and the jaw keeps its wide openings for the accents",
            ),
            fix: Some(
                "hold each closure for two frames ahead of its sound, and blend the lesser syllables into small openings",
            ),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        if let Some(lips) = self.lips.as_ref().filter(|_| self.closures.is_none()) {
            return Err(lips.mistake("`lips` is judged against `closures`, the times of M, B and P; give those too"));
        }
        self.closures
            .iter()
            .chain(&self.accents)
            .flat_map(|times| &times.0)
            .try_for_each(|time| marks.time(time).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let line = Line { evidence, run, near: self.near.map_or(NEAR, |near| run.timeline.clock.seconds(near)) };
        let lips = self.closures.as_ref().map(|closures| self.judge_lips(&line, line.times(closures)?)).transpose()?;
        // With `closures` alone, the jaw is judged only if there is one, and a sound.
        let wants_jaw = lips.is_none() || self.jaw.is_some() || self.accents.is_some();
        let speech = run.rig.sound.as_deref().map(Speech::of);
        let accents = match (&self.accents, &speech) {
            (Some(accents), _) => Some(line.times(accents)?),
            (None, None) if wants_jaw => sound_of(run).map(|_| None)?,
            (None, speech) => speech.as_ref().map(|speech| speech.accents.clone()),
        };
        let named = self.jaw.as_ref().map(|name| Control::named(run, name)).transpose()?;
        let control = named.or_else(|| Control::usual(run, JAW)).or_else(|| Control::jaw_bone(run));
        if control.is_none() && wants_jaw {
            return Err(Refusal::no_evidence("no morph or bone is named like a jaw; choose one with `jaw`"));
        }
        let jaw = control.zip(accents.as_ref()).map(|(control, accents)| self.judge_jaw(&line, &control, accents));
        let [closures, stresses] = [&lips, &jaw].map(|found| found.as_ref().map_or(0, |found| found.sounds));
        let mut faults: Vec<_> = lips.iter().chain(&jaw).flat_map(|found| &found.faults).collect();
        if closures + stresses == 0 {
            return Err(Refusal::no_evidence("no closure or accent falls in the judged frames"));
        }
        faults.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut violations = Violations::default();
        for fault in &faults {
            violations.add(&run.trace.bones[fault.bone], [fault.time; 2], 1.0);
        }
        let frames = |times: &[f64]| times.iter().map(|&time| line.run.frame_at(time)).collect::<Vec<_>>();
        // The whole frames inside each spell.
        let spells = |found: &Findings| {
            let clock = run.timeline.clock;
            let inside =
                |&[from, to]: &[f64; 2]| [(clock.frames_in(from) - 1e-9).ceil(), (clock.frames_in(to) + 1e-9).floor()];
            found
                .spells
                .iter()
                .map(|spell| inside(spell).map(|frame| line.run.frame_at(clock.time_of(frame))))
                .collect::<Vec<_>>()
        };
        let summary = format!("against {} and {}", counted(closures, "closure"), counted(stresses, "accent"));
        let chart: Vec<_> = faults.iter().skip(1).take(MOST_NOTES).map(|fault| fault.seen.clone()).collect();
        let illustration =
            evidence.illustrate(run, faults.first().map_or(0, |fault| run.sample_near(fault.time)), |sketch| {
                if let Some(fault) = faults.first() {
                    sketch.joint(fault.bone);
                }
                for &closure in lips.iter().flat_map(|found| &found.spells) {
                    sketch.span(SpanKind::Touch, None, closure, false);
                }
            });
        Ok(Measurement {
            value: faults.len() as f64,
            at: faults.first().map(|fault| run.spot_at(fault.time, Some(fault.bone))),
            seen: match faults.first() {
                Some(first) => format!("{}; the mouth has {} {summary}", first.seen, counted(faults.len(), "fault")),
                None => format!("the mouth has no fault {summary}"),
            },
            violations,
            series: evidence.count_so_far(faults.iter().map(|fault| fault.time)),
            illustration,
            details: json!({
                            "syllables": speech.map(|speech| frames(&speech.syllables)),
                            "accents": accents.map(|accents| frames(&accents)),
                            "closed": lips.as_ref().map(spells),
                            "wide": jaw.as_ref().map(spells),
                            "chart": chart,
            }),
            remarks: Remarks { chart, ..Remarks::default() },
            ..Measurement::default()
        })
    }
}
