//! What the page says of one test.

use serde::Serialize;

use super::entry::Entry;
use super::packed::Packed;
use crate::base::files;
use crate::base::text::printable;
use crate::report::{Commands, note, plain};
use crate::run::{Removed, Stored};
use crate::snapshot;

type Labelled = Vec<(&'static str, String)>;

#[derive(Clone, Default, Serialize)]
pub struct Note {
    sentences: Vec<String>,
    pub notices: Vec<String>,
    facts: Labelled,
    commands: Labelled,
    /// Shown line for line.
    texts: Labelled,
    diff: String,
}

/// A note with what a replay adds.
#[derive(Serialize)]
pub struct Illustrated<'a> {
    #[serde(flatten)]
    pub note: &'a Note,
    /// Says so, if the scene is only a part of the run.
    pub cut: Option<String>,
    pub scene: &'a Packed,
    pub picture: Option<&'a str>,
}

fn given<const N: usize>(entries: [(&'static str, Option<String>); N]) -> Labelled {
    entries.into_iter().filter_map(|(label, text)| Some((label, text.filter(|text| !text.is_empty())?))).collect()
}

impl Note {
    pub fn of(entry: &Entry, against: Option<&str>, commands: &dyn Commands) -> Self {
        let ((test, verdict), own) = (entry.shown(), entry.own.1);
        let [measured, likely, principle, fix, about, case] = note::facts(test, verdict);
        let chart = verdict.reading.as_ref().map(|reading| reading.remarks.chart.join("\n"));
        let mistakes: Vec<_> = verdict.mistakes.iter().map(|mistake| plain(&mistake.render(true))).collect();
        let since = against.filter(|_| entry.change.is_some());
        let stale = since
            .filter(|_| own.is_bad())
            .map(|_| format!("The test also fails against the snapshot in the work tree: {}", note::brief(own)));
        Self {
            sentences: verdict.sentences.iter().map(|sentence| printable(sentence)).collect(),
            notices: stale.into_iter().collect(),
            facts: given([measured, likely, principle, fix, ("before", since.map(str::to_owned)), about, case]),
            commands: given([
                ("rerun", Some(commands.rerun(&test.name))),
                ("accept", own.changed.as_ref().map(|_| commands.update(&test.name))),
                ("prune", matches!(own.stored, Some(Stored::Orphaned)).then(|| commands.prune())),
            ]),
            texts: given([
                ("What is wrong", Some(mistakes.join("\n"))),
                ("Chart", chart),
                ("The rig, cut down as far as it still fails", verdict.reproduction.clone()),
            ]),
            diff: if let Some(Stored::Changed { diff, .. }) = &verdict.stored { diff.clone() } else { String::new() },
        }
    }

    /// A verdict keeps only the start of its diff.
    pub fn with_whole_diff(mut self, old: Option<&str>, new: String) -> Self {
        match old {
            Some(old) => self.diff = snapshot::diff(old, &new, usize::MAX),
            None => self.texts.push(("The snapshot", new)),
        }
        self
    }

    pub fn of_removed(Removed { slot, snapshot }: &Removed) -> Self {
        Self {
            sentences: vec![format!("no test uses `{}` any more", files::shown(&slot.path))],
            texts: given([("The snapshot", snapshot.as_ref().map(|snapshot| snapshot.text.clone()))]),
            ..Self::default()
        }
    }
}
