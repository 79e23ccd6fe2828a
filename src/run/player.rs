//! Plays a run as often as it is asked to.

use std::sync::Arc;

use glam::DAffine3;

use super::mutating::{Mutating, Mutation};
use crate::base::mistake::Mistake;
use crate::base::yaml::Origin;
use crate::engine::Builtin;
use crate::probe::{Player, Recording};
use crate::trace::{Adopted, Event, Output, Stream};

/// Where a run's frames come from.
pub enum Motion {
    /// Our own engines are pure, so each playing is the same.
    Computed(Builtin),
    /// What an outside engine answered, or a recording holds.
    Given(Arc<Adopted>),
}

pub struct RunPlayer {
    pub motion: Motion,
    pub mutation: Option<Mutation>,
    /// Of the schedule, at which an engine's mistakes point.
    pub origin: Origin,
}

impl Player for RunPlayer {
    fn start<'a>(&'a self, run: &'a Recording) -> Result<Box<dyn Stream + 'a>, Mistake> {
        let stream = match &self.motion {
            Motion::Computed(engine) => {
                engine.start(&run.rig, &run.timeline, run.plant).map_err(|mistake| mistake.at(&self.origin))?
            }
            Motion::Given(adopted) => Box::new(adopted.stream()),
        };
        let mutating = self.mutation.as_ref().map(|mutation| mutation.start(&run.rig));
        Ok(Box::new(Altered { stream, mutating, origin: &self.origin, world: Vec::new() }))
    }
}

/// A stream with its mutation, if it has one.
struct Altered<'a> {
    stream: Box<dyn Stream + 'a>,
    mutating: Option<Mutating<'a>>,
    origin: &'a Origin,
    world: Vec<DAffine3>,
}

impl Stream for Altered<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let output = self.stream.next().map_err(|mistake| mistake.at(self.origin))?;
        let Some((mutating, output)) = self.mutating.as_mut().zip(output.as_ref()) else { return Ok(output) };
        output.world.clone_into(&mut self.world);
        mutating.apply(output.time, &mut self.world);
        Ok(Some(Output { time: output.time, world: &self.world, channels: output.channels }))
    }

    fn take_events(&mut self) -> Option<Vec<Event>> {
        self.stream.take_events()
    }
}
