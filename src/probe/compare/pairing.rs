//! What two runs have in common: bones and channels by name, and instants.

use std::collections::HashMap;

use crate::base::mistake::Mistake;
use crate::base::selector::Selector;
use crate::base::text::{counted, listed};
use crate::base::yaml::Entries;
use crate::probe::{Lack, Recording, Refusal, Side};
use crate::schedule::shared_instants;

/// Each pair is an index in this run, and one in the other.
pub struct Pairing {
    pub bones: Vec<(usize, usize)>,
    pub channels: Vec<(usize, usize)>,
    pub samples: Vec<(usize, usize)>,
}

impl Pairing {
    /// `rename` maps a bone's name in this run to its name in the other.
    pub fn new(
        [this, other]: [&Recording; 2],
        judged: &[usize],
        selector: Option<&Selector>,
        rename: &Entries<String>,
    ) -> Result<Self, Refusal> {
        this.require_present(selector)?;
        other.require_present(selector)?;
        let bones = pair_bones(this, other, selector, rename)?;
        let channels = pair_channels(this, other, &bones)?;
        let bones = without_skin_holders([this, other], bones);
        let mut samples = shared_instants(this.trace.times(), other.trace.times());
        samples.retain(|(sample, _)| judged.binary_search(sample).is_ok());
        // Two single poses have nothing more to show; two motions that only start alike do.
        let single_poses = this.trace.times().len() == 1 && other.trace.times().len() == 1;
        match samples[..] {
            [] => Err(Refusal::no_evidence("the two runs sample no instant in common")),
            [(sample, _)] if this.trace.times()[sample] == 0.0 && !single_poses => Err(Refusal::no_evidence(
                "the two runs share only frame 0; run longer, or give both the same `sample` times",
            )),
            _ => Ok(Self { bones, channels, samples }),
        }
    }
}

/// The transform of a skinned mesh's own node moves nothing, and glTF tells a runtime to ignore it. So such a
/// node is compared only if nothing else was chosen, or if it does move vertices in the other run.
fn without_skin_holders(runs: [&Recording; 2], bones: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    // Meshes that cannot be decoded excuse no bone.
    let roles = |run: &Recording| run.rig.skin_holders().ok().zip(run.rig.deforming_bones().ok());
    let [Some((holds, deforms)), Some((other_holds, other_deforms))] = runs.map(roles) else { return bones };
    let is_idle = |(ours, theirs): (usize, usize)| {
        (holds[ours] || other_holds[theirs]) && !deforms[ours] && !other_deforms[theirs]
    };
    let others: Vec<_> = bones.iter().copied().filter(|&pair| !is_idle(pair)).collect();
    if others.is_empty() { bones } else { others }
}

fn pair_bones(
    this: &Recording,
    other: &Recording,
    selector: Option<&Selector>,
    rename: &Entries<String>,
) -> Result<Vec<(usize, usize)>, Refusal> {
    let mut theirs: HashMap<&str, usize> = other.trace.bone_names().into_iter().zip(0..).collect();
    let mut partners = vec![None; this.trace.bones.len()];
    for (from, to) in &rename.0 {
        let place = |mistake: Mistake| mistake.at(&from.origin);
        partners[this.rig.bone_named(from).map_err(place)?] = Some(other.rig.bone_named(to).map_err(place)?);
        theirs.remove(to.as_str());
    }
    let mut names = this.trace.bone_names();
    for (partner, name) in partners.iter_mut().zip(&names) {
        *partner = partner.or_else(|| theirs.remove(name));
    }
    names.extend(other.trace.bone_names().into_iter().filter(|name| theirs.contains_key(name)));
    let chosen = match selector {
        Some(selector) => selector.choose(&names).map_err(|why| Lack::NoBone.because(why))?,
        None => (0..names.len()).collect(),
    };
    let pair = |bone: usize| Some((bone, (*partners.get(bone)?)?));
    let (ours, others): (Vec<_>, Vec<_>) =
        chosen.iter().filter(|&&bone| pair(bone).is_none()).partition(|&&bone| bone < partners.len());
    let side = if others.is_empty() {
        Side::This
    } else if ours.is_empty() {
        Side::Other
    } else {
        Side::Both
    };
    let describe = |(bones, side): (Vec<usize>, &str)| {
        let list = listed(bones.iter().map(|&bone| names[bone]));
        (!bones.is_empty()).then(|| format!("only {side} run has {} ({list})", counted(bones.len(), "bone")))
    };
    let unpaired: Vec<_> = [(ours, "this"), (others, "the other")].into_iter().filter_map(describe).collect();
    if unpaired.is_empty() {
        return Ok(chosen.into_iter().filter_map(pair).collect());
    }
    let left_out = chosen.iter().filter(|&&bone| pair(bone).is_none()).map(|&bone| format!("!{}", names[bone]));
    let advice = match left_out.collect::<Vec<_>>() {
        _ if (this.rig.has_skins() || other.rig.has_skins()) && rename.0.is_empty() => {
            "a bone is left out of a run in which it is inactive, so compare how the two apply the skin".to_owned()
        }
        few if few.len() <= 3 && selector.is_none() => {
            format!("use `rename`, or add `bones: {}`", serde_json::json!(few))
        }
        _ => "pair them with `rename`, or leave them out of `bones`".to_owned(),
    };
    Err(Lack::UnpairedBone(side).because(format!("{}; {advice}", unpaired.join(", and "))))
}

/// The morph weights of the paired bones.
fn pair_channels(
    this: &Recording,
    other: &Recording,
    bones: &[(usize, usize)],
) -> Result<Vec<(usize, usize)>, Refusal> {
    let partners: HashMap<_, _> = bones.iter().copied().collect();
    let mut theirs: HashMap<&str, Vec<usize>> = HashMap::new();
    for index in 0..other.rig.channels.len() {
        theirs.entry(other.rig.morph_name(index)).or_default().push(index);
    }
    let unpaired = |side: Side, name: &str| {
        let which = if side == Side::This { "this" } else { "the other" };
        Lack::UnpairedChannel(side)
            .because(format!("only {which} run has the morph weight `{name}`; leave its bone out of `bones`"))
    };
    let mut pairs = Vec::new();
    for (index, channel) in this.rig.channels.iter().enumerate() {
        let Some(&bone) = partners.get(&channel.bone) else { continue };
        let namesakes = theirs.get(this.rig.morph_name(index)).map_or(&[][..], Vec::as_slice);
        // An optimiser may move a mesh to a new child node, and its weights go with it.
        let on = |wanted: &dyn Fn(usize) -> bool| {
            namesakes.iter().copied().find(|&theirs| wanted(other.rig.channels[theirs].bone))
        };
        let partner =
            on(&|holder| holder == bone).or_else(|| on(&|holder| other.rig.bones[holder].parent == Some(bone)));
        pairs.push((index, partner.ok_or_else(|| unpaired(Side::This, &channel.name))?));
    }
    let mut their_bones: Vec<_> = partners.into_values().collect();
    their_bones.sort_unstable();
    match other.channels_of(&their_bones).into_iter().find(|&theirs| pairs.iter().all(|pair| pair.1 != theirs)) {
        Some(theirs) => Err(unpaired(Side::Other, &other.rig.channels[theirs].name)),
        None => Ok(pairs),
    }
}
