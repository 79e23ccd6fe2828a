//! What shows a measurement to the eye: spans of time, and markers in space. It is gathered only for those who will look.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{Evidence, Point, Recording, spans};
use crate::base::bounds::Bounds;
use crate::base::geometry::{Segment, Shape};
use crate::rig::physics::View;

#[derive(Clone, Default)]
pub struct Illustration {
    pub spans: Vec<Span>,
    pub markers: Vec<Marker>,
    /// Under a clip that plays in place.
    pub ground_velocity: DVec3,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub kind: SpanKind,
    #[cfg_attr(not(test), expect(dead_code, reason = "no picture has a timeline"))]
    pub bone: Option<usize>,
    /// From when to when, in seconds.
    pub times: [f64; 2],
    /// The value was measured in this one.
    pub is_worst: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpanKind {
    /// A foot stands, and should stay where it landed.
    Contact,
    /// Other things meet: a subject and the ground, or the lips.
    Touch,
    Hold,
    Flight,
    Move,
    /// The time that a probe of timing measures, as from a cause to its effect.
    Interval,
}

#[derive(Clone)]
#[cfg_attr(not(test), expect(dead_code, reason = "pictures ring the worst bone, and draw no markers"))]
pub struct Marker {
    /// The instant at which it is placed, in seconds.
    pub time: f64,
    pub role: Role,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// What was measured.
    Subject,
    /// What that was held against: the ground, a collider, a plan.
    Reference,
    /// A segment from where the subject should be to where it is.
    Gap,
}

/// In the world.
#[derive(Clone)]
#[cfg_attr(not(test), expect(dead_code, reason = "pictures ring the worst bone, and draw no markers"))]
pub enum Form {
    Point(DVec3),
    Segment(Segment),
    /// A plane, a sphere or a capsule.
    Shape(Shape),
    /// A side that is open is infinitely far.
    Box(Bounds),
    Polygon(Vec<DVec3>),
    /// What a camera sees in a part of its image: from the top left of that to the bottom right, in pixels.
    View(Box<View>, [DVec2; 2]),
    Path(Vec<DVec3>),
    Vertices(Vec<DVec3>),
}

impl Form {
    pub fn whole_view(view: View) -> Self {
        Self::View(Box::new(view), [DVec2::ZERO, view.size])
    }
}

impl Illustration {
    pub fn worst_span(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_worst)
    }
}

impl Evidence<'_> {
    /// Calls `draw` only if an illustration is wanted, and then every run has kept all of its poses.
    /// Markers are placed at `sample` of `run`, which is this evidence's own or its other.
    pub fn illustrate(&self, run: &Recording, sample: usize, draw: impl FnOnce(&mut Sketch)) -> Illustration {
        let mut sketch = Sketch { run, sample, illustration: Illustration::default() };
        if self.illustrates {
            draw(&mut sketch);
        }
        sketch.illustration
    }

    /// For a probe that has nothing to point at but the joint, if any, at which it measured.
    pub fn point_at(&self, place: Option<(f64, usize)>) -> Illustration {
        let Some((time, bone)) = place else { return Illustration::default() };
        self.illustrate(self.run, self.run.sample_near(time), |sketch| sketch.joint(bone))
    }
}

/// An illustration in the making.
pub struct Sketch<'a> {
    pub run: &'a Recording,
    pub sample: usize,
    illustration: Illustration,
}

impl Sketch<'_> {
    fn mark(&mut self, role: Role, form: Form) {
        self.illustration.markers.push(Marker { time: self.run.trace.times()[self.sample], role, form });
    }

    pub fn subject(&mut self, form: Form) {
        self.mark(Role::Subject, form);
    }

    pub fn reference(&mut self, form: Form) {
        self.mark(Role::Reference, form);
    }

    pub fn joint(&mut self, bone: usize) {
        self.subject(Form::Point(self.run.trace.position(self.sample, bone)));
    }

    /// A point as it is now, and its path through these samples.
    pub fn path_of(&mut self, point: Point, samples: Range<usize>) {
        self.subject(Form::Point(point.at(self.run, self.sample)));
        self.subject(Form::Path(samples.map(|sample| point.at(self.run, sample)).collect()));
    }

    /// The subject is at `end`, and should be at `start`.
    pub fn gap(&mut self, start: DVec3, end: DVec3) {
        self.mark(Role::Gap, Form::Segment(Segment { start, end }));
    }

    /// A shape, and the gap from its surface to a point.
    pub fn gap_from(&mut self, shape: Shape, point: DVec3) {
        let approach = shape.approach(&Segment::point(point));
        self.reference(Form::Shape(shape));
        self.gap(point - approach.normal * approach.gap, point);
    }

    pub fn span(&mut self, kind: SpanKind, bone: Option<usize>, times: [f64; 2], is_worst: bool) {
        self.illustration.spans.push(Span { kind, bone, times, is_worst });
    }

    /// One for each unbroken run in these rising samples.
    pub fn spans(&mut self, kind: SpanKind, samples: &[usize]) {
        for samples in spans::unbroken(samples) {
            self.span(kind, None, self.run.times_of(&samples), false);
        }
    }

    pub fn moving_ground(&mut self, velocity: DVec2) {
        self.illustration.ground_velocity = DVec3::new(velocity.x, 0.0, velocity.y);
    }
}
