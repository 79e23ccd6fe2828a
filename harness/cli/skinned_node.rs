//! glTF says that the transform of a skinned mesh's own node is ignored, so two runs may differ in it.

use base64::Engine as _;
use serde_json::{Value, json};

use crate::support::Project;

/// One triangle that is bound to `spine`, on a node that is `x` metres out.
fn rig(x: f64, is_skinned: bool) -> Value {
    let floats = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let positions = floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    let bytes = [positions, floats(&[1.0, 0.0, 0.0, 0.0].repeat(3)), vec![0; 12]].concat();
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&bytes));
    let mut body = json!({ "name": "body", "mesh": 0, "translation": [x, 0, 0] });
    if is_skinned {
        body["skin"] = 0.into();
    }
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 2] }],
        "nodes": [{ "name": "hips", "children": [1] }, { "name": "spine", "translation": [0, 1, 0] }, body],
        "skins": [{ "joints": [1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2 } }] }],
        "buffers": [{ "byteLength": bytes.len(), "uri": uri }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4" },
            { "bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 3, "type": "VEC4" },
        ],
    })
}

fn project(probe: &str, other: &Value) -> Project {
    let project = Project::with_case(&format!("rig: a.gltf\nschedule: {{steps: 2}}\nexpect: [{probe}]"));
    project.write("cases/a.gltf", rig(5.0, true).to_string());
    project.write("cases/b.gltf", other.to_string());
    project
}

#[test]
fn the_node_is_left_out_when_two_runs_are_compared() {
    for probe in ["matches: {rig: b.gltf}", "mpjpe: {rig: b.gltf, bones: '*', max: 0}"] {
        project(probe, &rig(0.0, true)).rigprobe("run").expect(0, "1 passed");
    }
}

#[test]
fn a_runtime_may_report_the_node_at_the_origin() {
    let project = project("matches: {engine: {recorded: run.jsonl}}", &Value::Null);
    let trace = project.rigprobe("trace cases/case.yaml").expect(0, "5.0").stdout;
    project.write("cases/run.jsonl", trace.replace("5.0", "0.0"));
    project.rigprobe("run").expect(0, "1 passed");
}

#[test]
fn the_node_counts_if_it_carries_the_mesh_in_one_run_or_is_all_that_is_chosen() {
    project("matches: {rig: b.gltf}", &rig(0.0, false)).rigprobe("run").expect(1, "differ most in `body`");
    project("matches: {rig: b.gltf, bones: body}", &rig(0.0, true)).rigprobe("run").expect(1, "differ most in `body`");
    let mut bent = rig(0.0, true);
    bent["nodes"][1]["translation"][0] = 0.1.into();
    project("matches: {rig: b.gltf}", &bent).rigprobe("run").expect(1, "differ most in `spine`");
}
