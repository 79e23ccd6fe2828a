//! From a setup to a recording.

use std::sync::Arc;

use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::case::Setup;
use crate::engine::EngineSpec;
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
            .check(self.timeline.most_steps().saturating_add(self.own_steps()))
            .and_then(|()| limits::TRACE_BYTES.check(self.trace_bytes()));
        checked.map_err(|over| Mistake::new(over).at(&self.setup.schedule.origin))?;
        Ok(self)
    }

    fn engine(&self) -> EngineSpec {
        self.setup.engine.unwrap_or_else(|| EngineSpec::native_to(&self.rig))
    }

    fn own_steps(&self) -> u64 {
        self.engine().own_steps(&self.timeline)
    }

    /// Whether the engine takes steps that the trace does not show.
    pub fn skips_steps(&self) -> bool {
        self.timeline.skips_steps() || self.own_steps() > 0
    }

    fn samples(&self) -> u64 {
        self.timeline.most_samples().saturating_add(if self.timeline.records_every_step { self.own_steps() } else { 0 })
    }

    pub fn trace_bytes(&self) -> u64 {
        Trace::bytes_for(&self.rig, self.samples())
    }

    pub fn simulate(self) -> Result<Recording, Mistake> {
        let mut trace = Trace::of(&self.rig, self.samples() as usize);
        let at_schedule = |mistake: Mistake| mistake.at(&self.setup.schedule.origin);
        self.engine().start().run(&self.rig, &self.timeline, &mut trace).map_err(at_schedule)?;
        if trace.times().is_empty() {
            return Err(at_schedule(Mistake::new("every sample falls inside a hitch")));
        }
        Ok(Recording { rig: self.rig, timeline: self.timeline, trace })
    }
}
