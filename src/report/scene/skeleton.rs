//! Which lines of a skeleton are its body.

use super::samples::survey;
use crate::probe::Recording;

/// For each bone, whether the line from its parent is a limb. The line to a bone's tip always is.
pub fn limbs(run: &Recording) -> Vec<bool> {
    let (rig, trace) = (&run.rig, &run.trace);
    let deforms = rig.deforming_bones().unwrap_or_default();
    let has_mesh = deforms.contains(&true);
    let rest = |bone: usize| rig.rest_world()[bone].translation;
    let survey = survey(&(0..trace.times().len()));
    // A line from a root on the ground up to the hips is no part of the body.
    let is_tether = |parent: usize, bone: usize| {
        let lengths = survey.iter().map(|&at| trace.position(at, bone).distance(trace.position(at, parent)));
        let (least, most) = lengths.fold((f64::MAX, 0.0_f64), |(a, b), length| (a.min(length), b.max(length)));
        let is_idle = has_mesh && !deforms[parent];
        rig.lineage(parent).all(|above| rest(above) == rest(parent)) && (is_idle || least < 0.8 * most || most == 0.0)
    };
    let is_camera = |bone: usize| rig.physics.cameras.iter().any(|camera| camera.bone == bone);
    // A 2D rig's bones have lengths of their own, and often stand far from their parents.
    let is_limb = |parent: usize, bone: usize| !rig.is_flat() && !is_camera(bone) && !is_tether(parent, bone);
    rig.bones.iter().zip(0..).map(|(own, bone)| own.parent.is_some_and(|parent| is_limb(parent, bone))).collect()
}
