//! `rigprobe rescale`, and what the probes of scale say and refuse.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Project, assert_near};

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A prop in centimetres: one moving node with a triangle, whose colours are woven between its positions, and
/// a sparse morph. Its buffer and its image are files of their own.
fn prop() -> Value {
    let view = |start: usize, length: usize| json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
    let sparse =
        json!({ "count": 1, "indices": { "bufferView": 3, "componentType": 5125 }, "values": { "bufferView": 4 } });
    json!({
        "asset": { "version": "2.0", "extras": { "height": 180 } },
        "nodes": [{ "name": "prop", "translation": [100, 0, -50], "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "COLOR_0": 1 }, "targets": [{ "POSITION": 4 }] }] }],
        "animations": [{
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
            "samplers": [{ "input": 2, "output": 3 }],
        }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [100, 200, 0] },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5126, "count": 1, "type": "SCALAR", "min": [2], "max": [2] },
            { "bufferView": 2, "componentType": 5126, "count": 1, "type": "VEC3" },
            { "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 72, "byteStride": 24 }, view(72, 4), view(76, 12), view(88, 4), view(92, 12),
        ],
        "buffers": [{ "uri": "data%20file.bin", "byteLength": 104 }],
        "images": [{ "uri": "maps/skin.png" }],
    })
}

/// `metre` is how many units make one.
fn prop_buffer(metre: f32) -> Vec<u8> {
    let vertices = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, metre, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 2.0 * metre, 0.0, 0.0, 0.0, 1.0];
    [floats(&vertices), floats(&[2.0, 3.0 * metre, 0.0, 0.0]), vec![1, 0, 0, 0], floats(&[0.0, 0.0, metre / 2.0])]
        .concat()
}

fn project_with(document: &Value) -> Project {
    let project = Project::new();
    project.write("in/prop.gltf", serde_json::to_string_pretty(document).unwrap());
    project.write("in/data file.bin", prop_buffer(100.0));
    project.write("in/maps/skin.png", "pixels");
    project
}

/// The prop, with these values set or added.
fn prop_with(changes: &[(&str, Value)]) -> Value {
    let mut document = prop();
    for (pointer, value) in changes {
        let place = pointer.split('/').skip(1).fold(&mut document, |value, step| match step.parse::<usize>() {
            Ok(index) => &mut value[index],
            Err(_) => &mut value[step],
        });
        place.clone_from(value);
    }
    document
}

const CONVERT: &str = "rescale in/prop.gltf -o out/m.gltf --factor 0.01";

fn output(project: &Project) -> Value {
    serde_json::from_str(&project.read("out/m.gltf")).unwrap()
}

#[test]
fn only_lengths_change_and_the_output_has_files_of_its_own() {
    let project = project_with(&prop());
    let input = project.files("in");
    let printed = project.rigprobe(CONVERT).expect(0, "proved under appendix-d-v6").stdout;
    assert!(printed.contains("skin_matrix              not evaluated") && printed.contains("wrote out/m.bin"));
    let expected = prop_with(&[
        ("/nodes/0/translation", json!([1.0, 0, -0.5])),
        ("/accessors/0/min", json!([0.0, 0.0, 0.0])),
        ("/accessors/0/max", json!([1.0, 2.0, 0.0])),
        ("/buffers/0/uri", json!("m.bin")),
    ]);
    assert_eq!(project.read("out/m.gltf"), serde_json::to_string_pretty(&expected).unwrap());
    assert_eq!(fs::read(project.path("out/m.bin")).unwrap(), prop_buffer(1.0));
    assert_eq!(project.read("out/maps/skin.png"), "pixels");
    assert_eq!(project.files("in"), input);
    let [first, second] = [(); 2].map(|()| project.rigprobe(&format!("{CONVERT} --format json")).stdout);
    assert!(first == second && first.contains("\"file_level\":\"passed\""), "{first}");
}

