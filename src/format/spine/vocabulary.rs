//! The grammar of a Spine document: the keys that each kind of object may have, and the type of each.

use Form::{ByName, ByType, List, Literal, Text, Timelines, Unknown};

use crate::base::yaml::Node;

/// What may stand in one place of a document.
#[derive(Clone, Copy)]
pub enum Form {
    /// A number, a list of numbers, `true`, `false`, or the word `stepped` in place of a curve.
    Literal,
    /// Text, even if it looks like a number, or a list of such.
    Text,
    List(&'static Form),
    /// A map whose keys are names that the document gives.
    ByName(&'static Form),
    Object(&'static Object),
    /// An object whose `type` says which of these it is. The second field is the type that goes without saying.
    ByType(&'static [(&'static str, Object)], Option<&'static str>),
    /// A map from the name of a timeline to its keys. Each of these names has a form of its own, and others the last.
    Timelines(&'static [(&'static str, Form)], &'static Form),
    /// Nothing that Spine defines.
    Unknown,
}

impl Form {
    /// With the choice that the node's `type` makes, if there is one to make.
    pub fn of(self, node: &Node) -> Self {
        let ByType(objects, default) = self else { return self };
        let name = node.get("type").and_then(Node::as_text).or(default);
        name.and_then(|name| named(objects, name)).map_or(Unknown, Self::Object)
    }

    /// The form of the value under a key of a map of this form, in either version.
    pub fn under(self, key: &str) -> Self {
        match self {
            ByName(&form) => form,
            Self::Object(object) => {
                let mut groups = object.fields.iter().chain(object.by_version.into_iter().flatten());
                groups
                    .find(|(keys, _)| keys.split_whitespace().any(|known| known == key))
                    .map_or(Unknown, |group| group.1)
            }
            Timelines(forms, other) => {
                let is_named = |names: &str| names.split_whitespace().any(|name| name.eq_ignore_ascii_case(key));
                forms.iter().find(|(names, _)| is_named(names)).map_or(*other, |group| group.1)
            }
            _ => Unknown,
        }
    }
}

/// Keys, separated by spaces, with the form of their values.
type Fields = &'static [(&'static str, Form)];

/// A kind of object.
#[derive(Clone, Copy)]
pub struct Object {
    pub noun: &'static str,
    fields: Fields,
    /// The fields that only Spine 4.3 has, and those that only 4.2 has.
    by_version: [Fields; 2],
}

const fn object(noun: &'static str, fields: Fields) -> Object {
    Object { noun, fields, by_version: [&[], &[]] }
}

impl Object {
    const fn or(self, in_4_3: Fields, in_4_2: Fields) -> Self {
        Self { by_version: [in_4_3, in_4_2], ..self }
    }

    pub fn keys(&self, is_4_2: bool) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.fields.iter().chain(self.by_version[usize::from(is_4_2)]).flat_map(|(keys, _)| keys.split_whitespace())
    }
}

/// The form of one such object.
macro_rules! one {
    ($object:expr) => {
        Form::Object(&$object)
    };
}

/// The form of a list of such objects.
macro_rules! list {
    ($object:expr) => {
        List(&Form::Object(&$object))
    };
}

#[rustfmt::skip]
pub const DOCUMENT: Form = one!(object("the skeleton", &[
    ("skeleton", one!(HEADER)), ("bones", list!(BONE)), ("slots", list!(SLOT)), ("skins", list!(SKIN)),
    ("events", ByName(&one!(EVENT))), ("animations", ByName(&one!(ANIMATION))),
]).or(
    &[("constraints", List(&ByType(&CONSTRAINTS, None)))],
    &[("ik", list!(IK)), ("transform", list!(TRANSFORM)), ("path", list!(PATH)), ("physics", list!(PHYSICS))],
));
#[rustfmt::skip]
const HEADER: Object = object("the header", &[
    ("spine hash", Text), ("x y width height referenceScale fps", Literal), ("images audio", Text),
]);
#[rustfmt::skip]
pub const BONE: Object = object("a bone", &[
    ("name parent", Text), ("length x y rotation scaleX scaleY shearX shearY", Literal), ("inherit", Text),
    ("skin", Literal), ("color icon", Text), ("visible", Literal),
]).or(&[("iconSize iconRotation", Literal)], &[]);
const SLOT: Object = object("a slot", &[("name bone attachment color dark blend", Text), ("visible", Literal)]);
#[rustfmt::skip]
const SKIN: Object = object("a skin", &[
    ("name", Text), ("attachments", ByName(&ByName(&ByType(&ATTACHMENTS, Some("region"))))),
    ("bones ik transform path physics color", Text),
]).or(&[("slider", Text)], &[]);
const EVENT: Object =
    object("an event", &[("int float", Literal), ("string audio", Text), ("volume balance", Literal)]);

