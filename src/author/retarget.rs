//! Plays a `.vrma` clip on a VRM avatar, by the humanoid bones that both name.

use std::path::Path;

use glam::{DMat3, DQuat, DVec3};

use super::inherited_turns::Heir;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::format::gltf;
use crate::rig::clip::Motion;
use crate::rig::curve::{Curve, Interpolation, Property};
use crate::rig::{Clip, Rig, orientation};

/// The file's first clip, unnamed, and what is odd about the file.
pub fn clip(path: &Path, avatar: &Rig) -> Result<(Clip, Vec<String>), Mistake> {
    let shown = files::shown(path);
    let source = Rig::new(gltf::read(path, Metres(1.0), None)?).map_err(Mistake::new)?;
    let (Some(from), Some(clip)) = (&source.humanoid, source.clips.first()) else {
        return Err(Mistake::new(format!("{shown} is not a VRM animation: it has no humanoid, or no clip")));
    };
    let to = avatar
        .humanoid
        .as_ref()
        .ok_or_else(|| Mistake::new(format!("the rig is not a VRM humanoid, so it cannot play {shown}")))?;
    let facing =
        if from.faces_backwards == to.faces_backwards { DQuat::IDENTITY } else { DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0) };
    let pairs: Vec<_> =
        from.bones.iter().filter_map(|(name, &theirs)| Some((name, theirs, *to.bones.get(name)?))).collect();
    // A bone's turn away from rest, in world axes.
    let world_turn = |theirs: usize| {
        let turns_it = |curve: &&Curve| matches!(curve.property, Property::Turn { bone } if bone == theirs);
        let curve = clip.curves.iter().rfind(turns_it)?.clone();
        let [parent, rest] = rest_turns(&source, theirs);
        Some((parent, curve, rest.inverse()))
    };
    let heir = |&(_, theirs, ours): &(_, usize, usize)| {
        let unshared = source.lineage(theirs).skip(1).take_while(|&above| pairs.iter().all(|pair| pair.1 != above));
        let lacking = unshared.filter(|above| from.bones.values().any(|human| human == above));
        let mut turns: Vec<_> = lacking.filter_map(world_turn).collect();
        if turns.is_empty() {
            return None;
        }
        turns.reverse();
        turns.extend(world_turn(theirs));
        let [parent, rest] = rest_turns(avatar, ours);
        Some(Heir { bone: ours, ends: [parent.inverse() * facing, facing.inverse() * rest], turns })
    };
    let heirs: Vec<_> = pairs.iter().filter_map(heir).collect();
    let retarget = |curve: &Curve| {
        let (Property::Turn { bone } | Property::At { bone, .. }) = curve.property else { return None };
        let &(name, theirs, ours) = pairs.iter().find(|pair| pair.1 == bone)?;
        let [their_parent, our_parent] =
            [(&source, theirs), (avatar, ours)].map(|(rig, bone)| rig.above(bone, None, rig.rest_world()));
        let [their_rest, our_rest] = [source.rest_world()[theirs], avatar.rest_world()[ours]];
        if matches!(curve.property, Property::Turn { .. }) {
            if heirs.iter().any(|heir| heir.bone == ours) {
                return None;
            }
            // Both rest in a T-pose, so a bone's turn away from rest, in world axes, carries over.
            let before = orientation(&our_parent).inverse() * facing * orientation(&their_parent);
            let after = orientation(&their_rest).inverse() * facing.inverse() * orientation(&our_rest);
            let turned = |key: &[f32; 4]| {
                (before * DQuat::from_array(key.map(f64::from)) * after).to_array().map(|part| part as f32)
            };
            let values = curve.values.as_chunks().0.iter().flat_map(turned).collect();
            return Some(Curve {
                property: Property::Turn { bone: ours },
                values,
                times: curve.times.clone(),
                ..*curve
            });
        }
        let stature =
            Some(our_rest.translation.y / their_rest.translation.y).filter(|ratio| ratio.is_finite()).unwrap_or(1.0);
        let carry = our_parent.inverse() * glam::DAffine3::from_mat3(DMat3::from_quat(facing) * stature) * their_parent;
        let moved = |(slot, key): (usize, &[f32; 3])| {
            let is_tangent = curve.interpolation == Interpolation::CubicSpline && slot % 3 != 1;
            let key = DVec3::from_array(key.map(f64::from));
            (if is_tangent { carry.transform_vector3(key) } else { carry.transform_point3(key) })
                .to_array()
                .map(|part| part as f32)
        };
        let values = curve.values.as_chunks().0.iter().enumerate().flat_map(moved).collect();
        (name == "hips").then(|| Curve {
            property: Property::At { bone: ours, metres: 1.0 },
            values,
            times: curve.times.clone(),
            ..*curve
        })
    };
    let curves: Vec<_> = clip.curves.iter().filter_map(retarget).collect();
    if curves.is_empty() && heirs.is_empty() {
        return Err(Mistake::new(format!("{shown} moves no humanoid bone that the rig has")));
    }
    let motion = (!heirs.is_empty()).then(|| Box::new(heirs) as Box<dyn Motion>);
    let oddities = source.oddities.iter().map(|oddity| format!("in {shown}, {oddity}")).collect();
    Ok((Clip { length: clip.length, rate: clip.rate, curves, motion, ..Clip::default() }, oddities))
}

/// The world rotations at rest of a bone's parent, and of the bone.
fn rest_turns(rig: &Rig, bone: usize) -> [DQuat; 2] {
    [rig.above(bone, None, rig.rest_world()), rig.rest_world()[bone]].map(|world| orientation(&world))
}
