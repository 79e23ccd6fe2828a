//! The writer's multipliers: what each number in the JSON, and each use of an accessor, is multiplied by.

use std::collections::HashSet;

use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked;
use serde_json::{Value, json};

use super::Obstacle;
use super::json::{Members, fits};
use super::model::{Property, Track};
use super::plan::Plan;
use crate::format::gltf::asset::DRACO;

/// The lengths that the JSON holds outside the nodes' transforms. A spring's stiffness and gravity are lengths a second.
const LENGTHS: &[(&str, &[&str])] = &[
    ("/cameras/*/perspective", &["znear", "zfar"]),
    ("/cameras/*/orthographic", &["znear", "zfar", "xmag", "ymag"]),
    ("/extensions/KHR_lights_punctual/lights/*", &["range"]),
    ("/materials/*/extensions/KHR_materials_volume", &["thicknessFactor", "attenuationDistance"]),
    ("/extensions/VRMC_vrm/lookAt", &["offsetFromHeadBone/*"]),
    ("/extensions/VRMC_vrm_animation/lookAt", &["offsetFromHeadBone/*"]),
    ("/extensions/VRMC_springBone/colliders/*/shape/*", &["offset/*", "tail/*", "radius"]),
    (
        "/extensions/VRMC_springBone/colliders/*/extensions/VRMC_springBone_extended_collider/shape/*",
        &["offset/*", "tail/*", "radius"],
    ),
    (SPRINGS[0].0, &["hitRadius", "stiffness", "gravityPower"]),
    (SPRINGS[1].0, &["hitRadius", "stiffiness", "gravityPower"]),
    ("/extensions/VRM/secondaryAnimation/colliderGroups/*/colliders/*", &["offset/*", "radius"]),
    ("/extensions/VRM/firstPerson", &["firstPersonBoneOffset/*"]),
];

/// A stiffness that is left out is 1, so it has to be written.
const SPRINGS: [(&str, &str); 2] = [
    ("/extensions/VRMC_springBone/springs/*/joints/*", "stiffness"),
    ("/extensions/VRM/secondaryAnimation/boneGroups/*", "stiffiness"),
];

#[derive(Default)]
pub struct Writes {
    pub fields: Vec<Field>,
    /// Of every accessor, also of those that are kept or that nothing uses.
    pub uses: Vec<Use>,
    pub obstacles: Vec<Obstacle>,
    /// Each accessor and single multiplier among the uses, so that a thousand like uses count as one.
    seen: HashSet<(usize, u64)>,
}

/// A number, or a list of them, in the JSON.
pub struct Field {
    pub pointer: String,
    pub old: Value,
    pub by: f64,
}

pub struct Use {
    pub accessor: usize,
    /// The user.
    pub pointer: String,
    pub by: Multipliers,
}

pub enum Multipliers {
    All(f64),
    /// For each inverse bind matrix, that of its linear part and that of its translation.
    Slots(Vec<[f64; 2]>),
}

impl Multipliers {
    pub fn keeps(&self) -> bool {
        match self {
            Self::All(by) => *by == 1.0,
            Self::Slots(slots) => slots.as_flattened().iter().all(|&by| by == 1.0),
        }
    }

    /// `None` for a matrix past the skin's last joint, which another skin may use.
    pub fn at(&self, element: usize, component: usize) -> Option<f64> {
        match self {
            Self::All(by) => Some(*by),
            Self::Slots(slots) => slots.get(element).map(|&parts| matrix_entry(parts, component)),
        }
    }
}

fn matrix_entry([linear, translation]: [f64; 2], entry: usize) -> f64 {
    match entry {
        3 | 7 | 11 | 15 => 1.0,
        12.. => translation,
        _ => linear,
    }
}

/// The multipliers of a node's scale and of its translation.
fn of_node(plan: &Plan, node: usize) -> [f64; 2] {
    match plan.affected[node] {
        true if plan.root == Some(node) => [1.0 / plan.factor, 1.0],
        true => [1.0, plan.factor],
        false => [1.0, 1.0],
    }
}

impl Writes {
    pub fn of(plan: &Plan, json: &Members) -> Self {
        let mut writes = Self::default();
        let length = if plan.root.is_none() { plan.factor } else { 1.0 };
        writes.nodes(plan, length);
        writes.lengths(json, length);
        writes.meshes(plan, length);
        writes.skins(plan);
        for (clip, written) in plan.source.clips.iter().enumerate() {
            for (channel, track) in written.tracks.iter().enumerate() {
                let pointer = || format!("/animations/{clip}/channels/{channel}");
                writes.accessor(track.input, 1.0, pointer);
                writes.accessor(track.output, of_track(plan, track, length), pointer);
            }
        }
        // The writer finds the others' faults as it rewrites them.
        for kept in writes.uses.iter().filter(|used| used.by.keeps()) {
            let fault = plan.source.asset.runs(kept.accessor).err();
            writes.obstacles.extend(fault.map(|fault| Obstacle::new(&kept.pointer, fault)));
        }
        let used: HashSet<_> = writes.uses.iter().map(|used| used.accessor).collect();
        for accessor in (0..plan.source.asset.document.accessors.len()).filter(|accessor| !used.contains(accessor)) {
            writes.accessor(accessor, 1.0, || format!("/accessors/{accessor}"));
        }
        writes
    }

    fn field(&mut self, pointer: String, old: Value, by: f64) {
        if by != 1.0 && old.as_f64() != Some(0.0) {
            self.fields.push(Field { pointer, old, by });
        }
    }

