//! insta's variables and settings file mean what they do to insta.

use crate::support::Project;

const CASE: &str = "rig: {bones: {ball: {}}}\nschedule: {drive: {ball.at.x: {0s: 0, 0.1s: 1m}}}\nexpect: [snapshot]";

/// What a first run leaves under these settings files and variables.
fn written(files: &[(&str, &str)], variables: &str) -> &'static str {
    let project = Project::with_case(CASE);
    for (name, update) in files {
        project.write(name, format!("behavior:\n  output: minimal\n  update: {update}\n"));
    }
    project.rigprobe(&format!("{variables} run"));
    let there = |ending: &&str| project.path(&format!("snapshots/case/snapshot.{ending}")).exists();
    ["snap", "snap.new"].into_iter().find(there).unwrap_or("nothing")
}

#[test]
fn update_comes_from_the_variable_or_else_the_first_settings_file() {
    assert_eq!(written(&[(".insta.yaml", "no")], ""), "nothing");
    assert_eq!(written(&[(".insta.yaml", "no"), ("insta.yaml", "'always'")], ""), "snap");
    assert_eq!(written(&[("insta.yaml", "always"), (".config/insta.yaml", "new")], "CI=true"), "snap.new");
    assert_eq!(written(&[("insta.yaml", "always")], "INSTA_UPDATE="), "snap");
    assert_eq!(written(&[("insta.yaml", "always")], "INSTA_UPDATE=auto"), "snap.new");
    assert_eq!(written(&[("insta.yaml", "auto")], "CI=true"), "nothing");
    assert_eq!(written(&[("insta.yaml", "always"), ("top/insta.yaml", "no")], "INSTA_WORKSPACE_ROOT=top"), "nothing");
}

#[test]
fn a_member_of_a_workspace_takes_the_settings_of_its_root() {
    let project = Project::new();
    project.write("Cargo.lock", "");
    project.write("insta.yaml", "behavior: {update: always}");
    project.write("member/cases/case.yaml", CASE);
    let mut run = project.command(env!("CARGO_BIN_EXE_rigprobe"));
    assert!(run.arg("run").current_dir(project.path("member")).output().unwrap().status.success());
    assert!(project.path("member/snapshots/case/snapshot.snap").exists());
}

#[test]
fn an_unknown_update_is_an_error_even_if_nothing_changed() {
    let project = Project::with_case(CASE);
    project.rigprobe("run --update").expect(0, "");
    project.rigprobe("INSTA_UPDATE=alway run").expect(2, "INSTA_UPDATE `alway`").expect(2, "did you mean `always`?");
    project.write("insta.yaml", "behavior:\n  update: yes\n");
    project.rigprobe("run").expect(2, "unknown value `yes`").expect(2, "insta.yaml:2");
    project.write("insta.yaml", "behavior: [");
    project.rigprobe("run").expect(2, "invalid YAML");
}

#[test]
fn review_finds_the_snapshots_that_wait_in_another_folder() {
    let project = Project::with_case(CASE);
    let apart = |line: &str| project.rigprobe(&format!("INSTA_PENDING_DIR=waiting {line}"));
    for (distance, review, said, status) in [
        ("1m", "review --accept", "1 accepted", 0),
        ("2m", "review cases/case.yaml --accept", "1 accepted", 0),
        ("3m", "review --reject", "1 rejected", 1),
    ] {
        project.write("cases/case.yaml", CASE.replace("1m", distance));
        apart("run").expect(1, "");
        assert!(project.path("waiting/snapshots/case/snapshot.snap.new").exists());
        apart(review).expect(0, said);
        assert_eq!([project.files("waiting").len(), project.files("snapshots").len()], [0, 2]);
        project.rigprobe("CI=true run").expect(status, "");
    }
}
