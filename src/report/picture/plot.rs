//! Plots against time: a probe's value, and the curves of bones and channels.

use glam::{DMat3, DVec2, DVec3};

use super::composition::Composition;
use super::svg::{
    BLUE, Canvas, Colour, FAINT, GREEN, GREY, INK, PAPER, Pen, RED, Rect, Type, multiples, nth_colour, round_step,
};
use crate::base::maths;
use crate::base::quantity::Dimension;
use crate::base::text::rounded;
use crate::probe::Course;
use crate::report::scene::{Graph, Point, Take};

const SMALL: f64 = 10.0;
const MOST_CHANNELS: usize = 6;

/// A curve that moves less than this share of its lane's widest is drawn pale, since normalising magnifies it.
const SLIGHT: f64 = 0.01;

/// The part of a panel that holds data, and the times at its sides.
struct Axes {
    area: Rect,
    from: f64,
    to: f64,
}

impl Axes {
    fn new(take: &Take, area: Rect) -> Self {
        let (from, to) = (take.time(take.span.start), take.time(take.span.end - 1));
        Self { area, from, to: to.max(from + 1e-9) }
    }

    fn x(&self, time: f64) -> f64 {
        self.area.least.x + (time - self.from) / (self.to - self.from) * self.area.size().x
    }

    /// `share` is 0 at the bottom and 1 at the top.
    fn at(&self, time: f64, share: f64) -> DVec2 {
        DVec2::new(self.x(time), self.area.most.y - share * self.area.size().y)
    }

    fn holds(&self, time: f64) -> bool {
        (self.from..=self.to).contains(&time)
    }

    /// The lines of the frames, and the frames that are at fault.
    fn draw(&self, canvas: &mut Canvas, composition: &Composition, numbered: bool) {
        let (take, Rect { least, most }) = (composition.main(), self.area);
        let clock = take.run.timeline.clock;
        let zero = clock.frame_number(0.0) as f64;
        let [first, last] = [self.from, self.to].map(|time| clock.frames_in(time) + zero);
        for frame in multiples(round_step((last - first) * 40.0 / self.area.size().x).max(1.0), first, last) {
            let x = self.x(clock.time_of(frame - zero));
            canvas.line(least.with_x(x), most.with_x(x), Pen::new(FAINT, 1.0));
            if numbered {
                canvas.text(
                    DVec2::new(x, most.y + 13.0),
                    &format!("{}", frame + 0.0),
                    Type::new(SMALL, GREY).centred(),
                );
            }
        }
        if numbered {
            canvas.text(DVec2::new(least.x - 14.0, most.y + 13.0), "frame", Type::new(SMALL, GREY).ending());
        }
        canvas.outline(self.area, Pen::new(FAINT, 1.0));
        if let Some(fault) = composition.fault() {
            let x = self.x(take.time(fault.sample));
            canvas.line(least.with_x(x), most.with_x(x), Pen::new(RED, 1.0).faded(0.6));
        }
    }
}

/// No more points than a plot has room for, with every peak kept.
fn thinned(points: Vec<DVec2>) -> Vec<DVec2> {
    let extremes = |column: &[DVec2]| {
        let by_height = |a: &&DVec2, b: &&DVec2| a.y.total_cmp(&b.y);
        let mut pair: Vec<_> =
            column.iter().min_by(by_height).into_iter().chain(column.iter().max_by(by_height)).copied().collect();
        pair.sort_by(|a, b| a.x.total_cmp(&b.x));
        pair.dedup();
        pair
    };
    points.chunk_by(|a, b| a.x.floor() == b.x.floor()).flat_map(extremes).collect()
}

fn range_of(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}

