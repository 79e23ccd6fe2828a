//! What the user asked a picture to show.

use super::error::PictureError;
use crate::base::selector;
use crate::base::text::suggestion;
use crate::report::scene::{Point, Take};

/// More could not be told apart.
const MOST_TRACKS: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Angle {
    /// The fitted view that shows most of the motion
    #[default]
    Auto,
    /// From +z
    Front,
    /// From -x
    Side,
    /// From +y
    Top,
    /// Through the rig's camera
    Camera,
}

#[derive(Default)]
pub struct Options {
    pub angle: Angle,
    /// Patterns of the bones to track.
    pub bones: Vec<String>,
    /// The first frame and the last.
    pub from: Option<i64>,
    pub to: Option<i64>,
    /// The frames to draw poses at, or the step between them.
    pub at: Vec<i64>,
    pub every: Option<usize>,
    pub size: Option<[u16; 2]>,
    pub hides_mesh: bool,
}

impl Options {
    pub(super) fn apply_to(&self, take: &mut Take) -> Result<(), PictureError> {
        let has = format!("frames {} to {}", take.frame(take.span.start), take.frame(take.span.end - 1));
        let (from, to) = (self.from.unwrap_or(i64::MIN), self.to.unwrap_or(i64::MAX));
        let mut within = take.span.clone().filter(|&sample| (from..=to).contains(&take.frame(sample)));
        let first = within
            .next()
            .ok_or_else(|| PictureError::NoFrame { wanted: "in that range".to_owned(), has: has.clone() })?;
        take.span = first..within.next_back().unwrap_or(first) + 1;
        take.shows_mesh = !self.hides_mesh;
        match self.at.iter().find(|&&frame| take.span.clone().all(|sample| take.frame(sample) != frame)) {
            Some(frame) => Err(PictureError::NoFrame { wanted: frame.to_string(), has }),
            None => Ok(()),
        }
    }

    pub(super) fn chosen_points(&self, take: &Take) -> Result<Vec<Point>, PictureError> {
        let (names, mut points) = (take.run.trace.bone_names(), Vec::new());
        for pattern in &self.bones {
            let found = selector::matching(pattern, &names);
            if found.is_empty() {
                return Err(PictureError::NoBone(pattern.clone(), suggestion(pattern.trim_matches('*'), names)));
            }
            for point in found.into_iter().map(|bone| take.telling_point(bone)) {
                points.extend((!points.contains(&point)).then_some(point));
            }
        }
        match points.len() {
            count if count > MOST_TRACKS => Err(PictureError::TooMany(count, "bones", MOST_TRACKS, "`--bones`")),
            _ => Ok(points),
        }
    }
}
