//! The JSON, value by value.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::format::gltf::asset::Asset;
use crate::scale::json::{self, Members};
use crate::scale::proof::ledger::Gap;
use crate::scale::proof::{Claim, Pair};

type Children<'a> = BTreeMap<&'a str, &'a str>;

/// Whether the candidate stores everything where the source does.
pub fn has_same_layout(source: &Asset, candidate: &Asset) -> bool {
    let [old, new] = [source, candidate].map(|asset| Members::of(&asset.text));
    let walk = Walk { claim: None, is_rewritten: &|_| true };
    ["bufferViews", "accessors"].into_iter().all(|name| {
        let [old, new] = [&old, &new].map(|members| members.get(name).unwrap_or("null"));
        walk.compare(&[name], old, new, 1.0).is_ok()
    })
}

pub(super) fn compare(pair: &Pair, is_rewritten: &dyn Fn(usize) -> bool) -> Result<(), String> {
    let [old, new] = [pair.source, pair.candidate].map(|model| model.asset.text.trim());
    Walk { claim: Some(pair.claim), is_rewritten }.compare(&[], old, new, 1.0)
}

/// The lengths of cameras, materials and extensions alone, each within the policy's bound.
pub(super) fn compare_lengths(pair: &Pair) -> Result<(), String> {
    let [old, new] = [pair.source, pair.candidate].map(|model| Members::of(&model.asset.text));
    ["cameras", "materials", "extensions"].into_iter().try_for_each(|name| {
        let [old, new] = [&old, &new].map(|members| members.get(name).unwrap_or("null"));
        lengths_below(&[name], [old, new], false, pair.claim.growth)
    })
}

fn lengths_below(path: &[&str], [old, new]: [&str; 2], in_length: bool, growth: f64) -> Result<(), String> {
    if let Some(before) = old.parse::<f64>().ok().filter(|_| in_length) {
        let (place, expected) = (path.join("/"), before * growth);
        return match new.parse() {
            Ok(after) if Gap::between_numbers(expected, after).holds() => Ok(()),
            Ok(_) => Err(format!("/{place} is {new}, and should be {}", expected as f32)),
            // An exporter may leave out a zero.
            Err(_) if before == 0.0 => Ok(()),
            Err(_) => Err(format!("/{place} was dropped")),
        };
    }
    let [old, new] = [old, new].map(json::children);
    let [ours, theirs]: [Children; 2] =
        [&old, &new].map(|all| all.iter().map(|(name, text)| (&**name, *text)).collect());
    ours.iter().filter(|_| path.len() < json::DEEPEST).try_for_each(|(&name, &old)| {
        let path = [path, &[name]].concat();
        let new = theirs.get(name).copied().or_else(|| default_at(&path)).unwrap_or("null");
        lengths_below(&path, [old, new], in_length || is_length(&path, &ours), growth)
    })
}

pub fn points_at_length(pointer: &str) -> bool {
    is_length(&pointer.split('/').skip(1).collect::<Vec<_>>(), &Children::new())
}

/// Whether the numbers at and below this path are lengths, outside a node's transform.
fn is_length(path: &[&str], siblings: &Children) -> bool {
    let sibling = |name: &str| siblings.get(name).and_then(|text| serde_json::from_str::<Value>(text).ok());
    match *path {
        ["cameras", _, "perspective" | "orthographic", "znear" | "zfar"]
        | ["cameras", _, "orthographic", "xmag" | "ymag"]
        | ["extensions", "KHR_lights_punctual", "lights", _, "range"]
        | ["materials", _, "extensions", "KHR_materials_volume", "thicknessFactor" | "attenuationDistance"]
        | ["extensions", "VRMC_vrm" | "VRMC_vrm_animation", "lookAt", "offsetFromHeadBone"]
        | ["extensions", "VRM", "firstPerson", "firstPersonBoneOffset"]
        | ["extensions", "VRM", "secondaryAnimation", "colliderGroups", _, "colliders", _, "offset" | "radius"] => true,
        ["extensions", "VRMC_springBone", "colliders", _, ref owner @ .., "shape", _, "offset" | "tail" | "radius"] => {
            matches!(owner, [] | ["extensions", "VRMC_springBone_extended_collider"])
        }
        ["extensions", "VRMC_springBone", "springs", _, "joints", _, name]
        | ["extensions", "VRM", "secondaryAnimation", "boneGroups", _, name] => {
            matches!(name, "hitRadius" | "gravityPower") || is_stiffness(path)
        }
        ["materials", _, "extensions", "VRMC_materials_mtoon", "outlineWidthFactor"] => {
            sibling("outlineWidthMode").is_some_and(|mode| mode == "worldCoordinates")
        }
        ["extensions", "VRM", "materialProperties", _, "floatProperties", "_OutlineWidth"] => {
            sibling("_OutlineWidthMode").is_some_and(|mode| mode == 1.0)
        }
        _ => false,
    }
}

