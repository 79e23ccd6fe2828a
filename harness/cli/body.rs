//! The probes of meshes, cameras, sound and motion capture: against Blender, and with no evidence.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Project, REPOSITORY, assert_near};

const TOLERANCE: f64 = 1e-4;
const PIXELS: f64 = 0.05;

fn ours(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(REPOSITORY).join("cases").join(path)).unwrap()
}

fn blender(scene: &str, measure: &str) -> Value {
    let expected: Value = serde_json::from_slice(&ours("blender/scenes/expected.json")).unwrap();
    let measures = expected["scenes"][scene]["measures"].as_array().unwrap();
    measures.iter().find(|entry| entry["measure"] == measure).unwrap()["result"].clone()
}

fn verdicts(scene: &str, expect: Value) -> Vec<Value> {
    let rig = json!({ "file": format!("{scene}.glb"), "sound": "face.wav" });
    let project = Project::with_case(&json!({ "rig": rig, "expect": expect }).to_string());
    project.add_scene(scene);
    project.write("cases/face.wav", ours("blender/scenes/face.wav"));
    project.verdicts()
}

/// The probe's verdict on each frame alone, beside what Blender has for that frame.
fn frame_by_frame(scene: &str, probe: &str, arguments: Value, expected: &Value) -> Vec<(Value, Value)> {
    let expected = expected.as_array().unwrap();
    let on_frame = |frame: usize| {
        let mut arguments = arguments.clone();
        (arguments["name"], arguments["during"]) = (json!(format!("frame{frame}")), json!(format!("{frame}f")));
        json!({ probe: arguments })
    };
    let found = verdicts(scene, (0..expected.len()).map(on_frame).collect());
    assert_eq!(found.len(), expected.len());
    found.into_iter().zip(expected.iter().cloned()).collect()
}

#[track_caller]
fn agree(ours: &Value, theirs: &Value, tolerance: f64) {
    match theirs.as_array() {
        Some(parts) => parts.iter().enumerate().for_each(|(index, part)| agree(&ours[index], part, tolerance)),
        None => assert_near(ours, theirs.as_f64().unwrap(), tolerance),
    }
}

/// Every frame of a list of ranges.
fn frames(ranges: &Value) -> Value {
    ranges
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|range| range[0].as_i64().unwrap()..=range[1].as_i64().unwrap())
        .collect()
}

#[test]
fn the_lowest_point_agrees_on_every_frame() {
    let balls = ["ball_good", "ball_floaty", "ball_deflates", "ball_eased"];
    let walks = ["walk_good", "walk_eased_root", "walk_eased_feet", "walk_sliding"];
    let others = ["sink_good", "sink_through", "balance_good", "balance_leaning", "balance_one_foot"];
    for scene in [&balls[..], &walks, &others].concat() {
        for (verdict, height) in
            frame_by_frame(scene, "lowest_point", json!({}), &blender(scene, "lowest_point")["per_frame"])
        {
            agree(&verdict["value"], &height, TOLERANCE);
        }
    }
    let under_1mm =
        |scene, min| frames(&verdicts(scene, json!([{ "lowest_point": { "min": min } }]))[0]["details"]["too_low"]);
    assert_eq!(under_1mm("sink_through", "-1mm"), blender("sink_through", "floor_penetration")["frames"]);
    for scene in balls {
        assert_eq!(under_1mm(scene, "1mm"), blender(scene, "floor_contacts"));
    }
}

#[test]
fn balance_agrees_on_every_frame() {
    let arguments = json!({ "poses": "all", "height": "2cm", "min": 0 });
    for scene in ["balance_good", "balance_leaning", "balance_one_foot"] {
        let expected = blender(scene, "balance_report");
        let found = frame_by_frame(scene, "balance", arguments.clone(), &expected["margin"]);
        for ((verdict, margin), centre) in found.iter().zip(expected["cog"].as_array().unwrap()) {
            assert_eq!(verdict["value"].is_null(), margin.is_null(), "{verdict}");
            if !margin.is_null() {
                agree(&verdict["value"], margin, TOLERANCE);
                agree(
                    &verdict["details"]["centre"],
                    &json!([centre[0], centre[2], -centre[1].as_f64().unwrap()]),
                    TOLERANCE,
                );
            }
        }
        let whole = &verdicts(scene, json!([{ "balance": arguments }]))[0];
        for list in ["airborne", "off_balance"] {
            assert_eq!(frames(&whole["details"][list]), expected[list]);
        }
    }
}

