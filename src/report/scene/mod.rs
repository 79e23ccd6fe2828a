//! What the pictures and the page both show of a test: its takes, its words, its worst moment and its value over time.

mod gaps;
mod samples;
mod skeleton;
mod take;

use std::ops::Range;

use gaps::Gaps;
use glam::DVec3;
pub use samples::spread;

pub use take::Take;

use crate::base::quantity::Dimension;
pub use crate::probe::Point;
use crate::probe::{Course, Illustration, Largest, Limits, Recording, Series, SpanKind};
use crate::report::note;
use crate::run::{Reading, Replay};
use crate::schedule::shared_instants;
use crate::snapshot::StoredMotion;

/// How long before and after its worst moment a fault is shown, in seconds.
const NEAR: f64 = 0.15;

pub struct Scene<'a> {
    pub title: String,
    pub caption: Vec<String>,
    /// The first is the one under test. Never empty.
    pub takes: Vec<Take<'a>>,
    pub probe: String,
    pub fault: Option<Fault>,
    pub graph: Option<Graph>,
    /// The probe judges what the rig's camera sees.
    pub is_of_image: bool,
    /// Whether the probe's limits are broken, or the snapshot has changed.
    pub is_violated: bool,
}

/// A series on the samples of the first take, with what it takes to plot it.
pub struct Graph {
    pub series: Series,
    pub limits: Limits,
    pub dimension: Dimension,
}

/// The worst moment of the first take.
pub struct Fault {
    pub sample: usize,
    pub point: Option<Point>,
    pub value: f64,
    /// The samples that show it.
    pub near: Range<usize>,
    /// Set for a standing foot, which should not have left where it was at the start of `near`.
    pub is_slide: bool,
}

