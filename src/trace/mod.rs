//! What an engine produced: each bone's world transform, and each channel, at each sample.

mod adopt;
mod file;
pub mod shell;
mod transforms;
mod writer;

pub use file::rows;
use glam::{DAffine3, DVec3};
use transforms::{Transforms, are_finite};
pub use writer::TraceWriter;

use crate::rig::Rig;

/// Metres, Y up.
#[derive(Clone, Debug)]
pub struct Trace {
    pub bones: Vec<String>,
    pub parents: Vec<Option<usize>>,
    /// Bones that an outside engine gave as null at times, and that are therefore not in `bones`.
    pub inactive: Vec<String>,
    /// Those of them that are there at other times, each with the first time at which it is null.
    pub vanishing: Vec<(String, f64)>,
    /// The rig's channels, then any that the engine adds.
    pub channels: Vec<String>,
    /// In time order. `None` if the engine reports no events, as opposed to there being none.
    pub events: Option<Vec<Event>>,
    /// Set in 2D: each bone that the skin leaves out, with its place among all of them.
    flat: Option<Vec<(usize, String)>>,
    times: Vec<f64>,
    world: Transforms,
    values: Vec<f64>,
    /// Kept as samples come, while they are still in the cache.
    is_finite: bool,
    keeps_poses: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Event {
    /// From our own engines, `PART.contact`, `PART.stop` or `PART.touchdown`.
    pub name: String,
    pub t: f64,
}

/// The channel in which an engine reports a part's energy.
pub fn energy_channel(part: &str) -> String {
    format!("{part}.energy")
}

impl Trace {
    /// An empty trace with room for `samples`.
    pub fn of(rig: &Rig, samples: usize) -> Self {
        Self {
            bones: rig.bones.iter().map(|bone| bone.name.clone()).collect(),
            parents: rig.bones.iter().map(|bone| bone.parent).collect(),
            channels: rig.channels.iter().map(|channel| channel.name.clone()).collect(),
            inactive: Vec::new(),
            vanishing: Vec::new(),
            events: None,
            flat: rig
                .spine
                .as_ref()
                .map(|spine| spine.inactive_bones().map(|(place, name)| (place, name.to_owned())).collect()),
            times: Vec::with_capacity(samples),
            world: Transforms::with_capacity(samples * rig.bones.len()),
            is_finite: true,
            keeps_poses: true,
            values: Vec::with_capacity(samples * rig.channels.len()),
        }
    }

    /// A trace that only learns whether its poses are finite. `pose` must not be called on it.
    pub fn without_poses(rig: &Rig) -> Self {
        Self { keeps_poses: false, ..Self::of(rig, 0) }
    }

    pub fn bytes_for(rig: &Rig, samples: u64) -> u64 {
        let per_sample = rig.bones.len() * size_of::<DAffine3>()
            + (rig.channels.len() + rig.physics.parts.len() + 1) * size_of::<f64>();
        samples.saturating_mul(per_sample as u64)
    }

    /// Adds a sample: one transform for each bone and one value for each channel.
    pub fn push(&mut self, time: f64, world: &[DAffine3], channels: &[f64]) {
        debug_assert_eq!((world.len(), channels.len()), (self.bones.len(), self.channels.len()));
        self.times.push(time);
        if self.keeps_poses {
            self.world.extend(world);
        }
        self.values.extend_from_slice(channels);
        self.is_finite &= are_finite(bytemuck::cast_slice(world)) && are_finite(channels);
    }

    /// `edit` gets each sample's time and pose, in order.
    pub fn edit_poses(&mut self, mut edit: impl FnMut(f64, &mut [DAffine3])) {
        self.times.iter().zip(self.world.chunks_mut(self.bones.len())).for_each(|(&time, pose)| edit(time, pose));
        self.is_finite = are_finite(bytemuck::cast_slice(&self.world)) && are_finite(&self.values);
    }

    /// Whether no number in it is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.is_finite
    }

    /// What a runtime would call each number of a transform, in the order of `to_cols_array`.
    pub fn component_names(&self) -> [&'static str; 12] {
        match self.flat {
            Some(_) => ["a", "c", "m20", "b", "d", "m21", "m02", "m12", "m22", "x", "y", "z"],
            None => ["m00", "m10", "m20", "m01", "m11", "m21", "m02", "m12", "m22", "x", "y", "z"],
        }
    }

    pub fn times(&self) -> &[f64] {
        &self.times
    }

    pub fn bone_names(&self) -> Vec<&str> {
        self.bones.iter().map(String::as_str).collect()
    }

    #[inline]
    pub fn pose(&self, sample: usize) -> &[DAffine3] {
        &self.world[sample * self.bones.len()..][..self.bones.len()]
    }

    #[inline]
    pub fn position(&self, sample: usize, bone: usize) -> DVec3 {
        self.pose(sample)[bone].translation
    }

    pub fn channel_values(&self, sample: usize) -> &[f64] {
        &self.values[sample * self.channels.len()..][..self.channels.len()]
    }
}

/// Which of these rising times is nearest.
pub fn nearest_sample(times: &[f64], time: f64) -> usize {
    let next = times.partition_point(|&own| own < time).min(times.len().saturating_sub(1));
    if next > 0 && time - times[next - 1] < times[next] - time { next - 1 } else { next }
}
