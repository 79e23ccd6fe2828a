//! Judges the tests of one run.

use super::memory::Memory;
use super::needs::Needs;
use super::simulate::Alteration;
use super::snapshot::SnapshotTest;
use super::{Job, Options, Outcome, Prepared, Stored, Test, Tools, Verdict};
use crate::base::mistake::Mistake;
use crate::base::text::{counted, listed};
use crate::base::{files, panics};
use crate::case::{Check, Expectation, Plan};
use crate::probe::{Recording, Refusal};

pub struct Batch<'a> {
    pub tests: &'a [Test],
    pub tools: &'a Tools<'a>,
    pub memory: &'a Memory,
    pub options: Options,
}

impl<'a> Batch<'a> {
    /// A verdict for each test.
    pub fn judge(&self) -> Vec<Verdict> {
        let first = &self.tests[0];
        let shared = match (&first.job, &first.unmet) {
            (Job::Probe { plan, .. }, None) => return self.judge_probes(plan, Alteration::default()),
            (Job::Population { members, index, .. }, None) => self
                .snapshot_test(first, &members[0].expectations[*index])
                .and_then(|test| test.judge_population(members, self.tools, self.options.update))
                .unwrap_or_else(Verdict::from),
            (Job::Plant { plant, planting }, None) => planting.judge(plant, self),
            _ => self.without_running(first),
        };
        vec![shared; self.tests.len()]
    }

    pub(super) fn judge_probes(&self, plan: &'a Plan, alteration: Alteration) -> Vec<Verdict> {
        let expectations: Vec<_> = self.tests.iter().filter_map(Test::expectation).collect();
        let snapshot = |index: usize, run: &Recording| {
            self.snapshot_test(&self.tests[index], expectations[index])?.judge(run, self.options.update)
        };
        let verdicts = self.judge_run(plan, &expectations, alteration, snapshot);
        let with_known = |((test, expectation), verdict): ((&Test, &&Expectation), _)| {
            if expectation.fails || expectation.is_snapshot() {
                verdict
            } else {
                test.known.apply(&test.name, verdict, self.options.record_known)
            }
        };
        self.tests.iter().zip(&expectations).zip(verdicts).map(with_known).collect()
    }

    /// Simulates the run once, and gives a verdict for each expectation. `snapshot` judges one of those, by its index.
    pub(super) fn judge_run(
        &self,
        plan: &Plan,
        expectations: &[&Expectation],
        alteration: Alteration,
        snapshot: impl Fn(usize, &Recording) -> Result<Verdict, Refusal>,
    ) -> Vec<Verdict> {
        let each = || {
            let main = Prepared::altered(&plan.setup, self.tools, None, alteration)?;
            let needs = expectations.iter().map(|expectation| match &expectation.check {
                Check::Measure(measure) => Needs::of(expectation, measure, &main, self.tools),
                Check::Snapshot(_) => Ok(Needs::default()),
            });
            let needs: Vec<_> = needs.collect();
            // Each probe's runs are dropped before the next one's are made, so only the largest count.
            let most_needed = needs.iter().flatten().map(Needs::trace_bytes).max().unwrap_or(0);
            let _reserved = self.memory.reserve(main.trace_bytes() + most_needed);
            let reads_poses = expectations.iter().any(|expectation| expectation.check.reads_finite_poses());
            let run = main.simulate_for(reads_poses, self.tools)?;
            let one = |index: usize, needs: Needs| match &expectations[index].check {
                Check::Measure(measure) => needs.judge(expectations[index], measure, &run, &plan.marks, self.tools),
                Check::Snapshot(_) => snapshot(index, &run),
            };
            let guarded = |(index, needs): (usize, Result<Needs, Refusal>)| {
                panics::guard(|| one(index, needs?))
                    .map_or_else(Verdict::of_panic, |own| own.unwrap_or_else(Verdict::from))
            };
            Ok(needs.into_iter().enumerate().map(guarded).collect())
        };
        each().unwrap_or_else(|refusal: Refusal| vec![refusal.into(); expectations.len()])
    }

    fn snapshot_test(&self, test: &'a Test, expectation: &'a Expectation) -> Result<SnapshotTest<'a>, Refusal> {
        let (Check::Snapshot(spec), Some((slot, store))) = (&expectation.check, test.stored()) else {
            return Err(Refusal::no_evidence("the test has no snapshot"));
        };
        store.check_owner(slot).map_err(Mistake::new)?;
        Ok(SnapshotTest { test, expectation, spec, slot })
    }

    fn without_running(&self, test: &Test) -> Verdict {
        let list = |names: &[String]| listed(names.iter().map(String::as_str));
        match &test.job {
            Job::Probe { .. } | Job::Population { .. } | Job::Plant { .. } => {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::quantity::{Amount, Dimension};
    use crate::case::Extensions;
    use crate::probe::{Evidence, Kind, Limits, Measurement, Probe};
    use crate::run::{Pool, Selection, Suite};

    struct Buggy;

    impl Probe for Buggy {
        fn dimension(&self) -> Dimension {
            Dimension::Count
        }

        fn default_limits(&self) -> Limits<Amount> {
            Limits::NONE
        }

        fn measure(&self, _: &Evidence) -> Result<Measurement, Refusal> {
            panic!("a slip")
        }
    }

    #[test]
    fn a_probe_that_panics_fails_only_its_own_test() {
        let project = tempfile::tempdir().unwrap();
        let case = project.path().join("case.yaml");
        std::fs::write(&case, "rig: {bones: {a: {}}}\nexpect: [buggy, finite]").unwrap();
        let probes = vec![Kind { name: "buggy", keys: || &[], read: |_| Ok(Box::new(Buggy)) }];
        let extensions = Extensions { probes, ..Extensions::default() };
        let suite = Suite::find(Selection { paths: &[case], snapshots: None, exact: None }, &extensions).unwrap();
        let options =
            Options { jobs: None, update: crate::snapshot::Update::No, require_all: false, record_known: false };
        let pool = Pool::start(suite.tests, suite.rigs, extensions.runtimes, options);
        assert_eq!([0, 1].map(|test| pool.verdict(test).outcome), [Outcome::Error, Outcome::Passed]);
    }
}
