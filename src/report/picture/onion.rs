//! Onion skins: poses over one another, blue early and red late, with numbered tracks. One take, or several side by side.

use glam::DVec2;

use super::figure::{Figure, Weight, legend};
use super::samples::spread;
use super::scene::Scene;
use super::svg::{BLUE, Canvas, Colour, GREY, INK, Pen, RED, Rect};
use super::take::Take;
use super::view::{Framing, Viewpoint};

const POSES: usize = 9;
const GAP: f64 = 8.0;

pub fn by_time(take: &Take, sample: usize) -> Colour {
    BLUE.towards(
        RED,
        sample.saturating_sub(take.span.start).min(take.span.len() - 1) as f64 / (take.span.len() - 1).max(1) as f64,
    )
}

/// What a take covers from start to end, before any zoom.
pub fn covered(scene: &Scene, take: &Take) -> Rect {
    let poses = spread(&take.span, POSES).into_iter().chain(scene.moment_in(take));
    let figure = poses.map(|sample| scene.viewpoint.covered(take, sample)).fold(Rect::EMPTY, Rect::with);
    if scene.viewpoint == Viewpoint::Camera {
        return figure;
    }
    let plain = Framing::plain(scene.viewpoint);
    let tracks = scene.tracks_in(take).into_iter();
    let tracks =
        tracks.flat_map(|(point, _)| spread(&take.span, 400).into_iter().map(move |at| plain.pixel(take, at, point)));
    scene.viewpoint.grounded(take, figure.with(Rect::holding(tracks)))
}

/// `beside` is a take whose tracks are dashed in, for comparison.
pub fn draw(canvas: &mut Canvas, scene: &Scene, figure: Figure, beside: Option<&Take>) {
    let take = figure.take;
    let poses = scene.chosen_poses(take).unwrap_or_else(|| spread(&take.span, POSES));
    let moment = scene.moment_in(take);
    let solid = moment.or(poses.last().copied()).unwrap_or(take.span.start);
    figure.backdrop(canvas, solid);
    for &sample in poses.iter().filter(|&&sample| sample != solid) {
        figure.pose(canvas, sample, by_time(take, sample), Weight::Ghost);
    }
    figure.pose(canvas, solid, by_time(take, solid), Weight::Solid);
    let tracks = scene.tracks_in(take);
    for &(point, colour) in &tracks {
        if let Some((other, theirs)) = beside.and_then(|other| Some((other, other.counterpart(take, point)?))) {
            Figure { take: other, ..figure }.track(canvas, &other.span, theirs, Pen::new(GREY, 1.2).dashed(true));
        }
        figure.track(canvas, &take.span, point, Pen::new(colour, 1.1));
    }
    let ends = [take.span.start, take.span.end - 1];
    let [first, last] = ends.map(|sample| take.frame(sample));
    let times = [(take.label.clone(), INK), (format!("frame {first}"), BLUE), (format!("to {last}"), RED)];
    let names = tracks.iter().map(|&(point, colour)| (format!("● {}", take.described(point)), colour));
    legend(
        canvas,
        times.into_iter().chain(names).chain(beside.map(|other| (format!("dashed: {}", other.label), GREY))),
    );
    figure.scale(canvas);
    scene.mark(canvas, figure, solid);
    let numbered: Vec<_> = [solid].into_iter().chain(ends).chain(poses).collect();
    for &(point, colour) in tracks.iter() {
        figure.number(canvas, &take.span, &numbered, point, colour);
    }
}

pub fn single(canvas: &mut Canvas, scene: &Scene) {
    let framing = Framing::fitting(scene.viewpoint, covered(scene, scene.main()), canvas.size);
    draw(canvas, scene, Figure { take: scene.main(), framing }, scene.subject.takes.get(1));
}

/// A cell for each take, of the grid in which this shape comes out largest. Before stands ahead of after.
pub fn cells(size: DVec2, takes: &[Take], shape: DVec2) -> Vec<Rect> {
    let count = takes.len();
    let cell = |columns: usize| (size + GAP) / DVec2::new(columns as f64, count.div_ceil(columns) as f64) - GAP;
    let zoom =
        |&columns: &usize| ((cell(columns) - DVec2::new(8.0, 40.0)) / shape.max(DVec2::splat(1e-9))).min_element();
    let columns = (1..=count).rev().max_by(|a, b| zoom(a).total_cmp(&zoom(b))).unwrap_or(1);
    let corner = |index: usize| DVec2::new((index % columns) as f64, (index / columns) as f64) * (cell(columns) + GAP);
    let place = |index: usize| if takes.iter().any(Take::is_stored) { count - 1 - index } else { index };
    (0..count).map(place).map(|index| Rect { least: corner(index), most: corner(index) + cell(columns) }).collect()
}

/// The takes share one framing unless they are far apart, or of very different sizes.
pub fn side_by_side(canvas: &mut Canvas, scene: &Scene) {
    let takes = &scene.subject.takes;
    let each: Vec<_> = takes.iter().map(|take| covered(scene, take)).collect();
    let all = each.iter().copied().fold(Rect::EMPTY, Rect::with);
    let is_shared = each.iter().all(|own| all.size().max_element() <= 4.0 * own.size().max_element());
    let cells = cells(canvas.size - 1.0, takes, if is_shared { all.size() } else { each[0].size() });
    for (index, (take, cell)) in takes.iter().zip(cells).enumerate() {
        let framing = Framing::fitting(scene.viewpoint, if is_shared { all } else { each[index] }, cell.size());
        let beside = takes.get(1 - index.min(1)).filter(|_| is_shared && takes.len() == 2);
        canvas.boxed(cell, |canvas| draw(canvas, scene, Figure { take, framing }, beside));
    }
}
