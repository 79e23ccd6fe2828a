//! One step of `y'' = a - stiffness · y - damping · y'`, with `a` constant.

use std::f64::consts::TAU;
use std::ops::{Add, Mul};

use crate::base::maths::{exp, expm1, sincos};
use crate::rig::physics::Integrator;

/// Per unit of mass: `stiffness` is ω², and `damping` is 2ζω.
#[derive(Clone, Copy, Debug)]
pub struct Oscillator {
    pub stiffness: f64,
    pub damping: f64,
}

/// A step is linear: the weights of the old offset, velocity and acceleration in each new value.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    offset: [f64; 3],
    velocity: [f64; 3],
}

impl Transition {
    pub fn apply<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(
        &self,
        offset: T,
        velocity: T,
        acceleration: T,
    ) -> (T, T) {
        let [offset, velocity] =
            [self.offset, self.velocity].map(|[y, v, a]| offset * y + velocity * v + acceleration * a);
        (offset, velocity)
    }
}

impl Oscillator {
    pub fn tuned(hertz: f64, zeta: f64) -> Self {
        let omega = TAU * hertz;
        Self { stiffness: omega * omega, damping: 2.0 * zeta * omega }
    }

    pub fn step(self, integrator: Integrator, dt: f64) -> Transition {
        if integrator == Integrator::Exact { self.exact(dt) } else { self.euler(dt) }
    }

    /// The closed form, which is stable for any `dt`.
    pub fn exact(self, dt: f64) -> Transition {
        let Self { stiffness, damping } = self;
        let decay = damping / 2.0;
        let excess = decay * decay - stiffness;
        let rate = excess.abs().sqrt();
        // The envelope times cos and sin / rate, or their hyperbolic twins.
        let (even, odd) = if excess < 0.0 {
            let (envelope, (sine, cosine)) = (exp(-decay * dt), sincos(rate * dt));
            (envelope * cosine, envelope * sine / rate)
        } else if excess == 0.0 {
            (exp(-decay * dt), exp(-decay * dt) * dt)
        } else {
            // As two decaying exponentials, so that neither a long step nor ζ near 1 loses digits.
            let (slow, apart) = (exp(-stiffness / (decay + rate) * dt), expm1(-2.0 * rate * dt));
            (slow * (1.0 + apart / 2.0), slow * -apart / (2.0 * rate))
        };
        let kept = even + decay * odd;
        let pushed = if stiffness * dt * dt > 1e-8 {
            (1.0 - kept) / stiffness
        } else if damping * dt > 1e-4 {
            (dt - odd) / damping
        } else {
            dt * dt * (0.5 - damping * dt / 6.0)
        };
        Transition { offset: [kept, odd, pushed], velocity: [-stiffness * odd, even - decay * odd, odd] }
    }

    /// Velocity first, then position with the new velocity.
    fn euler(self, dt: f64) -> Transition {
        let velocity = [-self.stiffness * dt, 1.0 - self.damping * dt, dt];
        Transition { offset: [1.0 + velocity[0] * dt, velocity[1] * dt, velocity[2] * dt], velocity }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_step_gives_the_published_values() {
        for ((x, v, target, hertz, zeta, dt, a), expected) in [
            ((1.0, 0.0, 0.0, 2.4, 0.34, 1.0 / 24.0, 0.0), (0.833_379_607_973, -7.214_736_198_202)),
            ((1.0, 0.0, 0.0, 9.0, 0.1, 1.0 / 24.0, 0.0), (-0.495_226_939_828, -32.124_081_176_267)),
            ((0.0, 2.0, 0.5, 3.0, 1.0, 1.0 / 24.0, -9.81), (0.125_844_690_379, 3.384_272_323_785)),
            ((1.0, -1.0, 0.0, 0.95, 2.5, 0.5, 0.0), (0.541_204_572_949, -0.674_236_983_244)),
        ] {
            let (offset, velocity): (f64, f64) = Oscillator::tuned(hertz, zeta).exact(dt).apply(x - target, v, a);
            assert!(
                (offset + target - expected.0).abs() < 1e-12 && (velocity - expected.1).abs() < 1e-12,
                "{offset} {velocity}"
            );
        }
    }

    #[test]
    fn every_branch_agrees_with_many_small_euler_steps() {
        let springs = [
            (0.0, 0.0),
            (0.0, 1e-5),
            (0.0, 3.0),
            (1e-9, 2.0),
            (25.0, 10.0 - 1e-9),
            (25.0, 10.0 + 1e-9),
            (40.0, 0.0),
            (4.0, 300.0),
        ];
        for (stiffness, damping) in springs {
            let oscillator = Oscillator { stiffness, damping };
            let small = oscillator.euler(1e-6);
            let fine: (f64, f64) = (0..500_000).fold((0.3, -1.0), |(y, v), _| small.apply(y, v, 2.0));
            let exact = oscillator.exact(0.5).apply(0.3, -1.0, 2.0);
            assert!(
                (fine.0 - exact.0).abs() < 1e-5 && (fine.1 - exact.1).abs() < 1e-5,
                "{oscillator:?}: {fine:?} {exact:?}"
            );
        }
    }

    #[test]
    fn at_nine_hertz_euler_grows_over_threefold_a_frame_and_the_exact_step_keeps_its_energy() {
        let oscillator = Oscillator::tuned(9.0, 0.0);
        let after = |step: Transition, frames| (0..frames).fold((1.0_f64, 0.0), |(y, v), _| step.apply(y, v, 0.0));
        let euler = oscillator.euler(1.0 / 24.0);
        assert!((after(euler, 41).0 / after(euler, 40).0 + 3.24).abs() < 0.01);
        let (y, v) = after(oscillator.exact(1.0 / 24.0), 1000);
        assert!((y * y + v * v / oscillator.stiffness - 1.0).abs() < 1e-9);
        assert_eq!(Oscillator::tuned(9.0, 50.0).exact(1e6).apply(1.0, 1.0, 0.0), (0.0, 0.0));
    }
}
