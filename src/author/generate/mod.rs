//! Populations of seeded random rigs. A member is a rig's keys, made from the seed and its number
//! alone, with the case's other rig keys laid over it.
//!
//! A member is a tree of keys, and not yet a rig, because the case's keys and `set` are merged into it, the shrinker
//! cuts it down key by key, and what is left is printed as a case.

pub mod skinned;
mod spine;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::recipe;
use crate::base::mistake::Mistake;
use crate::base::random::Random;
use crate::base::schema::also;
use crate::base::yaml::{Node, keys_of};
use crate::base::{limits, maths};
use spine::Focus;

#[derive(Clone, Debug)]
pub struct Population {
    keys: Keys,
    additions: Node,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Keys {
    /// The kind of rig to generate.
    generate: Family,
    /// How many random rigs to make. The default is 1.
    count: Option<u64>,
    /// The seed of the random rigs. The default is 0.
    #[serde(default)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = also(&recipe::NAMES))]
enum Family {
    Chain,
    Hinge,
    Skinned,
    Spine,
    SpineBones,
    SpineIk,
    SpineTransform,
    SpinePath,
    SpinePhysics,
    SpineSlider,
}

impl Family {
    fn spine_focus(self) -> Option<Focus> {
        Some(match self {
            Self::Spine => Focus::Mixed,
            Self::SpineBones => Focus::Bones,
            Self::SpineIk => Focus::Ik,
            Self::SpineTransform => Focus::Transform,
            Self::SpinePath => Focus::Path,
            Self::SpinePhysics => Focus::Physics,
            Self::SpineSlider => Focus::Slider,
            _ => return None,
        })
    }
}

impl Population {
    /// `None` if the rig is not generated.
    pub fn of(rig: &Node) -> Result<Option<Self>, Mistake> {
        if rig.get("generate").is_none() || recipe::is_named_by(rig) {
            return Ok(None);
        }
        let keys: Keys = rig.filtered(|key| keys_of::<Keys>().contains(&key)).parse()?;
        if let Some(count) = rig.get("count") {
            keys.count.filter(|&count| count > 0).ok_or_else(|| count.expected("1 or more rigs"))?;
            limits::TESTS.check(keys.count.unwrap_or(1)).map_err(|over| count.mistake(over))?;
        }
        Ok(Some(Self { keys, additions: Self::other_keys(rig) }))
    }

    /// The rig's keys without those of a population, which a case may have undone with a null.
    pub fn other_keys(rig: &Node) -> Node {
        if rig.get("generate").is_none() && ["count", "seed"].iter().any(|key| rig.get(key).is_some()) {
            return rig.clone();
        }
        rig.without(keys_of::<Keys>())
    }

    pub fn count(&self) -> u64 {
        self.keys.count.unwrap_or(1)
    }

    /// The keys of one rig, without the case's.
    pub fn member(&self, number: u64) -> Node {
        let random = &mut Random::new(self.keys.seed, number);
        if let Some(focus) = self.keys.generate.spine_focus() {
            let rig = spine::rig(focus, self.spine_random(focus, number, Draw::Rig));
            return spine::shuffled(&self.additions.with_value(&rig), random);
        }
        let rig = match self.keys.generate {
            Family::Chain => chain(random),
            Family::Skinned => json!({ "skinned": [self.keys.seed, number] }),
            _ => hinge(random),
        };
        self.additions.with_value(&rig)
    }

    pub fn with_additions(&self, member: &Node) -> Node {
        member.overlaid(&self.additions)
    }

    /// The schedule that a rig comes with, if its family varies that too.
    pub fn schedule(&self, number: u64) -> Option<Node> {
        if matches!(self.keys.generate, Family::Skinned) {
            return Some(self.additions.with_value(&json!({ "clip": skinned::FIRST_CLIP })));
        }
        let focus = self.keys.generate.spine_focus()?;
        Some(self.additions.with_value(&spine::schedule(self.spine_random(focus, number, Draw::Schedule))))
    }

    /// A stream of its own for each family and draw, so that no two populations share a skeleton.
    fn spine_random(&self, focus: Focus, number: u64, draw: Draw) -> Random {
        Random::new(self.keys.seed, (focus as u64) << 56 | (draw as u64) << 48 | number)
    }
}

enum Draw {
    Rig = 1,
    Schedule,
}

/// A chain of 3 to 9 links hangs from an anchor. In 1.5 s the anchor carries it into a ball, then
/// into a bar on the other side, and dips to drag it on the floor.
fn chain(random: &mut Random) -> Value {
    let links = random.between(3.0, 10.0).floor();
    let link = random.between(0.04, 0.12);
    let length = links * link;
    let (sine, cosine) = maths::sincos(random.between(0.0, std::f64::consts::TAU));
    // Along the anchor's path, height below the anchor, and across the path; in chain lengths.
    let place = |along: f64, below: f64, across: f64| {
        [along * cosine - across * sine, 1.1 - below, along * sine + across * cosine].map(|share| share * length)
    };
    let lean = [(); 2].map(|()| random.between(-0.1, 0.1));
    let step = [lean[0] * link, -link, lean[1] * link];
    let [out, back] = [(); 2].map(|()| random.between(0.6, 0.9));
    let [ball, bar] = [(); 2].map(|()| random.between(0.08, 0.16) * length);
    let stops = [
        ("0s", place(0.0, 0.0, 0.0)),
        ("0.4s", place(out, 0.0, 0.0)),
        ("0.9s", place(-back, 0.0, 0.0)),
        ("1.2s", place(0.0, 0.25, 0.0)),
        ("1.5s", place(0.0, 0.0, 0.0)),
    ];
    let track =
        |axis: usize| Value::Object(stops.iter().map(|(time, at)| ((*time).to_owned(), at[axis].into())).collect());
    let mut rig = json!({
        "bones": {
            "anchor": { "at": stops[0].1 },
            "link": { "parent": "anchor", "chain": links as u32, "at": [0, 0, 0], "step": step, "tip": step },
        },
        "clips": { "move": { "interpolation": "smooth", "anchor.at.x": track(0), "anchor.at.y": track(1), "anchor.at.z": track(2) } },
        "colliders": {
            "floor": { "plane": "y" },
            "ball": { "sphere": place(0.55, 0.65, random.between(-0.08, 0.08)), "radius": ball },
            "bar": { "capsule": [place(-0.55, 0.65, -0.5), place(-0.55, 0.7, 0.5)], "radius": bar },
        },
    });
    rig["parts"]["chain"] =
        json!({ "chain": "link*", "material": "hair", "radius": random.between(0.02, 0.05) * length, "hits": "*" });
    rig
}

/// A door, shut against one stop, that waits for an impulse. Half of them have a closing spring.
fn hinge(random: &mut Random) -> Value {
    let inertia = random.between(0.5, 6.0);
    let spring = random.between(-4.0, 4.0).max(0.0);
    json!({
        "bones": { "door": { "tip": [random.between(0.3, 1.0), 0, 0] } },
        "parts": { "hinge": {
            "hinge": "door",
            "axis": "y",
            "inertia": inertia,
            "stiffness": spring * inertia,
            "damping": random.between(0.0, 1.0) * inertia,
            "friction": random.between(0.1, 0.6) * inertia,
            "limits": ["0deg", format!("{}deg", random.between(60.0, 170.0))],
            "restitution": random.between(0.0, 0.5),
        } },
    })
}
