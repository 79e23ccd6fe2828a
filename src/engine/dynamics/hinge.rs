//! A hinge with a spring, damping, dry friction and two stops.
//!
//! Between events the motion has a closed form, so a step is split exactly where the hinge turns
//! round or meets a stop, and the result does not depend on the frame rate.

use super::oscillator::Oscillator;
use super::solver::Solver;
use crate::base::maths;
use crate::base::mistake::Mistake;
use crate::base::text::rounded;
use crate::pose::Skeleton;
use crate::rig::Turn;
use crate::rig::physics::Hinge;
use crate::schedule::Push;

/// In rad/s. A slower rebound is none, or a spring would bounce the hinge on its stop for ever.
const SLOWEST_REBOUND: f64 = 1e-3;

/// Bounds the work of a step on a hinge whose spring is absurdly stiff.
const MOST_PIECES: usize = 10_000;

#[derive(Clone, Copy)]
pub struct HingeSolver {
    bone: usize,
    hinge: Hinge,
    angle: f64,
    speed: f64,
}

/// The least value up to `most` for which `reached` holds; it must hold at `most`.
fn first(most: f64, reached: impl Fn(f64) -> bool) -> f64 {
    let halve = |(low, high): (f64, f64), _| {
        if reached(f64::midpoint(low, high)) {
            (low, f64::midpoint(low, high))
        } else {
            (f64::midpoint(low, high), high)
        }
    };
    (0..60).fold((0.0, most), halve).1
}

impl HingeSolver {
    pub fn new(bone: usize, hinge: Hinge) -> Self {
        Self { bone, hinge, angle: 0.0_f64.clamp(hinge.limits[0], hinge.limits[1]), speed: 0.0 }
    }

    /// The spring's torque beyond what friction and the stops can hold.
    fn free_torque(&self) -> f64 {
        let pull = -self.hinge.stiffness * self.angle;
        let blocked = self.angle == self.hinge.limits[usize::from(pull > 0.0)];
        if blocked { 0.0 } else { pull.signum() * (pull.abs() - self.hinge.friction).max(0.0) }
    }

    /// Moves one way for up to `most` seconds. Returns how long that was and, if it ended at a
    /// stop, the speed there; `None` if the hinge is stuck.
    fn glide(&mut self, most: f64) -> Option<(f64, Option<f64>)> {
        let Hinge { inertia, stiffness, damping, friction, limits, restitution, .. } = self.hinge;
        let way =
            Some(if self.speed == 0.0 { self.free_torque() } else { self.speed }).filter(|&way| way != 0.0)?.signum();
        let oscillator = Oscillator { stiffness: stiffness / inertia, damping: damping / inertia };
        let after = |seconds: f64| oscillator.exact(seconds).apply(self.angle, self.speed, -way * friction / inertia);
        // Within a radian of the spring's cycle the hinge can turn round at most once.
        let mut seconds = most.min(1.0 / oscillator.stiffness.sqrt());
        let turns_round = after(seconds).1 * way <= 0.0;
        if turns_round {
            seconds = first(seconds, |seconds| after(seconds).1 * way <= 0.0);
        }
        let stop = limits[usize::from(way > 0.0)];
        if (after(seconds).0 - stop) * way >= 0.0 {
            seconds = first(seconds, |seconds| (after(seconds).0 - stop) * way >= 0.0);
            let impact = after(seconds).1.abs();
            (self.angle, self.speed) =
                (stop, if impact * restitution > SLOWEST_REBOUND { -way * impact * restitution } else { 0.0 });
            return Some((seconds, Some(impact)));
        }
        let (angle, speed) = after(seconds);
        (self.angle, self.speed) = (angle, if turns_round { 0.0 } else { speed });
        Some((seconds, None))
    }

    /// Returns how long before the end each stop was struck.
    fn swing(&mut self, mut left: f64) -> Vec<f64> {
        let mut knocks = Vec::new();
        for _ in 0..MOST_PIECES {
            let Some((seconds, impact)) = (left > 0.0).then(|| self.glide(left)).flatten() else { break };
            left -= seconds;
            knocks.extend(impact.filter(|&speed| speed > SLOWEST_REBOUND).map(|_| left));
        }
        knocks
    }

    /// The speed from which the hinge first reaches `angle` after just `seconds`, by bisection.
    fn speed_to_arrive(&self, angle: f64, seconds: f64) -> Result<f64, Mistake> {
        if angle == self.angle || !(self.hinge.limits[0]..=self.hinge.limits[1]).contains(&angle) {
            return Err(Mistake::new("the hinge is already at that angle, or a stop is in the way"));
        }
        if seconds <= 0.0 {
            return Err(Mistake::new("the impulse lands at the end of its step, which is no earlier than `arrive`")
                .help("leave out `substeps`, or take shorter steps"));
        }
        let way = (angle - self.angle).signum();
        let mut hinge = self.hinge;
        hinge.limits[usize::from(way > 0.0)] = angle;
        let arrival = |speed: f64| {
            let mut trial = Self { hinge, speed: speed * way, ..*self };
            let mut taken = 0.0;
            for _ in 0..MOST_PIECES {
                taken += trial.glide(seconds - taken)?.0;
                if trial.angle == angle || trial.speed == 0.0 || taken >= seconds {
                    break;
                }
            }
            (trial.angle == angle).then_some(taken)
        };
        let fast_enough = std::iter::successors(Some(1e-3), |speed| Some(speed * 2.0))
            .take(60)
            .find(|&speed| arrival(speed).is_some());
        let speed = first(fast_enough.unwrap_or(0.0), |speed| arrival(speed).is_some());
        match arrival(speed) {
            Some(taken) if seconds - taken < 1e-6 => Ok(speed * way),
            taken => Err(Mistake::new(format!(
                "no impulse brings the hinge there that late: the gentlest that arrives takes {} s",
                rounded(taken.unwrap_or(0.0))
            ))),
        }
    }

