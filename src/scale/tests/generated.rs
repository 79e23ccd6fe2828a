//! Every defect, under each operation that can have it, in generated rigs.

use std::collections::BTreeMap;

use super::request;
use crate::author::generate::skinned;
use crate::author::{RigCache, RigSpec};
use crate::base::yaml;
use crate::format::gltf::asset::Asset;
use crate::rig::Stored;
use crate::scale::model::Model;
use crate::scale::plants::DEFECTS;
use crate::scale::pose::Pose;
use crate::scale::{Rebase, Request, ScaleError, rescale};

/// For each defect and operation. `RIGPROBE_SCALE_RIGS` asks for a longer search.
const RIGS: u64 = 15;

fn rig(seed: u64, number: u64) -> (Asset, f64) {
    let asset = Asset::of_stored(&Stored::Generated(skinned::glb(seed, number).into())).unwrap();
    let factor = skinned::factor_of(&asset).unwrap();
    (asset, factor)
}

/// How many defects the operation can have.
fn catches_every_defect(root: Option<&str>) -> usize {
    let rigs = std::env::var("RIGPROBE_SCALE_RIGS").map_or(RIGS, |count| count.parse().unwrap());
    let mut caught = BTreeMap::<_, u64>::new();
    for number in 0..rigs {
        let (source, factor) = rig(root.iter().count() as u64, number);
        for defect in DEFECTS {
            match rescale(&source, &request(factor, root), &source.path, Some(defect)) {
                Ok((_, proof)) => {
                    let is_named =
                        proof.failure.as_ref().is_some_and(|failure| defect.caught_by.contains(&failure.kind));
                    assert!(is_named, "{} in rig {number}: {}", defect.name, proof.summary());
                    *caught.entry(defect.name).or_default() += 1;
                }
                Err(ScaleError::Refused(why)) if why[0].reason.contains("nothing to spoil") => {}
                Err(error) => panic!("{} in rig {number}: {error}", defect.name),
            }
        }
    }
    assert!(caught.values().all(|&count| count == rigs), "a defect was planted in only some rigs: {caught:?}");
    caught.len()
}

#[test]
fn every_defect_of_a_conversion_is_caught_and_named() {
    assert_eq!(catches_every_defect(None), 33);
}

#[test]
fn every_defect_of_a_rebase_is_caught_and_named() {
    assert_eq!(catches_every_defect(Some("armature")), 37);
}

#[test]
fn a_factor_of_one_changes_no_byte() {
    let (source, _) = rig(2, 0);
    let (package, _) = rescale(&source, &request(1.0, None), &source.path, None).unwrap();
    assert_eq!(package.bytes, skinned::glb(2, 0));
}

/// Both sides of a proof are posed by the same code, so that code is held to the rig's own clips, which agree with three.js.
#[test]
fn the_proof_poses_a_rig_as_its_clips_do() {
    for number in 0..10 {
        let keys = yaml::from_text("rig.yaml".as_ref(), format!("skinned: [3, {number}]")).unwrap();
        let played = RigSpec::read(&keys, 0).unwrap().build(&RigCache::default()).unwrap();
        let (source, _) = rig(3, number);
        let model = Model::read(&source).unwrap();
        for (clip, time) in [0, 1].into_iter().flat_map(|clip| [0.0, 0.07, 0.31, 0.55, 9.0].map(|time| (clip, time))) {
            let (mut locals, mut world) = (played.rest_pose(), played.rest_world().to_vec());
            played.clips[clip].apply(f64::from(time), &mut locals);
            played.to_world(&locals, None, &mut world);
            let pose = Pose::at(&model, &model.clips[clip].tracks, time);
            for (node, expected) in world.iter().enumerate() {
                let gap = pose.world[node].translation.as_dvec3().distance(expected.translation);
                assert!(
                    gap <= 1e-6 * (1.0 + pose.chain_size[node]),
                    "node {node} of rig {number} at {time} s is {gap} off"
                );
            }
        }
    }
}

#[test]
fn a_rebase_is_refused_if_it_would_take_part_of_a_skeleton_or_another_skins() {
    let (source, factor) = rig(2, 0);
    for (root, skin, reason) in [
        ("joint1", None, "`joint0` is a joint of skin 0, and is not under the root `joint1`"),
        ("armature", Some(2), "`post` is a joint of skin 2, and is not under the root"),
        ("armature", Some(1), "is under the root, but is a joint of another skin, 0"),
    ] {
        let request = Request { rebase: Some(Rebase { root: root.to_owned(), skin }), ..request(factor, None) };
        let refusal = rescale(&source, &request, &source.path, None).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