#[test]
fn volumes_and_wheels_agree() {
    for scene in ["ball_good", "ball_floaty", "ball_deflates", "ball_eased"] {
        let expected = blender(scene, "squash_volume");
        let found =
            verdicts(scene, json!(["squash_volume", { "squash_volume": { "name": "scales", "bones": "Ball" } }]));
        agree(&found[0]["details"]["start"], &expected["volume_frame0"], 1e-6);
        for details in found.iter().map(|verdict| &verdict["details"]) {
            agree(&details["least"], &expected["min_ratio"], TOLERANCE);
            agree(&details["most"], &expected["max_ratio"], TOLERANCE);
        }
    }
    for scene in ["wheel_good", "wheel_strobe", "wheel_skid"] {
        let (verdict, rolling) = (&verdicts(scene, json!(["roll"]))[0], blender(scene, "roll_match"));
        assert_eq!(verdict["outcome"] == "passed", scene == "wheel_good");
        agree(&verdict["details"]["turn"], &blender(scene, "roll_aliasing")["max_step_deg"], 0.1);
        agree(&verdict["details"]["travelled"], &rolling["distance"], TOLERANCE);
        agree(&verdict["details"]["rolled"], &rolling["rolled_distance"], TOLERANCE);
    }
}

#[test]
fn staging_agrees_on_every_frame_and_in_every_flag() {
    let flags = ["action_small", "top_empty", "no_entry", "end_cut", "end_near_edge", "cut_after_entry"];
    for scene in ["staging_good", "staging_wide", "staging_cut"] {
        let expected = blender(scene, "staging_report");
        for (verdict, outline) in frame_by_frame(scene, "staging", json!({}), &expected["box"]) {
            agree(&verdict["details"]["last_box"], &outline, PIXELS);
        }
        let verdict = &verdicts(scene, json!([{ "staging": { "flags": flags } }]))[0];
        let details = &verdict["details"];
        agree(&verdict["value"], &expected["size_median"], TOLERANCE);
        for (own, theirs) in [
            ("smallest", "size_min"),
            ("largest", "size_max"),
            ("action_box", "action_box"),
            ("last_inside", "last_inside"),
        ] {
            agree(&details[own], &expected[theirs], TOLERANCE);
        }
        assert_eq!([&details["entry"], &details["first_whole"]], [&expected["entry"], &expected["first_full"]]);
        assert_eq!(frames(&details["cut"]), expected["edge_frames"]);
        let small = (verdict["value"].as_f64().unwrap() < 0.12).then(|| json!("subject_small"));
        assert_eq!(
            small.into_iter().chain(details["flags"].as_array().unwrap().clone()).collect::<Value>(),
            expected["flags"]
        );
        // Blender's figure takes a gap above or below as a share of the height; `end_margin` never does.
        let shares = (0..4).map(|side| details["end_gaps"][side].as_f64().unwrap() / [1280.0, 720.0][side % 2]);
        agree(&shares.fold(f64::MAX, f64::min).into(), &expected["end_margin"], TOLERANCE);
    }
}

#[test]
fn speech_and_mouths_agree() {
    for scene in ["face_good", "face_faulty"] {
        let verdict = &verdicts(scene, json!([{ "lip_sync": { "closures": ["22f", "37f"] } }]))[0];
        // Two late closures, and five syllables that are no accent.
        assert_eq!(verdict["value"], if scene == "face_good" { 0.0 } else { 7.0 });
        for list in ["syllables", "accents"] {
            assert_eq!(verdict["details"][list], blender(scene, "accent_frames")[list]);
        }
        assert_eq!(verdict["details"]["closed"], blender(scene, "closures"));
        // Some frames have a weight of just 0.6, and rounding decides them, so Blender's frames are bracketed.
        let wide = |at: f64| frames(&verdicts(scene, json!([{ "lip_sync": { "wide": at } }]))[0]["details"]["wide"]);
        let nested = [wide(0.6 + TOLERANCE), frames(&blender(scene, "big_opens")), wide(0.6 - TOLERANCE)];
        let [fewest, theirs, most] = nested.each_ref().map(|frames| frames.as_array().unwrap());
        assert!(fewest.iter().all(|frame| theirs.contains(frame)) && theirs.iter().all(|frame| most.contains(frame)));
        assert_eq!(
            verdict["details"]["wide"].as_array().map(Vec::len),
            blender(scene, "big_opens").as_array().map(Vec::len)
        );
    }
    let step = |frame: usize| json!({ "loudness": { "name": format!("step{frame}"), "during": [format!("{frame}f"), format!("{}f", frame + 1)] } });
    let levels: Vec<_> = verdicts("face_good", (0..54).map(step).collect())
        .iter()
        .map(|verdict| verdict["value"].as_f64().unwrap())
        .collect();
    let (loudest, envelope) = (levels.iter().copied().fold(f64::MIN, f64::max), blender("face_good", "audio_envelope"));
    for (frame, level) in levels.iter().enumerate() {
        agree(&libm::pow(10.0, (level - loudest) / 20.0).into(), &envelope[frame], TOLERANCE);
    }
}

