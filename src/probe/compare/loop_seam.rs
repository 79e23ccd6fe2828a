//! The `loop_seam` probe.

use std::collections::VecDeque;

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::geometry::Segment;
use crate::base::quantity::{Amount, Dimension, Ratio};
use crate::base::selector::Selector;
use crate::base::text::rounded;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Flaw, Form, Largest, Limiting, Limits, Measurement, Need, Probe, Reads,
    Recording, Refusal, Sketch, Violations,
};
use crate::trace::{Frame, shell};

const DEFAULT_GAP: f64 = 0.001;

/// A loop has one seam, which is as much at its start as at its end, however long it is.
const SEAM: [f64; 2] = [0.0; 2];

/// A seam may be this many times as sharp as the sharpest moment inside the clip.
const SHARPNESS_ALLOWED: f64 = 2.0;

/// Measures the gap between a clip's end and its start.
///
/// The default limit is 1 mm. With `of: velocity` it is twice the bone's largest change of step inside the loop, and at
/// least 1 mm.
///
/// The clip is played once more without physics, from its start to its exact end at its own rate, so the result does
/// not depend on the case's `fps`, `loop` or `duration`. With `during` or `except`, or with no clip, the loop is the
/// first to the last judged sample.
///
/// A loop whose ends meet but whose speed reverses is seen only with `of: velocity`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LoopSeam {
    /// The bones to judge. By default they are all.
    bones: Option<Selector>,
    /// `pose`, the default, takes the distance between a bone's last and first positions or, if that is larger, how far
    /// its turning and scaling move a point 3 cm out. The travel of the schedule's `root_motion` bone is taken out.
    /// `velocity` takes how much the step into the end differs from the step out of the start, as a length per frame.
    of: Of,
    /// With `of: pose`, the probe also fails if a morph weight ends further than this from its start. The default is
    /// 0.001.
    channel_within: Option<Ratio>,
}

impl Documented for LoopSeam {
    const FAMILY: Family = Family::Core;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { arm: { tip: [50cm, 0, 0] } }, clips: { wave: { arm.turn.z: { 0s: 0, 0.5s: 40deg, 1s: 0deg } } } }",
        "expect: [loop_seam]",
    ];
    const FAULT: [&str; 2] = ["1s: 0deg", "1s: 10deg"];
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Of {
    #[default]
    Pose,
    Velocity,
}

/// A bone's origin, then the offsets from it to its shell. Keeping them apart lets a gap read as
/// the plain distance between origins unless the bone mostly turns in place.
type Shell = [DVec3; 4];

fn minus(a: Shell, b: Shell) -> Shell {
    std::array::from_fn(|point| a[point] - b[point])
}

fn magnitude(shell: Shell) -> f64 {
    shell.map(DVec3::length).into_iter().fold(0.0, f64::max)
}

/// The pose at one sample.
#[derive(Clone, Default)]
struct Held {
    shells: Vec<Shell>,
    channels: Vec<f64>,
}

/// The ends of one loop.
struct Cycle<'a> {
    run: &'a Recording,
    first: usize,
    last: usize,
    /// At the first sample, the second, the last but one, and the last.
    ends: [Held; 4],
    /// For each bone, the most that its step changes inside the loop. Only velocity needs it.
    sharpest: Vec<f64>,
}

/// How much the step from `c` to `d` differs from the step from `a` to `b`.
fn step_change([a, b, c, d]: [&Held; 4], bone: usize) -> f64 {
    magnitude(minus(minus(d.shells[bone], c.shells[bone]), minus(b.shells[bone], a.shells[bone])))
}

