//! `mpjpe`: the mean distance between the joints of two runs, once their pelvises are put together.
//! It cannot see where the body is, or a joint's twist; `matches` can.

use glam::DVec3;
use serde::Deserialize;
use serde_json::json;

use super::joints;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::base::yaml::{Entries, Node, Placed};
use crate::probe::compare::pairing::Pairing;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{Descriptor, Evidence, Largest, Limiting, Limits, Measurement, Need, Overlay, Probe, Refusal};
use crate::schedule::SAME_INSTANT;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mpjpe {
    rig: Option<Node>,
    engine: Option<Node>,
    schedule: Option<Node>,
    bones: Option<Selector>,
    pelvis: Option<Placed<String>>,
    space: SolidSpace,
    rename: Entries<String>,
}

/// Each joint's offset from its partner.
struct Errors {
    sample: usize,
    offsets: Vec<DVec3>,
}

/// The mean length of the offsets' second differences, wherever three instants are evenly spaced neighbours.
fn acceleration_error(errors: &[Errors], evidence: &Evidence) -> Option<f64> {
    let (mut sum, mut count) = (0.0, 0_usize);
    let times = evidence.run.trace.times();
    let place = |errors: &Errors| evidence.judged.partition_point(|&sample| sample < errors.sample);
    for [a, b, c] in errors.array_windows() {
        let [early, late] = [times[b.sample] - times[a.sample], times[c.sample] - times[b.sample]];
        if early > 0.0 && (early - late).abs() < SAME_INSTANT && place(c) - place(a) == c.sample - a.sample {
            let second = |joint: usize| (a.offsets[joint] - 2.0 * b.offsets[joint] + c.offsets[joint]).length();
            sum += (0..a.offsets.len()).map(second).sum::<f64>() / (early * early);
            count += a.offsets.len();
        }
    }
    (count > 0).then(|| sum / count as f64)
}

impl Probe for Mpjpe {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::ShareOfRigSize(0.01))),
            need: Need::Variant(Overlay {
                rig: self.rig.clone(),
                engine: self.engine.clone(),
                schedule: self.schedule.clone(),
            }),
            principle: Some("a copy of a performance keeps its poses"),
            fix: Some(
                "check that the two start together and share units and proportions, then correct the worst joint's chain",
            ),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let other = evidence.other.filter(|_| self.rig.is_some() || self.engine.is_some() || self.schedule.is_some());
        let other =
            other.ok_or_else(|| Refusal::no_evidence("give the `rig`, `engine` or `schedule` to compare with"))?;
        let mut pairing = Pairing::new([run, other], evidence.judged, self.bones.as_ref(), &self.rename)?;
        if self.bones.is_none() {
            let body = joints::body(run, None)?;
            pairing.bones.retain(|(bone, _)| body.binary_search(bone).is_ok());
        }
        let (ours, theirs): (Vec<_>, Vec<_>) = pairing.bones.iter().copied().unzip();
        let pelvis = joints::pelvis(run, self.pelvis.as_ref(), &ours)?;
        let name = &run.trace.bones[pelvis];
        if ours == [pelvis] {
            return Err(Refusal::no_evidence(format!("`{name}` is the pelvis, and no other joint is compared")));
        }
        let their_name = self.rename.0.iter().find(|(from, _)| from.value == *name).map_or(name, |(_, to)| to);
        let their_pelvis = other.rig.bone_named(their_name).map_err(|_| {
            Refusal::no_evidence(format!(
                "the other run has no `{their_name}`; give `pelvis`, or pair it with `rename`"
            ))
        })?;
        let [ours, theirs] = [[&[pelvis], &ours[..]].concat(), [&[their_pelvis], &theirs[..]].concat()];
        let errors_at = |&(sample, their_sample): &(usize, usize)| {
            let a = joints::positions(run, sample, &ours, self.space)?;
            let b = joints::positions(other, their_sample, &theirs, self.space)?;
            Ok(Errors { sample, offsets: (1..a.len()).map(|joint| (a[joint] - a[0]) - (b[joint] - b[0])).collect() })
        };
        let errors = pairing.samples.iter().map(errors_at).collect::<Result<Vec<_>, Refusal>>()?;
        let distances = || {
            errors.iter().flat_map(|at| {
                at.offsets.iter().zip(&ours[1..]).map(|(offset, &bone)| (offset.length(), (at.sample, bone)))
            })
        };
        let (most, (sample, bone)) = distances().collect::<Largest<_>>().or_refuse("the runs share no joint")?;
        Ok(Measurement {
            value: distances().map(|distance| distance.0).sum::<f64>() / distances().count() as f64,
            at: Some(run.spot(sample, Some(bone))),
            seen: format!(
                "with `{name}` aligned, `{}` is furthest from the other run, by {} at frame {}",
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(most),
                run.frame(sample)
            ),
            details: json!({
                "joints": ours.len() - 1,
                "instants": errors.len(),
                "most": most,
                "acceleration_error": acceleration_error(&errors, evidence),
            }),
            ..Measurement::default()
        })
    }
}
