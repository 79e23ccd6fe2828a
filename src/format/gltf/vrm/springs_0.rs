//! The `secondaryAnimation` of VRM 0.x.

use glam::DVec3;
use serde::Deserialize;

use super::{Document, Link, Links};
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
    bones: Vec<Link>,
    center: Link,
    #[serde(rename = "stiffiness")]
    stiffness: Option<f64>,
    gravity_power: f64,
    gravity_dir: Option<Vector>,
    drag_force: Option<f64>,
    hit_radius: f64,
    collider_groups: Vec<Link>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ColliderGroup {
    node: Link,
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

pub fn add(written: &Springs, document: &Document, links: &mut Links, rig: &mut Contents) {
    let (layout, groups) = (links.layout, add_colliders(written, links, rig));
    let bone_of = |node: usize| Some(layout.nodes[node].as_ref()?.bone);
    let names = names::unique("spring", written.bone_groups.iter().map(|group| group.comment.as_deref()));
    let mut taken = vec![false; document.nodes.len()];
    for (group, name) in written.bone_groups.iter().zip(names) {
        let roots = group.bones.iter().filter_map(|&root| links.bone(root, format_args!("a root of `{name}`")));
        let mut waiting: Vec<_> = roots.filter_map(|bone| rig.bones[bone].node).collect();
        waiting.reverse();
        let mut joints = Vec::new();
        while let Some(node) = waiting.pop() {
            let is_new = !std::mem::replace(&mut taken[node], true);
            let Some(bone) = bone_of(node).filter(|_| is_new) else { continue };
            let children = &document.nodes[node].children;
            waiting.extend(children.iter().rev());
            let tail = children.first().and_then(|&child| bone_of(child)).map_or(Tail::Tip, Tail::Bone);
            rig.bones[bone].tip = children.is_empty().then(|| leaf_tail(rig, bone));
            joints.push(group.joint(bone, tail, layout.metres));
        }
        let hits = links.hits(&name, &group.collider_groups, &groups);
        let center = links.optional_bone(group.center, format_args!("the center of `{name}`"));
        let bones: Vec<_> = joints.iter().map(|joint| joint.bone).collect();
        if !bones.is_empty() {
            let (radius, kind) = (group.hit_radius * layout.metres, PartKind::Spring(Spring { joints, center }));
            rig.physics.parts.push(Part { name, bones, radius, hits, kind });
        }
    }
}

/// Returns the colliders of each group.
fn add_colliders(written: &Springs, links: &mut Links, rig: &mut Contents) -> Vec<Vec<usize>> {
    let (metres, colliders, mut groups) = (links.layout.metres, &mut rig.physics.colliders, Vec::new());
    for (index, group) in written.collider_groups.iter().enumerate() {
        let (first, bone) = (colliders.len(), links.bone(group.node, format_args!("collider group {index}")));
        for Sphere { offset, radius } in group.colliders.iter().filter(|_| bone.is_some()) {
            // Offsets are left-handed.
            let shape =
                Shape::solid(Segment::point(DVec3::new(offset.x, offset.y, -offset.z) * metres), radius * metres);
            colliders.push(Collider { name: format!("collider{}", colliders.len()), bone, shape });
        }
        groups.push((first..colliders.len()).collect());
    }
    groups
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
