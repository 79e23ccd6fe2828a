//! Turns a probe's measurement into a verdict. Windows, limits, `versus`, `fails` and the rule that no
//! evidence is a failure are applied here, and nowhere else.

use super::verdict::Advice;
use super::{Outcome, Reading, Verdict};
use crate::base::quantity::Amount;
use crate::base::text::rounded;
use crate::base::window::{Marks, Window};
use crate::case::{Expectation, Margin, Measure};
use crate::probe::{Evidence, Limits, Measurement, Recording, Refusal};

/// In any base unit. A share of a `versus` value that is only rounding would hold one rounding to another.
const ROUNDING: f64 = 1e-9;

/// The samples that `during` and `except` leave.
pub fn judged_samples(run: &Recording, expectation: &Expectation) -> Result<Vec<usize>, Refusal> {
    let count = run.trace.times().len();
    let mut judged = vec![expectation.during.is_none(); count];
    for &window in expectation.during.iter().flatten() {
        let samples = run.samples_in(window);
        run.check_window(window)?;
        if samples.is_empty() {
            let Window { from, to, .. } = window;
            let [from, to] = [from, to].map(|time| rounded(run.timeline.clock.seconds(time)));
            let frames = run.frames(0, count - 1);
            return Err(Refusal::no_evidence(format!(
                "no sample lies in the window from {from} s to {to} s; the run has {frames}"
            )));
        }
        judged[samples].fill(true);
    }
    for &window in &expectation.except {
        if window.is_unitless {
            run.check_window(window)?;
        }
        judged[run.samples_in(window)].fill(false);
    }
    let samples: Vec<_> = (0..count).filter(|&sample| judged[sample]).collect();
    if samples.is_empty() { Err(Refusal::no_evidence("`except` leaves no sample")) } else { Ok(samples) }
}

/// A NaN passes most comparisons, so a probe must never be handed one.
pub fn require_finite(run: &Recording, samples: impl IntoIterator<Item = usize>, whose: &str) -> Result<(), Refusal> {
    for sample in samples.into_iter().take_while(|_| !run.trace.is_finite()) {
        let bone =
            run.trace.pose(sample).iter().position(|world| !world.is_finite()).map(|bone| &run.trace.bones[bone]);
        let channel = run.trace.channel_values(sample).iter().position(|value| !value.is_finite());
        if let Some(name) = bone.or(channel.map(|channel| &run.trace.channels[channel])) {
            return Err(Refusal::no_evidence(format!(
                "`{name}` is NaN or infinite at frame {} of {whose}",
                run.frame(sample)
            )));
        }
    }
    Ok(())
}

/// Says which of several runs had no evidence.
pub fn refused_in(run: &str, refusal: Refusal) -> Refusal {
    match refusal {
        Refusal::NoEvidence(why) => Refusal::NoEvidence(format!("in {run}, {why}")),
        other => other,
    }
}

pub struct Judge<'a> {
    pub expectation: &'a Expectation,
    pub measure: &'a Measure,
    pub marks: &'a Marks,
}

