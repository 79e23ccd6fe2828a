//! Random constraints.

use serde_json::{Value, json};

use super::dice::Dice;
use super::{Draft, Focus, POSE, bone_name};
use crate::rig::spine::bone::Property;
use crate::rig::spine::constraint::{PHYSICS_VALUES, Spacing, TRANSFORM_MIXES, Turning, WIDTHS};

pub fn physics_value(dice: &mut Dice, name: &str) -> f64 {
    match name {
        "inertia" => dice.between(0.0, 1.0),
        "strength" => dice.between(5.0, 200.0),
        "damping" => dice.between(0.3, 1.0),
        "mass" => dice.between(0.4, 4.0),
        "mix" => dice.mix(),
        _ => dice.around(30.0),
    }
}

/// A value of the property, and how much it can change without collapsing a bone.
fn middle_and_range(property: Property) -> (f64, f64) {
    match property {
        Property::Rotate => (0.0, 200.0),
        Property::X | Property::Y => (0.0, 100.0),
        Property::ScaleX | Property::ScaleY => (1.2, 0.4),
        Property::ShearX | Property::ShearY => (0.0, 20.0),
    }
}

impl Draft {
    pub fn add_constraint(&mut self, kind: Focus) {
        let mut constraint = match kind {
            Focus::Ik => self.ik(),
            Focus::Transform => self.transform(),
            Focus::Path => self.path(),
            Focus::Slider => self.slider(),
            _ => self.physics(),
        };
        constraint["name"] = format!("c{}", self.constraints.len()).into();
        self.dice.flags(&mut constraint, 0.15, &["skin"]);
        self.constraints.push(constraint);
    }

    /// Up to `most` different bones.
    fn some_bones(&mut self, most: usize) -> Vec<String> {
        let (first, count) = (self.any_bone(), 1 + self.dice.below(most));
        (first..first + count).map(|bone| bone_name(bone % self.parents.len())).collect()
    }

    fn ik(&mut self) -> Value {
        let last = self.sure_bone().max(1);
        let is_pair = self.parents[last] > 0 && self.dice.chance(0.7);
        let bones: Vec<_> =
            [self.parents[last], last][usize::from(!is_pair)..].iter().copied().map(bone_name).collect();
        let mut ik = json!({ "type": "ik", "bones": bones, "target": bone_name(self.any_bone()) });
        let dice = &mut self.dice;
        dice.sometimes(&mut ik, 0.5, &["mix"], Dice::mix);
        dice.sometimes(&mut ik, 0.4, &["softness"], |dice| dice.between(1.0, 40.0));
        dice.sometimes(&mut ik, 0.5, &["bendPositive", "compress", "stretch"], |dice| dice.chance(0.6));
        dice.sometimes(&mut ik, 0.5, &["scaleY"], |dice| dice.pick(&WIDTHS).0);
        // A bone that is its own target would compress to nothing.
        if ik["bones"].as_array().is_some_and(|bones| bones.contains(&ik["target"])) {
            ik["target"] = bone_name(0).into();
        }
        ik
    }

    fn transform(&mut self) -> Value {
        let mut transform =
            json!({ "type": "transform", "bones": self.some_bones(2), "source": bone_name(self.any_bone()) });
        let dice = &mut self.dice;
        dice.flags(&mut transform, 0.35, &["localSource", "localTarget", "additive", "clamp"]);
        dice.sometimes(&mut transform, 0.3, &["rotation", "x", "y", "shearY"], |dice| dice.around(40.0));
        dice.sometimes(&mut transform, 0.3, &["scaleX", "scaleY"], |dice| dice.around(0.3));
        dice.sometimes(&mut transform, 0.5, &TRANSFORM_MIXES, Dice::mix);
        for _ in 0..1 + dice.below(5) {
            let (source, target) = (dice.pick(&Property::NAMES), dice.pick(&Property::NAMES));
            let target =
                if dice.chance(0.5) && !source.1.is_scale() && source.1 != Property::ShearY { source } else { target };
            let ((middle, range), from) = (middle_and_range(target.1), &mut transform["properties"][source.0]);
            let gain = range / middle_and_range(source.1).1.max(2.0);
            from["to"][target.0] = json!({ "offset": middle + dice.around(range / 2.0), "scale": dice.around(gain), "max": middle + dice.around(range) });
            dice.sometimes(from, 0.3, &["offset"], |dice| dice.around(1.0));
        }
        transform
    }