impl<'a> Cycle<'a> {
    /// `ending` holds the last sample, which in `run` may have wrapped round to the start.
    fn read(
        evidence: &Evidence<'a>,
        [run, ending]: [&'a Recording; 2],
        [first, last]: [usize; 2],
        of: Of,
    ) -> Result<Self, Refusal> {
        let reaches: Vec<_> =
            run.rig.rest_world().iter().map(|rest| shell::reach(shell::DEFAULT_SHELL, rest)).collect();
        let held = |frame: &Frame| {
            let shell_of = |(world, &reach)| {
                let [origin, x, y, z] = shell::points(world, reach);
                [origin, x - origin, y - origin, z - origin]
            };
            Held { shells: frame.world.iter().zip(&reaches).map(shell_of).collect(), channels: frame.channels.to_vec() }
        };
        let mut end = match std::ptr::eq(run, ending) {
            true => None,
            false => evidence.frames_of(ending)?.advance_to(last)?.map(|frame| held(&frame)),
        };
        let (mut opening, mut recent, mut sharpest) = (Vec::new(), VecDeque::new(), vec![0.0_f64; reaches.len()]);
        evidence.frames_of(run)?.for_each(|frame| {
            let is_read = of == Of::Velocity || frame.sample == first || frame.sample == last;
            if !is_read || !(first..=last).contains(&frame.sample) {
                return Ok(());
            }
            recent.push_back(end.take_if(|_| frame.sample == last).unwrap_or_else(|| held(frame)));
            opening.extend(recent.back().filter(|_| opening.len() < 2).cloned());
            if recent.len() == 3 {
                for (bone, sharpest) in sharpest.iter_mut().enumerate() {
                    *sharpest = sharpest.max(step_change([0, 1, 1, 2].map(|index| &recent[index]), bone));
                }
                recent.pop_front();
            }
            Ok(())
        })?;
        opening.extend(recent);
        let ends =
            opening.try_into().map_err(|_| Refusal::no_evidence("the loop is a single pose, so it has no seam"))?;
        Ok(Self { run, first, last, ends, sharpest })
    }

    fn end_minus_start(&self, bone: usize) -> Shell {
        minus(self.ends[3].shells[bone], self.ends[0].shells[bone])
    }

    fn pose_gap(&self, bone: usize) -> Shell {
        let mut gap = self.end_minus_start(bone);
        let carrier = self.run.timeline.root_motion.filter(|&root| self.run.rig.is_within(bone, root));
        gap[0] -= carrier.map_or(DVec3::ZERO, |root| self.end_minus_start(root)[0]);
        gap
    }

    /// Marks the bone's origin, or the point of its shell, that ends furthest from its start.
    fn sketch_gap(&self, sketch: &mut Sketch, bone: usize) {
        let (gaps, end) = (self.pose_gap(bone), self.ends[3].shells[bone]);
        let Some((_, point)) = gaps.iter().map(|gap| gap.length()).zip(0..).collect::<Largest<usize>>().0 else {
            return;
        };
        let at = if point == 0 { end[0] } else { end[0] + end[point] };
        sketch.subject(Form::Point(at));
        sketch.gap(at - gaps[point], at);
    }

    /// Marks the last step, and the first as it would follow on from that.
    fn sketch_steps(&self, sketch: &mut Sketch, bone: usize) {
        let [first, second, last_but_one, last] = self.ends.each_ref().map(|end| end.shells[bone][0]);
        sketch.subject(Form::Point(last));
        sketch.reference(Form::Segment(Segment { start: last_but_one, end: last }));
        sketch.subject(Form::Segment(Segment { start: last, end: last + second - first }));
    }

    /// The highest bone that travels and takes all below it along, as a root-motion bone does.
    fn traveller(&self, bone: usize) -> Option<usize> {
        let travel = self.end_minus_start(bone)[0];
        let alike = |&other: &usize| self.end_minus_start(other)[0].distance(travel) < 0.01 * travel.length();
        let highest = self.run.rig.lineage(bone).take_while(alike).last()?;
        self.run.trace.parents.contains(&Some(highest)).then_some(highest)
    }
}

impl LoopSeam {
    fn of_pose(
        &self,
        cycle: &Cycle,
        bones: &[usize],
        evidence @ &Evidence { max, .. }: &Evidence,
    ) -> Result<Measurement, Refusal> {
        let run = cycle.run;
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for &bone in bones {
            let gap = magnitude(cycle.pose_gap(bone));
            worst.offer(gap, bone);
            if max.is_some_and(|max| gap > max) {
                violations.add(&run.trace.bones[bone], SEAM, gap);
            }
        }
        let (value, bone) = worst.or_refuse("there is no bone to measure")?;
        let likely = match cycle.traveller(bone).filter(|_| run.timeline.root_motion.is_none()) {
            Some(root) => {
                format!("if `{0}` is meant to travel, set `root_motion: {0}` in the schedule", run.trace.bones[root])
            }
            None => "the last key is not a copy of the first, or the clip is not meant to loop".to_owned(),
        };
        Ok(Measurement {
            value,
            at: Some(run.spot(cycle.last, Some(bone))),
            seen: format!(
                "`{}` ends the loop {} from where it starts",
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(value)
            ),
            likely: Some(likely),
            breach: self.channel_breach(cycle, bones, &mut violations),
            violations,

            illustration: evidence.illustrate(run, cycle.last, |sketch| cycle.sketch_gap(sketch, bone)),
            details: json!({ "origin_gap": cycle.end_minus_start(bone)[0].length() }),
            ..Measurement::default()
        })
    }