/// `m` is a metre in the file's unit.
fn with_every_length(m: f64) -> Value {
    let shape = json!({ "capsule": { "offset": [m, 0, 0], "tail": [0, m, 0], "radius": m } });
    let plane = json!({ "shape": { "plane": { "offset": [0, m, 0], "normal": [0, 1, 0] } } });
    let toon = |mode: &str, width: f64| json!({ "outlineWidthMode": mode, "outlineWidthFactor": width });
    let vector = json!({ "x": m, "y": 0, "z": m });
    json!({
        "cameras": [
            { "type": "perspective", "perspective": { "yfov": 0.5, "znear": m, "zfar": 9.0 * m } },
            { "type": "orthographic", "orthographic": { "xmag": m, "ymag": m, "znear": 0, "zfar": m } },
        ],
        "materials": [
            { "extensions": { "KHR_materials_volume": { "thicknessFactor": m, "attenuationDistance": m } } },
            { "extensions": { "VRMC_materials_mtoon": toon("worldCoordinates", m) } },
            { "extensions": { "VRMC_materials_mtoon": toon("screenCoordinates", 0.5) } },
        ],
        "extensions": {
            "ACME_notes": { "author": "no number, so no length" },
            "KHR_lights_punctual": { "lights": [{ "type": "point", "intensity": 5, "range": m }] },
            "VRMC_vrm": { "lookAt": { "offsetFromHeadBone": [0, m, 0] } },
            "VRMC_springBone": {
                "colliders": [{ "node": 0, "shape": shape, "extensions": { "VRMC_springBone_extended_collider": plane } }],
                "springs": [{ "joints": [{ "node": 0, "hitRadius": m, "stiffness": m, "gravityPower": m, "dragForce": 0.5 }] }],
            },
            "VRM": {
                "firstPerson": { "firstPersonBoneOffset": vector },
                "materialProperties": [{ "floatProperties": { "_OutlineWidthMode": 1, "_OutlineWidth": m } }],
                "secondaryAnimation": {
                    "boneGroups": [{ "stiffiness": m, "gravityPower": m, "hitRadius": m, "gravityDir": { "y": -1 } }],
                    "colliderGroups": [{ "node": 0, "colliders": [{ "offset": vector, "radius": m }] }],
                },
            },
        },
    })
}

#[test]
fn cameras_lights_materials_and_vrm_are_converted() {
    let (mut document, names) = (prop(), ["cameras", "materials", "extensions"]);
    for name in names.iter() {
        document[name] = with_every_length(100.0)[name].clone();
    }
    let project = project_with(&document);
    project.rigprobe(CONVERT).expect(0, "proved");
    for name in names.iter() {
        assert_eq!(output(&project)[name], with_every_length(1.0)[name]);
    }

    project.write("cases/case.yaml", "rig: ../in/prop.gltf\nexpect: [scale: {factor: 0.01, candidate: ../out/m.gltf}]");
    project.rigprobe("run").expect(0, "1 passed");
    project.replace("out/m.gltf", "\"range\": 1.0", "\"range\": 100");
    project
        .rigprobe("run")
        .expect(1, "file_level: /extensions/KHR_lights_punctual/lights/0/range is 100, and should be 1");
}

#[test]
fn a_default_stiffness_instances_and_pointed_at_lengths_are_converted() {
    let project =
        project_with(&prop_with(&[("/extensions/VRMC_springBone/springs", json!([{ "joints": [{ "node": 0 }] }]))]));
    project.rigprobe(CONVERT).expect(0, "proved");
    assert_eq!(output(&project)["extensions"]["VRMC_springBone"]["springs"][0]["joints"][0]["stiffness"], 0.01);

    let pointing =
        |pointer: &str| json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
    let target = "/animations/0/channels/0/target";
    let instancing = |name: &str| {
        [("/animations", json!([])), ("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", json!({ name: 3 }))]
    };
    for (changes, key) in [
        (&[(target, pointing("/nodes/0/translation"))][..], 3.0),
        (&[(target, pointing("/cameras/0/perspective/zfar"))], 3.0),
        (&[(target, pointing("/materials/0/emissiveFactor"))], 300.0),
        (&instancing("TRANSLATION"), 3.0),
        (&instancing("SCALE"), 300.0),
    ] {
        let project = project_with(&prop_with(changes));
        project.rigprobe(CONVERT).expect(0, "proved");
        assert_eq!(fs::read(project.path("out/m.bin")).unwrap()[76..80], floats(&[key]), "{changes:?}");
    }
}

