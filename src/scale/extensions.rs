//! Which extensions can be carried through. One that we do not know may hold a length, and is refused.

use std::collections::BTreeMap;

use serde_json::Value;

use super::plan::Plan;
use super::{Obstacle, json};

/// Each holds no length, or has its lengths in `writes`. Compression is the writer's to refuse.
const KNOWN: &[&str] = &[
    "EXT_lights_image_based",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_texture_dds",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_springBone_limit",
    "VRMC_vrm",
    "VRMC_vrm_animation",
];

pub fn obstacles(plan: &Plan, kept: &[String]) -> Vec<Obstacle> {
    let mut used = BTreeMap::new();
    survey(&plan.source.asset.text, "", 0, &mut used);
    let is_rebase = plan.root.is_some();
    let has_mesh = plan.affected_nodes().any(|node| plan.source.nodes[node].mesh.is_some());
    let obstacle = |(name, pointer): (String, String)| {
        let reason = match name.as_str() {
            "VRM" | "VRMC_vrm" | "VRMC_vrm_animation" | "VRMC_springBone" if is_rebase => {
                "cannot be rebased: runtimes disagree on which of its lengths follow a node's scale"
            }
            "KHR_materials_volume" if is_rebase && has_mesh => {
                "cannot be rebased: its thickness follows the scale of a mesh's node, and one is under the root"
            }
            known if KNOWN.contains(&known) || kept.contains(&name) => return None,
            _ => {
                "is not known, and may hold a length; if it holds none, name it in `keep_extensions` or `--keep-extension`"
            }
        };
        Some(Obstacle::new(pointer, format!("the extension {name} {reason}")))
    };
    used.into_iter().filter_map(obstacle).collect()
}

/// Finds where each extension first holds a number. `extensionsUsed` cannot be relied on to list them all.
fn survey(text: &str, pointer: &str, depth: usize, used: &mut BTreeMap<String, String>) {
    for (name, child) in json::children(text) {
        let here = || format!("{pointer}/{name}");
        if pointer.ends_with("/extensions") && serde_json::from_str(child).map_or(true, |value| has_number(&value)) {
            used.entry(name.clone()).or_insert_with(here);
        }
        if name != "extras" && depth < json::DEEPEST && (name == "extensions" || child.contains("\"extensions\"")) {
            survey(child, &here(), depth + 1, used);
        }
    }
}

fn has_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_number),
        Value::Object(members) => members.values().any(has_number),
        other => other.is_number(),
    }
}
