//! Spine rigs: what is refused, how a difference is reported, and how a failing rig is cut down.

#![cfg(feature = "spine")]

use serde_json::{Value, json};

use crate::support::Project;

fn arm() -> Value {
    json!({
        "skeleton": { "spine": "4.3.13" },
        "bones": [
            { "name": "root" },
            { "name": "cape", "parent": "root", "skin": true },
            { "name": "arm", "parent": "root", "rotation": 30, "length": 20 },
            { "name": "hand", "parent": "arm", "x": 20, "inherit": "noScale" },
        ],
        "constraints": [{ "type": "physics", "name": "sway", "bone": "arm", "rotate": 1 }],
        "animations": { "wave": {
            "bones": { "root": { "translatex": [{ "value": 0 }, { "time": 0.5, "value": 50 }] } },
            "physics": { "sway": { "reset": [{ "time": 0.4 }] } },
        } },
    })
}

fn project(skeleton: &Value, case: &str) -> Project {
    let project = Project::with_case(&format!("rig: arm.json\n{case}"));
    project.write("cases/arm.json", format!("{skeleton:#}"));
    project
}

#[test]
fn a_wrong_name_is_shown_in_its_place() {
    for (pointer, wrong, message) in [
        ("/bones/3/parent", "amr", "unknown bone `amr`"),
        ("/bones/2/parent", "hand", "a parent is listed before its children"),
        ("/bones/3/inherit", "noscale", "did you mean `noScale`?"),
        ("/constraints/0/type", "spring", "unknown constraint type `spring`"),
        ("/skeleton/spine", "3.8.99", "export the project from Spine 4.3"),
    ] {
        let mut skeleton = arm();
        *skeleton.pointer_mut(pointer).unwrap() = wrong.into();
        let key = pointer.rsplit('/').next().unwrap();
        let project = project(&skeleton, "expect: [finite]");
        let line =
            project.read("cases/arm.json").lines().position(|line| line.contains(&format!("\"{key}\": \"{wrong}\"")));
        project.rigprobe("run").expect(2, message).expect(2, &format!("cases/arm.json:{}:", line.unwrap() + 1));
    }
}

#[test]
fn a_null_number_is_refused_since_the_runtime_takes_it_for_zero() {
    let mut skeleton = arm();
    skeleton["bones"][2]["scaleX"] = Value::Null;
    project(&skeleton, "expect: [finite]").rigprobe("run").expect(2, "a number");
}

#[test]
fn what_4_2_computes_differently_is_refused() {
    let transform = |rest: Value| {
        let mut constraint = json!({ "name": "c", "bones": ["hand"], "target": "root" });
        constraint.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        ("transform", constraint)
    };
    for ((list, constraint), status, message) in [
        (("physics", json!({ "name": "c", "bone": "arm" })), 2, "4.2 export with physics"),
        (transform(json!({ "relative": true })), 2, "world shear"),
        (transform(json!({ "local": true })), 2, "local scale"),
        (transform(json!({ "shearY": 10 })), 0, "1 passed"),
        (("ik", json!({ "name": "c", "bones": ["arm", "hand"], "target": "root" })), 2, "sheared bone"),
    ] {
        let mut skeleton = json!({ "skeleton": { "spine": "4.2.22" }, "bones": arm()["bones"], list: [constraint] });
        skeleton["bones"][2]["shearY"] = 5.into();
        project(&skeleton, "expect: [finite]").rigprobe("run").expect(status, message);
    }
}

#[test]
fn a_binary_export_is_refused_with_what_to_do() {
    let project = Project::with_case("rig: hero.skel\nexpect: [finite]");
    project.write("cases/hero.skel", [0x1C, 0x9A, 0, 7]);
    project.rigprobe("run").expect(2, "choose Export, then JSON");
}

#[test]
fn a_step_that_cannot_be_honoured_is_an_error() {
    for (keys, message) in [
        ("schedule: {root: {turn: [0, 0, 10deg]}}", "not turned"),
        ("schedule: {events: [{at: 0.1s, teleport: [0, 0, 1]}]}", "moved in Z"),
        ("schedule: {events: [{at: 0.1s, play: wave, mix: 0.2s}]}", "cannot mix"),
        ("schedule: {drive: {arm.at.x: {0s: 1}}}", "only the whole rig"),
        ("schedule: {root_motion: root}", "root_motion"),
        ("schedule: {loop: pingpong}", "cannot play backwards"),
        ("engine: keyframes", "only `spine`"),
    ] {
        project(&arm(), &format!("{keys}\nexpect: [finite]")).rigprobe("run").expect(2, message);
    }
    let mut skeleton = arm();
    skeleton["constraints"][0]["fps"] = 1e12.into();
    project(&skeleton, "expect: [finite]").rigprobe("run").expect(2, "RIGPROBE_MAX_STEPS");
}

