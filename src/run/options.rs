//! How a suite is to be run.

use std::num::NonZeroUsize;

use crate::snapshot::Update;

#[derive(Clone, Copy)]
pub struct Options {
    /// By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    pub update: Update,
    /// Whether a test whose requirements are not met fails, instead of being ignored.
    pub require_all: bool,
    /// Whether new defects are about to be written to `_known.yaml`, and so pass.
    pub record_known: bool,
}

impl Options {
    pub fn from_environment() -> Self {
        let require_all =
            std::env::var("RIGPROBE_REQUIRE_ALL").is_ok_and(|value| !["", "0", "false"].contains(&&*value));
        Self { jobs: None, update: Update::from_environment(), require_all, record_known: false }
    }
}
