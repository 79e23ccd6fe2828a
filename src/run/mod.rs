//! Running tests: each run is simulated once, judged by its probes, and dropped.

mod against;
mod batch;
mod changed;
mod jobs;
mod judge;
mod known;
mod memory;
mod mutating;
pub mod mutation;
mod needs;
mod planting;
mod player;
mod playing;
mod pool;
mod replay;
mod shard;
mod shrink;
mod simulate;
mod snapshot;
mod suite;
pub mod survey;
mod test;
mod verdict;

pub use against::{Baseline, Removed};
pub use changed::Changed;
pub use known::{Amendment, Known};
pub use pool::{Options, Pool, worker_count, worker_thread};
pub use replay::Replay;
pub use shard::{Place, Shard};
pub use simulate::{Prepared, Tools};
pub use suite::{Selection, Suite, SuiteError};
pub use test::{Job, Test};
pub use verdict::{Outcome, Reading, Stored, Verdict};