pub fn value(canvas: &mut Canvas, composition: &Composition, graph: &Graph) {
    let Graph { ref series, limits, dimension } = *graph;
    let axes = Axes::new(
        composition.main(),
        Rect { least: DVec2::new(72.0, 28.0), most: canvas.size - DVec2::new(16.0, 22.0) },
    );
    let shown: Vec<_> = series.line().filter(|&(time, _)| axes.holds(time)).collect();
    let (least, most) = range_of(shown.iter().map(|point| point.1).chain(limits.min).chain(limits.max).chain([0.0]));
    let margin = if most > least { 0.12 * (most - least) } else { 1.0 };
    let (bottom, top) = (least - margin / if limits.min.is_some() { 1.0 } else { 3.0 }, most + margin);
    let at = |time: f64, value: f64| axes.at(time, (value - bottom) / (top - bottom));
    let step = round_step((top - bottom) * 30.0 / axes.area.size().y);
    for level in multiples(if dimension == Dimension::Count { step.max(1.0) } else { step }, bottom, top) {
        canvas.line(at(axes.from, level), at(axes.to, level), Pen::new(FAINT, 1.0));
        let place = at(axes.from, level) + DVec2::new(-5.0, 3.5);
        canvas.text(place, &dimension.show(level + 0.0), Type::new(SMALL, GREY).ending());
    }
    axes.draw(canvas, composition, true);
    let bounds = [(limits.max, top, "at most", -5.0), (limits.min, bottom, "at least", 13.0)];
    let bounds = bounds.into_iter().filter_map(|(limit, edge, words, down)| Some((limit?, edge, words, down)));
    for (limit, edge, ..) in bounds.clone() {
        canvas.fill(Rect::holding([at(axes.from, limit), at(axes.to, edge)]), RED, 0.05);
        canvas.line(at(axes.from, limit), at(axes.to, limit), Pen::new(RED, 1.2).dashed(true));
    }
    let pixels: Vec<_> = shown.iter().map(|&(time, value)| at(time, value)).collect();
    canvas.lines([thinned(pixels.clone())], Pen::new(INK, 1.6));
    // The limits are on the test's value, such as a peak, so only points on the side that it breaks are red.
    let side = composition.scene.fault.as_ref().map_or((true, true), |fault| limits.broken_by(fault.value));
    let is_at_fault = |value: f64| side.0 && limits.broken_by(value).0 || side.1 && limits.broken_by(value).1;
    for (is_past, colour) in [(false, INK), (true, RED)].into_iter().filter(|_| pixels.len() <= 400) {
        let own = shown.iter().zip(&pixels).filter(|(point, _)| is_at_fault(point.1) == is_past);
        canvas.dots(own.map(|(_, &pixel)| pixel), if is_past { 2.2 } else { 1.6 }, colour);
    }
    for (limit, _, words, down) in bounds {
        let text = format!("{words} {}", dimension.show(limit));
        canvas.text(at(axes.to, limit) + DVec2::new(-5.0, down), &text, Type::new(11.0, RED).ending());
    }
    let heading = format!(
        "{}{}",
        composition.scene.probe,
        if series.course == Course::SoFar { ", from the start to each frame" } else { "" }
    );
    super::panel::legend(canvas, [(heading, INK)]);
    if let Some(fault) = composition.fault() {
        let place = at(composition.main().time(fault.sample), fault.value);
        canvas.ring(place, 6.0, Pen::new(RED, 2.0));
        canvas.label(place, 8.0, &dimension.show(fault.value), Type::new(12.0, RED));
    }
}

struct Curve {
    name: String,
    colour: Colour,
    /// Times and values, for each take.
    takes: Vec<Vec<(f64, f64)>>,
}

impl Curve {
    fn range(&self) -> (f64, f64) {
        range_of(self.takes.iter().flatten().map(|point| point.1))
    }

    fn swing(&self) -> f64 {
        (self.range().1 - self.range().0).max(0.0)
    }
}

pub struct Lane {
    title: String,
    /// `None` for plain numbers.
    dimension: Option<Dimension>,
    curves: Vec<Curve>,
}

impl Lane {
    /// Without the curves that stand still, which normalising would turn to noise.
    fn new(title: String, dimension: Option<Dimension>, mut curves: Vec<Curve>, noise: f64) -> Option<Self> {
        let widest = curves.iter().map(Curve::swing).fold(0.0, f64::max);
        curves.retain(|curve| curve.swing() > noise.max(1e-3 * widest));
        (!curves.is_empty()).then_some(Self { title, dimension, curves })
    }
}

/// Euler angles in degrees, which never jump by a whole turn.
fn turns(take: &Take, bone: usize) -> Vec<DVec3> {
    let mut last: Option<DVec3> = None;
    let turn = |sample: usize| {
        let [x, y, z] = maths::axes(&take.local(sample, bone)).map(DVec3::normalize_or_zero);
        let angles = maths::to_euler(DMat3::from_cols(x, y, z)).map(f64::to_degrees);
        let near = |angles: DVec3| last.map_or(angles, |last| angles - ((angles - last) / 360.0).round() * 360.0);
        // Two sets of angles give each rotation.
        let (plain, other) = (near(angles), near(DVec3::new(angles.x + 180.0, 180.0 - angles.y, angles.z + 180.0)));
        let nearer = if last.is_some_and(|last| other.distance(last) < plain.distance(last)) { other } else { plain };
        last = Some(nearer).filter(|angles| angles.is_finite());
        nearer
    };
    take.span.clone().map(turn).collect()
}

