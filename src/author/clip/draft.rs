//! A clip's tracks while they are being edited.

use std::sync::Arc;

use glam::DVec3;
use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use crate::author::written_keys::{self, FrameTime, Style};
use crate::author::{Tracks, WrittenTrack};
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::Time;
use crate::base::schema::schema_by;
use crate::base::selector::Selector;
use crate::base::yaml::{Entries, Node, Placed, via_node};
use crate::rig::fcurve::{Cycle, FCurve, Key, ROUNDING};
use crate::rig::{Clip, Component, Pose, Rig, Target, Track, Turn};

/// A value this near the present one differs only by rounding, and gets no track of its own.
const SAME_VALUE: f64 = 1e-12;

pub struct ClipDraft<'a> {
    pub rig: &'a Rig,
    pub under: Option<Arc<Clip>>,
    pub rate: Option<f64>,
    /// How the tracks that an edit creates are interpolated.
    pub style: Style,
    /// Whether the clip has a length without its keys.
    pub has_length: bool,
    pub tracks: Vec<Track>,
}

/// A map from a bone's name, or a pattern, to a value.
#[derive(Clone, Debug)]
pub struct ByBones<T>(pub Vec<(Placed<Selector>, T)>);

impl<T> Default for ByBones<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

schema_by!(impl<T> ByBones<T>, |generator| generator.subschema_for::<Entries<T>>());

impl<'de, T: DeserializeOwned> Deserialize<'de> for ByBones<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = |(bones, value): &(Node, Node)| Ok((bones.parse()?, value.parse()?));
        via_node(deserializer, |node| node.entries()?.iter().map(entry).collect::<Result<_, _>>().map(Self))
    }
}

pub fn is_same_time(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING
}

pub fn turn_targets(bone: usize) -> [Target; 3] {
    [0, 1, 2].map(|axis| Target::Bone(bone, Component::Turn(axis)))
}

/// A bone's Euler angles, in degrees.
pub fn angles(pose: &Pose, bone: usize) -> DVec3 {
    DVec3::from_array(turn_targets(bone).map(|axis| axis.get(pose)))
}

/// The angles, in degrees, that make `turn` and are nearest to `near`.
pub fn angles_near(turn: Turn, near: DVec3) -> DVec3 {
    let one = turn.euler().map(f64::to_degrees);
    let other = DVec3::new(one.x + 180.0, 180.0 - one.y, one.z + 180.0);
    let [one, other] = [one, other].map(|angles| angles + ((near - angles) / 360.0).round() * 360.0);
    if other.distance(near) < one.distance(near) { other } else { one }
}

/// Part of the way between two sets of angles. About one axis it keeps to the angles, whole turns
/// and all; about several it takes the shortest arc, which the angles themselves would miss.
pub fn blend_angles(from: DVec3, to: DVec3, share: f64) -> DVec3 {
    let straight = from.lerp(to, share);
    if from.cmpne(to).bitmask().count_ones() <= 1 || share == 0.0 || share == 1.0 {
        return straight;
    }
    let [from, to] = [from, to].map(|angles| maths::from_euler(angles.map(f64::to_radians)));
    angles_near(Turn::Quaternion(maths::slerp(from, to, share)), straight)
}

