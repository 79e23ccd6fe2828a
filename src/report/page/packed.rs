//! A scene, packed for the player: two skeletons and the colliders, as points through time.
//!
//! The series are the times in microseconds, the frame numbers, and a path for each point of `after`. With a
//! `before`, there follow whether it has each sample, and a path for each of its points. A path is x, y and z in
//! steps, and whether the point is missing. A point of `before` that has a partner is stored as its offset from that,
//! in finer steps: what did not change costs nothing, and a small change can be magnified.

use std::collections::HashMap;

use glam::DVec3;
use serde::Serialize;

use super::plots::Plot;
use super::points::Points;
use super::stretch::Stretch;

use crate::base::bounds::Bounds;
use crate::base::geometry::Shape;
use crate::probe::{Recording, Spot};
use crate::report::scene::{Scene, Take};
use crate::rig::Bone;
use crate::snapshot::PackedNumbers;

const STEPS_IN_SIZE: f64 = 8192.0;
const STEPS_IN_OFFSET: f64 = 256.0;

/// So that second differences stay exact in a browser's numbers.
const MOST_STEPS: f64 = (1_u64 << 44) as f64;

/// As shares of the rig's size.
const AXIS_LENGTH: f64 = 0.06;
const SMALLEST_OFFSET: f64 = 1e-9;

#[derive(Serialize)]
pub struct Packed {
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
    after: Points,
    before: Option<Points>,
    partners: Vec<Option<usize>>,
    colliders: Vec<Collider>,
    worst: Worst,
    pub plots: Vec<Plot>,
    #[serde(skip)]
    pub stretch: Stretch,
    #[serde(skip)]
    pub series: Vec<PackedNumbers>,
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

impl Packed {
    /// A run with more than `most_positions` is cut down to the samples round the worst one.
    pub fn of(scene: &Scene, at: Option<&Spot>, most_positions: usize) -> Self {
        let (after, other) = (&scene.takes[0], scene.takes.get(1));
        let (run, carried) = (after.run, other.and_then(|other| other.at_root_of(after.run)));
        let before = carried.as_ref().or(other);
        let [label, earlier_label] = match other {
            _ if carried.is_some() => ["This run", "Variant, at this root"],
            Some(other) if !other.is_stored() => ["This run", "Variant"],
            _ => ["After", "Before"],
        };
        let (size, marked) = (size_of_rig(after), at.and_then(|at| at.bone.as_deref()));
        let points_of = |label, take| Points::of(label, take, marked, size * AXIS_LENGTH);
        let (own, earlier) = (points_of(label, after), before.map(|before| points_of(earlier_label, before)));
        let points = own.points.len() + 2 * run.rig.physics.colliders.len();
        let all_points = points + earlier.as_ref().map_or(0, |earlier| earlier.points.len());
        let worst = at.map(|at| after.sample_near(at.t));
        let stretch = Stretch::round(worst.unwrap_or(0), most_positions / all_points.max(1), after, before);
        let mut packed = Self {
            unit: run.rig.length_dimension().base_unit(),
            is_flat: after.is_flat(),
            size,
            step: size / STEPS_IN_SIZE,
            fine_step: size / STEPS_IN_SIZE,
            largest_offset: 0.0,
            names: run.trace.bones.clone(),
            points,
            framed: own.framed(),
            after: own,
            before: None,
            partners: Vec::new(),
            colliders: Vec::new(),
            worst: Worst {
                sample: worst.map(|sample| sample - stretch.samples.start),
                bone: run.trace.bones.iter().position(|name| Some(name.as_str()) == marked),
            },
            plots: Vec::new(),
            stretch,
            series: Vec::new(),
        };
        packed.add_after(after);
        packed.add_colliders(run, worst.unwrap_or(0));
        if let Some((before, points)) = before.zip(earlier) {
            packed.add_before(after, before, points);
        }
        packed
    }

    fn add_after(&mut self, after: &Take) {
        let samples = || self.stretch.samples.clone();
        self.series.push(samples().map(|sample| (after.time(sample) * 1e6).round() as i64).collect());
        self.series.push(samples().map(|sample| after.frame(sample)).collect());
        for point in 0..self.after.points.len() {
            self.series.extend(path(samples().map(|sample| self.after.at(point, after, sample)), self.step));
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

    fn add_before(&mut self, after: &Take, before: &Take, points: Points) {
        let places: HashMap<_, _> = self.after.names(after).zip(0..).collect();
        self.partners = points.names(before).map(|name| places.get(&name).copied()).collect();
        let stored = self.partners.iter().enumerate().map(|(point, partner)| {
            let at = |(sample, earlier): (usize, &Option<(usize, bool)>)| {
                let origin = partner.map_or(DVec3::ZERO, |partner| self.after.at(partner, after, sample));
                earlier.map_or(DVec3::NAN, |(earlier, _)| points.at(point, before, earlier) - origin)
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
        self.before = Some(points);
    }
}

fn path(points: impl Iterator<Item = DVec3>, step: f64) -> [PackedNumbers; 4] {
    let mut series: [PackedNumbers; 4] = Default::default();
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
        [DVec3::ZERO, bone.tip.unwrap_or_default()].map(|local| take.trace().world(0, index).transform_point3(local))
    };
    let bones = &take.run.rig.bones;
    let of_limbs = (0..bones.len()).filter_map(|bone| Some([bone, bones[bone].parent?])).flatten();
    spread(of_limbs.flat_map(|bone| ends((bone, &bones[bone]))).collect())
        .or_else(|| spread(bones.iter().enumerate().flat_map(ends).collect()))
        .or_else(|| spread(take.span.clone().map(|sample| take.trace().position(sample, 0)).collect()))
        .unwrap_or(1.0)
}
