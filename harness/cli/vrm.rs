//! VRM files with dangling indices and angle limits, and clips for bones that an avatar lacks.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::reading::{Gltf, Trace};

const SETTLED: &str = "{ duration: 3s }";
const HEAD: DVec3 = DVec3::Y;

/// One limp joint at `HEAD`, whose tip is 10 cm along `rest`, and which gravity pulls along `pull`.
fn hair(rest: DVec3, pull: DVec3) -> Gltf {
    let nodes = json!([
        { "name": "head", "translation": HEAD.to_array(), "children": [1] },
        { "name": "hair", "children": [2] },
        { "name": "tip", "translation": (0.1 * rest).to_array() },
    ]);
    let joints =
        json!([{ "node": 1, "stiffness": 0, "gravityPower": 1, "gravityDir": pull.to_array() }, { "node": 2 }]);
    let mut file = Gltf::new(nodes, &[0]);
    file.0["extensions"] = json!({ "VRMC_springBone": { "springs": [{ "name": "lock", "joints": joints }] } });
    file
}

fn springs(file: &mut Gltf) -> &mut Value {
    &mut file.0["extensions"]["VRMC_springBone"]
}

fn limited(rest: DVec3, pull: DVec3, limit: Value) -> Gltf {
    let mut file = hair(rest, pull);
    springs(&mut file)["springs"][0]["joints"][0]["extensions"] =
        json!({ "VRMC_springBone_limit": { "specVersion": "1.0-draft", "limit": limit } });
    file
}

#[test]
fn what_hangs_from_no_node_is_left_out_and_the_rest_still_works() {
    // The wall stops the tip 5 cm out, and the ball would throw it far off.
    let wall = json!({ "node": 0.0, "shape": { "plane": { "offset": [0.05, 0, 0], "normal": [-1, 0, 0] } } });
    let clean = |colliders: Value, members: Value, groups: Value| {
        let mut file = hair(DVec3::NEG_Y, DVec3::X);
        (springs(&mut file)["colliders"], springs(&mut file)["colliderGroups"]) =
            (colliders, json!([{ "colliders": members }]));
        springs(&mut file)["springs"][0]["colliderGroups"] = groups;
        file
    };
    let expected = clean(json!([wall]), json!([0]), json!([0])).trace(SETTLED).path("tip");
    assert!(expected.last().unwrap().x < 0.06);
    for (node, why) in
        [(json!(-1), "there is no node -1"), (json!(9), "there is no node 9"), (json!(null), "it names no node")]
    {
        let ball = json!({ "node": node, "shape": { "sphere": { "offset": [0.05, -0.05, 0.01], "radius": 0.07 } } });
        let mut file = clean(json!([ball, wall]), json!([0, 1, -1]), json!([-1, 0]));
        springs(&mut file)["springs"][0]["center"] = json!(-1);
        springs(&mut file)["springs"][0]["joints"].as_array_mut().unwrap().push(json!({ "node": node }));
        file.0["nodes"][0]["extensions"] =
            json!({ "VRMC_node_constraint": { "constraint": { "rotation": { "source": node } } } });
        assert_eq!(file.trace(SETTLED).path("tip"), expected);
        file.inspect()
            .expect(0, &format!("`collider0` is left out: {why}"))
            .expect(0, &format!("a joint of `lock` is left out: {why}"))
            .expect(0, &format!("the constraint on `head` is left out: {why}"))
            .expect(0, "a member of collider group 0 is left out: there is no collider -1")
            .expect(0, "a collider group of `lock` is left out: there is no group -1");
    }
}

