//! The probes of timing and arcs against Blender's figures; what they refuse; their notes; and `inspect`.

use serde_json::{Value, json};

use crate::support::{Project, assert_near};

const TOLERANCE: f64 = 1e-4;
const DEGREES: f64 = 0.1;
const PIXELS: f64 = 0.05;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn frames(value: &Value) -> Value {
    list(value).iter().map(|frame| format!("{frame}f")).collect()
}

/// Runs `probes` for each of Blender's measures of this kind, and hands `check` its figures and our verdicts.
fn compare(kind: &str, count: usize, probes: impl Fn(&Value) -> Value, check: impl Fn(&Value, &Value, &[Value])) {
    let expected: Value = serde_json::from_str(include_str!("../../cases/blender/scenes/expected.json")).unwrap();
    let (project, mut measures) = (Project::new(), Vec::new());
    for (scene, entry) in expected["scenes"].as_object().unwrap() {
        let is_ours =
            ["arc", "ball", "face", "flip", "hold", "reach", "walk"].iter().any(|family| scene.starts_with(family));
        for measure in list(&entry["measures"]).iter().filter(|measure| is_ours && measure["measure"] == kind) {
            let case = json!({ "rig": format!("{scene}.glb"), "expect": probes(&measure["args"]) });
            project.add_scene(scene);
            project.write(&format!("cases/{scene}_{}.yaml", measures.len()), case.to_string());
            measures.push((format!("{scene}_{}::", measures.len()), measure));
        }
    }
    assert_eq!(measures.len(), count);
    let verdicts = project.verdicts();
    for (name, measure) in measures {
        let own = verdicts.iter().filter(|verdict| verdict["name"].as_str().unwrap().starts_with(&name));
        println!("{name} {}", measure["args"]);
        check(&measure["args"], &measure["result"], &own.cloned().collect::<Vec<_>>());
    }
}

/// Each of ours with Blender's; there must be as many.
#[track_caller]
fn paired<'a>(ours: &'a Value, theirs: &'a Value) -> impl Iterator<Item = (&'a Value, &'a Value)> {
    assert_eq!(list(ours).len(), list(theirs).len(), "{ours} against {theirs}");
    list(ours).iter().zip(list(theirs))
}

#[test]
fn strict_paths_agree_with_blender_in_the_world_and_on_the_image() {
    let probes = |arguments: &Value| {
        let space = if arguments["camera"].is_null() { "world" } else { "camera" };
        let names = ["spacing", "sharp_turns", "arc_wobble", "pops", "start_stops"];
        names.map(|name| json!({ name: { "bones": arguments["node"], "space": space, "strict": true } })).into()
    };
    compare("motion_report", 23, probes, |arguments, theirs, ours| {
        let [spacing, turns, wobbles, pops, stops] = [0, 1, 2, 3, 4].map(|index| &ours[index]["details"]);
        let length = if arguments["camera"].is_null() { TOLERANCE } else { PIXELS };
        for (ours, theirs) in paired(&spacing["holds"], &theirs["holds"]) {
            assert_eq!(&ours["frames"], theirs);
        }
        for (ours, theirs) in paired(&spacing["moves"], &theirs["moves"]) {
            assert_eq!((&ours["frames"], &ours["shape"]), (&json!([theirs["start"], theirs["end"]]), &theirs["shape"]));
            assert_near(&ours["distance"], number(&theirs["distance"]), length);
            assert_near(&ours["peak_speed"], number(&theirs["max_spacing"]) * 24.0, length * 24.0);
            for (own, key) in
                [("first_ratio", "first_ratio"), ("last_ratio", "last_ratio"), ("variation", "evenness_cv")]
            {
                assert_near(&ours[own], number(&theirs[key]), TOLERANCE);
            }
        }
        // Among equal peaks rounding chose Blender's, and we take the first.
        for (own, blender) in paired(&spacing["moves"], &theirs["moves"]) {
            let steps = list(&theirs["spacing"]).iter().enumerate().skip(number(&blender["start"]) as usize);
            let mut peaks =
                steps.filter(|(_, step)| number(step) >= number(&blender["max_spacing"]) * (1.0 - TOLERANCE));
            assert_eq!(own["peak_frame"], peaks.next().unwrap().0);
        }
        for (ours, theirs) in paired(&turns["found"], &theirs["sharp_turns"]) {
            assert_eq!(ours["frames"][0], theirs[0]);
            assert_near(&ours["angle"], number(&theirs[1]), DEGREES);
        }
        for (ours, key) in [(wobbles, "arc_wobble"), (stops, "start_stops")] {
            for (ours, theirs) in paired(&ours["found"], &theirs[key]) {
                assert_eq!(&ours["frames"][0], theirs);
            }
        }
        for (ours, theirs) in paired(&pops["found"], &theirs["pops"]) {
            assert_eq!(&ours["frames"], theirs);
        }
    });
}

