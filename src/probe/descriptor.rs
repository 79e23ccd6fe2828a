//! All that the runner knows of a probe, beside what it measures.

use super::{ChoosesBones, Folding, Limits};
use crate::base::quantity::{Amount, Dimension};
use crate::base::yaml::Node;

pub struct Descriptor<'a> {
    /// Of the headline value, and so of `max` and `min`.
    pub dimension: Dimension,
    pub limits: Limiting,
    pub values: Values,
    pub reads: Reads<'a>,
    pub need: Need,
    /// Any other probe is refused a run with a NaN in it.
    pub takes_nan: bool,
    /// It judges what a case sets going, and says nothing of a clip that only plays.
    pub is_of_simulation: bool,
    /// It judges what the rig's camera sees, so its pictures look through that.
    pub is_of_image: bool,
    /// The flaws that it is meant for, each with its rank among the probes for that flaw. 1 is best.
    pub catches: &'static [(Flaw, u8)],
    /// The principle of animation that a failure offends against.
    pub principle: Option<&'a str>,
    /// What an animator usually does about a failure.
    pub fix: Option<&'a str>,
}

impl Descriptor<'_> {
    /// A probe that reads the whole run and nothing else, and has no limit but its own breaches.
    pub fn of(dimension: Dimension) -> Self {
        Self {
            dimension,
            limits: Limiting::Usual(Limits::NONE),
            values: Values::Unsigned,
            reads: Reads::Everything,
            need: Need::Nothing,
            takes_nan: false,
            is_of_simulation: false,
            is_of_image: false,
            catches: &[],
            principle: None,
            fix: None,
        }
    }
}

/// Where a probe's limits come from.
#[derive(Clone, Copy)]
pub enum Limiting {
    /// These hold unless the case gives `max`, `min` or `versus`.
    Usual(Limits<Amount>),
    /// The probe's own `within` is its `max` by another name.
    Within(Amount),
    /// The case must give one, because nothing else could fail the test.
    Required,
    /// The case may give none.
    Fixed(Limits<Amount>),
}

impl Limiting {
    /// What holds if the case gives no limit.
    pub fn usual(self) -> Limits<Amount> {
        match self {
            Self::Usual(limits) | Self::Fixed(limits) => limits,
            Self::Within(max) => Limits::at_most(max),
            Self::Required => Limits::NONE,
        }
    }
}

/// What the headline value can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Unsigned,
    Signed,
    /// From nothing to the whole.
    Shares,
}

/// What a probe looks at. A run keeps the least that serves all of its probes.
#[derive(Clone, Copy)]
pub enum Reads<'a> {
    /// No motion, so the case need not choose a clip.
    Rig,
    /// Each judged frame once, as it is played. All such probes of a run share one playing.
    Frames(&'a dyn Folding),
    /// Frames in order, through [`Evidence::frames_of`](super::Evidence::frames_of), as often as it likes.
    /// A long run is played again each time, and not kept.
    Passes,
    /// A few bones at any sample, through `Trace::world`.
    Bones(&'a dyn ChoosesBones),
    Everything,
}

/// A second run that a probe wants, as [`Evidence::other`](super::Evidence::other).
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

#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub rig: Option<Node>,
    pub engine: Option<Node>,
    pub schedule: Option<Node>,
}

/// A kind of fault that `rigprobe mutate` puts into a motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Slide,
    Sink,
    Jitter,
    Pop,
    Stretch,
    Freeze,
    Ring,
    Drift,
}
