//! Which bones are feet.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::Vec3Swizzles;

use crate::base::selector::Selector;
use crate::base::words::says;
use crate::probe::limbs::anatomy::CONTROLS;
use crate::probe::{Recording, Refusal};
use crate::rig::Rig;

/// As a share of the rig's height.
pub const HIGHEST_ANKLE: f64 = 0.15;

/// A joint that moves against its parent by so many times the rounding is keyed to travel.
const TRAVEL_OVER_ROUNDING: f64 = 10.0;

/// A bone, and the chosen bones below it: an ankle with its toes.
pub type Foot = Vec<usize>;

/// Gathers each bone under the highest of `bones` above it.
pub fn group(rig: &Rig, bones: &[usize]) -> Vec<Foot> {
    let chosen: HashSet<_> = bones.iter().collect();
    let mut feet: HashMap<_, Foot> = HashMap::new();
    for &bone in bones {
        feet.entry(rig.lineage(bone).filter(|above| chosen.contains(above)).last()).or_default().push(bone);
    }
    bones.iter().filter_map(|&top| feet.remove(&Some(top))).collect()
}

/// Whether the feet are left to be found by name: `bones` is not given, or only says which to leave out.
pub fn are_guessed(run: &Recording, selector: Option<&Selector>) -> bool {
    selector.is_none_or(|selector| selector.is_open() && !by_name(&run.rig).is_empty())
}

/// The bones that may be feet. `named` are those that the case calls feet elsewhere.
fn candidates(run: &Recording, selector: Option<&Selector>, named: &[usize]) -> Result<Vec<usize>, Refusal> {
    if !are_guessed(run, selector) {
        return run.bones(selector);
    }
    let is_kept = |name: &str| selector.is_none_or(|selector| selector.takes(name));
    run.require_present_if(|name| is_foot_name(name) && is_kept(name))?;
    let mut bones: BTreeSet<_> = by_name(&run.rig).into_iter().chain(named.iter().copied()).collect();
    if selector.is_some() {
        // What else rests on the ground may bear weight too, as a hand does in a crawl.
        let (rig, bounds) = (&run.rig, run.rig.bounds()?);
        let ankle = bounds.least.y + HIGHEST_ANKLE * (bounds.most.y - bounds.least.y);
        let ends_limb = |&bone: &usize| rig.lineage(bone).any(|above| rig.rest_world()[above].translation.y > ankle);
        let is_low = |&bone: &usize| rig.rest_world()[bone].translation.y <= ankle && !is_helper(&rig.bones[bone].name);
        bones.extend((0..rig.bones.len()).filter(is_low).filter(ends_limb));
    }
    Ok(bones.into_iter().filter(|&bone| is_kept(&run.trace.bones[bone])).collect())
}

/// Every bone whose poses [`chosen`] reads or gives: the candidates, and the joints between them.
pub fn read_for(run: &Recording, selector: Option<&Selector>, named: &[usize]) -> Result<Vec<usize>, Refusal> {
    let mut bones = Vec::new();
    for foot in group(&run.rig, &candidates(run, selector, named)?) {
        let top = foot.iter().map(|&bone| run.rig.lineage(bone).count()).min().unwrap_or_default();
        for &bone in &foot {
            bones.extend(run.rig.lineage(bone).take(run.rig.lineage(bone).count() + 1 - top));
        }
    }
    Ok(bones)
}

/// The feet among the chosen bones, of which there must be one.
pub fn chosen(run: &Recording, selector: Option<&Selector>, named: &[usize]) -> Result<Vec<Foot>, Refusal> {
    let (bones, by_name) = (candidates(run, selector, named)?, by_name(&run.rig));
    let mut below: HashMap<_, Vec<_>> = HashMap::new();
    for &bone in &bones {
        for above in run.rig.lineage(bone).skip(1) {
            below.entry(above).or_default().push(bone);
        }
    }
    let mut feet = Vec::new();
    for &bone in &bones {
        let below = below.get(&bone).map_or(&[][..], Vec::as_slice);
        if by_name.binary_search(&bone).is_ok() || !only_carries(run, bone, below)? {
            feet.push(bone);
        }
    }
    match feet.is_empty() {
        true if selector.is_some() => Err(Refusal::no_evidence("the choice leaves out every bone that is a foot")),
        true => Err(Refusal::no_evidence("no bone is named like a foot; choose the feet with `bones`")),
        false => Ok(group(&run.rig, &feet)),
    }
}

/// Whether a bone is a root or a leg above these bones, and not one foot with them. A foot slides as little as its
/// stillest bone, so a root that was counted in would excuse any slide.
fn only_carries(run: &Recording, bone: usize, below: &[usize]) -> Result<bool, Refusal> {
    let (rig, bounds) = (&run.rig, run.rig.bounds()?);
    let at_rest = |bone: usize| rig.rest_world()[bone].translation;
    let spread = below.iter().map(|&other| at_rest(other).xz().distance(at_rest(bone).xz())).fold(0.0, f64::max);
    let highest = (HIGHEST_ANKLE * (bounds.most.y - bounds.least.y)).max(spread);
    let least_travel = TRAVEL_OVER_ROUNDING * run.least_motion()?;
    let travels = |joint: usize| {
        let above = run.above(0, joint);
        let place = |sample: usize| above.transform_vector3(run.local(sample, joint).translation);
        let start = place(0);
        (1..run.trace.times().len()).any(|sample| place(sample).distance(start) > least_travel)
    };
    Ok(below.iter().any(|&end| {
        let mut links = rig.lineage(end).take_while(|&joint| joint != bone);
        links.any(|joint| {
            rig.bones[joint].parent.is_some_and(|top| at_rest(top).y - at_rest(end).y > highest) || travels(joint)
        })
    }))
}

/// Whether a name is that of a control, or of a helper that a foot's rig adds.
pub fn is_helper(name: &str) -> bool {
    says(name, CONTROLS) || says(name, &["roll", "org"])
}

fn is_foot_name(name: &str) -> bool {
    says(name, &["foot", "feet", "toe", "toes", "ankle", "paw", "hoof"]) && !is_helper(name)
}

/// The bones whose names say that they are feet, and not controls for feet.
pub fn by_name(rig: &Rig) -> Vec<usize> {
    let says = |bone: usize, vocabulary: &[&str]| says(&rig.bones[bone].name, vocabulary);
    let named = |bone: usize| is_foot_name(&rig.bones[bone].name);
    // A ball is part of a foot only under one.
    let is_foot = |&bone: &usize| named(bone) || says(bone, &["ball", "heel"]) && rig.lineage(bone).any(named);
    (0..rig.bones.len()).filter(is_foot).collect()
}
