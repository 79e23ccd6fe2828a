//! `stays_within`: the least margin between bones and the edge of a region. Below zero is outside.

use glam::DVec3;
use serde::Deserialize;

use super::gaps::Limb;
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative, vector};
use crate::base::selector::Selector;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::probe::subject::Subject;
use crate::probe::{Evidence, Largest, Limits, Measurement, Probe, Recording, Refusal, Violations};

#[derive(Deserialize)]
pub struct StaysWithin {
    #[serde(alias = "parts")]
    part: Option<Selector>,
    bones: Option<Selector>,
    region: Region,
    /// The region is measured from this bone's position, along the world's axes.
    relative_to: Option<Placed<String>>,
}

enum Region {
    /// The least and the most on each axis.
    Box([[Option<Metres>; 2]; 3]),
    Sphere(DVec3, f64),
    /// What the rig's camera sees.
    View,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    x: [Option<Metres>; 2],
    y: [Option<Metres>; 2],
    z: [Option<Metres>; 2],
    sphere: Option<[Metres; 3]>,
    radius: Option<NonNegative<Metres>>,
}

deserialize_from_node!(Region, |node| {
    let wrong = || node.expected("`{x: [least, most], …}`, `{sphere, radius}` or `view`");
    if !node.is_map() {
        return (node.as_text() == Some("view")).then_some(Region::View).ok_or_else(wrong);
    }
    let Keys { x, y, z, sphere, radius } = node.parse()?;
    match (sphere, radius, [x, y, z].as_flattened().iter().any(Option::is_some)) {
        (None, None, true) => Ok(Region::Box([x, y, z])),
        (Some(centre), Some(radius), false) => Ok(Region::Sphere(vector(centre), radius.into())),
        _ => Err(wrong()),
    }
});

impl Region {
    fn margin(&self, run: &Recording, sample: usize, point: DVec3) -> Option<f64> {
        match self {
            Self::Sphere(centre, radius) => Some(radius - point.distance(*centre)),
            Self::Box(bounds) => {
                let sides = bounds
                    .iter()
                    .zip(point.to_array())
                    .flat_map(|([least, most], at)| [least.map(|least| at - least.0), most.map(|most| most.0 - at)]);
                sides.flatten().reduce(f64::min)
            }
            Self::View => Some(run.rig.physics.camera.as_ref()?.view(run.trace.pose(sample)).inside_by(point)),
        }
    }
}

impl Probe for StaysWithin {
    fn dimension(&self) -> Dimension {
        Dimension::Length
    }

    fn default_limits(&self) -> Limits<Amount> {
        Limits::at_least(Amount::Fixed(0.0))
    }

    fn is_signed(&self) -> bool {
        true
    }

    fn measure(&self, evidence @ &Evidence { run, judged, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let camera =
            run.rig.physics.camera.as_ref().filter(|_| matches!(self.region, Region::View)).map(|camera| camera.bone);
        let limbs = subjects.iter().flat_map(|subject| Limb::all(run, &subject.bones, 0.0));
        let points: Vec<_> =
            limbs.flat_map(|limb| [limb.start, limb.end]).filter(|point| Some(point.bone) != camera).collect();
        let reference = self.relative_to.as_ref().map(|bone| run.rig.bone_at(bone)).transpose()?;
        // A view is where the camera is, whatever the reference.
        let reference = reference.filter(|_| camera.is_none());
        if reference.is_some() && points.iter().all(|point| Some(point.bone) == reference && point.own == DVec3::ZERO) {
            return Err(Refusal::no_evidence("the only point that is chosen is the one that the region goes with"));
        }
        let (mut worst, mut outside, mut violations) = (Largest::default(), 0, Violations::default());
        for &sample in judged {
            let origin = reference.map_or(DVec3::ZERO, |bone| run.trace.position(sample, bone));
            let mut is_outside = false;
            for point in &points {
                let Some(margin) = self.region.margin(run, sample, point.at(run, sample) - origin) else { continue };
                is_outside |= margin < 0.0;
                worst.offer(-margin, (point.bone, sample));
                if evidence.is_under(margin) {
                    violations.add_sample(run, &run.trace.bones[point.bone], sample, -margin);
                }
            }
            outside += usize::from(is_outside);
        }
        let (excess, (bone, sample)) = worst.or_refuse("the rig has no camera, so there is no view")?;
        let side = if excess > 0.0 { "outside" } else { "inside" };
        Ok(Measurement {
            value: 0.0 - excess,
            at: Some(run.spot(sample, Some(bone))),
            seen: format!(
                "`{}` is {} {side} the region at frame {}; {outside} of {} samples are outside",
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(excess.abs()),
                run.frame(sample),
                judged.len()
            ),
            violations,
            details: serde_json::json!({ "samples": judged.len(), "outside": outside }),
            ..Measurement::default()
        })
    }
}
