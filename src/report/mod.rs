//! Verdicts as text, for people and for programs. Text is styled; `plain` strips that.

pub mod changes;
mod digest;
pub mod github;
#[cfg(feature = "cli")]
pub mod junit;
pub mod markdown;
pub mod merge;
pub mod note;
pub mod overview;
#[cfg(feature = "cli")]
pub mod page;
#[cfg(feature = "cli")]
pub mod picture;
pub mod row;
#[cfg(feature = "cli")]
pub mod scene;
pub mod summary;
pub mod tally;

pub use digest::{Digest, Showing};

use crate::base::text::printable;
use crate::run::{Test, Verdict};

/// Such a run passes, so every format says this.
pub const NOTHING_RAN: &str = "nothing ran, because every test was ignored";

/// For standard error, which is seen whatever the format and wherever the report goes.
pub fn warn_that_nothing_ran() {
    anstream::eprintln!("warning: {NOTHING_RAN}; set RIGPROBE_REQUIRE_ALL=1 to make that a failure");
}

pub type Judged<'a> = (&'a Test, &'a Verdict);

/// The commands that a failure ends with. They differ between `cargo test` and the binary.
pub trait Commands {
    fn rerun(&self, test: &str) -> String;

    /// Takes the pending snapshots, of one test or of all.
    fn accept(&self, test: Option<&str>) -> String;

    /// Runs one test and takes its snapshot, when none was left pending.
    fn update(&self, test: &str) -> String;

    /// Takes every changed snapshot, when none was left pending.
    fn update_all(&self) -> String {
        self.accept(None)
    }

    fn prune(&self) -> String;
}

pub mod style {
    use anstyle::{AnsiColor, Style};

    pub const BAD: Style = AnsiColor::Red.on_default().bold();
    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
    pub const STRONG: Style = Style::new().bold();
    pub const LABEL: Style = AnsiColor::Cyan.on_default();
    pub const REMOVED: Style = AnsiColor::Red.on_default();
    pub const ADDED: Style = AnsiColor::Green.on_default();
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// On one line. XML has no way to hold these two characters, nor most of the control ones.
fn for_xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
