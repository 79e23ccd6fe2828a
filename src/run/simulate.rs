//! From a setup to a recording.

use std::sync::Arc;

use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::case::Setup;
use crate::probe::Recording;
use crate::rig::{Rig, RigCache};
use crate::schedule::Timeline;
use crate::trace::Trace;

/// A run whose size is known and within the limits, and which has not yet been simulated.
pub struct Prepared<'a> {
    setup: &'a Setup,
    rig: Arc<Rig>,
    timeline: Timeline,
}

impl<'a> Prepared<'a> {
    /// `original` is the run that this one is a variant of.
    pub fn new(setup: &'a Setup, rigs: &RigCache, original: Option<&Self>) -> Result<Self, Mistake> {
        let rig = setup.rig.build(rigs)?;
        let timeline = setup.schedule.bind(&rig, original.map(|original| &original.timeline))?;
        Self { setup, rig, timeline }.within_limits()
    }

    /// The same rig on another timeline, if `change` gives one.
    pub fn retimed(&self, change: impl FnOnce(&Timeline, &Rig) -> Option<Timeline>) -> Option<Result<Self, Mistake>> {
        let timeline = change(&self.timeline, &self.rig)?;
        Some(Self { setup: self.setup, rig: self.rig.clone(), timeline }.within_limits())
    }

    fn within_limits(self) -> Result<Self, Mistake> {
        let checked = limits::STEPS
            .check(self.timeline.most_steps())
            .and_then(|()| limits::TRACE_BYTES.check(self.trace_bytes()));
        checked.map_err(|over| Mistake::new(over).at(&self.setup.schedule.origin))?;
        Ok(self)
    }

    pub fn trace_bytes(&self) -> u64 {
        Trace::bytes_for(&self.rig, self.timeline.sample_count())
    }

    pub fn simulate(self) -> Result<Recording, Mistake> {
        let Self { setup, rig, timeline } = self;
        let mut trace = Trace::of(&rig, timeline.sample_count() as usize);
        setup.engine.start().run(&rig, &timeline, &mut trace)?;
        Ok(Recording { rig, timeline, trace })
    }
}