fn is_stiffness(path: &[&str]) -> bool {
    matches!(
        path,
        ["extensions", "VRMC_springBone", "springs", _, "joints", _, "stiffness"]
            | ["extensions", "VRM", "secondaryAnimation", "boneGroups", _, "stiffiness"]
    )
}

/// What stands for a member that is left out, where the operation may have to write it.
fn default_at(path: &[&str]) -> Option<&'static str> {
    if matches!(path, ["nodes", _, "scale"]) { Some("[1,1,1]") } else { is_stiffness(path).then_some("1") }
}

struct Walk<'a> {
    /// Without one, no number may change.
    claim: Option<Claim<'a>>,
    /// Such an accessor's `min` and `max` are checked against its data instead.
    is_rewritten: &'a dyn Fn(usize) -> bool,
}

impl Walk<'_> {
    /// The multiplier of the numbers at and below this path, if it starts here.
    fn multiplier(&self, path: &[&str], siblings: &Children) -> Option<f64> {
        let claim = self.claim?;
        let ["nodes", node, ref field @ ..] = *path else { return is_length(path, siblings).then_some(claim.growth) };
        let node = node.parse().ok().filter(|&node| node < claim.plan.affected.len())?;
        match field {
            ["translation"] | ["matrix", "12" | "13" | "14"] => Some(claim.translation(node)),
            ["scale"] | ["matrix", "0" | "1" | "2" | "4" | "5" | "6" | "8" | "9" | "10"] => Some(claim.scale(node)),
            _ => None,
        }
    }

    fn compare(&self, path: &[&str], old: &str, new: &str, by: f64) -> Result<(), String> {
        let holds_no_length = match path {
            ["accessors", accessor, "min" | "max"] if accessor.parse().is_ok_and(self.is_rewritten) => return Ok(()),
            ["buffers", _, "uri"] => return Ok(()),
            [.., "extras"] => true,
            [first, ..] => !["nodes", "cameras", "materials", "extensions"].contains(first),
            [] => false,
        };
        if old == new && (holds_no_length || path.len() >= json::DEEPEST) {
            return Ok(());
        }
        let bracket = |text: &str| text.chars().next().filter(|first| "[{".contains(*first));
        if bracket(old) != bracket(new) || path.len() >= json::DEEPEST {
            return Err(format!("/{} has changed", path.join("/")));
        }
        if bracket(old).is_none() {
            return leaf(path, old, new, by);
        }
        let [old, new] = [old, new].map(json::children);
        let [ours, theirs]: [Children; 2] =
            [&old, &new].map(|all| all.iter().map(|(name, text)| (&**name, *text)).collect());
        let absent = ["stiffness", "stiffiness"].into_iter().filter(|&name| is_stiffness(&[path, &[name]].concat()));
        let added = new.iter().map(|(name, _)| &**name).chain(absent).filter(|name| !ours.contains_key(name));
        // A tool may sign its work.
        let is_compared = |name: &&str| path != ["asset"] || *name != "generator";
        for name in old.iter().map(|(name, _)| &**name).chain(added).filter(is_compared) {
            let path = [path, &[name]].concat();
            match [&ours, &theirs].map(|side| side.get(name).copied().or_else(|| default_at(&path))) {
                [Some(old), Some(new)] => self.compare(&path, old, new, self.multiplier(&path, &ours).unwrap_or(by))?,
                [None, _] => return Err(format!("/{} was added", path.join("/"))),
                [_, None] => return Err(format!("/{} was dropped", path.join("/"))),
            }
        }
        Ok(())
    }
}

fn leaf(path: &[&str], old: &str, new: &str, by: f64) -> Result<(), String> {
    let (Ok(before), Ok(after)) = (old.parse::<f64>(), new.parse::<f64>()) else {
        let value = |text: &str| serde_json::from_str::<Value>(text).ok();
        return if old == new || value(old) == value(new) {
            Ok(())
        } else {
            Err(format!("/{} has changed", path.join("/")))
        };
    };
    // A tool may read a decimal as binary64 or as binary32. Whole numbers may be indices, so they stay exact.
    let products = [before, f64::from(before as f32)].map(|before| (before * by) as f32);
    let is_exact =
        if by == 1.0 && before.fract() == 0.0 { before == after } else { products.contains(&(after as f32)) };
    if is_exact {
        return Ok(());
    }
    let expected = if by == 1.0 { old.to_owned() } else { products[0].to_string() };
    Err(format!("/{} is {new}, and should be {expected}", path.join("/")))
}