#[test]
fn one_ulp_is_reported_with_its_frame_bone_and_component() {
    let project = project(&arm(), "expect: [matches: {engine: {recorded: port.jsonl}}]");
    let trace = project.rigprobe("trace cases/case.yaml").json();
    assert_eq!(
        (&trace[0]["space"], &trace[0]["bones"][1], &trace[1]["world"][1]),
        (&json!("2d"), &json!("cape"), &Value::Null)
    );
    let record = |trace: &[Value]| {
        project.write("cases/port.jsonl", trace.iter().map(|line| format!("{line}\n")).collect::<String>())
    };
    record(&trace);
    project.rigprobe("run").expect(0, "1 passed");
    for (index, component) in ["a", "b", "c", "d", "x", "y"].into_iter().enumerate() {
        let mut port = trace.clone();
        let number = &mut port[1 + 17]["world"][3][index];
        *number = number.as_f64().unwrap().next_up().into();
        record(&port);
        project.rigprobe("run").expect(1, &format!("1 ulp, in `{component}` of `hand` at frame 17"));
        assert_eq!(project.verdicts()[0]["details"]["component"], component);
    }
    let mut port = trace.clone();
    for sample in port[1..].iter_mut() {
        sample["world"][1] = json!([1, 0, 0, 1, 0, 0]);
    }
    record(&port);
    project.rigprobe("run").expect(1, "only the other run has 1 bone (`cape`)").expect(1, "the skin");
}

#[test]
fn a_failing_rig_is_cut_down_to_a_case_that_fails_by_itself() {
    let project = Project::with_case("expect: [finite, matches: {schedule: {physics: none}}]");
    project.write("cases/_defaults.yaml", "matrix: {seed: [4]}\nrig: {generate: spine_physics, count: 6, seed: $seed}");
    let verdicts = project.verdicts();
    let shrunk: Vec<_> = verdicts.iter().filter_map(|verdict| verdict["details"]["shrunk_case"].as_str()).collect();
    let [case] = shrunk[..] else { panic!("only the first failure is shrunk: {shrunk:?}") };
    assert!(case.matches("type:").count() == 1 && case.len() < 900, "{case}");
    project.write("cases/found.yaml", case);
    project.rigprobe("run cases/found.yaml").expect(1, "FAIL found::seed=4::matches").expect(1, "0 passed, 1 failed");
}

#[test]
fn a_rig_whose_bone_is_active_in_only_one_run_is_cut_down_too() {
    let rig = "rig: {generate: spine_bones, count: 20, skin: full, vertices: false}";
    let project = Project::with_case(&format!("{rig}\nexpect: [matches: {{rig: {{skin: default}}}}]"));
    let verdicts = project.verdicts();
    let case = verdicts.iter().find_map(|verdict| verdict["details"]["shrunk_case"].as_str()).unwrap();
    assert!(case.contains("skin: true") && case.len() < 700, "{case}");
}

#[test]
fn a_rig_depends_only_on_its_seed_and_number() {
    let trace = |keys: &str| {
        let project = Project::with_case(&format!("rig: {{generate: spine, {keys}}}"));
        project.rigprobe("trace cases/case.yaml --filter rig=2").expect(0, "2d").stdout
    };
    assert_eq!(trace("count: 3, seed: 9"), trace("count: 40, seed: 9"));
    assert_ne!(trace("count: 3, seed: 9"), trace("count: 3, seed: 8"));
}

#[test]
fn a_populations_snapshot_names_the_rigs_that_changed() {
    let project = Project::with_case("rig: {generate: spine_physics, count: 5}\nexpect: [snapshot: {exact: true}]");
    project.rigprobe("run --update").expect(0, "1 snapshot written");
    project.rigprobe("run").expect(0, "1 passed");
    project.replace("cases/case.yaml", "expect", "schedule: {physics: none}\nexpect");
    project.rigprobe("run").expect(1, "bits differ in ").expect(1, "`0`");
    project.replace("cases/case.yaml", ": {exact: true}", "");
    project.rigprobe("run").expect(2, "must be exact");
}

#[test]
fn a_plant_must_turn_a_green_case_red() {
    let run = |keys: &str| project(&arm(), keys).rigprobe("run --filter plant=");
    run("plants: spine.no_lag\nexpect: [matches]").expect(0, "0 of 1 still exact");
    run("plants: spine.no_lag\nexpect: [finite]").expect(1, "would miss the fault");
    run("plants: spine.no_lag\nexpect: [snapshot]").expect(1, "would miss the fault");
    run("plants: spine.no_lag\nexpect: [matches: {schedule: {physics: none}}]").expect(1, "even without the plant");
    project(&arm(), "plants: spine.nolag\nexpect: [finite]").rigprobe("run").expect(2, "did you mean `spine.no_lag`?");
}

