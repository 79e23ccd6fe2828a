//! Finds each foot's contacts with level ground.

use std::ops::Range;

use super::feet::{Foot, HIGHEST_ANKLE};
use super::stance::Path;
use crate::probe::{Recording, Refusal};

/// Shares of the rig's size: how high a foot may be and count as low, at most and at least, and
/// how far it may stay above the ground and still be taken to reach it.
const WIDEST_BAND: f64 = 0.02;
const NARROWEST_BAND: f64 = 0.005;
const OUT_OF_REACH: f64 = 0.05;

/// A foot may spend this share of the run sunk into the ground without lowering its floor.
const SUNK_SHARE: f64 = 0.15;

/// Where the rest pose says nothing of the floor, this share of the samples may lie below it.
const STRAY_SHARE: f64 = 0.04;

/// Stands in for the size of a rig that is a single point.
const HUMAN_SIZE: f64 = 1.5;

/// Two samples or more in which a bone is in contact with the ground.
#[derive(Clone)]
pub struct Contact<'a> {
    pub foot: &'a Foot,
    pub bone: usize,
    pub samples: Range<usize>,
    /// The foot never rests level, so this is only the bottom of a dip.
    pub dip: bool,
}

#[derive(Default)]
pub struct Detector {
    pub ground: Option<f64>,
    /// How far above its floor a bone still counts as low.
    pub band: Option<f64>,
    /// The feet were guessed from their names, so one that stays in the air is passed over.
    pub guessed: bool,
}

impl Detector {
    /// Looks at the whole run, so that a window in mid-air cannot redefine the ground.
    pub fn contacts<'a>(&self, run: &Recording, feet: &'a [Foot]) -> Result<Vec<Contact<'a>>, Refusal> {
        let scale = run.root_scale();
        let size = Some(run.size()?).filter(|&size| size > 0.0).unwrap_or(HUMAN_SIZE * scale);
        let bounds = run.rig.bounds()?;
        let at_rest = |bone: usize| run.rig.rest_world()[bone].translation;
        // A name proves little: a biped's arms may be called its front feet.
        let highest = if self.guessed { HIGHEST_ANKLE * (bounds.most.y - bounds.least.y) } else { f64::INFINITY };
        let above_sole = |bone: usize| (at_rest(bone).y - bounds.least.y).min(highest) * scale;
        let path_of = |bone: usize| -> Vec<_> {
            (0..run.trace.times().len()).map(|sample| run.trace.position(sample, bone)).collect()
        };
        let floor = |bone: usize| {
            let mut heights: Vec<_> = path_of(bone).iter().map(|point| point.y).collect();
            heights.sort_by(f64::total_cmp);
            let placed = run.timeline.root_at(0.0).map_or(at_rest(bone), |root| root.transform_point3(at_rest(bone)));
            let standing = self.ground.map_or(placed.y, |ground| ground + above_sole(bone));
            let all_but = |share: f64| heights[(heights.len() as f64 * share) as usize];
            // A capture's rest pose stands on no ground, and its first frame may be a calibration pose, well below the rest.
            let is_adrift = standing < heights[0] - OUT_OF_REACH * size;
            if is_adrift { all_but(STRAY_SHARE) } else { all_but(SUNK_SHARE).min(standing).max(heights[0]) }
        };
        let ground =
            self.ground.unwrap_or_else(|| feet.iter().flatten().map(|&bone| floor(bone)).fold(f64::INFINITY, f64::min));
        let reach = self.band.unwrap_or(0.0).max(OUT_OF_REACH * size);
        let mut found = Vec::new();
        for foot in feet {
            let floors = foot.iter().map(|&bone| (bone, floor(bone)));
            let grounded: Vec<_> = floors.filter(|&(bone, floor)| floor - above_sole(bone) - ground <= reach).collect();
            let (mut rests, mut dips) = (Vec::new(), Vec::new());
            for &(bone, floor) in &grounded {
                let points = path_of(bone);
                let lift = points.iter().map(|point| point.y).fold(floor, f64::max) - floor;
                let band = self.band.unwrap_or((lift / 4.0).max(NARROWEST_BAND * size).min(WIDEST_BAND * size));
                let path = Path {
                    times: run.trace.times(),
                    points: &points,
                    floor,
                    band,
                    least_lift: band.min(NARROWEST_BAND * size),
                };
                rests.extend(path.rests().into_iter().map(|samples| Contact { foot, bone, samples, dip: false }));
                dips.extend(path.dips().into_iter().map(|samples| Contact { foot, bone, samples, dip: true }));
            }
            let mut rests: Vec<_> =
                rests.iter().map(|rest| after_swing(run, rest, &rests, WIDEST_BAND * size / 2.0)).collect();
            rests.retain(|rest| rest.samples.len() >= 2);
            if rests.is_empty() && dips.is_empty() && !(self.guessed && grounded.is_empty()) {
                let name = &run.trace.bones[foot[0]];
                return Err(Refusal::no_evidence(format!(
                    "`{name}` has no contact: it is on the ground for no two samples in a row; raise `fps`, or give `contacts`"
                )));
            }
            found.extend(if rests.is_empty() { dips } else { rests });
        }
        Ok(found)
    }
}

/// A heel may skim the ground through the end of its swing, while the toes still rise to clear it.
/// If they rise by over `least` before they land, the contact starts only when they are halfway down.
fn after_swing<'a>(run: &Recording, heel: &Contact<'a>, all: &[Contact], least: f64) -> Contact<'a> {
    let Range { start, end } = heel.samples;
    let is_toe = |other: &&Contact| run.rig.is_below(other.bone, heel.bone);
    let toes = all.iter().filter(is_toe).filter(|toe| toe.samples.end > start && toe.samples.start < end);
    let landing = toes.min_by_key(|toe| toe.samples.start).and_then(|toe| {
        let height = |sample: usize| run.trace.position(sample, toe.bone).y;
        let top = (start..toe.samples.start).max_by(|&a, &b| height(a).total_cmp(&height(b)))?;
        let halfway = f64::midpoint(height(top), height(toe.samples.start));
        (top..=toe.samples.start).find(|&sample| height(top) > height(start) + least && height(sample) <= halfway)
    });
    Contact { samples: landing.unwrap_or(start)..end, ..*heel }
}
