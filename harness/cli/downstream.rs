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

fn new_crate() -> Project {
    let project = Project::new();
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n\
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
#[ignore = "builds a crate, and needs cargo-insta and cargo-nextest; .ci/run runs it"]
fn a_one_file_harness_works_with_the_usual_tools() {
    let project = new_crate();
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
