//! Probes measure evidence. They never see an engine, and never decide whether a test passes.

mod body;
mod camera;
mod compare;
mod contact;
mod descriptor;
mod documentation;
mod events;
mod evidence;
mod frames;
mod illustration;
mod limbs;
mod limits;
mod measurement;
mod mocap;
mod pose;
mod posed;
mod recording;
mod refusal;
mod rubric;
mod scale;
mod secondary;
mod series;
mod sound;
mod space;
mod spans;
mod subject;
mod timing;
mod viewpoint;
mod violation;
mod written;

#[cfg(feature = "cli")]
pub use contact::feet;
pub use descriptor::{Descriptor, Flaw, Limiting, Need, Overlay, Reads, Values};
pub use documentation::{Documentation, Documented, Example, Family};
pub use evidence::Evidence;
pub use frames::{ChoosesBones, Fold, Folding, Frames, Player};
#[cfg(test)]
pub use illustration::Role;
pub use illustration::{Form, Illustration, Sketch, SpanKind};
pub use limits::Limits;
pub use measurement::{ChartedMove, Largest, Measurement, Remarks, Spot};
pub use posed::SlotHistory;
pub use recording::Recording;
pub use refusal::{Lack, Refusal, Side};
pub use rubric::{SHIPPED, shipped};
use schemars::SchemaGenerator;
use serde::de::DeserializeOwned;
pub use series::{Course, Series};
pub use subject::Point;
pub use violation::{Violation, Violations};
pub use written::in_rust::{CustomProbe, Finding, Motion, Unit};
pub use written::in_yaml::Definition;

use crate::base::mistake::Mistake;
use crate::base::quantity::Amount;
use crate::base::window::Marks;
use crate::base::yaml::{self, Node};

/// Every probe that a case can name, but for `snapshot`, which needs a store as well as evidence.
pub const KINDS: &[Kind] = &[
    Kind::of::<timing::arc_wobble::ArcWobble>("arc_wobble"),
    Kind::of::<written::assert::Assert>("assert"),
    Kind::of::<secondary::at_rest::AtRest>("at_rest"),
    Kind::of::<body::balance::Balance>("balance"),
    Kind::of::<timing::ballistic::Ballistic>("ballistic"),
    Kind::of::<pose::bone_length::BoneLength>("bone_length"),
    Kind::of::<secondary::energy_decay::EnergyDecay>("energy_decay"),
    Kind::of::<events::event::Event>("event"),
    Kind::of::<events::event_rate::EventRate>("event_rate"),
    Kind::of::<pose::finite::Finite>("finite"),
    Kind::of::<mocap::height::Float>("float"),
    Kind::of::<space::follows::Follows>("follows"),
    Kind::of::<contact::foot_slip::FootSlip>("foot_slip"),
    Kind::of::<timing::hold_drift::HoldDrift>("hold_drift"),
    Kind::of::<timing::holds::Holds>("holds"),
    Kind::of::<mocap::jitter::Jitter>("jitter"),
    Kind::of::<secondary::leads::Leads>("leads"),
    Kind::of::<limbs::limb_extension::LimbExtension>("limb_extension"),
    Kind::of::<sound::lip_sync::LipSync>("lip_sync"),
    Kind::of::<compare::loop_seam::LoopSeam>("loop_seam"),
    Kind::of::<sound::loudness::Loudness>("loudness"),
    Kind::of::<body::lowest_point::LowestPoint>("lowest_point"),
    Kind::of::<compare::matches::Matches>("matches"),
    Kind::of::<mocap::mpjpe::Mpjpe>("mpjpe"),
    Kind::of::<space::no_interpenetration::NoInterpenetration>("no_interpenetration"),
    Kind::of::<secondary::onset::Onset>("onset"),
    Kind::of::<timing::overshoot::Overshoot>("overshoot"),
    Kind::of::<mocap::height::Penetration>("penetration"),
    Kind::of::<mocap::pfc::Pfc>("pfc"),
    Kind::of::<timing::pops::Pops>("pops"),
    Kind::of::<secondary::recovers::Recovers>("recovers"),
    Kind::of::<body::roll::Roll>("roll"),
    Kind::of::<limbs::rotation_flips::RotationFlips>("rotation_flips"),
    Kind::of::<scale::proof::Scale>("scale"),
    Kind::of::<secondary::settle::Settle>("settle"),
    Kind::of::<camera::shadow::Shadow>("shadow"),
    Kind::of::<timing::sharp_turns::SharpTurns>("sharp_turns"),
    Kind::of::<scale::size::Size>("size"),
    Kind::of::<mocap::skating_ratio::SkatingRatio>("skating_ratio"),
    Kind::of::<timing::spacing::Spacing>("spacing"),
    Kind::of::<body::squash_volume::SquashVolume>("squash_volume"),
    Kind::of::<camera::staging::Staging>("staging"),
    Kind::of::<timing::start_stops::StartStops>("start_stops"),
    Kind::of::<space::stays_within::StaysWithin>("stays_within"),
    Kind::of::<secondary::swings::Swings>("swings"),
    Kind::of::<limbs::symmetry::Symmetry>("symmetry"),
    Kind::of::<timing::transitions::Transitions>("transitions"),
    Kind::of::<scale::unit_scale::UnitScale>("unit_scale"),
    Kind::of::<camera::visible::Visible>("visible"),
];

/// A probe is the struct of its own arguments.
pub trait Probe: Send + Sync {
    fn describe(&self) -> Descriptor<'_>;

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal>;

    /// Finds, as the case is loaded, the mistakes that the arguments' types cannot.
    fn validate(&self, _: &Marks) -> Result<(), Mistake> {
        Ok(())
    }

    /// A limit in its base unit. A probe of part of the rig may take a share of that part's size.
    fn resolve(&self, run: &Recording, limit: Amount) -> Result<f64, Refusal> {
        run.resolve(limit)
    }
}

/// Where a probe takes energy or events from.
#[derive(Clone, Copy, Default, serde::Deserialize, schemars::JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum TakenFrom {
    /// What the engine reports; poses, if it reports none.
    #[default]
    Engine,
    Poses,
}

type Reader = fn(&Node) -> Result<Box<dyn Probe>, Mistake>;

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub keys: fn() -> &'static [&'static str],
    pub read: Reader,
    pub documentation: fn(&mut SchemaGenerator) -> Documentation,
}

impl Kind {
    pub fn custom<P: CustomProbe>(name: &'static str) -> Self {
        Self::new::<written::in_rust::Adapted<P>>(name, Documentation::of_keys::<P>)
    }

    /// The probe with no arguments, if it needs none. `place` stands in for where a case would name it.
    pub fn plain(&self, place: &Node) -> Option<Box<dyn Probe>> {
        (self.read)(&place.with(yaml::Kind::Null)).ok()
    }

    const fn of<P: Probe + Documented + 'static>(name: &'static str) -> Self {
        Self::new::<P>(name, Documentation::of::<P>)
    }

    const fn new<P: Probe + DeserializeOwned + 'static>(
        name: &'static str,
        documentation: fn(&mut SchemaGenerator) -> Documentation,
    ) -> Self {
        Self { name, documentation, keys: yaml::keys_of::<P>, read: |node| Ok(Box::new(node.parse::<P>()?)) }
    }
}
