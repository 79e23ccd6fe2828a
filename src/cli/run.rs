//! `rigprobe run`.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::format::{self, Format, Results};
use super::scope::Scope;
use super::{CliError, Project, Status, unless_closed, watch};
use crate::base::files;
use crate::base::text::counted;
use crate::report::Judged;
use crate::report::row::Row;
use crate::report::tally::Tally;
use crate::run::{Amendment, Job, Known, Options, Pool, Shard, Suite};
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
    /// Run only the Kth of N parts of the tests; `merge` joins the results
    #[arg(long, value_name = "K/N", conflicts_with = "record_known")]
    shard: Option<Shard>,
    /// Accept new and changed snapshots without review
    #[arg(long)]
    update: bool,
    /// Write measured failures to `_known.yaml`, and drop its fixed and orphaned entries
    #[arg(long)]
    record_known: bool,
    /// Keep running: rerun each case when it, or a file that it reads, changes
    #[arg(long, conflicts_with_all = ["record_known", "shard"])]
    watch: bool,
}

impl Results for (&[Judged<'_>], &Scope) {
    fn rows(self) -> Vec<Row> {
        self.0.iter().map(|(test, verdict)| Row::of(test, verdict, self.1)).collect()
    }

    fn tally(self) -> Tally {
        Tally::of(self.0, self.1)
    }
}

pub fn execute(mut arguments: Arguments, project: &Project) -> Result<Status, CliError> {
    arguments.scope.runs_commands = project.extensions.runtimes.allow_commands;
    let run = |suite| run(suite, &arguments, project);
    if arguments.watch {
        watch::execute(&arguments.scope, project, run)
    } else {
        run(arguments.scope.chosen(project)?)
    }
}

fn run(mut suite: Suite, arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let mut places = arguments.shard.map(|shard| shard.keep(&mut suite.tests)).unwrap_or_default().into_iter();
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
            let row = Row::of(test, verdict, &arguments.scope).in_shard(places.next());
            unless_closed(row.write_json(&mut io::stdout().lock()))?;
        }
        results.push((test, verdict));
    }
    pool.finish();
    progress.finish_and_clear();
    pool.warn_of_oddities();
    if arguments.record_known {
        record_known(&results)?;
    }
    if arguments.format != Format::Json {
        arguments.format.print((&results[..], &arguments.scope))?;
    }
    let status = format::status(results.iter().map(|(_, verdict)| verdict.outcome));
    if !arguments.watch {
        // The process is about to end, and freeing a large suite test by test takes a tenth of its time.
        std::mem::forget(pool);
    }
    Ok(status)
}

fn record_known(results: &[Judged]) -> Result<(), CliError> {
    let mut files: BTreeMap<_, (&Known, Vec<_>)> = BTreeMap::new();
    for (test, verdict) in results {
        let strays = if let Job::StrayDefects(names) = &test.job { &names[..] } else { &[] };
        let own = verdict.amendment.iter().map(|amendment| (test.name.as_str(), amendment));
        let amendments = &mut files.entry(&test.known.path).or_insert((&test.known, Vec::new())).1;
        amendments.extend(own.chain(strays.iter().map(|name| (name.as_str(), &Amendment::Remove))));
    }
    for (known, amendments) in files.values().filter(|(_, amendments)| !amendments.is_empty()) {
        known.amend(amendments)?;
        anstream::eprintln!("{} in {}", counted(amendments.len(), "change"), files::shown(&known.path));
    }
    Ok(())
}

/// Draws itself only on a terminal.
pub(super) fn progress_bar(tests: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:40.cyan}] {pos}/{len} {msg:.red}");
    let bar = ProgressBar::new(tests as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
