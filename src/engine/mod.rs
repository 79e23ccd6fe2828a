//! Engines turn a rig and steps into frames.

mod dynamics;
mod keyframes;
mod outside;
mod spec;
#[cfg(feature = "spine")]
mod spine;
#[cfg(not(feature = "spine"))]
#[path = "spine/left_out.rs"]
mod spine;
mod springbone;

#[cfg(any(fuzzing, test))]
pub use outside::fuzz;
pub use outside::{
    Bone, Channel, ClipInfo, ClipPlay, Drive, EngineError, Impulse, OutsideEngines, Request, Runtime, RuntimeError,
    Runtimes, Step as RequestStep,
};
pub use spec::{EngineSpec, Launch, OutsideSpec};
pub use spine::{PLANTS, slot_history};

use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::rig::Rig;
use crate::rig::physics::PartKind;
use crate::schedule::{Step, Timeline};
use crate::trace::Stream;

type Steps<'a> = Box<dyn Iterator<Item = Step> + 'a>;

/// Our own engines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Keyframes,
    Dynamics,
    Springbone,
    Spine,
}

impl Builtin {
    /// The engine that simulates what the rig has.
    pub fn native_to(rig: &Rig) -> Self {
        let physics = &rig.physics;
        let follows = physics.camera.as_ref().is_some_and(|camera| camera.follow.is_some());
        if rig.needs_spine_runtime() {
            Self::Spine
        } else if follows || physics.parts.iter().any(|part| !matches!(part.kind, PartKind::Spring(_))) {
            Self::Dynamics
        } else if physics.parts.is_empty() && physics.constraints.is_empty() {
            Self::Keyframes
        } else {
            Self::Springbone
        }
    }

    pub fn start<'a>(
        self,
        rig: &'a Rig,
        timeline: &'a Timeline,
        plant: Option<&'static Plant>,
    ) -> Result<Box<dyn Stream + 'a>, Mistake> {
        Ok(match self {
            Self::Spine => spine::start(rig, timeline, plant)?,
            _ if rig.needs_spine_runtime() => {
                return Err(Mistake::new("of our own engines, only `spine` plays a Spine rig")
                    .help("for keys alone, set `physics: none`"));
            }
            Self::Dynamics if timeline.physics => Box::new(dynamics::Dynamics::new(rig, timeline)),
            Self::Keyframes | Self::Dynamics => Box::new(keyframes::Keyframes::new(rig, timeline)),
            Self::Springbone => Box::new(springbone::Springbone::new(rig, timeline)?),
        })
    }

    /// The channels that the engine adds to the rig's.
    pub fn own_channels(self, rig: &Rig, timeline: &Timeline) -> Vec<String> {
        if self == Self::Dynamics && timeline.physics { dynamics::energy_channels(rig, timeline) } else { Vec::new() }
    }

    /// About how many more steps than the timeline's the engine takes, by dividing them.
    pub fn own_steps(self, timeline: &Timeline) -> u64 {
        let divides = self == Self::Dynamics && timeline.physics && timeline.substeps.is_none();
        if divides { (timeline.duration() / dynamics::LONGEST_STEP).ceil() as u64 } else { 0 }
    }
}

/// For an engine that has nothing to push. With physics off, no engine is asked to.
fn refuse_impulses(step: &Step, timeline: &Timeline, engine: &str) -> Result<(), Mistake> {
    match step.impulses.first().filter(|_| timeline.physics) {
        Some(impulse) => Err(Mistake::new(format!("the {engine} engine cannot apply an impulse")).at(&impulse.origin)),
        None => Ok(()),
    }
}

/// The `rig` and `schedule` of a case that stands at the top of the repository.
#[cfg(test)]
fn rig_and_timeline(case: &str) -> (std::sync::Arc<Rig>, Timeline) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/case.yaml");
    let case = crate::base::yaml::from_text(path.as_ref(), case.to_owned()).unwrap();
    let rig = crate::author::RigSpec::read(case.get("rig").unwrap(), 0).unwrap().build(&Default::default()).unwrap();
    let schedule = crate::schedule::ScheduleSpec::read(case.get("schedule").unwrap(), &Default::default()).unwrap();
    let timeline = schedule.bind(&rig, None).unwrap();
    (rig, timeline)
}
