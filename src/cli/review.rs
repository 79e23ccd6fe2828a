//! `rigprobe review`.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::scope::Scope;
use super::{CliError, Project, Status, commentary};
use crate::base::files;
use crate::base::quantity::Dimension;
use crate::base::text::{counted, printable};
use crate::report::changes::Changes;
use crate::report::style::STRONG;
use crate::report::summary::MOST_CHANGES_IN_FULL;
use crate::report::{Commands, note, overview};
use crate::run::{Changed, Suite, Test};
use crate::snapshot::{self, Change, SHORT_DIFF, Slot};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scope: Scope,
    /// Accept the pending snapshots
    #[arg(long)]
    accept: bool,
    /// Throw the pending snapshots away
    #[arg(long, conflicts_with = "accept")]
    reject: bool,
    /// Only snapshots in which nothing changed but distances, and those by less than this
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    below: Option<f64>,
    /// Show the diff of every pending snapshot, however many there are
    #[arg(long, conflicts_with_all = ["accept", "reject"])]
    diffs: bool,
    /// Delete the snapshots that no test uses
    #[arg(long, conflicts_with_all = ["filter", "below"])]
    prune: bool,
}

fn length(text: &str) -> Result<f64, &'static str> {
    // A bare number would be metres, which takes in nearly every change.
    let length = Dimension::Length.parse(text).or(Dimension::OwnLength.parse(text));
    length
        .filter(|_| text.parse::<f64>().is_err())
        .ok_or("expected a length with its unit, such as 0.5mm, or 0.5units for Spine")
}

#[derive(Clone, Copy, PartialEq)]
enum Decision {
    Accept,
    Reject,
    Skip,
    Quit,
}

/// Without its poses, so that thousands fit in memory.
struct Pending {
    slot: Slot,
    test: String,
    change: Change,
    /// `None` while its case is broken.
    changed: Option<Changed>,
}

pub fn execute(arguments: Arguments, project: &Project) -> Result<Status, CliError> {
    let suite = arguments.scope.suite(project)?;
    let orphans = suite.tests.iter().map(Test::orphans).find(|slots| !slots.is_empty()).unwrap_or_default();
    let out = &mut commentary();
    let mut status = Status::Passed;
    if arguments.accept || arguments.reject || !arguments.prune {
        status = review(out, &arguments, &suite, orphans)?;
    }
    if arguments.prune {
        for orphan in orphans {
            orphan.remove()?;
            writeln!(out, "removed {}", files::shown(&orphan.path))?;
        }
        for store in &suite.stores {
            store.sweep_sidecars()?;
        }
        writeln!(out, "{} pruned", counted(orphans.len(), "orphaned snapshot"))?;
    } else if !orphans.is_empty() {
        writeln!(out, "to delete {}: {}", counted(orphans.len(), "orphaned snapshot"), arguments.scope.prune())?;
    }
    Ok(status)
}

fn review(out: &mut impl Write, arguments: &Arguments, suite: &Suite, orphans: &[Slot]) -> Result<Status, CliError> {
    let (mut waiting, filtered_out, status) = gather(out, &arguments.scope, suite, orphans)?;
    let all = waiting.len();
    waiting.retain(|pending| arguments.below.is_none_or(|below| pending.change.is_below(below)));
    let over = |pending: &Pending| pending.changed.as_ref().and_then(|changed| changed.over).unwrap_or(0.0);
    waiting.sort_by(|a, b| over(b).total_cmp(&over(a)));
    let is_crowded = waiting.len() > MOST_CHANGES_IN_FULL;
    if is_crowded {
        let changed = waiting.iter().filter_map(|pending| Some((&*pending.test, pending.changed.as_ref()?)));
        writeln!(out, "{}\n", overview::text(&Changes::new(changed, Vec::new())))?;
    }
    let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (mut accepted, mut rejected) = (0, 0);
    for pending in &waiting {
        let decision = match arguments {
            Arguments { accept: true, .. } => Decision::Accept,
            Arguments { reject: true, .. } => Decision::Reject,
            _ if interactive => pending.show(out, SHORT_DIFF).and_then(|()| ask(out, pending))?,
            Arguments { diffs: false, .. } if is_crowded => {
                writeln!(out, "add `--diffs` to see each one, or `--filter TEXT` to see a few")?;
                Decision::Quit
            }
            _ => pending.show(out, SHORT_DIFF).map(|()| Decision::Skip)?,
        };
        match decision {
            Decision::Accept => pending.slot.accept().map(|()| accepted += 1)?,
            Decision::Reject => pending.slot.drop_pending().map(|()| rejected += 1)?,
            Decision::Skip => {}
            Decision::Quit => break,
        }
    }
    let left = all - accepted - rejected;
    let outside = if filtered_out > 0 { format!("; the filter leaves out {filtered_out} more") } else { String::new() };
    writeln!(out, "{accepted} accepted, {rejected} rejected, {left} pending{outside}")?;
    if left > 0 {
        writeln!(out, "to accept all that are pending: {}", arguments.scope.accept(None))?;
    }
    Ok(status)
}

