//! The `mpjpe` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::joints;
use crate::author::RigSpec;
use crate::base::quantity::{Amount, Dimension};
use crate::base::schema::ENGINE;
use crate::base::selector::Selector;
use crate::base::yaml::{Entries, Node, Placed};
use crate::probe::compare::pairing::Pairing;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Need, Overlay, Probe, Refusal,
};
use crate::schedule::{SAME_INSTANT, ScheduleSpec};

/// Measures the mean distance between the joints of the run and those of a variant.
///
/// The default limit is 1% of the rig's size. The two pelvises are put together at each instant that both runs sampled.
/// `acceleration_error` in the JSON is the mean distance between the joints' second differences, in m/s².
///
/// It cannot see where the body is, or a joint's twist; `matches` can.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mpjpe {
    /// The variant's rig, which is laid over the case's as a case is laid over its defaults.
    #[schemars(with = "Option<RigSpec>")]
    rig: Option<Node>,
    /// The variant's engine, which is laid over the case's.
    #[schemars(extend("$ref" = ENGINE))]
    engine: Option<Node>,
    /// The variant's schedule, which is laid over the case's.
    #[schemars(with = "Option<ScheduleSpec>")]
    schedule: Option<Node>,
    /// The joints to judge. By default they are those that move a mesh, or else all.
    bones: Option<Selector>,
    /// The bone that is the pelvis. By default it is the hips or the pelvis by name, or else the bone that holds the
    /// joints.
    pelvis: Option<Placed<String>>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// A map from a bone's name in this run to its name in the variant.
    rename: Entries<String>,
}

impl Documented for Mpjpe {
    const FAMILY: Family = Family::Mocap;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &["rig: { generate: walk }", "expect: [mpjpe: { rig: { lift: 13cm } }]"];
    const FAULT: [&str; 2] = ["13cm", "40cm"];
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
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let mut offsets =
                errors.iter().filter(|at| at.sample == sample).flat_map(|at| at.offsets.iter().zip(&ours[1..]));
            let Some((&offset, _)) = offsets.find(|&(_, &joint)| joint == bone) else { return };
            let to_world = self.space.undo(run, sample).ok().flatten().unwrap_or_default().inverse();
            let at = run.trace.position(sample, bone);
            sketch.joint(bone);
            sketch.gap(at - to_world.transform_vector3(offset), at);
        });
        Ok(Measurement {
            value: distances().map(|distance| distance.0).sum::<f64>() / distances().count() as f64,
            at: Some(run.spot(sample, Some(bone))),
            seen: format!(
                "with `{name}` aligned, `{}` is furthest from the other run, by {} at frame {}",
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(most),
                run.frame(sample)
            ),
            series: evidence.mean_so_far(distances().map(|(distance, (sample, _))| (sample, distance))),
            illustration,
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
