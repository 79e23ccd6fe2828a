//! What must be equal, and in the same order, on both sides.

use std::fmt::Debug;

use crate::format::gltf::asset::valid;
use crate::scale::model::{Model, Track};

fn same<T: PartialEq + Debug>(source: T, candidate: T, what: impl FnOnce() -> String) -> Result<(), String> {
    if source == candidate {
        return Ok(());
    }
    let shown = |value: T| format!("{value:?}").replace('"', "");
    Err(format!("{} is {} in the source and {} in the candidate", what(), shown(source), shown(candidate)))
}

fn index(index: Option<usize>) -> String {
    index.map_or_else(|| "none".to_owned(), |index| index.to_string())
}

/// Says the first difference.
pub fn compare(source: &Model, candidate: &Model) -> Result<(), String> {
    let counts = |model: &Model| [model.nodes.len(), model.skins.len(), model.clips.len(), model.meshes.len()];
    for ((kind, ours), theirs) in
        ["nodes", "skins", "clips", "meshes"].iter().zip(counts(source)).zip(counts(candidate))
    {
        same(ours, theirs, || format!("the number of {kind}"))?;
    }
    for (ours, theirs) in source.nodes.iter().zip(&candidate.nodes) {
        let links = [
            ("parent", ours.parent, theirs.parent),
            ("mesh", ours.mesh, theirs.mesh),
            ("skin", ours.skin, theirs.skin),
        ];
        for (link, a, b) in links {
            same(index(a), index(b), || format!("the index of the {link} of `{}`", ours.name))?;
        }
    }
    for (skin, (ours, theirs)) in source.skins.iter().zip(&candidate.skins).enumerate() {
        same(ours.joints.len(), theirs.joints.len(), || format!("the number of joints of skin {skin}"))?;
        for (slot, (a, b)) in ours.joints.iter().zip(&theirs.joints).enumerate() {
            same(a, b, || format!("the node in slot {slot} of skin {skin}"))?;
        }
        let root = |model: &Model| index(model.asset.document.skins[skin].skeleton.map(|root| root.value()));
        same(root(source), root(candidate), || format!("the skeleton root of skin {skin}"))?;
        same(ours.inverse_binds.len(), theirs.inverse_binds.len(), || format!("the number of binds of skin {skin}"))?;
    }
    for (ours, theirs) in source.clips.iter().zip(&candidate.clips) {
        same(ours.tracks.len(), theirs.tracks.len(), || format!("the number of tracks of `{}`", ours.name))?;
        for (number, (a, b)) in ours.tracks.iter().zip(&theirs.tracks).enumerate() {
            tracks(a, b, &|part| format!("the {part} of track {number} of `{}`", ours.name))?;
        }
    }
    for mesh in 0..source.meshes.len() {
        let [ours, theirs] = [source, candidate].map(|model| attribute_lengths(model, mesh));
        same(ours.len(), theirs.len(), || format!("the number of primitives of mesh {mesh}"))?;
        for (index, (a, b)) in ours.iter().zip(&theirs).enumerate() {
            same(a, b, || format!("the list of attributes of primitive {index} of mesh {mesh}"))?;
            let [a, b] = [source, candidate].map(|model| model.meshes[mesh][index].positions.len() / 3);
            same(a, b, || format!("the number of vertices of primitive {index} of mesh {mesh}"))?;
        }
    }
    Ok(())
}

fn tracks(ours: &Track, theirs: &Track, the: &dyn Fn(&str) -> String) -> Result<(), String> {
    same(index(ours.node), index(theirs.node), || the("node"))?;
    same(ours.property.name(), theirs.property.name(), || the("property"))?;
    same(ours.interpolation, theirs.interpolation, || the("interpolation"))?;
    same(ours.times.len(), theirs.times.len(), || the("number of keys"))?;
    for (key, (a, b)) in ours.times.iter().zip(theirs.times.iter()).enumerate() {
        same(a, b, || the(&format!("time of key {key}")))?;
    }
    same(ours.values.len(), theirs.values.len(), || the("number of values"))
}

/// For each primitive, its attributes' names and lengths.
fn attribute_lengths(model: &Model, mesh: usize) -> Vec<Vec<String>> {
    let length = |accessor: usize| model.asset.accessor(accessor).map_or(0, |accessor| accessor.count.0);
    let of = |primitive: &gltf::json::mesh::Primitive| {
        let named = primitive.attributes.iter().filter_map(|(name, accessor)| Some((valid(name)?, accessor.value())));
        named.map(|(name, accessor)| format!("{} × {}", name.to_string(), length(accessor))).collect()
    };
    model.asset.document.meshes[mesh].primitives.iter().map(of).collect()
}
