//! A file's nodes, tracks, vertices and skins as binary32 numbers, in the file's own order and units.

use std::sync::Arc;

use glam::{Affine3, Mat4, Quat, Vec3};
use gltf::json::animation::Interpolation;

use super::Obstacle;
use crate::base::limits;
use crate::format::gltf::asset::{self, Asset, Decoder, GltfError, Vertices, valid};
use crate::rig::names;

pub struct Model<'a> {
    pub asset: &'a Asset,
    pub nodes: Vec<Node>,
    pub parents_first: Vec<usize>,
    pub clips: Vec<Clip>,
    /// Each mesh's primitives.
    pub meshes: Vec<Vec<Vertices>>,
    pub skins: Vec<Skin>,
}

pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Rest,
    pub mesh: Option<usize>,
    /// Only a node with a mesh has one.
    pub skin: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rest {
    Parts { translation: Vec3, rotation: Quat, scale: Vec3 },
    Matrix(Mat4),
}

pub struct Clip {
    pub name: String,
    pub tracks: Vec<Track>,
}

pub struct Track {
    pub node: Option<usize>,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Arc<[f32]>,
    pub values: Arc<[f32]>,
    /// The accessors of the times and of the values.
    pub input: usize,
    pub output: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    /// Morph weights, or what a pointer names.
    Other(String),
}

pub struct Skin {
    pub joints: Vec<usize>,
    /// Identities, if the file has none.
    pub inverse_binds: Vec<Mat4>,
}

impl Rest {
    fn of(node: &asset::Node) -> Self {
        fn narrow<const N: usize>(numbers: [f64; N]) -> [f32; N] {
            numbers.map(|number| number as f32)
        }
        match node.matrix {
            Some(matrix) => Self::Matrix(Mat4::from_cols_array(&narrow(matrix))),
            None => Self::Parts {
                translation: node.translation.map_or(Vec3::ZERO, |numbers| narrow(numbers).into()),
                rotation: node.rotation.map_or(Quat::IDENTITY, |numbers| Quat::from_array(narrow(numbers))),
                scale: node.scale.map_or(Vec3::ONE, |numbers| narrow(numbers).into()),
            },
        }
    }

    /// `Affine3` has no SIMD form, so its products have the same bits on every platform.
    pub fn matrix(self) -> Affine3 {
        match self {
            Self::Parts { translation, rotation, scale } => {
                Affine3::from_scale_rotation_translation(scale, rotation, translation)
            }
            Self::Matrix(matrix) => Affine3::from_mat4(matrix),
        }
    }
}

impl Property {
    /// How many numbers one value has, if it moves a node.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Translation | Self::Scale => Some(3),
            Self::Rotation => Some(4),
            Self::Other(_) => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::Other(name) => name,
        }
    }
}

impl Track {
    pub fn is_cubic(&self) -> bool {
        self.interpolation == Interpolation::CubicSpline
    }

    /// The node whose transform it moves.
    pub fn moved(&self) -> Option<usize> {
        self.property.width().and(self.node)
    }

    /// Why it cannot be played, if it cannot.
    fn fault(&self) -> Option<&'static str> {
        let per_key = self.property.width()? * if self.is_cubic() { 3 } else { 1 };
        if self.times.is_empty() || !self.times.is_sorted() || !all_finite(&self.times) {
            Some("its key times are missing, out of order or not finite")
        } else if self.values.len() != self.times.len() * per_key {
            Some("its values do not fit its key times")
        } else {
            (!all_finite(&self.values)).then_some("a value is NaN or infinite")
        }
    }
}

fn all_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// The index, if the file has that many of the kind.
fn existing(kind: &'static str, index: usize, count: usize) -> Result<usize, GltfError> {
    if index < count { Ok(index) } else { Err(GltfError::Dangling { kind, index, count }) }
}

