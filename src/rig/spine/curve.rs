//! Keys, and the value between them.

use std::ops::{Add, Mul, Sub};

/// Cut short on purpose: the official runtime's results are matched to the bit only with these digits.
const SIXTH: f64 = 0.166_666_67;

/// Rounded as a runtime stores keys and vertices.
pub fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

/// A cubic Bézier's step from one evenly spaced point to the next, for ever. `factors` are 3h, 3h²
/// and 6h³ for the spacing h.
pub fn differences<T>([p0, p1, p2, p3]: [T; 4], factors: [f64; 3]) -> impl Iterator<Item = T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let bend = (p0 - p1 * 2.0 + p2) * factors[1];
    let third = ((p1 - p2) * 3.0 - p0 + p3) * factors[2];
    let start = ((p1 - p0) * factors[0] + bend + third * SIXTH, bend * 2.0 + third);
    std::iter::successors(Some(start), move |&(first, second)| Some((first + second, second + third)))
        .map(|step| step.0)
}

/// The `factors` of [`differences`] for ten steps along a curve.
pub const TENTHS: [f64; 3] = [0.3, 0.03, 0.006];

/// Times that never fall, and what is keyed at each. There is at least one.
#[derive(Debug)]
pub struct Keys<T> {
    pub times: Vec<f64>,
    pub values: Vec<T>,
}

impl<T> Keys<T> {
    /// The last key at or before `time`; for a NaN, the last of all.
    pub fn index_at(&self, time: f64) -> Option<usize> {
        self.times.partition_point(|&key| key <= time || time.is_nan()).checked_sub(1)
    }

    pub fn at(&self, time: f64) -> Option<&T> {
        self.index_at(time).map(|index| &self.values[index])
    }
}

/// How a value goes from its key to the next.
#[derive(Debug)]
pub enum Easing {
    Stepped,
    Linear,
    /// The nine inner corners of the polyline that stands for a Bézier, as time and value.
    Corners(Box<[[f64; 2]; 9]>),
}

pub fn along([t0, v0]: [f64; 2], [t1, v1]: [f64; 2], time: f64) -> f64 {
    v0 + (time - t0) / (t1 - t0) * (v1 - v0)
}

/// One keyed number.
pub type Curve = Keys<(f64, Easing)>;

impl Curve {
    /// `None` before the first key.
    #[inline(always)]
    pub fn value(&self, time: f64) -> Option<f64> {
        let index = self.index_at(time)?;
        let key = |index: usize| [self.times[index], self.values[index].0];
        Some(match &self.values[index] {
            (value, Easing::Stepped) => *value,
            (_, Easing::Linear) => along(key(index), key(index + 1), time),
            (_, Easing::Corners(corners)) => match corners.iter().position(|corner| corner[0] >= time) {
                Some(0) => along(key(index), corners[0], time),
                Some(end) => along(corners[end - 1], corners[end], time),
                None => along(corners[8], key(index + 1), time),
            },
        })
    }
}
