//! A skeleton in one skin, as the rig that probes see: its active bones, in the XY plane.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::Skeleton;
use super::attachment::SlotState;
use super::bone::Headings;
use super::plane::{Place, World};
use super::skin::{DEFAULT_SKIN, Skin};
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::base::yaml::Placed;
use crate::rig::{Bone, Channel, Clip, Contents, Local, PosedMesh};

/// What a case says about a skeleton.
#[derive(Clone, Copy, Default)]
pub struct Choices<'a> {
    pub skin: Option<&'a Placed<String>>,
    pub unit: Option<Metres>,
    /// Whether each slot has a channel with a digest of its vertices.
    pub digests_vertices: bool,
}

pub struct Spine {
    pub skeleton: Arc<Skeleton>,
    skin: Option<usize>,
    /// The length of one unit, if the case gives it.
    pub unit: Option<Metres>,
    /// For each of the skeleton's bones, its index in the rig; `None` if this skin leaves it inactive.
    pub in_rig: Vec<Option<usize>>,
    /// For each placeholder, the attachment that fills it.
    pub fillings: Vec<Option<usize>>,
    /// The slot of each of the rig's channels.
    pub digested_slots: Vec<usize>,
    /// The world transform of each of the skeleton's bones, before any animation or constraint.
    setup: Vec<World>,
}

impl Spine {
    pub fn contents(skeleton: Arc<Skeleton>, choices: Choices) -> Result<Contents, Mistake> {
        let spine = Self::new(skeleton, choices)?;
        let Skeleton { bones, slots, animations, rate, .. } = &*spine.skeleton;
        let rest = spine.rest_world();
        let bone = |(index, bone): (usize, &super::bone::Bone)| {
            let own = rest[spine.in_rig[index]?];
            let parent =
                std::iter::successors(bone.parent, |&above| bones[above].parent).find_map(|above| spine.in_rig[above]);
            let local = Some(parent.map_or(own, |parent| rest[parent].inverse() * own)).filter(DAffine3::is_finite);
            let tip = (bone.length > 0.0).then(|| DVec3::X * bone.length * spine.metres());
            let rest = local.map_or(Local::IDENTITY, Local::from_matrix);
            Some(Bone { name: bone.name.clone(), node: Some(index), parent, rest, tip })
        };
        let channel = |&slot: &usize| {
            Some(Channel {
                name: format!("{}.vertices", slots[slot].name),
                bone: spine.in_rig[slots[slot].bone]?,
                rest: 0.0,
            })
        };
        Ok(Contents {
            bones: bones.iter().enumerate().filter_map(bone).collect(),
            channels: spine.digested_slots.iter().filter_map(channel).collect(),
            clips: animations
                .iter()
                .map(|clip| Arc::new(Clip::unread(clip.name.clone(), clip.duration, *rate)))
                .collect(),
            oddities: spine.skeleton.oddities.clone(),
            spine: Some(Arc::new(spine)),
            ..Contents::default()
        })
    }

    fn new(skeleton: Arc<Skeleton>, Choices { skin, unit, digests_vertices }: Choices) -> Result<Self, Mistake> {
        let names = || skeleton.skins.iter().map(|skin| skin.name.as_str());
        let find = |name: &Placed<String>| match names().position(|known| known == name.value) {
            // A skeleton with nothing to draw has no skins at all.
            None if name.value != DEFAULT_SKIN => Err(Mistake::unknown("skin", name, names()).at(&name.origin)),
            found => Ok(found),
        };
        let skin = skin.map_or(Ok(None), find)?;
        let bones = &skeleton.bones;
        let mut active: Vec<_> = bones.iter().map(|bone| !bone.needs_skin).collect();
        for &listed in skin.iter().flat_map(|&skin| &skeleton.skins[skin].bones) {
            for bone in std::iter::successors(Some(listed), |&bone| bones[bone].parent) {
                active[bone] = true;
            }
        }
        let mut setup = vec![World::default(); bones.len()];
        for (index, bone) in bones.iter().enumerate().filter(|&(index, _)| active[index]) {
            setup[index] =
                bone.setup.in_world(bone.parent.map(|parent| &setup[parent]), &Place::ORIGIN, &mut Headings::default());
        }
        let mut places = 0..;
        let in_rig = active.iter().map(|&is_active| if is_active { places.next() } else { None }).collect();
        let digested_slots =
            (0..skeleton.slots.len()).filter(|&slot| digests_vertices && active[skeleton.slots[slot].bone]).collect();
        let mut spine = Self { fillings: Vec::new(), skeleton, skin, unit, in_rig, digested_slots, setup };
        let mut fillings = vec![None; spine.skeleton.placeholders];
        for &(placeholder, attachment) in spine.skins().flat_map(|skin| &skin.attachments) {
            fillings[placeholder].get_or_insert(attachment);
        }
        spine.fillings = fillings;
        Ok(spine)
    }

