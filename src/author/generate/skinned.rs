//! Seeded skinned rigs as GLB, with what makes rescaling hard.
//!
//! ```text
//! scene ─┬─ armature ── joint0 ─┬─ joint1 … ── socket     a chain of up to 48 joints
//!        ├─ body, cape          └─ far ── back            offsets that cancel
//!        └─ post, flag                                    a skin of its own
//! ```
//!
//! The armature's scale, from 0.01 to 3190, is also written as `asset.extras.factor`.

use glam::{DAffine3, DMat4, DQuat, DVec3};
use serde_json::{Value, json};

use crate::base::maths;
use crate::base::random::Random;
use crate::format::gltf::asset::Asset;
use crate::format::gltf::writer::{Channels, FLOAT, UNSIGNED_BYTE, Writer};

pub const FIRST_CLIP: &str = "walk";

/// The nodes of the armature and of its first joint. The other joints follow that one.
const ARMATURE: usize = 1;
const FIRST_JOINT: usize = 2;

struct Builder<'a> {
    random: &'a mut Random,
    factor: f64,
    writer: Writer,
    /// Each node's world transform.
    world: Vec<DAffine3>,
}

pub fn glb(seed: u64, number: u64) -> Vec<u8> {
    let random = &mut Random::new(seed, number);
    let factor = match random.between(0.0, 8.0) as u32 {
        0 => 0.01,
        1 => 100.0,
        2 => 3190.0,
        // A factor near 1 would hide the faults that are planted.
        3 | 4 => maths::pow(0.01, random.between(0.15, 1.0)),
        _ => maths::pow(3190.0, random.between(0.1, 1.0)),
    };
    let mut builder = Builder { random, factor, writer: Writer::default(), world: Vec::new() };
    let document = builder.document();
    builder.writer.finish(document)
}

/// The factor that one of these rigs was made with.
pub fn factor_of(asset: &Asset) -> Option<f64> {
    serde_json::from_str(asset.document.asset.as_ref()?.extras.as_ref()?.get())
        .ok()
        .and_then(|extras: Value| extras["factor"].as_f64())
}

fn narrowed(numbers: &[f64]) -> Vec<f32> {
    numbers.iter().map(|&number| number as f32).collect()
}

