//! An exported run plays back as the trace that it was baked from.

use serde_json::json;

use crate::support::{Project, REPOSITORY};

/// Each kind of thing that a run may hold. `HERE` is this repository's `cases`.
const RUNS: [&str; 10] = [
    "rig: {bones: {still: {at: [1, 2, 3]}}}\nschedule: {steps: 2}",
    "rig: HERE/blender/scenes/walk_good.glb\nschedule: {root: {scale: [-2, 2, 2], turn: [0, 30deg, 0]}}",
    "rig: HERE/blender/scenes/face_good.glb",
    "rig: HERE/fbx/reach_good.fbx",
    "rig: HERE/fbx/inbetween.fbx",
    "rig: {file: HERE/bvh/orders.bvh, units: cm, up: z}",
    "rig: {generate: chain, seed: 3, camera: {at: [0, 1, 4], look: anchor}}\nschedule: {fps: 24}",
    "rig: {generate: bouncing_ball}",
    "rig: {bones: {a: {}, b: {parent: a, at: [1, 0, 0]}}, clips: {c: {fps: 24, a.turn.z: {0s: 0, 1s: 360deg}, \
     squash: {a: {by: {0s: 1, 1s: 0.5}, tilt: 20deg}}}}}",
    "rig: {bones: {a: {}, b: {parent: a, at: [1, 1, 0]}}}\nschedule: {fps: 24, drive: {a.scale.y: {0s: 1, 1s: 0}}}",
];

fn setups() -> impl Iterator<Item = String> {
    let readable = RUNS.into_iter().filter(|run| cfg!(feature = "fbx") || !run.contains(".fbx"));
    readable.map(|run| run.replace("HERE", &format!("{REPOSITORY}/cases")))
}

/// Exports the run, and leaves a case that plays the GLB in `engine` against the run's own trace.
fn exported(setup: &str, engine: &str) -> Project {
    let project = Project::new();
    project.write("source/run.yaml", format!("{setup}\nexpect: [finite]"));
    project.rigprobe("export source/run.yaml --out cases/run.glb").expect(0, "wrote cases/run.glb");
    let trace = project.rigprobe("trace source/run.yaml");
    project.write("cases/run.jsonl", &trace.stdout);
    let lines = trace.json();
    let times: Vec<_> = lines[1..].iter().map(|sample| &sample["t"]).collect();
    let against =
        json!({ "engine": { "recorded": "run.jsonl" }, "bones": lines[0]["bones"], "within": "0.02mm", "shell": 1 });
    let case = format!(
        "rig: run.glb\nengine: {engine}\nschedule: {}\nexpect: [matches: {against}]",
        json!({ "sample": times })
    );
    project.write("cases/case.yaml", case);
    project
}

#[test]
fn every_kind_of_run_reads_back_as_its_trace() {
    for setup in setups() {
        drop(exported(&setup, "keyframes").rigprobe("run").expect(0, "1 passed"));
    }
}

#[test]
#[ignore = "needs Node.js, and `npm ci` in adapters/three and harness/js; .ci/run runs it"]
fn three_js_plays_each_as_its_trace_and_the_validator_passes_it() {
    for setup in setups() {
        let three = json!({ "command": ["node", format!("{REPOSITORY}/adapters/three/adapter.js")] });
        let project = exported(&setup, &three.to_string());
        let validator = json!({
            "command": ["node", format!("{REPOSITORY}/harness/js/validate.js")],
            "options": { "ignore": ["NODE_SKINNED_MESH_NON_ROOT", "NODE_SKINNED_MESH_LOCAL_TRANSFORMS"] },
        });
        project.write("cases/valid.yaml", format!("rig: run.glb\nengine: {validator}\nexpect: [finite]"));
        let mut measuring = three;
        measuring["options"] = json!({ "report_size": true });
        let size = "assert: {that: abs(channel(size) / (size / m) - 1) < 1e-4, during: 0s}";
        // The size shows that three.js skins the meshes alike. Its own counts the camera, and ours does not.
        let expect = if setup.contains("camera") { "finite" } else { size };
        project.write("cases/size.yaml", format!("rig: run.glb\nengine: {measuring}\nexpect: [{expect}]"));
        project.rigprobe("run --allow-commands").expect(0, "3 passed");
    }
}

#[test]
fn a_recording_with_no_rig_is_exported_too() {
    let setup = format!("engine: {{recorded: {REPOSITORY}/cases/adapters/recorded/step.jsonl}}");
    exported(&setup, "keyframes").rigprobe("run").expect(0, "1 passed");
}

#[test]
fn a_rigs_file_needs_no_case_and_a_bare_skeleton_gets_sticks() {
    let project = Project::new();
    project.write("take $1.bvh", include_str!("../../cases/bvh/orders.bvh"));
    let has_mesh = || std::fs::read(project.path("out.glb")).unwrap().windows(8).any(|bytes| bytes == b"\"meshes\"");
    project
        .rigprobe("export 'take $1.bvh' --units cm --fps 60 -o out.glb")
        .expect(0, "3 bones, 5 samples over 0.06667 s");
    assert!(has_mesh());
    project.rigprobe("export 'take $1.bvh' --no-sticks -o out.glb").expect(0, "3 samples");
    assert!(!has_mesh());
}

#[test]
fn every_command_reads_its_flags_alike() {
    let project = Project::new();
    project.write("arm.rig.yaml", "{bones: {x: {}, y: {parent: x, at: [1, 0, 0]}}, clips: {a: {x.at.x: {1s: 1m}}}}");
    project.rigprobe("inspect arm.rig.yaml").expect(0, "2 bones");
    let messages = ["inspect", "init", "export -o out.glb", "picture -o out.svg"].map(|command| {
        let stderr = project.rigprobe(&format!("{command} arm.rig.yaml --up sideways")).expect(2, "sideways").stderr;
        stderr[stderr.find("error").unwrap()..].to_owned()
    });
    assert!(messages.iter().all(|message| *message == messages[0] && !message.contains("-->")), "{messages:#?}");
}

#[test]
fn a_wrong_call_writes_nothing() {
    let project = Project::with_case(
        "rig: {bones: {a: {}}}\nschedule: {duration: 1s, drive: {a.at.x: sqrt(0.5 - t / 1s)}}\nexpect: [finite]",
    );
    project.add_scene("face_good");
    project.write("cases/two.rig.yaml", "{bones: {x: {}}, clips: {a: {x.at.x: {1s: 1m}}, b: {x.at.y: {1s: 1m}}}}");
    let before = project.files(".");
    for (call, message) in [
        ("cases/case.yaml -o out.glb", "`a` is not finite at 0.5167 s"),
        ("cases/case.yaml -o out.glb --clip Walk", "a case gives its own clip"),
        ("cases/case.yaml -o cases/case.yaml", "must end in `.glb`"),
        ("cases/face_good.glb -o cases/../cases/face_good.glb", "is the rig itself"),
        ("cases/face_good.glb -o out.glb --clip Scen", "did you mean `Scene`?"),
        ("cases/two.rig.yaml -o out.glb", "set `--clip` to one of `a`, `b`"),
        ("gone.bvh -o out.glb", "there is no file gone.bvh"),
    ] {
        project.rigprobe(&format!("export {call}")).expect(2, message);
    }
    assert_eq!(project.files("."), before);
}