impl<'a> Scene<'a> {
    /// Each run comes with its label.
    pub fn of_runs(title: &str, first: (&str, &'a Recording), others: &[(&str, &'a Recording)]) -> Self {
        Self {
            title: title.to_owned(),
            caption: Vec::new(),
            takes: [first].iter().chain(others).map(|&(label, run)| Take::new(label, run)).collect(),
            probe: String::new(),
            fault: None,
            graph: None,
            is_of_image: false,
            is_violated: false,
        }
    }

    /// `probe` is the kind of the test's probe. A snapshot's test is compared with `before`.
    pub fn of_test(name: &str, probe: &str, replay: &'a Replay, before: Option<&'a StoredMotion>) -> Self {
        let variant = replay.variant().map(|variant| ("the variant", variant));
        let mut scene = Self::of_runs(name, (variant.map_or("", |_| "this run"), &replay.run), variant.as_slice());
        scene.probe = probe.to_owned();
        scene.is_of_image = replay.descriptor().is_some_and(|probe| probe.is_of_image);
        if let Some(verdict) = &replay.verdict {
            scene.caption.extend(Some(note::brief(verdict)).filter(|line| !line.is_empty()));
            scene.is_violated = verdict.advice.is_some();
        }
        if let Some(reading @ &Reading { limits, dimension, .. }) = replay.reading() {
            scene.caption.push(format!("measured {}", note::measured(reading)));
            scene.locate(reading, &replay.illustration);
            scene.graph = Some(Graph { series: replay.series.clone(), limits, dimension });
        }
        if let Some(before) = before {
            scene.compare_with(before);
        }
        scene.point_at_the_gap();
        scene
    }

    /// Unless it has too few points to draw a line through.
    pub fn graph_over_time(&self) -> Option<&Graph> {
        self.graph.as_ref().filter(|graph| graph.series.values.iter().flatten().count() > 1)
    }

    pub fn has_several_takes(&self) -> bool {
        self.takes.iter().filter(|take| take.fits_the_rig()).count() > 1
    }

    /// Runs are compared at a bone's origin and just beside it, so its tip is shown only if the origin stays.
    fn point_at_the_gap(&mut self) {
        let (Some(fault), [take, other]) = (&mut self.fault, &self.takes[..]) else { return };
        let Some(origin) = fault.point.map(|point| Point::origin(point.bone)) else { return };
        let theirs =
            other.counterpart(take, origin).map(|point| other.at(other.sample_near(take.time(fault.sample)), point));
        if theirs.is_some_and(|theirs| theirs.distance(take.at(fault.sample, origin)) > 0.5 * fault.value) {
            fault.point = Some(origin);
        }
    }

    /// A camera sees a clip that plays in place where it is. Other views carry it over its ground, and say so.
    pub fn settle_drift(&mut self, is_through_camera: bool) {
        let take = &self.takes[0];
        if take.drift != DVec3::ZERO && is_through_camera {
            for take in &mut self.takes {
                take.drift = DVec3::ZERO;
            }
            if let Some(fault) = &mut self.fault {
                fault.is_slide = false;
            }
        } else if take.drift != DVec3::ZERO {
            let speed = take.length().show(take.drift.length());
            self.caption.push(format!("the clip plays in place, and is drawn travelling at {speed}/s"));
        }
    }

    fn locate(&mut self, reading: &Reading, illustration: &Illustration) {
        // Where nothing was found, no place is worse than another.
        let Some(spot) = reading.at.as_ref().filter(|_| self.is_violated || reading.value != 0.0) else { return };
        let take = &self.takes[0];
        let bone = spot.bone.as_ref().and_then(|name| take.run.rig.bone_named(name).ok());
        let mut fault = Fault::at(take, take.sample_near(spot.t), bone, reading.value);
        if let Some(contact) = illustration.worst_span().filter(|span| span.kind == SpanKind::Contact) {
            let start = take.sample_near(contact.times[0]);
            for take in &mut self.takes {
                take.drift = DVec3::ZERO - illustration.ground_velocity;
            }
            fault = Fault { point: bone.map(Point::origin), ..fault }.sliding_from(&self.takes[0], start);
        }
        self.fault = Some(fault);
    }

    fn compare_with(&mut self, before: &'a StoredMotion) {
        let run = self.takes[0].run;
        let Some(stored) = Take::stored("before", run, before) else { return };
        let between = Gaps::new(run, before);
        let gap = |(now, then)| between.largest(now, then).map(|(gap, bone)| (gap, (now, bone)));
        let gaps: Vec<_> = shared_instants(run.trace.times(), &before.times).into_iter().filter_map(gap).collect();
        let dimension = run.reported(Dimension::Length);
        let worst = gaps.iter().copied().collect::<Largest<_>>().0;
        if let Some((value, (sample, bone))) = worst.filter(|&(value, _)| value > before.within) {
            let (name, [gap, within]) =
                (&run.trace.bones[bone], [value, before.within].map(|value| dimension.show(value)));
            let frame = run.frame(sample);
            self.caption
                .push(format!("`{name}` is {gap} from its snapshot at frame {frame}, and should be within {within}"));
            (self.fault, self.is_violated) = (Some(Fault::at(&self.takes[0], sample, Some(bone), value)), true);
        }
        let mut series = Series::over(run, Course::Worst).sparse();
        for &(gap, (sample, _)) in &gaps {
            series.set(sample, gap);
        }
        self.graph = Some(Graph { series, limits: Limits::at_most(before.within), dimension });
        "after".clone_into(&mut self.takes[0].label);
        self.takes.push(stored);
    }
}

impl Fault {
    /// A slide is measured from the landing, or from the frame before. A foot that rolls, or rides on a floor
    /// that moves, has no one place that it should have kept.
    fn sliding_from(self, take: &Take, landing: usize) -> Self {
        let explains = |&start: &usize| {
            let moved = self.point.map(|point| take.travelled(self.sample, point) - take.travelled(start, point));
            moved.is_some_and(|moved| (moved.with_y(0.0).length() - self.value).abs() < 0.2 * self.value)
        };
        let start = [landing, self.sample.saturating_sub(1)].into_iter().find(explains);
        Self { near: start.unwrap_or(landing).min(self.sample)..self.sample + 1, is_slide: start.is_some(), ..self }
    }

    fn at(take: &Take, sample: usize, bone: Option<usize>, value: f64) -> Self {
        let [first, last] = [-NEAR, NEAR].map(|offset| take.sample_near(take.time(sample) + offset));
        let near = first.min(sample.saturating_sub(1))..(last.max(sample + 1) + 1).min(take.span.end);
        Self { sample, point: bone.map(|bone| take.telling_point(bone)), value, near, is_slide: false }
    }
}
