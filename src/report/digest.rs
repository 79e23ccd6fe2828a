//! Decides how much of each failure to show, so that a thousand of them fit on a few screens.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::mistake::Mistake;
use crate::run::{Test, Verdict};

const FULL_IN_GROUP: usize = 2;
const FULL_IN_ALL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Full,
    Brief,
}

#[derive(Default)]
pub struct Digest {
    shown_in_group: HashMap<Group, usize>,
    shown_mistakes: Vec<Vec<Mistake>>,
    shown: usize,
}

/// One probe of one case, across its matrix.
pub type Group = (Arc<str>, Option<String>);

pub fn group(test: &Test, verdict: &Verdict) -> Group {
    // A mistake is the case's, whichever probe met it.
    let probe = test.expectation().filter(|_| verdict.mistakes.is_empty());
    (test.case.clone(), probe.map(|expectation| expectation.name.clone()))
}

impl Digest {
    pub fn admit(&mut self, test: &Test, verdict: &Verdict) -> Showing {
        let in_group = self.shown_in_group.entry(group(test, verdict)).or_default();
        if *in_group == FULL_IN_GROUP || self.shown == FULL_IN_ALL || self.shown_mistakes.contains(&verdict.mistakes) {
            return Showing::Brief;
        }
        *in_group += 1;
        self.shown += 1;
        self.shown_mistakes.extend((!verdict.mistakes.is_empty()).then(|| verdict.mistakes.clone()));
        Showing::Full
    }
}
