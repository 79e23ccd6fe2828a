//! The `rigprobe` command line, one file for each command.

mod adapter;
mod completions;
mod explain;
mod export;
mod flags;
mod format;
mod init;
mod inspect;
mod list;
mod merge;
mod mutate;
mod output;
mod picture;
mod playing;
mod report;
mod rescale;
mod review;
mod run;
mod runs;
mod schema;
mod scope;
mod trace;
mod watch;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use output::{commentary, print_lines, unless_closed};

use crate::author::RigCache;
use crate::base::mistake::Mistake;
use crate::case::Extensions;
use crate::engine::OutsideEngines;
use crate::harness::Harness;
use crate::probe::Refusal;
use crate::report::note;
use crate::report::style::BAD;
use crate::run::{SuiteError, Tools, Verdict};
use crate::snapshot::SnapshotError;

/// cargo test for motion: runs YAML cases against rigs and their animation.
#[derive(Parser)]
#[command(name = "rigprobe", version, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_enum, default_value_t = Colour::Auto, value_name = "WHEN")]
    color: Colour,
    /// Let cases run `command` engines; only for cases that you trust
    #[arg(long, global = true)]
    allow_commands: bool,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 all passed, 1 a test failed, 2 a case or the call is wrong, or no test was found.";

#[derive(Subcommand)]
enum Command {
    /// Write a first set of cases for a rig file, or for a folder of them
    Init(init::Arguments),
    /// Run cases
    Run(run::Arguments),
    /// Join the JSON results of shards into one report
    Merge(merge::Arguments),
    /// Print the names of tests, one to a line
    List(list::Arguments),
    /// Print the trace of one run as JSON Lines
    Trace(trace::Arguments),
    /// Write one run as a GLB that any viewer plays
    Export(export::Arguments),
    /// Draw a run or a failure, as SVG, PNG or an animated GIF
    Picture(picture::Arguments),
    /// Describe a rig file, and take every measure that applies to it
    Inspect(inspect::Arguments),
    /// List the probes, or describe one with an example
    Explain(explain::Arguments),
    /// Print the JSON Schema of cases, for completion in editors
    Schema,
    /// Print a shell's completion script
    Completions(completions::Arguments),
    /// Show, accept or reject pending snapshots, and prune orphaned ones
    Review(review::Arguments),
    /// Plant faults in each case's traces, and list those that no probe caught
    Mutate(mutate::Arguments),
    /// Convert a glTF file's units, or take the scale out of its armature, and prove the result
    Rescale(rescale::Arguments),
    /// Write an HTML page for reviewing failures and changed snapshots, with a summary and pictures
    Report(report::Arguments),
    /// Write out a reference adapter, or check your own
    #[command(subcommand)]
    Adapter(adapter::Arguments),
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Wrong = 2,
}

#[derive(Debug, thiserror::Error)]
enum CliError {
    #[error(transparent)]
    Suite(#[from] SuiteError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("the case is wrong")]
    Mistakes(Vec<Mistake>),
    #[error("{0}")]
    Call(String),
    /// The call is sound, but its run could not be made.
    #[error("{0}")]
    Failed(String),
}

impl From<Mistake> for CliError {
    fn from(mistake: Mistake) -> Self {
        Self::Mistakes(mistake.into())
    }
}

impl From<Refusal> for CliError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Mistake(mistake) => mistake.into(),
            refusal => Self::Failed(note::finding(&Verdict::from(refusal))),
        }
    }
}

fn print_mistakes(mistakes: &[Mistake]) {
    for mistake in mistakes.iter() {
        anstream::eprintln!("{}", flags::reworded(mistake).render(true));
    }
}

/// What a crate's own binary sets, in place of the defaults.
struct Project {
    cases: PathBuf,
    snapshots: Option<PathBuf>,
    extensions: Extensions,
}

impl Project {
    fn tools<'a>(&'a self, rigs: &'a RigCache) -> Tools<'a> {
        Tools { rigs, outside: OutsideEngines::new(&self.extensions.runtimes) }
    }
}

impl Harness {
    /// Runs the whole `rigprobe` command line with this harness's cases, engines and probes, and
    /// returns its exit status. Call it from a binary's `main`.
    pub fn command_line(self) -> ExitCode {
        let (cases, snapshots, extensions) = self.into_parts();
        execute(Project { cases, snapshots, extensions })
    }
}

fn execute(mut project: Project) -> ExitCode {
    let cli = Cli::parse();
    project.extensions.runtimes.allow_commands |= cli.allow_commands;
    match cli.color {
        Colour::Auto => {}
        Colour::Always => anstream::ColorChoice::Always.write_global(),
        Colour::Never => anstream::ColorChoice::Never.write_global(),
    }
    let result = match cli.command {
        Command::Init(arguments) => init::execute(&arguments, &project),
        Command::Run(arguments) => run::execute(arguments, &project),
        Command::Merge(arguments) => merge::execute(&arguments),
        Command::List(arguments) => list::execute(arguments, &project),
        Command::Trace(arguments) => trace::execute(&arguments, &project),
        Command::Export(arguments) => export::execute(&arguments, &project),
        Command::Inspect(arguments) => inspect::execute(&arguments, &project),
        Command::Mutate(arguments) => mutate::execute(&arguments, &project),
        Command::Rescale(arguments) => rescale::execute(&arguments),
        Command::Picture(arguments) => picture::execute(&arguments, &project),
        Command::Explain(arguments) => explain::execute(&arguments, &project),
        Command::Schema => schema::execute(&project),
        Command::Completions(arguments) => completions::execute(&arguments),
        Command::Adapter(arguments) => adapter::execute(&arguments),
        Command::Report(arguments) => report::execute(arguments, &project),
        Command::Review(arguments) => review::execute(arguments, &project),
    };
    let status = result.unwrap_or_else(|error| {
        let status = if matches!(error, CliError::Failed(_)) { Status::Failed } else { Status::Wrong };
        report_error(error);
        status
    });
    ExitCode::from(status as u8)
}

fn report_error(error: CliError) {
    match error {
        CliError::Mistakes(mistakes) => print_mistakes(&mistakes),
        CliError::Suite(SuiteError::Known(mistake)) => print_mistakes(&[mistake]),
        CliError::Failed(finding) => anstream::eprintln!("{finding}"),
        error => anstream::eprintln!("{BAD}error{BAD:#}: {error}"),
    }
}
