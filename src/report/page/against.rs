//! The tally of a report that is made `--against` another commit.

use super::entry::Entry;
use crate::base::files;
use crate::report::Commands;
use crate::report::row::{Failure, Row};
use crate::report::tally::Tally;
use crate::run::Removed;

/// Makes a tally's changes those since another commit. A snapshot that fails in the work tree stays a failure.
pub fn rebase(tally: &mut Tally, entries: &[Entry], removed: &[Removed], commands: &dyn Commands) {
    for row in &mut tally.rows {
        (row.change, row.removed) = (None, Vec::new());
    }
    let row = |entry: &Entry| Row::of(entry.shown().0, entry.shown().1, commands);
    let change = |entry: &Entry| {
        let mut row = row(entry);
        // A change since a commit is not there to be accepted, and a note's last line offers that.
        if let Some(Failure { note, accept_all, .. }) = &mut row.failure {
            note.truncate(note.rfind('\n').unwrap_or(note.len()));
            *accept_all = None;
        }
        row
    };
    // First, so that a test's change is found before its failure.
    tally.rows.splice(..0, entries.iter().filter(|entry| entry.change.is_some()).map(change));
    // A tally keeps its removed snapshots in a row, and it does not matter in whose.
    tally.rows.extend(entries.first().map(row).map(|mut row| {
        (row.failure, row.change) = (None, None);
        row.removed = removed.iter().map(|old| files::shown(&old.slot.path)).collect();
        row
    }));
}
