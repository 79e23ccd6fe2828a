//! Worker threads that take one run at a time, and keep only its verdicts.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::memory::Memory;
use super::needs::Needs;
use super::snapshot::SnapshotTest;
use super::{Job, Outcome, Prepared, Stored, Test, Verdict};
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::{counted, listed};
use crate::case::{Check, Expectation};
use crate::probe::Refusal;
use crate::rig::RigCache;
use crate::snapshot::Update;

#[derive(Clone, Copy)]
pub struct Options {
    /// By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    pub update: Update,
    /// Whether a test whose requirements are not met fails, instead of being ignored.
    pub require_all: bool,
}

impl Options {
    pub fn from_environment() -> Self {
        let require_all =
            std::env::var("RIGPROBE_REQUIRE_ALL").is_ok_and(|value| !["", "0", "false"].contains(&&*value));
        Self { jobs: None, update: Update::from_environment(), require_all }
    }
}

pub struct Pool {
    pub tests: Vec<Test>,
    verdicts: Vec<OnceLock<Verdict>>,
    /// The tests of each run.
    batches: Vec<Range<usize>>,
    next_batch: AtomicUsize,
    rigs: Arc<RigCache>,
    memory: Memory,
    options: Options,
}

impl Pool {
    /// Starts on `tests` in the background, in order.
    pub fn start(tests: Vec<Test>, rigs: Arc<RigCache>, options: Options) -> Arc<Self> {
        let same_run = |a: &Test, b: &Test| a.plan().zip(b.plan()).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        let mut batches: Vec<Range<usize>> = Vec::new();
        for batch in tests.chunk_by(same_run) {
            let start = batches.last().map_or(0, |previous| previous.end);
            batches.push(start..start + batch.len());
        }
        let workers = options.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(batches.len());
        let verdicts = tests.iter().map(|_| OnceLock::new()).collect();
        let pool =
            Arc::new(Self { tests, verdicts, batches, next_batch: 0.into(), rigs, memory: Memory::default(), options });
        let spawn = |_: &usize| {
            let pool = pool.clone();
            thread::Builder::new().spawn(move || pool.work()).is_ok()
        };
        if (0..workers).take_while(spawn).count() == 0 {
            pool.work();
        }
        pool
    }

    /// Waits for the verdict of the test at `index`.
    pub fn verdict(&self, index: usize) -> &Verdict {
        self.verdicts[index].wait()
    }

    fn work(&self) {
        while let Some(batch) = self.batches.get(self.next_batch.fetch_add(1, Ordering::Relaxed)) {
            let tests = &self.tests[batch.clone()];
            // Someone waits for every verdict, so even a bug must leave one.
            let verdicts = catch_unwind(AssertUnwindSafe(|| self.judge_batch(tests)))
                .unwrap_or_else(|_| {
                    Err(Verdict::error(Mistake::new("this run panicked; the message is on standard error")))
                })
                .unwrap_or_else(|shared| vec![shared; tests.len()]);
            for (cell, verdict) in self.verdicts[batch.clone()].iter().zip(verdicts) {
                cell.get_or_init(|| verdict);
            }
        }
    }

    /// A verdict for each test, or one that they all share.
    fn judge_batch<'a>(&self, tests: &'a [Test]) -> Result<Vec<Verdict>, Verdict> {
        let plan = match (&tests[0].job, &tests[0].unmet) {
            (_, Some(unmet)) => {
                let outcome = if self.options.require_all { Outcome::Failed } else { Outcome::Ignored };
                return Err(Verdict::saying(outcome, format!("this case {unmet}")));
            }
            (Job::Broken(mistakes), _) => return Err(Verdict::error(mistakes.clone())),
            (Job::Orphans(orphans), _) => {
                let paths: Vec<_> = orphans.iter().map(|slot| files::shown(&slot.path)).collect();
                let sentence = format!(
                    "no test uses {}: {}",
                    counted(paths.len(), "snapshot"),
                    listed(paths.iter().map(String::as_str))
                );
                return Err(Verdict { stored: Some(Stored::Orphaned), ..Verdict::saying(Outcome::Failed, sentence) });
            }
            (Job::Probe { plan, .. }, _) => plan,
        };
        let main = Prepared::new(&plan.setup, &self.rigs, None).map_err(Verdict::error)?;
        let expectations: Vec<_> = tests.iter().filter_map(Test::expectation).collect();
        let needs_of = |expectation: &&'a Expectation| match &expectation.check {
            Check::Measure(measure) => Needs::of(expectation, measure, &main, &self.rigs),
            Check::Snapshot(_) => Ok(Needs::default()),
        };
        let needs: Vec<_> = expectations.iter().map(needs_of).collect();
        // Each probe's runs are dropped before the next one's are made, so only the largest count.
        let most_needed = needs.iter().flatten().map(Needs::trace_bytes).max().unwrap_or(0);
        let _reserved = self.memory.reserve(main.trace_bytes() + most_needed);
        let run = main.simulate().map_err(Verdict::error)?;
        let judge = |((test, expectation), needs): ((&Test, &Expectation), Result<Needs, Mistake>)| match (
            &expectation.check,
            &test.job,
        ) {
            (Check::Measure(measure), _) => needs?.judge(expectation, measure, &run, &plan.marks),
            (Check::Snapshot(spec), Job::Probe { slot: Some((slot, store)), .. }) => {
                store.check_owner(slot).map_err(Mistake::new)?;
                SnapshotTest { name: &test.name, expectation, spec, slot }.judge(&run, self.options.update)
            }
            (Check::Snapshot(_), _) => Err(Refusal::no_evidence("the snapshot has no file")),
        };
        Ok(tests.iter().zip(expectations).zip(needs).map(|work| judge(work).unwrap_or_else(Verdict::from)).collect())
    }
}
