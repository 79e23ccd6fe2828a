//! The arguments that choose tests, which most commands share.

use std::path::PathBuf;

use super::{CliError, Project};
use crate::base::files;
use crate::base::text::shell_word;
use crate::case::is_under;
use crate::report::Commands;
use crate::run::{Job, Selection, Suite, Test};

#[derive(clap::Args)]
pub struct Scope {
    /// Case files, or folders of them [default: cases]
    #[arg(value_name = "PATH")]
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
    /// Whether a command that is offered must allow commands too.
    #[arg(skip)]
    pub runs_commands: bool,
}

impl Scope {
    pub fn paths<'a>(&'a self, project: &'a Project) -> &'a [PathBuf] {
        if self.paths.is_empty() { std::slice::from_ref(&project.cases) } else { &self.paths }
    }

    pub fn suite(&self, project: &Project) -> Result<Suite, CliError> {
        let (exact, snapshots) =
            (self.exact.then_some(&self.filter[..]), self.snapshots.as_deref().or(project.snapshots.as_deref()));
        Ok(Suite::find(Selection { paths: self.paths(project), snapshots, exact }, &project.extensions)?)
    }

    pub fn wants(&self, name: &str) -> bool {
        self.filter.is_empty() || self.filter.iter().any(|text| self.matches(text, name))
    }

    fn matches(&self, filter: &str, name: &str) -> bool {
        if self.exact { name == filter } else { name.contains(filter) }
    }

    /// The suite with only the wanted tests, of which there must be some.
    pub fn chosen(&self, project: &Project) -> Result<Suite, CliError> {
        let mut suite = self.suite(project)?;
        // A broken case has no tests to match, so it stands in for any that it might hold.
        let hides_wanted = |test: &Test| {
            matches!(test.job, Job::Broken(_))
                && self.filter.iter().any(|text| !self.exact || is_under(text, &test.name))
        };
        suite.tests.retain(|test| self.wants(&test.name) || hides_wanted(test));
        if !suite.tests.is_empty() {
            let matches =
                |text: &str| suite.tests.iter().any(|test| self.matches(text, &test.name) || hides_wanted(test));
            for idle in self.filter.iter().filter(|text| !matches(text)) {
                anstream::eprintln!("warning: no test matches `--filter {}`", shell_word(idle));
            }
            return Ok(suite);
        }
        let paths = self.paths(project).iter().map(|path| files::shown(path)).collect::<Vec<_>>().join(", ");
        Err(CliError::Call(match self.filter.is_empty() {
            true => format!("no test was found in {paths}; a case is a `.yaml` file"),
            false => format!("no test in {paths} matches the filter; `rigprobe list` shows their names"),
        }))
    }

    /// The flags that choose one test, or else the same tests as now.
    fn filters<'a>(&'a self, test: Option<&'a str>) -> Vec<&'a str> {
        let texts = test.map_or_else(|| self.filter.iter().map(String::as_str).collect(), |test| vec![test]);
        let exact = (self.exact || test.is_some()).then_some("--exact");
        exact.into_iter().chain(texts.into_iter().flat_map(|text| ["--filter", text])).collect()
    }

    fn command(&self, name: &str, flag: Option<&str>, filters: &[&str]) -> String {
        let mut words = vec!["rigprobe".to_owned(), name.to_owned()];
        words.extend(self.paths.iter().map(|path| files::with_slashes(path)));
        words.extend(self.snapshots.iter().flat_map(|folder| ["--snapshots".to_owned(), files::with_slashes(folder)]));
        words.extend((self.runs_commands && name == "run").then(|| "--allow-commands".to_owned()));
        words.extend(flag.iter().chain(filters).map(|&word| word.to_owned()));
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}

impl Commands for Scope {
    fn rerun(&self, test: &str) -> String {
        self.command("run", None, &self.filters(Some(test)))
    }

    fn accept(&self, test: Option<&str>) -> String {
        self.command("review", Some("--accept"), &self.filters(test))
    }

    fn update(&self, test: &str) -> String {
        self.command("run", Some("--update"), &self.filters(Some(test)))
    }

    fn update_all(&self) -> String {
        self.command("run", Some("--update"), &self.filters(None))
    }

    fn prune(&self) -> String {
        self.command("review", Some("--prune"), &[])
    }
}
