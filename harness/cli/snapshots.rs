//! Taking, comparing, reviewing and pruning snapshots, with no Cargo project.

use crate::support::{Project, assert_near};

const CASE: &str = "cases/case.yaml";
const SNAP: &str = "snapshots/case/snapshot.snap";
const PENDING: &str = "snapshots/case/snapshot.snap.new";

/// Ten seconds of an arm, with keys that let one frame of the hand be changed alone.
const ARM: &str = "
rig:
  bones:
    shoulder: { at: [0, 1.4m, 0] }
    hand: { parent: shoulder, at: [50cm, 0, 0] }
  clips:
    swing:
      fps: 30
      shoulder.turn.z: { 0f: 0, 150f: 40deg, 300f: 0 }
      hand.at.z: { 136f: 0, 137f: 0mm, 138f: 0 }
      hand.turn.x: { 200f: 0, 201f: 0deg, 202f: 0 }
expect: [snapshot]
";

fn accepted(case: &str) -> Project {
    let project = Project::with_case(case);
    project.rigprobe("run --update").expect(0, "written");
    project
}

#[test]
fn a_missing_snapshot_fails_until_it_is_accepted() {
    let project = Project::with_case(ARM);
    let first = project.rigprobe("run").expect(1, "there is no snapshot snapshots/case/snapshot.snap yet");
    project.rigprobe("review").expect(0, "+shoulder").expect(0, "0 accepted, 0 rejected, 1 pending");
    project.rigprobe(first.offered("accept")).expect(0, "1 accepted");
    project.rigprobe("run").expect(0, "1 passed");
    assert!(project.read(SNAP).starts_with("---\nsource: cases/case.yaml\n---\n"));
    assert_eq!(project.files("snapshots").len(), 2);
}

#[test]
fn one_frame_of_one_bone_is_caught_and_the_diff_shows_that_bone_alone() {
    let project = accepted(ARM);
    project.replace(CASE, "137f: 0mm", "137f: 0.11mm");
    let verdict = project.verdicts().remove(0);
    assert_eq!([&verdict["outcome"], &verdict["at"]["bone"]], ["failed", "hand"]);
    assert_eq!(verdict["at"]["frame"], 137);
    assert_near(&verdict["value"], 0.00011, 3e-6);
    project.replace(CASE, "137f: 0.11mm", "137f: 20mm");
    let output = project.rigprobe("run").expect(1, "`hand` moved by 20 mm at frame 137");
    let changed: Vec<_> = output.stdout.lines().filter(|line| line.starts_with(['-', '+'])).collect();
    assert!(changed.len() == 2 && changed.iter().all(|line| line[1..].starts_with("hand ")), "{changed:?}");
    project.rigprobe("review --accept").expect(0, "1 accepted");
    project.rigprobe("run").expect(0, "1 passed");
    assert_eq!(project.files("snapshots").len(), 2);
}

#[test]
fn a_leaf_that_only_turns_is_caught() {
    let project = accepted(ARM);
    project.replace(CASE, "201f: 0deg", "201f: 0.25deg");
    project.rigprobe("run").expect(1, "`hand` moved by 0.13");
}

#[test]
fn noise_neither_fails_nor_rewrites() {
    let project = accepted(ARM);
    let before = project.files("snapshots");
    project.replace(CASE, "1.4m", "1400.09mm");
    project.replace(CASE, "[snapshot]", "[finite, snapshot]");
    project.rigprobe("run").expect(0, "2 passed");
    project.rigprobe("run --update").expect(0, "2 passed");
    assert_eq!(project.files("snapshots"), before);
}

#[test]
fn rejecting_or_undoing_a_change_leaves_the_files_as_they_were() {
    let project = accepted(ARM);
    let before = project.files("snapshots");
    project.replace(CASE, "40deg", "41deg");
    project.rigprobe("run").expect(1, "2 bones changed in frames 2 to 298, starting at `shoulder`");
    project.rigprobe("review --reject").expect(0, "1 rejected");
    assert_eq!(project.files("snapshots"), before);
    project.rigprobe("run").expect(1, "");
    project.write(CASE, ARM);
    project.rigprobe("run").expect(0, "1 passed");
    assert_eq!(project.files("snapshots"), before);
}

#[test]
fn nothing_is_written_under_ci() {
    let project = Project::with_case(ARM);
    let output = project.rigprobe("CI=true run").expect(1, "no snapshot");
    assert!(!project.path("snapshots").exists());
    project.rigprobe(output.offered("accept")).expect(0, "1 snapshot written");
}

#[test]
fn insta_update_unseen_accepts_only_a_first_snapshot() {
    let project = Project::with_case(ARM);
    project.rigprobe("INSTA_UPDATE=unseen run").expect(0, "1 passed");
    project.replace(CASE, "40deg", "41deg");
    project.rigprobe("INSTA_UPDATE=unseen run").expect(1, "moved");
    assert!(project.path(PENDING).exists());
}

