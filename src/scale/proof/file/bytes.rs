//! The buffers, and the ranges that accessors declare.

use std::collections::BTreeMap;
use std::sync::Arc;

use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked;
use serde_json::Value;

use super::text;
use crate::format::gltf::asset::{Asset, Decoder, float};
use crate::scale::model::Property;
use crate::scale::policy::near;
use crate::scale::proof::Pair;

/// The accessors that change, each with its multipliers, which repeat to the accessor's end.
pub type Lengths = BTreeMap<usize, Vec<f64>>;

pub(super) fn lengths(pair: &Pair) -> Lengths {
    let (claim, asset) = (pair.claim, pair.source.asset);
    let mut lengths = Lengths::new();
    let mut add = |accessor: usize, by: f64| lengths.extend((by != 1.0).then(|| (accessor, vec![by])));
    for track in pair.source.tracks() {
        let is_length = matches!(&track.property, Property::Other(pointer) if text::points_at_length(pointer));
        add(track.output, if is_length { claim.growth } else { claim.track(track) });
    }
    for primitive in asset.document.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        let morphs = primitive.targets.iter().flatten().filter_map(|target| target.positions.as_ref());
        let positions = morphs.chain(primitive.attributes.get(&Checked::Valid(Semantic::Positions)));
        for accessor in positions {
            add(accessor.value(), claim.growth);
        }
    }
    for node in &asset.document.nodes {
        let offsets =
            node.extensions.pointer("/EXT_mesh_gpu_instancing/attributes/TRANSLATION").and_then(Value::as_u64);
        if let Some(accessor) = offsets {
            add(accessor as usize, claim.growth);
        }
    }
    for (skin, written) in pair.source.skins.iter().zip(&asset.document.skins) {
        let Some(accessor) = written.inverse_bind_matrices.map(|accessor| accessor.value()) else { continue };
        let count = asset.accessor(accessor).map_or(0, |accessor| accessor.count.0 as usize);
        let multipliers = lengths.entry(accessor).or_insert_with(|| vec![1.0; 16 * count]);
        // An inverse bind takes the mesh's space, which grows with the world, to its joint's.
        for (&joint, matrix) in skin.joints.iter().zip(multipliers.as_chunks_mut::<16>().0) {
            for (column, entries) in matrix.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                entries[..3].fill(claim.stretch(Some(joint)) * if column == 3 { claim.growth } else { 1.0 });
            }
        }
    }
    lengths.retain(|_, multipliers| multipliers.iter().any(|&by| by != 1.0));
    lengths
}

pub(super) fn compare(pair: &Pair, lengths: &Lengths) -> Result<(), String> {
    let (source, candidate) = (pair.source.asset, pair.candidate.asset);
    let mut expected = source.buffers.clone();
    for (&accessor, multipliers) in lengths {
        let runs = source.runs(accessor).ok().flatten().filter(|_| source.holds_floats(accessor));
        let runs = runs.ok_or_else(|| format!("accessor {accessor} is not plain floats, so no edit of it is exact"))?;
        for run in runs.iter().filter(|run| !run.holds_indices) {
            let (old, new) = (&source.buffers[run.buffer], Arc::make_mut(&mut expected[run.buffer]));
            for ((.., bytes), &by) in run.floats().zip(multipliers.iter().cycle()).filter(|&(_, &by)| by != 1.0) {
                let value = (f64::from(float(&old[bytes.clone()])) * by) as f32;
                new[bytes].copy_from_slice(&value.to_le_bytes());
            }
        }
    }
    for (index, (expected, actual)) in expected.iter().zip(&candidate.buffers).enumerate() {
        // Padding is no part of a buffer.
        let length = source.document.buffers[index].byte_length.0.min(expected.len() as u64) as usize;
        if actual.get(..length) != Some(&expected[..length]) {
            let byte = expected.iter().zip(actual.iter()).take_while(|(expected, actual)| expected == actual).count();
            return Err(blame_byte(source, index, byte, lengths));
        }
    }
    let decoder = &mut candidate.decoder();
    lengths
        .iter()
        .try_for_each(|(&accessor, multipliers)| declared_range([source, candidate], decoder, accessor, multipliers))
}

fn blame_byte(source: &Asset, buffer: usize, byte: usize, lengths: &Lengths) -> String {
    let holder = (0..source.document.accessors.len()).find_map(|accessor| {
        let runs = source.runs(accessor).ok()??;
        let mut here = runs.iter().filter(|run| run.buffer == buffer);
        Some((accessor, here.find_map(|run| run.elements().position(|bytes| bytes.contains(&byte)))?))
    });
    match holder {
        Some((accessor, element)) if lengths.contains_key(&accessor) => {
            format!("element {element} of accessor {accessor} is not the source's times its multiplier, rounded once")
        }
        Some((accessor, element)) => format!("element {element} of accessor {accessor} has changed"),
        None => format!("byte {byte} of buffer {buffer} has changed"),
    }
}

/// Each limit must enclose the data, and be either the data's extreme or the old limit carried over.
fn declared_range(
    assets: [&Asset; 2],
    decoder: &mut Decoder,
    accessor: usize,
    multipliers: &[f64],
) -> Result<(), String> {
    let width = assets[1].width(accessor).map_err(|error| error.to_string())?;
    for (name, sign) in [("min", -1.0), ("max", 1.0)] {
        let [old, new] = assets.map(|asset| {
            let accessor = asset.accessor(accessor).ok()?;
            let limits = if sign < 0.0 { &accessor.min } else { &accessor.max };
            limits.as_ref()?.as_array()
        });
        if old.map(Vec::len) != new.map(Vec::len) {
            return Err(format!("the `{name}` of accessor {accessor} was added, dropped or resized"));
        }
        let Some((old, new)) = old.zip(new) else { continue };
        let data = decoder.read(accessor, width).map_err(|error| error.to_string())?;
        for (component, (old, new)) in old.iter().zip(new).enumerate().take(width) {
            let [old, new] = [old, new].map(|limit| f64::from(limit.as_f64().unwrap_or(f64::NAN) as f32));
            let values = data.iter().skip(component).step_by(width).map(|&value| sign * f64::from(value));
            let Some(extreme) = values.reduce(f64::max) else { continue };
            let is_carried = near(2.0 * f64::from(f32::EPSILON), old * multipliers[component % multipliers.len()], new);
            if !(sign * new == extreme || sign * new > extreme && is_carried) {
                let (new, extreme) = (new as f32, (sign * extreme) as f32);
                return Err(format!(
                    "/accessors/{accessor}/{name}/{component} is {new}, and the data reaches {extreme}"
                ));
            }
        }
    }
    Ok(())
}
