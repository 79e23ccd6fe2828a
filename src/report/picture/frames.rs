//! Pictures of one pose at a time, at one scale: the pose strip, the frame sheet, and the frames of a playblast.

use glam::DVec2;

use super::choose::key_poses;
use super::composition::Composition;
use super::onion::{by_time, cells};
use super::panel::{Panel, Weight, legend};
use super::svg::{BLUE, Canvas, GREY, INK, Pen, RED, Rect};
use super::view::{Framing, Viewpoint};
use crate::report::scene::{Point, Take};

const KEY_POSES: usize = 6;
const MOST_ON_SHEET: usize = 24;

/// How much of its past a tracked point trails, in seconds.
const TRAIL: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Blue early and red late, over the ghost of any second take.
    ByTime,
    /// Grey, over the ghost of any second take.
    Plain,
    /// Grey and labelled: the other takes have cells of their own.
    Alone,
}

/// Frames a figure at one scale throughout, and moves along with it if it travels.
pub struct Follower {
    viewpoint: Viewpoint,
    /// What the figure covers, from the point that is followed.
    covered: Rect,
    follows: bool,
}

impl Follower {
    pub fn new(viewpoint: Viewpoint, take: &Take, samples: &[usize]) -> Self {
        let each: Vec<_> = samples.iter().map(|&sample| viewpoint.covered(take, sample)).collect();
        let covered = |follows: bool| {
            let follower = Self { viewpoint, covered: Rect::EMPTY, follows };
            let relative = samples.iter().zip(&each).map(|(&sample, own)| {
                let middle = follower.middle(take, sample);
                Rect { least: own.least - middle, most: own.most - middle }
            });
            viewpoint.grounded(take, relative.fold(Rect::EMPTY, Rect::with))
        };
        let (still, following) = (covered(false), covered(viewpoint != Viewpoint::Camera));
        let follows = (still.size() / following.size()).max_element() > 1.3;
        Self { viewpoint, covered: if follows { following } else { still }, follows }
    }

    /// A level view never follows up or down, so that a bounce stays a bounce.
    fn middle(&self, take: &Take, sample: usize) -> DVec2 {
        if !self.follows {
            return DVec2::ZERO;
        }
        let (shot, joints) = (Framing::plain(self.viewpoint).shot(take, sample), take.joints());
        let sum: DVec2 = joints.iter().map(|&bone| shot.pixel(take.at(sample, Point::origin(bone)))).sum();
        let middle = Some(sum / joints.len() as f64).filter(|middle| middle.is_finite()).unwrap_or_default();
        if self.viewpoint.is_level() { middle.with_y(0.0) } else { middle }
    }

    fn panel<'a>(&self, take: &'a Take<'a>, sample: usize, size: DVec2) -> Panel<'a> {
        let mut framing = Framing::fitting(self.viewpoint, self.covered, size);
        framing.shift -= self.middle(take, sample) * framing.zoom;
        Panel { take, framing }
    }

    /// The height that suits a cell of this width.
    fn height_for(&self, width: f64) -> f64 {
        let shape = self.covered.size();
        Some(width / 1.15 * shape.y / shape.x).filter(|height| !height.is_nan()).unwrap_or(0.0).clamp(50.0, 340.0)
            + 60.0
    }
}

/// A pose, with the trails of the tracked points.
fn moment(canvas: &mut Canvas, composition: &Composition, panel: Panel, sample: usize, look: Look) {
    let take = panel.take;
    let is_worst = composition.moment_in(take) == Some(sample);
    panel.backdrop(canvas, sample);
    if let Some(other) = composition.scene.takes.get(1).filter(|_| look != Look::Alone) {
        Panel { take: other, ..panel }.pose(canvas, other.sample_near(take.time(sample)), BLUE, Weight::Outline);
    }
    panel.pose(canvas, sample, if look == Look::ByTime { by_time(take, sample) } else { GREY }, Weight::Solid);
    let past = take.sample_near(take.time(sample) - TRAIL).clamp(take.span.start.min(sample), sample)..sample + 1;
    for (point, colour) in composition.tracks_in(take) {
        panel.track(canvas, &past, point, Pen::new(colour, 0.9));
    }
    composition.mark(canvas, panel, sample);
    let frame = (take.frame(sample).to_string(), if is_worst { RED } else { INK });
    let other = composition.scene.takes.get(1).filter(|_| is_worst).map(|other| (other.label.clone(), BLUE));
    legend(
        canvas,
        [frame].into_iter().chain(if look == Look::Alone { Some((take.label.clone(), INK)) } else { other }),
    );
}

