//! Reads slots, and the skins that fill them.

use super::fields::Fields;
use super::{Reader, attachment};
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::rig::spine::attachment::Attachment;
use crate::rig::spine::constraint::TYPES;
use crate::rig::spine::skin::{DEFAULT_SKIN, Skin, Slot};

impl Reader {
    pub(super) fn placeholder(&mut self, slot: usize, name: &Node) -> Result<usize, Mistake> {
        let next = self.placeholders.len();
        Ok(*self.placeholders.entry((slot, name.text()?.to_owned())).or_insert(next))
    }

    pub(super) fn slot(&mut self, node: &Node, index: usize) -> Result<Slot, Mistake> {
        Ok(Slot {
            name: self.slot_names.declare(node.required("name")?, index)?,
            bone: self.bone_names.find(node.required("bone")?)?,
            setup: node.get("attachment").map(|name| self.placeholder(index, name)).transpose()?,
        })
    }

    pub(super) fn read_skins(&mut self, skins: &[Node]) -> Result<(), Mistake> {
        let mut linked = Vec::new();
        for (index, node) in skins.iter().enumerate() {
            let name = self.skin_names.declare(node.required("name")?, index)?;
            let mut attachments = Vec::new();
            for (slot, entries) in node.map("attachments")? {
                let slot = self.slot_names.find(slot)?;
                for (name, written) in entries.entries()? {
                    let own = self.attachments.len();
                    let read = attachment::read(written, own, slot, self.bones.len())?;
                    linked.extend(read.is_none().then_some((own, written)));
                    self.attachments.push(read.unwrap_or_else(|| Attachment { slot, ..Attachment::default() }));
                    attachments.push((self.placeholder(slot, name)?, own));
                }
            }
            let listed = TYPES.iter().zip(&self.constraint_names).map(|(key, names)| names.find_all(node.list(key)?));
            let constraints = listed.collect::<Result<Vec<_>, _>>()?.concat();
            self.skins.push(Skin {
                name,
                bones: self.bone_names.find_all(node.list("bones")?)?,
                constraints,
                attachments,
            });
        }
        linked.into_iter().try_for_each(|(own, node)| self.link(own, node))
    }

    fn link(&mut self, own: usize, node: &Node) -> Result<(), Mistake> {
        let slot = self.attachments[own].slot;
        let default = node.with_text(DEFAULT_SKIN);
        let source_slot = node.get("slot").map_or(Ok(slot), |name| self.slot_names.find(name))?;
        let source = self.attachment_in(node.get("skin").unwrap_or(&default), source_slot, node.required("source")?)?;
        let deformed_with = Some(if node.flag("timelines", true)? { source } else { own });
        self.attachments[own] = Attachment { slot, deformed_with, ..self.attachments[source].clone() };
        Ok(())
    }

    pub(super) fn attachment_in(&mut self, skin: &Node, slot: usize, name: &Node) -> Result<usize, Mistake> {
        let wanted = self.placeholder(slot, name)?;
        let skin = &self.skins[self.skin_names.find(skin)?];
        let found = skin.attachments.iter().find(|entry| entry.0 == wanted).map(|entry| entry.1);
        found.ok_or_else(|| name.mistake(format!("the skin `{}` has no such attachment in this slot", skin.name)))
    }
}
