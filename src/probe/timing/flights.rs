//! Finds when a thing or a body is in the air, and what it is that flies.

use std::ops::Range;

use glam::DVec3;

use crate::base::selector::Selector;
use crate::base::words::says;
use crate::probe::limbs::anatomy;
use crate::probe::spans::runs;
use crate::probe::subject::Point;
use crate::probe::viewpoint::{Space, Viewpoint};
use crate::probe::{Evidence, Recording, Refusal};

/// A body is in the air when its lowest joint is this share of its size above the floor.
const CLEARANCE: f64 = 0.03;

/// A body may spend this share of the run below its floor.
const SUNK_SHARE: f64 = 0.1;

/// In seconds. In less, a body drops 5 cm, which its swinging limbs drown.
const SHORTEST_LEAP: f64 = 0.2;

/// A foot that keeps within this share of the body's size, for so many seconds, stands on something.
const STANDING: (f64, f64) = (0.01, 0.125);

/// In m/s². A body that rises and falls less than this gravity would make it is hovering.
const LEAST_GRAVITY: f64 = 1.0;

/// A hop lower than this share of the whole path's height is a settle.
const LOWEST_HOP: f64 = 0.02;

pub struct Flyer<'a> {
    pub name: String,
    pub bone: Option<usize>,
    /// At every sample of the run.
    pub world: Vec<DVec3>,
    /// The same, in the probe's space.
    pub seen: Vec<DVec3>,
    /// The same, in the space in which flights are found. An image has no floor, so for that it is the world.
    points: Vec<DVec3>,
    upright: Viewpoint<'a>,
    /// Empty unless it is a body with feet.
    joints: Vec<usize>,
}

impl<'a> Flyer<'a> {
    /// Each chosen bone; or a body's centre of mass; or else the bones that rise and fall by themselves.
    pub fn all(
        &Evidence { run, judged, .. }: &Evidence<'a>,
        chosen: Option<&Selector>,
        (space, root): (Space, Option<&Selector>),
    ) -> Result<Vec<Self>, Refusal> {
        let (rig, shown, samples) = (&run.rig, anatomy::shown(run)?, 0..run.trace.times().len());
        let viewpoint = |space: Space, bone: usize| Viewpoint::new(run, (space, root), Point::origin(bone), judged[0]);
        let upright = |bone: usize| viewpoint(if space == Space::Camera { Space::World } else { space }, bone);
        let flyer = |name: String, bone: Option<usize>, anchor: usize, world: Vec<DVec3>, joints: Vec<usize>| {
            let (upright, at) = (upright(anchor)?, |sample: usize| world[sample]);
            let (seen, points) = (viewpoint(space, anchor)?.follow(at, judged)?, upright.follow(at, judged)?);
            Ok(Self { name, bone, world, seen, points, upright, joints })
        };
        let feet = anatomy::named(rig, &shown, anatomy::FEET);
        let in_foot = |bone: usize| rig.lineage(bone).any(|above| feet.contains(&above));
        // The roots above the hips stay on the ground while the body leaves it.
        let is_root = |bone: usize| says(&rig.bones[bone].name, &["root"]);
        let carries_all = |bone: usize| feet.iter().all(|&foot| rig.is_within(foot, bone));
        let is_trunk = |bone: usize| carries_all(bone) && !is_root(bone) && says(&rig.bones[bone].name, anatomy::HIPS);
        let is_joint = |bone: usize| {
            let top = rig.lineage(bone).find(|&above| carries_all(above));
            // A mesh's own node, beside the skeleton, is no joint.
            let hangs_from_skeleton = top.is_some() && top == rig.lineage(feet[0]).find(|&above| carries_all(above));
            is_trunk(bone) || !carries_all(bone) && hangs_from_skeleton
        };
        let in_body = |&bone: &usize| !feet.is_empty() && (in_foot(bone) || shown.contains(&bone) && is_joint(bone));
        let joints: Vec<_> = (0..rig.bones.len()).filter(in_body).collect();
        let of_bone = |bone: usize| {
            let world = samples.clone().map(|sample| run.trace.position(sample, bone)).collect();
            let has_feet = feet.iter().any(|&foot| rig.is_within(foot, bone));
            let joints = if has_feet { joints.clone() } else { Vec::new() };
            flyer(format!("`{}`", run.trace.bones[bone]), Some(bone), bone, world, joints)
        };
        if chosen.is_some() {
            return run.bones(chosen)?.into_iter().map(of_bone).collect();
        }
        let top = joints.iter().copied().min_by_key(|&joint| rig.lineage(joint).count());
        if let Some((top, world)) = top.zip(centre_of_mass(run, &joints)) {
            return Ok(vec![flyer("the body".to_owned(), None, top, world, joints.clone())?]);
        }
        // With legs but no feet, nothing tells a leap from the bob of a stride.
        if shown.iter().any(|&bone| says(&rig.bones[bone].name, &["leg", "thigh"])) {
            return Ok(Vec::new());
        }
        let mut free = Vec::new();
        for bone in shown {
            free.extend(is_free(run, bone, &upright(bone)?)?.then_some(bone));
        }
        // In root space a lift rises by itself, and so does what is thrown in it.
        let carries = |bone: usize| free.iter().any(|&other| rig.is_below(other, bone));
        free.iter().copied().filter(|&bone| !carries(bone)).map(of_bone).collect()
    }