pub fn lanes(composition: &Composition) -> Vec<Lane> {
    let (main, takes) = (composition.main(), &composition.scene.takes);
    let timed = |take: &Take, values: Vec<f64>| take.span.clone().map(|at| take.time(at)).zip(values).collect();
    let mut lanes = Vec::new();
    for &point in &composition.tracks {
        let curves = |of: &dyn Fn(&Take, Point) -> Vec<DVec3>| {
            let own = |take: &Take| take.counterpart(main, point).map(|point| of(take, point)).unwrap_or_default();
            let vectors: Vec<_> = takes.iter().map(own).collect();
            let curve = |(axis, name, colour): (usize, &str, Colour)| {
                let part = |(take, own): (&Take, &Vec<DVec3>)| timed(take, own.iter().map(|at| at[axis]).collect());
                Curve { name: name.to_owned(), colour, takes: takes.iter().zip(&vectors).map(part).collect() }
            };
            [(0, "x", RED), (1, "y", GREEN), (2, "z", BLUE)].map(curve).into()
        };
        let places = curves(&|take, point| take.span.clone().map(|sample| take.travelled(sample, point)).collect());
        lanes.extend(Lane::new(format!("{}: place", main.described(point)), Some(main.length()), places, 1e-6));
        let turns = curves(&|take, point| turns(take, point.bone));
        lanes.extend(Lane::new(format!("{}: turn", main.name(point)), Some(Dimension::Angle), turns, 0.01));
    }
    let channel = |name: &String| {
        let own = |take: &Take| {
            let index = take.trace().channels.iter().position(|own| own == name);
            let values = take.span.clone().filter_map(|sample| Some(take.trace().channel_values(sample)[index?]));
            timed(take, values.collect())
        };
        Curve { name: name.clone(), colour: INK, takes: takes.iter().map(own).collect() }
    };
    // A 2D rig's channels are digests of what its slots show.
    let channels = main.trace().channels.iter().filter(|_| !main.is_flat()).map(channel);
    let moving = channels.filter(|curve| curve.swing() > 1e-9).take(MOST_CHANNELS);
    let coloured = moving.enumerate().map(|(index, curve)| Curve { colour: nth_colour(index), ..curve });
    lanes.extend(Lane::new("channels".to_owned(), None, coloured.collect(), 0.0));
    lanes
}

/// Each curve fills its lane's height; the legend gives its range.
pub fn curves(canvas: &mut Canvas, composition: &Composition, lanes: &[Lane]) {
    let height = (canvas.size.y - 20.0) / lanes.len() as f64;
    for (index, lane) in lanes.iter().enumerate() {
        let top = index as f64 * height;
        let axes = Axes::new(composition.main(), Rect::at(52.0, top + 24.0, canvas.size.x - 68.0, height - 26.0));
        axes.draw(canvas, composition, index + 1 == lanes.len());
        let mut legend = vec![(lane.title.clone(), INK)];
        let widest = lane.curves.iter().map(Curve::swing).fold(0.0, f64::max);
        for curve in &lane.curves {
            let (least, most) = curve.range();
            let colour = curve.colour.towards(PAPER, if curve.swing() < SLIGHT * widest { 0.65 } else { 0.0 });
            let show = |value: f64| {
                let value = if value.abs() < 1e-4 * curve.swing() { 0.0 } else { value };
                lane.dimension.map_or_else(|| rounded(value), |dimension| dimension.show(value))
            };
            legend.push((format!("{} {} to {}", curve.name, show(least), show(most)), curve.colour));
            for (take, points) in curve.takes.iter().enumerate() {
                let pixel = |&(time, value): &(f64, f64)| axes.at(time, 0.06 + 0.88 * (value - least) / (most - least));
                let pixels: Vec<_> = points.iter().filter(|point| axes.holds(point.0)).map(pixel).collect();
                if take == 0 && pixels.len() as f64 * 5.0 < axes.area.size().x {
                    canvas.dots(pixels.iter().copied(), 1.8, colour);
                }
                canvas.lines([thinned(pixels)], Pen::new(colour, 1.3).dashed(take > 0));
            }
        }
        // A range that is cut short would read as other numbers.
        if legend.iter().map(|entry| Type::new(12.0, INK).width(&entry.0) + 14.0).sum::<f64>() > canvas.size.x {
            for (entry, curve) in legend[1..].iter_mut().zip(&lane.curves) {
                entry.0.clone_from(&curve.name);
            }
        }
        legend.extend(composition.scene.takes.get(1).map(|other| (format!("dashed: {}", other.label), GREY)));
        canvas.panel(Rect::at(0.0, top, canvas.size.x, 24.0), |canvas| super::panel::legend(canvas, legend));
    }
}
