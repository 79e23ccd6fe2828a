//! A rig's meshes as glTF's, each on its own bone's node, with their morph targets and skins.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat4};
use serde_json::{Value, json};

use crate::base::mistake::Mistake;
use crate::base::{limits, maths};
use crate::format::gltf::writer::{INDICES, UNSIGNED_INT, UNSIGNED_SHORT, VERTICES, Writer, without_empty};
use crate::rig::Rig;
use crate::rig::mesh::Mesh;
use crate::rig::solid::Solid;

/// The largest radius of a stick, as a share of the rig's size, so that a long one hides nothing.
const STICK_OF_SIZE: f64 = 0.03;

/// A stick's radius as a share of its length, so that a finger is thinner than a thigh.
const STICK_OF_LENGTH: f64 = 0.1;

/// The side of the box that shows a bone with no stick, as a share of the rig's size.
const MARKER_OF_SIZE: f64 = 0.05;

/// glTF's code for a primitive that has only points.
const POINTS: u32 = 0;

#[derive(Default)]
pub struct Parts {
    pub meshes: Vec<Value>,
    pub skins: Vec<Value>,
    /// Each bone whose mesh has targets, and their channels.
    pub morphed: Vec<(usize, Vec<usize>)>,
}

/// A skin's joints, each a bone and its inverse bind transform.
type Joints = Vec<(usize, DAffine3)>;

pub fn write(rig: &Rig, writer: &mut Writer, with_sticks: bool) -> Result<Parts, Mistake> {
    let own = rig.meshes.get()?;
    let sticks = if own.is_empty() && with_sticks { sticks(rig)? } else { Vec::new() };
    let mut by_bone = BTreeMap::<_, Vec<_>>::new();
    for mesh in own.iter().chain(&sticks).filter(|mesh| mesh.vertex_count() > 0) {
        by_bone.entry(mesh.bone).or_default().push(mesh);
    }
    let mut parts = Parts::default();
    for (bone, meshes) in by_bone {
        let is_morph = |&channel: &usize| {
            !rig.channels_are_digests() && rig.channels[channel].bone == bone && !rig.is_visibility(channel)
        };
        let channels: Vec<_> = (0..rig.channels.len()).filter(is_morph).collect();
        let mut joints = meshes.iter().any(|mesh| mesh.skin.is_some()).then(Joints::new);
        let primitives = meshes.iter().map(|mesh| primitive(writer, mesh, &channels, joints.as_mut()));
        let primitives = primitives.collect::<Result<Vec<_>, _>>()?;
        let name = |&channel: &usize| rig.morph_name(channel);
        let extras = channels.first().map(|_| json!({ "targetNames": channels.iter().map(name).collect::<Vec<_>>() }));
        writer.nodes[bone]["mesh"] = parts.meshes.len().into();
        parts.meshes.push(without_empty(json!({ "name": meshes[0].name, "primitives": primitives, "extras": extras })));
        parts.morphed.extend((!channels.is_empty()).then_some((bone, channels)));
        if let Some(joints) = joints {
            writer.nodes[bone]["skin"] = parts.skins.len().into();
            parts.skins.push(skin(rig, writer, &joints));
        }
    }
    Ok(parts)
}

