//! The five kinds of constraint, as a file describes them.

use super::bone::Property;

/// The kinds of constraint, as a file names them.
pub const TYPES: [&str; 5] = ["ik", "transform", "path", "physics", "slider"];

/// A physics constraint's keyable values and their defaults, in order. The mass is kept as its inverse.
pub const PHYSICS_VALUES: [(&str, f64); 7] = [
    ("inertia", 0.5),
    ("strength", 100.0),
    ("damping", 0.85),
    ("mass", 1.0),
    ("wind", 0.0),
    ("gravity", 0.0),
    ("mix", 1.0),
];
/// The place of the mass in [`PHYSICS_VALUES`].
pub const MASS: usize = 3;

/// The keys of a transform constraint's mixes, in the order of [`Property::NAMES`].
pub const TRANSFORM_MIXES: [&str; 6] = ["mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"];

#[derive(Debug)]
pub struct Constraint {
    pub name: String,
    pub kind: Kind,
    pub setup: Settings,
    pub needs_skin: bool,
}

/// What an animation can key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// IK: mix, softness. Transform: the mixes. Path: position, spacing, three mixes. Physics: its
    /// seven values. Slider: time, mix.
    pub values: [f64; 7],
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub bends_positive: bool,
    pub compresses: bool,
    pub stretches: bool,
}

#[derive(Debug)]
pub enum Kind {
    Ik(Ik),
    Transform(Transform),
    Path(Path),
    Physics(Physics),
    Slider(Slider),
}

/// What becomes of a bone's width when it is stretched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    Kept,
    Uniform,
    Volume,
}

pub const WIDTHS: [(&str, Width); 3] = [("none", Width::Kept), ("uniform", Width::Uniform), ("volume", Width::Volume)];

#[derive(Debug)]
pub struct Ik {
    pub bone: usize,
    pub child: Option<usize>,
    /// The parent of `bone`.
    pub base: usize,
    pub target: usize,
    pub width: Width,
}

#[derive(Debug)]
pub struct Transform {
    pub bones: Vec<usize>,
    pub source: usize,
    pub reads_local: bool,
    pub writes_local: bool,
    pub adds: bool,
    pub clamps: bool,
    /// What is added to each property that is read, in the order of [`Property::NAMES`].
    pub offsets: [f64; 6],
    pub mappings: Vec<Mapping>,
}

#[derive(Debug)]
pub struct Mapping {
    pub from: Property,
    pub offset: f64,
    /// The properties that are written, each with its offset, scale and max.
    pub to: Vec<(Property, [f64; 3])>,
}

#[derive(Debug)]
pub struct Path {
    pub bones: Vec<usize>,
    pub slot: usize,
    pub position_is_share: bool,
    pub spacing: Spacing,
    pub turning: Turning,
    /// What is added to each bone's rotation, in degrees.
    pub rotation: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Length,
    Fixed,
    Percent,
    Proportional,
}

impl Spacing {
    pub const NAMES: [(&str, Self); 4] = [
        ("length", Self::Length),
        ("fixed", Self::Fixed),
        ("percent", Self::Percent),
        ("proportional", Self::Proportional),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turning {
    Tangent,
    Chain,
    ChainScale,
}

impl Turning {
    pub const NAMES: [(&str, Self); 3] =
        [("tangent", Self::Tangent), ("chain", Self::Chain), ("chainScale", Self::ChainScale)];
}

#[derive(Debug)]
pub struct Physics {
    pub bone: usize,
    /// How much of each is shown: x, y, rotate, scaleX, shearX.
    pub components: [f64; 5],
    pub width: Width,
    pub limit: f64,
    /// The fixed step, in seconds.
    pub step: f64,
    /// For each value, whether the timeline with no name keys it.
    pub is_global: [bool; 7],
}

#[derive(Debug)]
pub struct Slider {
    pub animation: usize,
    pub adds: bool,
    pub loops: bool,
    pub control: Option<Control>,
}

/// The bone whose pose sets a slider's time.
#[derive(Debug)]
pub struct Control {
    pub bone: usize,
    pub property: Property,
    pub is_local: bool,
    pub from: f64,
    pub to: f64,
    pub scale: f64,
}
