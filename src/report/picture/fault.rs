//! One picture of a failure: the whole run, the worst moment close up, and the probe's value against its limit.

use glam::DVec2;

use super::composition::Composition;
use super::panel::{Panel, Weight, legend};
use super::svg::{BLUE, Canvas, GREY, INK, Pen, RED, Rect, Type};
use super::view::{Framing, Viewpoint};
use super::{onion, plot};
use crate::base::quantity::Dimension;
use crate::report::scene::{Fault, Point, Take};

const GAP: f64 = 8.0;

/// A close-up shows at least this share of the figure.
const LEAST_SHARE: f64 = 0.16;

pub fn draw(canvas: &mut Canvas, composition: &Composition) {
    let take = composition.main();
    let close_up = composition.fault().and_then(|fault| Some(CloseUp::new(composition, fault, fault.point?)));
    // A count says how often, and the bone's curves say what happened.
    let graph = composition.scene.graph_over_time();
    let wants_curves = close_up.is_some() && graph.is_none_or(|graph| graph.dimension == Dimension::Count);
    let lanes = if wants_curves { plot::lanes(composition) } else { Vec::new() };
    let graph = graph.filter(|_| lanes.is_empty());
    let has_plot = graph.is_some() || !lanes.is_empty();
    let covered = onion::covered(composition, take);
    let is_wide = covered.size().x > 1.6 * covered.size().y;
    let whole = Rect::of_size(canvas.size - 1.0);
    let (overview, rest) = if has_plot || close_up.is_some() { split(whole, !is_wide, 0.5) } else { (whole, whole) };
    let (near, plotted) = if has_plot && close_up.is_some() { split(rest, is_wide, 0.52) } else { (rest, rest) };
    canvas.boxed(overview, |canvas| {
        let framing = Framing::fitting(composition.viewpoint, covered, canvas.size);
        onion::draw(canvas, composition, Panel { take, framing }, composition.scene.takes.get(1));
    });
    if let Some(close_up) = close_up {
        canvas.boxed(near, |canvas| close_up.draw(canvas));
    }
    match graph {
        Some(graph) => canvas.boxed(plotted, |canvas| plot::value(canvas, composition, graph)),
        None if has_plot => {
            canvas.boxed(plotted, |canvas| plot::curves(canvas, composition, &lanes[..lanes.len().min(2)]))
        }
        None => {}
    }
}

fn split(area: Rect, side_by_side: bool, share: f64) -> (Rect, Rect) {
    let axis = usize::from(!side_by_side);
    let (mut first, mut second) = (area, area);
    first.most[axis] = (area.least[axis] + area.size()[axis] * share).round() - GAP / 2.0;
    second.least[axis] = first.most[axis] + GAP;
    (first, second)
}

/// The samples on either side of the worst.
fn neighbours(fault: &Fault) -> impl Iterator<Item = usize> {
    [fault.sample.wrapping_sub(1), fault.sample + 1].into_iter().filter(|other| fault.near.contains(other))
}

/// A point of a take at a sample.
#[derive(Clone, Copy)]
struct Place<'a> {
    take: &'a Take<'a>,
    sample: usize,
    point: Point,
}

struct CloseUp<'a> {
    fault: &'a Fault,
    worst: Place<'a>,
    /// Where it should have been: where the foot landed, or where the other take has it.
    rightful: Option<Place<'a>>,
    viewpoint: Viewpoint,
}

impl<'a> CloseUp<'a> {
    fn new(composition: &'a Composition<'a>, fault: &'a Fault, point: Point) -> Self {
        let take = composition.main();
        let worst = Place { take, sample: fault.sample, point };
        let theirs = |other: &'a Take<'a>| {
            Some(Place {
                take: other,
                sample: other.sample_near(take.time(fault.sample)),
                point: other.counterpart(take, point)?,
            })
        };
        let landed = fault.is_slide.then_some(Place { sample: fault.near.start, ..worst });
        let rightful = landed.or_else(|| composition.scene.takes.get(1).and_then(theirs));
        let at = |place: Place| place.take.travelled(place.sample, place.point);
        let turned = {
            let others = rightful
                .map_or_else(|| neighbours(fault).map(|sample| Place { sample, ..worst }).collect(), |one| vec![one]);
            let widest =
                others.into_iter().map(|other| at(worst) - at(other)).max_by(|a, b| a.length().total_cmp(&b.length()));
            widest.filter(|_| composition.may_turn).map(|offset| composition.viewpoint.showing(offset))
        };
        Self { fault, worst, rightful, viewpoint: turned.unwrap_or(composition.viewpoint) }
    }

