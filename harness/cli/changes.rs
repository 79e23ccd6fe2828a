//! Many changed snapshots, in one screen that points at their cause.

use crate::support::{Project, REPOSITORY, assert_near};

const CASE: &str = "cases/case.yaml";
const SCREEN_LINES: usize = 24;

const CAT: &str = "
bones:
  hips: { at: [0, 0.5, 0] }
  tail: { parent: hips, chain: 3, step: [-10cm, 0, 0] }
  ear: { parent: hips, at: [0, 20cm, 0], chain: 2, step: [0, 5cm, 0] }
clips:
  hop: { hips.at.y: { 0s: 0.5, 0.1s: 0.6, 0.3s: 0.5 } }
  dodge: { hips.at.z: { 0s: 0, 0.1s: 0.2, 0.3s: 0.2 } }
parts:
  brush: { chain: 'tail*', material: { f: 3Hz, zeta: 0.3 } }
  ear: { chain: 'ear*', material: ear }
";

/// A slide of `n` times some length is the whole change, so its size is known.
const SLIDERS: &str = "
matrix: { n: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] }
rig:
  bones: { base: {}, slider: { parent: base, at: [0mm, 0, 0] } }
  clips: { 'clip${n}': { base.at.y: { 0s: 0, 0.1s: 1 } } }
expect: [snapshot]
";

fn accept_all(project: &Project) {
    project.rigprobe("run --update").expect(0, "written");
}

#[test]
fn one_damping_constant_across_500_snapshots_is_named_in_one_screen() {
    let project = Project::with_case(
        "rig: cat.rig.yaml
matrix: { clip: all, fps: { from: 20, to: 44, step: 1 }, speed: { from: 1, to: 1.9, step: 0.1 } }
schedule: { clip: $clip, fps: $fps, speed: $speed }
expect: [snapshot]",
    );
    project.write("cases/cat.rig.yaml", CAT);
    accept_all(&project);
    project.replace("cases/cat.rig.yaml", "zeta: 0.3", "zeta: 0.35");
    for (command, status) in [("run", 1), ("review", 0), ("CI=true run --format markdown", 1)] {
        let output = project.rigprobe(command).expect(status, "500 snapshots: 500 moved");
        let output = output.expect(status, "all 500 that moved start in the chain `brush`, at `tail1`\n");
        let screen = output.stdout.split("<details>").next().unwrap();
        assert!(screen.lines().count() <= SCREEN_LINES && screen.lines().all(|line| line.len() <= 100), "{screen}");
        let rows = screen.lines().filter(|line| line.contains(" 250 ") && line.contains("cases/cat.rig.yaml"));
        assert!(rows.count() == 2 && !screen.contains("ear"), "{screen}");
    }
}

#[test]
fn a_spring_and_a_spine_constraint_are_named_too() {
    let tail = std::fs::read_to_string(format!("{REPOSITORY}/cases/spine/tail.rig.yaml")).unwrap();
    let hair = CAT.split("parts:").next().unwrap().to_owned() + "springs: { hair: { chain: 'tail*', drag: 0.85 } }";
    for (rig, clip, source) in [
        (tail, "lunge", "in the physics constraint `wag`, at `tail`"),
        (hair, "hop", "in the spring `hair`, at `tail1`"),
    ] {
        let project = Project::with_case(&format!(
            "rig: a.rig.yaml\nmatrix: {{fps: [24, 30, 48, 60, 90, 120]}}\nschedule: {{clip: {clip}, fps: $fps}}\nexpect: [snapshot]"
        ));
        project.write("cases/a.rig.yaml", rig);
        accept_all(&project);
        project.replace("cases/a.rig.yaml", ": 0.85", ": 0.7");
        project.rigprobe("run").expect(1, &format!("all 6 that moved start {source}"));
        project.rigprobe("review").expect(0, source);
    }
}

