//! What a rig stands on, by its bones' names and places at rest.

use crate::base::words::says;
use crate::probe::feet::{self, Foot};
use crate::rig::Rig;

/// Shares of the skeleton's height: a foot is under the first, and its leg starts over the second.
const LOW: f64 = 0.15;
const HIP: f64 = 0.3;

/// A left and a right foot stand within this share of the skeleton's height of one level.
const LEVEL: f64 = 0.02;

/// None, or two or more.
pub fn find(rig: &Rig) -> Vec<Foot> {
    let height = |bone: usize| rig.rest_world()[bone].translation.y;
    let all = || (0..rig.bones.len()).map(height);
    let (least, most) = (all().fold(f64::INFINITY, f64::min), all().fold(f64::NEG_INFINITY, f64::max));
    let share = |bone: usize| (height(bone) - least) / (most - least);
    let named = feet::group(rig, &feet::by_name(rig));
    // A biped's arms may be called its front feet.
    let sole = |foot: &Foot| foot.iter().map(|&bone| share(bone)).fold(f64::INFINITY, f64::min);
    let floor = named.iter().map(sole).fold(f64::INFINITY, f64::min);
    let mut found: Vec<_> = named.iter().filter(|foot| named.len() <= 2 || sole(foot) < floor + LOW).cloned().collect();
    // Beside named feet, only a hand can be another; the rest are the ends of shins, or of a skirt.
    let may_stand = |foot: &Foot| named.is_empty() || foot.iter().any(|&bone| says(&rig.bones[bone].name, &["hand"]));
    if !rig.is_flat() {
        found.extend(feet::group(rig, &ends_of_legs(rig, share)).into_iter().filter(may_stand));
    }
    if found.len() < 2 { Vec::new() } else { found }
}

/// The low bones that end a limb, which comes down from the body and has a twin.
fn ends_of_legs(rig: &Rig, share: impl Fn(usize) -> f64) -> Vec<usize> {
    let mut children = vec![0; rig.bones.len()];
    for parent in rig.bones.iter().filter_map(|bone| bone.parent) {
        children[parent] += 1;
    }
    let is_other = |bone: usize| {
        feet::is_helper(&rig.bones[bone].name) || says(&rig.bones[bone].name, &["tail", "hair", "cape", "skirt"])
    };
    let limb = |end: usize| rig.lineage(end).take_while(|&bone| children[bone] <= 1 || share(bone) < LOW);
    let is_leg = |&end: &usize| {
        children[end] == 0
            && share(end) < LOW
            && limb(end).count() >= 3
            && limb(end).any(|bone| share(bone) > HIP)
            && !limb(end).any(is_other)
    };
    let ends: Vec<_> = (0..rig.bones.len()).filter(is_leg).collect();
    let are_twins = |a: usize, b: usize| limb(a).last() != limb(b).last() && (share(a) - share(b)).abs() < LEVEL;
    let paired = ends.iter().filter(|&&end| ends.iter().any(|&other| are_twins(end, other)));
    let mut bones: Vec<_> = paired.flat_map(|&end| limb(end).take_while(|&bone| share(bone) < LOW)).collect();
    bones.sort_unstable();
    bones.dedup();
    bones
}
