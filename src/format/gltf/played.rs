//! Which of a file's nodes are in the rig: those of the default scene, and any that it cannot be played without.

use super::document::{Animation, Document};
use super::{GltfError, lookup};
use crate::base::text::listed;

/// For each node, whether it is in the rig.
pub fn nodes(
    document: &Document,
    parents: &[Option<usize>],
    names: &[String],
    oddities: &mut Vec<String>,
) -> Result<Vec<bool>, GltfError> {
    // A file with no scene is a library of nodes, and all of them count.
    let mut inside = vec![document.scenes.is_empty(); document.nodes.len()];
    if document.scenes.is_empty() {
        return Ok(inside);
    }
    let roots = &lookup("scene", &document.scenes, document.scene.unwrap_or(0))?.nodes;
    enter(document, roots.clone(), &mut inside)?;

    let moved = |animation: &Animation| -> Vec<_> {
        animation.channels.iter().filter_map(|channel| Some(channel.target()?.0)).collect()
    };
    let mut moved: Vec<_> = document.animations.iter().flat_map(moved).collect();
    // One clip of another scene must not change the rig that the default scene's clips play on.
    if moved.iter().any(|&node| inside.get(node) == Some(&true)) {
        moved.clear();
    }
    let mut add = |nodes: Vec<usize>, inside: &mut [bool], why: &str| {
        let mut tops = Vec::new();
        for node in nodes {
            if inside.get(node) == Some(&false) {
                let lineage = std::iter::successors(Some(node), |&node| parents[node]).take(parents.len());
                let top = lineage.last().unwrap_or(node);
                enter(document, vec![top], inside)?;
                tops.push(names[top].as_str());
            }
        }
        if !tops.is_empty() {
            oddities.push(format!("{why}, so the rig also has {} and all below", listed(tops)));
        }
        Ok::<_, GltfError>(())
    };
    add(moved, &mut inside, "no clip moves anything in the default scene")?;

    let mut skins: Vec<_> =
        document.nodes.iter().zip(&inside).filter_map(|(node, &is)| node.skin.filter(|_| is)).collect();
    skins.sort_unstable();
    skins.dedup();
    let joints = skins.into_iter().filter_map(|skin| document.skins.get(skin)).flat_map(|skin| &skin.joints);
    add(joints.map(gltf::json::Index::value).collect(), &mut inside, "a skin has joints outside the default scene")?;
    Ok(inside)
}

/// Marks these nodes and all below them.
fn enter(document: &Document, mut waiting: Vec<usize>, inside: &mut [bool]) -> Result<(), GltfError> {
    while let Some(index) = waiting.pop() {
        let node = lookup("node", &document.nodes, index)?;
        if !std::mem::replace(&mut inside[index], true) {
            waiting.extend(&node.children);
        }
    }
    Ok(())
}