    pub fn is_body(&self) -> bool {
        !self.joints.is_empty()
    }

    /// The samples in the air, without the contacts, which seldom fall on one.
    pub fn flights(&self, run: &Recording, stretch: Range<usize>) -> Result<Vec<Range<usize>>, Refusal> {
        Ok(if self.is_body() {
            self.leaps(run, stretch, run.size()?)
        } else {
            self.hops(run, stretch, run.least_motion()?)
        })
    }

    /// From each low point to the next.
    fn hops(&self, run: &Recording, stretch: Range<usize>, noise: f64) -> Vec<Range<usize>> {
        let (times, height) = (run.trace.times(), |sample: usize| self.points[sample].y);
        let span = |samples: Range<usize>| {
            samples.clone().map(height).fold(f64::MIN, f64::max) - samples.map(height).fold(f64::MAX, f64::min)
        };
        let rise = |step: usize| (height(step + 1) - height(step)) / (times[step + 1] - times[step]);
        let way = |step: usize| if rise(step).abs() > 10.0 * noise { rise(step).signum() } else { 0.0 };
        let steps = stretch.start..stretch.end - 1;
        let rises = runs(steps.clone(), |step| way(step) > 0.0);
        let hop = |fall: Range<usize>| {
            // The two samples round an apex may be level, as may a whole frame of a baked clip.
            let leads_in = |rise: &&Range<usize>| rise.end <= fall.start && times[fall.start] - times[rise.end] < 0.06;
            let start = rises.iter().rev().find(leads_in).map_or(fall.start, |rise| rise.start);
            start + usize::from(start > stretch.start)..fall.end + usize::from(fall.end + 1 == stretch.end)
        };
        let least = LOWEST_HOP * span(stretch.clone());
        runs(steps, |step| way(step) < 0.0).into_iter().map(hop).filter(|hop| span(hop.clone()) > least).collect()
    }

