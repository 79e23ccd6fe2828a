//! Every probe passes a sound case and catches a faulty one. With no evidence it is red and says why, even as a control.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::explain::faulty_examples;
use super::manual::{blocks, project_of};
use crate::support::Project;

const RIG: &str = "rig: {bones: {hips: {at: [0, 1, 0]}, foot: {parent: hips, at: [0, -1, 0]}}}";
const PROBES: [&str; 11] = [
    "finite",
    "bone_length",
    "loop_seam",
    "matches",
    "snapshot",
    "foot_slip",
    "energy_decay",
    "settle",
    "swings",
    "at_rest",
    "onset",
];

/// Nothing in it moves, or touches anything.
const STILL_LIFE: &str = "
rig:
  bones: {body: {at: [0, 1, 0]}, tail: {parent: body, chain: 3, step: [-10cm, 0, 0]}, door: {tip: [1, 0, 0]}}
  colliders: {floor: {plane: y}}
  parts:
    tail: {chain: 'tail*', material: hair, hits: floor}
    door: {hinge: door, axis: y, material: wood, limits: [0deg, 90deg]}";

#[track_caller]
fn refuses(schedule: &str, probe: &str, arguments: &str, why: &str) {
    refuses_on(RIG, schedule, probe, arguments, why);
}

#[track_caller]
fn refuses_on(rig: &str, schedule: &str, probe: &str, arguments: &str, why: &str) {
    let expect = format!("[{probe}: {{{arguments}}}, {probe}: {{name: control, fails: true, {arguments}}}]");
    let project = Project::with_case(&format!("{rig}\nschedule: {{{schedule}}}\nexpect: {expect}"));
    for verdict in project.rigprobe("run --update --format json").expect(1, "").json() {
        let message = verdict["message"].as_str().unwrap();
        assert!(
            verdict["outcome"] == "failed" && message.starts_with("no evidence") && message.contains(why),
            "{verdict}"
        );
    }
    assert!(project.files("snapshots").is_empty());
}

/// An entry of `no_evidence.yaml`.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct NoEvidence {
    why: String,
    case: serde_yaml::Value,
}

/// The reason, if the probe found nothing to judge.
fn refusal(verdict: &Value) -> Option<&str> {
    verdict["message"].as_str()?.strip_prefix("no evidence").filter(|_| verdict["outcome"] == "failed")
}

fn probes_where(verdicts: &[Value], holds: impl Fn(&Value) -> bool) -> BTreeSet<String> {
    let verdicts = verdicts.iter().filter(|verdict| holds(verdict));
    verdicts.filter_map(|verdict| verdict["probe"].as_str().map(str::to_owned)).collect()
}

/// The reference's examples with nothing moving, which leaves most probes nothing to judge.
fn stilled_examples(reference: &str) -> Project {
    let project = project_of(reference);
    for example in blocks(reference, "yaml") {
        let mut case: serde_yaml::Value = serde_yaml::from_str(example).unwrap();
        case["schedule"] = serde_yaml::from_str("{clip: none, duration: 2s}").unwrap();
        let file = example.lines().next().unwrap().strip_prefix("# ").unwrap();
        project.write(file, serde_yaml::to_string(&case).unwrap());
    }
    project
}

/// Holds each case of `no_evidence.yaml` to its reason, and gives their probes.
fn probes_refusing_a_written_case() -> BTreeSet<String> {
    let text = include_str!("no_evidence.yaml");
    let entries: BTreeMap<String, NoEvidence> = serde_yaml::from_str(text).unwrap();
    // The text has no examples, so this gives only the scenes that it names.
    let project = project_of(text);
    for (probe, entry) in &entries {
        project.write(&format!("cases/{probe}.yaml"), serde_yaml::to_string(&entry.case).unwrap());
    }
    let verdicts = project.verdicts();
    for verdict in &verdicts {
        let probe = verdict["name"].as_str().unwrap().split("::").next().unwrap();
        let why = &entries[probe].why;
        assert!(verdict["probe"] == probe && refusal(verdict).is_some_and(|given| given.contains(why)), "{verdict:#}");
    }
    probes_where(&verdicts, |_| true)
}

#[test]
fn every_probe_has_a_passing_a_faulty_and_a_no_evidence_case() {
    let list = Project::new().rigprobe("explain").expect(0, "").stdout;
    // A line that is indented further goes on with a long description.
    let rows = list.lines().filter_map(|line| line.strip_prefix("  ")).filter(|row| !row.starts_with(' '));
    let probes: BTreeSet<_> = rows.filter_map(|row| row.split_whitespace().next().map(str::to_owned)).collect();
    assert!(
        probes.contains("foot_slip") && probes.contains("eye_darts"),
        "built-in and YAML probes are listed:\n{list}"
    );

    let reference = Project::new().rigprobe("explain --markdown").expect(0, "").stdout.replace('\r', "");
    let sound = project_of(&reference).rigprobe("run --update --format json").json();
    let passing = probes_where(&sound, |verdict| verdict["outcome"] == "passed");
    let is_violation = |verdict: &Value| verdict["outcome"] == "failed" && !verdict["value"].is_null();
    let catching = probes_where(&faulty_examples().verdicts(), is_violation);
    let mut refusing = probes_where(&stilled_examples(&reference).verdicts(), |verdict| refusal(verdict).is_some());
    refusing.extend(probes_refusing_a_written_case());

    for (shown, lack) in [
        (passing, "have no example that passes"),
        (catching, "have no example with a fault that they measure"),
        (refusing, "judge their examples with nothing moving, so each needs a case in harness/cli/no_evidence.yaml"),
    ] {
        let missing: Vec<_> = probes.difference(&shown).collect();
        assert!(missing.is_empty(), "{missing:?} {lack}");
    }
}

