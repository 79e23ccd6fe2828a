//! The keys that each kind of object in a Spine document may have. A runtime passes over any other in
//! silence, so a misspelt one leaves its value at the default.

use super::version::{LISTS_IN_4_2, is_4_2};
use crate::base::mistake::Mistake;
use crate::base::text::{counted, nearest, suggestion};
use crate::base::yaml::Node;

/// More different stray keys than this are only counted.
const MOST_REMARKS: usize = 20;

/// A kind of object, with keys that are separated by spaces.
#[derive(Clone, Copy, PartialEq)]
pub struct Object {
    noun: &'static str,
    keys: &'static str,
    /// Those that only Spine 4.3 has, and those that only 4.2 has.
    by_version: [&'static str; 2],
}

const fn object(noun: &'static str, keys: &'static str) -> Object {
    Object { noun, keys, by_version: ["", ""] }
}

impl Object {
    const fn or(self, in_4_3: &'static str, in_4_2: &'static str) -> Self {
        Self { by_version: [in_4_3, in_4_2], ..self }
    }

    pub fn keys(self, is_4_2: bool) -> impl Iterator<Item = &'static str> + Clone {
        self.keys.split_whitespace().chain(self.by_version[usize::from(is_4_2)].split_whitespace())
    }
}

const DOCUMENT: Object = object("the skeleton", "skeleton bones slots skins events animations")
    .or("constraints", "ik transform path physics");
const HEADER: Object = object("the header", "spine hash x y width height referenceScale fps images audio");
pub const BONE: Object =
    object("a bone", "name parent length x y rotation scaleX scaleY shearX shearY inherit skin color icon visible")
        .or("iconSize iconRotation", "");
const SLOT: Object = object("a slot", "name bone attachment color dark blend visible");
const SKIN: Object = object("a skin", "name attachments bones ik transform path physics color").or("slider", "");
const EVENT: Object = object("an event", "int float string audio volume balance");

#[rustfmt::skip]
const CONSTRAINTS: [(&str, Object); 5] = [
    ("ik", object("an IK constraint", "name skin bones target mix softness bendPositive compress stretch")
        .or("type scaleY", "order uniform")),
    ("transform", object("a transform constraint",
        "name skin bones rotation x y scaleX scaleY shearY mixRotate mixX mixY mixScaleX mixScaleY mixShearY")
        .or("type source properties localSource localTarget additive clamp", "order target local relative")),
    ("path", object("a path constraint",
        "name skin bones positionMode spacingMode rotateMode rotation position spacing mixRotate mixX mixY")
        .or("type slot", "order target")),
    ("physics", object("a physics constraint",
        "name skin bone x y rotate scaleX shearX limit fps inertia strength damping mass wind gravity mix
         inertiaGlobal strengthGlobal dampingGlobal massGlobal windGlobal gravityGlobal mixGlobal")
        .or("type scaleY", "order")),
    ("slider", object("a slider", "type name skin animation additive loop time mix bone property local from to scale max")),
];
const SOURCE_PROPERTY: Object = object("a property that is read", "offset to");
const TARGET_PROPERTY: Object = object("a property that is written", "offset scale max");

const MESH: Object =
    object("a mesh", "type name path color sequence width height uvs triangles vertices hull edges skin timelines")
        .or("source slot", "parent");
#[rustfmt::skip]
const ATTACHMENTS: [(&str, Object); 7] = [
    ("region", object("a region", "type name path color sequence width height x y rotation scaleX scaleY")),
    ("mesh", MESH),
    ("linkedmesh", MESH),
    ("boundingbox", object("a bounding box", "type name color vertexCount vertices")),
    ("clipping", object("a clipping attachment", "type name color vertexCount vertices end").or("convex inverse", "")),
    ("path", object("a path", "type name color vertexCount vertices closed constantSpeed lengths")),
    ("point", object("a point", "type name color x y rotation")),
];
const SEQUENCE: Object = object("a sequence", "count start digits setup");

const ANIMATION: Object = object("an animation", "bones slots attachments ik transform path physics drawOrder events")
    .or("slider drawOrderFolder color", "");
const SLOT_TIMELINES: Object = object("a slot's timelines", "attachment rgba rgb alpha rgba2 rgb2");
const ATTACHMENT_TIMELINES: Object = object("an attachment's timelines", "deform sequence");
const IK_KEY: Object = object("an IK key", "time curve mix softness bendPositive compress stretch");
const TRANSFORM_KEY: Object = object("a transform key", "time curve mixRotate mixX mixY mixScaleX mixScaleY mixShearY");
const EVENT_KEY: Object = object("an event key", "time name int float string volume balance");
const ORDER_FOLDER: Object = object("a draw order folder", "slots keys");
const ORDER_KEY: Object = object("a draw order key", "time offsets");
const ORDER_OFFSET: Object = object("a draw order offset", "slot offset");

/// A key of this timeline, in this group of an animation. `None` if there is no such timeline.
fn key_of(group: &str, timeline: &str) -> Option<Object> {
    Some(match (group, &*timeline.to_lowercase()) {
        ("bones", "translate" | "scale" | "shear") => object("a key of two values", "time curve x y"),
        ("bones", "inherit") => object("an inherit key", "time inherit"),
        ("path", "mix") => object("a path's mix key", "time curve mixRotate mixX mixY"),
        ("physics", "reset") => object("a reset key", "time"),
        ("slots", "attachment") => object("an attachment key", "time name"),
        ("slots", "rgba" | "rgb") => object("a colour key", "time curve color"),
        ("slots", "rgba2" | "rgb2") => object("a key of two colours", "time curve light dark"),
        ("attachments", "deform") => object("a deform key", "time curve offset vertices"),
        ("attachments", "sequence") => object("a sequence key", "time mode index delay"),
        ("bones" | "path" | "physics" | "slider", _) | ("slots", "alpha") => {
            object("a key of one value", "time curve value")
        }
        _ => return None,
    })
}

fn named(objects: &[(&str, Object)], name: &str) -> Option<Object> {
    objects.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, object)| object)
}

