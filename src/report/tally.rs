//! A whole run, cut down to its counts and the tests that there is something to say about.

use std::collections::HashMap;

use super::changes::Changes;
use super::row::{Failure, Row};
use super::{Commands, Judged, digest, note};
use crate::base::text::counted;
use crate::run::{Job, Outcome};
use crate::snapshot::Written;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
    errors: usize,
    ignored: usize,
    known: usize,
    /// Of the first test that was ignored.
    pub why_ignored: Option<String>,
    /// Failures, changed snapshots and plants.
    pub rows: Vec<Row>,
}

pub type Failed<'a> = (&'a Row, &'a Failure);

impl Tally {
    /// Makes no row for a test that simply passed: there may be a million.
    pub fn of(results: &[Judged], commands: &dyn Commands) -> Self {
        let mut tally = Self::default();
        for (test, verdict) in results {
            tally.count(verdict.outcome, verdict.is_known, || note::brief(verdict));
            if verdict.is_bad() || verdict.changed.is_some() || matches!(test.job, Job::Plant { .. }) {
                tally.rows.push(Row::of(test, verdict, commands));
            }
        }
        tally
    }

    pub fn of_rows(mut rows: Vec<Row>) -> Self {
        let mut tally = Self::default();
        for row in rows.iter() {
            tally.count(row.outcome, row.known, || row.brief());
        }
        rows.retain(|row| row.failure.is_some() || row.change.is_some() || row.plant);
        Self { rows, ..tally }
    }

    fn count(&mut self, outcome: Outcome, is_known: bool, brief: impl FnOnce() -> String) {
        self.known += usize::from(is_known);
        match outcome {
            Outcome::Passed => self.passed += 1,
            Outcome::Failed => self.failed += 1,
            Outcome::Error => self.errors += 1,
            Outcome::Ignored => {
                self.ignored += 1;
                self.why_ignored.get_or_insert_with(|| brief().replacen("this case", "the first", 1));
            }
        }
    }

    pub fn is_bad(&self) -> bool {
        self.failed + self.errors > 0
    }

    /// Whether there were tests, and all were ignored.
    pub fn nothing_ran(&self) -> bool {
        self.ignored > 0 && self.passed == 0 && !self.is_bad()
    }

    /// `3 passed, 1 failed`, and so on.
    pub fn counts(&self) -> String {
        let mut parts = vec![format!("{} passed", self.passed), format!("{} failed", self.failed)];
        if self.known > 0 {
            parts[0] += &format!(" ({})", counted(self.known, "known defect"));
        }
        parts.extend((self.errors > 0).then(|| counted(self.errors, "error")));
        parts.extend((self.ignored > 0).then(|| format!("{} ignored", self.ignored)));
        format!("{}{}", if self.nothing_ran() { "nothing ran: " } else { "" }, parts.join(", "))
    }

    pub fn changes(&self) -> Changes {
        let changed = self.rows.iter().filter_map(|row| Some((&*row.name, row.change.as_ref()?)));
        Changes::new(changed, self.rows.iter().flat_map(|row| row.removed.clone()).collect())
    }

    pub fn written(&self, how: Written) -> usize {
        self.rows.iter().filter(|row| row.change.as_ref().is_some_and(|change| change.written == how)).count()
    }

    pub fn failures(&self) -> impl Iterator<Item = Failed<'_>> {
        self.rows.iter().filter_map(|row| Some((row, row.failure.as_ref()?)))
    }

    /// The failures that `wanted` accepts, by case and probe.
    pub fn failure_groups(&self, wanted: impl Fn(&Row) -> bool) -> Vec<Vec<Failed<'_>>> {
        grouped(self.failures().filter(|(row, _)| wanted(row)), |(row, _)| digest::group_of_row(row))
    }

    pub fn accept_all(&self) -> Option<&str> {
        self.failures().find_map(|(_, failure)| failure.accept_all.as_deref())
    }

    /// The snapshot that moved furthest, unless it was accepted.
    pub fn largest(&self, changes: &Changes) -> Option<Failed<'_>> {
        let name = &changes.moved.first()?.members.first()?.test;
        self.failures().find(|(row, _)| row.name == *name)
    }
}

/// Groups come in the order of their first items.
pub fn grouped<T, K: std::hash::Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}
