//! The `cargo test` front end. Only this module uses libtest-mimic.

mod arguments;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use arguments::Invocation;
use libtest_mimic::{Arguments, ColorSetting, Failed, FormatSetting, Trial};

use crate::base::files;
use crate::base::text::shell_word;
use crate::case::Extensions;
use crate::engine::Runtime;
use crate::probe::{self, CustomProbe};
use crate::report::{self, Commands, Digest, Showing, note};
use crate::run::{Job, Options, Pool, Selection, Shard, Suite, Test};
use crate::snapshot::Update;

/// Runs a folder of cases as named tests, from a test target that has `harness = false`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     rigprobe::Harness::new("cases").run()
/// }
/// ```
#[must_use = "a harness does nothing until it is run"]
pub struct Harness {
    cases: PathBuf,
    snapshots: Option<PathBuf>,
    extensions: Extensions,
}

impl Harness {
    /// `cases` is a folder or one case file. Cargo runs tests in the package's root, so a relative
    /// path starts there.
    pub fn new(cases: impl Into<PathBuf>) -> Self {
        Self { cases: cases.into(), snapshots: None, extensions: Extensions::default() }
    }

    /// Keeps snapshots in `folder`, instead of `snapshots/` beside the cases.
    pub fn snapshots(mut self, folder: impl Into<PathBuf>) -> Self {
        self.snapshots = Some(folder.into());
        self
    }

    /// Makes a runtime of your own available to cases as `engine: NAME`. `make` is called once on
    /// each worker thread that needs it, so the runtime need not be `Send`.
    pub fn engine<R: Runtime + 'static>(
        mut self,
        name: &'static str,
        make: impl Fn() -> R + Send + Sync + 'static,
    ) -> Self {
        self.extensions.runtimes.registered.push((name, Arc::new(move || Box::new(make()))));
        self
    }

    /// Makes a probe of your own available to cases by this name.
    pub fn probe<P: CustomProbe>(mut self, name: &'static str) -> Self {
        self.extensions.probes.push(probe::Kind::custom::<P>(name));
        self
    }

    /// Lets cases run `command` engines. Anyone who can add a case can then run any program.
    pub fn allow_commands(mut self) -> Self {
        self.extensions.runtimes.allow_commands = true;
        self
    }

    /// What a command line needs to stand in for this harness.
    #[cfg(feature = "cli")]
    pub(crate) fn into_parts(self) -> (PathBuf, Option<PathBuf>, Extensions) {
        (self.cases, self.snapshots, self.extensions)
    }

    /// Reads libtest's arguments from the command line, runs the tests that they select, and
    /// returns the status for `main` to exit with.
    pub fn run(self) -> ExitCode {
        self.try_run(&Invocation::from_command_line()).unwrap_or_else(|problem| {
            eprintln!("error: {}", problem.to_string().trim_start_matches("error: "));
            ExitCode::from(2)
        })
    }

    fn try_run(&self, invocation: &Invocation) -> Result<ExitCode, Box<dyn std::error::Error>> {
        let arguments = &invocation.arguments;
        let exact = Some(&invocation.filters[..]).filter(|names| arguments.exact && !names.is_empty());
        let selection =
            Selection { paths: std::slice::from_ref(&self.cases), snapshots: self.snapshots.as_deref(), exact };
        let Suite { mut tests, rigs, stores, .. } = Suite::find(selection, &self.extensions)?;
        // Every live snapshot is reported, so that a filtered run makes none of them look unused.
        tests.iter().filter_map(Test::slot).try_for_each(|slot| slot.report_reference())?;
        let nothing_found = tests.is_empty() && exact.is_none();
        // A test that is asked for by its whole name runs in any shard, so nextest's own parts still work.
        if let Some(shard) = std::env::var("RIGPROBE_SHARD").ok().filter(|shard| !shard.is_empty() && exact.is_none()) {
            shard.parse::<Shard>().map_err(|wrong| format!("RIGPROBE_SHARD: {wrong}"))?.keep(&mut tests);
        }
        // A broken case has no tests to match, so it stands in for any that a filter might have chosen.
        let stands_in = |test: &Test| matches!(test.job, Job::Broken(_)) && !arguments.exact && !arguments.list;
        let filters_itself = invocation.filters.len() > 1 || tests.iter().any(stands_in);
        tests.retain(|test| !filters_itself || invocation.passes_filters(&test.name) || stands_in(test));
        let arguments =
            &Arguments { filter: arguments.filter.clone().filter(|_| !filters_itself), ..arguments.clone() };
        let options =
            Options { jobs: arguments.test_threads.and_then(std::num::NonZero::new), ..Options::from_environment() };
        let trial = |test: &Test, body: Body| {
            Trial::test(&test.name, body).with_ignored_flag(test.unmet.is_some() && !options.require_all)
        };
        let listed: Vec<_> = tests.iter().map(|test| trial(test, Box::new(|| Ok(())))).collect();
        let will_run: Vec<_> = listed
            .iter()
            .map(|trial| !arguments.list && !arguments.is_filtered_out(trial) && !arguments.is_ignored(trial))
            .collect();
        // nextest would take a name that has gone, which runs nothing, for a pass.
        if nothing_found
            || std::env::var_os("NEXTEST").is_some() && exact.is_some() && !arguments.list && !will_run.contains(&true)
        {
            return Err(format!("no test was found in {}", files::shown(&self.cases)).into());
        }
        let selected = tests.into_iter().zip(&will_run).filter_map(|(test, &runs)| runs.then_some(test)).collect();
        // An ignored test runs only when asked for by `--ignored`, and then has to say why it cannot.
        let pool =
            Pool::start(selected, rigs, self.extensions.runtimes.clone(), Options { require_all: true, ..options });
        let waiter = Arc::new(Waiter::new(pool, invocation));
        let mut next = 0..;
        let with_body = |(idle, runs): (Trial, bool)| {
            let Some(index) = runs.then(|| next.next()).flatten() else { return idle };
            let own_waiter = waiter.clone();
            trial(&waiter.pool.tests[index], Box::new(move || own_waiter.outcome(index)))
        };
        let conclusion = libtest_mimic::run(arguments, listed.into_iter().zip(will_run).map(with_body).collect());
        waiter.pool.finish();
        waiter.pool.warn_of_oddities();
        if conclusion.num_ignored > 0 && conclusion.num_passed + conclusion.num_failed == 0 {
            report::warn_that_nothing_ran();
        }
        // cargo-insta deletes an orphan's text and knows nothing of its sidecar.
        if invocation.filters.is_empty() && !arguments.list && options.update != Update::No {
            stores.iter().try_for_each(|store| store.sweep_sidecars())?;
        }
        Ok(conclusion.exit_code())
    }
}

