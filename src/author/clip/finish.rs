//! What is done to each pose as it is played: layers, pins, reaching limbs, and squash.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::draft::ClipDraft;
use super::world::Lineage;
use super::{Keys, each};
use crate::author::tracks::{AngleTrack, RatioTrack};
use crate::author::written_keys::Style;
use crate::author::{Tracks, WrittenTrack};
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Dimension, Ratio};
use crate::base::schema::{joined, map_of, schema_by};
use crate::base::yaml::{Node, Placed, deserialize_from_node};
use crate::rig::clip::{self, Motion};
use crate::rig::span::hull;
use crate::rig::{Local, Pose, Track, Turn, orientation};

/// The track under `name`: keys, or one value.
fn track_in(node: &Node, name: &str, dimension: Dimension) -> Result<Option<WrittenTrack>, Mistake> {
    let read = |(name, keys): &(Node, Node)| WrittenTrack::read(name.parse()?, keys, dimension, Style::default());
    node.entry(name).map(read).transpose()
}

#[derive(Clone, Debug)]
pub struct WrittenLayer {
    weight: f64,
    tracks: Tracks,
}

deserialize_from_node!(WrittenLayer, |node| {
    let Ratio(weight) = node.get("weight").map_or(Ok(Ratio(1.0)), Node::parse)?;
    Ok(WrittenLayer { weight, tracks: node.without(&["weight"]).parse()? })
});
schema_by!(WrittenLayer, |generator| {
    let weight = map_of!(generator, "weight": Ratio => "How much of the layer is added. The default is 1.");
    joined([weight, Tracks::json_schema(generator)])
});

#[derive(Clone, Debug)]
pub struct WrittenPin {
    to: Placed<String>,
    influence: Option<WrittenTrack>,
}

deserialize_from_node!(WrittenPin, |node| {
    node.check_keys(&["to", "influence"])?;
    let to = node.get("to").ok_or_else(|| node.mistake("a pin needs the bone that it goes `to`"))?.parse()?;
    Ok(WrittenPin { to, influence: track_in(node, "influence", Dimension::Ratio)? })
});
schema_by!(WrittenPin, |generator| map_of!(generator,
    "to": String => "The bone that this one is moved to.",
    "influence": RatioTrack => "How much of the way it is moved, as a value or keys. The default is 1.",
));

#[derive(Clone, Debug)]
pub struct WrittenSquash {
    by: WrittenTrack,
    tilt: Option<WrittenTrack>,
    heading: Option<WrittenTrack>,
}

deserialize_from_node!(WrittenSquash, |node| {
    node.check_keys(&["by", "tilt", "heading"])?;
    let by = track_in(node, "by", Dimension::Ratio)?.ok_or_else(|| node.mistake("a squash needs `by`, its scale"))?;
    let angle = |name| track_in(node, name, Dimension::Angle);
    Ok(WrittenSquash { by, tilt: angle("tilt")?, heading: angle("heading")? })
});
schema_by!(WrittenSquash, |generator| map_of!(generator,
    "by": RatioTrack => "The scale along the world's Y, as a value or keys.",
    "tilt": AngleTrack => "The tilt of that axis about Z.",
    "heading": AngleTrack => "The turn of that axis about Y, after the tilt.",
));

#[derive(Debug)]
struct Pin {
    bone: Lineage,
    to: Lineage,
    influence: Option<Track<()>>,
}

impl Pin {
    fn apply(&self, time: f64, pose: &mut Pose) {
        let goal = self.bone.above(pose).inverse().transform_point3(self.to.world(pose).translation);
        let at = &mut pose.locals[self.bone.bone].at;
        *at = at.lerp(goal, self.influence.as_ref().map_or(1.0, |influence| influence.value(time)));
    }
}

/// A limb of two bones, which bends the way that it is already bent.
#[derive(Debug)]
struct Reach {
    /// The upper bone, the lower one, and the end.
    limb: [Lineage; 3],
    to: Lineage,
}

impl Reach {
    fn apply(&self, pose: &mut Pose) {
        let [top, joint, end] = self.limb.each_ref().map(|bone| bone.world(pose).translation);
        let goal = self.to.world(pose);
        let (upper, lower) = (top.distance(joint), joint.distance(end));
        let Some(along) = (goal.translation - top).try_normalize() else { return };
        let span = top.distance(goal.translation).min(upper + lower).max((upper - lower).abs());
        let swung = maths::turn_between(end - top, along) * (joint - top);
        let outwards = swung.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let down = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let new_joint = top + along * down + outwards * (upper * upper - down * down).max(0.0).sqrt();
        for (pair, aim) in self.limb.windows(2).zip([new_joint, top + along * span]) {
            let (to_local, origin) = (pair[0].above(pose).inverse(), pose.locals[pair[0].bone].at);
            let [from, to] =
                [pair[1].world(pose).translation, aim].map(|point| to_local.transform_point3(point) - origin);
            pose.locals[pair[0].bone].turn_by(maths::turn_between(from, to));
        }
        let end = &self.limb[2];
        pose.locals[end.bone].turn = Turn::Quaternion(orientation(&(end.above(pose).inverse() * goal)));
    }
}

#[derive(Debug)]
struct Squash {
    bone: Lineage,
    by: Track<()>,
    tilt: Option<Track<()>>,
    heading: Option<Track<()>>,
}

