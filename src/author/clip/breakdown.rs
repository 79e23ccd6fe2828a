//! Keys that lie part of the way between two poses.

use schemars::JsonSchema;
use serde::Deserialize;

use super::draft::{ByBones, ClipDraft, angles, blend_angles, turn_targets};
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Ratio, Time};
use crate::base::selector::Selector;
use crate::base::yaml::{OneOrMany, Placed};
use crate::rig::{Component, Target};

/// The `ratio` of inbetweens that give none.
const DEFAULT_RATIO: f64 = 0.8;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Breakdown {
    /// The time of the new key.
    at: Placed<Time>,
    /// The times of the two poses.
    between: [Placed<Time>; 2],
    /// How far it is from one pose to the other. The default is 0.5.
    share: Option<Ratio>,
    /// Other shares, for some bones.
    #[serde(default)]
    shares: ByBones<Ratio>,
    /// Names or patterns of the bones to edit. By default they are all that are keyed.
    bones: Option<Placed<Selector>>,
}

impl Breakdown {
    pub fn key(&self, draft: &mut ClipDraft) -> Result<(), Mistake> {
        let mut shares = vec![self.share.map_or(0.5, f64::from); draft.rig.bones.len()];
        for (bones, Ratio(share)) in &self.shares.0 {
            for track in draft.chosen(Some(bones), bones)? {
                shares[draft.tracks[track].target.bone(draft.rig)] = *share;
            }
        }
        key_between(draft, &self.at, &self.between, self.bones.as_ref(), |bone| shares[bone])
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ease {
    SlowIn,
    SlowOut,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Inbetweens {
    /// The times of the new keys.
    at: OneOrMany<Placed<Time>>,
    /// The times of the two poses.
    between: [Placed<Time>; 2],
    /// Whether they slow into the second pose, or out of the first.
    ease: Ease,
    /// How much of the way that is left each one covers. The default is 0.8.
    ratio: Option<Placed<Ratio>>,
    /// Names or patterns of the bones to edit. By default they are all that are keyed.
    bones: Option<Placed<Selector>>,
}

impl Inbetweens {
    pub fn key(&self, draft: &mut ClipDraft) -> Result<(), Mistake> {
        if let Some(ratio) = self.ratio.as_ref().filter(|ratio| ratio.0 <= 0.0 || ratio.0 >= 1.0) {
            return Err(ratio.mistake("`ratio` must be between 0 and 1"));
        }
        let left = 1.0 - self.ratio.as_ref().map_or(DEFAULT_RATIO, |ratio| ratio.0);
        let times = &self.at.0;
        for (index, at) in times.iter().enumerate() {
            if index > 0 && draft.time(at)? <= draft.time(&times[index - 1])? {
                return Err(at.mistake("list the in-betweens in order of time"));
            }
            let share = match self.ease {
                Ease::SlowIn => 1.0 - maths::pow(left, (index + 1) as f64),
                Ease::SlowOut => maths::pow(left, (times.len() - index) as f64),
            };
            key_between(draft, at, &self.between, self.bones.as_ref(), |_| share)?;
        }
        Ok(())
    }
}

fn key_between(
    draft: &mut ClipDraft,
    at: &Placed<Time>,
    [from, to]: &[Placed<Time>; 2],
    bones: Option<&Placed<Selector>>,
    share_of: impl Fn(usize) -> f64,
) -> Result<(), Mistake> {
    let (from, time, to) = (draft.time(from)?, draft.time(at)?, draft.time(to)?);
    if time <= from || time >= to {
        return Err(at.mistake("this time is not between the two poses"));
    }
    let poses = [draft.pose(from), draft.pose(to)];
    let mut values = Vec::new();
    for track in draft.chosen(bones, at)? {
        let target = draft.tracks[track].target;
        let share = share_of(target.bone(draft.rig));
        if let Target::Bone(bone, Component::Turn(_)) = target {
            let [from, to] = poses.each_ref().map(|pose| angles(pose, bone));
            values.extend(turn_targets(bone).into_iter().zip(blend_angles(from, to, share).to_array()));
        } else {
            let [from, to] = poses.each_ref().map(|pose| target.get(pose));
            values.push((target, from + (to - from) * share));
        }
    }
    draft.key_changes(values, time, true);
    Ok(())
}
