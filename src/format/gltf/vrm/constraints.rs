//! `VRMC_node_constraint`.

use glam::DVec3;
use serde::Deserialize;

use super::{Document, GltfError, Link, Links, parse};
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
    #[serde(default)]
    source: Link,
    weight: Option<f64>,
    #[serde(default, alias = "rollAxis", alias = "aimAxis")]
    axis: String,
}

pub fn read(document: &Document, links: &mut Links) -> Result<Vec<Constraint>, GltfError> {
    let mut constraints = Vec::new();
    for (node, place) in document.nodes.iter().zip(&links.layout.nodes) {
        let (Some(Kinds { roll, aim, rotation }), Some(place)) =
            (parse(NAME, &node.extensions[NAME]["constraint"])?, place)
        else {
            continue;
        };
        let axis = |written: &Written| {
            let sign = if written.axis.starts_with("Negative") { -1.0 } else { 1.0 };
            let axis = ['X', 'Y', 'Z'].into_iter().position(|letter| written.axis.ends_with(letter));
            axis.map(|axis| DVec3::AXES[axis] * sign)
        };
        let chosen = match (roll, aim, rotation) {
            (Some(roll), None, None) => axis(&roll).map(ConstraintKind::Roll).zip(Some(roll)),
            (None, Some(aim), None) => axis(&aim).map(ConstraintKind::Aim).zip(Some(aim)),
            (None, None, Some(rotation)) => Some((ConstraintKind::Rotation, rotation)),
            _ => None,
        };
        let user = format!("the constraint on `{}`", place.name);
        let Some((kind, written)) = chosen else {
            links.leave_out(user, "it is not just one of roll, aim and rotation, with a valid axis");
            continue;
        };
        if let Some(source) = links.bone(written.source, user) {
            constraints.push(Constraint { bone: place.bone, source, weight: written.weight.unwrap_or(1.0), kind });
        }
    }
    Ok(constraints)
}
