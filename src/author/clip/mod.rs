//! An inline clip: its tracks, and the keys that edit them as an animator would.
//!
//! Edits of keys come first, in the order of `build`. Then layers and the rest act on each pose as it is played.

mod breakdown;
mod draft;
mod finish;
mod poses;
mod spline;
mod world;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Tracks;
use super::written_keys::Style;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Hertz, Positive, Time};
use crate::base::schema::{joined, schema_by};
use crate::base::selector::Selector;
use crate::base::text::nearest;
use crate::base::yaml::{Entries, Node, OneOrMany, Placed, keys_of};
use crate::rig::{Clip, Rig};
use breakdown::{Breakdown, Inbetweens};
use draft::{ByBones, ClipDraft};
use finish::Finish;
use poses::{KeyPose, WorldPose};
use spline::Spline;

#[derive(Clone, Debug)]
pub struct AuthoredClip {
    keys: Keys,
    spline: Option<Spline>,
    style: Style,
    tracks: Tracks,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Keys {
    /// The clip's own rate, which keys in frames need.
    fps: Option<Positive<Hertz>>,
    /// The clip's length. By default it ends at its last key.
    length: Option<Placed<Time>>,
    /// A clip of the file, or an earlier one, to play underneath.
    over: Option<Placed<String>>,
    /// The bones whose angles get whole turns added, to bring each nearest the one before.
    repair_flips: Option<Placed<Selector>>,
    /// Poses to key, as the values of tracks.
    poses: Option<OneOrMany<KeyPose>>,
    /// Turns and moves to key in the world.
    world_poses: Option<OneOrMany<WorldPose>>,
    /// Keys at a share of the way from one pose to another.
    breakdowns: Option<OneOrMany<Breakdown>>,
    /// Keys that ease between two poses.
    inbetweens: Option<OneOrMany<Inbetweens>>,
    /// Turns stepped blocking into Béziers, and keeps each pose held.
    #[schemars(with = "Option<Spline>")]
    spline: Option<Node>,
    /// A map from bones to the time by which their keys are shifted.
    offsets: ByBones<Placed<Time>>,
    /// Tracks to add to the pose.
    layers: Option<OneOrMany<finish::WrittenLayer>>,
    /// A map from bones to the bones that they are moved to.
    pins: Entries<finish::WrittenPin>,
    /// A map from bones to the goals that the two bones above bend to reach.
    reach: Entries<Placed<String>>,
    /// A map from bones to a squash that keeps their volume.
    squash: Entries<finish::WrittenSquash>,
}

schema_by!(AuthoredClip, |generator| joined([Keys::json_schema(generator), Tracks::json_schema(generator)]));

fn each<T>(list: &Option<OneOrMany<T>>) -> impl Iterator<Item = &T> {
    list.iter().flat_map(|list| &list.0)
}

impl AuthoredClip {
    pub fn read(node: &Node) -> Result<Self, Mistake> {
        let own = keys_of::<Keys>();
        let known = || own.iter().chain(Style::keys()).copied();
        for (key, _) in node.entries()? {
            let name = key.text()?;
            if !name.contains('.') && nearest(name, known()).is_some_and(|meant| meant != name) {
                return Err(Mistake::unknown("key", name, known()).at(&key.origin));
            }
        }
        let keys: Keys = node.filtered(|key| own.contains(&key)).parse()?;
        let spline = keys.spline.as_ref().map(Spline::read).transpose()?.flatten();
        // What is splined was blocked first.
        let (style, tracks) = if spline.is_some() { Style::stepped() } else { Style::default() }.split(node)?;
        Ok(Self { tracks: Tracks::read(&tracks.without(own), style)?, keys, spline, style })
    }

    /// The clip, but for its name.
    pub fn build(&self, rig: &Rig) -> Result<Clip, Mistake> {
        let keys = &self.keys;
        let clip_named = |name: &Placed<String>| {
            let unknown = || Mistake::unknown("clip", name, rig.clips.iter().map(|clip| &*clip.name)).at(&name.origin);
            rig.clips.iter().find(|clip| clip.name == **name).cloned().ok_or_else(unknown)
        };
        let under = keys.over.as_ref().map(clip_named).transpose()?;
        let rate = keys.fps.map(f64::from).or(under.as_ref().and_then(|under| under.rate));
        let has_length = keys.length.is_some() || under.is_some();
        let mut draft = ClipDraft { rig, under, rate, style: self.style, has_length, tracks: Vec::new() };
        draft.tracks = draft.bind(&self.tracks)?;

        for pose in each(&keys.poses) {
            pose.key(&mut draft)?;
        }
        for pose in each(&keys.world_poses) {
            pose.key(&mut draft)?;
        }
        if let Some(bones) = &keys.repair_flips {
            draft.repair_flips(bones)?;
        }
        for breakdown in each(&keys.breakdowns) {
            breakdown.key(&mut draft)?;
        }
        for inbetweens in each(&keys.inbetweens) {
            inbetweens.key(&mut draft)?;
        }
        if let Some(spline) = &self.spline {
            spline.apply(&mut draft)?;
        }
        let last_key = draft.offset(&keys.offsets)?;
        let finish = Finish::bind(keys, &draft)?;

        let natural = draft.under.as_ref().map_or_else(|| last_key.max(finish.end()), |under| under.length);
        let length = keys.length.as_ref().map_or(Ok(natural), |length| draft.time(length))?;
        let ClipDraft { under, tracks, .. } = draft;
        Ok(Clip { length, rate, under, tracks, motion: finish.into_motion(), ..Clip::default() })
    }
}
