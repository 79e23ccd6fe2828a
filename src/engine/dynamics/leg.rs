//! Legs that reach for their targets, and a stepper that sets down the feet of a moving body.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, Vec3Swizzles};

use crate::base::maths;
use crate::pose::{self, Animator, Skeleton};
use crate::rig::physics::{Leg, PartKind, Stepper};
use crate::rig::{Rig, Turn, orientation};
use crate::schedule::Timeline;

/// A foot lands where its place will be this many swings from lifting: half a stance ahead.
const LOOK_AHEAD: f64 = 1.5;

#[derive(Clone, Copy, Default)]
struct Footing {
    at: DVec3,
    facing: DQuat,
}

struct Swing {
    to: Footing,
    seconds: f64,
}

struct Foot<'a> {
    part: usize,
    leg: &'a Leg,
    bones: [usize; 3],
    moves: Vec<usize>,
    /// Where it stands, or where it lifted from.
    stance: Footing,
    swing: Option<Swing>,
    /// Its ideal place a step ago.
    was_ideal: DVec3,
}

pub struct Legs<'a> {
    feet: Vec<Foot<'a>>,
    timeline: &'a Timeline,
    /// For posing the body as it will be.
    future: (Animator<'a>, Skeleton<'a>),
}

impl<'a> Legs<'a> {
    pub fn new(rig: &'a Rig, timeline: &'a Timeline) -> Self {
        let foot = |(index, part): (usize, &'a crate::rig::physics::Part)| {
            let (PartKind::Leg(leg), &[hip, knee, foot]) = (&part.kind, &part.bones[..]) else { return None };
            let (stance, was_ideal) = (Footing::default(), DVec3::ZERO);
            Some(Foot {
                part: index,
                leg,
                bones: [hip, knee, foot],
                moves: rig.subtree(hip),
                stance,
                swing: None,
                was_ideal,
            })
        };
        let feet = rig.physics.parts.iter().enumerate().filter_map(foot).collect();
        Self { feet, timeline, future: (Animator::new(rig, timeline.root_motion), Skeleton::new(rig, timeline.stage)) }
    }

    pub fn reset(&mut self, skeleton: &mut Skeleton) {
        for foot in &mut self.feet {
            foot.stance = foot.keyed(skeleton);
            (foot.swing, foot.was_ideal) = (None, foot.stance.at);
            foot.reach(skeleton, foot.stance);
        }
    }

    pub fn teleport(&mut self, jump: DVec3) {
        for foot in &mut self.feet {
            foot.stance.at += jump;
            foot.was_ideal += jump;
            if let Some(swing) = &mut foot.swing {
                swing.to.at += jump;
            }
        }
    }

    /// Returns each part that touched down, and how long ago.
    pub fn advance(&mut self, skeleton: &mut Skeleton, time: f64, dt: f64) -> Vec<(usize, f64)> {
        let touchdowns = self.feet.iter_mut().filter_map(|foot| Some((foot.part, foot.swing_on(dt)?))).collect();
        let mut urges: Vec<_> = self
            .feet
            .iter_mut()
            .enumerate()
            .filter_map(|(index, foot)| Some((foot.urge(skeleton, dt)?, index)))
            .collect();
        // The foot that is furthest behind goes first, so that a pair takes turns.
        urges.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, index) in urges {
            self.lift(index, skeleton, time);
        }
        for foot in &self.feet {
            foot.reach(skeleton, foot.footing(skeleton));
        }
        touchdowns
    }

    fn lift(&mut self, index: usize, skeleton: &Skeleton, time: f64) {
        let foot = &self.feet[index];
        let Some(stepper) = &foot.leg.stepper else { return };
        let paired = |other: &Foot| {
            stepper.pair == Some(other.part)
                || other.leg.stepper.as_ref().is_some_and(|theirs| theirs.pair == Some(foot.part))
        };
        if self.feet.iter().any(|other| other.swing.is_some() && paired(other)) {
            return;
        }
        let later = time + stepper.seconds * LOOK_AHEAD;
        let (animator, future) = &mut self.future;
        let step = self.timeline.keyed_at(later);
        // A teleport to come will carry the foot along, so it must not be stepped to as well.
        future.set(
            animator.pose(&step.clips, &step.drives),
            if self.timeline.jumps_between(time, later) { skeleton.root } else { step.root },
        );
        self.feet[index].swing = Some(Swing { to: foot.ideal(future), seconds: 0.0 });
    }
}

impl Foot<'_> {
    fn keyed(&self, skeleton: &Skeleton) -> Footing {
        let [.., foot] = self.bones;
        Footing { at: skeleton.position(self.leg.target.unwrap_or(foot)), facing: orientation(&skeleton.world[foot]) }
    }

    /// Without a target there is no ground to follow, so the foot keeps the height that it has.
    fn ideal(&self, skeleton: &Skeleton) -> Footing {
        let keyed = self.keyed(skeleton);
        Footing { at: if self.leg.target.is_some() { keyed.at } else { keyed.at.with_y(self.stance.at.y) }, ..keyed }
    }

    /// Returns how long ago the foot landed, if it has.
    fn swing_on(&mut self, dt: f64) -> Option<f64> {
        let (swing, stepper) = (self.swing.as_mut()?, self.leg.stepper.as_ref()?);
        swing.seconds += dt;
        let over = Some(swing.seconds - stepper.seconds).filter(|&over| over >= 0.0)?;
        self.stance = self.swing.take()?.to;
        Some(over)
    }

    /// How far a standing foot is from its place, if that is far enough to step.
    fn urge(&mut self, skeleton: &Skeleton, dt: f64) -> Option<f64> {
        let Stepper { distance, distance_at_rest, .. } = *self.leg.stepper.as_ref()?;
        let (ideal, scale) = (self.ideal(skeleton).at, skeleton.stage_scale());
        let moved = ideal - std::mem::replace(&mut self.was_ideal, ideal);
        let allowed = if moved.xz().length() < 0.01 * scale * dt { distance_at_rest } else { distance };
        // A foot that has landed ahead of the body waits for it.
        let overtaken = (ideal - self.stance.at).dot(moved) >= 0.0 || allowed < distance;
        Some(ideal.distance(self.stance.at))
            .filter(|&behind| self.swing.is_none() && overtaken && behind > allowed * scale)
    }

    fn footing(&self, skeleton: &Skeleton) -> Footing {
        let Some(stepper) = &self.leg.stepper else { return self.keyed(skeleton) };
        let Some(Swing { to, seconds }) = &self.swing else { return self.stance };
        let share = seconds / stepper.seconds;
        let (eased, lift) = (maths::smoothstep(share), stepper.lift * skeleton.stage_scale() * maths::sin(PI * share));
        Footing {
            at: self.stance.at.lerp(to.at, eased) + DVec3::Y * lift,
            facing: maths::slerp(self.stance.facing, to.facing, eased),
        }
    }

    /// Brings the foot as near to `footing` as the leg reaches.
    fn reach(&self, skeleton: &mut Skeleton, footing: Footing) {
        let [_, knee, foot] = self.bones;
        pose::reach(skeleton, self.bones, footing.at, self.leg.pole);
        skeleton.pose.locals[foot].turn =
            Turn::Quaternion(orientation(&skeleton.world[knee]).inverse() * footing.facing);
        skeleton.refresh(&self.moves);
    }
}
