//! The `sharp_turns` probe.

use serde_json::json;

use super::faults::{self, Fault};
use super::path::{Path, angle, path_probe};
use crate::base::maths::median;
use crate::base::quantity::{Amount, Dimension, Turn};
use crate::probe::{Descriptor, Documented, Evidence, Family, Flaw, Limiting, Limits, Measurement, Probe, Refusal};

pub const SHARP: f64 = 45.0;

/// At a corner the velocity changes this many times as much as in the frames round it. In a smooth
/// turn, however tight, it changes about as much.
const ABRUPT: f64 = 3.0;

/// A turn taken at under this share of the speed near it has been eased into.
const SLOW: f64 = 0.25;

/// The bottom of a path, as a share of its height.
const BOTTOM: f64 = 0.1;

/// A strike is fast for at most so many frames, and a hit takes over half of its speed within so many.
const STRIKE: usize = 3;
const STOP: usize = 2;

path_probe! {
    /// Counts the corners in a path.
    ///
    /// The default limit is 0. By the plain rule, which `strict` chooses, a corner is any turn of over `angle` from one
    /// step to the next.
    ///
    /// Otherwise the turn counts only if it is abrupt, is not eased into, is no bounce at the end of a fall, and is no
    /// hit. A hit is a burst of up to three frames that loses half of its top speed there. It cannot tell a slower hit
    /// from a fault, so leave one out with `except`.
    pub struct SharpTurns {
        /// The largest turn from one step to the next that is no corner. The default is 45°.
        angle: Option<Turn>,
    }
}

impl Documented for SharpTurns {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { drive: { hand.at.x: { 0s: 0, 0.5s: 50cm, 1s: 1m }, hand.at.y: { 0.5s: 0, 1s: 10cm } } }",
        "expect: [sharp_turns]",
    ];
    const FAULT: [&str; 2] = ["1s: 1m }, hand.at.y: { 0.5s: 0, 1s: 10cm", "1s: 50cm }, hand.at.y: { 0.5s: 0, 1s: 50cm"];
}

/// Whether the turn from the step before `step` into it is abrupt, and fast enough to see.
fn is_corner(path: &Path, step: usize, visible: f64) -> bool {
    let velocity = |step: usize| path.step(step) / (path.times[step + 1] - path.times[step]);
    let change = |step: usize| velocity(step).distance(velocity(step - 1));
    let near = (step.saturating_sub(2).max(1)..(step + 3).min(path.speeds.len())).filter(|&other| other != step);
    let slower = path.speeds[step - 1].min(path.speeds[step]);
    change(step) > ABRUPT * median(near.map(change).collect()).unwrap_or(0.0)
        && slower >= (SLOW * path.fastest_near(step, 3)).max(visible)
}

/// Whether the point has fallen, gathering speed, to the bottom of its path, and stops falling there.
fn is_bounce(path: &Path, step: usize) -> bool {
    let heights = &path.heights;
    let [lowest, highest] = [f64::min, f64::max].map(|pick| heights.iter().copied().fold(heights[0], pick));
    let fall = |step: usize| heights[step] - heights[step + 1];
    // A contact between two frames cuts the last step of the fall short, so either of two may be the fastest.
    let gathers = |last: usize| last >= 1 && fall(last) > 0.0 && fall(last) > 1.02 * fall(last - 1);
    heights[step] - lowest <= BOTTOM * (highest - lowest) + fall(step - 1).abs().max(fall(step).abs())
        && fall(step) < fall(step - 1)
        && (gathers(step - 1) || gathers(step.saturating_sub(2)))
}

/// Whether a short burst is cut off at its top speed, as a punch or a gun's kick is. Linear keys also meet at a
/// corner, but run at one speed for longer.
fn is_hit(path: &Path, step: usize) -> bool {
    let speeds = &path.speeds;
    // As with a bounce, the last step may be cut short.
    let top = speeds[step - 1].max(speeds[step.saturating_sub(2)]);
    let is_slow = |speed: &f64| *speed <= top / 2.0;
    // A clip may open on the burst, but a window may only have cut a long move short.
    let burst = speeds[..step].iter().rev().position(is_slow).or((path.times[0] == 0.0).then_some(step));
    path.fastest_near(step, STRIKE) <= 1.05 * top
        && burst.is_some_and(|steps| steps <= STRIKE)
        && speeds[step..].iter().take(STOP).any(is_slow)
}

impl Probe for SharpTurns {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            catches: &[(Flaw::Jitter, 2)],
            principle: Some("arcs: what is alive moves in curves, and a corner reads as a hit or a jerk"),
            fix: Some(
                "add a breakdown that rounds the corner, or ease into it; if a slower hit is meant there, name the frame in `except`",
            ),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let paths = self.tracking().paths(evidence, 2)?;
        let (sharp, mut faults) = (self.angle.map_or(SHARP, f64::from), Vec::new());
        for path in &paths {
            let visible = path.visible_speed(run)?;
            for step in path.moves().into_iter().flat_map(|steps| steps.skip(1)) {
                let degrees = angle(path.step(step - 1), path.step(step));
                let is_fault = || is_corner(path, step, visible) && !is_bounce(path, step) && !is_hit(path, step);
                if degrees > sharp && (self.strict || is_fault()) {
                    faults.push(Fault {
                        bone: path.bone,
                        times: [path.times[step]; 2],
                        size: degrees * path.speeds[step - 1].min(path.speeds[step]),
                        does: format!("turns by {}", Dimension::Angle.show(degrees)),
                        details: json!({ "angle": degrees }),
                    });
                }
            }
        }
        let likely = Some("linear keys with no breakdown between them, or a limb that locks straight".to_owned());
        Ok(Measurement { likely, ..faults::count(evidence, &paths, &faults, "sharp turn") })
    }
}
