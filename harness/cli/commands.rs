//! Exit statuses, formats and the commands that a failure offers.

use serde_json::json;

use crate::support::{Project, assert_near};

const SLIDER: &str = "rig: {bones: {slider: {}}, clips: {ramp: {slider.at.x: {0s: 0, 1s: 1m}}}}\n";

#[test]
fn the_status_is_that_of_the_worst_test_and_a_broken_case_stops_no_other() {
    let project = Project::with_case(&format!("{SLIDER}expect: [finite]"));
    project.rigprobe("run").expect(0, "1 passed, 0 failed");
    project.write("cases/open.yaml", format!("{SLIDER}expect: [loop_seam]"));
    project.rigprobe("run").expect(1, "1 passed, 1 failed");
    project.write("cases/broken.yaml", format!("{SLIDER}matrix: {{n: [1, 2]}}\nexpect: [finite, finit]"));
    project.rigprobe("run").expect(2, "1 passed, 1 failed, 1 error");
    let listed = project.rigprobe("list").expect(2, "did you mean `finite`?");
    assert_eq!(listed.stdout, "broken\ncase::finite\nopen::loop_seam\n");
    project.rigprobe("run --exact --filter broken::n=1::finite").expect(2, "unknown probe");
}

#[test]
fn finding_no_test_is_an_error() {
    let project = Project::new();
    project.rigprobe("run").expect(2, "there is no file or folder cases");
    project.write("cases/_notes.yaml", "");
    project.rigprobe("run").expect(2, "no test was found");
    project.write("cases/case.yaml", format!("{SLIDER}expect: [finite]"));
    project.rigprobe("run --filter nothing").expect(2, "matches the filter");
    project.rigprobe("run --jobs 0").expect(2, "--jobs");
}

#[test]
fn json_gives_the_value_and_its_place() {
    let project = Project::with_case(&format!(
        "{SLIDER}schedule: {{fps: 10, first_frame: 1}}\nexpect: [loop_seam: {{name: seam, max: 2cm}}]"
    ));
    let mut verdict = project.verdicts().remove(0);
    assert!(verdict["message"].take().as_str().unwrap().contains("`slider` ends the loop 1 m"));
    assert!(verdict.as_object_mut().unwrap().remove("likely").unwrap().is_string());
    assert_eq!(verdict.as_object_mut().unwrap().remove("failure").unwrap()["file"], "cases/case.yaml");
    let expected = json!({
        "case": "case", "name": "case::seam", "outcome": "failed", "probe": "loop_seam", "known": false, "value": 1.0, "unit": "m", "min": null, "max": 0.02,
        "at": { "t": 1.0, "frame": 11, "bone": "slider" }, "details": { "origin_gap": 1.0 }, "message": null,
    });
    assert_eq!(verdict, expected);
}

#[test]
fn the_offered_command_reruns_just_that_test_whatever_its_name() {
    let project = Project::new();
    let clips = r#"{"it's $$HOME | `x`": {a.at.x: {0s: 0, 1s: 1}}, other: {a.at.x: {0s: 0, 1s: 1}}}"#;
    let case = format!(
        "rig: {{bones: {{a: {{}}}}, clips: {clips}}}\nmatrix: {{clip: all}}\nschedule: {{clip: $clip}}\nexpect: [loop_seam]"
    );
    project.write("my motion/歩く.yaml", case);
    let first = project.rigprobe("run 'my motion'").expect(1, "0 passed, 2 failed");
    project
        .rigprobe(first.offered("rerun"))
        .expect(1, "0 passed, 1 failed")
        .expect(1, "歩く::clip=it's $HOME | `x`::loop_seam");
}

#[test]
fn many_failures_fit_on_a_screen_and_are_the_same_at_any_thread_count() {
    let project = Project::with_case(&format!(
        "{SLIDER}matrix: {{fps: {{from: 1, to: 500}}}}\nschedule: {{fps: $fps}}\nexpect: [loop_seam]"
    ));
    let output = project.rigprobe("run --jobs 1").expect(1, "… and 493 more like these");
    assert!(output.stdout.lines().count() < 30);
    assert_eq!(output.stdout, project.rigprobe("RIGPROBE_MEMORY_BYTES=1 run --jobs 8").stdout);
}