#[test]
fn an_old_avatar_opens_likewise_and_its_gravity_is_not_mirrored() {
    let mut file = hair(DVec3::NEG_Y, DVec3::X);
    let group = json!({
        "stiffiness": 0, "gravityPower": 1, "gravityDir": { "x": 0, "y": 0, "z": 1 },
        "center": -1, "bones": [-1, 1, 9], "colliderGroups": [-1, 0],
    });
    let colliders = json!([{ "node": -1, "colliders": [{ "offset": { "y": 1 }, "radius": 0.5 }] }]);
    file.0["extensions"] = json!({ "VRM": {
        "humanoid": { "humanBones": [{ "bone": "head", "node": 9 }] },
        "secondaryAnimation": { "boneGroups": [group], "colliderGroups": colliders },
    } });
    file.trace(SETTLED).assert_ends_at("tip", HEAD + 0.1 * DVec3::Z);
    let mirrored = file.project(&format!("schedule: {SETTLED}"));
    mirrored.replace("cases/case.yaml", "a.gltf", "{ file: a.gltf, set: { springs.*.gravity_dir: [0, 0, -1] } }");
    Trace::of(&mirrored).assert_ends_at("tip", HEAD - 0.1 * DVec3::Z);
    file.inspect()
        .expect(0, "collider group 0 is left out: there is no node -1")
        .expect(0, "a root of `spring0` is left out: there is no node 9")
        .expect(0, "the humanoid's `head` is left out");
}

#[test]
fn a_tail_comes_to_rest_on_the_edge_of_its_limit() {
    let [small, large] = [10.0_f64, 30.0].map(f64::to_radians);
    let [(sin_10, cos_10), (sin_30, cos_30)] = [small, large].map(libm::sincos);
    let (up, down, aslant) = (DVec3::Y, DVec3::NEG_Y, DVec3::new(1.0, 0.0, 1.0));
    let quarter = [0.0, 0.5_f64.sqrt(), 0.0, 0.5_f64.sqrt()];
    for (rest, pull, limit, end) in [
        (down, DVec3::X, json!({ "cone": { "angle": small } }), [sin_10, -cos_10, 0.0]),
        (DVec3::X, down, json!({ "cone": { "angle": large } }), [cos_30, -sin_30, 0.0]),
        (down, DVec3::X, json!({ "cone": { "angle": 9 } }), [1.0, 0.0, 0.0]),
        (up, aslant, json!({ "hinge": { "angle": large } }), [0.0, cos_30, sin_30]),
        (down, -aslant, json!({ "hinge": { "angle": large } }), [0.0, -cos_30, -sin_30]),
        (up, aslant, json!({ "hinge": { "angle": large, "rotation": quarter } }), [sin_30, cos_30, 0.0]),
        (
            up,
            aslant,
            json!({ "spherical": { "pitch": large, "yaw": small } }),
            [sin_10, cos_10 * cos_30, cos_10 * sin_30],
        ),
        // A pull that throws the tail straight through the joint chooses no side.
        (up, 99.0 * down, json!({ "cone": { "angle": large } }), [0.0, cos_30, sin_30]),
    ] {
        limited(rest, pull, limit).trace(SETTLED).assert_ends_at("tip", HEAD + 0.1 * DVec3::from_array(end));
    }
}

#[test]
fn a_limit_turns_with_its_parent_and_holds_against_a_collider() {
    let cone = json!({ "cone": { "angle": 0.2 } });
    let (sine, cosine) = libm::sincos(0.2);
    let turned =
        limited(DVec3::NEG_Y, DVec3::NEG_Y, cone.clone()).trace("{ duration: 3s, drive: { head.turn.z: 90deg } }");
    turned.assert_ends_at("tip", HEAD + 0.1 * DVec3::new(cosine, -sine, 0.0));

    let mut file = limited(DVec3::NEG_Y, DVec3::NEG_Y, cone);
    let wall = json!({ "node": 0, "shape": { "plane": { "offset": [0.08, 0, 0], "normal": [1, 0, 0] } } });
    (springs(&mut file)["colliders"], springs(&mut file)["colliderGroups"]) =
        (json!([wall]), json!([{ "colliders": [0] }]));
    springs(&mut file)["springs"][0]["colliderGroups"] = json!([0]);
    file.trace(SETTLED).assert_ends_at("tip", HEAD + 0.1 * DVec3::new(sine, -cosine, 0.0));
}

#[test]
fn a_limit_that_makes_no_sense_is_left_out_aloud() {
    for limit in [json!({ "wedge": {} }), json!({ "cone": {} }), json!({ "cone": { "angle": -1 } })] {
        limited(DVec3::NEG_Y, DVec3::X, limit).inspect().expect(0, "the angle limit of `hair` is left out");
    }
}

