//! `rig.set`: parameters changed by path, for sweeps. Each part of a path may be a pattern.

use wildmatch::WildMatch;

use super::physics::SpringKeys;
use crate::base::geometry::Shape;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, NonNegative};
use crate::base::selector;
use crate::base::yaml::{Node, Placed};
use crate::rig::Rig;
use crate::rig::physics::{PartKind, Physics};

const SET: &str = "set";

/// Whether a path may name something in the rig's file, and so waits for that to be loaded.
fn waits_for_file(path: &str, is_spine: bool) -> bool {
    is_spine && (path.starts_with("bones.") || path.starts_with("constraints."))
        || path.starts_with("springs.")
        || path.starts_with("colliders.") && path.ends_with(".radius")
}

/// The rig's keys with the paths that lead into them applied. The others stay in `set`.
pub fn on_keys(rig: &Node, is_spine: bool) -> Result<Node, Mistake> {
    let Some((key, set)) = rig.entry(SET) else { return Ok(rig.clone()) };
    let mut changed = rig.without(&[SET]);
    for (path, value) in set.entries()? {
        if !waits_for_file(path.text()?, is_spine) {
            changed = assign(&changed, path.text()?, path, value)?;
        }
    }
    Ok(changed.overlaid(&rig.with_entries([(key.clone(), set.filtered(|path| waits_for_file(path, is_spine)))])))
}

/// `rest` is what is left of the path at `map`. Names may hold dots, so every split is tried.
fn assign(map: &Node, rest: &str, path: &Node, value: &Node) -> Result<Node, Mistake> {
    if !rest.contains('.') {
        return Ok(map.overlaid(&map.with_entries([(path.with_text(rest), value.clone())])));
    }
    let mut entries = map.entries()?.to_vec();
    let (mut assigned, mut deeper_mistake) = (false, None);
    for (key, child) in &mut entries {
        let name = key.text()?;
        let splits = rest.match_indices('.').map(|(dot, _)| (&rest[..dot], &rest[dot + 1..]));
        let Some((_, below)) = splits.into_iter().find(|(head, _)| WildMatch::new(head).matches(name)) else {
            continue;
        };
        // A material's name is short for `{like: NAME}`.
        let named_material = name == "material" && !child.is_map();
        let opened =
            if named_material { child.with_entries([(child.with_text("like"), child.clone())]) } else { child.clone() };
        match assign(&opened, below, path, value) {
            Ok(changed) => (*child, assigned) = (changed, true),
            Err(mistake) => deeper_mistake = Some(mistake),
        }
    }
    if assigned {
        return Ok(map.with_entries(entries));
    }
    let head = rest.split('.').next().unwrap_or_default();
    Err(deeper_mistake.unwrap_or_else(|| {
        Mistake::unknown("name", head, entries.iter().filter_map(|(key, _)| key.as_text())).at(&path.origin)
    }))
}

/// Applies `springs.NAME.KEY` or `colliders.NAME.radius`.
pub fn on_physics(physics: &mut Physics, rig: &Rig, path: &Placed<String>, value: &Node) -> Result<(), Mistake> {
    let parts = path.split_once('.').and_then(|(family, rest)| Some((family, rest.rsplit_once('.')?)));
    let (family, (pattern, key)) =
        parts.ok_or_else(|| path.mistake("expected a path such as `springs.*.stiffness`"))?;
    if family == "colliders" {
        let radius: NonNegative<Metres> = value.parse()?;
        let unknown = Mistake::unknown("round collider", pattern, physics.collider_names()).at(&path.origin);
        let mut found = false;
        for index in selector::matching(pattern, &physics.collider_names()) {
            if let Shape::Capsule { radius: own, .. } = &mut physics.colliders[index].shape {
                (*own, found) = (radius.into(), true);
            }
        }
        return found.then_some(()).ok_or(unknown);
    }
    let key = Node { origin: path.origin.clone(), ..value.with_text(key) };
    let keys: SpringKeys = value.with_entries([(key, value.clone())]).parse()?;
    let before = physics.clone();
    let is_spring = |&index: &usize| matches!(before.parts[index].kind, PartKind::Spring(_));
    let springs: Vec<_> = selector::matching(pattern, &before.part_names()).into_iter().filter(is_spring).collect();
    if springs.is_empty() {
        let names: Vec<_> = (0..before.parts.len()).filter(is_spring).map(|index| &*before.parts[index].name).collect();
        return Err(Mistake::unknown("spring", pattern, names).at(&path.origin));
    }
    springs.into_iter().try_for_each(|index| keys.apply(&mut physics.parts[index], rig, &before))
}
