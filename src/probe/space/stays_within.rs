//! The `stays_within` probe.

use std::collections::HashSet;

use glam::{DAffine3, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::gaps::Limb;
use crate::base::bounds::Bounds;
use crate::base::geometry::{Segment, Shape};
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative, vector};
use crate::base::schema::{alias, written_as};
use crate::base::selector::Selector;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::probe::subject::{Point, Subject};
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Fold, Folding, Form, Largest, Limiting, Limits, Measurement,
    Probe, Reads, Refusal, Series, Values, Violations,
};
use crate::trace::Frame;

/// Measures the least margin between bones and the edge of a region.
///
/// The default limit is at least 0, and a margin below zero is outside. It does not count the bones' radii.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = alias("parts", "part"))]
pub struct StaysWithin {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// A box such as `{ x: [least, most] }`, with `~` for an open side; a ball, as `{ sphere, radius }`; or `view`, for
    /// what the rig's camera sees. It must be given.
    region: Region,
    /// The region moves with this bone's origin, and keeps the world's axes. By default it stays in the world.
    relative_to: Option<Placed<String>>,
}

impl Documented for StaysWithin {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { hand: {} } }",
        "schedule: { drive: { hand.at.x: { 0s: 0, 1s: 80cm } } }",
        "expect: [stays_within: { region: { x: [-1m, 1m] } }]",
    ];
    const FAULT: [&str; 2] = ["80cm", "120cm"];
}

enum Region {
    /// A side that is not given is infinitely far.
    Box(Bounds),
    Sphere(DVec3, f64),
    /// What the rig's camera sees.
    View,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Keys {
    /// The least and the most on the X axis, with `~` for an open side.
    x: [Option<Metres>; 2],
    /// The least and the most on the Y axis, with `~` for an open side.
    y: [Option<Metres>; 2],
    /// The least and the most on the Z axis, with `~` for an open side.
    z: [Option<Metres>; 2],
    /// The centre of a ball.
    sphere: Option<[Metres; 3]>,
    /// The radius of that ball.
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
written_as!(Region: "view", Keys);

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
        let ((worst, violations, furthest), series) = (Default::default(), evidence.series(Course::Worst));
        Ok(Box::new(Margins {
            evidence,
            region: &self.region,
            points,
            reference,
            worst,
            outside: 0,
            violations,
            series,
            furthest,
        }))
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
    series: Series,
    /// Where the worst point is, if that is to be shown.
    furthest: Largest<DVec3>,
}

impl Margins<'_> {
    fn origin(&self, world: &[DAffine3]) -> DVec3 {
        self.reference.map_or(DVec3::ZERO, |bone| world[bone].translation)
    }

    fn corners(&self, world: &[DAffine3]) -> Bounds {
        let (mut least, mut most) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for point in &self.points {
            let at = if point.own == DVec3::ZERO { world[point.bone].translation } else { point.in_pose(world) };
            (least, most) = (least.min(at), most.max(at));
        }
        Bounds { least: least - self.origin(world), most: most - self.origin(world) }
    }

    /// Whether a frame with this least margin changes anything that is kept.
    fn is_news(&self, margin: f64) -> bool {
        let is_no_worse = margin >= 0.0 && self.worst.0.is_some_and(|(excess, _)| -margin <= excess);
        !is_no_worse || self.evidence.is_under(margin) || self.evidence.illustrates
    }

    fn take(&mut self, &Frame { sample, world, .. }: &Frame, margin_of: impl Fn(DVec3) -> f64) {
        let run = self.evidence.run;
        let origin = self.origin(world);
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
        if self.evidence.illustrates {
            let places = self.points.iter().map(|point| point.in_pose(world));
            if let Some((excess, at)) = places.map(|at| (-margin_of(at - origin), at)).collect::<Largest<_>>().0 {
                self.series.set(sample, 0.0 - excess);
                self.furthest.offer(excess, at);
            }
        }
    }
}

impl Fold for Margins<'_> {
    fn see(&mut self, frame: &Frame) -> Result<(), Refusal> {
        match (self.region, &self.evidence.run.rig.physics.camera) {
            (&Region::Box(Bounds { least, most }), _) => {
                let margin_of = |at: DVec3| (at - least).min(most - at).min_element();
                // No point is nearer to a side than the corners of the box round them all.
                let corners = self.corners(frame.world);
                if self.is_news(margin_of(corners.least).min(margin_of(corners.most))) {
                    self.take(frame, margin_of);
                }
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
        let Self { evidence, region, reference, worst, outside, violations, series, furthest, .. } = *self;
        let Evidence { run, judged, .. } = evidence;
        let (excess, (bone, sample)) = worst.or_refuse("the rig has no camera, so there is no view")?;
        let side = if excess > 0.0 { "outside" } else { "inside" };
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let Some((_, at)) = furthest.0 else { return };
            let origin = reference.map_or(DVec3::ZERO, |bone| run.trace.position(sample, bone));
            sketch.subject(Form::Point(at));
            match (region, &run.rig.physics.camera) {
                (&Region::Box(Bounds { least, most }), _) => {
                    sketch.reference(Form::Box(Bounds { least: least + origin, most: most + origin }))
                }
                (&Region::Sphere(centre, radius), _) => {
                    sketch.gap_from(Shape::Capsule { axis: Segment::point(centre + origin), radius, hollow: true }, at)
                }
                (Region::View, Some(camera)) => sketch.reference(Form::whole_view(camera.view(run.trace.pose(sample)))),
                (Region::View, None) => {}
            }
        });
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
            series,
            illustration,
            details: serde_json::json!({ "samples": judged.len(), "outside": outside }),
            ..Measurement::default()
        })
    }
}
