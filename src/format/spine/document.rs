//! A Spine document as a case's `set` changes it.

use wildmatch::WildMatch;

use super::fields::Fields;
use super::version::LISTS_IN_4_2;
use super::vocabulary::{self, BONE};
use crate::base::mistake::Mistake;
use crate::base::text::suggestion;
use crate::base::yaml::{Kind, Node, Placed};

/// What `set` can change, in whatever has such a key.
#[rustfmt::skip]
const SETTABLE: [&str; 34] = [
    "x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY", "length", "inherit", "mix", "softness", "bendPositive",
    "compress", "stretch", "mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY", "position", "spacing",
    "rotate", "limit", "fps", "inertia", "strength", "damping", "mass", "wind", "gravity", "time", "additive", "loop",
];

/// Applies one of the rig's `set` paths: `constraints.NAME.KEY` or `bones.NAME.KEY`.
pub fn set(document: &Node, path: &Placed<String>, value: &Node) -> Result<Node, Mistake> {
    let parts = path.split_once('.').and_then(|(list, rest)| Some((list, rest.rsplit_once('.')?)));
    let (list, (pattern, key)) =
        parts.ok_or_else(|| path.mistake("expected a path such as `constraints.*.damping`"))?;
    if !SETTABLE.contains(&key) {
        return Err(Mistake::unknown("key", key, SETTABLE).at(&path.origin));
    }
    let name = |item: &Node| item.get("name").and_then(Node::as_text).unwrap_or_default().to_owned();
    let wildcard = WildMatch::new(pattern);
    let takes = |item: &Node| name(item) == pattern || wildcard.matches(&name(item));
    // 4.2 has a list for each type of constraint.
    let lists = if list == "constraints" { [&[list][..], &LISTS_IN_4_2].concat() } else { vec![list] };
    let items: Vec<_> = lists.iter().map(|list| document.list(list)).collect::<Result<_, _>>()?;
    if !items.iter().copied().flatten().any(takes) {
        let names: Vec<_> = items.iter().copied().flatten().map(name).collect();
        return Err(Mistake::unknown("name", pattern, names.iter().map(String::as_str)).at(&path.origin));
    }
    // A path has the keys of 4.3, whatever the file.
    let keys_of = |list: &str, item: &Node| {
        let object = if list == "bones" { Some(&BONE) } else { vocabulary::constraint(list, item) };
        object.into_iter().flat_map(|object| object.keys(false))
    };
    let named = lists
        .iter()
        .zip(&items)
        .flat_map(|(list, items)| items.iter().filter(|item| takes(item)).map(move |item| (list, item)));
    let theirs: Vec<_> = named.flat_map(|(list, item)| keys_of(list, item)).collect();
    if !theirs.contains(&key) {
        let choices = SETTABLE.into_iter().filter(|key| theirs.contains(key));
        return Err(path
            .mistake(format!("nothing that `{pattern}` names has the key `{key}`"))
            .help(suggestion(key, choices)));
    }
    let changed = |(list, items): (&str, &[Node])| {
        let written = if (list, key) == ("transform", "additive") { "relative" } else { key };
        let change = value.with_entries([(value.with_text(written), value.clone())]);
        let has_key = |item: &Node| takes(item) && keys_of(list, item).any(|known| known == key);
        let items = items.iter().map(|item| if has_key(item) { item.overlaid(&change) } else { item.clone() });
        (value.with_text(list), value.with(Kind::List(items.collect())))
    };
    let present = lists.into_iter().zip(items).filter(|(_, items)| !items.is_empty());
    Ok(document.overlaid(&document.with_entries(present.map(changed))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml;
    use crate::format::spine::json;

    fn node(text: &str) -> Node {
        yaml::from_text("case.yaml".as_ref(), text.to_owned()).unwrap()
    }

    #[test]
    fn set_reaches_the_constraints_of_a_4_2_export() {
        let document = node("{ ik: [{ name: leg }, { name: arm }], transform: [{ name: lean }] }");
        let changed = |path: &str, value: &str| {
            let path = Placed { value: path.to_owned(), origin: document.origin.clone() };
            json::write(&set(&document, &path, &document.with_text(value)).unwrap())
        };
        assert_eq!(
            changed("constraints.leg.mix", "0.5"),
            r#"{"ik":[{"name":"leg","mix":0.5},{"name":"arm"}],"transform":[{"name":"lean"}]}"#
        );
        assert_eq!(
            changed("constraints.lean.additive", "true"),
            r#"{"ik":[{"name":"leg"},{"name":"arm"}],"transform":[{"name":"lean","relative":true}]}"#
        );
    }
}
