//! Ways in which a faulty motion could pass, or a sound one fail, through no fault of a probe's own measure.

use serde_json::{Value, json};

use crate::support::{Project, assert_near};

/// `sliding.glb` slides 90 mm, and `walk.glb` does not.
fn walks(case: &str) -> Project {
    let project = Project::with_case(case);
    for (scene, name) in [("walk_good", "walk"), ("walk_sliding", "sliding")] {
        project.add_scene(scene);
        std::fs::rename(project.path(&format!("cases/{scene}.glb")), project.path(&format!("cases/{name}.glb")))
            .unwrap();
    }
    project
}

/// A case on a recording of `body` and `hand`. Each sample has its time, the hand's X or null, and its events.
fn recorded(samples: &[(f64, Option<f64>, Value)], case: &str) -> Project {
    let project = Project::with_case(&format!("engine: {{recorded: run.jsonl}}\n{case}"));
    let mut lines = vec![json!({ "trace": 1, "space": "2d", "bones": ["body", "hand"] })];
    for (t, x, events) in samples {
        let hand = x.map(|x| [1.0, 0.0, 0.0, 1.0, x, 0.0]);
        lines.push(json!({ "t": t, "world": [[1, 0, 0, 1, 0, 0], hand], "events": events }));
    }
    project.write("cases/run.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    project
}

#[test]
fn a_filter_does_not_hide_a_broken_case() {
    let project = walks("rig: walk.glb\nexpect: [foot_slip]");
    project.write("cases/slip.yaml", "rig: sliding.glb\nexpect: [foot_slip: {bone: foot.R}]");
    project.write("cases/lost.yaml", "rig: lfs.glb\nmatrix: {clip: all}\nschedule: {clip: $clip}\nexpect: [foot_slip]");
    project.write("cases/lfs.glb", "version https://git-lfs.github.com/spec/v1\n");
    project.rigprobe("run --filter foot_slip").expect(2, "1 passed, 0 failed, 2 errors");
    let exact = project.rigprobe("run --exact --filter case::foot_slip --filter case::fot_slip");
    exact.expect(0, "1 passed").expect(0, "no test matches `--filter case::fot_slip`");
}

#[test]
fn a_bone_that_vanishes_fails_each_probe_that_would_judge_it() {
    let samples = [(0.0, Some(0.0)), (1.0, Some(500.0)), (2.0, None)].map(|(t, x)| (t, x, Value::Null));
    let probes = "finite, stays_within: {region: {x: [-1m, 1m]}}, pops, loop_seam, snapshot, matches, at_rest, \
                  finite: {name: pattern, bones: 'h*'}, foot_slip: {bones: '*'}, penetration: {max: 1mm}, bone_length";
    for verdict in recorded(&samples, &format!("expect: [{probes}]")).rigprobe("run --update --format json").json() {
        assert!(verdict["message"].as_str().unwrap().contains("`hand` is null at frame 2"), "{verdict}");
        assert_eq!(verdict["outcome"], "failed");
    }
    let others = "expect: [finite: {bones: '!hand'}, at_rest: {bones: body}, assert: pos(body).x == 0]";
    recorded(&samples, others).rigprobe("run").expect(0, "3 passed");
}

#[test]
fn a_wide_choice_of_bones_still_finds_a_slide() {
    for bones in ["'!toe*'", "'!*_ik*'", "'*'", "[root, 'foot*']"] {
        let project = walks(&format!("rig: sliding.glb\nexpect: [foot_slip: {{bones: {bones}}}]"));
        let verdict = &project.rigprobe("run --format json").expect(1, "").json()[0];
        assert_near(&verdict["value"], 0.09, 1e-4);
        project.replace("cases/case.yaml", "sliding", "walk");
        project.rigprobe("run").expect(0, "1 passed");
    }
}

#[test]
fn a_still_root_or_hip_is_no_part_of_a_foot_with_no_name() {
    let keyed = "rig: {bones: {a: {}, b: {parent: a}}}\nschedule: {drive: {b.at.z: {0s: 0, 1s: 9cm}}}";
    let swung = "rig: {bones: {a: {at: [0, 1, 0]}, b: {parent: a, at: [0, -1, 0]}}}\n\
                 schedule: {drive: {a.turn.x: {0s: 0, 1s: 0.1rad}}}";
    for (setup, slide) in [(keyed, 0.09), (swung, 0.099_833_4)] {
        let project = Project::with_case(&format!("{setup}\nexpect: [foot_slip: {{bones: '*', contacts: [0s, 1s]}}]"));
        assert_near(&project.verdicts()[0]["value"], slide, 1e-6);
    }
}

#[test]
fn an_axis_must_change_what_is_tested() {
    let project = walks("matrix: {file: {glob: '*.glb'}}\nrig: walk.glb\nabout: $file\nexpect: [foot_slip]");
    project.rigprobe("run").expect(2, "nothing uses the axis `file`");
    project.write("cases/_defaults.yaml", "matrix: {file: {glob: '*.glb'}}\nrig: $file");
    project.write("cases/case.yaml", "rig: walk.glb\nexpect: [foot_slip]");
    project.rigprobe("run").expect(2, "nothing uses the axis `file`");
    project.write("cases/case.yaml", "rig: {units: m}\nexpect: [foot_slip]");
    project.rigprobe("run").expect(1, "1 passed, 1 failed");
    project.write("cases/case.yaml", "matrix: {file: ~, try: {from: 1, to: 3}}\nexpect: [foot_slip]");
    project.write("cases/_defaults.yaml", "matrix: {file: {glob: '*.glb'}}\nrig: walk.glb");
    project.rigprobe("run").expect(0, "3 passed");
}

#[test]
fn a_slip_of_units_is_named() {
    for (schedule, arguments, status, help) in [
        ("dt: 16.7", "", 2, "write `16.7ms`"),
        ("dt: 16.7, steps: 60", "", 2, "write `16.7ms`"),
        ("pace: [16.7, 33]", "", 2, "write `16.7ms`"),
        ("fps: 1/60", "", 2, "write `fps: 60`"),
        ("dt: 20s", "", 2, "less than one frame"),
        ("speed: 1000", "", 2, "less than one frame"),
        ("events: [{at: 30.01, teleport: [1, 0, 0]}]", "", 2, "`12f` is frame 12"),
        ("", "during: [1, 20]", 1, "write `20f`"),
        ("", "except: [1, 20]", 1, "write `20f`"),
        ("duration: 1s", "during: [1s, 20s]", 1, "holds only its last sample"),
        ("events: [{at: 0s, hitch: 500}]", "", 2, "write `500ms`"),
        ("sample: [40, 50, 60]", "", 2, "write `40f`"),
        ("", "except: [1f, 500]", 1, "write `500f`"),
        ("dt: 10, duration: 100, loop: true", "", 0, ""),
        ("dt: 2s", "", 0, ""),
        ("steps: 0", "", 0, ""),
        ("", "during: [1s, 20s]", 0, ""),
        ("", "during: [0, 20]", 0, ""),
    ] {
        let case = format!("rig: walk.glb\nschedule: {{{schedule}}}\nexpect: [finite: {{{arguments}}}]");
        walks(&case).rigprobe("run").expect(status, help);
    }
}

#[test]
fn a_limit_that_nothing_could_break_is_a_mistake() {
    for (probe, help) in [
        ("energy_decay: {max: 5}", "write `5%`"),
        ("settle: {share: 5}", "such as `5%`"),
        ("pops: {rate: 1/24}", "frames in a second"),
        ("sharp_turns: {angle: 180deg}", "under `180deg`"),
        ("symmetry: {bones: hips, channels: smile}", "not both"),
    ] {
        walks(&format!("rig: walk.glb\nexpect: [{probe}]")).rigprobe("run").expect(2, help);
    }
}

#[test]
fn a_recording_must_last_as_long_as_the_schedule_says() {
    let tenths =
        |range: std::ops::Range<u32>| range.map(|t| (f64::from(t) / 10.0, Some(0.0), Value::Null)).collect::<Vec<_>>();
    for length in ["duration: 1s", "fps: 10, steps: 10"] {
        let case = format!("schedule: {{{length}}}\nexpect: [finite]");
        for short in [0..1, 0..9, 5..11] {
            recorded(&tenths(short), &case).rigprobe("run").expect(2, "the recording is cut short");
        }
        for whole in [0..11, 0..10, 1..11, 100..111] {
            recorded(&tenths(whole), &case).rigprobe("run").expect(0, "1 passed");
        }
    }
}

#[test]
fn a_recording_with_most_of_its_samples_missing_is_cut_short() {
    for (times, schedule) in [
        (&[0.0][..], "rig: {bones: {body: {}, hand: {}}, clips: {wave: {hand.at.x: {0s: 0, 1s: 1}}}}"),
        (&[0.0], "schedule: {sample: [0s, 0.5s, 1s]}"),
        (&[0.0, 0.016, 0.984, 1.0], "schedule: {fps: 60, duration: 1s}"),
    ] {
        let samples: Vec<_> = times.iter().map(|&t| (t, Some(0.0), Value::Null)).collect();
        recorded(&samples, &format!("{schedule}\nexpect: [finite]"))
            .rigprobe("run")
            .expect(2, "the recording is cut short");
    }
}

#[test]
fn one_event_does_not_serve_for_two_that_were_planned() {
    let samples = [(0.0, Some(0.0), json!([])), (0.5, Some(0.0), json!([{ "name": "step", "t": 0.5 }]))];
    let project = recorded(&samples, "expect: [event: {of: step, at: [0.49s, 0.51s], max: 0.1s}]");
    project.rigprobe("run").expect(1, "one event stands for");
}

#[test]
fn a_glob_finds_an_extension_in_either_case() {
    for pattern in ["*.glb", "*.GLB", "*.{glb,fbx}"] {
        let project = walks(&format!("matrix: {{file: {{glob: '{pattern}'}}}}\nrig: $file\nexpect: [foot_slip]"));
        std::fs::rename(project.path("cases/sliding.glb"), project.path("cases/B.GLB")).unwrap();
        project.rigprobe("run").expect(1, "FAIL case::file=B.GLB::foot_slip").expect(1, "1 passed, 1 failed");
    }
}

#[cfg(unix)]
#[test]
fn a_glob_follows_links() {
    let project = walks("matrix: {file: {glob: '../art/**/*.glb'}}\nrig: $file\nexpect: [foot_slip]");
    project.write("art/notes.txt", "");
    for (target, link) in [("../cases", "art/walks"), (".", "art/again"), ("gone", "art/old")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project.rigprobe("run").expect(1, "1 passed, 1 failed");
    std::os::unix::fs::symlink("gone.glb", project.path("art/hero.glb")).unwrap();
    project.rigprobe("run").expect(2, "hero.glb");
}

#[test]
fn an_engines_own_events_are_judged() {
    let case = "expect: [event: {of: step, at: [0s, 0.5s]}, event: {name: count, of: step, min: 2, max: 2}, \
                event_rate: {max: 2Hz}]";
    for (steps, outcomes) in [
        (&[0, 5][..], ["passed", "passed", "passed"]),
        (&[0], ["failed", "failed", "passed"]),
        (&[0, 5, 6, 7], ["passed", "failed", "failed"]),
    ] {
        let sample = |tenth: u32| {
            let t = f64::from(tenth) / 10.0;
            (t, Some(t), if steps.contains(&tenth) { json!([{ "name": "step", "t": t }]) } else { json!([]) })
        };
        let verdicts = recorded(&(0..10).map(sample).collect::<Vec<_>>(), case).verdicts();
        assert_eq!(verdicts.iter().map(|verdict| &verdict["outcome"]).collect::<Vec<_>>(), outcomes);
    }
}

#[test]
fn no_ratio_is_taken_of_rounding() {
    let carried = "rig: {bones: {arm: {}, hand: {parent: arm, at: [0.3, 0.1, 0]}, ring: {parent: hand, at: [1e-12, 0, 0]}}}\n\
                   schedule: {duration: 2s, drive: {arm.turn.z: {0s: 0, 2s: 90deg}}}";
    for (probe, why) in [
        ("energy_decay: {bones: hand, during: [1s, 2s]}", "never moves by itself"),
        ("bone_length: {bones: ring}", "any distance from a parent"),
        ("limb_extension: {bones: ring}", "ends no limb"),
    ] {
        Project::with_case(&format!("{carried}\nexpect: [{probe}]")).rigprobe("run").expect(1, why);
    }
    let versus = "bone_length: {bones: hand, versus: {schedule: {steps: 0}, within: 10%}}";
    Project::with_case(&format!("{carried}\nexpect: [{versus}]")).rigprobe("run").expect(0, "1 passed");
    let jitter = "rig: {bones: {a: {at: [1, 0, 0]}, b: {}}}\nschedule: {drive: {b.at.x: {0s: 0, 1s: 1e-12}}}";
    let follows = Project::with_case(&format!("{jitter}\nexpect: [follows: {{bones: a, path: b}}]"));
    follows.rigprobe("run").expect(1, "the planned path does not move");
}

#[test]
fn patterns_pair_each_thigh_with_its_own_shin() {
    let leg = |side: &str, x: f64| {
        format!("thigh.{side}: {{at: [{x}, 1, 0]}}, shin.{side}: {{parent: thigh.{side}, at: [0, -0.5, 0]}}")
    };
    let project = Project::with_case(&format!(
        "rig: {{bones: {{{}, {}}}}}\nschedule: {{drive: {{shin.R.at.y: {{0s: -0.5, 1s: -0.50}}}}}}\n\
         expect: [reach: {{top: 'thigh.*', end: 'shin.*'}}]",
        leg("L", 0.2),
        leg("R", -0.2)
    ));
    project.write("cases/reach.probe.yaml", "params: {top: bone, end: bone}\nvalue: dist(top, end)\nmax: 51cm");
    project.rigprobe("run").expect(0, "1 passed");
    project.replace("cases/case.yaml", "-0.50", "-0.6");
    let verdicts = project.verdicts();
    assert_near(&verdicts[0]["value"], 0.6, 1e-12);
    assert!(verdicts[0]["message"].as_str().unwrap().contains("`thigh.R`, `shin.R`"));
    project.replace(
        "cases/case.yaml",
        "reach: {top: 'thigh.*', end: 'shin.*'}",
        "assert: 'dist(\"thigh.*\", \"shin.*\") < 61cm'",
    );
    project.rigprobe("run").expect(1, "first for `thigh.L`, `shin.R`");
}

#[test]
fn a_wide_choice_of_feet_takes_in_a_hand_on_the_ground() {
    let rig = "rig: {bones: {hips: {at: [0, 1, 0]}, hand: {parent: hips, at: [1, -1, 0]}, foot: {parent: hips, at: [0, -1, 0]}}}";
    for bones in ["!hips", "?*"] {
        let case = format!(
            "{rig}\nschedule: {{drive: {{hand.at.x: {{0s: 1, 1s: 1.01}}}}}}\nexpect: [foot_slip: {{bones: '{bones}'}}]"
        );
        Project::with_case(&case).rigprobe("run").expect(1, "`hand` slides 10 mm");
    }
}

#[test]
fn what_is_odd_in_a_file_is_said_once_however_many_tests_use_it() {
    let project = Project::with_case("rig: tail.json\nmatrix: {n: [1, 2]}\nexpect: [finite]");
    let constraint = json!({ "type": "physics", "name": "wag", "bone": "tail", "rotate": 1, "dampng": 0.5 });
    let bones = json!([{ "name": "root" }, { "name": "tail", "parent": "root", "length": 60 }]);
    let skeleton = json!({ "skeleton": { "spine": "4.3.00" }, "bones": bones, "constraints": [constraint] });
    project.write("cases/tail.json", skeleton.to_string());
    let output = project.rigprobe("run").expect(0, "warning: cases/tail.json: ");
    assert_eq!(output.stderr.matches("`dampng`").count(), 1, "{}", output.stderr);
}