impl<'a> Model<'a> {
    pub fn read(asset: &'a Asset) -> Result<Self, Obstacle> {
        let nodes = nodes(asset)?;
        let (document, decoder) = (&asset.document, &mut asset.decoder());
        let mut meshes = Vec::new();
        for (index, mesh) in document.meshes.iter().enumerate() {
            let primitives = mesh.primitives.iter().map(|primitive| decoder.vertices(primitive));
            let primitives = primitives.collect::<Result<_, _>>();
            meshes.push(primitives.map_err(|error| Obstacle::new(format!("/meshes/{index}"), error))?);
        }
        let skins = document.skins.iter().enumerate().map(|(index, written)| {
            skin(written, nodes.len(), decoder).map_err(|error| Obstacle::new(format!("/skins/{index}"), error))
        });
        let skins = skins.collect::<Result<_, _>>()?;
        Ok(Self { asset, parents_first: parents_first(&nodes)?, nodes, clips: clips(asset, decoder)?, meshes, skins })
    }

    /// Each node with a mesh and a skin, as that mesh and skin.
    pub fn skinned_instances(&self) -> impl Iterator<Item = (usize, usize)> {
        self.nodes.iter().filter_map(|node| node.mesh.zip(node.skin))
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.clips.iter().flat_map(|clip| &clip.tracks)
    }

    /// Everything that would make a pose or a skinned vertex meaningless. Without any, neither can panic.
    pub fn faults(&self) -> Vec<Obstacle> {
        let mut found = Vec::new();
        for (index, (node, written)) in self.nodes.iter().zip(&self.asset.document.nodes).enumerate() {
            let has_parts = written.translation.is_some() || written.rotation.is_some() || written.scale.is_some();
            let fault = match node.rest {
                Rest::Matrix(_) if has_parts => "it has a `matrix` beside a translation, rotation or scale",
                Rest::Matrix(matrix) if matrix.row(3) != glam::Vec4::W => "its matrix's bottom row is not 0, 0, 0, 1",
                rest if !rest.matrix().is_finite() => "its transform is too large for binary32",
                _ => continue,
            };
            found.push(Obstacle::new(format!("/nodes/{index}"), fault));
        }
        for (index, clip) in self.clips.iter().enumerate() {
            for (channel, track) in clip.tracks.iter().enumerate() {
                let on_matrix = track.moved().is_some_and(|node| matches!(self.nodes[node].rest, Rest::Matrix(_)));
                let fault = track.fault().or(on_matrix.then_some("it animates a node that has a `matrix`"));
                found
                    .extend(fault.map(|fault| Obstacle::new(format!("/animations/{index}/channels/{channel}"), fault)));
            }
        }
        for (index, skin) in self.skins.iter().enumerate() {
            let fault = match skin.inverse_binds.get(..skin.joints.len()) {
                None => "there are fewer matrices than joints",
                Some(binds) if !binds.iter().all(Mat4::is_finite) => "a matrix is NaN or infinite",
                Some(_) => continue,
            };
            found.push(Obstacle::new(format!("/skins/{index}/inverseBindMatrices"), fault));
        }
        let mut slots = vec![usize::MAX; self.meshes.len()];
        for (mesh, skin) in self.skinned_instances() {
            slots[mesh] = slots[mesh].min(self.skins[skin].joints.len());
        }
        for (mesh, primitives) in self.meshes.iter().enumerate() {
            for (index, vertices) in primitives.iter().enumerate() {
                let fault = vertex_fault(vertices, slots[mesh]);
                found.extend(fault.map(|fault| Obstacle::new(format!("/meshes/{mesh}/primitives/{index}"), fault)));
            }
        }
        found
    }
}

/// `slots` is how many joints the smallest skin on these vertices has.
fn vertex_fault(Vertices { positions, influences }: &Vertices, slots: usize) -> Option<&'static str> {
    let pulls = || influences.iter().flat_map(|[joints, weights]| joints.iter().zip(weights.iter()));
    if !all_finite(positions) {
        Some("a position is NaN or infinite")
    } else if influences.iter().flatten().any(|numbers| numbers.len() / 4 != positions.len() / 3) {
        Some("its attributes have different lengths")
    } else if pulls().any(|(_, &weight)| weight < 0.0 || !weight.is_finite()) {
        Some("a skin weight is negative, NaN or infinite")
    } else {
        let strays = pulls().any(|(&slot, &weight)| weight > 0.0 && slot as usize >= slots);
        strays.then_some("a vertex uses a joint that its skin does not have")
    }
}

