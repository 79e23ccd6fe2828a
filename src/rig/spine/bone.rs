//! Bones, and how a local pose becomes a world transform in each mode of inheritance.

use glam::DVec2;

use super::plane::{EPSILON, Place, TO_DEGREES, TO_RADIANS, World, angle, heading};

#[derive(Debug)]
pub struct Bone {
    pub name: String,
    /// Always an earlier bone.
    pub parent: Option<usize>,
    pub length: f64,
    pub setup: Local,
    pub needs_skin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inherit {
    Normal,
    OnlyTranslation,
    NoRotationOrReflection,
    NoScale,
    NoScaleOrReflection,
}

impl Inherit {
    pub const NAMES: [(&str, Self); 5] = [
        ("normal", Self::Normal),
        ("onlyTranslation", Self::OnlyTranslation),
        ("noRotationOrReflection", Self::NoRotationOrReflection),
        ("noScale", Self::NoScale),
        ("noScaleOrReflection", Self::NoScaleOrReflection),
    ];
}

/// One number of a local pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Rotate,
    X,
    Y,
    ScaleX,
    ScaleY,
    ShearY,
    ShearX,
}

impl Property {
    /// Those that a constraint can read or write, in the order of its mixes.
    pub const NAMES: [(&str, Self); 6] = [
        ("rotate", Self::Rotate),
        ("x", Self::X),
        ("y", Self::Y),
        ("scaleX", Self::ScaleX),
        ("scaleY", Self::ScaleY),
        ("shearY", Self::ShearY),
    ];

    pub fn is_scale(self) -> bool {
        matches!(self, Self::ScaleX | Self::ScaleY)
    }
}

/// Angles are in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub at: DVec2,
    pub rotation: f64,
    pub scale: DVec2,
    pub shear: DVec2,
    pub inherit: Inherit,
}

/// The directions of a bone's two axes, kept while their angles stay the same. Most do, and a
/// sine costs more than all the rest of a bone's update.
#[derive(Clone, Copy)]
pub struct Headings([(f64, DVec2); 2]);

impl Default for Headings {
    fn default() -> Self {
        Self([(0.0, DVec2::X); 2])
    }
}

impl Headings {
    #[inline(always)]
    fn of(&mut self, degrees: [f64; 2]) -> [DVec2; 2] {
        for (known, degrees) in self.0.iter_mut().zip(degrees) {
            if known.0.to_bits() != degrees.to_bits() {
                *known = (degrees, heading(degrees * TO_RADIANS));
            }
        }
        [self.0[0].1, self.0[1].1]
    }
}

impl Local {
    pub fn get(mut self, property: Property) -> f64 {
        *self.field(property)
    }

    pub fn field(&mut self, property: Property) -> &mut f64 {
        match property {
            Property::Rotate => &mut self.rotation,
            Property::X => &mut self.at.x,
            Property::Y => &mut self.at.y,
            Property::ScaleX => &mut self.scale.x,
            Property::ScaleY => &mut self.scale.y,
            Property::ShearX => &mut self.shear.x,
            Property::ShearY => &mut self.shear.y,
        }
    }

    /// Always inlined: a result that goes through memory stalls the child that waits for it.
    #[inline(always)]
    pub fn in_world(&self, parent: Option<&World>, place: &Place, headings: &mut Headings) -> World {
        let mut axes = |x: f64, y: f64| {
            let [x, y] = headings.of([x, y]);
            [x * self.scale.x, y * self.scale.y]
        };
        let (own_x, own_y) = (self.rotation + self.shear.x, self.rotation + 90.0 + self.shear.y);
        let placed = |[x, y]: [DVec2; 2], origin| World { x: x * place.scale, y: y * place.scale, origin };
        let Some(parent) = parent else { return placed(axes(own_x, own_y), self.at * place.scale + place.at) };
        let origin = parent.point(self.at);
        let (frame, [x, y]) = match self.inherit {
            Inherit::Normal => {
                let [x, y] = axes(own_x, own_y);
                return World { x: parent.vector(x), y: parent.vector(y), origin };
            }
            Inherit::OnlyTranslation => return placed(axes(own_x, own_y), origin),
            Inherit::NoRotationOrReflection => {
                let (frame, rotation) = self.unturned_frame(parent, place);
                (frame, axes(rotation + self.shear.x, rotation + self.shear.y + 90.0))
            }
            Inherit::NoScale | Inherit::NoScaleOrReflection => {
                let (x, side) = self.unscaled_frame(parent, place);
                (World { x, y: x.perp() * side, origin }, axes(self.shear.x, 90.0 + self.shear.y))
            }
        };
        placed([frame.vector(x), frame.vector(y)], origin)
    }

    /// The parent's axes made square and right-handed, and the rotation in them that undoes the parent's.
    #[inline(never)]
    fn unturned_frame(&self, parent: &World, place: &Place) -> (World, f64) {
        let undo = place.scale.recip();
        let x = parent.x * undo;
        if x.length_squared() > EPSILON * EPSILON {
            let ratio = (x.x * parent.y.y * undo.y - parent.y.x * undo.x * x.y).abs() / x.length_squared();
            (World { x, y: x.perp() * ratio, ..*parent }, self.rotation - angle(x) * TO_DEGREES)
        } else {
            let frame = World { x: DVec2::ZERO, y: DVec2::new(-parent.y.x, parent.y.y), ..*parent };
            (frame, self.rotation - 90.0 + angle(parent.y) * TO_DEGREES)
        }
    }

    /// The unit direction that the bone points in, and -1 if it inherits a reflection.
    #[inline(never)]
    pub fn unscaled_frame(&self, parent: &World, place: &Place) -> (DVec2, f64) {
        let direction = parent.vector(heading(self.rotation * TO_RADIANS)) * place.scale.recip();
        let is_reflected = self.inherit == Inherit::NoScale && (parent.determinant() < 0.0) != place.is_mirrored();
        (direction * direction.length().recip(), if is_reflected { -1.0 } else { 1.0 })
    }
}
