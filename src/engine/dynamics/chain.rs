//! A chain of nodes on springs to the keyed pose, at fixed distances, kept out of colliders.
//!
//! Each step moves the nodes freely by the exact spring step, then projects their positions and
//! their velocities onto the constraints. A correction of position never becomes velocity, so
//! contacts are inelastic and no step, however long, can feed energy in.

use glam::DVec3;

use super::LONGEST_STEP;
use super::oscillator::Oscillator;
use super::projection::{Projection, Row};
use super::solver::Solver;
use crate::base::geometry::{Approach, Segment, Shape};
use crate::base::mistake::Mistake;
use crate::pose::Skeleton;
use crate::rig::Rig;
use crate::rig::physics::{Integrator, Material, Part};
use crate::schedule::Push;

const GRAVITY: DVec3 = DVec3::new(0.0, -crate::base::maths::GRAVITY, 0.0);

const MOST_CORRECTIONS: usize = 24;
const MOST_SETTLING_STEPS: usize = 4800;

/// Shares of the chain's length: an error small enough to leave, and a gap that counts as touching.
const SETTLED: f64 = 1e-7;
const SKIN: f64 = 1e-4;

/// What the keyed pose asks of the chain at one instant, in world space.
#[derive(Clone, Default)]
struct Surroundings {
    /// The first is the anchor.
    targets: Vec<DVec3>,
    colliders: Vec<Shape>,
    radius: f64,
    gravity: DVec3,
    /// From the anchor to the tip, along the chain.
    length: f64,
}

pub struct ChainSolver<'a> {
    part: &'a Part,
    material: Material,
    hysteresis: f64,
    now: Surroundings,
    nodes: Vec<DVec3>,
    velocities: Vec<DVec3>,
    /// Unknown until the first step, so that starting in motion is no kick.
    target_velocities: Option<Vec<DVec3>>,
    /// By collider.
    touching: Vec<bool>,
    /// By collider, whether it is on a bone, and so goes along in a teleport.
    rides: Vec<bool>,
    projection: Projection,
}

impl<'a> ChainSolver<'a> {
    pub fn new(rig: &Rig, part: &'a Part, material: Material, hysteresis: f64) -> Self {
        Self {
            part,
            material,
            hysteresis,
            now: Surroundings::default(),
            nodes: Vec::new(),
            velocities: Vec::new(),
            target_velocities: None,
            touching: Vec::new(),
            rides: part.hits.iter().map(|&hit| rig.physics.colliders[hit].bone.is_some()).collect(),
            projection: Projection::default(),
        }
    }

    fn tip(&self, skeleton: &Skeleton) -> Option<(usize, DVec3)> {
        self.part.bones.last().and_then(|&last| Some((last, skeleton.rig.bones[last].tip?)))
    }

    fn look(&self, skeleton: &Skeleton) -> Surroundings {
        let tip = self.tip(skeleton).map(|(last, tip)| skeleton.world[last].transform_point3(tip));
        let targets: Vec<_> = self.part.bones.iter().map(|&bone| skeleton.position(bone)).chain(tip).collect();
        Surroundings {
            colliders: self.part.hits.iter().map(|&hit| skeleton.collider(hit)).collect(),
            radius: self.part.radius * skeleton.rig.growth(self.part.bones[0], &skeleton.world),
            gravity: GRAVITY * self.material.gravity * skeleton.stage_scale(),
            length: targets.windows(2).map(|link| link[0].distance(link[1])).sum(),
            targets,
        }
    }

    /// ω² of a pendulum as long as the chain.
    fn pendulum(&self) -> f64 {
        if self.now.length > 0.0 { self.now.gravity.length() / self.now.length } else { 0.0 }
    }

    /// With no spring, `zeta` is a share of the pendulum's critical damping instead.
    fn oscillator(&self, zeta: f64) -> Oscillator {
        let spring = Oscillator::tuned(self.material.frequency, zeta);
        let damping = if spring.stiffness > 0.0 { spring.damping } else { 2.0 * zeta * self.pendulum().sqrt() };
        Oscillator { damping: damping + self.material.drag, ..spring }
    }