type Body = Box<dyn FnOnce() -> Result<(), Failed> + Send>;

/// Turns the pool's verdicts into libtest's outcomes.
struct Waiter {
    pool: Arc<Pool>,
    digest: Mutex<Digest>,
    coloured: bool,
    /// Set by `cargo insta test`, which gathers changed snapshots instead of stopping at them.
    force_pass: bool,
}

impl Waiter {
    fn new(pool: Arc<Pool>, Invocation { arguments, .. }: &Invocation) -> Self {
        let for_people = arguments.format != Some(FormatSetting::Json) && arguments.logfile.is_none();
        let coloured = match arguments.color {
            Some(ColorSetting::Always) => true,
            Some(ColorSetting::Never) => false,
            _ => std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none(),
        };
        let force_pass = std::env::var("INSTA_FORCE_PASS").is_ok_and(|value| value == "1");
        Self { pool, digest: Mutex::default(), coloured: coloured && for_people, force_pass }
    }

    fn outcome(&self, index: usize) -> Result<(), Failed> {
        let (test, verdict) = (&self.pool.tests[index], self.pool.verdict(index));
        if !verdict.is_bad() || self.force_pass && verdict.stored.is_some() {
            return Ok(());
        }
        let showing = self.digest.lock().unwrap_or_else(PoisonError::into_inner).admit(test, verdict);
        let message = match showing {
            Showing::Full => note::full(test, verdict, &CargoCommands),
            Showing::Brief => note::brief(verdict),
        };
        Err(if self.coloured { message } else { report::plain(&message) }.into())
    }
}

struct CargoCommands;

impl Commands for CargoCommands {
    fn rerun(&self, test: &str) -> String {
        format!("cargo test -- --exact {}", shell_word(test))
    }

    fn accept(&self, _: Option<&str>) -> String {
        "cargo insta review".to_owned()
    }

    fn update(&self, test: &str) -> String {
        format!("INSTA_UPDATE=always {}", self.rerun(test))
    }

    fn prune(&self) -> String {
        "cargo insta test --unreferenced delete".to_owned()
    }
}
