//! `rigprobe init`, from an empty folder.

use std::collections::BTreeMap;

use crate::support::{Project, REPOSITORY};

fn with_art(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, scene) in files {
        project.write(name, std::fs::read(format!("{REPOSITORY}/cases/blender/scenes/{scene}.glb")).unwrap());
    }
    project
}

fn probes(project: &Project) -> Vec<String> {
    let mut probes: Vec<_> = project.verdicts().iter().map(|it| it["probe"].as_str().unwrap().to_owned()).collect();
    probes.sort();
    probes
}

#[test]
fn a_sound_walk_gets_the_probes_of_a_walk_and_passes() {
    let project = with_art(&[("art/Hero $1 (final).glb", "walk_good")]);
    project.rigprobe("init 'art/Hero $1 (final).glb'").expect(0, "feet  `foot.L`, `foot.R`").expect(0, "No fault");
    project.rigprobe("run").expect(0, "0 failed");
    let wanted = ["bone_length", "finite", "foot_slip", "loop_seam", "lowest_point", "pops", "rotation_flips"];
    assert_eq!(probes(&project), wanted);
    let case = project.read("cases/hero__1__final_/clips.yaml");
    assert!(case.starts_with("# yaml-language-server: $schema=../_schema.json\n"));
    assert_eq!(project.read("cases/_schema.json"), project.rigprobe("schema").stdout);
}

#[test]
fn any_name_of_a_file_a_clip_or_a_bone_survives() {
    let long = "x".repeat(1100);
    let odd = "\u{83}\u{85}\u{2028}\u{2029}\u{feff}\u{fffe}\u{7f} $a ${b} $$ #";
    // The stretch is left out of a case, by a comment that names its clip.
    for (scene, name, told) in [
        ("walk_sliding", odd, "fault  foot_slip"),
        ("reach_stretch", odd, "meant?  bone_length"),
        ("walk_sliding", "1.50", "fault  foot_slip"),
        ("walk_sliding", "null", "fault  foot_slip"),
        ("walk_sliding", &long, "fault  foot_slip"),
    ] {
        let glb = std::fs::read(format!("{REPOSITORY}/cases/blender/scenes/{scene}.glb")).unwrap();
        let mut glb = gltf::Glb::from_slice(&glb).unwrap();
        let mut document: serde_json::Value = serde_json::from_slice(&glb.json).unwrap();
        document["animations"][0]["name"] = name.into();
        for node in document["nodes"].as_array_mut().unwrap() {
            node["name"] = format!("{} {name}", node["name"].as_str().unwrap()).into();
        }
        glb.json = document.to_string().into_bytes().into();
        let (project, plain) = (Project::new(), with_art(&[("hero.glb", scene)]));
        project.write(&format!("art/{name:.40}.glb"), glb.to_vec().unwrap());
        project.rigprobe("init art").expect(0, told);
        plain.rigprobe("init hero.glb").expect(0, told);
        let results = |project: &Project| -> Vec<_> {
            project.verdicts().iter().map(|it| ["probe", "outcome", "value"].map(|key| it[key].clone())).collect()
        };
        assert_eq!(results(&project), results(&plain), "{name}");
    }
}

#[test]
fn a_fault_is_told_fails_and_can_be_accepted() {
    let project = with_art(&[("hero.glb", "walk_sliding")]);
    project.rigprobe("init hero.glb").expect(0, "fault  foot_slip in `Scene`").expect(0, "run --record-known");
    project.rigprobe("run").expect(1, "1 failed");
    project.rigprobe("run --record-known");
    project.rigprobe("run").expect(0, "0 failed");
}

#[test]
fn what_may_be_meant_is_told_and_left_out_and_an_action_is_no_loop() {
    let project = with_art(&[("arm.glb", "reach_stretch")]);
    project.rigprobe("init arm.glb").expect(0, "meant?  bone_length").expect(0, "No fault");
    assert_eq!(probes(&project), ["finite", "pops", "rotation_flips"]);
}

#[test]
fn a_folder_gets_cases_for_each_rig_and_nothing_is_written_over() {
    let project = with_art(&[("art/a/ball.glb", "ball_good"), ("art/b/ball.glb", "loop_good")]);
    project.write("art/package.json", "{}");
    project.write("art/broken.glb", "glTF");
    project.write("art/boy.json", "version https://git-lfs.github.com/spec/v1\n");
    project.write("cases/a/ball/mine.yaml", "{rig: {bones: {a: {}}}, expect: [finite]}");
    project.write("cases/_schema.json", "{}");
    let before = project.files("cases");
    let output = project.rigprobe("init art").expect(2, "No case was written for art/broken.glb");
    assert!(!output.expect(2, "tests in cases/a/ball_2").expect(2, "git lfs pull").stderr.contains("package.json"));
    let after = project.files("cases");
    assert!(before.iter().all(|file| after.contains(file)));
    assert!(after.iter().all(|file| before.contains(file) || !file.0.starts_with("cases/a/ball/")));
    project.rigprobe("init art/a").expect(0, "cases/a/ball_2 is already there");
    assert_eq!(project.files("cases"), after);
    project.rigprobe("list").expect(0, "b::ball::clips::clip=Scene::loop_seam");
    project.rigprobe("init cases").expect(2, "holds no glTF");
    project.rigprobe("init nothing.glb").expect(2, "there is no file or folder");
}

