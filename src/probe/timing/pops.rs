//! The `pops` probe.

use std::ops::Range;

use serde_json::json;

use super::baked;
use super::faults::{self, Fault};
use super::path::{Path, path_probe, through_corners};
use super::trail::{Jump, Shape, Trail};
use crate::base::maths::median;
use crate::base::quantity::{Amount, Dimension, Distance, Positive, Ratio};
use crate::probe::limbs::anatomy;
use crate::probe::viewpoint::Viewpoint;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Flaw, Limiting, Limits, Measurement, Probe, Recording, Refusal,
    Violations,
};

/// How many times as far as the frames beside it a jump goes; and as their median, if `strict`.
const TIMES_AS_FAR: f64 = 3.0;
const TIMES_THE_MEDIAN: f64 = 2.5;

/// A jump is at least these shares of the rig's size and of the path's extent.
const LEAST_BY_SIZE: f64 = 0.02;
const LEAST_BY_EXTENT: f64 = 0.01;

path_probe! {
    /// Counts jumps, teleports and single bad frames.
    ///
    /// The default limit is 0. A pop is a frame that goes `ratio` times as far as those on both sides, or a trip away
    /// and back that stays a frame or two, or one sample or frame off a steady path however fast. Holds count as
    /// neighbours, so teleports are found. A baked clip's own frames are judged wherever they fall; between frames only
    /// a break counts. Bones that jump together count once.
    ///
    /// A pop next to other fast frames can pass. The plain rule, which `strict` chooses, lists those: it also counts
    /// every step over `ratio` times the median of its moving neighbours.
    pub struct Pops {
        /// How many times as far as the frames beside it a jump goes. The default is 3, and 2.5 for the median of the
        /// plain rule.
        ratio: Option<Positive<Ratio>>,
        /// The shortest jump that counts. The default is 2% of the rig's size.
        least: Option<Distance>,
    }
}

impl Documented for Pops {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { arm: {}, hand: { parent: arm, at: [1m, 0, 0] } } }",
        "schedule: { fps: 24, drive: { hand.at.y: { 0f: 0, 11f: 11cm, 12f: 12cm, 13f: 13cm, 24f: 24cm } } }",
        "expect: [pops]",
    ];
    const FAULT: [&str; 2] = ["12cm", "40cm"];
}

impl Pops {
    /// Each step against the median of the moving ones among its four neighbours.
    fn against_median(&self, run: &Recording, path: &Path) -> Vec<Fault> {
        let fault = |step: usize| {
            let near = step.saturating_sub(2)..(step + 3).min(path.speeds.len());
            let near: Vec<_> = near.filter(|&other| other != step && path.is_moving(other)).collect();
            let usual = median(near.iter().map(|&other| path.speeds[other]).collect()).filter(|_| near.len() >= 2)?;
            let metres = path.step(step).length();
            (path.speeds[step] > (self.ratio.map_or(TIMES_THE_MEDIAN, f64::from) * usual).max(10.0 * path.reach.still))
                .then(|| Fault {
                    bone: path.bone,
                    times: [path.times[step], path.times[step + 1]],
                    size: metres,
                    does: format!("jumps {}", run.reported(Dimension::Length).show(metres)),
                    details: json!({ "distance": metres * path.pixels }),
                })
        };
        (0..path.speeds.len()).filter_map(fault).collect()
    }

    /// In every sample, in the working frames, and in the `baked` ones.
    fn jumps(
        &self,
        run: &Recording,
        path: &Path,
        stretch: Range<usize>,
        baked: &[Vec<f64>],
    ) -> Result<Vec<Fault>, Refusal> {
        let tracking = self.tracking();
        let viewpoint = Viewpoint::new(run, tracking.space, tracking.point(run, path.bone)?, stretch.start)?;
        let points = stretch.clone().map(|sample| viewpoint.at(sample)).collect::<Result<_, _>>()?;
        let samples = Trail::new(&run.trace.times()[stretch], points);
        let mut faults = self.jumps_in(run, path, &samples)?;
        if path.times.len() < samples.times.len() {
            faults.extend(self.jumps_in(run, path, &Trail::new(&path.times, path.points.clone()))?);
        }
        for times in baked {
            let rate = 1.0 / (times[1] - times[0]);
            let points = times.iter().map(|&time| through_corners(samples.times, &samples.points, time, rate));
            faults.extend(self.jumps_in(run, path, &Trail::new(times, points.collect()))?);
        }
        Ok(faults)
    }

