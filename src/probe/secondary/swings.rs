//! The `swings` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::ringing::{DEFAULT_SHARE, Ringing};
use crate::base::quantity::{Dimension, Share};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Refusal, SpanKind,
    Violations,
};

/// Counts a part's swings in a hold, or measures the widest.
///
/// There is no default limit on the count, but the probe fails if the part is not settled for the last fifth of the
/// hold. `of: size` needs `max`, `min` or `versus`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = alias("parts", "part"))]
pub struct Swings {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// `count`, the default, counts the peaks of the distance from where the part is at the end of the hold. `size`
    /// takes the furthest that a point gets from where it hung at the start, in the space that it hangs from.
    of: Of,
    /// The part has settled within this share of its peak distance, and a swing is a peak above that. The default is
    /// 5%.
    share: Option<Share>,
}

impl Documented for Swings {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count, Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: {} }",
        "  parts: { belly: { mass: body, material: { f: 3Hz, zeta: 0.4 } } }",
        "schedule: { duration: 3s, events: [{ at: 0.5s, impulse: { belly: [1, 0, 0] } }] }",
        "expect: [swings: { max: 3 }]",
    ];
    const FAULT: [&str; 2] = ["zeta: 0.4", "zeta: 0.1"];
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Of {
    #[default]
    Count,
    Size,
}

/// The indices of the peaks above `level`. A peak must rise and fall by a tenth of it, so that a
/// ripple on a slope is none.
fn peaks(distances: &[f64], level: f64) -> Vec<usize> {
    let mut peaks = Vec::new();
    let (mut extreme, mut rising) = (0, false);
    for (index, &distance) in distances.iter().enumerate() {
        let beyond = if rising { distance - distances[extreme] } else { distances[extreme] - distance };
        if beyond < -level / 10.0 {
            peaks.extend(Some(extreme).filter(|&peak| rising && distances[peak] > level));
            (extreme, rising) = (index, !rising);
        } else if beyond > 0.0 {
            extreme = index;
        }
    }
    peaks
}

impl Swings {
    fn count(&self, evidence: &Evidence, subjects: &[Subject]) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let level = |ringing: &Ringing| self.share.map_or(DEFAULT_SHARE, f64::from) * ringing.peak;
        let ringings = Ringing::all(evidence, subjects)?;
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for ringing in &ringings {
            let peaks = peaks(&ringing.distances, level(ringing));
            let count = peaks.len() as f64;
            worst.offer(count, (ringing, peaks));
            if evidence.is_over(count) {
                violations.add(&ringing.subject.name, run.times_of(&ringing.hold), count);
            }
        }
        let (value, (ringing, peaks)) = worst.or_refuse("there is no hold")?;
        let Ringing { subject, hold, bone, distances, .. } = ringing;
        let sample = hold.start + peaks.last().unwrap_or(&0);
        let illustration = evidence.illustrate(run, sample, |sketch| {
            ringing.sketch(sketch, level(ringing));
            sketch.span(SpanKind::Hold, None, run.times_of(hold), true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(*bone))),
            seen: format!("`{}` swings {value} times in {}", subject.name, run.frames(hold.start, hold.end - 1)),
            likely: Some("too little damping".to_owned()),
            breach: Ringing::unsettled(&ringings, run, level, &mut violations),
            violations,

            series: evidence.count_so_far(peaks.iter().map(|peak| run.trace.times()[hold.start + peak])),
            illustration,
            details: json!({ "peaks": peaks.iter().map(|&peak| distances[peak]).collect::<Vec<_>>() }),
            ..Measurement::default()
        })
    }

    fn size(evidence @ &Evidence { run, judged, .. }: &Evidence, subjects: &[Subject]) -> Result<Measurement, Refusal> {
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        let mut series = evidence.series(Course::Worst);
        for subject in subjects {
            if !subject.moves_in(run, 0..run.trace.times().len()) {
                return Err(Refusal::no_evidence(format!("`{}` never moves", subject.name)));
            }
            for &sample in judged {
                let (distance, bone) = subject.own_distance(run, sample, 0);
                worst.offer(distance, (subject, sample, bone));
                series.raise(sample, distance);
                if evidence.is_over(distance) {
                    violations.add_sample(run, &subject.name, sample, distance);
                }
            }
        }
        let (value, (subject, sample, bone)) = worst.or_refuse("there is nothing to measure")?;
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let swings = subject
                .carried(run, sample, 0)
                .map(|(point, hung)| (point.at(run, sample).distance(hung), (point, hung)));
            let Some((_, (point, hung))) = swings.collect::<Largest<_>>().0 else { return };
            sketch.path_of(point, judged[0]..judged[judged.len() - 1] + 1);
            sketch.gap(hung, point.at(run, sample));
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(bone))),
            seen: format!(
                "`{}` swings {} from where it hung, at frame {}",
                subject.name,
                run.reported(Dimension::Length).show(value),
                run.frame(sample)
            ),
            likely: Some(
                "too soft a spring; or, if it changes with the frame rate, drag that is applied per step".to_owned(),
            ),
            violations,
            series,
            illustration,
            ..Measurement::default()
        })
    }
}

impl Probe for Swings {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = if self.of == Of::Count { Dimension::Count } else { Dimension::Length };
        Descriptor {
            limits: if self.of == Of::Size { Limiting::Required } else { Limiting::Usual(Limits::NONE) },
            is_of_simulation: true,
            ..Descriptor::of(dimension)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let subjects = Subject::choose(evidence.run, self.part.as_ref(), self.bones.as_ref())?;
        match self.of {
            Of::Count => self.count(evidence, &subjects),
            Of::Size => Self::size(evidence, &subjects),
        }
    }
}
