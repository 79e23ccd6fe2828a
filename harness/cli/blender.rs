//! Our figures against those measured in Blender.

use serde_json::{Value, json};

use crate::support::{Project, assert_near};

const TOLERANCE: f64 = 1e-4;

fn measures(scene: &str, measure: &str) -> Vec<Value> {
    let expected: Value = serde_json::from_str(include_str!("../../cases/blender/scenes/expected.json")).unwrap();
    let all = expected["scenes"][scene]["measures"].as_array().unwrap();
    let found: Vec<_> = all.iter().filter(|entry| entry["measure"] == measure).cloned().collect();
    assert!(!found.is_empty());
    found
}

fn project(scene: &str, expect: Value) -> Project {
    let project = Project::with_case(&json!({ "rig": format!("{scene}.glb"), "expect": expect }).to_string());
    project.add_scene(scene);
    project
}

#[test]
fn foot_slip_agrees_whether_contacts_are_given_or_found() {
    for scene in ["walk_good", "walk_eased_root", "walk_eased_feet", "walk_sliding"] {
        for measure in measures(scene, "foot_slip") {
            let (bone, expected) = (&measure["args"]["node"], measure["result"].as_array().unwrap());
            let window = |contact: &Value| [0, 1].map(|end| format!("{}f", contact["range"][end]));
            let windows: Vec<_> = expected.iter().map(window).collect();
            let expect = json!([
                { "foot_slip": { "name": "given", "bones": bone, "contacts": windows } },
                { "foot_slip": { "name": "by_bone", "contacts": { bone.as_str().unwrap(): windows } } },
                { "foot_slip": { "name": "found", "bones": bone } },
            ]);
            for verdict in project(scene, expect).verdicts() {
                assert_eq!(verdict["outcome"], if scene == "walk_good" { "passed" } else { "failed" });
                let contacts = verdict["details"]["contacts"].as_array().unwrap();
                assert_eq!(contacts.len(), expected.len(), "{verdict}");
                for (ours, theirs) in contacts.iter().zip(expected) {
                    assert_eq!(ours["frames"], theirs["range"], "{verdict}");
                    assert_near(&ours["slide"], theirs["slide"].as_f64().unwrap(), TOLERANCE);
                    assert_near(&ours["lift"], theirs["lift"].as_f64().unwrap(), TOLERANCE);
                }
            }
        }
    }
}

#[test]
fn loop_seam_agrees_in_pose_and_in_velocity() {
    for scene in ["loop_good", "loop_seam", "loop_kink"] {
        let expected = &measures(scene, "loop_seam")[0]["result"];
        let figure = |name: &str| expected[name].as_f64().unwrap();
        let expect = json!([
            { "loop_seam": { "bones": "tail.tip" } },
            { "loop_seam": { "bones": "tail.tip", "of": "velocity", "name": "velocity" } },
        ]);
        let verdicts = project(scene, expect).verdicts();
        assert_near(&verdicts[0]["value"], figure("position_gap"), TOLERANCE);
        assert_near(&verdicts[1]["value"], figure("step_change_at_seam"), TOLERANCE);
        assert_near(
            &verdicts[1]["details"]["largest_step_change_inside"],
            figure("largest_step_change_inside"),
            TOLERANCE,
        );
    }
}

#[test]
fn a_trace_holds_the_positions_that_blender_computed() {
    let expected = &measures("reach_stretch", "sample_world")[0]["result"];
    let trace = project("reach_stretch", json!([])).rigprobe("trace cases/case.yaml").json();
    let hand = trace[0]["bones"].as_array().unwrap().iter().position(|name| name == "hand").unwrap();
    assert_eq!(trace.len() - 1, expected.as_array().unwrap().len());
    for (sample, blender) in trace[1..].iter().zip(expected.as_array().unwrap()) {
        let [x, y, z] = [0, 1, 2].map(|axis| blender[axis].as_f64().unwrap());
        for (index, position) in [(3, x), (7, z), (11, -y)] {
            assert_near(&sample["world"][hand][index], position, TOLERANCE);
        }
    }
}
