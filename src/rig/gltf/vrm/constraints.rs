//! `VRMC_node_constraint`.

use glam::DVec3;
use serde::Deserialize;

use super::{Document, GltfError, Layout, bone_of, invalid, parse};
use crate::rig::physics::{Constraint, ConstraintKind};

const NAME: &str = "VRMC_node_constraint";

#[derive(Deserialize)]
struct Kinds {
    roll: Option<Written>,
    aim: Option<Written>,
    rotation: Option<Written>,
}

#[derive(Deserialize)]
struct Written {
    source: usize,
    weight: Option<f64>,
    #[serde(default, alias = "rollAxis", alias = "aimAxis")]
    axis: String,
}

pub fn read(document: &Document, layout: &Layout) -> Result<Vec<Constraint>, GltfError> {
    let mut constraints = Vec::new();
    for (index, (node, place)) in document.nodes.iter().zip(&layout.nodes).enumerate() {
        let (Some(Kinds { roll, aim, rotation }), Some(place)) =
            (parse(NAME, &node.extensions[NAME]["constraint"])?, place)
        else {
            continue;
        };
        let axis = |written: &Written| {
            let sign = if written.axis.starts_with("Negative") { -1.0 } else { 1.0 };
            let axis = ['X', 'Y', 'Z'].into_iter().position(|letter| written.axis.ends_with(letter));
            axis.map(|axis| DVec3::AXES[axis] * sign)
                .ok_or_else(|| invalid("node", index, "has a constraint with no valid axis"))
        };
        let (kind, written) = match (roll, aim, rotation) {
            (Some(roll), None, None) => (ConstraintKind::Roll(axis(&roll)?), roll),
            (None, Some(aim), None) => (ConstraintKind::Aim(axis(&aim)?), aim),
            (None, None, Some(rotation)) => (ConstraintKind::Rotation, rotation),
            _ => return Err(invalid("node", index, "must have just one of the roll, aim and rotation constraints")),
        };
        constraints.push(Constraint {
            bone: place.bone,
            source: bone_of(written.source, layout)?,
            weight: written.weight.unwrap_or(1.0),
            kind,
        });
    }
    Ok(constraints)
}
