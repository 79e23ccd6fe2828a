//! Writes a rig as a GLB, for an outside engine: its bones, clips, springs and constraints.
//! Bone `i` is node `i`. Meshes, morphs and `parts` have no place in it.

mod clips;
mod vrm;

use serde_json::json;

use super::writer::Writer;
use crate::base::mistake::Mistake;
use crate::rig::Rig;

pub fn write(rig: &Rig) -> Result<Vec<u8>, Mistake> {
    let mut writer = Writer::default();
    for bone in &rig.bones {
        let (at, turn, scale) =
            (bone.rest.at.to_array(), bone.rest.turn.quaternion().to_array(), bone.rest.scale.to_array());
        writer.nodes.push(json!({ "name": bone.name, "translation": at, "rotation": turn, "scale": scale }));
    }
    for (index, bone) in rig.bones.iter().enumerate() {
        writer.attach(index, bone.parent);
    }
    for constraint in &rig.physics.constraints {
        vrm::constraint(&mut writer, constraint);
    }
    let animations =
        rig.clips.iter().map(|clip| clips::animation(&mut writer, rig, clip)).collect::<Result<Vec<_>, _>>()?;
    let extensions = vrm::springs(&mut writer, rig).map(|springs| json!({ "VRMC_springBone": springs }));
    Ok(writer.finish(json!({ "animations": animations, "extensions": extensions })))
}
