//! Which joints a metric reads, and their positions at the rate that it was published for.

use std::ops::Range;

use glam::DVec3;

use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::selector::Selector;
use crate::base::words::says;
use crate::base::yaml::Placed;
use crate::probe::limbs::anatomy::HIPS;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{Evidence, Recording, Refusal};
use crate::schedule::{SAME_INSTANT, stored_time_error};

/// The chosen bones; or else those that move the skin, which leaves out roots and controls; or else all.
pub fn body(run: &Recording, selector: Option<&Selector>) -> Result<Vec<usize>, Refusal> {
    let mut bones = run.bones(selector)?;
    if selector.is_none() {
        let (deforms, camera) = (run.rig.deforming_bones()?, run.rig.camera_bone());
        let has_mesh = deforms.contains(&true);
        bones.retain(|&bone| (deforms[bone] || !has_mesh) && Some(bone) != camera);
    }
    if bones.is_empty() { Err(Refusal::no_evidence("the rig has only a camera")) } else { Ok(bones) }
}

/// The chosen bone; or else the highest that is named like one; or else the lowest that holds all of `joints`.
pub fn pelvis(run: &Recording, chosen: Option<&Placed<String>>, joints: &[usize]) -> Result<usize, Refusal> {
    if let Some(name) = chosen {
        return Ok(run.rig.bone_at(name)?);
    }
    let is_named = |&bone: &usize| says(&run.trace.bones[bone], HIPS);
    let named = (0..run.trace.bones.len()).filter(is_named).min_by_key(|&bone| run.rig.lineage(bone).count());
    let holds_all = |&above: &usize| joints.iter().all(|&joint| run.rig.is_within(joint, above));
    let common = || run.rig.lineage(*joints.first()?).find(holds_all);
    named
        .or_else(common)
        .ok_or_else(|| Refusal::no_evidence("no bone is named like a pelvis or holds all the joints; give `pelvis`"))
}

pub fn positions(run: &Recording, sample: usize, joints: &[usize], space: SolidSpace) -> Result<Vec<DVec3>, Refusal> {
    let undo = space.undo(run, sample)?;
    let world = joints.iter().map(|&joint| run.trace.position(sample, joint));
    Ok(world.map(|at| undo.map_or(at, |undo| undo.transform_point3(at))).collect())
}

pub struct Frame {
    /// The run's sample that is nearest.
    pub sample: usize,
    pub joints: Vec<DVec3>,
}

/// Each unbroken stretch of the judged samples, at `rate` from its start. A teleport breaks a stretch.
pub fn resampled(
    evidence: &Evidence,
    joints: &[usize],
    space: SolidSpace,
    rate: f64,
) -> Result<Vec<Vec<Frame>>, Refusal> {
    let (run, times) = (evidence.run, evidence.run.trace.times());
    let take = |stretch: Range<usize>| {
        let mut samples: Vec<_> = stretch.collect();
        samples.dedup_by(|later, earlier| times[*later] - times[*earlier] < SAME_INSTANT);
        let poses =
            samples.iter().map(|&sample| positions(run, sample, joints, space)).collect::<Result<Vec<_>, _>>()?;
        let times: Vec<_> = samples.iter().map(|&sample| times[sample]).collect();
        let (start, end) = (times[0], times[times.len() - 1]);
        let last = ((end - start + stored_time_error(end)) * rate) as u64;
        limits::TRACE_BYTES
            .check(last.saturating_mul((size_of::<Frame>() + size_of_val(&poses[0][..])) as u64))
            .map_err(Mistake::new)?;
        let frame = |index: u64| {
            let time = start + index as f64 / rate;
            let first = times.partition_point(|&own| own <= time).saturating_sub(2).min(times.len().saturating_sub(4));
            let weights = lagrange(&times, first..times.len().min(first + 4), time);
            let nearest = weights.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(first, |heaviest| heaviest.0);
            let joint = |joint: usize| weights.iter().map(|&(pose, weight)| poses[pose][joint] * weight).sum();
            Frame { sample: samples[nearest], joints: (0..joints.len()).map(joint).collect() }
        };
        Ok((0..=last).map(frame).collect())
    };
    evidence.unbroken().into_iter().map(take).collect()
}

/// The weights of the cubic through four samples. Straight lines would put a corner at each, and so add jerk.
fn lagrange(times: &[f64], near: Range<usize>, time: f64) -> Vec<(usize, f64)> {
    let weight = |own: usize| {
        let others = near.clone().filter(|&other| other != own);
        (own, others.map(|other| (time - times[other]) / (times[own] - times[other])).product())
    };
    near.clone().map(weight).collect()
}
