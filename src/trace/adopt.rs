//! Fits a trace from outside to the rig that probes will read beside it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DAffine3;

use super::{Trace, TraceWriter};
use crate::rig::Rig;

impl TraceWriter {
    /// If the trace has all of `rig`'s bones, it is put in their order. Otherwise a bare rig is made
    /// of the bones that it has. `metres` is the length of one of its units. It must have been checked.
    pub(crate) fn adopt(&self, rig: Option<&Arc<Rig>>, metres: f64) -> Result<(Arc<Rig>, Trace), String> {
        let transform = |sample: usize, bone: usize| {
            let numbers = self.samples[sample].world[bone].as_deref();
            let world = numbers.map_or(DAffine3::NAN, |numbers| self.header.space.transform(numbers));
            DAffine3 { translation: world.translation * metres, ..world }
        };
        // No probe can judge a bone that comes and goes, so it is left out; but never with a NaN in it.
        let (active, inactive): (Vec<_>, Vec<_>) = (0..self.header.bones.len()).partition(|&bone| {
            let mut poses = self.samples.iter().map(|sample| &sample.world[bone]);
            poses.clone().all(Option::is_some)
                || poses.any(|pose| pose.iter().flatten().any(|number| !number.0.is_finite()))
        });
        let by_name: HashMap<_, _> = active.iter().map(|&bone| (&self.header.bones[bone], bone)).collect();
        if rig.is_some_and(|rig| !rig.bones.iter().any(|bone| by_name.contains_key(&bone.name))) {
            return Err("the trace has none of the rig's bones".to_owned());
        }
        // A bone that the skin leaves out is expected to be null, and worth a word only if it is not.
        let left_out: HashSet<_> = rig.iter().flat_map(|rig| rig.inactive_bones()).map(|(_, name)| name).collect();
        let is_left_out = |bone: &usize| left_out.contains(self.header.bones[*bone].as_str());
        let whole = rig.filter(|_| !active.iter().any(is_left_out)).and_then(|rig| {
            Some((rig.clone(), rig.bones.iter().map(|bone| by_name.get(&bone.name).copied()).collect::<Option<_>>()?))
        });
        let (rig, columns) = match whole {
            Some(whole) => whole,
            None => (Arc::new(self.bare_rig(&active, rig, |bone| transform(0, bone))?), active),
        };
        let mut trace = Trace::of(&rig, self.samples.len());
        for &bone in inactive.iter().filter(|&&bone| self.samples.iter().any(|sample| sample.world[bone].is_some())) {
            let first_null = self.samples.iter().find(|sample| sample.world[bone].is_none());
            trace.vanishing.extend(first_null.map(|sample| (self.header.bones[bone].clone(), sample.t)));
        }
        trace.inactive = inactive
            .into_iter()
            .filter(|bone| !is_left_out(bone))
            .map(|bone| self.header.bones[bone].clone())
            .collect();
        let extra =
            self.samples[0].channels.keys().filter(|name| !rig.channels.iter().any(|channel| channel.name == **name));
        trace.channels.extend(extra.cloned());
        for (index, sample) in self.samples.iter().enumerate() {
            let world: Vec<_> = columns.iter().map(|&bone| transform(index, bone)).collect();
            let value = |(index, name): (usize, &String)| {
                sample.channels.get(name).map_or_else(|| rig.channels[index].rest, |value| value.0)
            };
            trace.push(sample.t, &world, &trace.channels.iter().enumerate().map(value).collect::<Vec<_>>());
        }
        let reports_events = self.samples.iter().any(|sample| sample.events.is_some());
        trace.events = reports_events
            .then(|| self.samples.iter().flat_map(|sample| sample.events.iter().flatten().cloned()).collect());
        if let Some(events) = &mut trace.events {
            events.sort_by(|a, b| a.t.total_cmp(&b.t));
        }
        Ok((rig, trace))
    }

    /// Rest poses, tips and parents come from `rig` where it has the bone, and else from the trace.
    fn bare_rig(
        &self,
        active: &[usize],
        rig: Option<&Arc<Rig>>,
        first_pose: impl Fn(usize) -> DAffine3,
    ) -> Result<Rig, String> {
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
        Rig::of_world_pose(active.iter().map(describe).collect(), tip).map_err(|error| error.to_string())
    }
}
