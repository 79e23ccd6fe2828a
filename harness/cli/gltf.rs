//! Parts of glTF that the corpus lacks, and files that are wrong.

use base64::Engine as _;
use serde_json::{Value, json};

use crate::support::{Project, REPOSITORY, assert_near};

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// One node whose x is 0, 5 and 0 at frames 0, 1 and 2 of 24, stored as a sparse accessor with no base.
fn sparse_file() -> (Value, Vec<u8>) {
    let buffer = [floats(&[0.0, 1.0 / 24.0, 2.0 / 24.0]), floats(&[5.0, 0.0, 0.0]), vec![1]].concat();
    let view = |offset, length| json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "ball" }, { "name": "outside the scene" }],
        "images": [{ "uri": "absent.png" }],
        "buffers": [{ "byteLength": 25, "uri": "my%20data.bin" }],
        "bufferViews": [view(0, 12), view(12, 12), view(24, 1)],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR" },
            { "componentType": 5126, "count": 3, "type": "VEC3", "sparse":
                { "count": 1, "indices": { "bufferView": 2, "componentType": 5121 }, "values": { "bufferView": 1 } } },
        ],
        "animations": [{
            "samplers": [{ "input": 0, "output": 1, "interpolation": "STEP" }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        }],
    });
    (document, buffer)
}

fn project(change: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Project {
    let (mut document, mut buffer) = sparse_file();
    change(&mut document, &mut buffer);
    let project = Project::with_case("rig: {file: art/rig.gltf, units: cm}\nexpect: [finite]");
    project.write("cases/art/rig.gltf", document.to_string());
    project.write("cases/art/my data.bin", &buffer);
    project.write("cases/outside.bin", &buffer);
    project
}

#[track_caller]
fn assert_ball_jumps(project: &Project) {
    let trace = project.rigprobe("trace cases/case.yaml").json();
    assert_eq!((trace.len(), &trace[0]["bones"]), (4, &json!(["ball"])));
    // 1/24 rounds up in f32, and the stepped key must still show on its own frame.
    for (sample, x) in trace[1..].iter().zip([0.0, 0.05, 0.0]) {
        assert_near(&sample["world"][0][3], x, 1e-15);
    }
}

#[test]
fn sparse_keys_play_at_the_files_own_rate() {
    assert_ball_jumps(&project(|_, _| {}));
}

#[test]
fn a_data_uri_needs_no_padding() {
    assert_ball_jumps(&project(|document, buffer| {
        let encoded = base64::engine::general_purpose::STANDARD_NO_PAD.encode(buffer);
        document["buffers"][0]["uri"] = format!("data:application/gltf-buffer;base64,{encoded}").into();
    }));
}

#[test]
fn an_animation_pointer_moves_its_node() {
    assert_ball_jumps(&project(|document, _| {
        let pointer = json!({ "KHR_animation_pointer": { "pointer": "/nodes/0/translation" } });
        document["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer", "extensions": pointer });
    }));
}

#[test]
fn a_nan_key_is_the_assets_fault_and_finite_names_it() {
    let project = project(|_, buffer| buffer[12..16].copy_from_slice(&f32::NAN.to_le_bytes()));
    project.rigprobe("run").expect(1, "NaN or infinity in frame 1, starting at `ball`");
    assert_eq!(project.rigprobe("trace cases/case.yaml").json()[2]["world"][0][3], "NaN");
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    for (pointer, value, cause) in [
        ("/buffers/0/uri", json!("../outside.bin"), "in the asset's own folder"),
        ("/buffers/0/uri", json!("file:///data.bin"), "in the asset's own folder"),
        ("/buffers/0/uri", json!("absent.bin"), "absent.bin: there is no such file"),
        ("/buffers/0/uri", json!("."), "not a regular file"),
        ("/bufferViews/0/byteLength", json!(99), "buffer 0 has 25 bytes, and a view needs 99"),
        ("/accessors/0/count", json!(4), "accessor 0 runs past its buffer view"),
        ("/accessors/1/count", json!(u64::MAX), "RIGPROBE_MAX_ASSET_BYTES"),
        ("/accessors/1/count", json!(1), "sparse index past its end"),
        ("/accessors/1/count", json!(2), "3 keys but 2 values"),
        ("/accessors/0/bufferView", json!(1), "out of order"),
        ("/animations/0/channels/0/target/node", json!(7), "refers to node 7, but has only 2"),
        ("/nodes/0", json!({ "name": "ball", "children": [0] }), "`ball` is its own ancestor"),
        ("/nodes/0/name", json!(3), "at line 1 column"),
        ("/asset/version", json!("1.0"), "only version 2"),
    ] {
        project(|document, _| *document.pointer_mut(pointer).unwrap() = value).rigprobe("run").expect(2, cause);
    }
    let unknown = project(|document, _| document["extensionsRequired"] = json!(["KHR_texture_basisu", "ACME_springs"]));
    unknown.rigprobe("run").expect(2, "requires the extension ACME_springs");
}

#[test]
fn a_damaged_glb_gives_a_verdict_or_a_message_and_never_a_panic() {
    let whole = std::fs::read(format!("{REPOSITORY}/cases/blender/scenes/loop_good.glb")).unwrap();
    let json_end = 20 + u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;
    let digits: Vec<_> = (20..json_end).filter(|&index| whole[index].is_ascii_digit()).collect();
    let project = Project::with_case(
        "matrix: {file: {glob: '*.glb'}}\nrig: $file\nschedule: {steps: 3}\nexpect: [finite, bone_length, foot_slip: {bones: tail.tip}]",
    );
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..600 {
        let mut damaged = whole.clone();
        match round % 6 {
            0 => damaged.truncate(random.usize(..whole.len()) >> random.u8(..12)),
            1 => damaged[random.usize(..20)] = random.u8(..),
            2 => (0..50).for_each(|_| damaged[random.usize(json_end..whole.len())] = random.u8(..)),
            _ => (0..3).for_each(|_| damaged[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9')),
        }
        project.write(&format!("cases/{round}.glb"), damaged);
    }
    let output = project.rigprobe("run --format json").expect(2, "cut short").expect(2, "\"passed\"");
    assert_eq!((output.json().len(), &*output.stderr), (1800, ""));
}