impl ClipDraft<'_> {
    pub fn frame_time(&self) -> impl FrameTime + use<> {
        let rate = self.rate;
        move |frame| rate.map(|rate| frame / rate)
    }

    /// Zero or more seconds.
    pub fn time(&self, time: &Placed<Time>) -> Result<f64, Mistake> {
        let seconds = written_keys::seconds(time, &self.frame_time())?;
        if seconds < 0.0 { Err(time.mistake("this time cannot be negative")) } else { Ok(seconds) }
    }

    pub fn bind_one<T>(&self, written: &WrittenTrack, target: T) -> Result<Track<T>, Mistake> {
        let track = written.bind(target, self.frame_time())?;
        if track.is_endless() && !self.has_length {
            return Err(written.mistake("a clip needs keys to give it a length; an expression in `t` goes in `drive`"));
        }
        Ok(track)
    }

    pub fn bind(&self, tracks: &Tracks) -> Result<Vec<Track>, Mistake> {
        tracks.iter().map(|written| self.bind_one(written, written.target_in(self.rig)?)).collect()
    }

    /// The keyed tracks of the chosen bones, by index. There must be some.
    pub fn chosen(&self, bones: Option<&Placed<Selector>>, edit: &Placed<impl Sized>) -> Result<Vec<usize>, Mistake> {
        let wanted = bones.map(|bones| self.rig.bones_at(bones)).transpose()?;
        let is_chosen = |&index: &usize| {
            let track = &self.tracks[index];
            track.curve().is_some() && wanted.as_ref().is_none_or(|bones| bones.contains(&track.target.bone(self.rig)))
        };
        let chosen: Vec<_> = (0..self.tracks.len()).filter(is_chosen).collect();
        if chosen.is_empty() {
            let origin = bones.map_or(&edit.origin, |bones| &bones.origin);
            return Err(Mistake::new("this would change nothing: the clip has no keys on these bones").at(origin));
        }
        Ok(chosen)
    }

    pub fn pose(&self, time: f64) -> Pose {
        let mut pose = self.rig.rest_pose();
        if let Some(under) = &self.under {
            under.apply(time, &mut pose);
        }
        for track in &self.tracks {
            track.target.set(&mut pose, track.value(time));
        }
        pose
    }

    /// Adds a key in the style of the one before it, or gives the key that is there a new value.
    /// A new track first takes its present value wherever the bone is keyed, so that those poses stay.
    pub fn key(&mut self, target: Target, time: f64, value: f64, is_breakdown: bool) {
        let index = self.tracks.iter().position(|track| track.target == target && track.curve().is_some());
        let index = index.unwrap_or_else(|| self.start_track(target, time));
        let Some(curve) = self.tracks[index].curve_mut() else { return };
        let before = curve.key_before(time);
        let default_handles = self.style.key(time, value).handles;
        curve.edit(|keys| match keys[before] {
            key if is_same_time(key.time, time) => keys[before] = Key { value, is_breakdown, ..key },
            key => keys.push(Key { time, value, is_breakdown, handles: default_handles, ..key }),
        });
    }

    fn start_track(&mut self, target: Target, time: f64) -> usize {
        let siblings = self.tracks.iter().filter(|track| track.target.bone(self.rig) == target.bone(self.rig));
        let mut keys: Vec<_> = siblings.filter_map(Track::curve).flat_map(FCurve::keys).copied().collect();
        keys.push(self.style.key(time, 0.0));
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys.dedup_by(|a, b| is_same_time(a.time, b.time));
        let present = |key: Key| Key {
            interpolation: key.interpolation,
            is_breakdown: key.is_breakdown,
            ..self.style.key(key.time, target.get(&self.pose(key.time)))
        };
        let curve = FCurve::new(keys.into_iter().map(present).collect(), self.style.manner());
        self.tracks.push(Track::keyed(target, curve));
        self.tracks.len() - 1
    }

    /// Keys those of `values` that have a track already or differ from the present pose.
    pub fn key_changes(&mut self, values: impl IntoIterator<Item = (Target, f64)>, time: f64, is_breakdown: bool) {
        let present = self.pose(time);
        for (target, value) in values {
            if self.tracks.iter().any(|track| track.target == target)
                || (target.get(&present) - value).abs() > SAME_VALUE
            {
                self.key(target, time, value, is_breakdown);
            }
        }
    }

    /// Adds whole turns to each key of an angle, to bring it nearest the one before.
    pub fn repair_flips(&mut self, bones: &Placed<Selector>) -> Result<(), Mistake> {
        for index in self.chosen(Some(bones), bones)? {
            let track = &mut self.tracks[index];
            let (Target::Bone(_, Component::Turn(_)), Some(curve)) = (track.target, track.curve_mut()) else {
                continue;
            };
            curve.edit(|keys| {
                for next in 1..keys.len() {
                    keys[next].value -= 360.0 * ((keys[next].value - keys[next - 1].value) / 360.0).round_ties_even();
                }
            });
        }
        Ok(())
    }

    /// Shifts bones' keys in time, and returns when the keys end. A cycle ends where it did, and wraps.
    pub fn offset(&mut self, offsets: &ByBones<Placed<Time>>) -> Result<f64, Mistake> {
        let mut ends: Vec<_> = self.tracks.iter().map(Track::end).collect();
        for (bones, shift) in &offsets.0 {
            let shift = written_keys::seconds(shift, &self.frame_time())?;
            for index in self.chosen(Some(bones), bones)? {
                let Some(curve) = self.tracks[index].curve_mut() else { continue };
                curve.edit(|keys| {
                    for key in keys {
                        key.time += shift;
                    }
                });
                ends[index] += if curve.manner().cycles[1] == Cycle::None { shift } else { 0.0 };
            }
        }
        Ok(ends.into_iter().fold(0.0, f64::max))
    }
}
