//! The `snapshot` probe: takes one, compares it with the stored one, and stores it as allowed.

use std::sync::Arc;

use super::judge::{conclude, judged_samples, refused_in, require_finite};
use super::{Changed, Outcome, Prepared, Reading, Stored, Test, Tools, Verdict};
use crate::base::quantity::Dimension;
use crate::case::{Check, Expectation, Plan, SnapshotSpec};
use crate::probe::{Limits, Recording, Refusal, Remarks};
use crate::snapshot::{self, Slot, Snapshot, Subject, Tolerance, Update, Written};
use crate::trace::shell;

const DEFAULT_WITHIN: f64 = 1e-4;

pub struct SnapshotTest<'a> {
    pub test: &'a Test,
    pub expectation: &'a Expectation,
    pub spec: &'a SnapshotSpec,
    pub slot: &'a Slot,
}

impl Test {
    /// The text of the snapshot that it takes of `run`, if it takes one.
    pub fn snapshot_text(&self, run: &Recording) -> Option<String> {
        let expectation = self.expectation()?;
        let Check::Snapshot(spec) = &expectation.check else { return None };
        let test = SnapshotTest { test: self, expectation, spec, slot: self.slot()? };
        let tolerance = test.tolerance(run).ok()?;
        Some(test.with_subject(run, |subject| Snapshot::take(&self.name, subject, tolerance)).ok()?.text)
    }
}

impl SnapshotTest<'_> {
    pub fn judge(&self, run: &Recording, update: Update) -> Result<Verdict, Refusal> {
        let tolerance = self.tolerance(run)?;
        let new = self.with_subject(run, |subject| Snapshot::take(&self.test.name, subject, tolerance))?;
        let mut verdict = self.compare(new, Some(run), tolerance, update)?;
        if let Some(reading) = &mut verdict.reading {
            reading.dimension = run.reported(reading.dimension);
        }
        Ok(verdict)
    }

    /// One exact snapshot of every rig of a population.
    pub fn judge_population(&self, members: &[Arc<Plan>], tools: &Tools, update: Update) -> Result<Verdict, Refusal> {
        let digest = |(number, plan): (usize, &Arc<Plan>)| {
            let run = Prepared::new(&plan.setup, tools, None).and_then(|run| run.simulate(tools));
            run.and_then(|run| self.with_subject(&run, snapshot::digest))
                .map_err(|refusal| refused_in(&format!("rig {number}"), refusal))
        };
        let digests: Vec<_> = members.iter().enumerate().map(digest).collect::<Result<_, _>>()?;
        self.compare(Snapshot::of_population(&self.test.name, &digests), None, None, update)
    }

    fn compare(
        &self,
        new: Snapshot,
        run: Option<&Recording>,
        tolerance: Option<Tolerance>,
        update: Update,
    ) -> Result<Verdict, Refusal> {
        let (old, mut change) = self.slot.compare(&new);
        let changed = !change.is_none();
        let summary =
            changed.then(|| Changed::of(self.test.rig_file(), &mut change, run.map(|run| (&*run.rig, &run.timeline))));
        let mut verdict = Verdict { sentences: change.sentences(), ..Verdict::default() };
        verdict.reading = change.largest.map(|(value, at)| {
            Box::new(Reading {
                value,
                dimension: Dimension::Length,
                limits: Limits { min: None, max: tolerance.map(|tolerance| tolerance.metres) },
                breach: false,
                at: Some(at),
                violations: Vec::new(),
                remarks: Remarks::default(),
                details: serde_json::Value::Null,
            })
        });
        // A control's snapshot is meant to differ, so it is kept as it is.
        if self.expectation.fails && old.is_some() {
            return Ok(conclude(verdict, changed, self.expectation));
        }
        let written = update.store(self.slot, &new, changed)?;
        verdict.outcome = if changed && written != Written::Accepted { Outcome::Failed } else { Outcome::Passed };
        if let Some(summary) = summary {
            verdict.changed = Some(Box::new(Changed { written, ..summary }));
            let diff = old.map(|old| snapshot::diff(&old.text, &new.text, snapshot::SHORT_DIFF)).unwrap_or_default();
            verdict.stored = Some(Stored::Changed { diff, written });
        }
        Ok(verdict)
    }

    fn tolerance(&self, run: &Recording) -> Result<Option<Tolerance>, Refusal> {
        let metres = self.spec.within.as_ref().map_or(Ok(DEFAULT_WITHIN), |within| run.resolve(within.0))?;
        let channel = self.spec.channel_within.as_ref().map_or(shell::DEFAULT_CHANNEL_TOLERANCE, |within| within.0);
        Ok((!self.spec.exact).then_some(Tolerance { metres, channel }))
    }

    fn with_subject<T>(&self, run: &Recording, take: impl FnOnce(Subject) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let samples = judged_samples(run, self.expectation)?;
        require_finite(run, &run.trace, &samples)?;
        let bones = run.bones(self.spec.bones.as_ref())?;
        let channels = run.channels_of(&bones);
        take(Subject { run, samples: &samples, bones: &bones, channels: &channels })
    }
}
