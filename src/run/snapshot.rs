//! The `snapshot` probe: takes one, compares it with the stored one, and stores it as allowed.

use super::judge::{conclude, judged_samples, require_finite};
use super::{Outcome, Reading, Stored, Verdict};
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::case::{Expectation, SnapshotSpec};
use crate::probe::{Limits, Recording, Refusal};
use crate::snapshot::{self, Slot, Snapshot, Subject, Tolerance, Update, Written};
use crate::trace::shell;

const DEFAULT_WITHIN: f64 = 1e-4;

pub struct SnapshotTest<'a> {
    pub name: &'a str,
    pub expectation: &'a Expectation,
    pub spec: &'a SnapshotSpec,
    pub slot: &'a Slot,
}

impl SnapshotTest<'_> {
    pub fn judge(&self, run: &Recording, update: Update) -> Result<Verdict, Refusal> {
        let tolerance = self.tolerance(run)?;
        let new = self.take(run, tolerance)?;
        let (old, change) = self.slot.compare(&new);
        let changed = !change.is_none();
        let mut verdict = Verdict { sentences: change.sentences().cloned().collect(), ..Verdict::default() };
        verdict.reading = change.largest.map(|(value, at)| {
            Box::new(Reading {
                value,
                dimension: Dimension::Length,
                limits: Limits { min: None, max: tolerance.map(|tolerance| tolerance.metres) },
                breach: false,
                at: Some(at),
                details: serde_json::Value::Null,
            })
        });
        // A control's snapshot is meant to differ, so it is kept as it is.
        if self.expectation.fails && old.is_some() {
            return Ok(conclude(verdict, changed, self.expectation));
        }
        let written = update.store(self.slot, &new, changed).map_err(Mistake::new)?;
        verdict.outcome = if changed && written != Written::Accepted { Outcome::Failed } else { Outcome::Passed };
        if changed {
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

    fn take(&self, run: &Recording, tolerance: Option<Tolerance>) -> Result<Snapshot, Refusal> {
        let samples = judged_samples(run, self.expectation)?;
        require_finite(run, samples.iter().copied(), "the run")?;
        let bones = run.bones(self.spec.bones.as_ref())?;
        let channels = run.channels_of(&bones);
        Snapshot::take(self.name, Subject { run, samples: &samples, bones: &bones, channels: &channels }, tolerance)
    }
}
