//! A child that misbehaves fails its own run, says why, and leaves nothing behind.

#![cfg(unix)]

use crate::support::Project;

/// Answers for a one-bone rig at 0 s and 1 s, unless the request's options name a fault.
const CHILD: &str = r#"
say() { echo "@rigprobe $1"; }
sample() { say "{\"t\":$1,\"world\":[[1,0,0,0,0,1,0,0,0,0,1,0]]}"; }
echo $$ >> started
say '{"protocol":1,"supports":[]}'
while read -r request; do
  echo "loading..."
  case "$request" in
    *'"hangs"'*) sleep 600 & echo $! > grandchild; wait ;;
    *'"dies"'*) echo "out of cheese" >&2; exit 3 ;;
    *'"chatters"'*) yes ;;
    *'"floods"'*) yes | tr -d '\n' ;;
    *'"babbles"'*) say 'banana'; continue ;;
    *'"complains"'*) say '{"error":"no such shader"}'; continue ;;
  esac
  printf 'no newline '
  say '{"trace":1,"space":"3d","bones":["ball"]}'
  sample 0
  case "$request" in *'"stops_short"'*) ;; *) sample 1 ;; esac
  say '{"end":true}'
done"#;

fn project(faults: &str, schedule: &str) -> Project {
    let project = Project::with_case(&format!(
        "matrix: {{fault: [{faults}]}}
rig: {{bones: {{ball: {{}}}}}}
engine: {{command: [sh, child.sh], timeout: 2s, options: {{fault: $fault}}}}
schedule: {{fps: 1, duration: 1s, {schedule}}}
expect: [finite]"
    ));
    project.write("cases/child.sh", CHILD);
    project
}

fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|status| !status.contains(") Z"))
}

#[test]
fn each_fault_fails_only_its_own_run() {
    let faults = [
        ("hangs", "sent no `@rigprobe` line for 2 s"),
        ("dies", "stderr| out of cheese"),
        ("chatters", "sent no `@rigprobe` line"),
        ("floods", "a line that never ends"),
        ("babbles", "answered `banana`"),
        ("complains", "no such shader"),
        ("stops_short", "sample"),
    ];
    let project = project(&format!("{}, none", faults.map(|(fault, _)| fault).join(", ")), "");
    let output = project.rigprobe("RIGPROBE_MAX_LINE_BYTES=100000 run --allow-commands --jobs 1 --format json");
    let verdicts = output.expect(1, "").json();
    let of = |fault| verdicts.iter().find(|each| each["name"] == format!("case::fault={fault}::finite")).unwrap();
    for (fault, message) in faults {
        let verdict = of(fault);
        assert!(verdict["outcome"] == "failed" && verdict["message"].as_str().unwrap().contains(message), "{verdict}");
    }
    assert_eq!(of("none")["outcome"], "passed");
    let processes = project.read("cases/started") + &project.read("cases/grandchild");
    assert!(!processes.lines().any(is_running), "{processes}");
}

#[test]
fn one_child_serves_all_of_a_workers_runs() {
    let project = project("a, b, complains, c", "");
    project.rigprobe("run --allow-commands --jobs 1").expect(1, "3 passed, 1 failed");
    assert_eq!(project.read("cases/started").lines().count(), 1);
}

#[test]
fn nothing_is_started_without_leave() {
    let project = project("none", "");
    project.rigprobe("run").expect(2, "--allow-commands");
    assert!(!project.path("cases/started").exists());
}

#[test]
fn what_the_child_does_not_support_is_refused() {
    project("none", "drive: {root.at.x: t}").rigprobe("run --allow-commands").expect(2, "`root`");
}

#[test]
fn the_check_says_what_an_adapter_gets_wrong() {
    let project = project("none", "");
    project.rigprobe("adapter check sh cases/child.sh").expect(1, "rest_pose");
    project.write("old.sh", r#"echo '@rigprobe {"protocol":7,"supports":[]}'"#);
    project.rigprobe("adapter check sh old.sh").expect(1, "speaks protocol 7");
}

#[test]
fn writing_an_adapter_never_replaces_a_changed_one() {
    let project = Project::new();
    project.rigprobe("adapter write python mine").expect(0, "");
    assert!(project.read("mine/adapter.py").contains("def serve"));
    project.write("mine/adapter.py", "edited");
    project.rigprobe("adapter write python mine").expect(2, "adapter.py");
    assert_eq!(project.read("mine/adapter.py"), "edited");
}

#[test]
fn probes_see_the_clips_of_a_rig_whose_bones_the_child_names() {
    const SLIDER: &str = r#"
say() { echo "@rigprobe $1"; }
say '{"protocol":1,"supports":["clips"]}'
while read -r request; do
  case "$request" in *list_clips*) say '{"clips":[{"name":"go","length":1,"rate":4}]}'; continue ;; esac
  say '{"trace":1,"space":"3d","bones":["ball"]}'
  for t in 0 0.125 0.25 0.375 0.5 0.625 0.75 0.875 1; do say "{\"t\":$t,\"world\":[[1,0,0,$t,0,1,0,0,0,0,1,0]]}"; done
  say '{"end":true}'
done"#;
    // A file that only the child reads, and a rig of which it reports one bone.
    for rig in ["ball.own", "{bones: {lost: {}, ball: {}}, clips: {go: {ball.at.x: {0s: 0, 1s: 1}}}}"] {
        let project = Project::with_case(&format!(
            "rig: {rig}\nengine: {{command: [sh, child.sh]}}\nschedule: {{fps: 8}}\nexpect: [pops: {{bones: ball}}, finite]"
        ));
        project.write("cases/ball.own", "");
        project.write("cases/child.sh", SLIDER);
        project.rigprobe("run --allow-commands").expect(0, "2 passed");
    }
}