impl Builder<'_> {
    fn vector(&mut self, least: f64, most: f64) -> DVec3 {
        let direction = DVec3::from_array([(); 3].map(|()| self.random.between(-1.0, 1.0)));
        direction.normalize_or(DVec3::X) * self.random.between(least, most)
    }

    fn turn(&mut self) -> DQuat {
        maths::turn_about(self.vector(1.0, 1.0), self.random.between(0.1, 3.0))
    }

    fn node(&mut self, name: &str, parent: Option<usize>, at: DVec3, scale: f64) -> usize {
        let (index, turn) = (self.writer.nodes.len(), self.turn());
        let local = DAffine3::from_scale_rotation_translation(DVec3::splat(scale), turn, at);
        self.world.push(parent.map_or(local, |parent| self.world[parent] * local));
        let mut node = json!({ "name": name });
        if name == "socket" && self.random.chance(0.5) {
            node["matrix"] = narrowed(&DMat4::from(local).to_cols_array()).into();
        } else {
            (node["translation"], node["rotation"]) =
                (narrowed(&at.to_array()).into(), narrowed(&turn.to_array()).into());
        }
        if scale != 1.0 {
            node["scale"] = narrowed(&[scale; 3]).into();
        }
        self.writer.nodes.push(node);
        self.writer.attach(index, parent);
        index
    }

    /// A node under the armature, this far from its parent in the world.
    fn joint(&mut self, name: &str, parent: usize, least: f64, most: f64) -> usize {
        let at = self.vector(least, most) / self.factor;
        self.node(name, Some(parent), at, 1.0)
    }

    fn view(&mut self, numbers: &[f64]) -> usize {
        self.writer.view(narrowed(numbers).into_iter().flat_map(f32::to_le_bytes), None)
    }

    fn accessor(&mut self, numbers: &[f64], width: usize) -> usize {
        let view = self.view(numbers);
        self.describe(view, numbers, width)
    }

    /// With bounds even where glTF does not need them, since a rescale must keep those true too.
    fn describe(&mut self, view: usize, numbers: &[f64], width: usize) -> usize {
        let accessor = self.writer.accessor(view, (FLOAT, width), numbers.len() / width);
        if width <= 3 {
            self.writer.bound(accessor, &narrowed(numbers), width);
        }
        accessor
    }

    fn vectors(&mut self, count: usize, least: f64, most: f64) -> Vec<f64> {
        (0..count).flat_map(|_| self.vector(least, most).to_array()).collect()
    }

    /// Six vertices near the origin, however far away their joints are.
    fn primitive(&mut self, slots: usize) -> Value {
        const COUNT: usize = 6;
        let (positions, normals) = (self.vectors(COUNT, 0.5, 2.0), self.vectors(COUNT, 1.0, 1.0));
        let (position, normal) = if self.random.chance(0.3) {
            let woven: Vec<_> = positions.chunks(3).zip(normals.chunks(3)).flat_map(|(a, b)| [a, b].concat()).collect();
            let view = self.view(&woven);
            self.writer.views[view]["byteStride"] = 24.into();
            let accessors = (self.describe(view, &positions, 3), self.describe(view, &normals, 3));
            self.writer.accessors[accessors.1]["byteOffset"] = 12.into();
            accessors
        } else {
            (self.accessor(&positions, 3), self.accessor(&normals, 3))
        };
        let (mut joints, mut weights) = (Vec::new(), Vec::new());
        for _ in 0..COUNT {
            let first = self.random.between(0.0, slots as f64) as usize;
            let share = if slots > 1 { self.random.between(8.0, 56.0).floor() / 64.0 } else { 1.0 };
            joints.extend([first as u8, ((first + 1) % slots) as u8, 0, 0]);
            weights.extend([share, 1.0 - share, 0.0, 0.0]);
        }
        let (weights, view) = (self.accessor(&weights, 4), self.writer.view(joints.into_iter(), None));
        let joints = self.writer.accessor(view, (UNSIGNED_BYTE, 4), COUNT);
        let attributes = json!({ "POSITION": position, "NORMAL": normal, "JOINTS_0": joints, "WEIGHTS_0": weights });
        json!({ "attributes": attributes, "material": 0 })
    }

    fn skin(&mut self, joints: &[usize]) -> Value {
        let bind = |&joint: &usize| DMat4::from(self.world[joint].inverse()).to_cols_array();
        let binds: Vec<_> = joints.iter().flat_map(bind).collect();
        json!({ "joints": joints, "inverseBindMatrices": self.accessor(&binds, 16) })
    }

    fn times(&mut self, keys: usize) -> usize {
        let gaps: Vec<_> = (0..keys).map(|_| self.random.between(0.1, 0.5)).collect();
        let times: Vec<_> = (0..keys).map(|key| gaps[..key].iter().sum::<f64>() + 0.0).collect();
        self.accessor(&times, 1)
    }

    /// Three keys about a node's rest translation, with tangents if the track is cubic.
    fn moves(&mut self, node: usize, is_cubic: bool) -> usize {
        let rest = serde_json::from_value(self.writer.nodes[node]["translation"].clone())
            .map_or(DVec3::ONE, DVec3::from_array);
        let element = |element: usize| {
            let is_tangent = is_cubic && element % 3 != 1;
            (self.vector(0.1, 0.4) * rest.length() + if is_tangent { DVec3::ZERO } else { rest }).to_array()
        };
        let values: Vec<_> = (0..if is_cubic { 9 } else { 3 }).flat_map(element).collect();
        self.accessor(&values, 3)
    }

    /// Three keys, each turned a little further.
    fn turns(&mut self, is_cubic: bool) -> usize {
        let (start, axis, mut values) = (self.turn(), self.vector(1.0, 1.0), Vec::new());
        for key in 0..3 {
            let turn = start * maths::turn_about(axis, f64::from(key) * self.random.between(0.4, 0.6));
            let tangent = is_cubic.then(|| self.turn() * 0.3);
            values.extend([tangent, Some(turn), tangent].into_iter().flatten().flat_map(|value| value.to_array()));
        }
        self.accessor(&values, 4)
    }

    fn grows(&mut self, rest: f64) -> usize {
        let values: Vec<_> = (0..9).map(|_| rest * self.random.between(0.8, 1.25)).collect();
        self.accessor(&values, 3)
    }

    fn animations(&mut self, last_joint: usize, post: usize) -> Value {
        let (times, other_times, is_cubic) = (self.times(3), self.times(3), self.random.chance(0.5));
        let shared = self.moves(last_joint, false);
        let walk = [
            (ARMATURE, "translation", "LINEAR", times, self.moves(ARMATURE, false)),
            (ARMATURE, "scale", "LINEAR", times, self.grows(self.factor)),
            (FIRST_JOINT, "translation", "CUBICSPLINE", times, self.moves(FIRST_JOINT, true)),
            (FIRST_JOINT, "rotation", if is_cubic { "CUBICSPLINE" } else { "LINEAR" }, times, self.turns(is_cubic)),
            (last_joint, "translation", "LINEAR", other_times, shared),
            (post, "translation", "LINEAR", times, self.moves(post, false)),
        ];
        let wave = [
            (last_joint, "translation", "STEP", times, shared),
            (last_joint, "scale", "LINEAR", times, self.grows(1.0)),
            (FIRST_JOINT + 1, "rotation", "LINEAR", times, self.turns(false)),
        ];
        let clip = |name: &str, tracks: &[(usize, &str, &str, usize, usize)]| {
            let mut channels = Channels::default();
            for &(node, path, interpolation, input, output) in tracks {
                channels.add((node, path), json!({ "input": input, "output": output, "interpolation": interpolation }));
            }
            channels.into_animation(name)
        };
        json!([clip(FIRST_CLIP, &walk), clip("wave", &wave)])
    }

    /// Every joint, and the last of the chain.
    fn skeleton(&mut self) -> (Vec<usize>, usize) {
        let [scene_at, armature_at] = [(); 2].map(|()| self.vector(0.5, 2.0));
        let scene = self.node("scene", None, scene_at, 1.0);
        // Exporters leave a scale such as 100.000015 where 100 was meant.
        let scale = self.factor * if self.random.chance(0.3) { 1.000_000_15 } else { 1.0 };
        self.node("armature", Some(scene), armature_at, scale);
        let depth =
            if self.random.chance(0.1) { self.random.between(24.0, 49.0) } else { self.random.between(2.0, 7.0) };
        let link = |link: usize| self.joint(&format!("joint{link}"), ARMATURE + link, 0.1, 0.5);
        let mut joints: Vec<_> = (0..depth as usize).map(link).collect();
        let last = ARMATURE + joints.len();
        self.joint("socket", last, 0.1, 0.5);
        let reach = maths::pow(3190.0, self.random.between(0.0, 1.2).min(1.0));
        let far = self.joint("far", FIRST_JOINT, reach, reach);
        let home = self.world[FIRST_JOINT].translation
            + if self.random.chance(0.5) { self.vector(0.0, 0.1) } else { DVec3::ZERO };
        let back = self.node("back", Some(far), self.world[far].inverse().transform_point3(home), 1.0);
        joints.extend([far, back]);
        (joints, last)
    }

    fn document(&mut self) -> Value {
        let (joints, last_joint) = self.skeleton();
        let post_at = self.vector(0.5, 2.0);
        let post = self.node("post", Some(0), post_at, 1.0);
        let (mut skins, mut meshes) = (Vec::new(), Vec::new());
        for (name, joints) in [("body", &joints[..]), ("cape", &joints[..2]), ("flag", &[post])] {
            let mut primitive = self.primitive(joints.len());
            if name == "body" {
                let offsets = self.vectors(6, 0.05, 0.2);
                primitive["targets"] = json!([{ "POSITION": self.accessor(&offsets, 3) }]);
            }
            // The body's two primitives share every accessor.
            meshes.push(json!({ "primitives": vec![primitive; if name == "body" { 2 } else { 1 }] }));
            let node = self.node(name, Some(0), DVec3::ZERO, 1.0);
            (self.writer.nodes[node]["mesh"], self.writer.nodes[node]["skin"]) =
                (skins.len().into(), skins.len().into());
            skins.push(self.skin(joints));
        }
        let animations = self.animations(last_joint, post);
        json!({
            "asset": { "extras": { "factor": self.factor } },
            "skins": skins,
            "meshes": meshes,
            "materials": [{ "name": "cloth", "pbrMetallicRoughness": { "roughnessFactor": 0.5 } }],
            "animations": animations,
        })
    }
}
