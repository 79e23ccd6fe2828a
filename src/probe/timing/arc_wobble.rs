//! The `arc_wobble` probe.

use std::ops::Range;

use glam::DVec3;
use serde_json::json;

use super::faults::{self, Fault};
use super::path::{Path, angle, path_probe};
use super::sharp_turns::SHARP;
use crate::base::quantity::{Amount, Dimension, Duration};
use crate::base::text::counted;
use crate::probe::spans::runs;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Flaw, Limiting, Limits, Measurement, Probe, Recording, Refusal,
};
use crate::schedule::SAME_INSTANT;

/// In degrees. A smaller turn bends neither way.
const STRAIGHT: f64 = 0.5;

/// In degrees: the least that a path must turn, between two flips, for that to be seen.
const VISIBLE_BEND: f64 = 5.0;

/// So many flips in so many seconds are an S-curve, or the bob of a stride.
const HONEST_FLIPS: usize = 3;
const SECONDS: f64 = 0.45;

/// In degrees. Bends whose axes are less far apart belong to one spiral.
const OPPOSED: f64 = 135.0;

/// A ripple shallower than this share of the rig's size is the tremor of anything alive.
const VISIBLE_DEPTH: f64 = 0.005;

/// The path's direction is judged only at this share of the speed near it, or more.
const SLOW: f64 = 0.3;

path_probe! {
    /// Counts the ripples in a path.
    ///
    /// The default limit is 0. By the plain rule, which `strict` chooses, any two successive turns that bend opposite
    /// ways count.
    ///
    /// Otherwise a ripple is more than `flips` such changes in the time `within`, each of a visible depth, so an
    /// S-curve or the bob of a stride passes.
    pub struct ArcWobble {
        /// The most changes of bend that are no ripple. The default is 3.
        flips: Option<usize>,
        /// The time in which the changes of bend are counted. The default is 0.45 s.
        within: Option<Duration>,
    }
}

impl Documented for ArcWobble {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule:",
        "  duration: 1s",
        "  drive: { hand.at.x: 1m/s * t, hand.at.y: 2cm * sin(pi * t) }",
        "expect: [arc_wobble]",
    ];
    const FAULT: [&str; 2] = ["pi * t", "8 * pi * t"];
}

/// The turn from the step before into this one: its axis, as long as its angle in degrees. Two
/// turns bend opposite ways if their axes are opposed, so the path need not lie in a plane.
fn turn(path: &Path, step: usize) -> DVec3 {
    let [before, after] = [step - 1, step].map(|step| path.step(step));
    before.cross(after).normalize_or_zero() * angle(before, after)
}

/// Some steps in which a path keeps bending one way.
struct Bend {
    start: usize,
    turn: DVec3,
    length: f64,
}

impl Bend {
    /// How far an arc of this length and turn is from its chord.
    fn depth(&self) -> f64 {
        self.length * self.turn.length().to_radians() / 8.0
    }
}

/// The points at which one stroke starts to bend the other way.
fn flips(path: &Path, stroke: Range<usize>, depth: f64) -> Vec<usize> {
    let mut bends: Vec<Bend> = Vec::new();
    for (step, turn) in stroke.map(|step| (step, turn(path, step))).filter(|(_, turn)| turn.length() > STRAIGHT) {
        let length = path.step(step).length();
        match bends.last_mut() {
            Some(bend) if bend.turn.dot(turn) >= 0.0 => {
                (bend.turn, bend.length) = (bend.turn + turn, bend.length + length)
            }
            _ => bends.push(Bend { start: step, turn, length }),
        }
    }
    bends.retain(|bend| bend.turn.length() >= VISIBLE_BEND);
    let flips =
        |pair: &&[Bend]| angle(pair[0].turn, pair[1].turn) > OPPOSED && pair[0].depth() + pair[1].depth() >= depth;
    bends.windows(2).filter(flips).map(|pair| pair[1].start).collect()
}

/// Every point whose turn is opposed to that of the point before.
fn every_flip(path: &Path) -> Vec<usize> {
    let bends = |step: usize| (STRAIGHT..=SHARP).contains(&turn(path, step).length());
    let flips = |&step: &usize| bends(step - 1) && bends(step) && turn(path, step - 1).dot(turn(path, step)) < 0.0;
    path.moves().into_iter().flat_map(|steps| steps.skip(2)).filter(flips).collect()
}

impl ArcWobble {
    /// Each as the points at which it flips.
    fn ripples(&self, run: &Recording, path: &Path) -> Result<Vec<Vec<usize>>, Refusal> {
        let seconds = self.within.map_or(SECONDS, |within| run.timeline.clock.seconds(within.0));
        let (visible, depth) = (path.visible_speed(run)?, VISIBLE_DEPTH * run.size()?);
        let is_fast = |step: usize| path.speeds[step] >= (SLOW * path.fastest_near(step, 6)).max(visible);
        let in_stroke =
            |step| is_fast(step - 1) && is_fast(step) && angle(path.step(step - 1), path.step(step)) <= 90.0;
        let mut ripples: Vec<Vec<usize>> = Vec::new();
        for stroke in runs(1..path.speeds.len(), in_stroke) {
            for close in flips(path, stroke, depth).windows(self.flips.unwrap_or(HONEST_FLIPS).saturating_add(1)) {
                let last = close[close.len() - 1];
                match ripples.last_mut() {
                    _ if path.times[last] - path.times[close[0]] > seconds + SAME_INSTANT => {}
                    Some(ripple) if ripple.contains(&close[0]) => {
                        ripple.extend(close.iter().filter(|flip| !ripple.contains(flip)).collect::<Vec<_>>())
                    }
                    _ => ripples.push(close.to_vec()),
                }
            }
        }
        Ok(ripples)
    }
}

impl Probe for ArcWobble {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            catches: &[(Flaw::Jitter, 1), (Flaw::Ring, 3)],
            principle: Some("arcs: one move follows one clean curve"),
            fix: Some(
                "delete the keys inside the move down to one breakdown, and look at the clean curve before adding more",
            ),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let paths = self.tracking().paths(evidence, 3)?;
        let mut faults = Vec::new();
        for path in &paths {
            let ripples = match self.strict {
                true => every_flip(path).into_iter().map(|flip| vec![flip]).collect(),
                false => self.ripples(run, path)?,
            };
            faults.extend(ripples.into_iter().map(|flips| Fault {
                bone: path.bone,
                times: [flips[0], flips[flips.len() - 1]].map(|point| path.times[point]),
                size: flips.len() as f64,
                does: format!("changes the way that its path bends {}", counted(flips.len(), "time")),
                details: json!({ "flips": flips.iter().map(|&point| run.frame_at(path.times[point])).collect::<Vec<_>>() }),
            }));
        }
        let likely =
            Some("keys that fight inside the move, on this bone or one above it, or noise from a capture".to_owned());
        Ok(Measurement { likely, ..faults::count(evidence, &paths, &faults, "wobble") })
    }
}
