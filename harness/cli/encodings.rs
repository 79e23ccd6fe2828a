//! Names in another encoding load once the rig says which, and are refused with that advice until then.

use super::reading::{Gltf, Trace, holding};

/// In Shift JIS it has eight bytes, of which the second is a backslash.
const NAME: &str = "ソファー";

fn assert_needs_its_encoding(file: &str, bytes: &[u8]) {
    let project = holding(file, bytes, "expect: [finite]");
    project.rigprobe("run").expect(2, "not valid Unicode").expect(2, "`encoding: shift_jis`");
    project.rigprobe(&format!("inspect cases/{file} --encoding Shift_JIS")).expect(0, NAME);
    project.rigprobe(&format!("export cases/{file} --encoding sjis -o out.glb")).expect(0, "");
    project.replace("cases/case.yaml", file, &format!("{{ file: {file}, encoding: shift_jis }}"));
    assert!(Trace::of(&project).bones.contains(&NAME.into()));
    project.replace("cases/case.yaml", "shift_jis", "euc-jp");
    project.rigprobe("run").expect(2, "is not valid EUC-JP");
    project.replace("cases/case.yaml", "euc-jp", "japanese");
    project.rigprobe("run").expect(2, "unknown encoding `japanese`");
}

fn shift_jis(text: &str) -> Vec<u8> {
    encoding_rs::SHIFT_JIS.encode(text).0.into_owned()
}

#[test]
fn in_bvh() {
    let text =
        format!("HIERARCHY\nROOT {NAME}\n{{ OFFSET 0 2 0 CHANNELS 1 Yrotation }}\nMOTION\nFrames: 1\nFrame Time: 1\n0");
    assert_needs_its_encoding("a.bvh", &shift_jis(&text));
}

#[test]
fn in_gltf() {
    assert_needs_its_encoding(
        "a.gltf",
        &shift_jis(&Gltf::slider().0.to_string().replace("\"a\"", &format!("\"{NAME}\""))),
    );
}

#[test]
#[cfg(feature = "fbx")]
fn in_ascii_fbx_but_only_where_it_is_in_a_name() {
    let text = include_str!("../../cases/fbx/layers.fbx");
    assert_needs_its_encoding("a.fbx", &shift_jis(&text.replace("Model::a", &format!("Model::{NAME}"))));
    let elsewhere = text.replace("FBXVersion: 7400", &format!("FBXVersion: 7400\nCreator: \"{NAME}\""));
    holding("a.fbx", shift_jis(&elsewhere), "expect: [finite]").rigprobe("run").expect(0, "1 passed");
}

#[test]
#[cfg(feature = "fbx")]
fn in_binary_fbx() {
    let mut bytes = include_bytes!("../../cases/fbx/reach_good.fbx").to_vec();
    let (name, kind) = (shift_jis(NAME), b"\0\x01Model");
    // A string follows its length, so a name of the same length can take its place.
    let header = [b'S', (name.len() + kind.len()) as u8, 0, 0, 0];
    let mut strings = bytes.windows(header.len() + name.len() + kind.len());
    let start =
        strings.position(|string| string.starts_with(&header) && string.ends_with(kind)).unwrap() + header.len();
    bytes[start..start + name.len()].copy_from_slice(&name);
    assert_needs_its_encoding("a.fbx", &bytes);
}
