//! `rigprobe report`.

use std::fs;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::run::progress_bar;
use super::scope::Scope;
use super::{CliError, Project, Status, format};
use crate::base::files::{self, FileError, Folder};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::text::{counted, printable};
use crate::report::page::{self, Report, Workshop};
use crate::run::{Baseline, Options, Pool, Removed};
use crate::snapshot::Update;

/// Text near the start of each file, by which every version's report is known.
const SIGNATURES: [(&str, &str); 2] =
    [(page::INDEX, "<title>rigprobe report</title>"), (page::SUMMARY, "## rigprobe: ")];

/// A signature is looked for this far, so that a page which only quotes one is not taken for a report.
const SIGNED_BYTES: u64 = 512;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scope: Scope,
    /// The folder for index.html, summary.md and pictures/
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Show how the snapshots differ from those of this commit, such as `origin/main`
    #[arg(long, value_name = "GIT_REV")]
    against: Option<String>,
    /// How many runs to simulate at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn execute(mut arguments: Arguments, project: &Project) -> Result<Status, CliError> {
    let runtimes = &project.extensions.runtimes;
    arguments.scope.runs_commands = runtimes.allow_commands;
    let Arguments { scope, out, against, jobs } = &arguments;
    let suite = scope.chosen(project)?;
    // These can fail, and should before the run and not after it.
    let baseline = against.as_deref().map(|name| Baseline::read(name, &suite.stores)).transpose();
    let baseline = baseline.map_err(|error| CliError::Call(printable(&error.to_string())))?;
    let folder = Folder::named(out);
    folder.create(out).map_err(Mistake::new)?;
    check_is_free(&folder)?;

    let options = Options { jobs: *jobs, update: Update::No, ..Options::from_environment() };
    let judge = |tests: Vec<_>| {
        let pool = Pool::start(tests, suite.rigs.clone(), runtimes.clone(), options);
        let progress = progress_bar(pool.tests.len());
        for index in progress.wrap_iter(0..pool.tests.len()) {
            _ = pool.verdict(index);
        }
        pool.finish();
        progress.finish_and_clear();
        pool
    };
    let pool = judge(suite.tests);
    let results: Vec<_> = pool.tests.iter().enumerate().map(|(index, test)| (test, pool.verdict(index))).collect();
    let rebased = |baseline: &Baseline| results.iter().filter_map(|(test, own)| baseline.rebased(test, own)).collect();
    let compared = baseline.as_ref().map(|baseline| (baseline, judge(rebased(baseline))));
    let differing = compared.as_ref().map(|(baseline, pool)| baseline.differing(pool)).unwrap_or_default();
    let mut removed =
        baseline.as_ref().map_or_else(|| Removed::in_work_tree(&pool.tests), |at| at.removed(&pool.tests));
    removed.retain(|old| baseline.is_none() || scope.wants(old.snapshot.as_ref().map_or("", |old| &old.test)));

    let report = Report::new(&results, baseline.as_ref().map(Baseline::shown), &differing, &removed, scope);
    let written = report.render(&Workshop { rigs: &suite.rigs, runtimes, jobs: *jobs });
    replace(&folder, &written).map_err(Mistake::new)?;
    let pictures = written.iter().filter(|(name, _)| name.starts_with(page::PICTURES)).count();
    anstream::println!("{}", printable(&report.totals()));
    let index = files::shown(&out.join(page::INDEX));
    anstream::println!("wrote {index}, with {} and {} beside it", page::SUMMARY, counted(pictures, "picture"));
    Ok(format::status(results.iter().map(|(_, verdict)| verdict.outcome)))
}

/// The user named only the folder, so a file in it may be replaced only if it is an earlier report's.
fn check_is_free(folder: &Folder) -> Result<(), Mistake> {
    for (name, signature) in SIGNATURES {
        let path = folder.path().join(name);
        folder.check(&path).map_err(Mistake::new)?;
        if path.exists() && !start_of(&path)?.lines().any(|line| line.starts_with(signature)) {
            let taken = format!("{} is not part of a rigprobe report, so nothing was written", files::shown(&path));
            return Err(Mistake::new(taken).help("give `--out` a folder of its own"));
        }
    }
    Ok(())
}

fn start_of(path: &Path) -> Result<String, Mistake> {
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(SIGNED_BYTES).read_to_end(&mut start));
    read.map_err(|error| Mistake::new(FileError::new("read", path, error)))?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}

fn replace(folder: &Folder, report: &[(String, Vec<u8>)]) -> Result<(), FileError> {
    let placed: Vec<_> = report.iter().map(|(name, contents)| (folder.path().join(name), contents)).collect();
    let staged = folder.stage(&placed)?;
    for picture in old_pictures(folder) {
        folder.remove(&picture)?;
    }
    staged.commit()
}

/// Those that the earlier report's summary links to.
fn old_pictures(folder: &Folder) -> Vec<PathBuf> {
    let summary = files::read_text(&folder.path().join(page::SUMMARY), &limits::ASSET_BYTES).unwrap_or_default();
    let is_linked =
        |name: &str| page::is_picture_name(name) && summary.contains(&format!("]({}/{name})", page::PICTURES));
    let entries = fs::read_dir(folder.path().join(page::PICTURES)).into_iter().flatten().flatten();
    entries.filter(|entry| is_linked(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}
