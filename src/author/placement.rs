//! A transform as a case writes it.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::quantity::{Degrees, Metres, Ratio, vector};
use crate::base::schema::written_as;
use crate::base::yaml::deserialize_from_node;
use crate::rig::{Local, Turn};

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Placement {
    /// The position.
    pub at: [Metres; 3],
    /// The turn about the fixed X, then Y, then Z axis.
    pub turn: [Degrees; 3],
    /// One factor, or one for each axis.
    pub scale: Scale,
}

impl Placement {
    pub fn local(&self) -> Local {
        Local { at: vector(self.at), turn: Turn::Euler(vector(self.turn).map(f64::to_radians)), scale: self.scale.0 }
    }
}

/// One factor, or one for each axis.
#[derive(Clone, Copy, Debug)]
pub struct Scale(DVec3);

impl Default for Scale {
    fn default() -> Self {
        Self(DVec3::ONE)
    }
}

deserialize_from_node!(Scale, |node| match node.as_list() {
    Some(_) => node.parse::<[Ratio; 3]>().map(vector).map(Scale),
    None => node.parse().map(|Ratio(factor)| Scale(DVec3::splat(factor))),
});
written_as!(Scale: Ratio, [Ratio; 3]);