/// The pending snapshots that the filters want, and how many they do not.
fn gather(
    out: &mut impl Write,
    scope: &Scope,
    suite: &Suite,
    orphans: &[Slot],
) -> Result<(Vec<Pending>, usize, Status), CliError> {
    let is_waiting = |path: &Path| Slot::is_pending(path) && !orphans.iter().any(|orphan| orphan.path == path);
    let tests: HashMap<_, _> = suite.tests.iter().filter_map(|test| Some((&test.slot()?.path, test))).collect();
    let (mut waiting, mut status, mut filtered_out) = (Vec::new(), Status::Passed, 0);
    let mut slots: Vec<_> = suite.stores.iter().flat_map(|store| store.existing(is_waiting)).collect();
    // Two paths may lead to one case.
    slots.sort_by(|a, b| a.path.cmp(&b.path));
    slots.dedup_by(|a, b| a.path == b.path);
    for slot in slots {
        match slot.pending() {
            Ok(new) if scope.wants(&new.test) => {
                let (_, mut change) = slot.compare(&new);
                let changed = tests.get(&slot.path).map(|test| {
                    Changed::of_pending(test.rig_file(), test.plan().map(|plan| &**plan), &mut change, &suite.rigs)
                });
                waiting.push(Pending { slot, test: new.test, change, changed });
            }
            Ok(_) => filtered_out += 1,
            Err(unusable) => {
                writeln!(out, "skipped: {unusable}; run its test again")?;
                status = Status::Wrong;
            }
        }
    }
    if waiting.is_empty() && filtered_out > 0 {
        let pending = counted(filtered_out, "pending snapshot");
        return Err(CliError::Call(format!("the filter matches none of {pending}")));
    }
    Ok((waiting, filtered_out, status))
}

impl Pending {
    fn show(&self, out: &mut impl Write, most_lines: usize) -> io::Result<()> {
        writeln!(out, "{STRONG}{}{STRONG:#}", printable(&self.test))?;
        self.change.sentences().iter().try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
        let new = self.slot.pending().map_err(io::Error::other)?;
        let old_text = self.slot.compare(&new).0.map(|old| old.text).unwrap_or_default();
        writeln!(out, "\n{}\n", note::styled_diff(&snapshot::diff(&old_text, &new.text, most_lines)))
    }
}

fn ask(out: &mut impl Write, pending: &Pending) -> io::Result<Decision> {
    loop {
        write!(
            out,
            "{STRONG}a{STRONG:#}ccept, {STRONG}r{STRONG:#}eject, {STRONG}s{STRONG:#}kip, whole {STRONG}d{STRONG:#}iff or {STRONG}q{STRONG:#}uit? "
        )?;
        out.flush()?;
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            return Ok(Decision::Quit);
        }
        match answer.trim().to_lowercase().as_str() {
            "a" | "accept" => return Ok(Decision::Accept),
            "r" | "reject" => return Ok(Decision::Reject),
            "s" | "skip" => return Ok(Decision::Skip),
            "q" | "quit" => return Ok(Decision::Quit),
            "d" | "diff" => pending.show(out, usize::MAX)?,
            _ => {}
        }
    }
}
