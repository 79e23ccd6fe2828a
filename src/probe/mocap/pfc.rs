//! The `pfc` probe.

use glam::Vec3Swizzles;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::joints;
use crate::base::quantity::{Dimension, FrameRate};
use crate::base::selector::Selector;
use crate::base::text::counted;
use crate::base::yaml::Placed;
use crate::probe::contact::feet;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Limiting, Measurement, Point, Probe, Refusal,
};

/// In m/s². Less is the rounding of keys, which dividing by the largest would make into a score.
const LEAST_ACCELERATION: f64 = 0.01;

/// Measures the acceleration of the pelvis while both feet move, which is EDGE's physical foot contact score.
///
/// There is no default limit, so give `max` or `versus`. The pelvis's acceleration, with no downward part and over its
/// largest, is multiplied by each foot's level travel in a frame. The value is the mean of that, times 10,000. A foot
/// travels as far as its stillest joint.
///
/// It needs two feet, and a pelvis that accelerates. The feet's travel is not normalised, so faster motion scores
/// higher.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pfc {
    /// The joints of the feet. By default they are found by name.
    bones: Option<Selector>,
    /// The bone that is the pelvis. By default it is the hips or the pelvis by name, or else the bone that holds the
    /// joints.
    pelvis: Option<Placed<String>>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The run is resampled to this many frames a second. The default is 30, as published.
    rate: Option<FrameRate>,
}

impl Documented for Pfc {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Score];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hips: { at: [0, 1, 0] }, foot.L: { parent: hips, at: [0, -1, 0.1] }, foot.R: { parent: hips, at: [0, -1, -0.1] } } }",
        "schedule: { duration: 1s, drive: { hips.at.x: 1m/s^2 * t^2, foot.L.at.x: -1m/s^2 * t^2 } }",
        "expect: [pfc: { max: 1 }]",
    ];
    const FAULT: [&str; 2] = ["-1m/s^2", "0m/s^2"];
}

impl Probe for Pfc {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Required,
            principle: Some("weight: a body speeds up, turns and rises only by pushing on a standing foot"),
            fix: Some("put a foot down wherever the hips change speed, or smooth the hips' path while both feet move"),
            ..Descriptor::of(Dimension::Score)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, rate) = (evidence.run, self.rate.map_or(30.0, f64::from));
        let feet = feet::chosen(run, self.bones.as_ref(), &[])?;
        let [left, right] = &feet[..] else {
            let found = counted(feet.len(), "limb");
            return Err(Refusal::no_evidence(format!(
                "the score is for two feet, and these bones are on {found}; choose two with `bones`"
            )));
        };
        let pelvis = joints::pelvis(run, self.pelvis.as_ref(), &feet.concat())?;
        let bones = [&[pelvis], &left[..], right].concat();
        let score = |sum: f64, largest: f64, count: usize| 1e4 * sum / largest / count as f64;
        let (mut sum, mut count, mut largest, mut worst) = (0.0, 0_usize, 0.0, Largest::default());
        let mut series = evidence.series(Course::SoFar);
        for take in joints::resampled(evidence, &bones, self.space, rate)? {
            for three in take.windows(3) {
                let step = |frame: usize, joint: usize| three[frame + 1].joints[joint] - three[frame].joints[joint];
                let change = (step(1, 0) - step(0, 0)) * rate * rate;
                // Falling needs no foot.
                let acceleration = change.with_y(change.y.max(0.0)).length();
                let travel = |foot: std::ops::Range<usize>| {
                    foot.map(|joint| step(1, joint).xz().length()).fold(f64::INFINITY, f64::min)
                };
                let product = acceleration * travel(1..1 + left.len()) * travel(1 + left.len()..bones.len());
                (sum, count, largest) = (sum + product, count + 1, acceleration.max(largest));
                worst.offer(product, [three[0].sample, three[2].sample]);
                if largest >= LEAST_ACCELERATION {
                    series.set(three[2].sample, score(sum, largest, count));
                }
            }
        }
        let (_, [first, last]) = worst.or_refuse("an acceleration needs three frames in a row")?;
        let name = &run.trace.bones[pelvis];
        if largest < LEAST_ACCELERATION {
            return Err(Refusal::no_evidence(format!("`{name}` never accelerates, so the score is undefined")));
        }
        let illustration = evidence.illustrate(run, first, |sketch| {
            for bone in [pelvis, left[0], right[0]] {
                sketch.path_of(Point::origin(bone), first..last + 1);
            }
        });
        Ok(Measurement {
            value: score(sum, largest, count),
            at: Some(run.spot(first, Some(pelvis))),
            seen: format!("`{name}` accelerates most with both feet moving on {}", run.frames(first, last)),
            series,
            illustration,
            details: json!({ "pelvis": name, "largest_acceleration": largest }),
            ..Measurement::default()
        })
    }
}
