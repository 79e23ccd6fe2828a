//! Ceilings on work and memory. Work past one is refused unless the limit says otherwise, and never subsampled.

use std::sync::OnceLock;

/// A ceiling that the user can raise through an environment variable.
pub struct Limit {
    counted: &'static str,
    variable: &'static str,
    default: u64,
    value: OnceLock<u64>,
}

pub static TESTS: Limit = Limit::new("tests", "RIGPROBE_MAX_TESTS", 1_000_000);
pub static STEPS: Limit = Limit::new("steps in one run", "RIGPROBE_MAX_STEPS", 10_000_000);
pub static TRACE_BYTES: Limit = Limit::new("bytes of trace", "RIGPROBE_MAX_TRACE_BYTES", 2 << 30);
pub static ASSET_BYTES: Limit = Limit::new("bytes of asset", "RIGPROBE_MAX_ASSET_BYTES", 1 << 30);
pub static BONE_DEPTH: Limit = Limit::new("levels of bones", "RIGPROBE_MAX_BONE_DEPTH", 1024);
pub static YAML_BYTES: Limit = Limit::new("bytes of YAML", "RIGPROBE_MAX_YAML_BYTES", 16 << 20);
pub static EXPRESSION_CHARACTERS: Limit = Limit::new("characters of expression", "RIGPROBE_MAX_EXPRESSION", 1000);
pub static PROTOCOL_LINE_BYTES: Limit = Limit::new("bytes in a protocol line", "RIGPROBE_MAX_LINE_BYTES", 64 << 20);
/// Unless the engine has a `timeout`.
pub static SILENCE_SECONDS: Limit = Limit::new("seconds of silence", "RIGPROBE_TIMEOUT", 60);
/// How much trace may be in memory before further runs wait their turn.
pub static MEMORY_BYTES: Limit = Limit::new("bytes of traces", "RIGPROBE_MEMORY_BYTES", 4 << 30);
/// The largest trace that is kept for a probe that reads it in passes. A larger one is played again for each.
pub static KEPT_BYTES: Limit = Limit::new("bytes of trace", "RIGPROBE_KEPT_BYTES", 16 << 20);
/// How much motion the HTML report holds before it leaves players out, and says so.
pub static PAGE_BYTES: Limit = Limit::new("bytes of players", "RIGPROBE_MAX_PAGE_BYTES", 24 << 20);

#[derive(Clone, Debug, thiserror::Error)]
#[error("{wanted} {counted} is over the limit of {allowed}; set {variable} to raise it")]
pub struct OverLimit {
    wanted: u64,
    allowed: u64,
    counted: &'static str,
    variable: &'static str,
}

impl Limit {
    const fn new(counted: &'static str, variable: &'static str, default: u64) -> Self {
        Self { counted, variable, default, value: OnceLock::new() }
    }

    pub fn value(&self) -> u64 {
        let from_environment = || std::env::var(self.variable).ok()?.trim().parse().ok();
        *self.value.get_or_init(|| from_environment().unwrap_or(self.default))
    }

    pub fn check(&self, wanted: u64) -> Result<(), OverLimit> {
        let allowed = self.value();
        if wanted <= allowed {
            return Ok(());
        }
        Err(OverLimit { wanted, allowed, counted: self.counted, variable: self.variable })
    }
}