#[test]
fn any_damage_to_a_skeleton_gives_a_result_or_a_message() {
    let project = Project::with_case(
        "matrix: {file: {glob: '*.json'}}\nrig: {file: $file, vertices: true}\nschedule: {clip: wave}\nexpect: [finite]",
    );
    let mut whole = arm();
    whole["slots"] = json!([{ "name": "s", "bone": "arm", "attachment": "p" }]);
    let path = json!({ "type": "path", "vertexCount": 3, "closed": true, "vertices": [1, 0, 5, 5, 1, 1, 2, 9, 9, 1, 1, 3, 0, 7, 1] });
    whole["skins"] = json!([{ "name": "default", "attachments": { "s": { "p": path, "l": { "type": "linkedmesh", "source": "p" } } } }]);
    whole["constraints"].as_array_mut().unwrap().extend([
        json!({ "type": "path", "name": "p", "bones": ["hand"], "slot": "s" }),
        json!({ "type": "slider", "name": "l", "animation": "wave", "bone": "arm", "property": "x", "loop": true }),
        json!({ "type": "ik", "name": "i", "bones": ["arm", "hand"], "target": "root" }),
    ]);
    let keys = json!([{ "offset": 1, "vertices": [1, 2], "curve": [0, 0, 1, 1] }, { "time": 1 }]);
    whole["animations"]["wave"]["attachments"] = json!({ "default": { "s": { "p": { "deform": keys } } } });
    let odd =
        [json!(null), json!(-1), json!(0), json!(1e300), json!("root"), json!("l"), json!([]), json!({}), json!([{}])];
    let mut random = fastrand::Rng::with_seed(3);
    for number in 0..600 {
        let mut damaged = whole.clone();
        let mut part = &mut damaged;
        while (part.is_object() || part.is_array()) && random.u8(..12) > 0 {
            let mut parts: Vec<_> = match part {
                Value::Object(map) => map.values_mut().collect(),
                list => list.as_array_mut().unwrap().iter_mut().collect(),
            };
            part = parts.swap_remove(random.usize(..parts.len()));
        }
        *part = odd[random.usize(..odd.len())].clone();
        project.write(&format!("cases/{number}.json"), damaged.to_string());
    }
    let verdicts = project.verdicts();
    assert!(verdicts.iter().filter(|verdict| verdict["outcome"] == "passed").count() > 50);
    assert_eq!(
        verdicts.iter().find(|verdict| verdict["message"].as_str().unwrap().contains("a bug in rigprobe")),
        None
    );
}

/// One object of every kind.
fn everything() -> Value {
    let triangle = [0, 0, 1, 0, 0, 1];
    let order = json!([{ "offsets": [{ "slot": "s", "offset": 0 }] }]);
    json!({
        "skeleton": { "spine": "4.3.13" },
        "bones": [{ "name": "root" }, { "name": "arm", "parent": "root" }],
        "slots": [{ "name": "s", "bone": "arm" }],
        "events": { "step": { "int": 1 } },
        "constraints": [
            { "type": "ik", "name": "i", "bones": ["arm"], "target": "root" },
            { "type": "transform", "name": "t", "bones": ["arm"], "source": "root", "properties": { "x": { "to": { "y": {} } } } },
            { "type": "path", "name": "p", "bones": ["arm"], "slot": "s" },
            { "type": "physics", "name": "h", "bone": "arm" },
            { "type": "slider", "name": "l", "animation": "go" },
        ],
        "skins": [{ "name": "default", "attachments": { "s": {
            "region": { "width": 1, "height": 1, "sequence": { "count": 1 } },
            "mesh": { "type": "mesh", "uvs": triangle, "vertices": triangle, "triangles": [0, 1, 2] },
            "link": { "type": "linkedmesh", "source": "mesh" },
            "box": { "type": "boundingbox", "vertexCount": 3, "vertices": triangle },
            "clip": { "type": "clipping", "vertexCount": 3, "vertices": triangle },
            "path": { "type": "path", "closed": true, "vertexCount": 3, "vertices": triangle },
            "point": { "type": "point" },
        } } }],
        "animations": { "go": {
            "bones": { "arm": { "rotate": [{}, { "time": 1 }], "scale": [{}], "inherit": [{}] } },
            "slots": { "s": { "attachment": [{}], "rgba": [{}], "alpha": [{}], "rgb2": [{}] } },
            "ik": { "i": [{}] },
            "transform": { "t": [{}] },
            "path": { "p": { "position": [{}], "mix": [{}] } },
            "physics": { "h": { "wind": [{}], "reset": [{}] } },
            "slider": { "l": { "mix": [{}] } },
            "attachments": { "default": { "s": { "mesh": { "deform": [{}] }, "region": { "sequence": [{}] } } } },
            "drawOrder": order,
            "drawOrderFolder": [{ "slots": ["s"], "keys": order }],
            "events": [{ "name": "step" }],
        } },
    })
}