#[test]
fn what_cannot_be_done_safely_is_refused_by_name_and_nothing_is_written() {
    let identity = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    for (pointer, value, reason) in [
        ("/nodes/0/extensions/ACME_physics", json!({ "radius": 3 }), "/nodes/0/extensions/ACME_physics: the extension"),
        ("/nodes/0/matrix", identity.clone(), "/nodes/0: it has a `matrix` beside a translation"),
        ("/nodes/0", json!({ "matrix": identity }), "/animations/0/channels/0: it animates a node that has a `matrix`"),
        ("/nodes/0", json!({ "matrix": vec![1; 16] }), "/nodes/0: its matrix's bottom row"),
        ("/nodes/0/children", json!([0]), "/nodes/0: its parents form a cycle"),
        (
            "/nodes/0/translation/0",
            json!(1e-45),
            "/nodes/0/translation/0: a value times the factor is too large or too",
        ),
        ("/accessors/0/componentType", json!(5123), "accessor 0 is quantized (KHR_mesh_quantization)"),
        ("/accessors/1/count", json!(1000), "/meshes/0/primitives/0: accessor 1 runs past its buffer view"),
        ("/accessors/1/byteOffset", json!(0), "/meshes/0/primitives/0: accessor 1 shares its bytes"),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(0), "accessor 0 shares its bytes"),
        ("/images/0", json!({ "bufferView": 2 }), "/images/0/bufferView: the image shares its bytes"),
    ] {
        let project = project_with(&prop_with(&[(pointer, value)]));
        project.rigprobe(CONVERT).expect(2, reason);
        assert!(project.files("out").is_empty());
    }
    let project = project_with(&prop_with(&[
        ("/extensions/ACME_physics", json!({ "mass": 3 })),
        ("/accessors/0/componentType", json!(5123)),
    ]));
    let refused =
        |flags: &str| project.rigprobe(&format!("{CONVERT} --format json {flags}")).json()[0]["refused"].clone();
    assert_eq!(
        [0, 1].map(|index| refused("")[index]["pointer"].clone()),
        ["/extensions/ACME_physics", "/meshes/0/primitives/0"]
    );
    assert_eq!(refused("--keep-extension ACME_physics").as_array().unwrap().len(), 1);
}

#[test]
fn a_channel_whose_path_is_misspelt_is_an_error_and_not_a_still_clip() {
    let project = project_with(&prop_with(&[("/animations/0/channels/0/target/path", json!("Translation"))]));
    project.rigprobe("inspect in/prop.gltf").expect(2, "the unknown path `Translation`");
}

