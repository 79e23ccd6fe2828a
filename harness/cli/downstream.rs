//! A user's own crate, under the real cargo, cargo-nextest and cargo-insta.

use crate::support::{Project, REPOSITORY};

const CASE: &str = "
rig:
  bones:
    hips: { at: [0, 1, 0] }
    tail: { parent: hips, chain: 3, step: [-10cm, 0, 0] }
  clips:
    wag: { tail2.turn.y: { 0s: 0, 0.5s: 30deg, 1s: 0 } }
matrix: { fps: [24, 60] }
schedule: { fps: $fps }
expect: [loop_seam, snapshot]
";

/// Crates share a target folder, so each needs a name of its own.
fn new_crate(name: &str) -> Project {
    let project = Project::new();
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n\
         [dev-dependencies]\nrigprobe = {{ path = '{REPOSITORY}', default-features = false }}\n\
         [[test]]\nname = 'motion'\nharness = false\n\
         [profile.dev]\ndebug = false\n"
    );
    project.write("Cargo.toml", manifest);
    project.write("Cargo.lock", std::fs::read(format!("{REPOSITORY}/Cargo.lock")).unwrap());
    project.write(".cargo/config.toml", format!("[build]\ntarget-dir = '{}/downstream'", env!("CARGO_TARGET_TMPDIR")));
    project.write("src/lib.rs", "");
    project.write("tests/motion.rs", "fn main() -> std::process::ExitCode { rigprobe::Harness::new(\"cases\").run() }");
    project.write("cases/tail.yaml", CASE);
    project.write("cases/art.yaml", "requires: {env: NO_SUCH_ART}\nrig: ${env.NO_SUCH_ART}/a.glb\nexpect: [finite]");
    project
}

#[test]
#[ignore = "builds a crate, and needs cargo-insta and cargo-nextest; .ci/release runs it"]
fn a_one_file_harness_works_with_the_usual_tools() {
    let project = new_crate("game");
    let cargo = |line: &str| project.shell("cargo", line);

    cargo("test").expect(101, "2 passed; 2 failed; 1 ignored").expect(101, "accept  cargo insta review");
    cargo("insta accept").expect(0, "fps=24,snapshot.snap");
    cargo("test").expect(0, "4 passed; 0 failed; 1 ignored");

    cargo("test fps=24").expect(0, "2 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out");
    cargo("test --test motion -- 24::loop 60::snap --no-capture --test-threads 0").expect(0, "2 passed; 0 failed");
    cargo("test -- --skip snapshot --skip art").expect(0, "2 passed; 0 failed; 0 ignored");
    cargo("test -- --exact tail::fps=24").expect(0, "0 passed");
    cargo("test -- --exact tail::fps=24::snapshot").expect(0, "1 passed");
    cargo("test -- --list").expect(0, "tail::fps=60::loop_seam: test");
    cargo("test art").expect(0, "warning: nothing ran");
    project.write("cases/slip.yaml", "rig: {bones: {a: {}}}\nexpect: [loop_seem]");
    cargo("test loop_seam").expect(101, "did you mean `loop_seam`?");
    std::fs::remove_file(project.path("cases/slip.yaml")).unwrap();
    cargo("test -- --ignored").expect(101, "needs the environment variable NO_SUCH_ART");
    cargo("nextest run").expect(0, "4 passed, 1 skipped");

    project.replace("cases/tail.yaml", "30deg", "35deg");
    // Its shell is 104.4 mm from the joint, and a chord of 5° is 0.0872 of that.
    let changed = cargo("CI=true test").expect(101, "`tail3` moved by 9.1").expect(101, "at frame 12");
    assert!(changed.stdout.contains("\n+tail3 ") && !changed.stdout.contains("\n+tail1 "), "{}", changed.stdout);
    cargo("insta test").expect(1, "2 snapshots to review");
    let pending = project.read("snapshots/tail/fps=24,snapshot.snap.new");
    cargo("insta accept").expect(0, "accepted");
    assert_eq!(project.read("snapshots/tail/fps=24,snapshot.snap"), pending);
    cargo("insta test --unreferenced reject").expect(0, "no unreferenced snapshots");
    assert_eq!(project.files("snapshots").len(), 4, "the old sidecars are gone");

    project.replace("cases/tail.yaml", "[24, 60]", "[24]");
    cargo("test").expect(101, "snapshots::orphaned").expect(101, "cargo insta test --unreferenced delete");
    cargo("nextest run --no-fail-fast").expect(100, "2 passed, 1 failed");
    cargo("insta test --unreferenced delete").expect(0, "deleted unreferenced");
    cargo("test").expect(0, "2 passed; 0 failed");
    assert_eq!(project.files("snapshots").len(), 2, "the orphan's sidecar is gone");

    // cargo-insta may wave a changed snapshot through, but never a broken invariant.
    project.replace("cases/tail.yaml", "1s: 0", "1s: 5deg");
    project.write("cases/broken.yaml", "rigg: a.glb");
    cargo("insta test").expect(1, "1 passed; 2 failed").expect(1, "did you mean `rig`?");
}

#[test]
#[ignore = "builds a crate, and needs cargo-nextest; .ci/release runs it"]
fn shards_and_the_partitions_of_a_nextest_archive_cover_every_test_once() {
    let project = new_crate("sharded");
    project.replace("cases/tail.yaml", "[24, 60]", "[24, 25, 30, 48, 60, 120]");
    project.rigprobe("run --update").expect(0, "12 passed");
    let mut all: Vec<_> = project.rigprobe("list --filter tail").stdout.lines().map(str::to_owned).collect();
    all.sort();
    // The tests that passed in three processes, started together. `#` is each one's number.
    let passed = |project: &Project, line: &str| {
        let outputs = std::thread::scope(|scope| {
            let start = |number| scope.spawn(move || project.shell("cargo", &line.replace('#', number)).expect(0, ""));
            ["1", "2", "3"].map(start).map(|process| process.join().unwrap())
        });
        let lines = outputs.iter().flat_map(|output| output.stdout.lines().chain(output.stderr.lines()));
        let passes = lines.filter(|line| line.ends_with("... ok") || line.trim_start().starts_with("PASS"));
        let words = passes.flat_map(str::split_whitespace);
        let mut names: Vec<_> = words.filter(|word| word.starts_with("tail::")).map(str::to_owned).collect();
        names.sort();
        names
    };
    project.shell("cargo", "nextest archive --archive-file tests.tar.zst").expect(0, "Archived");
    assert_eq!(passed(&project, "RIGPROBE_SHARD=#/3 test --test motion"), all);
    assert_eq!(passed(&project, "RIGPROBE_SHARD=#/3 nextest run"), all);
    project.shell("cargo", "RIGPROBE_SHARD=4/3 test --test motion").expect(2, "RIGPROBE_SHARD: expected a shard");

    // Another machine has a checkout and the archive, and the first checkout is gone.
    let elsewhere = Project::new();
    for (name, contents) in project.files("") {
        elsewhere.write(&name, contents);
    }
    drop(project);
    for kind in ["count", "hash"] {
        let line = format!("nextest run --archive-file tests.tar.zst --workspace-remap . --partition {kind}:#/3");
        assert_eq!(passed(&elsewhere, &line), all);
    }
}
