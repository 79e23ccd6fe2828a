//! `rigprobe run`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::scope::Scope;
use super::{CliError, Project, Status, unless_closed};
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::counted;
use crate::report::{json, summary};
use crate::run::{Amendment, Job, Known, Options, Outcome, Pool};
use crate::snapshot::Update;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scope: Scope,
    /// How many runs to simulate at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,
    /// Accept new and changed snapshots without review
    #[arg(long)]
    update: bool,
    /// Write measured failures to `_known.yaml`, and drop its fixed and orphaned entries
    #[arg(long)]
    record_known: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Failures as notes, then the counts
    Pretty,
    /// One line of JSON for each test
    Json,
}

pub fn execute(mut arguments: Arguments, project: &Project) -> Result<Status, CliError> {
    arguments.scope.runs_commands = project.extensions.runtimes.allow_commands;
    let suite = arguments.scope.chosen(project)?;
    let mut options =
        Options { jobs: arguments.jobs, record_known: arguments.record_known, ..Options::from_environment() };
    if arguments.update {
        options.update = Update::Always;
    }
    let pool = Pool::start(suite.tests, suite.rigs, project.extensions.runtimes.clone(), options);
    let progress =
        if arguments.format == Format::Pretty { progress_bar(pool.tests.len()) } else { ProgressBar::hidden() };
    let mut results = Vec::with_capacity(pool.tests.len());
    let mut failures = 0;
    for (index, test) in pool.tests.iter().enumerate() {
        let verdict = pool.verdict(index);
        progress.inc(1);
        if verdict.is_bad() {
            failures += 1;
            progress.set_message(format!("{failures} failed"));
        }
        if arguments.format == Format::Json {
            unless_closed(json::write(&mut io::stdout().lock(), test, verdict))?;
        }
        results.push((test, verdict));
    }
    pool.finish();
    progress.finish_and_clear();
    if arguments.record_known {
        record_known(&results)?;
    }
    if arguments.format == Format::Pretty {
        let mut out = anstream::stdout().lock();
        unless_closed(summary::write(&mut out, &results, &arguments.scope).and_then(|()| out.flush()))?;
    }
    let status = |outcome| match outcome {
        Outcome::Passed | Outcome::Ignored => Status::Passed,
        Outcome::Failed => Status::Failed,
        Outcome::Error => Status::Wrong,
    };
    Ok(results.iter().map(|(_, verdict)| status(verdict.outcome)).max().unwrap_or(Status::Wrong))
}

fn record_known(results: &[summary::Judged]) -> Result<(), CliError> {
    let mut files: BTreeMap<_, (&Known, Vec<_>)> = BTreeMap::new();
    for (test, verdict) in results {
        let strays = if let Job::StrayDefects(names) = &test.job { &names[..] } else { &[] };
        let own = verdict.amendment.iter().map(|amendment| (test.name.as_str(), amendment));
        let amendments = &mut files.entry(&test.known.path).or_insert((&test.known, Vec::new())).1;
        amendments.extend(own.chain(strays.iter().map(|name| (name.as_str(), &Amendment::Remove))));
    }
    for (known, amendments) in files.values().filter(|(_, amendments)| !amendments.is_empty()) {
        known.amend(amendments).map_err(Mistake::new)?;
        anstream::eprintln!("{} in {}", counted(amendments.len(), "change"), files::shown(&known.path));
    }
    Ok(())
}

/// Draws itself only on a terminal.
fn progress_bar(tests: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:40.cyan}] {pos}/{len} {msg:.red}");
    let bar = ProgressBar::new(tests as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
