//! Seeded Spine skeletons that use every rule at once, to compare one runtime with another.
//!
//! They nearly always stay clear of NaN, which no comparison could judge: no scale is set to zero, and no active
//! bone hangs from an inactive one.

mod attachments;
mod constraints;
mod dice;
mod timelines;

use dice::Dice;
use serde_json::{Value, json};

use crate::base::random::Random;
use crate::base::yaml::{Kind, Node};
use crate::rig::spine::bone::Inherit;
use crate::rig::spine::constraint::TYPES;

const MAIN: &str = "main";
/// The animation that sliders play.
const POSE: &str = "pose";
/// The skin that brings in what is skin-required.
const FULL: &str = "full";

/// Where a person would look for them.
const FIRST_KEYS: [&str; 9] = ["type", "name", "parent", "time", "skeleton", "bones", "slots", "constraints", "skins"];

/// So far out that a last bit in its parent's axes moves it by a visible amount.
const AMPLIFIER_DISTANCE: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Bones,
    Ik,
    Transform,
    Path,
    Physics,
    Slider,
    Mixed,
}

struct Draft {
    dice: Dice,
    /// Each bone's parent. The first is the root, and stands as its own.
    parents: Vec<usize>,
    bones: Vec<Value>,
    /// The last bone is skin-required.
    has_optional_bone: bool,
    slots: Vec<Value>,
    constraints: Vec<Value>,
    /// The default skin's, and then those of `FULL`.
    attachments: [Value; 2],
    /// Each as its slot and name in the default skin, and the count of its numbers.
    deformable: Vec<(String, &'static str, usize)>,
}

fn bone_name(index: usize) -> String {
    format!("b{index}")
}

/// The rig's keys.
pub fn rig(focus: Focus, random: Random) -> Value {
    let mut draft = Draft::with_bones(Dice(random), focus);
    let kinds: &[_] = match focus {
        Focus::Bones => &[],
        Focus::Physics => &[
            Focus::Physics,
            Focus::Physics,
            Focus::Physics,
            Focus::Physics,
            Focus::Ik,
            Focus::Transform,
            Focus::Slider,
        ],
        Focus::Slider | Focus::Mixed => &[Focus::Ik, Focus::Transform, Focus::Path, Focus::Physics, Focus::Slider],
        _ => &[focus],
    };
    let count = if focus == Focus::Bones { 0 } else { draft.dice.below(5) + 1 };
    let certain = draft.dice.below(count.max(1));
    for index in 0..count {
        let kind = if index == certain && focus != Focus::Mixed { focus } else { draft.dice.pick(kinds) };
        draft.add_constraint(kind);
    }
    if focus == Focus::Bones || draft.dice.chance(0.3) {
        draft.add_artwork();
    }
    draft.finish()
}

/// Each rig has its own rate and way of sampling, and some are placed, stalled, held or reset.
pub fn schedule(random: Random) -> Value {
    let dice = &mut Dice(random);
    let odd_step = json!(format!("{}ms", dice.between(5.0, 50.0)));
    let mut schedule = json!({
        "clip": MAIN,
        "dt": dice.pick(&[json!("1/60s"), json!("1/30s"), json!("1/120s"), odd_step.clone(), odd_step]),
        "duration": dice.between(0.6, 1.0),
        "loop": dice.chance(0.6),
    });
    schedule["sample"][dice.pick(&["grid", "irregular"])] = (7 + dice.below(8)).into();
    if dice.chance(0.3) {
        schedule["root"] =
            json!({ "at": [dice.around(300.0), dice.around(300.0), 0], "scale": [dice.scale(), dice.scale(), 1] });
    }
    if dice.chance(0.4) {
        let actions = [
            ("hitch", json!(dice.between(0.05, 0.2))),
            ("hold", json!(0.2)),
            ("reset", json!(true)),
            ("teleport", json!([dice.around(500.0), 40, 0])),
        ];
        let (action, value) = dice.pick(&actions);
        schedule["events"] = json!([{ "at": dice.between(0.1, 0.3), action: value }]);
    }
    schedule
}

/// The rig with its timelines and mapped properties out of alphabetical order, since they apply in the file's.
pub fn shuffled(node: &Node, random: &mut Random) -> Node {
    match &node.kind {
        Kind::List(items) if items.first().is_some_and(Node::is_map) => {
            node.with(Kind::List(items.iter().map(|item| shuffled(item, random)).collect()))
        }
        Kind::Map(entries) => {
            let rank = |(key, value): &(Node, Node)| {
                let leading = FIRST_KEYS.iter().position(|&first| key.as_text() == Some(first));
                let rank = leading.map_or_else(
                    || if value.as_text().is_some() { 0.0 } else { random.between(1.0, 2.0) },
                    |place| place as f64 - 99.0,
                );
                (rank, (key.clone(), shuffled(value, random)))
            };
            let mut ranked: Vec<_> = entries.iter().map(rank).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            node.with_entries(ranked.into_iter().map(|(_, entry)| entry))
        }
        _ => node.clone(),
    }
}

impl Draft {
    fn with_bones(mut dice: Dice, focus: Focus) -> Self {
        let count = 5 + dice.below(4);
        // Half hang from the one before, for chains.
        let parents: Vec<_> = (0..count)
            .map(|index| if index < 3 || dice.chance(0.5) { index.max(1) - 1 } else { dice.below(index) })
            .collect();
        let odd_inherit = if focus == Focus::Ik { 0.25 } else { 0.5 };
        let bone = |(index, &parent): (usize, &usize)| {
            let mut bone = json!({ "name": bone_name(index), "length": dice.between(10.0, 80.0) });
            if index > 0 {
                bone["parent"] = bone_name(parent).into();
            }
            dice.sometimes(&mut bone, 0.85, &["x", "y"], |dice| dice.around(60.0));
            dice.sometimes(&mut bone, 0.8, &["rotation"], Dice::degrees);
            dice.sometimes(&mut bone, 0.35, &["scaleX", "scaleY"], Dice::scale);
            dice.sometimes(&mut bone, 0.2, &["shearX", "shearY"], |dice| dice.around(25.0));
            dice.sometimes(&mut bone, odd_inherit, &["inherit"], |dice| dice.pick(&Inherit::NAMES).0);
            bone
        };
        let mut bones: Vec<_> = parents.iter().enumerate().map(bone).collect();
        let has_optional_bone = dice.chance(0.3);
        if has_optional_bone {
            bones[count - 1]["skin"] = true.into();
        }
        let attachments = [json!({}), json!({})];
        Self {
            dice,
            parents,
            bones,
            has_optional_bone,
            slots: Vec::new(),
            constraints: Vec::new(),
            attachments,
            deformable: Vec::new(),
        }
    }

