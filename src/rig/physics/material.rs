//! What a part is made of.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Of the spring that pulls towards the keyed pose, in Hz. At 0 the part is a pendulum.
    pub frequency: f64,
    /// The damping ratio, of motion relative to the pose.
    pub zeta: f64,
    /// Air drag, per second, of motion relative to the world.
    pub drag: f64,
    /// The share of gravity that it feels. Stiff materials feel none: their pose is how they hang.
    pub gravity: f64,
    /// Of the whole part, in kilograms. It scales only energy and impulses.
    pub mass: f64,
    pub integrator: Integrator,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Integrator {
    Exact,
    /// Semi-implicit Euler, which blows up at long steps: a control for tests.
    Euler,
}