#[test]
fn a_selector_must_match() {
    for probe in PROBES {
        refuses("duration: 1s", probe, "bones: [hips, fot]", "no bone matches `fot`: did you mean `foot`?");
        refuses("duration: 1s", probe, "bones: '!*'", "leaves out every bone");
    }
}

#[test]
fn a_window_must_hold_a_sample() {
    for probe in PROBES {
        refuses("duration: 1s", probe, "during: [[0s, 1s], [2s, 3s]]", "no sample lies in the window from 2 s to 3 s");
        refuses("duration: 1s", probe, "except: [0s, 1s]", "leaves no sample");
    }
}

#[test]
fn a_nan_is_never_measured() {
    let overflow = "drive: {hips.scale.y: {0s: 1, 1s: 1e300}, foot.scale.y: {0s: 1, 1s: 1e300}}";
    for probe in &PROBES[1..] {
        refuses(overflow, probe, "", "`foot` is NaN or infinite at frame 1");
    }
    refuses("duration: 1s", "matches", &format!("schedule: {{{overflow}}}"), "of the other run");
}

#[test]
fn a_foot_must_plant() {
    refuses("drive: {hips.at.y: {0s: 1m, 1s: 2m}}", "foot_slip", "", "`foot` has no contact");
    refuses("duration: 1s, root: {at: [0, 50cm, 0]}", "foot_slip", "bones: foot, ground: 0", "`foot` has no contact");
    let trot =
        "fps: 4, drive: {hips.at.y: {1f: 1m, 2f: 1.1m, 3f: 1m, 4f: 1m}, hips.at.z: {0f: 0, 1f: -1m, 3f: 1m, 4f: 0}}";
    refuses(trot, "foot_slip", "velocity: auto", "a single step");
    let hop = "drive: {hips.at.y: {0.5s: 1m, 0.6s: 1.04m, 0.9s: 1.04m, 1s: 1m, 1.5s: 1m}}";
    refuses(hop, "foot_slip", "during: [0.6s, 0.9s]", "no foot is down");
    refuses("duration: 1s", "foot_slip", "contacts: [2s, 3s]", "fewer than two");
}

#[test]
fn runs_must_share_more_than_their_start_and_all_their_bones() {
    refuses("fps: 7, duration: 0.5s", "matches", "schedule: {fps: 11}", "share only frame 0");
    refuses("duration: 1s", "matches", "rig: {bones: {tail: {}}}", "only the other run has 1 bone (`tail`)");
}

#[test]
fn a_seam_needs_a_loop_and_a_length_needs_a_parent() {
    refuses("", "loop_seam", "", "a single pose");
    refuses("duration: 1s", "bone_length", "bones: hips", "any distance from a parent");
}

#[test]
fn a_control_that_passes_is_red() {
    let project = Project::with_case(&format!("{RIG}\nexpect: [finite: {{fails: true}}]"));
    project.rigprobe("run").expect(1, "`fails: true` expects a violation, and there is none");
}

#[test]
fn secondary_motion_must_happen_before_it_is_judged() {
    let held = "events: [{at: 1s, hold: 1s}]";
    let late_push = "events: [{at: 0s, hold: 1s}, {at: 2s, impulse: {tail: [0, 1, 0]}}, {at: 2s, hold: 1s}]";
    let moving = "drive: {body.at.x: {0s: 0, 1s: 1m}}";
    for (schedule, probe, arguments, why) in [
        (held, "energy_decay", "", "`tail` never moves"),
        (late_push, "energy_decay", "part: tail", "nothing moves before the hold in frames 0 to 60"),
        (moving, "energy_decay", "part: tail", "no hold"),
        (held, "energy_decay", "part: tial", "no part matches `tial`: did you mean `tail`?"),
        ("drive: {root.at.x: {0s: 0, 1s: 1m}}, duration: 2s", "settle", "part: door", "`door` never moves"),
        ("duration: 2s, events: [{at: 1s, teleport: [9, 0, 0]}]", "onset", "bones: body, cause: 0.9s", "never moves"),
        (held, "settle", "", "never moves"),
        (held, "swings", "", "never moves"),
        (held, "swings", "of: size, max: 1m", "never moves"),
        (moving, "at_rest", "", "no two samples come before the first cause"),
        (held, "onset", "", "nothing in the schedule causes motion"),
        (moving, "onset", "part: door", "`door` never moves after frame 0"),
        (moving, "leads", "first: body, then: door", "`door` does not move"),
        (moving, "recovers", "", "no hitch, teleport, impulse or reset"),
        ("events: [{at: 0s, hitch: 1s}]", "recovers", "", "no instant after the last disturbance"),
        (moving, "follows", "bones: body, path: door", "the planned path does not move"),
        (moving, "stays_within", "region: view", "no camera"),
        (moving, "no_interpenetration", "touches: true", "nothing touches"),
        (moving, "no_interpenetration", "against: flor", "did you mean `floor`?"),
        (held, "event", "of: door.stop, at: 1s", "`door.stop` never happens"),
        (held, "event", "of: door.stap", "did you mean `door.stop`?"),
        (held, "event_rate", "", "nothing ever touches"),
        (
            held,
            "at_rest",
            "bones: door, versus: {rig: {bones: {door: ~}, parts: ~}, within: 1%}",
            "in the `versus` run",
        ),
    ] {
        refuses_on(STILL_LIFE, schedule, probe, arguments, why);
    }
    refuses("duration: 1s", "no_interpenetration", "", "nothing to hit");
}
