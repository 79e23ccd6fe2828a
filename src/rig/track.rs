//! A track: how one number of a pose changes over time.

use std::sync::Arc;

use super::fcurve::FCurve;
use super::{Contents, Local, Pose, Turn};
use crate::base::expression::Expression;
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::yaml::Placed;

/// One number of a transform. The field is the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Component {
    At(usize),
    Turn(usize),
    Scale(usize),
}

impl Component {
    /// Splits `hips.turn.y` into the bone, whose name may hold dots, and the part.
    pub fn split(name: &str) -> Option<(&str, Self)> {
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

    /// This number, in metres, degrees or as a factor.
    fn get(self, local: &Local) -> f64 {
        match self {
            Self::At(axis) => local.at[axis],
            Self::Scale(axis) => local.scale[axis],
            Self::Turn(axis) => local.turn.euler()[axis].to_degrees(),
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
    /// What a track of this name is measured in.
    pub fn dimension_of(name: &Placed<String>) -> Result<Dimension, Mistake> {
        match Component::split(name) {
            Some((_, Component::At(_))) => Ok(Dimension::Length),
            Some((_, Component::Turn(_))) => Ok(Dimension::Angle),
            Some((_, Component::Scale(_))) => Ok(Dimension::Ratio),
            None if name.contains(".morph.") => Ok(Dimension::Ratio),
            None => {
                let forms = "a track is `BONE.at`, `.turn` or `.scale`, then `.x`, `.y` or `.z`; or `BONE.morph.NAME`";
                Err(name.mistake(format!("`{}` is not a track", **name)).help(forms))
            }
        }
    }

    pub fn named(name: &Placed<String>, rig: &Contents) -> Result<Self, Mistake> {
        let names = || rig.channels.iter().map(|channel| channel.name.as_str());
        let target = match (names().position(|known| known == **name), Component::split(name)) {
            (Some(channel), _) => Ok(Self::Channel(channel)),
            (None, Some((bone, part))) => rig.bone_named(bone).map(|bone| Self::Bone(bone, part)),
            (None, None) => Err(Mistake::unknown("morph weight", name, names())),
        };
        target.map_err(|mistake| mistake.at(&name.origin))
    }

    /// The bone that it is a part of, or whose mesh it shapes.
    pub fn bone(self, rig: &Contents) -> usize {
        match self {
            Self::Bone(bone, _) => bone,
            Self::Channel(channel) => rig.channels[channel].bone,
        }
    }

    pub fn get(self, pose: &Pose) -> f64 {
        match self {
            Self::Bone(bone, part) => part.get(&pose.locals[bone]),
            Self::Channel(channel) => pose.channels[channel],
        }
    }

    pub fn set(self, pose: &mut Pose, value: f64) {
        match self {
            Self::Bone(bone, part) => part.set(&mut pose.locals[bone], value),
            Self::Channel(channel) => pose.channels[channel] = value,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Track<T = Target> {
    pub target: T,
    pub values: Values<FCurve>,
}

#[derive(Clone, Debug)]
pub enum Values<Keys> {
    Keys(Keys),
    /// An expression in the time `t`.
    Formula(Arc<Expression>),
}

impl<T> Track<T> {
    pub fn keyed(target: T, curve: FCurve) -> Self {
        Self { target, values: Values::Keys(curve) }
    }

    pub fn curve(&self) -> Option<&FCurve> {
        if let Values::Keys(curve) = &self.values { Some(curve) } else { None }
    }

    pub fn curve_mut(&mut self) -> Option<&mut FCurve> {
        if let Values::Keys(curve) = &mut self.values { Some(curve) } else { None }
    }

    pub fn end(&self) -> f64 {
        self.key_times().last().unwrap_or(0.0)
    }

    pub fn key_times(&self) -> impl Iterator<Item = f64> {
        self.curve().into_iter().flat_map(FCurve::keys).map(|key| key.time)
    }

    /// Whether it is an expression in `t`, and so has no end.
    pub fn is_endless(&self) -> bool {
        matches!(&self.values, Values::Formula(formula) if !formula.is_constant())
    }

    /// The first and last times, from 0 on, at which the value is changing.
    pub fn activity(&self) -> Option<(f64, f64)> {
        if self.is_endless() {
            return Some((0.0, f64::INFINITY));
        }
        self.curve()?.activity().filter(|&(_, to)| to > 0.0).map(|(from, to)| (from.max(0.0), to))
    }

    pub fn value(&self, time: f64) -> f64 {
        match &self.values {
            Values::Keys(curve) => curve.value(time),
            Values::Formula(formula) => formula.value(&time),
        }
    }
}