    fn path(&mut self) -> Value {
        let mut path = json!({ "type": "path", "bones": self.some_bones(4), "slot": self.add_path_slot() });
        let dice = &mut self.dice;
        let (by_share, (spacing, kind)) = (dice.chance(0.6), dice.pick(&Spacing::NAMES));
        path["positionMode"] = (if by_share { "percent" } else { "fixed" }).into();
        path["spacingMode"] = spacing.into();
        let most_spacing = if matches!(kind, Spacing::Percent | Spacing::Proportional) { 0.6 } else { 40.0 };
        dice.sometimes(&mut path, 0.8, &["position"], |dice| {
            dice.between(-0.2, 1.2) * if by_share { 1.0 } else { 256.0 }
        });
        dice.sometimes(&mut path, 0.8, &["rotateMode"], |dice| dice.pick(&Turning::NAMES).0);
        // With no space between bones, chainScale would shrink one to nothing.
        let (chance, backwards) = if path["rotateMode"] == "chainScale" { (1.0, 1.0) } else { (0.8, -0.25) };
        dice.sometimes(&mut path, chance, &["spacing"], |dice| {
            dice.between(most_spacing / 10.0, most_spacing) * dice.pick(&[1.0, 1.0, 1.0, backwards])
        });
        dice.sometimes(&mut path, 0.4, &["rotation"], Dice::degrees);
        dice.sometimes(&mut path, 0.4, &["mixRotate", "mixX", "mixY"], Dice::mix);
        path
    }

    fn physics(&mut self) -> Value {
        let mut physics = json!({ "type": "physics", "bone": bone_name(self.any_bone()) });
        let dice = &mut self.dice;
        dice.sometimes(&mut physics, 0.55, &["x", "y", "rotate", "scaleX", "shearX"], |dice| {
            let choices = [1.0, 1.0, dice.between(0.0, 1.5), dice.between(0.0, 1.5), dice.between(-0.5, 0.0)];
            dice.pick(&choices)
        });
        dice.sometimes(&mut physics, 0.3, &["scaleY"], |dice| dice.pick(&WIDTHS).0);
        dice.sometimes(&mut physics, 0.3, &["limit"], |dice| dice.between(20.0, 1000.0));
        dice.sometimes(&mut physics, 0.5, &["fps"], |dice| dice.pick(&[20, 24, 30, 45, 90, 120, 173]));
        for (name, _) in PHYSICS_VALUES {
            dice.sometimes(&mut physics, 0.5, &[name], |dice| physics_value(dice, name));
            dice.flags(&mut physics, 0.3, &[&format!("{name}Global")]);
        }
        physics
    }

    fn slider(&mut self) -> Value {
        let mut slider = json!({ "type": "slider", "animation": POSE });
        let (bone, dice) = (bone_name(self.any_bone()), &mut self.dice);
        dice.flags(&mut slider, 0.4, &["additive", "loop"]);
        dice.sometimes(&mut slider, 0.6, &["mix"], Dice::mix);
        if dice.chance(0.4) {
            dice.sometimes(&mut slider, 0.9, &["time"], |dice| dice.between(0.0, 1.0));
            return slider;
        }
        let (name, property) = dice.pick(&Property::NAMES);
        let (middle, range) = middle_and_range(property);
        let control = [
            ("bone", json!(bone)),
            ("property", json!(name)),
            ("from", json!(middle)),
            ("scale", json!(dice.around(1.0 / range))),
        ];
        for (key, value) in control {
            slider[key] = value;
        }
        dice.flags(&mut slider, 0.5, &["local"]);
        dice.sometimes(&mut slider, 0.7, &["to"], |dice| dice.between(0.0, 0.6));
        slider
    }
}
