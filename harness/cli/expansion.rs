//! Names, matrices, defaults and requirements.

use crate::support::{Project, assert_near};

const POINT: &str = "rig: {bones: {a: {}}}\nexpect: [finite]\n";

fn names(project: &Project) -> Vec<String> {
    project.rigprobe("list").expect(0, "").stdout.lines().map(str::to_owned).collect()
}

/// The time of the run's last sample.
fn end(project: &Project, arguments: &str) -> serde_json::Value {
    project.rigprobe(&format!("trace {arguments}")).json().pop().unwrap()["t"].take()
}

#[test]
fn a_name_is_the_path_then_the_axes_in_file_order_then_the_probe() {
    let project = Project::new();
    let case = "rig: {bones: {a: {}}, clips: {Walk: {}, 1.50: {}}}\nmatrix: {fps: [60, 23.976], clip: all, exclude: [{clip: W*, fps: 60}]}\n\
                schedule: {clip: $clip, fps: $fps}\nexpect: [finite, finite: {name: again}]";
    project.write("cases/fox/gait.v2.YML", case);
    project.write("cases/fox/legs.rig.yaml", "not a case");
    let runs = ["fps=60::clip=1.50", "fps=23.976::clip=Walk", "fps=23.976::clip=1.50"];
    let expected: Vec<_> =
        runs.iter().flat_map(|run| ["finite", "again"].map(|probe| format!("fox::gait.v2::{run}::{probe}"))).collect();
    assert_eq!(names(&project), expected);
    assert_eq!(project.rigprobe("list cases/fox/gait.v2.YML cases/fox").stdout, project.rigprobe("list").stdout);
}

#[test]
fn ranges_keep_their_decimals_and_axes_may_use_earlier_ones() {
    let matrix = "matrix: {pace: [{name: slow, most: 0.3s}], t: {from: 0.1s, to: '${pace.most}', step: 0.1s}}";
    let project = Project::with_case(&format!("{POINT}{matrix}\nschedule: {{duration: $t}}"));
    assert_eq!(names(&project), ["0.1s", "0.2s", "0.3s"].map(|time| format!("case::pace=slow::t={time}::finite")));
    assert_near(&end(&project, "cases/case.yaml --filter t=0.3s"), 0.3, 1e-12);
}

#[test]
fn a_named_map_stands_for_itself_without_its_name() {
    let project =
        Project::with_case(&format!("{POINT}matrix: {{pace: [{{name: slow, fps: 2, steps: 3}}]}}\nschedule: $pace"));
    assert_eq!(end(&project, "cases/case.yaml"), 1.5);
}

#[test]
fn one_unreadable_file_in_a_glob_fails_alone() {
    let project = Project::with_case(
        "matrix: {file: {glob: '**/*.glb'}, clip: all}\nrig: $file\nschedule: {clip: $clip}\nexpect: [finite: {name: '${file.stem}'}]",
    );
    project.add_scene("loop_good");
    project.write("cases/art/bad.glb", "version https://git-lfs.github.com/spec/v1\n");
    project.rigprobe("run").expect(2, "Git LFS pointer").expect(2, "1 passed, 0 failed, 1 error");
    assert_eq!(
        project.rigprobe("list").stdout,
        "case::file=art/bad.glb\ncase::file=loop_good.glb::clip=Scene::loop_good\n"
    );
}

#[test]
fn defaults_reach_down_and_keep_their_own_paths_and_lines() {
    let project = Project::new();
    project.add_scene("loop_good");
    project.write("cases/_defaults.yaml", "rig: loop_good.glb\nschedule: {fps: 10, steps: 5}\nexpect: [finite]");
    project.write("cases/deep/_defaults.yaml", "rig: {units: cm}\nschedule: {dt: 1s}");
    project.write("cases/deep/plain.yaml", "");
    project.write("cases/deep/own.yaml", "schedule: {steps: ~}\nexpect: [loop_seam]");
    assert_eq!(names(&project), ["deep::own::loop_seam", "deep::plain::finite"]);
    assert_eq!([end(&project, "cases/deep/plain.yaml"), end(&project, "cases/deep/own.yaml")], [5.0, 1.0]);
    project.replace("cases/deep/_defaults.yaml", "1s", "1m");
    project.rigprobe("run").expect(2, "--> cases/deep/_defaults.yaml:2:16");
}