impl Squash {
    fn apply(&self, time: f64, pose: &mut Pose) {
        let turn = |axis, angle: &Option<Track<()>>| {
            angle.as_ref().map_or(DQuat::IDENTITY, |angle| maths::turn_about(axis, angle.value(time).to_radians()))
        };
        let aim = DMat3::from_quat(turn(DVec3::Y, &self.heading) * turn(DVec3::Z, &self.tilt));
        let along = self.by.value(time);
        let across = along.sqrt().recip();
        let in_world = aim * DMat3::from_diagonal(DVec3::new(across, along, across)) * aim.transpose();
        let (above, local) = (self.bone.above(pose).matrix3, &mut pose.locals[self.bone.bone]);
        let squashed = above.inverse() * in_world * above * local.matrix().matrix3;
        *local = Local::from_matrix(DAffine3::from_mat3_translation(squashed, local.at));
    }
}

#[derive(Debug, Default)]
pub struct Finish {
    /// Each layer's weight and tracks.
    layers: Vec<(f64, Vec<Track>)>,
    pins: Vec<Pin>,
    reaches: Vec<Reach>,
    squashes: Vec<Squash>,
}

impl Finish {
    pub(super) fn bind(keys: &Keys, draft: &ClipDraft) -> Result<Self, Mistake> {
        let mut finish = Self::default();
        let lineage = |name| Lineage::of(draft.rig, name);
        let optional = |track: &Option<WrittenTrack>| track.as_ref().map(|track| draft.bind_one(track, ())).transpose();
        let goal = |name: &Placed<String>, moved: &Lineage| match Lineage::of(draft.rig, name)? {
            goal if goal.bone == moved.bone || goal.ancestors.contains(&moved.bone) => {
                Err(name.mistake(format!("`{}` moves with the bone that is to go to it", **name)))
            }
            goal => Ok(goal),
        };
        for layer in each(&keys.layers) {
            finish.layers.push((layer.weight, draft.bind(&layer.tracks)?));
        }
        for (name, pin) in &keys.pins.0 {
            let bone = lineage(name)?;
            finish.pins.push(Pin { to: goal(&pin.to, &bone)?, bone, influence: optional(&pin.influence)? });
        }
        for (name, to) in &keys.reach.0 {
            let end = lineage(name)?;
            let limb = end.parent().and_then(|lower| Some([lower.parent()?, lower, end]));
            let limb = limb.ok_or_else(|| name.mistake("a bone that reaches needs two bones above it to bend"))?;
            finish.reaches.push(Reach { to: goal(to, &limb[0])?, limb });
        }
        for (name, squash) in &keys.squash.0 {
            let by = draft.bind_one(&squash.by, ())?;
            if by.key_times().chain([0.0]).any(|time| by.value(time) <= 0.0) {
                return Err(squash.by.mistake("`by` is a scale, and must stay above zero"));
            }
            let (tilt, heading) = (optional(&squash.tilt)?, optional(&squash.heading)?);
            finish.squashes.push(Squash { bone: lineage(name)?, by, tilt, heading });
        }
        Ok(finish)
    }

    fn layered(&self) -> impl Iterator<Item = &Track> {
        self.layers.iter().flat_map(|(_, tracks)| tracks)
    }

    fn settings(&self) -> impl Iterator<Item = &Track<()>> {
        let of_squashes =
            self.squashes.iter().flat_map(|squash| [Some(&squash.by), squash.tilt.as_ref(), squash.heading.as_ref()]);
        self.pins.iter().map(|pin| pin.influence.as_ref()).chain(of_squashes).flatten()
    }

    /// The time of its last key.
    pub fn end(&self) -> f64 {
        self.key_times().into_iter().fold(0.0, f64::max)
    }

    /// `None` if it does nothing.
    pub(super) fn into_motion(self) -> Option<Box<dyn Motion>> {
        let steps = self.layers.len() + self.pins.len() + self.reaches.len() + self.squashes.len();
        (steps > 0).then(|| Box::new(self) as _)
    }
}

impl Motion for Finish {
    fn apply(&self, time: f64, pose: &mut Pose) {
        for (weight, tracks) in &self.layers {
            for track in tracks.iter() {
                track.target.set(pose, track.target.get(pose) + weight * track.value(time));
            }
        }
        for pin in &self.pins {
            pin.apply(time, pose);
        }
        for reach in &self.reaches {
            reach.apply(pose);
        }
        for squash in &self.squashes {
            squash.apply(time, pose);
        }
    }

    fn activity(&self) -> Option<(f64, f64)> {
        hull(self.layered().map(Track::activity).chain(self.settings().map(Track::activity)).flatten())
    }

    fn bones(&self) -> Vec<usize> {
        let placed = self.pins.iter().map(|pin| &pin.bone).chain(self.squashes.iter().map(|squash| &squash.bone));
        let placed = placed.chain(self.reaches.iter().flat_map(|reach| &reach.limb)).map(|lineage| lineage.bone);
        self.layers.iter().flat_map(|(_, tracks)| clip::bones_of(tracks)).chain(placed).collect()
    }

    fn key_times(&self) -> Vec<f64> {
        self.layered().flat_map(Track::key_times).chain(self.settings().flat_map(Track::key_times)).collect()
    }
}
