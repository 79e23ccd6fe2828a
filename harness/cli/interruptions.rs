//! Kills, full disks and runs that race lose no snapshot, and leave no child or stray file.

#![cfg(target_os = "linux")]

use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Project, REPOSITORY};

const BINARY: &str = env!("CARGO_BIN_EXE_rigprobe");

fn case(degrees: u32) -> String {
    format!(
        "rig:
  bones: {{tail: {{chain: 6, step: [10cm, 0, 0]}}}}
  clips: {{wag: {{tail1.turn.y: {{0s: 0, 1s: {degrees}deg}}}}}}
schedule: {{fps: 24}}
expect: [snapshot]"
    )
}

fn accepted() -> Project {
    let project = Project::with_case(&case(30));
    project.rigprobe("run --update").expect(0, "1 passed");
    project
}

#[derive(Clone, Copy, Debug)]
pub enum Cut {
    Kill,
    FullDisk,
}

impl Cut {
    /// Runs a command as far as its first file of more than this many bytes.
    #[track_caller]
    pub fn at(self, bytes: usize, project: &Project, line: &str) {
        // A write past the limit kills the process, or fails if that signal is ignored.
        let (trap, ending) = match self {
            Self::Kill => ("", "ended 153"),
            Self::FullDisk => ("trap '' XFSZ;", "File too large"),
        };
        project.write("cut.sh", format!("{trap} prlimit --core=0 --fsize={bytes} \"$1\" {line}; echo ended $?"));
        project.shell("sh", &format!("cut.sh '{BINARY}'")).expect(0, ending);
    }
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_keeps_the_accepted_snapshot() {
    let project = accepted();
    let before = project.files("snapshots");
    let mut cuts = 0;
    for blocks in (0..).take_while(|blocks| before.iter().any(|(_, file)| file.len() > blocks * 512 + 100)) {
        for cut in [Cut::Kill, Cut::FullDisk] {
            project.write("cases/case.yaml", case(50));
            cut.at(blocks * 512, &project, "run --update");
            project.write("cases/case.yaml", case(30));
            project.rigprobe("run").expect(0, "1 passed");
            assert!(project.files("snapshots") == before, "{blocks} blocks, {cut:?}");
            cuts += 1;
        }
    }
    assert!(cuts >= 4);
}

#[test]
fn an_init_that_is_cut_short_is_never_green_and_a_second_one_finishes_it() {
    // Only the walk has files long enough to be cut: in its trial at the lower limit, and among its cases at the higher.
    let fresh = || {
        let project = Project::new();
        let pose = r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "ball"}]}"#;
        project.write("art/a.gltf", pose);
        project.write("art/b.glb", std::fs::read(format!("{REPOSITORY}/cases/blender/scenes/walk_good.glb")).unwrap());
        project.write("art/c.gltf", pose);
        project.write("cases/_schema.json", "{}");
        project
    };
    for (source, red) in [("art", "run `rigprobe init art` again"), ("art/b.glb", "no test was found")] {
        let (whole, line) = (fresh(), format!("init {source}"));
        whole.rigprobe(&line).expect(0, "No fault");
        for (cut, bytes) in [(Cut::Kill, 300), (Cut::FullDisk, 300), (Cut::FullDisk, 200)] {
            let project = fresh();
            cut.at(bytes, &project, &line);
            project.rigprobe("run").expect(2, red);
            project.rigprobe(&line).expect(0, "No fault");
            assert!(project.files("cases") == whole.files("cases"), "{source}, {cut:?} at {bytes}");
        }
    }
}

#[test]
fn a_sweep_waits_for_a_run_that_is_between_its_sidecar_and_its_text() {
    let (project, other) = (accepted(), Project::with_case(&case(50)));
    other.rigprobe("run --update").expect(0, "");
    let (texts, sidecars): (Vec<_>, Vec<_>) =
        other.files("snapshots").into_iter().partition(|(name, _)| name.ends_with(".snap"));
    // Shared, so that the run reads the old snapshot and gets as far as its sweep.
    let lock = std::fs::File::open(project.path("snapshots/case")).unwrap();
    lock.lock_shared().unwrap();
    project.write(&sidecars[0].0, &sidecars[0].1);
    let mut run = project.command(BINARY).arg("run").stdout(Stdio::null()).spawn().unwrap();
    let waiting = format!(" WRITE {} ", run.id());
    eventually("the run never waited", || {
        std::fs::read_to_string("/proc/locks").map_or(true, |locks| locks.contains(&waiting))
    });
    project.write(&texts[0].0, &texts[0].1);
    lock.unlock().unwrap();
    assert!(run.wait().unwrap().success());
    assert!(project.files("snapshots") == other.files("snapshots"));
}

#[test]
fn runs_that_update_at_once_leave_one_whole_snapshot() {
    let project = Project::new();
    let update = |degrees: u32| {
        let own = Project::with_case(&case(degrees));
        std::os::unix::fs::symlink(project.path(""), own.path("snapshots")).unwrap();
        for _ in 0..5 {
            own.rigprobe("INSTA_UPDATE=force run --snapshots snapshots").expect(0, "1 passed");
        }
        own
    };
    let runs = std::thread::scope(|scope| {
        [30, 40, 50].map(|degrees| scope.spawn(move || update(degrees))).map(|run| run.join().unwrap())
    });
    assert_eq!(runs.iter().filter(|own| own.rigprobe("CI=true run").status == 0).count(), 1);
    assert_eq!(project.files("").len(), 2);
}

#[test]
fn a_snapshot_saved_as_utf_16_keeps_its_sidecar() {
    let project = accepted();
    let name = "snapshots/case/snapshot.snap";
    let sidecar = project.files("snapshots/case/snapshot.poses");
    let text = format!("\u{feff}{}", project.read(name));
    project.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("cases/case.yaml", case(50));
    project.rigprobe("run").expect(1, "");
    assert!(project.files("snapshots").contains(&sidecar[0]));
}

#[test]
fn an_interrupt_or_a_kill_leaves_no_child() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let project = Project::with_case(
            "rig: {bones: {ball: {}}}\nengine: {command: [sh, hang.sh]}\nschedule: {fps: 1, duration: 1s}\nexpect: [finite]",
        );
        let hello = r#"echo '@rigprobe {"protocol":1,"supports":[]}'"#;
        project.write("cases/hang.sh", format!("{hello}; read -r _; sleep 100 & echo $$ $! > new; mv new pids; wait"));
        // A shell's background jobs, which this test may be one of, inherit an ignored interrupt.
        let mut command = project.command("env");
        let mut run = command
            .args(["--default-signal=INT", BINARY, "run", "--allow-commands"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the child never started", || project.path("cases/pids").exists());
        kill_process(Pid::from_child(&run), signal).unwrap();
        assert!(!run.wait().unwrap().success());
        let is_running =
            |pid| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        let pids = project.read("cases/pids");
        eventually("a child is left", || pids.split_whitespace().map(str::to_owned).all(|pid| !is_running(pid)));
    }
}
