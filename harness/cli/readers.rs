//! BVH and FBX files as people save them, and as they get damaged.

use serde_json::Value;

use crate::support::Project;

const BVH: &str = include_str!("../../cases/bvh/orders.bvh");

fn project(name: &str, contents: impl AsRef<[u8]>) -> Project {
    let project = Project::with_case(&format!("rig: {name}\nexpect: [finite]"));
    project.write(&format!("cases/{name}"), contents);
    project
}

fn trace(name: &str, contents: impl AsRef<[u8]>) -> Vec<Value> {
    project(name, contents).rigprobe("trace cases/case.yaml").json()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_bvh_file_reads_the_same_however_it_was_saved() {
    let clean = trace("a.bvh", BVH);
    assert_eq!(clean.len(), 4);
    for text in [
        BVH.replacen('\n', "\r\n", 9),
        BVH.replace('\n', "\r"),
        BVH.replace("\n\t{", " {").replace("\n{", "{"),
        BVH.replace("Frames: 3", "Frames:3").replace("Frame Time: ", "FRAME  TIME\t:\t"),
        BVH.replace("End Site", "end site").replace("Xrotation", "XROTATION"),
        format!("\u{feff}\n{}\x1a", BVH.replace('\n', " \n\n")),
        BVH.trim_end().to_owned(),
    ] {
        assert_eq!(trace("A.BVH", &text), clean, "{text}");
    }
    assert_eq!(trace("a.bvh", utf16(BVH)), clean);
}

#[test]
fn a_wrong_bvh_file_is_refused_with_its_line() {
    for (from, to, message) in [
        ("HIERARCHY", "<html>", "line 1 has `<html>` where `HIERARCHY` should be"),
        ("OFFSET 10 0 0", "OFFSET 10,5 0 0", "line 8 has `10,5`; write decimals with a point"),
        ("OFFSET 10 0 0", "OFFSET nan 0 0", "line 8 has `nan` where a finite number"),
        ("CHANNELS 3", "CHANNELS 4", "line 10 has `JOINT` where a channel"),
        ("}\nMOTION", "MOTION", "line 20 has `MOTION` where"),
        ("Frames: 3", "Frames: 99999999999", "line 22 promises 99999999999 frames, but 3 follow"),
        (".0333333", "0", "line 23 has `0` where the length of a frame"),
        ("30 90 90", "30 90", "line 25 has 8 numbers, but the joints have 9 channels"),
    ] {
        let text = BVH.replace(from, to).replace('\n', "\r\n");
        project("a.bvh", text).rigprobe("run").expect(2, &format!("cannot load cases/a.bvh: {message}"));
    }
    project("a.bvh", &BVH[..BVH.find("JOINT").unwrap()]).rigprobe("run").expect(2, "is it cut short?");
}

#[test]
fn a_lost_marker_fails_finite_on_its_own_frame() {
    let verdict = &project("a.bvh", BVH.replace("30 90 90", "30 NaN 90")).verdicts()[0];
    assert_eq!((&verdict["outcome"], &verdict["at"]["frame"]), (&"failed".into(), &1.into()));
}

#[test]
fn a_number_that_is_not_finite_is_read_as_microsofts_libraries_print_it() {
    let nans = ["-nan(ind)", "nan(snan)", "1.#QNAN0", "-1.#IND00"].map(|text| (text, "NaN"));
    for (text, usual) in nans.into_iter().chain([("1.#INF00", "inf"), ("-1.#INF", "-inf")]) {
        let with = |number| trace("a.bvh", BVH.replace("30 90 90", &format!("30 {number} 90")));
        assert_eq!(with(text), with(usual), "{text}");
    }
}

#[test]
fn a_bvh_file_with_more_than_it_promises_is_read_whole_and_said_to_be_odd() {
    let (head, rows) = BVH.split_once(".0333333\n").unwrap();
    let wider = format!("{head}.0333333\n{}", rows.replace('\n', " 7\n"));
    for (text, remark) in [
        (BVH.replace("Frames: 3", "Frames: 2"), "`Frames:` on line 22 is wrong: it says 2, and all 3 are played"),
        (BVH.replace("Frames: 3", "Frames: 0"), "it says 0"),
        (BVH.replace(".0333333", ".0333333 sec"), "`sec` follows the frame time on line 23"),
        (wider, "each frame has 1 number more than the joints have channels"),
    ] {
        assert_eq!(trace("a.bvh", &text), trace("a.bvh", BVH));
        project("a.bvh", text).rigprobe("inspect cases/a.bvh").expect(0, remark);
    }
    project("a.bvh", BVH.replace("30 90 90", "30 9 0 90")).rigprobe("run").expect(2, "line 25 has 10 numbers");
}

#[test]
fn a_single_pose_needs_no_frame_time() {
    let pose = "HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition }\nMOTION\nFrames: 1\nFrame Time: 0\n5\n";
    assert_eq!(trace("a.bvh", pose)[1]["world"][0][3], 5.0);
}

#[cfg(feature = "fbx")]
mod fbx {
    use super::*;

    const ASCII: &str = include_str!("../../cases/fbx/inbetween.fbx");
    const BINARY: &[u8] = include_bytes!("../../cases/fbx/reach_good.fbx");

    #[test]
    fn an_ascii_file_reads_the_same_however_it_was_saved() {
        let clean = trace("a.fbx", ASCII);
        assert_eq!(clean.len(), 26);
        for bytes in [ASCII.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{ASCII}").into_bytes(), utf16(ASCII)] {
            assert_eq!(trace("A.FBX", bytes), clean);
        }
    }

    #[test]
    fn a_wrong_file_is_refused_with_its_cause() {
        for (bytes, message) in [
            (&b""[..], "it is empty"),
            (b"<html>not found</html>", "it is not an FBX file"),
            (b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "it is not an FBX file"),
            (&BINARY[..BINARY.len() / 2], "it is damaged or cut short"),
            (&ASCII.as_bytes()[..ASCII.find("Connections").unwrap() - 40], "it is damaged or cut short"),
        ] {
            project("a.fbx", bytes).rigprobe("run").expect(2, &format!("cannot load cases/a.fbx: {message}"));
        }
        project("a.fbx", BINARY).rigprobe("RIGPROBE_MAX_ASSET_BYTES=80000 run").expect(2, "RIGPROBE_MAX_ASSET_BYTES");
    }
}

#[test]
fn damaged_files_are_read_or_refused_and_never_crash() {
    let project = Project::with_case(
        "matrix: {file: {glob: 'damaged/*'}}\nrig: $file\nschedule: {sample: {grid: 3}}\nexpect: [assert: size >= 0]",
    );
    let random = &mut fastrand::Rng::with_seed(7);
    let samples = [
        ("bvh", BVH.as_bytes()),
        ("ascii.fbx", include_bytes!("../../cases/fbx/inbetween.fbx")),
        ("binary.fbx", include_bytes!("../../cases/fbx/reach_good.fbx")),
    ];
    for (round, (extension, clean)) in samples.into_iter().cycle().take(150).enumerate() {
        let mut bytes = clean.to_vec();
        for _ in 0..3 {
            bytes[random.usize(..clean.len())] = *random.choice(b"019-e{}\n\0\xff").unwrap();
        }
        project.write(&format!("cases/damaged/{round}.{extension}"), bytes);
    }
    let verdicts = project.verdicts();
    assert_eq!(verdicts.len(), 150);
    assert!(["passed", "error"].iter().all(|outcome| verdicts.iter().any(|verdict| verdict["outcome"] == *outcome)));
    assert_eq!(verdicts.iter().find(|verdict| verdict.to_string().contains("panic")), None);
}
