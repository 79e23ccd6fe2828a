//! glTF as other tools write it: what must open, and what must not.

use serde_json::json;

use super::reading::{Gltf, Trace, holding, inspect};

#[track_caller]
fn assert_slides(name: &str, contents: impl AsRef<[u8]>) {
    Trace::of(&holding(name, contents, "")).assert_ends_at("a", [1.0, 0.0, 0.0]);
}

#[test]
fn an_integer_may_be_written_as_any_whole_number() {
    let text = Gltf::slider().0.to_string();
    for (from, to) in [("count\":2", "count\":2.0"), ("5126", "5.126e3"), ("node\":0", "node\":0.0"), ("[0]", "[0E0]")]
    {
        assert!(text.contains(from));
        assert_slides("a.gltf", text.replace(from, to));
    }
    inspect("a.gltf", text.replace("count\":2", "count\":2.5")).expect(2, "at line 1 column");
}

#[test]
fn null_and_an_index_of_minus_one_stand_for_none() {
    let mut file = Gltf::slider();
    file.add_triangle(1);
    file.0["nodes"] = json!([{ "name": "a", "mesh": 0, "skin": -1, "children": null, "scale": [-1, 1, 1] }]);
    file.0["meshes"][0]["primitives"][0]["targets"][0]["NORMAL"] = json!(-1);
    assert_slides("a.gltf", file.0.to_string());
    file.inspect().expect(0, "-1 is taken as none, at `/meshes/0/primitives/0/targets/0/NORMAL`, `/nodes/0/skin`");
}

#[test]
fn a_chunk_of_an_unknown_kind_is_skipped_and_survives_a_rescale() {
    let mut text = Gltf::slider().0.to_string();
    text += &" ".repeat(text.len().next_multiple_of(4) - text.len());
    let (word, extra) = (|number: usize| (number as u32).to_le_bytes(), b"\x04\0\0\0XTRAabcd");
    let glb =
        [b"glTF", &word(2)[..], &word(32 + text.len()), &word(text.len()), b"JSON", text.as_bytes(), extra].concat();
    assert_slides("a.glb", &glb);
    let project = holding("a.glb", &glb, "");
    project.rigprobe("rescale cases/a.glb -o b.glb --factor 2").expect(0, "");
    assert!(std::fs::read(project.path("b.glb")).unwrap().ends_with(extra));
}

#[test]
fn a_later_minor_version_opens_unless_it_needs_a_later_reader() {
    for (least, status, said) in
        [(None, 0, "1 bone"), (Some("2.0"), 0, "1 bone"), (Some("2.1"), 2, "a reader of glTF 2.1")]
    {
        let mut file = Gltf::slider();
        file.0["asset"] = json!({ "version": "2.9", "minVersion": least });
        file.inspect().expect(status, said);
    }
}

#[test]
fn extensions_are_known_by_their_whole_names() {
    let with = |list: &str, name: &str| {
        let mut file = Gltf::slider();
        file.0[list] = json!([name]);
        file.inspect()
    };
    for name in ["KHR_node_selectability", "KHR_node_hoverability", "KHR_materials_unlit", "VRMC_springBone_limit"] {
        with("extensionsRequired", name).expect(0, "1 bone");
        assert!(!with("extensionsUsed", name).stdout.contains(name));
    }
    for name in ["ACME_flight_path", "ACME_texture_driven_bones", "KHR_materials_unlit2"] {
        with("extensionsRequired", name).expect(2, &format!("requires the extension {name}"));
        with("extensionsUsed", name).expect(0, &format!("extensions that are not read: `{name}`"));
    }
}
