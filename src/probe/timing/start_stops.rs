//! The `start_stops` probe.

use std::ops::RangeInclusive;

use serde_json::json;

use super::faults::{self, Fault};
use super::path::{Path, angle, path_probe};
use crate::base::quantity::{Amount, Dimension, Positive, Ratio};
use crate::probe::{Descriptor, Documented, Evidence, Family, Flaw, Limiting, Limits, Measurement, Probe, Refusal};

const SHORT: f64 = 0.5;

/// In degrees. Anything slows down to turn further than this.
const SAME_WAY: f64 = 70.0;

path_probe! {
    /// Counts the hesitations inside a move.
    ///
    /// The default limit is 0. By the plain rule, which `strict` chooses, a hesitation is any step under `ratio` of the
    /// steps on both sides.
    ///
    /// Otherwise it counts only if the point then goes on the same way, so an apex or a turn passes. A dead stop of a
    /// frame or two counts.
    pub struct StartStops {
        /// The share of the steps on both sides under which a step is a hesitation. The default is 0.5.
        ratio: Option<Positive<Ratio>>,
    }
}

impl Documented for StartStops {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { fps: 24, drive: { hand.at.x: { interpolation: smooth, 0f: 0, 16f: 1m } } }",
        "expect: [start_stops]",
    ];
    const FAULT: [&str; 2] = ["0f: 0,", "0f: 0, 8f: 50cm,"];
}

/// The faster of the two steps before, and of the two after.
fn flanks(path: &Path, step: usize) -> [usize; 2] {
    [step - 2, step + 1].map(|first| first + usize::from(path.speeds[first + 1] > path.speeds[first]))
}

/// All the turning in some steps, but for those so much slower than `speed` that they have no direction.
fn turning(path: &Path, steps: RangeInclusive<usize>, speed: f64) -> f64 {
    let steps: Vec<_> = steps.filter(|&step| path.speeds[step] > 0.1 * speed).map(|step| path.step(step)).collect();
    steps.windows(2).map(|pair| angle(pair[0], pair[1])).sum()
}

impl Probe for StartStops {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            catches: &[(Flaw::Freeze, 2)],
            principle: Some("momentum: one action has one start and one stop, and a hesitation inside it reads as two"),
            fix: Some("let the curve pass through the breakdown without flattening, or delete that key"),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let paths = self.tracking().paths(evidence, 5)?;
        let mut faults = Vec::new();
        for path in &paths {
            let (speeds, visible, mut previous) = (&path.speeds, path.visible_speed(run)?, None);
            for step in 2..speeds.len() - 2 {
                let [before, after] = flanks(path, step);
                let around = speeds[before].min(speeds[after]);
                let dips = speeds[step] <= speeds[step - 1].min(speeds[step + 1])
                    && speeds[step] < self.ratio.map_or(SHORT, f64::from) * around;
                let goes_on = || around >= visible && turning(path, before..=after, around) <= SAME_WAY;
                if dips && if self.strict { path.is_moving(step) } else { goes_on() && previous != Some(step - 1) } {
                    let share = speeds[step] / around;
                    previous = Some(step);
                    faults.push(Fault {
                        bone: path.bone,
                        times: [path.times[step], path.times[step + 1]],
                        size: around - speeds[step],
                        does: format!("slows to {:.0}% of its speed, and goes on,", share * 100.0),
                        details: json!({ "ratio": share }),
                    });
                }
            }
        }
        let likely = Some("flat tangents on a key in the middle of the move, or a repeated frame".to_owned());
        Ok(Measurement { likely, ..faults::count(evidence, &paths, &faults, "start-stop") })
    }
}
