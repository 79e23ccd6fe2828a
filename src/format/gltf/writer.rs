//! Puts a GLB together from nodes, accessors and animations.

use glam::DVec3;
use serde_json::{Value, json};

use super::asset::pack_glb;

/// The types of an accessor's components.
pub const UNSIGNED_BYTE: u32 = 5121;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;

/// What a buffer view is for, if it belongs to a mesh.
pub const VERTICES: u32 = 34962;
pub const INDICES: u32 = 34963;

#[derive(Default)]
pub struct Writer {
    pub nodes: Vec<Value>,
    pub roots: Vec<usize>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
    pub extensions_used: Vec<&'static str>,
    binary: Vec<u8>,
}

/// The channels of one animation, each with a sampler of its own.
#[derive(Default)]
pub struct Channels {
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Channels {
    pub fn add(&mut self, (node, path): (usize, &str), sampler: Value) {
        self.add_for(json!({ "node": node, "path": path }), sampler);
    }

    pub fn add_for(&mut self, target: Value, sampler: Value) {
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": target }));
        self.samplers.push(sampler);
    }

    pub fn is_empty(&self) -> bool {
        self.channels.is_empty()
    }

    pub fn into_animation(self, name: &str) -> Value {
        json!({ "name": name, "samplers": self.samplers, "channels": self.channels })
    }
}

/// glTF forbids empty lists.
pub fn without_empty(mut object: Value) -> Value {
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
    }
    object
}

impl Writer {
    /// The GLB, with these other parts of its document.
    pub fn finish(mut self, mut document: Value) -> Vec<u8> {
        self.extensions_used.sort_unstable();
        self.extensions_used.dedup();
        let buffers = if self.binary.is_empty() { json!([]) } else { json!([{ "byteLength": self.binary.len() }]) };
        document["asset"]["version"] = "2.0".into();
        document["asset"]["generator"] = "rigprobe".into();
        for (key, part) in [
            ("scene", 0.into()),
            ("scenes", json!([{ "nodes": self.roots }])),
            ("nodes", self.nodes.into()),
            ("accessors", self.accessors.into()),
            ("bufferViews", self.views.into()),
            ("buffers", buffers),
            ("extensionsUsed", self.extensions_used.into()),
        ] {
            document[key] = part;
        }
        let buffer = (!self.binary.is_empty()).then_some(&self.binary[..]);
        pack_glb(&without_empty(document).to_string(), buffer, &[]).unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.binary.len()
    }

    pub fn attach(&mut self, node: usize, parent: Option<usize>) {
        let Some(parent) = parent else { return self.roots.push(node) };
        match self.nodes[parent]["children"].as_array_mut() {
            Some(children) => children.push(node.into()),
            None => self.nodes[parent]["children"] = json!([node]),
        }
    }

    pub fn extra_node(&mut self, name: String, at: DVec3, parent: Option<usize>) -> usize {
        self.nodes.push(json!({ "name": name, "translation": at.to_array() }));
        self.attach(self.nodes.len() - 1, parent);
        self.nodes.len() - 1
    }

    /// The bytes must fill whole words.
    pub fn view(&mut self, bytes: impl Iterator<Item = u8>, purpose: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let length = self.binary.len() - start;
        self.views
            .push(without_empty(json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "target": purpose })));
        self.views.len() - 1
    }

    /// `count` elements of a view, each of `width` components.
    pub fn accessor(&mut self, view: usize, (component, width): (u32, usize), count: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        self.accessors.push(json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }));
        self.accessors.len() - 1
    }

    /// Gives an accessor the least and the most of each component.
    pub fn bound(&mut self, accessor: usize, numbers: &[f32], width: usize) {
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |part| numbers.iter().copied().skip(part).step_by(width).reduce(pick);
            self.accessors[accessor][key] = (0..width).map(bound).collect();
        }
    }

    /// An accessor with a view of its own. Times and positions get the bounds that they must have.
    pub fn floats(&mut self, numbers: &[f32], width: usize, purpose: Option<u32>) -> usize {
        let view = self.view(numbers.iter().flat_map(|number| number.to_le_bytes()), purpose);
        let accessor = self.accessor(view, (FLOAT, width), numbers.len() / width);
        if width == 1 || width == 3 && purpose.is_some() {
            self.bound(accessor, numbers, width);
        }
        accessor
    }
}
