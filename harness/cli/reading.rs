//! What the tests of the readers share: a project round one file, its trace, and a glTF to add keys to.

use base64::Engine as _;
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{Output, Project};

/// A project whose one case is `rig: NAME` and then `rest`.
pub fn holding(name: &str, contents: impl AsRef<[u8]>, rest: &str) -> Project {
    let project = Project::with_case(&format!("rig: {name}\n{rest}"));
    project.write(&format!("cases/{name}"), contents);
    project
}

pub fn inspect(name: &str, contents: impl AsRef<[u8]>) -> Output {
    holding(name, contents, "").rigprobe(&format!("inspect cases/{name}"))
}

pub struct Trace {
    pub bones: Vec<Value>,
    pub samples: Vec<Value>,
}

impl Trace {
    pub fn of(project: &Project) -> Self {
        let mut samples = project.rigprobe("trace cases/case.yaml").json();
        Self { bones: samples.remove(0)["bones"].as_array().unwrap().clone(), samples }
    }

    /// Where a bone is at each sample.
    pub fn path(&self, bone: &str) -> Vec<DVec3> {
        let bone = self.bones.iter().position(|name| name == bone).unwrap();
        let place = |sample: &Value| [3, 7, 11].map(|part| sample["world"][bone][part].as_f64().unwrap_or(f64::NAN));
        self.samples.iter().map(place).map(DVec3::from_array).collect()
    }

    #[track_caller]
    pub fn assert_ends_at(&self, bone: &str, expected: impl Into<DVec3>) {
        let (end, expected) = (self.path(bone).pop().unwrap(), expected.into());
        assert!(end.distance(expected) < 1e-6, "`{bone}` ends at {end}, and not at {expected}");
    }

    pub fn channel(&self, name: &str) -> Vec<f64> {
        self.samples.iter().map(|sample| sample["channels"][name].as_f64().unwrap()).collect()
    }

    pub fn length(&self) -> f64 {
        self.samples.last().unwrap()["t"].as_f64().unwrap()
    }
}

pub struct Gltf(pub Value);

/// Returns the item's index.
fn push(list: &mut Value, item: Value) -> usize {
    let mut items = list.as_array().cloned().unwrap_or_default();
    items.push(item);
    let index = items.len() - 1;
    *list = items.into();
    index
}

impl Gltf {
    /// Its one scene has these `roots`.
    pub fn new(nodes: Value, roots: &[usize]) -> Self {
        Self(json!({ "asset": { "version": "2.0" }, "nodes": nodes, "scenes": [{ "nodes": roots }] }))
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> usize {
        let uri =
            format!("data:application/gltf-buffer;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes));
        let buffer = push(&mut self.0["buffers"], json!({ "byteLength": bytes.len(), "uri": uri }));
        let view = push(&mut self.0["bufferViews"], json!({ "buffer": buffer, "byteLength": bytes.len() }));
        push(
            &mut self.0["accessors"],
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": count }),
        )
    }

    pub fn floats<const WIDTH: usize>(&mut self, elements: &[[f32; WIDTH]]) -> usize {
        let bytes: Vec<_> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let kind = if WIDTH == 1 { "SCALAR".to_owned() } else { format!("VEC{WIDTH}") };
        self.accessor(&bytes, 5126, &kind, elements.len())
    }

    pub fn booleans(&mut self, values: &[u8]) -> usize {
        self.accessor(values, 5121, "SCALAR", values.len())
    }

    /// Mesh 0 is a triangle from y = 0 to 1, with this many morph targets.
    pub fn add_triangle(&mut self, morphs: usize) {
        let corners = json!({ "POSITION": self.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]) });
        self.0["meshes"] = json!([{ "primitives": [{ "attributes": corners, "targets": vec![&corners; morphs] }] }]);
    }

    /// Adds a channel to the one clip, `walk`. A node's own three properties need no extension.
    pub fn key(&mut self, pointer: &str, times: &[f32], output: usize) {
        let target = match pointer.split('/').collect::<Vec<_>>()[..] {
            ["", "nodes", node, path] => json!({ "node": node.parse::<usize>().unwrap(), "path": path }),
            _ => json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } }),
        };
        let input = self.floats(times.as_chunks::<1>().0);
        if self.0["animations"].is_null() {
            self.0["animations"] = json!([{ "name": "walk" }]);
        }
        let clip = &mut self.0["animations"][0];
        let sampler = push(&mut clip["samplers"], json!({ "input": input, "output": output }));
        push(&mut clip["channels"], json!({ "sampler": sampler, "target": target }));
    }

    pub fn key_floats<const WIDTH: usize>(&mut self, pointer: &str, times: &[f32], values: &[[f32; WIDTH]]) {
        let output = self.floats(values);
        self.key(pointer, times, output);
    }

    /// One node, `a`, which goes 1 m along X in 1 s.
    pub fn slider() -> Self {
        let mut file = Self::new(json!([{ "name": "a" }]), &[0]);
        file.key_floats("/nodes/0/translation", &[0.0, 1.0], &[[0.0; 3], [1.0, 0.0, 0.0]]);
        file
    }

    pub fn project(&self, rest: &str) -> Project {
        holding("a.gltf", self.0.to_string(), rest)
    }

    pub fn trace(&self, schedule: &str) -> Trace {
        Trace::of(&self.project(&format!("schedule: {schedule}")))
    }

    pub fn inspect(&self) -> Output {
        inspect("a.gltf", self.0.to_string())
    }
}
