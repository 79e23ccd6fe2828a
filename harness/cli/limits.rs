//! Work past a limit is refused by name, in a process with too little memory and time to have tried it.

#![cfg(target_os = "linux")]

use crate::support::Project;

const BALL: &str = "rig: {bones: {ball: {}}}\n";

#[track_caller]
fn refused(project: &Project, cause: &str) {
    project.write("capped.sh", "ulimit -v 1000000; ulimit -t 60; exec \"$1\" run --jobs 1 --allow-commands");
    let output = project.shell("sh", &format!("capped.sh '{}'", env!("CARGO_BIN_EXE_rigprobe")));
    let status = output.status.clamp(1, 2);
    output.expect(status, cause);
}

fn case(text: &str) -> Project {
    Project::with_case(&format!("{text}\nexpect: [finite]"))
}

fn with_rig(name: &str, contents: &str) -> Project {
    let project = case(&format!("rig: {name}"));
    project.write(&format!("cases/{name}"), contents);
    project
}

#[test]
fn too_many_tests() {
    let axis = format!("{:?}", (1..200).collect::<Vec<_>>());
    let matrix = format!("matrix: {{a: {axis}, b: {axis}, c: {axis}}}\nschedule: {{fps: $a, steps: $b, loop: $c}}");
    refused(&case(&format!("{BALL}{matrix}")), "RIGPROBE_MAX_TESTS");
}

#[test]
fn too_many_steps() {
    refused(&case(&format!("{BALL}schedule: {{fps: 1000, duration: 1000000s}}")), "RIGPROBE_MAX_STEPS");
}

#[test]
fn too_long_a_trace() {
    let text = "rig: {bones: {tail: {chain: 500, step: [1cm, 0, 0]}}}\nschedule: {fps: 1000, duration: 1000s}";
    refused(&Project::with_case(&format!("{text}\nexpect: [pops]")), "RIGPROBE_MAX_TRACE_BYTES");
}

#[test]
fn too_large_a_file() {
    for (text, name, variable) in [
        ("rig: big.glb", "big.glb", "ASSET"),
        ("rig: big.bvh", "big.bvh", "ASSET"),
        ("rig: big.json", "big.json", "ASSET"),
        ("engine: {recorded: big.jsonl}", "big.jsonl", "TRACE"),
        (BALL, "big.yaml", "YAML"),
    ] {
        let project = case(text);
        // Sparse, so it takes no room.
        std::fs::File::create(project.path(&format!("cases/{name}"))).unwrap().set_len(3 << 30).unwrap();
        refused(&project, &format!("RIGPROBE_MAX_{variable}_BYTES"));
    }
}

#[test]
fn a_small_gltf_that_decodes_to_too_much() {
    for count in [200_000_000, u64::MAX] {
        let document = serde_json::json!({
            "asset": {"version": "2.0"},
            "nodes": [{"name": "ball"}],
            "accessors": [{"componentType": 5126, "count": count, "type": "SCALAR"}],
            "animations": [{
                "samplers": [{"input": 0, "output": 0}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }],
        });
        refused(&with_rig("a.gltf", &document.to_string()), "RIGPROBE_MAX_ASSET_BYTES");
    }
}

#[test]
fn too_deep_a_skeleton() {
    let variable = "RIGPROBE_MAX_BONE_DEPTH";
    refused(&case("rig: {bones: {tail: {chain: 2000000000, step: [1cm, 0, 0]}}}"), variable);
    let nodes: String = (1..20_000).map(|child| format!(r#"{{"children":[{child}]}},"#)).collect();
    refused(&with_rig("a.gltf", &format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}{{}}]}}"#)), variable);
    let joints: String = (0..20_000).map(|joint| format!("JOINT j{joint} {{ OFFSET 0 1 0 CHANNELS 0\n")).collect();
    let motion = "MOTION\nFrames: 1\nFrame Time: 1\n0\n";
    let text =
        format!("HIERARCHY\nROOT r {{ OFFSET 0 0 0 CHANNELS 1 Xposition\n{joints}{}{motion}", "}\n".repeat(20_001));
    refused(&with_rig("a.bvh", &text), variable);
}

#[test]
fn too_deep_a_document() {
    let nested = "[".repeat(2000) + &"]".repeat(2000);
    refused(&case(&format!("about: {nested}")), "recursion limit");
    refused(&with_rig("a.json", &format!(r#"{{"bones":{nested}}}"#)), "recursion limit");
}

#[test]
fn aliases_that_expand_to_too_much() {
    let text = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(20_000));
    refused(&case(&text), "RIGPROBE_MAX_YAML_BYTES");
}

#[test]
fn too_long_an_expression() {
    let schedule = format!("schedule: {{fps: 1, duration: 1s, drive: {{ball.at.x: {}t}}}}", "t+".repeat(50_000));
    refused(&case(&format!("{BALL}{schedule}")), "RIGPROBE_MAX_EXPRESSION");
}

#[test]
fn a_child_that_floods_or_is_silent() {
    for (engine, cause) in
        [("[cat, /dev/zero]", "RIGPROBE_MAX_LINE_BYTES"), ("[sleep, '100'], timeout: 0.1s", "line for 0.1 s")]
    {
        refused(&case(&format!("{BALL}schedule: {{fps: 1, duration: 1s}}\nengine: {{command: {engine}}}")), cause);
    }
}