fn nodes(asset: &Asset) -> Result<Vec<Node>, Obstacle> {
    let document = &asset.document;
    let names = names::unique("node", document.nodes.iter().map(|node| node.name.as_deref()));
    let node = |(node, name): (&asset::Node, String)| Node {
        name,
        parent: None,
        rest: Rest::of(node),
        mesh: node.mesh,
        skin: node.mesh.and(node.skin),
    };
    let mut nodes: Vec<_> = document.nodes.iter().zip(names).map(node).collect();
    for (index, written) in document.nodes.iter().enumerate() {
        let blame = |error: GltfError| Obstacle::new(format!("/nodes/{index}"), error);
        written.mesh.map(|mesh| existing("mesh", mesh, document.meshes.len())).transpose().map_err(blame)?;
        nodes[index].skin.map(|skin| existing("skin", skin, document.skins.len())).transpose().map_err(blame)?;
        for &child in &written.children {
            existing("node", child, nodes.len()).map_err(blame)?;
            if nodes[child].parent.replace(index).is_some_and(|other| other != index) {
                return Err(Obstacle::new(format!("/nodes/{child}"), "it has two parents"));
            }
        }
    }
    Ok(nodes)
}

fn parents_first(nodes: &[Node]) -> Result<Vec<usize>, Obstacle> {
    let mut depths = Vec::with_capacity(nodes.len());
    for node in 0..nodes.len() {
        let blame = |reason: String| Obstacle::new(format!("/nodes/{node}"), reason);
        let most = nodes.len().min(limits::BONE_DEPTH.value() as usize) + 1;
        let depth = std::iter::successors(Some(node), |&node| nodes[node].parent).take(most).count();
        if depth > nodes.len() {
            return Err(blame("its parents form a cycle".to_owned()));
        }
        limits::BONE_DEPTH.check(depth as u64).map_err(|over| blame(over.to_string()))?;
        depths.push(depth);
    }
    let mut order: Vec<_> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| depths[node]);
    Ok(order)
}

fn skin(written: &gltf::json::Skin, nodes: usize, decoder: &mut Decoder) -> Result<Skin, GltfError> {
    let joints = written.joints.iter().map(|joint| existing("node", joint.value(), nodes));
    let joints: Vec<_> = joints.collect::<Result<_, _>>()?;
    let inverse_binds = match written.inverse_bind_matrices {
        Some(accessor) => {
            let numbers = decoder.read(accessor.value(), 16)?;
            numbers.as_chunks().0.iter().take(joints.len()).map(Mat4::from_cols_array).collect()
        }
        None => vec![Mat4::IDENTITY; joints.len()],
    };
    Ok(Skin { joints, inverse_binds })
}

fn clips(asset: &Asset, decoder: &mut Decoder) -> Result<Vec<Clip>, Obstacle> {
    let animations = &asset.document.animations;
    let names = names::unique("clip", animations.iter().map(|animation| animation.name.as_deref()));
    let mut clips = Vec::new();
    for (index, (animation, name)) in animations.iter().zip(names).enumerate() {
        let tracks = animation.channels.iter().enumerate().map(|(number, channel)| {
            track(asset, &animation.samplers, channel, decoder)
                .map_err(|error| Obstacle::new(format!("/animations/{index}/channels/{number}"), error))
        });
        clips.push(Clip { name, tracks: tracks.collect::<Result<_, _>>()? });
    }
    Ok(clips)
}

fn track(
    asset: &Asset,
    samplers: &[gltf::json::animation::Sampler],
    channel: &asset::Channel,
    decoder: &mut Decoder,
) -> Result<Track, GltfError> {
    let sampler = &samplers[existing("sampler", channel.sampler, samplers.len())?];
    let (node, path) = match channel.target() {
        Some((node, path)) => (Some(existing("node", node, asset.document.nodes.len())?), path),
        None => (None, channel.pointer().unwrap_or(channel.path())),
    };
    let property = match path {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        other => Property::Other(other.to_owned()),
    };
    let unknown =
        || GltfError::Invalid { kind: "sampler", index: channel.sampler, fault: asset::Fault::UnknownInterpolation };
    let (input, output) = (sampler.input.value(), sampler.output.value());
    Ok(Track {
        node,
        interpolation: valid(&sampler.interpolation).ok_or_else(unknown)?,
        times: decoder.read(input, 1)?,
        values: decoder.read(output, property.width().map_or_else(|| asset.width(output), Ok)?)?,
        property,
        input,
        output,
    })
}
