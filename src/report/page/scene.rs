//! What the player shows of one run: two figures and the colliders, as points through time.
//!
//! The series are the times in microseconds, the frame numbers, and a path for each point of `after`. With a
//! `before`, there follow whether it has each sample, and a path for each of its points. A path is x, y and z in
//! steps, and whether the point is missing. A point of `before` that has a partner is stored as its offset from that,
//! in finer steps: what did not change costs nothing, and a small change can be magnified.

use std::collections::HashMap;

use glam::DVec3;
use serde::Serialize;

use super::figure::{Figure, Point};
use super::plots::Plot;
use super::stretch::Stretch;
use super::take::Take;
use crate::base::bounds::Bounds;
use crate::base::geometry::Shape;
use crate::probe::{Recording, Spot};
use crate::rig::Bone;
use crate::snapshot::Series;

const STEPS_IN_SIZE: f64 = 8192.0;
const STEPS_IN_OFFSET: f64 = 256.0;

/// So that second differences stay exact in a browser's numbers.
const MOST_STEPS: f64 = (1_u64 << 44) as f64;

/// As shares of the rig's size.
const AXIS_LENGTH: f64 = 0.06;
const SMALLEST_OFFSET: f64 = 1e-9;

#[derive(Serialize)]
pub struct Scene {
    unit: &'static str,
    is_flat: bool,
    size: f64,
    step: f64,
    fine_step: f64,
    /// Between partners at a shared sample. Zero if it may be only rounding.
    largest_offset: f64,
    names: Vec<String>,
    /// How many paths `after` has, with the colliders'.
    points: usize,
    framed: Vec<usize>,
    after: Figure,
    before: Option<Figure>,
    partners: Vec<Option<usize>>,
    colliders: Vec<Collider>,
    worst: Worst,
    pub plots: Vec<Plot>,
    #[serde(skip)]
    pub stretch: Stretch,
    #[serde(skip)]
    pub series: Vec<Series>,
}

/// A capsule between two points. With no radius, a plane through the first that faces the second.
#[derive(Serialize)]
struct Collider {
    ends: [usize; 2],
    radius: Option<f64>,
}

#[derive(Serialize)]
struct Worst {
    sample: Option<usize>,
    bone: Option<usize>,
}

impl Scene {
    /// A run with more than `most_positions` is cut down to the samples round the worst one.
    pub fn of(run: &Recording, after: &Take, before: Option<&Take>, at: Option<&Spot>, most_positions: usize) -> Self {
        let (size, marked) = (size_of_rig(after), at.and_then(|at| at.bone.as_deref()));
        let figure_of = |take| Figure::of(take, marked, size * AXIS_LENGTH);
        let (figure, earlier_figure) = (figure_of(after), before.map(figure_of));
        let points = figure.points.len() + 2 * run.rig.physics.colliders.len();
        let all_points = points + earlier_figure.as_ref().map_or(0, |figure| figure.points.len());
        let worst = at.map(|at| after.sample_near(at.t));
        let stretch = Stretch::round(worst.unwrap_or(0), most_positions / all_points.max(1), after, before);
        let mut scene = Self {
            unit: run.rig.length_dimension().base_unit(),
            is_flat: run.rig.is_flat(),
            size,
            step: size / STEPS_IN_SIZE,
            fine_step: size / STEPS_IN_SIZE,
            largest_offset: 0.0,
            names: after.bones.to_vec(),
            points,
            framed: figure.framed(),
            after: figure,
            before: None,
            partners: Vec::new(),
            colliders: Vec::new(),
            worst: Worst {
                sample: worst.map(|sample| sample - stretch.samples.start),
                bone: after.bones.iter().position(|name| Some(name.as_str()) == marked),
            },
            plots: Vec::new(),
            stretch,
            series: Vec::new(),
        };
        scene.add_after(run, after);
        scene.add_colliders(run, worst.unwrap_or(0));
        if let Some((before, figure)) = before.zip(earlier_figure) {
            scene.add_before(after, before, figure);
        }
        scene
    }

    fn add_after(&mut self, run: &Recording, after: &Take) {
        let samples = || self.stretch.samples.clone();
        self.series.push(samples().map(|sample| (after.times[sample] * 1e6).round() as i64).collect());
        self.series.push(samples().map(|sample| run.frame(sample)).collect());
        for point in &self.after.points {
            self.series.extend(path(samples().map(|sample| point.at(after, sample)), self.step));
        }
    }

