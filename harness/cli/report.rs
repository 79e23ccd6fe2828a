//! `rigprobe report`: its files, its status, and `--against`. `harness/browser` drives the page itself.

use crate::support::Project;

fn arm(angle: &str) -> String {
    let rig = "rig: { bones: { arm: {}, '</script><b>': { parent: arm, at: [1m, 0, 0] } } }";
    format!("{rig}\nschedule: {{ drive: {{ arm.turn.z: {{ 0s: 0deg, 0.2s: {angle} }} }} }}\nexpect: [snapshot]")
}

fn git(project: &Project, line: &str) {
    project.shell("git", &format!("-c user.name=test -c user.email=test@example.invalid {line}")).expect(0, "");
}

/// Three accepted snapshots under `folder`, in a commit called `base`.
fn committed(folder: &str) -> Project {
    let project = Project::new();
    for name in ["kept", "moved", "gone"] {
        project.write(&format!("{folder}/{name}.yaml"), arm("30deg"));
    }
    project.rigprobe(&format!("run '{folder}' --update")).expect(0, "3 snapshots written");
    for line in ["init -q", "add .", "commit -qm first", "tag base"] {
        git(&project, line);
    }
    project
}

#[test]
fn a_report_has_the_status_of_the_run_and_writes_no_snapshot() {
    let project = Project::with_case(&arm("30deg"));
    project.rigprobe("INSTA_UPDATE=always report --out out").expect(1, "0 passed, 1 failed");
    assert!(!project.path("snapshots").exists());
    project.rigprobe("run --update").expect(0, "");
    project.write("cases/case.yaml", arm("40deg"));
    project.rigprobe("run").expect(1, "");
    let pending = project.files("snapshots");
    project.rigprobe("INSTA_UPDATE=force report --out out").expect(1, "summary.md and 1 picture");
    assert!(project.read("out/summary.md").contains("1 moved"));
    assert!(!project.read("out/index.html").contains("</script><b>"));

    project.write("cases/case.yaml", arm("30deg"));
    project.write("out/pictures/mine.svg", "");
    project.rigprobe("report --out out").expect(0, "0 pictures");
    assert_eq!(project.files("out/pictures"), [("out/pictures/mine.svg".to_owned(), vec![])]);
    assert_eq!(project.files("snapshots"), pending);
    project.write("cases/broken.yaml", "rig: nothing.glb\nexpect: [finite]");
    project.rigprobe("report --out out").expect(2, "1 error");
}

#[test]
fn against_shows_accepted_changes_and_touches_nothing() {
    let cases = "my [crate]/cases";
    let project = committed(cases);
    project.write(&format!("{cases}/moved.yaml"), arm("40deg"));
    git(&project, &format!("mv '{cases}/gone.yaml' '{cases}/new.yaml'"));
    project.rigprobe(&format!("run '{cases}' --update"));
    let report = |more: &str| project.rigprobe(&format!("report '{cases}' --against base --out out {more}"));
    // An orphan is a failure until it is pruned, and a removed snapshot either way.
    report("").expect(1, "3 snapshot changes since base (");
    project.rigprobe(&format!("review '{cases}' --prune")).expect(0, "");
    let untouched = || [project.files("my [crate]"), project.files(".git")];
    let before = untouched();
    report("").expect(0, "3 passed, 0 failed; 3 snapshot changes");
    assert_eq!(untouched(), before);
    let summary = project.read("out/summary.md");
    // The chord of 10 degrees at 1.03 m.
    for part in
        ["1 moved, 1 added, 1 removed", "179.5 mm", "`new::snapshot`", "snapshots/gone/snapshot.snap", "`base ("]
    {
        assert!(summary.contains(part), "no `{part}` in {summary}");
    }
    assert!(summary.contains("The largest change") && !summary.contains("--update"), "{summary}");
    report("--filter kept").expect(0, "0 snapshot changes");
}

#[test]
fn against_does_not_hide_a_snapshot_that_fails_in_the_work_tree() {
    let project = committed("cases");
    project.write("cases/moved.yaml", arm("40deg"));
    project.rigprobe("run --update").expect(0, "");
    project.write("cases/moved.yaml", arm("30deg"));
    project.rigprobe("report --against base --out out").expect(1, "1 failed; 0 snapshot changes");
    assert!(project.read("out/summary.md").contains("`moved::snapshot`"));
}

#[test]
fn against_reads_snapshots_whose_folder_is_gone() {
    let project = committed("cases");
    git(&project, "rm -rq snapshots");
    for name in ["kept", "moved", "gone"].iter() {
        project.replace(&format!("cases/{name}.yaml"), "snapshot", "finite");
    }
    project.rigprobe("report --against base --out out").expect(0, "3 snapshot changes");
    assert!(project.read("out/summary.md").contains("3 removed"));
}

#[test]
fn a_wrong_call_names_its_cause_and_writes_nothing() {
    let project = Project::with_case(&arm("30deg"));
    let above = project.path("..").canonicalize().unwrap();
    let outside_git = format!("GIT_CEILING_DIRECTORIES='{}' LC_ALL=C report --against HEAD --out out", above.display());
    project.rigprobe(&outside_git).expect(2, "not a git repository");
    project.rigprobe("PATH=nowhere report --against HEAD --out out").expect(2, "cannot run `git`");
    git(&project, "init -q");
    project.rigprobe("report --against nope --out out").expect(2, "there is no commit `nope`");
    project.rigprobe("report --against=--help --out out").expect(2, "there is no commit `--help`");
    assert!(!project.path("out").exists());
    project.rigprobe("report --out cases/case.yaml").expect(2, "cannot create the folder cases/case.yaml");
}

#[test]
fn the_page_does_not_depend_on_the_number_of_workers() {
    let project = committed("cases");
    for name in ["kept", "moved", "gone"] {
        project.write(&format!("cases/{name}.yaml"), arm("40deg"));
    }
    let report = |jobs: usize| {
        project.rigprobe(&format!("RIGPROBE_MAX_PAGE_BYTES=1 report --out out --jobs {jobs}")).expect(1, "3 failed");
        project.files("out")
    };
    assert!(report(1) == report(3));
}