    /// Sets the projection's rows: each link's length, and each contact nearer than `reach`.
    /// `wanted` gets a length's row and its stretch, or a contact's row and its approach.
    fn constrain(&mut self, reach: f64, wanted: impl Fn(&Row, f64, Option<&Approach>) -> f64) {
        let Surroundings { targets, colliders, radius, .. } = &self.now;
        self.projection.rows.clear();
        for link in 0..targets.len() - 1 {
            let segment = Segment { start: self.nodes[link], end: self.nodes[link + 1] };
            let (span, keyed) = (segment.end - segment.start, targets[link + 1] - targets[link]);
            let direction = span.normalize_or(keyed.normalize_or(DVec3::Y));
            let length = Row { link, start: -direction, end: direction, wanted: 0.0, collider: None };
            self.projection.rows.push(Row { wanted: wanted(&length, span.length() - keyed.length(), None), ..length });
            for (index, shape) in colliders.iter().enumerate() {
                let at_end = Approach { along: 1.0, ..shape.approach(&Segment::point(segment.end)) };
                // The anchor cannot move, so a collider that holds it is left to the nodes after it.
                let anchor_free = || link > 0 || shape.approach(&Segment::point(segment.start)).gap > *radius;
                let inside = shape
                    .thickness()
                    .map(|_| shape.approach(&segment))
                    .filter(|near| near.along > 0.0 && near.along < 1.0 && anchor_free());
                for mut approach in
                    [Some(at_end), inside].into_iter().flatten().filter(|approach| approach.gap - radius < reach)
                {
                    // Pushed straight along itself, a link has no side to give way to until one is picked.
                    if approach.normal.dot(direction) < -0.999_99 {
                        approach.normal = (approach.normal + direction.any_orthonormal_vector() * 0.02).normalize();
                    }
                    let (start, end) = (approach.normal * (1.0 - approach.along), approach.normal * approach.along);
                    let row = Row { link, start, end, wanted: 0.0, collider: Some(index) };
                    self.projection
                        .rows
                        .push(Row { wanted: wanted(&row, approach.gap - radius, Some(&approach)), ..row });
                }
            }
        }
    }

    /// Moves the nodes until lengths and gaps are right. Returns which colliders pushed.
    fn correct_positions(&mut self) -> Vec<bool> {
        let mut pushed = vec![false; self.now.colliders.len()];
        let link = self.now.length / (self.nodes.len() - 1) as f64;
        for _ in 0..MOST_CORRECTIONS {
            self.constrain(link / 4.0, |_, error, _| -error);
            let error = |row: &Row| if row.collider.is_some() { row.wanted } else { row.wanted.abs() };
            if !self.projection.rows.iter().any(|row| error(row) > SETTLED * self.now.length) {
                break;
            }
            self.projection.solve(self.nodes.len(), 1e-4);
            // The equations are linear, and hold only for a move well short of a link.
            let longest = self.projection.change.iter().map(|change| change.length()).fold(0.0, f64::max);
            let trusted = (link / 2.0).max(self.projection.rows.iter().map(error).fold(0.0, f64::max));
            let share = if longest > trusted { trusted / longest } else { 1.0 };
            for (node, change) in self.nodes.iter_mut().zip(&self.projection.change) {
                *node += *change * share;
            }
            let pushes = self.projection.rows.iter().zip(&self.projection.pushes).filter(|(_, push)| **push > 0.0);
            for collider in pushes.filter_map(|(row, _)| row.collider) {
                pushed[collider] = true;
            }
        }
        pushed
    }

    /// Removes from `vectors` what would stretch a link or close a contact.
    /// `surface` gives the speed of a collider along the normal of a contact.
    fn allowed(&mut self, vectors: &mut [DVec3], softness: f64, surface: impl Fn(usize, &Row, &Approach) -> f64) {
        let needed = |row: &Row, _, approach: Option<&Approach>| {
            row.collider.zip(approach).map_or(0.0, |(collider, approach)| surface(collider, row, approach))
                - row.of(vectors)
        };
        self.constrain(SKIN * self.now.length, needed);
        self.projection.solve(vectors.len(), softness);
        for (vector, change) in vectors.iter_mut().zip(&self.projection.change) {
            *vector += *change;
        }
    }

    /// From `before` to `self.now`. Returns which colliders pushed.
    fn step(&mut self, before: &Surroundings, dt: f64, zeta: f64, integrator: Integrator) -> Vec<bool> {
        let carried: Vec<_> =
            self.now.targets.iter().zip(&before.targets).map(|(to, from)| (*to - *from) / dt).collect();
        if self.target_velocities.is_none() {
            for (velocity, carried) in self.velocities.iter_mut().zip(&carried) {
                *velocity += *carried;
            }
        }
        let transition = self.oscillator(zeta).step(integrator, dt);
        for (node, carried) in carried.iter().enumerate().skip(1) {
            let acceleration = self.now.gravity - *carried * self.material.drag;
            let (offset, speed) = transition.apply(
                self.nodes[node] - before.targets[node],
                self.velocities[node] - *carried,
                acceleration,
            );
            (self.nodes[node], self.velocities[node]) = (self.now.targets[node] + offset, *carried + speed);
        }
        (self.nodes[0], self.velocities[0]) = (self.now.targets[0], carried[0]);
        let pushed = self.correct_positions();
        let (mut velocities, nodes) = (std::mem::take(&mut self.velocities), self.nodes.clone());
        self.allowed(&mut velocities, 1e-3, |collider, row, approach| {
            // How much nearer the surface has come to this point, whatever its shape is doing.
            let point = Segment { start: nodes[row.link], end: nodes[row.link + 1] }.at(approach.along);
            (before.colliders[collider].approach(&Segment::point(point)).gap - approach.gap) / dt
        });
        (self.velocities, self.target_velocities) = (velocities, Some(carried));
        pushed
    }

