//! Deform timelines, which move an attachment's own vertices.

use glam::DVec2;

use super::body::Body;
use super::faults::Faults;
use super::timelines::Blend;
use crate::rig::spine::curve::{Easing, Keys, along};

type DeformKeys = Keys<(Vec<DVec2>, Easing)>;

impl<F: Faults> Body<'_, F> {
    pub fn deform(&mut self, slot: usize, attachment: usize, keys: &DeformKeys, time: f64, blend: Blend) {
        let attachments = &self.skeleton.attachments;
        let takes_keys =
            self.slot_states[slot].attachment.is_some_and(|shown| attachments[shown].deformed_with == Some(attachment));
        if !takes_keys || !self.shows(slot) {
            return;
        }
        let deform = &mut self.slot_states[slot].deform;
        let Some(index) = keys.index_at(time) else {
            return if blend == Blend::FromSetup {
                deform.clear()
            };
        };
        let next = keys.values.get(index + 1).map(|(to, _)| (to, progress(keys, index, time)));
        let vertices = &attachments[attachment].vertices;
        let is_first = deform.is_empty();
        deform.resize(vertices.points.len(), DVec2::ZERO);
        for (point, (held, &from)) in deform.iter_mut().zip(&keys.values[index].0).enumerate() {
            let keyed = next.map_or(from, |(to, share)| from + (to[point] - from) * share);
            let setup = if vertices.bindings.is_some() { DVec2::ZERO } else { vertices.points[point] };
            let now = if is_first { setup } else { *held };
            *held = match blend {
                Blend::FromSetup => keyed,
                Blend::Over { mix: 1.0, adds } if !adds || is_first => keyed,
                Blend::Over { mix, adds } => now + (keyed - if adds { setup } else { now }) * mix,
            };
        }
    }
}

/// How far the shape has gone from the key at `index` to the next.
fn progress(keys: &DeformKeys, index: usize, time: f64) -> f64 {
    let (start, end) = (keys.times[index], keys.times[index + 1]);
    match &keys.values[index].1 {
        Easing::Stepped => 0.0,
        Easing::Linear => (time - start) / (end - start),
        Easing::Corners(corners) => match (corners[0], corners[8], (1..9).find(|&corner| corners[corner][0] >= time)) {
            ([first, share], ..) if time < first => share * (time - start) / (first - start),
            (.., Some(corner)) => along(corners[corner - 1], corners[corner], time),
            (_, [last, share], None) => share + (1.0 - share) * (time - last) / (end - last),
        },
    }
}
