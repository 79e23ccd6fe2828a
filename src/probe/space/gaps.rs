//! Bones as capsules, and their gaps to obstacles at a sample and between two.

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DVec3};

use crate::base::geometry::{Segment, Shape};
use crate::probe::subject::Point;
use crate::probe::{Form, Recording, Sketch};

/// In metres. A gap this small is a touch.
pub const TOUCH: f64 = 0.001;

/// How closely the least gap between two samples is found, in metres.
const SWEEP_ACCURACY: f64 = 1e-4;

/// From a bone's origin to its child or its tip.
#[derive(Clone, Copy)]
pub struct Limb {
    pub start: Point,
    pub end: Point,
    pub radius: f64,
}

#[derive(Clone, Copy)]
pub enum Obstacle {
    Collider(usize),
    Limb(Limb),
    /// The plane y = 0, placed by the schedule's `root`.
    Ground,
}

impl Limb {
    /// Each bone runs to those of its children that are among `bones`, and to its tip. A bone with
    /// no such neighbour is a point.
    pub fn all(run: &Recording, bones: &[usize], radius: f64) -> Vec<Self> {
        let (chosen, mut children) = (HashSet::<_>::from_iter(bones), HashMap::<_, Vec<_>>::new());
        for &bone in bones {
            children.entry(run.rig.bones[bone].parent).or_default().push(Point::origin(bone));
        }
        let mut limbs = Vec::new();
        for &bone in bones {
            let children = children.get(&Some(bone)).into_iter().flatten().copied();
            let mut ends: Vec<_> = children.chain(run.rig.bones[bone].tip.map(|own| Point { bone, own })).collect();
            if ends.is_empty() && !run.rig.bones[bone].parent.is_some_and(|parent| chosen.contains(&parent)) {
                ends.push(Point::origin(bone));
            }
            limbs.extend(ends.into_iter().map(|end| Self { start: Point::origin(bone), end, radius }));
        }
        limbs
    }

    fn at(&self, run: &Recording, world: &[DAffine3]) -> (Segment, f64) {
        let segment = Segment { start: self.start.in_pose(world), end: self.end.in_pose(world) };
        (segment, self.radius * run.rig.growth(self.start.bone, world))
    }
}

/// A limb and an obstacle at one instant.
#[derive(Clone, Copy)]
pub struct Encounter {
    segment: Segment,
    radius: f64,
    shape: Shape,
    pub gap: f64,
}

impl Encounter {
    pub fn at(run: &Recording, world: &[DAffine3], limb: &Limb, obstacle: &Obstacle) -> Self {
        let ground = Shape::Plane { point: DVec3::ZERO, normal: DVec3::Y };
        let shape = match obstacle {
            Obstacle::Collider(index) => {
                run.rig.physics.colliders[*index].in_world(&run.rig, world, run.timeline.stage)
            }
            Obstacle::Ground => run.timeline.stage.map_or(ground, |stage| ground.placed(&stage, 1.0)),
            Obstacle::Limb(other) => {
                let (axis, radius) = other.at(run, world);
                Shape::solid(axis, radius)
            }
        };
        let (segment, radius) = limb.at(run, world);
        Self::new(segment, radius, shape)
    }

    fn new(segment: Segment, radius: f64, shape: Shape) -> Self {
        Self { segment, radius, shape, gap: shape.approach(&segment).gap - radius }
    }

    /// Marks the limb, the obstacle, and the gap between their surfaces.
    pub fn sketch(&self, sketch: &mut Sketch) {
        let approach = self.shape.approach(&self.segment);
        let nearest = self.segment.at(approach.along) - approach.normal * self.radius;
        sketch.subject(Form::Shape(Shape::solid(self.segment, self.radius)));
        sketch.reference(Form::Shape(self.shape));
        sketch.gap(nearest - approach.normal * self.gap, nearest);
    }

    /// A share of the way to `next`, with both moving in straight lines.
    pub fn blended(&self, next: &Self, share: f64) -> Self {
        let radius = self.radius + (next.radius - self.radius) * share;
        Self::new(self.segment.blended(&next.segment, share), radius, self.shape.blended(&next.shape, share))
    }

    /// The least gap on the way to `next`, if that is below `known`, and the share of the way at which it is.
    pub fn sweep(&self, next: &Self, known: f64) -> Option<(f64, f64)> {
        // A plane and the inside of a hollow are met at one end or the other.
        self.shape.thickness()?;
        let (core, next_core) = (self.shape.core(), next.shape.core());
        let shifts = |from: &Segment, to: &Segment| [to.start - from.start, to.end - from.end];
        let relative = shifts(&self.segment, &next.segment)
            .map(|ours| shifts(&core, &next_core).map(|theirs| ours.distance(theirs)));
        // The gap changes no faster than this, which bounds it between any two known instants.
        let fastest = relative.as_flattened().iter().copied().fold(0.0, f64::max);

        let (mut least, mut found) = (known.min(self.gap).min(next.gap), None);
        let mut spans = vec![((0.0, self.gap), (1.0, next.gap))];
        while let Some((from, to)) = spans.pop() {
            let width: f64 = to.0 - from.0;
            if width > 1e-4 && (from.1 + to.1 - fastest * width) / 2.0 < least - SWEEP_ACCURACY {
                let middle = (from.0 + width / 2.0, self.blended(next, from.0 + width / 2.0).gap);
                if middle.1 < least {
                    (least, found) = (middle.1, Some((middle.1, middle.0)));
                }
                spans.extend([(from, middle), (middle, to)]);
            }
        }
        found
    }
}