#[test]
fn flights_agree_with_blender() {
    let probes = |arguments: &Value| json!([{ "ballistic": { "during": frames(&arguments["frames"]) } }]);
    compare("ballistic_fit", 16, probes, |_, theirs, ours| {
        let flight = &ours[0]["details"]["flights"][0];
        assert_near(&ours[0]["value"], number(&theirs["g_ratio"]), TOLERANCE);
        assert_near(&flight["residual"], number(&theirs["residual_max"]), TOLERANCE);
        match number(&theirs["g_ratio"]).abs() < TOLERANCE {
            true => assert!(flight["apex"].is_null()),
            false => assert_near(&flight["apex"], number(&theirs["apex_time_frame"]) / 24.0, TOLERANCE),
        }
    });
}

#[test]
fn limbs_agree_with_blender() {
    let probes = |arguments: &Value| json!([{ "limb_extension": { "bones": arguments["joints"], "strict": true } }]);
    compare("limb_extension", 7, probes, |_, theirs, ours| {
        let limb = &ours[0]["details"]["limbs"][0];
        assert_near(&ours[0]["value"], number(&theirs["max_ratio"]), TOLERANCE);
        assert_near(&limb["length"], number(&theirs["full_length"]), TOLERANCE);
        assert_eq!([&limb["straight"], &limb["stretched"]], [&theirs["straight_frames"], &theirs["stretched_frames"]]);
        for (ours, theirs) in paired(&limb["pops"], &theirs["pops"]) {
            assert_eq!(list(&ours["frames"]), &list(theirs)[..2]);
            assert_near(&ours["angle"], number(&theirs[2]), DEGREES);
        }
    });
}

#[test]
fn drifts_and_overshoots_agree_with_blender() {
    let probes = |arguments: &Value| json!([{ "hold_drift": { "holds": list(&arguments["holds"]).iter().map(frames).collect::<Value>() } }]);
    compare("hold_drift_whole_frames", 3, probes, |_, theirs, ours| {
        assert_near(&ours[0]["value"], number(&theirs["worst"]), TOLERANCE);
        for (ours, theirs) in paired(&ours[0]["details"]["holds"], &theirs["per_hold"]) {
            assert_near(&ours["drift"], number(theirs), TOLERANCE);
        }
    });
    let probes = |arguments: &Value| json!([{ "overshoot": { "keys": frames(&arguments["key_frames"]) } }]);
    compare("overshoots_whole_frames", 3, probes, |_, theirs, ours| {
        for (ours, theirs) in paired(&ours[0]["details"]["found"], theirs) {
            assert_eq!(ours["frames"], theirs["frames"]);
            assert_near(&ours["amount"], number(&theirs["amount"]), TOLERANCE);
        }
    });
}

#[test]
fn transitions_agree_with_blender() {
    compare(
        "transitions",
        5,
        |_| json!(["transitions"]),
        |_, theirs, ours| {
            let whole = json!({ "the pose": theirs });
            for (name, theirs) in theirs.as_object().or(whole.as_object()).unwrap() {
                let own = list(&ours[0]["details"]["found"])
                    .iter()
                    .filter(|one| one["name"].as_str().unwrap().ends_with(name));
                for (ours, theirs) in paired(&own.cloned().collect(), theirs) {
                    assert_eq!(list(&ours["frames"]), &list(theirs)[..2]);
                    assert_near(&ours["seconds"], number(&theirs[2]) / 24.0, 1e-12);
                }
            }
        },
    );
}