#[test]
fn the_input_is_never_written_over() {
    let project = project_with(&prop());
    project.write("other/maps/skin.png", "another picture");
    project.write("hero.bin", "another model's");
    let before = project.files("");
    for (output, reason) in [
        ("hero.gltf", "hero.bin exists, and does not belong to hero.gltf"),
        ("in/../in/prop.gltf", "in/prop.gltf is part of the input"),
        ("'in/data file.gltf'", "in/data file.bin is part of the input"),
        ("in/maps/skin.png", "is part of the input"),
        ("in", "in is a folder"),
        ("prop.glb", "the output is a .gltf file"),
        ("other/prop.gltf", "other/maps/skin.png is not the input's image"),
    ] {
        project.rigprobe(&format!("rescale in/prop.gltf --factor 0.01 -o {output}")).expect(2, reason);
    }
    assert_eq!(project.files(""), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_keeps_the_earlier_output_whole() {
    use super::interruptions::Cut;

    let project = project_with(&prop());
    project.rigprobe(CONVERT).expect(0, "");
    let before = project.files("out");
    for cut in [Cut::Kill, Cut::FullDisk] {
        // The buffer is shorter than this, and the JSON is longer.
        cut.at(512, &project, &CONVERT.replace("0.01", "0.5"));
        assert!(before.iter().all(|file| project.files("out").contains(file)), "{cut:?}");
    }
    assert!(project.files("out") == before);
}

#[cfg(target_os = "linux")]
#[test]
fn no_step_of_a_replacement_pairs_one_versions_json_with_the_others_buffer() {
    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

    let mut document = prop();
    document["buffers"].as_array_mut().unwrap().push(json!({ "uri": "data%20file.bin", "byteLength": 104 }));
    document["bufferViews"][0]["buffer"] = json!(1);
    let (project, again) = (project_with(&document), CONVERT.replace("0.01", "0.5"));
    project.rigprobe(CONVERT).expect(0, "");
    let old = project.files("out");
    let watch = inotify::init(CreateFlags::NONBLOCK).unwrap();
    inotify::add_watch(&watch, project.path("out"), WatchFlags::DELETE | WatchFlags::MOVED_TO).unwrap();
    project.rigprobe(&again).expect(0, "");
    let new = project.files("out");

    // Each state that the folder went through is one that a kill could have left.
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let (mut steps, mut state, mut unloadable) = (inotify::Reader::new(&watch, &mut buffer), old.clone(), 0);
    while let Ok(step) = steps.next() {
        let name = format!("out/{}", step.file_name().unwrap().to_str().unwrap());
        state.retain(|file| file.0 != name);
        state.extend(new.iter().filter(|file| file.0 == name && step.events() == ReadFlags::MOVED_TO).cloned());
        let killed = project_with(&document);
        for (name, contents) in &state {
            killed.write(name, contents);
        }
        if ![&old, &new].contains(&&killed.files("out")) {
            killed.rigprobe("rescale out/m.gltf -o m.gltf --factor 2").expect(2, "there is no such file");
            unloadable += 1;
        }
        killed.rigprobe(&again).expect(0, "");
        assert!(killed.files("out") == new, "after {name}");
    }
    assert!(unloadable > 0);
}

#[cfg(unix)]
#[test]
fn images_are_not_copied_through_a_link() {
    let project = project_with(&prop());
    project.write("art/hero.png", "pixels");
    fs::create_dir(project.path("out")).unwrap();
    std::os::unix::fs::symlink("../art", project.path("out/maps")).unwrap();
    project.rigprobe(CONVERT).expect(2, "out/maps is a symbolic link");
    assert_eq!([project.files("art").len(), project.files("out").len()], [1, 0]);
}

#[test]
fn a_rebase_needs_its_root_and_the_factor_that_the_root_has() {
    let project = Project::new();
    project.write(
        "rig.gltf",
        r#"{"asset": {"version": "2.0"}, "nodes": [
            {"name": "scene", "scale": [100, 100, 100], "children": [1]},
            {"name": "Armature", "translation": [1, 0, 0], "children": [2]},
            {"name": "hips", "translation": [0, 0.01, 0]}]}"#,
    );
    let rebase =
        |flags: &str| project.rigprobe(&format!("rescale rig.gltf -o out/m.gltf --operation rest_bind {flags}"));
    rebase("--factor 100").expect(2, "--root");
    rebase("--factor 100 --root Armatur").expect(2, "did you mean `Armature`?");
    rebase("--factor 100 --root 1 --skin 0").expect(2, "there is no skin 0");
    rebase("--factor 0.01 --root 1")
        .expect(2, "`Armature` has a world scale of 100, not the stated 0.01 (factor mismatch)");
    rebase("--factor -1 --root 1").expect(2, "above zero");
    rebase("--factor 100 --root Armature").expect(0, "proved");
    let nodes = &output(&project)["nodes"];
    assert_eq!([&nodes[1]["scale"], &nodes[1]["translation"]], [&json!([0.01, 0.01, 0.01]), &json!([1, 0, 0])]);
    assert_eq!(nodes[2]["translation"], json!([0, 1.0, 0]));

    let more =
        r#""skins": [{"joints": [2]}], "extensions": {"VRMC_springBone": {"colliders": [{"node": 2}]}}, "nodes""#;
    project.replace("rig.gltf", "\"nodes\"", more);
    rebase("--factor 100 --root 1")
        .expect(2, "/skins/0: it has no inverse bind matrices")
        .expect(2, "VRMC_springBone cannot be rebased");

    let project = project_with(&prop());
    let flags = "--operation rest_bind --root prop --factor 1";
    project
        .rigprobe(&format!("rescale in/prop.gltf -o m.gltf {flags}"))
        .expect(2, "`prop` carries a mesh without a skin");
}