const CONSTRAINTS: [(&str, Object); 5] =
    [("ik", IK), ("transform", TRANSFORM), ("path", PATH), ("physics", PHYSICS), ("slider", SLIDER)];
#[rustfmt::skip]
const IK: Object = object("an IK constraint", &[
    ("name", Text), ("skin", Literal), ("bones target", Text), ("mix softness bendPositive compress stretch", Literal),
]).or(&[("type scaleY", Text)], &[("order uniform", Literal)]);
#[rustfmt::skip]
const TRANSFORM: Object = object("a transform constraint", &[
    ("name", Text), ("skin", Literal), ("bones", Text),
    ("rotation x y scaleX scaleY shearY mixRotate mixX mixY mixScaleX mixScaleY mixShearY", Literal),
]).or(
    &[("type source", Text), ("properties", ByName(&one!(SOURCE_PROPERTY))),
        ("localSource localTarget additive clamp", Literal)],
    &[("order", Literal), ("target", Text), ("local relative", Literal)],
);
const SOURCE_PROPERTY: Object =
    object("a property that is read", &[("offset", Literal), ("to", ByName(&one!(TARGET_PROPERTY)))]);
const TARGET_PROPERTY: Object = object("a property that is written", &[("offset scale max", Literal)]);
#[rustfmt::skip]
const PATH: Object = object("a path constraint", &[
    ("name", Text), ("skin", Literal), ("bones positionMode spacingMode rotateMode", Text),
    ("rotation position spacing mixRotate mixX mixY", Literal),
]).or(&[("type slot", Text)], &[("order", Literal), ("target", Text)]);
#[rustfmt::skip]
const PHYSICS: Object = object("a physics constraint", &[
    ("name", Text), ("skin", Literal), ("bone", Text),
    ("x y rotate scaleX shearX limit fps inertia strength damping mass wind gravity mix", Literal),
    ("inertiaGlobal strengthGlobal dampingGlobal massGlobal windGlobal gravityGlobal mixGlobal", Literal),
]).or(&[("type scaleY", Text)], &[("order", Literal)]);
#[rustfmt::skip]
const SLIDER: Object = object("a slider", &[
    ("type name", Text), ("skin", Literal), ("animation", Text), ("additive loop time mix", Literal),
    ("bone property", Text), ("local from to scale max", Literal),
]);

#[rustfmt::skip]
const ATTACHMENTS: [(&str, Object); 7] = [
    ("region", object("a region", &[
        ("type name path color", Text), ("sequence", one!(SEQUENCE)),
        ("width height x y rotation scaleX scaleY", Literal),
    ])),
    ("mesh", MESH),
    ("linkedmesh", MESH),
    ("boundingbox", object("a bounding box", &[("type name color", Text), ("vertexCount vertices", Literal)])),
    ("clipping", object("a clipping attachment", &[("type name color", Text), ("vertexCount vertices", Literal),
        ("end", Text)])
        .or(&[("convex inverse", Literal)], &[])),
    ("path", object("a path", &[("type name color", Text),
        ("vertexCount vertices closed constantSpeed lengths", Literal)])),
    ("point", object("a point", &[("type name color", Text), ("x y rotation", Literal)])),
];
#[rustfmt::skip]
const MESH: Object = object("a mesh", &[
    ("type name path color", Text), ("sequence", one!(SEQUENCE)),
    ("width height uvs triangles vertices hull edges", Literal), ("skin", Text), ("timelines", Literal),
]).or(&[("source slot", Text)], &[("parent", Text)]);
const SEQUENCE: Object = object("a sequence", &[("count start digits setup", Literal)]);

