//! Numbers with units, as cases write them and as messages show them.

use glam::DVec3;
use schemars::{Schema, json_schema};
use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use super::mistake::Mistake;
use super::schema::{STARTS_WITH_NUMBER, any_of, schema_by, written_as};
use super::text::{rounded, suggestion};
use super::yaml::{Node, deserialize_from_node, via_node};

/// A unit's spelling, and the fraction of the base unit that it stands for. A fraction keeps
/// `2.5cm` equal to `0.025` to the bit.
type Unit = (&'static str, f64, f64);

const LENGTH_UNITS: &[Unit] = &[
    ("m", 1.0, 1.0),
    ("cm", 1.0, 100.0),
    ("mm", 1.0, 1e3),
    ("um", 1.0, 1e6),
    ("µm", 1.0, 1e6),
    ("km", 1e3, 1.0),
    ("in", 254.0, 1e4),
    ("ft", 3048.0, 1e4),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Length,
    /// A length in a 2D rig that has no `units`, as it is reported.
    OwnLength,
    Time,
    Angle,
    Frequency,
    Speed,
    Acceleration,
    AngularSpeed,
    Ratio,
    Count,
    Ulps,
    Pixels,
    /// Of a sound, in decibels.
    Level,
    /// A published metric, on its own scale.
    Score,
}

impl Dimension {
    /// The unit that values are kept and reported in.
    pub fn base_unit(self) -> &'static str {
        match self {
            Self::Ratio => "ratio",
            Self::Count => "count",
            Self::Score => "score",
            _ => self.units()[0].0,
        }
    }

    fn units(self) -> &'static [Unit] {
        match self {
            Self::Length => LENGTH_UNITS,
            Self::OwnLength => &[("units", 1.0, 1.0)],
            Self::Time => &[("s", 1.0, 1.0), ("ms", 1.0, 1e3), ("min", 60.0, 1.0)],
            Self::Angle => &[("deg", 1.0, 1.0), ("°", 1.0, 1.0), ("rad", 180.0, std::f64::consts::PI)],
            Self::Frequency => &[("Hz", 1.0, 1.0), ("fps", 1.0, 1.0)],
            Self::Speed => &[("m/s", 1.0, 1.0), ("cm/s", 1.0, 100.0), ("mm/s", 1.0, 1e3), ("km/h", 1.0, 3.6)],
            Self::Acceleration => &[("m/s^2", 1.0, 1.0), ("m/s²", 1.0, 1.0)],
            Self::AngularSpeed => &[("deg/s", 1.0, 1.0), ("rad/s", 180.0, std::f64::consts::PI)],
            Self::Ratio => &[("%", 1.0, 100.0)],
            Self::Count | Self::Score => &[],
            Self::Pixels => &[("px", 1.0, 1.0)],
            Self::Level => &[("dB", 1.0, 1.0)],
            Self::Ulps => &[("ulp", 1.0, 1.0)],
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Length => "a length such as `1mm`",
            Self::Time => "a time such as `0.5s`",
            Self::Angle => "an angle such as `45deg`",
            Self::Frequency => "a rate such as `60` or `2.4Hz`",
            Self::Speed => "a speed such as `1.2m/s`",
            Self::Acceleration => "an acceleration such as `9.81m/s^2`",
            Self::AngularSpeed => "an angular speed such as `90deg/s`",
            Self::Ratio => "a ratio such as `0.01` or `1%`",
            Self::Count | Self::OwnLength | Self::Score => "a number",
            Self::Pixels => "a count of pixels such as `12px`",
            Self::Level => "a level such as `-6dB`",
            Self::Ulps => "a count of last bits such as `4ulp`",
        }
    }

    /// The value in the base unit, if `text` is one of this dimension.
    pub fn parse(self, text: &str) -> Option<f64> {
        let (number, unit) = split(text)?;
        let value = match self.units().iter().find(|(name, ..)| *name == unit) {
            Some((_, times, over)) => number * times / over,
            None if unit.is_empty() && (!self.needs_unit() || number == 0.0) => number,
            None => return None,
        };
        value.is_finite().then_some(value)
    }

    pub fn read(self, node: &Node) -> Result<f64, Mistake> {
        let text = node.as_text().unwrap_or_default();
        self.parse(text).ok_or_else(|| {
            let wrong = node.expected(self.example());
            match split(text) {
                Some((number, "")) if self == Self::Angle => {
                    wrong.help(format!("write `{number}deg` or `{number}rad`"))
                }
                Some((_, unit)) if !self.units().is_empty() => {
                    wrong.help(suggestion(unit, self.units().iter().map(|unit| unit.0)))
                }
                None if split(&text.replace(',', ".")).is_some() => wrong.help("write decimals with a point"),
                _ => wrong,
            }
        })
    }

    /// How it is written, if `more_units` are allowed beside its own.
    pub fn schema(self, more_units: &[&str]) -> Schema {
        let units: Vec<_> = self.units().iter().map(|unit| unit.0).chain(more_units.iter().copied()).collect();
        let (units, number) = (units.join("|").replace('^', r"\^"), r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?");
        let text = |units: &str| format!(r"^\s*{number}(/{number})?\s*({units})\s*$");
        let wanted = format!("Expected {}.", self.example());
        if self.needs_unit() {
            let with_unit = json_schema!({ "type": "string", "pattern": text(&units), "patternErrorMessage": wanted });
            return any_of([with_unit, json_schema!({ "enum": [0, "0"] })]);
        }
        json_schema!({ "type": ["number", "string"], "pattern": text(&(units + "|")), "patternErrorMessage": wanted })
    }

    /// A bare angle could be meant as degrees or as radians.
    fn needs_unit(self) -> bool {
        matches!(self, Self::Angle | Self::AngularSpeed)
    }

    /// The value for a person, in a unit that suits its size.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Length if value != 0.0 && value.abs() < 1.0 => format!("{} mm", rounded(value * 1e3)),
            Self::Ratio => format!("{}%", rounded(value * 100.0)),
            Self::Count => format!("{value}"),
            Self::Pixels => format!("{value} px"),
            Self::Score => rounded(value),
            _ => format!("{} {}", rounded(value), self.base_unit()),
        }
    }
}