#[test]
fn a_turn_within_the_tolerance_is_blamed_only_if_it_explains_the_change() {
    let case = "
rig: { bones: { arm: {}, hand: { parent: arm, at: [1m, 0, 0] }, finger: { parent: hand, at: [0cm, 0, 0] } } }
schedule: { steps: 2, drive: { arm.turn.z: { 0s: 0deg }, arm.at.z: { 0s: 0mm } } }
expect: [snapshot]";
    // 0.05° is 0.026 mm at the arm's own shell, and 0.87 mm at the hand.
    for (edits, bone) in [(&[("0deg", "0.05deg")][..], "arm"), (&[("0mm", "0.05mm"), ("0cm", "1cm")], "finger")] {
        let project = Project::with_case(case);
        accept_all(&project);
        for (from, to) in edits.iter() {
            project.replace(CASE, from, to);
        }
        let change = project.verdicts()[0]["change"].take();
        assert!(change["bone"] == bone && change["other_branches"] == 0, "{change}");
    }
}

#[test]
fn one_part_does_not_take_the_blame_for_two() {
    let project = Project::with_case("rig: cat.rig.yaml\nschedule: {clip: dodge}\nexpect: [snapshot]");
    project.write("cases/cat.rig.yaml", CAT);
    accept_all(&project);
    project
        .write("cases/cat.rig.yaml", CAT.replace("zeta: 0.3", "zeta: 0.4").replace("material: ear", "material: fur"));
    project.rigprobe("run --format markdown").expect(1, "; another branch of the rig moved too");
}

#[test]
fn parts_of_many_names_are_seen_to_be_of_one_kind() {
    let project = Project::new();
    let write = |zeta: &str| {
        for number in 0..6 {
            let rig = CAT.replace("brush", &format!("brush{number}")).replace("zeta: 0.3", zeta);
            project.write(&format!("cases/{number}.rig.yaml"), rig);
        }
    };
    project
        .write(CASE, "matrix: {n: [0, 1, 2, 3, 4, 5]}\nrig: ${n}.rig.yaml\nschedule: {clip: hop}\nexpect: [snapshot]");
    write("zeta: 0.3");
    accept_all(&project);
    write("zeta: 0.4");
    project.rigprobe("run").expect(1, "3 more in 3 other places\nevery one starts in some chain");
}

#[test]
fn changes_are_ranked_by_size_over_tolerance_and_not_by_size() {
    let project = Project::with_case(SLIDERS);
    project.write(
        "cases/fine.yaml",
        "rig: {bones: {pin: {at: [0mm, 0, 0]}}}\nschedule: {steps: 2}\nexpect: [snapshot: {within: 1um}]",
    );
    accept_all(&project);
    project.replace(CASE, "0mm", "'${n}mm'");
    project.replace("cases/fine.yaml", "0mm", "0.5mm");
    let output = project.rigprobe("run").expect(1, "12 start at `slider`\n1 starts at `pin`");
    let rows = output.stdout.lines().skip_while(|line| !line.starts_with('×')).skip(1);
    let rows: Vec<_> = rows.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[0], "500 0.5 mm 1 cases/fine.yaml pin");
    assert_eq!(rows[1], "120 12 mm 1 cases/case.yaml clip12 slider");
    assert_eq!(rows[7], "60 6 mm 1 cases/case.yaml clip6 slider");
    assert_eq!(rows[8], "… and 5 snapshots in 5 smaller groups");
    project.rigprobe(output.offered("largest")).expect(1, "`pin` moved by 0.5 mm");
    assert_near(&project.verdicts()[2]["change"]["over"], 30.0, 0.03);
}

