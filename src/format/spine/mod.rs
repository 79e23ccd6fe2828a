//! Reads Spine 4.3 and 4.2 skeletons from JSON exports, or from the same keys in a case, and writes them as JSON.

mod animation;
mod attachment;
mod bone;
mod constraint;
mod document;
mod fields;
mod json;
mod keys;
mod skin;
mod strays;
mod version;
mod vocabulary;

use std::collections::HashMap;
use std::path::Path;

use fields::{Fields, Names};
use strays::Strays;
use version::as_4_3;

use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::yaml::{self, Node, Placed};
use crate::rig::spine::Skeleton;
use crate::rig::spine::attachment::Attachment;
use crate::rig::spine::bone::Bone;
use crate::rig::spine::constraint::TYPES;
use crate::rig::spine::skin::Skin;

/// What has been read so far, for later parts of the file to refer to.
struct Reader {
    bones: Vec<Bone>,
    skins: Vec<Skin>,
    attachments: Vec<Attachment>,
    bone_names: Names,
    slot_names: Names,
    skin_names: Names,
    animation_names: Names,
    /// For each of the kinds in [`TYPES`].
    constraint_names: [Names; 5],
    placeholders: HashMap<(usize, String), usize>,
    deform_bytes: u64,
}

/// How exports' names end. Some game engines need a suffix of their own.
const AS_JSON: [&str; 3] = [".json", ".json.txt", ".spine-json"];
const AS_BINARY: [&str; 3] = [".skel", ".skel.bytes", ".spine"];

/// Whether the file is named as Spine names its exports, binary ones included.
pub fn is_export(path: &Path) -> bool {
    ends_in(path, AS_JSON) || ends_in(path, AS_BINARY)
}

fn ends_in(path: &Path, endings: [&str; 3]) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

pub fn read_file(path: &Path) -> Result<Skeleton, Mistake> {
    if ends_in(path, AS_BINARY) {
        return Err(Mistake::new(format!(
            "{} is a binary Spine export or project, which rigprobe does not read",
            files::shown(path)
        ))
        .help("in Spine, choose Export, then JSON under Data, and name that file in the case"));
    }
    let written = yaml::read_json(path)?;
    read_document(&written, &as_4_3(&written)?, Strays::of(&written).remarks())
}

/// A skeleton that is written in a case, where an unknown key is a mistake.
pub fn read_inline(written: &Node) -> Result<Skeleton, Mistake> {
    let document = as_4_3(written)?;
    Strays::of(written).refuse()?;
    read_document(written, &document, Vec::new())
}

/// `document` is what was `written`, in the terms of Spine 4.3.
fn read_document(written: &Node, document: &Node, oddities: Vec<String>) -> Result<Skeleton, Mistake> {
    let mut reader = Reader {
        bones: Vec::new(),
        skins: Vec::new(),
        attachments: Vec::new(),
        bone_names: Names::new("bone"),
        slot_names: Names::new("slot"),
        skin_names: Names::new("skin"),
        animation_names: Names::new("animation"),
        constraint_names: TYPES.map(|kind| Names::new(format!("{kind} constraint"))),
        placeholders: HashMap::new(),
        deform_bytes: 0,
    };
    for (index, (name, _)) in document.map("animations")?.iter().enumerate() {
        reader.animation_names.declare(name, index)?;
    }
    reader.bones = each(document.list("bones")?, |node, index| bone::read(node, index, &mut reader.bone_names))?;
    let slots = each(document.list("slots")?, |node, index| reader.slot(node, index))?;
    let constraints = each(document.list("constraints")?, |node, index| reader.constraint(node, index))?;
    reader.read_skins(document.list("skins")?)?;
    let animations = each(document.map("animations")?, |(name, node), _| reader.animation(name, node))?;
    let nothing = document.with_entries([]);
    let [reference_scale, rate] =
        document.get("skeleton").unwrap_or(&nothing).several([("referenceScale", 100.0), ("fps", 0.0)])?;
    let Reader { bones, skins, attachments, placeholders, .. } = reader;
    let (placeholders, rate, document) = (placeholders.len(), (rate > 0.0).then_some(rate), written.clone());
    Ok(Skeleton {
        bones,
        slots,
        constraints,
        skins,
        attachments,
        animations,
        reference_scale,
        placeholders,
        rate,
        oddities,
        document,
    })
}

/// The skeleton with the rig's `set` paths applied.
pub fn changed(skeleton: &Skeleton, set: &[(Placed<String>, Node)]) -> Result<Skeleton, Mistake> {
    let written =
        set.iter().try_fold(skeleton.document.clone(), |so_far, (path, value)| document::set(&so_far, path, value))?;
    read_document(&written, &as_4_3(&written)?, skeleton.oddities.clone())
}

pub fn to_json(skeleton: &Skeleton) -> String {
    json::write(&skeleton.document)
}

fn each<T, U>(items: &[T], mut read: impl FnMut(&T, usize) -> Result<U, Mistake>) -> Result<Vec<U>, Mistake> {
    items.iter().enumerate().map(|(index, item)| read(item, index)).collect()
}
