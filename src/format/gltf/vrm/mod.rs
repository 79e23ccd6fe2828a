//! The VRM extensions: humanoid bones, spring bones in both versions, and node constraints.

mod constraints;
mod limit;
mod links;
mod springs_0;
mod springs_1;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::Document;
use super::scene::Layout;
use super::{GltfError, loose};
use crate::rig::{Contents, Humanoid};
use links::{Link, Links};

pub fn read(document: &Document, layout: &Layout, rig: &mut Contents) -> Result<(), GltfError> {
    let mut links = Links { layout, oddities: Vec::new() };
    rig.humanoid = humanoid(&document.extensions, &mut links)?;
    rig.physics.constraints = constraints::read(document, &mut links)?;
    // A file that has both versions is read as the later.
    if let Some(springs) = parse("VRMC_springBone", &document.extensions["VRMC_springBone"])? {
        springs_1::add(&springs, &mut links, rig);
    } else if let Some(springs) = parse("VRM", &document.extensions["VRM"]["secondaryAnimation"])? {
        springs_0::add(&springs, document, &mut links, rig);
    }
    rig.oddities.append(&mut links.oddities);
    Ok(())
}

fn parse<T: DeserializeOwned>(extension: &'static str, value: &Value) -> Result<Option<T>, GltfError> {
    let mut value = value.clone();
    loose::tidy(&mut value);
    Option::deserialize(value).map_err(|error| GltfError::InExtension(extension, error))
}

fn humanoid(extensions: &Value, links: &mut Links) -> Result<Option<Humanoid>, GltfError> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct HumanBone {
        bone: String,
        node: Link,
    }
    let mut bones = |named: Vec<(String, HumanBone)>| {
        let present = |(name, written): (String, HumanBone)| {
            let bone = links.optional_bone(written.node, format_args!("the humanoid's `{name}`"))?;
            Some((name, bone))
        };
        named.into_iter().filter_map(present).collect()
    };
    for name in ["VRMC_vrm", "VRMC_vrm_animation"] {
        if let Some(named) = parse::<BTreeMap<String, HumanBone>>(name, &extensions[name]["humanoid"]["humanBones"])? {
            return Ok(Some(Humanoid { bones: bones(named.into_iter().collect()), faces_backwards: false }));
        }
    }
    let Some(listed) = parse::<Vec<HumanBone>>("VRM", &extensions["VRM"]["humanoid"]["humanBones"])? else {
        return Ok(None);
    };
    // 1.0 renamed the thumb's bones.
    let renamed =
        |old: &str| old.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
    Ok(Some(Humanoid {
        bones: bones(listed.into_iter().map(|bone| (renamed(&bone.bone), bone)).collect()),
        faces_backwards: true,
    }))
}