    fn jumps_in(&self, run: &Recording, path: &Path, trail: &Trail) -> Result<Vec<Fault>, Refusal> {
        let size = run.size()?;
        let least = match self.least {
            Some(least) => run.resolve(least.0)?,
            None if size > 0.0 => LEAST_BY_SIZE * size,
            None => LEAST_BY_EXTENT * path.reach.extent,
        };
        let (least, frame) =
            (least.max(run.least_motion()?), 1.0 / self.rate.map_or_else(|| run.working_rate(), f64::from));
        let shapes = [Shape::Away, Shape::AwayAndBack, Shape::AwayHeldAndBack];
        let ratio = self.ratio.map_or(TIMES_AS_FAR, f64::from);
        let starts = (0..trail.times.len().saturating_sub(1)).flat_map(|first| shapes.map(|shape| (first, shape)));
        let jumps = starts.filter_map(|(first, shape)| trail.jump(first, frame, ratio, shape));
        let fault = |jump: Jump| {
            let samples = trail.narrowed(jump.samples);
            let [first, last] = samples.map(|sample| trail.points[sample]);
            let metres = (samples[0]..=samples[1]).map(|at| trail.points[at].distance(first)).fold(0.0, f64::max);
            let kind = match () {
                () if first.distance(last) < 0.75 * metres => "spike",
                () if jump.beside <= path.reach.still * frame => "teleport",
                () => "pop",
            };
            let distance = run.reported(Dimension::Length).show(metres);
            let does = match kind {
                "spike" => format!("jumps {distance} and back"),
                "teleport" => format!("jumps {distance} from one hold to the next"),
                _ => format!(
                    "jumps {distance}, against {} in a frame beside it,",
                    run.reported(Dimension::Length).show(jump.beside)
                ),
            };
            let details = json!({ "distance": metres * path.pixels, "kind": kind });
            Fault { bone: path.bone, times: samples.map(|sample| trail.times[sample]), size: metres, does, details }
        };
        let spike = |sample: usize| {
            let (seconds, metres) = (trail.times[sample] - trail.times[sample - 1], trail.spike(sample, ratio, least)?);
            let does = format!("jumps {} off its path and back", run.reported(Dimension::Length).show(metres));
            let (times, details) = (
                [-seconds, seconds].map(|offset| trail.times[sample] + offset),
                json!({ "distance": metres * path.pixels, "kind": "spike" }),
            );
            Some(Fault { bone: path.bone, times, size: metres, does, details })
        };
        let jumps =
            jumps.filter(|jump| jump.metres - jump.beside > least).map(fault).filter(|fault| fault.size > least);
        Ok(jumps.chain((1..trail.times.len()).filter_map(spike)).collect())
    }
}

/// One fault for each instant: the largest, whichever bones jump with it.
fn merged(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort_by(|a, b| a.times[0].total_cmp(&b.times[0]));
    let (mut merged, mut end) = (Vec::<Fault>::new(), f64::NEG_INFINITY);
    for fault in faults {
        let overlaps = fault.times[0] < end;
        end = end.max(fault.times[1]);
        match merged.last_mut() {
            Some(kept) if overlaps && fault.size > kept.size * 1.001 => *kept = fault,
            Some(_) if overlaps => {}
            _ => merged.push(fault),
        }
    }
    merged
}

impl Probe for Pops {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            catches: &[(Flaw::Pop, 1), (Flaw::Freeze, 1), (Flaw::Jitter, 3)],
            principle: Some("spacing: each frame follows from those round it, and even a snap takes two or three"),
            fix: Some(
                "move or delete the key that is out of line, or spread the jump over more frames; name a cut that is meant in `except`",
            ),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, tracking) = (evidence.run, self.tracking());
        let bones = anatomy::chosen(run, self.bones.as_ref())?;
        let stretches: Vec<_> = evidence.stretches().filter(|stretch| stretch.len() >= 3).collect();
        if stretches.is_empty() {
            return Err(Refusal::no_evidence("this needs 3 frames in a row"));
        }
        let baked: Vec<_> = stretches.iter().map(|stretch| baked::frame_times(run, stretch.clone())).collect();
        let (mut paths, mut faults) = (Vec::new(), Vec::new());
        for bone in bones {
            for (path, (stretch, baked)) in
                tracking.paths_of(run, bone, &stretches)?.into_iter().zip(stretches.iter().zip(&baked))
            {
                if path.reach.still.is_finite() && path.reach.extent > 0.0 {
                    faults.extend(self.jumps(run, &path, stretch.clone(), baked)?);
                    faults.extend(if self.strict { self.against_median(run, &path) } else { Vec::new() });
                    paths.push(path);
                }
            }
        }
        if paths.is_empty() {
            return Err(Refusal::no_evidence("no bone moves; if one only turns, give `point`"));
        }
        // Bones that jump together are counted as one pop, but each is a defect of its own.
        let mut violations = Violations::default();
        for of_bone in faults.chunk_by(|a, b| a.bone == b.bone) {
            for fault in merged(of_bone.to_vec()) {
                violations.add(&run.trace.bones[fault.bone], fault.times, fault.size);
            }
        }
        let faults = merged(faults);
        let likely = match &faults[..] {
            [Fault { times: [from, to], .. }, ..] if run.timeline.jumps_between(*from, *to) => {
                "the schedule teleports or resets the rig there"
            }
            [only] if only.times[0] == 0.0 => {
                "the first frame is a rest or calibration pose; cut it, or give `except: 0f`"
            }
            _ => "a stray or stepped key, a switch of parent or between IK and FK, or a loop whose ends differ",
        };
        Ok(Measurement {
            likely: Some(likely.to_owned()),
            violations,
            ..faults::count(evidence, &paths, &faults, "pop")
        })
    }
}
