//! Every part of a rig, solved in order on one skeleton.

use glam::DVec3;

use super::Keyed;
use super::chain::ChainSolver;
use super::hinge::HingeSolver;
use super::leg::Legs;
use super::mass::MassSolver;
use super::oscillator::Oscillator;
use super::solver::Solver;
use crate::base::mistake::Mistake;
use crate::pose::Skeleton;
use crate::rig::Rig;
use crate::rig::physics::{Chain, Mass, PartKind};
use crate::schedule::{Impulse, Timeline};
use crate::trace::{Event, energy_channel};

struct Solved<'a> {
    part: usize,
    moves: Vec<usize>,
    solver: Box<dyn Solver + 'a>,
}

/// The point that the camera frames, on a critically damped spring.
struct Follow {
    oscillator: Oscillator,
    subject: usize,
    start: DVec3,
    at: DVec3,
    velocity: DVec3,
}

pub struct Scene<'a> {
    pub skeleton: Skeleton<'a>,
    legs: Legs<'a>,
    /// Parents first, so that a part hangs from what has already moved.
    solved: Vec<Solved<'a>>,
    follow: Option<Follow>,
    events: Vec<Event>,
    time: f64,
}

impl<'a> Scene<'a> {
    pub fn new(rig: &'a Rig, timeline: &'a Timeline) -> Self {
        let mut solved = Vec::new();
        for (index, part) in rig.physics.parts.iter().enumerate() {
            let solver: Box<dyn Solver> = match &part.kind {
                &PartKind::Chain(Chain { material: Some(material), hysteresis }) => {
                    Box::new(ChainSolver::new(rig, part, material, hysteresis))
                }
                PartKind::Mass(mass @ Mass { material: Some(material), .. }) => {
                    Box::new(MassSolver::new(part.bones[0], mass, *material))
                }
                PartKind::Hinge(hinge) => Box::new(HingeSolver::new(part.bones[0], *hinge)),
                _ => continue,
            };
            solved.push(Solved { part: index, moves: rig.subtree(part.bones[0]), solver });
        }
        // Chains and what hangs from them go last, since the others may carry their colliders.
        solved.sort_by_cached_key(|solved| {
            let part = &rig.physics.parts[solved.part];
            let on_chain = |bone| {
                rig.physics.parts.iter().any(|other| matches!(other.kind, PartKind::Chain(_)) && other.bones[0] == bone)
            };
            (rig.lineage(part.bones[0]).any(on_chain), rig.lineage(part.bones[0]).count())
        });
        let follow = rig.physics.camera.as_ref().and_then(|camera| {
            let oscillator = Oscillator::tuned(camera.follow?, 1.0);
            Some(Follow {
                oscillator,
                subject: camera.look?,
                start: DVec3::ZERO,
                at: DVec3::ZERO,
                velocity: DVec3::ZERO,
            })
        });
        Self {
            skeleton: Skeleton::new(rig, timeline.stage),
            legs: Legs::new(rig, timeline),
            solved,
            follow,
            events: Vec::new(),
            time: 0.0,
        }
    }

    pub fn energy_channels(&self) -> impl Iterator<Item = String> {
        self.solved.iter().map(|solved| energy_channel(&self.skeleton.rig.physics.parts[solved.part].name))
    }

    pub fn reset(&mut self, time: f64) {
        self.time = time;
        self.legs.reset(&mut self.skeleton);
        for Solved { moves, solver, .. } in &mut self.solved {
            solver.reset(&mut self.skeleton);
            self.skeleton.refresh(moves);
        }
        if let Some(follow) = &mut self.follow {
            (follow.at, follow.velocity) = (self.skeleton.position(follow.subject), DVec3::ZERO);
            follow.start = if time == 0.0 { follow.at } else { follow.start };
        }
    }

    pub fn advance(&mut self, time: f64, dt: f64) {
        self.time = time;
        let parts = &self.skeleton.rig.physics.parts;
        let mut report = |part: usize, kind: &str, ago: f64| {
            self.events.push(Event { name: format!("{}.{kind}", parts[part].name), t: time - ago })
        };
        for (part, ago) in self.legs.advance(&mut self.skeleton, time, dt) {
            report(part, "touchdown", ago);
        }
        for Solved { part, moves, solver } in &mut self.solved {
            for (kind, ago) in solver.advance(&mut self.skeleton, dt) {
                report(*part, kind, ago);
            }
            self.skeleton.refresh(moves);
        }
        if let Some(follow) = &mut self.follow {
            let subject = self.skeleton.position(follow.subject);
            let (lag, velocity) = follow.oscillator.exact(dt).apply(follow.at - subject, follow.velocity, DVec3::ZERO);
            (follow.at, follow.velocity) = (subject + lag, velocity);
        }
    }

    pub fn teleport(&mut self, jump: DVec3) {
        self.legs.teleport(jump);
        for solved in &mut self.solved {
            solved.solver.teleport(jump);
        }
        if let Some(follow) = &mut self.follow {
            follow.at += jump;
        }
    }

    /// A rigid part takes an impulse without moving.
    pub fn push(&mut self, impulse: &Impulse) -> Result<(), Mistake> {
        let Some(solved) = self.solved.iter_mut().find(|solved| solved.part == impulse.part) else { return Ok(()) };
        solved.solver.push(impulse.push, self.time).map_err(|mistake| mistake.at(&impulse.origin))
    }

    /// How many steps it takes, between two keyed poses, for no chain and collider to close on each
    /// other by more than half their joint thickness in one.
    pub fn closing_steps(&mut self, from: &Keyed, to: &Keyed) -> f64 {
        let rig = self.skeleton.rig;
        let chains =
            || rig.physics.parts.iter().filter(|part| matches!(part.kind, PartKind::Chain(_)) && !part.hits.is_empty());
        if chains().next().is_none() {
            return 1.0;
        }
        let [before, after] = [from, to].map(|keyed| {
            self.skeleton.set(&keyed.pose, keyed.root);
            (
                self.skeleton.world.clone(),
                (0..rig.physics.colliders.len()).map(|index| self.skeleton.collider(index)).collect::<Vec<_>>(),
            )
        });
        let mut steps = 1.0_f64;
        for part in chains() {
            let moved = part
                .bones
                .iter()
                .map(|&bone| before.0[bone].translation.distance(after.0[bone].translation))
                .fold(0.0, f64::max);
            let radius = part.radius * rig.growth(part.bones[0], &after.0);
            for (before, after) in part.hits.iter().map(|&hit| (before.1[hit], after.1[hit])) {
                let closing = moved + before.core().shift_to(&after.core());
                steps = steps.max(after.thickness().map_or(1.0, |thickness| 2.0 * closing / (thickness + radius)));
            }
        }
        steps
    }

    /// Aims the camera, and gives the rig's channels and then each part's energy.
    pub fn show(&mut self, channels: &mut Vec<f64>) {
        self.skeleton.aim_camera(self.follow.as_ref().map(|follow| (follow.at - follow.start, follow.at)));
        channels.clone_from(&self.skeleton.pose.channels);
        channels.extend(self.solved.iter_mut().map(|solved| solved.solver.energy()));
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.sort_by(|a, b| a.t.total_cmp(&b.t));
        std::mem::take(&mut self.events)
    }
}