/// A chain of humanoid bones, each so far above the last. Every bone has the rotation `rest` about Y.
fn humanoid(extension: &str, bones: &[(&str, f64)], rest: f64) -> Gltf {
    let (sine, cosine) = libm::sincos(rest / 2.0);
    let node = |(index, (name, y)): (usize, &(&str, f64))| {
        let children = Vec::from_iter((index + 1..bones.len()).take(1));
        json!({ "name": name, "translation": [0, y, 0], "rotation": [0, sine, 0, cosine], "children": children })
    };
    let mut file = Gltf::new(bones.iter().enumerate().map(node).collect(), &[0]);
    let named: Value = bones.iter().enumerate().map(|(node, bone)| (bone.0, json!({ "node": node }))).collect();
    file.0["extensions"] = json!({ extension: { "humanoid": { "humanBones": named } } });
    file
}

#[test]
fn the_bones_below_one_that_an_avatar_lacks_take_its_turn() {
    let whole = [("hips", 1.0), ("spine", 0.1), ("chest", 0.1), ("upperChest", 0.0), ("neck", 0.2), ("head", 0.1)];
    let mut clip = humanoid("VRMC_vrm_animation", &whole, 0.0);
    let key = |axis: DVec3, angle: f64| {
        let (sine, cosine) = libm::sincos(angle / 2.0);
        DQuat::from_vec4((axis * sine).extend(cosine)).as_quat().to_array()
    };
    let head_on = |clip: &Gltf, lacking: &[&str], rest: f64| {
        let bones: Vec<_> = whole.into_iter().filter(|bone| !lacking.contains(&bone.0)).collect();
        let project = humanoid("VRMC_vrm", &bones, rest).project("schedule: { fps: 8 }");
        project.write("cases/bow.vrma", clip.0.to_string());
        project.replace("cases/case.yaml", "a.gltf", "{ file: a.gltf, clips: { bow: bow.vrma } }");
        Trace::of(&project)
    };
    clip.key_floats("/nodes/3/rotation", &[0.0, 1.0], &[key(DVec3::X, 0.0), key(DVec3::X, FRAC_PI_2)]);
    head_on(&clip, &["upperChest"], 0.0).assert_ends_at("head", [0.0, 1.4, 0.1]);

    // With three turns that do not commute, keyed at different times, the neck points as on a whole avatar.
    clip.key_floats("/nodes/2/rotation", &[0.3, 0.6], &[key(DVec3::Y, 0.0), key(DVec3::Y, 1.0)]);
    clip.key_floats("/nodes/4/rotation", &[0.0, 0.8], &[key(DVec3::Z, 0.4), key(DVec3::Z, -0.7)]);
    let necks = |trace: Trace| trace.path("head").into_iter().zip(trace.path("neck")).map(|(head, neck)| head - neck);
    for lacking in [&["upperChest"][..], &["chest", "upperChest"]] {
        for (ours, whole) in necks(head_on(&clip, lacking, 0.7)).zip(necks(head_on(&clip, &[], 0.0))) {
            assert!(ours.distance(whole) < 1e-6, "{ours} is not {whole}");
        }
    }
}

#[test]
fn what_is_odd_in_a_clips_file_is_said_of_the_rig() {
    let bones = [("hips", 1.0), ("spine", 0.1)];
    let mut clip = humanoid("VRMC_vrm_animation", &bones, 0.0);
    clip.key_floats("/nodes/0/rotation", &[0.0], &[[0.0, 0.0, 0.0, 1.0]]);
    clip.0["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"]["spine"]["node"] = json!(7);
    let project = humanoid("VRMC_vrm", &bones, 0.0).project("");
    project.write("cases/bow.vrma", clip.0.to_string());
    project.write("cases/a.rig.yaml", "{ file: a.gltf, clips: { bow: bow.vrma } }");
    project.rigprobe("inspect cases/a.rig.yaml").expect(0, "in cases/bow.vrma, the humanoid's `spine` is left out");
}