#[test]
fn a_result_that_fails_its_proof_is_not_written() {
    // The socket's offset cancels its parent's, and the policy allows an attachment nothing for that rounding.
    let project = Project::new();
    project.write(
        "rig.gltf",
        r#"{"asset": {"version": "2.0"}, "nodes": [
            {"scale": [3, 3, 3], "children": [1]},
            {"translation": [1063.3, 0, 0], "children": [2]},
            {"translation": [-1063.1, 0, 0]}]}"#,
    );
    let line = "rescale rig.gltf -o out/m.gltf --operation rest_bind --root 0 --factor 3";
    project.rigprobe(line).expect(1, "transform_only_affine").expect(1, "nothing was written");
    assert!(project.files("out").is_empty());
}

#[test]
fn work_over_the_budget_is_refused() {
    // Accessors without a buffer view hold zeros: 100,000 vertices, and 2,000 keys with their own times.
    let times: Vec<_> = (0..2000_u16).map(f32::from).collect();
    let zeros = |count: usize| json!({ "componentType": 5126, "count": count, "type": "VEC3" });
    let project = project_with(&prop_with(&[
        ("/nodes/0/skin", json!(0)),
        ("/skins", json!([{ "joints": [0] }])),
        ("/meshes/0/primitives/0", json!({ "attributes": { "POSITION": 0 } })),
        (
            "/accessors",
            json!([zeros(100_000), zeros(1), { "bufferView": 0, "componentType": 5126, "count": 2000, "type": "SCALAR" }, zeros(2000)]),
        ),
        ("/bufferViews", json!([{ "buffer": 0, "byteLength": 8000 }])),
        ("/buffers/0/byteLength", json!(8000)),
    ]));
    project.write("in/data file.bin", floats(&times));
    project.rigprobe(CONVERT).expect(2, "2000 samples at 200005 units of work each are over the budget of 400000000");
}

#[test]
fn another_exporters_candidate_is_told_what_was_not_checked() {
    let project = project_with(&prop());
    project.rigprobe(CONVERT).expect(0, "proved");
    project.replace("out/m.gltf", "\"name\": \"prop\"", "\"name\": \"renamed\"");
    project.write("cases/case.yaml", "rig: ../in/prop.gltf\nexpect: [scale: {factor: 0.01, candidate: ../out/m.gltf}]");
    project.rigprobe("run").expect(1, "file_level: /nodes/0/name has changed");

    project.replace("out/m.gltf", "\"version\"", "\"generator\": \"another tool\", \"version\"");
    project.rigprobe("run").expect(1, "file_level: /nodes/0/name has changed");

    project.replace("out/m.gltf", "\"componentType\"", "\"name\": \"anew\", \"componentType\"");
    let verdict = &project.verdicts()[0];
    let details = &verdict["details"];
    assert!(
        verdict["outcome"] == "passed" && verdict["message"].as_str().unwrap().contains("`file_level` was not checked")
    );
    let conditions = json!({ "structure": "passed", "validation": "passed", "rest_fields": "passed", "file_level": "not evaluated", "contents": "passed" });
    assert_eq!(details["conditions"], conditions);
    assert_eq!(
        ["rest_rotation", "bounds"].map(|kind| &details["residuals"][kind]["largest"]),
        [&json!(0.0), &Value::Null]
    );

    project.replace("out/m.gltf", "-0.5", "-0.501");
    let verdict = &project.verdicts()[0];
    assert_eq!(verdict["details"]["failure"]["kind"], "rest_translation");
    assert_near(&verdict["value"], 1e-3 / (1e-6 + 1e-5 * 1.251_001_f64.sqrt()), 0.01);
}

