//! A part's `material` key, and the rig's `preset`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::quantity::{Hertz, NonNegative, Positive, Ratio};
use crate::base::schema::written_as;
use crate::base::yaml::deserialize_from_node;
use crate::rig::physics::{Integrator, Material};

/// The share of its damping that `preset: underdamped` leaves a material, so that it rings visibly.
const UNDERDAMPING: f64 = 0.35;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Named {
    Hair,
    Ear,
    Fur,
    Cloth,
    Foliage,
    Paper,
    Metal,
    Wood,
    None,
}

impl Named {
    fn material(self) -> Option<Material> {
        let (frequency, zeta, drag, gravity) = match self {
            Self::Hair => (2.4, 0.34, 0.0, 0.0),
            Self::Ear => (3.6, 0.30, 0.0, 0.0),
            Self::Fur => (3.0, 0.45, 0.0, 0.0),
            Self::Cloth => (0.95, 0.22, 1.6, 1.0),
            Self::Foliage => (2.2, 0.11, 0.0, 0.0),
            Self::Paper => (1.6, 0.12, 5.0, 1.0),
            Self::Metal => (0.0, 0.04, 0.0, 1.0),
            Self::Wood | Self::None => return None,
        };
        Some(Material { frequency, zeta, drag, gravity, mass: 1.0, integrator: Integrator::Exact })
    }
}

/// A name, or a map of parameters. `None` is rigid.
#[derive(Clone, Copy, Debug)]
pub struct MaterialSpec(pub Option<Material>);

#[derive(Deserialize, JsonSchema)]
struct Keys {
    /// The material that gives the figures that are left out.
    like: Option<Named>,
    /// The natural frequency.
    f: Option<NonNegative<Hertz>>,
    /// The damping ratio of motion relative to the pose.
    zeta: Option<NonNegative<Ratio>>,
    /// The damping of motion through the air, per second.
    drag: Option<NonNegative<f64>>,
    /// The share of 9.81 m/s² that a chain feels.
    gravity: Option<Ratio>,
    /// The mass in kg, which scales only energy and impulses. The default is 1.
    mass: Option<Positive<f64>>,
    /// How the spring is stepped. The default is `exact`.
    integrator: Option<Integrator>,
}

deserialize_from_node!(MaterialSpec, |node| {
    if !node.is_map() {
        return node.parse().map(|named: Named| MaterialSpec(named.material()));
    }
    let keys: Keys = node.parse()?;
    if keys.like.is_none() && (keys.f.is_none() || keys.zeta.is_none()) {
        return Err(node.mistake("a material needs `f` and `zeta`, or `like: hair` to take them from"));
    }
    Ok(MaterialSpec(keys.like.unwrap_or(Named::Hair).material().map(|base| Material {
        frequency: keys.f.map_or(base.frequency, f64::from),
        zeta: keys.zeta.map_or(base.zeta, f64::from),
        drag: keys.drag.map_or(base.drag, f64::from),
        gravity: keys.gravity.map_or(base.gravity, f64::from),
        mass: keys.mass.map_or(base.mass, f64::from),
        integrator: keys.integrator.unwrap_or(base.integrator),
    })))
});
written_as!(MaterialSpec: Named, Keys);

/// A change to every material at once. The first and last make good failing controls.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    None,
    #[default]
    Tuned,
    Underdamped,
}

impl Preset {
    pub fn adjust(self, material: Material) -> Option<Material> {
        match self {
            Self::None => None,
            Self::Tuned => Some(material),
            Self::Underdamped => Some(Material { zeta: material.zeta * UNDERDAMPING, ..material }),
        }
    }
}
