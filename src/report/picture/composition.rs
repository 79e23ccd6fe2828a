//! A scene, and how it is to be seen.

use super::choose;
use super::error::PictureError;
use super::options::{Angle, Options};
use super::panel::Panel;
use super::svg::{Canvas, Colour, nth_colour};
use super::view::Viewpoint;
use crate::report::scene::{Fault, Point, Scene, Take};

pub struct Composition<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) options: &'a Options,
    pub(super) viewpoint: Viewpoint,
    /// Whether a close-up may choose a view of its own.
    pub(super) may_turn: bool,
    /// Points of the first take.
    pub(super) tracks: Vec<Point>,
}

impl<'a> Composition<'a> {
    pub fn new(mut scene: Scene<'a>, options: &'a Options) -> Result<Self, PictureError> {
        for mut take in std::mem::take(&mut scene.takes).into_iter().filter(Take::fits_the_rig) {
            match options.apply_to(&mut take) {
                Ok(()) => scene.takes.push(take),
                // A snapshot may lack frames that the run has.
                Err(_) if take.is_stored() => {}
                Err(error) => return Err(error),
            }
        }
        let main = &scene.takes[0];
        let has_camera = scene.takes.iter().all(|take| take.run.rig.physics.camera.is_some());
        let viewpoint = match options.angle {
            Angle::Auto if has_camera && scene.is_of_image => Viewpoint::Camera,
            Angle::Auto => Viewpoint::suiting(main),
            Angle::Front => Viewpoint::FRONT,
            Angle::Side => Viewpoint::SIDE,
            Angle::Top => Viewpoint::TOP,
            Angle::Camera if has_camera => Viewpoint::Camera,
            Angle::Camera => return Err(PictureError::NoCamera),
        };
        let tracks = match scene.fault.as_ref().and_then(|fault| fault.point) {
            _ if !options.bones.is_empty() => options.chosen_points(main)?,
            Some(point) => vec![point],
            None => choose::lively_points(main, viewpoint),
        };
        scene.settle_drift(viewpoint == Viewpoint::Camera);
        Ok(Self { scene, options, viewpoint, may_turn: options.angle == Angle::Auto, tracks })
    }

    pub(super) fn main(&self) -> &Take<'a> {
        &self.scene.takes[0]
    }

    /// Unless it lies outside the chosen frames.
    pub(super) fn fault(&self) -> Option<&Fault> {
        self.scene.fault.as_ref().filter(|fault| self.main().span.contains(&fault.sample))
    }

    /// The take's sample at the time of the fault.
    pub(super) fn moment_in(&self, take: &Take) -> Option<usize> {
        Some(take.sample_near(self.main().time(self.fault()?.sample)))
    }

    /// The take's own points for the tracks, each with its colour.
    pub(super) fn tracks_in(&self, take: &Take) -> Vec<(Point, Colour)> {
        let own = |(index, &point)| Some((take.counterpart(self.main(), point)?, nth_colour(index)));
        self.tracks.iter().enumerate().filter_map(own).collect()
    }

    /// Rings the bone at fault, if this is the moment.
    pub(super) fn mark(&self, canvas: &mut Canvas, panel: Panel, sample: usize) {
        let point = self.fault().and_then(|fault| panel.take.counterpart(self.main(), fault.point?));
        if let Some(point) = point.filter(|_| self.moment_in(panel.take) == Some(sample)) {
            panel.mark(canvas, sample, point);
        }
    }

    /// The poses that were asked for, if any were.
    pub(super) fn chosen_poses(&self, take: &Take) -> Option<Vec<usize>> {
        let Options { at, every, .. } = self.options;
        let sample_of = |&frame: &i64| take.span.clone().find(|&sample| take.frame(sample) == frame);
        match every {
            _ if !at.is_empty() => Some(at.iter().filter_map(sample_of).collect()),
            Some(step) => Some(take.span.clone().step_by((*step).max(1)).collect()),
            None => None,
        }
    }
}
