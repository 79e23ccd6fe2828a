//! The `at_rest` probe.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::quantity::{Amount, Dimension};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement, Probe, Refusal,
    SpanKind, Violations,
};
use crate::schedule::SAME_INSTANT;

/// Measures the largest movement while nothing causes any.
///
/// The default limit is 0.1 mm. It watches each window of `during`, or else the time before the first keyed change or
/// impulse. The schedule's root is undone, so a teleport is no motion, but the kick that it gives is.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = alias("parts", "part"))]
pub struct AtRest {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
}

impl Documented for AtRest {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { tail: {} } }",
        "schedule: { drive: { tail.at.x: { 1s: 0, 2s: 1m } } }",
        "expect: [at_rest: { during: [0s, 1s] }]",
    ];
    const FAULT: [&str; 2] = ["{ 1s: 0", "{ 0.9s: 0"];
}

impl Probe for AtRest {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(1e-4))),
            is_of_simulation: true,
            catches: &[(Flaw::Drift, 3)],
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let first_cause =
            run.timeline.causes().filter(|_| !evidence.windowed).map_or(f64::INFINITY, |(first, _)| first);
        let quiet_end = run.trace.times().partition_point(|&time| time < first_cause - SAME_INSTANT);
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        let mut series = evidence.series(Course::Worst);
        for stretch in evidence.stretches().map(|stretch| stretch.start..stretch.end.min(quiet_end)) {
            for sample in stretch.clone().skip(1) {
                let [from, to] = [run.undo_root(stretch.start)?, run.undo_root(sample)?].map(Option::unwrap_or_default);
                for (subject, point) in
                    subjects.iter().flat_map(|subject| subject.points.iter().map(move |point| (subject, point)))
                {
                    let moved = to
                        .transform_point3(point.at(run, sample))
                        .distance(from.transform_point3(point.at(run, stretch.start)));
                    worst.offer(moved * run.root_scale(), (subject, *point, stretch.clone(), sample));
                    series.raise(sample, moved * run.root_scale());
                    if evidence.is_over(moved * run.root_scale()) {
                        violations.add_sample(run, &run.trace.bones[point.bone], sample, moved * run.root_scale());
                    }
                }
            }
        }
        let (value, (subject, point, stretch, sample)) = worst.or_refuse(
            "no two samples come before the first cause of motion; say when things should be still with `during`",
        )?;
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let [from, to] =
                [stretch.start, sample].map(|sample| run.undo_root(sample).ok().flatten().unwrap_or_default());
            sketch.path_of(point, stretch.clone());
            sketch.gap((to.inverse() * from).transform_point3(point.at(run, stretch.start)), point.at(run, sample));
            sketch.span(SpanKind::Hold, None, run.times_of(&stretch), true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(point.bone))),
            seen: format!(
                "`{}` moves {} in {}, when it should be still",
                subject.name,
                run.reported(Dimension::Length).show(value),
                run.frames(stretch.start, sample)
            ),
            likely: Some(
                "the part does not start at its rest, or a teleport, reset or uneven frame kicks it".to_owned(),
            ),
            violations,
            series,
            illustration,
            ..Measurement::default()
        })
    }
}
