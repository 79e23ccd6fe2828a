//! VRM's reference algorithm for spring bones, after its node constraints.
//!
//! It is kept as specified, faults included: drag is per step, forces go with `dt` and not its
//! square, radii ignore scale, and only each tail's sphere collides, once.

mod constraints;
mod limit;

use std::collections::BTreeSet;

use glam::{DAffine3, DMat3, DVec3};

use super::{Steps, refuse_impulses};
use crate::base::geometry::Segment;
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::pose::{Animator, Skeleton};
use crate::rig::physics::{PartKind, SpringJoint, Tail};
use crate::rig::{Local, Rig, Turn};
use crate::schedule::Timeline;
use crate::trace::{Output, Stream};
use limit::Limit;

pub struct Springbone<'a> {
    timeline: &'a Timeline,
    steps: Steps<'a>,
    animator: Animator<'a>,
    skeleton: Skeleton<'a>,
    constraints: Vec<constraints::Bound>,
    scenery: Option<DAffine3>,
    joints: Vec<Joint<'a>>,
    /// Whether one joint can see what another does.
    is_tangled: bool,
    posed_first: Vec<usize>,
}

impl<'a> Springbone<'a> {
    pub fn new(rig: &'a Rig, timeline: &'a Timeline) -> Result<Self, Mistake> {
        let (animator, skeleton) = (Animator::new(rig, timeline.root_motion), Skeleton::new(rig, timeline.stage));
        let constraints = constraints::in_order(rig)?;
        let scenery = rig.base(timeline.stage);
        let mut joints = if timeline.physics { joints(rig) } else { Vec::new() };
        let is_sprung = sprung(rig, &joints);
        let bones: BTreeSet<_> = joints.iter().map(|joint| joint.settings.bone).collect();
        let is_tangled = bones.len() < joints.len() || moves_what_is_read(rig, &joints, &is_sprung);
        // A joint places the bones below it, so they are left out unless something could read them sooner.
        let needs_all = is_tangled || !rig.physics.constraints.is_empty();
        let posed_first: Vec<_> =
            rig.parents_first().iter().copied().filter(|&bone| needs_all || !is_sprung[bone]).collect();
        if !is_tangled {
            for joint in joints.iter_mut() {
                joint.carries.retain(|bone| !bones.contains(bone));
            }
        }
        let steps = Box::new(timeline.steps());
        Ok(Self { timeline, steps, animator, skeleton, constraints, scenery, joints, is_tangled, posed_first })
    }
}

impl Stream for Springbone<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let Self { timeline, steps, animator, skeleton, constraints, scenery, joints, posed_first, .. } = self;
        let is_tangled = self.is_tangled;
        for step in steps {
            refuse_impulses(&step, timeline, "springbone")?;
            skeleton.set_some(animator.pose(&step.clips, &step.drives), step.root, posed_first);
            for constraint in constraints.iter() {
                constraint.apply(skeleton);
            }
            // Joints that cannot see each other take each stage together, so that the processor overlaps their roots
            // and divisions.
            for level in joints.chunk_by_mut(|a, b| !is_tangled && a.depth == b.depth) {
                if step.reset {
                    for joint in level.iter_mut() {
                        joint.reset(skeleton);
                    }
                } else {
                    for joint in level.iter_mut() {
                        joint.straighten(skeleton, is_tangled);
                    }
                    for joint in level.iter_mut() {
                        joint.step(skeleton, scenery.as_ref(), step.dt);
                    }
                    for joint in level.iter() {
                        joint.aim(skeleton);
                    }
                }
                for joint in level {
                    skeleton.refresh(&[joint.settings.bone]);
                    skeleton.refresh(&joint.carries);
                }
            }
            if step.sample {
                skeleton.aim_camera(None);
                return Ok(Some(Output { time: step.time, world: &skeleton.world, channels: &skeleton.pose.channels }));
            }
        }
        Ok(None)
    }
}

struct Joint<'a> {
    settings: SpringJoint,
    hits: &'a [usize],
    center: Option<usize>,
    /// The bones below the joint's, down to the next joints, which refresh their own.
    carries: Vec<usize>,
    depth: usize,
    rest_turn: DMat3,
    /// The tail at rest, in the joint's own space.
    rest_tail: DVec3,
    rest_direction: DVec3,
    limit: Option<Limit>,
    length: f64,
    /// The tail now and a step ago, in the centre's space.
    current: DVec3,
    previous: DVec3,
    /// These three are in the world, and last for one step.
    head: DVec3,
    pull: DVec3,
    next: DVec3,
}

/// For each bone, whether a joint moves it.
fn sprung(rig: &Rig, joints: &[Joint]) -> Vec<bool> {
    let mut is_sprung = vec![false; rig.bones.len()];
    for &bone in joints.iter().flat_map(|joint| joint.carries.iter().chain([&joint.settings.bone])) {
        is_sprung[bone] = true;
    }
    is_sprung
}

/// Whether a joint moves a collider or a centre.
fn moves_what_is_read(rig: &Rig, joints: &[Joint], is_sprung: &[bool]) -> bool {
    let holders = rig.physics.colliders.iter().filter_map(|collider| collider.bone);
    holders.chain(joints.iter().filter_map(|joint| joint.center)).any(|bone| is_sprung[bone])
}

