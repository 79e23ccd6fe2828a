//! Plays a run on one of our own engines, as often as it is asked to.

use glam::DAffine3;

use super::mutating::{Mutating, Mutation};
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::base::yaml::Origin;
use crate::engine::Builtin;
use crate::probe::{Player, Recording};
use crate::rig::Rig;
use crate::schedule::Timeline;
use crate::trace::{Event, Output, Stream};

pub struct BuiltinPlayer {
    pub engine: Builtin,
    pub mutation: Option<Mutation>,
    /// Of the schedule, at which an engine's mistakes point.
    pub origin: Origin,
}

impl BuiltinPlayer {
    pub fn play<'a>(
        &'a self,
        rig: &'a Rig,
        timeline: &'a Timeline,
        plant: Option<&'static Plant>,
    ) -> Result<Box<dyn Stream + 'a>, Mistake> {
        let stream = self.engine.start(rig, timeline, plant).map_err(|mistake| mistake.at(&self.origin))?;
        Ok(Box::new(Altered::new(stream, self.mutation.as_ref().map(|mutation| mutation.start(rig)), &self.origin)))
    }
}

impl Player for BuiltinPlayer {
    fn start<'a>(&'a self, run: &'a Recording) -> Result<Box<dyn Stream + 'a>, Mistake> {
        self.play(&run.rig, &run.timeline, run.plant)
    }
}

/// A stream with its mutation, if it has one.
pub struct Altered<'a> {
    stream: Box<dyn Stream + 'a>,
    mutating: Option<Mutating<'a>>,
    origin: &'a Origin,
    world: Vec<DAffine3>,
}

impl<'a> Altered<'a> {
    pub fn new(stream: Box<dyn Stream + 'a>, mutating: Option<Mutating<'a>>, origin: &'a Origin) -> Self {
        Self { stream, mutating, origin, world: Vec::new() }
    }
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
