//! Keys for a whole vector, as glTF stores them.

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::{Pose, Turn};
use crate::base::maths;

#[derive(Clone, Debug)]
pub enum Property {
    /// `metres` is the length of one unit of the stored values.
    At {
        bone: usize,
        metres: f64,
    },
    Turn {
        bone: usize,
    },
    Scale {
        bone: usize,
    },
    Channels(Range<usize>),
}

impl Property {
    pub fn width(&self) -> usize {
        match self {
            Self::At { .. } | Self::Scale { .. } => 3,
            Self::Turn { .. } => 4,
            Self::Channels(channels) => channels.len(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key stores its in-tangent, its value and its out-tangent.
    CubicSpline,
}

/// There is at least one key, times never fall, and `values` fits them.
#[derive(Clone, Debug)]
pub struct Curve {
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Arc<[f32]>,
    pub values: Arc<[f32]>,
}

#[derive(Clone, Copy)]
enum Position {
    On(usize),
    Between { key: usize, share: f64, seconds: f64 },
}

impl Curve {
    pub fn vector_at_key(&self, key: usize) -> DVec3 {
        DVec3::from_array([0, 1, 2].map(|part| self.component(Position::On(key), part)))
    }

    pub fn turn_at_key(&self, key: usize) -> DQuat {
        self.rotation(Position::On(key))
    }

    pub fn turn_at(&self, time: f64) -> DQuat {
        self.rotation(self.position(time))
    }

    pub fn apply(&self, time: f64, pose: &mut Pose) {
        let position = self.position(time);
        let vector = || DVec3::from_array([0, 1, 2].map(|part| self.component(position, part)));
        match &self.property {
            Property::At { bone, metres } => pose.locals[*bone].at = vector() * *metres,
            Property::Scale { bone } => pose.locals[*bone].scale = vector(),
            Property::Turn { bone } => pose.locals[*bone].turn = Turn::Quaternion(self.rotation(position)),
            Property::Channels(channels) => {
                for (part, weight) in pose.channels[channels.clone()].iter_mut().enumerate() {
                    *weight = self.component(position, part);
                }
            }
        }
    }

    /// The first and last times at which it changes.
    pub fn activity(&self) -> Option<(f64, f64)> {
        let key = |index: usize| self.values.chunks(self.values.len() / self.times.len()).nth(index);
        let mut changes = (1..self.times.len())
            .filter(|&next| key(next) != key(next - 1) || self.interpolation == Interpolation::CubicSpline);
        let first = changes.next()?;
        Some((self.times[first - 1].into(), self.times[changes.next_back().unwrap_or(first)].into()))
    }

    fn position(&self, time: f64) -> Position {
        // Compared as the keys are stored, so that a stepped key on a frame shows on that frame
        // even when rounding to f32 put it a hair later.
        let next = self.times.partition_point(|&key| key <= time as f32);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return Position::On(key);
        }
        let (start, end) = (f64::from(self.times[key]), f64::from(self.times[next]));
        if time <= start {
            return Position::On(key);
        }
        Position::Between { key, share: (time - start) / (end - start), seconds: end - start }
    }

    fn component(&self, position: Position, part: usize) -> f64 {
        let stored = |slot: usize| f64::from(self.values[slot * self.property.width() + part]);
        match (position, self.interpolation) {
            (Position::On(key), Interpolation::CubicSpline) => stored(3 * key + 1),
            (Position::On(key), _) => stored(key),
            (Position::Between { key, share, seconds }, Interpolation::CubicSpline) => {
                let [start, leaving, arriving, end] = [1, 2, 3, 4].map(|slot| stored(3 * key + slot));
                let rest = 1.0 - share;
                let eased = maths::smoothstep(share);
                start + (end - start) * eased + seconds * share * rest * (leaving * rest - arriving * share)
            }
            (Position::Between { key, share, .. }, _) => stored(key) + (stored(key + 1) - stored(key)) * share,
        }
    }

    fn rotation(&self, position: Position) -> DQuat {
        let unit = |position| DQuat::from_array([0, 1, 2, 3].map(|part| self.component(position, part))).normalize();
        match position {
            Position::Between { key, share, .. } if self.interpolation == Interpolation::Linear => {
                maths::slerp(unit(Position::On(key)), unit(Position::On(key + 1)), share)
            }
            _ => unit(position),
        }
    }
}
