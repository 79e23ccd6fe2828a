//! The `rotation_flips` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::anatomy;
use crate::base::maths::angle_between;
use crate::base::quantity::{Amount, Dimension, FrameRate};
use crate::base::selector::Selector;
use crate::probe::timing::path::between;
use crate::probe::timing::signal::turn_vector;
use crate::probe::viewpoint::Space;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, Violations,
};
use crate::rig::orientation;

const FLIP: f64 = 90.0;

/// A spin is steady if it keeps this share of its speed, about the same axis, for so many frames in
/// all. A key that is a whole turn out is through its fast part in four.
const STEADY: (f64, usize) = (0.7, 6);

/// Measures the largest turn of a bone in one frame.
///
/// The default limit is 90°. The turn is taken the short way from each sample to the next. So the sign of a stored
/// quaternion does not matter, and a wrong key shows by the turn that it causes. A spin that keeps its speed and axis
/// for six frames is left out.
///
/// It cannot see a wrong key that is spread over many frames, which looks like a spin that is meant.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RotationFlips {
    /// The bones to judge. By default they are all that are seen.
    bones: Option<Selector>,
    /// The frames in a second at which the motion is judged. By default it is the clip's own rate, if it was baked at
    /// 20 to 30 fps, and otherwise 24.
    rate: Option<FrameRate>,
    /// The space in which the turn is taken: `world`, `root` or `camera`. By default it is that of each bone's parent.
    space: Option<Space>,
}

impl Documented for RotationFlips {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Angle];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { wrist: {} } }",
        "schedule: { drive: { wrist.turn.x: { interpolation: smooth, 0s: 0, 0.5s: 170deg } } }",
        "expect: [rotation_flips]",
    ];
    const FAULT: [&str; 2] = ["smooth", "step"];
}

/// One bone's turning through a stretch, added up to each sample.
struct Turning {
    times: Vec<f64>,
    degrees: Vec<f64>,
    vectors: Vec<DVec3>,
}

impl Turning {
    /// A bone that is scaled to nothing has no rotation, and so breaks its stretch.
    fn of(run: &Recording, bone: usize, samples: &[usize], space: Option<Space>) -> Result<Vec<Self>, Refusal> {
        let mut rotations = Vec::with_capacity(samples.len());
        for &sample in samples {
            let pose = match space {
                Some(space) => space.axes(run, sample)? * run.trace.pose(sample)[bone],
                None => run.local(sample, bone),
            };
            let volume = pose.matrix3.determinant();
            rotations.extend(volume.is_normal().then(|| (sample, orientation(&pose), volume > 0.0)));
        }
        // Mirroring a bone is no turn either.
        let stretches = rotations.chunk_by(|a, b| a.0 + 1 == b.0 && a.2 == b.2).filter(|stretch| stretch.len() >= 2);
        let turning = |stretch: &[(usize, glam::DQuat, bool)]| {
            let times = stretch.iter().map(|&(sample, ..)| run.trace.times()[sample]).collect();
            let (mut degrees, mut vectors) = (vec![0.0], vec![DVec3::ZERO]);
            for (step, pair) in stretch.windows(2).enumerate() {
                degrees.push(degrees[step] + angle_between(pair[0].1, pair[1].1).to_degrees());
                vectors.push(vectors[step] + turn_vector(pair[1].1 * pair[0].1.conjugate()));
            }
            Self { times, degrees, vectors }
        };
        Ok(stretches.map(turning).collect())
    }

    /// In the frame from this sample; or in the step from it, if that is longer.
    fn in_frame(&self, sample: usize, frame: f64) -> ([f64; 2], f64) {
        let from = self.times[sample];
        let to = (from + frame).min(self.times[self.times.len() - 1]).max(self.times[sample + 1]);
        ([from, to], between(&self.times, &self.degrees, to) - self.degrees[sample])
    }

    fn is_steady(&self, [from, to]: [f64; 2]) -> bool {
        let turn = |frames: f64| {
            let [start, end] = [from, to].map(|time| between(&self.times, &self.vectors, time + frames * (to - from)));
            end - start
        };
        let own = turn(0.0);
        let kept = |way: f64| {
            (1..STEADY.1)
                .take_while(|&frames| turn(way * frames as f64).dot(own) > STEADY.0 * own.length_squared())
                .count()
        };
        own.length() > 1.0 && 1 + kept(-1.0) + kept(1.0) >= STEADY.1
    }
}

impl Probe for RotationFlips {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(FLIP))),
            catches: &[(Flaw::Pop, 2)],
            principle: Some("arcs: a joint takes the short way from one pose to the next"),
            fix: Some(
                "negate the quaternion key, or add whole turns to the Euler key, so that it is nearest the one before; then bake again",
            ),
            ..Descriptor::of(Dimension::Angle)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let bones = anatomy::chosen(run, self.bones.as_ref())?;
        let frame = 1.0 / self.rate.map_or_else(|| run.working_rate(), f64::from);
        let limit = evidence.max.unwrap_or(FLIP);
        let (mut worst, mut found, mut spins) = (Largest::default(), Vec::new(), false);
        let mut violations = Violations::default();
        let mut series = evidence.series(Course::Worst);
        for bone in bones {
            for turning in Turning::of(run, bone, evidence.judged, self.space)? {
                let mut listed_until = f64::NEG_INFINITY;
                for (times, degrees) in (0..turning.times.len() - 1).map(|sample| turning.in_frame(sample, frame)) {
                    if degrees > FLIP && turning.is_steady(times) {
                        spins = true;
                        continue;
                    }
                    worst.offer(degrees, (bone, times));
                    series.raise_near(times[0], degrees);
                    if degrees > limit {
                        let sample = run.samples_between(times).start;
                        violations.add_sample(run, &run.trace.bones[bone], sample, degrees);
                    }
                    if degrees > limit && times[0] > listed_until - 1e-6 {
                        listed_until = times[1];
                        let frames = times.map(|time| run.frame_at(time));
                        found.push(json!({ "bone": run.trace.bones[bone], "frames": frames, "angle": degrees }));
                    }
                }
            }
        }
        let details = json!({ "found": found });
        let Some((value, (bone, times))) = worst.0.filter(|&(degrees, _)| degrees > 1e-3) else {
            let seen = "there is only a steady spin, which is no flip".to_owned();
            return if spins {
                Ok(Measurement { seen, details, ..Measurement::default() })
            } else {
                Err(Refusal::no_evidence("no bone turns"))
            };
        };
        let likely = match times[0] {
            0.0 => "the first frame is a rest or calibration pose; cut it, or give `except: 0f`",
            _ => {
                "a quaternion key of the opposite sign, an Euler key a whole turn out, or an IK pole that the limb crosses"
            }
        };
        Ok(Measurement {
            value,
            at: Some(run.spot_at(times[0], Some(bone))),
            seen: format!(
                "`{}` turns {} in {}",
                run.trace.bones[bone],
                Dimension::Angle.show(value),
                run.frames_between(times)
            ),
            likely: Some(likely.to_owned()),
            violations,
            series,
            illustration: evidence.point_at(Some((times[0], bone))),
            details,
            ..Measurement::default()
        })
    }
}