    fn framing(&self, size: DVec2) -> Framing {
        let Place { take, sample, point } = self.worst;
        let plain = Framing::plain(self.viewpoint);
        let places = [self.worst].into_iter().chain(self.rightful);
        let mut shown = Rect::holding(places.map(|place| plain.pixel(place.take, place.sample, place.point)));
        let figure = self.viewpoint.covered(take, sample).size().max_element();
        let least = if self.rightful.is_some() { LEAST_SHARE } else { 2.0 * LEAST_SHARE } * figure;
        if self.rightful.is_none() {
            shown = shown.with(Rect::holding(neighbours(self.fault).map(|other| plain.pixel(take, other, point))));
            let parent =
                take.run.rig.bones[point.bone].parent.map(|parent| plain.pixel(take, sample, Point::origin(parent)));
            shown = shown.with(Rect::holding(parent.filter(|parent| parent.distance(shown.centre()) < figure / 2.0)));
        }
        let around = Rect::around(shown.centre(), (shown.size() * 2.0).max(DVec2::splat(least)));
        Framing::fitting(self.viewpoint, around, size)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (Place { take, sample, point }, near) = (self.worst, &self.fault.near);
        let panel = Panel { take, framing: self.framing(canvas.size) };
        panel.backdrop(canvas, sample);
        let frame = |take: &Take, sample: usize| {
            if take.label.is_empty() || self.fault.is_slide {
                format!("frame {}", take.frame(sample))
            } else {
                format!("{}, frame {}", take.label, take.frame(sample))
            }
        };
        let mut words = vec![(take.described(point), INK)];
        if self.rightful.is_none() {
            for other in neighbours(self.fault) {
                panel.pose(canvas, other, if other < sample { BLUE } else { GREY }, Weight::Ghost);
            }
        }
        panel.pose(canvas, sample, RED, Weight::Solid);
        if let Some(rightful) = self.rightful {
            let other = Panel { take: rightful.take, ..panel };
            other.pose(canvas, rightful.sample, BLUE, Weight::Outline);
            words.push((frame(rightful.take, rightful.sample), BLUE));
            if !self.fault.is_slide {
                let [first, last] = [near.start, near.end - 1].map(|end| rightful.take.sample_near(take.time(end)));
                other.track(canvas, &(first..last + 1), rightful.point, Pen::new(BLUE, 1.1));
            }
        }
        panel.track(canvas, near, point, Pen::new(INK, 1.1));
        legend(canvas, words.into_iter().chain([(frame(take, sample), RED)]));
        panel.scale(canvas);
        panel.mark(canvas, sample, point);
        if let Some(rightful) = self.rightful {
            self.measure(canvas, panel, rightful);
        }
        let first: Vec<_> = neighbours(self.fault).filter(|_| self.rightful.is_none()).chain([near.start]).collect();
        panel.number(canvas, near, &first, point, INK);
    }

    /// A draughtsman's dimension line, between where the point is and where it should be.
    fn measure(&self, canvas: &mut Canvas, panel: Panel, rightful: Place) {
        let [from, to] = [rightful, self.worst].map(|place| panel.framing.pixel(place.take, place.sample, place.point));
        let [start, end] = [rightful, self.worst].map(|place| place.take.travelled(place.sample, place.point));
        if !from.is_finite() || !to.is_finite() || from.distance(to) < 6.0 {
            return;
        }
        canvas.ring(from, 5.0, Pen::new(BLUE, 2.2));
        // A slide is measured along the ground.
        let is_level = self.fault.is_slide && self.viewpoint.is_level();
        let [near_end, far_end] = [from, to].map(|end| if is_level { end.with_y(from.y.min(to.y)) } else { end });
        let along = (far_end - near_end).normalize_or(DVec2::X);
        let side = if along.perp().y > 0.0 { -along.perp() } else { along.perp() };
        let (tail, head) = (near_end + side * 34.0, far_end + side * 34.0);
        canvas
            .lines([[from + side * 8.0, tail + side * 4.0], [to + side * 11.0, head + side * 4.0]], Pen::new(INK, 0.8));
        let barb = |turn: f64| head - along * 7.0 + side * 3.5 * turn;
        canvas.lines([vec![tail, head], vec![barb(1.0), head, barb(-1.0)]], Pen::new(INK, 1.5));
        // The probe's own figure, which leaves out the foot's rise.
        let length = if self.fault.is_slide { self.fault.value } else { start.distance(end) };
        let (text, style) = (panel.take.length().show(length), Type::new(14.0, INK).centred());
        let half = DVec2::new(style.width(&text) / 2.0 + 6.0, 11.0);
        let middle =
            ((tail + head) / 2.0 + side * side.abs().dot(half)).min(canvas.size - half).max(half + DVec2::Y * 20.0);
        canvas.text(middle + DVec2::Y * 5.0, &text, style);
    }
}
