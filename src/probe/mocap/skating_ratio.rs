//! The `skating_ratio` probe.

use glam::{DVec2, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::joints::{self, Frame};
use crate::base::maths::median;
use crate::base::quantity::{Dimension, FrameRate, Metres, MetresPerSecond, Positive, vector};
use crate::base::selector::Selector;
use crate::probe::contact::feet;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Limiting, Measurement, Point, Probe, Refusal, SpanKind, Values,
    Violations, spans,
};

/// In metres. A joint below this is on the ground.
const TOUCHING: f64 = 0.05;

/// The speed is also averaged over this many steps on each side.
const REACH: usize = 2;

/// Measures the share of steps in which a foot is low and slides, as in Guided Motion Diffusion.
///
/// There is no default limit, so give `max` or `versus`. A joint touches in a step if it is below `height` at both
/// ends. It skates if its level speed, and the mean of that over five steps, also pass `speed`. The low start of a
/// swing counts too. A run with no touching step has no evidence.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SkatingRatio {
    /// The joints of the feet. By default they are found by name.
    bones: Option<Selector>,
    /// The height of the ground, which is 0 by default.
    ground: Metres,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The height below which a joint touches. The default is 5 cm.
    height: Option<Positive<Metres>>,
    /// The level speed above which a joint skates. The default is 0.5 m/s.
    speed: Option<Positive<MetresPerSecond>>,
    /// The run is resampled to this many frames a second. The default is 20, as published.
    rate: Option<FrameRate>,
    /// The velocity of the ground; `[0, 0, 0]` is the published metric. By default, where the feet get nowhere but move
    /// one way while they are low, the clip is played in place. Their median velocity is then taken for the ground's,
    /// and the note says so.
    velocity: Option<[MetresPerSecond; 3]>,
}

impl Documented for SkatingRatio {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { foot.L: {}, foot.R: {} } }",
        "schedule: { drive: { foot.L.at.z: { 0s: 0, 1s: 1cm, 2s: 1cm } } }",
        "expect: [skating_ratio: { max: 10% }]",
    ];
    const FAULT: [&str; 2] = ["1cm, 2s: 1cm", "1m, 2s: 1m"];
}

struct Step {
    touches: bool,
    velocity: DVec2,
}

impl SkatingRatio {
    fn steps(&self, take: &[Frame], joint: usize, rate: f64) -> Vec<Step> {
        let top = self.ground.0 + self.height.map_or(TOUCHING, f64::from);
        let step = |pair: &[Frame]| {
            let (from, to) = (pair[0].joints[joint], pair[1].joints[joint]);
            Step { touches: from.y < top && to.y < top, velocity: (to - from).xz() * rate }
        };
        take.windows(2).map(step).collect()
    }

    /// The ground of a clip that is played in place moves as its low feet usually do.
    fn ground_velocity(&self, takes: &[Vec<Frame>], count: usize, rate: f64, limit: f64) -> DVec2 {
        if let Some(velocity) = self.velocity {
            return vector(velocity).xz();
        }
        let steps: Vec<_> =
            takes.iter().flat_map(|take| (0..count).flat_map(|joint| self.steps(take, joint, rate))).collect();
        let low = || steps.iter().filter(|step| step.touches);
        let usual = DVec2::from_array(
            [0, 1].map(|axis| median(low().map(|step| step.velocity[axis]).collect()).unwrap_or(0.0)),
        );
        // Feet that get nowhere on the whole, though they move one way while they are low.
        let drift = steps.iter().map(|step| step.velocity).sum::<DVec2>() / steps.len().max(1) as f64;
        if usual.length() > limit / 2.0 && drift.length() < usual.length() / 5.0 { usual } else { DVec2::ZERO }
    }
}

impl Probe for SkatingRatio {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Required,
            values: Values::Shares,
            principle: Some("weight: a foot that is on the ground stays where it was put"),
            fix: Some("pin each foot through its contact, or match the root's speed to the stride"),
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let bones = feet::chosen(run, self.bones.as_ref(), &[])?.concat();
        let (rate, limit) = (self.rate.map_or(20.0, f64::from), self.speed.map_or(0.5, f64::from));
        let takes = joints::resampled(evidence, &bones, self.space, rate)?;
        let ground = self.ground_velocity(&takes, bones.len(), rate, limit);
        let (mut count, mut touching, mut skates) = (0, 0, Vec::new());
        let mut series = evidence.series(Course::SoFar);
        for take in &takes {
            let joints: Vec<_> = (0..bones.len()).map(|joint| self.steps(take, joint, rate)).collect();
            for (index, pair) in take.windows(2).enumerate() {
                let slides = |steps: &Vec<Step>| {
                    let speed = |step: &Step| step.velocity.distance(ground);
                    let around = &steps[index.saturating_sub(REACH)..steps.len().min(index + REACH + 1)];
                    let mean = around.iter().map(speed).sum::<f64>() / (2 * REACH + 1) as f64;
                    steps[index].touches && speed(&steps[index]) > limit && mean > limit
                };
                count += 1;
                touching += usize::from(joints.iter().any(|steps| steps[index].touches));
                skates.extend(
                    joints.iter().position(slides).map(|joint| (pair[0].sample..=pair[1].sample, bones[joint])),
                );
                series.set(pair[1].sample, skates.len() as f64 / f64::from(count));
            }
        }
        if touching == 0 {
            let heights = takes.iter().flatten().flat_map(|frame| &frame.joints).map(|joint| joint.y - self.ground.0);
            let [band, lowest] = [self.height.map_or(TOUCHING, f64::from), heights.fold(f64::INFINITY, f64::min)]
                .map(|metres| run.reported(Dimension::Length).show(metres));
            return Err(Refusal::no_evidence(format!(
                "no joint of a foot stays below {band} for a step, and the lowest comes to {lowest}; give `ground` or `height`, or check the rig's `units`"
            )));
        }
        let mut violations = Violations::default();
        for (samples, bone) in &skates {
            for sample in samples.clone() {
                violations.add_sample(run, &run.trace.bones[*bone], sample, 1.0);
            }
        }
        let mut samples: Vec<_> = skates.iter().flat_map(|skate| skate.0.clone()).collect();
        samples.dedup();
        let mut seen = format!("a foot skates in {} of {count} steps", skates.len());
        if let Some((_, bone)) = skates.first() {
            seen += &format!(", `{}` first, on {}", run.trace.bones[*bone], spans::in_words(run, &samples));
        }
        if self.velocity.is_none() && ground != DVec2::ZERO {
            seen += &format!(
                "; the clip is played in place, so the ground is taken to move at {}",
                Dimension::Speed.show(ground.length())
            );
        }
        let illustration = skates.first().map(|(first, bone)| {
            evidence.illustrate(run, *first.start(), |sketch| {
                sketch.path_of(Point::origin(*bone), *first.start()..first.end() + 1);
                sketch.spans(SpanKind::Touch, &samples);
                sketch.moving_ground(ground);
            })
        });
        Ok(Measurement {
            value: skates.len() as f64 / f64::from(count),
            at: skates.first().map(|(samples, bone)| run.spot(*samples.start(), Some(*bone))),
            seen,
            violations,
            series,
            illustration: illustration.unwrap_or_default(),
            details: json!({ "steps": count, "touching": touching, "skating": skates.len(), "velocity": [ground.x, 0.0, ground.y] }),
            ..Measurement::default()
        })
    }
}