#[test]
fn a_capture_gets_its_unit_and_its_up_axis_unless_they_are_given() {
    let joint = |name: &str, at: &str| {
        format!("JOINT {name}\n{{\nOFFSET {at}\nCHANNELS 0\nEnd Site\n{{\nOFFSET 0 1 0\n}}\n}}\n")
    };
    let joints = joint("Head", "0 0 80") + &joint("LeftFoot", "10 0 -90") + &joint("RightFoot", "-10 0 -90");
    let project = Project::new();
    project.write(
        "take.bvh",
        format!("HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS 1 Zposition\n{joints}}}\nMOTION\nFrames: 2\nFrame Time: 0.04\n90\n90\n"),
    );
    project.rigprobe("init take.bvh").expect(0, "units  cm (a guess").expect(0, "up  z").expect(0, "1.7 m across");
    std::fs::remove_dir_all(project.path("cases")).unwrap();
    project.rigprobe("init take.bvh --units mm").expect(0, "170 mm across");
    project.rigprobe("run").expect(0, "0 failed");
}

#[test]
fn what_is_odd_in_a_file_is_told() {
    let take = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n\
                MOTION\nFrames: 2\nFrame Time: 0.04\n0\n0\n";
    let project = Project::new();
    project.write("sound.bvh", take);
    project.write("longer.bvh", format!("{take}0\n"));
    assert!(!project.rigprobe("init sound.bvh").expect(0, "No fault").stdout.contains("odd"));
    project.rigprobe("init longer.bvh").expect(0, "odd  `Frames:` on line 12 is wrong");
}

#[test]
fn the_harness_is_added_once_and_the_manifest_keeps_its_form() {
    let project = Project::new();
    project.rigprobe("init --cargo").expect(2, "Cargo.toml");
    let manifest = "# Mine\r\n[package]\r\nname   = 'game' # aligned\r\n\r\n[dev-dependencies]\r\nzed = '1'\r\n";
    project.write("Cargo.toml", manifest);
    project.rigprobe("init --cargo").expect(0, "tests/motion.rs");
    let added = project.read("Cargo.toml").strip_prefix(manifest).unwrap().to_owned();
    assert!(
        added.starts_with("rigprobe = { version")
            && added.ends_with("[[test]]\r\nname = \"motion\"\r\nharness = false\r\n")
    );
    assert!(project.read("tests/motion.rs").contains("rigprobe::Harness::new(\"cases\").run()"));
    let once = project.files(".");
    project.rigprobe("init --cargo").expect(0, "cargo test");
    assert_eq!(project.files("."), once);
    project.write("Cargo.toml", manifest);
    project.write("tests/motion.rs", "#[test] fn mine() {}");
    project.rigprobe("init --cargo").expect(2, "already another test");
    assert_eq!(project.read("Cargo.toml"), manifest);
}

