//! One named test, and what it is to do.

use std::sync::Arc;

use super::Known;
use super::planting::Planting;
use crate::author::RigSpec;
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::case::{Expectation, Plan};
use crate::snapshot::{Slot, Store};

pub struct Test {
    pub name: String,
    /// The name of its case.
    pub case: Arc<str>,
    /// Why it cannot run here, if it cannot.
    pub unmet: Option<Arc<str>>,
    /// The known defects of its case folder.
    pub known: Arc<Known>,
    pub job: Job,
}

pub enum Job {
    /// Tests of one run share its plan, and stand together in a suite.
    Probe {
        plan: Arc<Plan>,
        index: usize,
        slot: Option<(Slot, Arc<Store>)>,
    },
    /// The one snapshot of a generated population.
    Population {
        members: Vec<Arc<Plan>>,
        index: usize,
        slot: Option<(Slot, Arc<Store>)>,
    },
    Plant {
        plant: &'static Plant,
        planting: Arc<Planting>,
    },
    Broken(Vec<Mistake>),
    Orphans(Vec<Slot>),
    StrayDefects(Vec<String>),
}

impl Test {
    pub fn plan(&self) -> Option<&Arc<Plan>> {
        if let Job::Probe { plan, .. } = &self.job { Some(plan) } else { None }
    }

    /// The file that its rig is written in.
    pub fn rig_file(&self) -> String {
        let plan = if let Job::Population { members, .. } = &self.job { members.first() } else { self.plan() };
        plan.and_then(|plan| plan.setup.rig.as_ref()).map_or_else(|| self.case.to_string(), RigSpec::shown)
    }

    pub(super) fn shares_run(&self, other: &Self) -> bool {
        self.plan().zip(other.plan()).is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }

    /// The snapshots that no test uses, if this is the test that reports them.
    pub fn orphans(&self) -> &[Slot] {
        if let Job::Orphans(slots) = &self.job { slots } else { &[] }
    }

    pub fn expectation(&self) -> Option<&Expectation> {
        match &self.job {
            Job::Probe { plan, index, .. } => plan.expectations.get(*index),
            Job::Population { members, index, .. } => members.first()?.expectations.get(*index),
            _ => None,
        }
    }

    pub fn slot(&self) -> Option<&Slot> {
        self.stored().map(|(slot, _)| slot)
    }

    pub(super) fn stored(&self) -> Option<&(Slot, Arc<Store>)> {
        if let Job::Probe { slot, .. } | Job::Population { slot, .. } = &self.job { slot.as_ref() } else { None }
    }
}