fn wav<S: hound::Sample + Copy>(
    channels: u16,
    rate: u32,
    bits: u16,
    format: hound::SampleFormat,
    samples: &[S],
) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = hound::WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format: format };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for &sample in samples.iter() {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn with_sound(sound: Vec<u8>, expect: &str) -> Project {
    let project = Project::with_case(&format!("rig: {{file: face_good.glb, sound: line.wav}}\nexpect: [{expect}]"));
    project.add_scene("face_good");
    project.write("cases/line.wav", sound);
    project
}

#[test]
fn a_click_far_louder_than_the_voice_moves_no_accent() {
    let mut reader = hound::WavReader::new(std::io::Cursor::new(ours("blender/scenes/face.wav"))).unwrap();
    let mut samples: Vec<_> = reader.samples::<i16>().map(|sample| sample.unwrap() / 20).collect();
    let rate = reader.spec().sample_rate;
    for seconds in [0.13, 1.11] {
        samples[(seconds * f64::from(rate)) as usize..][..rate as usize / 500].fill(i16::MAX);
    }
    let verdict = &with_sound(wav(1, rate, 16, hound::SampleFormat::Int, &samples), "lip_sync").verdicts()[0];
    assert_eq!((&verdict["outcome"], &verdict["details"]["accents"]), (&json!("passed"), &json!([11, 26, 43])));
}

#[test]
fn every_kind_of_wav_has_the_same_level_and_a_bad_one_is_explained() {
    use hound::SampleFormat::{Float, Int};
    // A square wave at half of full scale, whose two channels are opposed.
    let square = |bits: u16| wav(2, 8000, bits, Int, &[1, -1, -1, 1].map(|sign| sign << (bits - 2)).repeat(100));
    for sound in [8, 16, 24, 32].map(square).into_iter().chain([wav(1, 8000, 32, Float, &[0.5_f32, -0.5])]) {
        assert_near(&with_sound(sound, "loudness").verdicts()[0]["value"], -6.0206, TOLERANCE);
    }
    let mut compressed = square(16);
    compressed[20] = 2;
    for (sound, why) in [
        (b"ID3 an MP3".to_vec(), "not a WAV file"),
        (square(16)[..100].to_vec(), "cut short"),
        (compressed, "it is compressed"),
        (wav::<i16>(1, 8000, 16, Int, &[]), "no samples"),
        (wav(1, 8000, 32, Float, &[0.0, f32::NAN]), "sample 1 is NaN"),
    ] {
        with_sound(sound, "loudness").rigprobe("run").expect(2, why);
    }
    let silence = || wav(1, 8000, 16, Int, &[0_i16; 8000]);
    with_sound(silence(), "loudness").rigprobe("run").expect(1, "should be at least -50 dB");
    with_sound(silence(), "lip_sync").rigprobe("run").expect(1, "no evidence: no closure or accent");
    with_sound(silence(), "loudness: {against: [0s, 1s]}")
        .rigprobe("run")
        .expect(1, "no evidence: the sound is silent");
}

#[test]
fn with_no_evidence_each_is_red_even_as_a_control() {
    let bones = "{bones: {hips: {at: [0, 1, 0]}, foot.L: {parent: hips, at: [0.1, 0, 0]}, foot.R: {parent: hips}, wheel: {at: [0, 1, 0]}}}";
    let falling = "{bones: {hips: {at: [0, 1, 0]}, foot: {}}, clips: {Fall: {foot.at.y: {0s: 1, 1s: -1}}}}";
    let (still, short) = ("{duration: 0.5s, fps: 8}", "{steps: 1}");
    let drive = |track: &str| format!("{{duration: 0.5s, fps: 8, drive: {{{track}}}}}");
    let (lifted, sunk, moving) =
        (drive("Box.at.y: {0s: 1}"), drive("Box.at.y: {0s: -0.5}"), drive("Box.at.x: {0s: 0, 1s: 1}"));
    let (collapsed, away) = (drive("Box.scale.y: {0s: 0}"), drive("Box.at.z: {0s: 9}"));
    let spinning = drive("wheel.turn.z: {0s: 0, 1s: 90deg}");
    let rows = [
        (bones, still, "lowest_point", "", "no mesh"),
        ("set.gltf", still, "lowest_point", "mesh: Bx", "no mesh matches `Bx`"),
        ("set.gltf", &lifted, "balance", "", "no vertex ever touches the ground"),
        ("set.gltf", &sunk, "balance", "mesh: Box", "always through the ground"),
        ("set.gltf", &moving, "balance", "", "no pose is held"),
        ("set.gltf", &collapsed, "squash_volume", "bones: Box", "has no size"),
        ("set.gltf", still, "squash_volume", "during: 0s", "only the first sample"),
        ("set.gltf", still, "roll", "", "no bone is named like a wheel"),
        (bones, &spinning, "roll", "", "does not travel"),
        (bones, &spinning, "roll", "radius: 20cm", "never rolls on the ground"),
        (bones, still, "roll", "of: strobe", "nothing turns"),
        ("boxes.gltf", still, "staging", "", "no camera"),
        ("boxes.gltf", still, "visible", "", "no camera"),
        ("set.gltf", &away, "shadow", "mesh: Box", "never sees the whole subject"),
        ("set.gltf", still, "shadow", "light: y", "does not shine on the ground"),
        (bones, still, "lip_sync", "", "no sound"),
        (bones, still, "lip_sync", "accents: 0.2s", "named like a jaw"),
        (bones, still, "lip_sync", "closures: 0.2s", "closes the lips"),
        (bones, still, "loudness", "", "no sound"),
        (bones, still, "skating_ratio", "max: 10%", "no joint of a foot stays below 50 mm"),
        (bones, still, "penetration", "bones: toe", "no bone matches"),
        (falling, "{}", "penetration", "", "plays in mid-air"),
        (bones, still, "float", "bones: toe, max: 1cm", "no bone matches"),
        (bones, short, "jitter", "max: 100", "four frames"),
        (bones, still, "pfc", "max: 1", "never accelerates"),
        (bones, still, "pfc", "bones: foot.L, max: 1", "two feet"),
        (bones, still, "mpjpe", "", "to compare with"),
        (bones, still, "mpjpe", "bones: hips, schedule: {fps: 4}", "no other joint"),
    ];
    let project = Project::new();
    for file in ["set.gltf", "boxes.gltf"] {
        project.write(&format!("cases/{file}"), ours(&format!("critique/body/{file}")));
    }
    for (row, (rig, schedule, probe, arguments, _)) in rows.iter().enumerate() {
        let expect = format!("[{probe}: {{{arguments}}}, {probe}: {{name: control, fails: true, {arguments}}}]");
        project
            .write(&format!("cases/row{row:02}.yaml"), format!("rig: {rig}\nschedule: {schedule}\nexpect: {expect}"));
    }
    let verdicts = project.verdicts();
    assert_eq!(verdicts.len(), 2 * rows.len());
    for (index, verdict) in verdicts.iter().enumerate() {
        let (message, why) = (verdict["message"].as_str().unwrap(), rows[index / 2].4);
        assert!(
            verdict["outcome"] == "failed" && message.starts_with("no evidence") && message.contains(why),
            "{verdict}"
        );
    }
}

#[test]
fn one_joint_of_two_that_speeds_away_gives_half_its_acceleration() {
    let case = "
rig: {bones: {hips: {}, hand: {parent: hips, at: [0, 1, 0]}}}
schedule: {duration: 1s}
expect: [mpjpe: {schedule: {fps: 30, drive: {hand.at.x: 3m * (t / 1s) * (t / 1s)}}}]";
    assert_near(&Project::with_case(case).verdicts()[0]["details"]["acceleration_error"], 3.0, 1e-9);
}
