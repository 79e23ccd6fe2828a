//! The `energy_decay` probe.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::quantity::{Amount, Dimension};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, Series, SpanKind, TakenFrom, Values, Violations,
};
use crate::trace::energy_channel;

/// Poses show only kinetic energy, which is nothing at the end of a swing. So its largest value in
/// this last share of the hold is taken.
const LAST_SHARE: f64 = 0.1;

/// Measures a part's energy at the end of a hold, over its peak until then.
///
/// The default limit is 0.1%. A spring needs ln(1000) / (2ζω) seconds to pass. A part or bone that never moves by
/// itself, or a hold that nothing moves before, is no evidence.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = alias("parts", "part"))]
pub struct EnergyDecay {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// `engine`, the default, uses the engine's `PART.energy`. Without that, or with `poses`, the probe takes squared
    /// speeds relative to what the part hangs from, and their largest in the last tenth of the hold.
    from: TakenFrom,
}

impl Documented for EnergyDecay {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: {} }",
        "  parts: { belly: { mass: body, material: { f: 3Hz, zeta: 0.4 } } }",
        "schedule: { duration: 3s, drive: { body.at.x: { interpolation: smooth, 0s: 0, 0.5s: 50cm } } }",
        "expect: [energy_decay]",
    ];
    const FAULT: [&str; 2] = ["zeta: 0.4", "zeta: 0.01"];
}

struct Energy {
    by_sample: Vec<f64>,
    reported: bool,
}

impl Energy {
    fn of(subject: &Subject, run: &Recording, from: TakenFrom) -> Self {
        let (trace, samples) = (&run.trace, 0..run.trace.times().len());
        let name = subject.part.filter(|_| from == TakenFrom::Engine).map(|part| energy_channel(&part.name));
        if let Some(channel) = trace.channels.iter().position(|known| Some(known) == name.as_ref()) {
            return Self {
                by_sample: samples.map(|sample| trace.channel_values(sample)[channel]).collect(),
                reported: true,
            };
        }
        let kinetic = |sample: usize| {
            let previous = sample.checked_sub(1)?;
            let [from, to] = [previous, sample].map(|sample| trace.times()[sample]);
            // Relative to what it hangs from, or the carrier's speed would dwarf any ringing.
            let squares: f64 =
                subject.own_distances(run, sample, previous).map(|(distance, _)| distance * distance).sum();
            (!run.timeline.jumps_between(from, to)).then(|| squares / ((to - from) * (to - from)))
        };
        Self { by_sample: samples.map(|sample| kinetic(sample).unwrap_or(0.0)).collect(), reported: false }
    }

    fn largest(&self, samples: Range<usize>) -> f64 {
        samples.map(|sample| (self.by_sample[sample], ())).collect::<Largest<_>>().0.map_or(0.0, |(energy, ())| energy)
    }

    /// How many samples at the end of a hold are looked at.
    fn tail_of(&self, hold: &Range<usize>) -> usize {
        if self.reported { 1 } else { ((hold.len() as f64 * LAST_SHARE) as usize).max(2) }
    }

    fn at_end_of(&self, hold: &Range<usize>) -> f64 {
        self.largest(hold.end - self.tail_of(hold)..hold.end)
    }

    /// What is left of the peak so far, at each sample up to the end of a hold.
    fn series(&self, evidence: &Evidence, hold: &Range<usize>) -> Series {
        let (tail, mut peak) = (self.tail_of(hold), f64::NEG_INFINITY);
        let share = |sample: usize| {
            peak = peak.max(self.by_sample[sample]);
            (sample, self.largest((sample + 1).saturating_sub(tail)..sample + 1) / peak)
        };
        evidence.series_of(Course::SoFar, (0..hold.end).map(share))
    }
}

impl Probe for EnergyDecay {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(1e-3))),
            values: Values::Shares,
            is_of_simulation: true,
            catches: &[(Flaw::Ring, 1)],
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let (subjects, holds) = (Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?, evidence.holds()?);
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        let mut parts = serde_json::Map::new();
        let mut judged = vec![false; holds.len()];
        for subject in &subjects {
            let energy = Energy::of(subject, run, self.from);
            let mut ratios = Vec::new();
            for (index, hold) in holds.iter().enumerate() {
                let peak = energy.largest(0..hold.end);
                // What is only carried has no energy but rounding, and a share of that means nothing.
                if peak != 0.0 && subject.moves_by_itself_in(run, 0..hold.end) {
                    let ratio = energy.at_end_of(hold) / peak;
                    ratios.push(ratio);
                    worst.offer(ratio, (subject, hold));
                    if evidence.is_over(ratio) {
                        violations.add(&subject.name, run.times_of(hold), ratio);
                    }
                    judged[index] = true;
                }
            }
            if ratios.is_empty() {
                return Err(Refusal::no_evidence(format!(
                    "`{}` never moves by itself before a hold ends, so it has no energy to lose",
                    subject.name
                )));
            }
            parts.insert(
                subject.name.clone(),
                json!({ "ratios": ratios, "from": if energy.reported { "engine" } else { "poses" } }),
            );
        }
        if let Some(hold) = holds.iter().zip(judged).find_map(|(hold, judged)| (!judged).then_some(hold)) {
            return Err(Refusal::no_evidence(format!(
                "nothing moves before the hold in {}",
                run.frames(hold.start, hold.end - 1)
            )));
        }
        let (value, (subject, hold)) = worst.or_refuse("there is no hold")?;
        let series = evidence.illustrates.then(|| Energy::of(subject, run, self.from).series(evidence, hold));
        let illustration = evidence.illustrate(run, hold.end - 1, |sketch| {
            if let Some(&point) = subject.points.last() {
                sketch.path_of(point, hold.clone());
            }
            for own in &holds {
                sketch.span(SpanKind::Hold, None, run.times_of(own), own == hold);
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(hold.end - 1, subject.bones.last().copied())),
            seen: format!(
                "`{}` still has {} of its peak energy at the end of the hold in {}",
                subject.name,
                Dimension::Ratio.show(value),
                run.frames(hold.start, hold.end - 1)
            ),
            likely: Some(match value > 0.5 {
                true => "the solver is unstable at this step, or something keeps driving the part".to_owned(),
                false => "too little damping, or too short a hold: a spring needs ln(1000) / (2ζω) seconds".to_owned(),
            }),
            violations,
            series: series.unwrap_or_default(),
            illustration,
            details: json!({ "parts": parts }),
            ..Measurement::default()
        })
    }
}