/// Splits `2.5 cm` or `1/60s` into a finite number and what follows it.
pub fn split(text: &str) -> Option<(f64, &str)> {
    let (number, rest) = leading_number(text.trim())?;
    let fraction = rest.strip_prefix('/').and_then(leading_number);
    let (number, unit) = fraction.map_or((number, rest), |(divisor, unit)| (number / divisor, unit));
    (number.is_finite() && !unit.starts_with([',', '.'])).then(|| (number, unit.trim_start()))
}

fn leading_number(text: &str) -> Option<(f64, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len());
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// The number in a value written with exactly this unit.
pub fn written_in(node: &Node, unit: &str) -> Option<f64> {
    node.as_text().and_then(split).filter(|&(_, written)| written == unit).map(|(number, _)| number)
}

/// Whether it is a number with no unit.
pub fn is_unitless(node: &Node) -> bool {
    written_in(node, "").is_some()
}

macro_rules! quantities {
    ($($name:ident: $dimension:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name(pub f64);

        deserialize_from_node!($name, |node| Dimension::$dimension.read(node).map($name));
        schema_by!($name, |_| Dimension::$dimension.schema(&[]));

        impl From<$name> for f64 {
            fn from(quantity: $name) -> f64 {
                quantity.0
            }
        }
    )*};
}

quantities!(Metres: Length, Seconds: Time, Degrees: Angle, Hertz: Frequency, MetresPerSecond: Speed, Ratio: Ratio);
quantities!(Pixels: Pixels);

/// `[x, y, z]` in the base unit of `T`.
pub fn vector<T: Into<f64>>(parts: [T; 3]) -> DVec3 {
    DVec3::from_array(parts.map(Into::into))
}

/// How long one unit of a file is: a unit's name, or a length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileUnit(pub Metres);

deserialize_from_node!(FileUnit, |node| {
    let name = node.text()?;
    let metres = match LENGTH_UNITS.iter().find(|unit| unit.0 == name) {
        Some((_, times, over)) => times / over,
        None if split(name).is_some() => Dimension::Length.read(node)?,
        None => return Err(Mistake::unknown("unit", name, LENGTH_UNITS.iter().map(|unit| unit.0))),
    };
    if metres > 0.0 { Ok(FileUnit(Metres(metres))) } else { Err(node.expected("a length above zero")) }
});
schema_by!(FileUnit, |_| {
    let names: Vec<_> = LENGTH_UNITS.iter().map(|unit| unit.0).collect();
    any_of([json_schema!({ "enum": names }), Dimension::Length.schema(&[])])
});

/// A time in seconds, in frames of the schedule, or a sum of both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    pub seconds: f64,
    pub frames: f64,
}

deserialize_from_node!(Time, |node| match written_in(node, "f") {
    Some(frames) => Ok(Time { seconds: 0.0, frames }),
    None => Dimension::Time.read(node).map(|seconds| Time { seconds, frames: 0.0 }),
});
schema_by!(Time, |_| Amount::schema(&[Dimension::Time]));

impl Time {
    /// Whether it is earlier than `other` at every frame rate.
    pub fn is_before(self, other: Self) -> bool {
        self != other && self.seconds <= other.seconds && self.frames <= other.frames
    }
}

impl std::ops::Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, frames: self.frames + other.frames }
    }
}

/// A quantity of zero or more.
#[derive(Clone, Copy, Debug, Default)]
pub struct NonNegative<T>(pub T);

/// A quantity above zero.
#[derive(Clone, Copy, Debug)]
pub struct Positive<T>(pub T);

macro_rules! bounded {
    ($name:ident, $allowed:expr, $wanted:literal) => {
        impl<'de, T: DeserializeOwned + Into<f64> + Copy> Deserialize<'de> for $name<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                via_node(deserializer, |node| {
                    let quantity: T = node.parse()?;
                    if $allowed(quantity.into()) { Ok(Self(quantity)) } else { Err(node.expected($wanted)) }
                })
            }
        }

        schema_by!(impl<T> $name<T>, |generator| generator.subschema_for::<T>());

        impl<T: Into<f64>> From<$name<T>> for f64 {
            fn from(bounded: $name<T>) -> f64 {
                bounded.0.into()
            }
        }
    };
}

