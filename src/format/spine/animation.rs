//! Reads an animation.

use glam::DVec2;

use super::attachment::index_below;
use super::fields::Fields;
use super::{Reader, constraint, keys};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::yaml::{Kind, Node};
use crate::rig::spine::animation::{Animation, Timeline};
use crate::rig::spine::bone::{Inherit, Property};
use crate::rig::spine::constraint::{PHYSICS_VALUES, TRANSFORM_MIXES};
use crate::rig::spine::curve::{Easing, single};

/// A deform key's curve runs from 0 to this, and not to 1. Only so do its bits match the official runtime's.
const DEFORM_CURVE_END: f64 = 0.999_999_99;

const BONE_TIMELINES: [(&str, &[Property]); 11] = [
    ("inherit", &[]),
    ("rotate", &[Property::Rotate]),
    ("translate", &[Property::X, Property::Y]),
    ("translatex", &[Property::X]),
    ("translatey", &[Property::Y]),
    ("scale", &[Property::ScaleX, Property::ScaleY]),
    ("scalex", &[Property::ScaleX]),
    ("scaley", &[Property::ScaleY]),
    ("shear", &[Property::ShearX, Property::ShearY]),
    ("shearx", &[Property::ShearX]),
    ("sheary", &[Property::ShearY]),
];

/// The name of one number in a key, and its default.
type Field = (&'static str, f64);

/// A name, and the keys under it.
type Track<'a> = (&'a Node, &'a [Node]);

/// Each entry of the map that has any keys.
fn tracks(map: &Node) -> Result<Vec<Track<'_>>, Mistake> {
    let tracks = map.entries()?.iter().map(|(name, _)| Ok((name, map.list(name.text()?)?)));
    Ok(tracks.collect::<Result<Vec<Track>, Mistake>>()?.into_iter().filter(|(_, keys)| !keys.is_empty()).collect())
}

/// The latest key of any kind, even one that moves nothing.
fn duration(node: &Node) -> f64 {
    match &node.kind {
        Kind::List(items) => items.iter().map(duration).fold(0.0, f64::max),
        Kind::Map(entries) => entries
            .iter()
            .map(|(_, value)| duration(value))
            .fold(single(node.number("time", 0.0).unwrap_or(0.0)), f64::max),
        _ => 0.0,
    }
}

/// Timelines for the constraint's values from `first` on.
fn values(
    constraint: Option<usize>,
    first: usize,
    can_add: bool,
    fields: &[Field],
    keys: &[Node],
) -> Result<Vec<Timeline>, Mistake> {
    let timeline = |(channel, &(name, default)): (usize, &Field)| {
        let read = |key: &Node| key.number(name, if name == "mixY" { key.number("mixX", 1.0)? } else { default });
        Ok(Timeline::Value { constraint, value: first + channel, can_add, curve: keys::channel(keys, channel, read)? })
    };
    fields.iter().enumerate().map(timeline).collect()
}

impl Reader {
    pub(super) fn animation(&mut self, name: &Node, node: &Node) -> Result<Animation, Mistake> {
        let (mut timelines, mut bones) = (Vec::new(), Vec::new());
        for (slot, kinds) in node.map("slots")? {
            let (slot, keys) = (self.slot_names.find(slot)?, kinds.list("attachment")?);
            let keys = keys::read(keys, |key, _| key.get("name").map(|name| self.placeholder(slot, name)).transpose())?;
            timelines.extend((!keys.times.is_empty()).then_some(Timeline::Attachment { slot, keys }));
        }
        for (bone, kinds) in node.map("bones")? {
            let (bone, tracks) = (self.bone_names.find(bone)?, tracks(kinds)?);
            bones.extend((!tracks.is_empty()).then_some(bone));
            for track in tracks {
                timelines.extend(bone_timelines(bone, track)?);
            }
        }
        timelines.extend(self.constraint_timelines(node)?);
        for (skin, slots) in node.map("attachments")? {
            for (slot, names) in slots.entries()? {
                for (name, kinds) in names.entries()? {
                    let attachment = self.attachment_in(skin, self.slot_names.find(slot)?, name)?;
                    let keys = kinds.list("deform")?;
                    timelines.extend((!keys.is_empty()).then(|| self.deform(attachment, keys)).transpose()?);
                }
            }
        }
        Ok(Animation { name: name.text()?.to_owned(), duration: duration(node), timelines, bones })
    }

