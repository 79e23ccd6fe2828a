//! The `hold_drift` probe.

use std::cmp::Reverse;
use std::ops::Range;

use serde_json::json;

use super::holds::READABLE;
use super::phases::Activity;
use super::signal::{Gauge, curve_probe, scan};
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::window::{Marks, Windows};
use crate::probe::viewpoint::Space;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Frames, Largest, Measurement, Need, Probe, Recording,
    Refusal, SpanKind, Violations,
};

/// A hold that was found, and not given, takes in the tails of the eases beside it. So it may drift
/// by this share of the whole motion.
const FOUND_DRIFT: f64 = 0.02;

curve_probe! {
    /// Measures the largest drift in a hold.
    ///
    /// The default limit is 0.1% of the rig's size, or 0.1° with `of: rotation`, or a weight of 0.001 for `channels`.
    /// It looks between frames too.
    ///
    /// If it has to find the holds itself, they may drift by 2% of the motion, and it cannot see a hold that drifts too
    /// fast to be one.
    pub struct HoldDrift {
        /// The windows that are meant to hold. By default they are those of `during`, or the case's `holds` mark, or
        /// else the holds that the probe finds.
        holds: Option<Windows>,
    }
}

impl Documented for HoldDrift {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length, Dimension::Angle, Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { drive: { hand.at.x: { 0s: 0, 0.2s: 40cm, 1s: 400mm } } }",
        "expect: [hold_drift: { holds: [0.2s, 1s], max: 1mm }]",
    ];
    const FAULT: [&str; 2] = ["400mm", "420mm"];
}

/// What is too little to see: a thousandth of the rig, a tenth of a degree, or a thousandth of a weight.
pub fn unseen(run: &Recording, dimension: Dimension) -> Result<f64, Refusal> {
    Ok(match dimension {
        Dimension::Length => 0.001 * Some(run.size()?).filter(|&size| size > 0.0).unwrap_or(run.root_scale()),
        Dimension::Angle => 0.1,
        _ => 0.001,
    })
}

/// For each hold and each gauge, the furthest that it gets from where it was at the hold's start, and at which sample.
/// `note` is told every drift, with its sample.
fn drifts(
    frames: Frames,
    gauges: &mut [Gauge],
    holds: &[Range<usize>],
    mut note: impl FnMut(usize, f64),
) -> Result<Vec<Vec<Largest<usize>>>, Refusal> {
    let mut drifts: Vec<Vec<_>> = holds.iter().map(|_| gauges.iter().map(|_| Largest::default()).collect()).collect();
    let mut waiting: Vec<_> = (0..holds.len()).collect();
    waiting.sort_by_key(|&hold| Reverse(holds[hold].start));
    let mut open = Vec::new();
    scan(frames, gauges, |sample, values| {
        open.retain(|&(hold, _): &(usize, _)| sample < holds[hold].end);
        while let Some(hold) = waiting.pop_if(|hold| holds[*hold].start == sample) {
            open.push((hold, values.to_vec()));
        }
        for (hold, starts) in &open {
            for (drift, (value, start)) in drifts[*hold].iter_mut().zip(values.iter().zip(starts)) {
                let distance = value.distance(*start);
                drift.offer(distance, sample);
                note(sample, distance);
            }
        }
    })?;
    Ok(drifts)
}

impl Probe for HoldDrift {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            reads: self.watched().reads(),
            need: Need::EveryStep,
            catches: &[(Flaw::Slide, 2), (Flaw::Drift, 2)],
            principle: Some("timing: a hold stays put, or moves on purpose; a drift reads as floaty"),
            fix: Some("key the pose again at the end of the hold, and clamp the tangents of both keys"),
            ..Descriptor::of(self.watched().dimension())
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.holds.iter().try_for_each(|holds| marks.windows(holds).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, stretches) = evidence.finely();
        let (times, judged) = (run.trace.times(), stretches.iter().cloned().flatten().collect::<Vec<_>>());
        let mut gauges = self.watched().gauges(run, &judged)?;
        let given = self.holds.as_ref().map(|holds| evidence.windows(holds)).transpose()?;
        let mut natural_max = unseen(run, self.describe().dimension)?;
        let holds: Vec<_> = match given.as_deref().or(evidence.marks.holds().filter(|_| !evidence.chosen)) {
            Some(windows) => windows.iter().map(|&window| run.samples_in(window)).collect(),
            None if evidence.chosen => stretches.clone(),
            None => {
                let (activity, extent) = Activity::scanned(evidence, run, &mut gauges)?;
                natural_max = natural_max.max(FOUND_DRIFT * extent);
                if activity.moves(0..times.len()).is_empty() {
                    return Err(Refusal::no_evidence("nothing moves, so nothing is held; for morphs, give `channels`"));
                }
                let holds = stretches.iter().flat_map(|stretch| activity.holds(stretch.clone()));
                let long = holds.filter(|hold| activity.seconds(hold) >= READABLE / 2.0);
                long.map(|hold| hold.steps.start..hold.steps.end + 1).collect()
            }
        };
        if holds.iter().any(|hold| hold.len() < 2) {
            return Err(Refusal::no_evidence("a hold has fewer than two of the run's samples"));
        }
        let parts = holds
            .iter()
            .flat_map(|hold| stretches.iter().map(|part| part.start.max(hold.start)..part.end.min(hold.end)));
        let parts: Vec<_> = parts.filter(|part| part.len() >= 2).collect();
        let mut series = evidence.series(Course::Worst);
        let note = |sample: usize, drift| series.raise_near(times[sample], drift);
        let drifts = drifts(evidence.frames_of(run)?, &mut gauges, &parts, note)?;
        let (mut worst, mut each, mut violations) = (Largest::default(), Vec::new(), Violations::default());
        for (hold, drifts) in parts.iter().zip(drifts) {
            let mut furthest = Largest::default();
            for (signal, (drift, sample)) in gauges.iter().zip(drifts).filter_map(|(gauge, own)| Some((gauge, own.0?)))
            {
                furthest.offer(drift, (signal, sample));
                if drift > evidence.max.unwrap_or(natural_max) {
                    violations.add(&signal.name, run.times_of(hold), drift);
                }
            }
            let (drift, (signal, sample)) = furthest.or_refuse("the rig has nothing to hold")?;
            each.push(json!({ "frames": [run.frame(hold.start), run.frame(hold.end - 1)], "drift": drift }));
            worst.offer(drift, (signal, sample, hold));
        }
        let (value, (signal, sample, hold)) =
            worst.or_refuse("the pose never holds; say where it should with `holds`")?;
        let (drift, frames) =
            (run.reported(self.describe().dimension).show(value), run.frames(hold.start, hold.end - 1));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            signal.sketch(sketch, hold.clone());
            if let Some(point) = signal.point.filter(|_| self.space == Space::World) {
                sketch.gap(point.at(run, hold.start), point.at(run, sample));
            }
            for own in &parts {
                sketch.span(SpanKind::Hold, None, run.times_of(own), std::ptr::eq(own, hold));
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, signal.bone)),
            seen: format!("`{}` drifts {drift} in the hold of {frames}", signal.name),
            likely: Some("no key closes the hold, its tangents bulge, or a bone above it still moves".to_owned()),
            natural_max: Some(natural_max),
            violations,
            series,
            illustration,
            details: json!({ "holds": each }),
            ..Measurement::default()
        })
    }
}