#[test]
fn an_unmet_requirement_ignores_the_case_unless_all_are_required() {
    let case = "requires: {env: ART}\nmatrix: {file: {glob: '${env.ART}/*.glb'}, clip: all}\nrig: $file\nschedule: {clip: $clip}\nexpect: [snapshot]";
    let project = Project::new();
    project.write("cases/deep/case.yaml", case);
    project.add_scene("loop_good");
    project.rigprobe("ART=cases run --update").expect(0, "1 passed");
    project.rigprobe("run").expect(0, "0 passed, 0 failed, 1 ignored (the first needs the environment variable ART)");
    project.rigprobe("RIGPROBE_REQUIRE_ALL=1 run").expect(1, "needs the environment variable ART");
    project.rigprobe("review --prune").expect(0, "0 orphaned snapshots pruned");
    project.write("cases/deep/case.yaml", format!("{POINT}requires: {{command: no-such-program}}"));
    project.rigprobe("run").expect(0, "needs the command `no-such-program`");
}

#[test]
fn a_case_means_the_same_however_it_was_saved() {
    let case = "# é\nrig:\n  bones:\n    尾: {}\nschedule:\n  drive:\n    尾.at.x: {0s: 0, 1s: 2.5 cm}\nexpect:\n  - loop_seam\n";
    let expected = Project::with_case(case).verdicts();
    assert_eq!(expected[0]["value"], 0.025);
    let utf16: Vec<u8> = format!("\u{feff}{case}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{case}").into_bytes(), case.replace('\n', "\r\n").into_bytes(), utf16] {
        let project = Project::new();
        project.write("cases/case.yaml", saved);
        assert_eq!(project.verdicts(), expected);
    }
    let project = Project::new();
    project.write("cases/case.yaml", b"rig: a.glb\nabout: caf\xe9");
    project.rigprobe("run").expect(2, "line 2 is not valid Unicode");
}

#[test]
fn samples_fall_where_the_schedule_says() {
    let times = |schedule: &str| -> Vec<f64> {
        let trace =
            Project::with_case(&format!("{POINT}schedule: {{{schedule}}}")).rigprobe("trace cases/case.yaml").json();
        trace[1..].iter().map(|sample| sample["t"].as_f64().unwrap()).collect()
    };
    assert_eq!(times("dt: 0.1s, duration: 0.3s"), [0.0, 0.1, 0.2, 3.0 * 0.1]);
    assert_eq!(times("fps: 4, duration: 0.7s"), [0.0, 0.25, 0.5]);
    assert_eq!(times("duration: 2s, sample: {grid: 5}"), [0.0, 0.5, 1.0, 1.5, 2.0]);
    assert_eq!(times("fps: 8, sample: [2f, 0.3s]"), [0.25, 0.3]);
    assert_eq!(
        times("fps: 4, duration: 1.5s, events: [{at: 0.2s, hitch: 0.625s}]"),
        [0.0, 0.25, 0.875, 1.0, 1.25, 1.5]
    );
    assert_eq!(times("fps: 4, duration: 1s, events: [{at: 0.4s, hitch: 1s}]"), [0.0, 0.25, 0.5, 1.5]);
    assert_eq!(times("pace: [0.25s, 0s, 0.5s], steps: 4"), [0.0, 0.25, 0.75, 1.0]);
    assert_eq!(times("fps: 2, substeps: 8, events: [{at: 0.5s, hold: 1f}]"), [0.0, 0.5, 1.0]);
    let jittered = times("fps: 10, steps: 200, pace: {jitter: 30%, seed: 7}");
    let frames: Vec<_> = jittered.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(frames.len() == 200 && frames.iter().all(|frame| (0.07..=0.13).contains(frame)));
    assert!(frames.iter().any(|&frame| frame < 0.075) && frames.iter().any(|&frame| frame > 0.125));
    assert_ne!(jittered, times("fps: 10, steps: 200, pace: {jitter: 30%, seed: 8}"));
    let irregular = times("duration: 1s, sample: {irregular: 50}");
    assert!(irregular.len() == 50 && irregular.is_sorted() && irregular[49] < 1.0);
    assert!(irregular.iter().all(|time| (time * 120.0).fract() > 1e-4));
}

#[test]
fn a_generated_rig_depends_only_on_its_seed_and_number() {
    let trace = |rig: &str, number: u32| {
        let project =
            Project::with_case(&format!("rig: {{generate: chain, {rig}}}\nschedule: {{steps: 2}}\nexpect: [finite]"));
        assert_eq!(names(&project)[..2], ["case::rig=0::finite", "case::rig=1::finite"]);
        project.rigprobe(&format!("trace cases/case.yaml --filter rig={number}")).json()
    };
    assert_eq!(trace("count: 2, seed: 5", 1), trace("count: 30, seed: 5", 1));
    assert_ne!(trace("count: 2, seed: 5", 1), trace("count: 2, seed: 5", 0));
    assert_ne!(trace("count: 2, seed: 5", 1), trace("count: 2, seed: 6", 1));
}