#[test]
fn a_change_of_shape_or_tolerance_is_a_change() {
    for (from, to, sentence) in [
        ("  clips:", "    thumb: { parent: hand }\n  clips:", "added: `thumb`"),
        ("300f: 0 }", "300f: 0, 310f: 0 }", "from 301 samples up to 10 s to 311 samples"),
        ("[snapshot]", "[snapshot: {within: 1um}]", "too coarse"),
        ("[snapshot]", "[snapshot: {exact: true}]", "one snapshot is exact"),
    ] {
        let project = accepted(ARM);
        project.replace(CASE, from, to);
        project.rigprobe("run").expect(1, sentence);
    }
}

#[test]
fn a_morph_weight_is_part_of_a_snapshot() {
    let project = Project::with_case("rig: face_good.glb\nexpect: [snapshot]");
    project.add_scene("face_good");
    project.rigprobe("run --update").expect(0, "1 passed");
    project.replace(CASE, "expect", "schedule: {drive: {Face.morph.blink: {0s: 0}}}\nexpect");
    project.rigprobe("run").expect(1, "`Face.morph.blink` changed by");
}

#[test]
fn an_exact_snapshot_names_the_first_bone_and_frames_whose_bits_differ() {
    let project = accepted(&ARM.replace("[snapshot]", "[snapshot: {exact: true}]"));
    assert_eq!(project.files("snapshots").len(), 1);
    project.replace(CASE, "137f: 0mm", "137f: 1e-300m");
    project.rigprobe("run").expect(1, "bits differ, first in bone `hand` and in frames 135 to 139");
}

#[test]
fn a_crlf_checkout_passes_but_an_edit_or_a_lost_sidecar_does_not() {
    let project = accepted(ARM);
    project.replace(SNAP, "\n", "\r\n");
    project.rigprobe("run").expect(0, "1 passed");
    project.replace(SNAP, "1400.0", "1500.0");
    project.rigprobe("CI=1 run").expect(1, "was edited or merged");
    std::fs::remove_dir_all(project.path("snapshots/case/snapshot.poses")).unwrap();
    project.rigprobe("CI=1 run").expect(1, "is missing or damaged");
}

#[test]
fn a_text_that_an_editor_saved_another_way_passes_and_is_still_ours() {
    let project = accepted(ARM);
    let marked = format!("\u{feff}{}", project.read(SNAP).replace('\n', "\r\n"));
    for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        project.write(SNAP, bytes);
        assert_eq!(project.rigprobe("run").expect(0, "1 passed").stderr, "");
    }
    project.replace(CASE, "[snapshot]", "[finite]");
    project.rigprobe("review --prune").expect(0, "1 orphaned snapshot pruned");
    assert!(project.files("snapshots").is_empty());
}

#[test]
fn what_git_did_to_a_text_or_a_sidecar_is_named_and_costs_no_file() {
    let project = accepted(ARM);
    let [sidecar, text] = <[_; 2]>::try_from(project.files("snapshots")).unwrap();
    let conflict = |side: &[u8]| [b"<<<<<<< HEAD\n", side, b"\n=======\n", side, b"\n>>>>>>> topic\n"].concat();
    let (start, last_line) = str::from_utf8(&text.1).unwrap().trim_end().rsplit_once('\n').unwrap();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n".to_vec();
    let with_crlf = sidecar.1.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
    let in_last_line = format!("snapshot.snap:{} has the markers of a merge conflict", start.lines().count() + 3);
    for ((name, sound), damaged, cause) in [
        (&text, conflict(&text.1), "merge conflict"),
        (&text, [start.as_bytes(), b"\n", &conflict(last_line.as_bytes())].concat(), &in_last_line),
        (&text, pointer.clone(), "snapshot.snap: it is a Git LFS pointer"),
        (&sidecar, pointer, ".bin: it is a Git LFS pointer"),
        (&sidecar, conflict(&sidecar.1), "has merge markers"),
        (&sidecar, ["\u{feff}".as_bytes(), &sidecar.1].concat(), "has a byte order mark"),
        (&sidecar, with_crlf, "has CRLF line ends"),
    ] {
        project.write(name, damaged);
        project.rigprobe("CI=true run").expect(1, cause);
        // A run of other motion sweeps the folder, and must leave the sidecar for the text that is restored.
        project.write(CASE, ARM.replace("40deg", "41deg"));
        project.rigprobe("run").expect(1, cause);
        assert!(project.path(&sidecar.0).exists(), "{cause}");
        project.write(name, sound);
        project.write(CASE, ARM);
        project.rigprobe("run").expect(0, "1 passed");
    }
}

#[test]
fn an_exact_snapshot_with_a_merge_conflict_says_so_and_can_be_taken_again() {
    let project = accepted(&ARM.replace("[snapshot]", "[snapshot: {exact: true}]"));
    let sound = project.read(SNAP);
    project.write(SNAP, format!("{sound}<<<<<<< HEAD\n=======\n>>>>>>> topic\n"));
    project.rigprobe("run").expect(1, "merge conflict");
    project.rigprobe("review --accept").expect(0, "1 accepted");
    assert_eq!(project.read(SNAP), sound);
}

