//! The `secondaryAnimation` of VRM 0.x.

use glam::DVec3;
use serde::Deserialize;

use super::{Document, GltfError, Layout, bone_of, lookup};
use crate::base::geometry::{Segment, Shape};
use crate::rig::physics::{Collider, Part, PartKind, Spring, SpringJoint, Tail};
use crate::rig::{Contents, names};

/// How far past a leaf its tail is, in metres.
const LEAF_TAIL: f64 = 0.07;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Springs {
    bone_groups: Vec<BoneGroup>,
    collider_groups: Vec<ColliderGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BoneGroup {
    comment: Option<String>,
    /// Exporters write -1 for a node that is missing.
    bones: Vec<i64>,
    center: Option<i64>,
    #[serde(rename = "stiffiness")]
    stiffness: Option<f64>,
    gravity_power: f64,
    gravity_dir: Option<Vector>,
    drag_force: Option<f64>,
    hit_radius: f64,
    collider_groups: Vec<usize>,
}

#[derive(Deserialize)]
struct ColliderGroup {
    node: usize,
    #[serde(default)]
    colliders: Vec<Sphere>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sphere {
    offset: Vector,
    radius: f64,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Vector {
    x: f64,
    y: f64,
    z: f64,
}

pub fn add(written: &Springs, document: &Document, layout: &Layout, rig: &mut Contents) -> Result<(), GltfError> {
    let mut groups = Vec::new();
    for group in &written.collider_groups {
        let first = rig.physics.colliders.len();
        for Sphere { offset, radius } in &group.colliders {
            // Offsets, alone in the format, are left-handed.
            let shape = Shape::solid(
                Segment::point(DVec3::new(offset.x, offset.y, -offset.z) * layout.metres),
                radius * layout.metres,
            );
            let name = format!("collider{}", rig.physics.colliders.len());
            rig.physics.colliders.push(Collider { name, bone: Some(bone_of(group.node, layout)?), shape });
        }
        groups.push(first..rig.physics.colliders.len());
    }
    let names = names::unique("spring", written.bone_groups.iter().map(|group| group.comment.as_deref()));
    let mut taken = vec![false; document.nodes.len()];
    for (group, name) in written.bone_groups.iter().zip(names) {
        let mut waiting: Vec<_> = group.bones.iter().rev().filter_map(|&node| usize::try_from(node).ok()).collect();
        let mut joints = Vec::new();
        while let Some(node) = waiting.pop() {
            let (bone, children) = (bone_of(node, layout)?, &document.nodes[node].children);
            if std::mem::replace(&mut taken[node], true) {
                continue;
            }
            waiting.extend(children.iter().rev());
            let tail = children.first().map(|&child| bone_of(child, layout)).transpose()?.map_or(Tail::Tip, Tail::Bone);
            rig.bones[bone].tip = children.is_empty().then(|| leaf_tail(rig, bone));
            joints.push(group.joint(bone, tail, layout.metres));
        }
        let hits = group.collider_groups.iter().map(|&index| lookup("collider group", &groups, index).cloned());
        let hits = hits.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let center =
            group.center.and_then(|node| usize::try_from(node).ok()).map(|node| bone_of(node, layout)).transpose()?;
        let bones: Vec<_> = joints.iter().map(|joint| joint.bone).collect();
        if !bones.is_empty() {
            let (radius, kind) = (group.hit_radius * layout.metres, PartKind::Spring(Spring { joints, center }));
            rig.physics.parts.push(Part { name, bones, radius, hits, kind });
        }
    }
    Ok(())
}

impl BoneGroup {
    fn joint(&self, bone: usize, tail: Tail, metres: f64) -> SpringJoint {
        let usual = SpringJoint::new(bone, tail);
        SpringJoint {
            stiffness: self.stiffness.unwrap_or(usual.stiffness) * metres,
            drag: self.drag_force.unwrap_or(usual.drag),
            gravity: self.gravity_power * metres,
            gravity_direction: self
                .gravity_dir
                .map_or(usual.gravity_direction, |Vector { x, y, z }| DVec3::new(x, y, z)),
            radius: self.hit_radius * metres,
            ..usual
        }
    }
}

/// Straight on from the leaf's parent, in the leaf's own space.
fn leaf_tail(rig: &Contents, leaf: usize) -> DVec3 {
    let rest = |bone: usize| rig.bones[bone].rest.matrix();
    let parent = rig.lineage(leaf).skip(1).fold(glam::DAffine3::IDENTITY, |below, bone| rest(bone) * below);
    let onward = parent.transform_vector3(rig.bones[leaf].rest.at).normalize_or(DVec3::NEG_Y) * LEAF_TAIL;
    Some((parent * rest(leaf)).inverse().transform_vector3(onward)).filter(|tip| tip.is_finite()).unwrap_or(onward)
}
