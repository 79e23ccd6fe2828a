//! A mass on a spring about zero, driven by minus its anchor's acceleration.

use glam::DVec3;

use super::oscillator::Oscillator;
use super::solver::Solver;
use crate::base::mistake::Mistake;
use crate::pose::Skeleton;
use crate::rig::physics::{Mass, Material};
use crate::schedule::Push;

pub struct MassSolver<'a> {
    bone: usize,
    mass: &'a Mass,
    material: Material,
    oscillator: Oscillator,
    anchor: DVec3,
    /// Unknown until the first step, so that starting in motion is no kick.
    anchor_velocity: Option<DVec3>,
    offset: DVec3,
    velocity: DVec3,
}

impl<'a> MassSolver<'a> {
    pub fn new(bone: usize, mass: &'a Mass, material: Material) -> Self {
        let spring = Oscillator::tuned(material.frequency, material.zeta);
        let oscillator = Oscillator { damping: spring.damping + material.drag, ..spring };
        Self {
            bone,
            mass,
            material,
            oscillator,
            anchor: DVec3::ZERO,
            anchor_velocity: None,
            offset: DVec3::ZERO,
            velocity: DVec3::ZERO,
        }
    }
}

impl Solver for MassSolver<'_> {
    fn reset(&mut self, skeleton: &mut Skeleton) {
        *self = Self { anchor: skeleton.position(self.bone), ..Self::new(self.bone, self.mass, self.material) };
    }

    fn advance(&mut self, skeleton: &mut Skeleton, dt: f64) -> Vec<(&'static str, f64)> {
        if dt > 0.0 {
            let anchor = skeleton.position(self.bone);
            let speed = (anchor - std::mem::replace(&mut self.anchor, anchor)) / dt;
            let kick = (speed - self.anchor_velocity.replace(speed).unwrap_or(speed)) * self.mass.gain;
            let step = self.oscillator.step(self.material.integrator, dt);
            (self.offset, self.velocity) = step.apply(self.offset, self.velocity - kick, DVec3::ZERO);
        }
        let limit = self.mass.limit.map(|limit| limit * skeleton.rig.growth(self.bone, &skeleton.world));
        if let Some(limit) = limit.filter(|&limit| self.offset.length() > limit) {
            let outward = self.offset.normalize();
            self.offset = outward * limit;
            self.velocity -= outward * self.velocity.dot(outward).max(0.0);
        }
        let into_parent = skeleton.above(self.bone).inverse();
        if into_parent.is_finite() {
            skeleton.pose.locals[self.bone].at += into_parent.transform_vector3(self.offset);
        }
        Vec::new()
    }

    fn teleport(&mut self, jump: DVec3) {
        self.anchor += jump;
    }

    fn push(&mut self, push: Push, _: f64) -> Result<(), Mistake> {
        if let Push::Linear(impulse) = push {
            self.velocity += impulse / self.material.mass;
        }
        Ok(())
    }

    fn energy(&mut self) -> f64 {
        self.material.mass / 2.0
            * (self.velocity.length_squared() + self.oscillator.stiffness * self.offset.length_squared())
    }
}
