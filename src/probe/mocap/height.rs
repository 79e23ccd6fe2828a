//! The `penetration` and `float` probes.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::joints;
use crate::base::geometry::Shape;
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative};
use crate::base::selector::Selector;
use crate::probe::contact::midair::Midair;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement, Probe, Refusal,
    Violations, spans,
};

/// Measures the mean depth of the lowest joint under the ground, as in PhysDiff.
///
/// The default limit is 0.3% of the rig's size. Only the depth past `tolerance` counts. Without `ground`, a clip in
/// mid-air is excused as `lowest_point` excuses it.
///
/// It cannot see the skin; `lowest_point` can.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Penetration(Keys);

impl Documented for Penetration {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] =
        &["rig: { generate: walk }", "schedule: { root: { at: [0, 0cm, 0] } }", "expect: [penetration]"];
    const FAULT: [&str; 2] = ["0cm", "-10cm"];
}

/// Measures the mean height of the lowest joint above the ground, as in PhysDiff.
///
/// There is no default limit, so give `max` or `versus`. Only the height past `tolerance` counts.
///
/// It cannot tell an honest jump from floating.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Float(Keys);

impl Documented for Float {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] =
        &["rig: { generate: walk }", "schedule: { root: { at: [0, 0cm, 0] } }", "expect: [float: { max: 10cm }]"];
    const FAULT: [&str; 2] = ["0cm, 0]", "30cm, 0]"];
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline)]
struct Keys {
    /// The joints to judge. By default they are those that move a mesh, or else all.
    bones: Option<Selector>,
    /// The height of the ground, which is 0 by default.
    ground: Option<Metres>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// How far from the ground the lowest joint may be before it counts. The default is 5 mm.
    tolerance: Option<NonNegative<Metres>>,
}

impl Probe for Penetration {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::ShareOfRigSize(0.003))),
            catches: &[(Flaw::Sink, 3)],
            ..descriptor()
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        self.0.measure::<false>(evidence)
    }
}

impl Probe for Float {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { limits: Limiting::Required, ..descriptor() }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        self.0.measure::<true>(evidence)
    }
}

/// What the two probes have in common.
fn descriptor() -> Descriptor<'static> {
    Descriptor {
        principle: Some("solid contact: a body rests on the ground, neither in it nor above it"),
        fix: Some(
            "correct the root's height, or hold the feet down with IK; if the ground is not at height 0, give `ground`",
        ),
        ..Descriptor::of(Dimension::Length)
    }
}

impl Keys {
    fn measure<const ABOVE: bool>(
        &self,
        evidence @ &Evidence { run, judged, .. }: &Evidence,
    ) -> Result<Measurement, Refusal> {
        let bones = joints::body(run, self.bones.as_ref())?;
        let tolerance = self.tolerance.map_or(0.005, f64::from);
        let ground = self.ground.map_or(0.0, f64::from);
        let mut midair = if ABOVE { Midair::default() } else { Midair::of(evidence, run, self.ground.is_some())? };
        let (mut sum, mut worst, mut off) = (0.0, Largest::default(), Vec::new());
        let mut violations = Violations::default();
        let mut series = evidence.series(Course::SoFar);
        for (before, &sample) in judged.iter().enumerate() {
            let depths = joints::positions(run, sample, &bones, self.space)?.into_iter().map(|at| ground - at.y);
            let (depth, &bone) = depths.zip(&bones).collect::<Largest<_>>().or_refuse("there is no joint")?;
            let distance = if ABOVE { -depth } else { depth };
            let is_excused = distance > tolerance && midair.excuses(sample);
            sum += if is_excused { 0.0 } else { (distance - tolerance).max(0.0) };
            series.set(sample, sum / (before + 1) as f64);
            if is_excused {
                continue;
            }
            if distance > tolerance {
                off.push(sample);
                violations.add_sample(run, &run.trace.bones[bone], sample, distance);
            }
            worst.offer(distance, (sample, bone));
        }
        let remark = midair.remark(run)?;
        let (distance, (sample, bone)) = worst.or_refuse("no sample is judged")?;
        let side = if ABOVE { "above" } else { "under" };
        let seen = match off.is_empty() {
            true => {
                format!(
                    "the lowest joint is never more than {} {side} the ground",
                    run.reported(Dimension::Length).show(tolerance)
                )
            }
            false => format!(
                "the lowest joint is {side} the ground on {}; `{}` by {} at frame {}",
                spans::in_words(run, &off),
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(distance),
                run.frame(sample)
            ),
        };
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let to_world = self.space.undo(run, sample).ok().flatten().unwrap_or_default().inverse();
            let floor = Shape::Plane { point: DVec3::Y * ground, normal: DVec3::Y }.placed(&to_world, 1.0);
            sketch.joint(bone);
            sketch.gap_from(floor, run.trace.position(sample, bone));
        });
        Ok(Measurement {
            value: sum / judged.len() as f64,
            at: Some(run.spot(sample, Some(bone))),
            seen: seen + &remark,
            violations,
            series,
            illustration,
            details: json!({ "joints": bones.len(), "most": distance, "frames": spans::frame_ranges(run, &off) }),
            ..Measurement::default()
        })
    }
}
