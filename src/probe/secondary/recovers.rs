//! The `recovers` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::quantity::{Dimension, Distance};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::{Subject, crossing};
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Form, Largest, Measurement, Need, Probe, Refusal, SpanKind, Violations,
};
use crate::schedule::{SAME_INSTANT, shared_instants};

const DEFAULT_WITHIN: f64 = 0.001;

/// Measures the time from a disturbance until the run is back on its undisturbed twin.
///
/// There is no default limit on the time, but the probe fails if the run never recovers. The twin is the schedule run
/// again without its hitches, teleports, impulses and resets. The root is undone in both, and only their shared
/// instants are compared.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = alias("parts", "part"))]
pub struct Recovers {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// How near its twin the run must be to have recovered. The default is 1 mm.
    within: Option<Distance>,
}

impl Documented for Recovers {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: {} }",
        "  parts: { belly: { mass: body, material: { f: 3Hz, zeta: 0.4 } } }",
        "schedule: { duration: 3s, events: [{ at: 0.5s, impulse: { belly: [1, 0, 0] } }] }",
        "expect: [recovers: { max: 1s }]",
    ];
    const FAULT: [&str; 2] = ["zeta: 0.4", "zeta: 0.05"];
}

/// The furthest that a point is from its twin at one shared instant.
struct Gap {
    metres: f64,
    sample: usize,
    bone: usize,
    /// Where the twin has the point, under this run's root, and where this run has it.
    ends: [DVec3; 2],
}

impl Recovers {
    fn gaps(&self, &Evidence { run, judged, other, .. }: &Evidence) -> Result<Vec<Gap>, Refusal> {
        let twin = other.ok_or_else(|| {
            Refusal::no_evidence("the schedule has no hitch, teleport, impulse or reset to recover from")
        })?;
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let mut gaps = Vec::new();
        for (sample, twin_sample) in shared_instants(run.trace.times(), twin.trace.times()) {
            let [ours, theirs] = [run.undo_root(sample)?, twin.undo_root(twin_sample)?].map(Option::unwrap_or_default);
            let distances = subjects.iter().flat_map(|subject| &subject.points).map(|point| {
                let (own, twins) = (point.at(run, sample), theirs.transform_point3(point.at(twin, twin_sample)));
                (ours.transform_point3(own).distance(twins), (point.bone, twins, own))
            });
            let largest = distances.collect::<Largest<_>>().0.filter(|_| judged.binary_search(&sample).is_ok());
            gaps.extend(largest.map(|(metres, (bone, twins, own))| Gap {
                metres: metres * run.root_scale(),
                sample,
                bone,
                ends: [ours.inverse().transform_point3(twins), own],
            }));
        }
        Ok(gaps)
    }
}

impl Probe for Recovers {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { need: Need::Undisturbed, is_of_simulation: true, ..Descriptor::of(Dimension::Time) }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let gaps = self.gaps(evidence)?;
        let within = self.within.map_or(Ok(DEFAULT_WITHIN * run.root_scale()), |within| run.resolve(within.0))?;
        let times: Vec<_> = gaps.iter().map(|gap| run.trace.times()[gap.sample]).collect();
        let disturbances = run.timeline.disturbances();
        let last_end = disturbances.iter().map(|&(_, end)| end).fold(0.0, f64::max);
        if times.last().is_none_or(|&last| last <= last_end + SAME_INSTANT) {
            return Err(Refusal::no_evidence(
                "the run and its undisturbed twin share no instant after the last disturbance",
            ));
        }
        // Each stretch away from the twin is timed from the end of the last disturbance before its end.
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for (index, gap) in gaps.iter().enumerate().filter(|(_, gap)| gap.metres > within) {
            let back = if index + 1 < gaps.len() {
                crossing(&times, |index| gaps[index].metres, [index + 1, index], within)
            } else {
                times[index]
            };
            let ends =
                disturbances.iter().filter(|&&(start, _)| start <= times[index] + SAME_INSTANT).map(|&(_, end)| end);
            let seconds = (back - ends.fold(0.0, f64::max)).max(0.0);
            worst.offer(seconds, (gap, back));
            if evidence.is_over(seconds) {
                violations.add_sample(run, &run.trace.bones[gap.bone], gap.sample, seconds);
            }
        }
        let (furthest, at) =
            gaps.iter().map(|gap| (gap.metres, gap)).collect::<Largest<_>>().or_refuse("the runs share no instant")?;
        let (value, (gap, back)) = worst.0.unwrap_or((0.0, (at, run.trace.times()[at.sample])));
        let end = gaps.last().filter(|end| end.metres > within);
        let name = |gap: &Gap| &run.trace.bones[gap.bone];
        if let Some(end) = end {
            violations.add_breach("unrecovered", name(end), [run.trace.times()[end.sample]; 2], end.metres);
        }
        let illustration = evidence.illustrate(run, gap.sample, |sketch| {
            sketch.subject(Form::Point(gap.ends[1]));
            sketch.gap(gap.ends[0], gap.ends[1]);
            sketch.span(SpanKind::Interval, None, [back - value, back], true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(gap.sample, Some(gap.bone))),
            seen: format!(
                "`{}` is thrown {} off at frame {}, and the run is off for {}",
                name(at),
                run.reported(Dimension::Length).show(furthest),
                run.frame(at.sample),
                Dimension::Time.show(value)
            ),
            likely: Some(
                "a long step is taken whole instead of in substeps, or there is too little damping".to_owned(),
            ),
            breach: end.map(|end| {
                format!(
                    "`{}` never recovers: it ends {} from the undisturbed run",
                    name(end),
                    run.reported(Dimension::Length).show(end.metres)
                )
            }),
            violations,

            illustration,
            details: json!({ "furthest": furthest }),
            ..Measurement::default()
        })
    }
}
