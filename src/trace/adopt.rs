//! Fits a trace from outside to the rig that probes will read beside it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DAffine3;

use super::{Event, Output, Spool, Stream, Trace, TraceError};
use crate::base::mistake::Mistake;
use crate::rig::Rig;

/// A trace from outside, with its bones and channels in a rig's order.
pub struct Adopted {
    spool: Spool,
    /// The length of one of its units.
    metres: f64,
    /// For each bone of the rig, its place in the spool.
    columns: Vec<usize>,
    /// For each channel, its place in the spool or else its value at rest.
    channels: Vec<Result<usize, f64>>,
    /// The names and the times, with no poses.
    pub outline: Trace,
}

impl Adopted {
    pub fn stream(&self) -> impl Stream {
        Unspooling {
            adopted: self,
            samples: 0..self.spool.times.len(),
            row: Vec::new(),
            world: Vec::new(),
            values: Vec::new(),
        }
    }
}

struct Unspooling<'a> {
    adopted: &'a Adopted,
    samples: std::ops::Range<usize>,
    row: Vec<f64>,
    world: Vec<DAffine3>,
    values: Vec<f64>,
}

impl Stream for Unspooling<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let (Adopted { spool, metres, columns, channels, .. }, Some(sample)) = (self.adopted, self.samples.next())
        else {
            return Ok(None);
        };
        let (world, values) = spool.sample(sample, &mut self.row).map_err(Mistake::new)?;
        self.world.clear();
        self.world.extend(columns.iter().map(|&bone| in_metres(world[bone], *metres)));
        self.values.clear();
        self.values.extend(channels.iter().map(|channel| channel.map_or_else(|rest| rest, |place| values[place])));
        Ok(Some(Output { time: spool.times[sample], world: &self.world, channels: &self.values }))
    }

    fn take_events(&mut self) -> Option<Vec<Event>> {
        self.adopted.spool.events.clone()
    }
}

fn in_metres(world: DAffine3, metres: f64) -> DAffine3 {
    DAffine3 { translation: world.translation * metres, ..world }
}

impl Spool {
    /// If the trace has all of `rig`'s bones, it is put in their order. Otherwise a bare rig is made
    /// of the bones that it has. `metres` is the length of one of its units. It must have a sample.
    pub fn adopt(mut self, rig: Option<&Arc<Rig>>, metres: f64) -> Result<(Arc<Rig>, Adopted), TraceError> {
        // No probe can judge a bone that comes and goes, so it is left out; but never with a NaN in it.
        let (active, inactive): (Vec<_>, Vec<_>) = (0..self.header.bones.len())
            .partition(|&bone| self.presence[bone].first_null.is_none() || self.presence[bone].has_nan);
        let by_name: HashMap<_, _> = active.iter().map(|&bone| (&self.header.bones[bone], bone)).collect();
        if rig.is_some_and(|rig| !rig.bones.iter().any(|bone| by_name.contains_key(&bone.name))) {
            return Err(TraceError::OtherRig);
        }
        // A bone that the skin leaves out is expected to be null, and worth a word only if it is not.
        let left_out: HashSet<_> = rig.iter().flat_map(|rig| rig.inactive_bones()).map(|(_, name)| name).collect();
        let is_left_out = |bone: &usize| left_out.contains(self.header.bones[*bone].as_str());
        let whole = rig.filter(|_| !active.iter().any(is_left_out)).and_then(|rig| {
            Some((rig.clone(), rig.bones.iter().map(|bone| by_name.get(&bone.name).copied()).collect::<Option<_>>()?))
        });
        let (rig, columns) = match whole {
            Some(whole) => whole,
            None => {
                let mut row = Vec::new();
                let (first, _) = self.sample(0, &mut row)?;
                (Arc::new(self.bare_rig(&active, rig, |bone| in_metres(first[bone], metres))?), active)
            }
        };
        let mut trace = Trace::outline(&rig, self.times.clone());
        for &bone in inactive.iter().filter(|&&bone| self.presence[bone].is_ever_there) {
            let first_null = self.presence[bone].first_null;
            trace.vanishing.extend(first_null.map(|sample| (self.header.bones[bone].clone(), self.times[sample])));
        }
        trace.inactive = inactive
            .into_iter()
            .filter(|bone| !is_left_out(bone))
            .map(|bone| self.header.bones[bone].clone())
            .collect();
        let extra = self.channels.iter().filter(|name| !rig.channels.iter().any(|channel| channel.name == **name));
        trace.channels.extend(extra.cloned());
        let place = |(index, name): (usize, _)| self.channels.binary_search(name).map_err(|_| rig.channels[index].rest);
        let channels = trace.channels.iter().enumerate().map(place).collect();
        if let Some(events) = &mut self.events {
            events.sort_by(|a, b| a.t.total_cmp(&b.t));
        }
        Ok((rig, Adopted { spool: self, metres, columns, channels, outline: trace }))
    }

    /// Rest poses, tips and parents come from `rig` where it has the bone, and else from the trace.
    fn bare_rig(
        &self,
        active: &[usize],
        rig: Option<&Arc<Rig>>,
        first_pose: impl Fn(usize) -> DAffine3,
    ) -> Result<Rig, TraceError> {
        let names = &self.header.bones;
        let places: HashMap<_, _> = active.iter().enumerate().map(|(place, &bone)| (&names[bone], place)).collect();
        let known: HashMap<_, _> = rig
            .iter()
            .flat_map(|rig| rig.bones.iter().enumerate().map(move |(index, bone)| (&bone.name, (rig, index))))
            .collect();
        let describe = |&bone: &usize| match known.get(&names[bone]) {
            Some(&(rig, own)) => {
                let parent = rig.lineage(own).skip(1).find_map(|above| places.get(&rig.bones[above].name));
                (names[bone].clone(), parent.copied(), rig.rest_world()[own])
            }
            None => {
                let above = std::iter::successors(Some(bone), |&bone| self.header.parents.as_ref()?[bone])
                    .take(names.len())
                    .skip(1);
                (
                    names[bone].clone(),
                    above.filter_map(|above| places.get(&names[above])).next().copied(),
                    first_pose(bone),
                )
            }
        };
        let tip = |name: &String| known.get(name).and_then(|&(rig, own)| rig.bones[own].tip);
        Rig::of_world_pose(active.iter().map(describe).collect(), tip).map_err(TraceError::from)
    }
}
