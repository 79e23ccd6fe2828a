//! The `leads` probe.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::quantity::{Amount, Dimension, Share};
use crate::base::selector::Selector;
use crate::probe::subject::{LEAST_MOTION, Subject, crossing};
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Refusal, SpanKind,
    Values, Violations,
};

/// Measures how long before one part another starts to move.
///
/// The default limit is at least 1 frame. Movement is taken relative to what a part hangs from, or in the world if it
/// only rides along.
#[derive(Deserialize, JsonSchema)]
pub struct Leads {
    /// The part or the bones that should start first. It must be given.
    first: Selector,
    /// The part or the bones that should follow. It must be given.
    then: Selector,
    /// A part has started once it has gone this share of its furthest in the window, so that a small part and a large
    /// one are timed alike. The default is 5%.
    share: Option<Share>,
}

impl Documented for Leads {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hips: {}, hand: {} } }",
        "schedule: { drive: { hips.at.x: { 0.2s: 0, 1s: 1m }, hand.at.x: { 0.4s: 0, 1s: 1m } } }",
        "expect: [leads: { first: hips, then: hand }]",
    ];
    const FAULT: [&str; 2] = ["0.4s", "0.1s"];
}

impl Probe for Leads {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Frames(1.0))),
            values: Values::Signed,
            ..Descriptor::of(Dimension::Time)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let [first, then] = [Subject::named(run, &self.first)?, Subject::named(run, &self.then)?];
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for stretch in evidence.stretches() {
            let start_of = |subject: &Subject| {
                // A head is carried by the body that it leads, so its own motion is what is timed, if it has any.
                let own = |sample: usize| subject.own_distance(run, sample, stretch.start).0;
                let has_own = stretch.clone().any(|sample| own(sample) > LEAST_MOTION * run.root_scale());
                let distance =
                    |sample: usize| if has_own { own(sample) } else { subject.distance(run, sample, stretch.start).0 };
                let level = stretch.clone().map(distance).fold(0.0, f64::max) * self.share.map_or(0.05, f64::from);
                let sample = stretch
                    .clone()
                    .find(|&sample| distance(sample) > level)
                    .filter(|_| subject.moves_in(run, stretch.clone()));
                let frames = run.frames(stretch.start, stretch.end - 1);
                let sample = sample
                    .ok_or_else(|| Refusal::no_evidence(format!("`{}` does not move in {frames}", subject.name)))?;
                Ok::<_, Refusal>((crossing(run.trace.times(), distance, [sample - 1, sample], level), sample))
            };
            let [(first_time, first_sample), (then_time, then_sample)] = [start_of(&first)?, start_of(&then)?];
            worst.offer(first_time - then_time, (first_sample, then_sample, [first_time, then_time]));
            if evidence.is_under(then_time - first_time) {
                violations.add(&first.name, run.times_of(&stretch), first_time - then_time);
            }
        }
        let (lag, (first_sample, then_sample, [from, to])) = worst.or_refuse("there is no window")?;
        let illustration = evidence.illustrate(run, first_sample, |sketch| {
            let places = |subject: &Subject| {
                Form::Vertices(subject.bones.iter().map(|&bone| run.trace.position(first_sample, bone)).collect())
            };
            sketch.subject(places(&first));
            sketch.reference(places(&then));
            sketch.span(SpanKind::Interval, None, [from.min(to), from.max(to)], true);
        });
        Ok(Measurement {
            value: 0.0 - lag,
            at: Some(run.spot(first_sample, first.bones.first().copied())),
            seen: format!(
                "`{}` starts at frame {}, and `{}` at frame {}",
                first.name,
                run.frame(first_sample),
                then.name,
                run.frame(then_sample)
            ),
            likely: Some("the two are keyed on the same frames; offset the keys of the one that follows".to_owned()),
            violations,
            illustration,
            ..Measurement::default()
        })
    }
}