#[test]
fn each_kind_of_change_is_kept_apart_and_below_accepts_only_what_has_a_size() {
    let project = Project::with_case(SLIDERS);
    let one = "rig: {bones: {pin: {at: [0m, 0, 0]}}}\nschedule: {steps: 2}\nexpect: [snapshot]";
    project.write("cases/exact.yaml", one.replace("[snapshot]", "[snapshot: {exact: true}]"));
    project.write("cases/grown.yaml", one);
    project.write("cases/old.yaml", one);
    accept_all(&project);
    project.replace(CASE, "0mm", "'${n}mm'");
    project.replace("cases/exact.yaml", "0m,", "1e-300m,");
    project.replace("cases/grown.yaml", "{pin:", "{cap: {}, pin:");
    std::fs::rename(project.path("cases/old.yaml"), project.path("cases/new.yaml")).unwrap();
    for format in ["pretty", "markdown"] {
        project
            .rigprobe(&format!("run --format {format}"))
            .expect(1, "16 snapshots: 12 moved, 1 changed shape, 1 changed bits, 1 added, 1 removed")
            .expect(1, "do not keep: 1 of `cases/exact.yaml`, at `pin`\n")
            .expect(1, "changed shape: `grown::snapshot`\n")
            .expect(1, "added: `new::snapshot`\n")
            .expect(1, "removed: `snapshots/old/snapshot.snap`\n");
    }
    let diffs = project.rigprobe("review --diffs").expect(0, "\n+    0 slider ").stdout;
    assert!(diffs.find("case::n=12::").unwrap() < diffs.find("case::n=2::").unwrap(), "the largest comes first");
    project.rigprobe("review --accept --filter n=1 --below 10.5mm").expect(0, "2 accepted, 0 rejected, 2 pending");
    project.rigprobe("review --accept --below 1m").expect(0, "10 accepted, 0 rejected, 3 pending");
}

#[test]
fn the_offered_command_accepts_no_more_than_was_shown() {
    for settings in ["", "CI=true"] {
        let project = Project::with_case(SLIDERS);
        project.write("cases/other.yaml", SLIDERS);
        project.rigprobe("run --snapshots kept").expect(1, "24 added");
        let output =
            project.rigprobe(&format!("{settings} run --snapshots kept --filter case::")).expect(1, "12 added");
        project.rigprobe(output.stdout.rsplit(": rigprobe ").next().unwrap()).expect(0, "");
        project.rigprobe("run --snapshots kept").expect(1, "12 passed, 12 failed");
    }
}

#[test]
fn a_crowd_of_snapshots_hides_no_broken_invariant() {
    let project = Project::with_case(&SLIDERS.replace("[snapshot]", "[snapshot, loop_seam]"));
    project.rigprobe("run").expect(1, "FAIL case::n=1::loop_seam").expect(1, "12 added");
    project.rigprobe("run --format markdown").expect(1, "**FAIL** `case::n=1::loop_seam`, and 11 more like it");
}

#[test]
fn an_added_bone_hides_no_change_in_the_others() {
    let project = Project::with_case(SLIDERS);
    project
        .write("cases/grown.yaml", "rig: {bones: {pin: {at: [0mm, 0, 0]}}}\nschedule: {steps: 2}\nexpect: [snapshot]");
    accept_all(&project);
    project.replace(CASE, "0mm", "'${n}mm'");
    project.replace("cases/grown.yaml", "{pin: {at: [0mm", "{cap: {}, pin: {at: [400mm");
    for (command, status) in [("run", 1), ("review", 0), ("run --format markdown", 1)] {
        let output = project.rigprobe(command).expect(status, "13 snapshots: 12 moved, 1 moved and changed shape\n");
        let output = output.expect(status, "changed shape: `grown::snapshot`");
        let first = output.stdout.lines().find(|line| line.contains(" mm ")).unwrap();
        assert!(["4000", "400 mm", "cases/grown.yaml", "pin"].iter().all(|cell| first.contains(cell)), "{first}");
    }
    project.rigprobe(project.rigprobe("run").offered("largest")).expect(1, "`pin` moved by 400 mm");
    project.rigprobe("review --accept --below 1m").expect(0, "12 accepted, 0 rejected, 1 pending");
}

