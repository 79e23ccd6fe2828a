//! Guesses what a bone is from its name and its place in the rig.

use crate::base::selector::Selector;
use crate::base::words::says;
use crate::probe::{Recording, Refusal};
use crate::rig::Rig;

pub const HANDS: &[&str] = &["hand", "wrist", "fist", "palm"];
pub const HEADS: &[&str] = &["head"];
pub const HIPS: &[&str] = &["hips", "hip", "pelvis"];
pub const FEET: &[&str] = &["foot", "ankle", "paw", "hoof"];

pub const CONTROLS: &[&str] = &["ik", "fk", "aim", "pole", "target", "ctrl", "control", "mch", "tweak"];

/// The bones that an audience sees move: those that carry vertices, and those above them. In a rig
/// with no mesh, all but the camera and what is named as a control.
pub fn shown(run: &Recording) -> Result<Vec<usize>, Refusal> {
    run.require_present(None)?;
    let rig = &run.rig;
    let mut shown = vec![false; rig.bones.len()];
    for (bone, _) in rig.deforming_bones()?.into_iter().enumerate().filter(|(_, deforms)| *deforms) {
        for above in rig.lineage(bone) {
            shown[above] = true;
        }
    }
    let has_mesh = shown.contains(&true);
    let camera = rig.camera_bone();
    // A bone that the case adds to a file is there to be seen, though it has no vertices.
    let is_added = |bone: usize| rig.bones[bone].node.is_none();
    let ends_chain = |bone: usize| rig.bones[bone].parent.is_some_and(|parent| shown[parent]) && is_limb_end(rig, bone);
    let is_shown = |&bone: &usize| {
        let is_control = says(&rig.bones[bone].name, CONTROLS);
        Some(bone) != camera && (shown[bone] || !is_control && (!has_mesh || is_added(bone) || ends_chain(bone)))
    };
    Ok((0..rig.bones.len()).filter(is_shown).collect())
}

/// The chosen bones, or else those that are shown.
pub fn chosen(run: &Recording, selector: Option<&Selector>) -> Result<Vec<usize>, Refusal> {
    if selector.is_some() { run.bones(selector) } else { shown(run) }
}

fn is_limb_end(rig: &Rig, bone: usize) -> bool {
    says(&rig.bones[bone].name, HANDS) || says(&rig.bones[bone].name, FEET)
}

/// Those of `bones` that have such a name, and are below none that has: a hand, but not its fingers.
pub fn named(rig: &Rig, bones: &[usize], vocabulary: &[&str]) -> Vec<usize> {
    let fits = |bone: usize| says(&rig.bones[bone].name, vocabulary) && !says(&rig.bones[bone].name, CONTROLS);
    bones.iter().copied().filter(|&bone| fits(bone) && !rig.lineage(bone).skip(1).any(fits)).collect()
}

/// Those of `bones` that are the parent of none of the others.
pub fn ends(rig: &Rig, bones: &[usize]) -> Vec<usize> {
    let mut is_parent = vec![false; rig.bones.len()];
    for parent in bones.iter().filter_map(|&bone| rig.bones[bone].parent) {
        is_parent[parent] = true;
    }
    bones.iter().copied().filter(|&bone| !is_parent[bone]).collect()
}

/// What the eye follows: the hands and the head, or else the ends of the rig that are not feet.
pub fn followed(run: &Recording) -> Result<Vec<usize>, Refusal> {
    let (rig, shown) = (&run.rig, shown(run)?);
    let named = [HANDS, HEADS].map(|vocabulary| named(rig, &shown, vocabulary)).concat();
    if !named.is_empty() {
        return Ok(named);
    }
    let in_foot = |bone: usize| rig.lineage(bone).any(|above| says(&rig.bones[above].name, FEET));
    let (feet, others): (Vec<_>, Vec<_>) = ends(rig, &shown).into_iter().partition(|&bone| in_foot(bone));
    Ok(if others.is_empty() { feet } else { others })
}
