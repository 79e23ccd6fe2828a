//! Plays a Spine 4.3 skeleton as the official runtime does, to the bit. `docs/spine.md` says where
//! the rules come from.

mod body;
mod curve_walk;
mod deform;
mod faults;
mod ik;
mod order;
mod path;
mod physics;
mod read_back;
mod slider;
mod timelines;
mod transform;

use body::{Body, Update};
pub use faults::PLANTS;
use faults::{Fault, Faults, Sound};
use glam::{DAffine3, DVec2};
use physics::Phase;
use timelines::Blend;

use super::Steps;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::pose::ClipTime;
use crate::rig::Rig;
use crate::rig::spine::Spine;
use crate::rig::spine::animation::Timeline as Keyed;
use crate::rig::spine::attachment::SlotState;
use crate::rig::spine::constraint::Kind;
use crate::rig::spine::plane::Place;
use crate::schedule::{Step, Timeline};
use crate::trace::{Output, Stream};

/// Where a clip was before it started: earlier than any key.
const NOT_STARTED: f64 = -1.0;

pub fn start<'a>(
    rig: &'a Rig,
    timeline: &'a Timeline,
    plant: Option<&'static Plant>,
) -> Result<Box<dyn Stream + 'a>, Mistake> {
    let spine = spine_of(rig)?;
    let is_dressed = !spine.digested_slots.is_empty();
    // Compiled twice, so that a run with no plant never asks about one.
    Ok(match plant.and_then(Fault::of) {
        Some(fault) => Box::new(Playing::new(Body::new(spine, fault, is_dressed), timeline)?),
        None => Box::new(Playing::new(Body::new(spine, Sound, is_dressed), timeline)?),
    })
}

/// What each slot shows at each sample.
pub fn slot_history(rig: &Rig, timeline: &Timeline) -> Result<Vec<Vec<SlotState>>, Mistake> {
    let (mut playing, mut slot_history) = (Playing::new(Body::new(spine_of(rig)?, Sound, true), timeline)?, Vec::new());
    while playing.advance()?.is_some() {
        slot_history.push(playing.body.slot_states.clone());
    }
    Ok(slot_history)
}

struct Playing<'a, F> {
    body: Body<'a, F>,
    order: Vec<Update>,
    timeline: &'a Timeline,
    steps: Steps<'a>,
    /// The clip's time at the step before, and how many playbacks had begun by then.
    before: Option<(f64, usize)>,
    world: Vec<DAffine3>,
    digests: Vec<f64>,
}

impl<'a, F: Faults> Playing<'a, F> {
    fn new(body: Body<'a, F>, timeline: &'a Timeline) -> Result<Self, Mistake> {
        check(body.spine, timeline)?;
        let (order, steps) = (order::of(&body), Box::new(timeline.steps()));
        Ok(Self { body, order, timeline, steps, before: None, world: Vec::new(), digests: Vec::new() })
    }

    /// Steps to the next sample, and gives its time.
    fn advance(&mut self) -> Result<Option<f64>, Mistake> {
        let (spine, body) = (self.body.spine, &mut self.body);
        for step in &mut self.steps {
            let (clip, begun) = (only_clip(&step)?, self.timeline.playbacks_begun(step.time));
            body.place = step.root.map_or(Ok(Place::ORIGIN), |root| place(&root, spine.metres()))?;
            body.return_to_setup();
            if let Some(ClipTime { clip, time, .. }) = clip {
                let last = self.before.filter(|before| before.1 == begun).map_or(NOT_STARTED, |before| before.0);
                body.apply(&spine.skeleton.animations[clip], [last, time], Blend::FromSetup);
            }
            self.before = clip.map(|clip| (clip.time, begun));
            body.clock += step.dt;
            body.pass(
                &self.order,
                self.timeline.physics.then_some(if step.reset { Phase::Reset } else { Phase::Update }),
            );
            if step.sample {
                return Ok(Some(step.time));
            }
        }
        Ok(None)
    }
}

impl<F: Faults> Stream for Playing<'_, F> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let Some(time) = self.advance()? else { return Ok(None) };
        let (body, spine) = (&self.body, self.body.spine);
        let active = body.bones.iter().zip(&spine.in_rig).filter(|(_, place)| place.is_some());
        self.world.clear();
        self.world.extend(active.map(|(bone, _)| bone.world.lifted(spine.metres())));
        self.digests.clear();
        self.digests.extend(spine.digested_slots.iter().map(|&slot| digest(&body.vertices(slot))));
        Ok(Some(Output { time, world: &self.world, channels: &self.digests }))
    }
}

/// 32-bit FNV-1a, which is three lines in any adapter's language.
fn digest(vertices: &[DVec2]) -> f64 {
    let bytes = vertices.iter().flat_map(DVec2::to_array).flat_map(f64::to_le_bytes);
    bytes.fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)).into()
}

fn check(spine: &Spine, timeline: &Timeline) -> Result<(), Mistake> {
    if timeline.root_motion.is_some() {
        return Err(Mistake::new("the spine engine cannot add up `root_motion`").help("drive `root.at.x` instead"));
    }
    if !timeline.physics {
        return Ok(());
    }
    let resets = |clip: usize| {
        spine.skeleton.animations[clip].timelines.iter().any(|keyed| matches!(keyed, Keyed::Reset { .. }))
    };
    if timeline.clips_played_backwards().any(resets) {
        return Err(Mistake::new("an animation with physics reset keys cannot play backwards")
            .help("a runtime takes each step back for a whole loop, and resets on every one"));
    }
    let steps = spine.skeleton.constraints.iter().filter_map(|constraint| match &constraint.kind {
        Kind::Physics(physics) => Some(timeline.longest_duration() / physics.step),
        _ => None,
    });
    limits::STEPS.check(steps.fold(0.0, f64::max) as u64).map_err(Mistake::new)
}

fn spine_of(rig: &Rig) -> Result<&Spine, Mistake> {
    rig.spine.as_deref().ok_or_else(|| Mistake::new("the spine engine plays only Spine rigs"))
}

fn only_clip(step: &Step) -> Result<Option<ClipTime>, Mistake> {
    if !step.drives.is_empty() {
        return Err(Mistake::new("the spine engine can drive only the whole rig, as in `root.at.x`"));
    }
    match step.clips[..] {
        [] => Ok(None),
        [clip] if clip.weight == 1.0 => Ok(Some(clip)),
        _ => {
            Err(Mistake::new("the spine engine cannot mix animations")
                .help("leave out `mix`, to cut from one to the next"))
        }
    }
}

fn place(root: &DAffine3, metres: f64) -> Result<Place, Mistake> {
    let (x, y, z, at) = (root.x_axis, root.y_axis, root.z_axis, root.translation);
    if [x.y, x.z, y.x, y.z, z.x, z.y, at.z] != [0.0; 7] {
        return Err(Mistake::new("a Spine skeleton can be moved and scaled in X and Y, but not turned or moved in Z"));
    }
    Ok(Place { at: at.truncate() / metres, scale: DVec2::new(x.x, y.y) })
}
