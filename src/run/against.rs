//! A run's snapshot tests, judged once more against the snapshots of another commit.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::Arc;

use super::{Job, Pool, Test, Verdict};
use crate::base::files;
use crate::snapshot::{Revision, RevisionError, Slot, Snapshot, Store};

/// A snapshot that has no test any more.
pub struct Removed {
    /// Where it is, or was, in the work tree.
    pub slot: Slot,
    pub snapshot: Option<Snapshot>,
}

/// Another commit's copy of each store.
pub struct Baseline {
    name: String,
    copies: Vec<StoreCopy>,
}

struct StoreCopy {
    own: Arc<Store>,
    theirs: Arc<Store>,
    revision: Revision,
}

impl Removed {
    pub fn in_work_tree(tests: &[Test]) -> Vec<Self> {
        tests
            .iter()
            .flat_map(Test::orphans)
            .map(|slot| Self { slot: slot.clone(), snapshot: slot.accepted().ok() })
            .collect()
    }
}

impl Baseline {
    pub fn read(name: &str, stores: &[Arc<Store>]) -> Result<Self, RevisionError> {
        let copy = |own: &Arc<Store>| {
            let revision = Revision::read(name, own.folder())?;
            Ok(StoreCopy { own: own.clone(), theirs: Arc::new(own.copied_to(revision.folder())), revision })
        };
        Ok(Self { name: name.to_owned(), copies: stores.iter().map(copy).collect::<Result<_, RevisionError>>()? })
    }

    /// The name that was given, and the commit that it stands for.
    pub fn shown(&self) -> String {
        match self.copies.first().map(|copy| &copy.revision.commit) {
            Some(commit) if !commit.starts_with(&self.name) => format!("{} ({commit:.8})", self.name),
            _ => self.name.clone(),
        }
    }

    /// The test with the commit's snapshot in place of its own. `None` if that cannot differ from the run.
    pub fn rebased(&self, test: &Test, verdict: &Verdict) -> Option<Test> {
        let (slot, store) = test.stored().filter(|_| test.unmet.is_none())?;
        let copy = self.copies.iter().find(|copy| Arc::ptr_eq(&copy.own, store))?;
        let theirs = copy.theirs.counterpart(slot, store)?;
        // The text cites its sidecar by hash, so the same text means the same poses.
        if !verdict.is_bad() && fs::read(&slot.path).ok() == fs::read(&theirs.path).ok() {
            return None;
        }
        let slot = Some((theirs, copy.theirs.clone()));
        let job = match &test.job {
            Job::Probe { plan, index, .. } => Job::Probe { plan: plan.clone(), index: *index, slot },
            Job::Population { members, index, .. } => Job::Population { members: members.clone(), index: *index, slot },
            _ => return None,
        };
        Some(Test { name: test.name.clone(), case: test.case.clone(), unmet: None, known: test.known.clone(), job })
    }

    /// By name, each of the rebased tests whose snapshot differs. Its sentences give paths as Git does.
    pub fn differing<'a>(&self, rebased: &'a Pool) -> HashMap<&'a str, (&'a Test, Verdict)> {
        let places = |copy: &StoreCopy| {
            (files::shown(copy.theirs.folder()), format!("{}:{}", self.name, files::shown(copy.own.folder())))
        };
        let places: Vec<_> = self.copies.iter().map(places).collect();
        let changed = |(index, test): (usize, &'a Test)| {
            let mut verdict = Some(rebased.verdict(index)).filter(|verdict| verdict.changed.is_some())?.clone();
            for (scratch, in_git) in &places {
                for sentence in &mut verdict.sentences {
                    *sentence = sentence.replace(scratch, in_git);
                }
            }
            Some((test.name.as_str(), (test, verdict)))
        };
        rebased.tests.iter().enumerate().filter_map(changed).collect()
    }

    /// The commit's snapshots that are now gone or orphaned.
    pub fn removed(&self, tests: &[Test]) -> Vec<Removed> {
        let orphaned: HashSet<_> = tests.iter().flat_map(Test::orphans).map(|slot| &slot.path).collect();
        let mut seen: HashSet<_> = tests.iter().filter_map(Test::slot).map(|slot| slot.path.clone()).collect();
        let mut removed = Vec::new();
        for StoreCopy { own, theirs, .. } in &self.copies {
            for old in theirs.existing(|_| true) {
                let Some(slot) = own.counterpart(&old, theirs) else { continue };
                if (!slot.path.exists() || orphaned.contains(&slot.path)) && seen.insert(slot.path.clone()) {
                    removed.push(Removed { slot, snapshot: old.accepted().ok() });
                }
            }
        }
        removed
    }
}
