//! `--format`, which `run` and `merge` share.

use std::io::{self, BufWriter, Write};

use super::{Status, unless_closed};
use crate::report::row::Row;
use crate::report::tally::Tally;
use crate::report::{self, github, junit, markdown, summary};
use crate::run::Outcome;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Failures as notes, then the counts
    Pretty,
    /// One line of JSON for each test
    Json,
    /// JUnit XML
    Junit,
    /// A summary for a pull request
    Markdown,
    /// As `pretty`, with annotations for GitHub Actions
    Github,
}

/// What a format is made from.
pub trait Results {
    fn rows(self) -> Vec<Row>;

    fn tally(self) -> Tally;
}

impl Format {
    pub fn print(self, results: impl Results) -> io::Result<()> {
        let out = &mut BufWriter::new(io::stdout().lock());
        let written = match self {
            Self::Pretty => summary::write(&mut anstream::stdout().lock(), &results.tally()),
            Self::Json => results.rows().iter().try_for_each(|row| row.write_json(out)),
            Self::Junit => junit::write(out, &results.rows()),
            Self::Markdown => markdown::write(out, &results.tally()),
            Self::Github => github::write(out, &results.tally()),
        };
        unless_closed(written.and_then(|()| out.flush()))
    }
}

/// The status of a finished run. One in which every test was ignored passes, and so gets a warning.
pub fn status(outcomes: impl Iterator<Item = Outcome> + Clone) -> Status {
    if outcomes.clone().next().is_some() && outcomes.clone().all(|outcome| outcome == Outcome::Ignored) {
        report::warn_that_nothing_ran();
    }
    let status = |outcome| match outcome {
        Outcome::Passed | Outcome::Ignored => Status::Passed,
        Outcome::Failed => Status::Failed,
        Outcome::Error => Status::Wrong,
    };
    outcomes.map(status).max().unwrap_or(Status::Passed)
}
