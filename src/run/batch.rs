//! Judges the tests of one run.

use super::memory::Memory;
use super::needs::Needs;
use super::snapshot::SnapshotTest;
use super::{Job, Options, Outcome, Prepared, Stored, Test, Tools, Verdict};
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::{counted, listed};
use crate::case::{Check, Expectation};
use crate::probe::{Recording, Refusal};

pub struct Batch<'a> {
    pub tests: &'a [Test],
    pub tools: &'a Tools<'a>,
    pub memory: &'a Memory,
    pub options: Options,
}

impl<'a> Batch<'a> {
    /// A verdict for each test, or one that they all share.
    pub fn judge(&self) -> Result<Vec<Verdict>, Box<Verdict>> {
        let first = &self.tests[0];
        let plan = match (&first.job, &first.unmet) {
            (Job::Probe { plan, .. }, None) => plan,
            _ => return Err(Box::new(self.without_running(first))),
        };
        let shared = |refusal: Refusal| Box::new(Verdict::from(refusal));
        let main = Prepared::new(&plan.setup, self.tools, None).map_err(shared)?;
        let expectations: Vec<_> = self.tests.iter().filter_map(Test::expectation).collect();
        let needs_of = |expectation: &&'a Expectation| match &expectation.check {
            Check::Measure(measure) => Needs::of(expectation, measure, &main, self.tools),
            Check::Snapshot(_) => Ok(Needs::default()),
        };
        let needs: Vec<_> = expectations.iter().map(needs_of).collect();
        // Each probe's runs are dropped before the next one's are made, so only the largest count.
        let most_needed = needs.iter().flatten().map(Needs::trace_bytes).max().unwrap_or(0);
        let _reserved = self.memory.reserve(main.trace_bytes() + most_needed);
        let run = main.simulate(self.tools).map_err(shared)?;
        let work = self.tests.iter().zip(expectations).zip(needs);
        Ok(work
            .map(|((test, expectation), needs)| {
                needs.and_then(|needs| self.one(test, expectation, needs, &run)).unwrap_or_else(Verdict::from)
            })
            .collect())
    }

    fn one(&self, test: &Test, expectation: &Expectation, needs: Needs, run: &Recording) -> Result<Verdict, Refusal> {
        match (&expectation.check, &test.job) {
            (Check::Measure(measure), Job::Probe { plan, .. }) => {
                let verdict = needs.judge(expectation, measure, run, &plan.marks, self.tools)?;
                Ok(if expectation.fails {
                    verdict
                } else {
                    test.known.apply(&test.name, verdict, self.options.record_known)
                })
            }
            (Check::Snapshot(spec), Job::Probe { slot: Some((slot, store)), .. }) => {
                store.check_owner(slot).map_err(Mistake::new)?;
                SnapshotTest { name: &test.name, expectation, spec, slot }.judge(run, self.options.update)
            }
            _ => Err(Refusal::no_evidence("the test has no run")),
        }
    }

    fn without_running(&self, test: &Test) -> Verdict {
        let list = |names: &[String]| listed(names.iter().map(String::as_str));
        match &test.job {
            Job::Probe { .. } => {
                let outcome = if self.options.require_all { Outcome::Failed } else { Outcome::Ignored };
                Verdict::saying(outcome, format!("this case {}", test.unmet.as_deref().unwrap_or_default()))
            }
            Job::Broken(mistakes) => Verdict::error(mistakes.clone()),
            Job::Orphans(orphans) => {
                let paths: Vec<_> = orphans.iter().map(|slot| files::shown(&slot.path)).collect();
                let sentence = format!("no test uses {}: {}", counted(paths.len(), "snapshot"), list(&paths));
                Verdict { stored: Some(Stored::Orphaned), ..Verdict::saying(Outcome::Failed, sentence) }
            }
            Job::StrayDefects(names) => {
                let outcome = if self.options.record_known { Outcome::Passed } else { Outcome::Failed };
                let file = files::shown(&test.known.path);
                Verdict::saying(
                    outcome,
                    format!("{file} has entries for no test: {}; `--record-known` removes them", list(names)),
                )
            }
        }
    }
}
