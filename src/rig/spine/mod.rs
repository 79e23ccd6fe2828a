//! Spine 4.3 skeletons, from JSON exports. `docs/spine.md` says where the rules come from.

pub mod animation;
pub mod attachment;
pub mod bone;
pub mod constraint;
pub mod curve;
mod document;
mod fields;
pub mod plane;
mod skin;
mod version;
mod view;
mod vocabulary;

use std::collections::HashMap;
use std::path::Path;

use animation::Animation;
use attachment::Attachment;
use bone::Bone;
use constraint::Constraint;
use fields::{Fields, Names};
pub use skin::DEFAULT_SKIN;
use skin::{Skin, Slot};
use version::as_4_3;
pub use view::Choices;
pub use view::Spine;
use vocabulary::Strays;

use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::yaml::{self, Node, Placed};

/// All that a file says about motion. Every index in it is valid.
#[derive(Debug)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
    pub slots: Vec<Slot>,
    /// In the order that they run.
    pub constraints: Vec<Constraint>,
    pub skins: Vec<Skin>,
    pub attachments: Vec<Attachment>,
    pub animations: Vec<Animation>,
    /// The length over which wind and gravity act.
    pub reference_scale: f64,
    placeholders: usize,
    /// The editor's frame rate, if it was exported.
    rate: Option<f64>,
    /// Remarks on the keys of an export that mean nothing.
    oddities: Vec<String>,
    /// As it was written.
    document: Node,
}

/// What has been read so far, for later parts of the file to refer to.
struct Reader {
    bones: Vec<Bone>,
    skins: Vec<Skin>,
    attachments: Vec<Attachment>,
    bone_names: Names,
    slot_names: Names,
    skin_names: Names,
    animation_names: Names,
    /// By type.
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

impl Skeleton {
    pub fn read_file(path: &Path) -> Result<Self, Mistake> {
        if ends_in(path, AS_BINARY) {
            return Err(Mistake::new(format!(
                "{} is a binary Spine export or project, which rigprobe does not read",
                files::shown(path)
            ))
            .help("in Spine, choose Export, then JSON under Data, and name that file in the case"));
        }
        let written = yaml::read_json(path)?;
        Self::of(&written, &as_4_3(&written)?, Strays::of(&written).remarks())
    }

    /// A skeleton that is written in a case, where an unknown key is a mistake.
    pub fn read(written: &Node) -> Result<Self, Mistake> {
        let document = as_4_3(written)?;
        Strays::of(written).refuse()?;
        Self::of(written, &document, Vec::new())
    }

    /// `document` is what was `written`, in the terms of Spine 4.3.
    fn of(written: &Node, document: &Node, oddities: Vec<String>) -> Result<Self, Mistake> {
        let mut reader = Reader {
            bones: Vec::new(),
            skins: Vec::new(),
            attachments: Vec::new(),
            bone_names: Names::new("bone"),
            slot_names: Names::new("slot"),
            skin_names: Names::new("skin"),
            animation_names: Names::new("animation"),
            constraint_names: constraint::TYPES.map(|kind| Names::new(format!("{kind} constraint"))),
            placeholders: HashMap::new(),
            deform_bytes: 0,
        };
        for (index, (name, _)) in document.map("animations")?.iter().enumerate() {
            reader.animation_names.declare(name, index)?;
        }
        reader.bones = each(document.list("bones")?, |node, index| Bone::read(node, index, &mut reader.bone_names))?;
        let slots = each(document.list("slots")?, |node, index| reader.slot(node, index))?;
        let constraints = each(document.list("constraints")?, |node, index| reader.constraint(node, index))?;
        reader.read_skins(document.list("skins")?)?;
        let animations = each(document.map("animations")?, |(name, node), _| reader.animation(name, node))?;
        let nothing = document.with_entries([]);
        let [reference_scale, rate] =
            document.get("skeleton").unwrap_or(&nothing).several([("referenceScale", 100.0), ("fps", 0.0)])?;
        let Reader { bones, skins, attachments, placeholders, .. } = reader;
        let (placeholders, rate, document) = (placeholders.len(), (rate > 0.0).then_some(rate), written.clone());
        Ok(Self {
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

    /// With the rig's `set` paths applied.
    pub fn changed(&self, set: &[(Placed<String>, Node)]) -> Result<Self, Mistake> {
        let written =
            set.iter().try_fold(self.document.clone(), |so_far, (path, value)| document::set(&so_far, path, value))?;
        Self::of(&written, &as_4_3(&written)?, self.oddities.clone())
    }

    pub fn to_json(&self) -> String {
        document::to_json(&self.document)
    }
}

fn each<T, U>(items: &[T], mut read: impl FnMut(&T, usize) -> Result<U, Mistake>) -> Result<Vec<U>, Mistake> {
    items.iter().enumerate().map(|(index, item)| read(item, index)).collect()
}
