//! Engines that are not ours: a user's Rust type, or a child process. Both get the same request.

mod child;
mod command;
mod engines;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod request;
mod runtime;
mod steps;
mod warden;

pub use engines::{OutsideEngines, Runtimes};
pub use request::{Bone, Channel, ClipPlay, Drive, Impulse, Request, Step};
pub use runtime::{ClipInfo, Factory, Runtime, RuntimeError};

use crate::base::mistake::Mistake;

#[derive(Debug)]
pub enum EngineError {
    /// The case is wrong, or asks what the engine cannot do.
    Mistake(Mistake),
    /// The engine is at fault: what happened, then anything that it printed.
    Failed(Vec<String>),
}

impl From<Mistake> for EngineError {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl EngineError {
    fn failed(what: impl std::fmt::Display) -> Self {
        Self::with_output(what, Vec::new())
    }

    fn with_output(what: impl std::fmt::Display, printed: Vec<String>) -> Self {
        Self::Failed(format!("the engine {what}").lines().map(str::to_owned).chain(printed).collect())
    }
}
