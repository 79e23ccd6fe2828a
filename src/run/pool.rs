//! Worker threads that take one run at a time, and keep only its verdicts.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::batch::Batch;
use super::memory::Memory;
use super::playing::guarded;
use super::{Options, Test, Tools, Verdict, shrink};
use crate::author::RigCache;
use crate::base::text::printable;
use crate::engine::{OutsideEngines, Runtimes};

/// As much as a main thread has: a user's engine runs on a worker.
const STACK_BYTES: usize = 8 << 20;

const MOST_WARNINGS: usize = 10;

pub fn worker_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// With no `jobs`, one for each core; and never more than there are tasks.
pub fn worker_count(jobs: Option<NonZeroUsize>, tasks: usize) -> usize {
    jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(tasks)
}

pub struct Pool {
    pub tests: Vec<Test>,
    verdicts: Vec<OnceLock<Verdict>>,
    /// The tests of each run.
    batches: Vec<Range<usize>>,
    next_batch: AtomicUsize,
    rigs: Arc<RigCache>,
    runtimes: Runtimes,
    workers: Mutex<Vec<JoinHandle<()>>>,
    memory: Memory,
    options: Options,
}

impl Pool {
    /// Starts on `tests` in the background, in order.
    pub fn start(tests: Vec<Test>, rigs: Arc<RigCache>, runtimes: Runtimes, options: Options) -> Arc<Self> {
        let mut batches: Vec<Range<usize>> = Vec::new();
        for batch in tests.chunk_by(Test::shares_run) {
            let start = batches.last().map_or(0, |previous| previous.end);
            batches.push(start..start + batch.len());
        }
        let workers = worker_count(options.jobs, batches.len());
        let verdicts = tests.iter().map(|_| OnceLock::new()).collect();
        let pool = Arc::new(Self {
            tests,
            verdicts,
            batches,
            next_batch: 0.into(),
            rigs,
            runtimes,
            workers: Mutex::default(),
            memory: Memory::default(),
            options,
        });
        let spawn = |_| {
            let pool = pool.clone();
            worker_thread().spawn(move || pool.work()).ok()
        };
        let threads: Vec<_> = (0..workers).map_while(spawn).collect();
        if threads.is_empty() {
            pool.work();
        }
        *pool.workers.lock().unwrap_or_else(PoisonError::into_inner) = threads;
        pool
    }

    /// Waits for the workers, and so for their child processes, to end.
    pub fn finish(&self) {
        for worker in self.workers.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            drop(worker.join());
        }
    }

    /// Tells the user what is odd in the rigs' files, which no verdict shows.
    pub fn warn_of_oddities(&self) {
        let oddities = self.rigs.oddities();
        for oddity in oddities.iter().take(MOST_WARNINGS) {
            anstream::eprintln!("warning: {}", printable(oddity));
        }
        if oddities.len() > MOST_WARNINGS {
            anstream::eprintln!(
                "warning: and {} more; `rigprobe inspect FILE` shows a file's own",
                oddities.len() - MOST_WARNINGS
            );
        }
    }

    /// Waits for the verdict of the test at `index`.
    pub fn verdict(&self, index: usize) -> &Verdict {
        // A nap lets the workers get ahead, so that they need not wake this thread for every quick test.
        if self.verdicts[index].get().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        self.verdicts[index].wait()
    }

    /// Shrinking takes hundreds of runs, so only the first failure of each case gets it. Waiting
    /// for earlier verdicts is safe: batches are taken in order, and none waits for a later one.
    fn judge(&self, batch: &Batch, start: usize) -> Vec<Verdict> {
        let mut verdicts = batch.judge();
        let is_wanted = |(test, verdict)| shrink::is_wanted(test, verdict);
        let is_generated = batch.tests[0].plan().is_some_and(|plan| plan.member.is_some());
        if is_generated && let Some(first) = batch.tests.iter().zip(&verdicts).position(is_wanted) {
            let mut earlier = (0..start).rev().take_while(|&index| self.tests[index].case == batch.tests[0].case);
            if !earlier.any(|index| shrink::is_wanted(&self.tests[index], self.verdict(index))) {
                verdicts[first].reproduction = shrink::reproduction(&batch.tests[first], &verdicts[first], batch);
            }
        }
        verdicts
    }

    fn work(&self) {
        let tools = Tools { rigs: &self.rigs, outside: OutsideEngines::new(&self.runtimes) };
        while let Some(range) = self.batches.get(self.next_batch.fetch_add(1, Ordering::Relaxed)) {
            let batch =
                Batch { tests: &self.tests[range.clone()], tools: &tools, memory: &self.memory, options: self.options };
            // Someone waits for every verdict, so even a bug must leave one.
            let verdicts =
                guarded(|| Ok(self.judge(&batch, range.start))).unwrap_or_else(|bug| vec![bug.into(); range.len()]);
            for (cell, verdict) in self.verdicts[range.clone()].iter().zip(verdicts) {
                cell.get_or_init(|| verdict);
            }
        }
    }
}
