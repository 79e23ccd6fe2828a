//! The `spacing` probe.

use serde_json::json;

use super::faults::{self, Fault};
use super::moves::{EVEN, Move, Shape};
use super::path::path_probe;
use crate::base::quantity::{Amount, Dimension, Positive, Ratio, Time};
use crate::base::yaml::OneOrMany;
use crate::probe::limbs::anatomy;
use crate::probe::spans::runs;
use crate::probe::{
    ChartedMove, Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Refusal,
};
use crate::schedule::SAME_INSTANT;

/// A move under this share of its path's extent is a settle, whose spacing nobody sees.
const SETTLE: f64 = 0.05;

path_probe! {
    /// Counts the moves that are evenly spaced, or are not of the shape asked for.
    ///
    /// The default limit is 0. By the plain rule, which `strict` chooses, any move whose steps vary by under `even`
    /// counts. Otherwise a settle is excused, and so is a body that travels through the whole run.
    ///
    /// The `details` in the JSON list every hold and move, with its peak and its chart.
    pub struct Spacing {
        /// The shape that each move must have: one or a list of `even`, `ease_both`, `ease_start`, `ease_end` and
        /// `no_ease`. An end is eased if its step is under half the longest. By default any shape but `even` passes.
        shape: Option<OneOrMany<Shape>>,
        /// A move is even if its steps vary by less than this. The default is 8%.
        even: Option<Positive<Ratio>>,
        /// The most that a move may last with no hold. By default it may last any time.
        longest: Option<Time>,
    }
}

impl Documented for Spacing {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { duration: 2s, drive: { hand.at.x: { interpolation: smooth, 0.5s: 0, 1.5s: 1m } } }",
        "expect: [spacing]",
    ];
    const FAULT: [&str; 2] = ["smooth", "linear"];
}

impl Probe for Spacing {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            principle: Some(
                "slow in and slow out: spacing that never changes reads as floaty, with no weight and no intent",
            ),
            fix: Some(
                "ease the keys at the ends of the move, or add a breakdown that favours one pose; break a long move with a hold",
            ),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let paths = self.tracking().paths(evidence, 2)?;
        let even = self.even.map_or(EVEN, f64::from);
        let longest = self.longest.map_or(f64::INFINITY, |longest| run.timeline.clock.seconds(longest));
        // A body that walks past, or cycles, is meant to keep its speed.
        let is_body = !anatomy::named(&run.rig, &Vec::from_iter(0..run.rig.bones.len()), anatomy::FEET).is_empty();
        let excuses_travel = is_body && self.bones.is_none() && !self.strict;
        let moves: Vec<_> =
            paths.iter().flat_map(|path| path.moves().into_iter().map(move |steps| Move { path, steps })).collect();
        let fault = |the_move: &Move| {
            let (shape, [from, to], distance) = (the_move.shape(even), the_move.times(), the_move.distance());
            let is_wrong = match &self.shape {
                _ if !self.strict && distance < SETTLE * the_move.path.reach.extent => false,
                Some(wanted) => !wanted.0.contains(&shape),
                None => shape == Shape::Even && !(excuses_travel && the_move.steps.len() == the_move.path.speeds.len()),
            };
            let does = match (is_wrong, to - from > longest + SAME_INSTANT) {
                (true, _) => format!("makes a move that {}", shape.words()),
                (_, true) => format!("moves for {} with no hold", Dimension::Time.show(to - from)),
                _ => return None,
            };
            Some(Fault {
                bone: the_move.path.bone,
                times: [from, to],
                size: distance,
                does,
                details: json!({ "shape": shape }),
            })
        };
        let faults: Vec<_> = moves.iter().filter_map(fault).collect();
        let mut measurement = faults::count(evidence, &paths, &faults, "badly spaced move");
        let holds = paths.iter().flat_map(|path| {
            runs(0..path.speeds.len(), |step| !path.is_moving(step)).into_iter().map(|steps| {
                let frames = [steps.start, steps.end].map(|point| run.frame_at(path.times[point]));
                json!({ "bone": run.trace.bones[path.bone], "frames": frames })
            })
        });
        let mut described = Vec::new();
        for the_move in &moves {
            let (mut details, mut chart) = (the_move.details(run, even), the_move.chart(run, None));
            chart[0] += &format!(", {}", the_move.shape(even).words());
            details["chart"] = json!(chart);
            described.push(details);
            measurement.remarks.moves.push(ChartedMove { distance: the_move.distance() * the_move.path.pixels, chart });
        }
        measurement.details["holds"] = holds.collect();
        measurement.details["moves"] = described.into();
        let likely = "linear keys; for a machine that is right, and `shape: even` says so";
        Ok(Measurement { likely: self.shape.is_none().then(|| likely.to_owned()), ..measurement })
    }
}
