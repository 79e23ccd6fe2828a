//! Remembers the pair of keys that a curve was last between, since a run stays there for many samples.

use glam::{DQuat, DVec3};

use crate::base::maths::Slerp;
use crate::rig::curve::{Curve, Interpolation, Property};
use crate::rig::{Clip, Pose, Turn};

/// A longer curve is seldom looped, and its pieces would take many times the room of its keys.
const MOST_KNOWN_PIECES: usize = 1024;

#[derive(Clone, Default)]
pub struct Cursor {
    /// The times of the two keys. Outside the keys, one is infinite.
    span: std::ops::Range<f32>,
    piece: Piece,
    /// By the key that ends each. Kept once the curve has gone back in time, as a loop does.
    known: Vec<Option<Piece>>,
}

/// A curve between two keys, with what is the same for every sample there worked out.
#[derive(Clone, Default)]
enum Piece {
    #[default]
    Other,
    Vector(DVec3),
    Turn(DQuat),
    /// The first key, and from there to the second.
    Line(DVec3, DVec3),
    Arc(Slerp),
}

/// As [`Clip::apply`], but quicker over a run. `cursors` start empty, and belong to this clip.
pub fn play(clip: &Clip, time: f64, pose: &mut Pose, cursors: &mut Vec<Cursor>) {
    cursors.resize_with(clip.curves.len(), Cursor::default);
    clip.apply_curves_by(time, pose, |pose| {
        for (cursor, curve) in cursors.iter_mut().zip(&clip.curves) {
            cursor.apply(curve, time, pose);
        }
    });
}

impl Cursor {
    /// Sets the curve's value at `time` in the pose, with the same bits as [`Curve::apply`].
    #[inline]
    fn apply(&mut self, curve: &Curve, time: f64, pose: &mut Pose) {
        if !self.span.contains(&(time as f32)) {
            self.seek(curve, time);
        }
        let (start, end) = (f64::from(self.span.start), f64::from(self.span.end));
        let share = || (time - start) / (end - start);
        let vector = match (&self.piece, &curve.property) {
            (&Piece::Vector(vector), _) => vector,
            (&Piece::Line(from, gap @ DVec3::ZERO), _) if time > start => from + gap,
            (&Piece::Line(from, gap), _) if time > start => from + gap * share(),
            (&Piece::Turn(turn), &Property::Turn { bone }) => return pose.locals[bone].turn = Turn::Quaternion(turn),
            (Piece::Arc(arc), &Property::Turn { bone }) if time > start => {
                return pose.locals[bone].turn = Turn::Quaternion(arc.at(share));
            }
            _ => return curve.apply(time, pose),
        };
        match curve.property {
            Property::At { bone, metres } => pose.locals[bone].at = vector * metres,
            Property::Scale { bone } => pose.locals[bone].scale = vector,
            Property::Turn { .. } | Property::Channels(_) => {}
        }
    }

    fn seek(&mut self, curve: &Curve, time: f64) {
        let next = curve.times.partition_point(|&key| key <= time as f32);
        if (time as f32) < self.span.start && curve.times.len() < MOST_KNOWN_PIECES {
            self.known.resize(curve.times.len() + 1, None);
        }
        let before = next.checked_sub(1).map_or(f32::NEG_INFINITY, |key| curve.times[key]);
        self.span = before..curve.times.get(next).copied().unwrap_or(f32::INFINITY);
        self.piece = match self.known.get_mut(next) {
            Some(known) => known.get_or_insert_with(|| Piece::before(curve, next)).clone(),
            None => Piece::before(curve, next),
        };
    }
}

impl Piece {
    fn before(curve: &Curve, next: usize) -> Self {
        let key = next.saturating_sub(1);
        let is_held = next == 0 || next == curve.times.len() || curve.interpolation == Interpolation::Step;
        match curve.property {
            Property::Channels(_) => Self::Other,
            _ if curve.interpolation == Interpolation::CubicSpline && !is_held => Self::Other,
            Property::Turn { .. } if is_held => Self::Turn(curve.turn_at_key(key)),
            Property::Turn { .. } => Self::Arc(Slerp::new(curve.turn_at_key(key), curve.turn_at_key(next))),
            _ if is_held => Self::Vector(curve.vector_at_key(key)),
            _ => Self::Line(curve.vector_at_key(key), curve.vector_at_key(next) - curve.vector_at_key(key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rig::Local;

    #[test]
    fn a_cursor_gives_the_bits_of_a_fresh_search() {
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..300 {
            let property =
                [Property::At { bone: 0, metres: 0.01 }, Property::Turn { bone: 0 }, Property::Scale { bone: 0 }]
                    [round % 3]
                    .clone();
            let (interpolation, slots) =
                [(Interpolation::Step, 1), (Interpolation::Linear, 1), (Interpolation::CubicSpline, 3)][round / 3 % 3];
            let keys = random.usize(1..5);
            let values = (0..keys * slots * property.width())
                .map(|_| [-0.0, 0.5, 0.5, random.f32()][random.usize(..4)])
                .collect();
            let curve =
                Curve { property, interpolation, times: (0..keys).map(|key| (1 + key) as f32 / 3.0).collect(), values };
            let (mut cursor, mut poses) =
                (Cursor::default(), [(); 2].map(|()| Pose { locals: vec![Local::IDENTITY], channels: Vec::new() }));
            for time in (0..60).map(|_| f64::from(random.u8(..20)) / 12.0) {
                cursor.apply(&curve, time, &mut poses[0]);
                curve.apply(time, &mut poses[1]);
                assert_eq!(format!("{:?}", poses[0]), format!("{:?}", poses[1]));
            }
        }
    }
}
