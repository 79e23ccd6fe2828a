//! Expressions with units. They are checked and compiled once, and have no loops, so the work of
//! evaluating one at every sample is bounded by its length times their number.

mod compile;
mod functions;
mod syntax;
mod tree;
mod units;

pub use compile::{Scope, compile};
use glam::DVec3;
pub use tree::{Part, Query, Summary, World};
pub use units::Units;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Truth,
    Number(Units),
    Vector(Units),
}

#[derive(Clone, Debug)]
pub struct Expression {
    tree: tree::Tree,
    pub gives: Type,
    /// The names, or patterns, that queries refer to by index.
    pub bones: Vec<String>,
    pub channels: Vec<String>,
    /// Whether it reads the rig's size, or its camera.
    pub needs_size: bool,
    pub needs_camera: bool,
}

impl Expression {
    /// In SI units, but degrees; 1 or 0 for a truth. A NaN in any part that is evaluated comes out as NaN.
    pub fn value(&self, world: &dyn World) -> f64 {
        let DVec3 { x, .. } = self.tree.evaluate(world);
        if let Type::Number(units) = self.gives { units.for_people(x) } else { x }
    }

    pub fn is_constant(&self) -> bool {
        self.tree.is_constant()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml::from_text;

    fn value(text: &str) -> Result<f64, String> {
        let node = from_text("case.yaml".as_ref(), serde_json::to_string(text).unwrap()).unwrap();
        compile(&node, &Scope::of_time())
            .map(|expression| expression.value(&0.25))
            .map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn operators_bind_as_in_mathematics_and_units_convert() {
        for (text, expected) in [
            ("1 + 2 * 3 - 8 / 4 / 2", 6.0),
            ("-2^2", -4.0),
            ("2^3^2 + 2^-1 * 4", 514.0),
            (&("-".repeat(999) + "1"), -1.0),
            (&("1+".repeat(499) + "1"), 500.0),
            ("10cm * (1 - cos(2 * pi * t))", 0.1),
            ("360deg * 2Hz * t", 180.0),
            ("sin(30deg) + 0.5", 1.0),
            ("sqrt((3cm)^2 + (4cm)^2)", 0.05),
            ("angle(vec(1, 1, 0), -up)", 135.0),
            ("len(cross(2 * x, vec(0, 3m, 0))) + (2m/s * t)", 6.5),
            ("if(t > 200ms and not t == 1, max(1mm, 2mm, 0), 5m)", 0.002),
            ("clamp(vec(1, 7, 3).y, 0, 5)", 5.0),
            ("at(t * t, t + 250ms) / 1s", 0.25),
        ] {
            assert!((value(text).unwrap() - expected).abs() < 1e-12, "{text}");
        }
        assert!(value("not (sqrt(-1) > 0) or true").unwrap().is_nan());
    }

    #[test]
    fn mistakes_name_their_cause() {
        for (text, cause) in [
            ("1m + 2s", "a length and a time"),
            ("10deg < 3", "needs a unit"),
            ("sin(1m)", "an angle"),
            ("sine(t)", "did you mean `sin`?"),
            ("1 +", "does not parse"),
            ("pos(hips)", "only `t`"),
            ("up * up", "dot"),
            ("highest(t)", "no window"),
            ("at(t, 1m)", "cannot take"),
            ("3furlong", "unknown unit"),
            (&"(".repeat(500), "deep"),
            (&"1 or 1 < 1 + 1 * 1^(".repeat(32), "does not parse"),
            (&"-".repeat(1000), "does not parse"),
            (&"1+".repeat(5000), "characters"),
            (&"尾".repeat(500), "unknown name"),
        ] {
            assert!(value(text).unwrap_err().contains(cause), "{text}: {:?}", value(text));
        }
    }

    #[test]
    fn any_text_compiles_or_is_refused() {
        let pieces = [
            "1", "2m", "t", "up", "(", ")", "+", "-", "*", "/", "^", ",", "<", "not ", "min(", "vec(", "if(", ".x",
            "\"é\"", "1e999", " ",
        ];
        let mut random = fastrand::Rng::with_seed(5);
        let texts = (0..5000)
            .map(|_| (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>());
        assert!(texts.filter(|text| value(text).is_ok()).count() > 100);
    }
}