/// What an item of `constraints`, or of one of 4.2's lists, is.
pub fn constraint(list: &str, item: &Node) -> Option<Object> {
    named(&CONSTRAINTS, if list == "constraints" { item.get("type")?.as_text()? } else { list })
}

fn entries(map: Option<&Node>) -> impl Iterator<Item = (&str, &Node)> {
    let entries = map.and_then(|map| map.is_map().then(|| map.entries().ok())?).unwrap_or_default();
    entries.iter().filter_map(|(key, value)| Some((key.as_text()?, value)))
}

fn values(map: Option<&Node>) -> impl Iterator<Item = &Node> {
    entries(map).map(|(_, value)| value)
}

fn items<'a>(map: &'a Node, key: &str) -> &'a [Node] {
    map.get(key).and_then(Node::as_list).unwrap_or_default()
}

/// The keys of a document that mean nothing where they stand. What is of the wrong form is left to the reader.
pub struct Strays<'a> {
    is_4_2: bool,
    found: Vec<(Object, &'a Node)>,
}

impl<'a> Strays<'a> {
    pub fn of(document: &'a Node) -> Self {
        let mut strays = Self { is_4_2: is_4_2(document), found: Vec::new() };
        strays.check(DOCUMENT, [document]);
        strays.check(HEADER, document.get("skeleton"));
        strays.check(BONE, items(document, "bones"));
        strays.check(SLOT, items(document, "slots"));
        strays.check(EVENT, values(document.get("events")));
        for list in LISTS_IN_4_2.into_iter().chain(["constraints"]) {
            for item in items(document, list) {
                strays.check_constraint(list, item);
            }
        }
        for skin in items(document, "skins") {
            strays.check_skin(skin);
        }
        for animation in values(document.get("animations")) {
            strays.check_animation(animation);
        }
        strays.found.sort_by_key(|(_, key)| key.origin.span().start);
        strays
    }

    fn check(&mut self, object: Object, maps: impl IntoIterator<Item = &'a Node>) {
        let written = maps.into_iter().filter(|map| map.is_map()).flat_map(|map| map.entries().unwrap_or_default());
        let known = object.keys(self.is_4_2);
        let strays = written.filter(|(key, _)| !known.clone().any(|known| Some(known) == key.as_text()));
        self.found.extend(strays.map(|(key, _)| (object, key)));
    }