#[test]
fn turns_agree_with_blender() {
    let probes = |_: &Value| json!([{ "rotation_flips": { "max": "0deg" } }]);
    compare("turn_per_frame", 3, probes, |_, theirs, ours| {
        let found = list(&ours[0]["details"]["found"]);
        assert!(found.len() >= 20);
        for turn in found {
            assert_near(&turn["angle"], number(&theirs[number(&turn["frames"][0]) as usize]), DEGREES);
        }
    });
}

const ARM: &str =
    "rig: {bones: {arm.L: {}, elbow.L: {parent: arm.L, at: [1, 0, 0]}, hand.L: {parent: elbow.L, at: [1, 0, 0]}}";

#[track_caller]
fn refuses(rest: &str, probes: &[(&str, &str)]) {
    let project = Project::new();
    for (index, (probe, _)) in probes.iter().enumerate() {
        let (name, arguments) = probe.split_once(' ').unwrap_or((probe, ""));
        let expect = format!("[{name}: {{{arguments}}}, {name}: {{name: control, fails: true, {arguments}}}]");
        project.write(&format!("cases/{index:02}.yaml"), format!("{ARM}{rest}\nexpect: {expect}"));
    }
    let verdicts = project.verdicts();
    assert_eq!(verdicts.len(), 2 * probes.len());
    for (verdict, (_, why)) in verdicts.iter().zip(probes.iter().flat_map(|probe| [probe; 2])) {
        let message = verdict["message"].as_str().unwrap();
        assert!(
            verdict["outcome"] == "failed" && message.starts_with("no evidence") && message.contains(why),
            "{verdict}"
        );
    }
}

const PROBES: [&str; 13] = [
    "arc_wobble",
    "ballistic",
    "hold_drift",
    "holds",
    "limb_extension",
    "overshoot",
    "pops",
    "rotation_flips",
    "sharp_turns",
    "spacing",
    "start_stops",
    "symmetry",
    "transitions",
];

#[test]
fn a_rig_that_only_trembles_by_rounding_is_no_evidence() {
    refuses(
        "}\nschedule: {duration: 1s, drive: {arm.L.at.y: 0.1um * sin(997 * t)}}",
        &[
            ("arc_wobble", "moves"),
            ("ballistic", "nothing is in the air"),
            ("hold_drift", "nothing moves"),
            ("holds", "nothing moves"),
            ("limb_extension bones: elbow.L", "ends no limb"),
            ("overshoot", "give the times of the key poses"),
            ("pops", "no bone moves"),
            ("rotation_flips", "no bone turns"),
            ("sharp_turns", "moves"),
            ("spacing", "moves"),
            ("start_stops", "moves"),
            ("symmetry", "left and right"),
            ("transitions", "nothing changes"),
            ("snap bone: hand.L", "never moves"),
            ("overlap parent: arm.L, child: elbow.L", "never moves"),
            ("reaction bone: hand.L, stimulus: 0s", "never moves"),
            ("smear bone: hand.L", "never happens"),
            ("head_turn head: hand.L", "the head never turns"),
            ("release bone: hand.L", "never travels"),
            ("alignment bone: hand.L", "never travels"),
            ("starts_in_action bone: hand.L", "never moves"),
            ("body_bob bone: hand.L", "never rises or falls"),
            ("landing bone: hand.L", "never falls"),
            ("eye_darts eye: look", "no channel matches"),
        ],
    );
}

