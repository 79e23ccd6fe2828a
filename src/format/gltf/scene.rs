//! Nodes, as bones and channels.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json;
use serde::Deserialize;

use super::document::{Document, Node, VISIBLE};
use super::{Fault, GltfError, invalid, lookup, played};
use crate::base::limits;
use crate::rig::physics::{Camera, Lens};
use crate::rig::{Bone, Channel, Contents, Local, Turn, names};

/// Where the file's nodes went in the rig.
pub struct Layout {
    /// By node; `None` for one that is not in the rig.
    pub nodes: Vec<Option<Place>>,
    /// The length of one unit of the file.
    pub metres: f64,
}

pub struct Place {
    pub name: String,
    pub bone: usize,
    /// A node.
    pub parent: Option<usize>,
    /// The channels of its morph weights.
    pub channels: Range<usize>,
    /// The channel of its visibility, if a clip changes that.
    pub visibility: Option<usize>,
}

pub fn read(document: &Document, metres: f64) -> Result<(Contents, Layout), GltfError> {
    let parents = parents(document)?;
    let names = names::unique("node", document.nodes.iter().map(|node| node.name.as_deref()));
    let mut contents = Contents { oddities: document.oddities.clone(), ..Contents::default() };
    let played = played::nodes(document, &parents, &names, &mut contents.oddities)?;
    let mut next = 0..;
    let bones: Vec<_> = played.iter().map(|&inside| if inside { next.next() } else { None }).collect();
    let mut nodes = Vec::with_capacity(bones.len());
    for (index, (node, name)) in document.nodes.iter().zip(names).enumerate() {
        let Some(bone) = bones[index] else {
            nodes.push(None);
            continue;
        };
        let first = contents.channels.len();
        contents.channels.extend(morph_channels(document, node, bone, &name)?);
        let channels = first..contents.channels.len();
        limits::ASSET_BYTES.check(size_of_val(&contents.channels[..]) as u64)?;
        let parent = parents[index].and_then(|parent| bones[parent]);
        contents.bones.push(Bone {
            node: Some(index),
            name: name.clone(),
            parent,
            rest: rest(node, metres),
            tip: None,
        });
        contents
            .physics
            .cameras
            .extend(node.camera.and_then(|camera| lens(document.cameras.get(camera)?, bone, metres)));
        nodes.push(Some(Place { name, bone, parent: parents[index], channels, visibility: None }));
    }
    for node in switched_nodes(document) {
        if let Some(Some(place)) = nodes.get_mut(node) {
            place.visibility = Some(contents.add_visibility(place.bone, !document.nodes[node].is_hidden()));
        }
    }
    contents.physics.camera = contents.physics.cameras.first().cloned();
    Ok((contents, Layout { nodes, metres }))
}

/// A camera that makes no sense is left out: it must not stop the file's motion from being tested.
fn lens(camera: &serde_json::Value, bone: usize, metres: f64) -> Option<Camera> {
    let kind = camera["type"].as_str()?;
    let number = |key: &str| camera[kind][key].as_f64().map(f64::abs).filter(|&number| number > 0.0);
    let (lens, aspect) = match kind {
        "orthographic" => {
            (Lens::Orthographic { height: 2.0 * number("ymag")? * metres }, Some(number("xmag")? / number("ymag")?))
        }
        _ => {
            let fov = number("yfov").filter(|&fov| fov < std::f64::consts::PI)?;
            (Lens::Perspective { fov }, number("aspectRatio"))
        }
    };
    Some(Camera::of_file(bone, lens, aspect, number("znear").unwrap_or(0.0) * metres))
}

fn parents(document: &Document) -> Result<Vec<Option<usize>>, GltfError> {
    let mut parents = vec![None; document.nodes.len()];
    for (index, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            lookup("node", &document.nodes, child)?;
            if parents[child].replace(index).is_some_and(|other| other != index) {
                return Err(invalid("node", child, Fault::TwoParents));
            }
        }
    }
    Ok(parents)
}

/// The nodes that some clip shows or hides.
fn switched_nodes(document: &Document) -> BTreeSet<usize> {
    let targets =
        document.animations.iter().flat_map(|animation| &animation.channels).filter_map(|channel| channel.target());
    targets.filter(|&(_, path)| path == VISIBLE).map(|(node, _)| node).collect()
}

fn rest(node: &Node, metres: f64) -> Local {
    let local = match node.matrix {
        Some(matrix) => Local::from_matrix(DAffine3::from_mat4(DMat4::from_cols_array(&matrix))),
        None => Local {
            at: node.translation.map_or(DVec3::ZERO, DVec3::from_array),
            turn: Turn::Quaternion(node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array).normalize()),
            scale: node.scale.map_or(DVec3::ONE, DVec3::from_array),
        },
    };
    Local { at: local.at * metres, ..local }
}

fn morph_channels(document: &Document, node: &Node, bone: usize, node_name: &str) -> Result<Vec<Channel>, GltfError> {
    let Some(mesh) = node.mesh else { return Ok(Vec::new()) };
    let mesh = lookup("mesh", &document.meshes, mesh)?;
    let count = mesh.primitives.iter().filter_map(|part| part.targets.as_ref().map(Vec::len)).max().unwrap_or(0);
    let written = target_names(mesh);
    let names = names::unique("", (0..count).map(|index| written.get(index).map(String::as_str)));
    let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    let channel = |(index, name): (usize, String)| Channel {
        name: format!("{node_name}.morph.{name}"),
        bone,
        rest: weights.get(index).map_or(0.0, |&weight| weight.into()),
    };
    Ok(names.into_iter().enumerate().map(channel).collect())
}

/// The format has no place for morph names; exporters agree on this one.
fn target_names(mesh: &json::Mesh) -> Vec<String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Extras {
        target_names: Vec<String>,
    }
    let extras = mesh.extras.as_ref().and_then(|extras| serde_json::from_str::<Extras>(extras.get()).ok());
    extras.map(|extras| extras.target_names).unwrap_or_default()
}