bounded!(NonNegative, |number: f64| number >= 0.0, "zero or more");
bounded!(Positive, |number: f64| number > 0.0, "a value above zero");

/// Declares a quantity with a range outside which a probe could find no fault.
macro_rules! ranged {
    ($(#[$about:meta])* $name:ident: $dimension:ident, $allowed:expr, $wanted:literal) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(f64);

        deserialize_from_node!($name, |node| match Dimension::$dimension.read(node)? {
            number if $allowed(number) => Ok($name(number)),
            _ => Err(node.expected($wanted)),
        });
        schema_by!($name, |_| Dimension::$dimension.schema(&[]));

        impl From<$name> for f64 {
            fn from(quantity: $name) -> f64 {
                quantity.0
            }
        }
    };
}

ranged!(Share: Ratio, |share| 0.0 < share && share < 1.0, "a share above 0 and under 100%, such as `5%`");
ranged!(Turn: Angle, |degrees| 0.0 < degrees && degrees < 180.0, "an angle above 0 and under `180deg`");
ranged!(
    /// The rate at which a probe takes its frames.
    FrameRate: Frequency, |rate| rate >= 1.0, "frames in a second, such as `24`"
);

/// A time above zero.
#[derive(Clone, Copy, Debug)]
pub struct Duration(pub Time);

deserialize_from_node!(Duration, |node| match node.parse()? {
    time if Time::default().is_before(time) => Ok(Duration(time)),
    _ => Err(node.expected("a time above zero")),
});
written_as!(Duration: Time);

/// An amount in a dimension's base unit, or one that depends on the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(f64),
    ShareOfRigSize(f64),
    Frames(f64),
}

impl Amount {
    pub fn read(node: &Node, dimension: Dimension) -> Result<Self, Mistake> {
        let relative = match dimension {
            Dimension::Length => written_in(node, "%").map(|percent| Self::ShareOfRigSize(percent / 100.0)),
            Dimension::Time => written_in(node, "f").map(Self::Frames),
            _ => None,
        };
        relative.map_or_else(|| dimension.read(node).map(Self::Fixed), Ok)
    }

    /// How one of any of these dimensions is written; with none, how one of any dimension at all is.
    pub fn schema(dimensions: &[Dimension]) -> Schema {
        if dimensions.is_empty() {
            return json_schema!({ "type": ["number", "string"], "pattern": STARTS_WITH_NUMBER });
        }
        any_of(dimensions.iter().map(|dimension| match dimension {
            Dimension::Length => dimension.schema(&["%"]),
            Dimension::Time => dimension.schema(&["f"]),
            _ => dimension.schema(&[]),
        }))
    }

    pub fn number(self) -> f64 {
        let (Self::Fixed(number) | Self::ShareOfRigSize(number) | Self::Frames(number)) = self;
        number
    }
}

schema_by!(Amount, |_| Amount::schema(&[]));

/// A length of zero or more, in metres or as a share of the rig's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance(pub Amount);

deserialize_from_node!(Distance, |node| match Amount::read(node, Dimension::Length)? {
    amount if amount.number() >= 0.0 => Ok(Distance(amount)),
    _ => Err(node.expected("a length of zero or more")),
});
schema_by!(Distance, |_| Amount::schema(&[Dimension::Length]));

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml::from_text;

    fn read(text: &str, dimension: Dimension) -> Option<Amount> {
        Amount::read(&from_text("case.yaml".as_ref(), text.to_owned()).unwrap(), dimension).ok()
    }

    #[test]
    fn units_convert_exactly() {
        for (text, dimension, value) in [
            ("2.5 cm", Dimension::Length, 0.025),
            ("1e-3m", Dimension::Length, 0.001),
            ("-10km", Dimension::Length, -1e4),
            ("12in", Dimension::Length, 0.3048),
            ("200ms", Dimension::Time, 0.2),
            ("1/60s", Dimension::Time, 1.0 / 60.0),
            ("3.141592653589793rad", Dimension::Angle, 180.0),
            ("0", Dimension::Angle, 0.0),
            ("2.4Hz", Dimension::Frequency, 2.4),
            ("50cm/s", Dimension::Speed, 0.5),
            ("0.1%", Dimension::Ratio, 0.001),
        ] {
            assert_eq!(read(text, dimension), Some(Amount::Fixed(value)), "{text}");
        }
        assert_eq!(read("12f", Dimension::Time), Some(Amount::Frames(12.0)));
        assert_eq!(read("2%", Dimension::Length), Some(Amount::ShareOfRigSize(0.02)));
    }

    #[test]
    fn doubtful_values_are_refused() {
        for text in ["1,5cm", "1s", ".nan", ".inf", "inf", "1e999", "1e308km", "1/0", "1.2.3", "cm", "[1]"] {
            assert_eq!(read(text, Dimension::Length), None, "{text}");
        }
        assert_eq!(read("90", Dimension::Angle), None);
    }
}