#[test]
fn too_little_of_a_motion_is_no_evidence() {
    refuses(
        ", camera: {at: [0, 0, -4], look: arm.L}}\nschedule: {fps: 24, duration: 1s, drive: {hand.L.at.z: -9m/s * t}}",
        &[
            ("ballistic during: [0f, 2f]", "any three fit a parabola"),
            ("holds", "no hold lies between two moves"),
            ("hold_drift", "never holds"),
            ("overshoot keys: [0s, 2s]", "outside the run"),
            ("pops during: [0f, 1f]", "3 frames in a row"),
            ("sharp_turns during: 3f", "3 frames in a row"),
            ("sharp_turns space: camera", "behind the camera at frame 11"),
            ("hold_drift space: camera, holds: [0s, 1s]", "behind the camera"),
            ("ballistic space: camera, bones: hand.L", "behind the camera at frame 11"),
            ("pivot space: camera, bone: hand.L", "behind the camera at frame 11"),
            ("pivot root: arm.L, bone: hand.L", "means nothing without `space: root`"),
            ("spacing point: tip", "no tip"),
        ],
    );
}

#[test]
fn a_missing_bone_an_empty_window_and_a_nan_are_no_evidence() {
    for (drive, arguments, why) in [
        ("t", "bones: had.L", "no bone matches"),
        ("t", "during: [2s, 3s]", "no sample lies"),
        ("1m * sqrt(0.5 - t / 1s)", "", "NaN or infinite at frame 31"),
    ] {
        let probes = PROBES.map(|probe| format!("{probe} {arguments}"));
        let schedule = format!("}}\nschedule: {{duration: 1s, drive: {{arm.L.at.y: '{drive}'}}}}");
        refuses(&schedule, &probes.each_ref().map(|probe| (probe.as_str(), why)));
    }
}

#[test]
fn a_failure_is_a_note_with_a_chart() {
    let project = Project::with_case("rig: arc_pop.glb\nexpect: [pops, start_stops]");
    project.add_scene("arc_pop");
    let output = project.rigprobe("run").expect(1, "`Hand` jumps 260.4 mm").expect(1, "in frames 13 to 14");
    let output = output.expect(1, "principle  spacing").expect(1, "fix  move or delete");
    let mut chart = output.stdout.lines().skip_while(|line| !line.trim_start().starts_with("|o"));
    let (marks, carets) = (chart.next().unwrap(), chart.next().unwrap());
    // The pop is 0.260 of the 1.254 m that the chart's 60 gaps span.
    let jump = &marks[carets.find('^').unwrap()..=carets.rfind('^').unwrap()];
    assert!((12..=13).contains(&(jump.len() - 1)) && jump.matches('o').count() == 2, "{marks}\n{carets}");
    let verdicts = project.verdicts();
    assert!(verdicts[0]["principle"].is_string() && verdicts[0]["fix"].is_string() && verdicts[1].get("fix").is_none());
}

#[test]
fn a_users_file_hides_a_shipped_probe() {
    let project =
        Project::with_case(&format!("{ARM}}}\nschedule: {{duration: 1s}}\nexpect: [pivot: {{bone: hand.L}}]"));
    project.rigprobe("run").expect(0, "1 passed");
    project.write(
        "cases/pivot.probe.yaml",
        "params: {bone: bone}\nvalue: pos(bone).x\nmax: 1m\nprinciple: mine\nfix: move it",
    );
    project.rigprobe("run").expect(1, "principle  mine").expect(1, "fix  move it");
}

#[test]
fn inspect_describes_a_file_and_marks_what_is_past_a_limit() {
    let project = Project::new();
    project.add_scene("reach_pop");
    let mut output = project.rigprobe("inspect cases/reach_pop.glb");
    for text in [
        "7 bones",
        "\n        forearm\n",
        "Scene  1.25 s at 24 fps",
        "! limb_extension",
        "  pops ",
        "frames 3 to 10: 324.5 mm",
    ] {
        output = output.expect(0, text);
    }
    assert!(!output.stdout.contains("foot_slip"));
    project.rigprobe("inspect cases/reach_pop.glb --units cm --clip all").expect(0, "frames 3 to 10: 3.245 mm");
    project.rigprobe("inspect cases/reach_pop.glb --clip scene").expect(2, "did you mean `Scene`?");
    project.rigprobe("inspect cases/none.glb").expect(2, "there is no file");
    project.write("broken.glb", "glTF");
    project.rigprobe("inspect broken.glb").expect(2, "broken.glb");
}