#[test]
fn the_markdown_summary_tells_of_a_retimed_clip() {
    let project = Project::with_case(
        "rig: {bones: {a: {}}, clips: {go: {a.at.x: {0s: 0, 1s: 1}}}}\nschedule: {fps: 10}\nexpect: [snapshot]",
    );
    accept_all(&project);
    project.replace(CASE, "1s: 1", "2s: 1");
    // At 1 s the slower clip has gone half of its metre.
    let summary =
        project.rigprobe("run --format markdown").expect(1, "| 5000 | 500 mm | 1 | `cases/case.yaml` | `go` | `a` |");
    summary.expect(1, "from 11 samples up to 1 s to 21 samples up to 2 s");

    project.replace(CASE, "2s: 1", "1s: 1, 2s: 1");
    let summary = project.rigprobe("run --format markdown").expect(1, "1 snapshot: 1 changed shape");
    summary.expect(1, "to 21 samples up to 2 s\nwhat both have is within the tolerance, at 11 shared instants");
    project.rigprobe("review --accept --below 1m").expect(0, "0 accepted, 0 rejected, 1 pending");
}

#[test]
fn exact_snapshots_of_different_shapes_are_compared_in_what_both_have() {
    let case =
        "rig: {bones: {hub: {}, pin: {at: [0m, 0, 0]}}}\nschedule: {steps: 2}\nexpect: [snapshot: {exact: true}]";
    let project = Project::with_case(case);
    accept_all(&project);
    let (grown, longer, moved) = (("{hub:", "{cap: {}, hub:"), ("steps: 2", "steps: 3"), ("0m,", "400mm,"));
    for (edits, words, bits_differ) in [
        (&[grown][..], "added: `cap`\nwhat can be compared has the same bits", false),
        (&[longer], "what can be compared has the same bits", false),
        (&[grown, moved], "bits differ, first in bone `pin`\n", true),
        (&[longer, moved], "bits differ, first in frame 0\n", true),
        (&[grown, longer, moved], "nothing in common", false),
    ] {
        project.write(CASE, edits.iter().fold(case.to_owned(), |case, (from, to)| case.replace(from, to)));
        let headline = if bits_differ { "1 snapshot: 1 changed bits and shape" } else { "1 snapshot: 1 changed shape" };
        project.rigprobe("run --format markdown").expect(1, headline).expect(1, words);
        let change = project.verdicts()[0]["change"].take();
        assert!(change["kind"] == "reshaped" && (change["bits_differ"] == true) == bits_differ, "{change}");
    }
}

#[test]
fn a_larger_population_is_compared_in_the_rigs_that_both_have() {
    let case = "rig: {generate: chain, count: 3, seed: 1}\nschedule: {steps: 2}\nexpect: [snapshot: {exact: true}]";
    let project = Project::with_case(case);
    accept_all(&project);
    project.replace(CASE, "count: 3", "count: 5");
    project
        .rigprobe("run")
        .expect(1, "from 3 generated rigs to 5 generated rigs\nwhat can be compared has the same bits");
    project.replace(CASE, "steps: 2", "steps: 3");
    project.rigprobe("run --format markdown").expect(1, "1 changed bits and shape").expect(1, "bits differ in 3 rigs");
}

#[test]
fn a_small_move_of_a_bone_hides_no_large_change_of_a_morph_weight() {
    let project = Project::with_case(
        "rig: face_good.glb
schedule: {clip: none, steps: 2, root: {at: [0mm, 0, 0]}, drive: {Face.morph.blink: {0s: 0.25}}}
expect: [snapshot: {channel_within: 0.001}]",
    );
    project.add_scene("face_good");
    accept_all(&project);
    project.replace(CASE, "0mm", "0.2mm");
    project.replace(CASE, "0.25", "0.75");
    assert_near(&project.verdicts()[0]["change"]["over"], 500.0, 0.1);
}