#[rustfmt::skip]
const ANIMATION: Object = object("an animation", &[
    ("bones", ByName(&BONE_TIMELINES)),
    ("slots", ByName(&one!(SLOT_TIMELINES))),
    ("attachments", ByName(&ByName(&ByName(&one!(ATTACHMENT_TIMELINES))))),
    ("ik", ByName(&list!(IK_KEY))),
    ("transform", ByName(&list!(TRANSFORM_KEY))),
    ("path", ByName(&Timelines(&[("mix", list!(PATH_MIX_KEY))], &VALUE_KEYS))),
    ("physics", ByName(&Timelines(&[("reset", list!(RESET_KEY))], &VALUE_KEYS))),
    ("drawOrder", list!(ORDER_KEY)),
    ("events", list!(EVENT_KEY)),
]).or(&[("slider", ByName(&ByName(&VALUE_KEYS))), ("drawOrderFolder", list!(ORDER_FOLDER)), ("color", Text)], &[]);
const BONE_TIMELINES: Form =
    Timelines(&[("translate scale shear", list!(PAIR_KEY)), ("inherit", list!(INHERIT_KEY))], &VALUE_KEYS);
#[rustfmt::skip]
const SLOT_TIMELINES: Object = object("a slot's timelines", &[
    ("attachment", list!(ATTACHMENT_KEY)), ("rgba rgb", list!(COLOUR_KEY)), ("alpha", VALUE_KEYS),
    ("rgba2 rgb2", list!(TWO_COLOURS_KEY)),
]);
const ATTACHMENT_TIMELINES: Object =
    object("an attachment's timelines", &[("deform", list!(DEFORM_KEY)), ("sequence", list!(SEQUENCE_KEY))]);

const VALUE_KEYS: Form = list!(object("a key of one value", &[("time curve value", Literal)]));
const PAIR_KEY: Object = object("a key of two values", &[("time curve x y", Literal)]);
const INHERIT_KEY: Object = object("an inherit key", &[("time", Literal), ("inherit", Text)]);
const PATH_MIX_KEY: Object = object("a path's mix key", &[("time curve mixRotate mixX mixY", Literal)]);
const RESET_KEY: Object = object("a reset key", &[("time", Literal)]);
const ATTACHMENT_KEY: Object = object("an attachment key", &[("time", Literal), ("name", Text)]);
const COLOUR_KEY: Object = object("a colour key", &[("time curve", Literal), ("color", Text)]);
const TWO_COLOURS_KEY: Object = object("a key of two colours", &[("time curve", Literal), ("light dark", Text)]);
const DEFORM_KEY: Object = object("a deform key", &[("time curve offset vertices", Literal)]);
const SEQUENCE_KEY: Object = object("a sequence key", &[("time", Literal), ("mode", Text), ("index delay", Literal)]);
const IK_KEY: Object = object("an IK key", &[("time curve mix softness bendPositive compress stretch", Literal)]);
const TRANSFORM_KEY: Object =
    object("a transform key", &[("time curve mixRotate mixX mixY mixScaleX mixScaleY mixShearY", Literal)]);
#[rustfmt::skip]
const EVENT_KEY: Object = object("an event key", &[
    ("time", Literal), ("name", Text), ("int float", Literal), ("string", Text), ("volume balance", Literal),
]);
const ORDER_FOLDER: Object = object("a draw order folder", &[("slots", Text), ("keys", list!(ORDER_KEY))]);
const ORDER_KEY: Object = object("a draw order key", &[("time", Literal), ("offsets", list!(ORDER_OFFSET))]);
const ORDER_OFFSET: Object = object("a draw order offset", &[("slot", Text), ("offset", Literal)]);

fn named(objects: &'static [(&str, Object)], name: &str) -> Option<&'static Object> {
    objects.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, object)| object)
}

/// What an item of `constraints`, or of one of 4.2's lists, is.
pub fn constraint(list: &str, item: &Node) -> Option<&'static Object> {
    named(&CONSTRAINTS, if list == "constraints" { item.get("type")?.as_text()? } else { list })
}
