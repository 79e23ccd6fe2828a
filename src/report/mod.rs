//! Verdicts as text, for people and for programs. Text is styled; `plain` strips that.

mod digest;
#[cfg(feature = "cli")]
pub mod json;
pub mod note;
#[cfg(feature = "cli")]
pub mod summary;

pub use digest::{Digest, Showing};

/// The commands that a failure ends with. They differ between `cargo test` and the binary.
pub trait Commands {
    fn rerun(&self, test: &str) -> String;

    /// Takes the pending snapshots, of one test or of all.
    fn accept(&self, test: Option<&str>) -> String;

    /// Runs one test and takes its snapshot, when none was left pending.
    fn update(&self, test: &str) -> String;

    fn prune(&self) -> String;
}

pub mod style {
    use anstyle::{AnsiColor, Style};

    pub const BAD: Style = AnsiColor::Red.on_default().bold();
    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    pub const STRONG: Style = Style::new().bold();
    pub const LABEL: Style = AnsiColor::Cyan.on_default();
    pub const REMOVED: Style = AnsiColor::Red.on_default();
    pub const ADDED: Style = AnsiColor::Green.on_default();
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}
