//! `rigprobe review`.

use std::io::{self, IsTerminal, Write};

use super::scope::Scope;
use super::{CliError, Project, Status};
use crate::base::files;
use crate::base::quantity::Dimension;
use crate::base::text::{counted, printable};
use crate::report::style::STRONG;
use crate::report::{Commands, note};
use crate::run::{Job, Suite};
use crate::snapshot::{self, Change, SHORT_DIFF, Slot, Snapshot};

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
    /// Delete the snapshots that no test uses
    #[arg(long, conflicts_with_all = ["filter", "below"])]
    prune: bool,
}

fn length(text: &str) -> Result<f64, &'static str> {
    Dimension::Length.parse(text).ok_or("expected a length such as 0.5mm")
}

#[derive(Clone, Copy, PartialEq)]
enum Decision {
    Accept,
    Reject,
    Skip,
    Quit,
}

struct Pending {
    slot: Slot,
    new: Snapshot,
    old: Option<Snapshot>,
    change: Change,
}

pub fn execute(arguments: Arguments, project: &Project) -> Result<Status, CliError> {
    let suite = arguments.scope.suite(project)?;
    let orphans =
        suite.tests.iter().find_map(|test| if let Job::Orphans(slots) = &test.job { Some(&slots[..]) } else { None });
    let orphans = orphans.unwrap_or_default();
    let out = &mut anstream::stdout();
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
            store.remove_empty_folders();
        }
        writeln!(out, "{} pruned", counted(orphans.len(), "orphaned snapshot"))?;
    } else if !orphans.is_empty() {
        writeln!(out, "to delete {}: {}", counted(orphans.len(), "orphaned snapshot"), arguments.scope.prune())?;
    }
    Ok(status)
}

fn review(out: &mut impl Write, arguments: &Arguments, suite: &Suite, orphans: &[Slot]) -> Result<Status, CliError> {
    let waiting = |path: &std::path::Path| Slot::is_pending(path) && !orphans.iter().any(|orphan| orphan.path == path);
    let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (mut decisions, mut status, mut filtered_out) = (Vec::new(), Status::Passed, 0);
    for slot in suite.stores.iter().flat_map(|store| store.existing(waiting)) {
        let pending = match Pending::read(slot) {
            Ok(pending) if arguments.scope.wants(&pending.new.test) => pending,
            Ok(_) => {
                filtered_out += 1;
                continue;
            }
            Err(unusable) => {
                writeln!(out, "skipped: {unusable}; run its test again")?;
                status = Status::Wrong;
                continue;
            }
        };
        let decision = match arguments {
            Arguments { below: Some(below), .. } if !pending.change.is_below(*below) => Decision::Skip,
            _ if decisions.contains(&Decision::Quit) => Decision::Skip,
            Arguments { accept: true, .. } => Decision::Accept,
            Arguments { reject: true, .. } => Decision::Reject,
            _ => pending
                .show(out, SHORT_DIFF)
                .and_then(|()| if interactive { ask(out, &pending) } else { Ok(Decision::Skip) })?,
        };
        match decision {
            Decision::Accept => pending.slot.accept()?,
            Decision::Reject => pending.slot.drop_pending()?,
            Decision::Skip | Decision::Quit => {}
        }
        decisions.push(decision);
    }
    if decisions.is_empty() && filtered_out > 0 {
        return Err(CliError::Call(format!(
            "the filter matches none of {}",
            counted(filtered_out, "pending snapshot")
        )));
    }
    let [accepted, rejected] =
        [Decision::Accept, Decision::Reject].map(|kind| decisions.iter().filter(|&&made| made == kind).count());
    let left = decisions.len() - accepted - rejected;
    writeln!(out, "{accepted} accepted, {rejected} rejected, {left} pending")?;
    if left > 0 {
        writeln!(out, "to accept all that are pending: {}", arguments.scope.accept(None))?;
    }
    Ok(status)
}

impl Pending {
    fn read(slot: Slot) -> Result<Self, snapshot::SnapshotError> {
        let new = slot.pending()?;
        let (old, change) = slot.compare(&new);
        Ok(Self { slot, new, old, change })
    }

    fn show(&self, out: &mut impl Write, most_lines: usize) -> io::Result<()> {
        writeln!(out, "{STRONG}{}{STRONG:#}", printable(&self.new.test))?;
        self.change.sentences().try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
        let old_text = self.old.as_ref().map_or("", |old| &old.text);
        writeln!(out, "\n{}\n", note::styled_diff(&snapshot::diff(old_text, &self.new.text, most_lines)))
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
