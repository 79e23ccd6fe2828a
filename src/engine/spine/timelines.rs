//! Applies an animation: the one that plays, or a slider's.

use super::body::Body;
use super::faults::{Fault, Faults};
use crate::base::v8;
use crate::rig::spine::animation::{Animation, Timeline};
use crate::rig::spine::bone::Property;
use crate::rig::spine::constraint::{Kind, MASS};
use crate::rig::spine::curve::Keys;

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    /// The animation that plays. A timeline that has not started gives the setup pose.
    FromSetup,
    /// A slider's. A timeline that has not started does nothing.
    Over { mix: f64, adds: bool },
}

impl Blend {
    /// The key in force, if the value is to change.
    fn stepped<T: Copy>(self, keys: &Keys<T>, time: f64, setup: T) -> Option<T> {
        keys.at(time).copied().or((self == Self::FromSetup).then_some(setup))
    }

    fn bone_value(self, property: Property, keyed: Option<f64>, now: f64, setup: f64) -> f64 {
        match (self, keyed, property.is_scale()) {
            (Self::FromSetup, None, _) => setup,
            (Self::Over { .. }, None, _) => now,
            (Self::FromSetup, Some(keyed), false) => setup + keyed,
            (Self::Over { mix, adds: false }, Some(keyed), false) => now + (keyed + setup - now) * mix,
            (Self::Over { mix, adds: true }, Some(keyed), false) => now + keyed * mix,
            (Self::FromSetup | Self::Over { mix: 1.0, adds: false }, Some(keyed), true) => keyed * setup,
            (Self::Over { mix, adds: false }, Some(keyed), true) => {
                let from = now.abs() * v8::sign(keyed * setup);
                from + (keyed * setup - from) * mix
            }
            (Self::Over { mix, adds: true }, Some(keyed), true) => now + (keyed * setup - setup) * mix,
        }
    }
}

impl<F: Faults> Body<'_, F> {
    /// From the time `last` to `time`, both already within the animation.
    pub fn apply(&mut self, animation: &Animation, [last, time]: [f64; 2], blend: Blend) {
        let Self { spine, skeleton, .. } = *self;
        for timeline in &animation.timelines {
            match *timeline {
                Timeline::Bone { bone, property, ref curve } if spine.is_active(bone) => {
                    let field = self.bones[bone].local.field(property);
                    *field =
                        blend.bone_value(property, curve.value(time), *field, skeleton.bones[bone].setup.get(property));
                }
                Timeline::Inherit { bone, ref keys } if spine.is_active(bone) => {
                    let inherit = &mut self.bones[bone].local.inherit;
                    *inherit = blend.stepped(keys, time, skeleton.bones[bone].setup.inherit).unwrap_or(*inherit);
                }
                Timeline::Attachment { slot, ref keys } if self.shows(slot) => {
                    if let Some(placeholder) = blend.stepped(keys, time, skeleton.slots[slot].setup) {
                        self.attach(slot, placeholder.and_then(|placeholder| spine.fillings[placeholder]));
                    }
                }
                Timeline::Deform { attachment, ref slots, ref keys } => {
                    for &slot in slots.iter() {
                        self.deform(slot, attachment, keys, time, blend);
                    }
                }
                Timeline::Reach { constraint, ref keys } if self.runs[constraint] => {
                    let reach = &mut self.settings[constraint].reach;
                    *reach = blend.stepped(keys, time, skeleton.constraints[constraint].setup.reach).unwrap_or(*reach);
                }
                Timeline::Value { constraint: Some(constraint), value, can_add, ref curve } => {
                    self.set_value(constraint, value, curve.value(time), blend, can_add);
                }
                Timeline::Value { constraint: None, value, can_add, ref curve } => {
                    let keyed = if time.is_nan() { Some(0.0) } else { curve.value(time) };
                    for (index, constraint) in skeleton.constraints.iter().enumerate() {
                        if matches!(&constraint.kind, Kind::Physics(physics) if physics.is_global[value]) {
                            self.set_value(index, value, keyed, blend, can_add);
                        }
                    }
                }
                Timeline::Reset { constraint, ref times } if self.passes_any(times, last, time) => {
                    let chosen = constraint.map_or(0..self.runs.len(), |only| only..only + 1);
                    for index in chosen.filter(|&index| self.runs[index]) {
                        self.springs[index].reset(self.clock);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn shows(&self, slot: usize) -> bool {
        self.is_followed[slot] && self.spine.is_active(self.skeleton.slots[slot].bone)
    }

    /// A deform is kept only if both attachments take the same deform keys.
    fn attach(&mut self, slot: usize, attachment: Option<usize>) {
        let keyed_with = |attachment: Option<usize>| self.skeleton.attachments[attachment?].deformed_with;
        if keyed_with(attachment) != keyed_with(self.slot_states[slot].attachment) {
            self.slot_states[slot].deform.clear();
        }
        self.slot_states[slot].attachment = attachment;
    }

    fn set_value(&mut self, index: usize, value: usize, keyed: Option<f64>, blend: Blend, can_add: bool) {
        if !self.runs[index] {
            return;
        }
        let constraint = &self.skeleton.constraints[index];
        let is_physics = matches!(constraint.kind, Kind::Physics(_));
        let has = |fault| is_physics && self.faults.has(fault);
        // Keys give a mass, and the constraint holds its inverse.
        let flip = |number: f64| if is_physics && value == MASS { 1.0 / number } else { number };
        let (held, setup) = (self.settings[index].values[value], constraint.setup.values[value]);
        let now = flip(if has(Fault::SliderFromSetup) { setup } else { held });
        self.settings[index].values[value] = match (blend, keyed) {
            (Blend::FromSetup, None) => setup,
            (Blend::Over { .. }, None) => held,
            (Blend::FromSetup, Some(keyed)) if has(Fault::KeyedValueItself) => flip(keyed),
            (Blend::FromSetup, Some(keyed)) => flip(flip(setup) + (keyed - flip(setup))),
            (Blend::Over { mix, adds: true }, Some(keyed)) if can_add => flip(now + keyed * mix),
            (Blend::Over { mix, .. }, Some(keyed)) => flip(now + (keyed - now) * mix),
        };
    }

    fn passes_any(&self, keys: &[f64], last: f64, time: f64) -> bool {
        keys.iter().any(|&key| match last > time {
            _ if self.faults.has(Fault::ResetIgnored) => false,
            _ if self.faults.has(Fault::ResetEveryStep) => key <= time,
            true if !self.faults.has(Fault::ResetMissesWrap) => key > last || key <= time,
            _ => key > last && key <= time,
        })
    }
}
