//! The faults that `rigprobe mutate` plants in a trace. Each is a function of time, so that the
//! runs which a probe derives from this one have it too.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};

use crate::base::maths;
use crate::base::quantity::Dimension;
use crate::base::random::Random;
use crate::base::yaml::Node;
use crate::probe::{Flaw, KINDS, Kind, Largest, Recording, Refusal};
use crate::rig::Rig;
use crate::schedule::SAME_INSTANT;

/// Each is plain to the eye, and not much more. These two are shares of the rig's size.
const SLIDE: f64 = 0.03;
const SINK: f64 = 0.05;
const SLIDE_HERTZ: f64 = 1.25;
const JITTER_DEGREES: f64 = 3.0;
const POP_DEGREES: f64 = 40.0;
const STRETCH: f64 = 0.15;
/// Of the run.
const FROZEN_SHARE: f64 = 0.2;
const RING_DEGREES: f64 = 8.0;
const RING_HERTZ: f64 = 4.3;
const DRIFT_DEGREES: f64 = 12.0;

impl Flaw {
    pub const ALL: [Self; 8] =
        [Self::Slide, Self::Sink, Self::Jitter, Self::Pop, Self::Stretch, Self::Freeze, Self::Ring, Self::Drift];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The probes that are meant for it, best first. `place` stands in for where a case would name them.
    pub fn usual_probes(self, place: &Node) -> Vec<&'static str> {
        let rank =
            |kind: &Kind| kind.plain(place)?.describe().catches.iter().find(|own| own.0 == self).map(|own| own.1);
        let mut ranked: Vec<_> = KINDS.iter().filter_map(|kind| Some((rank(kind)?, kind.name))).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, name)| name).collect()
    }
}

/// A fault, fitted to one run.
#[derive(Clone, Debug)]
pub struct Mutation {
    fault: Flaw,
    /// The bone that turns or stretches, with all below it.
    bone: String,
    /// In the bone's own space.
    axis: DVec3,
    size: f64,
    /// Of the run.
    end: f64,
    /// When a pop or a freeze starts, and the first time after it.
    span: (f64, f64),
    /// What a person would see.
    pub seen: String,
}

/// A mutation that is being laid over a run's poses, in order.
pub struct Mutating<'a> {
    mutation: &'a Mutation,
    /// With its parent. `None` if this run lacks it.
    bone: Option<(usize, Option<usize>)>,
    moved: Vec<usize>,
    frozen: Option<Vec<DAffine3>>,
}

impl Mutating<'_> {
    pub fn apply(&mut self, time: f64, pose: &mut [DAffine3]) {
        let (mutation, Some((bone, parent))) = (self.mutation, self.bone) else { return };
        let is_in_span = (mutation.span.0 - SAME_INSTANT..mutation.span.1 - SAME_INSTANT).contains(&time);
        if mutation.fault == Flaw::Freeze && is_in_span {
            let held = self.frozen.get_or_insert_with(|| pose.to_vec());
            pose.copy_from_slice(held);
        } else if let Some(change) = mutation.change(time, is_in_span, &pose[bone], parent.map(|parent| &pose[parent]))
        {
            for &bone in &self.moved {
                pose[bone] = change * pose[bone];
            }
        }
    }
}

impl Mutation {
    /// `None` if the run has nothing that this fault could spoil.
    pub fn fit(fault: Flaw, run: &Recording) -> Result<Option<Self>, Refusal> {
        let (times, size) = (run.trace.times(), run.size()?);
        let Some(limb) = busiest_limb(run) else { return Ok(None) };
        let middle = times.len() / 2;
        let frozen = ((times.len() as f64 * FROZEN_SHARE) as usize).max(2);
        let samples = if fault == Flaw::Freeze {
            middle.saturating_sub(frozen / 2)..middle + frozen / 2 + 1
        } else {
            middle..middle + 1
        };
        let applies = match fault {
            Flaw::Sink => size > 0.0,
            _ if samples.end >= times.len() || samples.start == 0 => false,
            Flaw::Slide => size > 0.0,
            Flaw::Stretch => limb.pivot != limb.end,
            Flaw::Freeze => samples.clone().any(|sample| run.trace.pose(sample) != run.trace.pose(samples.start)),
            _ => true,
        };
        if !applies {
            return Ok(None);
        }
        let bone = run.trace.bones[if fault == Flaw::Stretch { limb.end } else { limb.pivot }].clone();
        let length = |share: f64| run.reported(Dimension::Length).show(size * share);
        let frames = run.frames(samples.start, samples.end - 1);
        let seen = match fault {
            Flaw::Slide => format!("the whole rig slides to and fro by {}", length(SLIDE)),
            Flaw::Sink => format!("the whole rig is {} too low", length(SINK)),
            Flaw::Jitter => format!("`{bone}` shakes by up to {JITTER_DEGREES}°"),
            Flaw::Pop => format!("`{bone}` is {POP_DEGREES}° out in {frames}"),
            Flaw::Stretch => format!("`{bone}` moves up to {}% further from its parent", STRETCH * 100.0),
            Flaw::Freeze => format!("everything stands still in {frames}"),
            Flaw::Ring => format!("`{bone}` swings by {RING_DEGREES}° and never settles"),
            Flaw::Drift => format!("`{bone}` creeps round by {DRIFT_DEGREES}° over the run"),
        };
        let span = (times[samples.start], times.get(samples.end).copied().unwrap_or(f64::INFINITY));
        Ok(Some(Self { fault, bone, axis: limb.axis, size, end: times[times.len() - 1], span, seen }))
    }

