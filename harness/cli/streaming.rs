//! A run keeps only what its probes read, and their verdicts are the same whatever it keeps.

use serde_json::Value;

use super::explain::faulty_examples;
use crate::support::{Project, assert_near};

/// Less than 2,000 frames of one bone.
const SMALL: &str = "RIGPROBE_MAX_TRACE_BYTES=180000 RIGPROBE_KEPT_BYTES=0";

#[test]
fn every_probe_says_the_same_of_a_run_that_is_kept_and_one_that_is_not() {
    let project = faulty_examples();
    let streamed = project.rigprobe("RIGPROBE_KEPT_BYTES=0 run --format json").json();
    for (path, text) in project.files("cases").into_iter().filter(|(path, _)| path.ends_with(".yaml")) {
        let mut case: serde_yaml::Value = serde_yaml::from_slice(&text).unwrap();
        case["expect"]
            .as_sequence_mut()
            .unwrap()
            .push(serde_yaml::from_str("assert: {name: keep, that: t >= 0s}").unwrap());
        project.write(&path, serde_yaml::to_string(&case).unwrap());
    }
    let mut kept = project.verdicts();
    kept.retain(|verdict| !verdict["name"].as_str().unwrap().ends_with("::keep"));
    let gist =
        |verdict: &Value| ["name", "outcome", "value", "at", "details", "message"].map(|key| verdict[key].clone());
    assert_eq!(kept.len(), streamed.len());
    for (kept, streamed) in kept.iter().zip(&streamed) {
        assert_eq!(gist(kept), gist(streamed));
    }
}

#[test]
fn a_run_too_large_to_keep_is_judged_by_the_probes_that_need_not_keep_it() {
    let project = Project::with_case(
        "
rig:
  bones: {hips: {at: [0, 1, 0]}, arm: {parent: hips, chain: 9, step: [10cm, 0, 0]}, foot: {}}
schedule:
  fps: 10
  drive: {foot.at.x: {0s: 0, 100s: 5cm}, hips.at.y: {0s: 1m, 40s: 1m, 50s: 75cm, 100s: 75cm}}
expect:
  - finite
  - bone_length
  - stays_within: {bones: hips, region: {y: [50cm, 2m]}}
  - matches: {schedule: {root: {at: [0, 0, 2mm]}}, within: 1cm}
  - foot_slip: {contacts: [0s, 100s], max: 1m}
  - hold_drift: {bones: foot, holds: [0s, 20s], max: 1m}
  - no_interpenetration: {bones: hips, against: ground}
  - loop_seam: {max: 1m}
  - overshoot: {keys: [0s, 100s]}
  - stays_within: {name: versus, bones: hips, region: {y: [50cm, 2m]}, versus: {schedule: {fps: 5}, within: 1mm}}",
    );
    let verdicts = project.rigprobe(&format!("{SMALL} run --format json")).expect(0, "").json();
    for (verdict, value) in verdicts.iter().zip([0.0, 0.0, 0.25, 0.002, 0.05, 0.01, 0.75, 0.25, 0.0, 0.25]) {
        assert_near(&verdict["value"], value, 1e-12);
    }
    project.replace("cases/case.yaml", "- finite", "- pops");
    project.rigprobe(&format!("{SMALL} run")).expect(2, "RIGPROBE_MAX_TRACE_BYTES");
}

#[test]
fn a_nan_in_a_run_that_is_not_kept_is_found_where_it_is() {
    let project = Project::with_case(
        "rig: {bones: {a: {}, b: {parent: a, at: [1, 0, 0]}}}
schedule: {duration: 60s, drive: {b.at.y: sqrt(1 - t / 30s) * 1m}}
expect: [finite, bone_length, bone_length: {name: before, during: [0s, 30s], max: 1}, matches: {schedule: {drive: ~}}]",
    );
    let verdicts = project.rigprobe(&format!("{SMALL} run --format json")).json();
    let messages: Vec<_> = verdicts.iter().map(|verdict| verdict["message"].as_str().unwrap()).collect();
    assert!(messages[0].contains("frames 1801 to 3600, starting at `b`"), "{messages:?}");
    assert!([1, 3].iter().all(|&test| messages[test].ends_with("`b` is NaN or infinite at frame 1801 of the run")));
    assert_eq!(verdicts[2]["outcome"], "passed");
}

#[test]
fn a_recording_and_a_snapshot_that_are_not_kept_are_the_same_to_the_bit() {
    let project = Project::with_case("rig: face_good.glb\nexpect: [snapshot, snapshot: {name: exact, exact: true}]");
    project.add_scene("face_good");
    project.rigprobe("run --update").expect(0, "2 passed");
    let (stored, trace) = (project.files("snapshots"), project.rigprobe("trace cases/case.yaml").stdout);
    assert_eq!(project.rigprobe("RIGPROBE_KEPT_BYTES=0 trace cases/case.yaml").stdout, trace);
    project.write("cases/face.jsonl", trace);
    project.replace("cases/case.yaml", "expect", "engine: {recorded: face.jsonl}\nexpect");
    std::fs::remove_dir_all(project.path("snapshots")).unwrap();
    project.rigprobe("RIGPROBE_KEPT_BYTES=0 run --update").expect(0, "2 passed");
    assert!(project.files("snapshots") == stored);
}
