//! A compiled expression. Every value is a vector; a number or a truth is the same in each part.

use glam::DVec3;

/// What an expression asks of the run. An index is into its `bones` or `channels`.
#[derive(Clone, Copy, Debug)]
pub enum Query {
    Time,
    Size,
    Position(usize),
    Tip(usize),
    Velocity(usize),
    Acceleration(usize),
    /// How fast the bone turns, in rad/s.
    Spin(usize),
    /// The length of each axis, over its length at rest.
    Scale(usize),
    /// One of the bone's own axes, at unit length.
    Axis(usize, usize),
    Screen(usize),
    Channel(usize),
}

pub trait World {
    fn answer(&self, query: Query) -> DVec3;
}

/// A time alone, for a drive.
impl World for f64 {
    fn answer(&self, _: Query) -> DVec3 {
        DVec3::splat(*self)
    }
}

pub type Function = fn([DVec3; 3]) -> DVec3;

#[derive(Clone, Debug)]
pub enum Tree {
    Constant(DVec3),
    Query(Query),
    Apply(Function, Vec<Tree>),
    /// Evaluates only the branch that is taken.
    Choose(Box<[Tree; 3]>),
}

impl Tree {
    pub fn evaluate(&self, world: &dyn World) -> DVec3 {
        match self {
            Self::Constant(value) => *value,
            Self::Query(query) => world.answer(*query),
            Self::Choose(parts) => match parts[0].evaluate(world) {
                unknown if unknown.is_nan() => unknown,
                truth => parts[if truth.x == 0.0 { 2 } else { 1 }].evaluate(world),
            },
            Self::Apply(function, arguments) => {
                let values = [0, 1, 2]
                    .map(|index| arguments.get(index).map_or(DVec3::ZERO, |argument| argument.evaluate(world)));
                // `min`, `<` and their like would swallow a NaN.
                if values.iter().any(|value| value.is_nan()) { DVec3::NAN } else { function(values) }
            }
        }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Query(_) => false,
            Self::Apply(_, parts) => parts.iter().all(Self::is_constant),
            Self::Choose(parts) => parts.iter().all(Self::is_constant),
        }
    }
}