    fn gap_to(&self, collider: usize) -> f64 {
        let links = self.nodes.windows(2).map(|link| Segment { start: link[0], end: link[1] });
        links.map(|link| self.now.colliders[collider].approach(&link).gap).fold(f64::INFINITY, f64::min)
            - self.now.radius
    }

    fn pose(&self, skeleton: &mut Skeleton) {
        let children = self.part.bones[1..].iter().map(|&child| skeleton.pose.locals[child].at);
        let reaches: Vec<_> = children.chain(self.tip(skeleton).map(|(_, tip)| tip)).collect();
        for ((&bone, own), &node) in self.part.bones.iter().zip(reaches).zip(&self.nodes[1..]) {
            skeleton.aim(bone, own, node);
        }
    }
}

impl Solver for ChainSolver<'_> {
    /// Lets the chain sag and leave its colliders first, or it would move with no cause.
    fn reset(&mut self, skeleton: &mut Skeleton) {
        self.now = self.look(skeleton);
        self.nodes = self.now.targets.clone();
        self.velocities = vec![DVec3::ZERO; self.nodes.len()];
        let still = self.now.clone();
        for _ in 0..MOST_SETTLING_STEPS {
            let before = self.nodes.clone();
            self.step(&still, LONGEST_STEP, 0.8, Integrator::Exact);
            let calm = |(node, before): (&DVec3, &DVec3)| node.distance(*before) <= 1e-9 * still.length;
            if self.nodes.iter().zip(&before).all(calm)
                && self.energy() <= 1e-12 * self.material.mass * still.length * still.length
            {
                break;
            }
        }
        self.velocities.fill(DVec3::ZERO);
        self.target_velocities = None;
        self.touching =
            (0..still.colliders.len()).map(|collider| self.gap_to(collider) < SKIN * still.length).collect();
        self.pose(skeleton);
    }

    fn advance(&mut self, skeleton: &mut Skeleton, dt: f64) -> Vec<(&'static str, f64)> {
        let mut events = Vec::new();
        if dt > 0.0 {
            let now = self.look(skeleton);
            let before = std::mem::replace(&mut self.now, now);
            let release = self.hysteresis * skeleton.stage_scale();
            for (collider, pushed) in
                self.step(&before, dt, self.material.zeta, self.material.integrator).into_iter().enumerate()
            {
                events.extend((pushed && !self.touching[collider]).then_some(("contact", 0.0)));
                self.touching[collider] = pushed || self.touching[collider] && self.gap_to(collider) <= release;
            }
        }
        self.pose(skeleton);
        events
    }

    fn teleport(&mut self, jump: DVec3) {
        for point in self.nodes.iter_mut().chain(&mut self.now.targets) {
            *point += jump;
        }
        let carried = glam::DAffine3::from_translation(jump);
        for (shape, _) in self.now.colliders.iter_mut().zip(&self.rides).filter(|(_, rides)| **rides) {
            *shape = shape.placed(&carried, 1.0);
        }
    }

    fn push(&mut self, push: Push, _: f64) -> Result<(), Mistake> {
        if let Push::Linear(impulse) = push {
            for velocity in self.velocities[1..].iter_mut() {
                *velocity += impulse / self.material.mass;
            }
        }
        Ok(())
    }

    /// The spring's share comes from the force that the constraints leave unbalanced, so it is zero
    /// wherever the chain has come to rest: sagged, draped or pressed aside.
    fn energy(&mut self) -> f64 {
        let spring = self.oscillator(0.0).stiffness;
        let mut forces: Vec<_> = self
            .nodes
            .iter()
            .zip(&self.now.targets)
            .map(|(node, target)| (*target - *node) * spring + self.now.gravity)
            .collect();
        forces[0] = DVec3::ZERO;
        self.allowed(&mut forces, 0.0, |_, _, _| 0.0);
        let stiffness = spring + self.pendulum();
        let stored = if stiffness > 0.0 {
            forces.iter().map(|force| force.length_squared()).sum::<f64>() / stiffness
        } else {
            0.0
        };
        let carried = |node: usize| self.target_velocities.as_ref().map_or(DVec3::ZERO, |carried| carried[node]);
        let kinetic: f64 =
            (1..self.nodes.len()).map(|node| self.velocities[node].distance_squared(carried(node))).sum();
        self.material.mass / (self.nodes.len() - 1) as f64 * (kinetic + stored) / 2.0
    }
}