/// By the start of a file's path, as read from its skeleton. The Kenney platformer's legs have no feet.
const FEET: [(&str, &str); 34] = [
    ("blender/balance", "foot.L foot.R"),
    ("blender/walk", "foot.L foot.R"),
    ("bvh/cmu_0", "LeftFoot RightFoot"),
    ("bvh/cmu_131", "LeftAnkle RightAnkle"),
    ("clothed/kaykit/Ranger", "foot.l foot.r"),
    ("fbx/maya_kenney", "LeftFoot RightFoot"),
    ("gltf/CesiumMan", "leg_joint_R_3 leg_joint_L_3"),
    ("gltf/Fox", "b_LeftFoot01_017 b_RightFoot01_021 b_RightHand_08 b_LeftHand_011"),
    ("gltf/KayKit", "foot.l foot.r"),
    ("gltf/Mannequiny", "foot.l foot.r"),
    ("gltf/QuaterniusCharacter", "Foot.L Foot.R"),
    ("gltf/QuaterniusTrex", "BackFoot.R BackFoot.L"),
    ("gltf/RiggedFigure", "leg_joint_R_3 leg_joint_L_3"),
    ("gltf/Robot", "Foot.L Foot.R"),
    ("mocap/100style", "RightAnkle LeftAnkle"),
    ("mocap/accad", "LeftFoot RightFoot"),
    ("mocap/cmu", "LeftFoot RightFoot"),
    ("mocap/fair", "RightFoot LeftFoot"),
    ("packs/kaykit/Mannequin", "foot.l foot.r"),
    ("packs/kenney", "LeftFoot RightFoot"),
    ("packs/mesh2motion", "foot_l foot_r"),
    ("packs/ozz", "LeftFoot RightFoot"),
    ("scale/character", "Foot.L Foot.R"),
    ("skeletons/daz", "rFoot lFoot"),
    ("skeletons/rigify", "DEF-foot.L DEF-foot.R"),
    (
        "skeletons/spider",
        "leg_a_tip_l leg_b_tip_l leg_c_tip_l leg_d_tip_l leg_a_tip_r leg_b_tip_r leg_c_tip_r leg_d_tip_r",
    ),
    ("spine/4.2/spineboy", "rear-foot front-foot"),
    ("spine/alien", "back-foot front-foot"),
    ("spine/goblins", "left-foot right-foot"),
    ("spine/mix-and-match", "foot-front foot-back"),
    ("spine/raptor", "back-foot1 front-foot1"),
    ("spine/spineboy", "rear-foot front-foot"),
    ("spine/stretchyman", "back-foot1 front-foot1"),
    ("vrm/Godette", "foot.l_Armature foot.r_Armature"),
];

/// The Spine files of the corpus that are refused, and why.
const REFUSED: [(&str, &str); 4] = [
    ("spine/4.1/goblins/goblins-pro.json", "expected Spine 4.3 or 4.2, found `4.1"),
    ("spine/4.1/goblins/goblins-pro.skel", "is a binary Spine export"),
    ("spine/4.2/cloud-pot/cloud-pot.json", "a Spine 4.2 export with physics"),
    ("spine/4.2/cloud-pot/cloud-pot.skel", "is a binary Spine export"),
];

#[test]
#[ignore = "needs the corpus"]
fn every_rig_of_the_corpus_gets_cases_that_run_and_every_walker_its_feet() {
    let corpus = std::path::Path::new(&std::env::var("RIGPROBE_CORPUS").unwrap()).canonicalize().unwrap();
    let project = Project::new();
    let output = project.rigprobe(&format!("init '{}'", corpus.display()));
    let said = output.stdout.replace(&format!("{}/", corpus.display()), "");
    let rigs: BTreeMap<_, _> = said.split("\n\n").filter_map(|rig| rig.split_once(": ")).collect();
    let formats = ["glb", "gltf", "vrm", "vrma", "fbx", "bvh", "json"];
    for file in walkdir::WalkDir::new(&corpus).into_iter().flatten() {
        let name = file.path().strip_prefix(&corpus).unwrap().to_str().unwrap();
        let format = name.rsplit('.').next().unwrap();
        let is_rig =
            file.path().is_file() && formats.contains(&format) && (format != "json" || name.starts_with("spine/"));
        assert_eq!(rigs.contains_key(name), is_rig && REFUSED.iter().all(|refused| refused.0 != name), "{name}");
    }
    let refusals: Vec<_> = output.stderr.split("No case was written").skip(1).collect();
    assert_eq!((output.status, refusals.len()), (2, REFUSED.len()), "{}", output.stderr);
    for (said, (name, why)) in refusals.iter().zip(REFUSED) {
        assert!(said.contains(name) && said.contains(why), "{said}");
    }
    for (start, feet) in FEET {
        let line = format!("feet  `{}`\n", feet.replace(' ', "`, `"));
        let mut walkers = rigs.iter().filter(|(name, _)| name.starts_with(start)).peekable();
        assert!(walkers.peek().is_some() && walkers.all(|(_, said)| said.contains(&line)), "{start}");
    }
    let verdicts = project.verdicts();
    let failed: Vec<_> = verdicts.iter().filter(|verdict| verdict["outcome"] != "passed").collect();
    assert!(failed.iter().all(|verdict| verdict["outcome"] == "failed" && verdict["value"].is_number()), "{failed:#?}");
    assert_eq!(failed.len(), said.matches(" fault  ").count());
    // The Blender scenes were made with known faults, and the captures are of real people.
    let names = failed.iter().map(|verdict| verdict["name"].as_str().unwrap().split("::").take(2).collect::<Vec<_>>());
    let known: Vec<_> = names.filter(|name| ["blender", "bvh"].contains(&name[0])).map(|name| name[1]).collect();
    assert_eq!(known, ["walk_eased_feet", "walk_eased_root", "walk_sliding"]);
    project.rigprobe("run --record-known");
    project.rigprobe("run").expect(0, "0 failed");
}