    fn check_constraint(&mut self, list: &str, item: &'a Node) {
        let Some(object) = constraint(list, item) else { return };
        self.check(object, [item]);
        for property in values(item.get("properties")) {
            self.check(SOURCE_PROPERTY, [property]);
            self.check(TARGET_PROPERTY, values(property.get("to")));
        }
    }

    fn check_skin(&mut self, skin: &'a Node) {
        self.check(SKIN, [skin]);
        for attachment in values(skin.get("attachments")).flat_map(|slot| values(Some(slot))) {
            if let Some(object) =
                named(&ATTACHMENTS, attachment.get("type").and_then(Node::as_text).unwrap_or("region"))
            {
                self.check(object, [attachment]);
            }
            self.check(SEQUENCE, attachment.get("sequence"));
        }
    }

    fn check_animation(&mut self, animation: &'a Node) {
        self.check(ANIMATION, [animation]);
        self.check(SLOT_TIMELINES, values(animation.get("slots")));
        for group in ["bones", "slots", "path", "physics", "slider"] {
            for timelines in values(animation.get(group)) {
                self.check_timelines(group, timelines);
            }
        }
        let slots = values(animation.get("attachments")).flat_map(|skin| values(Some(skin)));
        for timelines in slots.flat_map(|slot| values(Some(slot))) {
            self.check(ATTACHMENT_TIMELINES, [timelines]);
            self.check_timelines("attachments", timelines);
        }
        self.check(IK_KEY, values(animation.get("ik")).flat_map(Node::items));
        self.check(TRANSFORM_KEY, values(animation.get("transform")).flat_map(Node::items));
        self.check(EVENT_KEY, items(animation, "events"));
        let folders = items(animation, "drawOrderFolder");
        self.check(ORDER_FOLDER, folders);
        for key in folders.iter().flat_map(|folder| items(folder, "keys")).chain(items(animation, "drawOrder")) {
            self.check(ORDER_KEY, [key]);
            self.check(ORDER_OFFSET, items(key, "offsets"));
        }
    }

    fn check_timelines(&mut self, group: &str, timelines: &'a Node) {
        for (name, keys) in entries(Some(timelines)) {
            if let Some(object) = key_of(group, name) {
                self.check(object, keys.items());
            }
        }
    }

    /// For a document that a person wrote, in which any is a slip.
    pub fn refuse(&self) -> Result<(), Mistake> {
        let Some(&(object, key)) = self.found.first() else { return Ok(()) };
        let name = key.text()?;
        Err(key
            .mistake(format!("unknown key `{name}` in {}", object.noun))
            .help(suggestion(name, object.keys(self.is_4_2))))
    }

    /// For an export, which a later editor or another tool may have added to. Each tells of one key, however often it is there.
    pub fn remarks(&self) -> Vec<String> {
        let mut kinds: Vec<(Object, &Node, usize)> = Vec::new();
        let mut untold = 0;
        for &(object, key) in &self.found {
            match kinds.iter().position(|(known, first, _)| *known == object && first.as_text() == key.as_text()) {
                Some(place) => kinds[place].2 += 1,
                None if kinds.len() < MOST_REMARKS => kinds.push((object, key, 0)),
                None => untold += 1,
            }
        }
        let remark = |(object, key, repeats): (Object, &Node, usize)| {
            let (name, line) = (key.as_text().unwrap_or_default(), key.origin.line());
            let others =
                if repeats > 0 { format!(" and in {}", counted(repeats, "other place")) } else { String::new() };
            let meant =
                nearest(name, object.keys(self.is_4_2)).map(|meant| format!("; it may be a slip for `{meant}`"));
            format!(
                "the key `{name}` in {}, on line {line}{others}, is unknown and has no effect{}",
                object.noun,
                meant.unwrap_or_default()
            )
        };
        let rest = (untold > 0).then(|| format!("it has {}", counted(untold, "more unknown key")));
        kinds.into_iter().map(remark).chain(rest).collect()
    }
}
