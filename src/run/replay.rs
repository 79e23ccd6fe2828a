//! A test's run, simulated again and kept, for those who want to look at it.

use super::judge::{Judge, judged_samples};
use super::needs::Needs;
use super::{Prepared, Reading, Test, Tools, Verdict};
use crate::base::quantity::Dimension;
use crate::case::{Expectation, Plan};
use crate::probe::{Evidence, Limits, Measurement, Need, Recording, Refusal};

/// A series has a point for each judged sample, up to this many.
const MOST_POINTS: usize = 160;
const FEWEST_POINTS: usize = 12;

/// A probe may read the whole run for each point, so a long run gets fewer. In bones times samples.
const BUDGET: usize = 1_000_000;

pub struct Replay<'a> {
    pub run: Recording,
    /// The probe's own verdict, before known defects are applied. `None` for a snapshot.
    pub verdict: Option<Verdict>,
    other: Option<Recording>,
    versus: Option<Recording>,
    judge: Option<Judge<'a>>,
}

/// A probe's value through a run.
#[derive(Clone, Debug)]
pub struct Series {
    /// In seconds, rising.
    pub times: Vec<f64>,
    /// In the base unit of `dimension`. `None` where the probe has nothing to measure.
    pub values: Vec<Option<f64>>,
    pub limits: Limits,
    pub dimension: Dimension,
    /// Each value is that of the run up to its time, and not that of its own instant.
    pub is_cumulative: bool,
}

/// Which samples a point of a series is measured over.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Its own, and this many on either side.
    Around(usize),
    FromStart,
    /// As `FromStart`, and given as a window, which a probe of holds takes in place of its hold.
    FromStartAsWindow,
}

impl<'a> Replay<'a> {
    /// Refuses a test that is not about one run, such as a broken case or a population's snapshot.
    pub fn of(test: &'a Test, tools: &Tools) -> Result<Self, Refusal> {
        let plan = test.plan().filter(|_| test.unmet.is_none());
        Self::of_plan(plan.ok_or_else(|| Refusal::no_evidence("the test has no run"))?, test.expectation(), tools)
    }

    /// A probe that refuses, or whose other runs fail, still leaves the run to look at.
    pub fn of_plan(plan: &'a Plan, expectation: Option<&'a Expectation>, tools: &Tools) -> Result<Self, Refusal> {
        let main = Prepared::new(&plan.setup, tools, None)?;
        let judge = expectation.and_then(|expectation| {
            Some(Judge { expectation, measure: expectation.check.measure()?, marks: &plan.marks })
        });
        let needs = judge.as_ref().map(|judge| Needs::of(judge.expectation, judge.measure, &main, tools));
        let mut replay = Self { run: main.simulate(tools)?, verdict: None, other: None, versus: None, judge: None };
        if let Some((judge, needs)) = judge.zip(needs) {
            let verdict = needs.and_then(|needs| replay.judged(&judge, needs, tools));
            replay.verdict = Some(verdict.unwrap_or_else(Verdict::from));
            replay.judge = Some(judge);
        }
        Ok(replay)
    }

    fn judged(&mut self, judge: &Judge, needs: Needs, tools: &Tools) -> Result<Verdict, Refusal> {
        let simulate = |run: Option<Prepared>| run.map(|run| run.simulate(tools)).transpose();
        self.other = simulate(needs.other)?;
        let mut baseline = None;
        if let Some((variant, other)) = needs.versus {
            let variant = self.versus.insert(variant.simulate(tools)?);
            baseline = Some(judge.baseline(variant, simulate(other)?.as_ref())?);
        }
        judge.verdict(&self.run, self.other.as_ref(), baseline)
    }

    /// The run that the probe compares this one with, or else its `versus` run.
    pub fn variant(&self) -> Option<&Recording> {
        let compares =
            self.judge.as_ref().is_some_and(|judge| matches!(judge.measure.probe.describe().need, Need::Variant(_)));
        self.other.as_ref().filter(|_| compares).or(self.versus.as_ref())
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.verdict.as_ref()?.reading.as_deref()
    }

