//! Random animations, with every kind of timeline and curve.

use serde_json::{Value, json};

use super::attachments::PLACEHOLDERS;
use super::constraints::physics_value;
use super::dice::Dice;
use super::{Draft, bone_name};
use crate::rig::spine::bone::Inherit;
use crate::rig::spine::constraint::{PHYSICS_VALUES, TRANSFORM_MIXES};

/// Two to four keys that end between 0.25 s and 0.85 s. Some start late.
fn times(dice: &mut Dice) -> Vec<f64> {
    let count = 2 + dice.below(3);
    let start = if dice.chance(0.7) { 0.0 } else { dice.between(0.02, 0.15) };
    let end = dice.between(0.25, 0.85);
    (0..count).map(|key| ((start + (end - start) * key as f64 / (count - 1) as f64) * 1e4).round() / 1e4).collect()
}

fn stepped(dice: &mut Dice, mut fill: impl FnMut(&mut Dice, &mut Value)) -> Value {
    let times = times(dice);
    let key = |time: f64| {
        let mut key = json!({ "time": time });
        fill(dice, &mut key);
        key
    };
    times.into_iter().map(key).collect()
}

/// `handle` gives a Bézier handle's value.
fn eased(dice: &mut Dice, mut keys: Value, channels: usize, mut handle: impl FnMut(&mut Dice) -> f64) -> Value {
    for index in 1..keys.as_array().map_or(0, Vec::len) {
        let [from, to] = [index - 1, index].map(|key| keys[key]["time"].as_f64().unwrap_or_default());
        keys[index - 1]["curve"] = match dice.below(5) {
            0 => "stepped".into(),
            1 | 2 => (0..2 * channels).flat_map(|_| [dice.between(from, to), handle(dice)]).collect(),
            _ => continue,
        };
    }
    keys
}

/// A field is left to its default with the chance `omitted`.
fn curved(dice: &mut Dice, fields: &[&str], omitted: f64, value: impl Fn(&mut Dice) -> f64) -> Value {
    let keys = stepped(dice, |dice, key| dice.sometimes(key, 1.0 - omitted, fields, &value));
    eased(dice, keys, fields.len(), value)
}

fn bone_timeline(dice: &mut Dice) -> (&'static str, Value) {
    let kinds = [
        "rotate",
        "rotate",
        "rotate",
        "translate",
        "translate",
        "translatex",
        "translatey",
        "scale",
        "scalex",
        "scaley",
        "shear",
        "shearx",
        "sheary",
        "inherit",
    ];
    let kind = dice.pick(&kinds);
    let fields: &[_] = if ["translate", "scale", "shear"].contains(&kind) { &["x", "y"] } else { &["value"] };
    let keys = match &kind[..2] {
        "in" => stepped(dice, |dice, key| dice.sometimes(key, 0.9, &["inherit"], |dice| dice.pick(&Inherit::NAMES).0)),
        "ro" => curved(dice, fields, 0.1, Dice::degrees),
        "tr" => curved(dice, fields, 0.1, |dice| dice.around(80.0)),
        "sc" => curved(dice, fields, 0.1, |dice| dice.between(0.5, 1.8)),
        _ => curved(dice, fields, 0.1, |dice| dice.around(15.0)),
    };
    (kind, keys)
}

fn physics_timelines(dice: &mut Dice) -> Value {
    let mut timelines = json!({});
    for (name, _) in PHYSICS_VALUES {
        // A key with no value is 0, which is no mass.
        let omitted = if name == "mass" { 0.0 } else { 0.05 };
        let chance = if name == "mix" { 0.5 } else { 0.25 };
        dice.sometimes(&mut timelines, chance, &[name], |dice| {
            curved(dice, &["value"], omitted, |dice| physics_value(dice, name))
        });
    }
    dice.sometimes(&mut timelines, 0.25, &["reset"], |dice| stepped(dice, |_, _| ()));
    timelines
}

fn constraint_timelines(dice: &mut Dice, constraint: &Value) -> Value {
    let mut timelines = json!({});
    match constraint["type"].as_str() {
        Some("ik") => {
            let keys = stepped(dice, |dice, key| {
                dice.sometimes(key, 0.7, &["mix"], Dice::mix);
                dice.sometimes(key, 0.5, &["softness"], |dice| dice.between(0.0, 30.0));
                dice.sometimes(key, 0.4, &["bendPositive", "compress", "stretch"], |dice| dice.chance(0.5));
            });
            timelines = eased(dice, keys, 2, Dice::mix);
        }
        Some("transform") => timelines = curved(dice, &TRANSFORM_MIXES, 0.3, Dice::mix),
        Some("path") => {
            for name in ["position", "spacing"] {
                let setup = constraint[name].as_f64().unwrap_or(0.3);
                let near_setup = |dice: &mut Dice| ((setup * dice.between(0.3, 2.0)) * 1e3).round() / 1e3;
                dice.sometimes(&mut timelines, 0.6, &[name], |dice| curved(dice, &["value"], 0.0, near_setup));
            }
            dice.sometimes(&mut timelines, 0.4, &["mix"], |dice| {
                curved(dice, &["mixRotate", "mixX", "mixY"], 0.3, Dice::mix)
            });
        }
        Some("slider") => {
            dice.sometimes(&mut timelines, 0.6, &["time", "mix"], |dice| curved(dice, &["value"], 0.1, Dice::mix))
        }
        _ => timelines = physics_timelines(dice),
    }
    timelines
}

impl Draft {
    /// The main animation moves more bones than a slider's.
    pub fn animation(&mut self, is_main: bool) -> Value {
        let mut animation = json!({});
        for count in 0..if is_main { 4 } else { 1 } + self.dice.below(4) {
            // The first moves everything, so that physics has something to follow.
            let bone = bone_name(if count == 0 && is_main { self.dice.below(2) } else { self.any_bone() });
            let (kind, keys) = bone_timeline(&mut self.dice);
            animation["bones"][bone][kind] = keys;
        }
        let dice = &mut self.dice;
        for constraint in &self.constraints {
            if let (Some(kind), Some(name), true) =
                (constraint["type"].as_str(), constraint["name"].as_str(), dice.chance(0.55))
            {
                animation[kind][name] = constraint_timelines(dice, constraint);
            }
        }
        if self.constraints.iter().any(|constraint| constraint["type"] == "physics") && dice.chance(0.35) {
            animation["physics"][""] = physics_timelines(dice);
        }
        for slot in self.slots.iter().filter_map(|slot| slot["name"].as_str()) {
            if dice.chance(0.35) {
                animation["slots"][slot]["attachment"] =
                    stepped(dice, |dice, key| dice.sometimes(key, 0.9, &["name"], |dice| dice.pick(&PLACEHOLDERS)));
            }
        }
        for (slot, name, numbers) in &self.deformable {
            if dice.chance(0.5) {
                let keys = stepped(dice, |dice, key| {
                    let offset = dice.below(*numbers);
                    key["offset"] = offset.into();
                    dice.sometimes(key, 0.85, &["vertices"], |dice| {
                        (0..1 + dice.below(numbers - offset)).map(|_| dice.around(20.0)).collect::<Value>()
                    });
                });
                animation["attachments"]["default"][slot][name]["deform"] =
                    eased(dice, keys, 1, |dice| dice.between(0.0, 1.0));
            }
        }
        animation
    }
}
