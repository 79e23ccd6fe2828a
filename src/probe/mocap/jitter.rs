//! The `jitter` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::joints;
use crate::base::quantity::{Dimension, FrameRate};
use crate::base::selector::Selector;
use crate::base::text::rounded;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Limiting, Measurement, Point, Probe, Refusal,
};

/// Measures the joints' mean jerk, in units of 10 m/s³, as in GVHMR.
///
/// There is no default limit, so give `max` or `versus`. The value is the mean length of the joints' third differences,
/// times the rate cubed, over 10.
///
/// Quick motion has jerk too, and a shake faster than half of `rate` can hide.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Jitter {
    /// The joints to judge. By default they are those that move a mesh, or else all.
    bones: Option<Selector>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The run is resampled to this many frames a second. The default is 30, as published.
    rate: Option<FrameRate>,
}

impl Documented for Jitter {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Score];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hips: {} } }",
        "schedule: { duration: 1s, drive: { hips.at.x: 2cm * sin(2 * pi * t) } }",
        "expect: [jitter: { max: 50 }]",
    ];
    const FAULT: [&str; 2] = ["2 * pi", "20 * pi"];
}

impl Probe for Jitter {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Required,
            principle: Some("inertia: a body's acceleration changes smoothly, but for its impacts"),
            fix: Some("filter the noisy channels, and cut or repair single bad frames, such as a calibration pose"),
            ..Descriptor::of(Dimension::Score)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, rate) = (evidence.run, self.rate.map_or(30.0, f64::from));
        let bones = joints::body(run, self.bones.as_ref())?;
        let (mut sum, mut count, mut worst) = (0.0, 0_usize, Largest::default());
        let mut series = evidence.series(Course::SoFar);
        for take in joints::resampled(evidence, &bones, self.space, rate)? {
            for four in take.windows(4) {
                for (joint, &bone) in bones.iter().enumerate() {
                    let at = |frame: usize| four[frame].joints[joint];
                    let jerk = (at(3) - at(0) - 3.0 * (at(2) - at(1))).length() * rate * rate * rate / 10.0;
                    (sum, count) = (sum + jerk, count + 1);
                    worst.offer(jerk, (bone, four[0].sample, four[3].sample));
                }
                series.set(four[3].sample, sum / count as f64);
            }
        }
        let too_short = format!("jerk needs four frames in a row at {} fps", rounded(rate));
        let (most, (bone, first, last)) = worst.or_refuse(&too_short)?;
        Ok(Measurement {
            value: sum / count as f64,
            at: Some(run.spot(first, Some(bone))),
            seen: format!(
                "`{}` jerks most, by {} on {}",
                run.trace.bones[bone],
                rounded(most),
                run.frames(first, last)
            ),
            series,
            illustration: evidence
                .illustrate(run, first, |sketch| sketch.path_of(Point::origin(bone), first..last + 1)),
            details: json!({ "joints": bones.len(), "most": most }),
            ..Measurement::default()
        })
    }
}