    fn add_colliders(&mut self, run: &Recording, worst: usize) {
        for collider in &run.rig.physics.colliders {
            let placed = |sample| match collider.in_world(&run.rig, run.trace.pose(sample), run.timeline.stage) {
                Shape::Plane { point, normal } => ([point, point + normal * self.size], None),
                Shape::Capsule { axis, radius, .. } => ([axis.start, axis.end], Some(radius)),
            };
            for end in 0..2 {
                self.series.extend(path(self.stretch.samples.clone().map(|sample| placed(sample).0[end]), self.step));
            }
            let first = self.after.points.len() + 2 * self.colliders.len();
            let radius = placed(worst).1.map(|radius| if radius.is_finite() { radius } else { 0.0 });
            self.colliders.push(Collider { ends: [first, first + 1], radius });
        }
    }

    fn add_before(&mut self, after: &Take, before: &Take, figure: Figure) {
        let places: HashMap<_, _> =
            self.after.points.iter().map(|point| (&after.bones[point.bone], point.role)).zip(0..).collect();
        let partner = |point: &Point| places.get(&(&before.bones[point.bone], point.role)).copied();
        self.partners = figure.points.iter().map(partner).collect();
        let stored = figure.points.iter().zip(&self.partners).map(|(point, partner)| {
            let at = |(sample, earlier): (usize, &Option<(usize, bool)>)| {
                let origin = partner.map_or(DVec3::ZERO, |partner| self.after.points[partner].at(after, sample));
                earlier.map_or(DVec3::NAN, |(earlier, _)| point.at(before, earlier) - origin)
            };
            (self.stretch.samples.clone().zip(&self.stretch.earlier).map(at).collect::<Vec<_>>(), partner.is_some())
        });
        let stored: Vec<_> = stored.collect();
        let is_shared: Vec<_> = self.stretch.shared().map(|(_, earlier)| earlier.is_some()).collect();
        let offsets = stored.iter().filter(|path| path.1).flat_map(|path| path.0.iter().zip(&is_shared));
        let lengths = offsets.filter(|(_, is_shared)| **is_shared).map(|(offset, _)| offset.length());
        let largest = lengths.filter(|length| length.is_finite()).fold(0.0, f64::max);
        if largest > before.precision().max(self.size * SMALLEST_OFFSET) {
            (self.largest_offset, self.fine_step) = (largest, self.step.min(largest / STEPS_IN_OFFSET));
        }
        self.series.push(is_shared.into_iter().map(i64::from).collect());
        for (points, is_offset) in stored {
            self.series.extend(path(points.into_iter(), if is_offset { self.fine_step } else { self.step }));
        }
        self.before = Some(figure);
    }
}

fn path(points: impl Iterator<Item = DVec3>, step: f64) -> [Series; 4] {
    let mut series: [Series; 4] = Default::default();
    for point in points {
        let steps = (point / step).round().clamp(DVec3::splat(-MOST_STEPS), DVec3::splat(MOST_STEPS));
        let numbers = if point.is_finite() { steps.extend(0.0) } else { DVec3::ZERO.extend(1.0) };
        for (series, number) in series.iter_mut().zip(numbers.to_array()) {
            series.push(number as i64);
        }
    }
    series
}

/// How far the limbs spread at the start; failing that, the loose bones; or else how far the first one travels.
fn size_of_rig(take: &Take) -> f64 {
    let spread = |points: Vec<DVec3>| Some(Bounds::of(points).size()).filter(|size| (size / STEPS_IN_SIZE).is_normal());
    let ends = |(index, bone): (usize, &Bone)| {
        [DVec3::ZERO, bone.tip.unwrap_or_default()].map(|local| take.world(0, index).transform_point3(local))
    };
    let bones = &take.run.rig.bones;
    let of_limbs = (0..bones.len()).filter_map(|bone| Some([bone, bones[bone].parent?])).flatten();
    spread(of_limbs.flat_map(|bone| ends((bone, &bones[bone]))).collect())
        .or_else(|| spread(bones.iter().enumerate().flat_map(ends).collect()))
        .or_else(|| spread((0..take.times.len()).map(|sample| take.world(sample, 0).translation).collect()))
        .unwrap_or(1.0)
}