/// The JSON pointer of every map.
fn maps(value: &Value, at: String) -> Vec<String> {
    match value {
        Value::Array(items) => (0..).zip(items).flat_map(|(index, item)| maps(item, format!("{at}/{index}"))).collect(),
        Value::Object(map) => {
            map.iter().flat_map(|(key, item)| maps(item, format!("{at}/{key}"))).chain([at.clone()]).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn an_unknown_key_anywhere_in_a_skeleton_is_refused_in_a_case() {
    let project = Project::new();
    let write = |name: &str, skeleton: &Value| {
        project.write(&format!("cases/{name}.yaml"), format!("rig: {{spine: {skeleton}}}\nexpect: [finite]"));
    };
    write("sound", &everything());
    project.rigprobe("run").expect(0, "1 passed");
    let places = maps(&everything(), String::new());
    for (number, place) in places.iter().enumerate() {
        let mut skeleton = everything();
        // In a map of names it is one more name, of something that is not there or has a key of its own that is unknown.
        skeleton.pointer_mut(place).unwrap()["stray"] = json!([{ "stray": 1 }]);
        write(&format!("{number:03}"), &skeleton);
    }
    let verdicts = project.verdicts();
    let passed = places.iter().zip(&verdicts).filter(|(_, verdict)| verdict["outcome"] != "error");
    let passed: Vec<_> = passed.map(|(place, _)| place).collect();
    assert!(passed.iter().all(|place| ["/events", "/animations"].contains(&place.as_str())), "{passed:?}");

    let mut skeleton = arm();
    skeleton["constraints"][0]["dampng"] = 0.5.into();
    write("slip", &skeleton);
    let output = project.rigprobe("run cases/slip.yaml").expect(2, "unknown key `dampng` in a physics constraint");
    output.expect(2, "did you mean `damping`?").expect(2, "cases/slip.yaml:1:");
}

#[test]
fn set_refuses_a_key_that_nothing_it_names_has() {
    for (path, status, words) in [
        ("constraints.*.damping", 0, "1 passed"),
        ("constraints.h.dampng", 2, "did you mean `damping`?"),
        ("constraints.i.damping", 2, "nothing that `i` names has the key `damping`"),
        ("bones.arm.rotate", 2, "nothing that `arm` names has the key `rotate`"),
    ] {
        let project = Project::with_case(&format!("rig: {{file: a.json, set: {{'{path}': 0.5}}}}\nexpect: [finite]"));
        project.write("cases/a.json", everything().to_string());
        project.rigprobe("run").expect(status, words);
    }
}

#[test]
fn an_unknown_key_in_an_export_is_remarked_on() {
    assert!(!project(&everything(), "").rigprobe("inspect cases/arm.json").expect(0, "").stdout.contains("unknown"));
    let mut skeleton = arm();
    skeleton["constraints"][0]["dampng"] = 0.5.into();
    for key in 0..2 {
        skeleton["animations"]["wave"]["bones"]["root"]["translatex"][key]["note"] = "hello".into();
    }
    let project = project(&skeleton, "expect: [finite]");
    project.rigprobe("run").expect(0, "1 passed");
    let line = |key: &str| project.read("cases/arm.json").lines().position(|line| line.contains(key)).unwrap() + 1;
    let slip = format!(
        "`dampng` in a physics constraint, on line {}, is unknown and has no effect; it may be a slip for `damping`",
        line("dampng")
    );
    let repeated = format!("`note` in a key of one value, on line {} and in 1 other place, is unknown", line("note"));
    project.rigprobe("inspect cases/arm.json").expect(0, &slip).expect(0, &repeated);
}

#[test]
#[ignore = "needs the corpus; .ci/run runs it"]
fn the_editors_own_exports_have_no_unknown_key() {
    let folder = format!("{}/spine", std::env::var("RIGPROBE_CORPUS").unwrap());
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().map(|entry| entry.path().display().to_string());
    let shown =
        files.filter(|file| file.ends_with(".json")).map(|file| Project::new().rigprobe(&format!("inspect '{file}'")));
    let read: Vec<_> = shown.filter(|output| output.status == 0).collect();
    assert!(read.len() >= 13, "{}", read.len());
    for output in read {
        assert!(!output.stdout.contains("is unknown"), "{}", output.stdout);
    }
}