    fn constraint_timelines(&self, node: &Node) -> Result<Vec<Timeline>, Mistake> {
        let [ik, transform, path, physics, slider] = &self.constraint_names;
        let mut timelines = Vec::new();
        for (name, keys) in node.get("ik").map_or(Ok(Vec::new()), tracks)? {
            let constraint = ik.find(name)?;
            timelines.extend(values(Some(constraint), 0, false, &[("mix", 1.0), ("softness", 0.0)], keys)?);
            timelines.push(Timeline::Reach { constraint, keys: keys::read(keys, |key, _| constraint::reach(key))? });
        }
        for (name, keys) in node.get("transform").map_or(Ok(Vec::new()), tracks)? {
            timelines.extend(values(
                Some(transform.find(name)?),
                0,
                true,
                &TRANSFORM_MIXES.map(|name| (name, 1.0)),
                keys,
            )?);
        }
        // Each kind of timeline has its first value, whether an additive slider adds it, and its fields.
        type Kinds<'a> = &'a [(&'a str, (usize, bool, &'a [Field]))];
        let (zero, one): (&[Field], &[Field]) = (&[("value", 0.0)], &[("value", 1.0)]);
        let path_mixes = [("mixRotate", 1.0), ("mixX", 1.0), ("mixY", 1.0)];
        let of_path: Kinds =
            &[("position", (0, true, zero)), ("spacing", (1, false, zero)), ("mix", (2, true, &path_mixes))];
        let of_slider: Kinds = &[("time", (0, true, one)), ("mix", (1, true, one))];
        let of_physics = PHYSICS_VALUES.iter().enumerate().map(|(index, &(name, _))| {
            (name, (index, ["wind", "gravity"].contains(&name), if name == "mix" { one } else { zero }))
        });
        let of_physics: Vec<_> = of_physics.chain([("reset", (0, false, &[][..]))]).collect();
        for (group, names, kinds) in
            [("path", path, of_path), ("physics", physics, &of_physics), ("slider", slider, of_slider)]
        {
            for (name, written) in node.map(group)? {
                let is_global = group == "physics" && name.as_text() == Some("");
                let constraint = (!is_global).then(|| names.find(name)).transpose()?;
                for (kind, keys) in tracks(written)? {
                    match kind.one_of("timeline", kinds)? {
                        (.., []) => timelines
                            .push(Timeline::Reset { constraint, times: keys::read(keys, |_, _| Ok(()))?.times }),
                        (first, can_add, fields) => timelines.extend(values(constraint, first, can_add, fields, keys)?),
                    }
                }
            }
        }
        Ok(timelines)
    }

    fn deform(&mut self, attachment: usize, keys: &[Node]) -> Result<Timeline, Mistake> {
        let vertices = &self.attachments[attachment].vertices;
        let numbers = 2 * vertices.points.len();
        // A key of a few bytes stands for a whole mesh.
        self.deform_bytes += (keys.len() * numbers * size_of::<f64>()) as u64;
        limits::ASSET_BYTES.check(self.deform_bytes).map_err(|over| keys[0].mistake(over))?;
        let read = |key: &Node, next: Option<&Node>| {
            let given = key.numbers("vertices")?;
            let room = numbers
                .checked_sub(given.len())
                .ok_or_else(|| key.mistake("this key has more vertices than its attachment"))?;
            let offset = key
                .get("offset")
                .map_or(Ok(0), |offset| index_below(offset, room + 1, "an offset that fits the attachment"))?;
            let shift = |index: usize| {
                index.checked_sub(offset).and_then(|index| given.get(index)).map_or(0.0, |&shift| single(shift))
            };
            let point = |(index, setup): (usize, &DVec2)| {
                let shift = DVec2::new(shift(2 * index), shift(2 * index + 1));
                match vertices.bindings {
                    Some(_) => shift,
                    None if key.get("vertices").is_none() => *setup,
                    None => (shift + *setup).map(single),
                }
            };
            let easing =
                next.map_or(Ok(Easing::Stepped), |next| keys::easing(key, next, 0, [0.0, DEFORM_CURVE_END]))?;
            Ok((vertices.points.iter().enumerate().map(point).collect(), easing))
        };
        let followers = self.attachments.iter().filter(|other| other.deformed_with == Some(attachment));
        let slots: std::collections::BTreeSet<_> = followers.map(|follower| follower.slot).collect();
        Ok(Timeline::Deform { attachment, slots: slots.into_iter().collect(), keys: keys::read(keys, read)? })
    }
}

fn bone_timelines(bone: usize, (kind, keys): Track) -> Result<Vec<Timeline>, Mistake> {
    let properties = kind.one_of("timeline", &BONE_TIMELINES)?;
    if properties.is_empty() {
        return Ok(vec![Timeline::Inherit {
            bone,
            keys: keys::read(keys, |key, _| key.mode("inherit", &Inherit::NAMES))?,
        }]);
    }
    let timeline = |(channel, &property): (usize, &Property)| {
        let name = if properties.len() == 1 { "value" } else { ["x", "y"][channel] };
        let curve = keys::channel(keys, channel, |key| key.number(name, f64::from(property.is_scale())))?;
        Ok(Timeline::Bone { bone, property, curve })
    };
    properties.iter().enumerate().map(timeline).collect()
}
