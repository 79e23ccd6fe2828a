//! What `rigprobe run` prints for a person: failures by group, changed snapshots, then the counts.

use std::io::{self, Write};

use super::digest::{Digest, Showing};
use super::row::Row;
use super::style::{BAD, DOUBTFUL, GOOD, STRONG};
use super::tally::{Failed, Tally};
use super::{note, overview};
use crate::base::text::{counted, printable};
use crate::run::Outcome;
use crate::snapshot::Written;

const BRIEF_IN_GROUP: usize = 5;
const MOST_GROUPS: usize = 30;

/// More changed snapshots than this get an overview in place of a note each.
pub const MOST_CHANGES_IN_FULL: usize = 5;

pub fn write(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    let is_crowded = tally.rows.iter().filter(|row| row.change.is_some()).count() > MOST_CHANGES_IN_FULL;
    let groups = tally.failure_groups(|row| !is_crowded || row.change.is_none());
    let mut digest = Digest::default();
    for group in groups.iter().take(MOST_GROUPS) {
        write_group(out, group, &mut digest)?;
    }
    let hidden: usize = groups.iter().skip(MOST_GROUPS).map(Vec::len).sum();
    if hidden > 0 {
        writeln!(out, "… and {}; `--format json` lists every one\n", counted(hidden, "more failure"))?;
    }
    if is_crowded {
        let changes = tally.changes();
        writeln!(out, "{}", overview::text(&changes))?;
        if let Some((_, failure)) = tally.largest(&changes) {
            writeln!(out, "{}", note::labelled("largest", &failure.rerun))?;
        }
        writeln!(out)?;
    }
    for row in tally.rows.iter().filter(|row| row.plant && row.outcome == Outcome::Passed) {
        writeln!(out, "{GOOD}caught{GOOD:#} {}: {}", printable(&row.name), row.brief())?;
    }
    let style = if tally.is_bad() {
        BAD
    } else if tally.nothing_ran() {
        DOUBTFUL
    } else {
        GOOD
    };
    let why_ignored = tally.why_ignored.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
    writeln!(out, "{style}{}{why_ignored}{style:#}", tally.counts())?;
    write_next_steps(out, tally, is_crowded)
}

pub fn word(row: &Row) -> &'static str {
    if row.outcome == Outcome::Error { "ERROR" } else { "FAIL" }
}

fn write_group(out: &mut impl Write, group: &[Failed], digest: &mut Digest) -> io::Result<()> {
    let (full, brief): (Vec<&Failed>, Vec<_>) =
        group.iter().partition(|(row, _)| digest.admit_row(row) == Showing::Full);
    for (row, failure) in full {
        writeln!(out, "{BAD}{}{BAD:#} {STRONG}{}{STRONG:#}\n{}\n", word(row), printable(&row.name), failure.note)?;
    }
    for (row, _) in brief.iter().take(BRIEF_IN_GROUP) {
        writeln!(out, "{BAD}{}{BAD:#} {}: {}", word(row), printable(&row.name), row.brief())?;
    }
    if brief.len() > BRIEF_IN_GROUP {
        writeln!(out, "… and {} more like these", brief.len() - BRIEF_IN_GROUP)?;
    }
    if brief.is_empty() { Ok(()) } else { writeln!(out) }
}

fn write_next_steps(out: &mut impl Write, tally: &Tally, is_crowded: bool) -> io::Result<()> {
    let [accepted, pending] = [Written::Accepted, Written::Pending].map(|how| tally.written(how));
    if accepted > 0 {
        writeln!(out, "{} written", counted(accepted, "snapshot"))?;
    }
    match tally.accept_all().map(printable) {
        Some(command) if pending > 1 => {
            writeln!(out, "to accept all {}: {command}", counted(pending, "pending snapshot"))
        }
        Some(command) if is_crowded => writeln!(out, "to accept them all: {command}"),
        _ => Ok(()),
    }
}
