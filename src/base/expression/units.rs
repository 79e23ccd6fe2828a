//! The powers of length, time and angle in a value.

use std::fmt;

use crate::base::quantity::Dimension;

/// Inside an expression angles are radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units([i32; 3]);

const NAMED: [(Dimension, Units, &str); 8] = [
    (Dimension::Ratio, Units::NONE, "a plain number"),
    (Dimension::Length, Units::LENGTH, "a length"),
    (Dimension::Time, Units::TIME, "a time"),
    (Dimension::Angle, Units::ANGLE, "an angle"),
    (Dimension::Frequency, Units([0, -1, 0]), "a rate"),
    (Dimension::Speed, Units::SPEED, "a speed"),
    (Dimension::Acceleration, Units::ACCELERATION, "an acceleration"),
    (Dimension::AngularSpeed, Units::ANGULAR_SPEED, "an angular speed"),
];

impl Units {
    pub const NONE: Self = Self([0, 0, 0]);
    pub const LENGTH: Self = Self([1, 0, 0]);
    pub const TIME: Self = Self([0, 1, 0]);
    pub const ANGLE: Self = Self([0, 0, 1]);
    pub const SPEED: Self = Self([1, -1, 0]);
    pub const ACCELERATION: Self = Self([1, -2, 0]);
    pub const ANGULAR_SPEED: Self = Self([0, -1, 1]);

    pub fn of(dimension: Dimension) -> Self {
        NAMED.iter().find(|named| named.0 == dimension).map_or(Self::NONE, |named| named.1)
    }

    pub fn dimension(self) -> Option<Dimension> {
        NAMED.iter().find(|named| named.1 == self).map(|named| named.0)
    }

    /// The dimension of a quantity such as `3deg`, by its unit, and its value in that dimension's base unit.
    pub fn parse(text: &str) -> Option<(Dimension, f64)> {
        NAMED.iter().find_map(|&(dimension, ..)| Some((dimension, dimension.parse(text)?)))
    }

    pub fn has_angle(self) -> bool {
        self.0[2] != 0
    }

    pub fn times(self, other: Self, power: i32) -> Self {
        Self([0, 1, 2].map(|base| self.0[base].saturating_add(other.0[base].saturating_mul(power))))
    }

    pub fn root(self) -> Option<Self> {
        self.0.iter().all(|power| power % 2 == 0).then(|| Self(self.0.map(|power| power / 2)))
    }

    pub fn for_people(self, value: f64) -> f64 {
        if self.has_angle() { value.to_degrees() } else { value }
    }

    pub fn for_expressions(self, value: f64) -> f64 {
        if self.has_angle() { value.to_radians() } else { value }
    }
}

impl fmt::Display for Units {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((.., words)) = NAMED.iter().find(|named| named.1 == *self) {
            return formatter.write_str(words);
        }
        let powers = ["m", "s", "rad"].into_iter().zip(self.0).filter(|&(_, power)| power != 0);
        write!(
            formatter,
            "a value in {}",
            powers.map(|(unit, power)| format!("{unit}^{power}")).collect::<Vec<_>>().join(" ")
        )
    }
}
