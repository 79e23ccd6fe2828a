//! The `onset` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Distance, Time};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::base::window::{Marks, Moment};
use crate::base::yaml::{Node, OneOrMany};
use crate::probe::subject::{Subject, crossing};
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Refusal, SpanKind,
    Violations,
};
use crate::schedule::SAME_INSTANT;

const DEFAULT_THRESHOLD: f64 = 0.001;

/// In seconds: the longest that a response may take, and how long the part must be still before.
const REACTION: f64 = 0.25;

/// Measures the delay from a cause to the first movement.
///
/// The default limit is 0.25 s. The probe also fails if the part moves just before the cause.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = alias("parts", "part"))]
pub struct Onset {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// A time, a mark, or a list of those. By default it is the first keyed change or impulse.
    #[schemars(with = "Option<OneOrMany<Moment>>")]
    cause: Option<OneOrMany<Node>>,
    /// How far the part must go to have moved. The default is 1 mm.
    threshold: Option<Distance>,
    /// How long before the cause the part must not move. The default is 0.25 s.
    quiet: Option<Time>,
}

impl Documented for Onset {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { ear: {} } }",
        "schedule: { drive: { ear.at.x: { 0.6s: 0, 1.5s: 10cm } } }",
        "expect: [onset: { cause: 0.5s }]",
    ];
    const FAULT: [&str; 2] = ["0.6s", "1s"];
}

impl Onset {
    fn written_causes(&self, marks: &Marks) -> Result<Vec<Time>, Mistake> {
        self.cause.iter().flat_map(|causes| &causes.0).map(|cause| marks.time(cause)).collect()
    }
}

impl Probe for Onset {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(REACTION))),
            is_of_simulation: true,
            ..Descriptor::of(Dimension::Time)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.written_causes(marks).map(drop)
    }

    fn measure(&self, evidence @ &Evidence { run, judged, marks, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let (times, clock) = (run.trace.times(), run.timeline.clock);
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let mut causes: Vec<_> = self.written_causes(marks)?.into_iter().map(|cause| clock.seconds(cause)).collect();
        causes.extend(run.timeline.causes().filter(|_| self.cause.is_none()).map(|(first, _)| first));
        let threshold =
            self.threshold.map_or(Ok(DEFAULT_THRESHOLD * run.root_scale()), |threshold| run.resolve(threshold.0))?;
        let quiet = self.quiet.map_or(REACTION, |quiet| clock.seconds(quiet));
        let (mut worst, mut breach, mut delays) = (Largest::default(), None, Vec::new());
        let mut violations = Violations::default();
        for (subject, &cause) in subjects.iter().flat_map(|subject| causes.iter().map(move |cause| (subject, cause))) {
            let start = times.partition_point(|&time| time <= cause + SAME_INSTANT).saturating_sub(1);
            let distance = |sample: usize| subject.distance(run, sample, start).0;
            let moved = |sample: &usize| distance(*sample) > threshold;
            let never =
                || Refusal::no_evidence(format!("`{}` never moves after frame {}", subject.name, run.frame(start)));
            let sample = judged
                .iter()
                .copied()
                .filter(|&sample| sample > start)
                .find(moved)
                .filter(|_| subject.moves_in(run, start..times.len()))
                .ok_or_else(never)?;
            let delay = (crossing(times, distance, [sample - 1, sample], threshold) - cause).max(0.0);
            if let Some(early) = (0..start).rev().take_while(|&sample| times[sample] >= cause - quiet).find(moved) {
                violations.add_breach("early", &subject.name, [cause; 2], 1.0);
                breach.get_or_insert(format!(
                    "`{}` is already moving at frame {}, before its cause",
                    subject.name,
                    run.frame(early)
                ));
            }
            delays.push(delay);
            if evidence.is_over(delay) {
                violations.add(&subject.name, [cause; 2], delay);
            }
            worst.offer(delay, (subject, cause, start, sample));
        }
        let (value, (subject, cause, start, sample)) =
            worst.or_refuse("nothing in the schedule causes motion; give `cause`")?;
        let illustration = evidence.illustrate(run, sample, |sketch| {
            if let Some(point) = subject.furthest(run, sample, start) {
                sketch.path_of(point, start..sample + 1);
            }
            sketch.span(SpanKind::Interval, None, [cause, cause + value], true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(subject.distance(run, sample, start).1))),
            seen: format!(
                "`{}` starts to move {} after its cause at frame {}",
                subject.name,
                Dimension::Time.show(value),
                run.frame(start)
            ),
            likely: Some("too soft a spring, or a long ease at the start of the move".to_owned()),
            breach,
            violations,

            illustration,
            details: json!({ "delays": delays }),
            ..Measurement::default()
        })
    }
}