/// One from each bone to each of its children and to its tip, and a cube on a bone that is all alone.
fn sticks(rig: &Rig) -> Result<Vec<Mesh>, Mistake> {
    let size = Some(rig.bounds()?.size()).filter(|&size| size > 0.0).unwrap_or(1.0);
    let links = rig.bones.iter().filter_map(|bone| Some((bone.parent?, bone.rest.at)));
    let tips = rig.bones.iter().zip(0..).filter_map(|(bone, index)| Some((index, bone.tip?)));
    let mut is_shown: Vec<_> = vec![false; rig.bones.len()];
    let mut solids = Vec::new();
    for (bone, end) in links.chain(tips).filter(|(_, end)| end.length() > 0.0) {
        let widest = STICK_OF_SIZE * size / maths::largest_scale(&rig.rest_world()[bone]);
        solids.push((bone, Solid::Stick { end, radius: widest.min(STICK_OF_LENGTH * end.length()) }));
        is_shown[bone] = true;
    }
    if let Some(camera) = &rig.physics.camera {
        is_shown[camera.bone] = true;
    }
    let has_children = |bone: usize| rig.bones.iter().any(|child| child.parent == Some(bone));
    let is_joined = |bone: usize| has_children(bone) || rig.bones[bone].parent.is_some_and(|parent| is_shown[parent]);
    let alone = (0..rig.bones.len()).filter(|&bone| !is_shown[bone] && !is_joined(bone));
    solids.extend(
        alone.map(|bone| (bone, Solid::Box { centre: Default::default(), size: [MARKER_OF_SIZE * size; 3].into() })),
    );
    Ok(solids.into_iter().map(|(bone, solid)| solid.mesh(bone, rig.bones[bone].name.clone())).collect())
}

fn primitive(
    writer: &mut Writer,
    mesh: &Mesh,
    channels: &[usize],
    joints: Option<&mut Joints>,
) -> Result<Value, Mistake> {
    let bytes = writer.bytes() + size_of_val(&*mesh.positions) * (1 + channels.len()) + size_of_val(&*mesh.triangles);
    limits::ASSET_BYTES.check(bytes as u64).map_err(Mistake::new)?;
    let mut vectors = |numbers: &[f32]| {
        let scaled: Vec<_> = numbers.iter().map(|&number| (f64::from(number) * mesh.metres) as f32).collect();
        if !scaled.iter().all(|number| number.is_finite()) {
            return Err(Mistake::new(format!("the mesh `{}` has a vertex that is not finite", mesh.name)));
        }
        Ok(json!({ "POSITION": writer.floats(&scaled, 3, Some(VERTICES)) }))
    };
    let mut attributes = vectors(&mesh.positions)?;
    let target = |channel: &usize| match mesh.morphs.iter().find(|(own, _)| own == channel) {
        Some((_, offsets)) => vectors(offsets),
        None => vectors(&vec![0.0; mesh.positions.len()]),
    };
    let targets = channels.iter().map(target).collect::<Result<Vec<_>, _>>()?;
    if let Some(joints) = joints {
        write_influences(writer, &pulls(mesh, joints)?, &mut attributes);
    }
    let corners = mesh.triangles.iter().flat_map(|corner| corner.to_le_bytes());
    let view = (!mesh.triangles.is_empty()).then(|| writer.view(corners, Some(INDICES)));
    let indices = view.map(|view| writer.accessor(view, (UNSIGNED_INT, 1), mesh.triangles.len()));
    let mode = indices.is_none().then_some(POINTS);
    Ok(without_empty(
        json!({ "attributes": attributes, "targets": targets, "indices": indices, "mode": mode, "material": 0 }),
    ))
}

/// For each vertex, its places in `joints` and their weights, which add up to 1. The heaviest
/// come first, since many viewers take only four.
fn pulls(mesh: &Mesh, joints: &mut Joints) -> Result<Vec<Vec<(u16, f64)>>, Mistake> {
    let mut place = |joint: (usize, DAffine3)| {
        let place = joints.iter().position(|known| *known == joint).unwrap_or(joints.len());
        joints.extend((place == joints.len()).then_some(joint));
        let fits = u16::try_from(place).ok().filter(|_| joint.1.is_finite());
        fits.ok_or_else(|| {
            Mistake::new(format!("the skin of `{}` has too many joints, or one that is not finite", mesh.name))
        })
    };
    let own = mesh.skin.iter().flat_map(|skin| &skin.joints);
    let places = own.map(|&joint| place(joint)).collect::<Result<Vec<_>, _>>()?;
    let of_vertex = |vertex| {
        let mut weights = BTreeMap::new();
        for (joint, weight) in mesh.skin.iter().flat_map(|skin| skin.pulls(vertex)) {
            *weights.entry(places[joint]).or_insert(0.0) += weight;
        }
        // A vertex with no weight goes with its mesh's own bone.
        if weights.is_empty() {
            weights.insert(place((mesh.bone, DAffine3::IDENTITY))?, 1.0);
        }
        let total: f64 = weights.values().sum();
        let mut pulls: Vec<_> = weights.into_iter().map(|(joint, weight)| (joint, weight / total)).collect();
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(pulls)
    };
    (0..mesh.vertex_count()).map(of_vertex).collect()
}

