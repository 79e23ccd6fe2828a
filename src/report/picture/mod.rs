//! Pictures of motion, drawn with no GPU or display. Each is an SVG first.

mod choose;
mod composition;
mod error;
mod fault;
mod frames;
mod onion;
mod options;
mod panel;
mod plot;
mod raster;
mod silhouette;
mod svg;
mod view;

pub use composition::Composition;
pub use error::PictureError;
use frames::{FrameGrid, Player};
use glam::DVec2;
pub use options::{Angle, Options};
pub use raster::Painter;
use svg::{Canvas, GREY, INK, RED, Rect, Type};

use crate::report::scene::{Scene, Take};

/// More than these would take too long to draw.
const MOST_POSES: usize = 240;
const MOST_GIF_FRAMES: usize = 3000;

/// In hundredths of a second. Browsers slow a GIF whose frames are shorter.
const SHORTEST_DELAY: f64 = 2.0;

const BORDER: f64 = 12.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// A test's whole run, its worst moment close up, and its value against its limit
    Fault,
    /// Poses over one another, blue early and red late, with numbered tracks
    Onion,
    /// The key poses in a row
    Strip,
    /// Frames at even steps, or those round a fault
    Sheet,
    /// The place and the turn of bones, and channels, against time
    Curves,
    /// A probe's value over time, against its limit
    Value,
    /// Runs side by side: a matrix's, a test's and its variant, or a snapshot's before and after
    Compare,
    /// The motion itself, as a GIF
    Playblast,
}

/// The SVG that best shows why a test failed.
pub fn of_failure(scene: Scene) -> Option<String> {
    Composition::new(scene, &Options::default()).and_then(|composition| composition.svg(Kind::Fault)).ok()
}

impl Composition<'_> {
    /// A playblast, which is no still, gives its first frame.
    pub fn svg(&self, kind: Kind) -> Result<String, PictureError> {
        let poses = self.scene.takes.iter().filter_map(|take| self.chosen_poses(take)).map(|poses| poses.len()).max();
        if let Some(count) = poses.filter(|&count| count > MOST_POSES) {
            return Err(PictureError::TooMany(count, "poses", MOST_POSES, "`--every`, `--from` or `--to`"));
        }
        Ok(match kind {
            Kind::Fault => self.page(960.0, |_| 540.0, |canvas| fault::draw(canvas, self)),
            Kind::Onion => self.page(960.0, |_| 490.0, |canvas| onion::single(canvas, self)),
            Kind::Compare => self.page(1200.0, |_| 640.0, |canvas| onion::side_by_side(canvas, self)),
            Kind::Strip | Kind::Sheet => {
                let sheet = if kind == Kind::Strip { FrameGrid::strip(self) } else { FrameGrid::of_frames(self) };
                self.page(1200.0, |width| sheet.height_for(width), |canvas| sheet.draw(canvas, self))
            }
            Kind::Curves => {
                let lanes = Some(plot::lanes(self)).filter(|lanes| !lanes.is_empty()).ok_or(PictureError::NoCurve)?;
                let height = (lanes.len() as f64 * 130.0).max(400.0);
                self.page(1200.0, |_| height, |canvas| plot::curves(canvas, self, &lanes))
            }
            Kind::Value => {
                let graph = self.scene.graph_over_time().ok_or(PictureError::NoSeries)?;
                self.page(960.0, |_| 340.0, |canvas| plot::value(canvas, self, graph))
            }
            Kind::Playblast => self.playing(&Player::new(self), self.main().time(self.main().span.start)),
        })
    }

    /// Plays at the run's own speed. Frames that come faster than a GIF can show them are left out.
    pub fn gif(&self, painter: &Painter) -> Result<Vec<u8>, PictureError> {
        let by_end = |a: &&Take, b: &&Take| a.time(a.span.end - 1).total_cmp(&b.time(b.span.end - 1));
        let take = self.scene.takes.iter().rev().max_by(by_end).unwrap_or(self.main());
        let samples = self.chosen_poses(take).unwrap_or_else(|| take.span.clone().collect());
        let mut times: Vec<_> = samples.into_iter().map(|sample| take.time(sample)).collect();
        times.sort_by(f64::total_cmp);
        // Each frame starts at its rounded time, so the delays' errors never add up.
        let hundredths = |time: f64| (time * 100.0).round();
        times.dedup_by(|next, kept| hundredths(*next) - hundredths(*kept) < SHORTEST_DELAY);
        if times.len() > MOST_GIF_FRAMES {
            return Err(PictureError::TooMany(times.len(), "frames", MOST_GIF_FRAMES, "`--every`, `--from` or `--to`"));
        }
        let mut delays: Vec<_> =
            times.windows(2).map(|pair| (hundredths(pair[1]) - hundredths(pair[0])) as u16).collect();
        delays.push(delays.last().copied().unwrap_or(100));
        let player = Player::new(self);
        painter.gif(times.into_iter().map(|time| self.playing(&player, time)).zip(delays))
    }

    fn playing(&self, player: &Player, time: f64) -> String {
        let width = if self.scene.has_several_takes() { 960.0 } else { 640.0 };
        let height = if self.scene.takes.len() > 3 { 540.0 } else { 340.0 };
        self.page(width, |_| height, |canvas| player.draw(canvas, time))
    }

    /// The title and the caption, over a body whose height may follow from its width.
    fn page(&self, width: f64, height: impl FnOnce(f64) -> f64, draw: impl FnOnce(&mut Canvas)) -> String {
        let Scene { title, caption, is_violated, .. } = &self.scene;
        let room = self.options.size.map_or(width, |size| f64::from(size[0])) - 2.0 * BORDER;
        let heading = Type::new(15.0, INK);
        let mut lines = vec![(heading.fitted(title, room), heading)];
        for (index, sentence) in caption.iter().enumerate() {
            let style = Type::new(13.0, if index == 0 && *is_violated { RED } else { GREY });
            lines.extend(style.wrapped(sentence, room).into_iter().take(3).map(|line| (line, style)));
        }
        let top = BORDER + 19.0 * lines.len() as f64 + 4.0;
        let height = self.options.size.map_or_else(|| height(room).ceil(), |size| f64::from(size[1]) - top - BORDER);
        let mut canvas = Canvas::new(DVec2::new(room + 2.0 * BORDER, top + height + BORDER));
        for (index, (line, style)) in lines.iter().enumerate() {
            canvas.text(DVec2::new(BORDER, BORDER + 12.0 + 19.0 * index as f64), line, *style);
        }
        canvas.panel(Rect::at(BORDER, top, room, height), draw);
        canvas.finish(title)
    }
}
