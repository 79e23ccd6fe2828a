//! `rigprobe report`: one HTML page that needs nothing else, with a summary and pictures beside it.

mod against;
mod beside;
mod block;
mod document;
mod entry;
mod note;
mod packed;
mod plots;
mod points;
mod replays;

mod stretch;
mod tables;

use std::collections::HashMap;

pub use beside::{PICTURES, SUMMARY, is_picture_name};
use entry::{Entry, Line, State};
use note::Note;
pub use replays::Workshop;
use serde::Serialize;
use tables::Table;

use super::changes::Changes;
use super::tally::Tally;
use super::{Commands, Judged};
use crate::base::text::counted;
use crate::run::{Removed, Test, Verdict};

pub const INDEX: &str = "index.html";

/// The notes of tests with no player share blocks, which compresses them far better.
const NOTES_IN_BLOCK: usize = 256;

pub struct Report<'a> {
    entries: Vec<Entry<'a>>,
    removed: &'a [Removed],
    /// The commit whose snapshots the changes are from, if not the work tree's.
    against: Option<String>,
    tally: Tally,
    changes: Changes,
    commands: &'a dyn Commands,
}

/// The block that the page opens with.
#[derive(Serialize)]
struct Index<'a> {
    headline: String,
    totals: String,
    left_out: Vec<String>,
    tables: &'a [Table],
    notes_in_block: usize,
    tests: Vec<Line>,
}

impl<'a> Report<'a> {
    /// `differing` has the tests whose snapshots differ from those of the commit `against`.
    pub fn new(
        results: &[Judged<'a>],
        against: Option<String>,
        differing: &'a HashMap<&str, (&Test, Verdict)>,
        removed: &'a [Removed],
        commands: &'a dyn Commands,
    ) -> Self {
        let entry = |&own: &Judged<'a>| match against {
            Some(_) => Entry { own, change: differing.get(&*own.0.name).map(|(test, verdict)| (*test, verdict)) },
            None => Entry { own, change: own.1.changed.is_some().then_some(own) },
        };
        let entries: Vec<_> = results.iter().map(entry).collect();
        let mut tally = Tally::of(results, commands);
        if against.is_some() {
            against::rebase(&mut tally, &entries, removed, commands);
        }
        Self { changes: tally.changes(), entries, removed, against, tally, commands }
    }

    pub fn totals(&self) -> String {
        let differ = |against| format!("; {} since {against}", counted(self.changes.count(), "snapshot change"));
        self.tally.counts() + &self.against.as_ref().map(differ).unwrap_or_default()
    }

    fn headline(&self) -> String {
        let broken = self.entries.iter().filter(|entry| matches!(entry.state(), State::Failed | State::Error)).count();
        let parts = [(broken, "failure"), (self.changes.count(), "snapshot change")];
        let parts: Vec<_> = parts.iter().filter(|part| part.0 > 0).map(|part| counted(part.0, part.1)).collect();
        match (self.tally.nothing_ran(), parts.is_empty()) {
            (true, true) => "Nothing ran, because every test was ignored".to_owned(),
            (true, false) => format!("Nothing ran; {}", parts.join(" and ")),
            (false, true) => "Nothing failed, and no snapshot changed".to_owned(),
            (false, false) => parts.join(" and "),
        }
    }

    /// Each file, by its path in the report's folder.
    pub fn render(&self, workshop: &Workshop) -> Vec<(String, Vec<u8>)> {
        let tables = tables::of(&self.entries, &self.changes);
        let note = |entry: &Entry| Note::of(entry, self.against.as_deref(), self.commands);
        let mut notes: Vec<_> =
            self.entries.iter().map(note).chain(self.removed.iter().map(Note::of_removed)).collect();
        let mut lines: Vec<_> = self.entries.iter().map(Entry::line).chain(self.removed.iter().map(Line::of)).collect();
        let ranked = tables.iter().flat_map(|table| &table.groups).flat_map(|group| &group.tests);
        for (rank, &id) in ranked.enumerate() {
            lines[id].rank = Some(rank);
        }

        let order = tables::by_turns(&self.entries, &tables);
        let replays = workshop.replay(&order, &self.entries, &mut notes);
        let mut blocks = String::new();
        for (id, block) in &replays.blocks {
            (lines[*id].has_block, notes[*id]) = (true, Note::default());
            blocks += block;
        }
        for (number, notes) in notes.chunks(NOTES_IN_BLOCK).enumerate() {
            blocks += &block::element(format!("notes-{number}"), &notes, &[]);
        }
        let index = Index {
            headline: self.headline(),
            totals: self.totals(),
            left_out: replays.left_out,
            tables: &tables,
            notes_in_block: NOTES_IN_BLOCK,
            tests: lines,
        };
        blocks += &block::element("index", &index, &[]);
        let mut files = beside::files(&self.tally, self.against.as_deref(), replays.pictures);
        files.push((INDEX.to_owned(), document::with_blocks(&blocks).into_bytes()));
        files
    }
}