    pub fn start(&self, rig: &Rig) -> Mutating<'_> {
        let bone = rig.bone_named(&self.bone).ok();
        let is_whole = matches!(self.fault, Flaw::Slide | Flaw::Sink | Flaw::Freeze);
        let moved = match bone.filter(|_| !is_whole) {
            Some(bone) => rig.subtree(bone),
            None => (0..rig.bones.len()).filter(|&bone| Some(bone) != rig.camera_bone()).collect(),
        };
        Mutating { mutation: self, bone: bone.map(|bone| (bone, rig.bones[bone].parent)), moved, frozen: None }
    }

    /// What to lay over the world transform of each bone that it moves.
    fn change(&self, time: f64, is_in_span: bool, own: &DAffine3, parent: Option<&DAffine3>) -> Option<DAffine3> {
        let wave = |hertz: f64| maths::sin(TAU * hertz * time);
        let shift = |by: DVec3| Some(DAffine3::from_translation(by));
        let degrees = match self.fault {
            Flaw::Slide => return shift(DVec3::X * self.size * SLIDE * wave(self.whole_cycles(SLIDE_HERTZ))),
            Flaw::Sink => return shift(DVec3::NEG_Y * self.size * SINK),
            Flaw::Stretch => {
                return shift(
                    (own.translation - parent?.translation) * STRETCH * wave(0.5 / self.end) * wave(0.5 / self.end),
                );
            }
            Flaw::Jitter => Random::new(0, time.to_bits()).between(-JITTER_DEGREES, JITTER_DEGREES),
            Flaw::Pop if is_in_span => POP_DEGREES,
            Flaw::Pop | Flaw::Freeze => return None,
            Flaw::Ring => RING_DEGREES * wave(self.whole_cycles(RING_HERTZ)),
            Flaw::Drift => DRIFT_DEGREES * time / self.end,
        };
        let turn = maths::turn_about(own.transform_vector3(self.axis).try_normalize()?, degrees.to_radians());
        Some(DAffine3::from_rotation_translation(turn, own.translation - turn * own.translation))
    }

    /// The nearest rate that ends where it began, so that a loop's seam does not give the fault away.
    fn whole_cycles(&self, hertz: f64) -> f64 {
        (hertz * self.end).round().max(1.0) / self.end
    }
}

struct Limb {
    end: usize,
    /// What `end` hangs from, or `end` itself if that is all there is.
    pivot: usize,
    /// Across the limb, in the pivot's space. For a flat rig it is Z.
    axis: DVec3,
}

/// The bone that travels furthest, of those that stand off from their parent and are no mere control.
fn busiest_limb(run: &Recording) -> Option<Limb> {
    let (rig, trace) = (&run.rig, &run.trace);
    let deforms = rig.deforming_bones().unwrap_or_default();
    let camera = rig.camera_bone();
    let (has_mesh, least) = (deforms.contains(&true), 1e-3 * run.size().unwrap_or(0.0));
    let shows = |&bone: &usize| Some(bone) != camera && (!has_mesh || deforms[bone]);
    let offset = |bone: usize| Some(trace.position(0, bone) - trace.position(0, rig.bones[bone].parent?));
    let stands_off = |&bone: &usize| offset(bone).is_some_and(|offset| offset.length() > least);
    let travel = |bone: usize| {
        let steps = (1..trace.times().len())
            .map(|sample| trace.position(sample, bone).distance(trace.position(sample - 1, bone)));
        (steps.sum::<f64>(), bone)
    };
    let bones = || (0..rig.bones.len()).filter(shows);
    let jointed = bones().filter(stands_off).map(travel).collect::<Largest<_>>().0;
    let (_, end) = jointed.or_else(|| bones().map(travel).collect::<Largest<_>>().0)?;
    let pivot = jointed.and(rig.bones[end].parent).unwrap_or(end);
    let along = trace.pose(0)[pivot].inverse().transform_point3(trace.position(0, end)).normalize_or(DVec3::X);
    Some(Limb { end, pivot, axis: if along.z.abs() < 0.7 { DVec3::Z } else { DVec3::X } })
}
