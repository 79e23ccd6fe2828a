//! A rig's `colliders` key.

use glam::DVec3;
use schemars::{JsonSchema, json_schema};
use serde::Deserialize;

use crate::base::geometry::{Segment, Shape};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, NonNegative, vector};
use crate::base::schema::{any_of, schema_by, written_as};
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
schema_by!(Direction, |generator| {
    let axes = json_schema!({ "enum": ["x", "y", "z", "-x", "-y", "-z", "X", "Y", "Z", "-X", "-Y", "-Z"] });
    any_of([axes, generator.subschema_for::<[f64; 3]>()])
});

#[derive(Deserialize, JsonSchema)]
struct Keys {
    /// The normal of a plane.
    plane: Option<Direction>,
    /// A point on the plane.
    at: Option<[Metres; 3]>,
    /// The centre of a sphere.
    sphere: Option<[Metres; 3]>,
    /// The two ends of a capsule.
    capsule: Option<[[Metres; 3]; 2]>,
    /// The radius of the sphere or the capsule.
    radius: Option<NonNegative<Metres>>,
    /// Whether the sphere or the capsule keeps things in.
    #[serde(default)]
    inside: bool,
    /// The bone that carries the collider, in whose space its points are. Without one it is scenery.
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
written_as!(ColliderSpec: Keys);

impl ColliderSpec {
    pub fn build(&self, name: &str, rig: &Rig) -> Result<Collider, Mistake> {
        Ok(Collider {
            name: name.to_owned(),
            bone: self.bone.as_ref().map(|bone| rig.bone_at(bone)).transpose()?,
            shape: self.shape,
        })
    }
}
