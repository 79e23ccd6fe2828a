//! How far a subject is, through a hold, from where it ends up. `settle` and `swings` share this.

use std::ops::Range;

use crate::base::geometry::{Segment, Shape};
use crate::probe::subject::{Subject, crossing};
use crate::probe::{Evidence, Form, Largest, Recording, Refusal, Sketch, Violations};

/// The share of its peak within which a part counts as settled.
pub const DEFAULT_SHARE: f64 = 0.05;

/// A part that is not settled for this last share of the hold may only be passing through its end.
const PROOF_SHARE: f64 = 0.2;

pub struct Ringing<'a> {
    pub subject: &'a Subject<'a>,
    pub hold: Range<usize>,
    pub bone: usize,
    /// For each sample of the hold, of whichever point is furthest.
    pub distances: Vec<f64>,
    pub peak: f64,
}

impl<'a> Ringing<'a> {
    /// One for each subject and each hold in which it moves.
    pub fn all(evidence: &Evidence, subjects: &'a [Subject]) -> Result<Vec<Self>, Refusal> {
        let (run, holds) = (evidence.run, evidence.holds()?);
        let mut found = Vec::new();
        for subject in subjects {
            if !subject.moves_in(run, 0..holds[holds.len() - 1].end) {
                return Err(Refusal::no_evidence(format!(
                    "`{}` never moves, so it has nothing to settle from",
                    subject.name
                )));
            }
            found.extend(holds.iter().filter_map(|hold| Self::of(run, subject, hold.clone())));
        }
        Ok(found)
    }

    fn of(run: &Recording, subject: &'a Subject, hold: Range<usize>) -> Option<Self> {
        // A part that is already still when the hold starts rings by nothing.
        let rings = subject.moves_in(run, hold.clone());
        let furthest: Vec<_> = hold.clone().map(|sample| subject.distance(run, sample, hold.end - 1)).collect();
        let (peak, bone) = furthest.iter().copied().collect::<Largest<_>>().0?;
        let distances = furthest.iter().map(|&(distance, _)| if rings { distance } else { 0.0 }).collect();
        Some(Self { subject, bone, distances, hold, peak })
    }

    /// Seconds from the start of the hold until it is last further than `level`, and that sample.
    pub fn settles_after(&self, run: &Recording, level: f64) -> (f64, usize) {
        let times = &run.trace.times()[self.hold.clone()];
        let Some(last) = self.distances.iter().rposition(|&distance| distance > level) else {
            return (0.0, self.hold.start);
        };
        (crossing(times, |index| self.distances[index], [last + 1, last], level) - times[0], self.hold.start + last)
    }

    /// Marks the point that is furthest from its rest, and the ball of radius `level` that it should keep within.
    pub fn sketch(&self, sketch: &mut Sketch, level: f64) {
        let (run, end) = (sketch.run, self.hold.end - 1);
        let Some(point) = self.subject.furthest(run, sketch.sample, end) else { return };
        sketch.path_of(point, self.hold.clone());
        sketch.reference(Form::Shape(Shape::Capsule {
            axis: Segment::point(point.at(run, end)),
            radius: level,
            hollow: true,
        }));
    }

    /// Describes the first that is still moving at the end of its hold, and lists them all.
    pub fn unsettled(
        all: &[Self],
        run: &Recording,
        level: impl Fn(&Self) -> f64,
        violations: &mut Violations,
    ) -> Option<String> {
        let mut first = None;
        for ringing @ Self { subject, hold, peak, .. } in all {
            let [from, to] = run.times_of(hold);
            if ringing.settles_after(run, level(ringing)).0 > (1.0 - PROOF_SHARE) * (to - from) {
                violations.add_breach("unsettled", &subject.name, [from, to], *peak);
                let frames = run.frames_between([from, to]);
                first.get_or_insert_with(|| format!("`{}` is still moving at the end of {frames}", subject.name));
            }
        }
        first
    }
}