/// Ancestors first.
fn joints(rig: &Rig) -> Vec<Joint<'_>> {
    let mut joints = Vec::new();
    for part in &rig.physics.parts {
        let PartKind::Spring(spring) = &part.kind else { continue };
        joints.extend(spring.joints.iter().map(|&settings| {
            let rest_tail = match settings.tail {
                Tail::Tip => rig.bones[settings.bone].tip.unwrap_or_default(),
                Tail::Bone(tail) => {
                    let between = rig.lineage(tail).take_while(|&bone| bone != settings.bone);
                    between.fold(DVec3::ZERO, |point, bone| rig.bones[bone].rest.matrix().transform_point3(point))
                }
            };
            let [current, previous, head, pull, next] = [DVec3::ZERO; 5];
            let (rest_turn, rest_direction) =
                (rig.bones[settings.bone].rest.turn.matrix(), rest_tail.normalize_or_zero());
            Joint {
                settings,
                hits: &part.hits,
                center: spring.center,
                carries: Vec::new(),
                depth: rig.lineage(settings.bone).count(),
                rest_turn,
                head,
                pull,
                next,
                rest_direction,
                limit: settings.limit.map(|limit| Limit::new(limit, rest_turn, rest_direction)),
                rest_tail,
                length: 0.0,
                current,
                previous,
            }
        }));
    }
    let mut is_joint = vec![false; rig.bones.len()];
    for joint in joints.iter() {
        is_joint[joint.settings.bone] = true;
    }
    for joint in &mut joints {
        let top = joint.settings.bone;
        let governed = |&bone: &usize| rig.lineage(bone).skip(1).find(|&above| is_joint[above]) == Some(top);
        joint.carries = rig.subtree(top).into_iter().filter(governed).collect();
    }
    joints.sort_by_key(|joint| joint.depth);
    joints
}

impl Joint<'_> {
    /// Puts the bone in its rest rotation, which replaces any keyed one. Its world transform follows if it `is_read`.
    #[inline]
    fn straighten(&mut self, skeleton: &mut Skeleton, is_read: bool) {
        let bone = self.settings.bone;
        skeleton.pose.locals[bone].turn = skeleton.rig.bones[bone].rest.turn;
        let above = skeleton.above(bone);
        self.head = if is_read || skeleton.rig.bones[bone].parent.is_none() {
            skeleton.refresh(&[bone]);
            skeleton.position(bone)
        } else {
            above.transform_point3(skeleton.pose.locals[bone].at)
        };
        let [x, y, z] = maths::axes(&above).map(DVec3::normalize_or_zero);
        self.pull = DMat3::from_cols(x, y, z) * self.rest_turn * self.rest_direction;
    }

    /// The centre's space, and the way back into it. One of no size counts as the world.
    #[inline]
    fn centre(&self, skeleton: &Skeleton) -> (DAffine3, DAffine3) {
        let centre = self.center.map(|bone| (skeleton.world[bone], skeleton.world[bone].inverse()));
        centre.filter(|(_, inverse)| inverse.is_finite()).unwrap_or((DAffine3::IDENTITY, DAffine3::IDENTITY))
    }

    fn reset(&mut self, skeleton: &mut Skeleton) {
        self.straighten(skeleton, true);
        let world = skeleton.world[self.settings.bone];
        self.length = world.transform_vector3(self.rest_tail).length();
        self.current = self.centre(skeleton).1.transform_point3(world.transform_point3(self.rest_tail));
        self.previous = self.current;
    }

    #[inline]
    fn step(&mut self, skeleton: &Skeleton, scenery: Option<&DAffine3>, dt: f64) {
        let SpringJoint { stiffness, drag, gravity, gravity_direction, radius, .. } = self.settings;
        let (head, pull) = (self.head, self.pull);
        let (centre, into_centre) = self.centre(skeleton);
        let limit = self.limit.map(|limit| limit.placed(&skeleton.above(self.settings.bone)));
        let at_length = |tail: DVec3| {
            let direction = (tail - head).normalize_or(pull);
            head + limit.as_ref().map_or(direction, |limit| limit.confine(direction)) * self.length
        };
        let mut next = centre.transform_point3(self.current);
        // With no time passing, the tail keeps its place and its speed.
        if dt > 0.0 {
            let inertia = centre.transform_vector3(self.current - self.previous) * (1.0 - drag);
            next = at_length(next + inertia + (pull * stiffness + gravity_direction * gravity) * dt);
            for collider in self.hits.iter().map(|&hit| &skeleton.rig.physics.colliders[hit]) {
                let holder = collider.bone.map(|bone| &skeleton.world[bone]).or(scenery);
                let shape = holder.map_or(collider.shape, |holder| collider.shape.placed(holder, 1.0));
                if shape.is_well_clear_of(next, radius) {
                    continue;
                }
                let approach = shape.approach(&Segment::point(next));
                if approach.gap < radius {
                    next = at_length(next + approach.normal * (radius - approach.gap));
                }
            }
            self.previous = std::mem::replace(&mut self.current, into_centre.transform_point3(next));
        }
        self.next = next;
    }

    #[inline]
    fn aim(&self, skeleton: &mut Skeleton) {
        let bone = self.settings.bone;
        let rest = Local { turn: Turn::Matrix(self.rest_turn), ..skeleton.pose.locals[bone] };
        skeleton.turn_towards(bone, rest.matrix().transform_vector3(self.rest_tail), self.next);
    }
}
