//! A clip, whatever it is made of: curves, tracks, another clip, or motion of its own kind.

use std::fmt::Debug;
use std::sync::Arc;

use super::curve::{Curve, Property};
use super::span::hull;
use super::{Pose, Target, Track};

#[derive(Debug, Default)]
pub struct Clip {
    pub name: String,
    /// In seconds, from 0.
    pub length: f64,
    /// The frame rate that the clip was made at, if that is known.
    pub rate: Option<f64>,
    /// Only an engine has its keys: they are Spine's, or in a file that we cannot read.
    pub is_unread: bool,
    /// All that it moves is in another scene of the file, so playing it would show nothing.
    pub is_elsewhere: bool,
    /// Another clip, which this one is laid over.
    pub under: Option<Arc<Clip>>,
    pub curves: Vec<Curve>,
    pub tracks: Vec<Track>,
    pub motion: Option<Box<dyn Motion>>,
}

/// Motion that is worked out in its own way, being neither curves nor tracks.
pub trait Motion: Debug + Send + Sync {
    /// Sets what it animates to its value at `time`.
    fn apply(&self, time: f64, pose: &mut Pose);

    /// The first and last times at which anything in it changes.
    fn activity(&self) -> Option<(f64, f64)>;

    /// The bones that it may move.
    fn bones(&self) -> Vec<usize>;

    /// Times at which it may jump or turn sharply, other than on the clip's frames.
    fn key_times(&self) -> Vec<f64> {
        Vec::new()
    }
}

impl Clip {
    pub fn of_motion(name: String, length: f64, rate: Option<f64>, motion: impl Motion + 'static) -> Self {
        Self { name, length, rate, motion: Some(Box::new(motion)), ..Self::default() }
    }

    pub fn unread(name: String, length: f64, rate: Option<f64>) -> Self {
        Self { name, length, rate, is_unread: true, ..Self::default() }
    }

    /// The first and last times at which anything in it changes.
    pub fn activity(&self) -> Option<(f64, f64)> {
        let spans = self.curves.iter().map(Curve::activity).chain(self.tracks.iter().map(Track::activity));
        let spans = spans.chain(self.under.iter().map(|under| under.activity()));
        let spans = spans.chain(self.motion.iter().map(|motion| motion.activity()));
        let all = hull(spans.flatten().chain(self.is_unread.then_some((0.0, self.length))));
        all.filter(|&(from, _)| from <= self.length).map(|(from, to)| (from, to.min(self.length)))
    }

    /// The bones that it may move.
    pub fn bones(&self) -> Vec<usize> {
        let of_curve = |curve: &Curve| match curve.property {
            Property::At { bone, .. } | Property::Turn { bone } | Property::Scale { bone } => Some(bone),
            Property::Channels(_) => None,
        };
        let keyed = self.curves.iter().filter_map(of_curve).chain(bones_of(&self.tracks));
        let others = self.under.iter().map(|under| under.bones()).chain(self.motion.iter().map(|own| own.bones()));
        keyed.chain(others.flatten()).collect()
    }

    /// The times of its keys, in no order.
    pub fn key_times(&self) -> Vec<f64> {
        let stored = self.curves.iter().flat_map(|curve| curve.times.iter().copied().map(f64::from));
        let others = self.under.iter().map(|under| under.key_times());
        let others = others.chain(self.motion.iter().map(|motion| motion.key_times())).flatten();
        stored.chain(self.tracks.iter().flat_map(Track::key_times)).chain(others).collect()
    }

    /// Sets what the clip animates to its value at `time`, and leaves the rest of `pose` alone.
    /// `pose` must be at rest, because layers add to it.
    pub fn apply(&self, time: f64, pose: &mut Pose) {
        self.apply_curves_by(time, pose, |pose| {
            for curve in &self.curves {
                curve.apply(time, pose);
            }
        });
    }

    /// Whether it sets the same things at every time, whatever they were before.
    pub fn only_overwrites(&self) -> bool {
        self.under.is_none() && self.tracks.is_empty() && self.motion.is_none()
    }

    /// As `apply`, with `curves` standing in for the sampling of its own curves.
    pub fn apply_curves_by(&self, time: f64, pose: &mut Pose, curves: impl FnOnce(&mut Pose)) {
        if let Some(under) = &self.under {
            under.apply(time, pose);
        }
        curves(pose);
        for track in &self.tracks {
            track.target.set(pose, track.value(time));
        }
        if let Some(motion) = &self.motion {
            motion.apply(time, pose);
        }
    }
}

pub fn bones_of(tracks: &[Track]) -> impl Iterator<Item = usize> {
    tracks.iter().filter_map(|track| if let Target::Bone(bone, _) = track.target { Some(bone) } else { None })
}

pub fn standard_rates() -> impl Iterator<Item = f64> {
    const WHOLE_RATES: [f64; 11] = [20.0, 24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 90.0, 100.0, 120.0, 240.0];
    const NTSC_RATES: [f64; 3] = [24e3 / 1001.0, 30e3 / 1001.0, 60e3 / 1001.0];
    WHOLE_RATES.into_iter().chain(NTSC_RATES)
}
