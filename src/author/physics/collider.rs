//! A rig's `colliders` key.

use glam::DVec3;
use serde::Deserialize;

use crate::base::geometry::{Segment, Shape};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, NonNegative, vector};
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::rig::Rig;
use crate::rig::physics::Collider;

/// `y`, `-x`, or a vector.
#[derive(Clone, Copy, Debug)]
pub struct Direction(pub DVec3);

deserialize_from_node!(Direction, |node| {
    let wrong = || node.expected("a direction: `x`, `y`, `z`, `-x` and so on, or `[x, y, z]`");
    let Some(name) = node.as_text() else {
        return DVec3::from_array(node.parse()?).try_normalize().map(Direction).ok_or_else(wrong);
    };
    let (sign, letter) = name.strip_prefix('-').map_or((1.0, name), |letter| (-1.0, letter));
    let axis = ["x", "y", "z"].iter().position(|known| letter.eq_ignore_ascii_case(known)).ok_or_else(wrong)?;
    Ok(Direction(DVec3::AXES[axis] * sign))
});

#[derive(Deserialize)]
struct Keys {
    plane: Option<Direction>,
    at: Option<[Metres; 3]>,
    sphere: Option<[Metres; 3]>,
    capsule: Option<[[Metres; 3]; 2]>,
    radius: Option<NonNegative<Metres>>,
    #[serde(default)]
    inside: bool,
    bone: Option<Placed<String>>,
}

#[derive(Clone, Debug)]
pub struct ColliderSpec {
    shape: Shape,
    bone: Option<Placed<String>>,
}

deserialize_from_node!(ColliderSpec, |node| {
    let Keys { plane, at, sphere, capsule, radius, inside, bone } = node.parse()?;
    let round = |[start, end]: [[Metres; 3]; 2], radius: NonNegative<Metres>| Shape::Capsule {
        axis: Segment { start: vector(start), end: vector(end) },
        radius: radius.into(),
        hollow: inside,
    };
    let shape = match (plane, sphere, capsule, radius, at) {
        (Some(Direction(normal)), None, None, None, _) if !inside => {
            Shape::Plane { point: vector(at.unwrap_or_default()), normal }
        }
        (None, Some(centre), None, Some(radius), None) => round([centre; 2], radius),
        (None, None, Some(ends), Some(radius), None) => round(ends, radius),
        _ => return Err(node.expected("`{plane, at}`, `{sphere, radius}` or `{capsule, radius}`")),
    };
    Ok(ColliderSpec { shape, bone })
});

impl ColliderSpec {
    pub fn build(&self, name: &str, rig: &Rig) -> Result<Collider, Mistake> {
        Ok(Collider {
            name: name.to_owned(),
            bone: self.bone.as_ref().map(|bone| rig.bone_at(bone)).transpose()?,
            shape: self.shape,
        })
    }
}
