//! `stays_within`: the least margin between bones and the edge of a region. Below zero is outside.

use std::collections::HashSet;

use glam::DVec3;
use serde::Deserialize;

use super::gaps::Limb;
use crate::base::bounds::Bounds;
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative, vector};
use crate::base::selector::Selector;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::probe::subject::{Point, Subject};
use crate::probe::{
    Descriptor, Evidence, Fold, Folding, Largest, Limiting, Limits, Measurement, Probe, Reads, Refusal, Values,
    Violations,
};
use crate::trace::Frame;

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
    /// A side that is not given is infinitely far.
    Box(Bounds),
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
        (None, None, true) => {
            let side =
                |end: usize, open: f64| DVec3::from_array([x, y, z].map(|axis| axis[end].map_or(open, f64::from)));
            Ok(Region::Box(Bounds { least: side(0, f64::NEG_INFINITY), most: side(1, f64::INFINITY) }))
        }
        (Some(centre), Some(radius), false) => Ok(Region::Sphere(vector(centre), radius.into())),
        _ => Err(wrong()),
    }
});

impl Probe for StaysWithin {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(0.0))),
            values: Values::Signed,
            reads: Reads::Frames(self),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        evidence.fold(self)
    }
}

impl Folding for StaysWithin {
    fn start<'a>(&'a self, evidence: Evidence<'a>) -> Result<Box<dyn Fold + 'a>, Refusal> {
        let run = evidence.run;
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let camera =
            run.rig.physics.camera.as_ref().filter(|_| matches!(self.region, Region::View)).map(|camera| camera.bone);
        let limbs = subjects.iter().flat_map(|subject| Limb::all(run, &subject.bones, 0.0));
        let mut listed = HashSet::new();
        let is_new =
            |point: &Point| Some(point.bone) != camera && listed.insert((point.bone, point.own == DVec3::ZERO));
        let points: Vec<_> = limbs.flat_map(|limb| [limb.start, limb.end]).filter(is_new).collect();
        let reference = self.relative_to.as_ref().map(|bone| run.rig.bone_at(bone)).transpose()?;
        // A view is where the camera is, whatever the reference.
        let reference = reference.filter(|_| camera.is_none());
        if reference.is_some() && points.iter().all(|point| Some(point.bone) == reference && point.own == DVec3::ZERO) {
            return Err(Refusal::no_evidence("the only point that is chosen is the one that the region goes with"));
        }
        let (worst, violations) = Default::default();
        Ok(Box::new(Margins { evidence, region: &self.region, points, reference, worst, outside: 0, violations }))
    }
}

struct Margins<'a> {
    evidence: Evidence<'a>,
    region: &'a Region,
    points: Vec<Point>,
    reference: Option<usize>,
    /// How far outside, with the bone and the sample.
    worst: Largest<(usize, usize)>,
    /// How many samples have a point outside.
    outside: usize,
    violations: Violations,
}

impl Margins<'_> {
    fn take(&mut self, &Frame { sample, world, .. }: &Frame, margin_of: impl Fn(DVec3) -> f64) {
        let run = self.evidence.run;
        let origin = self.reference.map_or(DVec3::ZERO, |bone| world[bone].translation);
        let mut is_outside = false;
        for point in &self.points {
            let margin = margin_of(point.in_pose(world) - origin);
            is_outside |= margin < 0.0;
            self.worst.offer(-margin, (point.bone, sample));
            if self.evidence.is_under(margin) {
                self.violations.add_sample(run, &run.trace.bones[point.bone], sample, -margin);
            }
        }
        self.outside += usize::from(is_outside);
    }
}

impl Fold for Margins<'_> {
    fn see(&mut self, frame: &Frame) -> Result<(), Refusal> {
        match (self.region, &self.evidence.run.rig.physics.camera) {
            (&Region::Box(Bounds { least, most }), _) => {
                self.take(frame, |at| (at - least).min(most - at).min_element())
            }
            (&Region::Sphere(centre, radius), _) => self.take(frame, |at| radius - at.distance(centre)),
            (Region::View, Some(camera)) => {
                let view = camera.view(frame.world);
                self.take(frame, |at| view.inside_by(at));
            }
            (Region::View, None) => {}
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Measurement, Refusal> {
        let Self { evidence: Evidence { run, judged, .. }, worst, outside, violations, .. } = *self;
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