    /// The probe, measured again over parts of the run: instant by instant if the worst instant gives the
    /// test's value, and otherwise from the start. `None` if neither leads to that value, as for a
    /// probe that only looks at the run as a whole, or if the value is itself a time or a rate.
    pub fn value_over_time(&self) -> Option<Series> {
        let (judge, reading) = (self.judge.as_ref()?, self.reading()?);
        let judged = judged_samples(&self.run, judge.expectation).ok().filter(|judged| judged.len() > 1)?;
        if matches!(reading.dimension, Dimension::Time | Dimension::Frequency) {
            return None;
        }
        // A window changes which other run such a probe is owed.
        let takes_window = !matches!(judge.measure.probe.describe().need, Need::OneCycle);
        [Reach::Around(0), Reach::Around(1), Reach::FromStart]
            .into_iter()
            .chain(takes_window.then_some(Reach::FromStartAsWindow))
            .find_map(|reach| self.series(judge, reading, &judged, reach))
    }

    fn series(&self, judge: &Judge, reading: &Reading, judged: &[usize], reach: Reach) -> Option<Series> {
        let (run, times) = (&self.run, self.run.trace.times());
        let Reading { value: whole, limits, dimension, .. } = *reading;
        let work = |run: &Recording| run.trace.times().len() * run.trace.bones.len();
        let points =
            (BUDGET / (work(run) + self.other.as_ref().map_or(0, work)).max(1)).clamp(FEWEST_POINTS, MOST_POINTS);
        let points = points.min(judged.len());
        let own = |point: usize| point * judged.len() / points..(point + 1) * judged.len() / points;
        let measure = |point: usize| {
            let own = own(point);
            let samples = match reach {
                Reach::Around(margin) => own.start.saturating_sub(margin)..(own.end + margin).min(judged.len()),
                _ => 0..own.end,
            };
            let evidence = Evidence {
                run,
                judged: &judged[samples],
                windowed: judge.expectation.is_windowed() || reach == Reach::FromStartAsWindow,
                chosen: judge.expectation.during.is_some() || reach == Reach::FromStartAsWindow,
                other: self.other.as_ref(),
                marks: judge.marks,
                min: limits.min,
                max: limits.max,
            };
            judge.measure.probe.measure(&evidence).ok().filter(|measured| measured.value.is_finite())
        };
        let is_whole = |value: f64| (value - whole).abs() <= 1e-9 * whole.abs();
        let is_cumulative = !matches!(reach, Reach::Around(_));
        // One point shows whether the rest are worth measuring.
        let worst = reading.at.as_ref().map(|at| judged.partition_point(|&sample| times[sample] < at.t));
        let telling = match is_cumulative {
            true => Some(points - 1),
            false => worst.and_then(|worst| (0..points).find(|&point| own(point).contains(&worst))),
        };
        if telling.is_some_and(|point| !measure(point).is_some_and(|measured| is_whole(measured.value))) {
            return None;
        }
        let measured: Vec<_> = (0..points).map(measure).collect();
        let known = || measured.iter().flatten();
        let (least, most) = (known().map(|m| m.value).reduce(f64::min)?, known().map(|m| m.value).reduce(f64::max)?);
        let place = |measured: &Measurement| measured.at.as_ref().map(|at| at.t);
        // A probe that ignores its samples gives one value at one place, whichever it is handed.
        let listens = least != most || !is_cumulative && known().any(|m| place(m) != known().next().and_then(place));
        (listens && (is_cumulative || is_whole(least) || is_whole(most))).then(|| Series {
            times: (0..points).map(|point| times[judged[own(point).end - 1]]).collect(),
            values: measured.iter().map(|measured| Some(measured.as_ref()?.value)).collect(),
            limits,
            dimension,
            is_cumulative,
        })
    }
}
