//! `VRMC_springBone` 1.0, with `VRMC_springBone_extended_collider` and `VRMC_springBone_limit`.

use glam::DVec3;
use serde::Deserialize;

use super::{Link, Links, limit};
use crate::base::geometry::{Segment, Shape};
use crate::rig::physics::{Collider, Part, PartKind, Spring, SpringJoint, Tail};
use crate::rig::{Contents, names};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Springs {
    colliders: Vec<WrittenCollider>,
    collider_groups: Vec<Group>,
    springs: Vec<WrittenSpring>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenCollider {
    node: Link,
    shape: Shapes,
    extensions: Extensions,
}

#[derive(Default, Deserialize)]
struct Extensions {
    #[serde(rename = "VRMC_springBone_extended_collider")]
    extended: Option<Extended>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extended {
    spec_version: Option<String>,
    shape: Option<Shapes>,
}

#[derive(Default, Deserialize)]
struct Shapes {
    sphere: Option<Dimensions>,
    capsule: Option<Dimensions>,
    plane: Option<Dimensions>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dimensions {
    offset: [f64; 3],
    tail: [f64; 3],
    radius: f64,
    inside: bool,
    normal: Option<[f64; 3]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    colliders: Vec<Link>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WrittenSpring {
    name: Option<String>,
    joints: Vec<Joint>,
    collider_groups: Vec<Link>,
    center: Link,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Joint {
    node: Link,
    hit_radius: Option<f64>,
    stiffness: Option<f64>,
    gravity_power: Option<f64>,
    gravity_dir: Option<[f64; 3]>,
    drag_force: Option<f64>,
    extensions: serde_json::Value,
}

impl WrittenCollider {
    fn shape(&self, metres: f64) -> Option<Shape> {
        let extended =
            self.extensions.extended.as_ref().filter(|extended| extended.spec_version.as_deref() == Some("1.0"));
        let Shapes { sphere, capsule, plane } =
            extended.and_then(|extended| extended.shape.as_ref()).unwrap_or(&self.shape);
        let point = |point: [f64; 3]| DVec3::from_array(point) * metres;
        let round = |size: &Dimensions, end: [f64; 3]| Shape::Capsule {
            axis: Segment { start: point(size.offset), end: point(end) },
            radius: size.radius * metres,
            hollow: size.inside,
        };
        let flat = |size: &Dimensions| Shape::Plane {
            point: point(size.offset),
            normal: size.normal.map_or(DVec3::Z, DVec3::from_array).normalize_or(DVec3::Z),
        };
        let sphere = sphere.as_ref().map(|size| round(size, size.offset));
        sphere.or(capsule.as_ref().map(|size| round(size, size.tail))).or(plane.as_ref().map(flat))
    }
}

impl Joint {
    fn between(&self, bone: usize, tail: usize, links: &mut Links, rig: &Contents) -> SpringJoint {
        let (usual, metres) = (SpringJoint::new(bone, Tail::Bone(tail)), links.layout.metres);
        let limit = limit::read(&self.extensions).unwrap_or_else(|why| {
            links.leave_out(format_args!("the angle limit of `{}`", rig.bones[bone].name), why);
            None
        });
        SpringJoint {
            stiffness: self.stiffness.unwrap_or(usual.stiffness) * metres,
            drag: self.drag_force.unwrap_or(usual.drag),
            gravity: self.gravity_power.unwrap_or(usual.gravity) * metres,
            gravity_direction: self.gravity_dir.map_or(usual.gravity_direction, DVec3::from_array),
            radius: self.hit_radius.unwrap_or(usual.radius) * metres,
            limit,
            ..usual
        }
    }
}

pub fn add(written: &Springs, links: &mut Links, rig: &mut Contents) {
    let groups = add_colliders(written, links, rig);
    let names = names::unique("spring", written.springs.iter().map(|spring| spring.name.as_deref()));
    for (spring, name) in written.springs.iter().zip(names) {
        let user = format!("a joint of `{name}`");
        let placed: Vec<_> =
            spring.joints.iter().filter_map(|joint| Some((joint, links.bone(joint.node, &user)?))).collect();
        let [(_, first), .., (_, last)] = placed[..] else { continue };
        if !placed.windows(2).all(|pair| rig.is_below(pair[1].1, pair[0].1)) {
            links.leave_out(format_args!("the spring `{name}`"), "it has a joint that is not below the one before it");
            continue;
        }
        let joints: Vec<_> =
            placed.windows(2).map(|pair| pair[0].0.between(pair[0].1, pair[1].1, links, rig)).collect();
        // Nodes that the spring skips are still part of its chain.
        let mut bones: Vec<_> = rig.lineage(last).take_while(|&bone| bone != first).chain([first]).collect();
        bones.reverse();
        let hits = links.hits(&name, &spring.collider_groups, &groups);
        let radius = joints.iter().map(|joint| joint.radius).fold(f64::INFINITY, f64::min);
        let center = links.optional_bone(spring.center, format_args!("the center of `{name}`"));
        rig.physics.parts.push(Part { name, bones, radius, hits, kind: PartKind::Spring(Spring { joints, center }) });
    }
}

/// Returns the colliders of each group.
fn add_colliders(written: &Springs, links: &mut Links, rig: &mut Contents) -> Vec<Vec<usize>> {
    let add = |(index, collider): (usize, &WrittenCollider)| {
        let name = format!("collider{index}");
        let bone = Some(links.bone(collider.node, format_args!("`{name}`"))?);
        let Some(shape) = collider.shape(links.layout.metres) else {
            links.leave_out(format_args!("`{name}`"), "it has no shape");
            return None;
        };
        rig.physics.colliders.push(Collider { name, bone, shape });
        Some(rig.physics.colliders.len() - 1)
    };
    let added: Vec<_> = written.colliders.iter().enumerate().map(add).collect();
    let members = |(index, group): (usize, &Group)| {
        let user = format!("a member of collider group {index}");
        group.colliders.iter().filter_map(|&member| *links.item("collider", &added, member, &user)?).collect()
    };
    written.collider_groups.iter().enumerate().map(members).collect()
}