    fn channel_breach(&self, cycle: &Cycle, bones: &[usize], violations: &mut Violations) -> Option<String> {
        let run = cycle.run;
        let allowed = self.channel_within.map_or(shell::DEFAULT_CHANNEL_TOLERANCE, f64::from);
        let [start, end] = [0, 3].map(|end| &cycle.ends[end].channels);
        let gap = |channel: usize| ((end[channel] - start[channel]).abs(), &run.trace.channels[channel]);
        let mut worst = Largest::default();
        for (gap, name) in run.channels_of(bones).into_iter().map(gap).filter(|&(gap, _)| gap > allowed) {
            worst.offer(gap, name);
            violations.add_breach("channel", name, SEAM, gap);
        }
        let (gap, name) = worst.0?;
        Some(format!("`{name}` ends the loop {} from where it starts, and `channel_within` is {allowed}", rounded(gap)))
    }

    fn of_velocity(
        cycle: &Cycle,
        bones: &[usize],
        evidence @ &Evidence { max, .. }: &Evidence,
    ) -> Result<Measurement, Refusal> {
        let &Cycle { run, first, last, .. } = cycle;
        if last - first < 2 {
            return Err(Refusal::no_evidence("the loop needs three samples or more to have a velocity at each end"));
        }
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for &bone in bones {
            let (seam, inside) = (step_change([2, 3, 0, 1].map(|end| &cycle.ends[end]), bone), cycle.sharpest[bone]);
            let allowed = (SHARPNESS_ALLOWED * inside).max(DEFAULT_GAP);
            worst.offer(if max.is_some() { seam } else { seam / allowed }, (bone, seam, inside, allowed));
            if seam > max.unwrap_or(allowed) {
                violations.add(&run.trace.bones[bone], SEAM, seam);
            }
        }
        let (_, (bone, value, inside, allowed)) = worst.or_refuse("there is no bone to measure")?;
        let [seam, sharpest] = [value, inside].map(|metres| run.reported(Dimension::Length).show(metres));
        let name = &run.trace.bones[bone];
        Ok(Measurement {
            value,
            at: Some(run.spot(last, Some(bone))),
            seen: format!(
                "the step of `{name}` changes by {seam} across the seam, and by at most {sharpest} inside the loop"
            ),
            likely: Some(
                "the curves' slopes at the last key differ from those at the first; make them cyclic".to_owned(),
            ),

            violations,
            natural_max: Some(allowed),
            illustration: evidence.illustrate(run, last, |sketch| cycle.sketch_steps(sketch, bone)),
            details: json!({ "largest_step_change_inside": inside }),
            ..Measurement::default()
        })
    }
}

impl Probe for LoopSeam {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(if self.of == Of::Pose {
                Limits::at_most(Amount::Fixed(DEFAULT_GAP))
            } else {
                Limits::NONE
            }),
            reads: Reads::Passes,
            need: Need::OneCycle,
            catches: &[(Flaw::Drift, 1)],
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(
        &self,
        evidence @ &Evidence { run, judged, windowed, other, .. }: &Evidence,
    ) -> Result<Measurement, Refusal> {
        let (runs, ends) = match other {
            Some(run) if !windowed => ([run, run], [0, run.trace.times().len() - 1]),
            _ => ([run, other.unwrap_or(run)], [judged[0], judged[judged.len() - 1]]),
        };
        let cycle = Cycle::read(evidence, runs, ends, self.of)?;
        let bones = run.bones(self.bones.as_ref())?;
        match self.of {
            Of::Pose => self.of_pose(&cycle, &bones, evidence),
            Of::Velocity => Self::of_velocity(&cycle, &bones, evidence),
        }
    }
}
