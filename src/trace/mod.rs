//! What an engine produced: each bone's world transform, and each channel, at each sample.

mod adopt;
mod error;
mod file;
pub mod shell;
mod spool;
mod stream;
mod transforms;
mod writer;

pub use adopt::Adopted;
pub use error::TraceError;
pub use file::rows;
use glam::{DAffine3, DVec3};
pub use spool::Spool;
pub use stream::{Frame, Output, Reader, Stream};
use transforms::Transforms;
pub use writer::TraceWriter;

use crate::base::limits;
use crate::base::mistake::Mistake;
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
    /// The bones that are kept, in rising order. With `None` they all are, and the channels too.
    kept: Option<Vec<usize>>,
    world: Transforms,
    values: Vec<f64>,
    /// Each sample that has a NaN or an infinity, with the first bone that does; or else, counted on from the bones, channel.
    spoilt: Vec<(usize, usize)>,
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
            flat: rig.is_flat().then(|| rig.inactive_bones().map(|(place, name)| (place, name.to_owned())).collect()),
            times: Vec::with_capacity(samples),
            world: Transforms::with_capacity(samples * rig.bones.len()),
            kept: None,
            spoilt: Vec::new(),
            values: Vec::with_capacity(samples * rig.channels.len()),
        }
    }

    /// The times of a run that has not been played, and no poses.
    pub fn outline(rig: &Rig, times: Vec<f64>) -> Self {
        Self { times, kept: Some(Vec::new()), ..Self::of(rig, 0) }
    }

    /// An empty trace of the same run, which will keep only these bones.
    pub fn keeping(&self, mut bones: Vec<usize>) -> Self {
        bones.sort_unstable();
        bones.dedup();
        let (times, world) =
            (Vec::with_capacity(self.times.len()), Transforms::with_capacity(self.times.len() * bones.len()));
        Self { times, world, kept: Some(bones), ..self.with_room(0) }
    }

    /// An empty trace of the same run, which will keep all of so many samples.
    pub fn with_room(&self, samples: usize) -> Self {
        Self {
            bones: self.bones.clone(),
            parents: self.parents.clone(),
            inactive: self.inactive.clone(),
            vanishing: self.vanishing.clone(),
            channels: self.channels.clone(),
            events: None,
            flat: self.flat.clone(),
            times: Vec::with_capacity(samples),
            kept: None,
            world: Transforms::with_capacity(samples * self.bones.len()),
            values: Vec::with_capacity(samples * self.channels.len()),
            spoilt: Vec::new(),
        }
    }

    pub fn bytes_for(rig: &Rig, samples: u64) -> u64 {
        let per_sample = rig.bones.len() * size_of::<DAffine3>()
            + (rig.channels.len() + rig.physics.parts.len() + 1) * size_of::<f64>();
        samples.saturating_mul(per_sample as u64)
    }

    /// Adds a sample: one transform for each bone and one value for each channel.
    pub fn push(&mut self, time: f64, world: &[DAffine3], channels: &[f64]) {
        self.keep(&Frame::new(self.times.len(), Output { time, world, channels }));
    }

    /// As `push`, for a run whose length may not be known.
    fn add(&mut self, frame: &Frame) -> Result<(), Mistake> {
        self.keep(frame);
        limits::TRACE_BYTES.check((size_of_val(&*self.world) + size_of_val(&*self.values)) as u64).map_err(Mistake::new)
    }

    fn keep(&mut self, frame: &Frame) {
        debug_assert_eq!((frame.world.len(), frame.channels.len()), (self.bones.len(), self.channels.len()));
        self.spoilt.extend((!frame.is_finite).then(|| (self.times.len(), culprit(frame))));
        self.times.push(frame.time);
        match &self.kept {
            None => {
                self.world.extend(frame.world);
                self.values.extend_from_slice(frame.channels);
            }
            Some(bones) => {
                for &bone in bones {
                    self.world.extend(&frame.world[bone..=bone]);
                }
            }
        }
    }

    /// The same, with a transform for each sample laid over every bone.
    pub fn moved_by(&self, transform: impl Fn(usize) -> DAffine3) -> Self {
        let (mut moved, width) = (self.clone(), self.width().max(1));
        for (sample, pose) in moved.world.chunks_mut(width).enumerate() {
            let over = transform(sample);
            for world in pose {
                *world = over * *world;
            }
        }
        moved
    }

    /// The first of these rising samples that has a NaN or an infinity, and the bone or channel that does.
    pub fn first_spoilt(&self, among: Option<&[usize]>) -> Option<(usize, &str)> {
        let is_among = |&&(sample, _): &&(usize, usize)| among.is_none_or(|among| among.binary_search(&sample).is_ok());
        self.spoilt.iter().find(is_among).map(|&(sample, culprit)| (sample, self.name_at(culprit)))
    }

    /// The first bone, or else channel, that is NaN or infinite.
    pub fn culprit_in(&self, frame: &Frame) -> &str {
        self.name_at(culprit(frame))
    }

    fn name_at(&self, index: usize) -> &str {
        self.bones.iter().chain(&self.channels).nth(index).map_or("", String::as_str)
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

    /// How many transforms are kept for each sample.
    #[inline]
    fn width(&self) -> usize {
        self.kept.as_ref().map_or(self.bones.len(), Vec::len)
    }

    /// The trace must keep every bone.
    #[inline]
    pub fn pose(&self, sample: usize) -> &[DAffine3] {
        debug_assert!(self.kept.is_none(), "the probe must declare that it reads everything");
        &self.world[sample * self.bones.len()..][..self.bones.len()]
    }

    /// The trace must keep every bone.
    pub fn frame(&self, sample: usize) -> Frame<'_> {
        let is_finite = self.spoilt.binary_search_by_key(&sample, |spoilt| spoilt.0).is_err();
        Frame {
            sample,
            time: self.times[sample],
            world: self.pose(sample),
            channels: self.channel_values(sample),
            is_finite,
        }
    }

    /// The trace must keep this bone.
    #[inline]
    pub fn world(&self, sample: usize, bone: usize) -> &DAffine3 {
        let column = self.kept.as_ref().map_or(bone, |kept| kept.binary_search(&bone).unwrap_or(kept.len()));
        &self.world[sample * self.width()..][..self.width()][column]
    }

    #[inline]
    pub fn position(&self, sample: usize, bone: usize) -> DVec3 {
        self.world(sample, bone).translation
    }

    pub fn channel_values(&self, sample: usize) -> &[f64] {
        &self.values[sample * self.channels.len()..][..self.channels.len()]
    }
}

fn culprit(frame: &Frame) -> usize {
    let finite =
        frame.world.iter().map(DAffine3::is_finite).chain(frame.channels.iter().map(|value| value.is_finite()));
    finite.take_while(|&is_finite| is_finite).count()
}

/// Which of these rising times is nearest.
pub fn nearest_sample(times: &[f64], time: f64) -> usize {
    let next = times.partition_point(|&own| own < time).min(times.len().saturating_sub(1));
    if next > 0 && time - times[next - 1] < times[next] - time { next - 1 } else { next }
}