/// Poses in rows of cells.
pub struct FrameGrid {
    samples: Vec<usize>,
    follower: Follower,
    columns: usize,
    look: Look,
}

impl FrameGrid {
    pub fn strip(composition: &Composition) -> Self {
        let take = composition.main();
        let samples =
            composition.chosen_poses(take).unwrap_or_else(|| key_poses(take, composition.moment_in(take), KEY_POSES));
        let follower = Follower::new(composition.viewpoint, take, &samples);
        let rows =
            samples.len().div_ceil(if follower.covered.size().x > 1.4 * follower.covered.size().y { 3 } else { 8 });
        Self { columns: samples.len().div_ceil(rows.max(1)).max(1), samples, follower, look: Look::ByTime }
    }

    /// Frames at even steps, through the run or round its fault.
    pub fn of_frames(composition: &Composition) -> Self {
        let take = composition.main();
        let samples = composition.chosen_poses(take).unwrap_or_else(|| match composition.fault() {
            Some(fault) => {
                let step = fault.near.len().div_ceil(12);
                let near = |sample: &usize| {
                    (fault.near.start.saturating_sub(3 * step)..fault.near.end + 3 * step).contains(sample)
                };
                take.span.clone().filter(near).filter(|sample| sample.abs_diff(fault.sample) % step == 0).collect()
            }
            None => {
                let step = take.span.len().div_ceil(MOST_ON_SHEET).max(if take.span.len() > 12 { 3 } else { 1 });
                take.span.clone().step_by(step).collect()
            }
        });
        let follower = Follower::new(composition.viewpoint, take, &samples);
        let columns = if follower.covered.size().x > 1.2 * follower.covered.size().y { 4 } else { 6 };
        Self { columns: columns.min(samples.len()).max(1), samples, follower, look: Look::Plain }
    }

    fn rows(&self) -> f64 {
        self.samples.len().div_ceil(self.columns).max(1) as f64
    }

    pub fn height_for(&self, width: f64) -> f64 {
        let height = self.follower.height_for(width / self.columns as f64);
        self.rows() * if self.rows() > 2.0 { height.min(240.0) } else { height }
    }

    pub fn draw(&self, canvas: &mut Canvas, composition: &Composition) {
        let size = (canvas.size - 1.0) / DVec2::new(self.columns as f64, self.rows());
        for (index, &sample) in self.samples.iter().enumerate() {
            let least = size * DVec2::new((index % self.columns) as f64, (index / self.columns) as f64);
            canvas.boxed(Rect { least, most: least + size }, |canvas| {
                let panel = self.follower.panel(composition.main(), sample, canvas.size);
                moment(canvas, composition, panel, sample, self.look);
                if index == 0 {
                    panel.scale(canvas);
                }
            });
        }
    }
}

/// The takes side by side, at any instant.
pub struct Player<'a> {
    composition: &'a Composition<'a>,
    followers: Vec<Follower>,
}

impl<'a> Player<'a> {
    pub fn new(composition: &'a Composition<'a>) -> Self {
        let follower = |take| Follower::new(composition.viewpoint, take, &take.survey());
        let mut followers: Vec<_> = composition.scene.takes.iter().map(follower).collect();
        let all = followers.iter().map(|follower| follower.covered).fold(Rect::EMPTY, Rect::with);
        let is_alike = |own: &Follower| {
            own.follows == followers[0].follows && all.size().max_element() <= 4.0 * own.covered.size().max_element()
        };
        if followers.iter().all(is_alike) {
            for follower in followers.iter_mut() {
                follower.covered = all;
            }
        }
        Self { composition, followers }
    }

    pub fn draw(&self, canvas: &mut Canvas, time: f64) {
        let cells = cells(canvas.size - 1.0, &self.composition.scene.takes, self.followers[0].covered.size());
        for ((take, follower), cell) in self.composition.scene.takes.iter().zip(&self.followers).zip(cells) {
            let sample = take.sample_near(time).clamp(take.span.start, take.span.end - 1);
            canvas.boxed(cell, |canvas| {
                let panel = follower.panel(take, sample, canvas.size);
                moment(canvas, self.composition, panel, sample, Look::Alone);
                panel.scale(canvas);
            });
        }
    }
}
