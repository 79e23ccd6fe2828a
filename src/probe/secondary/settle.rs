//! The `settle` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::ringing::{DEFAULT_SHARE, Ringing};
use crate::base::quantity::{Dimension, Distance, Share};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Flaw, Largest, Measurement, Probe, Refusal, SpanKind, Violations,
};

/// Measures the time into a hold until a part stays near its final place.
///
/// There is no default limit on the time, but the probe fails if the part is not settled for the last fifth of the
/// hold. Distance is taken from where the part is at the end of the hold.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = alias("parts", "part"))]
pub struct Settle {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// The part has settled within this share of its peak distance. The default is 5%.
    share: Option<Share>,
    /// A length within which the part has settled, in place of `share`.
    within: Option<Distance>,
}

impl Documented for Settle {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: {} }",
        "  parts: { belly: { mass: body, material: { f: 3Hz, zeta: 0.4 } } }",
        "schedule: { duration: 3s, events: [{ at: 0.5s, impulse: { belly: [1, 0, 0] } }] }",
        "expect: [settle: { max: 1s }]",
    ];
    const FAULT: [&str; 2] = ["zeta: 0.4", "zeta: 0.1"];
}

impl Probe for Settle {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { is_of_simulation: true, catches: &[(Flaw::Ring, 2)], ..Descriptor::of(Dimension::Time) }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let within = self.within.map(|within| run.resolve(within.0)).transpose()?;
        let level = |ringing: &Ringing| within.unwrap_or(self.share.map_or(DEFAULT_SHARE, f64::from) * ringing.peak);
        let ringings = Ringing::all(evidence, &subjects)?;
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for ringing in &ringings {
            let seconds = ringing.settles_after(run, level(ringing)).0;
            worst.offer(seconds, ringing);
            if evidence.is_over(seconds) {
                violations.add(&ringing.subject.name, run.times_of(&ringing.hold), seconds);
            }
        }
        let (value, ringing) = worst.or_refuse("there is no hold")?;
        let [time, within] = [Dimension::Time.show(value), run.reported(Dimension::Length).show(level(ringing))];
        let (sample, hold) = (ringing.settles_after(run, level(ringing)).1, run.times_of(&ringing.hold));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            ringing.sketch(sketch, level(ringing));
            sketch.span(SpanKind::Hold, None, hold, false);
            sketch.span(SpanKind::Interval, None, [hold[0], hold[0] + value], true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(ringing.bone))),
            seen: format!(
                "`{}` takes {time} from frame {} to stay within {within} of its rest",
                ringing.subject.name,
                run.frame(ringing.hold.start)
            ),
            likely: Some("too little damping, or too soft a spring".to_owned()),
            breach: Ringing::unsettled(&ringings, run, level, &mut violations),
            violations,

            illustration,
            details: json!({ "peak": ringing.peak }),
            ..Measurement::default()
        })
    }
}
