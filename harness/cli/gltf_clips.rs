//! What a glTF clip may move: other scenes, single weights, visibility, and things that are not played.

use serde_json::{Value, json};

use super::reading::{Gltf, Trace};
use crate::support::assert_near;

const VISIBLE: &str = "extensions/KHR_node_visibility/visible";

#[test]
fn a_clip_that_moves_only_another_scene_is_played() {
    let nodes = json!([{ "name": "a" }, { "name": "top", "translation": [0, 2, 0], "children": [2] }, { "name": "b" }]);
    let moved_to = |x| {
        let mut file = Gltf::new(nodes.clone(), &[0]);
        file.0["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
        file.key_floats("/nodes/2/translation", &[0.0, 1.0], &[[0.0; 3], [x, 0.0, 0.0]]);
        file
    };
    moved_to(f32::NAN).project("expect: [finite]").rigprobe("run").expect(1, "starting at `b`");
    let mut file = moved_to(3.0);
    file.trace("{}").assert_ends_at("b", [3.0, 2.0, 0.0]);
    file.inspect().expect(0, "no clip moves anything in the default scene, so the rig also has `top`");

    file.key_floats("/nodes/0/translation", &[0.0], &[[0.0; 3]]);
    assert_eq!(file.trace("{}").bones, ["a"]);
    file.inspect().expect(0, "the clip `walk` has channels that are not played: `/nodes/2/translation`");
}

#[test]
fn a_clip_of_another_scene_leaves_the_default_scene_its_own_rig() {
    let mut file = Gltf::new(json!([{ "name": "a" }, { "name": "b" }]), &[0]);
    file.0["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    file.key_floats("/nodes/0/translation", &[0.0, 1.0], &[[0.0; 3], [1.0, 0.0, 0.0]]);
    let mut other = file.0["animations"][0].clone();
    other["name"] = "other".into();
    other["channels"][0]["target"] = json!({ "node": 1, "path": "translation" });
    file.0["animations"].as_array_mut().unwrap().push(other);
    assert_eq!(file.trace("{ clip: walk }").bones, ["a"]);
    let project = file.project("schedule: { clip: other }\nexpect: [finite]");
    project.rigprobe("run").expect(2, "the clip `other` moves only nodes outside the file's default scene");
    let fresh = file.project("");
    std::fs::remove_file(fresh.path("cases/case.yaml")).unwrap();
    fresh.rigprobe("init cases/a.gltf").expect(0, "a.gltf");
    fresh.rigprobe("run").expect(0, "passed");
}

#[test]
fn a_skin_brings_its_joints_into_the_rig() {
    let nodes = json!([{ "name": "body", "mesh": 0, "skin": 0 }, { "name": "joint", "translation": [0, 2, 0] }]);
    let mut file = Gltf::new(nodes, &[0]);
    file.add_triangle(0);
    file.0["skins"] = json!([{ "joints": [1] }]);
    for (name, slots) in [("JOINTS_0", [0.0; 4]), ("WEIGHTS_0", [1.0, 0.0, 0.0, 0.0])] {
        file.0["meshes"][0]["primitives"][0]["attributes"][name] = file.floats(&[slots; 3]).into();
    }
    assert_near(&lowest(&file, "{ duration: 1s }")["value"], 2.0, 1e-9);
    file.inspect().expect(0, "a skin has joints outside the default scene");
}

#[test]
fn a_pointer_moves_one_weight_and_leaves_the_others() {
    let mut file = Gltf::new(json!([{ "name": "face", "mesh": 0, "weights": [0.25, 0] }]), &[0]);
    file.add_triangle(2);
    file.key_floats("/nodes/0/weights/1", &[0.0, 1.0], &[[0.0], [1.0]]);
    let trace = file.trace("{ fps: 2 }");
    assert_eq!([trace.channel("face.morph.0"), trace.channel("face.morph.1")], [[0.25; 3], [0.0, 0.5, 1.0]]);
    file.key_floats("/nodes/0/weights/2", &[0.0], &[[1.0]]);
    file.inspect().expect(0, "not played: `/nodes/0/weights/2`");
}

#[test]
fn a_channel_that_is_not_played_still_sets_the_clips_length() {
    for pointer in ["/materials/0/pbrMetallicRoughness/roughnessFactor", "/nodes/0/weights"] {
        let mut file = Gltf::slider();
        file.key_floats(pointer, &[0.0, 3.0], &[[0.0], [1.0]]);
        assert_eq!(file.trace("{}").length(), 3.0);
        file.trace("{ loop: true, duration: 2.5s, fps: 2 }").assert_ends_at("a", [1.0, 0.0, 0.0]);
        file.inspect().expect(0, &format!("not played: `{pointer}`"));
    }
}

/// A triangle whose base is 1 m up, and another 1 m down under a node that says whether it `is_visible`.
fn two_triangles(is_visible: bool) -> Gltf {
    let says = |visible| json!({ "KHR_node_visibility": { "visible": visible } });
    let nodes = json!([
        { "name": "body", "mesh": 0, "translation": [0, 1, 0] },
        { "name": "holder", "children": [2], "extensions": says(is_visible) },
        { "name": "prop", "mesh": 0, "translation": [0, -1, 0], "extensions": says(true) },
    ]);
    let mut file = Gltf::new(nodes, &[0, 1]);
    file.add_triangle(0);
    file
}

fn lowest(file: &Gltf, schedule: &str) -> Value {
    file.project(&format!("schedule: {schedule}\nexpect: [lowest_point]")).verdicts().remove(0)
}

#[test]
fn a_hidden_node_hides_every_mesh_below_it() {
    for (is_visible, y, height) in [(true, -1.0, 3.0), (false, 1.0, 1.0)] {
        let file = two_triangles(is_visible);
        assert_near(&lowest(&file, "{ duration: 1s }")["value"], y, 1e-9);
        assert_near(&file.project("expect: [size: { max: 9m }]").verdicts()[0]["value"], height, 1e-9);
    }
}

#[test]
fn a_mesh_counts_only_while_its_clip_shows_it_and_so_does_its_export() {
    let mut file = two_triangles(false);
    let shown = file.booleans(&[0, 255, 0]);
    file.key(&format!("/nodes/1/{VISIBLE}"), &[0.0, 1.0, 2.0], shown);
    assert_eq!(file.trace("{ fps: 2 }").channel("holder.visible"), [0.0, 0.0, 1.0, 1.0, 0.0]);
    assert_near(&lowest(&file, "{ duration: 0.9s }")["value"], 1.0, 1e-9);
    let verdict = lowest(&file, "{ fps: 2 }");
    assert_eq!((&verdict["value"], &verdict["at"]["frame"]), (&json!(-1.0), &json!(2)));

    let project = file.project("schedule: { fps: 2 }");
    project.rigprobe("export cases/case.yaml -o cases/out.glb").expect(0, "");
    project.replace("cases/case.yaml", "a.gltf", "out.glb");
    assert_eq!(Trace::of(&project).channel("holder.visible"), [0.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_mesh_that_is_never_shown_is_no_evidence() {
    let mut file = two_triangles(false);
    let shown = file.booleans(&[0, 0]);
    file.key(&format!("/nodes/1/{VISIBLE}"), &[0.0, 1.0], shown);
    let verdict = &file.project("expect: [lowest_point: { mesh: prop }]").verdicts()[0];
    assert!(verdict["outcome"] == "failed" && !verdict["value"].is_number(), "{verdict}");
}
