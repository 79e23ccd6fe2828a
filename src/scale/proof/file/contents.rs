//! What a player would see change and no residual does, compared by value in a candidate that was written anew.

use std::collections::BTreeMap;

use gltf::json::mesh::Primitive;

use super::text;
use crate::format::gltf::asset::{Decoder, Vertices};
use crate::scale::model::Property;
use crate::scale::proof::Pair;
use crate::scale::proof::ledger::Gap;

/// Says the first difference.
pub(in crate::scale::proof) fn compare(pair: &Pair) -> Result<(), String> {
    let models = [pair.source, pair.candidate];
    let [old, new] = models.map(|model| &model.asset.document);
    let [old_roots, new_roots] =
        [old, new].map(|document| document.scenes.iter().map(|scene| &scene.nodes).collect::<Vec<_>>());
    if !old_roots.is_empty() && old_roots != new_roots {
        return Err("the scenes' nodes have changed".to_owned());
    }
    let decoders = &mut models.map(|model| model.asset.decoder());
    for (mesh, (ours, theirs)) in old.meshes.iter().zip(&new.meshes).enumerate() {
        for (index, (ours, theirs)) in ours.primitives.iter().zip(&theirs.primitives).enumerate() {
            let here = |what: String| format!("in primitive {index} of mesh {mesh}, {what}");
            if ours.mode != theirs.mode {
                return Err(here("the `mode` has changed".to_owned()));
            }
            weights(models.map(|model| &model.meshes[mesh][index])).map_err(here)?;
            morphs([ours, theirs], decoders, pair.claim.growth).map_err(here)?;
        }
    }
    for (ours, theirs) in pair.source.tracks().zip(pair.candidate.tracks()) {
        let Property::Other(name) = &ours.property else { continue };
        let by = if text::points_at_length(name) { pair.claim.growth } else { 1.0 };
        multiples(&ours.values, &theirs.values, by)
            .map_err(|difference| format!("in a track of `{name}`, {difference}"))?;
    }
    text::compare_lengths(pair)
}

fn multiples(old: &[f32], new: &[f32], by: f64) -> Result<(), String> {
    if old.len() != new.len() {
        return Err(format!("{} numbers have become {}", old.len(), new.len()));
    }
    let mut pairs = old.iter().zip(new).map(|(&old, &new)| (f64::from(old) * by, new)).enumerate();
    match pairs.find(|&(_, (expected, new))| !Gap::between_numbers(expected, new.into()).holds()) {
        Some((index, (expected, new))) => Err(format!("number {index} is {new}, and should be {}", expected as f32)),
        None => Ok(()),
    }
}

/// An exporter may reorder a vertex's joints, and make their weights add up to 1.
fn weights(sides: [&Vertices; 2]) -> Result<(), String> {
    for vertex in 0..sides[0].positions.len() / 3 {
        let mut shares = BTreeMap::<u32, [f64; 2]>::new();
        for (side, vertices) in sides.into_iter().enumerate() {
            let slots = || 4 * vertex..4 * vertex + 4;
            let pulls =
                || vertices.influences.iter().flat_map(|[joints, weights]| slots().map(|at| (joints[at], weights[at])));
            let sum: f64 = pulls().map(|(_, weight)| f64::from(weight)).sum();
            for (joint, weight) in pulls().filter(|&(_, weight)| weight > 0.0) {
                shares.entry(joint as u32).or_default()[side] += f64::from(weight) / sum;
            }
        }
        if let Some((joint, [old, new])) =
            shares.into_iter().find(|(_, [old, new])| !Gap::between_numbers(*old, *new).holds())
        {
            return Err(format!(
                "the weight of joint {joint} on vertex {vertex} was {} and is {}",
                old as f32, new as f32
            ));
        }
    }
    Ok(())
}

fn morphs(primitives: [&Primitive; 2], [ours, theirs]: &mut [Decoder; 2], growth: f64) -> Result<(), String> {
    let [old, new] = primitives.map(|primitive| primitive.targets.as_deref().unwrap_or_default());
    if old.len() != new.len() {
        return Err(format!("{} morph targets have become {}", old.len(), new.len()));
    }
    for (index, (old, new)) in old.iter().zip(new).enumerate() {
        let [old, new] = [(&mut *ours, old), (&mut *theirs, new)].map(|(decoder, target)| {
            let offsets = target.positions.map(|accessor| decoder.read(accessor.value(), 3));
            offsets.transpose().map(Option::unwrap_or_default).map_err(|error| error.to_string())
        });
        multiples(&old?, &new?, growth)
            .map_err(|difference| format!("among the offsets of morph {index}, {difference}"))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Vertices, weights};

    fn vertex(joints: [f32; 4], weights: [f32; 4]) -> Vertices {
        Vertices { positions: [0.0; 3].into(), influences: vec![[joints.into(), weights.into()]] }
    }

    #[test]
    fn a_vertex_may_list_its_joints_in_any_order_and_must_keep_their_shares() {
        let source = vertex([1.0, 2.0, 0.0, 0.0], [0.25, 0.75, 0.0, 0.0]);
        assert_eq!(weights([&source, &vertex([2.0, 1.0, 9.0, 9.0], [1.5, 0.5, 0.0, 0.0])]), Ok(()));
        let rebound = weights([&source, &vertex([1.0, 7.0, 0.0, 0.0], [0.25, 0.75, 0.0, 0.0])]);
        assert_eq!(rebound, Err("the weight of joint 2 on vertex 0 was 0.75 and is 0".to_owned()));
    }
}