    pub fn metres(&self) -> f64 {
        self.unit.map_or(1.0, f64::from)
    }

    pub fn skin(&self) -> Option<&Skin> {
        self.skin.map(|skin| &self.skeleton.skins[skin])
    }

    /// Never empty.
    pub fn skin_names(&self) -> impl Iterator<Item = &str> {
        let skins = &self.skeleton.skins;
        skins.iter().map(|skin| skin.name.as_str()).chain(skins.is_empty().then_some(DEFAULT_SKIN))
    }

    /// The chosen skin, and then the default one.
    pub fn skins(&self) -> impl Iterator<Item = &Skin> {
        self.skin().into_iter().chain(self.skeleton.skins.iter().find(|skin| skin.name == DEFAULT_SKIN))
    }

    pub fn is_active(&self, bone: usize) -> bool {
        self.in_rig[bone].is_some()
    }

    /// The bones that the skin leaves out, each with its place among the skeleton's.
    pub fn inactive_bones(&self) -> impl Iterator<Item = (usize, &str)> {
        let bones = self.skeleton.bones.iter().enumerate();
        bones.filter(|&(index, _)| !self.is_active(index)).map(|(index, bone)| (index, bone.name.as_str()))
    }

    pub fn rest_world(&self) -> Vec<DAffine3> {
        let active = self.setup.iter().zip(&self.in_rig).filter(|(_, place)| place.is_some());
        active.map(|(world, _)| world.lifted(self.metres())).collect()
    }

    pub fn setup_slots(&self) -> Vec<SlotState> {
        let shown = self.skeleton.slots.iter().map(|slot| self.fillings[slot.setup?]);
        shown.map(|attachment| SlotState { attachment, deform: Vec::new() }).collect()
    }

    /// The slots that this skin can draw something in.
    pub fn mesh_names(&self) -> Vec<&str> {
        let attachments = self.fillings.iter().flatten().map(|&attachment| &self.skeleton.attachments[attachment]);
        let slots: std::collections::BTreeSet<_> =
            attachments.filter(|drawn| !drawn.triangles.is_empty()).map(|drawn| drawn.slot).collect();
        let slots = slots.into_iter().map(|slot| &self.skeleton.slots[slot]);
        slots.filter(|slot| self.is_active(slot.bone)).map(|slot| slot.name.as_str()).collect()
    }

    /// What is drawn, named by its slot. `pose` has the rig's bones.
    pub fn posed_meshes(
        &self,
        pose: &[DAffine3],
        slot_states: &[SlotState],
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<PosedMesh<'_>> {
        let world = |bone: usize| {
            self.in_rig[bone].map_or_else(World::default, |bone| World::flattened(&pose[bone], self.metres()))
        };
        let slots = self
            .skeleton
            .slots
            .iter()
            .zip(slot_states)
            .filter(|(slot, _)| self.is_active(slot.bone) && wanted(&slot.name));
        let lift = |vertex: DVec2| (vertex * self.metres()).extend(0.0);
        slots
            .filter_map(|(slot, state)| {
                let drawn =
                    Some(&self.skeleton.attachments[state.attachment?]).filter(|drawn| !drawn.triangles.is_empty())?;
                let vertices = drawn.vertices.in_world(&state.deform, slot.bone, world).into_iter().map(lift).collect();
                Some(PosedMesh { name: &slot.name, vertices, triangles: &drawn.triangles })
            })
            .collect()
    }
}
