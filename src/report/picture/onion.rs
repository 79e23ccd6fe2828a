//! Onion skins: poses over one another, blue early and red late, with numbered tracks. One take, or several side by side.

use glam::DVec2;

use super::composition::Composition;
use super::panel::{Panel, Weight, legend};
use super::svg::{BLUE, Canvas, Colour, GREY, INK, Pen, RED, Rect};
use super::view::{Framing, Viewpoint};
use crate::report::scene::{Take, spread};

const POSES: usize = 9;
const GAP: f64 = 8.0;

pub fn by_time(take: &Take, sample: usize) -> Colour {
    BLUE.towards(
        RED,
        sample.saturating_sub(take.span.start).min(take.span.len() - 1) as f64 / (take.span.len() - 1).max(1) as f64,
    )
}

/// What a take covers from start to end, before any zoom.
pub fn covered(composition: &Composition, take: &Take) -> Rect {
    let poses = spread(&take.span, POSES).into_iter().chain(composition.moment_in(take));
    let figure = poses.map(|sample| composition.viewpoint.covered(take, sample)).fold(Rect::EMPTY, Rect::with);
    if composition.viewpoint == Viewpoint::Camera {
        return figure;
    }
    let plain = Framing::plain(composition.viewpoint);
    let tracks = composition.tracks_in(take).into_iter();
    let tracks =
        tracks.flat_map(|(point, _)| spread(&take.span, 400).into_iter().map(move |at| plain.pixel(take, at, point)));
    composition.viewpoint.grounded(take, figure.with(Rect::holding(tracks)))
}

/// `beside` is a take whose tracks are dashed in, for comparison.
pub fn draw(canvas: &mut Canvas, composition: &Composition, panel: Panel, beside: Option<&Take>) {
    let take = panel.take;
    let poses = composition.chosen_poses(take).unwrap_or_else(|| spread(&take.span, POSES));
    let moment = composition.moment_in(take);
    let solid = moment.or(poses.last().copied()).unwrap_or(take.span.start);
    panel.backdrop(canvas, solid);
    for &sample in poses.iter().filter(|&&sample| sample != solid) {
        panel.pose(canvas, sample, by_time(take, sample), Weight::Ghost);
    }
    panel.pose(canvas, solid, by_time(take, solid), Weight::Solid);
    let tracks = composition.tracks_in(take);
    for &(point, colour) in &tracks {
        if let Some((other, theirs)) = beside.and_then(|other| Some((other, other.counterpart(take, point)?))) {
            Panel { take: other, ..panel }.track(canvas, &other.span, theirs, Pen::new(GREY, 1.2).dashed(true));
        }
        panel.track(canvas, &take.span, point, Pen::new(colour, 1.1));
    }
    let ends = [take.span.start, take.span.end - 1];
    let [first, last] = ends.map(|sample| take.frame(sample));
    let times = [(take.label.clone(), INK), (format!("frame {first}"), BLUE), (format!("to {last}"), RED)];
    let names = tracks.iter().map(|&(point, colour)| (format!("● {}", take.described(point)), colour));
    legend(
        canvas,
        times.into_iter().chain(names).chain(beside.map(|other| (format!("dashed: {}", other.label), GREY))),
    );
    panel.scale(canvas);
    composition.mark(canvas, panel, solid);
    let numbered: Vec<_> = [solid].into_iter().chain(ends).chain(poses).collect();
    for &(point, colour) in tracks.iter() {
        panel.number(canvas, &take.span, &numbered, point, colour);
    }
}

pub fn single(canvas: &mut Canvas, composition: &Composition) {
    let framing = Framing::fitting(composition.viewpoint, covered(composition, composition.main()), canvas.size);
    draw(canvas, composition, Panel { take: composition.main(), framing }, composition.scene.takes.get(1));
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
pub fn side_by_side(canvas: &mut Canvas, composition: &Composition) {
    let takes = &composition.scene.takes;
    let each: Vec<_> = takes.iter().map(|take| covered(composition, take)).collect();
    let all = each.iter().copied().fold(Rect::EMPTY, Rect::with);
    let is_shared = each.iter().all(|own| all.size().max_element() <= 4.0 * own.size().max_element());
    let cells = cells(canvas.size - 1.0, takes, if is_shared { all.size() } else { each[0].size() });
    for (index, (take, cell)) in takes.iter().zip(cells).enumerate() {
        let framing = Framing::fitting(composition.viewpoint, if is_shared { all } else { each[index] }, cell.size());
        let beside = takes.get(1 - index.min(1)).filter(|_| is_shared && takes.len() == 2);
        canvas.boxed(cell, |canvas| draw(canvas, composition, Panel { take, framing }, beside));
    }
}
