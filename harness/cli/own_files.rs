//! rigprobe writes and deletes only its own files, inside the folders that it was given, and never through a link.

#![cfg(unix)]

use std::fs;

use crate::support::{Project, REPOSITORY};

const FAILING: &str = "loop_seam";
const REFUSAL: &str = "is a symbolic link";

fn case(degrees: u32, expect: &str) -> String {
    let rig = "rig: { bones: { arm: {}, hand: { parent: arm, at: [1m, 0, 0] } } }";
    format!("{rig}\nschedule: {{ drive: {{ arm.turn.z: {{ 0s: 0deg, 0.2s: {degrees}deg }} }} }}\nexpect: [{expect}]")
}

fn link(project: &Project, name: &str, target: &str) {
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(project.path(target), project.path(name)).unwrap();
}

/// Moves a file or folder into `art`, and leaves a link in its place.
fn move_behind_link(project: &Project, name: &str) {
    fs::create_dir_all(project.path("art")).unwrap();
    fs::rename(project.path(name), project.path("art/moved")).unwrap();
    link(project, name, "art/moved");
}

#[test]
fn snapshots_behind_a_link_are_read_and_never_changed() {
    let places = ["snapshots", "snapshots/case", "snapshots/case/snapshot.poses", "snapshots/case/snapshot.snap"];
    for place in places {
        let project = Project::with_case(&case(30, "snapshot"));
        project.rigprobe("run --update").expect(0, "");
        // A sidecar that no text cites, which a sweep would take.
        let (_, sidecar) = project.files("snapshots/case/snapshot.poses").remove(0);
        project.write("snapshots/case/snapshot.poses/0123456789abcdef.bin", sidecar);
        move_behind_link(&project, place);
        let before = project.files("art");
        project.rigprobe("run").expect(0, "1 passed");
        project.write("cases/case.yaml", case(40, "snapshot"));
        project.rigprobe("run --update").expect(2, &format!("{place} {REFUSAL}"));
        for line in ["run", "review --accept", "review --reject"] {
            project.rigprobe(line);
        }
        project.write("cases/case.yaml", case(40, "finite"));
        project.rigprobe("review --prune");
        assert!(project.files("art") == before && project.path(place).is_symlink(), "{place}");
    }
}

#[test]
fn a_first_snapshot_is_not_written_through_a_link_unless_that_is_the_folder_named() {
    for place in ["snapshots", "snapshots/case", "snapshots/case/snapshot.poses"] {
        let project = Project::with_case(&case(30, "snapshot"));
        project.write("art/hero.bin", "vertices");
        link(&project, place, "art");
        let refused = project.rigprobe("run").expect(2, &format!("{place} {REFUSAL}"));
        assert_eq!(refused.stdout.contains("`--snapshots`"), place == "snapshots");
        assert_eq!(project.files("art"), [("art/hero.bin".to_owned(), b"vertices".to_vec())]);
        let named = project.rigprobe("run --update --snapshots snapshots");
        named.expect(if place == "snapshots" { 0 } else { 2 }, "");
    }
}

#[test]
fn a_clean_up_takes_only_what_rigprobe_made() {
    let project = Project::with_case(&case(30, "snapshot"));
    project.write("cases/deep/gone.yaml", case(30, "snapshot"));
    project.rigprobe("run --update").expect(0, "2 passed");
    let (_, sidecar) = project.files("snapshots/case/snapshot.poses").remove(0);
    let theirs: [(_, &[u8]); 6] = [
        ("case/snapshot.poses/hero.bin", b"vertices"),
        ("case/snapshot.poses/0123456789abcdef.bin", b"vertices, named by their hash"),
        ("case/snapshot.poses/backup.bin", &sidecar),
        ("case/snapshot.snap.new", b"notes"),
        ("case/other_tool.snap", b"---\nsource: cases/case.yaml\n---\ntext\n"),
        ("library.poses/wave.bin", b"a pose"),
    ];
    for (name, contents) in theirs {
        project.write(&format!("snapshots/{name}"), contents);
    }
    fs::create_dir(project.path("snapshots/empty")).unwrap();
    fs::remove_file(project.path("cases/deep/gone.yaml")).unwrap();
    let mut wanted = project.files("snapshots");
    wanted.retain(|(name, _)| !name.starts_with("snapshots/deep"));
    project.rigprobe("review --prune").expect(0, "1 orphaned snapshot pruned");
    project.rigprobe("run").expect(0, "1 passed, 0 failed");
    assert!(project.files("snapshots") == wanted);
    assert!(project.path("snapshots/empty").exists() && !project.path("snapshots/deep").exists());
}