#[test]
fn a_candidate_that_was_written_anew_must_still_convert_every_length() {
    let camera = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 25 } }]);
    let project = project_with(&prop_with(&[("/cameras", camera)]));
    project.rigprobe(CONVERT).expect(0, "proved");
    let check = "scale: {factor: 0.01, candidate: ../out/m.gltf, in_place: false}";
    project.write("cases/case.yaml", format!("rig: ../in/prop.gltf\nexpect: [{check}]"));
    project.rigprobe("run").expect(0, "1 passed");
    let sound = output(&project);
    for (pointer, value, message) in [
        ("/cameras/0/perspective/znear", json!(25), "/cameras/0/perspective/znear is 25, and should be 0.25"),
        ("/cameras", json!([]), "znear was dropped"),
        ("/meshes/0/primitives/0/targets", json!([]), "1 morph targets have become 0"),
    ] {
        let mut spoilt = sound.clone();
        *spoilt.pointer_mut(pointer).unwrap() = value;
        project.write("out/m.gltf", spoilt.to_string());
        project.rigprobe("run").expect(1, "contents: ").expect(1, message);
    }
    project.write("out/m.gltf", sound.to_string());
    project.write("out/m.bin", [&prop_buffer(1.0)[..92], &prop_buffer(100.0)[92..]].concat());
    project.rigprobe("run").expect(1, "offsets of morph 0, number 5 is 50, and should be 0.5");
}

#[test]
fn with_no_evidence_the_probes_refuse_even_as_controls() {
    let (inline, file) = ("{bones: {hips: {}}}", "../in/prop.gltf");
    for (rig, probe, arguments, why) in [
        (inline, "scale", "factor: 2", "not from a glTF file"),
        (file, "scale", "factor: 2, operation: rest_bind, root: prop", "factor mismatch"),
        (inline, "unit_scale", "bones: tail", "no bone matches"),
        (inline, "size", "max: 1m", "have no height"),
    ] {
        let project = project_with(&prop());
        let expect = format!("[{probe}: {{{arguments}}}, {probe}: {{name: control, fails: true, {arguments}}}]");
        project.write("cases/case.yaml", format!("rig: {rig}\nexpect: {expect}"));
        for verdict in project.rigprobe("run --format json").expect(1, "").json() {
            let message = verdict["message"].as_str().unwrap();
            assert!(
                verdict["outcome"] == "failed" && message.starts_with("no evidence") && message.contains(why),
                "{verdict}"
            );
        }
    }
}

#[test]
fn the_scale_probe_takes_no_limit_and_no_selector_that_it_would_ignore() {
    let project = project_with(&prop());
    for (arguments, mistake) in [
        ("factor: 2, max: 2", "limits are fixed"),
        ("factor: 2, during: [0s, 1s]", "does not read the run's samples"),
        ("factor: 2, root: prop", "are for `operation: rest_bind`"),
        ("factor: 2, operation: rest_bind", "needs a `root`"),
        ("factor: 2, in_place: true", "describes a `candidate`"),
        ("factor: generated", "only `generate: skinned`"),
        ("factor: 2, candidate: absent.glb", "no such file"),
    ] {
        project.write("cases/case.yaml", format!("rig: ../in/prop.gltf\nexpect: [scale: {{{arguments}}}]"));
        project.rigprobe("run").expect(2, mistake);
    }
}

#[test]
fn a_wrong_scale_is_traced_to_its_bone_and_a_wrong_size_to_its_unit() {
    let bones = "{top: {scale: [1, 2, 1]}, arm: {parent: top, scale: [1, 2, 1], at: [0, 90, 0]}, far: {scale: 100}}";
    let expect = "[unit_scale, unit_scale: {name: arm, bones: arm}, size: {min: 1.5m, max: 2m}]";
    Project::with_case(&format!("rig: {{bones: {bones}}}\nexpect: {expect}"))
        .rigprobe("run")
        .expect(1, "the world scale of `far` is uniform, with a factor of 100; it is not 1 in 3 of 3 bones")
        .expect(1, "the world scale of `top` is non-uniform, with axes of 1, 2, 1")
        .expect(1, "180 m high at rest; a factor of 0.01 would fit");
}