    fn any_bone(&mut self) -> usize {
        self.dice.below(self.parents.len())
    }

    /// One that every skin has.
    fn sure_bone(&mut self) -> usize {
        self.dice.below(self.parents.len() - usize::from(self.has_optional_bone))
    }

    fn finish(mut self) -> Value {
        let mut animations = json!({ MAIN: self.animation(true) });
        if self.constraints.iter().any(|constraint| constraint["type"] == "slider") {
            animations[POSE] = self.animation(false);
        }
        let [plain, dressed] = std::mem::take(&mut self.attachments);
        let mut full = json!({ "name": FULL, "attachments": dressed });
        if self.has_optional_bone {
            full["bones"] = json!([bone_name(self.parents.len() - 1)]);
        }
        for kind in TYPES {
            let optional =
                self.constraints.iter().filter(|constraint| constraint["type"] == kind && constraint["skin"] == true);
            full[kind] = optional.map(|constraint| constraint["name"].clone()).collect();
        }
        for (axis, key) in ["x", "y"].into_iter().enumerate() {
            let parent = bone_name(self.sure_bone());
            self.bones.push(json!({ "name": format!("far{axis}"), "parent": parent, key: AMPLIFIER_DISTANCE }));
        }
        let mut header = json!({ "spine": "4.3" });
        self.dice.sometimes(&mut header, 0.4, &["referenceScale"], |dice| dice.between(30.0, 300.0));
        let skins = json!([{ "name": "default", "attachments": plain }, full]);
        let Self { mut dice, bones, slots, constraints, .. } = self;
        let has_slots = !slots.is_empty();
        let document = json!({ "skeleton": header, "bones": bones, "slots": slots, "constraints": constraints, "skins": skins, "animations": animations });
        let mut rig = json!({ "spine": document, "vertices": has_slots });
        dice.sometimes(&mut rig, 0.8, &["skin"], |dice| dice.pick(&[FULL, FULL, "default"]));
        rig
    }
}
