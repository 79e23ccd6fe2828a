//! `penetration` and `float`, as in PhysDiff: how far the lowest joint is under the ground, and above it, on average.
//! Joints are not skin; `lowest_point` sees that. `float` counts an honest jump too.

use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::joints;
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative};
use crate::base::selector::Selector;
use crate::probe::contact::midair::Midair;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Descriptor, Evidence, Flaw, Largest, Limiting, Limits, Measurement, Probe, Refusal, Violations, spans,
};

pub type Penetration = Height<false>;
pub type Float = Height<true>;

pub struct Height<const ABOVE: bool>(Keys);

impl<'de, const ABOVE: bool> Deserialize<'de> for Height<ABOVE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Keys::deserialize(deserializer).map(Self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    bones: Option<Selector>,
    ground: Option<Metres>,
    space: SolidSpace,
    tolerance: Option<NonNegative<Metres>>,
}

impl<const ABOVE: bool> Probe for Height<ABOVE> {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: if ABOVE {
                Limiting::Required
            } else {
                Limiting::Usual(Limits::at_most(Amount::ShareOfRigSize(0.003)))
            },
            catches: if ABOVE { &[] } else { &[(Flaw::Sink, 3)] },
            principle: Some("solid contact: a body rests on the ground, neither in it nor above it"),
            fix: Some(
                "correct the root's height, or hold the feet down with IK; if the ground is not at height 0, give `ground`",
            ),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence @ &Evidence { run, judged, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let keys = &self.0;
        let bones = joints::body(run, keys.bones.as_ref())?;
        let tolerance = keys.tolerance.map_or(0.005, f64::from);
        let ground = keys.ground.map_or(0.0, f64::from);
        let mut midair = if ABOVE { Midair::default() } else { Midair::of(evidence, run, keys.ground.is_some())? };
        let (mut sum, mut worst, mut off) = (0.0, Largest::default(), Vec::new());
        let mut violations = Violations::default();
        for &sample in judged {
            let depths = joints::positions(run, sample, &bones, keys.space)?.into_iter().map(|at| ground - at.y);
            let (depth, &bone) = depths.zip(&bones).collect::<Largest<_>>().or_refuse("there is no joint")?;
            let distance = if ABOVE { -depth } else { depth };
            if distance > tolerance && midair.excuses(sample) {
                continue;
            }
            sum += (distance - tolerance).max(0.0);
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
        Ok(Measurement {
            value: sum / judged.len() as f64,
            at: Some(run.spot(sample, Some(bone))),
            seen: seen + &remark,
            violations,
            details: json!({ "joints": bones.len(), "most": distance, "frames": spans::frame_ranges(run, &off) }),
            ..Measurement::default()
        })
    }
}
