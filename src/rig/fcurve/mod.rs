//! One number over time, as Blender's F-curves give it.

mod handles;
mod smoothing;

use glam::DVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::span::hull;
use crate::base::maths;
use crate::base::schema::also;

/// Times this close are one instant.
pub const ROUNDING: f64 = 1e-9;

/// How a curve moves from one key to the next.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = also(&["constant"]))]
pub enum Interpolation {
    Linear,
    #[serde(alias = "constant")]
    Step,
    /// Smoothstep: still at both keys.
    Smooth,
    Bezier,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    AutoClamped,
    Auto,
    Vector,
    /// Its width and its rise, both taken forwards in time on either side of the key.
    Free(DVec2),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub time: f64,
    pub value: f64,
    pub interpolation: Interpolation,
    /// Left and right; `None` leaves it to the curve.
    pub handles: [Option<Handle>; 2],
    /// Whether it only shapes the way between two poses.
    pub is_breakdown: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = also(&["cont_accel"]))]
pub enum Smoothing {
    None,
    #[default]
    #[serde(alias = "cont_accel")]
    Continuous,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Extrapolation {
    #[default]
    Constant,
    Linear,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Cycle {
    #[default]
    None,
    Repeat,
    RepeatOffset,
    Mirror,
}

/// What holds for a whole curve.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub smoothing: Smoothing,
    pub extrapolation: Extrapolation,
    /// Before and after the keys.
    pub cycles: [Cycle; 2],
}

/// One number over time. It has at least one key, and their times rise.
#[derive(Clone, Debug)]
pub struct FCurve {
    keys: Vec<Key>,
    manner: Manner,
    /// For each key, the width and rise of its left and right handle. Empty if no key is a Bézier.
    pub reaches: Vec<[DVec2; 2]>,
}

impl Key {
    fn handle(&self, side: usize) -> Handle {
        self.handles[side].unwrap_or(Handle::AutoClamped)
    }

    fn point(&self) -> DVec2 {
        DVec2::new(self.time, self.value)
    }
}

impl FCurve {
    pub fn new(keys: Vec<Key>, manner: Manner) -> Self {
        let mut curve = Self { keys, manner, reaches: Vec::new() };
        curve.edit(|_| ());
        curve
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub fn manner(&self) -> Manner {
        self.manner
    }

    /// Changes the keys, in any order, and works out the handles again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Key>)) {
        change(&mut self.keys);
        self.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        let is_curved = self.keys.iter().any(|key| key.interpolation == Interpolation::Bezier);
        self.reaches = if is_curved { handles::solve(&self.keys, self.manner) } else { Vec::new() };
    }

    /// The index of the last key at or before `time`, or else of the first.
    pub fn key_before(&self, time: f64) -> usize {
        // A frame time that rounding left just short of a stepped key still shows that key.
        self.keys.partition_point(|key| key.time <= time + ROUNDING).saturating_sub(1)
    }

    fn ends(&self) -> [&Key; 2] {
        [&self.keys[0], &self.keys[self.keys.len() - 1]]
    }

    /// The first and last times at which the value is changing. Either may be infinite.
    pub fn activity(&self) -> Option<(f64, f64)> {
        let moves = |&index: &usize| {
            let [from, to] = [self.keys[index], self.keys[index + 1]];
            let bulges = || self.reaches[index][1].y != 0.0 || self.reaches[index + 1][0].y != 0.0;
            from.value != to.value || from.interpolation == Interpolation::Bezier && bulges()
        };
        let mut moving = (0..self.keys.len() - 1).filter(moves);
        let inside = moving.next().map(|first| {
            let starts = first + usize::from(self.keys[first].interpolation == Interpolation::Step);
            (self.keys[starts].time, self.keys[moving.next_back().unwrap_or(first) + 1].time)
        });
        let carries_on = |side: usize| match self.manner.cycles[side] {
            Cycle::None => self.slope_outside(side) != 0.0,
            _ => inside.is_some(),
        };
        let [first, last] = self.ends().map(|key| key.time);
        let before = carries_on(0).then_some((f64::NEG_INFINITY, first));
        let after = carries_on(1).then_some((last, f64::INFINITY));
        hull([before, inside, after].into_iter().flatten())
    }

    pub fn value(&self, time: f64) -> f64 {
        let [first, last] = self.ends();
        let side = usize::from(time > last.time);
        let (beyond, forwards) = if side == 1 { (time - last.time, 1.0) } else { (first.time - time, -1.0) };
        if beyond <= ROUNDING {
            return self.value_inside(time);
        }
        let (period, cycle) = (last.time - first.time, self.manner.cycles[side]);
        if cycle == Cycle::None || period == 0.0 {
            let (end, slope) = (self.ends()[side], self.slope_outside(side));
            return if slope == 0.0 { end.value } else { end.value + slope * (time - end.time) };
        }
        let laps = ((beyond - ROUNDING) / period).ceil() * forwards;
        let inside = time - laps * period;
        match cycle {
            Cycle::Mirror if laps % 2.0 != 0.0 => self.value_inside(first.time + last.time - inside),
            Cycle::RepeatOffset => self.value_inside(inside) + laps * (last.value - first.value),
            _ => self.value_inside(inside),
        }
    }

    fn slope_outside(&self, side: usize) -> f64 {
        let end = side * (self.keys.len() - 1);
        let along = match self.keys[end].interpolation {
            _ if self.manner.extrapolation == Extrapolation::Constant => return 0.0,
            Interpolation::Linear if self.keys.len() > 1 => {
                self.keys[end - side + 1].point() - self.keys[end - side].point()
            }
            Interpolation::Bezier => self.reaches[end][side],
            _ => return 0.0,
        };
        if along.x > 0.0 { along.y / along.x } else { 0.0 }
    }

    fn value_inside(&self, time: f64) -> f64 {
        let index = self.key_before(time);
        let from = self.keys[index];
        let Some(to) = self.keys.get(index + 1).filter(|_| time > from.time) else { return from.value };
        let share = (time - from.time) / (to.time - from.time);
        let eased = match from.interpolation {
            Interpolation::Linear => share,
            Interpolation::Step => 0.0,
            Interpolation::Smooth => maths::smoothstep(share),
            Interpolation::Bezier if time - from.time <= ROUNDING => 0.0,
            Interpolation::Bezier => {
                let handles = [self.reaches[index][1], self.reaches[index + 1][0]];
                return from.value + bezier_rise(to.point() - from.point(), handles, time - from.time);
            }
        };
        from.value + (to.value - from.value) * eased
    }
}

/// How far a Bézier segment of this width and rise has risen, `elapsed` after its start.
fn bezier_rise(segment: DVec2, handles: [DVec2; 2], elapsed: f64) -> f64 {
    // With no handle wider than the segment, time never runs backwards along it.
    let [leaving, arriving] =
        handles.map(|reach| if reach.x > segment.x { reach * (segment.x / reach.x) } else { reach });
    let point = |u: f64| 3.0 * u * (1.0 - u) * (leaving * (1.0 - u) + (segment - arriving) * u) + segment * (u * u * u);
    // Bisected, because time may stand still at a point, where Newton's method would fly off.
    let mut below = 0.0;
    let mut step = 0.5;
    for _ in 0..f64::MANTISSA_DIGITS {
        if point(below + step).x <= elapsed {
            below += step;
        }
        step /= 2.0;
    }
    point(below).y
}
