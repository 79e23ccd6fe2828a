//! Two-bone IK.

use glam::DVec3;

use super::Skeleton;

/// Turns `hip` and `knee` to bring `foot` as near to `goal` as they reach. The world transforms below the knee go stale.
/// `pole` is which way the knee points, in the space above the hip; by default, as it is posed.
pub fn reach(skeleton: &mut Skeleton, bones @ [hip, knee, foot]: [usize; 3], goal: DVec3, pole: Option<DVec3>) {
    let [top, middle, end] = bones.map(|bone| skeleton.position(bone));
    let (upper, lower) = (top.distance(middle), middle.distance(end));
    let line = (goal - top).normalize_or((end - top).normalize_or(DVec3::NEG_Y));
    let span = top.distance(goal).max((upper - lower).abs()).min(upper + lower);
    let keyed_bend = || (middle - top).reject_from_normalized((end - top).normalize_or(line));
    let pole = pole.map_or_else(keyed_bend, |pole| skeleton.above(hip).transform_vector3(pole));
    let outward = pole.reject_from_normalized(line).try_normalize().unwrap_or_else(|| line.any_orthonormal_vector());
    // The law of cosines, as the knee's distance along the line and out from it.
    let along = if span > 0.0 { (upper * upper - lower * lower + span * span) / (2.0 * span) } else { 0.0 };
    let bent = top + line * along + outward * (upper * upper - along * along).max(0.0).sqrt();
    skeleton.aim(hip, skeleton.pose.locals[knee].at, bent);
    skeleton.aim(knee, skeleton.pose.locals[foot].at, top + line * span);
}
