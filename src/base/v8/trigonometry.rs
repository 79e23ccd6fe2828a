//! Sine, cosine and arctangent.

use super::reduction::{Reduced, reduce};
use super::{from_high_word, high_word, polynomial};

const SINE_CUBIC: f64 = -0.16666666666666632;
const SINE_TAIL: [f64; 5] =
    [0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6, -2.5050760253406863e-8, 1.58969099521155e-10];
const COSINE_TAIL: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-5,
    -2.7557314351390663e-7,
    2.087572321298175e-9,
    -1.1359647557788195e-11,
];

/// High words of 2⁻²⁷, below which sin x is x and cos x is 1; and of π/4.
const NEGLIGIBLE: u32 = 0x3E40_0000;
const EIGHTH_TURN: u32 = 0x3FE9_21FB;

#[inline(always)]
pub fn sin_cos(radians: f64) -> (f64, f64) {
    match high_word(radians) {
        ..=EIGHTH_TURN => (small_sine(radians, None), small_cosine(radians, 0.0)),
        _ => reduced_sin_cos(radians),
    }
}

#[inline(never)]
fn reduced_sin_cos(radians: f64) -> (f64, f64) {
    if !radians.is_finite() {
        return (f64::NAN, f64::NAN);
    }
    let Reduced { quarters, head, tail } = reduce(radians);
    let (sine, cosine) = (small_sine(head, Some(tail)), small_cosine(head, tail));
    match quarters & 3 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

/// Of `x + tail`, within an eighth of a turn of zero.
fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    let square = x * x;
    let (cube, rest) = (square * x, polynomial(square, SINE_TAIL));
    match tail {
        _ if high_word(x) < NEGLIGIBLE => x,
        None => x + cube * (SINE_CUBIC + square * rest),
        Some(tail) => x - ((square * (0.5 * tail - cube * rest) - tail) - cube * SINE_CUBIC),
    }
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    // Taken from both 1 and x²/2, so that each subtraction is exact.
    let share = match high_word(x) {
        ..NEGLIGIBLE => return 1.0,
        NEGLIGIBLE..0x3FD3_3333 => 0.0,
        0x3FE9_0001.. => 0.28125,
        word => from_high_word(word - 0x0020_0000),
    };
    let square = x * x;
    let rest = square * polynomial(square, COSINE_TAIL);
    (1.0 - share) - ((0.5 * square - share) - (square * rest - x * tail))
}

pub fn atan2(y: f64, x: f64) -> f64 {
    let is_steep = (high_word(y) as i32 - high_word(x) as i32) >> 20 > 60;
    if is_steep && y.is_finite() && x != 0.0 { std::f64::consts::FRAC_PI_2.copysign(y) } else { libm::atan2(y, x) }
}
