//! What moves a bone besides its keys.

use serde::{Deserialize, Serialize};

use super::Rig;
use super::physics::{ConstraintKind, PartKind};
use super::spine::Spine;
use super::spine::constraint::Kind;

/// A part, a spring or a constraint.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Driver {
    /// Such as `chain` or `physics constraint`.
    pub kind: String,
    pub name: String,
}

impl Rig {
    pub fn drivers_of(&self, bone: usize) -> Vec<Driver> {
        let parts = self.physics.parts.iter().filter(|part| part.bones.contains(&bone)).map(|part| {
            let kind = match part.kind {
                PartKind::Chain(_) => "chain",
                PartKind::Mass(_) => "mass",
                PartKind::Hinge(_) => "hinge",
                PartKind::Leg(_) => "leg",
                PartKind::Spring(_) => "spring",
            };
            (kind, &part.name)
        });
        // A node constraint has no name but its bone's.
        let constraints = self.physics.constraints.iter().filter(|constraint| constraint.bone == bone).map(|own| {
            let kind = match own.kind {
                ConstraintKind::Rotation => "rotation constraint",
                ConstraintKind::Roll(_) => "roll constraint",
                ConstraintKind::Aim(_) => "aim constraint",
            };
            (kind, &self.bones[bone].name)
        });
        let of_spine = self.spine.iter().flat_map(|spine| spine_constraints(spine, bone));
        let all = parts.chain(constraints).chain(of_spine);
        all.map(|(kind, name)| Driver { kind: kind.to_owned(), name: name.clone() }).collect()
    }
}

fn spine_constraints(spine: &Spine, bone: usize) -> impl Iterator<Item = (&'static str, &String)> {
    spine.skeleton.constraints.iter().filter_map(move |constraint| {
        let is_it = |index: &usize| spine.in_rig[*index] == Some(bone);
        let (kind, drives) = match &constraint.kind {
            Kind::Ik(ik) => ("IK constraint", is_it(&ik.bone) || ik.child.iter().any(is_it)),
            Kind::Transform(transform) => ("transform constraint", transform.bones.iter().any(is_it)),
            Kind::Path(path) => ("path constraint", path.bones.iter().any(is_it)),
            Kind::Physics(physics) => ("physics constraint", is_it(&physics.bone)),
            // A slider moves bones only by playing keys.
            Kind::Slider(_) => return None,
        };
        drives.then_some((kind, &constraint.name))
    })
}
