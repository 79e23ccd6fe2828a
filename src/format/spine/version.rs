//! Which exports can be run, and a 4.2 one rewritten as 4.3.

use super::fields::Fields;
use crate::base::mistake::Mistake;
use crate::base::yaml::{Kind, Node};
use crate::rig::spine::bone::Property;

pub const LISTS_IN_4_2: [&str; 4] = ["ik", "transform", "path", "physics"];

fn version(document: &Node) -> Option<&Node> {
    document.get("skeleton")?.get("spine")
}

/// The major and minor numbers.
fn numbers(version: &str) -> Vec<&str> {
    version.split(['.', '-']).take(2).collect()
}

pub fn is_4_2(document: &Node) -> bool {
    version(document).and_then(Node::as_text).is_some_and(|version| numbers(version) == ["4", "2"])
}

pub fn as_4_3(document: &Node) -> Result<Node, Mistake> {
    if document.get("bones").is_none() {
        return Err(document.mistake("this has no `bones`, so it is not a Spine skeleton"));
    }
    let version = version(document);
    let old_list = LISTS_IN_4_2.iter().find_map(|key| document.entry(key));
    let numbers = numbers(version.map_or(Ok("4.3"), Node::text)?);
    match (&numbers[..], version, old_list) {
        (["4", "2"], ..) => from_4_2(document),
        (["4", "3"], _, Some((key, _))) => Err(key
            .mistake("this list is from Spine 4.2, and a 4.3 runtime drops it")
            .help("4.3 has one list, `constraints`")),
        (["4", "3"], ..) | (_, None, _) => Ok(document.clone()),
        (_, Some(version), _) => Err(version.expected("Spine 4.3 or 4.2").help("export the project from Spine 4.3")),
    }
}

fn from_4_2(document: &Node) -> Result<Node, Mistake> {
    let mut constraints = Vec::new();
    for kind in LISTS_IN_4_2 {
        for old in document.list(kind)? {
            if let Some(what) = changed_since(document, kind, old)? {
                return Err(old
                    .mistake(format!("this is a Spine 4.2 export with {what}, which 4.2 computes differently from 4.3"))
                    .help("export the project from Spine 4.3, whose rules are the ones that rigprobe has"));
            }
            constraints.push((old.number("order", 0.0)?, constraint(kind, old)?));
        }
    }
    constraints.sort_by(|a, b| a.0.total_cmp(&b.0));
    let constraints = document.with(Kind::List(constraints.into_iter().map(|(_, constraint)| constraint).collect()));
    let linked = |attachment: &Node| copied(attachment, "parent", "source");
    let scale_key =
        |key: &Node| if key.get("mixScaleY").is_some() { key.clone() } else { copied(key, "mixScaleX", "mixScaleY") };
    let document = edited(document, &["skins", "*", "attachments", "*", "*"], &linked);
    let document = edited(&document, &["animations", "*", "transform", "*", "*"], &scale_key);
    Ok(with(&document, "constraints", constraints))
}

/// What this constraint does that the two versions' runtimes were seen to disagree on.
fn changed_since(document: &Node, kind: &str, old: &Node) -> Result<Option<&'static str>, Mistake> {
    let timelines = |group: &'static str, name: Option<&Node>| {
        let name = name.and_then(Node::as_text).unwrap_or_default().to_owned();
        let animations = document.map("animations").unwrap_or_default().iter();
        animations.filter_map(move |(_, animation)| animation.get(group)?.get(&name))
    };
    let is_set = |node: &Node, key: &str, default: f64| node.number(key, default).is_ok_and(|value| value != 0.0);
    let mixes = |key: &str, default: f64| {
        let keys = timelines("transform", old.get("name")).flat_map(Node::items);
        keys.chain([old]).any(|node| is_set(node, key, default))
    };
    let is_sheared = |name: &Node| {
        let bones = document.list("bones").unwrap_or_default().iter();
        let mut setup = bones.filter(|bone| bone.get("name").and_then(Node::as_text) == name.as_text());
        let is_keyed = |kinds: &Node| ["shear", "shearx", "sheary"].iter().any(|kind| kinds.get(kind).is_some());
        setup.any(|bone| is_set(bone, "shearX", 0.0) || is_set(bone, "shearY", 0.0))
            || timelines("bones", Some(name)).any(is_keyed)
    };
    let is_mirrored =
        |bone: &Node| ["scaleX", "scaleY"].iter().any(|key| bone.number(key, 1.0).is_ok_and(|scale| scale < 0.0));
    let offsets_mirrored_shear = is_set(old, "shearY", 0.0) && document.list("bones")?.iter().any(is_mirrored);
    let (is_local, adds) = (old.flag("local", false)?, old.flag("relative", false)?);
    Ok(match (kind, old.list("bones")?) {
        ("physics", _) => Some("physics"),
        ("ik", [upper, _]) if is_sheared(upper) => Some("two-bone IK on a sheared bone"),
        ("transform", _) if !is_local && (adds || offsets_mirrored_shear) && mixes("mixShearY", 1.0) => {
            Some("a constraint on world shear")
        }
        ("transform", _) if is_local && !adds && (mixes("mixScaleX", 1.0) || mixes("mixScaleY", 0.0)) => {
            Some("a constraint on local scale")
        }
        _ => None,
    })
}

fn constraint(kind: &str, old: &Node) -> Result<Node, Mistake> {
    let new = with(old, "type", old.with_text(kind));
    Ok(match kind {
        "ik" if old.flag("uniform", false)? => with(&new, "scaleY", old.with_text("uniform")),
        "path" => copied(&new, "target", "slot"),
        "transform" => {
            let one = |key: &str, value: Node| old.with_entries([(old.with_text(key), value)]);
            let to_itself =
                Property::NAMES.map(|(name, _)| (old.with_text(name), one("to", one(name, old.with_entries([])))));
            let renames =
                [("target", "source"), ("local", "localSource"), ("local", "localTarget"), ("relative", "additive")];
            let new = renames.iter().fold(new, |new, (from, to)| copied(&new, from, to));
            with(&new, "properties", old.with_entries(to_itself))
        }
        _ => new,
    })
}

fn with(map: &Node, key: &str, value: Node) -> Node {
    map.without(&[key]).overlaid(&map.with_entries([(map.with_text(key), value)]))
}

fn copied(map: &Node, from: &str, to: &str) -> Node {
    map.get(from).map_or_else(|| map.clone(), |value| with(map, to, value.clone()))
}

/// The tree with `change` made to what `path` leads to. `*` is every entry or item.
fn edited(node: &Node, path: &[&str], change: &dyn Fn(&Node) -> Node) -> Node {
    let Some((&step, rest)) = path.split_first() else { return change(node) };
    match &node.kind {
        Kind::List(items) => node.with(Kind::List(items.iter().map(|item| edited(item, rest, change)).collect())),
        Kind::Map(entries) => node.with_entries(entries.iter().map(|(key, value)| {
            let is_chosen = step == "*" || key.as_text() == Some(step);
            (key.clone(), if is_chosen { edited(value, rest, change) } else { value.clone() })
        })),
        _ => node.clone(),
    }
}
