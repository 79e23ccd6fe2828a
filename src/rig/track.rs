//! Tracks written in YAML: keys for one number, in an inline clip or a `drive`.

use std::sync::Arc;

use serde::Deserialize;

use super::pose::Turn;
use super::{Contents, Local, Pose};
use crate::base::expression::{self, Expression, Scope};
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Dimension, Time};
use crate::base::yaml::{Node, Placed, deserialize_from_node};

/// One number of a transform. The field is the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Component {
    At(usize),
    Turn(usize),
    Scale(usize),
}

impl Component {
    /// Splits `hips.turn.y` into the bone, whose name may hold dots, and the part.
    fn split(name: &str) -> Option<(&str, Self)> {
        let (rest, axis) = name.rsplit_once('.')?;
        let (bone, kind) = rest.rsplit_once('.')?;
        let axis = ["x", "y", "z"].iter().position(|known| *known == axis)?;
        match kind {
            "at" => Some((bone, Self::At(axis))),
            "turn" => Some((bone, Self::Turn(axis))),
            "scale" => Some((bone, Self::Scale(axis))),
            _ => None,
        }
    }

    /// Sets this number, in metres, degrees or as a factor.
    pub fn set(self, local: &mut Local, value: f64) {
        match self {
            Self::At(axis) => local.at[axis] = value,
            Self::Scale(axis) => local.scale[axis] = value,
            Self::Turn(axis) => {
                let mut angles = local.turn.euler();
                angles[axis] = value.to_radians();
                local.turn = Turn::Euler(angles);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Bone(usize, Component),
    Channel(usize),
}

impl Target {
    pub fn set(self, pose: &mut Pose, value: f64) {
        match self {
            Self::Bone(bone, part) => part.set(&mut pose.locals[bone], value),
            Self::Channel(channel) => pose.channels[channel] = value,
        }
    }
}

/// How a track moves from one key to the next.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Interpolation {
    Linear,
    Step,
    /// Smoothstep: still at both keys.
    Smooth,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    time: f64,
    value: f64,
    interpolation: Interpolation,
}

/// Holds its first value before its keys, and its last after them.
#[derive(Clone, Debug)]
pub struct Track<T = Target> {
    pub target: T,
    keys: Vec<Key>,
    /// In `t`. A track has this or keys.
    formula: Option<Arc<Expression>>,
}

impl<T> Track<T> {
    pub fn end(&self) -> f64 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    pub fn key_times(&self) -> impl Iterator<Item = f64> {
        self.keys.iter().map(|key| key.time)
    }

    /// Whether it is an expression in `t`, and so has no end.
    pub fn is_endless(&self) -> bool {
        self.formula.as_ref().is_some_and(|formula| !formula.is_constant())
    }

    /// The first and last times at which the value is changing.
    pub fn activity(&self) -> Option<(f64, f64)> {
        if self.is_endless() {
            return Some((0.0, f64::INFINITY));
        }
        let mut moves = self.keys.windows(2).filter(|pair| pair[0].value != pair[1].value);
        let first = moves.next()?;
        let starts = if matches!(first[0].interpolation, Interpolation::Step) { first[1].time } else { first[0].time };
        Some((starts, moves.next_back().unwrap_or(first)[1].time))
    }

    pub fn value(&self, time: f64) -> f64 {
        if let Some(formula) = &self.formula {
            return formula.value(&time);
        }
        // A frame time that rounding left just short of a stepped key still shows that key.
        let next = self.keys.partition_point(|key| key.time <= time + 1e-9);
        let from = self.keys[next.saturating_sub(1)];
        let Some(to) = self.keys.get(next).filter(|_| time > from.time) else { return from.value };
        let share = (time - from.time) / (to.time - from.time);
        let eased = match from.interpolation {
            Interpolation::Linear => share,
            Interpolation::Step => 0.0,
            Interpolation::Smooth => maths::smoothstep(share),
        };
        from.value + (to.value - from.value) * eased
    }
}

/// A map of tracks as written, before it meets a rig.
#[derive(Clone, Debug, Default)]
pub struct Tracks(Vec<WrittenTrack>);

#[derive(Clone, Debug)]
pub struct WrittenTrack {
    name: Placed<String>,
    keys: Vec<(Placed<Time>, f64, Interpolation)>,
    formula: Option<Arc<Expression>>,
}

const INTERPOLATION: &str = "interpolation";

/// The map's own `interpolation`, or else the inherited one, and its other entries.
fn split_interpolation(node: &Node, inherited: Interpolation) -> Result<(Interpolation, Node), Mistake> {
    Ok((node.get(INTERPOLATION).map_or(Ok(inherited), Node::parse)?, node.without(&[INTERPOLATION])))
}

deserialize_from_node!(Tracks, |node| {
    let (interpolation, tracks) = split_interpolation(node, Interpolation::Linear)?;
    let given = tracks.entries()?.iter().filter(|(_, keys)| !keys.is_null());
    given.map(|(name, keys)| WrittenTrack::read(name, keys, interpolation)).collect::<Result<_, _>>().map(Tracks)
});

impl Tracks {
    /// A path through space: a map from `x`, `y` or `z` to keys. Each track comes with its axis.
    pub fn read_path(node: &Node) -> Result<Vec<(usize, WrittenTrack)>, Mistake> {
        node.check_keys(&["x", "y", "z", INTERPOLATION])?;
        let (interpolation, _) = split_interpolation(node, Interpolation::Linear)?;
        let given = ["x", "y", "z"].into_iter().enumerate().filter_map(|(axis, name)| Some((axis, node.entry(name)?)));
        given
            .map(|(axis, (name, keys))| {
                Ok((axis, WrittenTrack::read_keys(name.parse()?, keys, Dimension::Length, interpolation)?))
            })
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &WrittenTrack> {
        self.0.iter()
    }
}

impl WrittenTrack {
    fn read(name: &Node, node: &Node, inherited: Interpolation) -> Result<Self, Mistake> {
        let name: Placed<String> = name.parse()?;
        let dimension = match Component::split(&name) {
            Some((_, Component::At(_))) => Dimension::Length,
            Some((_, Component::Turn(_))) => Dimension::Angle,
            Some((_, Component::Scale(_))) => Dimension::Ratio,
            None if name.contains(".morph.") => Dimension::Ratio,
            None => {
                let forms = "a track is `BONE.at`, `.turn` or `.scale`, then `.x`, `.y` or `.z`; or `BONE.morph.NAME`";
                return Err(name.mistake(format!("`{}` is not a track", *name)).help(forms));
            }
        };
        Self::read_keys(name, node, dimension, inherited)
    }

    fn read_keys(
        name: Placed<String>,
        node: &Node,
        dimension: Dimension,
        inherited: Interpolation,
    ) -> Result<Self, Mistake> {
        if node.as_text().is_some() {
            let formula = expression::compile(node, &Scope::of_time())?.expect_number(dimension, node)?;
            return Ok(Self { name, keys: Vec::new(), formula: Some(Arc::new(formula)) });
        }
        let (inherited, keys) = split_interpolation(node, inherited)?;
        if !keys.entries().is_ok_and(|keys| !keys.is_empty()) {
            return Err(node.expected("keys such as `{0s: 0, 0.5s: 1}`"));
        }
        let read_key = |(time, key): &(Node, Node)| {
            if key.is_map() {
                key.check_keys(&["value", INTERPOLATION])?;
            }
            let value = dimension.read(key.get("value").unwrap_or(key))?;
            Ok((time.parse()?, value, split_interpolation(key, inherited)?.0))
        };
        Ok(Self { name, keys: keys.entries()?.iter().map(read_key).collect::<Result<_, Mistake>>()?, formula: None })
    }

    pub fn mistake(&self, message: &str) -> Mistake {
        self.name.mistake(message)
    }

    /// The part that the track moves, if its bone is called `bone`.
    pub fn component_of(&self, bone: &str) -> Option<Component> {
        Component::split(&self.name).filter(|&(name, _)| name == bone).map(|(_, part)| part)
    }

    pub fn target_in(&self, rig: &Contents) -> Result<Target, Mistake> {
        let names = || rig.channels.iter().map(|channel| channel.name.as_str());
        let target = match (names().position(|name| name == *self.name), Component::split(&self.name)) {
            (Some(channel), _) => Ok(Target::Channel(channel)),
            (None, Some((bone, part))) => rig.bone_named(bone).map(|bone| Target::Bone(bone, part)),
            (None, None) => Err(Mistake::unknown("morph weight", &self.name, names())),
        };
        target.map_err(|mistake| mistake.at(&self.name.origin))
    }

    /// `frame_time` gives the time of a frame, where frames have a length.
    pub fn bind<T>(&self, target: T, frame_time: impl Fn(f64) -> Option<f64>) -> Result<Track<T>, Mistake> {
        let mut keys = Vec::with_capacity(self.keys.len());
        for (written, value, interpolation) in &self.keys {
            let needs_rate =
                || written.mistake("a key in frames needs the clip's own rate").help("add `fps: 24`, say, to the clip");
            let time = written.seconds
                + if written.frames == 0.0 { 0.0 } else { frame_time(written.frames).ok_or_else(needs_rate)? };
            if time < 0.0 {
                return Err(written.mistake("a key cannot come before time 0"));
            }
            keys.push((Key { time, value: *value, interpolation: *interpolation }, written));
        }
        keys.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        if let Some(pair) = keys.windows(2).find(|pair| pair[0].0.time == pair[1].0.time) {
            return Err(pair[1].1.mistake("the track already has a key at this time"));
        }
        Ok(Track { target, keys: keys.into_iter().map(|(key, _)| key).collect(), formula: self.formula.clone() })
    }
}
