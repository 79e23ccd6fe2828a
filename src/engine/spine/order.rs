//! The order in which bones and constraints are updated. A bone may come more than once.

use super::body::{Body, Update};
use crate::rig::spine::constraint::Kind;

struct Planner<'a, F> {
    body: &'a Body<'a, F>,
    /// Whether each bone will be up to date by the end of `order`.
    is_placed: Vec<bool>,
    order: Vec<Update>,
}

pub fn of<F>(body: &Body<F>) -> Vec<Update> {
    let is_placed = (0..body.bones.len()).map(|bone| !body.spine.is_active(bone)).collect();
    let mut planner = Planner { body, is_placed, order: Vec::new() };
    for index in (0..body.runs.len()).filter(|&index| body.runs[index]) {
        planner.add(index);
    }
    for bone in 0..body.bones.len() {
        planner.need(bone);
    }
    planner.order
}

impl<F> Planner<'_, F> {
    fn add(&mut self, index: usize) {
        let skeleton = self.body.skeleton;
        // The bones that it reads, those that it edits, and whether those are up to date after it.
        let (read, edited, stay_placed): (Vec<usize>, &[usize], Option<bool>) = match &skeleton.constraints[index].kind
        {
            Kind::Ik(ik) => (vec![ik.target, ik.bone], std::slice::from_ref(&ik.bone), Some(false)),
            Kind::Transform(transform) => {
                let source = (!transform.reads_local).then_some(transform.source);
                let bones = transform.bones.iter().copied().filter(|_| !transform.writes_local);
                (source.into_iter().chain(bones).collect(), &transform.bones, Some(!transform.writes_local))
            }
            Kind::Path(path) => ([&self.shapers(path.slot)[..], &path.bones].concat(), &path.bones, Some(true)),
            Kind::Physics(physics) => (vec![physics.bone], std::slice::from_ref(&physics.bone), None),
            Kind::Slider(slider) => {
                let control = slider.control.iter().filter(|control| !control.is_local).map(|control| control.bone);
                (control.collect(), &skeleton.animations[slider.animation].bones, Some(false))
            }
        };
        for bone in read {
            self.need(bone);
        }
        self.order.push(Update::Constraint(index));
        for &bone in edited.iter() {
            self.unplace_below(bone);
        }
        if let Some(placed) = stay_placed {
            for &bone in edited.iter() {
                self.is_placed[bone] = placed;
            }
        }
    }

    /// The bones that move any path which the slot could show.
    fn shapers(&self, slot: usize) -> Vec<usize> {
        let skeleton = self.body.skeleton;
        let attachments =
            self.body.spine.skins().flat_map(|skin| &skin.attachments).map(|entry| &skeleton.attachments[entry.1]);
        let paths = attachments.filter(|attachment| attachment.slot == slot && attachment.path.is_some());
        paths
            .flat_map(|path| match &path.vertices.bindings {
                Some(bindings) => bindings.iter().flatten().map(|&(bone, _)| bone).collect(),
                None => vec![skeleton.slots[slot].bone],
            })
            .collect()
    }

    fn need(&mut self, bone: usize) {
        if self.body.spine.is_active(bone) && !self.is_placed[bone] {
            if let Some(parent) = self.body.skeleton.bones[bone].parent {
                self.need(parent);
            }
            self.is_placed[bone] = true;
            self.order.push(Update::Bone(bone));
        }
    }

    fn unplace_below(&mut self, bone: usize) {
        for &child in &self.body.children[bone] {
            if self.body.spine.is_active(child) && std::mem::take(&mut self.is_placed[child]) {
                self.unplace_below(child);
            }
        }
    }
}