#[test]
fn insta_reads_the_source_of_a_case_of_any_name() {
    let (project, name) = (Project::new(), "cases/歩\u{85}\u{2028}\u{83} #a.yaml");
    project.write(name, ARM);
    project.rigprobe("run --update").expect(0, "1 passed");
    let (text, _) = project.files("snapshots").remove(1);
    assert_eq!(insta::Snapshot::from_file(&project.path(&text)).unwrap().metadata().source(), Some(name));
    std::fs::remove_file(project.path(name)).unwrap();
    project.rigprobe("review --prune").expect(0, "1 orphaned snapshot pruned");
}

#[test]
fn below_accepts_only_small_changes() {
    let project = accepted(&format!("matrix: {{n: [1, 9]}}\nmarks: {{m$n: 0}}{ARM}"));
    project.replace(CASE, "137f: 0mm", "137f: '${n}mm'");
    project.rigprobe("run").expect(1, "to accept all 2 pending snapshots");
    project.rigprobe("review --accept --below 5").expect(2, "a length with its unit");
    project.rigprobe("review --accept --below 5mm").expect(0, "1 accepted, 0 rejected, 1 pending");
    project.rigprobe("run").expect(1, "FAIL case::n=9::snapshot").expect(1, "1 passed");
}

#[test]
fn orphans_are_found_and_pruned_but_never_those_of_a_broken_case_or_another_tool() {
    let project = accepted(&format!("matrix: {{n: [1, 2]}}{ARM}"));
    project.write("snapshots/unit.snap", "---\nsource: src/lib.rs\n---\ntext\n");
    project.write("other/case2.yaml", ARM);
    project.rigprobe("run other --update").expect(0, "1 passed");
    project.rigprobe("run --filter n=1").expect(0, "1 passed, 0 failed");
    project.replace(CASE, "[1, 2]", "[1");
    project.rigprobe("review --prune").expect(0, "0 orphaned snapshots pruned");
    project.replace(CASE, "[1}", "[1]}");
    let output = project.rigprobe("run").expect(1, "no test uses 1 snapshot: `snapshots/case/n=2,snapshot.snap`");
    project.rigprobe(output.offered("prune")).expect(0, "1 orphaned snapshot pruned");
    project.rigprobe("run").expect(0, "1 passed, 0 failed");
    assert_eq!(project.files("snapshots").len(), 5);
}

#[test]
fn names_that_differ_only_in_case_or_punctuation_get_files_of_their_own() {
    let project = accepted(&format!("matrix: {{n: [Idle, idle, a/b, 'a|b', ..]}}\nmarks: {{m$n: 0}}{ARM}"));
    let names: std::collections::HashSet<_> =
        project.files("snapshots/case").into_iter().map(|file| file.0.to_lowercase()).collect();
    assert_eq!(names.len(), 10);
    project.rigprobe("run").expect(0, "5 passed, 0 failed");
}

#[test]
fn a_snapshot_of_a_large_rig_stays_short() {
    let project = accepted(
        "rig: {bones: {link: {chain: 1000, step: [1mm, 0, 0]}}}\nschedule: {drive: {link1.turn.z: {0s: 0, 1s: 9deg}}}\nexpect: [snapshot]",
    );
    assert!(project.read(SNAP).lines().count() < 320);
}

#[test]
fn a_case_in_the_working_directory_keeps_its_snapshots_there() {
    let project = Project::new();
    project.write("case.yaml", ARM);
    project.rigprobe("run case.yaml --update").expect(0, "1 passed");
    project.rigprobe("run . --update --snapshots elsewhere").expect(0, "1 passed");
    assert!(project.path(SNAP).exists() && project.path("elsewhere/case/snapshot.snap").exists());
}

#[test]
fn a_new_spelling_takes_no_snapshot_from_an_old_one() {
    let project = accepted(&format!("matrix: {{n: [idle]}}\nmarks: {{m$n: 0}}{ARM}"));
    project.replace(CASE, "[idle]", "[Idle, idle]");
    project.rigprobe("run --update").expect(0, "2 passed, 0 failed\n1 snapshot written");
    project.replace(CASE, "[Idle, idle]", "[Idle]");
    project.rigprobe("run --filter Idle").expect(0, "1 passed");
}

#[test]
fn one_case_folder_never_overwrites_the_snapshots_of_another() {
    let project = Project::new();
    project.write("hero/walk.yaml", ARM);
    project.write("enemy/walk.yaml", ARM.replace("40deg", "90deg"));
    project.rigprobe("run hero --update").expect(0, "1 passed");
    project.rigprobe("run enemy --update").expect(2, "belongs to hero/walk.yaml");
    project.rigprobe("run hero").expect(0, "1 passed");
}

#[test]
fn the_rounding_of_a_clips_length_is_noise() {
    let project = accepted(&format!("schedule: {{sample: {{grid: 5}}}}{ARM}"));
    project.replace(CASE, "300f", "10.000001s");
    project.rigprobe("run").expect(0, "1 passed");
}

#[test]
fn a_filter_that_matches_no_pending_snapshot_is_a_wrong_call() {
    let project = Project::with_case(ARM);
    project.rigprobe("run").expect(1, "");
    project.rigprobe("review --accept --filter nope").expect(2, "matches none of 1 pending snapshot");
}
