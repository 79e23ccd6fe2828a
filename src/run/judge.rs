//! Turns a probe's measurement into a verdict. Windows, limits, `versus`, `fails` and the rule that no
//! evidence is a failure are applied here, and nowhere else.

use super::verdict::Advice;
use super::{Outcome, Reading, Verdict};
use crate::base::quantity::Amount;
use crate::base::text::rounded;
use crate::base::window::{Marks, Window};
use crate::case::{Expectation, Margin, Measure};
use crate::probe::{Evidence, Limits, Measurement, Recording, Refusal, Side};
use crate::trace::Trace;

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

/// A NaN passes most comparisons, so a probe must never be believed of one. `trace` is that of `run`, once played.
pub fn require_finite(run: &Recording, trace: &Trace, samples: &[usize]) -> Result<(), Refusal> {
    trace.first_spoilt(Some(samples)).map_or(Ok(()), |(sample, name)| Err(run.not_finite(name, sample, Side::This)))
}

/// Says which of several runs had no evidence.
pub fn refused_in(run: &str, refusal: Refusal) -> Refusal {
    match refusal {
        Refusal::NoEvidence(lack, why) => lack.because(format!("in {run}, {why}")),
        other => other,
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub expectation: &'a Expectation,
    pub measure: &'a Measure,
    pub marks: &'a Marks,
}

/// A probe, with the samples and the limits that it is to judge by.
pub struct Question<'a> {
    judge: Judge<'a>,
    run: &'a Recording,
    other: Option<&'a Recording>,
    judged: Vec<usize>,
    limits: Limits,
    baseline: Option<f64>,
}

impl Question<'_> {
    pub fn evidence(&self) -> Evidence<'_> {
        let Self { judge: Judge { expectation, marks, .. }, run, other, limits: Limits { min, max }, .. } = *self;
        let (windowed, chosen) = (expectation.is_windowed(), expectation.during.is_some());
        Evidence { run, judged: &self.judged, windowed, chosen, other, marks, min, max, illustrates: false }
    }

    /// `trace` is that of the run, once played. A NaN in another run that is not kept is found as that is read.
    pub fn require_finite(&self, trace: &Trace) -> Result<(), Refusal> {
        if self.judge.measure.probe.describe().takes_nan {
            return Ok(());
        }
        let Some((sample, name)) = trace.first_spoilt(Some(&self.judged)) else {
            let theirs = self.other.and_then(|other| Some((other, other.trace.first_spoilt(None)?)));
            return theirs.map_or(Ok(()), |(other, (sample, name))| Err(other.not_finite(name, sample, Side::Other)));
        };
        let read = |other| self.evidence().frames_of(other)?.for_each(|_| Ok(()));
        let is_alone = self.other.is_none_or(|other| read(other).is_ok());
        Err(self.run.not_finite(name, sample, if is_alone { Side::This } else { Side::Both }))
    }

    /// As `measure`, with the series and the illustration. Both runs have kept every pose.
    pub fn illustrated(&self) -> Result<Measurement, Refusal> {
        self.require_finite(&self.run.trace)?;
        self.judge.measure.probe.measure(&Evidence { illustrates: true, ..self.evidence() })
    }

    /// Of a run that has been played.
    fn measure(&self) -> Result<Measurement, Refusal> {
        self.require_finite(&self.run.trace)?;
        self.judge.measure.probe.measure(&self.evidence())
    }

    pub fn verdict(&self, measurement: Measurement) -> Result<Verdict, Refusal> {
        let Self { judge, run, mut limits, baseline, .. } = *self;
        let probe = judge.measure.probe.describe();
        let Measurement { value, at, seen, likely, breach, violations, natural_max, remarks, mut details, .. } =
            finite(measurement)?;
        if limits.is_none() {
            limits.max = natural_max;
        }
        let (too_low, too_high) = limits.broken_by(value);
        let violated = too_low || too_high || breach.is_some();
        let dimension = run.reported(probe.dimension);
        let versus = baseline.map(|baseline| format!("the `versus` run measures {}", dimension.show(baseline)));
        if let Some(baseline) = baseline {
            details["versus"] = baseline.into();
        }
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
                remarks,
                details,
            })),
            sentences: breach.into_iter().chain([seen]).chain(versus).chain(inactive).collect(),
            likely: likely.filter(|_| if probe.limits.usual().min.is_some() { too_low } else { too_high }),
            advice: violated.then(|| {
                Box::new(Advice { principle: probe.principle.map(str::to_owned), fix: probe.fix.map(str::to_owned) })
            }),
            ..Verdict::default()
        };
        Ok(conclude(verdict, violated, judge.expectation))
    }
}

fn finite(measurement: Measurement) -> Result<Measurement, Refusal> {
    Some(measurement)
        .filter(|measurement| measurement.value.is_finite())
        .ok_or_else(|| Refusal::no_evidence("the measured value is NaN or infinite"))
}

impl<'a> Judge<'a> {
    pub fn ask(
        self,
        run: &'a Recording,
        other: Option<&'a Recording>,
        baseline: Option<f64>,
    ) -> Result<Question<'a>, Refusal> {
        let limits = self.limits(run, baseline)?;
        Ok(Question { judge: self, run, other, judged: judged_samples(run, self.expectation)?, limits, baseline })
    }

    /// The probe's value in the `versus` variant.
    pub fn baseline(self, run: &Recording, other: Option<&Recording>) -> Result<f64, Refusal> {
        // Only the side matters: both runs must choose their worst value in the same direction.
        let is_lower = self.limits(run, Some(0.0)).is_ok_and(|limits| limits.max.is_none() && limits.min.is_some());
        let limits = if is_lower { Limits::at_least(0.0) } else { Limits::NONE };
        let value = || {
            let judged = judged_samples(run, self.expectation)?;
            Ok(finite(Question { judge: self, run, other, judged, limits, baseline: None }.measure()?)?.value)
        };
        value().map_err(|refusal| refused_in("the `versus` run", refusal))
    }

    /// Of a run that has been played.
    pub fn verdict(
        self,
        run: &Recording,
        other: Option<&Recording>,
        baseline: Option<f64>,
    ) -> Result<Verdict, Refusal> {
        let question = self.ask(run, other, baseline)?;
        question.verdict(question.measure()?)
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
}

/// Sets the outcome. A control passes only if it was violated.
pub fn conclude(mut verdict: Verdict, violated: bool, expectation: &Expectation) -> Verdict {
    verdict.outcome = if violated == expectation.fails { Outcome::Passed } else { Outcome::Failed };
    if expectation.fails && !violated {
        verdict.sentences.insert(0, "`fails: true` expects a violation, and there is none".to_owned());
    }
    verdict
}
