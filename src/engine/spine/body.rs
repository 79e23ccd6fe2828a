//! A skeleton in motion, and one pass over its bones and constraints.
//!
//! A bone's local pose and world transform are brought up to date lazily. So a constraint announces
//! each edit before it makes it, and may read numbers that are left from the step before.

use glam::DVec2;

use super::faults::{Fault, Faults};
use super::physics::{Phase, Springs};
use crate::rig::spine::attachment::SlotState;
use crate::rig::spine::bone::{Headings, Local};
use crate::rig::spine::constraint::{Constraint, Kind, Settings};
use crate::rig::spine::plane::{Place, World};
use crate::rig::spine::{Skeleton, Spine};

pub struct Body<'a, F> {
    pub spine: &'a Spine,
    pub skeleton: &'a Skeleton,
    pub faults: F,
    pub place: Place,
    /// The sum of every step so far.
    pub clock: f64,
    pub bones: Vec<Posed>,
    pub children: Vec<Vec<usize>>,
    /// These three are by constraint.
    pub runs: Vec<bool>,
    pub settings: Vec<Settings>,
    pub springs: Vec<Springs>,
    /// These two are by slot. Only those that are followed are kept up to date.
    pub slot_states: Vec<SlotState>,
    pub is_followed: Vec<bool>,
}

pub struct Posed {
    pub local: Local,
    pub world: World,
    world_is_current: bool,
    /// The world transform has been edited, and the local pose not yet read back from it.
    local_lags: bool,
    headings: Headings,
}

/// One item of a pass.
#[derive(Clone, Copy)]
pub enum Update {
    Bone(usize),
    Constraint(usize),
}

impl<'a, F: Faults> Body<'a, F> {
    /// Unless it `is_dressed`, it follows only the slots that hold paths.
    pub fn new(spine: &'a Spine, faults: F, is_dressed: bool) -> Self {
        let skeleton = &*spine.skeleton;
        let mut children = vec![Vec::new(); skeleton.bones.len()];
        for (index, bone) in skeleton.bones.iter().enumerate() {
            if let Some(parent) = bone.parent {
                children[parent].push(index);
            }
        }
        let mut is_followed = vec![is_dressed; skeleton.slots.len()];
        let runs = |(index, constraint): (usize, &Constraint)| {
            let is_listed = spine.skin().is_some_and(|skin| skin.constraints.contains(&index));
            let (source, is_listed) = match &constraint.kind {
                Kind::Ik(ik) => (Some(ik.target), is_listed),
                Kind::Transform(transform) => (Some(transform.source), is_listed),
                Kind::Path(path) => {
                    is_followed[path.slot] = true;
                    (Some(skeleton.slots[path.slot].bone), is_listed)
                }
                Kind::Physics(physics) => (Some(physics.bone), is_listed && !faults.has(Fault::SkinnedNeverRuns)),
                Kind::Slider(_) => (None, is_listed),
            };
            (is_listed || !constraint.needs_skin) && source.is_none_or(|bone| spine.is_active(bone))
        };
        let posed = |local| Posed {
            local,
            world: World::default(),
            world_is_current: false,
            local_lags: false,
            headings: Headings::default(),
        };
        Self {
            runs: skeleton.constraints.iter().enumerate().map(runs).collect(),
            bones: skeleton.bones.iter().map(|bone| posed(bone.setup)).collect(),
            settings: skeleton.constraints.iter().map(|constraint| constraint.setup).collect(),
            springs: vec![Springs::new(!faults.has(Fault::NotPending)); skeleton.constraints.len()],
            slot_states: spine.setup_slots(),
            place: Place::ORIGIN,
            clock: 0.0,
            spine,
            skeleton,
            faults,
            children,
            is_followed,
        }
    }

    /// World transforms and springs are kept.
    pub fn return_to_setup(&mut self) {
        for (posed, bone) in self.bones.iter_mut().zip(&self.skeleton.bones) {
            (posed.local, posed.world_is_current, posed.local_lags) = (bone.setup, false, false);
        }
        for (settings, constraint) in self.settings.iter_mut().zip(&self.skeleton.constraints) {
            if !(self.faults.has(Fault::SliderValueLasts) && matches!(constraint.kind, Kind::Physics(_))) {
                *settings = constraint.setup;
            }
        }
        for ((state, slot), _) in self
            .slot_states
            .iter_mut()
            .zip(&self.skeleton.slots)
            .zip(&self.is_followed)
            .filter(|(_, followed)| **followed)
        {
            state.attachment = slot.setup.and_then(|placeholder| self.spine.fillings[placeholder]);
            state.deform.clear();
        }
    }

    /// With no `phase`, physics does nothing.
    pub fn pass(&mut self, order: &[Update], phase: Option<Phase>) {
        for &update in order {
            let index = match update {
                Update::Bone(bone) => {
                    self.update_world(bone);
                    continue;
                }
                Update::Constraint(index) => index,
            };
            let settings = self.settings[index];
            match &self.skeleton.constraints[index].kind {
                Kind::Ik(ik) => self.run_ik(ik, &settings),
                Kind::Transform(transform) => self.run_transform(transform, &settings),
                Kind::Path(path) => self.run_path(path, &settings),
                Kind::Physics(physics) => {
                    if let Some(phase) = phase {
                        self.run_physics(index, physics, phase);
                    }
                }
                Kind::Slider(slider) => self.run_slider(slider, &settings),
            }
        }
    }

    fn parent_world(&self, bone: usize) -> Option<World> {
        self.skeleton.bones[bone].parent.map(|parent| self.bones[parent].world)
    }

    fn update_world(&mut self, bone: usize) {
        let (parent, posed) = (self.parent_world(bone), &mut self.bones[bone]);
        if !posed.world_is_current {
            posed.world = posed.local.in_world(parent.as_ref(), &self.place, &mut posed.headings);
            posed.world_is_current = true;
        }
    }

    pub fn current_local(&mut self, bone: usize) -> &mut Local {
        let (parent, posed) = (self.parent_world(bone), &mut self.bones[bone]);
        if std::mem::take(&mut posed.local_lags) {
            super::read_back::update(&mut posed.local, &posed.world, parent.as_ref(), &self.place);
        }
        &mut posed.local
    }

    #[inline(never)]
    pub fn edit_local(&mut self, bone: usize) -> &mut Local {
        self.current_local(bone);
        self.bones[bone].world_is_current = false;
        self.outdate_children(bone);
        &mut self.bones[bone].local
    }

    pub fn edit_world(&mut self, bone: usize) -> &mut World {
        (self.bones[bone].world_is_current, self.bones[bone].local_lags) = (true, true);
        self.outdate_children(bone);
        &mut self.bones[bone].world
    }

    #[inline(always)]
    fn outdate_children(&mut self, bone: usize) {
        for place in 0..self.children[bone].len() {
            let child = self.children[bone][place];
            if self.bones[child].world_is_current {
                self.edit_local(child);
            }
        }
    }

    /// Of whatever the slot shows, in the world.
    pub fn vertices(&self, slot: usize) -> Vec<DVec2> {
        let (SlotState { attachment, deform }, carrier) = (&self.slot_states[slot], self.skeleton.slots[slot].bone);
        let vertices = attachment.map(|attachment| &self.skeleton.attachments[attachment].vertices);
        vertices.map(|vertices| vertices.in_world(deform, carrier, |bone| self.bones[bone].world)).unwrap_or_default()
    }
}