#[test]
fn no_other_command_writes_through_or_over_a_link() {
    for (place, target, line) in [
        ("cases/_known.yaml", "art/theirs", "run --record-known"),
        ("out/index.html", "art/theirs", "report --out out"),
        ("out/summary.md", "art/absent", "report --out out"),
        ("out/pictures", "art", "report --out out"),
        ("run.glb", "art/theirs", "export cases/case.yaml -o run.glb"),
        ("run.svg", "art/theirs", "picture hero.glb -o run.svg"),
        ("small.glb", "art/theirs", "rescale hero.glb --factor 0.5 -o small.glb"),
        ("python", "art", "adapter write python"),
        ("mine/adapter.py", "art/absent", "adapter write python mine"),
        ("tests", "art", "init --cargo"),
        ("cases/props", "art", "init kit"),
    ] {
        let project = Project::with_case(&case(30, FAILING));
        let ball = fs::read(format!("{REPOSITORY}/cases/blender/scenes/ball_good.glb")).unwrap();
        project.write("hero.glb", &ball);
        project.write("kit/props/ball.glb", &ball);
        project.write("Cargo.toml", "[package]\nname = 'game'\n");
        project.write("art/theirs", "{}");
        link(&project, place, target);
        project.rigprobe(line).expect(2, &format!("{place} {REFUSAL}"));
        assert_eq!(project.files("art"), [("art/theirs".to_owned(), b"{}".to_vec())], "{line}");
        assert!(project.path(place).is_symlink(), "{line}");
    }
}

#[test]
fn a_report_replaces_an_earlier_report_and_nothing_else() {
    let project = Project::with_case(&case(30, FAILING));
    let quoting = format!("{}\n<title>rigprobe report</title>\n", "<p>The page starts so:</p>".repeat(30));
    for (name, contents) in
        [("index.html", "<title>Our game</title>"), ("index.html", &quoting), ("summary.md", "## rigprobe")]
    {
        project.write(&format!("docs/{name}"), contents);
        project.rigprobe("report --out docs").expect(2, &format!("docs/{name} is not part of a rigprobe report"));
        assert_eq!(project.files("docs"), [(format!("docs/{name}"), contents.into())]);
        fs::remove_dir_all(project.path("docs")).unwrap();
    }
    // As version 1 began them.
    project.write("docs/index.html", "<!doctype html>\n<html lang=\"en\">\n<head>\n<title>rigprobe report</title>\n");
    project.write("docs/summary.md", "## rigprobe: 0 passed, 1 failed\n\n- [1](pictures/failure-01-old.svg): `old`\n");
    project.write("docs/pictures/failure-01-old.svg", "<svg/>");
    project.write("docs/pictures/failure-02-for-the-talk.svg", "<svg/>");
    for _ in 0..2 {
        project.rigprobe("report --out docs").expect(1, "1 picture");
        let names: Vec<_> = project.files("docs/pictures").into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["docs/pictures/failure-01-case-loop-seam.svg", "docs/pictures/failure-02-for-the-talk.svg"]);
    }
}

#[test]
fn only_one_module_writes_or_deletes() {
    let calls = ["fs::write", "fs::remove_", "fs::rename", "fs::copy", "fs::create_dir", "File::create", ".persist("];
    for entry in walkdir::WalkDir::new(format!("{REPOSITORY}/src")).into_iter().flatten() {
        let path = entry.path().strip_prefix(REPOSITORY).unwrap().to_str().unwrap();
        if path.ends_with(".rs") && !["base/files/", "tests", "fuzz"].iter().any(|exempt| path.contains(exempt)) {
            let text = fs::read_to_string(entry.path()).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            assert_eq!(calls.iter().find(|call| code.contains(*call)), None, "{path} must use `files::Folder`");
        }
    }
}
