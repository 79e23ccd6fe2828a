//! Judges the tests of one run.

use super::judge::Judge;
use super::memory::Memory;
use super::needs::Needs;
use super::simulate::Alteration;
use super::snapshot::SnapshotTest;
use super::{Job, Options, Outcome, Prepared, Stored, Test, Tools, Verdict, playing};
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::base::text::{counted, listed};
use crate::case::{Check, Expectation, Plan, SEPARATOR};
use crate::probe::{Reads, Recording, Refusal};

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
            (Job::Plant { plant, planting }, None) => {
                planting.judge(plant, &|run, plan, plant| self.judge_planted(run, plan, plant))
            }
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

    /// Each test of a run but its snapshots and controls, by name.
    fn judge_planted(&self, run: &str, plan: &Plan, plant: Option<&'static Plant>) -> Vec<(String, Verdict)> {
        let counts = |expectation: &&Expectation| !expectation.is_snapshot() && !expectation.fails;
        let expectations: Vec<_> = plan.expectations.iter().filter(counts).collect();
        let no_snapshots = |_, _: &_| Err(Refusal::no_evidence("a plant takes no snapshot"));
        let verdicts = self.judge_run(plan, &expectations, Alteration { plant, ..Alteration::default() }, no_snapshots);
        let named = |(expectation, verdict): (&Expectation, Verdict)| {
            let test = [run, &expectation.name].join(SEPARATOR);
            let verdict = self.tests[0].known.apply(&test, verdict, false);
            (test, verdict)
        };
        expectations.into_iter().zip(verdicts).map(named).collect()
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
            let mut needs: Vec<_> = needs.map(Some).collect();
            let reads: Vec<_> = expectations.iter().map(|expectation| expectation.check.reads()).collect();
            let _reserved = self.memory.reserve(bytes_needed(&main, &needs, &reads));
            let mut run = main.open_for(&reads, self.tools)?;
            let judge = |index: usize| {
                let expectation = expectations[index];
                Some(Judge { expectation, measure: expectation.check.measure()?, marks: &plan.marks })
            };
            let mut verdicts = vec![None; expectations.len()];
            if run.player.is_some() {
                let folds = |&index: &usize| matches!((reads[index], &needs[index]), (Reads::Frames(_), Some(Ok(_))));
                let indices: Vec<_> = (0..reads.len()).filter(folds).collect();
                let folding = indices.iter().filter_map(|&index| Some((judge(index)?, needs[index].take()?.ok()?)));
                let folded = playing::fold_and_keep(&mut run, folding.collect(), &reads, self.tools)?;
                for (index, verdict) in indices.into_iter().zip(folded) {
                    verdicts[index] = Some(verdict);
                }
            }
            for (index, needs) in needs.into_iter().enumerate().filter_map(|(index, needs)| Some((index, needs?))) {
                verdicts[index] = Some(playing::guarded(|| match judge(index) {
                    Some(judge) => needs?.judge(judge, &run, self.tools),
                    None => snapshot(index, &run),
                }));
            }
            Ok(verdicts.into_iter().flatten().map(|verdict| verdict.unwrap_or_else(Verdict::from)).collect())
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

/// Probes that fold have their other runs at the same time. Each other probe's are dropped before the next one's are made.
fn bytes_needed(main: &Prepared, needs: &[Option<Result<Needs, Refusal>>], reads: &[Reads]) -> u64 {
    let (mut together, mut largest) = (0_u64, 0);
    for (needs, &reads) in needs.iter().zip(reads) {
        let bytes = needs.iter().flatten().map(|needs| needs.trace_bytes(reads)).sum();
        match reads {
            Reads::Frames(_) => together = together.saturating_add(bytes),
            _ => largest = largest.max(bytes),
        }
    }
    reads.iter().map(|&reads| main.bytes_kept_for(reads)).max().unwrap_or(0).saturating_add(together.max(largest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::quantity::Dimension;
    use crate::case::Extensions;
    use crate::probe::{Descriptor, Evidence, Kind, Measurement, Probe};
    use crate::run::{Pool, Selection, Suite};

    struct Buggy;

    impl Probe for Buggy {
        fn describe(&self) -> Descriptor<'_> {
            Descriptor::of(Dimension::Count)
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
        let documentation = crate::probe::Documentation::of_keys::<()>;
        let probes = vec![Kind { name: "buggy", documentation, keys: || &[], read: |_| Ok(Box::new(Buggy)) }];
        let extensions = Extensions { probes, ..Extensions::default() };
        let suite = Suite::find(Selection { paths: &[case], snapshots: None, exact: None }, &extensions).unwrap();
        let options =
            Options { jobs: None, update: crate::snapshot::Update::No, require_all: false, record_known: false };
        let pool = Pool::start(suite.tests, suite.rigs, extensions.runtimes, options);
        assert_eq!([0, 1].map(|test| pool.verdict(test).outcome), [Outcome::Error, Outcome::Passed]);
    }
}