fn write_influences(writer: &mut Writer, pulls: &[Vec<(u16, f64)>], attributes: &mut Value) {
    for set in 0..pulls.iter().map(Vec::len).max().unwrap_or(0).div_ceil(4) {
        let slots =
            || pulls.iter().flat_map(|pulls| (4 * set..4 * set + 4).map(|slot| *pulls.get(slot).unwrap_or(&(0, 0.0))));
        let joints = writer.view(slots().flat_map(|(joint, _)| joint.to_le_bytes()), Some(VERTICES));
        attributes[format!("JOINTS_{set}")] = writer.accessor(joints, (UNSIGNED_SHORT, 4), pulls.len()).into();
        let weights: Vec<_> = slots().map(|(_, weight)| weight as f32).collect();
        attributes[format!("WEIGHTS_{set}")] = writer.floats(&weights, 4, Some(VERTICES)).into();
    }
}

/// glTF wants a skin's joints to be different nodes, and to hang from one.
fn skin(rig: &Rig, writer: &mut Writer, joints: &Joints) -> Value {
    let mut nodes = Vec::new();
    for &(bone, _) in joints {
        let name = || format!("{}.joint", rig.bones[bone].name);
        nodes.push(if nodes.contains(&bone) {
            writer.extra_node(name(), Default::default(), Some(bone))
        } else {
            bone
        });
    }
    let tops: Vec<_> = joints.iter().map(|&(bone, _)| rig.lineage(bone).last()).collect();
    if writer.roots.len() > 1 && tops.iter().any(|top| *top != tops[0]) {
        let roots = std::mem::take(&mut writer.roots);
        let scene = writer.extra_node("scene".to_owned(), Default::default(), None);
        for root in roots {
            writer.attach(root, Some(scene));
        }
    }
    let matrices = joints.iter().flat_map(|(_, inverse_bind)| DMat4::from(*inverse_bind).as_mat4().to_cols_array());
    json!({ "joints": nodes, "inverseBindMatrices": writer.floats(&matrices.collect::<Vec<_>>(), 16, None) })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::base::yaml;
    use crate::format::gltf::{Sample, document, export};
    use crate::format::spine;
    use crate::rig::Rig;
    use crate::rig::spine::{Choices, Spine};

    #[test]
    fn a_digest_of_spine_vertices_is_no_morph_weight() {
        let text = "{ bones: [{ name: root, length: 9 }], slots: [{ name: s, bone: root }] }";
        let node = yaml::from_text("case.yaml".as_ref(), text.to_owned()).unwrap();
        let choices = Choices { digests_vertices: true, ..Choices::default() };
        let rig = Rig::new(Spine::contents(Arc::new(spine::read_inline(&node).unwrap()), choices).unwrap()).unwrap();
        assert_eq!(rig.channels.len(), 1);
        let sample = Sample { time: 0.0, world: rig.rest_world(), channels: &[4e9] };
        let (written, _) =
            document::parse("run.glb".as_ref(), &export(&rig, "run", vec![sample], true).unwrap(), None).unwrap();
        assert!(written.meshes[0].primitives[0].targets.is_none() && written.nodes[0].weights.is_none());
    }
}
