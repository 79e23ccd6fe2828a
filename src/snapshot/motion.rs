//! A snapshot's poses as plain transforms: the "before" of a picture.

use glam::DAffine3;

use super::Snapshot;
use super::poses::values;

/// Metres, Y up, rounded to 1/128 of the snapshot's tolerance. It has only the bones and the samples
/// that the snapshot chose, and no parents: take those from the run's rig, by name.
#[derive(Clone, Debug)]
pub struct StoredMotion {
    pub bones: Vec<String>,
    pub times: Vec<f64>,
    /// Each channel's name, and its value at each sample.
    pub channels: Vec<(String, Vec<f64>)>,
    /// The tolerance that it was taken with, in metres.
    pub within: f64,
    world: Vec<DAffine3>,
}

impl StoredMotion {
    /// Each bone's world transform, as in a trace.
    pub fn pose(&self, sample: usize) -> &[DAffine3] {
        &self.world[sample * self.bones.len()..][..self.bones.len()]
    }
}

impl Snapshot {
    /// `None` for an exact snapshot, which keeps no poses.
    pub fn motion(&self) -> Option<StoredMotion> {
        let poses = self.poses.as_ref()?;
        let samples = || 0..poses.times.len();
        let channels = poses.channels.iter().map(|(name, series)| (name.clone(), values(series, poses.channel_within)));
        let paths: Vec<_> = poses.bones.iter().map(|bone| poses.unpack(bone)).collect();
        Some(StoredMotion {
            bones: poses.bones.iter().map(|bone| bone.name.clone()).collect(),
            times: poses.times.clone(),
            channels: channels.collect(),
            within: poses.within,
            world: samples().flat_map(|sample| paths.iter().map(move |path| path.world(sample))).collect(),
        })
    }
}