    fn pose(&self, skeleton: &mut Skeleton) {
        let local = &mut skeleton.pose.locals[self.bone];
        local.turn = Turn::Quaternion(local.turn.quaternion() * maths::turn_about(self.hinge.axis, self.angle));
    }
}

impl Solver for HingeSolver {
    fn reset(&mut self, skeleton: &mut Skeleton) {
        *self = Self::new(self.bone, self.hinge);
        self.pose(skeleton);
    }

    fn advance(&mut self, skeleton: &mut Skeleton, dt: f64) -> Vec<(&'static str, f64)> {
        let knocks = self.swing(dt);
        self.pose(skeleton);
        knocks.into_iter().map(|ago| ("stop", ago)).collect()
    }

    fn push(&mut self, push: Push, now: f64) -> Result<(), Mistake> {
        match push {
            Push::Angular(impulse) => self.speed += impulse / self.hinge.inertia,
            Push::Arriving { angle, time } => self.speed = self.speed_to_arrive(angle, time - now)?,
            Push::Linear(_) => {}
        }
        Ok(())
    }

    fn energy(&mut self) -> f64 {
        let torque = self.free_torque();
        let stored = if torque == 0.0 { 0.0 } else { torque * torque / self.hinge.stiffness };
        (self.hinge.inertia * self.speed * self.speed + stored) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    const DOOR: Hinge = Hinge {
        axis: DVec3::Y,
        inertia: 3.9,
        stiffness: 0.0,
        damping: 0.0,
        friction: 0.42,
        limits: [0.0, 2.75],
        restitution: 0.0,
    };
    const FREE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    /// The hinge after `seconds` in `steps`, and the times at which it struck a stop.
    fn pushed(hinge: Hinge, impulse: f64, seconds: f64, steps: u32) -> (HingeSolver, Vec<f64>) {
        let mut solver = HingeSolver::new(0, hinge);
        solver.push(Push::Angular(impulse), 0.0).unwrap();
        let dt = seconds / f64::from(steps);
        let knocks = (1..=steps)
            .flat_map(|step| solver.swing(dt).into_iter().map(move |ago| f64::from(step) * dt - ago))
            .collect();
        (solver, knocks)
    }

    #[track_caller]
    fn assert_near(actual: f64, expected: f64) {
        assert!((actual - expected).abs() < 1e-9, "{actual} is not {expected}");
    }

    #[test]
    fn friction_stops_it_where_its_energy_is_spent() {
        for steps in [1, 7, 4800] {
            let (door, knocks) = pushed(DOOR, 2.0, 10.0, steps);
            assert_near(door.angle, 2.0 * 2.0 / (2.0 * 3.9 * 0.42));
            assert_eq!((door.speed, knocks.len()), (0.0, 0));
        }
    }

    #[test]
    fn it_strikes_its_stop_on_time_and_rebounds_by_its_restitution() {
        let (speed, slowing): (f64, f64) = (12.6 / 3.9, 0.42 / 3.9);
        let impact = (speed * speed - 2.0 * slowing * 2.75).sqrt();
        for steps in [1, 240] {
            let (door, knocks) = pushed(Hinge { restitution: 0.1, ..DOOR }, 12.6, 10.0, steps);
            assert_eq!(knocks.len(), 1);
            assert_near(knocks[0], (speed - impact) / slowing);
            assert_near(door.angle, 2.75 - 0.01 * impact * impact / (2.0 * slowing));
        }
    }

    #[test]
    fn damping_alone_stops_it_at_impulse_over_damping() {
        assert_near(pushed(Hinge { friction: 0.0, damping: 8.0, ..DOOR }, 2.0, 20.0, 50).0.angle, 0.25);
    }

    #[test]
    fn on_a_spring_each_half_swing_loses_twice_friction_over_stiffness_until_it_sticks() {
        let (stiffness, hold): (f64, f64) = (10.0, 0.042);
        let mut peak = (hold * hold + 4.0 / (3.9 * stiffness)).sqrt() - hold;
        while peak.abs() > hold {
            peak = -(peak - 2.0 * hold * peak.signum());
        }
        let (mut door, _) = pushed(Hinge { stiffness, limits: FREE, ..DOOR }, 2.0, 30.0, 9);
        assert_near(door.angle, peak);
        assert_eq!(door.energy(), 0.0);
    }

    #[test]
    fn the_impulse_for_an_arrival_time_matches_its_closed_form() {
        let door = HingeSolver::new(0, DOOR);
        assert_near(door.speed_to_arrive(2.75, 1.2).unwrap() * 3.9, 3.9 * 2.75 / 1.2 + 0.42 * 1.2 / 2.0);
        assert!(door.speed_to_arrive(2.75, 60.0).unwrap_err().to_string().contains("takes 7.146 s"));
        assert!(door.speed_to_arrive(2.75, -0.5).unwrap_err().to_string().contains("end of its step"));
    }
}