    /// The stretches in which no part of the body is near the floor, and no foot stands on anything.
    fn leaps(&self, run: &Recording, stretch: Range<usize>, size: f64) -> Vec<Range<usize>> {
        let times = run.trace.times();
        let place = |sample: usize, joint: usize| {
            self.upright.see(sample, run.trace.position(sample, joint)).unwrap_or(DVec3::NAN)
        };
        let lowest = |sample: usize| self.joints.iter().map(|&joint| place(sample, joint).y).fold(f64::MAX, f64::min);
        let mut heights: Vec<_> = (0..times.len()).map(lowest).filter(|height| height.is_finite()).collect();
        heights.sort_by(f64::total_cmp);
        let floor = heights.get((heights.len() as f64 * SUNK_SHARE) as usize).copied().unwrap_or(0.0);
        let ankles = anatomy::named(&run.rig, &self.joints, anatomy::FEET);
        let feet: Vec<_> = ankles.into_iter().flat_map(|ankle| run.rig.subtree(ankle)).collect();
        let stands = |leap: &Range<usize>, sample: usize| {
            let later = times.partition_point(|&time| time < times[sample] + STANDING.1 - 1e-6);
            let stays = |&foot: &usize| {
                let near = |other| place(other, foot).distance(place(sample, foot)) < STANDING.0 * size;
                (sample..=later).all(near)
            };
            later < leap.end && feet.iter().any(stays)
        };
        let is_leap = |leap: &Range<usize>| {
            let [first, last] = [leap.start, leap.end - 1];
            let apex = leap.clone().map(|sample| self.points[sample].y).fold(f64::MIN, f64::max);
            // A clip that plays in place tucks its feet up, and leaves the rise and the fall to the game.
            let (rise, seconds) = (apex - self.points[first].y.max(self.points[last].y), times[last] - times[first]);
            let arcs = rise > (STANDING.0 * size).max(LEAST_GRAVITY * seconds * seconds / 8.0);
            seconds >= SHORTEST_LEAP && arcs && !leap.clone().any(|sample| stands(leap, sample))
        };
        runs(stretch, |sample| lowest(sample) > floor + CLEARANCE * size).into_iter().filter(is_leap).collect()
    }
}

/// Whether a bone rises and falls while nothing above it does, or turns.
fn is_free(run: &Recording, bone: usize, viewpoint: &Viewpoint) -> Result<bool, Refusal> {
    let (noise, samples) = (run.least_motion()?, || 0..run.trace.times().len());
    let rises = |bone: usize| {
        let height =
            |sample: usize| viewpoint.see(sample, run.trace.position(sample, bone)).map_or(f64::NAN, |seen| seen.y);
        samples().any(|sample| (height(sample) - height(0)).abs() > noise)
    };
    let turns = |bone: usize| {
        let axes = |sample: usize| {
            (viewpoint.space.axes(run, sample).unwrap_or_default() * run.trace.pose(sample)[bone]).matrix3
        };
        samples().any(|sample| !axes(sample).abs_diff_eq(axes(0), 1e-4))
    };
    // What is above the root is not in its space.
    let is_outside = |above: usize| viewpoint.root.is_some_and(|root| run.rig.is_below(root, above));
    let mut above = run.rig.lineage(bone).skip(1).filter(|&above| !is_outside(above));
    Ok(rises(bone) && !above.any(|above| rises(above) || turns(above)))
}

/// An estimate from the skeleton alone: a link weighs by its length, and is the thicker the more it carries.
fn centre_of_mass(run: &Recording, joints: &[usize]) -> Option<Vec<DVec3>> {
    let (rig, rest) = (&run.rig, run.rig.rest_world());
    let link = |&joint: &usize| {
        let parent = rig.bones[joint].parent.filter(|parent| joints.contains(parent))?;
        Some((joint, parent, rest[joint].translation.distance(rest[parent].translation)))
    };
    let links: Vec<_> = joints.iter().filter_map(link).collect();
    let mut carried = vec![0.0; rig.bones.len()];
    for &(joint, _, length) in links.iter() {
        for above in rig.lineage(joint) {
            carried[above] += length;
        }
    }
    let total: f64 = links.iter().map(|&(joint, _, length)| length * carried[joint]).sum();
    let centre = |sample: usize| {
        let middle = |a: usize, b: usize| run.trace.position(sample, a).midpoint(run.trace.position(sample, b));
        links.iter().map(|&(joint, parent, length)| middle(joint, parent) * length * carried[joint]).sum::<DVec3>()
            / total
    };
    (total > 0.0).then(|| (0..run.trace.times().len()).map(centre).collect())
}
