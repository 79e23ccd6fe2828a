//! Bones and clips written in YAML.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::clip::AuthoredClip;
use super::placement::Scale;
use super::{Placement, retarget};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Metres, vector};
use crate::base::schema::written_as;
use crate::base::yaml::{Entries, Placed, deserialize_from_node};
use crate::rig::solid::{self, Solid};
use crate::rig::{Bone, Clip, Contents, Local, Rig};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BoneSpec {
    /// Another bone, declared before or after.
    parent: Option<Placed<String>>,
    /// The position in the parent's space.
    at: Option<[Metres; 3]>,
    /// The turn about the fixed X, then Y, then Z axis.
    turn: [Degrees; 3],
    /// One factor, or one for each axis.
    scale: Scale,
    /// Where the bone ends, in its own space.
    tip: Option<[Metres; 3]>,
    /// Makes this many bones, each `step` from the one before.
    chain: Option<Placed<u32>>,
    /// The offset of each bone of a `chain` from the one before.
    step: Option<Placed<[Metres; 3]>>,
    /// A solid that the bone carries.
    mesh: Option<Solid>,
}

#[derive(Clone, Debug)]
pub enum ClipSpec {
    Keyed(Box<AuthoredClip>),
    /// A `.vrma` file.
    Humanoid(Placed<String>),
}

deserialize_from_node!(ClipSpec, |node| {
    if node.as_text().is_some() {
        return node.parse().map(ClipSpec::Humanoid);
    }
    AuthoredClip::read(node).map(Box::new).map(ClipSpec::Keyed)
});
written_as!(ClipSpec: String, AuthoredClip);

impl BoneSpec {
    /// The bone or chain. Each later link's parent is set, counting from `first`.
    fn expand(&self, name: &str, first: usize) -> Result<Vec<Bone>, Mistake> {
        let placed = |at| Placement { at, turn: self.turn, scale: self.scale }.local();
        let (count, step) = match (&self.chain, &self.step) {
            (Some(count), Some(step)) => (count, step.value),
            (Some(count), None) => return Err(count.mistake("a chain needs a `step` from each bone to the next")),
            (None, Some(step)) => return Err(step.mistake("`step` is for a chain; give its length in `chain`")),
            (None, None) => {
                let rest = placed(self.at.unwrap_or_default());
                return Ok(vec![Bone {
                    node: None,
                    name: name.to_owned(),
                    parent: None,
                    rest,
                    tip: self.tip.map(vector),
                }]);
            }
        };
        if count.value == 0 {
            return Err(count.mistake("a chain needs at least one bone"));
        }
        limits::BONE_DEPTH.check(count.value.into()).map_err(|over| count.mistake(over))?;
        let count = count.value as usize;
        let link = |index: usize| Bone {
            node: None,
            name: format!("{name}{}", index + 1),
            parent: index.checked_sub(1).map(|previous| first + previous),
            rest: if index == 0 {
                placed(self.at.unwrap_or(step))
            } else {
                Local { at: vector(step), ..Local::IDENTITY }
            },
            tip: self.tip.filter(|_| index + 1 == count).map(vector),
        };
        Ok((0..count).map(link).collect())
    }
}

pub fn add_bones(rig: &mut Contents, specs: &Entries<BoneSpec>) -> Result<(), Mistake> {
    let mut indices: HashMap<String, usize> = rig.bones.iter().map(|bone| bone.name.clone()).zip(0..).collect();
    let (mut wanted_parents, mut solids) = (Vec::new(), Vec::new());
    for (name, spec) in &specs.0 {
        wanted_parents.extend(spec.parent.as_ref().map(|parent| (rig.bones.len(), parent)));
        for bone in spec.expand(name, rig.bones.len())? {
            if indices.insert(bone.name.clone(), rig.bones.len()).is_some() {
                return Err(name.mistake(format!("the rig already has a bone `{}`", bone.name)));
            }
            solids.extend(spec.mesh.map(|solid| (rig.bones.len(), bone.name.clone(), solid)));
            rig.bones.push(bone);
        }
        limits::ASSET_BYTES.check(size_of_val(&rig.bones[..]) as u64).map_err(|over| name.mistake(over))?;
    }
    for (bone, parent) in wanted_parents {
        let unknown = || Mistake::unknown("bone", parent, rig.bone_names()).at(&parent.origin);
        rig.bones[bone].parent = Some(*indices.get(&parent.value).ok_or_else(unknown)?);
    }
    solid::add(rig, solids);
    Ok(())
}

pub fn add_clips(rig: &mut Rig, specs: &Entries<ClipSpec>) -> Result<(), Mistake> {
    for (name, spec) in &specs.0 {
        if rig.clips.iter().any(|clip| clip.name == name.value) {
            return Err(name.mistake(format!("the rig already has a clip `{}`", name.value)));
        }
        let (clip, oddities) = match spec {
            ClipSpec::Keyed(authored) => (authored.build(rig)?, Vec::new()),
            ClipSpec::Humanoid(file) => {
                retarget::clip(&file.origin.resolve(file), rig).map_err(|mistake| mistake.at(&file.origin))?
            }
        };
        rig.add_clip(Clip { name: name.value.clone(), ..clip }, oddities);
    }
    Ok(())
}