impl Judge<'_> {
    /// The probe's value in the `versus` variant.
    pub fn baseline(&self, run: &Recording, other: Option<&Recording>) -> Result<f64, Refusal> {
        // Only the side matters: both runs must choose their worst value in the same direction.
        let is_lower = self.limits(run, Some(0.0)).is_ok_and(|limits| limits.max.is_none() && limits.min.is_some());
        self.take(run, other, if is_lower { Limits::at_least(0.0) } else { Limits::NONE })
            .map(|measurement| measurement.value)
            .map_err(|refusal| refused_in("the `versus` run", refusal))
    }

    pub fn verdict(
        &self,
        run: &Recording,
        other: Option<&Recording>,
        baseline: Option<f64>,
    ) -> Result<Verdict, Refusal> {
        let probe = &self.measure.probe;
        let mut limits = self.limits(run, baseline)?;
        let Measurement { value, at, seen, likely, breach, violations, natural_max, mut details } =
            self.take(run, other, limits)?;
        if limits.is_none() {
            limits.max = natural_max;
        }
        let (too_low, too_high) = limits.broken_by(value);
        let violated = too_low || too_high || breach.is_some();
        let dimension = run.reported(probe.dimension());
        let versus = baseline.map(|baseline| format!("the `versus` run measures {}", dimension.show(baseline)));
        baseline.into_iter().for_each(|baseline| details["versus"] = baseline.into());
        let inactive = run.trace.inactive.first().map(|first| {
            format!("bones that are null at times are not judged: {}, such as `{first}`", run.trace.inactive.len())
        });
        let violations = if violated { violations.into_vec() } else { Vec::new() };
        let verdict = Verdict {
            reading: Some(Box::new(Reading {
                value,
                dimension,
                limits,
                breach: breach.is_some(),
                at,
                violations,
                details,
            })),
            sentences: breach.into_iter().chain([seen]).chain(versus).chain(inactive).collect(),
            likely: likely.filter(|_| if probe.default_limits().min.is_some() { too_low } else { too_high }),
            advice: violated.then(|| {
                Box::new(Advice {
                    principle: probe.principle().map(str::to_owned),
                    fix: probe.fix().map(str::to_owned),
                })
            }),
            ..Verdict::default()
        };
        Ok(conclude(verdict, violated, self.expectation))
    }

    /// The case's own limits, narrowed by those that `versus` sets round `baseline`.
    fn limits(&self, run: &Recording, baseline: Option<f64>) -> Result<Limits, Refusal> {
        let resolve = |limit: Option<Amount>| limit.map(|amount| self.measure.probe.resolve(run, amount)).transpose();
        let Limits { min, max } = self.measure.limits;
        let (min, max) = (resolve(min)?, resolve(max)?);
        let Some((versus, baseline)) = self.measure.versus.as_ref().zip(baseline) else {
            return Ok(Limits { min, max });
        };
        let width = |margin: Option<Margin>| match margin {
            Some(Margin::Share(0.0)) => Ok(Some(0.0)),
            Some(Margin::Share(share)) => Ok(Some((share * baseline.abs()).max(ROUNDING))),
            Some(Margin::Amount(amount)) => resolve(Some(amount)),
            None => Ok(None),
        };
        Ok(Limits {
            min: min.into_iter().chain(width(versus.decrease)?.map(|width| baseline - width)).reduce(f64::max),
            max: max.into_iter().chain(width(versus.increase)?.map(|width| baseline + width)).reduce(f64::min),
        })
    }

    fn take(
        &self,
        run: &Recording,
        other: Option<&Recording>,
        Limits { min, max }: Limits,
    ) -> Result<Measurement, Refusal> {
        let (probe, judged) = (&self.measure.probe, judged_samples(run, self.expectation)?);
        if !probe.reads_non_finite() {
            let theirs =
                other.map_or(Ok(()), |other| require_finite(other, 0..other.trace.times().len(), "the other run"));
            let whose = if theirs.is_ok() { "the run" } else { "the run, and the other is not finite either" };
            require_finite(run, judged.iter().copied(), whose)?;
            theirs?;
        }
        let (windowed, chosen) = (self.expectation.is_windowed(), self.expectation.during.is_some());
        let measurement =
            probe.measure(&Evidence { run, judged: &judged, windowed, chosen, other, marks: self.marks, min, max })?;
        Some(measurement)
            .filter(|measurement| measurement.value.is_finite())
            .ok_or_else(|| Refusal::no_evidence("the measured value is NaN or infinite"))
    }
}

/// Sets the outcome. A control passes only if it was violated.
pub fn conclude(mut verdict: Verdict, violated: bool, expectation: &Expectation) -> Verdict {
    verdict.outcome = if violated == expectation.fails { Outcome::Passed } else { Outcome::Failed };
    if expectation.fails && !violated {
        verdict.sentences.insert(0, "`fails: true` expects a violation, and there is none".to_owned());
    }
    verdict
}
