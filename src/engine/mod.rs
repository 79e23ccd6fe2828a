//! Engines turn a rig and steps into a trace.

mod keyframes;

use serde::Deserialize;

use crate::base::mistake::Mistake;
use crate::rig::Rig;
use crate::schedule::Timeline;
use crate::trace::Trace;

pub trait Engine {
    /// Takes every step of `timeline`, and adds to `trace` each that is a sample. A step that the
    /// engine cannot honour is an error, never skipped.
    fn run(&mut self, rig: &Rig, timeline: &Timeline, trace: &mut Trace) -> Result<(), Mistake>;
}

/// The `engine` key of a case.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EngineSpec {
    #[default]
    Keyframes,
}

impl EngineSpec {
    pub fn start(self) -> Box<dyn Engine> {
        match self {
            Self::Keyframes => Box::new(keyframes::Keyframes),
        }
    }
}
