//! `_known.yaml`: defects that a team has accepted for now, and that may only get better.

mod rewrite;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::defect::{Amendment, Defect, Standing};
use super::{Outcome, Verdict};
use crate::base::mistake::Mistake;
use crate::base::yaml::{self, Entries, Node};

const FILE_NAME: &str = "_known.yaml";

#[derive(Debug, Default)]
pub struct Known {
    pub path: PathBuf,
    text: String,
    /// In the file's order.
    names: Vec<String>,
    defects: HashMap<String, Defect>,
}

impl Known {
    pub fn read(top: &Path) -> Result<Self, Mistake> {
        let path = top.join(FILE_NAME);
        let Some(node) = path.exists().then(|| yaml::read(&path)).transpose()? else {
            return Ok(Self { path, ..Self::default() });
        };
        let entries: Vec<_> =
            Node::parse::<Entries<Defect>>(&node)?.0.into_iter().map(|(name, defect)| (name.value, defect)).collect();
        let names = entries.iter().map(|(name, _)| name.clone()).collect();
        Ok(Self { path, text: node.origin.text().to_owned(), names, defects: entries.into_iter().collect() })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Judges a measured verdict again. When `recording`, new and fixed defects pass too.
    pub fn apply(&self, test: &str, mut verdict: Verdict, recording: bool) -> Verdict {
        let Some(reading) = verdict.reading.as_deref() else { return verdict };
        let seen = |reason| Defect::of(reading, reason);
        let (amendment, passes, sentence) = match (self.defects.get(test), verdict.outcome) {
            (None, Outcome::Failed) => {
                (Some(Amendment::Set(seen(verdict.sentences.first().cloned()))), recording, None)
            }
            (Some(_), Outcome::Passed) => (
                Some(Amendment::Remove),
                recording,
                Some(format!("this known defect is fixed; remove it from {FILE_NAME}")),
            ),
            (Some(known), Outcome::Failed) => {
                let now = seen(known.reason.clone());
                let excuse = format!("a known defect, recorded at {}", reading.dimension.show(known.value));
                match known.standing(&now, reading) {
                    Standing::Same => (None, true, Some(excuse)),
                    Standing::Better => (Some(Amendment::Set(now)), true, Some(excuse)),
                    Standing::New(sentence) => (Some(Amendment::Set(now)), recording, Some(sentence)),
                    Standing::Worse(sentence) => (None, false, Some(sentence)),
                }
            }
            _ => return verdict,
        };
        verdict.is_known = passes && verdict.outcome == Outcome::Failed;
        verdict.outcome = if passes { Outcome::Passed } else { Outcome::Failed };
        verdict.sentences.splice(..0, sentence);
        Verdict { amendment, ..verdict }
    }
}
