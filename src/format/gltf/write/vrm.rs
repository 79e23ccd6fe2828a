//! Springs, their colliders and node constraints, as the extensions of VRM 1.0.

use glam::DVec3;
use serde_json::{Value, json};

use crate::base::geometry::Shape;
use crate::format::gltf::extensions::SPRING_LIMIT;
use crate::format::gltf::writer::{Writer, without_empty};
use crate::rig::Rig;
use crate::rig::physics::{AngleLimit, Collider, Constraint, ConstraintKind, PartKind, Reach, SpringJoint, Tail};

pub fn constraint(writer: &mut Writer, &Constraint { bone, source, weight, kind }: &Constraint) {
    let letter = |axis: DVec3| ["X", "Y", "Z"][axis.abs().max_position()];
    let sign = |axis: DVec3| if axis.element_sum() < 0.0 { "Negative" } else { "Positive" };
    let constraint = match kind {
        ConstraintKind::Rotation => json!({ "rotation": { "source": source, "weight": weight } }),
        ConstraintKind::Roll(axis) => {
            json!({ "roll": { "source": source, "weight": weight, "rollAxis": letter(axis) } })
        }
        ConstraintKind::Aim(axis) => {
            json!({ "aim": { "source": source, "weight": weight, "aimAxis": format!("{}{}", sign(axis), letter(axis)) } })
        }
    };
    writer.nodes[bone]["extensions"] =
        json!({ "VRMC_node_constraint": { "specVersion": "1.0", "constraint": constraint } });
    writer.extensions_used.push("VRMC_node_constraint");
}

fn collider(writer: &mut Writer, collider: &Collider) -> Value {
    let node = collider.bone.unwrap_or_else(|| writer.extra_node(collider.name.clone(), DVec3::ZERO, None));
    let (shape, is_extended) = match collider.shape {
        Shape::Plane { point, normal } => {
            (json!({ "plane": { "offset": point.to_array(), "normal": normal.to_array() } }), true)
        }
        Shape::Capsule { axis, radius, hollow } => {
            let tail = (axis.end != axis.start).then(|| axis.end.to_array());
            let size = without_empty(
                json!({ "offset": axis.start.to_array(), "tail": tail, "radius": radius, "inside": hollow.then_some(true) }),
            );
            (json!({ if tail.is_some() { "capsule" } else { "sphere" }: size }), hollow)
        }
    };
    if !is_extended {
        return json!({ "node": node, "shape": shape });
    }
    writer.extensions_used.push("VRMC_springBone_extended_collider");
    let extended = json!({ "VRMC_springBone_extended_collider": { "specVersion": "1.0", "shape": shape } });
    // A reader without the extension gets a sphere that nothing touches.
    json!({ "node": node, "shape": { "sphere": { "offset": [0, -1e4, 0], "radius": 0 } }, "extensions": extended })
}

fn limit(writer: &mut Writer, AngleLimit { reach, turn }: AngleLimit) -> Value {
    let rotation = turn.to_array();
    let limit = match reach {
        Reach::Cone { angle } => json!({ "cone": { "angle": angle, "rotation": rotation } }),
        Reach::Hinge { angle } => json!({ "hinge": { "angle": angle, "rotation": rotation } }),
        Reach::Spherical { pitch, yaw } => json!({ "spherical": { "pitch": pitch, "yaw": yaw, "rotation": rotation } }),
    };
    writer.extensions_used.push(SPRING_LIMIT);
    json!({ SPRING_LIMIT: { "specVersion": "1.0", "limit": limit } })
}

/// `None` if the rig has none.
pub fn springs(writer: &mut Writer, rig: &Rig) -> Option<Value> {
    let (mut springs, mut groups) = (Vec::new(), Vec::new());
    for part in &rig.physics.parts {
        let PartKind::Spring(spring) = &part.kind else { continue };
        let group = (!part.hits.is_empty()).then_some([groups.len()]);
        groups.extend(group.map(|_| json!({ "colliders": part.hits })));
        // VRM 1.0 has one spring for each unbranched chain, whose last joint is only a tail.
        for chain in spring.joints.chunk_by(|joint, next| matches!(joint.tail, Tail::Bone(tail) if tail == next.bone)) {
            let SpringJoint { bone, tail, .. } = chain[chain.len() - 1];
            let end = match tail {
                Tail::Bone(tail) => tail,
                Tail::Tip => writer.extra_node(
                    format!("{}.tip", rig.bones[bone].name),
                    rig.bones[bone].tip.unwrap_or_default(),
                    Some(bone),
                ),
            };
            let joint = |joint: &SpringJoint| {
                without_empty(json!({
                    "node": joint.bone, "hitRadius": joint.radius, "stiffness": joint.stiffness, "dragForce": joint.drag,
                    "gravityPower": joint.gravity, "gravityDir": joint.gravity_direction.to_array(),
                    "extensions": joint.limit.map(|own| limit(writer, own)),
                }))
            };
            let joints: Vec<_> = chain.iter().map(joint).chain([json!({ "node": end })]).collect();
            springs.push(without_empty(
                json!({ "name": part.name, "joints": joints, "colliderGroups": group, "center": spring.center }),
            ));
        }
    }
    if springs.is_empty() {
        return None;
    }
    writer.extensions_used.push("VRMC_springBone");
    let colliders: Vec<_> = rig.physics.colliders.iter().map(|own| collider(writer, own)).collect();
    Some(without_empty(
        json!({ "specVersion": "1.0", "colliders": colliders, "colliderGroups": groups, "springs": springs }),
    ))
}
