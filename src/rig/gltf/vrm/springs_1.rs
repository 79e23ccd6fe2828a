//! `VRMC_springBone` 1.0, with `VRMC_springBone_extended_collider`.

use glam::DVec3;
use serde::Deserialize;

use super::{GltfError, Layout, bone_of, invalid, lookup};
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

#[derive(Deserialize)]
struct WrittenCollider {
    node: usize,
    shape: Shapes,
    #[serde(default)]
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

#[derive(Deserialize)]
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

#[derive(Deserialize)]
struct Group {
    colliders: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WrittenSpring {
    name: Option<String>,
    joints: Vec<Joint>,
    collider_groups: Vec<usize>,
    center: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Joint {
    node: usize,
    hit_radius: Option<f64>,
    stiffness: Option<f64>,
    gravity_power: Option<f64>,
    gravity_dir: Option<[f64; 3]>,
    drag_force: Option<f64>,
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
    fn aimed_at(&self, tail: &Self, layout: &Layout) -> Result<SpringJoint, GltfError> {
        let usual = SpringJoint::new(bone_of(self.node, layout)?, Tail::Bone(bone_of(tail.node, layout)?));
        Ok(SpringJoint {
            stiffness: self.stiffness.unwrap_or(usual.stiffness) * layout.metres,
            drag: self.drag_force.unwrap_or(usual.drag),
            gravity: self.gravity_power.unwrap_or(usual.gravity) * layout.metres,
            gravity_direction: self.gravity_dir.map_or(usual.gravity_direction, DVec3::from_array),
            radius: self.hit_radius.unwrap_or(usual.radius) * layout.metres,
            ..usual
        })
    }
}

pub fn add(written: &Springs, layout: &Layout, rig: &mut Contents) -> Result<(), GltfError> {
    for (index, collider) in written.colliders.iter().enumerate() {
        let shape = collider.shape(layout.metres).ok_or_else(|| invalid("collider", index, "has no shape"))?;
        rig.physics.colliders.push(Collider {
            name: format!("collider{index}"),
            bone: Some(bone_of(collider.node, layout)?),
            shape,
        });
    }
    let names = names::unique("spring", written.springs.iter().map(|spring| spring.name.as_deref()));
    for (index, (spring, name)) in written.springs.iter().zip(names).enumerate() {
        let joints =
            spring.joints.windows(2).map(|pair| pair[0].aimed_at(&pair[1], layout)).collect::<Result<Vec<_>, _>>()?;
        let (Some(first), Some(last)) = (joints.first(), spring.joints.last()) else { continue };
        // Nodes that the spring skips are still part of its chain.
        let mut bones: Vec<_> = rig.lineage(bone_of(last.node, layout)?).collect();
        bones.truncate(bones.iter().position(|&bone| bone == first.bone).map_or(0, |top| top + 1));
        bones.reverse();
        let mut descending = bones.iter();
        if bones.len() < spring.joints.len() || !joints.iter().all(|joint| descending.any(|&bone| bone == joint.bone)) {
            return Err(invalid("spring", index, "has a joint that is not below the one before it"));
        }
        let mut hits = Vec::new();
        for &group in &spring.collider_groups {
            for &collider in &lookup("collider group", &written.collider_groups, group)?.colliders {
                hits.push(lookup("collider", &written.colliders, collider).map(|_| collider)?);
            }
        }
        let radius = joints.iter().map(|joint| joint.radius).fold(f64::INFINITY, f64::min);
        let center = spring.center.map(|node| bone_of(node, layout)).transpose()?;
        rig.physics.parts.push(Part { name, bones, radius, hits, kind: PartKind::Spring(Spring { joints, center }) });
    }
    Ok(())
}