    fn accessor(&mut self, accessor: usize, by: f64, pointer: impl FnOnce() -> String) {
        if self.seen.insert((accessor, by.to_bits())) {
            self.uses.push(Use { accessor, pointer: pointer(), by: Multipliers::All(by) });
        }
    }

    fn nodes(&mut self, plan: &Plan, length: f64) {
        for (index, node) in plan.source.asset.document.nodes.iter().enumerate() {
            let [scale, translation] = of_node(plan, index);
            let mut list = |name: &str, numbers: &[f64], by: &dyn Fn(usize) -> f64| {
                for (entry, &old) in numbers.iter().enumerate() {
                    self.field(format!("/nodes/{index}/{name}/{entry}"), old.into(), by(entry));
                }
            };
            list("translation", node.translation.as_slice().as_flattened(), &|_| translation);
            list("scale", node.scale.as_slice().as_flattened(), &|_| scale);
            list("matrix", node.matrix.as_slice().as_flattened(), &|entry| matrix_entry([scale, translation], entry));
            if node.scale.is_none() && node.matrix.is_none() {
                self.field(format!("/nodes/{index}/scale"), json!([1, 1, 1]), scale);
            }
            let instancing = node.extensions["EXT_mesh_gpu_instancing"]["attributes"].as_object();
            for (name, accessor) in instancing.into_iter().flatten() {
                let Some(accessor) = accessor.as_u64() else { continue };
                let pointer = || format!("/nodes/{index}/extensions/EXT_mesh_gpu_instancing/attributes/{name}");
                self.accessor(accessor as usize, if name == "TRANSLATION" { length } else { 1.0 }, pointer);
            }
        }
    }

    fn lengths(&mut self, json: &Members, by: f64) {
        let mut numbers = Vec::new();
        for (owner, names) in LENGTHS {
            numbers.extend(names.iter().flat_map(|name| json.select(&format!("{owner}/{name}"))));
        }
        for (owner, name) in SPRINGS {
            let without = json.select(owner).into_iter().filter(|(_, spring)| Members::of(spring).get(name).is_none());
            numbers.extend(without.map(|(pointer, _)| (format!("{pointer}/{name}"), "1")));
        }
        // A toon outline's width is a length only in one of its modes.
        for (owner, mode, in_metres, width) in [
            (
                "/materials/*/extensions/VRMC_materials_mtoon",
                "outlineWidthMode",
                json!("worldCoordinates"),
                "outlineWidthFactor",
            ),
            ("/extensions/VRM/materialProperties/*/floatProperties", "_OutlineWidthMode", json!(1.0), "_OutlineWidth"),
        ] {
            for (pointer, material) in json.select(owner) {
                let material = Members::of(material);
                let mode = material.parsed::<f64>(mode).map(Value::from).or_else(|| material.parsed(mode));
                let old = material.get(width).filter(|_| mode.as_ref() == Some(&in_metres));
                numbers.extend(old.map(|old| (format!("{pointer}/{width}"), old)));
            }
        }
        for (pointer, old) in numbers {
            if let Ok(old) = old.parse::<f64>() {
                self.field(pointer.clone(), old.into(), by);
            }
        }
    }

    fn meshes(&mut self, plan: &Plan, length: f64) {
        for (mesh, written) in plan.source.asset.document.meshes.iter().enumerate() {
            for (index, primitive) in written.primitives.iter().enumerate() {
                let here = format!("/meshes/{mesh}/primitives/{index}");
                if length != 1.0 && primitive.extensions.as_ref().is_some_and(|all| all.others.contains_key(DRACO)) {
                    let reason = format!("its positions are compressed ({DRACO}); decompress the file first");
                    self.obstacles.push(Obstacle::new(&here, reason));
                }
                let is_position = |semantic| semantic == &Checked::Valid(Semantic::Positions);
                let own = primitive.attributes.iter().map(|(name, &accessor)| (Some(accessor), is_position(name)));
                let morphed = primitive.targets.iter().flatten();
                let morphed = morphed.flat_map(|to| [(to.positions, true), (to.normals, false), (to.tangents, false)]);
                for (accessor, is_length) in own.chain(morphed).chain([(primitive.indices, false)]) {
                    let Some(accessor) = accessor else { continue };
                    self.accessor(accessor.value(), if is_length { length } else { 1.0 }, || here.clone());
                }
            }
        }
    }

    fn skins(&mut self, plan: &Plan) {
        for (index, skin) in plan.source.asset.document.skins.iter().enumerate() {
            let Some(accessor) = skin.inverse_bind_matrices else { continue };
            let of_joint = |&joint: &usize| match plan.root {
                None => [1.0, plan.factor],
                Some(_) => [if plan.affected[joint] { plan.factor } else { 1.0 }; 2],
            };
            self.uses.push(Use {
                accessor: accessor.value(),
                pointer: format!("/skins/{index}/inverseBindMatrices"),
                by: Multipliers::Slots(plan.source.skins[index].joints.iter().map(of_joint).collect()),
            });
        }
    }
}

fn of_track(plan: &Plan, track: &Track, length: f64) -> f64 {
    let [scale, translation] = track.node.map_or([1.0, length], |node| of_node(plan, node));
    let is_length = |pointer: &str| {
        LENGTHS.iter().any(|(owner, names)| names.iter().any(|name| fits(&format!("{owner}/{name}"), pointer)))
    };
    match &track.property {
        Property::Translation => translation,
        Property::Scale => scale,
        Property::Other(pointer) if pointer.starts_with('/') && is_length(pointer) => length,
        _ => 1.0,
    }
}
