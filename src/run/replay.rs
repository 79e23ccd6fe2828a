//! A test's run, simulated again and kept, for those who want to look at it.

use super::judge::Judge;
use super::needs::Needs;
use super::{Prepared, Reading, Test, Tools, Verdict};

use crate::case::{Expectation, Plan};
use crate::probe::{Descriptor, Illustration, Need, Recording, Refusal, Series};

pub struct Replay<'a> {
    pub run: Recording,
    /// The probe's own verdict, before known defects are applied. `None` for a snapshot.
    pub verdict: Option<Verdict>,
    /// These two are empty unless the probe measured something.
    pub series: Series,
    pub illustration: Illustration,
    other: Option<Recording>,
    versus: Option<Recording>,
    judge: Option<Judge<'a>>,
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
        let mut replay = Self {
            run: main.simulate(tools)?,
            verdict: None,
            series: Series::default(),
            illustration: Illustration::default(),
            other: None,
            versus: None,
            judge: None,
        };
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
        let question = judge.ask(&self.run, self.other.as_ref(), baseline)?;
        let mut measurement = question.illustrated()?;
        self.series = std::mem::take(&mut measurement.series);
        self.illustration = std::mem::take(&mut measurement.illustration);
        question.verdict(measurement)
    }

    pub fn descriptor(&self) -> Option<Descriptor<'a>> {
        self.judge.map(|judge| judge.measure.probe.describe())
    }

    /// The run that the probe compares this one with, or else its `versus` run.
    pub fn variant(&self) -> Option<&Recording> {
        let compares = self.descriptor().is_some_and(|probe| matches!(probe.need, Need::Variant(_)));
        self.other.as_ref().filter(|_| compares).or(self.versus.as_ref())
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.verdict.as_ref()?.reading.as_deref()
    }
}

#[cfg(test)]
mod tests;
