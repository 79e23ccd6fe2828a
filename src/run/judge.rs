//! Turns a probe's measurement into a verdict. Windows, limits, `fails` and the rule that no
//! evidence is a failure are applied here, and nowhere else.

use super::{Outcome, Reading, Verdict};
use crate::base::quantity::Amount;
use crate::base::window::{Marks, Window};
use crate::case::{Expectation, Measure};
use crate::probe::{Evidence, Limits, Measurement, Recording, Refusal};

/// The samples that `during` and `except` leave.
pub fn judged_samples(run: &Recording, expectation: &Expectation) -> Result<Vec<usize>, Refusal> {
    let count = run.trace.times().len();
    let mut judged = vec![expectation.during.is_none(); count];
    for &window in expectation.during.iter().flatten() {
        let samples = run.samples_in(window);
        if samples.is_empty() {
            let Window { from, to } = window;
            let [from, to] = [from, to].map(|time| crate::base::text::rounded(run.timeline.clock.seconds(time)));
            let frames = run.frames(0, count - 1);
            return Err(Refusal::no_evidence(format!(
                "no sample lies in the window from {from} s to {to} s; the run has {frames}"
            )));
        }
        judged[samples].fill(true);
    }
    expectation.except.iter().for_each(|&window| judged[run.samples_in(window)].fill(false));
    let samples: Vec<_> = (0..count).filter(|&sample| judged[sample]).collect();
    if samples.is_empty() { Err(Refusal::no_evidence("`except` leaves no sample")) } else { Ok(samples) }
}

/// A NaN passes most comparisons, so a probe must never be handed one.
pub fn require_finite(run: &Recording, samples: impl IntoIterator<Item = usize>, whose: &str) -> Result<(), Refusal> {
    for sample in samples {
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

pub fn measure(
    expectation: &Expectation,
    Measure { probe, limits, .. }: &Measure,
    run: &Recording,
    other: Option<&Recording>,
    marks: &Marks,
) -> Result<Verdict, Refusal> {
    let judged = judged_samples(run, expectation)?;
    if !probe.reads_non_finite() {
        require_finite(run, judged.iter().copied(), "the run")?;
        other.map_or(Ok(()), |other| require_finite(other, 0..other.trace.times().len(), "the other run"))?;
    }
    let resolve = |limit: Option<Amount>| limit.map(|amount| run.resolve(amount)).transpose();
    let mut limits = Limits { min: resolve(limits.min)?, max: resolve(limits.max)? };
    let Measurement { value, at, seen, likely, breach, natural_max, details } = probe.measure(&Evidence {
        run,
        judged: &judged,
        windowed: expectation.is_windowed(),
        other,
        marks,
        max: limits.max,
    })?;
    if !value.is_finite() {
        return Err(Refusal::no_evidence("the measured value is NaN or infinite"));
    }
    if limits.is_none() {
        limits.max = natural_max;
    }
    let too_high = limits.max.is_some_and(|max| value > max);
    let violated = too_high || limits.min.is_some_and(|min| value < min) || breach.is_some();
    let verdict = Verdict {
        sentences: breach.into_iter().chain([seen]).collect(),
        reading: Some(Box::new(Reading { value, dimension: probe.dimension(), limits, at, details })),
        likely: likely.filter(|_| too_high),
        ..Verdict::default()
    };
    Ok(conclude(verdict, violated, expectation))
}

/// Sets the outcome. A control passes only if it was violated.
pub fn conclude(mut verdict: Verdict, violated: bool, expectation: &Expectation) -> Verdict {
    verdict.outcome = if violated == expectation.fails { Outcome::Passed } else { Outcome::Failed };
    if expectation.fails && !violated {
        verdict.sentences.insert(0, "`fails: true` expects a violation, and there is none".to_owned());
    }
    verdict
}
