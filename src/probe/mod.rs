//! Probes measure evidence. They never see an engine, and never decide whether a test passes.

mod body;
mod camera;
mod compare;
mod contact;
mod events;
mod evidence;
mod limbs;
mod measurement;
mod mocap;
mod pose;
mod posed;
mod rubric;
mod scale;
mod secondary;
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
pub use evidence::{Evidence, Recording};
pub use measurement::{Largest, Measurement, Refusal, Spot};
pub use posed::Outfits;
pub use rubric::{SHIPPED, shipped};
use serde::de::DeserializeOwned;
pub use violation::{Violation, Violations};
pub use written::in_rust::{CustomProbe, Finding, Motion, Unit};
pub use written::in_yaml::Definition;

use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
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
    /// Of the headline value, and so of `max` and `min`.
    fn dimension(&self) -> Dimension;

    /// What holds unless the case gives `max` or `min`.
    fn default_limits(&self) -> Limits<Amount>;

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal>;

    fn need(&self) -> Need {
        Need::Nothing
    }

    /// The principle of animation that a failure offends against.
    fn principle(&self) -> Option<&str> {
        None
    }

    /// What an animator usually does about a failure.
    fn fix(&self) -> Option<&str> {
        None
    }

    /// Finds, as the case is loaded, the mistakes that the arguments' types cannot.
    fn validate(&self, _: &Marks) -> Result<(), Mistake> {
        Ok(())
    }

    /// Whether the case must give a limit, because nothing else could fail the test.
    fn needs_limit(&self) -> bool {
        false
    }

    /// Whether the case may give `max`, `min` or `versus`.
    fn takes_limits(&self) -> bool {
        true
    }

    /// A case whose probes read only the rig need not choose among its clips.
    fn reads_motion(&self) -> bool {
        true
    }

    /// Whether the probe's `within` is its `max` by another name.
    fn within_is_max(&self) -> bool {
        false
    }

    /// A limit in its base unit. A probe of part of the rig may take a share of that part's size.
    fn resolve(&self, run: &Recording, limit: Amount) -> Result<f64, Refusal> {
        run.resolve(limit)
    }

    /// Whether the value can be below zero.
    fn is_signed(&self) -> bool {
        false
    }

    /// Whether the value is a share of a whole, and so never over 100%.
    fn is_share(&self) -> bool {
        false
    }

    /// Whether it looks at the poses of a trace that has no NaN in it.
    fn reads_finite_poses(&self) -> bool {
        true
    }

    /// Any other probe is refused a trace with a NaN in it.
    fn reads_non_finite(&self) -> bool {
        false
    }
}

/// A second run that a probe wants, as [`Evidence::other`].
pub enum Need {
    Nothing,
    /// The case's `rig`, `engine` and `schedule`, with these laid over them.
    Variant(Overlay),
    /// The clip from its start to its exact end, if a clip plays. Given a window, the run itself
    /// with its loops unwrapped.
    OneCycle,
    /// The run without its hitches, teleports, impulses and resets, if it has any.
    Undisturbed,
    /// The run with every step of the solver recorded, if its own trace leaves some out.
    EveryStep,
}

/// Where a probe takes energy or events from.
#[derive(Clone, Copy, Default, serde::Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// What the engine reports; poses, if it reports none.
    #[default]
    Engine,
    Poses,
}

#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub rig: Option<Node>,
    pub engine: Option<Node>,
    pub schedule: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits<T = f64> {
    pub min: Option<T>,
    pub max: Option<T>,
}

impl<T> Limits<T> {
    pub const NONE: Self = Self { min: None, max: None };

    pub fn at_most(max: T) -> Self {
        Self { min: None, max: Some(max) }
    }

    pub fn at_least(min: T) -> Self {
        Self { min: Some(min), max: None }
    }

    pub fn is_none(&self) -> bool {
        self.min.is_none() && self.max.is_none()
    }
}

impl Limits {
    /// How far a value is past the nearer limit: negative inside them, and `None` if there is no limit.
    pub fn excess(&self, value: f64) -> Option<f64> {
        self.min.map(|min| min - value).into_iter().chain(self.max.map(|max| value - max)).reduce(f64::max)
    }

    /// Whether a value is below the limits, and whether it is above them.
    pub fn broken_by(&self, value: f64) -> (bool, bool) {
        (self.min.is_some_and(|min| value < min), self.max.is_some_and(|max| value > max))
    }
}

type Reader = fn(&Node) -> Result<Box<dyn Probe>, Mistake>;

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub keys: fn() -> &'static [&'static str],
    pub read: Reader,
}

impl Kind {
    pub fn custom<P: CustomProbe>(name: &'static str) -> Self {
        Self::of::<written::in_rust::Adapted<P>>(name)
    }

    const fn of<P: Probe + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self { name, keys: yaml::keys_of::<P>, read: |node| Ok(Box::new(node.parse::<P>()?)) }
    }
}
