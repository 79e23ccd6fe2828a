//! `cargo test` for motion.
//!
//! A YAML case names a rig, a schedule and what to expect of the motion. [`Harness`] expands a
//! folder of cases into named tests, and keeps snapshots that a person can review in a pull request.
//!
//! ```yaml
//! # cases/hero/walk.yaml
//! rig: hero.glb
//! matrix: { fps: [24, 60] }
//! schedule: { clip: Walk, fps: $fps }
//! expect:
//!   - foot_slip: { velocity: auto, max: 1cm }
//!   - loop_seam
//!   - snapshot
//! ```
//!
//! The `docs` folder of the repository describes cases, probes, snapshots and the command line.

// Without the command line or the Spine engine, the parts that only they use are idle.
#![cfg_attr(not(all(feature = "cli", feature = "spine")), allow(dead_code, unused_imports))]

// Each module imports only those above it; `harness/cli/layers.rs` checks that.
mod base;

mod rig;

mod format;

mod author;

mod pose;

mod schedule;

mod trace;

mod engine;

mod scale;

mod probe;

mod case;

mod snapshot;

mod run;

mod report;

mod harness;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(fuzzing, test))]
pub mod fuzz;

pub use engine::{
    Bone, Channel, ClipInfo, ClipPlay, Drive, Impulse, Request, RequestStep as Step, Runtime, RuntimeError,
};
pub use harness::Harness;
pub use probe::{CustomProbe, Finding, Motion, Unit};
pub use trace::TraceWriter;
