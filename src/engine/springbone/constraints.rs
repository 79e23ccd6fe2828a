//! VRM's roll, aim and rotation constraints. Each replaces its bone's keyed rotation.

use crate::base::maths::{slerp, turn_between};
use crate::base::mistake::Mistake;
use crate::pose::Skeleton;
use crate::rig::physics::{Constraint, ConstraintKind};
use crate::rig::{Rig, Turn, orientation};

pub struct Bound {
    constraint: Constraint,
    moves: Vec<usize>,
}

/// Each constraint after those whose results it reads.
pub fn in_order(rig: &Rig) -> Result<Vec<Bound>, Mistake> {
    let reads = |constraint: &Constraint, bone: usize| match constraint.kind {
        ConstraintKind::Aim(_) => rig
            .lineage(constraint.source)
            .chain(rig.lineage(constraint.bone))
            .skip(1)
            .any(|above| above == bone && above != constraint.bone),
        _ => constraint.source == bone,
    };
    let mut waiting = rig.physics.constraints.clone();
    let mut ordered = Vec::with_capacity(waiting.len());
    while let Some(first) = waiting.first() {
        let ready = waiting.iter().position(|constraint| !waiting.iter().any(|other| reads(constraint, other.bone)));
        let circle = || {
            Mistake::new(format!(
                "the constraint on `{}` depends on a circle of constraints",
                rig.bones[first.bone].name
            ))
        };
        let constraint = waiting.remove(ready.ok_or_else(circle)?);
        ordered.push(Bound { constraint, moves: rig.subtree(constraint.bone) });
    }
    Ok(ordered)
}

impl Bound {
    pub fn apply(&self, skeleton: &mut Skeleton) {
        let Constraint { bone, source, weight, kind } = self.constraint;
        let [rest, source_rest] = [bone, source].map(|bone| skeleton.rig.bones[bone].rest.turn.quaternion());
        let source_now = skeleton.pose.locals[source].turn.quaternion();
        let target = match kind {
            ConstraintKind::Rotation => rest * source_rest.inverse() * source_now,
            ConstraintKind::Roll(axis) => {
                // The source's turn as this bone sees it, less the swing that takes the axis away.
                let seen = rest.inverse() * source_now * source_rest.inverse() * rest;
                rest * turn_between(axis, seen * axis).inverse() * seen
            }
            ConstraintKind::Aim(axis) => {
                let towards = orientation(&skeleton.above(bone)).inverse()
                    * (skeleton.position(source) - skeleton.position(bone));
                turn_between(rest * axis, towards) * rest
            }
        };
        skeleton.pose.locals[bone].turn = Turn::Quaternion(slerp(rest, target.normalize(), weight));
        skeleton.refresh(&self.moves);
    }
}
