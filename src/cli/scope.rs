//! The arguments that choose tests, which most commands share.

use std::path::PathBuf;

use super::CliError;
use crate::base::files;
use crate::base::text::shell_word;
use crate::report::Commands;
use crate::run::{Job, Selection, Suite, Test};

const DEFAULT_PATH: &str = "cases";

#[derive(clap::Args)]
pub struct Scope {
    /// Case files, or folders of them
    #[arg(value_name = "PATH", default_value = DEFAULT_PATH)]
    paths: Vec<PathBuf>,
    /// Only tests whose names contain this; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Vec<String>,
    /// Match `--filter` against whole names
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Where snapshots are kept [default: snapshots/ beside the cases]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
}

impl Scope {
    pub fn suite(&self) -> Result<Suite, CliError> {
        let exact = self.exact.then_some(&self.filter[..]);
        Ok(Suite::find(Selection { paths: &self.paths, snapshots: self.snapshots.as_deref(), exact })?)
    }

    pub fn wants(&self, name: &str) -> bool {
        self.filter.is_empty()
            || self.filter.iter().any(|text| if self.exact { name == text } else { name.contains(text) })
    }

    /// The suite with only the wanted tests, of which there must be some.
    pub fn chosen(&self) -> Result<Suite, CliError> {
        let mut suite = self.suite()?;
        // A case that has just broken stands in for the test that was asked for by name.
        let hides_wanted = |test: &Test| {
            matches!(test.job, Job::Broken(_))
                && self.filter.iter().any(|text| text.starts_with(&format!("{}::", test.name)))
        };
        suite.tests.retain(|test| self.wants(&test.name) || hides_wanted(test));
        if !suite.tests.is_empty() {
            return Ok(suite);
        }
        let paths = self.paths.iter().map(|path| files::shown(path)).collect::<Vec<_>>().join(", ");
        Err(CliError::Call(match self.filter.is_empty() {
            true => format!("no test was found in {paths}; a case is a `.yaml` file"),
            false => format!("no test in {paths} matches the filter; `rigprobe list` shows their names"),
        }))
    }

    fn command(&self, name: &str, flag: Option<&str>, test: Option<&str>) -> String {
        let mut words = vec!["rigprobe".to_owned(), name.to_owned()];
        if self.paths != [PathBuf::from(DEFAULT_PATH)] {
            words.extend(self.paths.iter().map(|path| files::with_slashes(path)));
        }
        words.extend(self.snapshots.iter().flat_map(|folder| ["--snapshots".to_owned(), files::with_slashes(folder)]));
        words.extend(
            flag.into_iter().chain(test.into_iter().flat_map(|test| ["--exact", "--filter", test])).map(str::to_owned),
        );
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}

impl Commands for Scope {
    fn rerun(&self, test: &str) -> String {
        self.command("run", None, Some(test))
    }

    fn accept(&self, test: Option<&str>) -> String {
        self.command("review", Some("--accept"), test)
    }

    fn update(&self, test: &str) -> String {
        self.command("run", Some("--update"), Some(test))
    }

    fn prune(&self) -> String {
        self.command("review", Some("--prune"), None)
    }
}
