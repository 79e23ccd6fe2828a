//! The JSON of a glTF file, as far as motion needs it.
//!
//! The gltf crate's types serve wherever they can. Its root, node and channel do not: they refuse
//! valid files (required quantization, a channel with no node) and round transforms to f32.

use std::path::Path;

use gltf::json::{self, validation::Checked};
use serde::Deserialize;

use super::chunks::Chunks;
pub use super::extensions::{DRACO, MESHOPT};
use super::extensions::{POINTER, VISIBILITY, is_understood};
use super::{GltfError, loose};
use crate::base::encoding::{self, Encoding};
use crate::base::text::listed;

/// The major and minor version of glTF that is read.
const VERSION: (u32, u32) = (2, 0);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Option<json::Asset>,
    extensions_required: Vec<String>,
    extensions_used: serde_json::Value,
    pub extensions: serde_json::Value,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub animations: Vec<Animation>,
    pub cameras: Vec<serde_json::Value>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<json::Skin>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    #[serde(skip)]
    pub oddities: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub camera: Option<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub extensions: serde_json::Value,
}

impl Node {
    /// Whether it hides itself, and so all below it, at rest.
    pub fn is_hidden(&self) -> bool {
        self.extensions[VISIBILITY]["visible"] == false
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<json::animation::Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: String,
    #[serde(default)]
    extensions: serde_json::Value,
}

/// A node's visibility, as a pointer names it from the node.
pub const VISIBLE: &str = "extensions/KHR_node_visibility/visible";

impl Channel {
    /// The property that the channel names, whether or not it has a node.
    pub fn path(&self) -> &str {
        &self.target.path
    }

    /// An extension may give the path a meaning of its own.
    pub fn is_extended(&self) -> bool {
        self.target.extensions.as_object().is_some_and(|extensions| !extensions.is_empty())
    }

    /// What a `KHR_animation_pointer` channel moves.
    pub fn pointer(&self) -> Option<&str> {
        self.target.extensions[POINTER]["pointer"].as_str()
    }

    /// The node and its property, unless the channel moves something else or nothing.
    pub fn target(&self) -> Option<(usize, &str)> {
        let Some(pointer) = self.pointer() else {
            return Some((self.target.node?, &self.target.path));
        };
        let (node, property) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
        Some((node.parse().ok()?, property))
    }
}

pub fn valid<T: Clone>(checked: &Checked<T>) -> Option<T> {
    if let Checked::Valid(value) = checked { Some(value.clone()) } else { None }
}

/// The document, and a GLB's binary chunk.
pub fn parse(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> Result<(Document, Option<Vec<u8>>), GltfError> {
    let (text, binary) = unpack(path, bytes, encoding)?;
    Ok((from_text(&text)?, binary))
}

/// The JSON text, and a GLB's binary chunk.
pub fn unpack(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> Result<(String, Option<Vec<u8>>), GltfError> {
    let decode = |bytes| encoding::text_of_rig(path, bytes, encoding).map(String::from).map_err(GltfError::Text);
    let (mut text, binary) = if bytes.starts_with(b"glTF") {
        let glb = Chunks::of(bytes)?;
        (decode(glb.json)?, glb.bin.map(Into::into))
    } else if encoding_rs::Encoding::for_bom(bytes).is_some()
        || matches!(bytes.trim_ascii_start(), [b'{', ..] | [0, b'{', ..])
    {
        (decode(bytes)?, None)
    } else {
        return Err(GltfError::OtherFormat);
    };
    // Some writers pad a GLB's JSON with zeros instead of spaces.
    text.truncate(text.trim_end_matches('\0').len());
    Ok((text, binary))
}

pub fn from_text(text: &str) -> Result<Document, GltfError> {
    let mut document = serde_json::from_str(text).or_else(|strict| from_loose_text(text, strict))?;
    let asset = document.asset.as_ref().ok_or(GltfError::OtherFormat)?;
    if version(&asset.version).is_none_or(|(major, _)| major != VERSION.0) {
        return Err(GltfError::Version(asset.version.clone()));
    }
    if let Some(least) = asset.min_version.as_ref().filter(|least| version(least) > Some(VERSION)) {
        return Err(GltfError::MinVersion(least.clone()));
    }
    if let Some(name) = document.extensions_required.iter().find(|name| !is_understood(name)) {
        return Err(GltfError::Extension(name.clone()));
    }
    let used = document.extensions_used.as_array().into_iter().flatten().filter_map(serde_json::Value::as_str);
    let unread: Vec<_> = used.filter(|name| !is_understood(name)).collect();
    if !unread.is_empty() {
        document.oddities.push(format!("it uses extensions that are not read: {}", listed(unread)));
    }
    Ok(document)
}

/// `strict` is why the text could not be read as it stands. Only that error knows its line.
fn from_loose_text(text: &str, strict: serde_json::Error) -> Result<Document, serde_json::Error> {
    let mut value = serde_json::from_str(text)?;
    loose::tidy(&mut value);
    let absent = loose::drop_absent_indices(&mut value);
    let mut document: Document = serde_json::from_value(value)
        .map_err(|error| if strict.to_string().starts_with(&error.to_string()) { strict } else { error })?;
    if !absent.is_empty() {
        let places = listed(absent.iter().map(String::as_str));
        document.oddities.push(format!("an index of -1 is taken as none, at {places}"));
    }
    Ok(document)
}

fn version(text: &str) -> Option<(u32, u32)> {
    let mut parts = text.split('.').map(|part| part.parse().ok());
    Some((parts.next()??, parts.next().flatten().unwrap_or(0)))
}
