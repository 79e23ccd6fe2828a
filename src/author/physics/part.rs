//! The `parts` of an inline rig.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Direction;
use super::material::{MaterialSpec, Named};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Metres, NonNegative, Positive, Ratio, Seconds, vector};
use crate::base::schema::written_as;
use crate::base::selector::Selector;
use crate::base::yaml::{OneOrMany, Placed, deserialize_from_node};
use crate::rig::physics::{Chain, Hinge, Leg, Mass, Part, PartKind, Physics, Stepper};
use crate::rig::{Bone, Contents, Local, Rig};

/// How far a foot may be from its place once the body stands, in metres, unless the step says.
const DEFAULT_AT_REST: f64 = 0.02;

/// How far a chain must leave a collider before a touch is a new event, in metres, so that resting on one is not many.
const DEFAULT_HYSTERESIS: f64 = 0.005;

/// A wooden door's inertia, in kg m², and friction, in N m.
const DOOR: (f64, f64) = (3.9, 0.42);

type Name = Placed<String>;
pub type Hits = Option<OneOrMany<Name>>;

#[derive(Clone, Debug)]
pub enum PartSpec {
    Chain(ChainKeys),
    Mass(MassKeys),
    Hinge(HingeKeys),
    Leg(LegKeys),
}

deserialize_from_node!(PartSpec, |node| {
    match ["mass", "hinge", "leg"].into_iter().find(|kind| node.get(kind).is_some()) {
        Some("mass") if node.get("chain").is_none() => node.parse().map(PartSpec::Mass),
        Some("hinge") => node.parse().map(PartSpec::Hinge),
        Some("leg") => node.parse().map(PartSpec::Leg),
        _ if node.get("chain").is_some() => node.parse().map(PartSpec::Chain),
        _ => Err(node.mistake("a part has one of the keys `chain`, `mass`, `hinge` and `leg`")),
    }
});
written_as!(PartSpec: ChainKeys, MassKeys, HingeKeys, LegKeys);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ChainKeys {
    /// The bones of a chain, whose first is pinned.
    chain: Placed<Selector>,
    /// A material's name, or a map of its figures.
    material: MaterialSpec,
    /// The radius with which it collides. The default is 0.
    #[serde(default)]
    radius: NonNegative<Metres>,
    /// The colliders that it cannot pass through.
    hits: Hits,
    /// How far a gap must open before a contact is a new event. The default is 5 mm.
    hysteresis: Option<NonNegative<Metres>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MassKeys {
    /// The bone behind whose acceleration a mass lags.
    mass: Name,
    /// A material's name, or a map of its figures.
    material: MaterialSpec,
    /// Where the mass hangs, in that bone's space.
    #[serde(default)]
    at: [Metres; 3],
    /// Scales the lag. The default is 1.
    gain: Option<Ratio>,
    /// The largest offset.
    limit: Option<Positive<Metres>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HingeKeys {
    /// The bone that turns on a hinge.
    hinge: Name,
    /// The axis of the hinge.
    axis: Direction,
    /// `wood` gives the inertia and the friction of a door.
    material: Option<Placed<Named>>,
    /// The moment of inertia, in kg m².
    inertia: Option<Positive<f64>>,
    /// The stiffness of its spring, in N m per radian. The default is 0.
    #[serde(default)]
    stiffness: NonNegative<f64>,
    /// The damping, in N m s per radian. The default is 0.
    #[serde(default)]
    damping: NonNegative<f64>,
    /// The torque of friction, in N m.
    friction: Option<NonNegative<f64>>,
    /// The least and the most angle, from the keyed pose.
    limits: Option<Placed<[Degrees; 2]>>,
    /// The share of its speed with which it leaves a limit.
    restitution: Option<Placed<Ratio>>,
    /// The radius with which it collides. The default is 0.
    #[serde(default)]
    radius: NonNegative<Metres>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LegKeys {
    /// The hip, the knee and the foot of a leg.
    leg: [Name; 3],
    /// The bone that the foot reaches for.
    target: Option<Name>,
    /// The direction in which the knee points. By default it is as keyed.
    pole: Option<Direction>,
    /// Makes the foot stay where it stands, and then step.
    step: Option<StepKeys>,
    /// The radius with which it collides. The default is 0.
    #[serde(default)]
    radius: NonNegative<Metres>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
struct StepKeys {
    /// How far away its target must be for the foot to step.
    distance: Positive<Metres>,
    /// The same, once the target is still. The default is 2 cm.
    at_rest: Option<Positive<Metres>>,
    /// How long the foot swings.
    time: Positive<Seconds>,
    /// How high the foot swings.
    lift: NonNegative<Metres>,
    /// The leg that must be down before this one steps.
    pair: Option<Name>,
}

/// The chosen bones from the top down. Each must be the parent of the next, and have a length.
pub fn chain_bones(selector: &Placed<Selector>, rig: &Rig) -> Result<Vec<usize>, Mistake> {
    let mut bones = rig.bones_at(selector)?;
    bones.sort_by_cached_key(|&bone| rig.lineage(bone).count());
    let name = |bone: usize| &rig.bones[bone].name;
    for pair in bones.windows(2) {
        if rig.bones[pair[1]].parent != Some(pair[0]) {
            return Err(selector.mistake(format!(
                "these bones are not one chain: `{}` is not a child of `{}`",
                name(pair[1]),
                name(pair[0])
            )));
        }
        if rig.rest_world()[pair[0]].translation == rig.rest_world()[pair[1]].translation {
            return Err(selector.mistake(format!(
                "`{}` has no length, so it cannot point at `{}`",
                name(pair[0]),
                name(pair[1])
            )));
        }
    }
    let last = bones[bones.len() - 1];
    match rig.bones[last].tip {
        Some(tip) if tip.length() == 0.0 => {
            Err(selector.mistake(format!("the tip of `{}` is at its origin", name(last))))
        }
        None if bones.len() == 1 => {
            Err(selector.mistake(format!("a chain of one bone needs a `tip` on `{}`", name(last))))
        }
        _ => Ok(bones),
    }
}

impl PartSpec {
    /// A mass moves the bone that has its name, which is added if the rig has none.
    pub fn add_bone(&self, name: &Name, rig: &mut Contents) -> Result<(), Mistake> {
        let Self::Mass(keys) = self else { return Ok(()) };
        let anchor = rig.bone_at(&keys.mass)?;
        let Ok(own) = rig.bone_named(name) else {
            let rest = Local { at: vector(keys.at), ..Local::IDENTITY };
            rig.bones.push(Bone { node: None, name: name.value.clone(), parent: Some(anchor), rest, tip: None });
            return Ok(());
        };
        let hangs_there = rig.is_within(own, anchor);
        hangs_there
            .then_some(())
            .ok_or_else(|| name.mistake(format!("the bone `{}` does not hang from `{}`", name.value, keys.mass.value)))
    }

    /// `part_index` finds a part of the same rig, which may come later.
    pub fn build(
        &self,
        name: &Name,
        rig: &Rig,
        physics: &Physics,
        part_index: &dyn Fn(&Name) -> Result<usize, Mistake>,
    ) -> Result<Part, Mistake> {
        let part = |bones, radius: NonNegative<Metres>, kind| Part {
            name: name.value.clone(),
            bones,
            radius: radius.into(),
            hits: Vec::new(),
            kind,
        };
        Ok(match self {
            Self::Chain(keys) => {
                let chain = Chain {
                    material: keys.material.0,
                    hysteresis: keys.hysteresis.map_or(DEFAULT_HYSTERESIS, f64::from),
                };
                let hits = physics.colliders_at(keys.hits.as_ref().map_or(&[], |hits| &hits.0))?;
                let bones = chain_bones(&keys.chain, rig)?;
                let carried =
                    |&&hit: &&usize| physics.colliders[hit].bone.is_some_and(|bone| rig.is_within(bone, bones[0]));
                if let Some(&hit) = hits.iter().find(carried) {
                    return Err(name
                        .mistake(format!("the chain cannot hit `{}`, which it carries", physics.colliders[hit].name)));
                }
                Part { hits, ..part(bones, keys.radius, PartKind::Chain(chain)) }
            }
            Self::Mass(keys) => {
                if keys.material.0.is_some_and(|material| material.frequency == 0.0) {
                    return Err(name.mistake("a mass needs a material with a spring: `f` above zero"));
                }
                let mass = Mass {
                    material: keys.material.0,
                    gain: keys.gain.map_or(1.0, f64::from),
                    limit: keys.limit.map(f64::from),
                };
                part(vec![rig.bone_at(name)?], NonNegative::default(), PartKind::Mass(mass))
            }
            Self::Hinge(keys) => part(vec![rig.bone_at(&keys.hinge)?], keys.radius, PartKind::Hinge(keys.hinge()?)),
            Self::Leg(keys) => part(keys.bones(rig)?, keys.radius, PartKind::Leg(keys.leg(rig, part_index)?)),
        })
    }
}

impl HingeKeys {
    fn hinge(&self) -> Result<Hinge, Mistake> {
        if let Some(material) = self.material.as_ref().filter(|material| material.value != Named::Wood) {
            return Err(
                material.mistake("the only material for a hinge is `wood`; give `inertia` and `friction` instead")
            );
        }
        if let Some(limits) = self.limits.as_ref().filter(|limits| limits[0].0 > limits[1].0) {
            return Err(limits.mistake("the lower limit comes first"));
        }
        if let Some(restitution) = self.restitution.as_ref().filter(|share| !(0.0..=1.0).contains(&share.0)) {
            return Err(restitution.mistake("`restitution` must be from 0 to 1"));
        }
        let wood = self.material.as_ref().map(|_| DOOR);
        let inertia = self.inertia.map(f64::from).or(wood.map(|door| door.0));
        Ok(Hinge {
            axis: self.axis.0,
            inertia: inertia.ok_or_else(|| self.hinge.mistake("a hinge needs `inertia`, or `material: wood`"))?,
            stiffness: self.stiffness.into(),
            damping: self.damping.into(),
            friction: self.friction.map(f64::from).or(wood.map(|door| door.1)).unwrap_or(0.0),
            limits: self
                .limits
                .as_ref()
                .map_or([f64::NEG_INFINITY, f64::INFINITY], |limits| limits.map(|limit| limit.0.to_radians())),
            restitution: self.restitution.as_ref().map_or(0.0, |share| share.0),
        })
    }
}

impl LegKeys {
    fn bones(&self, rig: &Rig) -> Result<Vec<usize>, Mistake> {
        let bones = self.leg.iter().map(|name| rig.bone_at(name)).collect::<Result<Vec<_>, _>>()?;
        for (pair, name) in bones.windows(2).zip(&self.leg[1..]) {
            let apart = rig.rest_world()[pair[0]].translation != rig.rest_world()[pair[1]].translation;
            if rig.bones[pair[1]].parent != Some(pair[0]) || !apart {
                return Err(name
                    .mistake(format!("`{}` must be a child of the bone before it, and some way from it", name.value)));
            }
        }
        Ok(bones)
    }

    fn leg(&self, rig: &Rig, part_index: &dyn Fn(&Name) -> Result<usize, Mistake>) -> Result<Leg, Mistake> {
        if self.target.is_none() && self.step.is_none() {
            return Err(self.leg[0].mistake("a leg needs a `target` to reach for, or a `step`"));
        }
        let stepper = |step: &StepKeys| -> Result<_, Mistake> {
            Ok(Stepper {
                distance: step.distance.into(),
                distance_at_rest: step.at_rest.map_or(DEFAULT_AT_REST, f64::from).min(step.distance.into()),
                seconds: step.time.into(),
                lift: step.lift.into(),
                pair: step.pair.as_ref().map(part_index).transpose()?,
            })
        };
        Ok(Leg {
            target: self.target.as_ref().map(|target| rig.bone_at(target)).transpose()?,
            pole: self.pole.map(|pole| pole.0),
            stepper: self.step.as_ref().map(stepper).transpose()?,
        })
    }
}