#[test]
fn colour_comes_only_when_asked_for_and_names_cannot_add_any() {
    let project = Project::with_case(
        "rig: {bones: {\"a\\e[31m\": {}}, clips: {c: {\"a\\e[31m.at.x\": {0s: 0, 1s: 1}}}}\nexpect: [loop_seam]",
    );
    assert!(!project.rigprobe("run").expect(1, "a\\u{1b}[31m").stdout.contains('\x1b'));
    project.rigprobe("run --color always").expect(1, "\x1b[1m");
}

#[test]
fn a_trace_is_row_major_and_reads_back_to_the_bit() {
    let case = "rig: {bones: {a: {at: [0.1, 0.2, 0.30000000000000004], turn: [0, 0, 90deg]}, b: {parent: a, scale: 1e308, at: [2, 0, 0]}, \
                c: {parent: b, scale: -10}}}\nmatrix: {fps: [24, 240]}\nschedule: {fps: $fps, steps: 2}";
    let project = Project::with_case(case);
    project.rigprobe("trace cases/case.yaml").expect(2, "2 runs match");
    let trace = project.rigprobe("trace cases/case.yaml --filter fps=24").json();
    let header =
        json!({ "trace": 1, "space": "3d", "bones": ["a", "b", "c"], "parents": [null, 0, 1], "precision": "f64" });
    assert_eq!((trace.len(), &trace[0]), (4, &header));
    let (sample, a) = (&trace[3], &trace[3]["world"][0]);
    assert_eq!([&sample["t"], &a[3], &a[7], &a[11]], [2.0 / 24.0, 0.1, 0.2, 0.1 + 0.2]);
    assert_near(&a[1], -1.0, 1e-15);
    assert_near(&sample["world"][1][7], 2.2, 1e-15);
    assert_eq!([&sample["world"][2][1], &sample["world"][2][4]], ["Infinity", "-Infinity"]);
}

#[test]
fn a_limit_is_refused_until_it_is_raised() {
    let project = Project::with_case(&format!("{SLIDER}expect: [assert: t >= 0s]"));
    for variable in [
        "RIGPROBE_MAX_STEPS",
        "RIGPROBE_MAX_TRACE_BYTES",
        "RIGPROBE_MAX_YAML_BYTES",
        "RIGPROBE_MAX_BONE_DEPTH",
        "RIGPROBE_MAX_TESTS",
    ] {
        project.rigprobe(&format!("{variable}=0 run")).expect(2, &format!("set {variable} to raise it"));
        project.rigprobe(&format!("{variable}=10000 run")).expect(0, "1 passed");
    }
}

#[test]
fn a_command_finishes_its_work_when_its_reader_has_gone() {
    let project = Project::with_case("rig: { bones: { a: {} } }\nschedule: { steps: 1 }\nexpect: [snapshot]");
    project.rigprobe("run").expect(1, "1 failed");
    for call in ["adapter write three", "review --diffs", "review --accept --prune", "run"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(env!("CARGO_BIN_EXE_rigprobe"));
        assert!(command.args(call.split(' ')).stdout(writer).status().unwrap().success(), "{call}");
    }
    assert_eq!(project.files("three").len(), 3);
}

#[test]
fn flags_reach_a_rig_as_they_are_typed_and_through_no_file() {
    let project = Project::new();
    project.write("$cost.rig.yaml", "{ bones: { a: {} }, clips: { $up: { a.at.y: { 0s: 0, 1s: 1m } }, still: {} } }");
    let mut command = project.command(env!("CARGO_BIN_EXE_rigprobe"));
    let output = command.env("TMPDIR", project.path("missing")).args(["inspect", "$cost.rig.yaml"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("$up"));
}
